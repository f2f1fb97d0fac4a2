//! Inside a query, what does not depend on the candidate is worked out once, before the first of them.

use super::{Checker, Typed};
use crate::ai::script::Value;
use crate::ai::script::program::Op;

impl Checker<'_> {
    /// Replaces an expression by a register, if none of the operations from `first` on can vary between candidates.
    pub(super) fn hoist(&mut self, typed: Typed, first: usize) -> Typed {
        let varies = |op: &Op| match op {
            Op::It => true,
            Op::Sense(sense, _) if sense.signature.name == "travel" => true,
            other => other.rolls_dice(),
        };
        let is_leaf = matches!(self.program[typed.op], Op::Constant(_) | Op::Register(_) | Op::Me);
        if is_leaf || self.scope.hoisted.is_none() || self.program.ops[first..].iter().any(varies) {
            return typed;
        }
        let register = self.program.allocate(Value::None);
        self.scope.hoisted.iter_mut().for_each(|hoisted| hoisted.push((register, typed.op)));
        self.emit(Op::Register(register), typed.kind, self.program.span(typed.op))
    }
}
