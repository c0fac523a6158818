//! Routes sorted into the shapes that are quickest to evaluate: leaps, lines, hops and the rest.

use fairyland_grid::internal::{Sq, SquareSet};

use super::{Lists, Route};

/// Two rays from one origin, whose squares come in falling and in rising order of index.
#[derive(Clone, Copy)]
struct Line<S> {
    falling: S,
    rising: S,
}

impl<S: SquareSet> Line<S> {
    /// Each ray up to its first unit. The subtraction sets every bit between the two.
    #[inline(always)]
    fn open(self, occupied: S) -> S {
        let low = S::of(((self.falling & occupied) | S::of(0)).highest());
        let high = self.rising & occupied;
        (high ^ high.minus(low)) & (self.falling | self.rising)
    }
}

#[derive(Clone, Copy)]
struct Conditional<S> {
    empty: S,
    occupied: S,
    targets: S,
}

#[derive(Clone, Copy)]
struct Origin<S> {
    leaps: S,
    hurdles: S,
}

/// The arrivals of one piece's moves, or of its captures, from every origin.
pub(super) struct Reach<S> {
    area: usize,
    origins: Vec<Origin<S>>,
    lines: Lists<Line<S>>,
    /// By origin, then first hurdle. A list starts with what all its routes ask, and no targets.
    hops: Lists<Conditional<S>>,
    others: Lists<Conditional<S>>,
    only_leaps: bool,
    only_leaps_and_lines: bool,
}

impl<S: SquareSet> Reach<S> {
    pub(super) fn new(area: usize) -> Self {
        let (lines, hops, others) = Default::default();
        Self {
            area,
            origins: Vec::new(),
            lines,
            hops,
            others,
            only_leaps: true,
            only_leaps_and_lines: true,
        }
    }

    #[inline(always)]
    pub(super) fn from(&self, from: Sq, occupied: S) -> S {
        let leaps = self.origins[usize::from(from)].leaps;
        if self.only_leaps {
            return leaps;
        }
        let lines = self.lines.get(from.into()).iter();
        let slides = lines.fold(leaps, |reached, line| reached | line.open(occupied));
        if self.only_leaps_and_lines { slides } else { slides | self.conditional(from, occupied) }
    }

    #[inline(always)]
    pub(super) fn leaps(&self, from: Sq) -> S {
        self.origins.get(usize::from(from)).map_or(S::EMPTY, |origin| origin.leaps)
    }

    fn conditional(&self, from: Sq, occupied: S) -> S {
        let open = |routes: &[Conditional<S>]| {
            routes.iter().fold(S::EMPTY, |reached, route| {
                let unmet = (occupied & route.empty) | (!occupied & route.occupied);
                reached | if unmet.none() { route.targets } else { S::EMPTY }
            })
        };
        let mut reached = open(self.others.get(from.into()));
        for hurdle in (self.origins[usize::from(from)].hurdles & occupied).iter() {
            if let [common, routes @ ..] =
                self.hops.get(usize::from(from) * self.area + usize::from(hurdle))
                && (common.empty & occupied).none()
            {
                reached |= open(routes);
            }
        }
        reached
    }

    pub(super) fn shrink(&mut self) {
        self.lines.shrink();
        self.hops.shrink();
        self.others.shrink();
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.origins[..])
            + self.lines.bytes()
            + self.hops.bytes()
            + self.others.bytes()
    }

    /// Adds the routes of `from`, which must be the next origin in order.
    pub(super) fn add_origin(&mut self, from: Sq, mut routes: Vec<Route<S>>) {
        let is_leap = |route: &mut Route<S>| (route.empty | route.occupied).none();
        let leaps = S::from_squares(routes.extract_if(.., is_leap).map(|route| route.to));
        let mut rays = [Vec::new(), Vec::new()];
        for first in leaps.iter() {
            let ray = take_ray(from, first, &mut routes);
            rays[usize::from(first > from)].extend(ray.several().then_some(ray));
        }
        let ray = |rising: usize, at: usize| rays[rising].get(at).copied().unwrap_or_default();
        let count = rays[0].len().max(rays[1].len());
        self.lines.push((0..count).map(|at| Line { falling: ray(0, at), rising: ray(1, at) }));
        self.only_leaps_and_lines &= routes.is_empty();
        self.only_leaps &= routes.is_empty() && count == 0;

        self.others.push(merged(routes.iter().filter(|route| route.first_hurdle.is_none())));
        let hurdles = S::from_squares(routes.iter().filter_map(|route| route.first_hurdle));
        routes.sort_by_key(|route| route.first_hurdle);
        for hops in routes.chunk_by(|one, other| one.first_hurdle == other.first_hurdle) {
            let Some(hurdle) = hops[0].first_hurdle else { continue };
            let number = usize::from(from) * self.area + usize::from(hurdle);
            self.hops.pad_to(number);
            let empty = hops.iter().fold(!S::EMPTY, |common, route| common & route.empty);
            let common = Conditional { empty, occupied: S::EMPTY, targets: S::EMPTY };
            self.hops.push(std::iter::once(common).chain(merged(hops.iter())));
        }
        self.origins.push(Origin { leaps, hurdles });
    }
}

/// Takes out the routes that go on from `first` square by square, ever further from `from`.
fn take_ray<S: SquareSet>(from: Sq, first: Sq, routes: &mut Vec<Route<S>>) -> S {
    let (mut ray, mut last) = (S::of(first), first);
    while let Some(at) = routes.iter().position(|route| {
        route.empty == ray && route.occupied.none() && route.to.cmp(&last) == first.cmp(&from)
    }) {
        last = routes.swap_remove(at).to;
        ray |= S::of(last);
    }
    ray
}

fn merged<'a, S: SquareSet>(routes: impl Iterator<Item = &'a Route<S>>) -> Vec<Conditional<S>> {
    let mut merged: Vec<Conditional<S>> = Vec::new();
    for &Route { empty, occupied, to, .. } in routes {
        match merged.iter_mut().find(|other| (other.empty, other.occupied) == (empty, occupied)) {
            Some(other) => other.targets |= S::of(to),
            None => merged.push(Conditional { empty, occupied, targets: S::of(to) }),
        }
    }
    merged
}
