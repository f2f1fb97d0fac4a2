//! A brain that the referee runs on the real world: a level's triggers, or the director.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::decider::{Decider, Workings};
use super::{Adu, Ruling};
use crate::ai::{Brain, Doctrine};
use crate::content::Diagnostics;
use crate::sim::rules::Rules;
use crate::sim::{Event, Observation, Stream};

/// A level's triggers, running.
#[derive(Clone, Serialize, Deserialize)]
pub struct Triggers {
    workings: Workings,
    decider: Decider,
}

impl Triggers {
    /// `world` is an [overview](crate::sim::Sim::overview): an observation whose squad is every soldier there is.
    pub fn new(brain: &Arc<Brain>, doctrine: Arc<Doctrine>, rules: Arc<Rules>, world: &Observation, seed: u64) -> Self {
        Self {
            decider: Decider::new(brain, &doctrine.aptitude(doctrine.skill)),
            workings: Workings::new(doctrine, rules, world, Stream::Referee.of(seed)),
        }
    }

    /// Tries every trigger against the world and the last tick's events.
    pub fn judge(&mut self, world: &Observation, events: &[Event]) -> &[Ruling] {
        self.workings.outbox.clear();
        self.workings.knowledge.call_roll(world);
        self.workings.think(Adu::Referee, &mut self.decider, (world, events), 1);
        &self.workings.outbox.rulings
    }

    /// Tells them whether the last soldier whom they added found no room.
    pub fn set_map_full(&mut self, is_full: bool) {
        self.workings.outbox.is_map_full = is_full;
    }

    /// What has gone wrong as they ran.
    pub fn faults(&self) -> &Diagnostics {
        &self.workings.faults
    }
}
