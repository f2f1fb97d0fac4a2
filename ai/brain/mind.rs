//! What one decider has going on in a brain.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Brain, NodeId, Number};
use crate::ai::script::program::Register;
use crate::ai::script::{Fact, Facts, Status, Value, Word};
use crate::sim::Tick;

/// The running state of one node. What `index`, `since` and `memo` hold is up to its kind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    /// How its last tick ended; none before the first, and after a halt.
    pub status: Option<Status>,
    /// How a state's `run` last ended.
    pub(crate) result: Option<Status>,
    pub(crate) index: u16,
    pub(crate) since: Tick,
    pub(crate) memo: u32,
}

impl Slot {
    /// Whether it goes on at the next think.
    pub fn is_running(&self) -> bool {
        self.status == Some(Status::Running)
    }

    /// Whether it was chosen at the last think and did not fail, so that choosing it again is no change of mind.
    pub(super) fn is_going_well(&self) -> bool {
        matches!(self.status, Some(Status::Running | Status::Success))
    }
}

/// One decider's running state and memory.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mind {
    #[serde(with = "crate::grid::runs")]
    pub(crate) slots: Vec<Slot>,
    pub(super) values: Vec<Value>,
    pub(crate) facts: Facts,
    /// What its rules are chaining backward from.
    pub(crate) goal: Option<Word>,
    /// When each timer runs out.
    pub(crate) timers: Vec<(Word, Tick)>,
    /// When it last thought.
    pub(crate) thought_at: Option<Tick>,
}

impl Mind {
    /// A mind that has yet to think. `number` gives a profile's or a skill's value for one of the brain's numbers.
    pub fn new(brain: &Brain, number: impl Fn(&Number) -> Option<f32>) -> Self {
        let mut mind = Self {
            slots: vec![Slot::default(); brain.nodes.len()],
            values: brain.program.registers.clone(),
            ..Self::default()
        };
        for named in &brain.numbers {
            mind[named.register] = number(named).map_or(mind[named.register], Value::number);
        }
        for (name, ..) in brain.facts.iter().filter(|(.., holds)| *holds) {
            mind.facts.add(Fact { name: *name, fields: Default::default() });
        }
        mind
    }

    /// Takes over, by name, what still makes sense from a mind of another version of the brain: the active state,
    /// memory, facts, timers, the goal, and which rules have disabled themselves. Trees start again.
    pub fn inherit(&mut self, brain: &Brain, (old, old_brain): (&Self, &Brain)) {
        self.adopt(brain, old, &old.gist(old_brain));
    }

    /// The innermost active state of the main machine.
    pub fn active_state(&self) -> Option<NodeId> {
        self.slots.first().filter(|root| root.is_running()).map(|root| NodeId(root.index))
    }

    /// Its facts.
    pub fn facts(&self) -> &Facts {
        &self.facts
    }

    /// The value of one of its variables.
    pub fn recall(&self, brain: &Brain, name: &str) -> Option<Value> {
        brain.memory.iter().find(|(known, ..)| known == name).map(|(_, register, _)| self[*register])
    }
}

impl Index<Register> for Mind {
    type Output = Value;
    fn index(&self, register: Register) -> &Value {
        &self.values[register.0 as usize]
    }
}

impl IndexMut<Register> for Mind {
    fn index_mut(&mut self, register: Register) -> &mut Value {
        &mut self.values[register.0 as usize]
    }
}

impl Index<NodeId> for Mind {
    type Output = Slot;
    fn index(&self, node: NodeId) -> &Slot {
        &self.slots[usize::from(node.0)]
    }
}

impl IndexMut<NodeId> for Mind {
    fn index_mut(&mut self, node: NodeId) -> &mut Slot {
        &mut self.slots[usize::from(node.0)]
    }
}
