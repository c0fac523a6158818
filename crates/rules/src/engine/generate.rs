//! Candidate moves by way of every layer.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use fairyland_pieces::internal::Route;
use smallvec::SmallVec;

use super::{Candidate, Form, MoveList, Power, State};

impl<S: SquareSet> State<'_, S> {
    /// Fills an empty list with candidates whose outcomes are exactly the moves `side` may play.
    #[inline]
    pub fn candidates(&mut self, side: Side, list: &mut MoveList) {
        if self.rules.is_simple {
            self.add_legal_moves(side, list);
        } else {
            self.units(side).iter().for_each(|square| self.add_unit_candidates(side, square, list));
        }
        if self.rules.selects(side) {
            self.select(side, list);
        }
    }

    /// As [`add_unit_candidates`](Self::add_unit_candidates) without castling, for a rule that may
    /// not ask about check.
    pub fn add_uncastled_candidates(&mut self, side: Side, square: Sq, list: &mut MoveList) {
        let before = std::mem::replace(&mut self.is_castling_barred, true);
        self.add_unit_candidates(side, square, list);
        self.is_castling_barred = before;
    }

    /// Appends the candidates of the unit on `square`, before selection.
    pub fn add_unit_candidates(&mut self, side: Side, square: Sq, list: &mut MoveList) {
        if !(self.may_act(side, square) && self.may_move(side, square)) {
            return;
        }
        let (hooks, man, start) = (&self.rules.hooks, self.man(square), list.len());
        let mut may_repeat = !hooks.extra_moves.is_empty();
        if hooks.powers.is_empty() {
            self.add_moves_as(side, square, Power::of(man.kind(), square), list);
        } else {
            let powers = self.powers(side, square);
            powers.iter().for_each(|&power| self.add_moves_as(side, square, power, list));
            may_repeat |= powers.len() > 1;
        }
        if man.is_royal() {
            self.add_castlings(side, square, list);
        }
        if !hooks.extra_moves.is_empty() {
            self.with_list(|state, own| {
                own.extend(list.drain(start..));
                hooks.extra_moves.iter().for_each(|hook| hook(state, side, square, own));
                list.append(own);
            });
        }
        if may_repeat || hooks.reaches.len() + hooks.may_take.len() + hooks.permits.len() > 0 {
            self.keep_allowed(side, list, start, may_repeat);
        }
    }

    fn keep_allowed(&mut self, side: Side, list: &mut MoveList, start: usize, may_repeat: bool) {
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
    fn is_allowed(&mut self, side: Side, candidate: Candidate) -> bool {
        let hooks = &self.rules.hooks;
        hooks.reaches.iter().all(|hook| hook(self, side, candidate))
            && (!candidate.captures()
                || hooks.may_take.iter().all(|hook| hook(self, side, candidate)))
            && hooks.permits.iter().all(|hook| hook(self, side, candidate))
    }

    /// Appends what the table of `power` gives the unit on `from`. No hook is asked.
    pub fn add_moves_as(&self, side: Side, from: Sq, power: Power, list: &mut MoveList) {
        let table = self.rules.table(side, power.kind);
        let occupied = self.occupied() & !S::of(from);
        let free = if power.moves { !occupied } else { S::EMPTY };
        let prey = if power.captures { self.units(!side) & occupied } else { S::EMPTY };
        let (moves, captures) = table.reach(power.origin, occupied);
        let start = list.len();
        list.extend(
            (captures & prey).iter().map(|to| Candidate::new(Form::Capture, power.kind, from, to)),
        );
        list.extend(
            (moves & free).iter().map(|to| Candidate::new(Form::Quiet, power.kind, from, to)),
        );
        for route in table.specials(power.origin) {
            // A unit that changed colour as it passed can still be taken en passant.
            let takes_any = route.en_passant && power.captures && !self.rights.is_given;
            let prey = if takes_any { occupied } else { prey };
            let special = self.special(
                Candidate::new(Form::Quiet, power.kind, from, route.to),
                route,
                free,
                prey,
            );
            if let Some(special) = special.filter(|&special| !merge(&mut list[start..], special)) {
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
        let Candidate { from, to, victim, form, .. } = candidate;
        let occupied = self.occupied() & !S::of(from);
        let routes = self.rules.table(side, candidate.power).routes(candidate.origin).iter();
        routes.filter(move |route| {
            route.to == to
                && route.is_open(occupied)
                && match form {
                    Form::Quiet | Form::Marking => route.moves,
                    Form::Capture => route.captures && route.victim == victim,
                    Form::EnPassant => route.en_passant,
                    Form::Castling | Form::Swap => false,
                }
        })
    }

    /// What a special route makes of the quiet move `plain`, given where it may end and capture.
    #[inline(always)]
    pub(super) fn special(
        &self,
        plain: Candidate,
        route: &Route<S>,
        free: S,
        prey: S,
    ) -> Option<Candidate> {
        let occupied = self.occupied() & !S::of(plain.from);
        if route.en_passant {
            let (victim, marks) = self.en_passant()?;
            let is_on =
                (marks & !occupied).has(route.to) && prey.has(victim) && route.is_open(occupied);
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

    /// Keeps the candidates of highest priority among those that are legal.
    fn select(&mut self, side: Side, list: &mut MoveList) {
        for priority in &self.rules.hooks.priorities[side] {
            let ranks: SmallVec<[i32; 128]> = list.iter().map(|&it| priority(self, it)).collect();
            let mut best = ranks.iter().copied().max();
            while let Some(rank) = best.filter(|_| !self.rules.is_simple) {
                let mut ranked = list.iter().zip(&ranks);
                if ranked.any(|(&it, &own)| own == rank && self.is_legal(side, it)) {
                    break;
                }
                best = ranks.iter().copied().filter(|&lower| lower < rank).max();
            }
            let mut ranks = ranks.iter().copied();
            list.retain(|_| ranks.next() == best);
        }
    }
}

/// Whether `listed` has a candidate with the same effects. Of the two, one that allows en passant
/// is kept if both start from the same square.
#[inline]
pub(super) fn merge(listed: &mut [Candidate], new: Candidate) -> bool {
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
