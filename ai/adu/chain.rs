//! Who commands whom, and what each has been told: the state that a side's deciders share.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Adu, Board, Discipline, Task};
use crate::ai::knowledge::Predictor;
use crate::ai::learn::Pupil;
use crate::ai::script::Word;
use crate::ai::search::{Allowance, Plans};
use crate::ai::tactics::Purpose;
use crate::ai::{Blunders, Brain, Draft};
use crate::grid::{Angle, Grid, Size, Tile};
use crate::sim::rules::ClassId;
use crate::sim::{ContactId, Member, Refusal, Soldier, Tick};

/// What a search has left behind. Raise the version when its values change their meaning, and saved ones are dropped.
type Searched = Draft<Plans, 1>;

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
    claim: Option<Tile>,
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
    /// How far along it they are.
    pub(crate) progress: usize,
    /// Whether its soldiers take orders.
    pub(crate) obeys: bool,
    /// Whether its commander has yet to be given a mind.
    pub(crate) is_new: bool,
    pub(crate) wakes_at: Tick,
    /// After losing its leader, it decides nothing until this tick.
    pub(crate) confused_until: Tick,
}

/// A side's units and groups.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChainOfCommand {
    /// Indexed by [`Member`].
    pub units: Vec<Unit>,
    /// The soldier whom the player steers.
    pub steered: Option<Member>,
    /// Its companion.
    #[serde(default)]
    pub(crate) pupil: Pupil,
    /// The blunders of its soldiers.
    pub blunders: Blunders,
    pub(super) groups: Vec<Group>,
    /// What the director last said.
    pub(crate) pace: Option<Word>,
    pub(crate) allowance: Allowance,
    /// What the master last compared by looking ahead.
    plans: Searched,
    /// The master's own.
    board: Board,
    /// Who stands on, or is heading for, each tile.
    claims: Grid<Option<Member>>,
    /// What has been said lately, and until when it is not said again.
    pub(crate) recent_lines: Vec<(Word, Tick)>,
    /// The damage a second being aimed at each contact, and by how many.
    pub(crate) fire_on: Vec<(f32, u16)>,
}

impl ChainOfCommand {
    pub(super) fn new(size: Size) -> Self {
        Self {
            units: Vec::new(),
            steered: None,
            pupil: Pupil::default(),
            blunders: Blunders::default(),
            groups: Vec::new(),
            pace: None,
            allowance: Allowance::default(),
            plans: Searched::default(),
            board: Board::default(),
            claims: Grid::filled(size, None),
            recent_lines: Vec::new(),
            fire_on: Vec::new(),
        }
    }

    /// One soldier.
    pub fn unit(&self, member: Member) -> &Unit {
        &self.units[member.index()]
    }

    pub(crate) fn unit_mut(&mut self, member: Member) -> &mut Unit {
        &mut self.units[member.index()]
    }

    /// One group.
    pub fn group(&self, id: GroupId) -> &Group {
        &self.groups[usize::from(id.0)]
    }

    pub(crate) fn group_mut(&mut self, id: GroupId) -> &mut Group {
        &mut self.groups[usize::from(id.0)]
    }

    /// How many groups there are, the disbanded included.
    pub fn group_count(&self) -> usize {
        self.groups.len()
    }

    /// The groups that have someone standing, and that take orders.
    pub fn active_groups(&self) -> impl Iterator<Item = (GroupId, &Group)> {
        (0..).map(GroupId).zip(&self.groups).filter(|(_, group)| group.leader.is_some() && group.obeys)
    }

    fn group_of(&self, adu: Adu) -> Option<GroupId> {
        match adu {
            Adu::Unit(member) => Some(self.unit(member).group),
            Adu::Group(id) => Some(id),
            Adu::Master | Adu::Referee => None,
        }
    }

    /// The blackboard that a decider reads.
    pub fn board(&self, adu: Adu) -> &Board {
        self.group_of(adu).map_or(&self.board, |id| &self.group(id).board)
    }

    pub(crate) fn board_mut(&mut self, adu: Adu) -> &mut Board {
        match self.group_of(adu) {
            Some(id) => &mut self.group_mut(id).board,
            None => &mut self.board,
        }
    }

    /// The plans that a decider last compared by looking ahead.
    pub fn plans(&self, adu: Adu) -> &Plans {
        match adu {
            Adu::Unit(member) => &self.unit(member).plans,
            Adu::Group(id) => &self.group(id).plans,
            Adu::Master | Adu::Referee => &self.plans,
        }
    }

    pub(crate) fn plans_mut(&mut self, adu: Adu) -> &mut Plans {
        match adu {
            Adu::Unit(member) => &mut self.unit_mut(member).plans,
            Adu::Group(id) => &mut self.group_mut(id).plans,
            Adu::Master | Adu::Referee => &mut self.plans,
        }
    }

    /// Who stands on a tile, or is heading for it.
    pub fn claimant(&self, tile: Tile) -> Option<Member> {
        self.claims.get(tile).copied().flatten()
    }

    /// Moves a soldier's claim to where they are heading, or else to where they are.
    #[inline]
    pub(crate) fn stake_claim(&mut self, soldier: &Soldier) {
        let member = soldier.identity.member;
        let unit = &mut self.units[member.index()];
        let wanted = soldier
            .is_standing()
            .then(|| unit.destination.filter(|tile| self.claims.get(*tile).is_some()).unwrap_or(soldier.tile()));
        if let Some(old) = std::mem::replace(&mut unit.claim, wanted).filter(|old| Some(*old) != wanted) {
            self.claims[old].take_if(|holder| *holder == member);
        }
        if let Some(tile) = wanted {
            self.claims[tile].get_or_insert(member);
        }
    }

    /// Gives a soldier a task, and wakes them if it is a new one.
    pub(crate) fn assign(&mut self, soldier: &Soldier, task: Task, now: Tick) {
        let unit = self.unit_mut(soldier.identity.member);
        let goes_there =
            ![Task::HOLD, Task::ATTACK, Task::SUPPRESS, Task::USE].contains(&task.verb) && task.target.is_none();
        let destination = task.place.filter(|_| goes_there);
        if unit.assignment.give(task, now) {
            (unit.wakes_at, unit.destination) = (now, destination);
            self.stake_claim(soldier);
        }
    }
}
