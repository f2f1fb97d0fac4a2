//! The deciders, or artificial decision units: a master, group commanders and units, and the referee's triggers.
//!
//! [`Team::think`] is one tick of a side. A sighting takes this way through it:
//!
//! | Step | Where |
//! |---|---|
//! | A reaction time after it is perceived, a contact becomes a threat | `knowledge/memory.rs` |
//! | Its field of fire is stamped on the danger map | `knowledge/danger.rs` |
//! | Soldiers with a line to it wake at once, and their commanders within two ticks | `wake.rs` |
//! | At its next think the master finds it among `enemies`, and `send`s a group, which wakes | `master.toml` |
//! | The commander gives each soldier a task with `order`, which wakes them | `leader.toml` |
//! | A soldier's `move_to` claims their legs, and `fire` their hands | `fighter.toml` |
//! | The claims that change something become orders | `claims.rs` |
//!
//! No sighting is relayed: every tier reads the same knowledge. What goes down is written in the [`ChainOfCommand`],
//! and the last four steps can fall in one tick.

mod board;
mod chain;
mod claims;
mod decider;
mod organise;
mod outbox;
mod ranks;
mod task;
mod team;
mod triggers;
mod wake;

use serde::{Deserialize, Serialize};

pub use board::Board;
pub use chain::ChainOfCommand;
pub use outbox::{Outbox, Ruling};
pub use ranks::{Assignment, Group, GroupId, Post, Unit};
pub use task::{Discipline, Task, TaskReport};
pub use team::{Decision, Team};
pub use triggers::Triggers;

use crate::ai::script::Value;
use crate::sim::Member;

/// A rung of the chain of command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Tier {
    /// Commands the side.
    Master,
    /// Commands a group.
    Group,
    /// One soldier.
    Unit,
    /// A level's triggers and the director, which alone may read the real world.
    #[strum(serialize = "trigger")]
    Referee,
}

impl Tier {
    /// What a brain file may give as its `tier`.
    pub(crate) const WRITTEN: [(&str, Self); 4] =
        [("unit", Self::Unit), ("group", Self::Group), ("master", Self::Master), ("director", Self::Referee)];

    pub(crate) fn as_written(self) -> &'static str {
        Self::WRITTEN.iter().find(|(_, tier)| *tier == self).map_or("", |(name, _)| name)
    }
}

/// One decider of a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Adu {
    /// The master.
    Master,
    /// A group's commander.
    Group(GroupId),
    /// A soldier.
    Unit(Member),
    /// The level's triggers.
    Referee,
}

impl Adu {
    /// What `me` is in its brain.
    pub fn itself(self) -> Value {
        match self {
            Self::Unit(member) => Value::Friend(member),
            Self::Group(id) => Value::Group(id),
            Self::Master | Self::Referee => Value::None,
        }
    }

    /// Its rung.
    pub fn tier(self) -> Tier {
        match self {
            Self::Master => Tier::Master,
            Self::Group(_) => Tier::Group,
            Self::Unit(_) => Tier::Unit,
            Self::Referee => Tier::Referee,
        }
    }
}
