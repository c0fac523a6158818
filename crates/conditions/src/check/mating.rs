//! For rules under which a move's legality depends on whether it mates, and that on the legality of
//! the replies. Such a chain can come back to its start, and then has no answer.

use crate::prelude::*;

/// What such a rule preserves: an undecided move is taken to mate, though it may have replies.
pub(super) const PRESERVED: Guarantees = Guarantees::ORTHODOX_CHECKS
    .and(Guarantees::PLAIN_EFFECTS)
    .and(Guarantees::NO_NEW_MOVES)
    .and(Guarantees::FREE_CHECKLESS_MOVES);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Answer {
    No,
    Undecided,
    Yes,
}

/// Which moves the rule lets be played.
#[derive(Clone, Copy)]
enum Playable {
    /// Those that may be legal. One that is undecided is recorded as such.
    InPlay,
    PossiblyLegal,
    SurelyLegal,
    All,
}

#[derive(Clone, Copy)]
pub(super) struct Mating {
    /// Holds a [`Playable`].
    playable: Slot,
    /// With the side added, it tells this rule's circular question from those of others.
    question: u32,
}

impl Mating {
    /// Lets `is_legal` judge each move that checks, given whether it mates.
    pub(super) fn install<S: SquareSet>(
        rules: &mut Builder<S>,
        question: [u8; 4],
        is_legal: impl Fn(Self, &mut State<'_, S>, &Turn, Answer) -> Answer + Send + Sync + 'static,
    ) {
        let rule = Self { playable: rules.memory([0]), question: u32::from_be_bytes(question) };
        let is_undecided = rules.memory([0]);
        rules.legal(move |state, turn| {
            state.remember(is_undecided, 0);
            let playable = state.recall(rule.playable);
            if turn.is_trial || playable == Playable::All as u32 || !state.in_check(!turn.player) {
                return true;
            }
            let mates = rule.mates(state, turn.player);
            let legal = is_legal(rule, state, turn, mates);
            if playable == Playable::InPlay as u32 && [mates, legal].contains(&Answer::Undecided) {
                state.remember(is_undecided, 1);
            }
            legal == Answer::Yes
                || legal == Answer::Undecided && playable != Playable::SurelyLegal as u32
        });
        rules.on_skip(move |state, _, _| state.remember(is_undecided, 0));
        rules.immobile(move |state, side, so_far| {
            so_far || state.recall(is_undecided) != 0 && state.in_check(side)
        });
        rules.on_report(move |state, record| {
            if state.recall(is_undecided) != 0 {
                record.effects.push(Effect::new(Change::Undecided, Cause::Condition));
            }
        });
    }

    /// Whether the move that `side` has just played mates.
    pub(super) fn mates<S: SquareSet>(self, state: &mut State<'_, S>, side: Side) -> Answer {
        if !state.in_check(!side) || state.in_check(side) {
            return Answer::No;
        }
        let ask = |state: &mut State<'_, S>| {
            if !state.is_mated(!side) {
                return Answer::No;
            }
            let widest = Playable::PossiblyLegal as u32;
            match state.supposing(self.playable, widest, |state| state.is_mated(!side)) {
                true => Answer::Yes,
                false => Answer::Undecided,
            }
        };
        state.supposing(self.playable, Playable::SurelyLegal as u32, |state| {
            state.unless_circular(self.question + side as u32, ask).unwrap_or(Answer::Undecided)
        })
    }

    /// Answers a question as if the rule forbade no move.
    pub(super) fn suspended<'r, S: SquareSet, T>(
        self,
        state: &mut State<'r, S>,
        ask: impl FnOnce(&mut State<'r, S>) -> T,
    ) -> T {
        state.supposing(self.playable, Playable::All as u32, ask)
    }
}
