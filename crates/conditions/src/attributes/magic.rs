//! Magic units, which change the colour of what they come to observe.

use std::collections::HashMap;
use std::sync::OnceLock;

use smallvec::SmallVec;

use crate::colour::reverse_colour;
use crate::prelude::*;

pub(super) struct Magic;

impl AttributeRule for Magic {
    const KEYWORD: Spelling = ["Magic", "Magisch", "Magique"];
    const PREFIX: Spelling = ["m"; 3];
    const DESCRIPTION: &'static str = "Changes the colour of a unit, royal and magic ones aside, for each line on which it observes that unit after a move and did not before.";
    const PRINTED_AT: u16 = 290;

    fn install<S: SquareSet>(rules: &mut Builder<S>, flag: Flag) -> Result<(), Error> {
        let forks = OnceLock::new();
        rules.effect(Stage::Last, move |state, turn| {
            let forks = forks.get_or_init(|| Forks::new(state.rules));
            let now = views(state, turn, flag, forks);
            if now.is_empty() {
                return true;
            }
            let mut before = views(&mut state.before_move(), turn, flag, forks);
            let is_new = |view: &&View<S>| {
                let old = before.iter().position(|old| old.goes_on_as(view, state, turn));
                old.map(|at| before.remove(at)).is_none()
            };
            let changed = now.iter().filter(is_new).fold(S::EMPTY, |odd, it| odd ^ S::of(it.seen));
            changed.iter().for_each(|square| reverse_colour(state, square, Cause::Influence));
            true
        });
        crate::colour::declare_reversal(rules, Occasion::Bystander);
        Ok(())
    }

    fn preserves() -> Guarantees {
        Guarantees::ONLY_ADDS_EFFECTS
    }
}

/// The leaps that start more than one line, as those of a rose or a boyscout do, and how many.
/// A table lists such a leap once.
struct Forks(HashMap<(Kind, Offset), usize>);

impl Forks {
    fn new<S: SquareSet>(rules: &Rules<S>) -> Self {
        let mut forks = HashMap::new();
        for (kind, from) in
            rules.kinds().flat_map(|kind| rules.squares.iter().map(move |at| (kind, at)))
        {
            let table = rules.table(Side::White, kind);
            for leap in table.leaps(from).iter() {
                let goes_on =
                    |it: &&Route<S>| it.captures && it.empty == S::of(leap) && it.occupied.none();
                if let lines @ 2.. = table.routes(from).iter().filter(goes_on).count() {
                    forks.insert((kind, rules.offset(from, leap)), lines);
                }
            }
        }
        Self(forks)
    }

    fn lines(&self, kind: Kind, leap: Offset) -> usize {
        self.0.get(&(kind, leap)).copied().unwrap_or(1)
    }
}

/// One line on which a magic unit observes another.
#[derive(Clone)]
struct View<S> {
    viewer: Sq,
    seen: Sq,
    /// Its squares, with both ends.
    line: S,
}

impl<S: SquareSet> View<S> {
    /// Whether `later` joins the same two units after the move, on this line made longer or shorter.
    fn goes_on_as(&self, later: &Self, state: &State<'_, S>, turn: &Turn) -> bool {
        let shared = self.line & later.line;
        state.destination_of(self.viewer) == Some(later.viewer)
            && match state.destination_of(self.seen) {
                Some(seen) => seen == later.seen && (shared == self.line || shared == later.line),
                None => self.seen == turn.candidate.victim && self.is_reborn_in(later, state),
            }
    }

    /// Whether `later` is of a unit just reborn, in the same direction as this one.
    fn is_reborn_in(&self, later: &Self, state: &State<'_, S>) -> bool {
        let [old, new] = [self, later].map(|view| state.rules.offset(view.viewer, view.seen));
        let is_reborn = |entry: &Entry| match *entry {
            Entry::Add { square, cause: Cause::Rebirth, .. } => square == later.seen,
            _ => false,
        };
        old.files * new.ranks == old.ranks * new.files
            && old.files * new.files + old.ranks * new.ranks > 0
            && state.effects().iter().any(is_reborn)
    }
}

/// A neutral magic unit observes for the side that moves.
fn views<S: SquareSet>(
    state: &mut State<'_, S>,
    turn: &Turn,
    flag: Flag,
    forks: &Forks,
) -> SmallVec<[View<S>; 8]> {
    let (rules, mover, mut views) = (state.rules, turn.side, SmallVec::new());
    // Whether a capture is a threat may be found by a trial, which must not ask that again.
    let sight = if turn.is_trial { Sight::Capture } else { Sight::Threat };
    let magic = state.occupied().filter(|square| state.unit_on(square).has(flag));
    let subjects = state.occupied() & !(magic | state.royals() | state.neutrals());
    for viewer in magic.iter() {
        let side = if state.units(mover).has(viewer) { mover } else { !mover };
        let occupied = state.obstacles(viewer);
        for power in state.powers(side, viewer).into_iter().filter(|power| power.captures) {
            let (table, origin) = (rules.table(side, power.kind), power.origin);
            for seen in (table.victims(origin, occupied) & subjects).iter() {
                let leaps = forks.lines(power.kind, rules.offset(origin, seen));
                for route in
                    lines(table, origin, seen, leaps).iter().filter(|it| it.is_open(occupied))
                {
                    let capture = Candidate::new(Form::Capture, power.kind, viewer, route.to);
                    let capture = Candidate { victim: seen, origin, ..capture };
                    if state.sees(side, capture, sight) {
                        let line = route.empty | route.occupied | S::from_squares([origin, seen]);
                        views.push(View { viewer, seen, line });
                    }
                }
            }
        }
    }
    views
}

/// Every line from `origin` to `seen`, where a leap between them would start so many `leaps`.
fn lines<S: SquareSet>(
    table: &Table<S>,
    origin: Sq,
    seen: Sq,
    leaps: usize,
) -> SmallVec<[Attack<S>; 4]> {
    let over = |empty| Attack { empty, occupied: S::EMPTY, to: seen };
    // A piece that lists no routes observes along one line, of which only the ends count.
    if !table.has_routes() {
        return SmallVec::from_elem(over(S::EMPTY), 1);
    }
    if leaps == 1 {
        return table.attack_routes(origin, seen).into();
    }
    // A table leaves out the long way round a circle to a square that is one leap away. That way
    // is a listed route which, from its second square, is listed as going on to `seen`.
    let ways = table.routes(origin).iter().map(|route| route.empty | S::of(route.to));
    let goes_on = |way: S, second| {
        table.attack_routes(second, seen).iter().any(|rest| rest.empty == way ^ S::of(second))
    };
    let ways_round = ways
        .filter(|&way| way.count() > 2 && !way.has(seen) && way.iter().any(|at| goes_on(way, at)));
    std::iter::repeat_n(S::EMPTY, leaps).chain(ways_round).map(over).collect()
}
