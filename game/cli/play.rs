//! `fireteam play`.

use std::path::PathBuf;

use super::Failure;
use crate::battle::bots::Entrant;
use crate::content::Library;
use crate::levels::{self, Level};
use crate::tui::{self, Clock, Start};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The level to play
    #[arg(required_unless_present = "resume")]
    level: Option<String>,
    /// Who plays red, in place of the level's choice
    #[arg(long, value_name = "PLAYER")]
    enemy: Option<Entrant>,
    /// The classes of your soldiers, in place of the level's
    #[arg(long, value_name = "CLASS,...", value_delimiter = ',')]
    squad: Option<Vec<String>>,
    /// The same for the enemy
    #[arg(long, value_name = "CLASS,...", value_delimiter = ',')]
    enemy_squad: Option<Vec<String>>,
    /// When time passes
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    clock: Clock,
    /// The seed of the dice and the AI [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play on from a save
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["level", "enemy", "squad", "enemy_squad", "clock", "seed"])]
    resume: Option<PathBuf>,
}

impl Args {
    pub fn run(self, mut library: Library) -> Result<(), Failure> {
        if let Some(save) = self.resume {
            return Ok(tui::run(Start::Resume(save), library)?);
        }
        let level = levels::open(&self.level.unwrap_or_default(), &mut library)?;
        let level = Level::load(&level, &library)?.with_squads(&[self.squad, self.enemy_squad], &library)?.file;
        Ok(tui::run(Start::Play { level, enemy: self.enemy, clock: self.clock, seed: self.seed }, library)?)
    }
}
