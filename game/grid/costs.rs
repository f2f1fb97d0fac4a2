//! What it costs to cross each tile, and which steps are legal.

use super::{BitGrid, Direction, Grid, Size, Tile};

/// The dearest that a passable tile may be.
pub const MAX_TILE_COST: u8 = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cell {
    /// Zero where blocked.
    pub cost: u8,
    /// A bit for each [`Direction`] in which a step is legal, so that a search tests no bounds or corners.
    pub exits: u8,
}

/// The map as a route search sees it. A step spends half its length in each tile, so it costs the same both ways.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CostMap {
    pub(super) cells: Grid<Cell>,
    passable: BitGrid,
    /// At most the cheapest tile's cost, which keeps heuristics admissible.
    cheapest: u8,
}

impl CostMap {
    /// Builds the map from each tile's cost: from 1 to [`MAX_TILE_COST`], or 0 where blocked.
    pub fn from_fn(size: Size, mut cost: impl FnMut(Tile) -> u8) -> Self {
        let cells = Grid::from_fn(size, |tile| Cell { cost: cost(tile).min(MAX_TILE_COST), exits: 0 });
        let cheapest = cells.cells().iter().map(|cell| cell.cost).filter(|cost| *cost > 0).min();
        let passable = BitGrid::from_fn(size, |tile| cells[tile].cost > 0);
        let mut map = Self { cells, passable, cheapest: cheapest.unwrap_or(MAX_TILE_COST) };
        size.tiles().for_each(|tile| map.find_exits(tile));
        map
    }

    /// The extent of the map.
    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// A tile's cost: 0 if it is blocked or off the map.
    pub fn cost(&self, tile: Tile) -> u8 {
        self.cells.get(tile).map_or(0, |cell| cell.cost)
    }

    /// No tile costs less than this.
    pub fn cheapest(&self) -> u8 {
        self.cheapest
    }

    /// Takes it that some tile has been this cheap, as a map that is read back must, to plan the same routes.
    pub fn remember_cheapest(&mut self, cost: u8) {
        self.cheapest = self.cheapest.min(cost.max(1));
    }

    /// Whether a tile can be stood on.
    pub fn is_passable(&self, tile: Tile) -> bool {
        self.cost(tile) > 0
    }

    /// All the tiles that can be stood on.
    pub fn passable(&self) -> &BitGrid {
        &self.passable
    }

    /// What one step costs, unless it is blocked or would cut a corner.
    pub fn step_cost(&self, from: Tile, direction: Direction) -> Option<u32> {
        let cell = self.cells.get(from).filter(|cell| cell.exits >> direction as u8 & 1 == 1)?;
        Some(direction.length() * u32::from(cell.cost + self.cells[from.step(direction)].cost))
    }

    /// What it costs to walk from `start` through `tiles`, if every step is legal.
    pub fn path_cost(&self, mut start: Tile, tiles: impl IntoIterator<Item = Tile>) -> Option<u32> {
        tiles.into_iter().try_fold(0, |total, next| {
            let cost = self.step_cost(start, Direction::between(start, next)?)?;
            start = next;
            Some(total + cost)
        })
    }

    /// Changes one tile's cost.
    pub fn set(&mut self, tile: Tile, cost: u8) {
        self.cells[tile].cost = cost.min(MAX_TILE_COST);
        self.passable.set(tile, cost > 0);
        if cost > 0 {
            self.cheapest = self.cheapest.min(cost);
        }
        let size = self.size();
        tile.neighbours().chain([tile]).filter(|near| size.contains(*near)).for_each(|near| self.find_exits(near));
    }

    fn find_exits(&mut self, tile: Tile) {
        let open = Direction::ALL
            .into_iter()
            .fold(0u8, |bits, way| bits | u8::from(self.is_passable(tile.step(way))) << way as u8);
        // A diagonal needs the straight steps on both sides of it.
        let exits = open & (0b0101_0101 | open.rotate_left(1) & open.rotate_right(1));
        self.cells[tile].exits = if self.is_passable(tile) { exits } else { 0 };
    }
}
