//! Predicting where someone is going, to lead a shot or cut off a runner.
//!
//! A [`Motion`] takes in one position a tick while they are in sight. It keeps the last few, and runs a
//! constant-velocity Kalman filter on each axis. Each [`Predictor`] makes a velocity of that, and the trait
//! `prediction` says which is used.

use serde::{Deserialize, Serialize};

use crate::grid::Point;
use crate::sim::Tick;

/// A way to predict motion.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Predictor {
    /// They will stay where they are.
    Still,
    /// They will go on as in the last tick.
    #[default]
    Velocity,
    /// They will follow the parabola that best fits their last positions.
    Quadratic,
    /// They will go on at the velocity that a Kalman filter has made out through the jinks of the grid. Someone who
    /// has been doubling back will be at the middle of their weave.
    Kalman,
}

impl Predictor {
    /// The predictor for a value of the trait `prediction`.
    pub(crate) fn of_trait(value: f32) -> Self {
        match value {
            ..0.0 => Self::Still,
            ..1.0 => Self::Velocity,
            ..2.0 => Self::Quadratic,
            _ => Self::Kalman,
        }
    }
}

const HISTORY: usize = 7;
/// How much a soldier's velocity changes in a tick, against how far the grid puts them off their line, both squared.
const PROCESS_NOISE: f32 = 30.0 * 30.0;
const MEASUREMENT_NOISE: f32 = 30.0 * 30.0;

/// The recent movement of someone in sight.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Motion {
    /// Positions a tick apart, oldest first.
    history: [Point; HISTORY],
    /// The Kalman filter's position and velocity, for each axis.
    estimate: [[f32; 2]; 2],
    /// Its covariance, which is the same for both axes: position, cross term, velocity.
    covariance: [f32; 3],
    /// Ticks for which they are still taken to be weaving.
    weaving_for: u8,
}

impl Motion {
    /// Someone standing still.
    pub fn at(position: Point) -> Self {
        Self::moving(position, Point::ZERO)
    }

    /// Someone who has just come into sight, taken to have been moving like this all along.
    pub fn moving(position: Point, velocity: Point) -> Self {
        Self {
            history: std::array::from_fn(|index| position - velocity * (HISTORY - 1 - index) as i32),
            estimate: [[position.x as f32, velocity.x as f32], [position.y as f32, velocity.y as f32]],
            covariance: [MEASUREMENT_NOISE, 0.0, PROCESS_NOISE],
            weaving_for: 0,
        }
    }

    /// Takes in the position one tick on.
    pub fn observe(&mut self, position: Point) {
        let [.., earlier, _, last] = self.history;
        let (step, before) = (position - last, last - earlier);
        let has_doubled_back = step.x * before.x + step.y * before.y < 0;
        self.weaving_for = if has_doubled_back { HISTORY as u8 } else { self.weaving_for.saturating_sub(1) };
        self.history.copy_within(1.., 0);
        self.history[HISTORY - 1] = position;

        let [spread, cross, speed_spread] = self.covariance;
        let (spread, cross, speed_spread) =
            (spread + 2.0 * cross + speed_spread, cross + speed_spread, speed_spread + PROCESS_NOISE);
        let gain = [spread, cross].map(|term| term / (spread + MEASUREMENT_NOISE));
        for ([place, speed], measured) in self.estimate.iter_mut().zip([position.x, position.y]) {
            let surprise = measured as f32 - (*place + *speed);
            (*place, *speed) = (*place + *speed + gain[0] * surprise, *speed + gain[1] * surprise);
        }
        self.covariance = [spread * (1.0 - gain[0]), cross * (1.0 - gain[0]), speed_spread - gain[1] * cross];
    }

    /// Their expected movement a tick, averaged over the next `ahead` ticks.
    pub fn velocity(&self, predictor: Predictor, ahead: Tick) -> Point {
        let (now, ahead) = (self.history[HISTORY - 1], ahead.max(1) as f32);
        let last = now - self.history[HISTORY - 2];
        let per_axis =
            |expected: &dyn Fn(usize) -> f32| Point { x: expected(0).round() as i32, y: expected(1).round() as i32 };
        match predictor {
            // Soldiers stop dead, and anyone can see that they have.
            _ if last == Point::ZERO => Point::ZERO,
            Predictor::Still => Point::ZERO,
            Predictor::Velocity => last,
            Predictor::Kalman if self.weaving_for > 0 => per_axis(&|axis| {
                let offsets = self.history.iter().map(|point| [point.x - now.x, point.y - now.y][axis] as f32);
                offsets.sum::<f32>() / HISTORY as f32 / ahead
            }),
            Predictor::Kalman => per_axis(&|axis| self.estimate[axis][1]),
            Predictor::Quadratic => per_axis(&|axis| {
                // Least squares over times -3 to 3, where the odd and even terms come apart.
                let samples = self
                    .history
                    .iter()
                    .zip(-3..)
                    .map(|(point, time)| (time as f32, [point.x - now.x, point.y - now.y][axis] as f32));
                let (slope, bend) = samples.fold((0.0, 0.0), |(slope, bend), (time, at)| {
                    (slope + time * at / 28.0, bend + (time * time - 4.0) * at / 84.0)
                });
                // A turn does not go on for ever, so the bend is followed for one tick only.
                slope + bend * (6.0 + ahead.min(1.0))
            }),
        }
    }
}
