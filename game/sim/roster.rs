//! The hecs world of soldiers. All of them share one archetype and none is ever despawned, so a [`SoldierId`] is a row of
//! its columns, and nothing depends on `Entity` values.

use std::cell::Cell;
use std::marker::PhantomData;

use hecs::{ArchetypeColumnMut as Column, Component, World};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::components::{Path, Traces};
use super::{Arms, Awareness, Body, Health, Identity, Legs, Nerve, Soldier, SoldierId};

/// One soldier's components, borrowed for a system.
pub(super) struct Parts<'a> {
    pub identity: &'a mut Identity,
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
pub(super) struct Roster {
    world: World,
    /// How many rows are in use. An imagined world keeps the rest for the next one.
    len: usize,
    /// Even reading borrows the columns uniquely, so two threads must not share a roster.
    unshared: PhantomData<Cell<()>>,
}

impl Default for Roster {
    fn default() -> Self {
        let mut world = World::new();
        world.reserve::<(Identity, Body, Health, Nerve, Arms, Legs, Awareness, Path, Traces)>(1);
        Self { world, len: 0, unshared: PhantomData }
    }
}

impl Roster {
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn add(&mut self, (soldier, path, traces): Record) -> SoldierId {
        let Soldier { identity, body, health, nerve, arms, legs, awareness } = soldier;
        self.world.spawn((identity, body, health, nerve, arms, legs, awareness, path, traces));
        // hecs appends to an archetype, but its docs do not promise to.
        assert_eq!(self.view().identity[self.len], identity, "a new soldier is the last row");
        self.len += 1;
        SoldierId(self.len as u16 - 1)
    }

    /// Replaces every soldier. It writes over the old components, which is many times quicker than spawning.
    pub fn overwrite(&mut self, mut records: impl ExactSizeIterator<Item = Record>) {
        self.len = records.len().min(self.world.len() as usize);
        let mut soldiers = self.view();
        for (id, (soldier, _, traces)) in soldiers.ids().zip(&mut records) {
            let parts = soldiers.get(id);
            (*parts.identity, *parts.body, *parts.health) = (soldier.identity, soldier.body, soldier.health);
            (*parts.nerve, *parts.arms, *parts.legs) = (soldier.nerve, soldier.arms, soldier.legs);
            (*parts.awareness, *parts.traces, parts.path.detours) = (soldier.awareness, traces, 0);
            parts.path.tiles.clear();
        }
        drop(soldiers);
        for record in records {
            self.add(record);
        }
    }

    /// Borrows every soldier. That costs as much as forty look-ups, so a tick does it once.
    pub fn view(&self) -> Soldiers<'_> {
        fn column<T: Component>(archetype: &hecs::Archetype) -> Column<'_, T> {
            archetype.get::<&mut T>().expect("every soldier has every component")
        }
        let all = self.world.archetypes().find(|all| all.has::<Identity>()).expect("it is made with the roster");
        Soldiers {
            len: self.len as u16,
            identity: column(all),
            body: column(all),
            health: column(all),
            nerve: column(all),
            arms: column(all),
            legs: column(all),
            awareness: column(all),
            path: column(all),
            traces: column(all),
        }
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

/// Access to every soldier for one tick. Where one component will do, reading its column saves eight bounds checks.
pub(super) struct Soldiers<'w> {
    len: u16,
    pub identity: Column<'w, Identity>,
    pub body: Column<'w, Body>,
    pub health: Column<'w, Health>,
    pub nerve: Column<'w, Nerve>,
    pub arms: Column<'w, Arms>,
    pub legs: Column<'w, Legs>,
    pub awareness: Column<'w, Awareness>,
    path: Column<'w, Path>,
    pub traces: Column<'w, Traces>,
}

impl Soldiers<'_> {
    #[inline(always)]
    pub fn get(&mut self, id: SoldierId) -> Parts<'_> {
        let row = id.index();
        Parts {
            identity: &mut self.identity[row],
            body: &mut self.body[row],
            health: &mut self.health[row],
            nerve: &mut self.nerve[row],
            arms: &mut self.arms[row],
            legs: &mut self.legs[row],
            awareness: &mut self.awareness[row],
            path: &mut self.path[row],
            traces: &mut self.traces[row],
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = SoldierId> + use<> {
        (0..self.len).map(SoldierId)
    }
}
