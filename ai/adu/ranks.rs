//! What the chain of command holds of each soldier and each group.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Board, Discipline, Task};
use crate::ai::knowledge::Predictor;
use crate::ai::script::Word;
use crate::ai::search::Plans;
use crate::ai::tactics::Purpose;
use crate::ai::{Brain, Draft};
use crate::grid::{Angle, Tile};
use crate::sim::rules::ClassId;
use crate::sim::{ContactId, Member, Refusal, Soldier, Tick};

/// What a search has left behind. Raise the version when its values change their meaning, and saved ones are dropped.
pub(super) type Searched = Draft<Plans, 1>;

/// One of a side's groups.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GroupId(pub u16);

/// What a level says about one soldier's behaviour.
#[derive(Clone, Debug, Default)]
pub struct Post {
    /// The loop that they walk.
    pub patrol: Vec<Tile>,
    /// A brain of their own.
    pub brain: Option<Arc<Brain>>,
}

/// A soldier's task or a group's mission, and how it stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Assignment {
    /// What is to be done.
    pub task: Task,
    /// Since when; with no task, since when there has been none.
    pub since: Tick,
    /// Whether it was given since its holder last thought.
    pub is_new: bool,
    /// Whether the last one failed.
    pub failed: bool,
}

impl Assignment {
    /// Replaces the task. Returns false if it is the same one.
    pub(crate) fn give(&mut self, task: Task, now: Tick) -> bool {
        let is_new = self.task != task;
        if is_new {
            *self = Self { task, since: now, is_new, failed: false };
        }
        is_new
    }

    pub(crate) fn end(&mut self, failed: bool, now: Tick) {
        *self = Self { since: now, failed, ..Self::default() };
    }
}

/// What has happened to a soldier since they last thought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tidings {
    pub arrived: bool,
    pub finished: bool,
    pub refused: bool,
    pub addressed_by: Option<ContactId>,
}

/// One soldier's standing in the chain of command.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Unit {
    /// Their group.
    pub group: GroupId,
    /// Their class.
    pub class: ClassId,
    /// Their task.
    pub assignment: Assignment,
    /// When they fire unbidden.
    pub discipline: Discipline,
    /// What the allocation tree has them for.
    pub purpose: Purpose,
    /// Where they are heading.
    pub destination: Option<Tile>,
    /// What they last compared by looking ahead.
    pub plans: Searched,
    /// The blunder that they are making.
    pub(crate) blunder: Option<Word>,
    /// Where they began, and the way they faced.
    pub(crate) post: (Tile, Angle),
    pub(crate) patrol: Vec<Tile>,
    pub(crate) patrol_index: usize,
    /// Whether their brain takes orders.
    pub(crate) obeys: bool,
    /// A route of their own that avoids danger, last tile first.
    pub(crate) route: Vec<Tile>,
    pub(crate) routed_at: Tick,
    pub(crate) tidings: Tidings,
    pub(crate) last_refusal: Option<Refusal>,
    pub(crate) predictor: Predictor,
    pub(crate) wakes_at: Tick,
    /// Whether their brain set their legs and their hands going, and so must stop them.
    pub(crate) drives: (bool, bool),
    pub(crate) silent_until: Tick,
    pub(super) claim: Option<Tile>,
}

impl Unit {
    pub(super) fn new(soldier: &Soldier, group: GroupId, purpose: Purpose, obeys: bool) -> Self {
        Self {
            group,
            class: soldier.identity.class,
            purpose,
            obeys,
            post: (soldier.tile(), soldier.body.facing),
            ..Self::default()
        }
    }

    /// Drops everything and sleeps until woken, on falling or being taken over by the player.
    pub(super) fn stand_down(&mut self, now: Tick) {
        self.assignment.end(false, now);
        (self.wakes_at, self.destination, self.drives, self.tidings) =
            (Tick::MAX, None, (false, false), Tidings::default());
    }

    /// Has them think at a tick, if not before.
    pub(crate) fn wake_by(&mut self, tick: Tick) {
        self.wakes_at = self.wakes_at.min(tick);
    }

    /// Starts a task that was waiting for the signal.
    pub(crate) fn take_signal(&mut self, now: Tick) {
        if std::mem::take(&mut self.assignment.task.on_go) {
            (self.wakes_at, self.assignment.since) = (now, now);
        }
    }
}

/// Soldiers under one commander.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// Its soldiers, standing or downed.
    pub members: Vec<Member>,
    /// Who commands it; nobody if none of them stands.
    pub leader: Option<Member>,
    /// The tile of the soldier nearest its middle.
    pub centre: Tile,
    /// Its mission.
    pub assignment: Assignment,
    /// What its members share.
    pub board: Board,
    /// The route that they share, from its start.
    pub route: Vec<Tile>,
    /// What its commander last compared by looking ahead.
    pub plans: Searched,
    /// How far along the route they are.
    pub(crate) progress: usize,
    /// Whether its soldiers take orders.
    pub(crate) obeys: bool,
    /// Whether its commander has yet to be given a mind.
    pub(crate) is_new: bool,
    pub(crate) wakes_at: Tick,
    /// After losing its leader, it decides nothing until this tick.
    pub(crate) confused_until: Tick,
}
