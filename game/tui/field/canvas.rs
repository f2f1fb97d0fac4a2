//! Drawing by the tile. Whatever falls outside the view is dropped.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Modifier, Style};
use unicode_width::UnicodeWidthStr;

use super::Camera;
use crate::grid::Tile;
use crate::tui::Theme;
use crate::tui::theme::{Hue, Ink, Wash};

/// Something that a screen adds to the map.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// A sign on the ground, beside whatever terrain is there.
    Sign(Tile, char, Ink),
    /// A sign on bare floor only, for shading an area.
    Stipple(Tile, char, Ink),
    /// A colour under everything.
    Wash(Tile, Wash),
    /// One of four shades under everything, which is also a digit where there is no colour.
    Heat(Tile, Hue, usize),
    /// A dashed line between two tiles.
    Line(Tile, Tile, Ink),
    /// A colour over everything.
    Highlight(Tile, Wash),
    /// The cursor, and whether an order can be given there.
    Cursor(Tile, bool),
    /// In place of the mark beside a soldier.
    Beside(Tile, char),
    /// A few words near a tile.
    Label(Tile, String, Ink),
}

/// The tiles of a line, each with the slope of the step into it, as an index into the theme's strokes.
pub(super) fn sloped_line(from: Tile, to: Tile) -> impl Iterator<Item = (Tile, usize)> {
    from.line_to(to)
        .scan(from, |last, tile| Some((tile, std::mem::replace(last, tile).bearing(tile).direction() as usize % 4)))
}

pub struct Canvas<'a> {
    pub camera: &'a Camera,
    pub theme: Theme,
    buffer: &'a mut Buffer,
    /// The cells that labels must not cover.
    reserved: Vec<Rect>,
}

impl<'a> Canvas<'a> {
    pub fn new(camera: &'a Camera, buffer: &'a mut Buffer, theme: Theme) -> Self {
        Self { camera, theme, buffer, reserved: Vec::new() }
    }

    fn cells(&self, tile: Tile) -> Rect {
        self.camera.cell(tile).map_or(Rect::ZERO, |cell| Rect::new(cell.x, cell.y, self.camera.zoom(), 1))
    }

    /// Sets one column of a tile, if the zoom has it.
    pub fn column(&mut self, tile: Tile, column: usize, glyph: char, style: Style) {
        if let Some(cell) = self.cells(tile).positions().nth(column) {
            self.buffer[cell]
                .set_char(glyph)
                .set_style(Style::new().remove_modifier(Modifier::BOLD | Modifier::DIM).patch(style));
        }
    }

    pub fn put(&mut self, tile: Tile, glyphs: [char; 2], style: Style) {
        glyphs.into_iter().enumerate().for_each(|(column, glyph)| self.column(tile, column, glyph, style));
    }

    pub fn sign(&mut self, tile: Tile, glyph: char, ink: Ink) {
        self.column(tile, 0, glyph, self.theme.style(ink));
    }

    pub fn stipple(&mut self, tile: Tile, glyph: char, ink: Ink) {
        let is_bare = |cell: Position| self.buffer[cell].symbol().starts_with([' ', self.theme.glyphs().floor]);
        if self.camera.cell(tile).is_some_and(is_bare) {
            self.sign(tile, glyph, ink);
        }
    }

    pub fn wash(&mut self, tile: Tile, wash: Wash) {
        self.buffer.set_style(self.cells(tile), self.theme.wash(wash));
    }

    /// A dashed line over the bare floor between two tiles.
    pub fn line(&mut self, from: Tile, to: Tile, ink: Ink) {
        for (tile, slope) in sloped_line(from, to).filter(|(tile, _)| *tile != to) {
            self.stipple(tile, self.theme.glyphs().dashes[slope], ink);
        }
    }

    /// Keeps labels off a tile.
    pub fn reserve(&mut self, tile: Tile) {
        let cells = self.cells(tile);
        self.reserved.extend((!cells.is_empty()).then_some(cells));
    }

    /// Writes just right of a tile, or else just left, if there is room.
    pub fn tag(&mut self, tile: Tile, text: &str, ink: Ink) {
        let (zoom, width) = (i32::from(self.camera.zoom()), text.width() as i32);
        self.write_near(tile, text, ink, &[(zoom, 0), (-width, 0)]);
    }

    /// Writes above or below a tile, wherever it hides nobody.
    pub fn label(&mut self, tile: Tile, text: &str, ink: Ink) {
        let width = text.width() as i32;
        let places = [-1, 1, -2, 2].map(|dy| [(1 - width / 2, dy), (0, dy), (2 - width, dy)]);
        self.write_near(tile, text, ink, places.as_flattened());
    }

    fn write_near(&mut self, tile: Tile, text: &str, ink: Ink, offsets: &[(i32, i32)]) {
        let (Some(cell), view) = (self.camera.cell(tile), self.camera.area()) else { return };
        let mut places = offsets.iter().filter_map(|(dx, dy)| {
            let y = u16::try_from(i32::from(cell.y) + dy).ok()?;
            Some(
                (view.top()..view.bottom())
                    .contains(&y)
                    .then(|| Rect::new((i32::from(cell.x) + dx).max(0) as u16, y, text.width() as u16, 1).clamp(view)),
            )?
        });
        if let Some(place) = places.find(|place| !self.reserved.iter().any(|taken| taken.intersects(*place))) {
            let style = self.theme.style(Ink::Page).remove_modifier(Modifier::all()).patch(self.theme.style(ink));
            self.buffer.set_stringn(place.x, place.y, text, place.width.into(), style);
            // A column is kept free on each side, so that two labels never read as one.
            self.reserved.push(place.outer(Margin::new(1, 0)));
        }
    }

    /// Draws the marks that lie under the soldiers.
    pub fn marks_below(&mut self, marks: &[Mark]) {
        for mark in marks {
            match *mark {
                Mark::Sign(tile, glyph, ink) => self.sign(tile, glyph, ink),
                Mark::Stipple(tile, glyph, ink) => self.stipple(tile, glyph, ink),
                Mark::Wash(tile, wash) => self.wash(tile, wash),
                Mark::Heat(tile, hue, shade) => {
                    if !self.theme.has_shades() {
                        self.column(
                            tile,
                            self.camera.zoom() as usize - 1,
                            self.theme.shade(shade),
                            self.theme.style(Ink::Text),
                        );
                    }
                    self.wash(tile, Wash::Heat(hue, shade));
                }
                Mark::Line(from, to, ink) => self.line(from, to, ink),
                Mark::Highlight(tile, _) => self.reserve(tile),
                Mark::Cursor(tile, _) => {
                    self.put(tile, self.theme.glyphs().cursor, Style::new());
                    self.reserve(tile);
                }
                Mark::Beside(..) | Mark::Label(..) => {}
            }
        }
    }

    /// Draws the marks that lie over them.
    pub fn marks_above(&mut self, marks: &[Mark]) {
        for mark in marks {
            match *mark {
                Mark::Highlight(tile, wash) => self.wash(tile, wash),
                Mark::Beside(tile, glyph) => self.column(tile, 1, glyph, self.theme.style(Ink::Title)),
                Mark::Label(tile, ref text, ink) => self.label(tile, text, ink),
                _ => {}
            }
        }
    }

    /// Draws the cursor, which nothing may hide.
    pub fn cursor(&mut self, marks: &[Mark]) {
        for mark in marks {
            if let Mark::Cursor(tile, is_allowed) = *mark {
                self.wash(tile, if is_allowed { Wash::Cursor } else { Wash::Refused });
            }
        }
    }
}
