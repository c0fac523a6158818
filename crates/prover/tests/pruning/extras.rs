//! The conditions, attributes and neutral units of a random problem.

use fairyland_pieces::{Catalogue, Language};
use fairyland_rules::{Attribute, Condition, Keyword};
use rand::prelude::*;
use rand_chacha::ChaCha8Rng;

/// Conditions that declare something to the pruning, by family. They are drawn more often than
/// their share of the registry, which has the others.
const DECLARING: [&[&str]; 14] = [
    &["Circe", "Circe Mirror", "Circe Strict", "Circe Chameleon", "Circe Turncoats", "Circe Clone"],
    &["PWC", "Circe Equipollents", "Circe Symmetry", "Circe RexInclusive", "Circe Couscous"],
    &["AntiCirce", "AntiCirce Cheylan", "AntiCirce Equipollents", "AntiCirce Symmetry"],
    &["Madrasi", "Madrasi RexInclusive", "EiffelChess"],
    &["Take&MakeChess", "Take&MakeChess Absolute"],
    &["AndernachChess", "AntiAndernachChess"],
    &["Koeko", "Koeko Neighbour S", "ContactGridChess"],
    &["EinsteinChess", "ReversalEinsteinChess", "AntiEinsteinChess"],
    &["AnnanChess", "AnnanChess TypeB", "AnnanChess TypeC", "NannaChess"],
    &["GridChess", "MonochromChess", "BichromChess", "BlackEdgeMover"],
    &["TransmutedKings", "WhiteTransmutedKing", "BlackTransmutedKing"],
    &["MarsCirce", "AntiMarsCirce", "PhantomChess", "PlusChess", "Bolero", "Bolero RexInclusive"],
    &["ParrainCirce", "Circe Volcanic", "GhostChess", "HauntedChess", "KobulKings"],
    &["ChecklessChess", "ExclusiveChess", "MessignyChess", "Bicaptures", "Maximummer"],
];

#[derive(Clone, Default)]
pub struct Extras {
    pub conditions: Vec<Condition>,
    pub has_neutrals: bool,
    /// That of about half the units.
    pub attribute: Option<Attribute>,
}

impl Extras {
    pub fn random(rng: &mut ChaCha8Rng) -> Self {
        let count = *[0, 1, 1, 1, 1, 1, 1, 2, 2, 2].choose(rng).unwrap();
        let attributes = Attribute::all().filter(|&it| it != Attribute::Royal);
        Self {
            conditions: (0..count).map(|_| condition(rng)).collect(),
            has_neutrals: count == 0 || rng.random_bool(0.15),
            attribute: attributes.choose(rng).filter(|_| rng.random_bool(0.08)),
        }
    }
}

fn condition(rng: &mut ChaCha8Rng) -> Condition {
    let text = if rng.random_bool(0.6) {
        DECLARING.choose(rng).and_then(|family| family.choose(rng)).unwrap().to_string()
    } else {
        let playable = Keyword::all().filter(|keyword| keyword.examples().next().is_some());
        playable.choose(rng).unwrap().examples().choose(rng).unwrap()
    };
    Condition::parse(&text, Language::English, &Catalogue::new()).unwrap()
}
