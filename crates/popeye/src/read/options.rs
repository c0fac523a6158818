//! The list after `option`.

use std::time::Duration;

use fairyland_pieces::Side;
use fairyland_prover::Duplex;
use fairyland_rules::{EnPassant, Setup};
use fairyland_source::Fault;

use super::reader::Reader;
use super::words::Word;
use crate::settings::Settings;

impl Reader<'_> {
    /// Reads one or more options. Those about the position's past go to `setup`.
    pub(super) fn options(
        &mut self,
        settings: &mut Settings,
        setup: &mut Setup,
    ) -> Result<(), Fault> {
        let mut next = Some(self.listed("option")?.ok_or_else(|| self.unknown("option"))?);
        while let Some((keyword, word)) = next {
            let options = &mut settings.options;
            match keyword.id() {
                "Variations" => options.variations = true,
                "NoThreat" => options.no_threat = true,
                "NoShortVariations" => options.no_short_variations = true,
                "Try" => options.refutations = options.refutations.max(1),
                "Defence" => options.refutations = self.number(0)?,
                "SetPlay" => options.set_play = true,
                "PostKeyPlay" => options.post_key_play = true,
                "Quodlibet" => options.quodlibet = true,
                "Duplex" => options.duplex = duplex(options.duplex, Duplex::Both, word)?,
                "HalfDuplex" => options.duplex = duplex(options.duplex, Duplex::Half, word)?,
                "MaxSolutions" => options.max_solutions = Some(self.number(1)? as usize),
                "StopOnShortSolutions" => options.stop_on_short_solutions = true,
                "WhiteToPlay" => settings.white_to_play = true,
                "NoBoard" => settings.no_board = true,
                "NoWk" => settings.kingless[Side::White] = true,
                "NoBk" => settings.kingless[Side::Black] = true,
                "MoveNumbers" => settings.move_numbers = true,
                "StartMoveNumber" => {
                    settings.start_move = Some(self.number(0)? as usize);
                    settings.move_numbers = true;
                }
                "UpToMoveNumber" => {
                    settings.last_move = Some(self.number(1)? as usize);
                    settings.move_numbers = true;
                }
                "MaxTime" => settings.max_time = Some(Duration::from_secs(self.number(1)?.into())),
                "NoCastling" => setup.no_castling.extend(self.squares()?),
                "EnPassant" => setup.en_passant = Some(self.en_passant(word)?),
                // They change no answer. The first two may take a number.
                "Intelligent" | "Beep" => _ = self.words.next_if(|n| n.text.parse::<u32>().ok()),
                "WriteGrid" | "SuppressGrid" => {}
                _ => return Err(self.unsupported("option", keyword, word)),
            }
            next = self.listed("option")?;
        }
        self.open_list = Some("option");
        Ok(())
    }

    fn en_passant(&mut self, option: Word<'_>) -> Result<EnPassant, Fault> {
        match self.squares()?[..] {
            [_, ref passed @ .., arrival] if (1..=2).contains(&passed.len()) => {
                Ok(EnPassant::new(passed.iter().copied(), arrival))
            }
            _ => Err(option
                .fault("en passant needs the squares that the pawn left, passed and reached")
                .with_hint("for example `d7d6d5`")),
        }
    }
}

fn duplex(old: Duplex, new: Duplex, word: Word<'_>) -> Result<Duplex, Fault> {
    if old == Duplex::Off || old == new {
        Ok(new)
    } else {
        Err(word.fault("a problem cannot be both a duplex and half of one"))
    }
}
