//! Imitators, which copy every move and bar those that they cannot copy.

use crate::prelude::*;

const IMITATOR: Spelling = ["Imitator"; 3];
const NO_PROMOTION: Spelling = ["NoIProm", "OhneIUW", "SansIProm"];
const SYMBOL: char = 'I';
const MOST_IMITATORS: usize = 10;

pub(crate) const KEYWORDS: &[Keyword] = &[
    Keyword::new(
        IMITATOR,
        "Each imitator copies every move, even the capture of a king, which is possible only if \
         all can: over empty squares, and over a unit where the piece hops. The moving unit is \
         neither obstacle nor hurdle. Pawns may promote to \
         imitators, unless NoIProm is given.",
        |words| match words.squares()? {
            squares if squares.len() <= MOST_IMITATORS => Ok(Condition::new(Imitator { squares })),
            _ => Err(words.fault(format!("over the limit of {MOST_IMITATORS} imitators"))),
        },
    )
    .taking("The imitators' squares, such as `d4e6`.", &["d4", "e5c4"]),
    Keyword::new(NO_PROMOTION, "Pawns may not promote to imitators.", |_| {
        Ok(Condition::new(NoPromotion))
    }),
];

#[derive(Debug, PartialEq)]
struct Imitator {
    squares: Vec<Square>,
}

impl Rule for Imitator {
    fn text(&self, language: Language) -> String {
        let name = spelt(&IMITATOR, language).to_owned();
        self.squares.iter().fold(name, |text, square| format!("{text} {square}"))
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        if rules.settings::<Self>().count() > 1 {
            return Err(Error::Undefined("Imitator takes all its squares in one list".into()));
        }
        let mut words = [0; MOST_IMITATORS];
        for (word, &square) in words.iter_mut().zip(&self.squares) {
            *word = u32::from(rules.sq(square)?) + 1;
        }
        let imitators = Imitators(rules.memory(words));
        rules.require_routes(IMITATOR[0]);
        rules.reaches(move |state, side, candidate| imitators.can_copy(state, side, candidate));
        let (files, id) = (Files::new(rules.setup.board.size()), rules.rule_id());
        rules.confines(move |state, side, from| {
            imitators.copied_arrivals(state, &files, id, side, from)
        });
        // No effect may put a unit on an imitator's square.
        rules.legal(move |state, _| imitators.squares(state).all(|at| state.is_vacant(at)));
        rules.effect(Stage::Arrival, move |state, turn| imitators.copy(state, turn.candidate));
        if rules.settings::<NoPromotion>().next().is_none() {
            rules.possible_removals();
            rules.promotion(move |state, square| imitators.promote(state, square));
        }
        rules.on_report(move |state, record| imitators.report(state, record));
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_RESTRICTS
    }

    fn properties(&self) -> Vec<Property> {
        vec![super::HAS_MARKERS]
    }

    fn markers(&self) -> Vec<(char, Square)> {
        self.squares.iter().map(|&square| (SYMBOL, square)).collect()
    }
}

/// By a number of files, from the most to the left: the squares that have another so far away.
struct Files<S>(Vec<S>);

impl<S: SquareSet> Files<S> {
    fn new(size: Size) -> Self {
        let width = i16::from(size.width());
        let with_room = |files: i16| {
            let fits = |at: &Square| (0..width).contains(&(i16::from(at.file()) + files));
            S::from_squares(size.squares().filter(fits).map(|at| size.index(at) as Sq))
        };
        Self((1 - width..width).map(with_room).collect())
    }

    #[inline]
    fn with_room_for(&self, files: i16) -> S {
        self.0[(self.0.len() as i16 / 2 + files) as usize]
    }
}

/// The first of their slots. Each holds one more than a square, and those not in use hold 0.
#[derive(Clone, Copy)]
struct Imitators(Slot);

impl Imitators {
    fn squares<S: SquareSet>(self, state: &State<'_, S>) -> impl Iterator<Item = Sq> {
        let words = (0..MOST_IMITATORS).map(move |at| state.recall(self.0.plus(at)));
        words.map_while(|word| word.checked_sub(1)).map(|square| square as Sq)
    }

    fn can_copy<S: SquareSet>(
        self,
        state: &State<'_, S>,
        side: Side,
        candidate: Candidate,
    ) -> bool {
        let Candidate { from, origin, to, .. } = candidate;
        let occupied = state.occupied() & !S::of(from);
        let copies = |empty: S, hurdles: S| {
            self.squares(state).all(|imitator| {
                let image = |square| state.rules.step(imitator, state.rules.offset(origin, square));
                let holds =
                    |square, wanted| image(square).is_some_and(|at| occupied.has(at) == wanted);
                empty.iter().all(|at| holds(at, false)) && hurdles.iter().all(|at| holds(at, true))
            })
        };
        let is_leap = || state.rules.table(side, candidate.power).leaps(origin).has(to);
        match candidate.form {
            Form::Castling => self.squares(state).all(|at| can_copy_castling(state, at, candidate)),
            _ if !copies(S::of(to), S::EMPTY) => false,
            // A move that a rule prolongs is judged as one leap.
            _ if candidate.form == Form::Swap || candidate.is_compound() => true,
            _ if candidate.is_direct() && is_leap() => true,
            _ => state.open_routes(side, candidate).any(|route| {
                let passed = if route.victim == to { S::EMPTY } else { S::of(route.victim) };
                copies(route.empty, route.occupied | passed)
            }),
        }
    }

    /// At least the squares to which the imitators can follow a quiet move from `from`.
    #[inline]
    fn copied_arrivals<S: SquareSet>(
        self,
        state: &State<'_, S>,
        files: &Files<S>,
        id: RuleId,
        side: Side,
        from: Sq,
    ) -> S {
        let (rules, occupied) = (state.rules, state.occupied() & !S::of(from));
        if rules.board.is_cylinder() || !rules.others_preserve(id, Guarantees::OWN_POWERS) {
            return !S::EMPTY;
        }
        let open = self.squares(state).fold(!S::EMPTY, |open, imitator| {
            let free = (rules.squares & !occupied).shifted(i32::from(from) - i32::from(imitator));
            open & free & files.with_room_for(rules.offset(from, imitator).files)
        });
        // A square that an imitator cannot pass blocks a line as a unit would.
        let table = rules.table(side, state.unit_on(from).kind());
        let is_plain_rider = rules.others_preserve(id, Guarantees::NO_NEW_MOVES)
            && !table.needs_hurdles()
            && table.specials(from).is_empty();
        if is_plain_rider { open & table.reach(from, occupied | !open).0 } else { open }
    }

    fn copy<S: SquareSet>(self, state: &mut State<'_, S>, candidate: Candidate) -> bool {
        let Candidate { origin, to, form, extra, .. } = candidate;
        let offset = match form {
            Form::Swap => return true,
            Form::Castling => {
                state.rules.offset(origin, to) + state.rules.offset(extra[0], extra[1])
            }
            _ => state.rules.offset(origin, to),
        };
        (0..self.squares(state).count()).map(|at| self.0.plus(at)).all(|slot| {
            let arrival = state.rules.step((state.recall(slot) - 1) as Sq, offset);
            arrival.map(|arrival| state.remember(slot, u32::from(arrival) + 1)).is_some()
        })
    }

    fn promote<S: SquareSet>(self, state: &mut State<'_, S>, square: Sq) -> bool {
        let count = self.squares(state).count();
        count < MOST_IMITATORS && {
            state.remove(square, Cause::Promotion);
            state.remember(self.0.plus(count), u32::from(square) + 1);
            true
        }
    }

    /// Shows where the imitators are after the move itself, and after each promotion to one.
    fn report<S: SquareSet>(self, state: &State<'_, S>, record: &mut Move) {
        let mut squares: Vec<_> = self.squares(state).map(|at| state.rules.square(at)).collect();
        let markers = |squares: &[Square], cause| {
            Effect::new(Change::Markers { symbol: SYMBOL, squares: squares.into() }, cause)
        };
        for at in (0..record.effects.len()).rev() {
            if let Effect { change: Change::Remove { .. }, cause: Cause::Promotion, .. } =
                record.effects[at]
            {
                record.effects.insert(at + 1, markers(&squares, Cause::Promotion));
                squares.pop();
            }
        }
        let is_move =
            |it: &Effect| matches!(it.cause, Cause::Move | Cause::Castling | Cause::Partner);
        let after_move = record.effects.iter().rposition(is_move).map_or(0, |at| at + 1);
        record.effects.insert(after_move, markers(&squares, Cause::Condition));
    }
}

/// An imitator follows the king square by square, and then its partner. Either may have been reborn
/// first, which is no part of its way.
fn can_copy_castling<S: SquareSet>(
    state: &State<'_, S>,
    imitator: Sq,
    castling: Candidate,
) -> bool {
    let Candidate { from, origin, to, victim, extra: [partner, crossed], .. } = castling;
    let way = state.rules.offset(origin, crossed);
    let follow = |mut imitator: Sq, mut leader: Sq, end: Sq, way: Offset, occupied: S| {
        // No way is longer than the board has squares, whatever a rule has made of the castling.
        for _ in 0..state.rules.squares.count() {
            if leader == end {
                return Some(imitator);
            }
            leader = state.rules.step(leader, way)?;
            imitator = state.rules.step(imitator, way).filter(|&at| !occupied.has(at))?;
        }
        None
    };
    let others = state.occupied() & !S::from_squares([from, victim, partner]);
    follow(imitator, origin, to, way, others | S::of(partner))
        .and_then(|at| follow(at, partner, crossed, -way, others | S::of(to)))
        .is_some()
}

#[derive(Debug, PartialEq)]
struct NoPromotion;

impl Rule for NoPromotion {
    fn text(&self, language: Language) -> String {
        spelt(&NO_PROMOTION, language).into()
    }

    fn install<S: SquareSet>(&self, _: &mut Builder<S>) -> Result<(), Error> {
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_CONFIGURES
    }
}
