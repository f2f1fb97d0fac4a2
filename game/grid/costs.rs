//! What it costs to cross each tile, and which steps are legal.

use std::sync::Arc;

use super::landmarks::Landmarks;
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
    size: Size,
    /// In reading order, with a margin at each end, so that every tile has eight neighbours in memory.
    pub(super) cells: Vec<Cell>,
    passable: BitGrid,
    /// At most the cheapest tile's cost, which keeps heuristics admissible.
    cheapest: u8,
    pub(super) landmarks: Arc<Landmarks>,
}

impl CostMap {
    /// Builds the map from each tile's cost: from 1 to [`MAX_TILE_COST`], or 0 where blocked.
    pub fn from_fn(size: Size, mut cost: impl FnMut(Tile) -> u8) -> Self {
        let costs = Grid::from_fn(size, |tile| cost(tile).min(MAX_TILE_COST));
        let margin = std::iter::repeat_n(&0, usize::from(size.width) + 1);
        let cells = margin.clone().chain(costs.cells()).chain(margin).map(|&cost| Cell { cost, exits: 0 }).collect();
        let cheapest = costs.cells().iter().copied().filter(|cost| *cost > 0).min().unwrap_or(MAX_TILE_COST);
        let passable = BitGrid::from_fn(size, |tile| costs[tile] > 0);
        let mut map = Self { size, cells, passable, cheapest, landmarks: Arc::new(Landmarks::over(costs)) };
        size.tiles().for_each(|tile| map.find_exits(tile));
        map
    }

    /// The extent of the map.
    pub fn size(&self) -> Size {
        self.size
    }

    /// A tile's cost: 0 if it is blocked or off the map.
    #[inline]
    pub fn cost(&self, tile: Tile) -> u8 {
        self.cell(tile).cost
    }

    /// The least that a tile has cost or is expected to; 0 if it has always been blocked.
    pub fn least_cost(&self, tile: Tile) -> u8 {
        self.landmarks.least_cost(tile)
    }

    /// Expects a tile to become this cheap, so that the landmarks need not be surveyed again when it does.
    pub fn allow_for(&mut self, tile: Tile, cost: u8) {
        if cost > 0 && self.size.contains(tile) && !(1..=cost).contains(&self.least_cost(tile)) {
            Arc::make_mut(&mut self.landmarks).lower(tile, cost.min(MAX_TILE_COST));
        }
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
    #[inline]
    pub fn step_cost(&self, from: Tile, direction: Direction) -> Option<u32> {
        let cell = Some(self.cell(from)).filter(|cell| cell.exits >> direction as u8 & 1 == 1)?;
        Some(direction.length() * u32::from(cell.cost + self.cells[place(self.size, from.step(direction))].cost))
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
        self.cells[place(self.size, tile)].cost = cost.min(MAX_TILE_COST);
        self.allow_for(tile, cost);
        self.passable.set(tile, cost > 0);
        if cost > 0 {
            self.cheapest = self.cheapest.min(cost);
        }
        let size = self.size();
        tile.neighbours().chain([tile]).filter(|near| size.contains(*near)).for_each(|near| self.find_exits(near));
    }

    #[inline]
    fn cell(&self, tile: Tile) -> Cell {
        if self.size.contains(tile) { self.cells[place(self.size, tile)] } else { Cell::default() }
    }

    fn find_exits(&mut self, tile: Tile) {
        let at = place(self.size, tile);
        let costs = around(&self.cells, at, self.size).into_iter().enumerate();
        let mut open = costs.fold(0u8, |bits, (way, cell)| bits | u8::from(cell.cost > 0) << way);
        // At the sides of the map, the neighbours in memory are on its other side.
        open &= if tile.x == 0 { !0b0011_1000 } else { !0 };
        open &= if tile.x as u16 + 1 == self.size.width { !0b1000_0011 } else { !0 };
        // A diagonal needs the straight steps on both sides of it.
        let exits = open & (0b0101_0101 | open.rotate_left(1) & open.rotate_right(1));
        self.cells[at].exits = if self.cells[at].cost > 0 { exits } else { 0 };
    }
}

/// A tile's place in an array with margins.
#[inline]
pub(super) fn place(size: Size, tile: Tile) -> usize {
    size.index(tile) + usize::from(size.width) + 1
}

/// The eight neighbours of a place in such an array, in the order of [`Direction::ALL`].
#[inline(always)]
pub(super) fn around<T: Copy>(array: &[T], at: usize, size: Size) -> [T; 8] {
    let width = usize::from(size.width);
    let row = |middle: usize| -> [T; 3] { *array[middle - 1..].first_chunk().expect("there is a margin") };
    let (above, level, below) = (row(at - width), row(at), row(at + width));
    [level[2], below[2], below[1], below[0], level[0], above[0], above[1], above[2]]
}
