//! Option words that several conditions share, and how Popeye prints them.

use fairyland_pieces::Language;

use super::words::{Spelling, spelt};

pub(super) const REX_INCLUSIVE: Spelling = ["RexInclusive", "RexInklusive", "RexInclusif"];
pub(super) const REX_EXCLUSIVE: Spelling = ["RexExclusive", "RexExklusive", "RexExclusif"];
pub(super) const TYPE_1: Spelling = ["Type1", "Typ1", "Type1"];
pub(super) const TYPE_2: Spelling = ["Type2", "Typ2", "Type2"];
pub(super) const TYPE_A: Spelling = ["TypeA", "TypA", "TypeA"];
pub(super) const TYPE_B: Spelling = ["TypeB", "TypB", "TypeB"];

/// A keyword, and each of `options` that is chosen.
pub(super) fn phrase(name: &Spelling, options: &[(Spelling, bool)], language: Language) -> String {
    let chosen = options.iter().filter(|(_, is_chosen)| *is_chosen).map(|(option, _)| option);
    std::iter::once(name)
        .chain(chosen)
        .map(|word| spelt(word, language))
        .collect::<Vec<_>>()
        .join(" ")
}
