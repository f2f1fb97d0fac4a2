//! Symmetric sight.
//!
//! One tile sees another when the line between their centres touches a clear tile in every row that it crosses (every
//! column, for a line nearer the horizontal). That holds from both ends or from neither. [`Opacity::line_is_clear`]
//! tests one line and [`Opacity::field_of_view`] casts shadows to test them all; they always agree.

use super::{BitGrid, MAX_RADIUS, Size, Tile, Window};

const REACH: i32 = MAX_RADIUS as i32;

/// `HALF_CHORDS[radius][depth]`: how far a row at that depth extends to each side inside the radius.
static HALF_CHORDS: [[u8; 32]; 32] = {
    let mut table = [[0; 32]; 32];
    let mut cell = 0;
    while cell < 32 * 32 {
        let (radius, depth): (usize, usize) = (cell / 32, cell % 32);
        table[radius][depth] = (radius * (radius + 1)).saturating_sub(depth * depth).isqrt() as u8;
        cell += 1;
    }
    table
};

/// Which tiles can be seen through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opacity {
    clear: BitGrid,
    /// `clear` with rows and columns swapped, so that looking east or west also reads whole words.
    transposed: BitGrid,
}

impl Opacity {
    /// Builds the map from a test of whether each tile blocks sight.
    pub fn from_fn(size: Size, mut blocks: impl FnMut(Tile) -> bool) -> Self {
        let clear = BitGrid::from_fn(size, |tile| !blocks(tile));
        let transposed = BitGrid::from_fn(Size::new(size.height, size.width), |tile| clear.contains(transpose(tile)));
        Self { clear, transposed }
    }

    /// Whether a tile blocks sight. Everything off the map does.
    pub fn blocks(&self, tile: Tile) -> bool {
        !self.clear.contains(tile)
    }

    /// Changes whether a tile blocks sight.
    pub fn set(&mut self, tile: Tile, blocks: bool) {
        self.clear.set(tile, !blocks);
        self.transposed.set(transpose(tile), !blocks);
    }

    /// Whether nothing between two tiles blocks sight. The tiles themselves may.
    pub fn line_is_clear(&self, from: Tile, to: Tile) -> bool {
        let (dx, dy) = from.delta(to);
        let (clear, mut tile, across, along) = if dx.abs() <= dy.abs() {
            (&self.clear, from, dx, dy)
        } else {
            (&self.transposed, transpose(from), dy, dx)
        };
        let (sideways, forwards) = (across.signum(), along.signum());
        let (across, along) = (across.abs(), along.abs());
        // Twice the line's distance past the centre of `tile`, in units of 1/along.
        let mut drift = 0;
        for _ in 1..along {
            drift += 2 * across;
            let crossed = i32::from(drift > along);
            drift -= 2 * along * crossed;
            tile = tile.offset(sideways * crossed, forwards);
            if !(clear.contains(tile) || drift == along && clear.contains(tile.offset(sideways, 0))) {
                return false;
            }
        }
        true
    }

    /// Every tile within `radius` (at most [`MAX_RADIUS`]) to which the line is clear, blocking ones included.
    pub fn field_of_view(&self, origin: Tile, radius: u32) -> Window {
        let radius = radius.min(MAX_RADIUS) as i32;
        let mut seen = Window::at(origin);
        for forwards in [-1, 1] {
            let (left, right) = (Slope { across: -1, along: 1 }, Slope { across: 1, along: 1 });
            Quadrant::new(&self.clear, origin, forwards, radius)
                .scan(1, left, right, &mut |dy, bits| seen.add_row(dy, bits));
            Quadrant::new(&self.transposed, transpose(origin), forwards, radius).scan(
                1,
                left,
                right,
                &mut |dx, bits| seen.add_column(dx, bits),
            );
        }
        seen
    }
}

fn transpose(tile: Tile) -> Tile {
    Tile::new(tile.y, tile.x)
}

/// The edge of a beam of light, as an exact fraction.
#[derive(Clone, Copy)]
struct Slope {
    across: i32,
    along: i32,
}

impl Slope {
    /// The line through the boundary between `column` and the next, at `depth`.
    fn after(column: i32, depth: i32) -> Self {
        Self { across: 2 * column + 1, along: 2 * depth }
    }

    fn exceeds(self, other: Self) -> bool {
        self.across * other.along > other.across * self.along
    }

    /// The last column whose centre, and the last column whose edge, lies at or before this line at `depth`.
    fn columns_up_to(self, depth: i32) -> (i32, i32) {
        // Shifted to be positive, where division rounds down.
        let halves = (2 * (self.across + self.along) * depth) as u32 / self.along as u32;
        let halves = halves as i32 - 2 * depth;
        (halves >> 1, (halves + 1) >> 1)
    }

    fn mirrored(self) -> Self {
        Self { across: -self.across, along: self.along }
    }
}

/// The rows above or below an origin.
struct Quadrant<'a> {
    clear: &'a BitGrid,
    origin: Tile,
    forwards: i32,
    radius: i32,
    /// The last row, and the columns, that are both in range and on the map.
    last_depth: i32,
    on_map: u64,
}

impl<'a> Quadrant<'a> {
    fn new(clear: &'a BitGrid, origin: Tile, forwards: i32, radius: i32) -> Self {
        let (to_right, to_bottom) =
            origin.delta(Tile::new(clear.size().width as i16 - 1, clear.size().height as i16 - 1));
        let last_depth = radius.min(if forwards < 0 { origin.y.into() } else { to_bottom });
        let on_map = span(-i32::from(origin.x).min(REACH), to_right.min(REACH));
        Self { clear, origin, forwards, radius, last_depth, on_map }
    }

    /// Lights the beam between two slopes from `first_depth` outwards, splitting it at each blocking tile.
    fn scan(&self, first_depth: i32, mut left: Slope, mut right: Slope, light: &mut impl FnMut(i32, u64)) {
        for depth in first_depth..=self.last_depth {
            let (first_lit, first_touched) = left.mirrored().columns_up_to(depth);
            let (last_lit, last_touched) = right.columns_up_to(depth);
            let chord = i32::from(HALF_CHORDS[self.radius as usize & 31][depth as usize & 31]);
            light(depth * self.forwards, span(-first_lit.min(chord), last_lit.min(chord)) & self.on_map);

            let row =
                self.clear.strip(i32::from(self.origin.x) - REACH, i32::from(self.origin.y) + depth * self.forwards);
            let touched = span(-first_touched, last_touched);
            let mut open = row & touched;
            if open == touched {
                continue;
            }
            if open == 0 {
                return;
            }
            loop {
                let start = open.trailing_zeros() as i32;
                let end = start + (open >> start).trailing_ones() as i32 - 1;
                open &= open + (1 << start);
                let (near_edge, far_edge) = (Slope::after(start - REACH - 1, depth), Slope::after(end - REACH, depth));
                let run_left = if near_edge.exceeds(left) { near_edge } else { left };
                let run_right = if right.exceeds(far_edge) { far_edge } else { right };
                if open == 0 {
                    (left, right) = (run_left, run_right);
                    break;
                }
                self.scan(depth + 1, run_left, run_right, light);
            }
        }
    }
}

/// The bits of the columns from `first` to `last`, counted from the origin; none if `first` is past `last`.
fn span(first: i32, last: i32) -> u64 {
    u64::MAX << (first + REACH) & u64::MAX >> (63 - last - REACH)
}
