//! Elo with error bars, and the sequential probability ratio test.
//!
//! The two games of a pair share a level, so they are not independent: a level that favours blue gives each player one
//! win. The spread is therefore measured over pairs, not games.

/// Standard deviations to each side that hold 95% of a normal distribution.
const CONFIDENCE: f64 = 1.959_964;

/// What pairs of games show about the difference between two players.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rating {
    pairs: u32,
    games: f64,
    points: f64,
    /// The sum over pairs of the square of the pair's mean score, weighted by its games.
    squares: f64,
}

impl Rating {
    /// Counts the first player's points from each game of a pair.
    pub fn add_pair(&mut self, points: &[f64]) {
        let (games, total) = (points.len() as f64, points.iter().sum::<f64>());
        self.pairs += 1;
        self.games += games;
        self.points += total;
        self.squares += total * total / games;
    }

    /// How many pairs have been counted.
    pub fn pairs(&self) -> u32 {
        self.pairs
    }

    /// The first player's share of the points; a half before any game.
    pub fn score(&self) -> f64 {
        if self.pairs == 0 { 0.5 } else { self.points / self.games }
    }

    /// The first player's lead in Elo. A clean sweep counts as if one game had been drawn, to keep it finite.
    pub fn elo(&self) -> f64 {
        self.elo_of(self.score())
    }

    /// Half the width of the 95% interval round [`Self::elo`].
    pub fn elo_error(&self) -> f64 {
        let margin = CONFIDENCE * self.variance().sqrt();
        (self.elo_of(self.score() + margin) - self.elo_of(self.score() - margin)) / 2.0
    }

    /// Whether the whole 95% interval lies above an even score.
    pub fn is_ahead(&self) -> bool {
        self.padded().score() - CONFIDENCE * self.variance().sqrt() > 0.5
    }

    fn elo_of(&self, score: f64) -> f64 {
        let least = 0.5 / self.games.max(2.0);
        let score = score.clamp(least, 1.0 - least);
        400.0 * libm::log10(score / (1.0 - score))
    }

    /// One more pair won and one more lost, so that a short run of equal results is not taken for certainty.
    fn padded(mut self) -> Self {
        self.add_pair(&[1.0; 2]);
        self.add_pair(&[0.0; 2]);
        self
    }

    /// The variance of [`Self::score`].
    fn variance(&self) -> f64 {
        let padded = self.padded();
        (padded.squares / padded.games - padded.score() * padded.score()) / f64::from(padded.pairs)
    }
}

/// A test between two guesses at the first player's lead, which errs one time in twenty either way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    /// The lead in Elo that counts as no better.
    pub low: f64,
    /// The lead that counts as better.
    pub high: f64,
}

/// The answer of an [`Sprt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub enum Verdict {
    /// The first player leads by the higher guess, rather than the lower.
    Stronger,
    /// The first player leads by the lower guess, rather than the higher.
    NotStronger,
}

impl Sprt {
    /// The log-likelihood ratio at which the test ends: ln(0.95 / 0.05).
    pub const BOUND: f64 = 2.944_439;

    /// The log-likelihood ratio of the higher guess to the lower, by the normal approximation.
    pub fn evidence(&self, rating: &Rating) -> f64 {
        let [low, high] = [self.low, self.high].map(|elo| 1.0 / (1.0 + libm::exp10(-elo / 400.0)));
        (high - low) * (2.0 * rating.score() - low - high) / (2.0 * rating.variance())
    }

    /// The answer, if there is evidence enough for one.
    pub fn verdict(&self, rating: &Rating) -> Option<Verdict> {
        let evidence = self.evidence(rating);
        (evidence.abs() >= Self::BOUND).then_some(if evidence > 0.0 { Verdict::Stronger } else { Verdict::NotStronger })
    }
}
