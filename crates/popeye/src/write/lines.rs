//! Help and series play, written as one whole solution to a line.

use fairyland_pieces::Side;
use fairyland_prover::{Mark, Node, Phase, Section};

use super::page::Page;
use super::transcript::Style;
use super::tree::write_number;

/// How far the numbering of a line has come.
#[derive(Clone, Copy)]
struct Count {
    /// The side whose moves get a number.
    leader: Side,
    number: usize,
    /// Whether the other side is still playing an introductory series, with numbers of its own.
    is_introduction: bool,
}

impl Style {
    /// Writes every line that starts with `first`.
    pub(super) fn lines(&self, out: &mut Page<'_>, section: &Section, first: &Node) {
        let stipulation = &self.stipulation;
        let is_set_play = section.phase == Phase::SetPlay;
        let is_introduction = stipulation.introduction > 0 && !is_set_play;
        let starter = if is_set_play { !section.side } else { section.side };
        let is_late = stipulation.half_move || stipulation.introduction > 0;
        let leader = if is_late { !starter } else { starter };
        let (lead, number) = match (is_set_play, stipulation.half_move) {
            (false, false) => ("", 0),
            (true, true) => ("  1...  ...", 1),
            _ => ("  1...", 1),
        };
        self.line(out, &mut lead.to_owned(), first, Count { leader, number, is_introduction });
    }

    /// Adds `node` to the line so far, and writes out each way to finish it.
    fn line(&self, out: &mut Page<'_>, line: &mut String, node: &Node, mut count: Count) {
        let start = line.len();
        let is_leader = node.played().side == count.leader;
        if is_leader && count.is_introduction {
            (count.number, count.is_introduction) = (0, false);
        }
        if is_leader || count.is_introduction {
            count.number += 1;
            write_number(line, count.number, 3);
            line.push('.');
        }
        self.signed_move(line, node);
        if node.next().is_empty() {
            let sign = if node.mark() == Some(Mark::Forced) { " ?!?" } else { "" };
            out.extend([line.as_str(), sign]);
            out.end_line();
        }
        line.push(' ');
        node.next().iter().for_each(|next| self.line(out, line, next, count));
        line.truncate(start);
    }
}
