//! When time passes for a player. Both clocks, commanding or steering, are only ways of deciding that.

use super::Deed;
use crate::sim::{Soldier, TICKS_PER_SECOND, Tick};
use crate::tui::Clock;

const TURN: Tick = 3 * TICKS_PER_SECOND;

/// Why time is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Run {
    Freely,
    Turn { is_hurried: bool },
    Deed(Deed),
}

pub struct Timing {
    pub clock: Clock,
    /// The number of the turn being planned or played.
    pub turn: u32,
    /// The run under way, and the tick that it began on.
    run: Option<(Run, Tick)>,
}

impl Timing {
    pub fn new(clock: Clock) -> Self {
        Self { clock, turn: 1, run: None }
    }

    pub fn is_running(&self) -> bool {
        self.run.is_some()
    }

    /// Lets time run for the squad. Asked again during a turn, it hurries the rest.
    pub fn go(&mut self, now: Tick) {
        self.run = Some(match (self.clock, self.run) {
            (Clock::Realtime, _) => (Run::Freely, now),
            (Clock::Turns, None) => (Run::Turn { is_hurried: false }, now),
            (Clock::Turns, Some((_, began))) => (Run::Turn { is_hurried: true }, began),
        });
    }

    /// Lets time run for the steered soldier.
    pub fn perform(&mut self, deed: Deed, now: Tick) {
        self.run = Some((if self.clock == Clock::Turns { Run::Deed(deed) } else { Run::Freely }, now));
    }

    pub fn stop(&mut self) {
        self.turn += u32::from(matches!(self.run.take(), Some((Run::Turn { .. }, _))));
    }

    /// Stops if the turn or the deed is over.
    pub fn check(&mut self, now: Tick, steered: Option<&Soldier>) {
        let is_over = match self.run {
            Some((Run::Turn { .. }, began)) => now >= began + TURN,
            Some((Run::Deed(deed), began)) => steered.is_none_or(|soldier| deed.is_over(soldier, began, now)),
            Some((Run::Freely, _)) | None => false,
        };
        if is_over {
            self.stop();
        }
    }

    /// How many times the chosen speed time runs at. A step on the turn clock should feel like a key, not a wait.
    pub fn haste(&self) -> u32 {
        match self.run {
            Some((Run::Turn { is_hurried: true }, _)) => 8,
            Some((Run::Deed(Deed::Walk), _)) => 4,
            Some((Run::Deed(_), _)) => 2,
            _ => 1,
        }
    }
}
