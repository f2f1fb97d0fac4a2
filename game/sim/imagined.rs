//! Scratch worlds for look-ahead. One is made from a side's observation and its guesses, never from the real world, and
//! then runs on the same systems.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::components::Path;
use super::rules::Rules;
use super::state::Thrown;
use super::systems::{Scratch, Step};
use super::{
    Command, Hands, Identity, Member, Mission, Observation, PerSide, Setup, Side, Sim, Soldier, SoldierId, Tick,
};
use crate::grid::Grid;

/// A soldier in an imagined world.
#[derive(Clone, Copy, Debug)]
pub struct Figment {
    /// As they are, or are taken to be.
    pub soldier: Soldier,
    /// The index of the figment whom they are aiming at.
    pub target: Option<usize>,
    /// Whether the other side knows where they are, even without seeing them.
    pub is_known: bool,
}

impl Sim {
    /// An empty world to [`Self::imagine`] in.
    pub fn blank(rules: Arc<Rules>, seen: &Observation) -> Self {
        let mut sim = Self::new(rules, &Setup::default(), 0);
        (sim.state.occupants, sim.scratch) = (Grid::filled(seen.map.size(), None), Scratch::new(seen.map.size()));
        sim
    }

    /// Becomes a fight to the end between some figments, on the map that a side knows. A figment's index is their
    /// [`SoldierId`].
    pub fn imagine(&mut self, seen: &Observation, figments: &[Figment], seed: u64) {
        let state = &mut self.state;
        let mut soldiers = self.roster.view();
        soldiers.ids().for_each(|id| state.occupants[soldiers.get(id).body.tile] = None);
        drop(soldiers);

        (state.tick, state.salt, state.dice) = (seen.tick, seed, Xoshiro256PlusPlus::seed_from_u64(seed));
        (state.map, state.outcome, state.last_clash) = (seen.map.clone(), None, None);
        state.mission = Mission { time_limit: Tick::MAX, ..Mission::default() };
        state.rounds.clear();
        state.thrown.clear();
        for intel in &mut state.intel.0 {
            let view = &mut intel.seen;
            (view.map, view.regions, view.layout) = (seen.map.clone(), seen.regions.clone(), 0);
            view.squad.clear();
            view.contacts.clear();
            view.lobs.clear();
            view.beacons.clear();
            view.percepts.clear();
            intel.members.clear();
            intel.contacts.clear();
            intel.unseen_tiles.clear();
            intel.unseen_clouds.clear();
        }
        for lob in &seen.lobs {
            let could_throw = |figment: &Figment| {
                self.rules
                    .class(figment.soldier.identity.class)
                    .gear(lob.kind)
                    .is_some_and(|gear| gear.radius == lob.radius)
            };
            let thrower = figments.iter().position(could_throw).map(|index| SoldierId(index as u16));
            state.thrown.extend(thrower.map(|thrower| Thrown { lob: *lob, thrower, noticed: PerSide::default() }));
        }
        self.roster.overwrite(figments.iter().zip(0..u16::MAX).map(|(figment, id)| {
            let (mut soldier, intel) = (figment.soldier, &mut state.intel[figment.soldier.identity.side]);
            soldier.identity = Identity { member: Member(intel.members.len() as u16), ..soldier.identity };
            if let Hands::Attack(_) = soldier.arms.hands {
                soldier.arms.hands = Hands::Idle;
            }
            intel.members.push(SoldierId(id));
            intel.seen.squad.push(soldier);
            if soldier.is_standing() {
                state.occupants[soldier.tile()] = Some(SoldierId(id));
            }
            (soldier, Path::default(), Default::default())
        }));
        self.scratch.is_imagined = true;
        self.systems().introduce(figments);
    }

    /// Borrows an imagined world for many ticks, which is quicker than once for each.
    pub fn playout(&mut self) -> Playout<'_> {
        Playout(self.systems())
    }

    /// The soldiers of one side, in the order of their [`Member`]s.
    pub fn members(&self, side: Side) -> &[SoldierId] {
        &self.state.intel[side].members
    }
}

/// An imagined world, as it runs.
pub struct Playout<'a>(Step<'a>);

impl Playout<'_> {
    /// Runs one tick.
    pub fn step(&mut self, commands: PerSide<&[Command]>) {
        self.0.run(commands);
    }

    /// What a side knows, and who its soldiers are.
    pub fn side(&self, side: Side) -> (&Observation, &[SoldierId]) {
        let intel = &self.0.state().intel[side];
        (&intel.seen, &intel.members)
    }

    /// Whether the fight has ended.
    pub fn is_over(&self) -> bool {
        self.0.state().outcome.is_some()
    }

    /// Whether anything thrown has yet to go off.
    pub fn has_lobs(&self) -> bool {
        !self.0.state().thrown.is_empty()
    }
}
