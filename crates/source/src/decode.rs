//! From bytes as people save them to plain text.

use std::borrow::Cow;

/// What Windows-1252 has where Latin-1 has the controls 0x80 to 0x9F.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, &'static str> {
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes)?.into(),
        [0xFE, 0xFF, ..] | [0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes)?.into(),
        _ => std::str::from_utf8(bytes).map_or_else(|_| mixed(bytes).into(), Cow::from),
    };
    if text.contains('\0') {
        return Err("this is not a text file");
    }
    Ok(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, &'static str> {
    const BROKEN: &str = "the file starts like UTF-16 text, but is not";
    let (pairs, []) = bytes.as_chunks() else { return Err(BROKEN) };
    let units = pairs.iter().copied().map(unit);
    char::decode_utf16(units).collect::<Result<_, _>>().map_err(|_| BROKEN)
}

/// Line by line, since files joined end to end may differ in encoding.
fn mixed(bytes: &[u8]) -> String {
    let single_byte = |&byte: &u8| match byte {
        0x80..=0x9F => WINDOWS_1252.chars().nth(usize::from(byte - 0x80)).unwrap_or('?'),
        _ => char::from(byte),
    };
    let mut text = String::with_capacity(bytes.len());
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        match std::str::from_utf8(line) {
            Ok(line) => text.push_str(line),
            Err(_) => text.extend(line.iter().map(single_byte)),
        }
    }
    text
}

pub(crate) fn normalise(text: &str) -> String {
    let plain = |character| match character {
        // Byte-order marks, zero-width spaces and the end-of-file mark of DOS.
        '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{1a}' => None,
        '\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\n' | '\t' => Some(character),
        _ if character.is_whitespace() => Some(' '),
        _ => Some(character),
    };
    unfenced(text.replace("\r\n", "\n").chars().filter_map(plain).collect())
}

/// Empties the lines of a Markdown fence around the whole text, so that the rest keep their numbers.
fn unfenced(mut text: String) -> String {
    const FENCE: &str = "```";
    let start = text.len() - text.trim_start().len();
    let opening = text[start..].lines().next().unwrap_or_default();
    if !opening.starts_with(FENCE) || opening.trim_start_matches('`').contains('`') {
        return text;
    }
    text.drain(start..start + opening.len());
    if let Some((body, closing)) = text.trim_end().rsplit_once('\n')
        && closing.trim_start().starts_with(FENCE)
        && closing.trim_start().trim_matches('`').is_empty()
    {
        text.truncate(body.len() + 1);
    }
    text
}

#[cfg(test)]
mod tests {
    use crate::Source;
    use pretty_assertions::assert_eq;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let saved = "Käse\u{a0}“x”\r\nb\r";
        let wide = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        let marked = format!("\u{feff}{saved}");
        for bytes in [
            marked.clone().into_bytes(),
            wide(&marked, u16::to_le_bytes),
            wide(&marked, u16::to_be_bytes),
            wide(saved, u16::to_le_bytes),
            b"K\xe4se\xa0\x93x\x94\r\nb\r".to_vec(),
        ] {
            assert_eq!(Source::decode("f", &bytes).unwrap().text(), "Käse “x”\nb\n");
        }
    }

    #[test]
    fn only_a_fence_around_the_whole_text_is_dropped() {
        assert_eq!(Source::new("f", "\n```toml\r\na\n```\n\n").text(), "\n\na\n");
        assert_eq!(Source::new("f", "```\na").text(), "\na");
        for kept in ["a\n```\nb\n```\n", "```a```\nb"] {
            assert_eq!(Source::new("f", kept).text(), kept);
        }
    }

    #[test]
    fn binary_data_is_refused() {
        let error = Source::decode("f.png", b"\x89PNG\0\0\0").unwrap_err();
        assert_eq!(error.to_string(), "f.png: this is not a text file");
    }
}
