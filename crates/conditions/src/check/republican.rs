//! Republican chess: a king comes on the board only to be mated.

use crate::prelude::*;
use crate::royalty::UNSEATS_KINGS;
use crate::wording::{TYPE_1, TYPE_2, phrase};

const REPUBLICAN: Spelling = ["RepublicanChess", "RepublikanerSchach", "EchecsRepublicains"];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    REPUBLICAN,
    "There are no kings. After its move, a side may put the opponent's king where it is mated.",
    |words| {
        let ends_play = words.option(&[(TYPE_1, true), (TYPE_2, false)]) == Some(true);
        Ok(Condition::new(Republican { ends_play }))
    },
)
.taking(
    "`Type1`: that ends the play. `Type2`, the default: the mated side may still answer with a \
     move that places the other king, mated, and so lifts its own check.",
    &["Type1", "Type2"],
)];

#[derive(Debug, PartialEq)]
struct Republican {
    ends_play: bool,
}

impl Rule for Republican {
    fn text(&self, language: Language) -> String {
        phrase(&REPUBLICAN, &[(TYPE_1, self.ends_play), (TYPE_2, !self.ends_play)], language)
    }

    fn explanation(&self) -> Option<String> {
        let then = match self.ends_play {
            true => "That ends the play.",
            false => {
                "That side may still answer with a move that places the other king, mated, and so lifts its own check."
            }
        };
        Some(format!(
            "There are no kings. After its move, a side may put the opponent's king where it is mated. {then}"
        ))
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let (ends_play, kind) = (self.ends_play, rules.standard_kind(Standard::King));
        let id = rules.rule_id();
        // No king is placed while a mate is tested, so that test ends.
        let is_suspended = rules.memory([0]);
        // One more than the side whose king the last move placed, if that ends the play.
        let loser = rules.memory([0]);
        rules.has_lost(move |state, side| state.recall(loser) == side as u32 + 1);
        rules.effect(Stage::Last, move |state, turn| {
            let mated = !turn.side;
            state.remember(loser, 0);
            if turn.is_trial || state.recall(is_suspended) != 0 || state.king(mated).is_some() {
                return true;
            }
            let king = PackedUnit::new(kind, mated.into()).with(Flag::ROYAL);
            // Each branch is played from its start, so it tests only its own square.
            if let Some(square) = turn.choose_square(likely_squares(state, id, mated, king), true) {
                state.add(square, king, Cause::Condition);
                if !state.supposing(is_suspended, 1, |state| is_mate(state, mated, loser)) {
                    return false;
                }
                state.remember(loser, if ends_play { mated as u32 + 1 } else { 0 });
            }
            true
        });
        rules.possible_additions(move |rules| {
            let king = |side: Side| PackedUnit::new(kind, side.into()).with(Flag::ROYAL);
            Side::BOTH.map(|side| (king(side), rules.squares)).into()
        });
        Ok(())
    }

    fn conflicts(&self) -> Vec<Property> {
        vec![UNSEATS_KINGS, crate::royalty::royal_square::REPLACES_KING]
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::NO_NEW_MOVES | Guarantees::ORTHODOX_CHECKS
    }
}

fn is_mate<S: SquareSet>(state: &mut State<'_, S>, mated: Side, loser: Slot) -> bool {
    state.in_check(mated)
        && !state.can_move(mated)
        && state.supposing(loser, mated as u32 + 1, |state| state.is_mated(mated))
}

/// As far as the other rules allow, a mated king stands under attack, with no unguarded square to leap to.
fn likely_squares<S: SquareSet>(
    state: &mut State<'_, S>,
    id: RuleId,
    mated: Side,
    king: PackedUnit,
) -> S {
    let (rules, vacant) = (state.rules, state.vacant());
    if !rules.others_preserve(id, Guarantees::ONLY_CHANGES_MOVERS) || state.is_unsettled(mated) {
        return vacant;
    }
    let victims =
        |from| rules.table(!mated, state.unit_on(from).kind()).victims(from, state.occupied());
    let attacked = state.units(!mated).iter().fold(S::EMPTY, |all, from| all | victims(from));
    let table = rules.table(mated, king.kind());
    let prey = state.units(!mated) & !(state.neutrals() | state.royals());
    let flights = |square| (table.quiet_leaps(square) & vacant) | (table.leaps(square) & prey);
    (vacant & attacked).filter(|square| (flights(square) & !attacked).none())
}
