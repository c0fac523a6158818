//! Which variable to decide next: the one most active in recent conflicts.

use super::Var;

const ABSENT: u32 = u32::MAX;
const DECAY: f64 = 0.95;
const HUGE: f64 = 1e100;

/// A binary heap of variables by activity.
pub(super) struct Order {
    heap: Vec<Var>,
    places: Vec<u32>,
    activity: Vec<f64>,
    reward: f64,
}

impl Order {
    pub fn new(vars: usize) -> Self {
        Self {
            heap: Vec::new(),
            places: vec![ABSENT; vars],
            activity: vec![0.0; vars],
            reward: 1.0,
        }
    }

    pub fn insert(&mut self, var: Var) {
        if self.places[var as usize] == ABSENT {
            self.heap.push(var);
            self.rise(self.heap.len() - 1, var);
        }
    }

    pub fn pop(&mut self) -> Option<Var> {
        let last = self.heap.pop()?;
        let top = self.heap.first().copied().unwrap_or(last);
        if top != last {
            self.sink(last);
        }
        self.places[top as usize] = ABSENT;
        Some(top)
    }

    pub fn bump(&mut self, var: Var) {
        self.activity[var as usize] += self.reward;
        let place = self.places[var as usize];
        if place != ABSENT {
            self.rise(place as usize, var);
        }
    }

    pub fn decay(&mut self) {
        self.reward /= DECAY;
        if self.reward > HUGE {
            self.activity.iter_mut().for_each(|activity| *activity /= HUGE);
            self.reward /= HUGE;
        }
    }

    fn beats(&self, a: Var, b: Var) -> bool {
        self.activity[a as usize] > self.activity[b as usize]
    }

    fn put(&mut self, place: usize, var: Var) {
        self.heap[place] = var;
        self.places[var as usize] = place as u32;
    }

    fn rise(&mut self, mut place: usize, var: Var) {
        while place > 0 && self.beats(var, self.heap[(place - 1) / 2]) {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, var);
    }

    fn sink(&mut self, var: Var) {
        let mut place = 0;
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right = self.heap.get(2 * place + 2).filter(|&&right| self.beats(right, left));
            let child = 2 * place + 1 + usize::from(right.is_some());
            if !self.beats(self.heap[child], var) {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, var);
    }
}
