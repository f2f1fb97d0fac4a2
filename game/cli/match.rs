//! `fireteam match`.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::output::json_line;
use super::watch::Players;
use super::{Failure, note};
use crate::battle::report::{Summary, log_tick};
use crate::battle::{Battle, Scenario};
use crate::content::Library;
use crate::levels;
use crate::sim::Tick;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The level to fight on
    level: String,
    #[command(flatten)]
    players: Players,
    /// The seed of the dice and the AI
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Write every event and decision to a file, as JSON lines
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Stop after this many ticks, of which there are ten a second
    #[arg(long, value_name = "TICK")]
    stop_at: Option<Tick>,
}

impl Args {
    pub fn run(self, mut library: Library, out: &mut impl Write) -> Result<(), Failure> {
        let level = levels::open(&self.level, &mut library)?;
        let scenario = Scenario::load(&level, [self.players.blue.as_ref(), self.players.red.as_ref()], &library)?;
        scenario.level.warnings.all().iter().for_each(|fault| note(format_args!("warning: {}", fault.summary())));
        let mut battle = Battle::new(scenario, self.seed);
        match &self.log {
            None => self.fight(&mut battle, |_| Ok(()))?,
            Some(path) => {
                if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
                    return Err(Failure::Usage("a log is JSON, and must not replace a level; name it `.jsonl`".into()));
                }
                let failed = Failure::writing(path);
                let mut log = BufWriter::new(fs::File::create(path).map_err(&failed)?);
                self.fight(&mut battle, |battle| log_tick(battle, &mut log))
                    .and_then(|()| log.flush())
                    .map_err(failed)?;
            }
        }
        battle.faults().for_each(note);
        let summary = Summary::of(&battle);
        Ok(if self.json { json_line(out, &summary) } else { writeln!(out, "{summary}") }?)
    }

    /// Plays the battle out, showing `observe` every tick from 0.
    fn fight(&self, battle: &mut Battle, mut observe: impl FnMut(&Battle) -> io::Result<()>) -> io::Result<()> {
        observe(battle)?;
        while battle.sim().outcome().is_none() && Some(battle.sim().tick()) != self.stop_at {
            battle.step();
            observe(battle)?;
        }
        Ok(())
    }
}
