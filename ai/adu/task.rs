//! Tasks: the lasting intentions that a group commander, or the player, gives a soldier.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::ai::script::Word;
use crate::grid::Tile;
use crate::sim::rules::GearKind;
use crate::sim::{Member, Who};

/// Who, verb, where. What a verb means is up to the brain that is given it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    /// What to do.
    pub verb: Word,
    /// Where.
    pub place: Option<Tile>,
    /// Waypoints on the way there, next first. Each is removed as it is reached.
    pub via: Vec<Tile>,
    /// To whom.
    pub target: Option<Who>,
    /// With what.
    pub gear: Option<GearKind>,
    /// Whether it waits for the go signal.
    pub on_go: bool,
}

impl Task {
    /// No orders.
    pub const NONE: Word = Word::of("none");
    /// Stay put, and watch `place` if there is one.
    pub const HOLD: Word = Word::of("hold");
    /// Walk to `place`, firing on the way.
    pub const MOVE: Word = Word::of("move");
    /// Run to `place`.
    pub const SPRINT: Word = Word::of("sprint");
    /// Go to `place` from cover to cover, stopping to fight.
    pub const ADVANCE: Word = Word::of("advance");
    /// Fire at `target` until they fall.
    pub const ATTACK: Word = Word::of("attack");
    /// Keep firing at `place`.
    pub const SUPPRESS: Word = Word::of("suppress");
    /// Get within range of `place`, or of `target`, and throw or use `gear` there.
    pub const USE: Word = Word::of("use");
    /// Go to `place`, or to `target`, and work the door, the charge or the civilian there.
    pub const INTERACT: Word = Word::of("interact");
    /// Stay near `target`.
    pub const FOLLOW: Word = Word::of("follow");
    /// Break contact, towards `place` if there is one.
    pub const FALL_BACK: Word = Word::of("fall_back");

    /// The names of the verbs above, which every brain knows.
    pub const VERBS: [&str; 11] =
        ["none", "hold", "move", "sprint", "advance", "attack", "suppress", "use", "interact", "follow", "fall_back"];

    /// A task that is only a verb.
    pub fn new(verb: Word) -> Self {
        Self { verb, place: None, via: Vec::new(), target: None, gear: None, on_go: false }
    }

    /// The same task, at a place.
    pub fn at(self, place: Tile) -> Self {
        Self { place: Some(place), ..self }
    }

    /// The same task, on someone.
    pub fn on(self, target: Who) -> Self {
        Self { target: Some(target), ..self }
    }
}

impl Default for Task {
    fn default() -> Self {
        Self::new(Self::NONE)
    }
}

/// When a soldier fires without being told to.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumIter,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Discipline {
    /// At any enemy.
    #[default]
    Free,
    /// Only when under fire.
    Return,
    /// Never.
    Hold,
}

/// A soldier's word that a task is over.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TaskReport {
    /// Whose task.
    pub member: Member,
    /// Why it failed, if it did.
    pub failure: Option<Arc<str>>,
}
