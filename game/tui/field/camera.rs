//! Which part of the map is on screen.

use crossterm::event::{MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

use crate::battle::live::Figure;
use crate::grid::{Size, Tile};

/// How far ahead of a soldier the camera looks.
const LEAD: i32 = 9;
/// How near the edge of the view anything of interest may come.
const MARGIN: i32 = 3;

#[derive(Clone, Debug, Default)]
pub struct Camera {
    /// The tile at the top left. It is off the map where the map is smaller than the view.
    corner: (i32, i32),
    /// What must be in view, and what should be as well if there is room.
    focus: Option<(Tile, Tile)>,
    /// Whether the focus is kept near the middle, and not merely in view.
    is_centred: bool,
    is_narrow: bool,
    area: Rect,
}

impl Camera {
    /// Keeps `must` in view, and gets as near to `should` as that allows.
    pub fn frame(&mut self, must: Tile, should: Tile) {
        (self.focus, self.is_centred) = (Some((must, should)), false);
    }

    /// Keeps a tile near the middle of the view.
    pub fn centre(&mut self, tile: Tile) {
        (self.focus, self.is_centred) = (Some((tile, tile)), true);
    }

    /// Keeps a soldier in view, with room ahead of them.
    pub fn lead(&mut self, figure: &Figure) {
        let (dx, dy) = figure.facing.direction().delta();
        self.frame(figure.tile, figure.aim.unwrap_or(figure.tile.offset(dx * LEAD, dy * LEAD / 2)));
    }

    pub fn pan(&mut self, dx: i32, dy: i32) {
        (self.corner, self.focus) = ((self.corner.0 + dx, self.corner.1 + dy), None);
    }

    /// Pans the map with the wheel; sideways with any modifier held. Returns whether it was the wheel.
    pub fn scroll(&mut self, mouse: MouseEvent) -> bool {
        let (dx, dy) = match mouse.kind {
            MouseEventKind::ScrollUp => (0, -2),
            MouseEventKind::ScrollDown => (0, 2),
            MouseEventKind::ScrollLeft => (-2, 0),
            MouseEventKind::ScrollRight => (2, 0),
            _ => return false,
        };
        if mouse.modifiers.is_empty() {
            self.pan(dx, dy)
        } else {
            self.pan(dy, dx)
        }
        true
    }

    pub fn toggle_zoom(&mut self) {
        self.is_narrow ^= true;
    }

    /// Columns to a tile.
    pub fn zoom(&self) -> u16 {
        if self.is_narrow { 1 } else { 2 }
    }

    /// Whether what must be in view is in its right half.
    pub fn leans_right(&self) -> bool {
        self.focus.is_some_and(|(must, _)| 2 * (i32::from(must.x) - self.corner.0) > self.extent().0)
    }

    pub fn area(&self) -> Rect {
        self.area
    }

    /// Tiles across and down.
    fn extent(&self) -> (i32, i32) {
        ((self.area.width / self.zoom()).into(), self.area.height.into())
    }

    pub fn shows_all(&self, map: Size) -> bool {
        self.extent().0 >= map.width.into() && self.extent().1 >= map.height.into()
    }

    /// Moves as little as will satisfy the focus, for drawing a map into an area.
    pub fn settle(&mut self, area: Rect, map: Size) {
        self.area = area;
        let along = |corner: i32, extent: i32, map: u16, of: fn(Tile) -> i16| {
            let margin = if self.is_centred { 2 * extent / 5 } else { MARGIN };
            let (spare, margin) = (i32::from(map) - extent, margin.min((extent - 1) / 2));
            let include = |corner: i32, tile: Tile| {
                let at = i32::from(of(tile));
                corner.max(at + margin + 1 - extent).min(at - margin)
            };
            let wanted = self.focus.map_or(corner, |(must, should)| include(include(corner, should), must));
            if spare < 0 { spare / 2 } else { wanted.clamp(0, spare) }
        };
        let (across, down) = self.extent();
        self.corner = (
            along(self.corner.0, across, map.width, |tile| tile.x),
            along(self.corner.1, down, map.height, |tile| tile.y),
        );
    }

    /// Every tile in view, on the map or not.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        let ((left, top), (across, down)) = (self.corner, self.extent());
        (0..down).flat_map(move |y| (0..across).map(move |x| Tile::default().offset(left + x, top + y)))
    }

    /// The first cell of a tile, if it is in view.
    pub fn cell(&self, tile: Tile) -> Option<Position> {
        let (x, y) = (i32::from(tile.x) - self.corner.0, i32::from(tile.y) - self.corner.1);
        ((0..self.extent().0).contains(&x) && (0..self.extent().1).contains(&y))
            .then(|| Position::new(self.area.x + x as u16 * self.zoom(), self.area.y + y as u16))
    }

    /// The tile under a cell of the view.
    pub fn tile(&self, cell: Position) -> Option<Tile> {
        self.area.contains(cell).then(|| {
            let (x, y) = ((cell.x - self.area.x) / self.zoom(), cell.y - self.area.y);
            Tile::default().offset(self.corner.0 + i32::from(x), self.corner.1 + i32::from(y))
        })
    }

    /// The tile in view that is nearest to one that may not be.
    pub fn nearest(&self, tile: Tile) -> Tile {
        let clamp = |at: i16, corner: i32, extent: i32| i32::from(at).min(corner + extent - 1).max(corner) as i16;
        Tile::new(clamp(tile.x, self.corner.0, self.extent().0), clamp(tile.y, self.corner.1, self.extent().1))
    }
}
