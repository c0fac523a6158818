//! Magnapromoters: pieces that may promote, once.

use fairyland_grid::internal::SquareSet;

use super::Attribute;
use crate::Cause;
use crate::engine::{Builder, Guarantees, Stage, Standard};

pub(super) fn install<S: SquareSet>(rules: &mut Builder<S>) -> Guarantees {
    let pawn = rules.standard_kind(Standard::Pawn);
    rules.effect(Stage::Promotion, move |state, turn| {
        let Some(square) = turn.arrival.filter(|_| turn.mover.has(Attribute::Magnapromoter)) else {
            return true;
        };
        let (rules, man) = (state.rules, state.man(square));
        let (piece, rank) =
            (rules.piece(turn.mover.kind()), rules.promotion_squares(turn.side, pawn));
        if piece.is_pawn() || piece.is_king() || !rank.has(square) || rank.has(turn.candidate.from)
        {
            return true;
        }
        let mut others = rules.promotions().iter().filter(|&&kind| kind != man.kind());
        let choice = turn.choose(others.clone().count() + 1);
        if let Some(&kind) = choice.checked_sub(1).and_then(|nth| others.nth(nth)) {
            let promoted = man.with_kind(kind).without(Attribute::Magnapromoter);
            state.replace(square, promoted, Cause::Promotion);
            state.finish_promotion(square, turn);
            turn.promoted = true;
        }
        true
    });
    Guarantees::ONLY_CHANGES_MOVERS
}
