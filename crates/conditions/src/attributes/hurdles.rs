//! Hoppers that act on their hurdles: they recolour them, or make them move.

use smallvec::SmallVec;

use super::{BUL, DOB, HURDLE_COLOUR_CHANGING};
use crate::colour::reverse_colour;
use crate::prelude::*;

/// In the order in which they are installed.
const ALL: [Attribute; 3] = [HURDLE_COLOUR_CHANGING, BUL, DOB];

/// The rule is unsettled for a side that has or may get such a hopper, so its effects count as plain.
const RECOLOURING: Guarantees = Guarantees::ONLY_ADDS_EFFECTS.and(Guarantees::PLAIN_EFFECTS);

pub(super) struct HurdleColourChanging;

impl AttributeRule for HurdleColourChanging {
    const KEYWORD: Spelling =
        ["HurdleColourChanging", "SprungbockFarbeWechselnd", "CouleurEchangeantSautoir"];
    const PREFIX: Spelling = ["hcc", "sfw", "ces"];
    const DESCRIPTION: &'static str =
        "Changes the colour of each unit that it uses as a hurdle, unless that is royal.";
    const PRINTED_AT: u16 = 270;

    fn install<S: SquareSet>(rules: &mut Builder<S>, flag: Flag) -> Result<(), Error> {
        install(rules, HURDLE_COLOUR_CHANGING, flag)
    }

    fn preserves() -> Guarantees {
        RECOLOURING
    }
}

/// Bul if the hurdle moves as the hopper does, and otherwise Dob.
pub(super) struct HurdleMoving<const AS_HOPPER: bool>;

impl<const AS_HOPPER: bool> AttributeRule for HurdleMoving<AS_HOPPER> {
    const KEYWORD: Spelling = [if AS_HOPPER { "Bul" } else { "Dob" }; 3];
    const PREFIX: Spelling = [if AS_HOPPER { "b" } else { "d" }; 3];
    const DESCRIPTION: &'static str = if AS_HOPPER {
        "After it hops, its hurdle must move as the hopper does, without capturing. If that is impossible, it neither moves nor checks."
    } else {
        "After it hops, its hurdle must make a move of its own, without capturing. If that is impossible, it neither moves nor checks."
    };
    const PRINTED_AT: u16 = if AS_HOPPER { 500 } else { 510 };

    fn install<S: SquareSet>(rules: &mut Builder<S>, flag: Flag) -> Result<(), Error> {
        // The trial takes the king, so nothing in it can ask about this check again.
        rules.checks(move |state, side, capture| {
            !state.unit_on(capture.from).has(flag) || state.trial(side, capture, &mut |_, _| true)
        });
        install(rules, Attribute::of::<Self>(), flag)
    }

    fn preserves() -> Guarantees {
        Guarantees::ONLY_RESTRICTS
    }
}

/// One unit may have two of the attributes, so the first that is in play installs what they share.
fn install<S: SquareSet>(rules: &mut Builder<S>, own: Attribute, flag: Flag) -> Result<(), Error> {
    if rules.units().any(|unit| unit.has(BUL) && unit.has(DOB)) {
        return Err(Error::Undefined("no unit can be both Bul and Dob".into()));
    }
    // A pawn may gain the attribute as it promotes.
    rules.unsettled_units(move |state, side| {
        state.units(side).filter(|square| {
            let unit = state.unit_on(square);
            unit.has(flag) || state.rules.is_pawn(unit.kind())
        })
    });
    let used = ALL.map(|it| Some(it).filter(|&it| rules.units().any(|unit| unit.has(it))));
    if used.into_iter().flatten().next() != Some(own) {
        return Ok(());
    }
    let flags = used.map(|attribute| attribute.map(|it| rules.attribute(it)));
    offer_with_promotions(rules, flags);
    rules.effect(Stage::Board, move |state, turn| {
        let [recolours, is_bul, is_dob] = flags.map(|it| it.is_some_and(|it| turn.mover.has(it)));
        if !(recolours || is_bul || is_dob) {
            return true;
        }
        choose_hurdles(state, turn).iter().all(|hurdle| {
            if recolours {
                reverse_colour(state, hurdle, Cause::Influence);
            }
            let kind = if is_bul { turn.candidate.power } else { state.unit_on(hurdle).kind() };
            !(is_bul || is_dob) || move_hurdle(state, turn, hurdle, kind)
        })
    });
    Ok(())
}

/// A pawn promotes to a hopper with the attributes that one of that kind has in the diagram.
fn offer_with_promotions<S: SquareSet>(rules: &mut Builder<S>, flags: [Option<Flag>; 3]) {
    let mut models: Vec<_> =
        rules.units().map(|unit| (unit.piece.clone(), ALL.map(|it| unit.has(it)))).collect();
    models.sort_by(|one, other| (one.0.name(), one.1).cmp(&(other.0.name(), other.1)));
    models.dedup();
    rules.after_promotion(move |state, square, turn| {
        let unit = state.unit_on(square);
        let mut offered = models.iter().filter(|model| model.0 == *state.rules.piece(unit.kind()));
        let choice = turn.choose(offered.clone().count().max(1));
        let Some((_, has)) = offered.nth(choice) else { return };
        let gained = flags.into_iter().zip(has).filter_map(|(flag, &has)| flag.filter(|_| has));
        let promoted = gained.fold(unit, PackedUnit::with);
        if promoted != unit {
            state.replace(square, promoted, Cause::Promotion);
        }
    });
}

/// The hurdles of the move being played. It branches if it has several routes over different ones.
fn choose_hurdles<S: SquareSet>(state: &State<'_, S>, turn: &mut Turn) -> S {
    let played = turn.candidate;
    let hop =
        if played.is_compound() { Candidate { to: played.extra[0], ..played } } else { played };
    let mut choices: SmallVec<[S; 4]> = SmallVec::new();
    for route in state.routes_played(turn.side, hop) {
        if !choices.contains(&route.occupied) {
            choices.push(route.occupied);
        }
    }
    let hurdles = choices.get(turn.choose(choices.len().max(1))).copied().unwrap_or(S::EMPTY);
    S::from_squares(hurdles.iter().filter_map(|hurdle| state.destination_of(hurdle)))
}

/// Branches over the quiet moves of `kind` from `hurdle`. False if there is none.
fn move_hurdle<S: SquareSet>(
    state: &mut State<'_, S>,
    turn: &mut Turn,
    hurdle: Sq,
    kind: Kind,
) -> bool {
    let unit = state.unit_on(hurdle);
    let owner = if unit.belongs_to(turn.side) { turn.side } else { !turn.side };
    let arrivals = state.with_list(|state, list| {
        let side = if kind == unit.kind() { owner } else { turn.side };
        state.add_moves_as(
            side,
            hurdle,
            Power { captures: false, ..Power::of(kind, hurdle) },
            list,
        );
        S::from_squares(list.iter().map(|quiet| quiet.to))
    });
    let Some(to) = turn.choose_square(arrivals, false) else { return false };
    state.shift(hurdle, to, Cause::Influence);
    let promotes = |side| unit.belongs_to(side) && state.is_due_to_promote(side, to);
    !Side::BOTH.into_iter().any(promotes) || state.promote(to, turn.side, turn)
}
