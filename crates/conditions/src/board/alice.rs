//! Alice chess: two boards, and a unit that moves passes to the other.
//!
//! No square is ever held on both, so one placement serves. The units of board B have a flag.

use crate::attributes::make_implicit;
use crate::prelude::*;

const ALICE: Spelling = ["AliceChess", "AliceSchach", "Alice"];

/// It starts on the first of Alice's boards.
pub const ALICE_A: Attribute = Attribute::of::<BoardA>();
/// It stands on the second of Alice's boards.
pub const ALICE_B: Attribute = Attribute::of::<BoardB>();

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    ALICE,
    "There are two boards, A and B. A unit moves, captures and checks on its own, and then passes \
     to the same square of the other, which must be empty. A king must be safe on both.",
    |_| Ok(Condition::new(Alice)),
)];

#[derive(Debug, PartialEq)]
struct Alice;

impl Rule for Alice {
    fn text(&self, language: Language) -> String {
        spelt(&ALICE, language).into()
    }

    /// The attribute's rule is the whole rule, since either attribute alone brings it into play.
    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        rules.attribute(ALICE_B);
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_CONFIGURES
    }
}

struct BoardA;

impl AttributeRule for BoardA {
    const KEYWORD: Spelling = ["AliceA"; 3];
    const PREFIX: Spelling = ["A"; 3];
    const DESCRIPTION: &'static str =
        "Stands on board A of Alice chess, as does every unit that is not said to be on B.";
    const PRINTED_AT: u16 = 9000;
    const PROPERTIES: &'static [Property] = &[Property::WRITTEN_AFTER_MOVES, super::IS_A_PLACE];

    fn install<S: SquareSet>(rules: &mut Builder<S>, _: Flag) -> Result<(), Error> {
        rules.attribute(ALICE_B);
        let mut units = rules.setup.units.iter();
        if let Some((square, _)) = units.find(|(_, unit)| unit.has(ALICE_A) && unit.has(ALICE_B)) {
            return Err(Error::Undefined(format!(
                "the unit on {square} cannot be on both of Alice's boards"
            )));
        }
        // Equal positions must have equal keys, so only records show this attribute.
        make_implicit(rules, ALICE_A);
        Ok(())
    }

    fn preserves() -> Guarantees {
        Guarantees::ONLY_CONFIGURES
    }
}

struct BoardB;

impl AttributeRule for BoardB {
    const KEYWORD: Spelling = ["AliceB"; 3];
    const PREFIX: Spelling = ["B"; 3];
    const DESCRIPTION: &'static str = "Stands on board B of Alice chess. A unit moves, captures and checks on its own board, and \
         then passes to the same square of the other, which must be empty.";
    const PRINTED_AT: u16 = 9010;
    const PROPERTIES: &'static [Property] = &[Property::WRITTEN_AFTER_MOVES, super::IS_A_PLACE];

    fn install<S: SquareSet>(rules: &mut Builder<S>, flag: Flag) -> Result<(), Error> {
        rules.attribute(ALICE_A);
        let boards = Boards(flag);
        rules.obstacles(move |state, from| {
            state.occupied().filter(|square| boards.are_same(state, from, square))
        });
        rules.reaches(move |state, _, Candidate { from, to, victim, form, .. }| {
            let is_met = |at| !state.occupied().has(at) || boards.are_same(state, from, at);
            form == Form::Swap || is_met(to) && is_met(victim)
        });
        rules.castlings(move |state, side, _, castlings| {
            boards.add_castlings(state, side, castlings)
        });
        rules.effect(Stage::Transformation, move |state, turn| {
            boards.pass_over(state, turn);
            true
        });
        rules.legal(move |state, turn| boards.is_king_safe_on_other(state, turn));
        for occasion in [Occasion::QuietMove, Occasion::Capture] {
            rules.outcomes(occasion, move |_, _, unit, at| vec![(boards.passed(unit), S::of(at))]);
        }
        rules.on_report(|_, record| {
            for effect in &mut record.effects {
                if let Change::Replace { before, after, .. } = &mut effect.change
                    && before.has(ALICE_B)
                    && !after.has(ALICE_B)
                {
                    *after = after.clone().with(ALICE_A);
                }
            }
        });
        Ok(())
    }
}

/// The flag of the units on board B.
#[derive(Clone, Copy)]
struct Boards(Flag);

impl Boards {
    /// The same unit on the other board.
    #[inline]
    fn passed(self, unit: PackedUnit) -> PackedUnit {
        if unit.has(self.0) { unit.without(self.0) } else { unit.with(self.0) }
    }

    #[inline]
    fn are_same<S: SquareSet>(self, state: &State<'_, S>, one: Sq, other: Sq) -> bool {
        state.unit_on(one).has(self.0) == state.unit_on(other).has(self.0)
    }

    /// Adds the castlings in which a rook passes through a unit of the other board.
    fn add_castlings<S: SquareSet>(self, state: &State<'_, S>, side: Side, list: &mut MoveList) {
        for castling in state.castling_rights(side) {
            let Candidate { from, to, extra: [corner, crossed], .. } = castling;
            let passed = (corner + to) / 2;
            if corner < from
                && state.is_vacant(to)
                && state.is_vacant(crossed)
                && state.occupied().has(passed)
                && !self.are_same(state, corner, passed)
            {
                list.push(castling);
            }
        }
    }

    fn pass_over<S: SquareSet>(self, state: &mut State<'_, S>, turn: &Turn) {
        for square in turn.arrivals().filter(|_| !turn.is_crossing()) {
            state.replace(square, self.passed(state.unit_on(square)), Cause::Condition);
            // A rook that comes home by moving has moved.
            state.revoke_castling(square);
        }
    }

    /// Whether a king that has moved would be safe on the board that it moved on.
    fn is_king_safe_on_other<S: SquareSet>(self, state: &mut State<'_, S>, turn: &Turn) -> bool {
        if !turn.mover.is_royal() || turn.arrival.is_none() || turn.is_trial {
            return true;
        }
        state.begin();
        for square in (S::from_squares(turn.arrivals()) & state.occupied()).iter() {
            state.replace(square, self.passed(state.unit_on(square)), Cause::Condition);
        }
        let is_safe = !state.in_check(turn.side);
        state.undo();
        is_safe
    }
}
