//! Decision trees. The path from the root is walked afresh at every think, and a branch that is left is halted.

use super::NodeId;
use super::reason::Cause;
use crate::ai::script::program::OpId;
use crate::ai::script::{Context, Status};

impl Context<'_> {
    pub(super) fn branch(&mut self, id: NodeId, condition: OpId, children: &[NodeId]) -> Status {
        let holds = self.weigh(condition).holds();
        self.follow(
            id,
            children,
            usize::from(!holds),
            if holds { Cause::Holds(condition) } else { Cause::Fails(condition) },
        )
    }

    pub(super) fn choose_case(&mut self, id: NodeId, subject: OpId, cases: &[OpId], children: &[NodeId]) -> Status {
        let value = self.weigh(subject);
        let index = cases.iter().position(|case| self.eval(*case) == value).unwrap_or(cases.len());
        self.follow(id, children, index, Cause::Case)
    }

    /// Runs one child. With no such child, as for an `if` with no `else`, the node fails.
    fn follow(&mut self, id: NodeId, children: &[NodeId], index: usize, cause: Cause) -> Status {
        let before = self.mind[id];
        let is_new = usize::from(before.index) != index;
        if let Some(&child) = children.get(index).filter(|_| is_new || before.status.is_none()) {
            self.decide(child, cause);
        }
        if let Some(left) = children.get(usize::from(before.index)).filter(|_| is_new) {
            self.halt(*left);
        }
        self.mind[id].index = index as u16;
        children.get(index).map_or(Status::Failure, |child| self.tick(*child))
    }
}
