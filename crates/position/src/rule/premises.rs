//! What the pruning of help play by final patterns may assume, and the declarations that only it
//! reads. `docs/pruning.md` has the argument that rests on them.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;

use crate::{Builder, Candidate, Guarantees, Kind, Occasion, Royalty, Rules};

type SquaresHook<S> = Box<dyn Fn(&Rules<S>, Side, Sq) -> S + Send + Sync>;
type LenderHook = Box<dyn Fn(Side, Sq) -> Option<Sq> + Send + Sync>;
type EndHook<S> = Box<dyn Fn(&Rules<S>, Side, Candidate, Kind) -> S + Send + Sync>;

/// Where powers other than a unit's own come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lending {
    /// There are none.
    Never,
    /// See [`Guarantees::POWERS_BY_PLACE`].
    ByPlace,
    /// By side: whether its king [moves as its attackers](Builder::moves_as_attackers).
    ByAttackers([bool; 2]),
}

/// What holds of all the rules of a problem together, beyond what [`Rules::premises`] needs of any.
#[derive(Clone, Copy, Debug)]
pub struct Premises {
    /// Where powers come from.
    pub lending: Lending,
    /// Whether the declared outcomes of capturer and victim are all that a capture does.
    pub knows_captures: bool,
    /// Whether, with no neutral unit about, a direct capture checks only if a plain one would.
    pub captures_check_plainly: bool,
    /// Whether a promotion does nothing but change a unit's kind.
    pub knows_promotions: bool,
    /// Whether every attack by a unit's powers is a check, if the declared geometry allows it.
    pub attacks_are_checks: bool,
    /// Whether a king is saved from mate and stalemate by any quiet move that its powers, the
    /// geometry and the contacts allow, and that leaves it unattacked.
    pub has_quiet_flights: bool,
    /// The same for its captures.
    pub has_capturing_flights: bool,
}

/// The declarations, and which assumptions some rule has broken.
#[derive(Default)]
pub(crate) struct Details<S> {
    geometries: Vec<SquaresHook<S>>,
    contacts: Vec<SquaresHook<S>>,
    lenders: Vec<LenderHook>,
    ends: Vec<(Occasion, EndHook<S>)>,
    mimics: Vec<Side>,
    has_unknown_moves: bool,
    lends_by_place: bool,
    bars_checks: bool,
    bars_quiet_flights: bool,
    bars_capturing_flights: bool,
}

/// How many hooks and declarations there are of some sorts, to tell which of them one rule adds.
#[derive(Clone, Copy)]
pub(crate) struct Tally {
    powers: usize,
    extra_moves: usize,
    capturer_outcomes: usize,
    other_widenings: usize,
    geometries: usize,
    contacts: usize,
    mimics: usize,
}

impl<S: SquareSet> Builder<S> {
    /// Declares exactly the squares on which the rule lets a side's move or attack from a square end.
    ///
    /// A rule that declares this or [`contacts`](Self::contacts) promises that, together, they are
    /// all that it forbids, castling aside.
    pub fn geometry(&mut self, hook: impl Fn(&Rules<S>, Side, Sq) -> S + Send + Sync + 'static) {
        self.declarations.details.geometries.push(Box::new(hook));
    }

    /// Declares that the rule lets a side's move or check end on a square exactly if, once it is
    /// played, there is another unit on one of these.
    pub fn contacts(&mut self, hook: impl Fn(&Rules<S>, Side, Sq) -> S + Send + Sync + 'static) {
        self.declarations.details.contacts.push(Box::new(hook));
    }

    /// Declares the square on which a unit of the same side has a say in the powers of a side's
    /// unit on a square, by its kind and royalty: see [`Guarantees::POWERS_BY_PLACE`].
    pub fn lender(&mut self, hook: impl Fn(Side, Sq) -> Option<Sq> + Send + Sync + 'static) {
        self.declarations.details.lenders.push(Box::new(hook));
    }

    /// Declares that the royal unit of `side`, while it is attacked, moves and checks as just the
    /// kinds that attack it, and that the rule changes no other powers.
    pub fn moves_as_attackers(&mut self, side: Side) {
        self.declarations.details.mimics.push(side);
    }

    /// Narrows the squares of the rule's [`outcomes`](Self::outcomes) for a capturer or its victim.
    /// The hook is given the side that moves, the capture as a table has it, and the victim's kind.
    /// It is asked only if no other rule has outcomes for either party.
    pub fn possible_ends(
        &mut self,
        occasion: Occasion,
        hook: impl Fn(&Rules<S>, Side, Candidate, Kind) -> S + Send + Sync + 'static,
    ) {
        self.declarations.details.ends.push((occasion, Box::new(hook)));
    }

    pub(crate) fn tally(&self) -> Tally {
        let details = &self.declarations.details;
        let occasions = self.declarations.outcomes.iter().map(|&(occasion, _)| occasion);
        let outcomes = occasions.filter(|&it| it == Occasion::Capture).count();
        Tally {
            powers: self.hooks.powers.len(),
            extra_moves: self.hooks.extra_moves.len(),
            capturer_outcomes: outcomes,
            other_widenings: self.declarations.widenings() - outcomes,
            geometries: details.geometries.len(),
            contacts: details.contacts.len(),
            mimics: details.mimics.len(),
        }
    }

    /// Notes which assumptions are broken by the rule that was installed since `before`.
    pub(crate) fn note_premises(&mut self, before: Tally, claimed: Guarantees) {
        let (after, has) = (self.tally(), |wanted| claimed.include(wanted));
        let adds = |sort: fn(Tally) -> usize| sort(after) > sort(before);
        let (has_geometry, has_contacts) = (adds(|it| it.geometries), adds(|it| it.contacts));
        let mimics = adds(|it| it.mimics);
        // Moves that are declared as a capturer's outcomes alone start as a table has them.
        let only_goes_on = adds(|it| it.capturer_outcomes)
            && !adds(|it| it.other_widenings)
            && has(Guarantees::NO_SWAPS);

        let details = &mut self.declarations.details;
        details.has_unknown_moves |= !has(Guarantees::NO_NEW_MOVES)
            && !has(Guarantees::POWERS_BY_PLACE)
            && (adds(|it| it.powers) && !mimics || adds(|it| it.extra_moves) && !only_goes_on);
        details.lends_by_place |= adds(|it| it.powers) && !mimics;
        details.bars_checks |=
            !has(Guarantees::ATTACKS_ARE_CHECKS) && (has_contacts || !has_geometry);
        let is_free = has_geometry || has_contacts || has(Guarantees::FREE_ROYAL_MOVES);
        details.bars_quiet_flights |= !is_free && !has(Guarantees::FREE_QUIET_MOVES);
        details.bars_capturing_flights |= !is_free && !has(Guarantees::NO_LOST_MOVES);
    }
}

#[doc(hidden)]
impl<S: SquareSet> Rules<S> {
    /// `None` unless each move is a castling or comes from a unit's powers, each check is an attack
    /// by such powers, and a quiet move changes only its own unit, in ways that are declared. They
    /// hold in a position where neither side is [unsettled](crate::State::is_unsettled).
    pub fn premises(&self) -> Option<Premises> {
        let (hooks, details) = (&self.hooks, &self.declarations.details);
        let has = |wanted| self.guarantees.include(wanted);
        let other_ways = hooks.in_check.len()
            + hooks.checks_elsewhere.len()
            + hooks.extra_checks.len()
            + hooks.side_moves.len()
            + hooks.castlings.len()
            + hooks.obstacles.len();
        let bars_on_attacks = hooks.reaches.len()
            + hooks.may_act.len()
            + hooks.observes.len()
            + hooks.may_move.len()
            + hooks.may_take.len()
            + hooks.threatens.len()
            + hooks.checks.len();
        let lending = match (details.lends_by_place, &details.mimics[..]) {
            (false, []) => Lending::Never,
            (true, []) => Lending::ByPlace,
            // Only if an attacked king is in check is it known when a king has its own powers.
            (false, sides) if bars_on_attacks + hooks.ending.len() == 0 => {
                Lending::ByAttackers(Side::BOTH.map(|side| sides.contains(&side)))
            }
            _ => return None,
        };
        let is_modelled = self.is_modelled() && self.declarations.side_effects() == 0;
        let is_known = other_ways == 0
            && !details.has_unknown_moves
            && details.lenders.len() <= 1
            && details.contacts.len() <= 1
            && has(Guarantees::LOCAL_QUIET_MOVES)
            && (has(Guarantees::PLAIN_QUIET_MOVES) || is_modelled)
            && self.royalty == Royalty::EveryKing
            && self.tables.iter().flatten().all(|table| table.is_plain());
        let counts_moves = hooks.has_lost.is_empty() && hooks.immobile.is_empty();
        is_known.then(|| Premises {
            lending,
            knows_captures: !hooks.may_unsettle()
                && (is_modelled || has(Guarantees::PLAIN_CAPTURES | Guarantees::TABLE_MOVES)),
            captures_check_plainly: has(Guarantees::NO_NEW_ATTACKERS
                | Guarantees::CHECKS_NEED_ATTACKS
                | Guarantees::PLAIN_QUIET_MOVES
                | Guarantees::NO_NEW_MOVES)
                && !self.needs_hurdles,
            knows_promotions: hooks.promotions.is_empty() && hooks.after_promotion.is_empty(),
            attacks_are_checks: bars_on_attacks == 0
                || lending == Lending::Never && !details.bars_checks,
            has_quiet_flights: counts_moves && !details.bars_quiet_flights,
            has_capturing_flights: counts_moves && !details.bars_capturing_flights,
        })
    }

    /// Where the declared geometry lets a move or an attack from a square end.
    pub fn geometry(&self, side: Side, from: Sq) -> S {
        let hooks = self.declarations.details.geometries.iter();
        hooks.fold(self.squares, |all, hook| all & hook(self, side, from))
    }

    /// The squares of which one must hold a unit for a move or a check to end on `to`, if so.
    pub fn contacts(&self, side: Side, to: Sq) -> Option<S> {
        self.declarations.details.contacts.first().map(|hook| hook(self, side, to))
    }

    /// The square whose occupant has a say in the powers of the unit on `square`.
    #[inline]
    pub fn lender(&self, side: Side, square: Sq) -> Option<Sq> {
        self.declarations.details.lenders.first().and_then(|hook| hook(side, square))
    }

    /// At least the squares on which a capturer, or its victim, may end.
    pub fn possible_ends(
        &self,
        party: Occasion,
        side: Side,
        capture: Candidate,
        victim: Kind,
    ) -> S {
        match &self.declarations.details.ends[..] {
            [(occasion, hook)]
                if *occasion == party
                    && self.outcome_rules(Occasion::Capture)
                        + self.outcome_rules(Occasion::Captured)
                        == 1 =>
            {
                hook(self, side, capture, victim)
            }
            _ => self.squares,
        }
    }
}
