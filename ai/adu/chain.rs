//! Who commands whom, and what each has been told: the state that a side's deciders share.

use serde::{Deserialize, Serialize};

use super::ranks::Searched;
use super::{Adu, Board, Group, GroupId, Task, Unit};
use crate::ai::Blunders;
use crate::ai::learn::Pupil;
use crate::ai::script::Word;
use crate::ai::search::{Allowance, Plans};
use crate::grid::{Grid, Size, Tile};
use crate::sim::{ContactId, Member, Soldier, Tick};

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

    /// Adds one soldier's fire to that on a contact, or takes it away if `rate` is negative.
    pub(super) fn count_fire(&mut self, contact: ContactId, rate: f32) {
        if let Some((total, shooters)) = self.fire_on.get_mut(contact.index()) {
            (*total, *shooters) = (
                (*total + rate).max(0.0),
                shooters.saturating_add_signed(if rate.is_sign_negative() { -1 } else { 1 }),
            );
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
