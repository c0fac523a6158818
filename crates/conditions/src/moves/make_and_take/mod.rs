//! Make&Take: a capturer first makes a quiet move of its victim's.

mod castling;

use smallvec::SmallVec;

use self::castling::Corners;
use super::TWO_LEGS;
use super::take_and_make::quiet_moves;
use crate::prelude::*;

const MAKE_AND_TAKE: Spelling = ["Make&TakeChess", "Make&TakeSchach", "Make&TakeEchecs"];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    MAKE_AND_TAKE,
    "To capture or check, a unit first makes a quiet move of its victim's, even a king's castling, \
     and captures from there. A pawn captures from its first rank only if another rule lets it.",
    |_| Ok(Condition::new(MakeAndTake)),
)];

#[derive(Debug, PartialEq)]
struct MakeAndTake;

impl Rule for MakeAndTake {
    fn text(&self, language: Language) -> String {
        spelt(&MAKE_AND_TAKE, language).into()
    }

    fn conflicts(&self) -> Vec<Property> {
        vec![TWO_LEGS, Property::MOVES_FROM_ELSEWHERE]
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let journeys = Journeys { id: rules.rule_id(), corners: Corners::install(rules) };
        rules.extra_moves(move |state, side, square, list| {
            list.retain(|it| !it.captures());
            journeys.add(state, side, square, state.units(!side), list);
        });
        // A direct attack still paralyses, guards and lends, but it is no check.
        rules.checks(|_, _, capture| is_journey(capture));
        rules.extra_checks(move |state, side, king, list| {
            for square in state.units(side).iter() {
                journeys.add(state, side, square, S::of(king) & state.occupied(), list);
            }
        });
        let may_castle = journeys.corners.is_some();
        rules.possible_moves(move |rules, journey, side, unit, from| {
            let castled =
                if may_castle { castling::possible_ends(journey, !side, from) } else { S::EMPTY };
            if journey != Journey::Capture {
                return castled;
            }
            let makes = rules.kinds().map(|kind| rules.table(!side, kind).possible_arrivals(from));
            rules.table_arrivals(journey, side, unit, makes.fold(castled, |all, ends| all | ends))
        });
        rules.on_report(|_, record| join_legs(record));
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ORTHODOX_ENDINGS
            | Guarantees::PLAIN_QUIET_MOVES
            | Guarantees::FREE_QUIET_MOVES
            | Guarantees::TABLE_MOVES
            | Guarantees::ORTHODOX_CASTLING
            | Guarantees::NO_VETOES
    }
}

/// A capture at the end of two legs, which join on its `origin`. Only a castling among the ways
/// there makes it another move, so `extra[0]` is that square or else 0.
fn journey(capture: Candidate, is_castled: bool) -> Candidate {
    let via = if is_castled { capture.origin } else { 0 };
    Candidate { form: capture.form, ..capture.compound(via, capture.to) }
}

fn is_journey(capture: Candidate) -> bool {
    capture.captures() && Candidate { form: Form::Capture, ..capture }.is_compound()
}

#[derive(Clone, Copy)]
struct Journeys {
    id: RuleId,
    corners: Option<Corners>,
}

impl Journeys {
    /// Appends the ways for the unit on `from` to capture on one of `targets`.
    fn add<S: SquareSet>(
        self,
        state: &mut State<'_, S>,
        side: Side,
        from: Sq,
        targets: S,
        list: &mut MoveList,
    ) {
        let (rules, mut targets) = (state.rules, targets & !S::of(from));
        // The one table that tells where the unit can capture from, if there is such.
        let is_foreseeable =
            rules.others_preserve(self.id, Guarantees::OWN_POWERS) && state.en_passant().is_none();
        let table = is_foreseeable.then(|| rules.table(side, state.unit_on(from).kind()));
        let obstacles = state.obstacles(from);
        while let Some(first) = targets.first() {
            let kind = state.unit_on(first).kind();
            let alike = targets & state.of_kind(kind);
            targets ^= alike;
            let starts = table.map_or(!S::EMPTY, |table| {
                alike.iter().fold(S::EMPTY, |all, victim| all | table.sources(victim))
            });
            if starts.none() {
                continue;
            }
            let takes = |end| {
                table.is_none_or(|it| alike.iter().any(|victim| it.attacks(end, victim, obstacles)))
            };
            for (made_as, ends) in makes(state, side, from, first) {
                for end in (ends & starts).filter(takes).iter() {
                    if state.sees(
                        !side,
                        Candidate::new(Form::Quiet, made_as, from, end),
                        Sight::Geometry,
                    ) {
                        each_take(state, side, [from, end], alike, |take| {
                            list.push(journey(take, false))
                        });
                    }
                }
            }
            if let Some(corners) =
                self.corners.filter(|_| rules.place_of(kind) == Some(Standard::King))
            {
                corners.each_castling(state, !side, from, |state, end| {
                    each_take(state, side, [from, end], alike, |take| {
                        list.push(journey(take, true))
                    });
                });
            }
        }
    }
}

/// Shows `visit` each capture of one of `victims` that the unit on `from` can make from `origin`.
fn each_take<S: SquareSet>(
    state: &mut State<'_, S>,
    side: Side,
    [from, origin]: [Sq; 2],
    victims: S,
    mut visit: impl FnMut(Candidate),
) {
    let mut powers = Powers::new();
    // A borrower takes with what it is lent on the way. Any other unit has its powers as it sets out.
    if state.rules.borrows(state.unit_on(from).kind()) {
        state.relocated(from, origin, |state| {
            powers = state.powers(side, origin);
            true
        });
    } else {
        powers = state.powers(side, from);
    }
    let passer = S::from_squares(state.en_passant().map(|(passer, _)| passer));
    for power in powers.into_iter().filter(|power| power.captures) {
        let aims = state.rules.table(side, power.kind).possible_victims(origin) | passer;
        for victim in (victims & aims).iter() {
            state.each_capture_as(side, from, Power { origin, ..power }, victim, |_, take| {
                // After a skipped turn a pawn is still attacked en passant, but cannot be taken.
                if take.form != Form::EnPassant || passer.any() {
                    visit(take);
                }
                false
            });
        }
    }
}

/// What the unit on `from` moves as to capture the one on `victim`, and where that takes it.
fn makes<S: SquareSet>(
    state: &mut State<'_, S>,
    side: Side,
    from: Sq,
    victim: Sq,
) -> SmallVec<[(Kind, S); 2]> {
    let model = state.unit_on(victim);
    let powers = if state.rules.borrows(model.kind()) {
        state.begin();
        state.replace(from, model, Cause::Move);
        let powers = state.powers(!side, from);
        state.undo();
        powers
    } else {
        Powers::from_iter([Power::of(model.kind(), from)])
    };
    let (obstacles, free) = (state.obstacles(from), state.vacant() | S::of(from));
    let ends = |it: &Power| (it.kind, quiet_moves(state, !side, it.kind, from, obstacles) & free);
    powers.iter().map(ends).collect()
}

/// Shows the two legs as one move, or as a castling and a capture.
fn join_legs(record: &mut Move) {
    let position = |record: &Move, cause| record.effects.iter().position(|it| it.cause == cause);
    let Some(first_leg) = position(record, Cause::Relocation) else { return };
    if let Some(partner) = position(record, Cause::Partner) {
        record.effects[first_leg].cause = Cause::Castling;
        return record.effects.swap(partner, first_leg);
    }
    record.effects.remove(first_leg);
    if let Some(second_leg) = position(record, Cause::Move)
        && let Change::Shift { from, .. } = &mut record.effects[second_leg].change
    {
        *from = record.from;
    }
}
