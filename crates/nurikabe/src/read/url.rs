//! The URL of puzz.link and its mirrors: `...?nurikabe/COLUMNS/ROWS/CELLS`.

use fairyland_grid::Size;
use fairyland_source::Fault;

use super::pzpr::side;
use super::span::Span;
use super::table::is_row;
use crate::puzzle::{LARGEST_CLUE, reading_order};
use crate::{Clue, Puzzle};

/// The most empty cells that one letter stands for: `g` is 1 and `z` is 20.
const LONGEST_GAP: usize = 20;
/// A number's prefix, its count of hexadecimal digits, and what is added to them.
const PREFIXES: [(char, usize, u16); 5] =
    [('-', 2, 0), ('+', 3, 0), ('=', 3, 0x1000), ('%', 3, 0x2000), ('@', 3, 0x2000)];

pub(super) fn is_url(line: &str) -> bool {
    line.split_whitespace().any(is_link)
}

fn is_link(word: &str) -> bool {
    word.split_once('?').is_some_and(|(site, query)| {
        site.contains('/') && query.contains('/') && query.starts_with(char::is_alphabetic)
    })
}

/// The URL that is the text's puzzle. Above a grid, a URL is only a title.
pub(super) fn find(text: &str) -> Result<Option<Span<'_>>, Fault> {
    let mut links = Span::whole(text).words().filter(|word| is_link(word.text));
    let Some(first) = links.next() else { return Ok(None) };
    let mut others = Span::whole(text).filled_lines().filter(|line| !is_url(line.text));
    if others.clone().filter(|line| is_row(*line)).nth(1).is_some() {
        return Ok(None);
    }
    if let Some(second) = links.next() {
        return Err(second
            .fault("this is a second URL")
            .with_hint("give each puzzle its own file"));
    }
    match others.find(|line| line.start > first.start && !line.text.contains(' ')) {
        Some(rest) => {
            Err(rest.fault("this may be the rest of the URL").with_hint("keep a URL on one line"))
        }
        None => Ok(Some(first)),
    }
}

pub(super) fn read(link: Span<'_>) -> Result<Puzzle, Fault> {
    let query = link.text.split_once('?').map_or(link.text, |(_, query)| query);
    // Sites append their own parameters, and mail programs put brackets or quotes around a link.
    let query = query.split(['&', '#', '>', ')', '"', ',', ';']).next().unwrap_or(query);
    let query = link.part(query.trim_end_matches(['=', '/']));
    let mut parts = query.fields('/').filter(|part| !part.text.starts_with("v:"));
    let kind = parts.next().unwrap_or(query);
    if !kind.text.split('_').next().is_some_and(|name| name.eq_ignore_ascii_case("nurikabe")) {
        return Err(kind.fault(format!("this is a `{}` puzzle, not a Nurikabe", kind.excerpt())));
    }
    let (Some(width), Some(height)) = (parts.next(), parts.next()) else {
        return Err(query.fault("the URL ends before the size of the grid"));
    };
    let size = Size::new(side(width)?, side(height)?).map_err(|e| query.fault(e.to_string()))?;
    let mut cells = parts.next().map_or(Ok(Vec::new()), |body| cells(body, size))?;
    if let Some(extra) = parts.next() {
        return Err(extra.fault("the URL goes on after its cells"));
    }
    cells.resize(size.area(), None);
    let clues = reading_order(size).zip(cells).filter_map(|(square, clue)| Some((square, clue?)));
    Puzzle::new(size, clues).map_err(|error| query.fault(error.to_string()))
}

fn cells(body: Span<'_>, size: Size) -> Result<Vec<Option<Clue>>, Fault> {
    let mut cells = Vec::new();
    let mut rest = body.text;
    while let Some(first) = rest.chars().next() {
        let prefix = PREFIXES.iter().find(|(prefix, ..)| *prefix == first);
        let length = prefix.map_or(first.len_utf8(), |(_, digits, _)| 1 + digits);
        let token = body.part(rest.get(..length).unwrap_or(rest));
        if cells.len() >= size.area() {
            return Err(token.fault(format!("the URL has more cells than a {size} grid")));
        }
        match (first.to_ascii_lowercase(), prefix) {
            ('.', _) => cells.push(Some(Clue::Unknown)),
            (gap @ 'g'..='z', _) => cells.extend((b'g'..=gap as u8).map(|_| None)),
            (_, Some(&(_, digits, base))) => cells.push(Some(number(token, 1, digits, base)?)),
            _ => cells.push(Some(number(token, 0, 1, 0)?)),
        }
        rest = &rest[token.text.len()..];
    }
    Ok(cells)
}

fn number(token: Span<'_>, skip: usize, digits: usize, base: u16) -> Result<Clue, Fault> {
    let hex = &token.text[skip..];
    let is_hex = hex.len() == digits && hex.bytes().all(|byte| byte.is_ascii_hexdigit());
    match u16::from_str_radix(hex, 16).ok().filter(|_| is_hex).map(|value| value + base) {
        Some(size @ 1..=LARGEST_CLUE) => Ok(Clue::Size(size)),
        Some(size) => Err(token.fault(format!("{size} is not from 1 to {}", LARGEST_CLUE))),
        None => Err(token.fault(format!("`{}` stands for no cell in a URL", token.excerpt()))),
    }
}

pub(crate) fn write(puzzle: &Puzzle) -> String {
    let size = puzzle.size();
    let mut url = format!("https://puzz.link/p?nurikabe/{}/{}/", size.width(), size.height());
    let cells: Vec<_> = reading_order(size).map(|square| puzzle.clue(square)).collect();
    for run in cells.chunk_by(|a, b| a.is_none() && b.is_none()) {
        match run[0] {
            None => url.extend(run.chunks(LONGEST_GAP).map(|g| char::from(b'f' + g.len() as u8))),
            Some(Clue::Unknown) => url.push('.'),
            Some(Clue::Size(size @ ..0x10)) => url += &format!("{size:x}"),
            Some(Clue::Size(size)) => {
                let mut fitting =
                    PREFIXES.iter().filter(|(_, n, base)| (size - base) >> (4 * n) == 0);
                if let Some((prefix, digits, base)) = fitting.next() {
                    url += &format!("{prefix}{:0digits$x}", size - base);
                }
            }
        }
    }
    url
}
