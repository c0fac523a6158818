//! The patterns of each army, derived once they are likely to pay.

use fairyland_grid::internal::{Sq, SquareSet};
use fairyland_rules::internal::{PackedUnit, State};
use rustc_hash::FxHashMap;

use super::Patterns;
use super::army::Army;
use super::attackers::HurdleSquares;
use super::derive::Deriver;
use super::flights::sure_flights;
use super::limits::{ByStrays, LEVELS, Limits};
use super::pattern::{Demand, Wildcard};

/// To try the last moves of one position costs about as much as so much of a deriver's work.
const WORK_PER_POSITION: u32 = 24;
/// While deriving costs no more than so many positions, it is done for all likely squares at once.
const CHEAP: u32 = 24;

/// The positions that an army's patterns are asked about.
#[derive(Clone, Copy)]
pub(super) struct Request<S> {
    pub(super) royal: PackedUnit,
    /// Where it may stand.
    pub(super) kings: S,
    /// The most other units that the loser has, and the most strays among them.
    pub(super) units: u32,
    pub(super) strays: u32,
}

/// What is known of one army against one kind of king.
#[derive(Default)]
pub(super) struct Entry<S> {
    /// The positions that patterns might have saved since they were last derived.
    spent: u32,
    /// The patterns hold for a loser with at most so many units besides the king.
    units: u32,
    /// The king's squares for which they are derived.
    derived: ByStrays<S>,
    /// Those that have any demand of their own.
    pub(super) hopeful: S,
    /// Those that have too many to list, so that anything counts as possible.
    pub(super) unlisted: S,
    /// By square, unless none is listed: where its demands start, and in the lowest byte their number.
    spans: Vec<u32>,
    demands: Vec<Demand<S>>,
    pub(super) wildcards: Vec<Wildcard<S>>,
}

impl<S: SquareSet> Entry<S> {
    #[inline]
    pub(super) fn demands(&self, king: Sq) -> &[Demand<S>] {
        let span = self.spans.get(usize::from(king)).map_or(0, |&span| span as usize);
        &self.demands[span >> u8::BITS..][..usize::from(span as u8)]
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.spans[..])
            + self.demands.capacity() * size_of::<Demand<S>>()
            + size_of_val(&self.wildcards[..])
    }
}

pub(super) struct Store<S> {
    numbers: FxHashMap<u128, usize>,
    pub(super) entries: Vec<Entry<S>>,
    /// By the king's square: the demands that are being derived.
    scratch: Vec<Vec<Demand<S>>>,
    wildcards: Vec<Wildcard<S>>,
    hurdles: HurdleSquares<S>,
    /// For each king that was met, its sure flights.
    flights: FxHashMap<PackedUnit, Vec<S>>,
    /// What deriving has lately cost, in a deriver's work. It waits until as much is spent without
    /// it, so an army that is seldom met costs at most twice as much.
    price: u32,
    /// The positions' worth of deriving that nobody has been told of.
    pub(super) untold_work: u32,
    bytes: usize,
    most_bytes: usize,
}

impl<S: SquareSet> Store<S> {
    pub(super) fn new(most_bytes: usize) -> Self {
        let (numbers, entries, scratch, wildcards, hurdles, flights) = Default::default();
        Self {
            numbers,
            entries,
            scratch,
            wildcards,
            hurdles,
            flights,
            price: 0,
            untold_work: 0,
            bytes: 0,
            most_bytes,
        }
    }

    /// Forgets everything if the memory is used up. No entry's number may be in hand.
    #[inline]
    pub(super) fn make_room(&mut self) {
        if self.bytes > self.most_bytes {
            *self = Self::new(self.most_bytes);
        }
    }
}

impl<S: SquareSet> Patterns<'_, S> {
    /// The number of the entry that answers a request, unless the army's patterns are not yet worth
    /// deriving. Without them, the caller will try so many positions: its `work`.
    #[inline]
    pub(super) fn entry(
        &mut self,
        state: &State<'_, S>,
        army: &Army<S>,
        request: Request<S>,
        work: u32,
    ) -> Option<usize> {
        let Store { numbers, entries, bytes, price, .. } = &mut self.store;
        // The king is in no army, so its term on any one square sets its kinds apart.
        let key = army.key.wrapping_add(request.royal.key_on(Sq::MAX));
        let number = match numbers.get(&key) {
            Some(&number) => number,
            None if work == 0 => return None,
            None => {
                // Both lists may have as much room again.
                *bytes += 2 * (size_of::<Entry<S>>() + size_of::<(u128, usize)>());
                entries.push(Entry::default());
                numbers.insert(key, entries.len() - 1);
                entries.len() - 1
            }
        };
        let entry = &mut entries[number];
        let level = level(request.strays, request.units);
        if (request.kings & !entry.derived[level]).any() || request.units > entry.units {
            entry.spent += work;
            if work == 0 || entry.spent * WORK_PER_POSITION < *price {
                return None;
            }
            self.extend(number, state, army, request);
        }
        Some(number)
    }

    #[inline(never)]
    fn extend(&mut self, number: usize, state: &State<'_, S>, army: &Army<S>, request: Request<S>) {
        let Self { model, steps, store, homes, expected, .. } = self;
        let (entry, rules) = (&mut store.entries[number], model.rules);
        let (Request { royal, kings, units, strays }, area) = (request, rules.board.size().area());
        store.bytes -= entry.bytes();
        let is_new = entry.derived[0].none();
        if units > entry.units {
            *entry = Entry { units, ..Entry::default() };
        }
        entry.spent = 0;
        // The king will be met on other squares, and much of the work is the same for all.
        let is_wide = !is_new || store.price <= CHEAP * WORK_PER_POSITION;
        let table = rules.table(model.loser, royal.kind());
        let around = kings.iter().fold(kings, |all, at| all | table.possible_arrivals(at));
        let (mut wanted, level) =
            (expected.map(|it| if is_wide { it } else { it & around }), level(strays, units));
        if (kings & !wanted[level]).any() {
            wanted[..=level].iter_mut().for_each(|wanted| *wanted |= kings);
            wanted[..=level.saturating_sub(1)].iter_mut().for_each(|wanted| *wanted |= around);
        }
        let lacking = wanted.iter().zip(entry.derived).map(|(&wanted, derived)| wanted & !derived);
        let kings = lacking.fold(S::EMPTY, |all, more| all | more);
        entry.derived.iter_mut().zip(wanted).for_each(|(derived, wanted)| *derived |= wanted);
        store.scratch.resize(area, Vec::new());
        store.wildcards.clear();
        let flights = store.flights.entry(royal).or_insert_with(|| sure_flights(model, royal));
        let limits = &Limits::new(*homes, entry.units, &entry.derived);
        let (found, wildcards) = (&mut store.scratch[..], &mut store.wildcards);
        let hurdles = &mut store.hurdles;
        let mut deriver = Deriver {
            model,
            state,
            royal,
            flights,
            limits,
            kings,
            found,
            wildcards,
            hurdles,
            work: 0,
        };
        deriver.derive(steps, army);
        let Deriver { kings: listed, work, .. } = deriver;
        store.price = (7 * store.price + work) / 8;
        store.untold_work += work / WORK_PER_POSITION;
        entry.wildcards = store.wildcards.clone();
        entry.unlisted |= kings & !listed;
        entry.hopeful |= kings & !listed;
        let count = listed.iter().map(|at| store.scratch[usize::from(at)].len()).sum();
        entry.demands.reserve_exact(count);
        for king in kings.iter() {
            let found = &mut store.scratch[usize::from(king)];
            if listed.has(king) && !found.is_empty() {
                entry.spans.resize(area, 0);
                entry.spans[usize::from(king)] =
                    (entry.demands.len() << u8::BITS | found.len()) as u32;
                entry.demands.extend_from_slice(found);
                entry.hopeful |= S::of(king);
            }
            found.clear();
        }
        store.bytes += entry.bytes();
    }
}

/// The level that serves so many strays among so many units.
#[inline(always)]
fn level(strays: u32, units: u32) -> usize {
    (strays.min(units) as usize).min(LEVELS - 1)
}
