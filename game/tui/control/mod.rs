//! From keys to orders: commanding the squad, steering one soldier, and knowing when to stop the clock.
//!
//! All of it reads the player's own frame, and asks the same functions as the rules do.

mod alerts;
mod commander;
mod describe;
mod intent;
mod pilot;
mod preview;
mod seat;
mod targets;
mod timing;
mod verb;

pub use alerts::{Alert, Alerts, Lookout};
pub use commander::Commander;
pub use describe::describe;
pub use intent::Intent;
pub use pilot::{Deed, Pilot};
pub use seat::Seat;
pub use targets::cycle;
pub use timing::Timing;
pub use verb::Verb;

use super::Theme;
use super::keys::Keymap;
use super::screen::Context;
use crate::battle::live::Frame;
use crate::levels::Level;
use crate::sim::Observation;
use crate::sim::rules::Rules;

/// What the player knows just now.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub frame: &'a Frame,
    pub seen: &'a Observation,
    pub level: &'a Level,
    pub rules: &'a Rules,
    pub theme: Theme,
    pub keymap: &'a Keymap,
}

impl<'a> Known<'a> {
    /// None for a frame that is not a side's, or in which there is nothing left to order.
    pub fn of(frame: &'a Frame, level: &'a Level, context: &'a Context) -> Option<Self> {
        Some(Self {
            frame,
            seen: frame.knowledge.as_ref().filter(|_| frame.outcome.is_none())?,
            level,
            rules: &level.rules,
            theme: context.settings.theme,
            keymap: &context.settings.keymap,
        })
    }
}
