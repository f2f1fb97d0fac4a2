//! Behaviour trees: the composite nodes. The leaves are in `tick`, and the nodes with one child in `decorator`.
//!
//! A tick of any node ends in success or failure, or says that it is still running. When a composite ends, those of its
//! children that are still running are halted.
//!
//! - A **sequence** runs its children in turn and remembers its place. It fails when one fails.
//! - A **selector** tries its children from the first at every think, so an earlier one interrupts a later one.
//! - Their **random** forms draw each next child by weight from those not yet tried, and stay with one that runs.
//! - A **parallel** runs all of them until all succeed or one fails; a **race** until one ends.
//!
//! In a composite's slot, `index` is its present child, and `memo` has a bit for each that a random one has tried.

use rand::RngExt;

use super::NodeId;
use super::reason::Cause;
use crate::ai::script::program::OpId;
use crate::ai::script::{Context, Status};

/// The most children of a random node: one bit each records which have been tried.
pub(super) const MOST_SHUFFLED: usize = 32;

impl Context<'_> {
    pub(super) fn sequence(&mut self, id: NodeId, children: &[NodeId]) -> Status {
        let first = if self.mind[id].is_running() { self.mind[id].index } else { 0 };
        for (child, index) in children[first.into()..].iter().zip(first..) {
            self.mind[id].index = index;
            match self.tick(*child) {
                Status::Success => {}
                status => return status,
            }
        }
        Status::Success
    }

    pub(super) fn selector(&mut self, id: NodeId, children: &[NodeId]) -> Status {
        let before = self.mind[id];
        for (child, index) in children.iter().zip(0..) {
            let reasons = self.outbox.reasons.len();
            let status = self.tick(*child);
            if status == Status::Failure {
                continue;
            }
            if before.index != index {
                self.halt(children[usize::from(before.index)]);
            }
            let is_new = before.index != index || !before.is_going_well();
            if is_new && index > 0 && self.outbox.reasons.len() == reasons {
                self.readings.clear();
                self.decide(*child, Cause::Fallback);
            }
            self.mind[id].index = index;
            return status;
        }
        Status::Failure
    }

    /// Goes on to another child for as long as each ends with `goes_on`.
    #[inline(never)]
    pub(super) fn shuffled(
        &mut self,
        id: NodeId,
        children: &[NodeId],
        weights: &[Option<OpId>],
        goes_on: Status,
    ) -> Status {
        let mut current = Some(self.mind[id]).filter(|slot| slot.is_running()).map(|slot| usize::from(slot.index));
        if current.is_none() {
            self.mind[id].memo = 0;
        }
        while let Some(index) = current.take().or_else(|| self.draw(id, children, weights)) {
            self.mind[id].index = index as u16;
            self.mind[id].memo |= 1 << index;
            let status = self.tick(children[index]);
            if status != goes_on {
                return status;
            }
        }
        goes_on
    }

    fn draw(&mut self, id: NodeId, children: &[NodeId], weights: &[Option<OpId>]) -> Option<usize> {
        let (mut total, mut drawn) = (0.0, None);
        let tried = self.mind[id].memo;
        self.readings.clear();
        // Reservoir sampling: each child in turn replaces the draw by its share of the weight so far.
        for (index, weight) in weights.iter().enumerate().filter(|(index, _)| tried >> index & 1 == 0) {
            let weight = weight.map_or(1.0, |weight| self.number(weight)).clamp(0.0, 1e30);
            total += weight;
            if weight > 0.0 && self.dice.random::<f32>() * total <= weight {
                drawn = Some((index, weight));
            }
        }
        let (index, weight) = drawn?;
        self.decide(children[index], Cause::Drawn(weight / total));
        Some(index)
    }

    pub(super) fn parallel(&mut self, id: NodeId, children: &[NodeId]) -> Status {
        let is_fresh = !self.mind[id].is_running();
        let mut outcome = Status::Success;
        for child in children {
            if is_fresh || self.mind[*child].is_running() {
                match self.tick(*child) {
                    Status::Failure => return Status::Failure,
                    Status::Running => outcome = Status::Running,
                    Status::Success => {}
                }
            }
        }
        outcome
    }

    pub(super) fn race(&mut self, children: &[NodeId]) -> Status {
        children
            .iter()
            .map(|child| self.tick(*child))
            .find(|status| *status != Status::Running)
            .unwrap_or(Status::Running)
    }
}
