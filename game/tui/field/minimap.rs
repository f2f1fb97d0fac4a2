//! A whole map in a few cells. Each cell is two squares of the map, one above the other.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position, Rect};

use super::Camera;
use super::figures::letter;
use crate::battle::live::Frame;
use crate::grid::{Size, Tile};
use crate::sim::rules::Rules;
use crate::tui::Theme;
use crate::tui::theme::{Ink, Wash};

/// Tiles to the side of a square, for a map to fit so many columns and rows.
fn scale(map: Size, width: u16, height: u16) -> u16 {
    map.width.div_ceil(width.max(1)).max(map.height.div_ceil(height.max(1).saturating_mul(2)))
}

/// The columns and rows that a map takes, given at most so many.
pub(super) fn extent(map: Size, width: u16, height: u16) -> (u16, u16) {
    let scale = scale(map, width, height);
    (map.width.div_ceil(scale), map.height.div_ceil(2 * scale))
}

/// Draws the map in the middle of an area, with what a camera sees picked out.
pub(super) fn draw(
    frame: &Frame,
    rules: &Rules,
    camera: Option<&Camera>,
    area: Rect,
    buffer: &mut Buffer,
    theme: Theme,
) {
    let size = frame.map.size();
    let (scale, (width, height)) = (scale(size, area.width, area.height), extent(size, area.width, area.height));
    let area = area.centered(Constraint::Length(width), Constraint::Length(height));
    let is_solid = |corner: Tile| {
        let square = Size::new(scale, scale).tiles().map(|part| corner.offset(part.x.into(), part.y.into()));
        let walls = square.filter(|tile| size.contains(*tile) && frame.map.fire().blocks(*tile)).count();
        // One wall running through a small square makes it solid, but every large square has one.
        walls >= usize::from(scale).max(usize::from(scale).pow(2) / 4)
    };
    for cell in area.positions() {
        let upper = Tile::new(((cell.x - area.x) * scale) as i16, ((cell.y - area.y) * 2 * scale) as i16);
        let halves = usize::from(is_solid(upper)) + 2 * usize::from(is_solid(upper.offset(0, scale.into())));
        let is_in_view = camera.is_some_and(|camera| camera.cell(upper).is_some());
        buffer[cell].set_char(theme.glyphs().halves[halves]).set_style(theme.style(if is_in_view {
            Ink::Faint
        } else {
            Ink::Border
        }));
        if is_in_view {
            buffer[cell].set_style(theme.wash(Wash::Lit));
        }
    }
    let places = frame
        .mission
        .objectives
        .iter()
        .map(|objective| (objective.tile, (theme.glyphs().objective(objective.kind), Ink::Key)));
    let people =
        frame.figures.iter().filter(|figure| figure.is_standing()).map(|figure| (figure.tile, letter(figure, rules)));
    for (tile, (glyph, ink)) in places.chain(people) {
        let cell = Position::new(area.x + tile.x as u16 / scale, area.y + tile.y as u16 / (2 * scale));
        if area.contains(cell) {
            buffer[cell].set_char(glyph).set_style(theme.style(ink));
        }
    }
}
