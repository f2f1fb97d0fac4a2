//! `fireteam replay`.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;

use super::Failure;
use super::output::json_line;
use crate::content::Library;
use crate::saves::Save;
use crate::tui::{self, Start};

#[derive(clap::Args)]
pub(super) struct Args {
    /// A replay, or a save
    file: PathBuf,
    /// Print its result as `match --json` did, in place of viewing it
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, library: Library, out: &mut impl Write) -> Result<(), Failure> {
        if !self.json && std::io::stdout().is_terminal() {
            return Ok(tui::run(Start::Replay(self.file), library)?);
        }
        let summary = Save::open(&self.file)?.label.summary;
        Ok(if self.json { json_line(out, &summary) } else { writeln!(out, "{summary}") }?)
    }
}
