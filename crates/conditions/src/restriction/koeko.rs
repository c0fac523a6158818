//! Koeko, or contact chess, and its kin: whether a move may end next to a unit.

use crate::board::grid;
use crate::prelude::*;

const KOEKO: Spelling = ["KoeKo", "KoeKo", "Koeko"];
const ANTI_KOEKO: Spelling = ["AntiKoeko"; 3];
const NEW_KOEKO: Spelling = ["NewKoeko", "NeuKoeko", "KoekoNouveaux"];
const CONTACT_GRID: Spelling = ["ContactGridChess", "KontaktGitter", "ContactGrille"];
const NEIGHBOUR: Spelling = ["Neighbour", "Nachbar", "Voisin"];
const OPTIONS: &str = "`Neighbour` and a piece: that piece's move, and not the king's, says what is next to a square.";

pub(crate) const KEYWORDS: &[Keyword] = &[
    Keyword::new(
        KOEKO,
        "A move, even the capture of a king, must end next to another unit.",
        |words| Koeko::read(Contact::Required, words),
    )
    .taking(OPTIONS, &["", "Neighbour S"]),
    Keyword::new(
        CONTACT_GRID,
        "As in grid chess a move must cross a line, and it must end next to a unit in another cell.",
        |_| Ok(Condition::new(ContactGrid)),
    ),
];

pub(crate) const NEW_KEYWORDS: &[Keyword] = &[Keyword::new(
    NEW_KOEKO,
    "A move, even the capture of a king, must end next to another unit if it starts next to one, \
     and otherwise must not.",
    |_| Ok(Condition::new(Koeko { contact: Contact::Kept, neighbour: Piece::KING })),
)];

pub(crate) const ANTI_KEYWORDS: &[Keyword] = &[Keyword::new(
    ANTI_KOEKO,
    "No move, not even the capture of a king, may end next to another unit.",
    |words| Koeko::read(Contact::Forbidden, words),
)
.taking(OPTIONS, &["", "Neighbour S"])];

/// Whether a move is to end next to a unit.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Contact {
    Required,
    Forbidden,
    /// As it starts.
    Kept,
    /// Required, with a unit beyond a line of the usual grid.
    AcrossGrid,
}

#[derive(Debug, PartialEq)]
struct Koeko {
    contact: Contact,
    neighbour: Piece,
}

impl Koeko {
    fn read(contact: Contact, words: &mut Words<'_>) -> Result<Condition, Fault> {
        if !words.flag(&NEIGHBOUR) {
            return Ok(Condition::new(Self { contact, neighbour: Piece::KING }));
        }
        match &words.pieces()[..] {
            [piece] if !piece.borrows() => {
                Ok(Condition::new(Self { contact, neighbour: piece.clone() }))
            }
            _ => Err(words.fault("one piece with moves of its own must follow `Neighbour`")),
        }
    }
}

impl Rule for Koeko {
    fn text(&self, language: Language) -> String {
        let name =
            spelt(&[KOEKO, ANTI_KOEKO, NEW_KOEKO, CONTACT_GRID][self.contact as usize], language);
        if self.neighbour == Piece::KING {
            name.into()
        } else {
            format!("{}-{name}", self.neighbour.code(language))
        }
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        (self.contact == later.contact)
            .then(|| Self { neighbour: later.neighbour.clone(), ..*self })
    }

    fn explanation(&self) -> Option<String> {
        let piece = &self.neighbour;
        let must = if self.contact == Contact::Required { "must" } else { "must not" };
        (*piece != Piece::KING).then(|| format!("A move, even the capture of a king, {must} end a {piece}'s move away from another unit."))
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        let test = ContactTest {
            id: rules.rule_id(),
            contact: self.contact,
            neighbour: rules.kind(&self.neighbour),
        };
        // The grid of a cylinder is not declared, so the contacts would not be all that is forbidden.
        let is_flat = !rules.setup.board.is_cylinder();
        if self.contact == Contact::Required || self.contact == Contact::AcrossGrid && is_flat {
            rules.contacts(move |rules, side, to| test.around(rules, side, to));
        }
        // A strict selection ranks the moves without contact too, so they stay until played.
        rules.permits(move |state, side, it| {
            state.rules.selects_strictly(side) || test.foreseen(state, side, it) != Some(false)
        });
        rules.legal(move |state, turn| test.is_met(state, turn) || turn.is_crossing());
        // The trial asks for no check, so it ends.
        rules.threatens(move |state, side, capture| {
            test.foreseen(state, side, capture)
                .unwrap_or_else(|| state.trial(side, capture, &mut |_, _| true))
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_RESTRICTS
    }
}

#[derive(Clone, Copy)]
struct ContactTest {
    id: RuleId,
    contact: Contact,
    neighbour: Kind,
}

impl ContactTest {
    #[inline]
    fn around<S: SquareSet>(self, rules: &Rules<S>, side: Side, square: Sq) -> S {
        let around = rules.table(side, self.neighbour).possible_arrivals(square);
        if self.contact != Contact::AcrossGrid {
            return around;
        }
        let cell = |at| (rules.square(at).file() / 2, rules.square(at).rank() / 2);
        around.filter(|at| cell(at) != cell(square))
    }

    /// Whether a move is to end in contact.
    #[inline]
    fn wants(self, starts_in_contact: impl FnOnce() -> bool) -> bool {
        match self.contact {
            Contact::Required | Contact::AcrossGrid => true,
            Contact::Forbidden => false,
            Contact::Kept => starts_in_contact(),
        }
    }

    /// Where a move does nothing but move and capture, its contact shows before it is played.
    #[inline]
    fn foreseen<S: SquareSet>(
        self,
        state: &State<'_, S>,
        side: Side,
        it: Candidate,
    ) -> Option<bool> {
        let is_plain = state.rules.others_preserve(self.id, Guarantees::PLAIN_EFFECTS)
            && !matches!(it.form, Form::Castling | Form::Swap);
        let around = |square| self.around(state.rules, side, square) & state.occupied();
        let gone = S::of(it.from) | S::of(it.victim);
        is_plain.then(|| (around(it.to) & !gone).any() == self.wants(|| around(it.from).any()))
    }

    #[inline]
    fn is_met<S: SquareSet>(self, state: &State<'_, S>, turn: &Turn) -> bool {
        let Candidate { from, origin, to, form, .. } = turn.candidate;
        let touches =
            |square, units: S| (self.around(state.rules, turn.side, square) & units).any();
        let is_met = |start, end| {
            touches(end, state.occupied())
                == self.wants(|| touches(start, state.occupied_before_move()))
        };
        is_met(from, turn.arrival.unwrap_or(to)) && (form != Form::Swap || is_met(to, origin))
    }
}

#[derive(Debug, PartialEq)]
struct ContactGrid;

impl Rule for ContactGrid {
    fn text(&self, language: Language) -> String {
        spelt(&CONTACT_GRID, language).into()
    }

    fn conflicts(&self) -> Vec<Property> {
        vec![grid::HAS_GRID]
    }

    fn markings(&self, size: Size) -> Vec<Marking> {
        grid::usual().markings(size)
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        grid::usual().install(rules)?;
        Koeko { contact: Contact::AcrossGrid, neighbour: Piece::KING }.install(rules)
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_RESTRICTS
    }
}
