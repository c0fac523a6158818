//! MAFF and OWU: a mate or a stalemate asks something more of the squares around the king.

use crate::prelude::*;

pub(crate) const KEYWORDS: &[Keyword] = &[
    Keyword::new(
        ["MAFF"; 3],
        "Mate with a free field: a side is mated or stalemated if its only legal move is one of the king's.",
        |_| Ok(Condition::new(KingField::OneFlight)),
    ),
    Keyword::new(
        ["OWU"; 3],
        "One white unit: a mate or stalemate counts only if exactly one enemy stands within the king's reach.",
        |_| Ok(Condition::new(KingField::OneEnemy)),
    ),
];

#[derive(Debug, PartialEq)]
enum KingField {
    OneFlight,
    OneEnemy,
}

impl Rule for KingField {
    fn text(&self, _: Language) -> String {
        if *self == Self::OneFlight { "MAFF" } else { "OWU" }.into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        match self {
            Self::OneFlight => rules.immobile(|state, side, _| has_only_one_flight(state, side)),
            Self::OneEnemy => {
                rules.immobile(|state, side, so_far| so_far && has_one_enemy(state, side))
            }
        }
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        // No move is lost, but a shortcut that counts on that takes a flight to refute a mate.
        Guarantees::ORTHODOX_CHECKS
            | Guarantees::NO_NEW_MOVES
            | Guarantees::NO_LOST_MOVES.when(*self == Self::OneEnemy)
            | Guarantees::PLAIN_EFFECTS
            | Guarantees::NO_VETOES
    }
}

fn has_only_one_flight<S: SquareSet>(state: &mut State<'_, S>, side: Side) -> bool {
    let (king, mut flights) = (state.king(side), 0);
    let mut is_other = |_: &mut State<'_, S>, played: Candidate| {
        flights += 1;
        flights > 1 || Some(played.from) != king
    };
    // A selection decides which move is played, and not which there are.
    let has_other_move = match state.rules.selects(side) {
        false => state.each_move(side, is_other),
        true => state.with_list(|state, list| {
            state.units(side).iter().for_each(|at| state.add_unit_candidates(side, at, list));
            list.iter().any(|&it| state.each_outcome(side, it, &mut is_other))
        }),
    };
    !has_other_move && flights == 1
}

fn has_one_enemy<S: SquareSet>(state: &mut State<'_, S>, side: Side) -> bool {
    state.king(side).is_some_and(|king| {
        state.with_list(|state, list| {
            state.add_unit_candidates(side, king, list);
            list.iter().filter(|it| it.captures()).count() == 1
        })
    })
}
