//! Telling the kinds of input apart by their content.

use fairyland_nurikabe::{self as nurikabe, Puzzle};
use fairyland_source::{Error, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Wonderland,
    Nurikabe,
    Chess,
}

/// The words that open Popeye input in its three languages. Any abbreviation of one does too.
const OPENINGS: [&str; 3] = ["beginproblem", "anfangproblem", "debutprobleme"];
/// How the lines start that no chess problem is without.
const DIRECTIVES: [&str; 6] = ["stip", "sstip", "forderung", "enonce", "forsyth", "pieces "];
const PUZZLE_KEYS: [&str; 6] = ["place", "board", "nurikabe", "terrain", "white", "black"];

impl Kind {
    /// The kind that the text is meant to be, even if it is faulty: its reader names the fault.
    pub fn of(source: &Source) -> Result<Self, Error> {
        let lines = || source.text().lines().map(str::trim).filter(|line| !line.is_empty());
        let Some(first) = lines().next() else {
            return Err(Error::new(source.name(), "the file is empty"));
        };
        let telling = |line| {
            let puzzle = is_puzzle_line(line).then_some(Self::Wonderland);
            puzzle.or_else(|| is_directive(line).then_some(Self::Chess))
        };
        let told = if opens_problem(first) { Some(Self::Chess) } else { lines().find_map(telling) };
        Ok(match told {
            // A grid's title may start like a problem.
            Some(Self::Chess) if is_grid(source.text()) => Self::Nurikabe,
            Some(kind) => kind,
            None if key(first).is_some_and(|key| key.eq_ignore_ascii_case("title")) => {
                Self::Wonderland
            }
            None => Self::Nurikabe,
        })
    }
}

fn is_grid(text: &str) -> bool {
    nurikabe::internal::resembles(text) && text.parse::<Puzzle>().is_ok()
}

fn starts_with(text: &str, start: &str) -> bool {
    text.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start))
}

fn opens_problem(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or_default();
    word.len() >= 3 && OPENINGS.iter().any(|opening| starts_with(opening, word))
}

fn is_directive(line: &str) -> bool {
    let word = line.split_whitespace().next().unwrap_or_default();
    (word.len() > "begin".len() && opens_problem(word))
        || DIRECTIVES.iter().any(|directive| starts_with(line, directive))
}

fn key(line: &str) -> Option<&str> {
    line.split_once('=').map(|(key, _)| key.trim())
}

fn is_puzzle_line(line: &str) -> bool {
    let table = line.strip_prefix('[').map(|rest| rest.trim_start_matches(['[', ' ']));
    table.is_some_and(|table| starts_with(table, "board]") || starts_with(table, "pieces"))
        || key(line).is_some_and(|key| PUZZLE_KEYS.iter().any(|k| k.eq_ignore_ascii_case(key)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn content_decides_the_kind() {
        for (text, kind) in [
            ("# mine\n[[board]]\n", Kind::Wonderland),
            ("[[bord]]\nwhite = [\"king a1\"", Kind::Wonderland),
            ("title = \"No boards\"", Kind::Wonderland),
            ("\nBeginProblem stip #2", Kind::Chess),
            ("anf\nford #2", Kind::Chess),
            ("remark no opening\nstipulation h#2", Kind::Chess),
            ("Beginner's puzzle\n1 .\n. .", Kind::Nurikabe),
            ("Debut puzzle\n1 .\n. .", Kind::Nurikabe),
            ("https://puzz.link/p?nurikabe/2/2/1i", Kind::Nurikabe),
        ] {
            assert_eq!(Kind::of(&Source::new("f", text)), Ok(kind), "{text}");
        }
    }
}
