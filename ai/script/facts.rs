//! A decider's database of facts.

use serde::{Deserialize, Serialize};

use super::{Value, Word};

/// The most fields that a fact has.
pub const MAX_FIELDS: usize = 3;
/// The most facts that one decider holds.
pub const MAX_FACTS: usize = 4096;

/// Something that a brain has noted, such as `helping(Park, Lind)`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fact {
    /// Its full name, such as `plan.target`.
    pub name: Word,
    /// Its fields; unused ones are none.
    pub fields: [Value; MAX_FIELDS],
}

/// A set of facts, sorted by name and then by age.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Facts {
    facts: Vec<Fact>,
    /// Goes up with every change, so that a rule script knows when another pass may find more.
    revision: u32,
}

impl Facts {
    /// The facts of one name.
    pub fn named(&self, name: Word) -> &[Fact] {
        let rest = &self.facts[self.facts.partition_point(|fact| fact.name < name)..];
        &rest[..rest.partition_point(|fact| fact.name == name)]
    }

    /// Every fact.
    pub fn all(&self) -> &[Fact] {
        &self.facts
    }

    /// A number that changes whenever the facts do.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Adds a fact, unless it is there. Returns false if there is no room.
    pub fn add(&mut self, fact: Fact) -> bool {
        if self.named(fact.name).contains(&fact) {
            return true;
        }
        let has_room = self.facts.len() < MAX_FACTS;
        if has_room {
            self.facts.insert(self.facts.partition_point(|other| other.name <= fact.name), fact);
            self.revision = self.revision.wrapping_add(1);
        }
        has_room
    }

    /// Removes the fact at a place in [`Self::named`].
    pub fn remove(&mut self, name: Word, index: usize) {
        self.facts.remove(self.facts.partition_point(|fact| fact.name < name) + index);
        self.revision = self.revision.wrapping_add(1);
    }
}
