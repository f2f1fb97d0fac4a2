//! Integer angles, so that facing and sight cones are the same on every machine.

use serde::{Deserialize, Serialize};

use super::Direction;

/// A bearing in 256ths of a turn, clockwise from east.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Angle(pub u8);

/// Offsets up to this size are looked up: they cover everything a soldier can see.
const NEAR: i32 = 31;

static NEAR_BEARINGS: [[u8; 64]; 64] = {
    let mut table = [[0; 64]; 64];
    let mut cell = 0;
    while cell < 64 * 64 {
        table[cell / 64][cell % 64] = arctangent((cell % 64) as i32 - NEAR, (cell / 64) as i32 - NEAR);
        cell += 1;
    }
    table
};

/// Within a degree of `atan2`, by the parabola `atan t ≈ t·π/4 + 0.273·t·(1 − t)` over one octant.
#[cold]
const fn arctangent(dx: i32, dy: i32) -> u8 {
    let (across, down) = (dx.unsigned_abs() as u64, dy.unsigned_abs() as u64);
    let (small, large) = if across < down { (across, down) } else { (down, across) };
    if large == 0 {
        return 0;
    }
    let t = small * 1024 / large;
    let octant = ((32 * 1024 * t + 11 * t * (1024 - t) + (1 << 19)) >> 20) as i32;
    let quadrant = if across < down { 64 - octant } else { octant };
    let half = if dx < 0 { 128 - quadrant } else { quadrant };
    (if dy < 0 { -half } else { half }) as u8
}

impl Angle {
    /// The bearing of an offset; east for no offset.
    #[inline]
    pub fn of(dx: i32, dy: i32) -> Self {
        let (column, row) = ((dx + NEAR) as usize, (dy + NEAR) as usize);
        Self(if column < 64 && row < 64 { NEAR_BEARINGS[row][column] } else { arctangent(dx, dy) })
    }

    /// How many 256ths of a turn so many degrees are.
    pub const fn units(degrees: u32) -> u32 {
        (degrees * 256 + 180) / 360
    }

    /// The shorter turn to `other`: positive is clockwise.
    pub fn turn_to(self, other: Self) -> i32 {
        i32::from(other.0.wrapping_sub(self.0) as i8)
    }

    /// The size of the shorter turn to `other`, from 0 to 128.
    pub fn gap(self, other: Self) -> u32 {
        self.turn_to(other).unsigned_abs()
    }

    /// This angle turned clockwise by `units`.
    pub fn turned(self, units: i32) -> Self {
        Self(self.0.wrapping_add(units as u8))
    }

    /// This angle turned towards `goal` the shorter way, by at most `limit`.
    pub fn approach(self, goal: Self, limit: u8) -> Self {
        let limit = i32::from(limit);
        self.turned(self.turn_to(goal).clamp(-limit, limit))
    }

    /// The nearest compass point.
    pub fn direction(self) -> Direction {
        Direction::ALL[usize::from(self.0.wrapping_add(16) / 32)]
    }
}

impl From<Direction> for Angle {
    fn from(direction: Direction) -> Self {
        Self(direction as u8 * 32)
    }
}
