//! Candidate moves by way of every layer.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use fairyland_pieces::internal::Route;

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

    /// Appends the candidates of the unit on `square`, before selection.
    pub fn add_unit_candidates(&mut self, side: Side, square: Sq, list: &mut MoveList) {
        if !self.may_act(side, square) {
            return;
        }
        let hooks = &self.rules.hooks;
        self.with_list(|state, own| {
            let powers = state.powers(side, square);
            powers.iter().for_each(|&power| state.add_moves_as(side, square, power, own));
            if state.man(square).is_royal() && state.may_castle(side) {
                state.add_castlings(side, own);
            }
            hooks.extra_moves.iter().for_each(|hook| hook(state, side, square, own));
            let (start, may_repeat) =
                (list.len(), powers.len() > 1 || !hooks.extra_moves.is_empty());
            for &candidate in own.iter() {
                if state.is_allowed(side, candidate)
                    && !(may_repeat && merge(&mut list[start..], candidate))
                {
                    list.push(candidate);
                }
            }
        });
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
            let (mut best, mut kept) = (i32::MIN, 0);
            for at in 0..list.len() {
                let (candidate, rank) = (list[at], priority(self, list[at]));
                if rank > best && (self.rules.is_simple || self.is_legal(side, candidate)) {
                    (best, kept) = (rank, 0);
                }
                if rank == best {
                    list[kept] = candidate;
                    kept += 1;
                }
            }
            list.truncate(kept);
        }
    }
}

/// Whether `listed` has a candidate with the same effects. Of the two, one that allows en passant
/// is kept.
#[inline]
pub(super) fn merge(listed: &mut [Candidate], new: Candidate) -> bool {
    let outcome = |candidate: &Candidate| match candidate.form {
        Form::Marking => (candidate.to, candidate.victim, Form::Quiet, [0; 2]),
        form => (candidate.to, candidate.victim, form, candidate.extra),
    };
    let Some(same) = listed.iter_mut().find(|old| outcome(old) == outcome(&new)) else {
        return false;
    };
    if new.form == Form::Marking && same.form == Form::Quiet {
        *same = Candidate { choices: same.choices, ..new };
    }
    true
}
