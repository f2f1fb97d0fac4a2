//! The loop at the heart of every search, and what it leaves behind.

use super::costs::{around, place};
use super::frontier::Frontier;
use super::window::set_bits;
use super::{CostMap, Direction, Size, Tile, Visit};

const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mark {
    pub is_settled: bool,
    /// The step that led here; none at a start.
    pub arrival: Option<Direction>,
}

/// What the latest search found. The arrays have the margins of a [`CostMap`]'s.
#[derive(Debug, Default)]
pub(super) struct Explored {
    size: Size,
    costs: Vec<u32>,
    marks: Vec<Mark>,
    /// The places to wipe before the next search, so that a short one costs nothing for the map's size.
    touched: Vec<u32>,
    pub expanded: u32,
}

impl Explored {
    pub fn mark(&self, tile: Tile) -> Mark {
        if self.size.contains(tile) { self.marks[place(self.size, tile)] } else { Mark::default() }
    }

    /// `step_cost` gets the two tiles' summed cost and the step's length. `penalty` is for each unit of that length.
    pub fn best_first(
        &mut self,
        frontier: &mut impl Frontier,
        map: &CostMap,
        starts: &[Tile],
        (step_cost, penalty): (impl Fn(u32, u32) -> u32, impl Fn(Tile) -> u32),
        priority: impl Fn(u32, Tile) -> u32,
        mut visit: impl FnMut(Tile, u32) -> Visit,
    ) -> Option<Tile> {
        self.begin(map);
        let (size, cells) = (self.size, &map.cells[..]);
        let (costs, marks) = (&mut self.costs[..cells.len()], &mut self.marks[..cells.len()]);
        let starts = starts.iter().copied().filter(|start| map.is_passable(*start));
        frontier.reset(starts.clone().next().map_or(0, |start| priority(0, start)));
        for start in starts {
            costs[place(size, start)] = 0;
            self.touched.push(place(size, start) as u32);
            frontier.push(priority(0, start), start);
        }
        while let Some(tile) = frontier.pop() {
            let at = place(size, tile);
            if std::mem::replace(&mut marks[at].is_settled, true) {
                continue;
            }
            let (reached, here) = (costs[at], cells[at]);
            self.expanded += 1;
            match visit(tile, reached) {
                Visit::Expand => {}
                Visit::Skip => continue,
                Visit::Stop => return Some(tile),
            }
            // All eight steps are weighed without a branch, since which of them improve cannot be predicted.
            let (ground, known) = (around(cells, at, size), around(costs, at, size));
            let offers: [u32; 8] = std::array::from_fn(|way| {
                reached + step_cost(u32::from(here.cost) + u32::from(ground[way].cost), Direction::ALL[way].length())
            });
            let better = (0..8).fold(0u8, |bits, way| bits | u8::from(offers[way] < known[way]) << way);
            for way in set_bits((better & here.exits).into()).map(|way| way as usize & 7) {
                let direction = Direction::ALL[way];
                let next = tile.step(direction);
                let (there, cost) = (place(size, next), offers[way] + direction.length() * penalty(next));
                if cost < costs[there] && !marks[there].is_settled {
                    (costs[there], marks[there].arrival) = (cost, Some(direction));
                    self.touched.push(there as u32);
                    frontier.push(priority(cost, next), next);
                }
            }
        }
        None
    }

    fn begin(&mut self, map: &CostMap) {
        for place in self.touched.drain(..) {
            (self.costs[place as usize], self.marks[place as usize]) = (UNREACHED, Mark::default());
        }
        self.costs.resize(map.cells.len(), UNREACHED);
        self.marks.resize(map.cells.len(), Mark::default());
        (self.size, self.expanded) = (map.size(), 0);
    }
}
