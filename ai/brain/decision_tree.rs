//! Decision trees.
//!
//! An inner node asks a question: `if` picks one of two branches, and `match` one by a value. A leaf is any step, and
//! its status is the tree's. With no branch for the answer, the tree fails.
//!
//! The path from the root is walked afresh at every think, and a branch that is left is halted. Reaching a new leaf is
//! one decision, however many questions lie on the way. `learn/induction.rs` grows such trees from examples.

use super::definition::Kind;
use super::reason::Cause;
use super::{Brain, NodeId};
use crate::ai::script::program::OpId;
use crate::ai::script::{Context, Status};

impl Context<'_> {
    pub(super) fn branch(&mut self, id: NodeId, condition: OpId, children: &[NodeId]) -> Status {
        let holds = self.weigh(condition);
        self.follow(
            id,
            children,
            usize::from(!holds),
            if holds { Cause::Holds(condition) } else { Cause::Fails(condition) },
        )
    }

    #[inline(never)]
    pub(super) fn choose_case(&mut self, id: NodeId, subject: OpId, cases: &[OpId], children: &[NodeId]) -> Status {
        self.readings.clear();
        let value = self.eval(subject);
        let index = cases.iter().position(|case| self.eval(*case) == value).unwrap_or(cases.len());
        self.follow(id, children, index, Cause::Case)
    }

    /// Runs one child. With no such child, as for an `if` with no `else`, the node fails.
    fn follow(&mut self, id: NodeId, children: &[NodeId], index: usize, cause: Cause) -> Status {
        let before = self.mind[id];
        let has_turned = usize::from(before.index) != index;
        let is_new = has_turned || before.status.is_none();
        let (chosen, readings) = (children.get(index).copied(), is_new.then(|| self.readings.clone()));
        if let Some(left) = children.get(usize::from(before.index)).filter(|_| has_turned) {
            self.halt(*left);
        }
        self.mind[id].index = index as u16;
        let Some(child) = chosen else { return Status::Failure };
        let Some(readings) = readings else { return self.tick(child) };
        if !self.brain.is_question(child) {
            self.readings = readings;
            self.decide(child, cause);
            return self.tick(child);
        }
        // The next question is asked afresh, and the leaf's reason takes in what this one read.
        let leaf = self.outbox.reasons.len();
        self.mind[child].status = None;
        let status = self.tick(child);
        if let Some(reason) = self.outbox.reasons.get_mut(leaf) {
            let room = reason.readings.remaining_capacity();
            reason.readings = readings.into_iter().take(room).chain(reason.readings.take()).collect();
        }
        status
    }
}

impl Brain {
    pub(super) fn is_question(&self, id: NodeId) -> bool {
        matches!(self.node(id).kind, Kind::Branch(_) | Kind::Match(..))
    }

    /// The questions on the way to a leaf, innermost first, each with the child that was taken.
    pub(super) fn questions_above(&self, leaf: NodeId) -> impl Iterator<Item = (NodeId, NodeId)> {
        self.ancestors(leaf).skip(1).zip(self.ancestors(leaf)).take_while(|(question, _)| self.is_question(*question))
    }
}
