//! Geometry that knows no soldiers: tiles, angles, sight, routes and regions.

mod angle;
mod bits;
mod buckets;
mod costs;
mod dense;
mod explored;
mod frontier;
mod landmarks;
pub mod movingai;
mod point;
mod regions;
pub mod runs;
mod search;
mod sight;
mod straighten;
mod tile;
mod window;

pub use angle::Angle;
pub use bits::BitGrid;
pub use buckets::Buckets;
pub use costs::{CostMap, MAX_TILE_COST};
pub use dense::{Grid, MAX_SIDE, Size};
pub use point::{Point, SUBTILES};
pub use regions::{Portal, Region, RegionId, Regions};
pub use search::{Algorithm, Heuristic, MAX_PENALTY, Route, Search, Visit};
pub use sight::Opacity;
pub use straighten::straighten;
pub use tile::{DIAGONAL_STEP, Direction, STRAIGHT_STEP, Tile};
pub use window::{MAX_RADIUS, Window};
