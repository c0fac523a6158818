//! A solver's text for one problem, read so that order and layout do not count.

use std::collections::BTreeMap;

/// The depth of `but` in a tree, where move `n.` is at 4n and `n...` at 4n + 2.
const BUT_DEPTH: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// Each path from a first move to a last one, sorted.
    Lines(Vec<String>),
    /// The side that is not to move is in check.
    KingCapturable,
    Refused(String),
    /// The solver took too long, or printed too much.
    Unfinished,
    /// It crashed.
    Failed(String),
}

impl Answer {
    /// Any row that is no part of a solution is taken for a complaint.
    pub fn read(rows: &[String]) -> Self {
        let (mut lines, mut path) = (Vec::new(), Vec::<(usize, String)>::new());
        let text = |path: &[(usize, String)]| {
            path.iter().map(|(_, row)| row.as_str()).collect::<Vec<_>>().join(" / ")
        };
        for row in rows {
            let row = row.split_whitespace().collect::<Vec<_>>().join(" ");
            if row.is_empty() {
                continue;
            }
            let Some(depth) = depth(&row) else { return Self::complaint(&row) };
            if path.last().is_some_and(|(last, _)| *last >= depth) {
                lines.push(text(&path));
                path.retain(|(above, _)| *above < depth);
            }
            path.push((depth, row));
        }
        lines.extend((!path.is_empty()).then(|| text(&path)));
        lines.sort();
        Self::Lines(lines)
    }

    pub fn complaint(message: &str) -> Self {
        if message.contains("can capture the king") || message.contains("is in check with") {
            Self::KingCapturable
        } else {
            Self::Refused(message.into())
        }
    }

    /// What this answer has and `other` lacks, each line after `name`.
    pub fn beyond(&self, other: &Self, name: &str) -> Vec<String> {
        let lines = match (self, other) {
            (Self::Lines(own), Self::Lines(others)) => return surplus(own, others, name),
            (Self::Lines(own), _) => format!("{} lines", own.len()),
            (Self::KingCapturable, _) => "the king can be captured".into(),
            (Self::Unfinished, _) => "does not finish".into(),
            (Self::Refused(cause) | Self::Failed(cause), _) => cause.clone(),
        };
        vec![format!("{name}: {lines}")]
    }
}

fn depth(row: &str) -> Option<usize> {
    if row == "but" {
        return Some(BUT_DEPTH);
    }
    let (number, rest) = row.split_once('.')?;
    Some(4 * number.parse::<usize>().ok()? + if rest.starts_with("..") { 2 } else { 0 })
}

/// The lines that `own` has more often than `others`, whatever their blanks, each after `name`.
fn surplus(own: &[String], others: &[String], name: &str) -> Vec<String> {
    let mut counts = BTreeMap::<String, isize>::new();
    others.iter().for_each(|line| *counts.entry(line.replace(' ', "")).or_default() += 1);
    let as_surplus = |line: &String| match counts.get_mut(&line.replace(' ', "")) {
        None => Some(format!("{name}: {line}")),
        Some(count) => {
            *count -= 1;
            (*count < 0).then(|| format!("{name} repeats: {line}"))
        }
    };
    own.iter().filter_map(as_surplus).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Answer {
        Answer::read(&text.lines().map(Into::into).collect::<Vec<_>>())
    }

    #[test]
    fn a_variation_under_the_wrong_key_is_a_difference() {
        let one = read("1.Ka1-a2 !\n 1...h7-h6\n1.Ka1-b1 !\n 1...h7-h5");
        let reordered = read("1.Ka1-b1  !\n\n 1...h7-h5\n1.Ka1-a2 !\n 1...h7-h6");
        let swapped = read("1.Ka1-a2 !\n 1...h7-h5\n1.Ka1-b1 !\n 1...h7-h6");
        assert_eq!(one, reordered);
        assert_eq!(one.beyond(&swapped, "one")[0], "one: 1.Ka1-a2 ! / 1...h7-h6");
    }

    #[test]
    fn a_line_listed_twice_is_a_difference() {
        assert_eq!(
            read("1.0-0 !\n1.0-0 !").beyond(&read("1.0-0 !"), "one"),
            ["one repeats: 1.0-0 !"]
        );
    }
}
