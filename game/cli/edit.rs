//! `fireteam edit`.

use super::Failure;
use crate::content::Library;
use crate::levels::edit;
use crate::tui::{self, Start};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The level to edit. A path that ends in .toml and is not there yet begins a new one [default: a list]
    level: Option<String>,
}

impl Args {
    pub fn run(self, mut library: Library) -> Result<(), Failure> {
        let level = self.level.map(|level| edit::open(&level, &mut library)).transpose()?;
        Ok(tui::run(Start::Edit(level), library)?)
    }
}
