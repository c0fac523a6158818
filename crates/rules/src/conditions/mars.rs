//! Mars Circe and its kin: a unit is reborn first, and moves from there.

use super::circe::{Homes, Opt, Options};
use super::prelude::*;

const NAMES: [Spelling; 3] =
    [["MarsCirce"; 3], ["AntiMarsCirce"; 3], ["PhantomChess", "PhantomSchach", "EchecsPhantom"]];
const OPTIONS: &str = "`RexInclusive` or `RexExclusive`, and Circe's `Mirror`, `File`, `Rank`, \
    `Symmetry`, `VerticalSymmetry`, `HorizontalSymmetry`, `Antipodes`, `Diametral` and \
    `VerticalMirror`.";

pub(super) const KEYWORDS: &[Keyword] = &[
    Keyword::new(
        NAMES[0],
        "A unit captures, and checks, only from its Circe square, which must be empty or its own. \
         Kings are included.",
        |words| Mars::read(Moves::Captures, words),
    )
    .taking(OPTIONS, &["", "RexExclusive", "File"]),
    Keyword::new(
        NAMES[2],
        "A unit other than a king may also move and capture from its Circe square, if that is empty.",
        |words| Mars::read(Moves::Either, words),
    )
    .taking(OPTIONS, &["", "RexInclusive"]),
    Keyword::new(
        ["MarsMirrorCirce", "MarsSpiegelCirce", "MarsCirceMalefique"],
        "Short for `MarsCirce Mirror`.",
        |words| Mars::named(Moves::Captures, Opt::Mirror, words),
    ),
];

pub(super) const ANTI_KEYWORDS: &[Keyword] = &[
    Keyword::new(
        NAMES[1],
        "A unit moves without capturing only from its Circe square, which must be empty or its \
         own. Kings are included, and may castle from there.",
        |words| Mars::read(Moves::Quiet, words),
    )
    .taking(OPTIONS, &["", "Symmetry"]),
    Keyword::new(
        ["AntiMarsMirrorCirce", "AntiMarsMalefiqueCirce", "AntiMarsMalefiqueCirce"],
        "Short for `AntiMarsCirce Mirror`.",
        |words| Mars::named(Moves::Quiet, Opt::Mirror, words),
    ),
    Keyword::new(["AntiMarsAntipodeanCirce"; 3], "Short for `AntiMarsCirce Antipodes`.", |words| {
        Mars::named(Moves::Quiet, Opt::Antipodes, words)
    }),
];

/// The moves that start from the rebirth square.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Moves {
    Captures,
    Quiet,
    /// Any move may, and none must.
    Either,
}

#[derive(Debug, PartialEq)]
struct Mars {
    moves: Moves,
    options: Options,
}

impl Mars {
    fn read(moves: Moves, words: &mut Words<'_>) -> Result<Condition, Fault> {
        let options = Options::read(NAMES[moves as usize][0], words, Opt::is_about_homes)?;
        Ok(Condition::new(Self { moves, options }))
    }

    fn named(moves: Moves, option: Opt, words: &mut Words<'_>) -> Result<Condition, Fault> {
        Ok(Condition::new(Self { moves, options: Options::named(&[option], words)? }))
    }

    fn includes_kings(&self) -> bool {
        self.options.includes_kings(self.moves != Moves::Either)
    }
}

impl Recipe for Mars {
    fn text(&self, language: Language) -> String {
        let name = spelt(&NAMES[self.moves as usize], language);
        self.options.text(name, self.moves != Moves::Either, language)
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        let options = self.options.overridden_by(&later.options);
        (self.moves == later.moves).then_some(Self { moves: self.moves, options })
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let homes = Homes::new(rules, &self.options, &self.text(Language::English))?;
        let (moves, includes_kings) = (self.moves, self.includes_kings());
        if moves == Moves::Quiet && includes_kings && rules.require_chessboard("").is_ok() {
            install_castling(rules, homes.clone());
        }
        rules.powers(move |state, side, square, powers| {
            let man = state.man(square);
            let home = homes.of(state.rules, side, man.kind(), square);
            if home != square && (includes_kings || !man.is_royal()) {
                moves.relocate(powers, square, Some(home).filter(|&at| !state.occupied().has(at)));
            }
        });
        rules.permits(|_, _, candidate| {
            let is_idle = candidate.to == candidate.from && candidate.origin != candidate.from;
            !is_idle || candidate.form != Form::Quiet && candidate.form != Form::Marking
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        let always = Guarantees::PLAIN_EFFECTS.and(Guarantees::ORTHODOX_ENDINGS);
        always.and(match self.moves {
            Moves::Captures => Guarantees::FREE_KING_STEPS,
            Moves::Quiet => Guarantees::CHECKS_NEED_ATTACKS.and(Guarantees::ATTACKS_ARE_CHECKS),
            Moves::Either => Guarantees::ATTACKS_ARE_CHECKS
                .and(Guarantees::NO_LOST_MOVES)
                .and(Guarantees::FREE_KING_STEPS),
        })
    }
}

impl Moves {
    /// Makes these moves of the unit on `square` start from `home`, or not at all.
    #[inline]
    fn relocate(self, powers: &mut Powers, square: Sq, home: Option<Sq>) {
        for at in 0..powers.len() {
            let own = powers[at];
            if own.origin != square {
                continue;
            }
            let (moves, captures) = (self != Self::Captures, self != Self::Quiet);
            if self != Self::Either {
                powers[at] = Power {
                    moves: own.moves && !moves,
                    captures: own.captures && !captures,
                    ..own
                };
            }
            let reborn =
                Power { moves: own.moves && moves, captures: own.captures && captures, ..own };
            powers.extend(home.map(|origin| Power { origin, ..reborn }));
        }
    }
}

/// King and rook are both reborn, and then castle. The candidate's `victim` is where the rook stood.
fn install_castling<S: SquareSet>(rules: &mut Builder<S>, homes: Homes) {
    let rook = rules.standard_kind(Standard::Rook);
    rules.extra_moves(move |state, side, king, list| {
        if state.rules.place_of(state.man(king).kind()) != Some(Standard::King) {
            return;
        }
        let origin = homes.of(state.rules, side, state.man(king).kind(), king);
        for partner in (state.of_kind(rook) & state.units(side)).iter() {
            let corner = homes.of(state.rules, side, rook, partner);
            state.begin();
            if relocate(state, king, origin) && relocate(state, partner, corner) {
                state.with_list(|state, castlings| {
                    state.add_castlings(side, origin, castlings);
                    let found =
                        castlings.iter().filter(|it| it.from == origin && it.extra[0] == corner);
                    list.extend(found.map(|&it| Candidate { from: king, victim: partner, ..it }));
                });
            }
            state.undo();
        }
    });
    rules.effect(Stage::Departure, |state, turn| {
        let Candidate { form, from, origin, to, victim, extra, .. } = turn.candidate;
        if form == Form::Castling && (victim != to || from != origin) {
            relocate(state, from, origin);
            relocate(state, victim, extra[0]);
            turn.arrival = Some(origin);
        }
        true
    });
}

/// False if `home` is taken.
fn relocate<S: SquareSet>(state: &mut State<'_, S>, square: Sq, home: Sq) -> bool {
    square == home
        || !state.occupied().has(home) && {
            state.shift(square, home, Cause::Relocation);
            state.grant_castling(home);
            true
        }
}
