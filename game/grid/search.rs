//! One best-first search. Breadth-first, greedy, A* and Dijkstra differ only in how they rank the frontier.

use super::frontier::{Frontier, Heap, RING_SPAN, Ring};
use super::window::set_bits;
use super::{CostMap, DIAGONAL_STEP, Direction, Grid, MAX_TILE_COST, STRAIGHT_STEP, Tile};

/// The most that a penalty may add to a tile's cost.
pub const MAX_PENALTY: u8 = 40;

// One step raises a priority by its cost and by as much again in the heuristic.
const _: () = assert!((DIAGONAL_STEP as usize) * (4 * MAX_TILE_COST as usize + 2 * MAX_PENALTY as usize) < RING_SPAN);

/// How a search ranks the tiles that it has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    /// By the number of steps, whatever they cost: how noise spreads.
    BreadthFirst,
    /// By the estimate alone: quick, and easily trapped, like someone in a panic.
    Greedy(Heuristic),
    /// By cost plus estimate: the cheapest route, unless the heuristic overestimates.
    AStar(Heuristic),
    /// By cost alone: the cheapest route to everywhere.
    Dijkstra,
}

impl Algorithm {
    /// The quickest way to an optimal route.
    pub const OPTIMAL: Self = Self::AStar(Heuristic::Octile);
}

/// An estimate of the length of the way left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heuristic {
    /// Columns plus rows. Overestimates diagonals, so it searches less and may miss the best route.
    Manhattan,
    /// The straight line.
    Euclidean,
    /// The exact length on open ground.
    Octile,
}

impl Heuristic {
    /// The estimate, in the units of [`STRAIGHT_STEP`].
    #[inline]
    pub fn estimate(self, from: Tile, to: Tile) -> u32 {
        let (dx, dy) = from.delta(to);
        let (dx, dy) = (dx.unsigned_abs(), dy.unsigned_abs());
        match self {
            Self::Manhattan => STRAIGHT_STEP * (dx + dy),
            Self::Euclidean => (u64::from(from.distance_squared(to)) * u64::from(STRAIGHT_STEP.pow(2))).isqrt() as u32,
            Self::Octile => STRAIGHT_STEP * dx.max(dy) + (DIAGONAL_STEP - STRAIGHT_STEP) * dx.min(dy),
        }
    }
}

/// What a search does with the tile that it has just settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    /// Go on through it.
    Expand,
    /// Go on, but not through it.
    Skip,
    /// End the search there.
    Stop,
}

/// A way between two tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// Every tile from the start to the goal, both included.
    pub tiles: Vec<Tile>,
}

impl Route {
    /// Straight steps plus √2 times diagonal ones.
    pub fn length(&self) -> f64 {
        let diagonals = self.tiles.windows(2).filter(|step| step[0].x != step[1].x && step[0].y != step[1].y).count();
        (self.tiles.len() - 1 - diagonals) as f64 + diagonals as f64 * std::f64::consts::SQRT_2
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Node {
    cost: u32,
    /// The search that last reached this tile: stamping saves clearing the map each time.
    stamp: u16,
    settled: bool,
    /// The step that led here; none at a start.
    arrival: Option<Direction>,
}

/// What the latest search found.
#[derive(Debug, Default)]
struct Explored {
    nodes: Grid<Node>,
    stamp: u16,
    expanded: u32,
}

/// Working memory for searches, reused so that they do not allocate. It holds no state that affects an answer.
#[derive(Debug, Default)]
pub struct Search {
    explored: Explored,
    ring: Ring,
    heap: Heap,
}

impl Search {
    /// Finds a route, or `None` if there is none or either end is blocked.
    ///
    /// ```
    /// # use fireteam::grid::*;
    /// let open = CostMap::from_fn(Size::new(5, 5), |_| 1);
    /// let route = Search::default().route(&open, Tile::new(0, 0), Tile::new(4, 0), Algorithm::OPTIMAL).unwrap();
    /// assert_eq!(route.length(), 4.0);
    /// ```
    pub fn route(&mut self, map: &CostMap, from: Tile, to: Tile, algorithm: Algorithm) -> Option<Route> {
        self.find(map, from, to, algorithm, |_| 0).then(|| {
            let mut tiles: Vec<Tile> = self.trail(to).collect();
            tiles.reverse();
            Route { tiles }
        })
    }

    /// Searches for `to`, treating each tile as dearer by its `penalty`. If found, [`Self::trail`] gives the way.
    pub fn find(
        &mut self,
        map: &CostMap,
        from: Tile,
        to: Tile,
        algorithm: Algorithm,
        penalty: impl Fn(Tile) -> u8,
    ) -> bool {
        let starts: &[Tile] = if map.is_passable(to) { &[from] } else { &[] };
        let visit = |tile, _| if tile == to { Visit::Stop } else { Visit::Expand };
        self.run(map, starts, to, algorithm, penalty, visit).is_some()
    }

    /// Visits tiles in order of the steps from the nearest start. Returns the tile where `visit` stopped.
    pub fn flood(&mut self, map: &CostMap, starts: &[Tile], visit: impl FnMut(Tile, u32) -> Visit) -> Option<Tile> {
        self.run(map, starts, Tile::default(), Algorithm::BreadthFirst, |_| 0, visit)
    }

    /// Visits tiles in order of the cost from the nearest start. Returns the tile where `visit` stopped.
    pub fn spread(&mut self, map: &CostMap, starts: &[Tile], visit: impl FnMut(Tile, u32) -> Visit) -> Option<Tile> {
        self.spread_avoiding(map, starts, |_| 0, visit)
    }

    /// As [`Self::spread`], treating each tile as dearer by its `penalty`.
    pub fn spread_avoiding(
        &mut self,
        map: &CostMap,
        starts: &[Tile],
        penalty: impl Fn(Tile) -> u8,
        visit: impl FnMut(Tile, u32) -> Visit,
    ) -> Option<Tile> {
        self.run(map, starts, Tile::default(), Algorithm::Dijkstra, penalty, visit)
    }

    /// The way back from a tile that the latest search reached to where it started, both included.
    pub fn trail(&self, end: Tile) -> impl Iterator<Item = Tile> + '_ {
        std::iter::successors(Some(end), |tile| Some(tile.step(self.explored.nodes[*tile].arrival?.turned(4))))
    }

    /// Whether the latest search settled a tile.
    pub fn settled(&self, tile: Tile) -> bool {
        self.explored.nodes.get(tile).is_some_and(|node| node.stamp == self.explored.stamp && node.settled)
    }

    /// How many tiles the latest search settled.
    pub fn expanded(&self) -> u32 {
        self.explored.expanded
    }

    #[inline]
    fn run(
        &mut self,
        map: &CostMap,
        starts: &[Tile],
        goal: Tile,
        algorithm: Algorithm,
        penalty: impl Fn(Tile) -> u8,
        visit: impl FnMut(Tile, u32) -> Visit,
    ) -> Option<Tile> {
        let Self { explored, ring, heap } = self;
        let scale = 2 * u32::from(map.cheapest());
        let weighted =
            |terrain: u32, length: u32, tile| length * (terrain + 2 * u32::from(penalty(tile).min(MAX_PENALTY)));
        let informed = |heuristic: Heuristic| move |cost: u32, tile| cost + scale * heuristic.estimate(tile, goal);
        match algorithm {
            Algorithm::BreadthFirst => explored.best_first(ring, map, starts, |_, _, _| 1, |steps, _| steps, visit),
            Algorithm::Dijkstra => explored.best_first(ring, map, starts, weighted, |cost, _| cost, visit),
            Algorithm::Greedy(heuristic) => {
                explored.best_first(heap, map, starts, weighted, |_, tile| heuristic.estimate(tile, goal), visit)
            }
            Algorithm::AStar(heuristic @ Heuristic::Manhattan) => {
                explored.best_first(heap, map, starts, weighted, informed(heuristic), visit)
            }
            Algorithm::AStar(heuristic) => explored.best_first(ring, map, starts, weighted, informed(heuristic), visit),
        }
    }
}

impl Explored {
    /// `step_cost` gets the two tiles' summed cost, the step's length and the tile entered.
    fn best_first(
        &mut self,
        frontier: &mut impl Frontier,
        map: &CostMap,
        starts: &[Tile],
        step_cost: impl Fn(u32, u32, Tile) -> u32,
        priority: impl Fn(u32, Tile) -> u32,
        mut visit: impl FnMut(Tile, u32) -> Visit,
    ) -> Option<Tile> {
        self.begin(map);
        let stamp = self.stamp;
        frontier.reset(starts.first().map_or(0, |start| priority(0, *start)));
        for &start in starts.iter().filter(|start| map.is_passable(**start)) {
            self.nodes[start] = Node { cost: 0, stamp, settled: false, arrival: None };
            frontier.push(priority(0, start), start);
        }
        while let Some(tile) = frontier.pop() {
            let node = &mut self.nodes[tile];
            if std::mem::replace(&mut node.settled, true) {
                continue;
            }
            let reached = node.cost;
            self.expanded += 1;
            match visit(tile, reached) {
                Visit::Expand => {}
                Visit::Skip => continue,
                Visit::Stop => return Some(tile),
            }
            let here = map.cells[tile];
            for exit in set_bits(here.exits.into()) {
                let direction = Direction::ALL[exit as usize & 7];
                let next = tile.step(direction);
                let cost = reached + step_cost(u32::from(here.cost + map.cells[next].cost), direction.length(), next);
                let node = &mut self.nodes[next];
                if node.stamp != stamp || cost < node.cost && !node.settled {
                    *node = Node { cost, stamp, settled: false, arrival: Some(direction) };
                    frontier.push(priority(cost, next), next);
                }
            }
        }
        None
    }

    fn begin(&mut self, map: &CostMap) {
        if self.nodes.size() != map.size() || self.stamp == u16::MAX {
            self.nodes = Grid::filled(map.size(), Node::default());
            self.stamp = 0;
        }
        self.stamp += 1;
        self.expanded = 0;
    }
}
