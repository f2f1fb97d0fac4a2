//! Rectangles of tiles.

use crate::grid::{Size, Tile};

/// The columns from `left` to `right` of the rows from `top` to `bottom`, ends included. It may be empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

/// The tile at a column and a row.
pub fn at(x: i32, y: i32) -> Tile {
    Tile::default().offset(x, y)
}

impl Rect {
    pub fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left + width - 1, bottom: top + height - 1 }
    }

    /// A map, without the wall round it.
    pub fn inside(size: Size) -> Self {
        Self::new(0, 0, size.width.into(), size.height.into()).inset(1)
    }

    /// The tiles within so many steps of one.
    pub fn round(centre: Tile, reach: i32) -> Self {
        Self::new(centre.x.into(), centre.y.into(), 1, 1).inset(-reach)
    }

    pub fn width(self) -> i32 {
        (self.right - self.left + 1).max(0)
    }

    pub fn height(self) -> i32 {
        (self.bottom - self.top + 1).max(0)
    }

    pub fn area(self) -> i32 {
        self.width() * self.height()
    }

    pub fn shorter_side(self) -> i32 {
        self.width().min(self.height())
    }

    pub fn centre(self) -> Tile {
        at(self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Tile; 4] {
        [at(self.left, self.top), at(self.right, self.top), at(self.right, self.bottom), at(self.left, self.bottom)]
    }

    pub fn contains(self, tile: Tile) -> bool {
        (self.left..=self.right).contains(&tile.x.into()) && (self.top..=self.bottom).contains(&tile.y.into())
    }

    /// Smaller by a margin on every side.
    pub fn inset(self, margin: i32) -> Self {
        Self {
            left: self.left + margin,
            top: self.top + margin,
            right: self.right - margin,
            bottom: self.bottom - margin,
        }
    }

    /// The middle part that is at least so wide and high, and has equal margins on opposite sides.
    pub fn middle(self, width: i32, height: i32) -> Self {
        let (across, down) = ((self.width() - width).max(0) / 2, (self.height() - height).max(0) / 2);
        Self { left: self.left + across, top: self.top + down, right: self.right - across, bottom: self.bottom - down }
    }

    pub fn overlap(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        Self { left, top, right: self.right.min(other.right), bottom: self.bottom.min(other.bottom) }
    }

    /// Cuts off the first `length` columns, or rows. The second part begins with the last `shared` of them.
    pub fn split(self, by_columns: bool, length: i32, shared: i32) -> [Self; 2] {
        if by_columns {
            [Self { right: self.left + length - 1, ..self }, Self { left: self.left + length - shared, ..self }]
        } else {
            [Self { bottom: self.top + length - 1, ..self }, Self { top: self.top + length - shared, ..self }]
        }
    }

    /// Its tiles, in reading order.
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        (self.top..=self.bottom).flat_map(move |y| (self.left..=self.right).map(move |x| at(x, y)))
    }

    /// Its outermost tiles, clockwise.
    pub fn rim(self) -> impl Iterator<Item = Tile> {
        let corners = self.corners();
        let sides = (0..4).flat_map(move |side| corners[side].line_to(corners[(side + 1) % 4]));
        sides.chain((self.area() == 1).then_some(corners[0]))
    }
}
