//! One problem of the comparison, its text, and the simpler problems near it.

use std::collections::{BTreeMap, BTreeSet};

pub const ORTHODOX: [&str; 6] = ["K", "Q", "R", "B", "S", "P"];
pub const ROYAL: &str = "Royal";
/// It moves as a king, and is not royal.
const ERLKING: &str = "EK";

/// A file and a rank, each from 0.
pub type Square = (u8, u8);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Colour {
    White,
    Black,
    Neutral,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Unit {
    pub colour: Colour,
    pub code: String,
    pub attributes: Vec<String>,
}

impl Unit {
    pub fn new(colour: Colour, code: &str) -> Self {
        Self { colour, code: code.into(), attributes: Vec::new() }
    }

    pub fn is_royal(&self) -> bool {
        self.code == "K" || self.attributes.iter().any(|attribute| attribute == ROYAL)
    }

    fn simpler(&self) -> Vec<Self> {
        let mut simpler = Vec::new();
        if self.colour == Colour::Neutral && !self.is_royal() {
            simpler.extend(
                [Colour::White, Colour::Black].map(|colour| Self { colour, ..self.clone() }),
            );
        }
        if self.is_royal() && self.code != "K" {
            simpler.push(Self::new(self.colour, "K"));
        } else if !ORTHODOX.contains(&&*self.code) {
            simpler.extend(["S", "Q"].map(|code| Self { code: code.into(), ..self.clone() }));
        }
        for at in (0..self.attributes.len()).filter(|&at| self.attributes[at] != ROYAL) {
            simpler.push(self.clone());
            simpler.last_mut().map(|unit| unit.attributes.remove(at));
        }
        simpler
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub units: BTreeMap<Square, Unit>,
    pub stipulation: String,
    pub conditions: Vec<String>,
}

impl Case {
    /// Its commands in Popeye's language.
    pub fn commands(&self) -> Vec<String> {
        let mut units: Vec<_> = self.units.iter().collect();
        units.sort_by_key(|(_, unit)| (unit.colour as u8, &unit.attributes, !unit.is_royal()));
        let (mut pieces, mut group) = ("Pieces".to_owned(), None);
        for (&square, unit) in units {
            let own = (unit.colour, &unit.attributes);
            if group.replace(own) != Some(own) {
                pieces += &format!(" {:?}", unit.colour);
                pieces.extend(unit.attributes.iter().map(|attribute| format!(" {attribute}")));
            }
            pieces += &format!(" {}{}", unit.code, name(square));
        }
        let mut commands = vec![pieces, format!("Stipulation {}", self.stipulation)];
        if !self.conditions.is_empty() {
            commands.push(format!("Condition {}", self.conditions.join(" ")));
        }
        for (enemy, option) in [(Colour::Black, "NoWk"), (Colour::White, "NoBk")] {
            if !self.units.values().any(|unit| unit.is_royal() && unit.colour != enemy) {
                commands.push(format!("Option {option}"));
            }
        }
        commands
    }

    /// Its stipulation, and the words of its conditions, attributes and pieces.
    pub fn features(&self) -> Vec<String> {
        let mut words: Vec<String> =
            self.conditions.iter().flat_map(|it| it.split(' ')).map(Into::into).collect();
        for unit in self.units.values() {
            words.extend(unit.attributes.iter().cloned());
            words.extend((unit.colour == Colour::Neutral).then(|| "Neutral".into()));
            words.extend((!ORTHODOX.contains(&&*unit.code)).then(|| "Fairy".into()));
            words.push(unit.code.clone());
        }
        let stands = |code, square| self.units.get(&square).is_some_and(|it| it.code == code);
        let may_castle =
            |rank| stands("K", (4, rank)) && (stands("R", (0, rank)) || stands("R", (7, rank)));
        words.extend((may_castle(0) || may_castle(7)).then(|| "MayCastle".into()));
        words.push(self.stipulation.clone());
        words.sort();
        words.dedup();
        words
    }

    /// The cases that lack one condition or attribute of this one, and the one that lists its first
    /// moves with no unit royal.
    pub fn with_fewer_rules(&self) -> Vec<Self> {
        let attributes: BTreeSet<_> = self.units.values().flat_map(|it| &it.attributes).collect();
        let without_attribute = attributes.into_iter().filter(|it| *it != ROYAL).map(|gone| {
            self.changed(|case| {
                case.units.values_mut().for_each(|it| it.attributes.retain(|own| own != gone))
            })
        });
        let without_kings = self.changed(|case| {
            case.stipulation = self.listing().into();
            for unit in case.units.values_mut().filter(|unit| unit.is_royal()) {
                *unit = Unit::new(unit.colour, if unit.code == "K" { ERLKING } else { &unit.code });
            }
        });
        (0..self.conditions.len())
            .map(|at| self.changed(|case| drop(case.conditions.remove(at))))
            .chain(without_attribute)
            .chain([without_kings])
            .collect()
    }

    fn changed(&self, change: impl FnOnce(&mut Self)) -> Self {
        let mut case = self.clone();
        change(&mut case);
        case
    }

    /// The stipulation that lists every move of the side that starts, and in a help play the replies.
    fn listing(&self) -> &'static str {
        if self.stipulation.starts_with('h') && self.stipulation.ends_with('1') {
            "h~1"
        } else {
            "~1"
        }
    }

    /// The cases that lack one condition, option, unit, attribute or fairy piece of this one, and
    /// the one that just lists the first moves.
    pub fn simpler(&self) -> Vec<Self> {
        let mut simpler = Vec::new();
        let mut add = |change: &dyn Fn(&mut Self)| simpler.push(self.changed(change));
        if self.stipulation != self.listing() {
            add(&|case| case.stipulation = self.listing().into());
        }
        for (at, condition) in self.conditions.iter().enumerate() {
            add(&|case| drop(case.conditions.remove(at)));
            let words: Vec<&str> = condition.split(' ').collect();
            for option in 1..words.len() {
                let rest = [&words[..option], &words[option + 1..]].concat().join(" ");
                add(&|case| case.conditions[at].clone_from(&rest));
            }
        }
        for (square, unit) in &self.units {
            if !unit.is_royal() {
                add(&|case| drop(case.units.remove(square)));
            }
            for other in unit.simpler() {
                add(&|case| drop(case.units.insert(*square, other.clone())));
            }
        }
        simpler
    }

    /// This case with only the royal units, and those whose squares `line` has.
    pub fn with_units_named_in(&self, line: &str) -> Self {
        let mut case = self.clone();
        case.units.retain(|&square, unit| unit.is_royal() || line.contains(&name(square)));
        case
    }

    /// This case with the change that leads from `before` to `after`.
    pub fn changed_like(&self, before: &Self, after: &Self) -> Self {
        let mut case = self.clone();
        if before.conditions != after.conditions && case.conditions == before.conditions {
            case.conditions.clone_from(&after.conditions);
        }
        if before.stipulation != after.stipulation {
            case.stipulation.clone_from(&after.stipulation);
        }
        for (square, unit) in &before.units {
            match after.units.get(square) {
                None => drop(case.units.remove(square)),
                Some(new) if new != unit && case.units.get(square) == Some(unit) => {
                    case.units.insert(*square, new.clone());
                }
                Some(_) => {}
            }
        }
        case
    }
}

fn name((file, rank): Square) -> String {
    format!("{}{}", char::from(b'a' + file), rank + 1)
}
