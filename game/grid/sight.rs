//! Symmetric sight.
//!
//! One tile sees another when the line between their centres touches a clear tile in every row that it crosses (every
//! column, for a line nearer the horizontal). That holds from both ends or from neither. [`Opacity::line_is_clear`]
//! tests one line and [`Opacity::field_of_view`] casts shadows to test them all; they always agree.

use super::bits::Strips;
use super::window::{REACH, disc_row, span};
use super::{BitGrid, Direction, Grid, MAX_RADIUS, Size, Tile, Window};

/// Which tiles can be seen through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opacity {
    /// A byte a tile, for lines.
    clear: Grid<bool>,
    /// The same in bits, and with rows and columns swapped, so that a field of view reads whole words each way.
    rows: BitGrid,
    columns: BitGrid,
}

impl Opacity {
    /// Builds the map from a test of whether each tile blocks sight.
    pub fn from_fn(size: Size, mut blocks: impl FnMut(Tile) -> bool) -> Self {
        let clear = Grid::from_fn(size, |tile| !blocks(tile));
        let columns = BitGrid::from_fn(Size::new(size.height, size.width), |tile| clear[transpose(tile)]);
        Self { rows: BitGrid::from_fn(size, |tile| clear[tile]), columns, clear }
    }

    /// Whether a tile blocks sight. Everything off the map does.
    #[inline]
    pub fn blocks(&self, tile: Tile) -> bool {
        self.clear.get(tile) != Some(&true)
    }

    /// Changes whether a tile blocks sight. One off the map is ignored.
    pub fn set(&mut self, tile: Tile, blocks: bool) {
        if self.clear.size().contains(tile) {
            self.clear[tile] = !blocks;
            self.rows.set(tile, !blocks);
            self.columns.set(transpose(tile), !blocks);
        }
    }

    /// Whether nothing between two tiles of the map blocks sight. The tiles themselves may.
    pub fn line_is_clear(&self, from: Tile, to: Tile) -> bool {
        let (size, clear) = (self.clear.size(), self.clear.cells());
        if !(size.contains(from) && size.contains(to)) {
            return false;
        }
        let ((dx, dy), width) = (from.delta(to), size.width as isize);
        let (right, down) = ((dx.abs(), if dx < 0 { -1 } else { 1 }), (dy.abs(), if dy < 0 { -width } else { width }));
        let ((across, sideways), (along, forwards)) = if right.0 <= down.0 { (right, down) } else { (down, right) };
        // Twice the line's distance past the far edge of the tile at `index`, in units of 1/along.
        let (mut index, mut drift) = (size.index(from), -along);
        for _ in 1..along {
            drift += 2 * across;
            let crossed = -i32::from(drift > 0);
            drift -= (2 * along) & crossed;
            index = index.wrapping_add_signed(forwards + (sideways & crossed as isize));
            if !(clear[index] || drift == 0 && clear[index.wrapping_add_signed(sideways)]) {
                return false;
            }
        }
        true
    }

    /// Every tile within `radius` (at most [`MAX_RADIUS`]) to which the line is clear, blocking ones included.
    pub fn field_of_view(&self, origin: Tile, radius: u32) -> Window {
        self.field_of_view_within(origin, radius, |_| radius)
    }

    /// The same, but no deeper than `depth` says in the quarter that lies east, south, west or north.
    pub fn field_of_view_within(&self, origin: Tile, radius: u32, depth: impl Fn(Direction) -> u32) -> Window {
        let radius = radius.min(MAX_RADIUS);
        let mut rows = [0; 64];
        rows[REACH as usize] = 1 << REACH;
        // A lit stretch of a column is noted by its two ends, and filled in below.
        let mut ends = [0u64; 64];
        for (forwards, vertical, horizontal) in
            [(-1, Direction::North, Direction::West), (1, Direction::South, Direction::East)]
        {
            Quadrant::new(&self.rows, origin, forwards, depth(vertical).min(radius)).cast(|depth, first, last| {
                rows[(REACH + forwards * depth) as usize & 63] |= span(first, last);
            });
            let quadrant = Quadrant::new(&self.columns, transpose(origin), forwards, depth(horizontal).min(radius));
            quadrant.cast(|depth, first, last| {
                let column = 1 << ((REACH + forwards * depth) & 63);
                ends[(REACH + first) as usize & 63] ^= column;
                ends[(REACH + last + 1) as usize & 63] ^= column;
            });
        }
        let size = self.clear.size();
        let on_map =
            span(-i32::from(origin.x).min(REACH), (i32::from(size.width) - 1 - i32::from(origin.x)).min(REACH));
        let (mut columns, (reach, y)) = (0, (radius as i32, i32::from(origin.y)));
        let (top, bottom) = (-reach.min(y), reach.min(i32::from(size.height) - 1 - y));
        for dy in -reach..reach + 1 {
            let index = (REACH + dy) as usize & 63;
            columns ^= ends[index];
            rows[index] =
                (rows[index] | columns) & disc_row(radius, dy) & if top <= dy && dy <= bottom { on_map } else { 0 };
        }
        Window::of_rows(origin, rows)
    }
}

fn transpose(tile: Tile) -> Tile {
    Tile::new(tile.y, tile.x)
}

/// One edge of a beam of light: the half columns by which it leans outwards in each row, in fixed point. It errs
/// upwards, and by too little to add up to anything within [`MAX_RADIUS`] rows, so rounding it down is exact.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Slope(i32);

impl Slope {
    const POINT: u32 = 20;
    const DIAGONAL: Self = Self(2 << Self::POINT);
    const RECIPROCALS: [i32; 32] = {
        let (mut table, mut depth) = ([0; 32], 1);
        while depth < 32 {
            table[depth] = (1 << Self::POINT) / depth as i32;
            depth += 1;
        }
        table
    };

    /// The line through the outer edge of `column` at `depth`.
    fn past(column: i32, depth: i32) -> Self {
        Self((2 * column + 1) * Self::RECIPROCALS[depth as usize & 31] + 64)
    }

    /// The last column whose centre, and the last column whose edge, lies at or before this line at `depth`.
    fn columns_up_to(self, depth: i32) -> (i32, i32) {
        let halves = (self.0 * depth) >> Self::POINT;
        (halves >> 1, (halves + 1) >> 1)
    }
}

/// The rows above or below an origin.
struct Quadrant<'a> {
    clear: Strips<'a>,
    last_depth: i32,
}

impl<'a> Quadrant<'a> {
    #[inline]
    fn new(clear: &'a BitGrid, origin: Tile, forwards: i32, depth: u32) -> Self {
        let y = i32::from(origin.y);
        let room = if forwards < 0 { y } else { i32::from(clear.size().height) - 1 - y };
        let last_depth = if clear.size().contains(origin) { room.min(depth as i32) } else { 0 };
        Self { clear: clear.strips(origin.offset(-REACH, 0), forwards), last_depth }
    }

    /// Calls `light` with the depth and the first and last columns of each lit stretch. No two overlap.
    #[inline]
    fn cast(&self, mut light: impl FnMut(i32, i32, i32)) {
        self.scan(1, Slope::DIAGONAL, Slope::DIAGONAL, &mut light);
    }

    /// Lights the beam between two slopes from `first_depth` outwards, splitting it at each blocking tile.
    fn scan(&self, first_depth: i32, mut left: Slope, mut right: Slope, light: &mut impl FnMut(i32, i32, i32)) {
        for depth in first_depth..self.last_depth + 1 {
            let (first_lit, first_touched) = left.columns_up_to(depth);
            let (last_lit, last_touched) = right.columns_up_to(depth);
            light(depth, -first_lit, last_lit);

            let touched = span(-first_touched, last_touched);
            let mut open = self.clear.at(depth) & touched;
            if open == touched {
                continue;
            }
            if open == 0 {
                return;
            }
            loop {
                let start = open.trailing_zeros() as i32;
                let filled = open + (1 << start);
                let end = filled.trailing_zeros() as i32 - 1;
                open &= filled;
                let run = (left.min(Slope::past(REACH - start, depth)), right.min(Slope::past(end - REACH, depth)));
                if open == 0 {
                    (left, right) = run;
                    break;
                }
                self.scan(depth + 1, run.0, run.1, light);
            }
        }
    }
}
