//! `fireteam train`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use atomic_write_file::AtomicWriteFile;

use super::arena::{Grounds, Jobs};
use super::output::{games_bar, table};
use super::{Failure, interrupt, note};
use crate::ai::learn::{Tunable, tuned_profile};
use crate::ai::{Doctrine, Player};
use crate::battle::arena::{MAX_GAMES, Terms, Trained, Training};
use crate::content::{Diagnostic, Kind, Library, begin_whole, count, did_you_mean, normalise, shell_word};

const CURVE_ROWS: usize = 10;
/// The fewest trials that make a row of the curve.
const ROW_TRIALS: usize = 10;
const MOVES_SHOWN: usize = 8;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The profile to start from, and the skill to train it at
    #[arg(value_name = "PROFILE")]
    player: Player,
    /// Where to write the tuned profile
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Replace that file if it is there
    #[arg(long)]
    force: bool,
    /// How many games to play, of which the last tenth are the check
    #[arg(long, value_name = "N", default_value_t = 2000)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_GAMES)))]
    games: u32,
    /// Decides the levels, the dice and the search. The same seed gives the same file
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// An opponent, beside itself and its starting self; repeat it for more
    #[arg(long, value_name = "PLAYER", default_value = "balanced")]
    against: Vec<Player>,
    /// The numbers to tune [default: all that have a min and a max]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    only: Vec<String>,
    /// The size of its steps, in percent. Try 30 for a profile that is good already
    #[arg(long, value_name = "PERCENT", default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=400))]
    step: u16,
    #[command(flatten)]
    grounds: Grounds,
    #[command(flatten)]
    jobs: Jobs,
}

impl Args {
    pub fn run(self, mut library: Library, out: &mut impl Write) -> Result<(), Failure> {
        let stop = interrupt::flag()?;
        let profile = library.open(Kind::Profile, &self.player.profile)?;
        let with_skill = |enemy: &Player| Player { skill: enemy.skill.or(self.player.skill), ..enemy.clone() };
        let others = self.against.iter().map(with_skill).filter(|enemy| *enemy != self.player);
        let pool: Vec<Player> = [self.player.clone()].into_iter().chain(others).collect();
        let venues = self.grounds.venues(&pool, &mut library)?;
        let tunables = self.chosen(venues[0].doctrine(0))?;
        // Opened now, so that a place that cannot be written is not found out an hour later.
        drop(self.create()?);

        let terms = Terms { games: self.games, seed: self.seed, jobs: self.jobs.count(), sprt: None };
        let (skill, boldness) = (self.player.skill.unwrap_or_default(), f64::from(self.step) / 100.0);
        let training = Training { profile: &profile, skill, tunables, venues, library: &library, terms, boldness };
        note(format_args!(
            "tuning {} of {} over {}",
            count(training.tunables.len(), "number"),
            self.player,
            count(self.games as usize, "game")
        ));
        let bar = games_bar(self.games.into());
        let trained = training.run(&stop, || bar.inc(1));
        bar.finish_and_clear();
        let trained = trained?;

        let tuned = tuned_profile(&profile, &training.tunables, &trained.tunables);
        let text = format!(
            "# {} games of self-play with the seed {}.\n# {}\n{}",
            trained.games,
            self.seed,
            self.verdict(&trained),
            tuned.source.text
        );
        let mut file = self.create()?;
        file.write_all(text.as_bytes()).and_then(|()| file.commit()).map_err(Failure::writing(&self.out))?;
        let rules = &training.venues[0].sample().rules;
        let written = library.clone().open_path(Kind::Profile, &self.out);
        if let Err(faults) = written.and_then(|file| Doctrine::load(&file, skill, &library, rules)) {
            faults
                .errors()
                .for_each(|fault| note(format_args!("warning: move it beside {}: {}", self.player, fault.summary())));
        }
        self.report(&training.tunables, &trained, out)?;
        if stop.load(Ordering::Relaxed) { Err(Failure::Interrupted) } else { Ok(()) }
    }

    fn create(&self) -> Result<AtomicWriteFile, Failure> {
        let (path, name): (&Path, _) = (&self.out, self.out.display());
        if path.exists() && !(self.force && path.is_file()) {
            return Err(Diagnostic::error(format!("{name} is there already"))
                .help("name another file, or give --force")
                .into());
        }
        begin_whole(path).map_err(Failure::writing(path))
    }

    fn chosen(&self, doctrine: &Doctrine) -> Result<Vec<Tunable>, Failure> {
        let (mut tunables, only) =
            (doctrine.tunables(), self.only.iter().map(|name| normalise(name)).collect::<Vec<_>>());
        if tunables.is_empty() {
            let help = "give a number in one of its brains a range, as in `caution = { value = 1, min = 0, max = 4 }`";
            return Err(Diagnostic::error(format!("nothing in `{}` is tunable", doctrine.name)).help(help).into());
        }
        if let Some(unknown) = only.iter().find(|name| tunables.iter().all(|tunable| tunable.name != **name)) {
            let advice = did_you_mean(unknown, tunables.iter().map(|tunable| &tunable.name));
            return Err(Failure::Usage(format!("`{unknown}` is not a tunable number; {advice}")));
        }
        tunables.retain(|tunable| only.is_empty() || only.contains(&tunable.name));
        Ok(tunables)
    }

    fn verdict(&self, Trained { check, .. }: &Trained) -> String {
        let (rating, games) = (&check.rating, check.games.len());
        if games == 0 {
            return "It was stopped before the check.".to_owned();
        }
        let (elo, error) = (rating.elo(), rating.elo_error());
        let verdict = if rating.is_ahead() { "It has improved" } else { "Nothing has measurably improved" };
        let score = 100.0 * rating.score();
        format!(
            "{verdict}: it scores {score:.1}% ({elo:+.0} ± {error:.0} Elo) against {} in {games} games with fresh seeds.",
            self.player
        )
    }

    fn report(&self, before: &[Tunable], trained: &Trained, out: &mut impl Write) -> io::Result<()> {
        let rows = (trained.curve.len() / ROW_TRIALS).min(CURVE_ROWS);
        if rows > 1 {
            writeln!(out, "Score against {} while exploring", self.player)?;
            let row = |row: usize| {
                let stretch = &trained.curve[row * trained.curve.len() / rows..(row + 1) * trained.curve.len() / rows];
                let score = stretch.iter().map(|(_, score)| score).sum::<f64>() / stretch.len() as f64;
                format!(
                    "  {:>7} games  {:3.0}%  {}",
                    stretch[stretch.len() - 1].0,
                    100.0 * score,
                    "#".repeat((50.0 * score).round() as usize)
                )
            };
            writeln!(out, "{}\n", (0..rows).map(row).collect::<Vec<_>>().join("\n"))?;
        }
        let mut moves: Vec<_> = before.iter().zip(&trained.tunables).filter(|(old, new)| old != new).collect();
        let distance = |(old, new): &(&Tunable, &Tunable)| (old.share() - new.share()).abs();
        moves.sort_by(|a, b| distance(b).total_cmp(&distance(a)));
        if !moves.is_empty() {
            writeln!(out, "What moved most")?;
            let row = |(old, new): &(&Tunable, &Tunable)| {
                [old.name.clone(), old.value.to_string(), "to".to_owned(), new.value.to_string()]
            };
            table(out, 1, &moves.iter().take(MOVES_SHOWN).map(row).collect::<Vec<_>>())?;
            writeln!(out)?;
        }
        let (file, player) = (shell_word(&self.out.to_string_lossy()), shell_word(&self.player.to_string()));
        let skill = self.player.skill.map_or(String::new(), |skill| format!(":{skill}"));
        writeln!(
            out,
            "{}\nWrote {file}. To be sure: fireteam arena {file}{skill} {player} --sprt",
            self.verdict(trained)
        )
    }
}
