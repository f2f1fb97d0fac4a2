//! The tiles that a tool covers, and their images in a mirror.

use crate::grid::{Direction, Grid, Size, Tile};

/// A way of laying ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Tool {
    /// A tile at a time.
    #[default]
    Paint,
    /// A straight line.
    Line,
    /// The outline of a rectangle.
    Box,
    /// A whole rectangle.
    Block,
    /// All the like ground that joins a tile along its sides.
    Fill,
}

impl Tool {
    /// Whether it is drawn from one tile to another.
    pub fn has_two_ends(self) -> bool {
        matches!(self, Self::Line | Self::Box | Self::Block)
    }

    /// What it covers, between two tiles of a map.
    pub fn tiles(self, from: Tile, to: Tile, ground: &Grid<char>) -> Vec<Tile> {
        let (columns, rows) = (from.x.min(to.x)..=from.x.max(to.x), from.y.min(to.y)..=from.y.max(to.y));
        let block = rows.flat_map(|y| columns.clone().map(move |x| Tile::new(x, y)));
        match self {
            Self::Paint | Self::Line => [from].into_iter().chain(from.line_to(to)).collect(),
            Self::Box => {
                block.filter(|tile| [from.x, to.x].contains(&tile.x) || [from.y, to.y].contains(&tile.y)).collect()
            }
            Self::Block => block.collect(),
            Self::Fill => flood(to, ground),
        }
    }
}

fn flood(start: Tile, ground: &Grid<char>) -> Vec<Tile> {
    let (mut is_reached, mut open, mut tiles) = (Grid::filled(ground.size(), false), vec![start], Vec::new());
    while let Some(tile) = open.pop() {
        if ground.get(tile) == Some(&ground[start]) && !std::mem::replace(&mut is_reached[tile], true) {
            tiles.push(tile);
            open.extend(Direction::ALL.into_iter().filter(|way| !way.is_diagonal()).map(|way| tile.step(way)));
        }
    }
    tiles
}

/// How one half of a map answers the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Mirror {
    /// It does not.
    #[default]
    Off,
    /// The right is the left, flipped.
    LeftRight,
    /// The bottom is the top, flipped.
    TopBottom,
    /// Each is the other, turned about the middle.
    HalfTurn,
}

impl Mirror {
    /// The tile that answers one, unless that is the tile itself.
    pub fn image(self, tile: Tile, size: Size) -> Option<Tile> {
        let (x, y) = (size.width as i16 - 1 - tile.x, size.height as i16 - 1 - tile.y);
        let image = match self {
            Self::Off => tile,
            Self::LeftRight => Tile::new(x, tile.y),
            Self::TopBottom => Tile::new(tile.x, y),
            Self::HalfTurn => Tile::new(x, y),
        };
        (image != tile).then_some(image)
    }

    /// Some tiles, and their images.
    pub fn doubled(self, tiles: &[Tile], size: Size) -> Vec<Tile> {
        tiles.iter().flat_map(|tile| [Some(*tile), self.image(*tile, size)]).flatten().collect()
    }

    /// What makes the other half of a map answer the half that a tile is in.
    pub fn completion(self, kept: Tile, ground: &Grid<char>) -> Vec<(Tile, char)> {
        let size = ground.size();
        let is_first = |tile: Tile| self.image(tile, size).is_none_or(|image| (tile.x, tile.y) < (image.x, image.y));
        let half = size.tiles().filter(|tile| is_first(*tile) == is_first(kept));
        half.filter_map(|tile| Some((self.image(tile, size)?, ground[tile]))).collect()
    }
}
