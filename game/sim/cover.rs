//! What each tile stops, for those behind it and for those on it.

use crate::grid::{Direction, Grid, Size, Tile};

/// Offsets up to this size are looked up: they cover every weapon's reach.
const NEAR: i32 = 31;

static NEAR_SIDES: [[[Direction; 3]; 64]; 64] = {
    let (mut table, mut cell) = ([[[Direction::East; 3]; 64]; 64], 0);
    while cell < 64 * 64 {
        table[cell / 64][cell % 64] = sides_facing((cell % 64) as i32 - NEAR, (cell / 64) as i32 - NEAR);
        cell += 1;
    }
    table
};

/// The neighbours that stand between a tile and a shooter at an offset: the straight ones within 60° of the line of
/// fire, and a diagonal one within about 18°. Where there are fewer than three, one is repeated.
#[cold]
const fn sides_facing(dx: i32, dy: i32) -> [Direction; 3] {
    let (across, down) = (dx.abs(), dy.abs());
    let horizontal = if dx < 0 { Direction::West } else { Direction::East };
    let vertical = if dy < 0 { Direction::North } else { Direction::South };
    let first = if 4 * down < 7 * across { horizontal } else { vertical };
    let second = if 4 * across < 7 * down { vertical } else { horizontal };
    let diagonal = horizontal.turned(if (dx < 0) == (dy < 0) { 1 } else { -1 });
    [first, second, if across < 2 * down && down < 2 * across { diagonal } else { first }]
}

/// Each figure is a percentage of shots.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Cell {
    given: u8,
    shelter: u8,
    /// What the next tile in each direction gives.
    around: [u8; 8],
}

/// The cover of a whole map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cover(Grid<Cell>);

impl Cover {
    pub fn none(size: Size) -> Self {
        Self(Grid::filled(size, Cell::default()))
    }

    pub fn set(&mut self, tile: Tile, given: u8, shelter: u8) {
        let (size, had) = (self.0.size(), std::mem::replace(&mut self.0[tile].given, given));
        self.0[tile].shelter = shelter;
        for way in Direction::ALL.into_iter().filter(|way| had != given && size.contains(tile.step(*way))) {
            self.0[tile.step(way)].around[way.turned(4) as usize] = given;
        }
    }

    /// What a neighbour stops of the shots from `shooter`, and what the tile itself stops.
    #[inline(always)]
    pub fn against(&self, target: Tile, shooter: Tile) -> (u32, u32) {
        let Some(cell) = self.0.get(target).filter(|_| target != shooter) else { return (0, 0) };
        if cell.around == [0; 8] {
            return (0, cell.shelter.into());
        }
        let (dx, dy) = target.delta(shooter);
        let (column, row) = ((dx + NEAR) as usize, (dy + NEAR) as usize);
        let [a, b, c] = if column < 64 && row < 64 { NEAR_SIDES[row][column] } else { sides_facing(dx, dy) };
        (cell.around[a as usize].max(cell.around[b as usize]).max(cell.around[c as usize]).into(), cell.shelter.into())
    }

    pub fn given(&self, tile: Tile) -> u32 {
        self.0.get(tile).map_or(0, |cell| cell.given.into())
    }

    /// The most that any neighbour gives.
    pub fn best_beside(&self, tile: Tile) -> u32 {
        self.0.get(tile).map_or(0, |cell| cell.around.into_iter().fold(0, u8::max).into())
    }

    /// Whether a tile has shelter, or cover straight beside it.
    pub fn is_near(&self, tile: Tile) -> bool {
        self.0
            .get(tile)
            .is_some_and(|&Cell { shelter, around: [a, _, b, _, c, _, d, _], .. }| shelter | a | b | c | d > 0)
    }
}
