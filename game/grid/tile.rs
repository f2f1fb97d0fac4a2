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

#[cold]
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
    #[inline]
    pub fn distance_squared(self, other: Self) -> u32 {
        u32::try_from(self.exact_square(other)).unwrap_or(u32::MAX)
    }

    /// Straight-line distance in tiles. The rules use [`Self::range`] instead, to stay in integers.
    #[inline]
    pub fn distance(self, other: Self) -> f32 {
        (self.exact_square(other) as i64 as f32).sqrt()
    }

    /// Straight-line distance, rounded to whole tiles.
    #[inline]
    pub fn range(self, other: Self) -> u32 {
        match NEAR_RANGES.get(self.exact_square(other) as usize) {
            Some(range) => u32::from(*range),
            None => rounded_root(self.distance_squared(other)),
        }
    }

    /// Whether [`Self::range`] is at most `radius`.
    #[inline]
    pub fn within(self, other: Self, radius: u32) -> bool {
        self.exact_square(other) <= u64::from(radius) * (u64::from(radius) + 1)
    }

    #[inline]
    fn exact_square(self, other: Self) -> u64 {
        let (dx, dy) = (i64::from(other.x) - i64::from(self.x), i64::from(other.y) - i64::from(self.y));
        (dx * dx + dy * dy) as u64
    }

    /// How many steps apart two tiles are on open ground.
    pub fn steps(self, other: Self) -> u32 {
        let (dx, dy) = self.delta(other);
        dx.unsigned_abs().max(dy.unsigned_abs())
    }

    /// The bearing of `other`.
    #[inline]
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
        // Each coordinate is the nearest to the true line's, with halves rounded away from the start.
        let (mut tile, mut errors) = (self, [steps; 2]);
        (0..steps).map(move |_| {
            let [right, down] = [(0, dx), (1, dy)].map(|(axis, total): (usize, i32)| {
                errors[axis] += 2 * total.abs();
                let moves = i32::from(errors[axis] >= 2 * steps);
                errors[axis] -= 2 * steps * moves;
                moves * total.signum()
            });
            tile = tile.offset(right, down);
            tile
        })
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
    #[inline]
    pub fn between(from: Tile, to: Tile) -> Option<Self> {
        use Direction::*;
        let ways = [
            [Some(NorthWest), Some(North), Some(NorthEast)],
            [Some(West), None, Some(East)],
            [Some(SouthWest), Some(South), Some(SouthEast)],
        ];
        let (dx, dy) = from.delta(to);
        *ways.get((dy + 1) as usize)?.get((dx + 1) as usize)?
    }
}
