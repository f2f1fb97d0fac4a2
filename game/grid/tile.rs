//! Tiles, and the eight steps between them.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Angle;

/// Length of a straight step. 70 and 99 are the smallest integers whose ratio is near enough to √2 to rank long
/// routes as exact arithmetic would.
pub const STRAIGHT_STEP: u32 = 70;
/// Length of a diagonal step.
pub const DIAGONAL_STEP: u32 = 99;

/// The rounded roots of the squared distances at which soldiers can see each other.
static NEAR_RANGES: [u8; 1024] = {
    let (mut table, mut squared) = ([0; 1024], 0);
    while squared < table.len() {
        table[squared] = rounded_root(squared as u32) as u8;
        squared += 1;
    }
    table
};

const fn rounded_root(squared: u32) -> u32 {
    squared.saturating_mul(4).isqrt().div_ceil(2)
}

/// A square of the map. Written `[x, y]` in files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "[i16; 2]", into = "[i16; 2]")]
pub struct Tile {
    /// Column, from the left.
    pub x: i16,
    /// Row, from the top.
    pub y: i16,
}

impl Tile {
    /// The tile at column `x` and row `y`.
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    /// The tile `dx` columns and `dy` rows away, which may be off the map.
    pub fn offset(self, dx: i32, dy: i32) -> Self {
        Self::new(self.x.wrapping_add(dx as i16), self.y.wrapping_add(dy as i16))
    }

    /// The neighbour in a direction.
    pub fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.delta();
        self.offset(dx, dy)
    }

    /// All eight neighbours, on the map or not.
    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        Direction::ALL.into_iter().map(move |direction| self.step(direction))
    }

    /// Columns and rows from here to `other`.
    pub fn delta(self, other: Self) -> (i32, i32) {
        (i32::from(other.x) - i32::from(self.x), i32::from(other.y) - i32::from(self.y))
    }

    /// The square of the straight-line distance.
    pub fn distance_squared(self, other: Self) -> u32 {
        let (dx, dy) = self.delta(other);
        dx.unsigned_abs().pow(2).saturating_add(dy.unsigned_abs().pow(2))
    }

    /// Straight-line distance in tiles. The rules use [`Self::range`] instead, to stay in integers.
    pub fn distance(self, other: Self) -> f32 {
        (self.distance_squared(other) as f32).sqrt()
    }

    /// Straight-line distance, rounded to whole tiles.
    pub fn range(self, other: Self) -> u32 {
        let squared = self.distance_squared(other);
        NEAR_RANGES.get(squared as usize).map_or_else(|| rounded_root(squared), |range| u32::from(*range))
    }

    /// Whether [`Self::range`] is at most `radius`.
    pub fn within(self, other: Self, radius: u32) -> bool {
        self.distance_squared(other) <= radius.saturating_mul(radius + 1)
    }

    /// How many steps apart two tiles are on open ground.
    pub fn steps(self, other: Self) -> u32 {
        let (dx, dy) = self.delta(other);
        dx.unsigned_abs().max(dy.unsigned_abs())
    }

    /// The bearing of `other`.
    pub fn bearing(self, other: Self) -> Angle {
        let (dx, dy) = self.delta(other);
        Angle::of(dx, dy)
    }

    /// Every tile within `radius`, in reading order, on the map or not.
    pub fn disc(self, radius: u32) -> impl Iterator<Item = Self> {
        let reach = radius as i32;
        (-reach..=reach)
            .flat_map(move |dy| (-reach..=reach).map(move |dx| self.offset(dx, dy)))
            .filter(move |tile| self.within(*tile, radius))
    }

    /// The tiles of a straight line to `end`, without this one.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let (dx, dy) = self.delta(end);
        let steps = self.steps(end) as i32;
        let share = move |total: i32, step: i32| (2 * total * step + total.signum() * steps) / (2 * steps);
        (1..=steps).map(move |step| self.offset(share(dx, step), share(dy, step)))
    }
}

impl From<[i16; 2]> for Tile {
    fn from([x, y]: [i16; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Tile> for [i16; 2] {
    fn from(tile: Tile) -> Self {
        [tile.x, tile.y]
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.x, self.y)
    }
}

/// A compass point. North is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::IntoStaticStr, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "compass points explain themselves")]
pub enum Direction {
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
    North,
    NorthEast,
}

impl Direction {
    /// Clockwise from east, so that `ALL[d as usize] == d`.
    pub const ALL: [Self; 8] = [
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
        Self::North,
        Self::NorthEast,
    ];

    /// Columns and rows of one step.
    pub const fn delta(self) -> (i32, i32) {
        [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)][self as usize]
    }

    /// Whether a step changes both column and row.
    pub const fn is_diagonal(self) -> bool {
        self as u8 & 1 == 1
    }

    /// [`STRAIGHT_STEP`] or [`DIAGONAL_STEP`].
    pub const fn length(self) -> u32 {
        if self.is_diagonal() { DIAGONAL_STEP } else { STRAIGHT_STEP }
    }

    /// The direction so many eighths of a turn clockwise.
    pub const fn turned(self, eighths: i32) -> Self {
        Self::ALL[((self as i32 + eighths) & 7) as usize]
    }

    /// The step between two tiles, if they are neighbours.
    pub fn between(from: Tile, to: Tile) -> Option<Self> {
        (from.steps(to) == 1).then(|| from.bearing(to).direction())
    }
}
