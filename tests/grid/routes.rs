use fireteam::grid::Algorithm::{AStar, BreadthFirst, Dijkstra, Greedy};
use fireteam::grid::Heuristic::{Euclidean, Manhattan, Octile};
use fireteam::grid::{Algorithm, CostMap, MAX_PENALTY, Route, Search, Size, Tile, Visit, straighten};
use proptest::prelude::*;

use super::{cells, journeys, oracle};
use crate::support::{at, cases};

/// What a path costs by the oracle's rules. Panics at an illegal step.
fn cost(map: &CostMap, tiles: &[Tile]) -> u32 {
    tiles
        .windows(2)
        .map(|step| oracle::steps(map, step[0]).find(|(to, _)| *to == step[1]).expect("a legal step").1)
        .sum()
}

fn route(search: &mut Search, map: &CostMap, (from, to): (Tile, Tile), algorithm: Algorithm) -> Option<Vec<Tile>> {
    let Route { tiles } = search.route(map, from, to, algorithm)?;
    assert_eq!((tiles[0], tiles[tiles.len() - 1]), (from, to));
    Some(tiles)
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn optimal_searches_agree_with_the_pathfinding_crate((map, journeys) in journeys()) {
        let mut search = Search::default();
        for ends in journeys {
            for algorithm in [Dijkstra, AStar(Octile), AStar(Euclidean), Algorithm::Landmarks] {
                let found = route(&mut search, &map, ends, algorithm).map(|tiles| cost(&map, &tiles));
                prop_assert_eq!(found, oracle::cheapest(&map, ends.0, ends.1), "{:?}", algorithm);
            }
        }
    }

    #[test]
    fn landmarks_stay_optimal_as_the_map_changes((mut map, journeys) in journeys(), costs: [u8; 8]) {
        let mut search = Search::default();
        for (ends, cost_now) in journeys.iter().zip(costs) {
            let found = route(&mut search, &map, *ends, Algorithm::Landmarks).map(|tiles| cost(&map, &tiles));
            prop_assert_eq!(found, oracle::cheapest(&map, ends.0, ends.1));
            ends.0.line_to(ends.1).take(6).for_each(|tile| map.set(tile, cost_now % 4));
        }
    }

    #[test]
    fn breadth_first_takes_the_fewest_steps((map, journeys) in journeys()) {
        for (from, to) in journeys.into_iter().filter(|(from, _)| map.is_passable(*from)) {
            let fewest = pathfinding::prelude::bfs(&from, |tile| oracle::steps(&map, *tile).map(|step| step.0), |tile| *tile == to);
            let found = route(&mut Search::default(), &map, (from, to), BreadthFirst);
            prop_assert_eq!(found.map(|tiles| tiles.len()), fewest.map(|tiles| tiles.len()));
        }
    }

    #[test]
    fn hasty_searches_find_a_legal_route_whenever_there_is_one((map, journeys) in journeys()) {
        let mut search = Search::default();
        for ends in journeys {
            let best = oracle::cheapest(&map, ends.0, ends.1);
            for algorithm in [AStar(Manhattan), Greedy(Manhattan), Greedy(Euclidean), Greedy(Octile)] {
                let found = route(&mut search, &map, ends, algorithm).map(|tiles| cost(&map, &tiles));
                prop_assert!(found.is_some() == best.is_some() && found >= best, "{:?}", algorithm);
            }
        }
    }

    #[test]
    fn straightening_keeps_a_route_legal_and_no_dearer((map, journeys) in journeys()) {
        for (ends, algorithm) in journeys.into_iter().zip([Algorithm::OPTIMAL, Greedy(Manhattan)].into_iter().cycle()) {
            let Some(found) = route(&mut Search::default(), &map, ends, algorithm) else { continue };
            let mut straight = found.clone();
            straighten(&map, &mut straight, |_| 0);
            prop_assert_eq!((straight[0], straight[straight.len() - 1]), ends);
            prop_assert!(cost(&map, &straight) <= cost(&map, &found));
        }
    }

    #[test]
    fn a_changed_map_has_the_steps_of_one_built_afresh(before in cells(9..=9, 40), after in cells(9..=9, 40)) {
        let size = before.size();
        let mut changed = CostMap::from_fn(size, |tile| before[tile]);
        size.tiles().for_each(|tile| changed.set(tile, after[tile]));
        for from in size.tiles() {
            let steps = from.neighbours().filter_map(|to| Some((to, changed.path_cost(from, [to])?)));
            prop_assert!(steps.eq(oracle::steps(&CostMap::from_fn(size, |tile| after[tile]), from)));
        }
    }
}

#[test]
fn a_better_estimate_searches_fewer_tiles() {
    let map = CostMap::from_fn(Size::new(40, 40), |tile| u8::from(tile.x != 20 || tile.y < 12));
    let expanded = [Dijkstra, AStar(Euclidean), AStar(Octile)].map(|algorithm| {
        let mut search = Search::default();
        search.route(&map, at(3, 20), at(36, 6), algorithm).unwrap();
        search.expanded()
    });
    assert!(expanded.is_sorted_by(|more, fewer| more > fewer), "{expanded:?}");
}

#[test]
fn straightening_turns_a_dog_leg_into_a_line() {
    let map = CostMap::from_fn(Size::new(13, 5), |_| 1);
    let mut path: Vec<Tile> = (0..13).map(|x| at(x, x.min(4))).collect();
    straighten(&map, &mut path, |_| 0);
    assert!(path.iter().all(|tile| (3 * tile.y - tile.x).abs() <= 1), "{path:?}");
}

#[test]
fn a_penalty_bends_a_route_and_straightening_respects_it() {
    let map = CostMap::from_fn(Size::new(9, 5), |_| 1);
    let danger = |tile: Tile| if tile.steps(at(4, 2)) <= 1 { MAX_PENALTY } else { 0 };
    let mut search = Search::default();
    assert!(search.find(&map, at(0, 2), at(8, 2), Algorithm::OPTIMAL, danger));
    let mut path: Vec<Tile> = search.trail(at(8, 2)).collect();
    straighten(&map, &mut path, danger);
    assert!(path.iter().all(|tile| danger(*tile) == 0), "{path:?}");
}

#[test]
fn a_flood_spreads_from_the_nearest_start_and_not_through_what_it_skips() {
    let map = CostMap::from_fn(Size::new(12, 1), |_| 1);
    let mut steps = [None; 12];
    Search::default().flood(&map, &[at(0, 0), at(6, 0)], |tile, taken| {
        steps[tile.x as usize] = Some(taken);
        if tile.x == 9 { Visit::Skip } else { Visit::Expand }
    });
    assert_eq!(steps[..10], [0, 1, 2, 3, 2, 1, 0, 1, 2, 3].map(Some));
    assert_eq!(steps[10..], [None; 2]);
}

#[test]
fn working_memory_can_be_reused_for_ever() {
    let (map, mut search) = (CostMap::from_fn(Size::new(3, 1), |_| 1), Search::default());
    for round in 0..70_000 {
        let goal = at(if round % 65_535 == 0 { 2 } else { 0 }, 0);
        assert_eq!(search.route(&map, at(0, 0), goal, Dijkstra).unwrap().length(), f64::from(goal.x));
    }
}
