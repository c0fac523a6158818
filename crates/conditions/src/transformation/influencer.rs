//! Influencers: a unit that moves changes the kind of the enemies next to it.

use smallvec::SmallVec;

use crate::declarations::{as_any_kind, declare_changes};
use crate::prelude::*;

const INFLUENCER: Spelling = ["Influencer", "Influencer", "Influenceur"];
/// In the order in which Popeye writes the changes.
const NEIGHBOURS: [(i16, i16); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    INFLUENCER,
    "Each enemy next to the unit that has moved turns into a pawn, or into that unit's kind on \
     its own first rank and where it would promote. Royal units neither change nor cause a change.",
    |_| Ok(Condition::new(Influencer)),
)];

#[derive(Debug, PartialEq)]
struct Influencer;

impl Rule for Influencer {
    fn text(&self, language: Language) -> String {
        spelt(&INFLUENCER, language).into()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let pawn = rules.kind(&Piece::PAWN);
        let is_unfit = move |rules: &Rules<S>, owner, square| {
            rules.rank_for(owner, square) == 0 || rules.promotion_squares(owner, pawn).has(square)
        };
        rules.effect(Stage::Last, move |state, turn| {
            let (rules, side, Candidate { form, from, to, .. }) =
                (state.rules, turn.side, turn.candidate);
            let swapped = [from, to].into_iter().filter(|_| form == Form::Swap);
            let mut changed: SmallVec<[Sq; 8]> = SmallVec::new();
            for source in turn.plain_arrivals().chain(swapped) {
                if !(state.occupied() & !state.royals()).has(source) {
                    continue;
                }
                let (own, enemies) =
                    (state.unit_on(source).kind(), state.units(!side) & !state.royals());
                let step = |(files, ranks)| rules.step(source, Offset::new(files, ranks));
                for square in NEIGHBOURS.into_iter().filter_map(step).filter(|&at| enemies.has(at))
                {
                    let kind = if is_unfit(rules, !side, square) { own } else { pawn };
                    state.replace(square, state.unit_on(square).with_kind(kind), Cause::Influence);
                    changed.push(square);
                }
            }
            changed.into_iter().all(|square| {
                !state.is_due_to_promote(!side, square) || state.promote(square, side, turn)
            })
        });
        declare_changes(rules, &[Occasion::Bystander], move |rules, _, unit, at| {
            match unit.is_royal() {
                true => Vec::new(),
                false if Side::BOTH.into_iter().any(|side| is_unfit(rules, side, at)) => {
                    as_any_kind(rules, unit)
                }
                false => vec![unit.with_kind(pawn)],
            }
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_ADDS_EFFECTS
    }
}
