use fireteam::grid::{Angle, Grid, MAX_RADIUS, Opacity, Size, Tile};
use proptest::prelude::*;

use super::cells;
use crate::support::{at, cases};

fn opacity(cells: &Grid<u8>) -> Opacity {
    Opacity::from_fn(cells.size(), |tile| cells[tile] == 0)
}

proptest! {
    #![proptest_config(cases(25))]

    #[test]
    fn sight_is_symmetric_over_all_pairs_of_tiles(cells in cells(1..=22, 40)) {
        let (sight, size) = (opacity(&cells), cells.size());
        for (from, to) in size.tiles().flat_map(|from| size.tiles().map(move |to| (from, to))) {
            prop_assert_eq!(sight.line_is_clear(from, to), sight.line_is_clear(to, from), "{} and {}", from, to);
        }
    }

    #[test]
    fn a_field_of_view_is_every_tile_to_which_the_line_is_clear(cells in cells(1..=75, 25), radius in 0..=MAX_RADIUS) {
        let (sight, size) = (opacity(&cells), cells.size());
        for origin in size.tiles().step_by(1 + size.area() / 60) {
            let lit: Vec<Tile> = sight.field_of_view(origin, radius).tiles().collect();
            let clear = origin.disc(radius).filter(|tile| size.contains(*tile) && sight.line_is_clear(origin, *tile));
            prop_assert_eq!(lit, clear.collect::<Vec<_>>(), "from {}", origin);
        }
    }
}

#[test]
fn a_pillar_casts_a_shadow_until_it_is_removed() {
    let mut sight = Opacity::from_fn(Size::new(9, 9), |tile| tile == at(4, 4));
    let view = sight.field_of_view(at(1, 4), 10);
    assert!(view.contains(at(4, 4)) && view.contains(at(8, 1)) && !view.contains(at(5, 4)) && !view.contains(at(8, 4)));
    sight.set(at(4, 4), false);
    assert_eq!(sight.field_of_view(at(1, 4), 10).count(), 81);
}

#[test]
fn integer_bearings_are_within_a_unit_of_the_true_ones() {
    for (dx, dy) in (-70..70).flat_map(|dx| (-70..70).map(move |dy| (dx, dy))) {
        let exact = f64::from(dy).atan2(f64::from(dx)) * 256.0 / std::f64::consts::TAU;
        assert!(Angle::of(dx, dy).gap(Angle(exact.round() as i32 as u8)) <= 1, "{dx}, {dy}");
    }
}
