//! BGL, or limited total length: every move is paid for from a stock of distance.

use crate::prelude::*;

const BGL: Spelling = ["BGL"; 3];
/// The longest stock, in squares.
const LONGEST: u32 = 1_000_000;

pub(crate) const KEYWORDS: &[Keyword] = &[Keyword::new(
    BGL,
    "Each move uses up its length, from centre to centre, from a stock. A move or a check that is \
     longer than what is left is impossible.",
    |words| {
        let first = read_stock(words)?;
        let stocks = match (first, read_stock(words)?) {
            (Some(shared), None) => vec![shared],
            (white, black) => vec![white.flatten(), black.flatten()],
        };
        Ok(Condition::new(Bgl(stocks)))
    },
)
.taking(
    "One length that the sides share, or White's and then Black's. Each has up to two decimals, or \
     is `-` for no limit.",
    &["7.5", "4 3.17", "- 2.5"],
)];

/// A length in hundredths of a square. `None` is no limit.
type Stock = Option<u32>;

fn read_stock(words: &mut Words<'_>) -> Result<Option<Stock>, Fault> {
    let is_length =
        |typed: &str| typed.bytes().all(|it| it.is_ascii_digit() || b".-".contains(&it));
    let Some(typed) = words.take(|typed| is_length(typed).then_some(typed)) else {
        return Ok(None);
    };
    if typed == "-" {
        return Ok(Some(None));
    }
    let (whole, decimals) = typed.split_once('.').unwrap_or((typed, ""));
    let hundredths = format!("{whole}{decimals:0<2}").parse::<u32>().ok();
    match hundredths.filter(|&it| decimals.len() <= 2 && it <= 100 * LONGEST) {
        None => {
            Err(words.fault(format!("a length is from 0 to {LONGEST}, with at most two decimals")))
        }
        stock => Ok(Some(stock)),
    }
}

/// For example `4.5/-`.
fn stocks_text(stocks: impl Iterator<Item = Stock>) -> String {
    let text = |stock: Stock| stock.map_or("-".into(), |it| (f64::from(it) / 100.0).to_string());
    stocks.map(text).collect::<Vec<_>>().join("/")
}

/// One stock for both sides, or one for each.
#[derive(Debug, PartialEq)]
struct Bgl(Vec<Stock>);

impl Rule for Bgl {
    fn text(&self, language: Language) -> String {
        format!("{} {}", spelt(&BGL, language), stocks_text(self.0.iter().copied()))
    }

    fn merged(&self, later: &Self) -> Option<Self> {
        Some(Self(later.0.clone()))
    }

    fn explanation(&self) -> Option<String> {
        let amount =
            |stock: Stock| stock.map_or("any length".into(), |_| stocks_text([stock].into_iter()));
        let stocks = match self.0[..] {
            [white, black] => {
                format!("White may use {}, and Black {}", amount(white), amount(black))
            }
            _ => format!("The sides together may use {}", amount(self.0[0])),
        };
        Some(format!(
            "Each move uses up its length, from centre to centre. {stocks}. A move or a check that is longer than what is left is impossible."
        ))
    }

    fn install<S: SquareSet>(&self, rules: &mut Builder<S>) -> Result<(), Error> {
        if rules.setup.board.is_cylinder() {
            return Err(Error::Undefined("BGL is not defined on a cylinder".into()));
        }
        let slots: Vec<_> = self.0.iter().map(|stock| stock.map(|it| rules.memory([it]))).collect();
        let by_side = [slots[0], slots[slots.len() - 1]];
        let affords = move |state: &State<'_, S>, side: Side, it| {
            by_side[side].is_none_or(|slot| length(state, it) <= state.recall(slot))
        };
        rules.may_take(move |state, side, it| affords(state, side, it));
        rules.permits(move |state, side, it| affords(state, side, it));
        rules.effect(Stage::Arrival, move |state, turn| {
            if let Some(slot) = by_side[turn.side].filter(|_| !turn.is_crossing()) {
                state.remember(
                    slot,
                    state.recall(slot).saturating_sub(length(state, turn.candidate)),
                );
            }
            true
        });
        rules.on_report(move |state, record| {
            if by_side[record.side].is_some() {
                let text = stocks_text(slots.iter().map(|slot| slot.map(|it| state.recall(it))));
                record.effects.push(Effect::new(Change::Count { text }, Cause::Condition));
            }
        });
        Ok(())
    }

    fn preserves(&self) -> Guarantees {
        Guarantees::ONLY_RESTRICTS | Guarantees::NO_VETOES
    }
}

/// In hundredths of a square. A castling is as long as its king's way.
#[inline]
fn length<S: SquareSet>(state: &State<'_, S>, candidate: Candidate) -> u32 {
    let squared = state.rules.offset(candidate.origin, candidate.to).length_squared();
    (100.0 * f64::from(squared).sqrt() + 0.5) as u32
}
