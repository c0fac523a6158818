//! Take&Make: a capturer goes on with a move of its victim's.

use smallvec::SmallVec;

use super::TWO_LEGS;
use crate::prelude::*;
use crate::squares::first_ranks;
use crate::wording::phrase;

const TAKE_AND_MAKE: Spelling = ["Take&MakeChess", "Take&MakeSchach", "Take&MakeEchecs"];
const ABSOLUTE: Spelling = ["Absolute", "Absolut", "Absolu"];

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    TAKE_AND_MAKE,
    "A unit that captures must go on with a quiet move of its victim's. A pawn may not end on its \
     first rank, and promotes only where it ends. Checks are normal.",
    |words| Ok(Condition::new(TakeAndMake { is_absolute: words.flag(&ABSOLUTE) })),
)
.taking(
    "`Absolute`: an attack is check only if the capturer could then go on as the king.",
    &["", "Absolute"],
)];

#[derive(Debug, PartialEq)]
struct TakeAndMake {
    is_absolute: bool,
}

impl Rule for TakeAndMake {
    fn text(&self, language: Language) -> String {
        phrase(&TAKE_AND_MAKE, &[(ABSOLUTE, self.is_absolute)], language)
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        Some(Self { is_absolute: self.is_absolute || later.is_absolute })
    }

    fn explanation(&self) -> Option<String> {
        let text = "A unit that captures must go on with a quiet move of its victim's, and gives \
            check only if it could. A pawn may not end on its first rank, and promotes only where it ends.";
        self.is_absolute.then(|| text.into())
    }

    fn properties(&self) -> Vec<Property> {
        vec![TWO_LEGS]
    }

    fn conflicts(&self) -> Vec<Property> {
        vec![Property::DISPLACES_CAPTURERS]
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let first_ranks = match rules.has(crate::promotion::normal_pawn::ADMITS_FIRST_RANK) {
            true => [S::EMPTY; 2],
            false => first_ranks::<S>(rules.setup.board.size()),
        };
        let ends = move |state: &mut State<'_, S>, side: Side, take: Candidate| {
            let is_pawn = state.rules.is_pawn(state.unit_on(take.from).kind());
            makes(state, side, take) & if is_pawn { !first_ranks[side] } else { !S::EMPTY }
        };
        if self.is_absolute {
            rules.checks(move |state, side, take| ends(state, side, take).any());
        }
        // The two parts are one candidate, so the other layers judge the whole journey.
        rules.extra_moves(move |state, side, _, list| {
            if !list.iter().any(Candidate::captures) {
                return;
            }
            // Of two ways to the same move the first is kept, so the order must stay.
            let takes: SmallVec<[Candidate; 8]> = list.extract_if(.., |it| it.captures()).collect();
            for take in takes {
                let ends = ends(state, side, take);
                list.extend(ends.iter().map(|to| take.compound(take.victim, to)));
            }
        });
        rules.outcomes(Occasion::Capture, move |rules, side, unit, at| {
            let makes = rules.kinds().map(|kind| rules.table(!side, kind).possible_arrivals(at));
            let barred = if rules.is_pawn(unit.kind()) { first_ranks[side] } else { S::EMPTY };
            vec![(unit, makes.fold(S::EMPTY, |all, ends| all | ends) & !barred)]
        });
        rules.possible_ends(Occasion::Capture, |rules, side, take, victim| {
            let table = rules.table(!side, victim);
            let makes = table.routes(take.to).iter().filter(|route| route.moves);
            match table.has_routes() && !rules.borrows(victim) {
                true => S::from_squares(makes.map(|route| route.to)),
                false => rules.squares,
            }
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        // A capture with its second step is one in passing, and otherwise plain.
        Guarantees::CHECKS_NEED_ATTACKS
            | Guarantees::ATTACKS_ARE_CHECKS.when(!self.is_absolute)
            | Guarantees::ORTHODOX_ENDINGS
            | Guarantees::PLAIN_EFFECTS
            | Guarantees::FREE_QUIET_MOVES
            | Guarantees::NO_SWAPS
            | Guarantees::NO_NEW_VICTIMS
            | Guarantees::ORTHODOX_CASTLING
            | Guarantees::OWN_POWERS
    }
}

/// Where the victim of `take` could move from the square on which its capturer lands.
fn makes<S: SquareSet>(state: &mut State<'_, S>, side: Side, take: Candidate) -> S {
    let victim = state.unit_on(take.victim);
    let occupied = state.obstacles(take.from) & !S::of(take.victim);
    if !state.rules.borrows(victim.kind()) {
        return quiet_moves(state, !side, victim.kind(), take.to, occupied);
    }
    state.begin();
    state.remove(take.from, Cause::Move);
    state.shift(take.victim, take.to, Cause::Move);
    let powers = state.powers(!side, take.to);
    state.undo();
    let moves = |power: &Power| quiet_moves(state, !side, power.kind, take.to, occupied);
    powers.iter().fold(S::EMPTY, |all, power| all | moves(power))
}

#[inline]
pub(super) fn quiet_moves<S: SquareSet>(
    state: &State<'_, S>,
    side: Side,
    kind: Kind,
    from: Sq,
    occupied: S,
) -> S {
    let (table, holes) = (state.rules.table(side, kind), state.holes());
    // The tables know only the holes of the diagram.
    if holes != state.rules.diagram.holes() {
        let is_open =
            |it: &&Route<S>| it.moves && it.is_open(occupied) && (it.empty & holes).none();
        let routes = table.routes(from).iter().filter(is_open);
        return S::from_squares(routes.map(|route| route.to)) & !(occupied | holes);
    }
    let specials = table.specials(from).iter().filter(|it| it.moves && it.is_open(occupied));
    (table.reach(from, occupied).0 | S::from_squares(specials.map(|route| route.to))) & !occupied
}
