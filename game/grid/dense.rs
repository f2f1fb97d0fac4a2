//! A value for every tile.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Tile, runs};

/// The most tiles that a map may have along either side.
pub const MAX_SIDE: usize = 512;

/// The extent of a map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Size {
    /// Columns.
    pub width: u16,
    /// Rows.
    pub height: u16,
}

impl Size {
    /// So many columns by so many rows.
    pub const fn new(width: u16, height: u16) -> Self {
        Self { width, height }
    }

    /// The number of tiles.
    pub fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// Whether neither side is longer than [`MAX_SIDE`].
    pub fn is_within_limit(self) -> bool {
        usize::from(self.width.max(self.height)) <= MAX_SIDE
    }

    /// Whether a tile is on the map.
    pub fn contains(self, tile: Tile) -> bool {
        (tile.x as u16) < self.width && (tile.y as u16) < self.height
    }

    /// The nearest tile on the map.
    pub fn clamp(self, tile: Tile) -> Tile {
        Tile::new(tile.x.clamp(0, self.width as i16 - 1), tile.y.clamp(0, self.height as i16 - 1))
    }

    /// The middle tile.
    pub fn centre(self) -> Tile {
        Tile::new(self.width as i16 / 2, self.height as i16 / 2)
    }

    /// Every tile, in reading order.
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        (0..self.height as i16).flat_map(move |y| (0..self.width as i16).map(move |x| Tile::new(x, y)))
    }

    /// A tile's place in reading order.
    pub fn index(self, tile: Tile) -> usize {
        debug_assert!(self.contains(tile), "{tile} is off the map");
        usize::from(tile.y as u16) * usize::from(self.width) + usize::from(tile.x as u16)
    }
}

/// A dense array with one `T` a tile. Indexing needs a tile on the map; [`Grid::get`] takes any.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(
    try_from = "Unchecked<T>",
    bound(serialize = "T: PartialEq + Serialize", deserialize = "T: Clone + Deserialize<'de>")
)]
pub struct Grid<T> {
    size: Size,
    #[serde(with = "runs")]
    cells: Vec<T>,
}

#[derive(Deserialize)]
#[serde(bound = "T: Clone + Deserialize<'de>")]
struct Unchecked<T> {
    size: Size,
    #[serde(with = "runs")]
    cells: Vec<T>,
}

impl<T> TryFrom<Unchecked<T>> for Grid<T> {
    type Error = &'static str;
    fn try_from(Unchecked { size, cells }: Unchecked<T>) -> Result<Self, Self::Error> {
        let fits = size.is_within_limit() && size.area() == cells.len();
        fits.then_some(Self { size, cells }).ok_or("a grid has the wrong number of tiles")
    }
}

impl<T> Grid<T> {
    /// A grid with the same value everywhere.
    pub fn filled(size: Size, value: T) -> Self
    where
        T: Clone,
    {
        Self { size, cells: vec![value; size.area()] }
    }

    /// A grid with a value computed for each tile, in reading order.
    pub fn from_fn(size: Size, value: impl FnMut(Tile) -> T) -> Self {
        Self { size, cells: size.tiles().map(value).collect() }
    }

    /// The grid's extent.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value at a tile, unless it is off the map.
    pub fn get(&self, tile: Tile) -> Option<&T> {
        self.size.contains(tile).then(|| &self[tile])
    }

    /// Every value, in reading order.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// Every value, in reading order.
    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }
}

impl<T> Index<Tile> for Grid<T> {
    type Output = T;
    fn index(&self, tile: Tile) -> &T {
        &self.cells[self.size.index(tile)]
    }
}

impl<T> IndexMut<Tile> for Grid<T> {
    fn index_mut(&mut self, tile: Tile) -> &mut T {
        &mut self.cells[self.size.index(tile)]
    }
}
