//! A small set of tiles round a centre: a field of view, or where someone may have got to.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{Angle, BitGrid, Tile};

/// How far from its centre a [`Window`] reaches, and so the longest sight that the rules may give.
pub const MAX_RADIUS: u32 = 31;
const REACH: i32 = MAX_RADIUS as i32;

/// The rows of each cone, by half width and then by facing, worked out when first needed.
static CONES: [[OnceLock<Box<[u64; 64]>>; 256]; 129] = [const { [const { OnceLock::new() }; 256] }; 129];

/// A set of tiles within [`MAX_RADIUS`] columns and rows of a centre, one word a row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    centre: Tile,
    /// Two halves only because serde stops at arrays of 32.
    rows: [[u64; 32]; 2],
}

impl Window {
    /// The set that holds only its centre.
    pub fn at(centre: Tile) -> Self {
        let mut window = Self { centre, rows: [[0; 32]; 2] };
        window.add_row(0, 1 << REACH);
        window
    }

    /// The tile that the window was opened on.
    pub fn centre(&self) -> Tile {
        self.centre
    }

    /// Whether a tile is in the set.
    pub fn contains(&self, tile: Tile) -> bool {
        let (dx, dy) = self.centre.delta(tile);
        dx.abs() <= REACH
            && dy.abs() <= REACH
            && self.rows.as_flattened()[(dy + REACH) as usize] >> (dx + REACH) & 1 == 1
    }

    /// How many tiles are in the set.
    pub fn count(&self) -> u32 {
        self.rows.as_flattened().iter().map(|row| row.count_ones()).sum()
    }

    /// The tiles, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + '_ {
        self.strips().flat_map(|(start, bits)| set_bits(bits).map(move |bit| start.offset(bit, 0)))
    }

    /// Keeps the tiles within `half_width` of `facing`, and those within `all_round` tiles whatever their bearing.
    pub fn keep_cone(&mut self, facing: Angle, half_width: u32, all_round: u32) {
        let cone = CONES[half_width.min(128) as usize][usize::from(facing.0)].get_or_init(|| {
            let row = |dy| {
                (-REACH..=REACH)
                    .filter(|dx| facing.gap(Angle::of(*dx, dy)) <= half_width)
                    .fold(0, |bits, dx| bits | 1 << (dx + REACH))
            };
            Box::new(std::array::from_fn(|index| row(index as i32 - REACH)))
        });
        let all_round = all_round.min(MAX_RADIUS);
        for ((row, inside), dy) in self.rows.as_flattened_mut().iter_mut().zip(**cone).zip(-REACH..) {
            let chord = (all_round * (all_round + 1)).checked_sub((dy * dy) as u32).map(u32::isqrt);
            *row &= inside | chord.map_or(0, |chord| ((2 << (2 * chord)) - 1) << (MAX_RADIUS - chord));
        }
    }

    /// The tile of the set that is nearest to another.
    pub fn nearest(&self, to: Tile) -> Option<Tile> {
        let column = (self.centre.delta(to).0 + REACH).clamp(0, 63) as u32;
        let on_either_side = |(start, bits): (Tile, u64)| {
            let (left, right) = (bits & !(u64::MAX << column), bits & u64::MAX << column);
            [left.checked_ilog2(), (right != 0).then(|| right.trailing_zeros())]
                .map(|bit| Some(start.offset(bit? as i32, 0)))
        };
        self.strips().flat_map(on_either_side).flatten().min_by_key(|tile| tile.distance_squared(to))
    }

    /// Removes the tiles of `other`.
    pub fn remove(&mut self, other: &BitGrid) {
        let corner = self.corner();
        for (row, y) in self.rows.as_flattened_mut().iter_mut().zip(i32::from(corner.y)..) {
            if *row != 0 {
                *row &= !other.strip(corner.x.into(), y);
            }
        }
    }

    /// Grows the set by so many straight steps, over the tiles of `open` that are not in `shut`.
    pub fn spread(&mut self, steps: u32, open: &BitGrid, shut: Option<&BitGrid>) {
        let (left, top) = (i32::from(self.corner().x), i32::from(self.corner().y));
        let rows = self.rows.as_flattened_mut();
        let Some((first, last)) = rows.iter().position(|row| *row != 0).zip(rows.iter().rposition(|row| *row != 0))
        else {
            return;
        };
        let reach = first.saturating_sub(steps as usize)..(last + steps as usize + 1).min(rows.len() - 1);
        let mut free = [0; 64];
        for index in reach.clone() {
            let y = top + index as i32;
            free[index] = open.strip(left, y) & !shut.map_or(0, |shut| shut.strip(left, y)) & u64::MAX >> 1;
        }
        for _ in 0..steps {
            let mut above = 0;
            for index in reach.clone() {
                let row = rows[index];
                rows[index] = (row | row << 1 | row >> 1 | above | rows[index + 1]) & free[index];
                above = row;
            }
        }
    }

    /// Each row that holds a tile: the tile of its lowest bit, and its bits.
    pub(super) fn strips(&self) -> impl Iterator<Item = (Tile, u64)> + '_ {
        let corner = self.corner();
        let rows = self.rows.as_flattened().iter().zip(0..);
        rows.filter(|(bits, _)| **bits != 0).map(move |(bits, dy)| (corner.offset(0, dy), *bits))
    }

    /// Adds tiles to the row `dy` below the centre. Bit [`MAX_RADIUS`] is the centre's column.
    pub(super) fn add_row(&mut self, dy: i32, bits: u64) {
        self.rows.as_flattened_mut()[(dy + REACH) as usize & 63] |= bits;
    }

    /// Adds tiles to the column `dx` right of the centre. Bit [`MAX_RADIUS`] is the centre's row.
    pub(super) fn add_column(&mut self, dx: i32, bits: u64) {
        let rows = self.rows.as_flattened_mut();
        for bit in set_bits(bits) {
            rows[bit as usize & 63] |= 1 << (dx + REACH);
        }
    }

    fn corner(&self) -> Tile {
        self.centre.offset(-REACH, -REACH)
    }
}

/// The places of a word's set bits, lowest first.
pub(super) fn set_bits(mut bits: u64) -> impl Iterator<Item = i32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as i32);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
