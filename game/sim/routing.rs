//! The ways that soldiers take over a map.

use std::sync::Arc;

use super::{Map, Pace};
use crate::grid::{Algorithm, Direction, Heuristic, Search, Tile, straighten};

/// How many steps longer than the straight way a way round danger may be: some, and more for a longer walk.
const LEAST_DETOUR: u32 = 10;
const LONGEST_DETOUR: u32 = 40;

impl Map {
    /// The step that steering this way takes: a blocked diagonal slides along the wall.
    pub fn slide(&self, from: Tile, way: Direction) -> Option<Direction> {
        let mut choices = [way, way.turned(-1), way.turned(1)].into_iter().take(if way.is_diagonal() { 3 } else { 1 });
        choices.find(|way| self.costs().step_cost(from, *way).is_some())
    }

    /// Plans the route that a soldier would take, into `path`: last tile first, and without `from`. It is the cheapest,
    /// unless they are in a panic. Returns whether there is one.
    pub fn plan(&self, search: &mut Search, (from, to): (Tile, Tile), pace: Pace, path: &mut Vec<Tile>) -> bool {
        let algorithm = if pace == Pace::Panic {
            Algorithm::Greedy(Heuristic::Manhattan)
        } else {
            Algorithm::quickest_on(self.costs())
        };
        if self.walk_straight((from, to), |_| 0, path) {
            return true;
        }
        let found = search.find(self.costs(), from, to, algorithm, |_| 0);
        if found {
            path.extend(search.trail(to));
            self.tidy(path, |_| 0);
        }
        found
    }

    /// The same, but the tiles that `avoid` picks are crossed only where going round is dearer or a long way off.
    pub fn plan_round(
        &self,
        search: &mut Search,
        (from, to): (Tile, Tile),
        avoid: impl Fn(Tile) -> u8,
        path: &mut Vec<Tile>,
    ) -> bool {
        if self.walk_straight((from, to), &avoid, path) {
            return true;
        }
        // A search leaves danger much more quickly than it makes up its mind to enter it.
        let is_backwards = avoid(to) > avoid(from);
        let (start, end) = if is_backwards { (to, from) } else { (from, to) };
        let slack = (LEAST_DETOUR + from.steps(to) / 2).min(LONGEST_DETOUR);
        let found = search.find_near(self.costs(), (start, end), slack, &avoid)
            || search.find(self.costs(), start, end, Algorithm::quickest_on(self.costs()), &avoid);
        if found {
            path.extend(search.trail(end));
            if is_backwards {
                path.reverse();
            }
            self.tidy(path, avoid);
        }
        found
    }

    /// Most walks are short, and a straight line over the cheapest ground cannot be beaten.
    fn walk_straight(&self, (from, to): (Tile, Tile), avoid: impl Fn(Tile) -> u8, path: &mut Vec<Tile>) -> bool {
        let costs = self.costs();
        let is_easy = |tile: &Tile| costs.cost(*tile) == costs.cheapest() && avoid(*tile) == 0;
        path.clear();
        path.extend(from.line_to(to).take_while(is_easy));
        let is_open = path.len() == from.steps(to) as usize && costs.path_cost(from, path.iter().copied()).is_some();
        if is_open {
            path.reverse()
        } else {
            path.clear()
        }
        is_open
    }

    fn tidy(&self, path: &mut Vec<Tile>, avoid: impl Fn(Tile) -> u8) {
        straighten(self.costs(), path, avoid);
        path.pop();
    }
}

/// The routes lately planned on one map. Look-ahead plays one scene many times over, and asks for the same ones.
#[derive(Debug, Default)]
pub(super) struct RouteBook {
    map: Option<Arc<Map>>,
    routes: Vec<((Tile, Tile), Pace, Vec<Tile>)>,
}

impl RouteBook {
    const MOST_KEPT: usize = 64;

    /// As [`Map::plan`].
    pub fn plan(&mut self, map: &Arc<Map>, search: &mut Search, ends: (Tile, Tile), pace: Pace, path: &mut Vec<Tile>) {
        if self.routes.len() == Self::MOST_KEPT || !self.map.as_ref().is_some_and(|own| Arc::ptr_eq(own, map)) {
            self.map = Some(map.clone());
            self.routes.clear();
        }
        if let Some((.., known)) = self.routes.iter().find(|route| (route.0, route.1) == (ends, pace)) {
            return path.clone_from(known);
        }
        map.plan(search, ends, pace, path);
        self.routes.push((ends, pace, path.clone()));
    }
}
