//! The layers of questions about a position, and how a rule joins each.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use smallvec::SmallVec;

use crate::Move;
use crate::{Builder, Candidate, Checkers, Ending, Kind, MoveList, Sight, State, Turn};

/// One way for a unit to move: as what, from where, and to what end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Power {
    /// What it moves as.
    pub kind: Kind,
    /// The unit's own square, or an empty one.
    pub origin: Sq,
    /// Whether it may move to an empty square so.
    pub moves: bool,
    /// Whether it may capture so.
    pub captures: bool,
}

impl Power {
    /// The power to move and capture.
    #[inline]
    pub fn of(kind: Kind, origin: Sq) -> Self {
        Self { kind, origin, moves: true, captures: true }
    }
}

/// All the ways for one unit to move.
pub type Powers = SmallVec<[Power; 4]>;

/// Why a unit's powers are asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PowerQuery {
    /// Which layers have a say.
    pub sight: Sight,
    /// If only this square is to be attacked, the last step may leave out powers that cannot.
    pub target: Option<Sq>,
}

/// When an effect happens. Within a stage, attributes come first and then conditions in the order
/// of their hooks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Stage {
    /// Before anything has changed.
    Departure,
    /// The move itself has been made.
    Arrival,
    /// Pawns promote at the start of this stage.
    Promotion,
    /// Units change their kind, or appear, with the moving unit still on its arrival square.
    Transformation,
    /// The moving unit gets its final square and colour.
    Mover,
    /// The rest of the board answers: units come, go or change elsewhere.
    Board,
    /// The board answers to all that has changed so far.
    Last,
    /// Nothing changes on the board any more, and a rule may remember where units stand.
    Settled,
}

/// Why a side does not move in its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skip {
    /// To show what the other side threatens.
    Threat,
    /// The other side is playing a series.
    Series,
    /// It passes, as a rule lets it: see [`State::pass`].
    Pass,
}

/// The order in which a unit's powers are rewritten.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum PowerStep {
    /// What it moves as.
    Kind,
    /// What it moves as because it is attacked, which overrides that.
    Attacked,
    /// Where it moves from.
    Origin,
    /// What a borrowing kind moves as. This step sees every unit whose powers are rewritten.
    Loan,
}

#[allow(clippy::type_complexity, reason = "each signature is written once, in `powers`")]
pub(crate) struct PowerHook<S> {
    pub(crate) step: PowerStep,
    pub(crate) concerns: Box<dyn Fn(&State<'_, S>, Side, Option<Sq>) -> S + Send + Sync>,
    pub(crate) rewrite:
        Box<dyn Fn(&mut State<'_, S>, Side, Sq, PowerQuery, &mut Powers) + Send + Sync>,
}

#[allow(clippy::type_complexity, reason = "each signature is written once, in `priority`")]
pub(crate) struct Priority<S> {
    /// Whether illegal moves are ranked too.
    pub(crate) is_strict: bool,
    pub(crate) rank: Box<dyn Fn(&mut State<'_, S>, Candidate) -> i32 + Send + Sync>,
}

macro_rules! layers {
    ($($(#[$doc:meta])* $name:ident($($argument:ty),*) $(-> $answer:ty)?;)*) => {
        #[allow(clippy::type_complexity, reason = "each signature is written once, below")]
        pub(crate) struct Hooks<S> {
            $(pub(crate) $name: Vec<Box<dyn Fn(&mut State<'_, S>, $($argument),*) $(-> $answer)? + Send + Sync>>,)*
            pub(crate) powers: Vec<PowerHook<S>>,
            pub(crate) promotions: Vec<Box<dyn Fn(&mut State<'_, S>, Sq) -> bool + Send + Sync>>,
            pub(crate) effects: Vec<(Stage, Box<dyn Fn(&mut State<'_, S>, &mut Turn) -> bool + Send + Sync>)>,
            pub(crate) priorities: [Vec<Priority<S>>; 2],
            pub(crate) obstacles: Vec<Box<dyn Fn(&State<'_, S>, Sq) -> S + Send + Sync>>,
        }

        impl<S> Hooks<S> {
            pub(crate) fn new() -> Self {
                Self {
                    $($name: Vec::new(),)*
                    powers: Vec::new(),
                    promotions: Vec::new(),
                    effects: Vec::new(),
                    priorities: [Vec::new(), Vec::new()],
                    obstacles: Vec::new(),
                }
            }

            pub(crate) fn only_select(&self) -> bool {
                $(self.$name.is_empty() &&)* self.powers.is_empty() && self.effects.is_empty() && self.obstacles.is_empty()
            }
        }

        impl<S: SquareSet> Builder<S> {
            $($(#[$doc])*
            pub fn $name(&mut self, hook: impl Fn(&mut State<'_, S>, $($argument),*) $(-> $answer)? + Send + Sync + 'static) {
                self.hooks.$name.push(Box::new(hook));
            })*
        }
    };
}

layers! {
    /// Whether a move or an observation is geometrically possible.
    reaches(Side, Candidate) -> bool;
    /// At least the squares on which `reaches` lets the unit on a square end a quiet move. It only
    /// spares asking about each move.
    confines(Side, Sq) -> S;
    /// Whether the unit on a square may move, capture and check at all.
    may_act(Side, Sq) -> bool;
    /// Whether a unit that may act observes along this way. One that does not cannot capture so,
    /// and neither guards nor sets free.
    observes(Side, Candidate) -> bool;
    /// As `may_act`, but a unit that may not still guards others and sets them free.
    may_move(Side, Sq) -> bool;
    /// Whether a capture is allowed, that of a king included.
    may_take(Side, Candidate) -> bool;
    /// Whether a capture that the layers above allow is a threat: one that a king or a bystander
    /// reacts to. It has no bearing on moves.
    threatens(Side, Candidate) -> bool;
    /// Whether a threat to the royal unit counts as check.
    checks(Side, Candidate) -> bool;
    /// Adds captures on a square that no power gives, and that count only as check. The layers
    /// above judge them as they do any other.
    extra_checks(Side, Sq, &mut MoveList);
    /// For a rule that makes checks without a royal unit: the units of the second side that give
    /// the first one such a check.
    checks_elsewhere(Side, Side) -> S;
    /// Whether a side is in check, given the answer so far.
    in_check(Side, bool) -> bool;
    /// Adds to or rewrites the candidates of the unit on a square, before they are filtered.
    extra_moves(Side, Sq, &mut MoveList);
    /// Adds to or rewrites all of a side's candidates, after they are filtered. It may add those of
    /// the opponent's units, which then act for their owner: see [`Turn::player`].
    side_moves(Side, &mut MoveList);
    /// Rewrites the castlings of the royal unit on a square. Check is looked at afterwards.
    castlings(Side, Sq, &mut MoveList);
    /// Whether a move may be played. It has no bearing on check.
    permits(Side, Candidate) -> bool;
    /// Amends the promotion just made on a square, through the journal. It may branch.
    after_promotion(Sq, &mut Turn);
    /// Whether a move is legal now that all its effects are played. Self-check is tested apart.
    legal(&Turn) -> bool;
    /// Lets a move that is complete go on with [`State::play_on`]. False vetoes it.
    sequel(&mut Turn) -> bool;
    /// Whether a side has lost, whatever moves it has.
    has_lost(Side) -> bool;
    /// Whether a side counts as having no move for mate and stalemate, given the answer so far.
    immobile(Side, bool) -> bool;
    /// What it means that a side has no legal move, given the answer so far.
    ending(Side, Ending) -> Option<Ending>;
    /// Updates the rule's memory when a side does not move in its turn.
    on_skip(Side, Skip);
    /// Whether the side's next move may have effects beyond what the guarantees say. Where that
    /// is so of neither side, a quiet move must leave it so.
    unsettled(Side) -> bool;
    /// The same, where that holds only for the moves of the units on these squares.
    unsettled_units(Side) -> S;
    /// For a rule that breaks `CHECKS_NEED_ATTACKS`: adds at least every plain direct move of the
    /// side after which the king on the square is attacked, promotions aside. It is asked only if
    /// no other rule breaks that too.
    checkers(Side, Sq, &mut Checkers<S>);
    /// Amends the record of the move just played.
    on_report(&mut Move);
}

impl<S> Hooks<S> {
    /// Whether a side may ever be unsettled.
    pub(crate) fn may_unsettle(&self) -> bool {
        !(self.unsettled.is_empty() && self.unsettled_units.is_empty())
    }

    /// The most layers that can be asked about an observation without meeting a hook.
    pub(crate) fn plain_sight(&self) -> Option<Sight> {
        let layers = [
            (Sight::Geometry, self.obstacles.len() + self.reaches.len() + self.powers.len()),
            (Sight::Active, self.may_act.len() + self.observes.len()),
            (Sight::Capture, self.may_move.len() + self.may_take.len()),
            (Sight::Threat, self.threatens.len()),
            (Sight::Check, self.checks.len() + self.extra_checks.len()),
        ];
        layers.into_iter().take_while(|&(_, hooks)| hooks == 0).last().map(|(sight, _)| sight)
    }
}

impl<S: SquareSet> Builder<S> {
    /// Rewrites as what and from where the unit on a square moves and observes. This layer comes
    /// next after `reaches`. A hook that asks for observers with more than the [`Sight`] it is given
    /// must end that recursion itself.
    ///
    /// It is asked only for those units of a side that `concerns` gives. If that is given a square
    /// too, it may leave out units that attack there neither with the rule nor without it.
    pub fn powers(
        &mut self,
        step: PowerStep,
        concerns: impl Fn(&State<'_, S>, Side, Option<Sq>) -> S + Send + Sync + 'static,
        rewrite: impl Fn(&mut State<'_, S>, Side, Sq, PowerQuery, &mut Powers) + Send + Sync + 'static,
    ) {
        let hook = PowerHook { step, concerns: Box::new(concerns), rewrite: Box::new(rewrite) };
        self.hooks.powers.push(hook);
        self.hooks.powers.sort_by_key(|hook| hook.step);
    }

    /// Narrows the units that the one on a square meets. It passes through the others as if they
    /// were absent, but does not land on them. The rule's `reaches` must keep it from observing them.
    pub fn obstacles(&mut self, hook: impl Fn(&State<'_, S>, Sq) -> S + Send + Sync + 'static) {
        self.hooks.obstacles.push(Box::new(hook));
    }

    /// Offers one more choice to each pawn that promotes. The hook is given its square, plays the
    /// promotion, and returns false to veto it.
    pub fn promotion(
        &mut self,
        hook: impl Fn(&mut State<'_, S>, Sq) -> bool + Send + Sync + 'static,
    ) {
        self.hooks.promotions.push(Box::new(hook));
    }

    /// Whether a rule installed so far lets `side` play only some of its legal moves.
    pub fn selects(&self, side: Side) -> bool {
        !self.hooks.priorities[side].is_empty()
    }

    /// Adds an effect of every move. It changes the board through the journal, may branch with
    /// [`Turn::choose`], and returns false to veto its branch.
    pub fn effect(
        &mut self,
        stage: Stage,
        hook: impl Fn(&mut State<'_, S>, &mut Turn) -> bool + Send + Sync + 'static,
    ) {
        self.hooks.effects.push((stage, Box::new(hook)));
    }

    /// Lets `side` play only those of its legal moves that have the highest priority.
    pub fn priority(
        &mut self,
        side: Side,
        hook: impl Fn(&mut State<'_, S>, Candidate) -> i32 + Send + Sync + 'static,
    ) {
        self.hooks.priorities[side].push(Priority { is_strict: false, rank: Box::new(hook) });
    }

    /// As [`priority`](Self::priority), but moves are ranked before they are played. If all those
    /// of the highest priority prove illegal, the side cannot move, so the rule loses moves.
    pub fn strict_priority(
        &mut self,
        side: Side,
        hook: impl Fn(&mut State<'_, S>, Candidate) -> i32 + Send + Sync + 'static,
    ) {
        self.hooks.priorities[side].push(Priority { is_strict: true, rank: Box::new(hook) });
    }
}
