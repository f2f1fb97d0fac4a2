//! One bit a tile, read and written 64 tiles at a time.

use serde::{Deserialize, Serialize};

use super::{Size, Tile, Window};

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
        size.tiles().for_each(|tile| bits.set(tile, member(tile)));
        bits
    }

    /// The extent of the map.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether a tile is in the set.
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
    pub fn strip(&self, x: i32, y: i32) -> u64 {
        if !self.touches(x, y) {
            return 0;
        }
        let word = self.word(x, y);
        ((u128::from(self.words[word + 1]) << 64 | u128::from(self.words[word])) >> (x & 63)) as u64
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

    fn touches(&self, x: i32, y: i32) -> bool {
        (-64..i32::from(self.size.width)).contains(&x) && (0..i32::from(self.size.height)).contains(&y)
    }

    fn word(&self, x: i32, y: i32) -> usize {
        y as usize * self.stride + ((x + 64) >> 6) as usize
    }
}
