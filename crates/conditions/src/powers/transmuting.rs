//! Kings that take the power of what attacks them: for one move, or for good.

use super::CHANGES_KING;
use crate::declarations::{MOVES, as_any_kind, declare_any_power, declare_changes};
use crate::prelude::*;

const BOTH: Spelling = ["TransmutedKings", "TransmutierendeKoenige", "RoisTransmutes"];
const WHITE: Spelling =
    ["WhiteTransmutedKing", "WeisserTransmutierenderKoenig", "BlancRoiTransmute"];
const BLACK: Spelling =
    ["BlackTransmutedKing", "SchwarzerTransmutierenderKoenig", "NoirRoiTransmute"];
const WHITE_SUPER: Spelling =
    ["WhiteSuperTransmutingKing", "WeisserSuperTransmutierenderKoenig", "BlancSuperRoiTransmute"];
const BLACK_SUPER: Spelling =
    ["BlackSuperTransmutingKing", "SchwarzerSuperTransmutierenderKoenig", "NoirSuperRoiTransmute"];

pub(crate) const KEYWORDS: &[Keyword] = &[
    Keyword::new(
        BOTH,
        "An attacked king moves and checks only as the units that attack it.",
        |_| Ok(Condition::new(Transmuting { name: BOTH, sides: &Side::BOTH, is_super: false })),
    ),
    Keyword::new(
        WHITE,
        "White's king, when attacked, moves and checks only as its attackers.",
        |_| Ok(Condition::new(Transmuting { name: WHITE, sides: &[Side::White], is_super: false })),
    ),
    Keyword::new(
        BLACK,
        "Black's king, when attacked, moves and checks only as its attackers.",
        |_| Ok(Condition::new(Transmuting { name: BLACK, sides: &[Side::Black], is_super: false })),
    ),
    Keyword::new(
        WHITE_SUPER,
        "White's king, when checked, must move as the checking unit, and becomes a plain unit of \
         that kind.",
        |_| {
            Ok(Condition::new(Transmuting {
                name: WHITE_SUPER,
                sides: &[Side::White],
                is_super: true,
            }))
        },
    ),
    Keyword::new(
        BLACK_SUPER,
        "Black's king, when checked, must move as the checking unit, and becomes a plain unit of \
         that kind.",
        |_| {
            Ok(Condition::new(Transmuting {
                name: BLACK_SUPER,
                sides: &[Side::Black],
                is_super: true,
            }))
        },
    ),
];

#[derive(Debug, PartialEq)]
struct Transmuting {
    name: Spelling,
    sides: &'static [Side],
    is_super: bool,
}

impl Rule for Transmuting {
    fn text(&self, language: Language) -> String {
        spelt(&self.name, language).into()
    }

    fn properties(&self) -> Vec<Property> {
        self.sides.iter().map(|&side| CHANGES_KING[side]).collect()
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        for &side in self.sides {
            let king = King::new(rules, side);
            rules.powers(
                PowerStep::Attacked,
                move |state, mover, _| if mover == side { state.royals() } else { S::EMPTY },
                move |state, _, square, PowerQuery { sight, .. }, powers| {
                    // To paralyse, guard or set free, it is a plain king.
                    if sight >= Sight::Capture {
                        king.transmute(state, square, powers);
                    }
                },
            );
            if self.is_super {
                king.make_lasting(rules);
            } else {
                rules.moves_as_attackers(side);
            }
        }
        declare_any_power(rules, PackedUnit::is_royal);
        if self.is_super {
            declare_changes(rules, MOVES, |rules, _, unit, _| match unit.is_royal() {
                true => as_any_kind(rules, unit.without(Flag::ROYAL)),
                false => Vec::new(),
            });
        }
        rules.checkers(|state, side, king, checkers| {
            let enemies =
                state.rules.kinds().filter(|&it| (state.of_kind(it) & state.units(!side)).any());
            add_checkers(state, side, king, enemies, checkers);
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        if self.is_super {
            Guarantees::ORTHODOX_ENDINGS
        } else {
            Guarantees::ONLY_LENDS | Guarantees::NO_VETOES | Guarantees::FREE_ROYAL_MOVES
        }
    }
}

/// Besides the usual checks, the side's king may attack as any of `kinds`.
pub(super) fn add_checkers<S: SquareSet>(
    state: &State<'_, S>,
    side: Side,
    king: Sq,
    kinds: impl Iterator<Item = Kind>,
    checkers: &mut Checkers<S>,
) {
    checkers.add_by_tables(state, side, king);
    let Some(own) = state.king(side) else { return };
    for kind in kinds {
        let table = state.rules.table(side, kind);
        checkers.add(S::of(own), table.sources(king));
        for route in table.attack_routes(own, king) {
            checkers.add_opening(own, route, state.occupied());
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct King {
    side: Side,
    /// Set while its attackers are sought. It is a plain king meanwhile, so the search ends.
    is_asked: Slot,
}

impl King {
    pub(super) fn new<S: SquareSet>(rules: &mut Builder<S>, side: Side) -> Self {
        Self { side, is_asked: rules.memory([0]) }
    }

    /// The kinds as which it is attacked, a bit each.
    pub(super) fn attackers<S: SquareSet>(self, state: &mut State<'_, S>, square: Sq) -> u64 {
        let mut kinds = 0;
        if state.recall(self.is_asked) == 0 {
            state.supposing(self.is_asked, 1, |state| {
                state.each_observation(
                    !self.side,
                    square,
                    !S::EMPTY,
                    Sight::Threat,
                    |state, capture| {
                        kinds |= 1 << state.acting_kind(capture).index();
                        false
                    },
                )
            });
        }
        kinds
    }

    fn transmute<S: SquareSet>(self, state: &mut State<'_, S>, square: Sq, powers: &mut Powers) {
        let attackers = self.attackers(state, square);
        if attackers != 0 {
            let kinds = state.rules.kinds().filter(|kind| attackers >> kind.index() & 1 != 0);
            for own in std::mem::take(powers) {
                powers.extend(kinds.clone().map(|kind| Power { kind, ..own }));
            }
        }
    }

    fn is_attacked<S: SquareSet>(self, state: &mut State<'_, S>) -> bool {
        state.king(self.side).is_some_and(|king| self.attackers(state, king) != 0)
    }

    fn make_lasting<S: SquareSet>(self, rules: &mut Builder<S>) {
        let changes = rules.memory([0]);
        // Each kind that it becomes makes another move, so these must not merge.
        rules.extra_moves(move |state, side, square, list| {
            if side == self.side && state.unit_on(square).is_royal() {
                let steps =
                    list.iter_mut().filter(|it| matches!(it.form, Form::Quiet | Form::Capture));
                steps.for_each(|step| step.extra = [step.power.index() as Sq, Sq::MAX]);
            }
        });
        rules.permits(move |state, side, candidate| {
            side != self.side
                || state.unit_on(candidate.from).is_royal()
                || !self.is_attacked(state)
        });
        rules.effect(Stage::Departure, move |state, turn| {
            let is_own_step = turn.side == self.side && turn.mover.is_royal() && !turn.is_trial;
            if is_own_step && self.is_attacked(state) {
                state.remember(changes, 1);
            }
            true
        });
        rules.effect(Stage::Arrival, move |state, turn| {
            if state.recall(changes) != 0 {
                let Candidate { origin, to, power, form, .. } = turn.candidate;
                if form == Form::Swap {
                    // As in Popeye, it is the partner that takes the kind, which it has already.
                    state.replace(origin, state.unit_on(origin), Cause::Condition);
                } else {
                    let plain = state.unit_on(to).with_kind(power).without(Flag::ROYAL);
                    state.replace(to, plain, Cause::Condition);
                    // No record shows that a king has ceased to be royal, so its kind is named.
                    if power == turn.mover.kind() && state.rules.piece(power).is_king() {
                        state.replace(to, plain, Cause::Condition);
                    }
                }
            }
            state.remember(changes, 0);
            true
        });
    }
}
