//! What the reference lists say of stipulations, and of Popeye's pieces that we lack.

use fairyland_pieces::{Catalogue, Language};

use crate::keywords;

/// Each kind of play, by an example with the goal `#`.
pub const PLAYS: &[(&str, &str)] = &[
    ("#2", "Direct play: White reaches the goal in two moves, against any defence."),
    ("h#2", "Help play: Black starts, and helps White to reach the goal."),
    ("h#2.5", "Help play with one more half-move, so that White starts."),
    ("s#2", "Self play: White forces Black to reach the goal."),
    ("r#2", "Reflex play: as self play, but either side must reach the goal whenever it can."),
    ("semi-r#2", "Semi-reflex play: as reflex play, but only Black must."),
    ("hs#2", "Help-self play: both sides help until White can force Black to reach the goal."),
    ("hr#2", "Help-reflex play: both sides help, and either must reach the goal whenever it can."),
    ("ser-#5", "A series: White alone moves, and may check only with the last move."),
    ("ser-h#5", "Black plays a series, and then White reaches the goal in one."),
    ("ser-s#5", "White plays a series, after which Black can only reach the goal."),
    ("ser-r#5", "White plays a series, after which Black can reach the goal. Either side must."),
    ("ser-hs#5", "Black plays a series, and then White forces Black to reach the goal in one."),
    ("2->ser-h#5", "An introductory series: the other side first plays up to two moves."),
    ("pser-h#5", "A parry series: the series may check, and the other side moves only to parry."),
    ("phser-s#5", "A parry series whose parries help, though the play is direct, self or reflex."),
    ("exact-#3", "Before any kind of play: shorter solutions do not count."),
];

/// Each goal, by its sign.
pub const GOALS: &[(&str, &str)] = &[
    ("#", "Mate."),
    ("=", "Stalemate."),
    ("==", "Double stalemate: neither side could move, and neither is in check."),
    ("+", "Check."),
    ("x", "A capture."),
    ("~", "Any move."),
    ("ze4", "A move that ends on the given square. Past rank 9, write it as `z(e10)`."),
    ("00", "Castling."),
    ("ep", "An en passant capture."),
    (
        "xz",
        "Capture zugzwang: the other side is not in check, and can move, but only by capturing.",
    ),
];

const PARTIAL_REACH: &str =
    "Needs Popeye's rule for which hurdles count: it passes over some distant ones.";
const MARINE_PAWN: &str = "Needs an en passant capture that goes on past the marked square.";

/// English code, name, and what it would take.
const MISSING: [(&str, &str, &str); 5] = [
    ("EE", "eagle-equihopper", PARTIAL_REACH),
    ("EN", "eagle-nonstop-equihopper", PARTIAL_REACH),
    ("MH", "marine-ship", MARINE_PAWN),
    ("MP", "marine-pawn", "Needs what the marine ship does, and promotion to marine pieces only."),
    ("RK", "radial-leaper", "Needs a guard for the colour of a hurdle: it hops only enemies."),
];

/// Popeye's pieces that `catalogue` lacks: a name, the three codes, and what each would need.
pub fn missing_pieces(
    catalogue: &Catalogue,
) -> impl Iterator<Item = (&'static str, [&'static str; 3], &'static str)> {
    let missing = MISSING
        .into_iter()
        .filter(|(code, ..)| catalogue.by_code(Language::English, code).is_none());
    missing.filter_map(|(code, name, need)| {
        let keyword = keywords::group("piece").iter().find(|keyword| keyword.id() == code)?;
        Some((name, keyword.0, need))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use fairyland_prover::Stipulation;
    use pretty_assertions::assert_eq;

    #[test]
    fn every_piece_of_popeyes_is_built_in_with_its_codes_or_listed_as_missing() {
        let catalogue = Catalogue::new();
        for keyword in keywords::group("piece") {
            match catalogue.by_code(Language::English, keyword.id()) {
                Some(piece) => {
                    let codes: Vec<_> = Language::all().map(|it| piece.code(it)).collect();
                    assert_eq!(codes, keyword.0, "{piece}");
                }
                None => assert!(MISSING.iter().any(|row| row.0 == keyword.id()), "{keyword:?}"),
            }
        }
    }

    #[test]
    fn every_example_is_a_stipulation() {
        let goals = GOALS.iter().map(|(goal, _)| format!("h{goal}2"));
        for text in PLAYS.iter().map(|(play, _)| play.to_string()).chain(goals) {
            assert_eq!(text.parse::<Stipulation>().map(|it| it.to_string()), Ok(text));
        }
    }
}
