use super::*;

/// The ticks that blue takes to cross from one end of a row to the other.
fn crossing(row: &str, pace: Pace) -> Tick {
    let goal = at(row.len() as i16 - 1, 0);
    let mut drill = Sketch::new(&format!("{row}#r")).drill();
    let ticks = drill.order(Blue, 0, Order::Move(goal, pace)).settle();
    assert_eq!(drill.soldier(Blue, 0).tile(), goal);
    ticks
}

fn trail(drill: &Drill) -> Vec<Tile> {
    drill
        .events
        .iter()
        .filter_map(|(_, event)| if let Event::Move { to, .. } = event { Some(*to) } else { None })
        .collect()
}

#[test]
fn a_soldier_walks_at_the_speed_of_their_class() {
    let mut drill = Sketch::new("R............#r").rules("class.rifleman.speed = 4.0").drill();
    drill.order(Blue, 0, Order::Move(at(12, 0), Walk)).run(20);
    assert_eq!(drill.soldier(Blue, 0).body.position, at(8, 0).into());
    drill.settle();
    assert_eq!(drill.percepts[Blue], [Percept::Arrived(Member(0))]);
}

#[test]
fn rough_ground_is_slower_and_sprinting_is_faster() {
    let [floor, brush, rubble, water, cover, door] =
        ["R......", "R.***..", "R.:::..", "R.~~~..", "R.===..", "R..+..."].map(|row| crossing(row, Walk));
    assert!(floor < brush && floor < rubble && floor < door, "{floor} {brush} {rubble} {door}");
    assert!(brush < water && water < cover, "{brush} {water} {cover}");
    assert!(crossing("R......", Sprint) < floor);
}

#[test]
fn a_route_goes_round_water_when_that_is_quicker() {
    let mut drill = Sketch::new("R.~~~~..#r ........##").drill();
    drill.order(Blue, 0, Order::Move(at(7, 0), Walk)).settle();
    assert!(trail(&drill).iter().all(|tile| terrain(&drill, drill.sim.map(), *tile) == "floor"));
}

#[test]
fn nobody_cuts_a_corner() {
    let mut drill = Sketch::new("R##r ..##").drill();
    drill.order(Blue, 0, Order::Move(at(1, 1), Walk)).settle();
    assert_eq!(trail(&drill), [at(0, 1), at(1, 1)]);
}

#[test]
fn an_impossible_move_is_refused_once_with_its_reason() {
    let mut drill = Sketch::new("R.#.%r").drill();
    for goal in [at(3, 0), at(2, 0), at(-1, 0), at(0, 900)] {
        drill.order(Blue, 0, Order::Move(goal, Walk));
    }
    drill.order(Blue, 0, Order::Step(Direction::West, Walk)).order(Blue, 7, Order::Halt).run(30);
    use Refusal::*;
    assert_eq!(drill.refusals(), [Unreachable, Unreachable, OffMap, OffMap, Blocked, NoSuchSoldier]);
    assert_eq!(trail(&drill), []);
}

#[test]
fn steering_goes_on_until_a_wall_and_slides_along_one() {
    let mut drill = Sketch::new(".....#r R....##").drill();
    drill.order(Blue, 0, Order::Steer(Direction::NorthEast, Walk)).settle();
    assert_eq!(trail(&drill), [at(1, 0), at(2, 0), at(3, 0), at(4, 0)]);
}

#[test]
fn a_halt_ends_the_step_under_way_and_takes_no_other() {
    let mut drill = Sketch::new("R.....#r").drill();
    drill.order(Blue, 0, Order::Move(at(5, 0), Walk)).run(1).order(Blue, 0, Order::Halt).settle();
    assert_eq!(drill.soldier(Blue, 0).body.position, at(1, 0).into());
}

#[test]
fn turning_takes_time_and_goes_the_shorter_way() {
    let mut drill = Sketch::new("R#r").rules("class.rifleman.turn = 90").drill();
    let north = Angle::from(Direction::North);
    drill.order(Blue, 0, Order::Face(north)).run(5);
    assert_eq!(drill.soldier(Blue, 0).body.facing.direction(), Direction::NorthEast);
    assert!(drill.until(|drill| drill.soldier(Blue, 0).body.facing == north) <= 6);
}

#[test]
fn a_door_blocks_sight_until_it_is_opened_and_again_once_it_is_shut() {
    let mut drill = Sketch::new("R+...r").drill();
    assert_eq!(drill.run(5).contact(Blue, Red, 0), None);
    drill.order(Blue, 0, Order::Interact(at(1, 0))).run(10);
    assert!(drill.contact(Blue, Red, 0).unwrap().in_sight);
    drill.order(Blue, 0, Order::Interact(at(1, 0))).run(10);
    assert!(!drill.contact(Blue, Red, 0).unwrap().in_sight);
    assert_eq!(terrain(&drill, drill.sim.map(), at(1, 0)), "door");
}

#[test]
fn an_enemy_in_the_way_is_walked_round_or_given_up_on() {
    let mut drill = Sketch::new("R..r... .......").drill();
    drill.order(Blue, 0, Order::Move(at(6, 0), Walk)).settle();
    assert_eq!(drill.soldier(Blue, 0).tile(), at(6, 0));

    let mut drill = Sketch::new("R..r...").drill();
    drill.order(Blue, 0, Order::Move(at(6, 0), Walk)).settle();
    assert_eq!((drill.soldier(Blue, 0).tile(), drill.run(50).refusals()), (at(2, 0), vec![Refusal::Blocked]));
}

#[test]
fn neither_side_always_wins_a_race_for_a_tile() {
    let winner = |delay| {
        let mut drill = Sketch::new("R.r").drill();
        drill
            .run(delay)
            .order(Blue, 0, Order::Move(at(1, 0), Walk))
            .order(Red, 0, Order::Move(at(1, 0), Walk))
            .settle();
        drill.soldier(Blue, 0).tile() == at(1, 0)
    };
    assert_ne!(winner(0), winner(1));
}
