//! Playing a candidate: the move itself, then the effects stage by stage, then legality.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;

use crate::Cause;
use crate::compile::rules::EffectFree;
use crate::state::cutoff::Cutoff;
use crate::{Candidate, Form, MoveList, Skip, Stage, State, Turn};

impl<S: SquareSet> State<'_, S> {
    /// Plays each move that `side` may play and shows it to `visit`, until that returns true.
    #[inline(always)]
    pub fn each_move(
        &mut self,
        side: Side,
        mut visit: impl FnMut(&mut Self, Candidate) -> bool,
    ) -> bool {
        self.with_list(|state, list| {
            state.candidates(side, list);
            list.iter().any(|&candidate| state.each_outcome(side, candidate, &mut visit))
        })
    }

    /// As [`each_move`](Self::each_move), but for at least the moves that leave the king of `side`
    /// in check. Under a selection such a move must rank as high as the legal ones.
    pub fn each_move_into_check(
        &mut self,
        side: Side,
        mut visit: impl FnMut(&mut Self, Candidate) -> bool,
    ) -> bool {
        self.with_list(|state, list| {
            let king = state.king(side).filter(|_| state.rules.is_simple);
            let exposure = king.map(|king| state.exposure(!side, king));
            for square in state.units(side).iter() {
                let exposure = exposure.as_ref().filter(|_| Some(square) != king);
                let wanted = exposure.map_or(!S::EMPTY, |it| it.arrivals(square));
                state.add_unit_candidates_within(side, square, wanted, list);
            }
            if state.rules.selects(side)
                && let Some(&best) = state.legal_moves(side).first()
            {
                let priorities = &state.rules.hooks.priorities[side];
                let mut ranks =
                    |it| Vec::from_iter(priorities.iter().map(|by| (by.rank)(state, it)));
                let least = ranks(best);
                list.retain(|&it| ranks(it) >= least);
            }
            list.iter().any(|&candidate| {
                state.each_branch(side, candidate, false, |state, turn| {
                    !state.removes_king(turn) && visit(state, turn.candidate)
                })
            })
        })
    }

    /// Plays each legal branch of one of [`candidates`](Self::candidates) and shows it to `visit`,
    /// until that returns true.
    #[inline(always)]
    pub fn each_outcome(
        &mut self,
        side: Side,
        candidate: Candidate,
        mut visit: impl FnMut(&mut Self, Candidate) -> bool,
    ) -> bool {
        if self.rules.is_simple {
            self.play_simple(side, candidate);
        } else if !self.is_effect_free(side, candidate) {
            return self.each_legal_branch(side, candidate, &mut visit);
        } else if !self.play_effect_free(side, candidate) {
            return false;
        }
        let stop = visit(self, candidate);
        self.undo();
        stop
    }

    /// Whether `side` can make a candidate `succeed`, whatever the opponent chooses in its effects.
    #[inline(always)]
    pub fn can_force(
        &mut self,
        side: Side,
        candidate: Candidate,
        mut succeeds: impl FnMut(&mut Self, Candidate) -> bool,
    ) -> bool {
        // Rival branches come one after another. This is the last, and whether all have succeeded.
        let mut rivals: Option<(Candidate, bool)> = None;
        let stopped = self.each_outcome(side, candidate, |state, played| {
            let so_far = match rivals.take() {
                Some((rival, so_far)) if rival.is_rival_of(&played) => so_far,
                Some((_, true)) => return true,
                _ => true,
            };
            let success = so_far && succeeds(state, played);
            rivals = played.is_contested().then_some((played, success));
            success && rivals.is_none()
        });
        stopped || rivals.is_some_and(|(_, success)| success)
    }

    /// Whether `test` holds after one definite move, whatever the opponent chooses in its effects.
    pub fn holds_after(
        &mut self,
        side: Side,
        played: Candidate,
        mut test: impl FnMut(&mut Self) -> bool,
    ) -> bool {
        if played.is_contested() {
            return !self.each_outcome(side, played, |state, rival| {
                rival.is_rival_of(&played) && !test(state)
            });
        }
        self.play(side, played);
        let holds = test(self);
        self.undo();
        holds
    }

    /// Every move that `side` may play, in an order that no shortcut changes.
    pub fn legal_moves(&mut self, side: Side) -> MoveList {
        let mut list = MoveList::new();
        self.candidates(side, &mut list);
        self.outcomes(side, list)
    }

    /// The definite moves that some of [`candidates`](Self::candidates) stand for, by square.
    pub fn outcomes(&mut self, side: Side, mut list: MoveList) -> MoveList {
        if !self.rules.is_simple {
            for candidate in std::mem::take(&mut list) {
                self.each_legal_branch(side, candidate, &mut |_, played| {
                    list.push(played);
                    false
                });
            }
        }
        list.sort_by_key(|played| {
            [played.from, played.to, played.victim].map(|at| self.rules.square(at))
        });
        list
    }

    /// Plays again a move that was shown to a visitor in this position.
    #[inline]
    pub fn play(&mut self, side: Side, played: Candidate) {
        if self.rules.is_simple {
            self.play_simple(side, played);
        } else {
            self.play_branch(&mut self.turn(side, played));
        }
    }

    /// Lets `side`'s turn go by, until [`undo`](Self::undo).
    #[inline]
    pub fn skip(&mut self, side: Side, reason: Skip) {
        self.begin();
        if reason == Skip::Pass
            || self.rules.hooks.may_act.is_empty() && self.rules.hooks.may_move.is_empty()
        {
            self.withdraw_en_passant();
        }
        self.placement.rights.en_passant = false;
        self.rules.hooks.on_skip.iter().for_each(|hook| hook(self, side, reason));
    }

    /// Whether some branch of a candidate is legal, selection aside.
    pub fn is_legal(&mut self, side: Side, candidate: Candidate) -> bool {
        if self.is_effect_free(side, candidate) {
            return self.is_safe(side, candidate);
        }
        self.each_legal_branch(side, candidate, &mut |_, _| true)
    }

    /// Whether no effect or `legal` hook can have anything to say about a candidate.
    #[inline(always)]
    pub(crate) fn is_effect_free(&self, side: Side, candidate: Candidate) -> bool {
        let Candidate { from, to, victim, origin, form, .. } = candidate;
        let is_idle = match form {
            Form::Quiet | Form::Marking => self.rules.effect_free >= EffectFree::QuietMoves,
            Form::Capture => {
                self.rules.effect_free == EffectFree::Captures && !self.royals().has(victim)
            }
            _ => false,
        };
        is_idle
            && self.rules.hooks.side_moves.is_empty()
            && origin == from
            && !self.rules.promotion_squares(side, self.unit_on(from).kind()).has(to)
    }

    /// Plays such a candidate, unless it is illegal.
    fn play_effect_free(&mut self, side: Side, candidate: Candidate) -> bool {
        self.begin();
        self.make(candidate);
        let is_legal = !self.in_check(side);
        if !is_legal {
            self.undo();
        }
        is_legal
    }

    /// The [`key`](crate::Placement::key) after a candidate, and after any turn that is then
    /// skipped, if that can be told without playing it.
    #[doc(hidden)]
    #[inline(always)]
    pub fn key_after(&self, side: Side, candidate: Candidate, tag: u32) -> Option<u128> {
        (candidate.form == Form::Quiet && self.is_effect_free(side, candidate))
            .then(|| self.likely_key_after(candidate, tag))
    }

    /// The same for any candidate, but right only if it is a quiet move that has no effects.
    #[doc(hidden)]
    #[inline(always)]
    pub fn likely_key_after(&self, Candidate { from, to, .. }: Candidate, tag: u32) -> u128 {
        self.key_after_slide(from, to, self.rules.castling_bits[usize::from(from)], tag)
    }

    /// Whether `accept` likes some branch of a capture that no effect or `legal` hook vetoes.
    /// Self-check is not looked at: this is how a rule asks if a king could be taken.
    pub fn trial(
        &mut self,
        side: Side,
        capture: Candidate,
        accept: &mut dyn FnMut(&mut Self, &Turn) -> bool,
    ) -> bool {
        self.each_branch(side, capture, true, accept)
    }

    fn each_legal_branch(
        &mut self,
        side: Side,
        candidate: Candidate,
        visit: &mut dyn FnMut(&mut Self, Candidate) -> bool,
    ) -> bool {
        self.each_branch(side, candidate, false, |state, turn| {
            !state.removes_king(turn) && !state.in_check(side) && visit(state, turn.candidate)
        })
    }

    /// A royal unit may be captured only if it comes back.
    #[inline(always)]
    pub(crate) fn removes_king(&self, turn: &Turn) -> bool {
        turn.victim.is_some_and(|unit| unit.is_royal()) && self.king(!turn.side).is_none()
    }

    #[inline(always)]
    pub(crate) fn each_branch(
        &mut self,
        side: Side,
        candidate: Candidate,
        is_trial: bool,
        mut visit: impl FnMut(&mut Self, &Turn) -> bool,
    ) -> bool {
        let mut branch = Some(Candidate { choices: [0; 8], ..candidate });
        while let Some(candidate) = branch {
            let mut turn = self.turn(side, candidate);
            turn.is_trial = is_trial;
            let stop = self.play_branch(&mut turn) && !turn.has_overflowed && visit(self, &turn);
            self.undo();
            if stop {
                return true;
            }
            if turn.has_overflowed {
                self.rules.cut_off(Cutoff::TooManyChoices);
                break;
            }
            branch = turn.next_branch().filter(|_| !self.is_cut_off());
        }
        false
    }

    #[inline(always)]
    fn turn(&self, side: Side, candidate: Candidate) -> Turn {
        let victim = candidate.captures().then(|| self.unit_on(candidate.victim));
        Turn::new(side, candidate, self.unit_on(candidate.from), victim)
    }

    /// False if the branch is vetoed. Either way it must be undone.
    #[inline]
    fn play_branch(&mut self, turn: &mut Turn) -> bool {
        if turn.candidate.form == Form::Pass {
            self.skip(turn.player, Skip::Pass);
            return true;
        }
        let hooks = &self.rules.hooks;
        let early =
            hooks.effects.iter().take_while(|(stage, _)| *stage == Stage::Departure).count();
        let (before, after) = hooks.effects.split_at(early);
        self.begin();
        before.iter().all(|(_, effect)| effect(self, turn)) && {
            let mut candidate = turn.candidate;
            if let Some(stands) = turn.arrival.filter(|&square| square != candidate.origin) {
                self.shift(stands, candidate.origin, Cause::Relocation);
            }
            candidate.from = candidate.origin;
            self.make(candidate);
            turn.arrival = (candidate.form != Form::Swap).then_some(candidate.to);
            after.iter().all(|(_, effect)| effect(self, turn))
                && hooks.legal.iter().all(|hook| hook(self, turn))
                && hooks.sequel.iter().all(|hook| hook(self, turn))
        }
    }

    /// From a `sequel` hook: plays `leg` with all its effects, as one more part of the same move.
    /// False if it is vetoed, takes a king for good, or starts from the same position as an earlier
    /// leg, so that a move cannot go round in circles.
    pub fn play_on(&mut self, turn: &mut Turn, leg: Candidate) -> bool {
        if self.frames.iter().rev().take(turn.legs.into()).any(|frame| frame.sum == self.sum) {
            return false;
        }
        let mut next = turn.continued(self.turn(turn.side, leg));
        let is_legal = self.play_branch(&mut next) && !self.removes_king(&next);
        // The leg's effects saw a frame of their own. Without it, they belong to the whole move.
        self.frames.pop();
        turn.catch_up(next);
        is_legal
    }

    #[inline(always)]
    pub(crate) fn play_simple(&mut self, side: Side, candidate: Candidate) {
        self.begin();
        self.make(candidate);
        if self.rules.promotion_squares(side, candidate.power).has(candidate.to) {
            self.promote_to(candidate.to, candidate.choices[0].into());
        }
    }

    #[inline(always)]
    pub(crate) fn make(&mut self, candidate: Candidate) {
        let Candidate { from, to, victim, form, extra, .. } = candidate;
        self.withdraw_en_passant();
        match form {
            Form::Quiet => {}
            Form::Capture => _ = self.remove(victim, Cause::Capture),
            Form::Marking => self.offer_en_passant(to, extra),
            _ => return self.make_rare(candidate),
        }
        self.shift(from, to, Cause::Move);
    }

    #[inline(never)]
    fn make_rare(&mut self, Candidate { from, to, victim, form, extra, .. }: Candidate) {
        match form {
            Form::Swap => self.swap(from, to, Cause::Move),
            Form::Castling => {
                self.shift(from, to, Cause::Castling);
                self.shift(extra[0], extra[1], Cause::Partner);
            }
            _ => {
                self.remove(victim, Cause::EnPassant);
                self.shift(from, to, Cause::Move);
            }
        }
    }

    /// Promotes the moving pawn if it has arrived where it must. False if it then has no choice.
    #[inline]
    pub fn promote_mover(&mut self, turn: &mut Turn) -> bool {
        let Some(square) = turn.arrival.filter(|&square| self.is_due_to_promote(turn.side, square))
        else {
            return true;
        };
        turn.promoted = true;
        self.promote(square, turn.side, turn)
    }

    /// Whether the unit on `square` is a pawn that promotes there when `side` moves it.
    #[inline]
    pub fn is_due_to_promote(&self, side: Side, square: Sq) -> bool {
        self.rules.promotion_squares(side, self.unit_on(square).kind()).has(square)
    }

    /// Branches over what the unit on `square` may promote to. False if there is nothing,
    /// save in a trial: a pawn that cannot promote still checks.
    pub fn promote(&mut self, square: Sq, chooser: Side, turn: &mut Turn) -> bool {
        let (kinds, others) = (
            self.rules.promotions_of(self.unit_on(square).kind()).len(),
            &self.rules.hooks.promotions,
        );
        if kinds + others.len() == 0 {
            return turn.is_trial;
        }
        match turn.choose_for(chooser, kinds + others.len()) {
            choice if choice < kinds => self.promote_to(square, choice),
            choice => {
                let is_allowed = others[choice - kinds](self, square);
                turn.arrival = turn.arrival.filter(|&arrival| self.occupied().has(arrival));
                return is_allowed;
            }
        }
        self.finish_promotion(square, turn);
        true
    }

    /// Lets the rules amend the promotion just made on `square`.
    pub fn finish_promotion(&mut self, square: Sq, turn: &mut Turn) {
        self.rules.hooks.after_promotion.iter().for_each(|hook| hook(self, square, turn));
    }

    #[inline(never)]
    fn promote_to(&mut self, square: Sq, choice: usize) {
        let pawn = self.unit_on(square);
        self.replace(
            square,
            pawn.with_kind(self.rules.promotions_of(pawn.kind())[choice]),
            Cause::Promotion,
        );
        // A double step that promotes cannot be taken en passant.
        if self.en_passant().is_some_and(|(passer, _)| passer == square) {
            self.withdraw_en_passant();
        }
    }
}
