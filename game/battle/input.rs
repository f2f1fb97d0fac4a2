//! What a person or a bot can tell their side.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::ai::learn::Lessons;
use crate::ai::{Discipline, Task};
use crate::sim::{Command, Member};

/// One instruction from outside the battle. With the seed, the inputs and their ticks decide a battle wholly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Input {
    /// Give a soldier a lasting task.
    Task(Member, Task),
    /// Set when a soldier fires unbidden.
    Discipline(Member, Discipline),
    /// Start every task that waits for the signal.
    Go,
    /// Take over a soldier, or go back to commanding.
    Steer(Option<Member>),
    /// Pass a command straight to the simulation: an order for the steered soldier, a purchase or a surrender.
    Command(Command),
    /// Praise the companion for what it has announced.
    Praise,
    /// Scold it for that.
    Scold,
    /// Give it what it has learned before, or what is left after forgetting.
    Lessons(Arc<Lessons>),
    /// Make this soldier the companion.
    Companion(Member),
    /// Say what has been decided and why, for the log.
    Explain {
        /// The soldier whom it is about; none if it is about the side.
        member: Option<Member>,
        /// What.
        what: String,
        /// Why.
        why: String,
    },
    /// Lose the battle, for this cause.
    Forfeit(String),
}
