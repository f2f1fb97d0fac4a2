//! Self-play: tunes a profile's numbers by [`Spsa`].
//!
//! A trial is two games. In most the two rivals play each other, once from each side; in the rest each
//! plays the same game against one of a pool, so that what is learned does not only beat itself. Trials are played in
//! rounds of a fixed size and counted in order, so the result depends on the seed alone.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::steward::play_out;
use super::{Arena, Tally, Terms, Venue};
use crate::ai::learn::{Spsa, Trial, Tunable, tuned_profile};
use crate::ai::{Doctrine, Skill};
use crate::battle::Battle;
use crate::content::{Diagnostics, File, Library};
use crate::sim::{Side, Stream};

const TRIALS_TO_A_ROUND: u32 = 24;
/// One trial in so many is against the pool. It tells half as much as one between the rivals.
const POOL_EVERY: u32 = 4;
/// One game in so many is kept for the check at the end.
const CHECK: u32 = 10;
/// Training's seeds lie this far from the arena's, so that no map of a later arena has been trained on.
const SEED_OFFSET: u64 = 5_000_000;

/// What is trained, against whom and where.
pub struct Training<'a> {
    /// The profile to start from.
    pub profile: &'a File,
    /// The skill that it plays at.
    pub skill: Skill,
    /// The numbers to tune, at their starting values.
    pub tunables: Vec<Tunable>,
    /// Where games are played. Their players are the pool, and the first is the profile as it starts.
    pub venues: Vec<Venue>,
    /// Where its brains are found.
    pub library: &'a Library,
    /// How many games there are, the check included, and how they are played.
    pub terms: Terms,
    /// How large the steps are: 1 as a rule.
    pub boldness: f64,
}

/// What training came to.
pub struct Trained {
    /// The numbers.
    pub tunables: Vec<Tunable>,
    /// For each trial against the starting profile, in order: the games played so far, and the rivals' score.
    pub curve: Vec<(u32, f64)>,
    /// The games of training.
    pub games: u32,
    /// The result against the starting profile, on maps that it has not seen. It is cut short if training was.
    pub check: Tally,
}

/// One side's share of a game.
#[derive(Clone, Copy)]
struct Share {
    points: f64,
    /// Half points and half the margin in soldiers, which tells a near thing from a rout.
    merit: f64,
}

impl Training<'_> {
    /// Trains until done, or until `stop` is set. `progress` is called for each game, from any thread.
    pub fn run(&self, stop: &AtomicBool, progress: impl Fn() + Sync) -> Result<Trained, Diagnostics> {
        let checks = 2 * self.terms.games.div_ceil(2 * CHECK);
        let trials = self.terms.games.saturating_sub(checks) / 2;
        let mut spsa = Spsa::new(self.tunables.iter().map(Tunable::share).collect(), trials, self.boldness);
        let (mut dice, threads) = (Stream::Referee.of(self.terms.seed), self.terms.threads()?);
        let (mut curve, mut games) = (Vec::new(), 0);
        for first in (0..trials).step_by(TRIALS_TO_A_ROUND as usize) {
            let round: Vec<_> = (first..trials.min(first + TRIALS_TO_A_ROUND))
                .map(|number| (number, spsa.propose(&mut dice)))
                .collect();
            let play = |(number, trial): &(u32, Trial)| self.play(*number, trial, stop, &progress);
            let results: Option<Vec<_>> =
                threads.install(|| round.par_iter().with_max_len(1).map(play).collect::<Result<_, _>>())?;
            let Some(results) = results else { break };
            for ((number, trial), [first, second]) in round.iter().zip(results) {
                spsa.tell(trial, first.merit - second.merit);
                games += 2;
                curve.extend(
                    (self.opponent(*number) == Some(0)).then_some((games, first.points.midpoint(second.points))),
                );
            }
        }
        let tunables = if games == 0 { self.tunables.clone() } else { self.at(spsa.best()) };
        let with_trained = |venue: &Venue| Ok(venue.challenged_by(self.doctrine(&tunables, venue)?));
        let venues = self.venues.iter().map(with_trained).collect::<Result<_, Diagnostics>>()?;
        let terms = Terms { games: checks, seed: self.terms.seed.wrapping_add(2 * SEED_OFFSET), ..self.terms };
        let check = Arena { venues, players: 2, terms }.run(stop, |_| progress())?.remove(0);
        Ok(Trained { tunables, curve, games, check })
    }

    /// Which of the pool a trial is played against; none if the rivals play each other.
    fn opponent(&self, trial: u32) -> Option<usize> {
        (trial % POOL_EVERY == 1).then(|| (trial / POOL_EVERY) as usize % self.venues[0].players())
    }

    fn at(&self, point: &[f64]) -> Vec<Tunable> {
        self.tunables.iter().zip(point).map(|(tunable, share)| tunable.at(*share)).collect()
    }

    /// Compiles the very text that would be written, so that what is checked is what the user gets.
    fn doctrine(&self, tunables: &[Tunable], venue: &Venue) -> Result<Arc<Doctrine>, Diagnostics> {
        let (profile, level) = (tuned_profile(self.profile, &self.tunables, tunables), venue.sample());
        Doctrine::load(&profile, self.skill, &self.library.for_level(&level.file), &level.rules).map(Arc::new)
    }

    /// Each rival's share of a trial, or `None` if stopped.
    fn play(
        &self,
        number: u32,
        trial: &Trial,
        stop: &AtomicBool,
        progress: impl Fn(),
    ) -> Result<Option<[Share; 2]>, Diagnostics> {
        // Every opponent is met on every venue, and from both sides.
        let turn = (number / POOL_EVERY) as usize / self.venues[0].players();
        let (venue, side) = (&self.venues[turn / 2 % self.venues.len()], Side::FIGHTING[turn % 2]);
        let seed = Terms { seed: self.terms.seed.wrapping_add(SEED_OFFSET), ..self.terms }.seed_of(number);
        let level = venue.level(seed)?;
        let [first, second] = trial.rivals.each_ref().map(|point| {
            let numbers = self.at(point).into_iter().map(|tunable| (tunable.name, tunable.value));
            Arc::new(venue.doctrine(0).with_numbers(numbers))
        });
        let game = |own: &Arc<Doctrine>, enemy: &Arc<Doctrine>| {
            let players = if side == Side::Blue { [own, enemy] } else { [enemy, own] };
            let mut battle = Battle::new(venue.between(level.clone(), players), seed);
            play_out(&mut battle, stop);
            Share::of(side, &battle).inspect(|_| progress())
        };
        let shares = match self.opponent(number).map(|index| venue.doctrine(index)) {
            Some(enemy) => game(&first, enemy).zip(game(&second, enemy)),
            None => game(&first, &second).zip(game(&second, &first)),
        };
        Ok(shares.map(Into::into))
    }
}

impl Share {
    fn of(side: Side, battle: &Battle) -> Option<Self> {
        let sim = battle.sim();
        let points = sim.outcome()?.winner.map_or(0.5, |winner| f64::from(winner == side));
        let left = |side| f64::from(sim.standing(side)) / sim.observation(side).squad.len().max(1) as f64;
        let margin = 0.5 + (left(side) - left(side.enemy()?)) / 2.0;
        Some(Self { points, merit: points.midpoint(margin) })
    }
}
