//! Stipulations, plain and structured, and which options apply to them.

use fairyland_pieces::{Language, Side};
use fairyland_prover::{Duplex, Order, Play, Problem, Stipulation};
use fairyland_rules::Setup;
use fairyland_source::Fault;

use super::reader::Reader;
use crate::keywords::spelling;
use crate::settings::Settings;
use crate::write::not_applicable;

/// How a structured stipulation says "capture zugzwang".
const CAPTURE_ZUGZWANG: &str = "/1d[x]a{!+}";

/// The structured forms that are a plain stipulation: what stands before and after the goal, the
/// plain form's prefix and suffix, and the half-moves for `n` moves as `a * n + b`.
const FORMS: [(&str, &str, &str, &str, i64, i64); 8] = [
    ("a[1a[", "]d]d", "semi-r", "", 2, -1),
    ("s[1d[", "]a]", "ser-s", "", 1, 0),
    ("s[1a[", "]d]", "ser-h", "", 1, 0),
    ("a[", "]d", "", "", 2, -1),
    ("ad[", "]", "s", "", 2, 0),
    ("hh[", "]", "h", "", 2, 0),
    ("h[", "]h", "h", ".5", 2, 1),
    ("s[", "]", "ser-", "", 1, 0),
];

#[derive(Clone, Debug)]
pub(super) struct Stipulated {
    stipulation: Stipulation,
    /// The text of a structured stipulation, and whether it gives the colours each other's roles.
    structured: Option<(String, bool)>,
}

impl Reader<'_> {
    pub(super) fn stipulation(&mut self) -> Result<Stipulated, Fault> {
        let word = self.words.expect("a stipulation", Some)?;
        let stipulation = word.text.parse().or_else(|fault: Fault| {
            // The number of moves may stand apart, as in `h# 2`.
            let joined = self.words.next_if(|moves| [word.text, moves.text].concat().parse().ok());
            joined.ok_or_else(|| word.blame(fault))
        })?;
        Ok(Stipulated { stipulation, structured: None })
    }

    pub(super) fn structured_stipulation(&mut self) -> Result<Stipulated, Fault> {
        let colour = self.listed("colour")?.filter(|(c, _)| ["White", "Black"].contains(&c.id()));
        let (colour, _) = colour.ok_or_else(|| self.words.expected("the side that starts"))?;
        let dash = self.words.next_if(|word| (word.text == "-").then_some("-")).unwrap_or_default();
        let word = self.words.expect("a structured stipulation", Some)?;
        let text = [dash, word.text].concat();
        let stipulation = plain_form(&text.to_ascii_lowercase()).ok_or_else(|| {
            word.fault("this structured stipulation is not supported")
                .with_hint("only those that a plain `stipulation` can say are")
        })?;
        let named = if colour.id() == "White" { Side::White } else { Side::Black };
        let is_exchanged = (named != stipulation.starter()) != stipulation.half_move;
        let caption = format!("{} {text}", colour.spelling(self.language));
        Ok(Stipulated { stipulation, structured: Some((caption, is_exchanged)) })
    }
}

fn plain_form(text: &str) -> Option<Stipulation> {
    let (has_dash, text) = text.strip_prefix('-').map_or((false, text), |rest| (true, rest));
    let (lengths, branch) = text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != ':')?);
    let (exact, length) = match lengths.split_once(':') {
        Some((least, most)) => ((least == most).then_some("exact-")?, most),
        None => ("", lengths),
    };
    let plies = i64::from(length.parse::<u32>().ok()?);
    FORMS.into_iter().find_map(|(before, after, prefix, suffix, factor, addend)| {
        let goal = match branch.strip_prefix(before)?.strip_suffix(after)? {
            CAPTURE_ZUGZWANG => "xz",
            // What follows must not be taken for part of the play or of the number.
            goal => {
                Some(goal).filter(|goal| format!("{goal}1").parse().is_ok_and(is_direct_in_one))?
            }
        };
        let fits = (plies - addend) % factor == 0 && has_dash != suffix.is_empty();
        let moves = (plies - addend) / factor;
        format!("{exact}{prefix}{goal}{moves}{suffix}").parse().ok().filter(|_| fits)
    })
}

fn is_direct_in_one(stipulation: Stipulation) -> bool {
    stipulation.to_string() == format!("{}1", stipulation.goal)
}

impl Stipulated {
    pub fn is_structured(&self) -> bool {
        self.structured.is_some()
    }

    /// The stipulation once `WhiteToPlay` has taken half a move off it, if that applies.
    fn shortened(&self) -> Option<Stipulation> {
        let mut stipulation = self.stipulation;
        let is_help_play = stipulation.order == Order::Alternating && !stipulation.is_battle();
        (is_help_play && !stipulation.half_move).then(|| {
            (stipulation.moves, stipulation.half_move) = (stipulation.moves - 1, true);
            stipulation
        })
    }

    /// As Popeye prints it.
    pub fn caption(&self, settings: &Settings) -> String {
        if let Some((text, _)) = &self.structured {
            return text.clone();
        }
        let mut shown =
            self.shortened().filter(|_| settings.white_to_play).unwrap_or(self.stipulation);
        shown.exact &= shown.introduction == 0 && shown.moves + u32::from(shown.half_move) > 1;
        // With no move of White's left to bind, the two kinds of reflex play are one.
        if shown.play == Play::SemiReflex && shown.moves == 1 && settings.options.post_key_play {
            shown.play = Play::Reflex;
        }
        shown.to_string()
    }

    /// The problem to solve, and a notice for each option that does not apply to it.
    pub fn problem(
        &self,
        setup: Setup,
        settings: &Settings,
        language: Language,
    ) -> (Problem, Vec<String>) {
        let shortened = self.shortened().filter(|_| settings.white_to_play);
        let mut problem = Problem::new(setup, shortened.unwrap_or(self.stipulation));
        let (mut options, mut notices) = (settings.options.clone(), Vec::new());
        let mut keep_if = |is_set: &mut bool, applies: bool, option| {
            if *is_set && !applies {
                notices.push(not_applicable(spelling("option", option, language), language));
            }
            *is_set &= applies;
        };
        let play = self.stipulation.play;
        let is_tree = fairyland_prover::internal::is_tree(&self.stipulation);
        keep_if(&mut options.quodlibet, is_tree && play != Play::Direct, "Quodlibet");
        keep_if(&mut { settings.white_to_play }, shortened.is_some(), "WhiteToPlay");
        keep_if(&mut options.post_key_play, is_tree, "PostKeyPlay");
        if !is_tree {
            options.refutations = 0;
        }
        if let Some((_, true)) = self.structured {
            options.duplex = match options.duplex {
                Duplex::Off => Duplex::Half,
                Duplex::Half => Duplex::Off,
                both => both,
            };
        }
        problem.options = options;
        (problem, notices)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pretty_assertions::assert_eq;

    #[test]
    fn structured_forms_become_plain_ones() {
        for (structured, plain) in [
            ("8hh[/1d[x]a{!+}]", Some("hxz4")),
            ("-5h[/1d[x]a{!+}]h", Some("hxz2.5")),
            ("3a[#]d", Some("#2")),
            ("4:4ad[=]", Some("exact-s=2")),
            ("6s[1d[#]a]", Some("ser-s#6")),
            ("5s[ze4]", Some("ser-ze45")),
            ("3hh[#]", None),
            ("3a[h#]d", None),
            ("3a[#1]d", None),
            ("3:5s[#]", None),
        ] {
            assert_eq!(plain_form(structured).map(|s| s.to_string()).as_deref(), plain);
        }
    }
}
