//! `fireteam watch`.

use super::Failure;
use crate::battle::bots::Entrant;
use crate::content::Library;
use crate::levels;
use crate::tui::{self, Start};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The level to fight on [default: one match after another]
    level: Option<String>,
    /// Who plays blue [default: the level's choice, or balanced]
    #[arg(long, value_name = "PLAYER")]
    blue: Option<Entrant>,
    /// Who plays red [default: the level's choice, or balanced]
    #[arg(long, value_name = "PLAYER")]
    red: Option<Entrant>,
    /// The seed of the dice and the AI [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Args {
    pub fn run(self, mut library: Library) -> Result<(), Failure> {
        let level = self.level.map(|level| levels::open(&level, &mut library)).transpose()?;
        let players = [self.blue, self.red];
        Ok(tui::run(Start::Watch { level, players, seed: self.seed }, library)?)
    }
}
