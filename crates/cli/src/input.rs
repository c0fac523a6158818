//! Reading what an argument names: a file, standard input, a puzzle URL or a piece.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use fairyland_pieces::{Catalogue, Language, Piece};
use fairyland_source::internal::limits;
use fairyland_source::{Error, Fault, Source};

use crate::failure::cause;

/// The text of a file, of standard input for `-`, or the argument itself if it is a URL.
pub fn read(argument: &Path) -> Result<Source, Error> {
    if argument == Path::new("-") {
        return decode("<stdin>", Ok(io::stdin().lock()));
    }
    let name = argument.to_string_lossy();
    match File::open(argument) {
        Err(_) if is_url(&name) => Ok(Source::new("<url>", &name)),
        file => decode(&name, file),
    }
}

/// The piece that an argument gives by its name or its English code.
pub fn piece(word: &str, catalogue: &Catalogue) -> Result<Piece, Error> {
    catalogue.get(word).or_else(|| catalogue.by_code(Language::English, word)).ok_or_else(|| {
        let names = catalogue.iter().map(|piece| piece.name().to_owned());
        let fault = Fault::unplaced(format!("unknown piece `{word}`")).suggest(word, names);
        Source::new("<arguments>", word).locate(fault)
    })
}

fn is_url(text: &str) -> bool {
    text.contains("://") || text.to_lowercase().contains("?nurikabe/")
}

fn decode(name: &str, reader: io::Result<impl Read>) -> Result<Source, Error> {
    let mut bytes = Vec::with_capacity(8 << 10);
    // One byte past the limit is enough for `Source` to refuse it.
    let most = limits::FILE_BYTES as u64 + 1;
    match reader.and_then(|reader| reader.take(most).read_to_end(&mut bytes)) {
        Ok(_) => Source::decode(name, &bytes),
        Err(error) => Err(Error::new(name, format!("cannot read it: {}", cause(&error)))),
    }
}
