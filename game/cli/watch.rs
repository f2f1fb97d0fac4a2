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
    #[command(flatten)]
    players: Players,
    /// The seed of the dice and the AI [default: a fresh one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(clap::Args)]
pub(super) struct Players {
    /// Who plays blue [default: the level's choice, or balanced]
    #[arg(long, value_name = "PLAYER")]
    pub blue: Option<Entrant>,
    /// Who plays red [default: the level's choice, or balanced]
    #[arg(long, value_name = "PLAYER")]
    pub red: Option<Entrant>,
}

impl Args {
    pub fn run(self, mut library: Library) -> Result<(), Failure> {
        let level = self.level.map(|level| levels::open(&level, &mut library)).transpose()?;
        let players = [self.players.blue, self.players.red];
        Ok(tui::run(Start::Watch { level, players, seed: self.seed }, library)?)
    }
}
