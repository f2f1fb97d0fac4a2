//! One best-first search. Breadth-first, greedy, A* and Dijkstra differ only in how they rank the frontier.

use super::explored::Explored;
use super::frontier::{Heap, RING_SPAN, Ring};
use super::{CostMap, DIAGONAL_STEP, MAX_TILE_COST, STRAIGHT_STEP, Tile};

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
    /// A* that also estimates by the map's landmarks: the same cost of route for a small part of the search.
    Landmarks,
    /// By cost alone: the cheapest route to everywhere.
    Dijkstra,
}

impl Algorithm {
    /// An optimal route with no preparation.
    pub const OPTIMAL: Self = Self::AStar(Heuristic::Octile);

    /// The quickest way to many optimal routes on a map. On a small one, landmarks would not repay their survey.
    pub fn quickest_on(map: &CostMap) -> Self {
        if map.size().area() > 80 * 80 { Self::Landmarks } else { Self::OPTIMAL }
    }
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

    /// As [`Self::find`], but only through tiles that lie at most `slack` steps out of the straight way. Where penalties
    /// are high that saves searching the whole map for a way round them.
    pub fn find_near(
        &mut self,
        map: &CostMap,
        (from, to): (Tile, Tile),
        slack: u32,
        penalty: impl Fn(Tile) -> u8,
    ) -> bool {
        let length = |a, b| Heuristic::Octile.estimate(a, b);
        let longest = length(from, to) + slack * STRAIGHT_STEP;
        let visit = |tile, _| match tile {
            _ if tile == to => Visit::Stop,
            _ if length(from, tile) + length(tile, to) > longest => Visit::Skip,
            _ => Visit::Expand,
        };
        map.is_passable(to) && self.run(map, &[from], to, Algorithm::quickest_on(map), penalty, visit).is_some()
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
        std::iter::successors(Some(end), |tile| Some(tile.step(self.explored.mark(*tile).arrival?.turned(4))))
    }

    /// Whether the latest search settled a tile.
    pub fn settled(&self, tile: Tile) -> bool {
        self.explored.mark(tile).is_settled
    }

    /// How many tiles the latest search settled.
    pub fn expanded(&self) -> u32 {
        self.explored.expanded
    }

    #[inline(always)]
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
            (|terrain: u32, length: u32| terrain * length, |tile| 2 * u32::from(penalty(tile).min(MAX_PENALTY)));
        let informed = |heuristic: Heuristic| move |cost: u32, tile| cost + scale * heuristic.estimate(tile, goal);
        match algorithm {
            Algorithm::BreadthFirst => {
                explored.best_first(ring, map, starts, (|_, _| 1, |_| 0), |steps, _| steps, visit)
            }
            Algorithm::Dijkstra => explored.best_first(ring, map, starts, weighted, |cost, _| cost, visit),
            Algorithm::Greedy(heuristic) => {
                explored.best_first(heap, map, starts, weighted, |_, tile| heuristic.estimate(tile, goal), visit)
            }
            Algorithm::AStar(heuristic @ Heuristic::Manhattan) => {
                explored.best_first(heap, map, starts, weighted, informed(heuristic), visit)
            }
            Algorithm::AStar(heuristic) => explored.best_first(ring, map, starts, weighted, informed(heuristic), visit),
            Algorithm::Landmarks => {
                let survey = map.landmarks.survey();
                let target = *survey.get(goal)?;
                let estimate =
                    |tile| survey[tile].least_cost_to(&target).max(scale * Heuristic::Octile.estimate(tile, goal));
                explored.best_first(ring, map, starts, weighted, |cost, tile| cost + estimate(tile), visit)
            }
        }
    }
}
