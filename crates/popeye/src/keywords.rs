//! Every word that Popeye knows, in its three languages.
//!
//! The table holds the words we do not support too. An abbreviation is judged against all of them,
//! so that it means here what it means to Popeye, and such a word is refused by name.

use std::sync::LazyLock;

use fairyland_pieces::Language;

/// Lines of group, English, German and French, with each group's lines together.
const TABLE: &str = include_str!("keywords.tsv");

static GROUPS: LazyLock<Vec<(&str, Vec<Keyword>)>> = LazyLock::new(|| {
    let mut groups: Vec<(&str, Vec<Keyword>)> = Vec::new();
    for line in TABLE.lines().skip(1) {
        let mut cells = line.split('\t');
        let [group, spellings @ ..] = [(); 4].map(|()| cells.next().unwrap_or_default());
        match groups.last_mut() {
            Some((name, keywords)) if *name == group => keywords.push(Keyword(spellings)),
            _ => groups.push((group, vec![Keyword(spellings)])),
        }
    }
    groups
});

/// One word, in English, German and French.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Keyword(pub [&'static str; 3]);

impl Keyword {
    /// The English spelling, by which the code knows the word.
    pub fn id(self) -> &'static str {
        self.0[0]
    }

    pub fn spelling(self, language: Language) -> &'static str {
        self.0[language as usize]
    }
}

/// What a typed word stands for among some keywords.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Lookup {
    Found(Keyword),
    Ambiguous(Vec<Keyword>),
    Unknown,
}

/// The keywords of one group, such as `option`.
pub(crate) fn group(name: &str) -> &'static [Keyword] {
    GROUPS.iter().find(|(group, _)| *group == name).map_or(&[], |(_, keywords)| keywords)
}

/// How the keyword `id` of a group is spelt in a language.
pub(crate) fn spelling(name: &str, id: &'static str, language: Language) -> &'static str {
    let keyword = group(name).iter().find(|keyword| keyword.id() == id);
    keyword.map_or(id, |keyword| keyword.spelling(language))
}

/// The keyword that `typed` spells in full or, failing that, the only one it starts.
pub(crate) fn look_up(groups: &[&str], language: Language, typed: &str) -> Lookup {
    let starts = |keyword: &&Keyword| {
        let start = keyword.spelling(language).as_bytes().get(..typed.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(typed.as_bytes()))
    };
    let candidates = || groups.iter().flat_map(|name| group(name)).filter(starts).copied();
    let mut found = None;
    let mut is_ambiguous = false;
    for keyword in candidates() {
        if keyword.spelling(language).len() == typed.len() {
            return Lookup::Found(keyword);
        }
        is_ambiguous |= found.replace(keyword).is_some();
    }
    match found {
        Some(_) if is_ambiguous => Lookup::Ambiguous(candidates().collect()),
        Some(keyword) => Lookup::Found(keyword),
        None => Lookup::Unknown,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    fn id(group: &str, language: Language, typed: &str) -> &'static str {
        match look_up(&[group], language, typed) {
            Lookup::Found(keyword) => keyword.id(),
            Lookup::Ambiguous(_) => "ambiguous",
            Lookup::Unknown => "unknown",
        }
    }

    #[test]
    fn any_unique_abbreviation_will_do() {
        assert_eq!(id("option", Language::English, "VAR"), "Variations");
        assert_eq!(id("option", Language::German, "verf"), "Try");
        assert_eq!(id("option", Language::English, "max"), "ambiguous");
        assert_eq!(id("option", Language::French, "try"), "unknown");
    }

    #[test]
    fn a_full_word_wins_over_longer_ones() {
        assert_eq!(id("option", Language::French, "apparent"), "SetPlay");
        assert_eq!(id("condition", Language::English, "circe"), "Circe");
    }

    #[test]
    fn every_row_is_complete_and_every_group_in_one_piece() {
        for (place, (name, keywords)) in GROUPS.iter().enumerate() {
            assert!(keywords.iter().flat_map(|keyword| keyword.0).all(|word| !word.is_empty()));
            assert!(GROUPS[..place].iter().all(|(earlier, _)| earlier != name), "{name}");
        }
    }
}
