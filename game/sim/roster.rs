//! The hecs world of soldiers, reached by [`SoldierId`] so that nothing depends on `Entity` values or on hecs's order.

use hecs::{Entity, Query, ViewBorrow, World};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::components::{Path, Traces};
use super::{Arms, Awareness, Body, Health, Identity, Legs, Nerve, Soldier, SoldierId};

/// One soldier's components, borrowed for a system.
#[derive(Query)]
pub(super) struct Parts<'a> {
    pub identity: &'a Identity,
    pub body: &'a mut Body,
    pub health: &'a mut Health,
    pub nerve: &'a mut Nerve,
    pub arms: &'a mut Arms,
    pub legs: &'a mut Legs,
    pub awareness: &'a mut Awareness,
    pub path: &'a mut Path,
    pub traces: &'a mut Traces,
}

impl Parts<'_> {
    #[inline]
    pub fn soldier(&self) -> Soldier {
        Soldier {
            identity: *self.identity,
            body: *self.body,
            health: *self.health,
            nerve: *self.nerve,
            arms: *self.arms,
            legs: *self.legs,
            awareness: *self.awareness,
        }
    }
}

/// One soldier's components, by value.
type Record = (Soldier, Path, Traces);

/// Every soldier that the battle has had.
#[derive(Default)]
pub(super) struct Roster {
    world: World,
    entities: Vec<Entity>,
}

impl Roster {
    pub fn len(&self) -> usize {
        self.entities.len()
    }

    pub fn add(&mut self, (soldier, path, traces): Record) -> SoldierId {
        let Soldier { identity, body, health, nerve, arms, legs, awareness } = soldier;
        self.entities.push(self.world.spawn((identity, body, health, nerve, arms, legs, awareness, path, traces)));
        SoldierId(self.entities.len() as u16 - 1)
    }

    /// Borrows every soldier. Making a view costs as much as forty look-ups, so a tick makes one.
    pub fn view(&self) -> Soldiers<'_> {
        Soldiers { view: self.world.view(), entities: &self.entities }
    }

    pub fn records(&self) -> Vec<Record> {
        let mut soldiers = self.view();
        let record = |id| {
            let parts = soldiers.get(id);
            (parts.soldier(), parts.path.clone(), *parts.traces)
        };
        (0..self.len() as u16).map(SoldierId).map(record).collect()
    }
}

impl FromIterator<Record> for Roster {
    fn from_iter<I: IntoIterator<Item = Record>>(records: I) -> Self {
        let mut roster = Self::default();
        for record in records {
            roster.add(record);
        }
        roster
    }
}

impl Clone for Roster {
    fn clone(&self) -> Self {
        self.records().into_iter().collect()
    }
}

impl Serialize for Roster {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.records().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Roster {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::<Record>::deserialize(deserializer)?.into_iter().collect())
    }
}

/// Access to every soldier for one tick.
pub(super) struct Soldiers<'w> {
    view: ViewBorrow<'w, Parts<'static>>,
    entities: &'w [Entity],
}

impl Soldiers<'_> {
    #[inline]
    pub fn get(&mut self, id: SoldierId) -> Parts<'_> {
        self.view.get_mut(self.entities[id.index()]).expect("soldiers are never despawned")
    }

    pub fn ids(&self) -> impl Iterator<Item = SoldierId> + use<> {
        (0..self.entities.len() as u16).map(SoldierId)
    }
}
