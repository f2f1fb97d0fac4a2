//! Geometry: routes, regions and sight, on random maps.

mod moving_ai;
mod oracle;
mod regions;
mod routes;
mod sight;

use fireteam::grid::{CostMap, Grid, MAX_TILE_COST, Size, Tile};
use proptest::prelude::*;

/// A map of random tiles, of which up to `most_blocked` percent are 0 and the rest have a cost.
fn cells(sides: std::ops::RangeInclusive<u16>, most_blocked: u32) -> impl Strategy<Value = Grid<u8>> {
    let dearest = prop_oneof![Just(1), Just(3), Just(MAX_TILE_COST)];
    (sides.clone(), sides, 0..=most_blocked, dearest).prop_flat_map(|(width, height, blocked, dearest)| {
        let size = Size::new(width, height);
        let cell = (0..100u32, 1..=dearest).prop_map(move |(roll, cost)| if roll < blocked { 0 } else { cost });
        prop::collection::vec(cell, size.area())
            .prop_map(move |costs| Grid::from_fn(size, |tile| costs[size.index(tile)]))
    })
}

/// A random weighted map, and some pairs of tiles on it.
fn journeys() -> impl Strategy<Value = (CostMap, Vec<(Tile, Tile)>)> {
    cells(1..=30, 35).prop_flat_map(|cells| {
        let size = cells.size();
        let tile = (0..size.width as i16, 0..size.height as i16).prop_map(|(x, y)| Tile::new(x, y));
        (Just(CostMap::from_fn(size, |tile| cells[tile])), prop::collection::vec((tile.clone(), tile), 8))
    })
}
