//! The blackboard that a group's commander and soldiers share.
//!
//! It holds the `[shared]` variables, by name, so brains that know nothing else of each other can agree on one. A write
//! is seen at once by whoever thinks next. It also holds the semaphores, each of which only so many nodes may hold at a
//! time. A node gives one back when it ends or is halted, and a soldier all of theirs on leaving the group.

use serde::{Deserialize, Serialize};

use super::Adu;
use crate::ai::brain::NodeId;
use crate::ai::script::{Value, Word};

/// Who holds a semaphore, and in which node.
type Holder = (Adu, NodeId);

/// Shared variables and semaphores. There are few, so they are kept in lists.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Board {
    variables: Vec<(Word, Value)>,
    held: Vec<(Word, Holder)>,
}

impl Board {
    /// A variable's value, once it has been set.
    pub fn get(&self, name: Word) -> Option<Value> {
        self.variables.iter().find(|(known, _)| *known == name).map(|(_, value)| *value)
    }

    pub(crate) fn set(&mut self, name: Word, value: Value) {
        match self.variables.iter_mut().find(|(known, _)| *known == name) {
            Some((_, old)) => *old = value,
            None => self.variables.push((name, value)),
        }
    }

    /// How many hold a semaphore.
    pub fn holders(&self, name: Word) -> usize {
        self.held.iter().filter(|(known, _)| *known == name).count()
    }

    pub(crate) fn acquire(&mut self, name: Word, limit: u32, holder: Holder) -> bool {
        let is_free = self.holders(name) < limit as usize;
        if is_free {
            self.held.push((name, holder));
        }
        is_free
    }

    pub(crate) fn release(&mut self, is_released: impl Fn(Holder) -> bool) {
        self.held.retain(|(_, holder)| !is_released(*holder));
    }
}
