//! A mind as a save holds it: exactly, by node and register, and again in gist, by name.
//!
//! The exact form is used if the brain compiles to the same layout as when it was saved. A later release may number
//! it differently, and then the gist is taken over as after a hot reload.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::definition::Kind;
use super::{Brain, Mind, NodeId, Slot};
use crate::ai::script::{Value, Word};
use crate::content::File;
use crate::content::link::Linked;

/// Goes up when a [`Slot`]'s fields or the registers change their meaning, or the order of a `Vocabulary` changes.
const MEANING: u32 = 1;

/// What of a mind makes sense in any version of its brain.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Gist {
    /// The innermost state of the main machine.
    state: Option<String>,
    /// Each variable's name, type and value.
    memory: Vec<(String, String, Value)>,
    /// Each fact's name and the types of its fields.
    facts: Vec<(Word, Vec<String>)>,
    /// The rules that have fired or been disabled.
    rules: Vec<(String, Slot)>,
}

/// A mind that is ready to be saved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Keepsake {
    layout: u64,
    exact: Mind,
    gist: Gist,
}

fn in_words<T: ToString>(items: &[T]) -> Vec<String> {
    items.iter().map(T::to_string).collect()
}

impl Mind {
    pub(super) fn gist(&self, brain: &Brain) -> Gist {
        // A mind that has not thought since the last reload still holds the state that it is to resume.
        let awaited = Some(NodeId(self[Brain::ROOT].index)).filter(|_| self.thought_at.is_none());
        let rules = brain.nodes.iter().zip(&self.slots);
        let rules = rules.filter(|(node, slot)| matches!(node.kind, Kind::Rule(_)) && **slot != Slot::default());
        Gist {
            state: self.active_state().or(awaited).map(|state| brain.node(state).name.clone()),
            memory: brain.memory.iter().map(|(name, at, kind)| (name.clone(), kind.to_string(), self[*at])).collect(),
            facts: brain.facts.iter().map(|(name, fields, _)| (*name, in_words(fields))).collect(),
            rules: rules.map(|(node, slot)| (node.name.clone(), *slot)).collect(),
        }
    }

    /// Takes over the gist of an old mind, with the facts, timers and goal that it holds by name.
    pub(super) fn adopt(&mut self, brain: &Brain, old: &Self, gist: &Gist) {
        for (name, register, kind) in &brain.memory {
            if let Some((.., value)) = gist.memory.iter().find(|old| old.0 == *name && old.1 == kind.to_string()) {
                self[*register] = *value;
            }
        }
        for (name, ..) in brain.facts.iter().filter(|(name, fields, _)| gist.facts.contains(&(*name, in_words(fields))))
        {
            (0..self.facts.named(*name).len()).for_each(|_| self.facts.remove(*name, 0));
            for fact in old.facts.named(*name) {
                self.facts.add(*fact);
            }
        }
        (self.goal, self.timers) = (old.goal, old.timers.clone());
        for (node, slot) in brain.nodes.iter().zip(&mut self.slots) {
            if let (Kind::Rule(rule), Some((_, old))) = (&node.kind, gist.rules.iter().find(|old| old.0 == node.name)) {
                *slot = rule.carried_over(old);
            }
        }
        if let Some(state) = gist.state.as_ref().and_then(|name| brain.main_state_named(name)) {
            self[Brain::ROOT].index = state.0;
        }
    }
}

impl Keepsake {
    /// A mind of a brain, as it stands.
    pub fn of(mind: &Mind, brain: &Brain) -> Self {
        Self { layout: brain.layout(), exact: mind.clone(), gist: mind.gist(brain) }
    }

    /// The mind again, for the brain as it compiles today.
    pub fn into_mind(self, brain: &Brain) -> Result<Mind, String> {
        let mut fresh = Mind::new(brain, |_| None);
        if self.layout != brain.layout() {
            fresh.adopt(brain, &self.exact, &self.gist);
            return Ok(fresh);
        }
        let is_state = |slot: &Slot| {
            slot.index == 0
                || brain.nodes.get(usize::from(slot.index)).is_some_and(|to| matches!(to.kind, Kind::State(_)))
        };
        let is_sound = brain.nodes.iter().zip(&self.exact.slots).all(|(node, slot)| match node.kind {
            Kind::Machine => is_state(slot) && !(slot.is_running() && slot.index == 0),
            Kind::State(_) => is_state(slot),
            Kind::Branch(_) | Kind::Match(..) | Kind::Script(_) => true,
            _ => usize::from(slot.index) < node.children.len().max(1),
        });
        let shape = |mind: &Mind| (mind.slots.len(), mind.values.len());
        let fits = is_sound && shape(&self.exact) == shape(&fresh);
        fits.then_some(self.exact).ok_or_else(|| format!("a mind does not fit the brain `{}`", brain.name))
    }
}

impl Brain {
    /// A digest of how its nodes and registers are numbered.
    pub fn layout(&self) -> u64 {
        let mut hasher = crate::content::Digest::default();
        (MEANING, self.program.registers.len(), self.program.texts.len()).hash(&mut hasher);
        for node in &self.nodes {
            (node.span.start as u32, node.span.end as u32).hash(&mut hasher);
            node.children.iter().for_each(|child| child.0.hash(&mut hasher));
        }
        let numbers = self.numbers.iter().map(|number| number.register);
        let registers =
            numbers.chain(self.memory.iter().map(|entry| entry.1)).chain(self.fuzzy.iter().map(|f| f.register));
        registers.for_each(|register| register.0.hash(&mut hasher));
        hasher.finish()
    }
}

impl Linked for Brain {
    fn link_name(&self) -> String {
        format!("{}/{}/{:x}", self.tier, self.name, File::digest(&self.files))
    }
}
