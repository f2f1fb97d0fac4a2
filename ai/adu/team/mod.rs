//! One side's AI: its knowledge, and its deciders each thinking when due, from the master down.

mod companion;
mod instruct;
mod report;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use report::Decision;

use super::decider::{Decider, Workings};
use super::{Adu, GroupId, Post, Task, Unit};
use crate::ai::knowledge::Predictor;
use crate::ai::tactics::Allocation;
use crate::ai::{Brain, Doctrine};
use crate::content::link;
use crate::grid::MAX_RADIUS;
use crate::sim::rules::Rules;
use crate::sim::{Command, Hands, Observation, Order, Soldier, Stream, Tick};

/// Ticks between thinks when nothing wakes a decider.
const MASTER_INTERVAL: Tick = 20;
const GROUP_INTERVAL: Tick = 5;
/// To a busy soldier's, their reaction time is added.
const BUSY_INTERVAL: Tick = 4;
const QUIET_INTERVAL: Tick = 15;

/// One side's deciders and knowledge.
#[derive(Clone, Serialize, Deserialize)]
pub struct Team {
    workings: Workings,
    master: Option<Decider>,
    master_wakes_at: Tick,
    groups: Vec<Option<Decider>>,
    units: Vec<Option<Decider>>,
    /// The brain that the level gives each soldier, if it does.
    #[serde(with = "link")]
    own_brains: Vec<Option<Arc<Brain>>>,
    now: Tick,
}

impl Team {
    /// A team for the soldiers of a first observation. `posts` is indexed by [`Member`](crate::sim::Member).
    pub fn new(doctrine: Arc<Doctrine>, rules: Arc<Rules>, posts: &[Post], seen: &Observation, seed: u64) -> Self {
        let workings = Workings::new(doctrine, rules, seen, Stream::Ai(seen.side).of(seed));
        let mut team = Self {
            master: Decider::succeeding(None, workings.doctrine.master.as_ref(), &workings.aptitude),
            workings,
            master_wakes_at: 0,
            groups: Vec::new(),
            units: Vec::new(),
            own_brains: posts.iter().map(|post| post.brain.clone()).collect(),
            now: seen.tick,
        };
        team.enlist(seen);
        team.workings.command.units.iter_mut().zip(posts).for_each(|(unit, post)| unit.patrol.clone_from(&post.patrol));
        team
    }

    /// Takes in an observation, lets whoever is due decide, and adds their commands.
    pub fn think(&mut self, seen: &Observation, commands: &mut Vec<Command>) {
        self.workings.outbox.clear();
        if seen.squad.is_empty() {
            return;
        }
        self.now = seen.tick;
        let workings = &mut self.workings;
        workings.knowledge.update(seen, &workings.rules, workings.aptitude.traits);
        workings.command.allowance.earn(workings.aptitude.traits.look_ahead);
        self.keep_company(seen);
        self.take_stock(seen);
        if self.workings.wake_for_events(seen) {
            self.master_wakes_at = seen.tick;
        }

        // From the top down, so that a new mission becomes tasks, and those become orders, within this tick.
        self.think_as_master(seen);
        self.think_as_groups(seen);
        self.think_as_units(seen);
        commands.append(&mut self.workings.outbox.commands);
    }

    /// Takes on the soldiers who have joined the side. Those who come together are one group, or two if some of them
    /// take no orders.
    pub fn enlist(&mut self, seen: &Observation) {
        if seen.squad.len() == self.units.len() {
            return;
        }
        let Workings { doctrine, aptitude, command, .. } = &mut self.workings;
        let mut groups = [None; 2];
        for soldier in &seen.squad[self.units.len()..] {
            let (member, class) = (soldier.identity.member, soldier.identity.class);
            let brain = self.own_brains.get(member.index()).and_then(Option::as_ref).or(doctrine.brain_of(class));
            let obeys = brain.is_some_and(|brain| brain.takes_orders());
            let group = *groups[usize::from(obeys)].get_or_insert_with(|| command.found_group(obeys));
            let held = command
                .units
                .iter()
                .zip(&seen.squad)
                .filter(|(_, soldier)| soldier.is_standing())
                .map(|(unit, soldier)| (unit.purpose, soldier.identity.class));
            // In a large side the latest few are enough to keep the shares even.
            let tree = doctrine.allocation.survey(held.rev().take(32), seen, 0.0);
            let purpose = Allocation::largest_shortfall(tree, |leaf| leaf.class == class)
                .map(|leaf| leaf.purpose)
                .unwrap_or_default();
            command.units.push(Unit::new(soldier, group, purpose, obeys));
            command.group_mut(group).members.push(member);
            self.units.push(Decider::succeeding(None, brain, aptitude));
        }
        groups.into_iter().flatten().for_each(|group| command.muster(group, seen));
    }

    /// Refreshes who stands where and who is firing at whom, and leads the shots of those who predict for themselves.
    fn take_stock(&mut self, seen: &Observation) {
        let Workings { command, rules, knowledge, outbox, aptitude, .. } = &mut self.workings;
        command.fire_on.clear();
        command.fire_on.resize(seen.contacts.len(), (0.0, 0));
        for soldier in &seen.squad {
            command.stake_claim(soldier);
            let unit = command.unit_mut(soldier.identity.member);
            // Their target has gone out of sight.
            if unit.drives.1 && soldier.arms.hands == Hands::Idle {
                unit.wake_by(seen.tick + aptitude.traits.reaction / 2);
            }
            let (Hands::Attack(target), Some(weapon)) =
                (soldier.arms.hands, &rules.class(soldier.identity.class).weapon)
            else {
                continue;
            };
            command.count_fire(target, weapon.damage_rate());
            let (member, predictor) = (soldier.identity.member, command.unit(soldier.identity.member).predictor);
            let is_about_to_fire = soldier.arms.windup <= 1
                && !soldier.arms.fired_within(weapon.cycle.ticks().saturating_sub(2), seen.tick);
            if predictor != Predictor::Velocity && is_about_to_fire && command.steered != Some(member) {
                let flight = weapon.flight(soldier.tile().range(seen.contact(target).tile));
                let lead = knowledge.track(target).motion.velocity(predictor, flight);
                if soldier.arms.lead != Some(lead) {
                    outbox.commands.push(Command::Order(member, Order::Lead(lead)));
                }
            }
        }
    }

    fn think_as_master(&mut self, seen: &Observation) {
        if let Some(master) = self.master.as_mut().filter(|_| self.master_wakes_at <= seen.tick) {
            self.master_wakes_at = self.workings.think(Adu::Master, master, (seen, &[]), MASTER_INTERVAL);
        }
    }

    fn think_as_groups(&mut self, seen: &Observation) {
        (0..self.workings.command.groups.len() as u16).for_each(|id| self.think_as_group(GroupId(id), seen));
    }

    fn think_as_group(&mut self, id: GroupId, seen: &Observation) {
        let (index, doctrine) = (usize::from(id.0), &self.workings.doctrine);
        let group = self.workings.command.group_mut(id);
        if std::mem::take(&mut group.is_new) {
            self.groups.resize_with(self.groups.len().max(index + 1), || None);
            self.groups[index] =
                Decider::succeeding(None, doctrine.group.as_ref().filter(|_| group.obeys), &self.workings.aptitude);
        }
        if group.members.is_empty() || group.wakes_at.max(group.confused_until) > seen.tick {
            return;
        }
        group.wakes_at = seen.tick + GROUP_INTERVAL;
        self.workings.command.muster(id, seen);
        let group = self.workings.command.group_mut(id);
        let Some(decider) = self.groups[index].as_mut().filter(|_| group.leader.is_some()) else { return };
        group.advance_along_route(seen);
        let had_mission = group.assignment.task.verb != Task::NONE;
        let wakes_at = self.workings.think(Adu::Group(id), decider, (seen, &[]), GROUP_INTERVAL);
        let group = self.workings.command.group_mut(id);
        (group.wakes_at, group.assignment.is_new) = (wakes_at, false);
        if had_mission && group.assignment.task.verb == Task::NONE {
            self.master_wakes_at = self.master_wakes_at.min(seen.tick + GROUP_INTERVAL);
        }
    }

    fn think_as_units(&mut self, seen: &Observation) {
        for (index, soldier) in seen.squad.iter().enumerate() {
            let wakes_at = self.workings.command.units[index].wakes_at;
            if wakes_at <= seen.tick {
                self.think_as_unit(soldier, seen);
            } else if soldier.health.is_past_help() && wakes_at == Tick::MAX && self.units[index].is_some() {
                // The minds of the dead would make up most of a long battle's save.
                self.units[index] = None;
            }
        }
    }

    #[inline(never)]
    fn think_as_unit(&mut self, soldier: &Soldier, seen: &Observation) {
        let member = soldier.identity.member;
        let workings = &mut self.workings;
        let Some(decider) = self.units[member.index()].as_mut() else { return };
        if !soldier.is_standing() || workings.command.steered == Some(member) {
            workings.stop(Adu::Unit(member), decider, seen);
            workings.settle_blunder(member, &decider.brain, seen.tick);
            return workings.command.unit_mut(member).stand_down(seen.tick);
        }
        let is_busy =
            !soldier.legs.is_at_rest() || workings.knowledge.threats_near(soldier.tile(), MAX_RADIUS).next().is_some();
        let interval = if is_busy { BUSY_INTERVAL + workings.aptitude.traits.reaction } else { QUIET_INTERVAL };
        let wakes_at = workings.think(Adu::Unit(member), decider, (seen, &[]), interval);
        workings.settle_blunder(member, &decider.brain, seen.tick);
        workings.settle_claims(soldier);
        let unit = workings.command.unit_mut(member);
        (unit.wakes_at, unit.tidings, unit.assignment.is_new) = (wakes_at, Default::default(), false);
    }
}
