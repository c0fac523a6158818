//! Whether the units that must be captured can be. Hunter and victim meet on some square, and
//! what that adds to their distances comes out of their sides' spare moves.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_pieces::Side;
use fairyland_rules::internal::Kind;
use smallvec::SmallVec;

use super::audit::Audit;
use super::cast::Actor;
use super::distances::{Fate, Row};

/// The captures that one side has still to make.
#[derive(Clone, Copy)]
struct Hunt<'v> {
    /// Each with the most moves that it may make.
    victims: &'v [(Actor, i32)],
    /// A bit for each of them that is still at large.
    at_large: u32,
    spare: i32,
    victims_spare: i32,
}

/// A hunter, after the captures that it has made so far.
#[derive(Clone, Copy)]
struct Hunter {
    number: usize,
    kind: Kind,
    row: Row,
}

impl<S: SquareSet> Audit<'_, '_, S> {
    pub(super) fn can_make_captures(&mut self) -> bool {
        Side::BOTH.into_iter().all(|side| {
            let doomed = self.units().filter(|(actor, fate)| fate.is_taken() && actor.side != side);
            let with_moves = |(actor, fate): (&Actor, Fate)| {
                (*actor, if fate == Fate::TAKEN { self.spare[!side] } else { 0 })
            };
            let victims: SmallVec<[_; 8]> = doomed.map(with_moves).take(8).collect();
            victims.is_empty() || self.can_catch(side, &victims)
        })
    }

    /// Whether `side` can capture all of `victims`, each of whom may make so many moves.
    pub(super) fn can_catch(&mut self, side: Side, victims: &[(Actor, i32)]) -> bool {
        // A locust does not land on its victim's square.
        if self.distances.steps[side].snatches {
            return true;
        }
        let (spare, victims_spare) = (self.spare[side], self.spare[!side]);
        let hunt = |at_large| Hunt { victims, at_large, spare, victims_spare };
        // One victim out of reach is soon found, and spares trying the others in every order.
        (victims.len() == 1
            || (0..victims.len()).all(|one| self.hand_over(side, hunt(1 << one), 0)))
            && self.hand_over(side, hunt((1 << victims.len()) - 1), 0)
    }

    /// Whether the actors from number `first` on can finish the hunt.
    fn hand_over(&mut self, side: Side, hunt: Hunt<'_>, first: usize) -> bool {
        let actors = self.actors.iter().enumerate().skip(first);
        actors.filter(|(_, actor)| actor.side == side && !actor.is_captured).any(
            |(number, &Actor { kind, row, .. })| {
                self.strike(side, hunt, Hunter { number, kind, row })
            },
        )
    }

    /// Whether the hunt can be finished with this hunter making the next capture.
    fn strike(&mut self, side: Side, hunt: Hunt<'_>, hunter: Hunter) -> bool {
        let moves =
            hunt.spare + i32::from(self.distances.get(hunter.row, self.fates[hunter.number]));
        let strikes = self.distances.range(hunter.row).strikes;
        if strikes.within(moves).none() {
            return false;
        }
        let posts = self.posts(side, hunter, moves);
        for (index, (victim, most)) in hunt.victims.iter().enumerate() {
            if hunt.at_large & 1 << index == 0 {
                continue;
            }
            let presence = self.distances.range(victim.row).presence;
            for square in (posts & presence.within(hunt.victims_spare.min(*most))).iter() {
                let rest = Hunt {
                    at_large: hunt.at_large & !(1 << index),
                    victims_spare: hunt.victims_spare - presence.distance(square),
                    ..hunt
                };
                if self.gives_up() || self.go_on(side, rest, hunter, square, moves) {
                    return true;
                }
            }
        }
        false
    }

    /// A superset of the squares on which a hunter can capture and meet its fate within `moves`.
    fn posts(&mut self, side: Side, hunter: Hunter, moves: i32) -> S {
        let (strikes, fate) = (self.distances.range(hunter.row).strikes, self.fates[hunter.number]);
        let rules = self.distances.rules;
        if fate == Fate::TAKEN_UNMOVED {
            return S::EMPTY;
        }
        if !fate.is_place() || rules.promotion_squares(side, hunter.kind).any() {
            return strikes.within(moves) & rules.squares;
        }
        (1..=moves).fold(S::EMPTY, |all, out| {
            all | (strikes.within(out)
                & self.distances.approach(side, hunter.kind, fate, moves - out))
        }) & rules.squares
    }

    /// Whether the rest of the hunt can follow a capture on `square`. The hunter had `moves`.
    fn go_on(
        &mut self,
        side: Side,
        rest: Hunt<'_>,
        hunter: Hunter,
        square: Sq,
        moves: i32,
    ) -> bool {
        let (rules, fate) = (self.distances.rules, self.fates[hunter.number]);
        let earliest = self.distances.range(hunter.row).strikes.distance(square);
        let promotes = rules.promotion_squares(side, hunter.kind).any();
        let promotions = rules.promotions().iter().filter(|_| promotes);
        std::iter::once(&hunter.kind).chain(promotions).any(|&kind| {
            let there =
                self.distances.get(hunter.row, self.distances.place(kind, square, usize::MAX));
            let moves = moves - earliest.max(there.into());
            if moves < 0 {
                return false;
            }
            let row = self.distances.row(side, kind, square);
            let rest = Hunt { spare: moves - i32::from(self.distances.get(row, fate)), ..rest };
            rest.spare >= 0
                && (rest.at_large == 0
                    || self.strike(side, rest, Hunter { kind, row, ..hunter })
                    || self.hand_over(side, rest, hunter.number + 1))
        })
    }
}
