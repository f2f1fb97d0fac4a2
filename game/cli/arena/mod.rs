//! `fireteam arena`.

mod marshal;
mod results;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::Ordering;

use super::bot::BotTime;
use super::generate::Shape;
use super::output::json_line;
use super::{Failure, interrupt};
use crate::ai::Player;
use crate::battle::arena::{Arena, MAX_GAMES, Sprt, Terms, Venue};
use crate::battle::bots::Entrant;
use crate::content::Library;
use crate::levels;
use marshal::Marshal;
use results::Results;

const USUAL_GAMES: u32 = 100;
/// Enough for the default test to end nearly always.
const SPRT_GAMES: u32 = 10_000;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Two or more players; each meets every other
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<Entrant>,
    #[command(flatten)]
    grounds: Grounds,
    /// Games to a pairing, in pairs with the sides swapped [default: 100, or at most 10000 with --sprt]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_GAMES)))]
    games: Option<u32>,
    /// Decides the levels and the dice. Runs with different seeds share no game, so their results add up
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    jobs: Jobs,
    /// End a pairing once a sequential test can tell whether its first player is stronger
    #[arg(long)]
    sprt: bool,
    /// The leads in Elo that the test takes for no stronger, and for stronger
    #[arg(long, value_name = "LOW,HIGH", value_parser = bounds, default_value = "0,30")]
    #[arg(requires = "sprt", allow_hyphen_values = true)]
    elo: Sprt,
    /// Also list every game, with the command that shows it
    #[arg(long)]
    each: bool,
    /// Write a replay of every game into a folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    #[command(flatten)]
    bot_time: BotTime,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub(super) struct Grounds {
    /// A level to play on; repeat it for more [default: a generated one for each pair of games]
    #[arg(long = "level", value_name = "LEVEL", conflicts_with = "Shape")]
    levels: Vec<String>,
    #[command(flatten)]
    shape: Shape,
}

#[derive(clap::Args)]
pub(super) struct Jobs {
    /// How many games to play at once; it changes no result [default: one to a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn count(&self) -> NonZeroUsize {
        let cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into())).unwrap_or_else(cores)
    }
}

impl Args {
    pub fn run(self, mut library: Library, out: &mut impl Write) -> Result<(), Failure> {
        // clap's `num_args` would demand two on each side of an option that comes between them.
        if self.players.len() < 2 {
            return Err(Failure::Usage("an arena needs two players or more".to_owned()));
        }
        let stop = interrupt::flag()?;
        let terms = Terms {
            games: self.games.unwrap_or(if self.sprt { SPRT_GAMES } else { USUAL_GAMES }),
            seed: self.seed,
            jobs: self.jobs.count(),
            sprt: self.sprt.then_some(self.elo),
        };
        let players: Vec<Player> = self.players.iter().map(Entrant::player).collect();
        let arena = Arena { venues: self.grounds.venues(&players, &mut library)?, players: players.len(), terms };
        self.record.iter().try_for_each(|folder| std::fs::create_dir_all(folder).map_err(Failure::writing(folder)))?;
        let tallies =
            Marshal::new(&arena, &self.players, self.bot_time.manners(), self.record.as_deref()).run(&arena, &stop)?;
        let interrupted = stop.load(Ordering::Relaxed);
        let results = Results {
            arena: &arena,
            players: &self.players,
            library: &library,
            tallies,
            each: self.each,
            record: self.record.as_deref(),
        };
        if self.json { json_line(out, &results.json(interrupted)) } else { results.print(out) }?;
        if interrupted { Err(Failure::Interrupted) } else { Ok(()) }
    }
}

impl Grounds {
    pub fn venues(&self, players: &[Player], library: &mut Library) -> Result<Vec<Venue>, Failure> {
        if self.levels.is_empty() {
            return Ok(vec![Venue::generated(self.shape.recipe(0, library)?, players, library)?]);
        }
        let venue = |name: &String| Ok(Venue::fixed(name, &levels::open(name, library)?, players, library)?);
        self.levels.iter().map(venue).collect()
    }
}

fn bounds(typed: &str) -> Result<Sprt, &'static str> {
    let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1000.0);
    let sprt = typed.split_once(',').and_then(|(low, high)| Some(Sprt { low: elo(low)?, high: elo(high)? }));
    sprt.filter(|sprt| sprt.low < sprt.high).ok_or("write two numbers from -1000 to 1000, the lower first, as in 0,30")
}
