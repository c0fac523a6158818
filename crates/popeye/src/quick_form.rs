//! A problem that is given by a FEN and a few words, as Popeye input.

use fairyland_pieces::Side;
use fairyland_prover::{Play, Stipulation};
use fairyland_rules::Setup;

use crate::write::input_for;

/// The input for a setup and its side to move. `conditions` and `options` are English words.
pub fn quick_form(
    (setup, side): &(Setup, Side),
    stipulation: Stipulation,
    conditions: &[String],
    options: &[String],
) -> String {
    let mut text = format!("BeginProblem\nStipulation {stipulation}\n{}", input_for(setup));
    // Most FENs say `w` whoever starts, so only a `b` overrules the stipulation.
    if *side == Side::Black
        && stipulation.starter() == Side::White
        && stipulation.play != Play::Help
    {
        text += "Option HalfDuplex\n";
    }
    text.extend(conditions.iter().map(|words| format!("Condition {words}\n")));
    text.extend(options.iter().map(|words| format!("Option {words}\n")));
    text + "EndProblem\n"
}
