//! SingleBox: no side may have more of a piece than the game array holds.

use crate::declarations::declare_changes;
use crate::prelude::*;
use crate::wording::{TYPE_1, TYPE_2};

const SINGLE_BOX: Spelling = ["SingleBox", "NurPartiesatzSteine", "SingleBox"];
const TYPES: [(Spelling, SingleBox); 3] = [
    (TYPE_1, SingleBox::Type1),
    (TYPE_2, SingleBox::Type2),
    (["Type3", "Typ3", "Type3"], SingleBox::Type3),
];
const OFFICERS: [(Standard, u32); 4] =
    [(Standard::Queen, 1), (Standard::Rook, 2), (Standard::Bishop, 2), (Standard::Knight, 2)];
const PAWNS: u32 = 8;

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    SINGLE_BOX,
    "No move may leave a side with more than a queen, two rooks, two bishops, two knights and \
     eight pawns.",
    |words| Ok(Condition::new(words.option(&TYPES).unwrap_or(SingleBox::Type1))),
)
.taking(
    "`Type1`, the default: a pawn with nothing to promote to cannot reach the last rank. `Type2`: \
     it waits there, and the opponent promotes it on capturing a piece. `Type3`: its own side \
     does, as it starts its next move.",
    &["Type1", "Type2", "Type3"],
)];

#[derive(Clone, Copy, Debug, PartialEq)]
enum SingleBox {
    Type1,
    Type2,
    Type3,
}

impl Rule for SingleBox {
    fn text(&self, language: Language) -> String {
        format!("{} {}", spelt(&SINGLE_BOX, language), spelt(&TYPES[*self as usize].0, language))
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        Some(*later)
    }

    fn explanation(&self) -> Option<String> {
        let pawn = match self {
            Self::Type1 => "cannot reach the last rank",
            Self::Type2 => {
                "waits on the last rank, and the opponent promotes it on capturing a piece"
            }
            Self::Type3 => {
                "waits on the last rank. Once there is a piece, its side promotes it at the start of a move, and it checks as any piece that it might be"
            }
        };
        Some(format!(
            "No move may leave a side with more than a queen, two rooks, two bishops, two knights and eight pawns. A pawn with nothing to promote to {pawn}."
        ))
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let set = Set {
            officers: OFFICERS.map(|(place, most)| (rules.standard_kind(place), most)),
            pawn: rules.standard_kind(Standard::Pawn),
        };
        rules.legal(move |state, _| Side::BOTH.into_iter().all(|side| set.suffices(state, side)));
        if rules.has(crate::royalty::UNSEATS_KINGS) {
            // Pawns may then promote to kings, of which the box has one for each side.
            let king = rules.standard_kind(Standard::King);
            rules.legal(move |state, turn| {
                let is_king = turn.arrival.is_some_and(|at| state.unit_on(at).kind() == king);
                !(turn.promoted && is_king && count(state, turn.side, king) > 1)
            });
        }
        match self {
            Self::Type1 => install_type_1(rules),
            Self::Type2 => {
                install_type_2(rules, set);
                Ok(())
            }
            Self::Type3 => {
                super::single_box_waiting::install(rules, set);
                Ok(())
            }
        }
    }

    fn preserves(&self) -> Guarantees {
        match self {
            Self::Type1 => Guarantees::ONLY_RESTRICTS,
            Self::Type2 => {
                Guarantees::ORTHODOX_CHECKS
                    | Guarantees::ORTHODOX_ENDINGS
                    | Guarantees::NO_NEW_MOVES
            }
            Self::Type3 => {
                Guarantees::ORTHODOX_ENDINGS
                    | Guarantees::TABLE_MOVES
                    | Guarantees::ORTHODOX_CASTLING
            }
        }
    }
}

fn install_type_1<S: SquareSet>(rules: &mut Builder<S>) -> Result<(), Error> {
    if let Some(unit) = rules.units().find(|unit| rules.place_of(&unit.piece).is_none()) {
        return Err(Error::Undefined(format!(
            "SingleBox Type1 is not defined for the {}",
            unit.piece
        )));
    }
    // The trial takes the king, so nothing in it can ask about this check again.
    rules.checks(|state, side, capture| state.trial(side, capture, &mut |_, _| true));
    Ok(())
}

fn install_type_2<S: SquareSet>(rules: &mut Builder<S>, set: Set) {
    // Staying a pawn is one more promotion.
    rules.promotion(|_, _| true);
    declare_changes(rules, &[Occasion::Bystander], move |rules, side, unit, at| {
        let is_waiting = unit.kind() == set.pawn && rules.rank_for(side, at) == 0;
        set.officers.map(|(kind, _)| if is_waiting { unit.with_kind(kind) } else { unit })
    });
    rules.effect(Stage::Transformation, move |state, turn| {
        let owner = !turn.side;
        let dormant =
            set.waiting(state, owner).filter(|at| state.rules.rank_for(turn.side, at) == 0);
        if dormant.none() || set.is_all_in_use(state, owner) {
            return true;
        }
        let square = dormant.iter().nth(turn.choose(dormant.count() as usize));
        let officer = set.spare(state, owner).nth(turn.choose(set.spare(state, owner).count()));
        if let Some((square, kind)) = square.zip(officer) {
            state.replace(square, state.unit_on(square).with_kind(kind), Cause::Promotion);
        }
        true
    });
    rules.legal(move |state, _| {
        Side::BOTH.into_iter().all(|side| {
            let mut pawns = (state.of_kind(set.pawn) & state.units(side)).iter();
            set.is_all_in_use(state, side) || pawns.all(|at| state.rules.rank_for(!side, at) > 0)
        })
    });
}

/// One side's share of the box.
#[derive(Clone, Copy)]
pub(super) struct Set {
    officers: [(Kind, u32); 4],
    pawn: Kind,
}

impl Set {
    /// The pawns of `side` that stand unpromoted where they promote.
    pub(super) fn waiting<S: SquareSet>(&self, state: &State<'_, S>, side: Side) -> S {
        state.of_kind(self.pawn)
            & state.units(side)
            & state.rules.promotion_squares(side, self.pawn)
    }

    /// The officers that `side` has left in the box.
    pub(super) fn spare<S: SquareSet>(
        &self,
        state: &State<'_, S>,
        side: Side,
    ) -> impl Iterator<Item = Kind> + use<S> {
        let left =
            self.officers.map(|(kind, most)| (count(state, side, kind) < most).then_some(kind));
        left.into_iter().flatten()
    }

    fn suffices<S: SquareSet>(&self, state: &State<'_, S>, side: Side) -> bool {
        let fits = |&(kind, most): &(Kind, u32)| count(state, side, kind) <= most;
        self.officers.iter().all(fits) && fits(&(self.pawn, PAWNS))
    }

    fn is_all_in_use<S: SquareSet>(&self, state: &State<'_, S>, side: Side) -> bool {
        self.officers.iter().all(|&(kind, most)| count(state, side, kind) >= most)
    }
}

fn count<S: SquareSet>(state: &State<'_, S>, side: Side, kind: Kind) -> u32 {
    (state.of_kind(kind) & state.units(side)).count()
}
