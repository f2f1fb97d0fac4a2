//! Fixed-point positions and velocities.

use std::ops::{Add, Div, Mul, Sub};

use serde::{Deserialize, Serialize};

use super::Tile;

/// Fixed-point units in one tile.
pub const SUBTILES: i32 = 256;

/// A position or a velocity in [`SUBTILES`]. A tile's centre is a whole number of tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Point {
    /// Rightwards.
    pub x: i32,
    /// Downwards.
    pub y: i32,
}

impl Point {
    /// The origin, or standing still.
    pub const ZERO: Self = Self { x: 0, y: 0 };

    /// The tile that this point lies in.
    pub fn tile(self) -> Tile {
        let nearest = |units: i32| (units + SUBTILES / 2).div_euclid(SUBTILES) as i16;
        Tile::new(nearest(self.x), nearest(self.y))
    }

    /// Distance from the origin, in the same units.
    pub fn length(self) -> u32 {
        (u64::from(self.x.unsigned_abs()).pow(2) + u64::from(self.y.unsigned_abs()).pow(2)).isqrt() as u32
    }
}

impl From<Tile> for Point {
    fn from(tile: Tile) -> Self {
        Self { x: i32::from(tile.x) * SUBTILES, y: i32::from(tile.y) * SUBTILES }
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<i32> for Point {
    type Output = Self;
    fn mul(self, factor: i32) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}

impl Div<i32> for Point {
    type Output = Self;
    fn div(self, divisor: i32) -> Self {
        Self { x: self.x / divisor, y: self.y / divisor }
    }
}
