//! `fireteam match`.

use std::fs;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use super::bot::BotTime;
use super::output::json_line;
use super::{Failure, interrupt, note};
use crate::battle::bots::{Bots, Entrant};
use crate::battle::report::{Summary, log_tick};
use crate::battle::{Battle, Scenario};
use crate::content::Library;
use crate::levels;
use crate::saves::{Recording, Save};
use crate::sim::{Side, Tick};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The level to fight on
    #[arg(required_unless_present = "resume")]
    level: Option<String>,
    /// Who plays blue [default: the level's choice, or balanced]
    #[arg(long, value_name = "PLAYER")]
    blue: Option<Entrant>,
    /// Who plays red [default: the level's choice, or balanced]
    #[arg(long, value_name = "PLAYER")]
    red: Option<Entrant>,
    /// The seed of the dice and the AI
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Write every event and decision to a file, as JSON lines
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Write a replay
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Stop at this tick, of which there are ten a second
    #[arg(long, value_name = "TICK")]
    stop_at: Option<Tick>,
    /// Write a save when the match stops or is interrupted
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Also write the save every so many ticks
    #[arg(long, value_name = "TICKS", requires = "save", value_parser = clap::value_parser!(u32).range(1..))]
    save_every: Option<Tick>,
    /// Go on from a save, with its own players unless others are given
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["level", "seed"])]
    resume: Option<PathBuf>,
    #[command(flatten)]
    bot_time: BotTime,
}

impl Args {
    pub fn run(self, mut library: Library, out: &mut impl Write) -> Result<(), Failure> {
        self.check_outputs()?;
        let stop = interrupt::flag()?;
        let (mut battle, past) = match &self.resume {
            Some(path) => self.resumed(path, &library).map(|(battle, save)| (battle, Some(save)))?,
            None => (self.begun(&mut library)?, None),
        };
        let mut log = self.log.as_deref().map(Log::create).transpose()?;
        let mut bots = Bots::start(&mut battle, self.entrants(), self.bot_time.manners());
        let mut logged = log.iter_mut().filter(|_| past.is_none()).try_for_each(|log| log.add(&battle));
        let is_recorded = self.save.is_some() || self.record.is_some();
        if !is_recorded && log.is_none() {
            battle.hush();
        }
        let mut recording =
            is_recorded.then(|| past.as_ref().map_or_else(|| Recording::begin(&battle), |save| save.recording.clone()));
        let save = |battle: &Battle, recording: &Recording| {
            let mut save = Save::of(battle, recording);
            if let Some(past) = &past {
                save.label.human = past.label.human.filter(|side| self.entrants()[*side as usize].is_none());
                save.label.notes.clone_from(&past.label.notes);
            }
            save
        };

        while logged.is_ok() && !self.is_done(&battle) {
            let before = battle.sim().tick();
            bots.step(&mut battle, &stop);
            if battle.sim().tick() > before {
                logged = log.iter_mut().try_for_each(|log| log.add(&battle));
                recording.iter_mut().for_each(|recording| recording.take_in(&battle));
            }
            if stop.load(Ordering::Relaxed) {
                break;
            }
            if let Some(((path, recording), every)) = self.save.as_ref().zip(recording.as_ref()).zip(self.save_every)
                && battle.sim().tick().is_multiple_of(every)
                && let Err(fault) = save(&battle, recording).write(path)
            {
                note(format_args!("warning: {fault}"));
            }
        }

        // Each is tried whatever became of the others, and the files come first: the terminal may have gone.
        let last = recording.map(|recording| save(&battle, &recording));
        let saved = last.iter().zip(&self.save).try_for_each(|(save, path)| save.write(path));
        let recorded = last.iter().zip(&self.record).try_for_each(|(save, path)| save.write_replay(path));
        let logged = logged.and_then(|()| log.map_or(Ok(()), Log::close));
        battle.faults().for_each(note);
        let summary = Summary::of(&battle);
        let printed = if self.json { json_line(out, &summary) } else { writeln!(out, "{summary}") };
        saved.and(recorded).map_err(Failure::from).and(logged)?;
        if stop.load(Ordering::Relaxed) { Err(Failure::Interrupted) } else { Ok(printed?) }
    }

    fn is_done(&self, battle: &Battle) -> bool {
        battle.sim().outcome().is_some() || self.stop_at.is_some_and(|last| battle.sim().tick() >= last)
    }

    fn entrants(&self) -> [Option<&Entrant>; 2] {
        [self.blue.as_ref(), self.red.as_ref()]
    }

    fn check_outputs(&self) -> Result<(), Failure> {
        let mut written = [&self.log, &self.record, &self.save].into_iter().flatten();
        if written.any(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))) {
            let help = "name a log `.jsonl`, a save `.save` and a replay `.replay`";
            return Err(Failure::Usage(format!("this output is not TOML, and must not replace a level; {help}")));
        }
        let real = |path: &PathBuf| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let mut others = [&self.record, &self.save, &self.resume].into_iter().flatten().filter_map(real);
        if self.log.as_ref().and_then(real).is_some_and(|log| others.any(|other| other == log)) {
            return Err(Failure::Usage("the log needs a file of its own".to_owned()));
        }
        Ok(())
    }

    fn begun(&self, library: &mut Library) -> Result<Battle, Failure> {
        let level = levels::open(self.level.as_deref().unwrap_or_default(), library)?;
        let players = self.entrants().map(|entrant| entrant.map(Entrant::player));
        let scenario = Scenario::load(&level, players.each_ref().map(Option::as_ref), library)?;
        scenario.level.warnings.all().iter().for_each(|fault| note(format_args!("warning: {}", fault.summary())));
        Ok(Battle::new(scenario, self.seed))
    }

    fn resumed(&self, path: &Path, library: &Library) -> Result<(Battle, Save), Failure> {
        let (mut battle, save) = Save::resume(path)?;
        for (side, entrant) in Side::FIGHTING.into_iter().zip(self.entrants()).filter(|_| !save.label.is_over) {
            match entrant {
                Some(entrant) => battle.hand_over(side, &entrant.player(), library)?,
                None if battle.outsider(side).is_some() => {
                    let fault =
                        format!("a bot was playing {side}, and a save starts no program; say who plays with --{side}");
                    return Err(Failure::Usage(fault));
                }
                None => {}
            }
        }
        Ok((battle, save))
    }
}

struct Log<'a> {
    path: &'a Path,
    file: BufWriter<fs::File>,
}

impl<'a> Log<'a> {
    fn create(path: &'a Path) -> Result<Self, Failure> {
        Ok(Self { path, file: BufWriter::new(fs::File::create(path).map_err(Failure::writing(path))?) })
    }

    fn add(&mut self, battle: &Battle) -> Result<(), Failure> {
        log_tick(battle, &mut self.file).map_err(Failure::writing(self.path))
    }

    fn close(mut self) -> Result<(), Failure> {
        self.file.flush().map_err(Failure::writing(self.path))
    }
}
