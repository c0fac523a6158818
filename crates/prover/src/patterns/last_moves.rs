//! Compares a position with the patterns when the loser has one move left, or none.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_rules::internal::{
    Candidate, Form, Lending, Occasion, PackedUnit, Power, Powers, State,
};
use smallvec::{SmallVec, smallvec};

use super::army::Army;
use super::model::Aftermath;
use super::pattern::Demand;
use super::steps::ANY_KIND;
use super::store::Request;
use super::{Defenders, Patterns};

/// At least those of the loser's moves after which the winner can reach the goal.
pub(crate) struct UsefulMoves<S> {
    /// The units that have any.
    pub(crate) movers: S,
    units: SmallVec<[UnitMoves<S>; 8]>,
}

#[derive(Clone, Copy)]
struct UnitMoves<S> {
    from: Sq,
    /// Where its quiet moves end.
    arrivals: S,
    victims: S,
    /// Where its captures leave it.
    ends: S,
}

impl<S: SquareSet> UsefulMoves<S> {
    #[inline]
    pub(crate) fn include(&self, candidate: &Candidate) -> bool {
        let Some(unit) = self.units.iter().find(|unit| unit.from == candidate.from) else {
            return false;
        };
        match candidate.form {
            Form::Quiet | Form::Marking => unit.arrivals.has(candidate.to),
            Form::Capture if candidate.is_compound() => {
                unit.victims.has(candidate.victim) && unit.ends.has(candidate.to)
            }
            Form::Capture => unit.victims.has(candidate.victim),
            _ => true,
        }
    }
}

/// The departures and arrivals of the quiet moves that complete a pattern.
type Completions<S> = SmallVec<[(S, S); 8]>;

impl<S: SquareSet> Patterns<'_, S> {
    /// False only if the winner cannot reach the goal, now that the loser has moved.
    #[inline]
    pub(crate) fn allow_last_move(&mut self, state: &mut State<'_, S>) -> bool {
        let Some((army, defenders)) = self.sides(state) else { return true };
        let kings = S::of(defenders.king);
        let Some(entry) = self.entry(state, &army, self.request(defenders, kings, 0), 1) else {
            return true;
        };
        self.met_on(state, entry, defenders.others, kings).any()
    }

    /// The loser's last free moves, which would cost so much `work` to try. `None` if none can be
    /// ruled out.
    #[inline]
    pub(crate) fn useful_moves(
        &mut self,
        state: &mut State<'_, S>,
        work: u32,
    ) -> Option<UsefulMoves<S>> {
        let (army, defenders) = self.sides(state).filter(|_| state.en_passant().is_none())?;
        let (loser, Defenders { king, others, .. }) = (self.model.loser, defenders);
        let entry = self.entry(state, &army, self.request(defenders, S::of(king), 1), work)?;
        let completions = self.completions(state, entry, defenders);
        let (mut useful, all) =
            (UsefulMoves { movers: S::EMPTY, units: SmallVec::new() }, !S::EMPTY);
        for from in state.units(loser).iter() {
            let mut moves =
                UnitMoves { from, arrivals: S::EMPTY, victims: S::EMPTY, ends: S::EMPTY };
            if army.squares.has(from) {
                // A neutral unit's move makes another army.
                moves = UnitMoves { from, arrivals: all, victims: all, ends: all };
            } else {
                let powers: Powers = match self.model.premises.lending {
                    Lending::Never => smallvec![Power::of(state.unit_on(from).kind(), from)],
                    _ => state.powers(loser, from),
                };
                let completing = completions.iter().filter(|(departures, _)| departures.has(from));
                let wanted = completing.fold(S::EMPTY, |all, &(_, arrivals)| all | arrivals);
                for &power in &powers {
                    self.add_moves(state, (&army, defenders), (power, wanted), &mut moves);
                }
            }
            let may_castle = from == king
                && self.model.castling_corners(loser, king, others | state.neutrals()).any();
            if (moves.arrivals | moves.victims).any() || may_castle {
                useful.movers |= S::of(from);
                useful.units.push(moves);
            }
        }
        Some(useful)
    }

    /// Adds the useful moves that a power gives. Unless it is the king's, a plain quiet move is
    /// useful if it ends on `wanted`.
    #[inline]
    fn add_moves(
        &mut self,
        state: &State<'_, S>,
        (army, defenders): (&Army<S>, Defenders<S>),
        (power, wanted): (Power, S),
        moves: &mut UnitMoves<S>,
    ) {
        let (loser, from) = (self.model.loser, moves.from);
        let (table, occupied) =
            (state.rules.table(loser, power.kind), state.occupied() & !S::of(from));
        let prey =
            if self.model.may_take_kings() { army.squares } else { army.squares & !state.royals() };
        let prey =
            if power.captures { prey & table.possible_victims(power.origin) } else { S::EMPTY };
        let is_king = from == defenders.king;
        if power.moves
            && (wanted.any()
                || is_king
                || power.origin != from
                || !self.model.has_plain_quiet_moves)
        {
            let specials =
                table.specials(power.origin).iter().filter(|it| it.moves).map(|it| it.to);
            let arrivals = (table.reach(power.origin, occupied).0 | S::from_squares(specials))
                & self.model.geometry(loser, from, power.origin)
                & !occupied;
            let unforeseen = self.unforeseen_arrivals(state.unit_on(from), arrivals) | S::of(from);
            let wanted =
                if is_king { self.refuges(state, (army, defenders), arrivals) } else { wanted };
            moves.arrivals |= arrivals & (wanted | unforeseen);
        }
        for victim in prey.iter() {
            for attack in
                table.attack_routes(power.origin, victim).iter().filter(|it| it.is_open(occupied))
            {
                let plain = Candidate::new(Form::Capture, power.kind, from, attack.to);
                let capture = Candidate { victim, origin: power.origin, ..plain };
                let ends = self.useful_ends(state, (army, defenders), capture);
                moves.victims |= if ends.any() { S::of(victim) } else { S::EMPTY };
                // A second rule might take the capturer on from where its move ends.
                let is_final = state.rules.outcome_rules(Occasion::Capture) == 1;
                moves.ends |= if is_final { ends } else { !S::EMPTY };
            }
        }
    }

    /// Those of a unit's quiet `arrivals` at which it may join the army, or a king change.
    #[inline]
    fn unforeseen_arrivals(&mut self, unit: PackedUnit, arrivals: S) -> S {
        if self.model.has_plain_quiet_moves {
            S::EMPTY
        } else {
            arrivals & self.walks.unforeseen(&mut self.model, unit)
        }
    }

    /// Those of `squares` on which the king would complete a pattern.
    #[inline]
    fn refuges(
        &mut self,
        state: &State<'_, S>,
        (army, defenders): (&Army<S>, Defenders<S>),
        squares: S,
    ) -> S {
        let entry = self.entry(state, army, self.request(defenders, squares, 0), 0);
        entry.map_or(squares, |entry| self.met_on(state, entry, defenders.others, squares))
    }

    /// The squares on which a capturer may end with a pattern complete.
    fn useful_ends(
        &mut self,
        state: &State<'_, S>,
        (army, defenders): (&Army<S>, Defenders<S>),
        capture: Candidate,
    ) -> S {
        let (winner, all) = (!self.model.loser, !S::EMPTY);
        let parties = [capture.from, capture.victim].map(|at| state.unit_on(at));
        let Some(Aftermath { capturer, victim }) =
            self.model.after_capture(!winner, capture, parties)
        else {
            return all;
        };
        if victim.iter().any(|(unit, _)| !unit.belongs_to(winner)) {
            return all;
        }
        let bereft = army.without(state, capture.victim);
        let left = Defenders { others: defenders.others & !S::of(capture.from), ..defenders };
        let mut ends = self.useful_posts(state, (&bereft, left), capture.from, &capturer);
        let vacant = !state.occupied() | S::of(capture.from) | S::of(capture.victim);
        let possible = capturer.iter().fold(S::EMPTY, |all, end| all | end.1)
            & !(bereft.squares | left.others);
        for &(unit, squares) in &victim {
            for army in (squares & vacant).iter().filter_map(|at| bereft.with(at, unit)) {
                if (possible & !ends).none() {
                    return ends;
                }
                ends |= self.useful_posts(state, (&army, left), capture.from, &capturer);
            }
        }
        ends
    }

    /// Those of the `ends` of the unit that has left `from` at which it completes a pattern.
    fn useful_posts(
        &mut self,
        state: &State<'_, S>,
        (army, left): (&Army<S>, Defenders<S>),
        from: Sq,
        ends: &[(PackedUnit, S)],
    ) -> S {
        let mut posts = S::EMPTY;
        for &(unit, squares) in ends {
            let squares = squares & !(army.squares | left.others);
            posts |= if from == left.king {
                self.refuges(state, (army, Defenders { royal: unit, ..left }), squares)
            } else if unit.belongs_to(!self.model.loser) {
                squares.filter(|at| {
                    army.with(at, unit).is_some_and(|army| {
                        self.refuges(state, (&army, left), S::of(left.king)).any()
                    })
                })
            } else {
                // It counts among the units that may block.
                let request = self.request(left, S::of(left.king), 1);
                let request = Request { units: request.units + 1, ..request };
                let Some(entry) = self.entry(state, army, request, 0) else {
                    return !S::EMPTY;
                };
                let mut completing = S::EMPTY;
                let is_unlisted = self.each_near_demand(entry, left, |demand| {
                    if (demand.empty & left.others).none() && demand.suits_kinds(state, left.others)
                    {
                        completing |= demand.completions(left.others);
                    }
                });
                if is_unlisted { squares } else { squares & completing }
            };
        }
        posts
    }

    /// The quiet moves of units other than the king that may complete a pattern.
    #[inline]
    fn completions(
        &self,
        state: &State<'_, S>,
        entry: usize,
        defenders: Defenders<S>,
    ) -> Completions<S> {
        let (mut found, units) = (Completions::<S>::new(), defenders.others);
        let is_unlisted = self.each_near_demand(entry, defenders, |demand| {
            let (in_the_way, arrivals) = (demand.empty & units, demand.completions(units));
            if arrivals.none() || in_the_way.several() || !demand.suits_kinds(state, units) {
                return;
            }
            let mut departures = if in_the_way.any() { in_the_way } else { units & !demand.filled };
            for (square, kinds) in demand.kinds {
                if (square & !units).any() && kinds != ANY_KIND && self.model.has_plain_quiet_moves
                {
                    departures = departures.filter(|at| {
                        let kind = state.unit_on(at).kind();
                        kinds >> kind.index() & 1 != 0 || state.rules.is_pawn(kind)
                    });
                }
            }
            match found.iter_mut().find(|known| known.0 == departures) {
                Some(known) => known.1 |= arrivals,
                None => found.push((departures, arrivals)),
            }
        });
        if is_unlisted { smallvec![(units, !S::EMPTY)] } else { found }
    }

    /// Those of `kings` on which the king and the units on `others` meet a pattern.
    #[inline]
    fn met_on(&self, state: &State<'_, S>, entry: usize, others: S, kings: S) -> S {
        let entry = &self.store.entries[entry];
        if entry.wildcards.iter().any(|it| it.demand(kings).is_met(others)) {
            return kings;
        }
        let is_met =
            |demand: &Demand<S>| demand.is_met(others) && demand.suits_kinds(state, others);
        (kings & entry.hopeful)
            .filter(|king| entry.unlisted.has(king) || entry.demands(king).iter().any(is_met))
    }

    /// Shows `visit` the demands that lack one unit at most. True instead if they are not listed.
    #[inline(always)]
    fn each_near_demand(
        &self,
        entry: usize,
        Defenders { king, others, .. }: Defenders<S>,
        mut visit: impl FnMut(&Demand<S>),
    ) -> bool {
        let entry = &self.store.entries[entry];
        if entry.unlisted.has(king) {
            return true;
        }
        let mut visit = |demand: &Demand<S>| {
            if !(demand.filled & !others).several() {
                visit(demand);
            }
        };
        entry.wildcards.iter().for_each(|it| visit(&it.demand(S::of(king))));
        if entry.hopeful.has(king) {
            entry.demands(king).iter().for_each(visit);
        }
        false
    }
}
