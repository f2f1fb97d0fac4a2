//! Where a side starts: a camp at the edge of the map, behind a wall.

use super::canvas::{Canvas, Paint};
use super::rect::{Rect, at};
use crate::grid::{Size, Tile};

/// The most soldiers that a side can have on a map. They stand on every other tile, so that all can move at once.
pub fn capacity(size: Size) -> usize {
    let (columns, rows) = largest(Rect::inside(size));
    (columns * rows / 2) as usize
}

/// A camp and its wall take at most a third of the map's width.
fn largest(inside: Rect) -> (i32, i32) {
    (inside.width() / 3 - 1, inside.height())
}

/// The columns and rows that hold so many soldiers: about `rows` of them, within the limits.
pub fn fit(units: usize, rows: i32, (most_columns, most_rows): (i32, i32)) -> (i32, i32) {
    let to_hold = |other: i32| (2 * units).div_ceil(other as usize) as i32;
    let rows = rows.max(to_hold(most_columns)).min(most_rows);
    (to_hold(rows), rows)
}

/// Every other tile of a rectangle.
pub fn standing_places(ground: Rect) -> Vec<Tile> {
    ground.tiles().filter(|tile| (i32::from(tile.x + tile.y) - ground.left - ground.top) % 2 == 0).collect()
}

/// Blue's camp, in the west. Red's is its image.
pub struct Camp {
    /// The whole height of the map, as far east as the street in front of the wall.
    pub strip: Rect,
    /// Where the soldiers stand.
    ground: Rect,
}

impl Camp {
    /// Chooses where a camp goes. Two that are level with each other are certain to be hidden by their walls.
    pub fn site(canvas: &mut Canvas, units: usize, is_level: bool) -> Self {
        let inside = canvas.inside();
        let (columns, rows) = fit(units, ((3 * units).isqrt() as i32).max(5), largest(inside));
        let strip = Rect { right: (columns + 2).max((inside.width() / 6).min(7)).max(4), ..inside };
        let slack = inside.height() - rows;
        let top = if is_level || slack < 6 { slack / 2 } else { canvas.roll(3..=slack - 3) };
        Self { strip, ground: Rect::new(strip.right - 1 - columns, inside.top + top, columns, rows) }
    }

    /// The parts of the strip that are free to build on.
    pub fn blocks(&self) -> [Rect; 2] {
        [Rect { bottom: self.ground.top - 2, ..self.strip }, Rect { top: self.ground.bottom + 2, ..self.strip }]
    }

    /// Clears the camp and builds its wall, which has doors in it and a way round each end.
    pub fn pitch(&self, canvas: &mut Canvas) {
        let Rect { top, right, bottom, .. } = self.ground.inset(-1);
        canvas.fill(Rect { top, bottom, ..self.strip }.tiles(), Paint::Floor);
        canvas.fill(Rect { left: right, top, right, bottom }.tiles(), Paint::Wall);
        canvas.fill([at(right - 1, top), at(right - 1, bottom)], Paint::Wall);
        let rows = self.ground.height();
        let doors = 1 + rows / 6;
        canvas
            .fill((0..doors).map(|door| at(right, self.ground.top + rows * (2 * door + 1) / (2 * doors))), Paint::Door);
    }

    pub fn base(&self) -> Tile {
        self.ground.centre()
    }

    /// Where the soldiers stand, those nearest the middle of the wall first.
    pub fn places(&self) -> Vec<Tile> {
        let mut places = standing_places(self.ground);
        places.sort_by_key(|tile| tile.distance_squared(at(self.ground.right, self.base().y.into())));
        places
    }
}
