//! Simultaneous perturbation stochastic approximation (Spall, 1992), as chess engines are tuned with.
//!
//! Every number is nudged up or down at once, at random, to make two rivals. Whichever does better pulls all of them
//! its way. Two games say something about every number, so the cost does not grow with how many there are.

use rand::{Rng, RngExt};

/// How far a rival lies from the centre at first, as a share of each range.
const PROBE: f64 = 0.28;
/// How far sheer luck would move a number over a whole run, roughly, for results between -1 and 1.
const DRIFT: f64 = 0.3;
/// The share of the run over which the centre is averaged for the answer.
const SETTLING: f64 = 0.25;

/// A search for the best point of the unit cube.
#[derive(Clone, Debug)]
pub struct Spsa {
    centre: Vec<f64>,
    /// The mean of the centre since the settling began, and of how many.
    settled: (Vec<f64>, f64),
    trials: u32,
    done: u32,
    boldness: f64,
}

/// Two rivals on either side of the centre.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The two points.
    pub rivals: [Vec<f64>; 2],
}

impl Spsa {
    /// A search from a point that will take so many trials. `boldness` scales its steps: below 1 suits a good start.
    pub fn new(start: Vec<f64>, trials: u32, boldness: f64) -> Self {
        Self { settled: (start.clone(), 0.0), centre: start, trials: trials.max(1), done: 0, boldness }
    }

    /// Spall's schedule: 1 at the start, and falling by a power.
    fn cooled(&self, power: f64) -> f64 {
        libm::pow(1.0 + 4.0 * f64::from(self.done) / f64::from(self.trials), -power)
    }

    /// The next two points to compare.
    pub fn propose(&self, dice: &mut impl Rng) -> Trial {
        let probe = PROBE * self.cooled(0.101);
        let nudges: Vec<f64> = self.centre.iter().map(|_| if dice.random() { probe } else { -probe }).collect();
        let rival =
            |sign: f64| self.centre.iter().zip(&nudges).map(|(at, by)| (at + sign * by).clamp(0.0, 1.0)).collect();
        Trial { rivals: [1.0, -1.0].map(rival) }
    }

    /// Learns by how much the first rival did better than the second, from -1 to 1.
    pub fn tell(&mut self, Trial { rivals: [first, second] }: &Trial, lead: f64) {
        let step = 3.0 * DRIFT * self.boldness * self.cooled(0.602) / f64::from(self.trials.max(200)).sqrt();
        for (at, (first, second)) in self.centre.iter_mut().zip(first.iter().zip(second)) {
            *at = (*at + step * lead * (first - second).signum()).clamp(0.0, 1.0);
        }
        self.done += 1;
        let (mean, count) = &mut self.settled;
        *count = if f64::from(self.done) > (1.0 - SETTLING) * f64::from(self.trials) { *count + 1.0 } else { 1.0 };
        mean.iter_mut().zip(&self.centre).for_each(|(mean, at)| *mean += (at - *mean) / *count);
    }

    /// The best point so far.
    pub fn best(&self) -> &[f64] {
        &self.settled.0
    }
}
