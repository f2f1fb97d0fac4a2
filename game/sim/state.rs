//! The real world, apart from the soldiers. Only the systems and the referee read it.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

use super::rules::{ClassId, TerrainId};
use super::{Charge, Cloud, Lob, Map, Mission, Observation, Outcome, PerSide, Placement, Side, SoldierId, Tick};
use crate::grid::{Grid, Point, Tile};

/// A bullet or a beam on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Round {
    pub id: u32,
    pub shooter: SoldierId,
    pub class: ClassId,
    pub from: Tile,
    /// Where the shooter expects the target to be.
    pub to: Point,
    pub arrives_at: Tick,
    pub intent: Intent,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) enum Intent {
    /// Aimed at a soldier. The dice were rolled as it left.
    Aimed { target: SoldierId, on_target: bool },
    /// The same in an imagined world, where it does its chance in percent of its damage. One playout then says as much
    /// as many would.
    Expected { target: SoldierId, chance: u32 },
    /// Fired at a tile.
    Blind,
}

/// A [`Lob`], with what only the world knows of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Thrown {
    pub lob: Lob,
    pub thrower: SoldierId,
    pub noticed: PerSide<bool>,
}

/// One side's observation, and the bookkeeping that ties it to the truth.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Intel {
    pub seen: Observation,
    /// Who each member is.
    pub members: Vec<SoldierId>,
    /// Who each contact is.
    pub contacts: Vec<SoldierId>,
    /// Tiles that have changed since the side last saw them.
    pub unseen_tiles: Vec<Tile>,
    pub unseen_clouds: Vec<Cloud>,
}

/// A side's progress in taking a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Capture {
    pub by: Option<Side>,
    pub ticks: Tick,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct State {
    pub tick: Tick,
    pub dice: Xoshiro256PlusPlus,
    /// Blurs sounds. It is not the dice, so that an unheard sound changes nothing.
    pub salt: u64,
    pub map: Arc<Map>,
    pub occupants: Grid<Option<SoldierId>>,
    pub intel: PerSide<Intel>,
    pub rounds: Vec<Round>,
    pub rounds_fired: u32,
    pub thrown: Vec<Thrown>,
    pub mission: Mission,
    pub captures: Vec<Capture>,
    pub charge: Option<Charge>,
    pub captive: Option<SoldierId>,
    /// When a shot was last fired or a lull last broken.
    pub last_clash: Option<Tick>,
    /// Soldiers to add at the end of the tick, each with who they were before changing sides.
    pub arrivals: Vec<(Placement, Option<SoldierId>)>,
    pub outcome: Option<Outcome>,
}

impl State {
    pub fn occupant(&self, tile: Tile) -> Option<SoldierId> {
        self.occupants.get(tile).copied().flatten()
    }

    pub fn terrain(&self, tile: Tile) -> TerrainId {
        self.map.terrain()[tile]
    }
}
