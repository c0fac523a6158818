//! Random problems in which rules are likely to act: crowded, with castlings, double steps and
//! promotions at hand.

use std::collections::BTreeMap;

use rand::prelude::*;

use super::Args;
use super::case::{Case, Colour, ROYAL, Square, Unit};
use super::registry::Rule;

/// One or two of each family: leapers, riders, hoppers, Chinese and marine pieces, pawns, borrowers.
const FAIRIES: [&str; 18] = [
    "G", "G", "N", "CA", "LI", "M", "EA", "EQ", "LE", "MA", "L", "SI", "BP", "RO", "AM", "KA", "O",
    "F",
];
const HOPPERS: [&str; 5] = ["G", "LI", "M", "G", "EQ"];
/// Each with its weight and the most units besides the kings. The goal `~` lists every move, and
/// the others exercise endings and the search's shortcuts.
const STIPULATIONS: [(&str, u32, usize); 10] = [
    ("~1", 2, 11),
    ("h~1", 12, 8),
    ("ser-x2", 2, 5),
    ("hx1.5", 2, 3),
    ("h+1", 2, 6),
    ("h#1", 3, 8),
    ("h=1", 1, 4),
    ("#2", 1, 5),
    ("h#1.5", 1, 4),
    ("s+1", 1, 7),
];

pub fn case(rules: &[&Rule], args: &Args, rng: &mut impl Rng) -> Case {
    let &(drawn, _, most) = STIPULATIONS.choose_weighted(rng, |it| it.1).expect("weights");
    let (stipulation, most) = args.stipulation.as_deref().map_or((drawn, most), |given| (given, 8));
    let most = most.min(args.units);
    let is_kingless =
        rules.iter().any(|it| matches!(it, Rule::Condition { is_kingless: true, .. }));
    let units = units(rng.random_range(most / 2..=most), is_kingless, rng);
    let mut case = Case { units, stipulation: stipulation.into(), conditions: Vec::new() };
    let fairy = Rule::Piece(FAIRIES[rng.random_range(0..FAIRIES.len())].into());
    let royal = Rule::Attribute { name: ROYAL.into(), needs_hopper: false };
    for (extra, odds) in [(fairy, 4), (Rule::Neutral, 7), (royal, 9)] {
        if !args.orthodox && rng.random_ratio(1, odds) {
            apply(&extra, &mut case, rng);
        }
    }
    rules.iter().for_each(|rule| apply(rule, &mut case, rng));
    case
}

fn units(count: usize, is_kingless: bool, rng: &mut impl Rng) -> BTreeMap<Square, Unit> {
    let mut units = BTreeMap::new();
    let centre: Square = (rng.random_range(0..8), rng.random_range(0..8));
    let reach = *[2, 3, 7].choose(rng).expect("reaches");
    let mut near =
        |middle: u8| rng.random_range(middle.saturating_sub(reach)..=7.min(middle + reach));
    let mut squares: Vec<Square> = (0..64).map(|_| (near(centre.0), near(centre.1))).collect();
    let mut free_square = |units: &BTreeMap<Square, Unit>, ranks: std::ops::Range<u8>| {
        std::iter::from_fn(|| squares.pop())
            .find(|at| !units.contains_key(at) && ranks.contains(&at.1))
    };
    for (colour, home) in
        [(Colour::White, 0), (Colour::Black, 7)].into_iter().filter(|_| !is_kingless)
    {
        let castles = rng.random_ratio(1, 6);
        if castles {
            units.entry((7 * rng.random_range(0..2), home)).or_insert(Unit::new(colour, "R"));
        }
        let at_home = Some((4, home)).filter(|at| castles && !units.contains_key(at));
        let square = at_home.or_else(|| free_square(&units, 0..8));
        units.extend(square.map(|square| (square, Unit::new(colour, "K"))));
    }
    if rng.random_ratio(1, 6) {
        let (file, ranks) =
            (rng.random_range(0..8), *[(4, 6), (4, 6), (1, 3)].choose(rng).expect("ranks"));
        units.entry((file, ranks.0)).or_insert(Unit::new(Colour::White, "P"));
        units.entry((file ^ 1, ranks.1)).or_insert(Unit::new(Colour::Black, "P"));
    }
    let mut code = "P";
    while units.len() < count + 2 {
        // Many rules act between units of one kind.
        if rng.random_ratio(3, 4) {
            code = ["Q", "R", "R", "B", "B", "S", "S", "P", "P", "P"].choose(rng).expect("codes");
        }
        let colour = if rng.random() { Colour::White } else { Colour::Black };
        let Some(square) = free_square(&units, if code == "P" { 1..7 } else { 0..8 }) else {
            break;
        };
        units.insert(square, Unit::new(colour, code));
    }
    units
}

fn apply(rule: &Rule, case: &mut Case, rng: &mut impl Rng) {
    let wants_king = matches!(rule, Rule::Attribute { name, .. } if name == ROYAL);
    let mut units: Vec<_> =
        case.units.iter_mut().filter(|it| it.1.is_royal() == wants_king).collect();
    units.shuffle(rng);
    units.truncate(rng.random_range(1..=units.len().div_ceil(2).max(1)));
    match rule {
        Rule::Condition { examples, .. } => case.conditions.extend(examples.choose(rng).cloned()),
        Rule::Neutral => units.into_iter().for_each(|(_, unit)| unit.colour = Colour::Neutral),
        Rule::Piece(code) => {
            // On the outer ranks a fairy pawn would be as odd as an orthodox one.
            let fits = |square: &Square| !code.ends_with('P') || (1..7).contains(&square.1);
            units
                .into_iter()
                .filter(|it| fits(it.0))
                .for_each(|(_, unit)| unit.code.clone_from(code));
        }
        Rule::Attribute { name, needs_hopper } => {
            for (square, unit) in units.into_iter().filter(|it| !it.1.attributes.contains(name)) {
                if *needs_hopper {
                    unit.code = HOPPERS[usize::from(square.0 + square.1) % HOPPERS.len()].into();
                }
                unit.attributes.push(name.clone());
                if wants_king {
                    unit.code = ["Q", "R", "B", "S"][rng.random_range(0..4)].into();
                }
            }
        }
    }
}
