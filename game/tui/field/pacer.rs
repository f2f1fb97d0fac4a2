//! Turns wall time into ticks.

use std::time::Duration;

use crate::sim::{TICKS_PER_SECOND, Tick};

/// The speeds are the powers of two between these.
const SLOWEST: i32 = -2;
const FASTEST: i32 = 3;
/// Time lost to a slow tick or an open menu is not made up beyond this.
const MOST_LAG: Duration = Duration::from_millis(100);

pub struct Pacer {
    doublings: i32,
    /// When the next tick is due and how long a tick takes, while time runs.
    beat: Option<(Duration, Duration)>,
}

impl Pacer {
    pub fn at(speed: f64) -> Self {
        Self { doublings: speed.log2().round() as i32, beat: None }
    }

    pub fn change_speed(&mut self, doublings: i32) {
        self.doublings = (self.doublings + doublings).clamp(SLOWEST, FASTEST);
    }

    /// How many times real time.
    pub fn speed(&self) -> f64 {
        2f64.powi(self.doublings)
    }

    pub fn stop(&mut self) {
        self.beat = None;
    }

    pub(super) fn next_tick(&self) -> Option<Duration> {
        self.beat.map(|(next, _)| next)
    }

    /// The ticks to run now, if any. The first after a stop is due at once.
    pub fn due(&mut self, now: Duration, haste: u32, most: Tick) -> Option<Tick> {
        let period = (Duration::from_secs(1) / TICKS_PER_SECOND / haste).div_f64(self.speed());
        let next = self.next_tick().filter(|next| now < *next + MOST_LAG.max(period)).unwrap_or(now);
        let ticks = (now.checked_sub(next)?.div_duration_f64(period) as Tick + 1).min(most);
        self.beat = Some((next + period * ticks, period));
        Some(ticks)
    }

    /// How much of the time to the next tick has gone. A stopped battle rests half way, so that a shot just fired shows.
    pub(super) fn phase(&self, now: Duration) -> f32 {
        self.beat.map_or(0.5, |(next, period)| 1.0 - next.saturating_sub(now).div_duration_f32(period).min(1.0))
    }
}
