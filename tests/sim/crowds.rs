use proptest::prelude::*;

use super::*;

/// Sends each of blue's soldiers to a goal, and returns the ticks until all have stopped.
fn send(drill: &mut Drill, goals: &[Tile]) -> Tick {
    for (goal, member) in goals.iter().zip(0..) {
        drill.order(Blue, member, Order::Move(*goal, Walk));
    }
    drill.settle()
}

fn places(drill: &Drill) -> Vec<Tile> {
    drill.seen(Blue).squad.iter().map(Soldier::tile).collect()
}

#[test]
fn two_squads_cross_in_a_one_tile_door() {
    let mut drill = Sketch::new(
        "RR...#...RR#r
         RG...+...GR##
         RR...#...RR##",
    )
    .drill();
    let goals: Vec<Tile> = places(&drill).iter().map(|tile| at(10 - tile.x, tile.y)).collect();
    let ticks = send(&mut drill, &goals);
    assert_eq!(places(&drill), goals);
    assert!(ticks < 150, "they took {ticks} ticks");
}

#[test]
fn two_files_pass_in_a_corridor() {
    let mut drill = Sketch::new("RRR.......RRR#r").drill();
    let goals = [10, 11, 12, 0, 1, 2].map(|x| at(x, 0));
    let ticks = send(&mut drill, &goals);
    assert_eq!(places(&drill), goals);
    assert!(ticks < 120, "they took {ticks} ticks");
}

#[test]
fn a_crowd_queues_through_a_door() {
    let mut drill = Sketch::new(
        "RRRR..#......#r
         RRRR..#......##
         RRRR..+......##
         RRRR..#......##
         RRRR..#......##",
    )
    .drill();
    let goals: Vec<Tile> = places(&drill).iter().map(|tile| tile.offset(9, 0)).collect();
    let ticks = send(&mut drill, &goals);
    assert_eq!(places(&drill), goals);
    assert!(ticks < 200, "they took {ticks} ticks");
}

#[test]
fn a_crowd_sent_to_one_tile_closes_up_and_stops() {
    let mut drill = Sketch::new("RRRR.......#r RRRR.......## RRRR.......## RRRR.......## RRRR.......##").drill();
    let ticks = send(&mut drill, &[at(8, 2); 20]);
    let (places, goal) = (places(&drill), at(8, 2));
    let is_held_up =
        |tile: &Tile| tile.neighbours().any(|near| places.contains(&near) && near.steps(goal) < tile.steps(goal));
    assert!(places.iter().all(|tile| *tile == goal || is_held_up(tile)), "{places:?}");
    assert!(ticks < 60, "they took {ticks} ticks");
}

#[test]
fn a_friend_in_a_doorway_yields_and_goes_back() {
    let mut drill = Sketch::new("..#..#r R.R..## ..#..##").drill();
    send(&mut drill, &[at(4, 1)]);
    assert_eq!(places(&drill), [at(4, 1), at(2, 1)]);
}

proptest! {
    #![proptest_config(crate::support::cases(60))]

    #[test]
    fn everyone_reaches_a_goal_of_their_own(order in Just((0..41).collect::<Vec<usize>>()).prop_shuffle()) {
        let mut drill = Sketch::new(
            "RGR..#..CRS#r
             .R...+...M.##
             ..=..#..#..##
             ###.####.####
             R.........E##",
        )
        .drill();
        let map = drill.sim.map().clone();
        let open: Vec<Tile> = map.size().tiles().filter(|tile| tile.x < 11 && map.is_standing_room(*tile)).collect();
        let goals: Vec<Tile> = order.iter().take(10).map(|index| open[*index]).collect();
        let ticks = send(&mut drill, &goals);
        prop_assert!(ticks < 200, "they took {} ticks", ticks);
        prop_assert!(places(&drill).iter().zip(&goals).all(|(place, goal)| place.steps(*goal) <= 1));
    }
}
