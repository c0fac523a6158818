//! Ghost chess and Haunted chess: a captured unit waits under its square until that is empty.

use super::circe::Circe;
use super::prelude::*;

const GHOST: Spelling = ["GhostChess", "Geisterschach", "EchecsGhost"];
const HAUNTED: Spelling = ["HauntedChess", "Spukschach", "EchecsHantes"];
/// The most units that can wait at once. A capture that would bury one more is not played.
const MOST_BURIED: usize = 256;

pub(super) const KEYWORDS: &[Keyword] = &[
    Keyword::new(
        GHOST,
        "A captured unit returns, uncapturable, as soon as the square of its capture is empty.",
        |_| Ok(Condition::new(Ghosts { uncapturable: true })),
    ),
    Keyword::new(
        HAUNTED,
        "A captured unit returns as soon as the square of its capture is empty.",
        |_| Ok(Condition::new(Ghosts { uncapturable: false })),
    ),
];

#[derive(Clone, Copy, Debug, PartialEq)]
struct Ghosts {
    uncapturable: bool,
}

impl Recipe for Ghosts {
    fn text(&self, language: Language) -> String {
        spelt(if self.uncapturable { &GHOST } else { &HAUNTED }, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let name = self.text(Language::English);
        if rules.conditions::<Circe>().next().is_some() || rules.conditions::<Self>().count() > 1 {
            return Err(Error::Undefined(format!(
                "{name} is not defined with Circe, AntiCirce or another kind of ghost"
            )));
        }
        let (underworld, uncapturable) = (Underworld::new(rules)?, self.uncapturable);
        if uncapturable {
            Attribute::Uncapturable.install(rules)?;
        }
        rules.effect(Stage::Emergence, move |state, turn| {
            let victim = turn.victim.filter(|victim| !victim.is_royal());
            let ghost = victim
                .map(|man| if uncapturable { man.with(Attribute::Uncapturable) } else { man });
            ghost.is_none_or(|ghost| underworld.bury(state, turn.candidate.victim, ghost)) && {
                underworld.release(state);
                true
            }
        });
        rules.unsettled(move |state, side| {
            underworld.graves(state).any(|(square, _)| {
                (state.units(side) | state.royals() | !state.occupied()).has(square)
            })
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        let restricted = Guarantees::ALL.except(Guarantees::NO_LOST_MOVES);
        let quiet = restricted.and(Guarantees::FREE_QUIET_MOVES);
        // The victim stays under its capturer for now.
        let kept = Guarantees::LOCAL_CAPTURES
            .and(Guarantees::MOVERS_KEEP_KIND)
            .and(Guarantees::NO_NEW_ATTACKERS);
        let moves = if self.uncapturable { quiet } else { Guarantees::ALL };
        moves.except(Guarantees::PLAIN_CAPTURES).and(kept)
    }
}

/// The buried units with their squares, oldest first, a slot each. An empty slot ends the list.
#[derive(Clone, Copy)]
struct Underworld(Slot);

impl Underworld {
    fn new<S: SquareSet>(rules: &mut Builder<S>) -> Result<Self, Error> {
        let mut graves = Vec::new();
        for (square, unit) in rules.setup.buried.clone() {
            if unit.is_royal() {
                return Err(Error::Undefined(format!("the royal unit under {square} is no ghost")));
            }
            graves.push(pack(rules.sq(square)?, rules.man(&unit)));
        }
        graves.resize(graves.len().max(MOST_BURIED) + 1, 0);
        Ok(Self(rules.memory(graves)))
    }

    #[inline]
    fn graves<S: SquareSet>(self, state: &Placement<S>) -> impl Iterator<Item = (Sq, Man)> {
        let words = (0..).map(move |at| state.recall(self.0.plus(at)));
        words.take_while(|&word| word != 0).map(unpack)
    }

    fn bury<S: SquareSet>(self, state: &mut State<'_, S>, square: Sq, man: Man) -> bool {
        let count = self.graves(state).count();
        count < MOST_BURIED && {
            state.remember(self.0.plus(count), pack(square, man));
            true
        }
    }

    /// Brings up the latest unit under each empty square.
    fn release<S: SquareSet>(self, state: &mut State<'_, S>) {
        let count = self.graves(state).count();
        for at in (0..count).rev() {
            let (square, man) = unpack(state.recall(self.0.plus(at)));
            if !state.occupied().has(square) {
                state.add(square, man, Cause::Rebirth);
                for later in at..count {
                    state.remember(self.0.plus(later), state.recall(self.0.plus(later + 1)));
                }
            }
        }
    }
}

fn pack(square: Sq, man: Man) -> u32 {
    u32::from(square) << 16 | u32::from(man.bits())
}

fn unpack(word: u32) -> (Sq, Man) {
    ((word >> 16) as Sq, Man::from_bits(word as u16))
}
