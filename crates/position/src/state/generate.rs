//! Candidate moves by way of every layer.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use fairyland_pieces::internal::Route;

use crate::{Candidate, Form, MoveList, Power, State};

impl<S: SquareSet> State<'_, S> {
    /// Fills an empty list with candidates whose outcomes are exactly the moves `side` may play.
    #[inline]
    pub fn candidates(&mut self, side: Side, list: &mut MoveList) {
        if self.rules.is_simple {
            self.add_legal_moves(side, list);
        } else {
            self.add_candidates_by_layers(side, list);
        }
        if self.rules.selects(side) {
            self.select(side, list);
        }
    }

    /// Fills an empty list with the candidates of some of `units`, and takes those from the set.
    /// It starts as all of the side's. Under hooks, asking unit by unit saves work.
    #[doc(hidden)]
    #[inline]
    pub fn next_candidates(&mut self, side: Side, units: &mut S, list: &mut MoveList) {
        let rules = self.rules;
        if rules.is_simple || rules.selects(side) || !rules.hooks.side_moves.is_empty() {
            *units = S::EMPTY;
            return self.candidates(side, list);
        }
        // The king is the likeliest to have a legal move.
        let square = (*units & self.royals()).first().unwrap_or(units.lowest());
        *units ^= S::of(square);
        let wanted = self.shielding_arrivals(side)(square);
        self.add_unit_candidates_within(side, square, wanted, list);
    }

    pub(crate) fn add_candidates_by_layers(&mut self, side: Side, list: &mut MoveList) {
        let (shielding, ranks_all) =
            (self.shielding_arrivals(side), self.rules.selects_strictly(side));
        let wanted = |square| if ranks_all { !S::EMPTY } else { shielding(square) };
        // A selection asks the layers about the few moves that rank high.
        let rewriters = &self.rules.hooks.side_moves;
        let filters_late =
            self.rules.selects(side) && !self.rules.context.plain && rewriters.is_empty();
        for square in self.units(side).iter() {
            let start = list.len();
            let may_repeat = self.add_unfiltered(side, square, wanted(square), list);
            if may_repeat || !filters_late {
                self.keep_allowed(side, list, start, may_repeat);
            }
        }
        rewriters.iter().for_each(|hook| hook(self, side, list));
    }

    /// The candidate by which `side` passes, unless the board is empty, for a `side_moves` hook to add. A pass
    /// has no effects but those of `on_skip`, and saves nobody from mate or stalemate.
    pub fn pass(&self, side: Side) -> Option<Candidate> {
        let square = self.king(side).or(self.units(side).first()).or(self.occupied().first())?;
        Some(Candidate::new(Form::Pass, self.unit_on(square).kind(), square, square))
    }

    /// As [`add_unit_candidates`](Self::add_unit_candidates) without castling, for a rule that may
    /// not ask about check.
    pub fn add_uncastled_candidates(&mut self, side: Side, square: Sq, list: &mut MoveList) {
        let before = std::mem::replace(&mut self.is_castling_barred, true);
        self.add_unit_candidates(side, square, list);
        self.is_castling_barred = before;
    }

    /// Appends the candidates of the unit on `square`, before selection.
    #[inline]
    pub fn add_unit_candidates(&mut self, side: Side, square: Sq, list: &mut MoveList) {
        self.add_unit_candidates_within(side, square, !S::EMPTY, list);
    }

    /// The same, but quiet moves that end outside `wanted` may be left out.
    pub(crate) fn add_unit_candidates_within(
        &mut self,
        side: Side,
        square: Sq,
        wanted: S,
        list: &mut MoveList,
    ) {
        let start = list.len();
        let may_repeat = self.add_unfiltered(side, square, wanted, list);
        self.keep_allowed(side, list, start, may_repeat);
    }

    /// The same before the layers that judge single moves. True if a move may be there twice.
    pub(crate) fn add_unfiltered(
        &mut self,
        side: Side,
        square: Sq,
        wanted: S,
        list: &mut MoveList,
    ) -> bool {
        if !(self.may_act(side, square) && self.may_move(side, square)) {
            return false;
        }
        let (hooks, unit, start) = (&self.rules.hooks, self.unit_on(square), list.len());
        let confines = if self.rules.context.plain { &[] } else { &hooks.confines[..] };
        let wanted = confines.iter().fold(wanted, |wanted, hook| wanted & hook(self, side, square));
        let mut may_repeat = !hooks.extra_moves.is_empty();
        if hooks.powers.is_empty() {
            self.add_moves_within(side, square, Power::of(unit.kind(), square), wanted, list);
        } else {
            let powers = self.powers(side, square);
            powers
                .iter()
                .for_each(|&power| self.add_moves_within(side, square, power, wanted, list));
            may_repeat |= powers.len() > 1;
        }
        if unit.is_royal() || self.is_ordinary_king(square) {
            self.add_castlings(side, square, list);
        }
        if start == 0 {
            hooks.extra_moves.iter().for_each(|hook| hook(self, side, square, list));
        } else if !hooks.extra_moves.is_empty() {
            self.with_list(|state, own| {
                own.extend_from_slice(&list[start..]);
                list.truncate(start);
                hooks.extra_moves.iter().for_each(|hook| hook(state, side, square, own));
                list.append(own);
            });
        }
        may_repeat
    }

    #[inline]
    pub(crate) fn keep_allowed(
        &mut self,
        side: Side,
        list: &mut MoveList,
        start: usize,
        may_repeat: bool,
    ) {
        let hooks = &self.rules.hooks;
        if !may_repeat
            && hooks.reaches.len()
                + hooks.observes.len()
                + hooks.may_take.len()
                + hooks.permits.len()
                == 0
        {
            return;
        }
        let (mut kept, mut reached) = (start, S::EMPTY);
        for at in start..list.len() {
            let candidate = list[at];
            if self.is_allowed(side, candidate)
                && !(may_repeat
                    && reached.has(candidate.to)
                    && merge(&mut list[start..kept], candidate))
            {
                list[kept] = candidate;
                kept += 1;
                reached |= S::of(candidate.to);
            }
        }
        list.truncate(kept);
    }

    #[inline]
    pub(crate) fn is_allowed(&mut self, side: Side, candidate: Candidate) -> bool {
        let (hooks, side) = (&self.rules.hooks, self.unit_on(candidate.from).acts_for(side));
        candidate.form == Form::Pass
            || hooks.reaches.iter().all(|hook| hook(self, side, candidate))
                && (!candidate.captures()
                    || hooks
                        .observes
                        .iter()
                        .chain(&hooks.may_take)
                        .all(|hook| hook(self, side, candidate)))
                && hooks.permits.iter().all(|hook| hook(self, side, candidate))
    }

    /// The other units that the one on `from` meets on its way: all, unless a rule hides some.
    #[inline(always)]
    pub fn obstacles(&self, from: Sq) -> S {
        let others = self.occupied() & !S::of(from);
        self.rules.hooks.obstacles.iter().fold(others, |met, hook| met & hook(self, from))
    }

    /// Appends what the table of `power` gives the unit on `from`. No hook is asked.
    pub fn add_moves_as(&self, side: Side, from: Sq, power: Power, list: &mut MoveList) {
        self.add_moves_within(side, from, power, !S::EMPTY, list);
    }

    fn add_moves_within(&self, side: Side, from: Sq, power: Power, wanted: S, list: &mut MoveList) {
        let table = self.rules.table(side, power.kind);
        let occupied = self.obstacles(from);
        let hidden = self.occupied() & !(occupied | S::of(from));
        let free = if power.moves { !(occupied | hidden) } else { S::EMPTY };
        let prey = if power.captures { self.units(!side) & occupied } else { S::EMPTY };
        let (moves, captures) = table.reach(power.origin, occupied);
        let start = list.len();
        for (form, arrivals) in
            [(Form::Capture, captures & prey), (Form::Quiet, moves & free & wanted)]
        {
            for to in arrivals.iter() {
                list.push(Candidate::new(form, power.kind, from, to));
            }
        }
        for route in table.specials(power.origin) {
            if route.en_passant && !self.rights.en_passant {
                break;
            }
            let special = self.special(
                Candidate::new(Form::Quiet, power.kind, from, route.to),
                route,
                occupied,
                free,
                prey,
            );
            let is_wanted =
                |it: &Candidate| (it.captures() || wanted.has(it.to)) && !hidden.has(it.to);
            if let Some(special) =
                special.filter(is_wanted).filter(|&it| !merge(&mut list[start..], it))
            {
                list.push(special);
            }
        }
        if power.origin != from {
            list[start..].iter_mut().for_each(|candidate| candidate.origin = power.origin);
        }
    }

    /// The open routes by which a candidate can be played. There are none for a castling, a swap
    /// or a piece that lists no routes.
    #[inline]
    pub fn open_routes(&self, side: Side, candidate: Candidate) -> impl Iterator<Item = &Route<S>> {
        self.routes_past(self.obstacles(candidate.from), side, candidate)
    }

    /// The same for the move being played, as they were before it.
    pub fn routes_played(
        &self,
        side: Side,
        candidate: Candidate,
    ) -> impl Iterator<Item = &Route<S>> {
        let obstacles = match self.rules.hooks.obstacles.is_empty() {
            true => self.occupied_before_move() & !S::of(candidate.from),
            false => self.before_move().obstacles(candidate.from),
        };
        self.routes_past(obstacles, side, candidate)
    }

    #[inline]
    fn routes_past(
        &self,
        occupied: S,
        side: Side,
        candidate: Candidate,
    ) -> impl Iterator<Item = &Route<S>> {
        let Candidate { to, victim, form, .. } = candidate;
        let routes = self.rules.table(side, candidate.power).routes(candidate.origin).iter();
        routes.filter(move |route| {
            route.to == to
                && route.is_open(occupied)
                && match form {
                    Form::Quiet | Form::Marking => route.moves,
                    Form::Capture => route.captures && route.victim == victim,
                    Form::EnPassant => route.en_passant,
                    Form::Castling | Form::Swap | Form::Pass => false,
                }
        })
    }

    /// What a special route makes of the quiet move `plain`, given where it may end and capture.
    #[inline(always)]
    pub(crate) fn special(
        &self,
        plain: Candidate,
        route: &Route<S>,
        occupied: S,
        free: S,
        prey: S,
    ) -> Option<Candidate> {
        if route.en_passant {
            let (victim, marks) = self.en_passant()?;
            let is_on = (marks & !occupied).has(route.victim)
                && prey.has(victim)
                && route.is_open(occupied);
            return is_on.then_some(Candidate { form: Form::EnPassant, victim, ..plain });
        }
        match route.marks {
            _ if !route.is_open(occupied) => None,
            _ if route.captures && prey.has(route.victim) => {
                Some(Candidate { form: Form::Capture, victim: route.victim, ..plain })
            }
            [Some(first), second] if route.moves && free.has(route.to) => Some(Candidate {
                form: Form::Marking,
                extra: [first, second.unwrap_or(first)],
                ..plain
            }),
            _ => None,
        }
    }
}

/// Whether `listed` has a candidate with the same effects. Of the two, one that allows en passant
/// is kept if both start from the same square.
#[inline]
pub(crate) fn merge(listed: &mut [Candidate], new: Candidate) -> bool {
    let outcome = |candidate: &Candidate| match candidate.form {
        Form::Marking => (candidate.to, candidate.victim, Form::Quiet, [0; 2]),
        form => (candidate.to, candidate.victim, form, candidate.extra),
    };
    let Some(same) = listed.iter_mut().find(|old| outcome(old) == outcome(&new)) else {
        return false;
    };
    if new.form == Form::Marking && same.form == Form::Quiet && same.origin == new.origin {
        *same = Candidate { choices: same.choices, ..new };
    }
    true
}
