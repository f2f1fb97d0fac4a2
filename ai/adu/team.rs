//! One side's AI.

use std::sync::Arc;

use super::{Discipline, Task, TaskReport};
use crate::ai::Doctrine;
use crate::grid::Tile;
use crate::sim::rules::Rules;
use crate::sim::{Command, Member, Observation};

/// A rung of the chain of command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Tier {
    /// Commands the side.
    Master,
    /// Commands a group.
    Group,
    /// One soldier.
    Unit,
}

/// A change of mind, in words.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Decision {
    /// Who decided.
    pub tier: Tier,
    /// The soldier, for a unit's decision.
    #[serde(skip)]
    pub member: Option<Member>,
    /// What was decided.
    pub what: String,
    /// Why.
    pub why: String,
}

/// What a level says about one soldier's behaviour.
#[derive(Clone, Debug, Default)]
pub struct Post {
    /// The loop that they walk.
    pub patrol: Vec<Tile>,
}

/// One side's deciders and knowledge.
#[derive(Clone)]
pub struct Team {
    doctrine: Arc<Doctrine>,
    units: Vec<(Task, Discipline)>,
    steered: Option<Member>,
}

impl Team {
    /// A team for the soldiers of a first observation. `posts` is indexed by [`Member`].
    pub fn new(doctrine: Arc<Doctrine>, _rules: Arc<Rules>, _posts: &[Post], seen: &Observation, _seed: u64) -> Self {
        Self { doctrine, units: vec![Default::default(); seen.squad.len()], steered: None }
    }

    /// Takes in an observation, lets whoever is due decide, and adds their commands.
    pub fn think(&mut self, seen: &Observation, _commands: &mut Vec<Command>) {
        self.units.resize_with(seen.squad.len(), Default::default);
    }

    /// The brains and skill that it plays by.
    pub fn doctrine(&self) -> &Arc<Doctrine> {
        &self.doctrine
    }

    /// Changes brains in mid-battle. Knowledge is kept.
    pub fn set_doctrine(&mut self, doctrine: Arc<Doctrine>) {
        self.doctrine = doctrine;
    }

    /// Gives a soldier a task.
    pub fn assign(&mut self, member: Member, task: Task) {
        self.units[member.index()].0 = task;
    }

    /// Sets when a soldier fires unbidden.
    pub fn set_discipline(&mut self, member: Member, discipline: Discipline) {
        self.units[member.index()].1 = discipline;
    }

    /// Starts every task that waits for the signal.
    pub fn go(&mut self) {
        self.units.iter_mut().for_each(|(task, _)| task.on_go = false);
    }

    /// Hands one soldier to the player, or takes them back. Those with no task of their own follow and support.
    pub fn steer(&mut self, member: Option<Member>) {
        self.steered = member;
    }

    /// The soldier whom the player steers.
    pub fn steered(&self) -> Option<Member> {
        self.steered
    }

    /// A soldier's task.
    pub fn task(&self, member: Member) -> &Task {
        &self.units[member.index()].0
    }

    /// When a soldier fires unbidden.
    pub fn discipline(&self, member: Member) -> Discipline {
        self.units[member.index()].1
    }

    /// What a soldier is doing, in a word or two from their brain's active state.
    pub fn status(&self, _member: Member) -> &str {
        "waiting"
    }

    /// The mark that a soldier's active state draws beside them, in place of their facing.
    pub fn pose(&self, _member: Member) -> Option<char> {
        None
    }

    /// The tasks that ended in the last tick.
    pub fn reports(&self) -> &[TaskReport] {
        &[]
    }

    /// The changes of mind in the last tick, put into words.
    pub fn decisions(&self) -> Vec<Decision> {
        Vec::new()
    }

    /// How many blunders it has made.
    pub fn blunders(&self) -> u32 {
        0
    }
}
