//! The games of one pairing, counted.

use super::{Rating, Verdict};
use crate::ai::Skill;
use crate::sim::{Outcome, Side, TICKS_PER_SECOND, Tick};

/// One finished game, with what is needed to play it again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Game {
    /// Where it was played, as an index into the arena's venues.
    pub venue: usize,
    /// The seed of its dice, and of its level if that was generated.
    pub seed: u64,
    /// Who played blue, and who red.
    pub players: [usize; 2],
    /// The skill that each began at, if it was `adaptive`.
    pub adapted: [Option<Skill>; 2],
    /// How it ended.
    pub outcome: Outcome,
    /// How long it lasted.
    pub ticks: Tick,
    /// Whether it reached the time limit.
    pub timed_out: bool,
    /// The side that had to attack, if one did.
    pub attacker: Option<Side>,
}

impl Game {
    /// What one of its players got from it: 1 for a win and a half for a draw.
    pub fn points(&self, player: usize) -> f64 {
        match self.outcome.winner {
            None => 0.5,
            Some(winner) => f64::from((winner == Side::Blue) == (self.players[0] == player)),
        }
    }
}

/// The games of one pairing.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    /// The two players. Wins and scores are the first one's.
    pub players: [usize; 2],
    /// The games, in order.
    pub games: Vec<Game>,
    /// How much stronger the first player is.
    pub rating: Rating,
    /// The answer of the sequential test, once it has one.
    pub verdict: Option<Verdict>,
}

impl Tally {
    pub(super) fn new(players: [usize; 2]) -> Self {
        Self { players, games: Vec::new(), rating: Rating::default(), verdict: None }
    }

    pub(super) fn add_pair(&mut self, games: Vec<Game>) {
        self.rating.add_pair(&games.iter().map(|game| game.points(self.players[0])).collect::<Vec<_>>());
        self.games.extend(games);
    }

    /// The first player's wins, draws and losses.
    pub fn record(&self) -> [usize; 3] {
        [1.0, 0.5, 0.0].map(|points| self.games.iter().filter(|game| game.points(self.players[0]) == points).count())
    }

    /// The share of the points that went to whoever played blue.
    pub fn blue_score(&self) -> f64 {
        self.mean(|game| game.points(game.players[0]))
    }

    /// The share of the points that went to the attacker, in the games that had one.
    pub fn attacker_score(&self) -> Option<f64> {
        let points = |game: &Game| Some(game.points(game.players[game.attacker? as usize]));
        let points: Vec<f64> = self.games.iter().filter_map(points).collect();
        (!points.is_empty()).then(|| points.iter().sum::<f64>() / points.len() as f64)
    }

    /// The share of the games that reached the time limit.
    pub fn timed_out(&self) -> f64 {
        self.mean(|game| f64::from(game.timed_out))
    }

    /// The mean length of a game, in seconds of game time.
    pub fn mean_seconds(&self) -> f64 {
        self.mean(|game| game.ticks.into()) / f64::from(TICKS_PER_SECOND)
    }

    fn mean(&self, figure: impl Fn(&Game) -> f64) -> f64 {
        self.games.iter().map(figure).fold(0.0, |sum, figure| sum + figure) / self.games.len().max(1) as f64
    }
}
