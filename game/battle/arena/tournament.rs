//! Schedules games, plays them in parallel and counts them in order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::series::{self, Series};
use super::steward::Plain;
use super::{Game, Sprt, Steward, Tally, Venue};
use crate::battle::Battle;
use crate::content::{Diagnostic, Diagnostics};

/// Each seed of the arena owns this many seeds of games, so that runs with different seeds share none.
const PAIRS_TO_A_SEED: u32 = 1_000_000;

/// The most games that a pairing can play under one seed.
pub const MAX_GAMES: u32 = 2 * PAIRS_TO_A_SEED;

/// How many games are played, and how.
#[derive(Clone, Copy, Debug)]
pub struct Terms {
    /// Games to a pairing, at most [`MAX_GAMES`].
    pub games: u32,
    /// What decides the levels and the dice.
    pub seed: u64,
    /// How many threads play. It changes no result.
    pub jobs: NonZeroUsize,
    /// A test that ends a pairing as soon as it has an answer.
    pub sprt: Option<Sprt>,
}

impl Terms {
    pub(super) fn threads(&self) -> Result<rayon::ThreadPool, Diagnostic> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.jobs.get()).build();
        pool.map_err(|error| Diagnostic::error(format!("cannot start the jobs: {error}")))
    }

    /// The seed of a pair of games.
    pub(super) fn seed_of(&self, pair: u32) -> u64 {
        self.seed.wrapping_mul(PAIRS_TO_A_SEED.into()).wrapping_add(pair.into())
    }
}

/// Every player against every other.
pub struct Arena {
    /// Where, taken in turn. Each has the same players.
    pub venues: Vec<Venue>,
    /// How many players there are.
    pub players: usize,
    /// How many games, and how.
    pub terms: Terms,
}

/// A pairing's tally, and the pairs of games that finished before an earlier one.
struct Ledger {
    tally: Tally,
    early: BTreeMap<u32, Vec<Game>>,
}

impl Arena {
    /// The two players of each pairing.
    pub fn pairings(&self) -> impl Iterator<Item = [usize; 2]> {
        (0..self.players).flat_map(|a| (a + 1..self.players).map(move |b| [a, b]))
    }

    /// Plays until done, or until `stop` is set. `progress` is shown each battle that ends, from any thread.
    pub fn run(&self, stop: &AtomicBool, progress: impl Fn(&Battle) + Sync) -> Result<Vec<Tally>, Diagnostics> {
        self.run_with(stop, &Plain(progress))
    }

    /// As [`Self::run`], with a steward to play the battles.
    pub fn run_with(&self, stop: &AtomicBool, steward: &impl Steward) -> Result<Vec<Tally>, Diagnostics> {
        let ledger = |players| Mutex::new(Ledger { tally: Tally::new(players), early: BTreeMap::new() });
        let ledgers: Vec<Mutex<Ledger>> = self.pairings().map(ledger).collect();
        let open = |index: usize| ledgers[index].lock().expect("no game is played under the lock");
        let is_wanted = |index: usize| !stop.load(Ordering::Relaxed) && open(index).tally.verdict.is_none();
        let schedule = (0..self.terms.games.div_ceil(2))
            .take_while(|_| (0..ledgers.len()).any(is_wanted))
            .flat_map(|pair| self.pairings().enumerate().map(move |pairing| (pair, pairing)))
            .filter(|(pair, (index, players))| is_wanted(*index) && pair % series::length(self, *players) == 0);
        let play = |(first, (index, players))| {
            let mut series = Series::warmed_up(self, players, first, steward, stop)?;
            for pair in (first..self.terms.games.div_ceil(2)).take(series::length(self, players) as usize) {
                if let Some(games) = series.play_pair(pair)? {
                    open(index).enter(pair, games, self.terms.sprt);
                }
            }
            Ok::<_, Diagnostics>(())
        };
        self.terms.threads()?.install(|| schedule.par_bridge().try_for_each(play))?;
        Ok(ledgers.into_iter().flat_map(Mutex::into_inner).map(|ledger| ledger.tally).collect())
    }
}

impl Ledger {
    fn enter(&mut self, pair: u32, games: Vec<Game>, sprt: Option<Sprt>) {
        self.early.insert(pair, games);
        while self.tally.verdict.is_none()
            && let Some(games) = self.early.remove(&self.tally.rating.pairs())
        {
            self.tally.add_pair(games);
            self.tally.verdict = sprt.and_then(|sprt| sprt.verdict(&self.tally.rating));
        }
    }
}
