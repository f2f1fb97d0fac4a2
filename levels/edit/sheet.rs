//! A level's document, and the changes that can be made to it. It need not be a sound level, only sound TOML.

use toml_edit::{Array, DocumentMut, InlineTable, Item, Value};

use super::piece::pieces;
use super::surgery::quoted_like;
use super::{Address, Piece, Role, Stamp};
use crate::grid::{Direction, Grid, MAX_SIDE, Size, Tile};
use crate::levels::generate::parse_mode;
use crate::sim::{Mode, Props};

/// What a row that is too short is made up with.
const PADDING: char = '#';

/// A level as it is written, with its ground and its pieces read out.
#[derive(Clone)]
pub struct Sheet {
    document: DocumentMut,
    ground: Grid<char>,
    pieces: Vec<Piece>,
}

fn position(tile: Tile) -> Value {
    Value::from_iter([tile.x, tile.y].map(i64::from))
}

impl Sheet {
    /// None unless it is TOML with a map of an allowed size.
    pub(super) fn read(text: &str) -> Option<Self> {
        let document: DocumentMut = text.parse().ok()?;
        let rows = document.get("map")?.as_str()?.lines().map(str::trim).filter(|row| !row.is_empty());
        let rows: Vec<Vec<char>> = rows.map(|row| row.chars().collect()).collect();
        let width = rows.iter().map(Vec::len).max().filter(|width| rows.len().max(*width) <= MAX_SIDE)?;
        let glyph = |tile: Tile| rows[tile.y as usize].get(tile.x as usize).copied().unwrap_or(PADDING);
        let ground = Grid::from_fn(Size::new(width as u16, rows.len() as u16), glyph);
        let sheet = Self { document, ground, pieces: Vec::new() };
        Some(Self { pieces: pieces(&sheet), ..sheet })
    }

    pub(super) fn write(&self) -> String {
        self.document.to_string()
    }

    /// The glyph of each tile.
    pub fn ground(&self) -> &Grid<char> {
        &self.ground
    }

    /// Its pieces, those on top first.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The piece on top at a tile.
    pub fn piece_at(&self, tile: Tile) -> Option<&Piece> {
        self.pieces.iter().find(|piece| piece.tile == tile)
    }

    /// What is written at an address.
    pub fn get(&self, address: &Address) -> Option<&Value> {
        address.find(self.document.as_item())?.as_value()
    }

    /// The same, if it is text.
    pub fn text(&self, address: &Address) -> Option<&str> {
        self.get(address)?.as_str()
    }

    /// The address of each item of a list.
    pub fn items(&self, list: &Address) -> Vec<Address> {
        let length = match list.find(self.document.as_item()) {
            Some(Item::ArrayOfTables(tables)) => tables.len(),
            item => item.and_then(Item::as_array).map_or(0, Array::len),
        };
        (0..length).map(|index| list.index(index)).collect()
    }

    /// The tile of the map that is nearest to a written position.
    pub fn tile(&self, address: &Address) -> Option<Tile> {
        let number = |index| Some(self.get(&address.index(index))?.as_integer()?.clamp(0, MAX_SIDE as i64) as i16);
        Some(self.ground.size().clamp(Tile::new(number(0)?, number(1)?)))
    }

    /// Its mode, or the usual one if that cannot be read.
    pub fn mode(&self) -> Mode {
        self.text(&"mode".into()).and_then(|mode| parse_mode(mode).ok()).unwrap_or_default()
    }

    /// The way that a soldier faces.
    pub fn facing(&self, soldier: &Piece) -> Direction {
        let written = self.text(&soldier.owner.key("facing")).unwrap_or_default().replace(['-', '_', ' '], "");
        let named = Direction::ALL.into_iter().find(|way| written.eq_ignore_ascii_case(way.into()));
        named.unwrap_or_else(|| soldier.tile.bearing(self.ground.size().centre()).direction())
    }

    fn cut(&mut self, cut: impl FnOnce(&mut Item) -> Option<()>) {
        if cut(self.document.as_item_mut()).is_some() {
            self.pieces = pieces(self);
        }
    }

    /// Writes a value.
    pub fn set(&mut self, address: &Address, value: impl Into<Value>) {
        self.cut(|top| address.set(top, value.into()));
    }

    /// Removes a value, so that its default holds.
    pub fn unset(&mut self, address: &Address) {
        self.cut(|top| address.remove(top));
    }

    /// Lays ground.
    pub fn paint(&mut self, tiles: impl IntoIterator<Item = (Tile, char)>) {
        let mut ground = self.ground.clone();
        tiles.into_iter().for_each(|(tile, glyph)| ground[tile] = glyph);
        self.set_ground(ground);
    }

    /// Grows or shrinks the map at its right and its bottom, just inside the last column and row, which are as a rule
    /// the outer wall. Does nothing if a piece would be left outside, or at a limit.
    pub fn resize(&mut self, size: Size, floor: char) {
        let old = self.ground.size();
        let is_safe = |piece: &Piece| {
            let keeps = |at: i16, new: u16, old: u16| new >= old || at + 1 < new as i16;
            keeps(piece.tile.x, size.width, old.width) && keeps(piece.tile.y, size.height, old.height)
        };
        if size.area() == 0 || !size.is_within_limit() || !self.pieces.iter().all(is_safe) {
            return;
        }
        let source = |at: i16, new: u16, old: u16| match (new as i16 - 1, old as i16 - 1) {
            (last, old_last) if at == last => Some(old_last),
            (_, old_last) => (at < old_last).then_some(at),
        };
        let is_edge = |at: i16, length: u16| at == 0 || at + 1 == length as i16;
        let glyph = |tile: Tile| match (source(tile.x, size.width, old.width), source(tile.y, size.height, old.height))
        {
            (Some(x), Some(y)) => self.ground[Tile::new(x, y)],
            (x, y) if is_edge(tile.x, size.width) || is_edge(tile.y, size.height) => {
                self.ground[old.clamp(Tile::new(x.unwrap_or(tile.x), y.unwrap_or(tile.y)))]
            }
            _ => floor,
        };
        self.set_ground(Grid::from_fn(size, glyph));
    }

    /// Writes the map again, indented and quoted as it was.
    fn set_ground(&mut self, ground: Grid<char>) {
        if ground == self.ground {
            return;
        }
        let address = Address::from("map");
        let old = self.text(&address).unwrap_or_default();
        let (above, below) = (&old[..old.len() - old.trim_start().len()], &old[old.trim_end().len()..]);
        let indent = above.rsplit('\n').next().unwrap_or_default();
        let rows: Vec<String> = ground.cells().chunks(ground.size().width.into()).map(String::from_iter).collect();
        let map = quoted_like(self.get(&address), &format!("{above}{}{below}", rows.join(&format!("\n{indent}"))));
        self.ground = ground;
        self.set(&address, map);
    }

    /// Puts down a piece. A level's first objective decides its mode.
    pub fn put(&mut self, Stamp { role, class }: &Stamp, tile: Tile) {
        let is_first = self.pieces.iter().all(|piece| piece.role.props().is_none());
        if let Some(props) = role.props().filter(|props| is_first && *props != self.mode().props()) {
            self.set(&"mode".into(), <&str>::from(props.mode()));
        }
        let (list, table) = match *role {
            Role::Base(side) => return self.set(&Address::from(<&str>::from(side)).key("base"), position(tile)),
            Role::Soldier(side) => {
                (Address::from(<&str>::from(side)).key("units"), vec![("class", class.into()), ("at", position(tile))])
            }
            Role::Entry => (
                "waves".into(),
                vec![("units", Value::from_iter([class])), ("from", Value::from_iter([position(tile)]))],
            ),
            Role::Goal(_) | Role::Waypoint(_) => {
                let Some((_, list)) = role.props().and_then(Props::places) else { return };
                (list.into(), vec![("at", position(tile))])
            }
        };
        self.cut(|top| list.push(top, InlineTable::from_iter(table).into()));
    }

    /// Adds to the [stops](Piece::stops) of a soldier or a wave. A patrol comes back to where it began.
    pub fn add_stop(&mut self, piece: &Piece, tile: Tile) {
        let Some(stops) = piece.stops() else { return };
        let start = (self.items(&stops).is_empty() && tile != piece.tile).then_some(piece.tile);
        start.into_iter().chain([tile]).for_each(|stop| self.cut(|top| stops.push(top, position(stop))));
    }

    /// Moves a piece.
    pub fn shift(&mut self, piece: &Piece, tile: Tile) {
        self.set(&piece.at, position(tile));
    }

    /// Takes a piece away, and any list that was there only for it.
    pub fn remove(&mut self, piece: &Piece) {
        let is_last = |item: &Address| item.position().is_some() && self.items(&item.parent()).len() == 1;
        let whole = match piece.role {
            Role::Base(_) | Role::Waypoint(_) => &piece.at,
            Role::Entry if !is_last(&piece.at) => &piece.at,
            Role::Soldier(_) | Role::Goal(_) | Role::Entry => &piece.owner,
        };
        let (list, is_spent) = (whole.parent(), is_last(whole));
        let is_soldier = matches!(piece.role, Role::Soldier(_));
        self.unset(if is_spent && !is_soldier { &list } else { whole });
        // A side must have `units`, even with nobody in it, and no `[[units]]` at all is written as nothing.
        if is_spent && is_soldier && self.get(&list).is_none() {
            self.set(&list, Array::new());
        }
    }
}
