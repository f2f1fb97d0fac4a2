//! The map while it is being drawn.

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::rect::{Rect, at};
use crate::grid::{Grid, Opacity, Size, Tile};

/// The terrains that the generator draws with. Each one's value is its glyph in the shipped rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Paint {
    Floor = b'.',
    Wall = b'#',
    WeakWall = b'%',
    Cover = b'=',
    Door = b'+',
    Brush = b'*',
    Water = b'~',
    Rubble = b':',
}

impl Paint {
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Wall | Self::WeakWall)
    }
}

pub struct Canvas {
    cells: Grid<Paint>,
    /// Whether each stroke is repeated half a turn round the middle of the map, which makes it fair.
    pub is_mirrored: bool,
    pub dice: Xoshiro256PlusPlus,
}

impl Canvas {
    /// Bare floor inside a wall.
    pub fn new(size: Size, is_mirrored: bool, dice: &mut Xoshiro256PlusPlus) -> Self {
        let cells =
            Grid::from_fn(size, |tile| if Rect::inside(size).contains(tile) { Paint::Floor } else { Paint::Wall });
        Self { cells, is_mirrored, dice: Xoshiro256PlusPlus::from_rng(dice) }
    }

    pub fn size(&self) -> Size {
        self.cells.size()
    }

    pub fn inside(&self) -> Rect {
        Rect::inside(self.size())
    }

    /// The tile half a turn round the middle of the map.
    pub fn opposite(&self, tile: Tile) -> Tile {
        let Size { width, height } = self.size();
        Tile::new(width as i16 - 1 - tile.x, height as i16 - 1 - tile.y)
    }

    /// What is on a tile. Off the map, it is wall.
    pub fn get(&self, tile: Tile) -> Paint {
        self.cells.get(tile).copied().unwrap_or(Paint::Wall)
    }

    /// Paints a tile, unless it is in the outer wall.
    pub fn set(&mut self, tile: Tile, paint: Paint) {
        if self.inside().contains(tile) {
            let twin = if self.is_mirrored { self.opposite(tile) } else { tile };
            (self.cells[tile], self.cells[twin]) = (paint, paint);
        }
    }

    pub fn fill(&mut self, tiles: impl IntoIterator<Item = Tile>, paint: Paint) {
        tiles.into_iter().for_each(|tile| self.set(tile, paint));
    }

    /// Paints those of the tiles that are bare and not in the way of a door.
    pub fn furnish(&mut self, tiles: impl IntoIterator<Item = Tile>, paint: Paint) {
        for tile in tiles {
            if self.get(tile) == Paint::Floor && tile.neighbours().all(|near| self.get(near) != Paint::Door) {
                self.set(tile, paint);
            }
        }
    }

    /// Whether a rectangle is all bare floor.
    pub fn is_bare(&self, rect: Rect) -> bool {
        rect.tiles().all(|tile| self.get(tile) == Paint::Floor)
    }

    /// A number in a range; its start, if it is empty.
    pub fn roll(&mut self, range: RangeInclusive<i32>) -> i32 {
        if range.is_empty() { *range.start() } else { self.dice.random_range(range) }
    }

    pub fn chance(&mut self, percent: i32) -> bool {
        self.roll(0..=99) < percent
    }

    /// A rectangle of this size somewhere in another, cut to fit.
    pub fn place(&mut self, within: Rect, width: i32, height: i32) -> Rect {
        let (left, top) =
            (self.roll(within.left..=within.right + 1 - width), self.roll(within.top..=within.bottom + 1 - height));
        Rect::new(left, top, width, height).overlap(within)
    }

    /// The tile at so many percent of the way across the map and down it.
    pub fn point(&self, across: i32, down: i32) -> Tile {
        let inside = self.inside();
        at(1 + (inside.width() - 1) * across / 100, 1 + (inside.height() - 1) * down / 100)
    }

    /// The nearest tile of bare floor that passes a test.
    pub fn floor_near(&self, anchor: Tile, suits: impl Fn(Tile) -> bool) -> Option<Tile> {
        let rings = 0..i32::from(self.size().width.max(self.size().height));
        let is_choice = |tile: &Tile| self.get(*tile) == Paint::Floor && suits(*tile);
        let nearest =
            |reach| Rect::round(anchor, reach).rim().filter(is_choice).min_by_key(|tile| tile.distance_squared(anchor));
        rings.filter_map(nearest).next()
    }

    /// What blocks sight, with the doors shut.
    pub fn opacity(&self) -> Opacity {
        Opacity::from_fn(self.size(), |tile| self.get(tile).is_solid() || self.get(tile) == Paint::Door)
    }

    pub fn rows(&self) -> impl Iterator<Item = String> {
        let rows = self.cells.cells().chunks(self.size().width.into());
        rows.map(|row| row.iter().map(|paint| char::from(*paint as u8)).collect())
    }
}
