//! One bit a tile, read and written 64 tiles at a time.

use serde::{Deserialize, Serialize};

use super::window::{REACH, disc_row, set_bits};
use super::{MAX_RADIUS, Size, Tile, Window};

/// A set of tiles. Tiles off the map are never in it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct BitGrid {
    size: Size,
    /// Words a row, with an empty one at each end so that a strip may hang over the edge.
    #[serde(skip)]
    stride: usize,
    words: Vec<u64>,
}

#[derive(Deserialize)]
struct Unchecked {
    size: Size,
    words: Vec<u64>,
}

impl TryFrom<Unchecked> for BitGrid {
    type Error = &'static str;
    fn try_from(Unchecked { size, words }: Unchecked) -> Result<Self, Self::Error> {
        let empty = size.is_within_limit().then(|| Self::new(size)).filter(|empty| empty.words.len() == words.len());
        let read = Self { words, ..empty.ok_or("a set of tiles has the wrong size")? };
        // Built again, so that no bit lies off the map.
        Ok(Self::from_fn(size, |tile| read.contains(tile)))
    }
}

impl BitGrid {
    /// The empty set.
    pub fn new(size: Size) -> Self {
        let stride = usize::from(size.width).div_ceil(64) + 2;
        Self { size, stride, words: vec![0; stride * usize::from(size.height)] }
    }

    /// The set of tiles that pass a test.
    pub fn from_fn(size: Size, mut member: impl FnMut(Tile) -> bool) -> Self {
        let mut bits = Self::new(size);
        size.tiles().for_each(|tile| {
            let word = bits.word(tile.x.into(), tile.y.into());
            bits.words[word] |= u64::from(member(tile)) << (tile.x & 63);
        });
        bits
    }

    /// The extent of the map.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether a tile is in the set.
    #[inline]
    pub fn contains(&self, tile: Tile) -> bool {
        self.size.contains(tile) && self.words[self.word(tile.x.into(), tile.y.into())] >> (tile.x & 63) & 1 == 1
    }

    /// Adds or removes a tile. One off the map is ignored.
    pub fn set(&mut self, tile: Tile, member: bool) {
        if self.size.contains(tile) {
            let word = self.word(tile.x.into(), tile.y.into());
            self.words[word] = self.words[word] & !(1 << (tile.x & 63)) | u64::from(member) << (tile.x & 63);
        }
    }

    /// Removes every tile.
    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// The 64 tiles of row `y` from column `x` on, lowest bit first.
    #[inline]
    pub fn strip(&self, x: i32, y: i32) -> u64 {
        if self.touches(x, y) { self.strips(Tile::new(x as i16, y as i16), 0).at(0) } else { 0 }
    }

    /// The strips that begin at a tile, and at each tile `down` rows further on.
    #[inline]
    pub(super) fn strips(&self, start: Tile, down: i32) -> Strips<'_> {
        let first = isize::from(start.y) * self.stride as isize + ((isize::from(start.x) + 64) >> 6);
        Strips { words: &self.words, first, step: down as isize * self.stride as isize, shift: start.x as u32 & 63 }
    }

    /// Adds the tiles of a window, which must all be on the map.
    pub fn add(&mut self, window: &Window) {
        for (start, bits) in window.strips() {
            let word = self.word(start.x.into(), start.y.into());
            let shifted = u128::from(bits) << (start.x & 63);
            self.words[word] |= shifted as u64;
            self.words[word + 1] |= (shifted >> 64) as u64;
        }
    }

    /// Removes the tiles of another set on the same map.
    pub fn remove(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(word, other)| *word &= !other);
    }

    /// The tiles of the set, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + '_ {
        self.words.chunks(self.stride.max(1)).zip(0..).flat_map(|(row, y)| {
            let words = row.iter().zip(-1..);
            words.flat_map(move |(word, column)| {
                set_bits(*word).map(move |bit| Tile::new((64 * column + bit) as i16, y))
            })
        })
    }

    /// Those within `radius` (at most [`MAX_RADIUS`]) of a tile.
    pub fn near(&self, centre: Tile, radius: u32) -> impl Iterator<Item = Tile> + '_ {
        let radius = radius.min(MAX_RADIUS);
        (-(radius as i32)..radius as i32 + 1).flat_map(move |dy| {
            let start = centre.offset(-REACH, dy);
            set_bits(self.strip(start.x.into(), start.y.into()) & disc_row(radius, dy))
                .map(move |bit| start.offset(bit, 0))
        })
    }

    fn touches(&self, x: i32, y: i32) -> bool {
        (-64..i32::from(self.size.width)).contains(&x) && (0..i32::from(self.size.height)).contains(&y)
    }

    fn word(&self, x: i32, y: i32) -> usize {
        y as usize * self.stride + ((x + 64) >> 6) as usize
    }
}

/// Strips of a [`BitGrid`] that lie one above another.
pub(super) struct Strips<'a> {
    words: &'a [u64],
    first: isize,
    step: isize,
    shift: u32,
}

impl Strips<'_> {
    /// The strip so many steps on, which must touch the map.
    #[inline]
    pub fn at(&self, steps: i32) -> u64 {
        let word = (self.first + self.step * steps as isize) as usize;
        ((u128::from(self.words[word + 1]) << 64 | u128::from(self.words[word])) >> (self.shift & 63)) as u64
    }
}
