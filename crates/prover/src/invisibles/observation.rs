//! What can be seen of a move, and every such sight that the visible units leave possible.

use fairyland_grid::Size;
use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use fairyland_rules::internal::{Flag, Kind, PackedUnit, Rules, Standard, State};
use smallvec::SmallVec;

/// One unit's move, whatever it finds on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(super) from: Sq,
    pub(super) to: Sq,
    /// Its place among the promotions, if it promotes.
    pub(super) promotion: u8,
    /// In castling, where the rook goes from and to. The step itself is the king's.
    pub(super) rook: Option<[Sq; 2]>,
}

impl Step {
    /// The steps of a unit of `kind` between two squares: one for each promotion.
    pub(super) fn all<S: SquareSet>(
        rules: &Rules<S>,
        side: Side,
        kind: Kind,
        [from, to]: [Sq; 2],
    ) -> impl Iterator<Item = Self> + use<S> {
        let promotes = rules.promotion_squares(side, kind).has(to);
        let count = if promotes { rules.promotions().len() as u8 } else { 1 };
        (0..count).map(move |promotion| Self { from, to, promotion, rook: None })
    }

    /// In castling, the squares between the king and the rook on `corner`.
    pub(super) fn between<S: SquareSet>(self, corner: Sq) -> S {
        S::from_squares(self.from.min(corner) + 1..self.from.max(corner))
    }

    /// Both castlings of a side, each with its rook's squares.
    pub(super) fn castlings<S: SquareSet>(
        rules: &Rules<S>,
        side: Side,
    ) -> impl Iterator<Item = (Self, [Sq; 2])> + use<S> {
        let king: Sq = [4, 60][side];
        let wings = [(king + 2, [king + 3, king + 1]), (king - 2, [king - 4, king - 1])];
        let count = if rules.board.size() == Size::CHESS { wings.len() } else { 0 };
        let castling =
            move |(to, rook)| (Self { from: king, to, promotion: 0, rook: Some(rook) }, rook);
        wings.into_iter().take(count).map(castling)
    }
}

/// What can be seen of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Observation {
    /// A visible unit moves. It captures a visible one only on `victim`, and may capture an
    /// invisible one unseen.
    Move { step: Step, victim: Option<Sq> },
    /// An invisible unit captures the visible one on this square.
    Capture(Sq),
    /// Nothing: an invisible unit moves, and perhaps captures another.
    Nothing,
}

/// A half-move of a line.
#[derive(Clone, Debug)]
pub(super) struct Ply<S> {
    /// Shared with no other half-move of the search, nor with this one before its revelations.
    pub(super) serial: u64,
    pub(super) side: Side,
    pub(super) seen: Observation,
    /// The visible units before it, and after it but before its revelations.
    pub(super) visible: [S; 2],
    pub(super) revealed: SmallVec<[(Sq, PackedUnit); 2]>,
}

/// At least all that `side` could be seen to do first.
pub(crate) fn first_observations<S: SquareSet>(rules: &Rules<S>, side: Side) -> Vec<Observation> {
    observations(&State::new(rules), side, rules.diagram.occupied())
}

/// At least all that `side` could be seen to do, given the `visible` units of `shown`.
pub(super) fn observations<S: SquareSet>(
    shown: &State<'_, S>,
    side: Side,
    visible: S,
) -> Vec<Observation> {
    let (rules, mut all) = (shown.rules, Vec::new());
    let (own, prey) = (shown.units(side) & visible, shown.units(!side) & visible & !shown.royals());
    let passer = shown.en_passant().filter(|&(passer, _)| prey.has(passer));
    for from in own.iter() {
        let (kind, others) = (shown.unit_on(from).kind(), visible & !S::of(from));
        let mut sights = SmallVec::<[(Sq, Option<Sq>); 32]>::new();
        for route in rules.table(side, kind).routes(from) {
            let victim = match passer {
                _ if (route.empty & others).any() => continue,
                _ if prey.has(route.to) && route.captures => Some(route.to),
                _ if others.has(route.to) => continue,
                Some((passer, marks)) if route.en_passant && marks.has(route.to) => Some(passer),
                _ => None,
            };
            if !sights.contains(&(route.to, victim)) {
                sights.push((route.to, victim));
            }
        }
        for (to, victim) in sights {
            all.extend(
                Step::all(rules, side, kind, [from, to])
                    .map(|step| Observation::Move { step, victim }),
            );
        }
    }
    let could_be = |square, place| {
        !visible.has(square)
            || own.has(square) && rules.place_of(shown.unit_on(square).kind()) == Some(place)
    };
    for (step, [corner, _]) in Step::castlings(rules, side) {
        let is_seen = visible.has(step.from) || visible.has(corner) && shown.king(side).is_none();
        let is_clear = (step.between::<S>(corner) & visible).none();
        if is_seen
            && is_clear
            && could_be(step.from, Standard::King)
            && could_be(corner, Standard::Rook)
        {
            all.push(Observation::Move { step, victim: None });
        }
    }
    all.extend(prey.iter().map(Observation::Capture));
    all.push(Observation::Nothing);
    all
}

/// A side's unit of the game array. With invisible units about, all six kinds are in play.
pub(super) fn standard_unit<S: SquareSet>(
    rules: &Rules<S>,
    side: Side,
    place: Standard,
) -> PackedUnit {
    let unit = PackedUnit::new(rules.standard(place).unwrap_or_default(), side.into());
    if place == Standard::King { unit.with(Flag::ROYAL) } else { unit }
}

/// The side of an invisible unit, which is never neutral.
pub(super) fn owner(unit: PackedUnit) -> Side {
    if unit.belongs_to(Side::White) { Side::White } else { Side::Black }
}
