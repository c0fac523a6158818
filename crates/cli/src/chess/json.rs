//! A problem's JSON document, written twin by twin, so that only one solution is held at a time.

use std::io::{self, Write};

use fairyland_popeye::internal::{heading_report, twin_report};
use fairyland_popeye::{Problem, Twin};
use fairyland_prover::Solution;

use super::desk::Event;

/// How much text gathers before it is passed on. All but a huge document so come in one piece.
const PIECE: usize = 1 << 20;

/// The same document as [`Problem::report`] gives.
pub struct Document<'a> {
    problem: &'a Problem,
    /// The twin in hand, and what has been found for it.
    twin: Option<(&'a Twin, Solution)>,
    complete_twins: usize,
    out: Pieces<'a>,
}

impl<'a> Document<'a> {
    pub fn new(problem: &'a Problem, emit: &'a (dyn Fn(Event) + Sync)) -> Self {
        let mut bytes = serde_json::to_vec(&heading_report(problem)).unwrap_or_default();
        // The closing brace comes after the twins.
        bytes.pop();
        bytes.extend(br#","twins":["#);
        Self { problem, twin: None, complete_twins: 0, out: Pieces { bytes, emit } }
    }

    /// Starts a twin, and writes the one before.
    pub fn twin(&mut self, twin: &'a Twin, blank: Solution) {
        self.end_twin(",");
        self.twin = Some((twin, blank));
    }

    pub fn solution(&mut self) -> Option<&mut Solution> {
        self.twin.as_mut().map(|(_, solution)| solution)
    }

    pub fn close(mut self) {
        self.end_twin("");
        let is_complete = self.complete_twins == self.problem.twins().len();
        self.out.bytes.extend(format!("],\"complete\":{is_complete}}}\n").bytes());
        self.out.pass_on();
    }

    fn end_twin(&mut self, separator: &str) {
        let Some((twin, solution)) = self.twin.take() else { return };
        self.complete_twins += usize::from(solution.complete);
        // Neither a report nor this writer can fail.
        let _ = serde_json::to_writer(&mut self.out, &twin_report(self.problem, twin, &solution));
        self.out.bytes.extend(separator.bytes());
    }
}

struct Pieces<'a> {
    bytes: Vec<u8>,
    emit: &'a (dyn Fn(Event) + Sync),
}

impl Pieces<'_> {
    fn pass_on(&mut self) {
        (self.emit)(Event::Text(String::from_utf8_lossy(&self.bytes).into_owned()));
        self.bytes.clear();
    }
}

impl Write for Pieces<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.extend(bytes);
        // After an ASCII byte, no character is cut in two.
        if self.bytes.len() >= PIECE && self.bytes.last().is_some_and(u8::is_ascii) {
            self.pass_on();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
