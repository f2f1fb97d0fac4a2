//! Everything that a decider can reach while it thinks. The real world is not among it.

use std::sync::Arc;

use arrayvec::ArrayVec;
use rand::rngs::Xoshiro256PlusPlus;

use super::Value;
use super::program::OpId;
use super::query::Answer;
use crate::ai::adu::{Adu, ChainOfCommand, GroupId, Outbox, Unit};
use crate::ai::brain::{Brain, Mind};
use crate::ai::knowledge::Knowledge;
use crate::ai::search::{Plan, Stage};
use crate::ai::{Aptitude, Doctrine, Task};
use crate::grid::{Search, Tile};
use crate::sim::rules::{Class, Rules};
use crate::sim::{Event, Member, Observation, Soldier, TICKS_PER_SECOND, Tick, Who};

/// The steps of work that one think may take. A decider gets as much again for each fifty soldiers in its charge.
pub const WORK_BUDGET: u32 = 200_000;

/// The values that an expression read on the way to its answer.
pub type Readings = ArrayVec<(OpId, Value), 5>;

/// Working memory that a side's deciders share, so that thinking does not allocate. It affects no answer.
#[derive(Default)]
pub struct Scratch {
    pub(crate) search: Search,
    /// A stack of candidates for queries and rules, with the seconds of travel to each.
    pub(crate) candidates: Vec<(Value, f32)>,
    /// Candidates by their distance and then their place, in one number each.
    pub(super) ranks: Vec<u64>,
    /// A stack of rule orders for arbiters.
    pub(crate) agenda: Vec<u32>,
    /// The plans that this think has listed, and where they are played out.
    pub(crate) plans: Vec<Plan>,
    pub(crate) stage: Stage,
    /// Queries answered since anything last changed: which, for whom, and the answer.
    pub(super) answers: Vec<(usize, Value, Answer)>,
}

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The tick that is so many seconds after another.
#[inline]
pub(crate) fn tick_after(start: Tick, seconds: f32) -> Tick {
    start.saturating_add((seconds * TICKS_PER_SECOND as f32).round() as Tick)
}

/// One decider's think.
pub struct Context<'a> {
    pub(crate) seen: &'a Observation,
    pub(crate) rules: &'a Arc<Rules>,
    pub(crate) doctrine: &'a Doctrine,
    pub(crate) aptitude: &'a Aptitude,
    pub(crate) knowledge: &'a Knowledge,
    pub(crate) command: &'a mut ChainOfCommand,
    pub(crate) outbox: &'a mut Outbox,
    pub(crate) dice: &'a mut Xoshiro256PlusPlus,
    pub(crate) scratch: &'a mut Scratch,
    /// What really happened in the last tick. Empty for everyone but the referee.
    pub(crate) events: &'a [Event],
    pub(crate) brain: &'a Brain,
    pub(crate) mind: &'a mut Mind,
    /// Who is thinking.
    pub(crate) adu: Adu,
    /// Who is meant when a sense's subject is left out.
    pub(crate) me: Value,
    /// The candidate that a query is weighing, and the seconds of travel to it.
    pub(crate) it: (Value, f32),
    /// When the action being run began; none as it begins.
    pub(crate) began: Option<Tick>,
    /// Whether anyone will ask why. If not, no readings and no reasons are kept.
    pub(crate) is_explaining: bool,
    pub(crate) readings: Readings,
    pub(crate) fuel: u32,
}

impl<'a> Context<'a> {
    pub(crate) fn now(&self) -> Tick {
        self.seen.tick
    }

    pub(crate) fn seconds_since(&self, then: Tick) -> f32 {
        self.now().saturating_sub(then) as f32 / TICKS_PER_SECOND as f32
    }

    pub(crate) fn spend(&mut self, work: u32) {
        self.fuel = self.fuel.saturating_sub(work);
    }

    /// Ends the think at a limit, which is then reported with whatever ran into it.
    pub(crate) fn run_into(&mut self, limit: &'static str) {
        (self.outbox.limit, self.fuel) = (Some(limit), 0);
    }

    /// Called after anything that may change a query's answer.
    pub(crate) fn forget_answers(&mut self) {
        self.scratch.answers.clear();
    }

    /// Where something is, or is most likely to be.
    #[inline(always)]
    pub(crate) fn place_of(&self, value: Value) -> Option<Tile> {
        Some(match value {
            Value::Place(tile) => tile,
            Value::Friend(member) => self.seen.friend(member).tile(),
            Value::Contact(id) => self.knowledge.track(id).likely(),
            other => return self.place_of_rarer(other),
        })
    }

    fn place_of_rarer(&self, value: Value) -> Option<Tile> {
        match value {
            Value::Group(id) => Some(self.command.group(id).centre),
            Value::Objective(index) => Some(self.seen.mission.objectives[usize::from(index)].tile),
            _ => None,
        }
    }

    /// Where a task is: at its target, or else at its place.
    #[inline]
    pub(crate) fn place_of_task(&self, task: &Task) -> Option<Tile> {
        task.target.and_then(|target| self.place_of(target.into())).or(task.place)
    }

    /// A soldier, or a group's leader.
    #[inline]
    pub(crate) fn soldier_of(&self, value: Value) -> Option<Who> {
        if let Value::Group(id) = value { self.command.group(id).leader.map(Who::Friend) } else { value.who() }
    }

    #[inline]
    pub(crate) fn member_of(&self, value: Value) -> Option<Member> {
        if let Some(Who::Friend(member)) = self.soldier_of(value) { Some(member) } else { None }
    }

    /// A group, or a friend's.
    pub(crate) fn group_of(&self, value: Value) -> Option<GroupId> {
        match value {
            Value::Group(id) => Some(id),
            Value::Friend(member) => self.command.units.get(member.index()).map(|unit| unit.group),
            _ => None,
        }
    }

    pub(crate) fn class_of(&self, member: Member) -> &'a Class {
        self.rules.class(self.seen.friend(member).identity.class)
    }

    /// The soldier who is thinking.
    pub(crate) fn soldier(&self) -> Option<&'a Soldier> {
        if let Adu::Unit(member) = self.adu { Some(self.seen.friend(member)) } else { None }
    }

    /// The record of the soldier who is thinking.
    pub(crate) fn unit(&mut self) -> Option<&mut Unit> {
        if let Adu::Unit(member) = self.adu { Some(self.command.unit_mut(member)) } else { None }
    }

    /// The passable tile nearest to one that may be inside a wall or off the map.
    pub(crate) fn nearest_footing(&self, tile: Tile) -> Option<Tile> {
        let (tile, costs) = (self.seen.map.size().clamp(tile), self.seen.map.costs());
        if costs.is_passable(tile) {
            return Some(tile);
        }
        (1..4).find_map(|radius| {
            tile.disc(radius).filter(|near| costs.is_passable(*near)).min_by_key(|near| near.distance_squared(tile))
        })
    }
}
