//! Hierarchical state machines.
//!
//! A state and all those that it is nested in are active together. At each think their transitions are tried,
//! outermost first, and then each one's `run` is ticked. When a `run` ends, the transitions are tried again in the same
//! think, and if none is taken it starts over.
//!
//! In one state's list, the first transition that holds wins. If it leads to a nested state that is already active,
//! nothing happens, and the rest of that list is not tried. If it leads to the state itself, that is entered afresh.

use rand::RngExt;

use super::definition::Kind;
use super::reason::Cause;
use super::{Brain, Mind, NodeId};
use crate::ai::script::program::OpId;
use crate::ai::script::{Context, Status};

/// The most transitions in one think. More would be a loop.
const MOST_HOPS: usize = 8;

#[derive(Debug, Default)]
pub(super) struct State {
    /// The states from the outermost down to this one.
    pub lineage: Vec<NodeId>,
    pub start: Option<NodeId>,
    pub enter: Option<NodeId>,
    pub runs: Vec<NodeId>,
    pub exit: Option<NodeId>,
    pub go: Vec<Transition>,
    pub pose: Option<char>,
    pub status: String,
    pub result: Option<Status>,
}

#[derive(Debug)]
pub(super) struct Transition {
    /// None for `previous`.
    pub to: Option<NodeId>,
    pub when: Option<OpId>,
    pub chance: Option<OpId>,
    pub why: Option<String>,
}

impl Brain {
    pub(super) fn state(&self, id: NodeId) -> &State {
        let Kind::State(state) = &self.node(id).kind else { unreachable!("only states are entered") };
        state
    }

    pub(super) fn main_state_named(&self, name: &str) -> Option<NodeId> {
        let outermost = self.node(Self::ROOT).children[0];
        let is_main = |id: &NodeId| matches!(&self.node(*id).kind, Kind::State(state) if state.lineage[0] == outermost);
        (0..self.nodes.len() as u16).map(NodeId).filter(is_main).find(|id| self.node(*id).name == name)
    }

    /// What a mind's innermost active state calls itself.
    pub fn status(&self, mind: &Mind) -> &str {
        mind.active_state().map_or("", |state| &self.state(state).status)
    }

    /// The pose of the innermost active state that has one.
    pub fn pose(&self, mind: &Mind) -> Option<char> {
        self.state(mind.active_state()?).lineage.iter().rev().find_map(|state| self.state(*state).pose)
    }
}

impl Context<'_> {
    /// The machine's slot holds its innermost state. A state's holds when it was entered (`since`), the state before
    /// it (`index`), and the tick after it last ran (`memo`).
    #[inline(never)]
    pub(super) fn run_machine(&mut self, id: NodeId, outermost: NodeId) -> Status {
        if !self.mind[id].is_running() {
            // A reloaded brain's main machine is told where it was.
            let resumed = Some(NodeId(self.mind[id].index))
                .filter(|state| id == Brain::ROOT && self.mind.thought_at.is_none() && *state != Brain::ROOT);
            self.change_state(id, resumed.unwrap_or(outermost), 0, Some(outermost));
            if self.mind[id].index != outermost.0 {
                self.readings.clear();
                self.decide(NodeId(self.mind[id].index), Cause::Start);
            }
        }
        let mut has_run = false;
        for hop in 0..MOST_HOPS {
            let leaf = self.brain.state(NodeId(self.mind[id].index));
            if let Some(result) = leaf.result {
                return result;
            }
            if self.take_transition(id, &leaf.lineage, hop == 0) {
                has_run = false;
            } else if has_run {
                leaf.lineage.iter().for_each(|state| self.restart_run(*state));
                break;
            } else {
                has_run = true;
                let ended = leaf.lineage.iter().filter(|state| self.run_state(**state)).count();
                if ended == 0 {
                    break;
                }
            }
        }
        Status::Running
    }

    /// Ticks a state's runs, once a think. Returns whether the first of them has ended.
    fn run_state(&mut self, id: NodeId) -> bool {
        let Some((&first, rest)) = self.brain.state(id).runs.split_first().filter(|_| self.mind[id].memo <= self.now())
        else {
            return false;
        };
        self.mind[id].memo = self.now() + 1;
        // The run's own slot notes whether it has taken time, for `restart_run`.
        self.mind[first].result = self.mind[first].status.filter(|status| *status == Status::Running);
        let status = self.tick(first);
        self.mind[id].result = Some(status).filter(|status| *status != Status::Running);
        for &run in rest {
            let took_time = self.mind[run].is_running();
            if self.tick(run) != Status::Running && took_time {
                self.tick(run);
            }
        }
        status != Status::Running
    }

    /// Starts a run that took time again at once, so that legs and hands are not idle until the next think.
    fn restart_run(&mut self, id: NodeId) {
        let Some(&first) = self.brain.state(id).runs.first() else { return };
        if self.mind[first].result.take().is_some() && !self.mind[first].is_running() {
            self.mind[id].result = Some(self.tick(first)).filter(|status| *status != Status::Running);
        }
    }

    fn take_transition(&mut self, machine: NodeId, active: &[NodeId], rolls_dice: bool) -> bool {
        for (depth, &owner) in active.iter().enumerate() {
            for (index, transition) in self.brain.state(owner).go.iter().enumerate() {
                self.readings.clear();
                // The dice go first, since a small chance then saves working the condition out.
                let is_lucky = transition.chance.is_none_or(|chance| rolls_dice && self.roll(chance));
                if !is_lucky || !transition.when.is_none_or(|when| self.holds(when)) || self.fuel == 0 {
                    continue;
                }
                // The outermost state is never left, so there `previous` is said of the one inside it.
                let returning = active.get(depth.max(1)).unwrap_or(&owner);
                let target = transition.to.unwrap_or(NodeId(self.mind[*returning].index));
                let restarts_at = active.iter().position(|state| *state == target);
                match restarts_at {
                    Some(inner) if inner > depth && transition.chance.is_none() => break,
                    Some(inner) if inner > depth || self.mind[target].since == self.now() => continue,
                    _ => {}
                }
                let shared = active.iter().zip(&self.brain.state(target).lineage).take_while(|(a, b)| a == b).count();
                let kept = restarts_at.unwrap_or(shared);
                self.decide(target, Cause::Transition(owner, index));
                active[kept..].iter().rev().for_each(|state| self.halt(*state));
                let left = active.last().copied().filter(|_| transition.to.is_some() && restarts_at.is_none());
                self.change_state(machine, target, kept, left);
                return true;
            }
        }
        false
    }

    /// Whether something with a chance each second has happened since the last think.
    fn roll(&mut self, chance: OpId) -> bool {
        let seconds = self.mind.thought_at.map_or(0.0, |then| self.seconds_since(then));
        let chance = self.degree(chance);
        if chance == 0.0 {
            return false;
        }
        // The first test is a bound that is quick to work out, and nearly always settles it.
        let roll = self.dice.random::<f32>();
        roll < chance * seconds.max(1.0) && 1.0 - roll > libm::powf(1.0 - chance, seconds)
    }

    /// Enters `target`'s lineage from `depth` down, and then its start states. `left` is what `previous` returns to.
    fn change_state(&mut self, machine: NodeId, target: NodeId, depth: usize, left: Option<NodeId>) {
        let (brain, now) = (self.brain, self.now());
        let lineage = &brain.state(target).lineage;
        let starts = std::iter::successors(brain.state(target).start, |state| brain.state(*state).start);
        for state in lineage[depth..].iter().copied().chain(starts) {
            let slot = &mut self.mind[state];
            (slot.status, slot.result, slot.since, slot.memo) = (Some(Status::Running), None, now, 0);
            // With nothing before it, `previous` leads to the outermost state, and so to the start.
            slot.index = left.map_or(slot.index, |left| left.0).max(lineage[0].0);
            self.mind[machine].index = state.0;
            brain.state(state).enter.into_iter().for_each(|enter| self.run_once(enter));
        }
    }
}
