//! `fireteam arena`.

mod results;

use std::io::Write;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use indicatif::{ProgressBar, ProgressStyle};

use super::generate::Shape;
use super::output::{count, json_line};
use super::{Failure, note};
use crate::ai::Player;
use crate::battle::arena::{Arena, MAX_GAMES, Sprt, Tally, Terms, Venue};
use crate::content::{Diagnostics, Library};
use crate::levels;
use results::Results;

const USUAL_GAMES: u32 = 100;
/// Enough for the default test to end nearly always.
const SPRT_GAMES: u32 = 10_000;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Two or more players; each meets every other
    #[arg(value_name = "PLAYER", num_args = 2.., required = true)]
    players: Vec<Player>,
    /// A level to play on; repeat it for more [default: a generated one for each pair of games]
    #[arg(long = "level", value_name = "LEVEL", conflicts_with = "Shape")]
    levels: Vec<String>,
    #[command(flatten)]
    shape: Shape,
    /// Games to a pairing, in pairs with the sides swapped [default: 100, or at most 10000 with --sprt]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_GAMES)))]
    games: Option<u32>,
    /// Decides the levels and the dice. Runs with different seeds share no game, so their results add up
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many games to play at once; it changes no result [default: one to a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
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
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, mut library: Library, out: &mut impl Write) -> Result<(), Failure> {
        let stop = Arc::new(AtomicBool::new(false));
        signal_hook::flag::register(signal_hook::consts::SIGINT, stop.clone())?;
        let cores = || std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        let terms = Terms {
            games: self.games.unwrap_or(if self.sprt { SPRT_GAMES } else { USUAL_GAMES }),
            seed: self.seed,
            jobs: self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into())).unwrap_or_else(cores),
            sprt: self.sprt.then_some(self.elo),
        };
        let arena = Arena { venues: self.venues(&mut library)?, players: self.players.len(), terms };
        let tallies = play(&arena, &stop)?;
        let interrupted = stop.load(Ordering::Relaxed);
        let results = Results { arena: &arena, players: &self.players, library: &library, tallies, each: self.each };
        if self.json { json_line(out, &results.json(interrupted)) } else { results.print(out) }?;
        if interrupted { Err(Failure::Interrupted) } else { Ok(()) }
    }

    fn venues(&self, library: &mut Library) -> Result<Vec<Venue>, Failure> {
        if self.levels.is_empty() {
            return Ok(vec![Venue::generated(self.shape.recipe(0, library)?, &self.players, library)?]);
        }
        let venue = |name: &String| Ok(Venue::fixed(name, &levels::open(name, library)?, &self.players, library)?);
        self.levels.iter().map(venue).collect()
    }
}

/// Runs the arena under a progress bar, and says how fast it went.
fn play(arena: &Arena, stop: &AtomicBool) -> Result<Vec<Tally>, Failure> {
    let style =
        ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left").expect("the template is valid");
    let bar = ProgressBar::new(u64::from(arena.terms.games) * arena.pairings().count() as u64).with_style(style);
    let (unit_ticks, faults) = (AtomicU64::new(0), Mutex::new(Diagnostics::default()));
    let tallies = arena.run(stop, |battle| {
        unit_ticks.fetch_add(battle.unit_ticks(), Ordering::Relaxed);
        faults.lock().expect("adding a fault does not panic").extend(battle.faults().cloned());
        bar.inc(1);
    });
    let (games, seconds) = (count(bar.position() as usize, "game"), bar.elapsed().as_secs_f64());
    bar.finish_and_clear();
    faults.into_inner().into_iter().flatten().for_each(note);
    let tallies = tallies?;
    let (jobs, speed) = (count(arena.terms.jobs.get(), "job"), unit_ticks.into_inner() as f64 / seconds / 1e6);
    note(format_args!("{games} in {seconds:.1} s on {jobs}: {speed:.2} M unit-ticks/s"));
    Ok(tallies)
}

fn bounds(typed: &str) -> Result<Sprt, &'static str> {
    let elo = |text: &str| text.trim().parse::<f64>().ok().filter(|elo| elo.abs() <= 1000.0);
    let sprt = typed.split_once(',').and_then(|(low, high)| Some(Sprt { low: elo(low)?, high: elo(high)? }));
    sprt.filter(|sprt| sprt.low < sprt.high).ok_or("write two numbers from -1000 to 1000, the lower first, as in 0,30")
}
