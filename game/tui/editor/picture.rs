//! A sheet as a map. It draws whatever can be read, since a level that is being made is seldom sound.

use crate::content::{Diagnostic, normalise, plain};
use crate::grid::{Grid, Tile};
use crate::levels::edit::{Piece, Role, Sheet};
use crate::sim::rules::{Class, Rules, TerrainId};
use crate::sim::{Map, Side};
use crate::tui::field::Canvas;
use crate::tui::theme::Ink;
use crate::tui::{Theme, words};

fn terrain_of(glyph: char, rules: &Rules) -> Option<TerrainId> {
    rules.terrains().find(|(_, terrain)| *terrain.glyph == glyph).map(|(id, _)| id)
}

pub fn map_of(sheet: &Sheet, rules: &Rules) -> Map {
    let ground = sheet.ground();
    Map::new(Grid::from_fn(ground.size(), |tile| terrain_of(ground[tile], rules).unwrap_or_default()), rules)
}

/// The tile that a fault is about, if it points at a position.
pub fn tile_at_fault(fault: &Diagnostic) -> Option<Tile> {
    let origin = fault.origin.as_ref()?;
    let written: toml_edit::Value = origin.source.text[origin.range.clone()].parse().ok()?;
    let number = |index| i16::try_from(written.as_array()?.get(index)?.as_integer()?).ok();
    Some(Tile::new(number(0)?, number(1)?))
}

#[derive(Clone, Copy)]
pub struct Picture<'a> {
    pub sheet: &'a Sheet,
    pub rules: &'a Rules,
    pub theme: Theme,
}

impl<'a> Picture<'a> {
    /// A glyph's two columns.
    pub fn ground(self, glyph: char) -> ([char; 2], ratatui::style::Style) {
        let known = terrain_of(glyph, self.rules).map(|id| self.theme.terrain(self.rules.terrain(id), true));
        known.unwrap_or((['?'; 2], self.theme.style(Ink::Alarm)))
    }

    pub fn class(self, name: &str) -> Option<&'a Class> {
        self.rules.class_named(&normalise(name)).map(|id| self.rules.class(id))
    }

    pub fn class_of(self, soldier: &Piece) -> Option<&'a Class> {
        self.class(self.sheet.text(&soldier.owner.key("class"))?)
    }

    /// What stands for a kind of piece.
    pub fn sign(self, role: Role, class: Option<&Class>) -> (char, Ink) {
        let glyphs = self.theme.glyphs();
        match role {
            Role::Soldier(side) => (class.map_or('?', |class| words::letter(class, side)), Ink::Soldier(side)),
            Role::Base(side) => (glyphs.base, Ink::Team(side)),
            Role::Waypoint(side) => (glyphs.waypoint, Ink::Team(side)),
            Role::Entry => (glyphs.exit, Ink::Soldier(Side::Red)),
            Role::Goal(_) => (role.objective().map_or(glyphs.goal, |kind| glyphs.objective(kind)), Ink::Key),
        }
    }

    fn goal_name(self, goal: &Piece) -> String {
        let letter = || ('A'..='Z').nth(goal.owner.position().unwrap_or(0)).unwrap_or('?').to_string();
        self.sheet.text(&goal.owner.key("name")).map_or_else(letter, |name| plain(name.trim()))
    }

    /// The second column of a piece.
    fn mark(self, piece: &Piece) -> char {
        let digit =
            |index: Option<usize>| index.and_then(|index| char::from_digit(index as u32 + 1, 10)).unwrap_or(' ');
        match piece.role {
            Role::Soldier(_) => self.theme.glyphs().arrows[self.sheet.facing(piece) as usize],
            Role::Goal(_) => self.goal_name(piece).chars().next().filter(char::is_ascii_graphic).unwrap_or(' '),
            Role::Waypoint(_) => digit(piece.at.position()),
            Role::Entry => digit(piece.owner.position()),
            Role::Base(_) => ' ',
        }
    }

    pub fn describe(self, piece: &Piece) -> String {
        let (text, nth) =
            (|key| self.sheet.text(&piece.owner.key(key)).map(words::spoken), |at: Option<usize>| at.unwrap_or(0) + 1);
        let class = text("class").unwrap_or("soldier".into());
        match (piece.role, piece.role.objective()) {
            (Role::Soldier(side), _) => {
                text("name").map_or(format!("{side} {class}"), |name| format!("{name}, {side} {class}"))
            }
            (Role::Waypoint(side), _) => format!("stop {} of a {side} {class}", nth(piece.at.position())),
            (Role::Base(side), _) => format!("{side}'s base"),
            (_, Some(kind)) => format!("{kind} {}", self.goal_name(piece)),
            (_, None) => format!("wave {}", nth(piece.owner.position())),
        }
    }

    /// The terrain, with some more laid over it.
    pub fn draw_ground(self, wet_paint: &[(Tile, char)], canvas: &mut Canvas<'_>) {
        let dry = canvas.camera.tiles().filter_map(|tile| Some((tile, *self.sheet.ground().get(tile)?)));
        for (tile, glyph) in dry.chain(wet_paint.iter().copied()) {
            let (glyphs, style) = self.ground(glyph);
            canvas.put(tile, glyphs, style);
        }
    }

    pub fn draw_pieces(self, canvas: &mut Canvas<'_>) {
        for piece in self.sheet.pieces() {
            match piece.role {
                Role::Goal(_) if let Some(kind) = piece.role.objective() => {
                    let written = self.sheet.get(&piece.owner.key("radius")).and_then(|radius| radius.as_integer());
                    let radius = written.unwrap_or(kind.usual_radius().into()).clamp(0, 10);
                    let zone = piece.tile.disc(radius as u32).filter(|tile| self.sheet.ground().size().contains(*tile));
                    zone.for_each(|tile| canvas.stipple(tile, self.theme.glyphs().zone, Ink::Warning));
                }
                Role::Soldier(side) => {
                    let stops = self.sheet.items(&piece.owner.key("patrol"));
                    let stops = stops.iter().filter_map(|stop| self.sheet.tile(stop));
                    let round: Vec<Tile> = [piece.tile].into_iter().chain(stops.clone()).chain(stops.take(1)).collect();
                    round.windows(2).for_each(|leg| canvas.line(leg[0], leg[1], Ink::Ghost(side)));
                }
                _ => {}
            }
        }
        self.sheet.pieces().iter().rev().for_each(|piece| self.draw_piece(piece, piece.tile, canvas));
    }

    pub fn draw_piece(self, piece: &Piece, tile: Tile, canvas: &mut Canvas<'_>) {
        let (sign, ink) = self.sign(piece.role, self.class_of(piece));
        canvas.put(tile, [sign, self.mark(piece)], self.theme.style(ink));
    }
}
