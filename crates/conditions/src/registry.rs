//! The one list of the built-in rules.

use crate::prelude::*;
use crate::{attributes, board, borrowers, check, colour, moves, observation};
use crate::{powers, promotion, rebirth, removal, restriction, royalty, selection, transformation};

const BOARD: &str = "The board";
const PROMOTION: &str = "Promotion and the game array";
const OBSERVATION: &str = "Paralysis and observation";
const RESTRICTION: &str = "Forbidden moves";
const SELECTION: &str = "Compulsory moves";
const POWERS: &str = "Borrowed powers";
const MOVES: &str = "New moves";
const CIRCE: &str = "Circe";
const ANTICIRCE: &str = "Anticirce";
const REBIRTH: &str = "Other rebirths";
const TRANSFORMATION: &str = "Changes of kind";
const COLOUR: &str = "Changes of colour";
const REMOVAL: &str = "Removals";
const ROYALTY: &str = "Royalty";
const CHECK: &str = "Check and mate";

/// The rows are in the order of their hooks in a layer, and of their effects in a stage. The number
/// is a row's place among the conditions printed under a diagram, which is Popeye's. Then comes
/// the family that reference lists put it in.
#[rustfmt::skip]
static CONDITIONS: &[(u16, &str, &[Keyword])] = &[
    (100, BOARD, board::cylinder::KEYWORDS),
    (400, BOARD, board::grid::KEYWORDS),
    (600, BOARD, board::imitator::KEYWORDS),
    (350, BOARD, board::monochrom_chess::KEYWORDS),
    (340, BOARD, board::bichrom_chess::KEYWORDS),
    (510, BOARD, board::edge_mover::KEYWORDS),
    (620, BOARD, board::holes::KEYWORDS),
    (3950, BOARD, board::alice::KEYWORDS),

    (520, PROMOTION, promotion::game_array::CHINESE_KEYWORDS),
    (3520, PROMOTION, promotion::game_array::MARINE_KEYWORDS),
    (3600, PROMOTION, promotion::game_array::ARGENTINIAN_KEYWORDS),
    (2110, PROMOTION, promotion::squares::KEYWORDS),
    (2810, PROMOTION, promotion::normal_pawn::KEYWORDS),
    (1700, PROMOTION, promotion::glasgow::KEYWORDS),
    (1900, PROMOTION, promotion::prom_only::KEYWORDS),

    (300, OBSERVATION, observation::madrasi::KEYWORDS),
    (1600, OBSERVATION, observation::functionary::KEYWORDS),
    (1800, OBSERVATION, observation::isardam::KEYWORDS),
    (510, OBSERVATION, observation::support::KEYWORDS),
    (2060, OBSERVATION, observation::central::KEYWORDS),
    (2110, OBSERVATION, observation::woozles::KEYWORDS),
    (2120, OBSERVATION, observation::eiffel::KEYWORDS),
    (2140, OBSERVATION, observation::shielded_kings::KEYWORDS),
    (3610, OBSERVATION, observation::partial_paralysis::KEYWORDS),
    (3630, OBSERVATION, observation::pepo::KEYWORDS),
    (3640, OBSERVATION, observation::cast::KEYWORDS),
    (3670, OBSERVATION, observation::multi_captures::KEYWORDS),
    (3690, REBIRTH, rebirth::immobilio::KEYWORDS),

    (500, RESTRICTION, restriction::koeko::KEYWORDS),
    (1150, RESTRICTION, restriction::koeko::NEW_KEYWORDS),
    (2870, RESTRICTION, restriction::koeko::ANTI_KEYWORDS),
    (2750, RESTRICTION, restriction::bgl::KEYWORDS),
    (3800, RESTRICTION, restriction::fuddled::KEYWORDS),
    (3100, RESTRICTION, restriction::disparate::KEYWORDS),
    (3400, RESTRICTION, restriction::patience::KEYWORDS),
    (520, RESTRICTION, restriction::no_capture::KEYWORDS),
    (3620, CHECK, check::lese_majeste::KEYWORDS),

    (3530, SELECTION, selection::back_home::KEYWORDS),
    (700, SELECTION, selection::mummer::KEYWORDS),
    (1010, SELECTION, selection::follower::KEYWORDS),
    (2610, SELECTION, selection::follower::SYNCHRON_KEYWORDS),
    (1020, SELECTION, selection::duellist::KEYWORDS),
    (1450, SELECTION, selection::forced_square::KEYWORDS),
    (3750, SELECTION, selection::dister::KEYWORDS),

    (1000, POWERS, powers::transmuting::KEYWORDS),
    (2800, POWERS, powers::annan::KEYWORDS),
    (3660, POWERS, powers::transmission::KEYWORDS),
    (3680, POWERS, powers::annan::NANNA_KEYWORDS),
    (3540, POWERS, powers::partners::KEYWORDS),
    (3670, POWERS, powers::partners::REFLECTION_KEYWORDS),
    (3830, POWERS, powers::power_transfer::KEYWORDS),
    (3690, POWERS, powers::bolero::KEYWORDS),
    (990, POWERS, powers::vaulting::REFLECTIVE_KEYWORDS),
    (2830, POWERS, powers::vaulting::KEYWORDS),
    (2000, REBIRTH, rebirth::mars::KEYWORDS),
    (2400, REBIRTH, rebirth::mars::ANTI_KEYWORDS),
    (2050, REBIRTH, rebirth::plus::KEYWORDS),
    (550, REBIRTH, rebirth::circe::immune::KEYWORDS),
    (2850, REBIRTH, rebirth::geneva::KEYWORDS),
    (3650, CIRCE, rebirth::circe::last_capture::KEYWORDS),

    (2100, MOVES, moves::messigny::KEYWORDS),
    (2600, MOVES, moves::take_and_make::KEYWORDS),
    (3660, MOVES, moves::make_and_take::KEYWORDS),
    (2900, MOVES, moves::castling_chess::KEYWORDS),
    (3650, MOVES, moves::bicaptures::KEYWORDS),
    (3680, MOVES, moves::all_in::KEYWORDS),
    (3694, REBIRTH, rebirth::danger_circe::KEYWORDS),
    (3640, MOVES, moves::castling_chess::ROKAGOGO_KEYWORDS),
    (3310, MOVES, moves::exchange_castling::KEYWORDS),

    (3750, BOARD, board::role_exchange::KEYWORDS),
    (3760, MOVES, moves::series_capture::KEYWORDS),

    // With effects from `Stage::Arrival` to `Stage::Transformation`.
    (1500, TRANSFORMATION, transformation::chameleon::KEYWORDS),
    (2850, TRANSFORMATION, transformation::frankfurt::PROTEAN_KEYWORDS),
    (3780, TRANSFORMATION, transformation::frankfurt::KEYWORDS),
    (3250, TRANSFORMATION, transformation::football::KEYWORDS),
    (2160, TRANSFORMATION, transformation::line_chameleon::KEYWORDS),
    (1330, TRANSFORMATION, transformation::norsk::KEYWORDS),
    (3200, REBIRTH, rebirth::ghost::KEYWORDS),
    (1300, TRANSFORMATION, transformation::relegation::KEYWORDS),
    (1100, TRANSFORMATION, transformation::einstein::KEYWORDS),
    (3550, TRANSFORMATION, transformation::snek::KEYWORDS),
    (2300, PROMOTION, promotion::single_box::KEYWORDS),

    // In `Stage::Mover`.
    (3300, TRANSFORMATION, transformation::kobul::KEYWORDS),
    (3720, REMOVAL, removal::breton::KEYWORDS),
    (3692, RESTRICTION, restriction::pad::KEYWORDS),
    (1200, ANTICIRCE, rebirth::circe::ANTI_KEYWORDS),
    (1400, COLOUR, colour::andernach::KEYWORDS),
    (950, COLOUR, colour::tibet::KEYWORDS),
    (1360, COLOUR, colour::far_half::TRAITOR_KEYWORDS),
    (3770, COLOUR, colour::far_half::DARK_SIDE_KEYWORDS),
    (310, COLOUR, colour::volage::KEYWORDS),
    (2860, COLOUR, colour::chameleon_pursuit::KEYWORDS),
    (800, COLOUR, colour::magic_squares::KEYWORDS),

    // In `Stage::Board`.
    (2350, MOVES, moves::oscillating_kings::KEYWORDS),
    (200, CIRCE, rebirth::circe::KEYWORDS),
    (900, REBIRTH, rebirth::sentinelles::KEYWORDS),
    (2700, COLOUR, colour::masand::KEYWORDS),

    // In `Stage::Last`.
    (3790, COLOUR, colour::anda::KEYWORDS),
    (3740, TRANSFORMATION, transformation::influencer::KEYWORDS),
    (2050, BOARD, board::revolving::BOARD_KEYWORDS),
    (2130, BOARD, board::revolving::CENTRE_KEYWORDS),
    (3710, REMOVAL, removal::lost_pieces::KEYWORDS),
    // Its effect ends `Stage::Transformation`, and it leaves pawns the moves that others gave them.
    (3510, BOARD, board::wormholes::KEYWORDS),

    // These judge what the others have made of a position.
    (2410, ROYALTY, royalty::dynasty::KEYWORDS),
    (2050, ROYALTY, royalty::extinction::KEYWORDS),
    (2910, ROYALTY, royalty::losing::KEYWORDS),
    (2010, ROYALTY, royalty::royal_square::KEYWORDS),
    (1110, CHECK, check::bicolores::KEYWORDS),
    (2020, CHECK, check::brunner::KEYWORDS),
    (2200, CHECK, check::amu::KEYWORDS),
    (2500, CHECK, check::sat::KEYWORDS),
    (3350, OBSERVATION, observation::superguards::KEYWORDS),
    (3500, CHECK, check::republican::KEYWORDS),
    (2320, CHECK, check::anti_kings::KEYWORDS),
    (1010, CHECK, check::vogtlaender::KEYWORDS),
    (3696, CHECK, check::mate_colour::KEYWORDS),
    (2310, CHECK, check::king_field::KEYWORDS),
    (2130, CHECK, check::must_check::KEYWORDS),
    (1810, CHECK, check::checkless::KEYWORDS),
    (1910, CHECK, check::exclusive::KEYWORDS),
];

/// Every built-in condition and attribute. A program may add its own.
pub fn registry() -> Registry {
    let mut registry = Registry::new();
    for &(printed_at, family, keywords) in CONDITIONS {
        registry.add_family(family, printed_at, keywords);
    }
    for &attribute in attributes::ALL {
        registry.add_attribute(attribute);
    }
    registry
}

/// The rules of the built-in pieces that the piece language cannot describe.
pub fn piece_rules() -> Vec<PieceRule> {
    vec![
        PieceRule::new(Piece::borrows, borrowers::Borrowers),
        PieceRule::new(Piece::needs_enemy_hurdles, crate::enemy_hurdles::EnemyHurdles),
    ]
}
