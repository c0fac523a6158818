//! Popeye's notation for moves and units, written from a move's effects alone.

use fairyland_grid::Square;
use fairyland_pieces::{Language, Piece};
use fairyland_rules::internal::{Attribute, Property};
use fairyland_rules::{Cause, Change, Colour, Effect, Move, Unit};

/// A move in Popeye's notation, such as `Sb6*d7[+bPd7]`, without number or signs.
pub fn move_text(played: &Move, language: Language) -> String {
    let mut text = String::new();
    write_move(&mut text, played, language);
    text
}

pub(crate) fn write_move(out: &mut String, played: &Move, language: Language) {
    let own = split_skipped_turn(played).1;
    if played.is_invisible() {
        out.extend([played.unit.piece.code(language), "~"]);
        match played.capture() {
            Some(square) => {
                out.push('*');
                write_square(out, square);
            }
            None => out.push_str("-~"),
        }
        write_effects(out, own, language);
    } else if let Some(name) = name_of_pass(own, language) {
        out.extend([" ", name]);
        write_effects(
            out,
            &Vec::from_iter(own.iter().filter(|it| is_tally(it)).cloned()),
            language,
        );
    } else {
        write_effects(out, own, language);
    }
}

/// What is written for a move that moves no unit of its own accord.
fn name_of_pass(effects: &[Effect], language: Language) -> Option<&str> {
    let name = effects.iter().find_map(|effect| match &effect.change {
        Change::Name { words } => Some(words[language as usize].as_str()),
        _ => None,
    });
    name.or(effects.iter().all(is_tally).then_some("..."))
}

/// Whether it is written after every move, whatever that changes.
fn is_tally(effect: &Effect) -> bool {
    matches!(effect.change, Change::Markers { .. } | Change::Count { .. })
}

/// Whether the rules cannot tell if a move mates, so that it gets no sign.
pub(super) fn is_undecided(played: &Move) -> bool {
    played.effects.iter().any(|effect| effect.change == Change::Undecided)
}

/// What happens in the turn that goes by before a threat.
pub(crate) fn write_skipped_turn(out: &mut String, threat: &Move, language: Language) {
    write_effects(out, split_skipped_turn(threat).0, language);
}

fn split_skipped_turn(played: &Move) -> (&[Effect], &[Effect]) {
    played.effects.split_at(played.effects.partition_point(|it| it.cause == Cause::SkippedTurn))
}

fn write_effects(out: &mut String, effects: &[Effect], language: Language) {
    let mut writer = Writer {
        out,
        language,
        mover: None,
        partner: None,
        castler: None,
        bracket: None,
        capture: None,
    };
    for (at, effect) in effects.iter().enumerate() {
        writer.effect(effect, &effects[..at], &effects[at + 1..]);
    }
    writer.close();
}

pub(crate) fn write_square(out: &mut String, square: Square) {
    match (square.file(), square.rank()) {
        (file @ 0..26, rank @ 0..9) => out.extend([b'a' + file, b'1' + rank].map(char::from)),
        _ => out.push_str(&square.to_string()),
    }
}

/// A unit with its colour, attributes and square: `wpSd1`.
pub(crate) fn write_placed(out: &mut String, unit: &Unit, square: Square, language: Language) {
    out.push(colour_letter(unit.colour, language));
    write_attributes(out, unit, language);
    out.push_str(unit.piece.code(language));
    write_square(out, square);
}

/// What a move calls its unit. A plain pawn has no name.
pub(super) fn mover_name(unit: &Unit, language: Language) -> String {
    let mut name = String::new();
    write_mover(&mut name, unit, language);
    name
}

fn write_mover(out: &mut String, unit: &Unit, language: Language) {
    let start = out.len();
    write_prefix(out, unit, language);
    if out.len() > start || unit.piece != Piece::PAWN {
        out.push_str(unit.piece.code(language));
    }
}

/// What stands before the code of a unit whose side is plain from the move.
fn write_prefix(out: &mut String, unit: &Unit, language: Language) {
    if unit.colour == Colour::Neutral {
        out.push(colour_letter(unit.colour, language));
    }
    write_attributes(out, unit, language);
}

fn colour_letter(colour: Colour, language: Language) -> char {
    char::from([b"wbn", b"wsn", b"bnn"][language as usize][colour as usize])
}

fn write_attributes(out: &mut String, unit: &Unit, language: Language) {
    let is_shown = |&attribute: &Attribute| {
        (attribute != Attribute::ROYAL || !unit.piece.is_king()) && !follows_moves(attribute)
    };
    out.extend(unit.attributes().filter(is_shown).map(|attribute| attribute.prefix(language)));
}

fn follows_moves(attribute: Attribute) -> bool {
    attribute.properties().contains(&Property::WRITTEN_AFTER_MOVES)
}

/// Which unit the open square bracket speaks of.
#[derive(Clone, Copy, PartialEq)]
enum Bracket {
    /// One that was put on this square.
    Added(Square),
    /// One that was taken to this square, or changed on it.
    Other(Square),
    /// None: nothing more is written in it.
    Complete,
}

struct Writer<'a> {
    out: &'a mut String,
    language: Language,
    /// Where the moving unit stands, once it has been named.
    mover: Option<Square>,
    /// Where its partner in castling stands.
    partner: Option<Square>,
    /// Where the king stands after `0-0` or `0-0-0`.
    castler: Option<Square>,
    bracket: Option<Bracket>,
    /// A capture comes first among the effects, but is written within the move.
    capture: Option<(Square, Cause)>,
}

impl Writer<'_> {
    fn effect(&mut self, effect: &Effect, earlier: &[Effect], later: &[Effect]) {
        let Effect { change, cause, .. } = effect;
        match (change, *cause) {
            (_, Cause::Implied) => {}
            (Change::Remove { square, unit }, Cause::Influence) => self.removal(*square, unit, &[]),
            (Change::Replace { square, before, after }, Cause::Influence) => {
                self.influence(*square, before, after);
            }
            (Change::Replace { after, .. }, Cause::Phase) => {
                self.out.extend(['=', colour_letter(after.colour, self.language), 'h']);
            }
            (Change::Replace { after, .. }, Cause::Neutrality) => {
                self.open(Some(Bracket::Complete));
                self.out.extend(['=', colour_letter(after.colour, self.language)]);
                write_attributes(self.out, after, self.language);
            }
            (Change::Remove { square, .. }, Cause::Capture | Cause::EnPassant) => {
                self.capture = Some((*square, *cause));
            }
            // What is shown of invisible units comes and goes with the move, unwritten.
            (Change::Add { .. }, Cause::Move) => {}
            (Change::Remove { unit, .. }, Cause::Move) if unit.piece == Piece::INVISIBLE => {}
            (Change::Add { square, unit }, Cause::Revelation) => {
                self.open(Some(Bracket::Other(*square)));
                write_square(self.out, *square);
                self.out.extend(['=', colour_letter(unit.colour, self.language)]);
                self.out.push_str(unit.piece.code(self.language));
            }
            // What becomes of these units is written with the next effect, if at all.
            (Change::Remove { .. }, Cause::Rebirth | Cause::Promotion) => {}
            (Change::Add { .. }, Cause::Burial) => self.out.push_str("->v"),
            (Change::Remove { .. }, Cause::Burial) => {}
            (Change::Remove { square, unit }, _) => self.removal(*square, unit, later),
            (Change::Add { square, unit }, _) => self.addition(*square, unit, earlier),
            (Change::Shift { from, to, unit }, _) => self.shift(*from, *to, unit, *cause, later),
            (Change::Swap { squares, units }, _) => self.swap(*squares, units, *cause),
            (Change::Replace { before, after, .. }, _) if before == after => {
                self.out.push('=');
                self.out.push_str(after.piece.code(self.language));
            }
            (Change::Replace { square, before, after }, _) => {
                self.replacement(*square, before, after, *cause, later);
            }
            (Change::Count { text }, _) => {
                self.close();
                self.out.extend([" (", text, ")"]);
            }
            (Change::Markers { symbol, squares }, _) => self.markers(*symbol, squares, *cause),
            _ => {}
        }
    }

    fn shift(&mut self, from: Square, to: Square, unit: &Unit, cause: Cause, later: &[Effect]) {
        let castles = || later.iter().any(|effect| effect.cause == Cause::Partner);
        if cause == Cause::Partner {
            self.partner = Some(to);
        }
        match cause {
            Cause::Castling if is_orthodox_castling(from, to, later) => {
                self.close();
                self.castler = Some(to);
                self.out.push_str(if to.file() > from.file() { "0-0" } else { "0-0-0" });
            }
            Cause::Partner if self.mover.is_none() => {}
            Cause::Partner => {
                self.out.push('/');
                self.placed(unit, from);
                self.then("-", to);
            }
            Cause::Relocation if castles() => self.transfer(from, to, unit),
            Cause::Relocation if later.iter().any(is_swap) => {
                self.then(unit.piece.code(self.language), from);
            }
            Cause::Move | Cause::Castling | Cause::Relocation => self.travel(from, to, unit),
            Cause::Condition if self.mover == Some(from) && self.bracket.is_none() => {
                self.travel(from, to, unit);
            }
            _ => self.transfer(from, to, unit),
        }
    }

    /// One leg of the moving unit's journey.
    fn travel(&mut self, from: Square, to: Square, unit: &Unit) {
        self.close();
        // After `0-0`, the unit needs no name.
        if self.mover.replace(to).is_none() && self.partner.is_none() {
            write_mover(self.out, unit, self.language);
            write_square(self.out, from);
        }
        match self.capture.take() {
            None => self.then("-", to),
            Some((_, Cause::EnPassant)) => {
                self.then("*", to);
                self.out.push_str(" ep.");
            }
            Some((victim, _)) => {
                self.then("*", victim);
                if victim != to {
                    self.then("-", to);
                }
            }
        }
    }

    /// A unit goes elsewhere, other than by moving.
    fn transfer(&mut self, from: Square, to: Square, unit: &Unit) {
        self.open(Some(Bracket::Other(to)));
        self.placed(unit, from);
        self.then("->", to);
        self.mover = self.mover.map(|mover| if mover == from { to } else { mover });
    }

    fn swap(&mut self, squares: [Square; 2], units: &[Unit; 2], cause: Cause) {
        if cause == Cause::Move {
            self.mover = Some(squares[1]);
        } else {
            self.open(Some(Bracket::Other(squares[1])));
        }
        for (lead, (unit, square)) in ["", "<->"].into_iter().zip(units.iter().zip(squares)) {
            self.out.push_str(lead);
            self.then(unit.piece.code(self.language), square);
        }
    }

    fn removal(&mut self, square: Square, unit: &Unit, later: &[Effect]) {
        let is_ousted = later.first().is_some_and(|next| {
            matches!(next.change, Change::Add { square: to, .. } | Change::Shift { to, .. }
                if to == square)
        });
        if !is_ousted {
            self.open(Some(Bracket::Other(square)));
            self.out.push('-');
            self.placed(unit, square);
        }
    }

    fn addition(&mut self, square: Square, unit: &Unit, earlier: &[Effect]) {
        // The moving unit, taken off the board to be reborn, is written as one transfer.
        let mut since_last_rebirth = earlier.iter().rev().take_while(|it| !is_rebirth(it));
        let departure = since_last_rebirth.find_map(|effect| match &effect.change {
            Change::Remove { square, unit } if effect.cause == Cause::Rebirth => {
                Some((*square, unit)).filter(|_| self.mover == Some(*square))
            }
            _ => None,
        });
        match departure {
            Some((from, before)) => {
                self.open(Some(Bracket::Other(square)));
                self.placed(before, from);
                self.out.push_str("->");
                if before.colour != unit.colour {
                    self.out.push(colour_letter(unit.colour, self.language));
                }
                if before.piece != unit.piece {
                    // The other marks have just been written, but a king has none for its royalty.
                    if before.piece == Piece::KING {
                        self.prefix(unit);
                    }
                    self.out.push_str(unit.piece.code(self.language));
                }
                write_square(self.out, square);
                self.mover = Some(square);
            }
            None => {
                self.open(Some(Bracket::Added(square)));
                self.out.push('+');
                self.placed(unit, square);
            }
        }
    }

    fn replacement(
        &mut self,
        square: Square,
        before: &Unit,
        after: &Unit,
        cause: Cause,
        later: &[Effect],
    ) {
        if let Some(suffix) = after.attributes().find(|&it| follows_moves(it) && !before.has(it)) {
            return self.out.push_str(suffix.prefix(self.language));
        }
        let is_in_bracket = match self.bracket {
            Some(Bracket::Added(added)) => added == square && cause != Cause::Condition,
            other => other == Some(Bracket::Other(square)),
        };
        let is_mover = self.mover == Some(square);
        // The changes that only a mover undergoes follow on, even inside another unit's bracket.
        let follows_on = cause == Cause::Energy
            || [self.partner, self.castler].contains(&Some(square))
                && self.bracket.is_none()
                && before.colour != after.colour
            || is_mover && (self.bracket.is_none() || before.colour != after.colour);
        if cause == Cause::Checking || !follows_on && !is_in_bracket {
            self.open(Some(Bracket::Other(square)));
            write_square(self.out, square);
        }
        let gained = |&attribute: &Attribute| !before.has(attribute);
        if before.piece != after.piece || before.is_royal() && !after.is_royal() {
            self.out.push('=');
            // An attribute that comes with a promotion shows only if the unit stays where it is.
            let is_passing = cause == Cause::Promotion
                && after.attributes().any(|it| it.properties().contains(&Property::COMES_WITH_PROMOTION))
                && later.iter().any(|it| matches!(it.change, Change::Shift { from, to, .. } if from == square && to != from));
            if cause != Cause::Energy && !is_passing {
                self.prefix(after);
            }
            self.out.push_str(after.piece.code(self.language));
        } else if after.attributes().any(|attribute| gained(&attribute)) {
            self.out.push('=');
            self.prefix(after);
        }
        if before.colour != after.colour {
            self.out.extend(['=', colour_letter(after.colour, self.language)]);
        }
    }

    /// A change of colour, or else of kind, even to the kind that the unit has.
    fn influence(&mut self, square: Square, before: &Unit, after: &Unit) {
        self.open(Some(Bracket::Complete));
        write_square(self.out, square);
        self.out.push('=');
        if before.colour == after.colour {
            self.prefix(after);
            self.out.push_str(after.piece.code(self.language));
        } else {
            self.out.push(colour_letter(after.colour, self.language));
        }
    }

    fn markers(&mut self, symbol: char, squares: &[Square], cause: Cause) {
        if cause == Cause::Promotion {
            return self.out.extend(['=', symbol]);
        }
        self.open(None);
        self.out.push(symbol);
        for (at, &square) in squares.iter().enumerate() {
            self.then(if at == 0 { "" } else { "," }, square);
        }
        self.out.push(']');
    }

    fn prefix(&mut self, unit: &Unit) {
        write_prefix(self.out, unit, self.language);
    }

    fn placed(&mut self, unit: &Unit, square: Square) {
        write_placed(self.out, unit, square, self.language);
    }

    fn then(&mut self, sign: &str, square: Square) {
        self.out.push_str(sign);
        write_square(self.out, square);
    }

    /// Opens a bracket. With `None`, the caller closes it.
    fn open(&mut self, bracket: Option<Bracket>) {
        self.close();
        self.out.push('[');
        self.bracket = bracket;
    }

    fn close(&mut self) {
        if self.bracket.take().is_some() {
            self.out.push(']');
        }
    }
}

/// Whether it is a move that swaps two units, and not an effect of one.
fn is_swap(effect: &Effect) -> bool {
    matches!(effect.change, Change::Swap { .. }) && effect.cause == Cause::Move
}

fn is_rebirth(effect: &Effect) -> bool {
    effect.cause == Cause::Rebirth && matches!(effect.change, Change::Add { .. })
}

fn is_orthodox_castling(from: Square, to: Square, later: &[Effect]) -> bool {
    let is_corner_rook = |effect: &Effect| {
        matches!(&effect.change, Change::Shift { from: corner, .. }
            if effect.cause == Cause::Partner
                && corner.rank() == from.rank()
                && [0, 7].contains(&corner.file()))
    };
    from.file() == 4
        && [0, 7].contains(&from.rank())
        && to.rank() == from.rank()
        && later.iter().any(is_corner_rook)
}
