//! A small set of tiles round a centre: a field of view, or where someone may have got to.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{Angle, BitGrid, Tile};

/// How far from its centre a [`Window`] reaches, and so the longest sight that the rules may give.
pub const MAX_RADIUS: u32 = 31;
pub(super) const REACH: i32 = MAX_RADIUS as i32;

/// `DISCS[radius][depth]`: the bits of a disc's row at that depth.
static DISCS: [[u64; 32]; 32] = {
    let mut table = [[0; 32]; 32];
    let mut cell = 0;
    while cell < 32 * 32 {
        let (radius, depth): (usize, usize) = (cell / 32, cell % 32);
        let chord = (radius * (radius + 1)).saturating_sub(depth * depth).isqrt() as i32;
        table[radius][depth] = span(-chord, chord);
        cell += 1;
    }
    table
};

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
        Self::of_rows(centre, std::array::from_fn(|row| if row == REACH as usize { 1 << REACH } else { 0 }))
    }

    /// Row and bit [`MAX_RADIUS`] are the centre's.
    #[inline]
    pub(super) fn of_rows(centre: Tile, rows: [u64; 64]) -> Self {
        Self { centre, rows: std::array::from_fn(|half| std::array::from_fn(|row| rows[32 * half + row])) }
    }

    /// The tile that the window was opened on.
    pub fn centre(&self) -> Tile {
        self.centre
    }

    /// Whether a tile is in the set.
    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        let (dx, dy) = self.centre.delta(tile);
        dx.abs() <= REACH
            && dy.abs() <= REACH
            && self.rows.as_flattened()[(dy + REACH) as usize] >> (dx + REACH) & 1 == 1
    }

    /// How many tiles are in the set.
    pub fn count(&self) -> u32 {
        self.rows.as_flattened().iter().filter(|row| **row != 0).map(|row| row.count_ones()).sum()
    }

    /// The tiles, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + '_ {
        self.strips().flat_map(|(start, bits)| set_bits(bits).map(move |bit| start.offset(bit, 0)))
    }

    /// Visits the tiles in reading order. Unlike [`Self::tiles`], this compiles to two plain loops.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Tile)) {
        for (start, bits) in self.strips() {
            for bit in set_bits(bits) {
                visit(start.offset(bit, 0));
            }
        }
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
        let (mut kept, all_round) = (**cone, all_round.min(MAX_RADIUS));
        (-(all_round as i32)..=all_round as i32).for_each(|dy| kept[(REACH + dy) as usize] |= disc_row(all_round, dy));
        self.rows.as_flattened_mut().iter_mut().zip(kept).for_each(|(row, kept)| *row &= kept);
    }

    /// How many tiles of the set are within `radius` (at most [`MAX_RADIUS`]) of a tile.
    pub fn count_within(&self, tile: Tile, radius: u32) -> u32 {
        let ((dx, dy), radius) = (self.centre.delta(tile), radius.min(MAX_RADIUS));
        let in_row = |down: i32| {
            let row = *self.rows.as_flattened().get((REACH + dy + down) as usize).filter(|row| **row != 0)?;
            let centred = if dx < 0 { row.unbounded_shl(-dx as u32) } else { row.unbounded_shr(dx as u32) };
            Some((centred & disc_row(radius, down)).count_ones())
        };
        (-(radius as i32)..=radius as i32).filter_map(in_row).sum()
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
        self.mask(other, u64::MAX);
    }

    /// Keeps only the tiles of `other`.
    pub fn keep(&mut self, other: &BitGrid) {
        self.mask(other, 0);
    }

    fn mask(&mut self, other: &BitGrid, inversion: u64) {
        let corner = self.corner();
        for (row, y) in self.rows.as_flattened_mut().iter_mut().zip(i32::from(corner.y)..) {
            if *row != 0 {
                *row &= other.strip(corner.x.into(), y) ^ inversion;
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

/// The bits of the columns from `first` to `last`, counted from the centre; none if `first` is past `last`.
#[inline]
pub(super) const fn span(first: i32, last: i32) -> u64 {
    u64::MAX << ((first + REACH) & 63) & u64::MAX >> ((63 - last - REACH) & 63)
}

/// The bits of a disc's row, `dy` below its centre and inside it.
#[inline]
pub(super) fn disc_row(radius: u32, dy: i32) -> u64 {
    DISCS[radius as usize & 31][dy.unsigned_abs() as usize & 31]
}
