//! The rules of movement stated afresh for the `pathfinding` crate, from nothing but each tile's cost.

use fireteam::grid::{CostMap, Tile};

/// The tiles one legal step away, each with the cost of the step.
pub fn steps(map: &CostMap, from: Tile) -> impl Iterator<Item = (Tile, u32)> + use<'_> {
    from.neighbours().filter_map(move |to| {
        let touched = [from, to, Tile::new(from.x, to.y), Tile::new(to.x, from.y)];
        let length = if from.x == to.x || from.y == to.y { 70 } else { 99 };
        touched.iter().all(|tile| map.cost(*tile) > 0).then(|| (to, length * u32::from(map.cost(from) + map.cost(to))))
    })
}

/// The cost of the cheapest route, by A*.
pub fn cheapest(map: &CostMap, from: Tile, to: Tile) -> Option<u32> {
    let estimate = |tile: &Tile| {
        let (across, down) = (u32::from(tile.x.abs_diff(to.x)), u32::from(tile.y.abs_diff(to.y)));
        2 * u32::from(map.cheapest()) * (70 * across.max(down) + 29 * across.min(down))
    };
    let found = pathfinding::prelude::astar(&from, |tile| steps(map, *tile), estimate, |tile| *tile == to);
    found.filter(|_| map.cost(from) > 0).map(|(_, cost)| cost)
}
