//! Betza notation, translated to the piece language.

use fairyland_source::Fault;
use fairyland_source::internal::limits;

const LEAPERS: [(char, &str); 9] = [
    ('W', "leap(0,1)"),
    ('F', "leap(1,1)"),
    ('D', "leap(0,2)"),
    ('N', "leap(1,2)"),
    ('A', "leap(2,2)"),
    ('H', "leap(0,3)"),
    ('C', "leap(1,3)"),
    ('Z', "leap(2,3)"),
    ('G', "leap(3,3)"),
];
const KING: &str = "(leap(0,1) | leap(1,1))";
const RIDERS: [(char, &str); 3] = [('R', "leap(0,1)"), ('B', "leap(1,1)"), ('Q', KING)];
const MODIFIERS: &str = "fbmcpg";
const TAKEN: &str = "the atoms are W F D N A H C Z G K R B Q, doubled or with a range for riders; \
                     the modifiers are f b m c p g";

pub(crate) fn translate(text: &str) -> Result<String, Fault> {
    if text.len() > limits::DEFINITION_BYTES / 64 {
        return Err(Fault::new(0..text.len(), "the notation is over the limit of 64 letters"));
    }
    let (mut parts, mut modifiers) = (Vec::new(), String::new());
    let mut letters = text.char_indices().filter(|(_, letter)| !letter.is_whitespace()).peekable();
    while let Some((at, letter)) = letters.next() {
        let fault = |cause: String| Fault::new(at..at + letter.len_utf8(), cause).with_hint(TAKEN);
        if MODIFIERS.contains(letter) {
            if modifiers.contains(letter) {
                return Err(fault(format!("a doubled `{letter}` is not supported")));
            }
            modifiers.push(letter);
            continue;
        }
        let find =
            |atoms: &[(char, &'static str)]| atoms.iter().find(|a| a.0 == letter).map(|a| a.1);
        let (leap, mut rides) = match (find(&LEAPERS), find(&RIDERS)) {
            (Some(leap), _) => (leap, letters.next_if(|(_, next)| *next == letter).is_some()),
            (_, Some(leap)) => (leap, true),
            _ if letter == 'K' => (KING, false),
            _ => return Err(fault(format!("`{letter}` is not supported in Betza notation"))),
        };
        let range =
            letters.next_if(|(_, next)| next.is_ascii_digit()).and_then(|d| d.1.to_digit(10));
        rides |= range.is_some();
        let range = range.filter(|&range| range > 0);
        parts.push(part(leap, rides, range, &modifiers).map_err(|cause| fault(cause.into()))?);
        modifiers.clear();
    }
    if parts.is_empty() || !modifiers.is_empty() {
        return Err(Fault::new(text.len()..text.len(), "expected an atom").with_hint(TAKEN));
    }
    Ok(parts.join(" | "))
}

fn part(
    leap: &str,
    rides: bool,
    range: Option<u32>,
    modifiers: &str,
) -> Result<String, &'static str> {
    let has = |modifier| modifiers.contains(modifier);
    let ride = match range {
        Some(range) => format!(" (empty again){{0,{}}}", range - 1),
        None if rides => " (empty again)*".to_owned(),
        None => String::new(),
    };
    let hop = match (has('p'), has('g')) {
        (false, false) => "",
        _ if !rides || range.is_some() => {
            return Err("`p` and `g` need a rider of unlimited range");
        }
        (true, _) => " occupied again (empty again)*",
        (false, true) => " occupied again",
    };
    let direction = match (has('f'), has('b')) {
        (true, true) => " (ahead | behind)",
        (true, false) => " ahead",
        (false, true) => " behind",
        (false, false) => "",
    };
    let end = match (has('m'), has('c')) {
        (true, false) => " move",
        (false, true) => " capture",
        _ => "",
    };
    Ok(format!("{leap}{ride}{hop}{direction}{end}"))
}
