//! Who observes, attacks and checks whom, found from the reversed graphs.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use smallvec::smallvec;

use super::{Candidate, Form, Power, Powers, State};

/// How many layers have a say in an observation. Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    /// `reaches` and `powers`.
    Geometry,
    /// `may_act`.
    Active,
    /// `may_take`.
    Capture,
    /// `checks`.
    Check,
}

type Visitor<'v, 'r, S> = &'v mut dyn FnMut(&mut State<'r, S>, Candidate) -> bool;

impl<'r, S: SquareSet> State<'r, S> {
    /// The units of `side` whose own tables attack `target` on some board.
    #[inline(always)]
    pub fn aimed_at(&self, side: Side, target: Sq) -> S {
        let fours = self.rules.pieces.len().div_ceil(4);
        let row = &self.rules.sources[side][usize::from(target) * fours..][..fours];
        let mut aimed = S::EMPTY;
        for (sources, kinds) in row.iter().zip(self.by_kind.as_chunks::<4>().0) {
            aimed |= (sources[0] & kinds[0])
                | (sources[1] & kinds[1])
                | (sources[2] & kinds[2])
                | (sources[3] & kinds[3]);
        }
        aimed & self.units(side)
    }

    /// Whether a unit of `side` attacks `target` by its own table, if just `occupied` were held.
    /// No hook is asked.
    #[inline(always)]
    pub fn is_attacked(&self, side: Side, target: Sq, occupied: S) -> bool {
        let attacks =
            |from| self.rules.table(side, self.man(from).kind()).attacks(from, target, occupied);
        (self.aimed_at(side, target) & occupied).iter().any(attacks)
    }

    #[inline]
    pub fn in_check(&mut self, side: Side) -> bool {
        if self.rules.is_simple {
            return self
                .king(side)
                .is_some_and(|king| self.is_attacked(!side, king, self.occupied()));
        }
        self.in_check_by_layers(side)
    }

    fn in_check_by_layers(&mut self, side: Side) -> bool {
        let so_far =
            self.king(side).is_some_and(|king| self.is_observed(!side, king, Sight::Check));
        self.rules.hooks.in_check.iter().fold(so_far, |so_far, hook| hook(self, side, so_far))
    }

    #[inline]
    pub fn is_observed(&mut self, side: Side, target: Sq, sight: Sight) -> bool {
        self.is_observed_by(side, target, !S::EMPTY, sight)
    }

    /// Whether a unit of `side` on one of the squares `among` observes `target`.
    #[inline]
    pub fn is_observed_by(&mut self, side: Side, target: Sq, among: S, sight: Sight) -> bool {
        self.each_capture(side, target, among, &mut |state, capture| {
            state.sees(side, capture, sight)
        })
    }

    /// The units of `side` that observe `target`.
    pub fn observers(&mut self, side: Side, target: Sq, sight: Sight) -> S {
        let mut found = S::EMPTY;
        self.each_capture(side, target, !S::EMPTY, &mut |state, capture| {
            if state.sees(side, capture, sight) {
                found |= S::of(capture.from);
            }
            false
        });
        found
    }

    /// Whether the layers up to `sight` allow a capture.
    #[inline]
    pub fn sees(&mut self, side: Side, capture: Candidate, sight: Sight) -> bool {
        let hooks = &self.rules.hooks;
        hooks.reaches.iter().all(|hook| hook(self, side, capture))
            && (sight < Sight::Active || self.may_act(side, capture.from))
            && (sight < Sight::Capture
                || hooks.may_take.iter().all(|hook| hook(self, side, capture)))
            && (sight < Sight::Check || hooks.checks.iter().all(|hook| hook(self, side, capture)))
    }

    #[inline]
    pub fn may_act(&mut self, side: Side, square: Sq) -> bool {
        self.rules.hooks.may_act.iter().all(|hook| hook(self, side, square))
    }

    #[inline]
    pub fn powers(&mut self, side: Side, square: Sq) -> Powers {
        let mut powers = smallvec![Power::of(self.man(square).kind(), square)];
        self.rules.hooks.powers.iter().for_each(|hook| hook(self, side, square, &mut powers));
        powers
    }

    /// Shows `visit` each way for a unit of `side` on `among` to capture on `target`, whatever
    /// stands there, until it returns true. Only the `powers` layer is asked.
    #[inline]
    pub fn each_capture(
        &mut self,
        side: Side,
        target: Sq,
        among: S,
        visit: Visitor<'_, 'r, S>,
    ) -> bool {
        if self.rules.hooks.powers.is_empty() {
            return (self.aimed_at(side, target) & among).iter().any(|from| {
                self.each_capture_as(
                    side,
                    from,
                    Power::of(self.man(from).kind(), from),
                    target,
                    visit,
                )
            });
        }
        (self.units(side) & among & !S::of(target)).iter().any(|from| {
            let powers = self.powers(side, from);
            powers.iter().any(|&power| {
                power.captures && self.each_capture_as(side, from, power, target, visit)
            })
        })
    }

    /// As [`each_capture`](Self::each_capture), for one power of the unit on `from`.
    #[inline]
    pub fn each_capture_as(
        &mut self,
        side: Side,
        from: Sq,
        power: Power,
        target: Sq,
        visit: Visitor<'_, 'r, S>,
    ) -> bool {
        let (table, occupied) =
            (self.rules.table(side, power.kind), self.occupied() & !S::of(from));
        let landing_on = |to| Candidate {
            victim: target,
            origin: power.origin,
            ..Candidate::new(Form::Capture, power.kind, from, to)
        };
        if !table.has_routes() {
            return table.attacks(power.origin, target, occupied)
                && visit(self, landing_on(target));
        }
        let routes = table.attack_routes(power.origin, target).iter();
        routes
            .filter(|route| route.is_open(occupied))
            .any(|route| visit(self, landing_on(route.to)))
    }
}
