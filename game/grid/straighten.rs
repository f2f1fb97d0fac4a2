//! Straightening. Many routes tie for cheapest, and a search tends to pick the one with a dog-leg.

use super::{CostMap, Tile};

/// The longest stretch replaced at once, which keeps the work linear in the path's length.
const LONGEST_STRETCH: usize = 16;

/// Replaces stretches of a path with straight lines of as many steps, wherever that costs no more.
/// `penalty` is the one that the path was planned with. Works in either direction.
pub fn straighten(map: &CostMap, path: &mut [Tile], penalty: impl Fn(Tile) -> u8) {
    let mut start = 0;
    while start + 2 < path.len() {
        let from = path[start];
        let is_shortcut = |end: &usize| {
            let (walked, to) = (&path[start + 1..=*end], path[*end]);
            let total_penalty = |total: u32, tile: Tile| total + u32::from(penalty(tile));
            from.steps(to) as usize == walked.len()
                && (from.line_to(to).eq(walked.iter().copied())
                    || map
                        .path_cost(from, from.line_to(to))
                        .is_some_and(|cost| Some(cost) <= map.path_cost(from, walked.iter().copied()))
                        && from.line_to(to).fold(0, total_penalty) <= walked.iter().copied().fold(0, total_penalty))
        };
        let longest = (path.len() - 1 - start).min(LONGEST_STRETCH);
        let halvings = std::iter::successors(Some(longest), |steps| (*steps > 3).then_some(steps / 2));
        let Some(end) = halvings.map(|steps| start + steps).find(is_shortcut) else {
            start += 2;
            continue;
        };
        let to = path[end];
        path[start + 1..=end].iter_mut().zip(from.line_to(to)).for_each(|(slot, tile)| *slot = tile);
        start = end;
    }
}
