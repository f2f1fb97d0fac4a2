//! How a battle begins.

use serde::{Deserialize, Serialize};

use super::rules::{ClassId, TerrainId};
use super::{Member, Mission, PerSide, Side};
use crate::grid::{Angle, Grid, Tile};

/// A soldier to be put on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    /// Their side.
    pub side: Side,
    /// Their class.
    pub class: ClassId,
    /// Where. If the tile is taken, they get the nearest free one.
    pub tile: Tile,
    /// The way they face.
    pub facing: Angle,
    /// Their health, in percent.
    pub health: u32,
}

/// Everything that a simulation starts from, but for the rules and the seed.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// The terrain.
    pub terrain: Grid<TerrainId>,
    /// The soldiers, in the order of their ids.
    pub soldiers: Vec<Placement>,
    /// The terms of the battle.
    pub mission: Mission,
    /// Each side's supply.
    pub supply: PerSide<u32>,
    /// The sides that have yet to raise their alarm.
    pub unaware: PerSide<bool>,
    /// Which of blue's soldiers carries the charge, in `demolition`.
    pub carrier: Option<Member>,
    /// Which civilian is to be rescued, in `rescue`.
    pub captive: Option<Member>,
}
