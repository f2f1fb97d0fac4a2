use fireteam::grid::{CostMap, Regions, Size};
use proptest::prelude::*;

use super::{journeys, oracle};
use crate::support::{at, cases};

proptest! {
    #![proptest_config(cases(100))]

    #[test]
    fn regions_connect_exactly_where_there_is_a_route((map, journeys) in journeys()) {
        let regions = Regions::of(&map);
        for (from, to) in journeys {
            prop_assert_eq!(regions.connects(from, to), oracle::cheapest(&map, from, to).is_some());
        }
    }

    #[test]
    fn regions_cover_the_open_ground_once_and_portals_go_both_ways((map, _) in journeys()) {
        let regions = Regions::of(&map);
        let open = map.size().tiles().filter(|tile| map.is_passable(*tile)).count();
        prop_assert_eq!(regions.all().iter().map(|region| region.area() as usize).sum::<usize>(), open);
        for (id, region) in regions.all().iter().enumerate() {
            prop_assert!(region.tiles().all(|tile| map.is_passable(tile) && regions.at(tile) == Some(id)));
            for portal in regions.portals(id) {
                prop_assert_eq!(regions.at(portal.at), Some(portal.to));
                let back = regions.portals(portal.to).iter().find(|back| back.to == id);
                prop_assert_eq!(back.map(|back| back.is_chokepoint), Some(portal.is_chokepoint));
            }
        }
    }
}

#[test]
fn a_doorway_is_a_chokepoint_and_open_ground_has_none() {
    let chokepoints = |map: CostMap| {
        let regions = Regions::of(&map);
        let portals = (0..regions.all().len()).flat_map(|id| regions.portals(id).to_vec());
        portals.filter(|portal| portal.is_chokepoint).map(|portal| portal.at).collect::<Vec<_>>()
    };
    assert_eq!(chokepoints(CostMap::from_fn(Size::new(20, 20), |_| 1)), []);
    let found = chokepoints(CostMap::from_fn(Size::new(20, 20), |tile| u8::from(tile.x != 9 || tile.y == 8)));
    assert!(!found.is_empty() && found.iter().all(|tile| tile.steps(at(9, 8)) <= 1), "{found:?}");
}
