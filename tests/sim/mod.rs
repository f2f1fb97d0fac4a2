//! The simulation, driven by raw commands.

mod chaos;
mod cover;
mod crowds;
mod endings;
mod gear;
mod movement;
mod nerve;
mod senses;
mod shooting;
mod stealth;

pub use fireteam::grid::{Angle, Direction, Point, Tile};
pub use fireteam::sim::Pace::{Sprint, Walk};
pub use fireteam::sim::Side::{Blue, Neutral, Red};
pub use fireteam::sim::rules::GearKind;
pub use fireteam::sim::*;

pub use crate::support::{Drill, Sketch, at};

/// Rules under which a rifle never misses.
pub const SURE_RIFLE: &str = "weapon.rifle.accuracy = [[14, 100]]";
/// Rules under which a rifle hurts nobody.
pub const BLANKS: &str = "weapon.rifle.damage = 0";

/// The name of the terrain at a tile of a map.
pub fn terrain<'a>(drill: &'a Drill, map: &Map, tile: Tile) -> &'a str {
    &drill.rules().terrain(map.terrain()[tile]).name
}
