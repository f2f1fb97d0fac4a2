//! `fireteam play`.

use super::Failure;
use crate::ai::Player;
use crate::content::Library;
use crate::levels;
use crate::tui::{self, Clock, Start};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The level to play
    level: String,
    /// Who plays red, in place of the level's choice
    #[arg(long, value_name = "PLAYER")]
    enemy: Option<Player>,
    /// When time passes
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    clock: Clock,
    /// The seed of the dice and the AI [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Args {
    pub fn run(self, mut library: Library) -> Result<(), Failure> {
        let level = levels::open(&self.level, &mut library)?;
        Ok(tui::run(Start::Play { level, enemy: self.enemy, clock: self.clock, seed: self.seed }, library)?)
    }
}
