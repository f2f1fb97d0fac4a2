//! Squads fight with a plan.

use fireteam::ai::Task;
use fireteam::ai::knowledge::{Motion, Predictor};
use fireteam::battle::Input;
use fireteam::grid::Point;
use fireteam::sim::rules::GearKind;
use fireteam::sim::{Command, Event, Member, Order, Side, Tick, Who};

use super::bout::{Bout, COMMANDED, scenario, with_brains};
use crate::support::{Sketch, at};

/// One rifleman behind sandbags that shield them from the west only.
const DUG_IN: &str = "
    ................
    ................
    ............=...
    G=..........=r..
    R=..........=...
    ................
    ................";

#[test]
fn pinning_and_flanking_wins_faster_than_frontal_fire() {
    let sketch = Sketch::new(DUG_IN).side(Side::Blue, "base = [0, 3]");
    let scenario = scenario(&sketch.file(), [COMMANDED, "camp"], &sketch.library());
    let ticks_to_win = |flanks: bool, seed| -> Tick {
        let mut bout = Bout::of(&scenario, seed);
        let enemy = bout.run(1).first_contact();
        bout.task(0, Task::new(if flanks { Task::SUPPRESS } else { Task::ATTACK }).on(enemy));
        bout.task(1, Task::new(Task::ATTACK).on(enemy));
        if flanks {
            bout.until(|bout| bout.soldier(Side::Red, 0).nerve.pinned);
            bout.task(1, Task::new(Task::SPRINT).at(at(14, 6)));
        }
        if bout.run(600).winner() == Some(Side::Blue) { bout.battle.sim().tick() } else { 600 }
    };
    let [frontal, flanking] = [false, true].map(|flanks| (0..10).map(|seed| ticks_to_win(flanks, seed)).sum::<Tick>());
    assert!(2 * flanking < frontal, "{flanking} ticks against {frontal}");
}

#[test]
fn a_commander_pins_an_enemy_who_is_dug_in_and_sends_someone_round() {
    let sketch = Sketch::new(DUG_IN).side(Side::Blue, "base = [0, 3]").rules("class.rifleman.gear.frag = 0");
    let mut bout = Bout::new(&sketch, ["balanced:veteran", "camp"]);
    assert_eq!(bout.run(400).winner(), Some(Side::Blue));
    let rules = ["rule.pin", "rule.flank", "rule.signal"];
    assert!(rules.iter().all(|rule| bout.decided(Side::Blue, rule)), "{:?}", bout.decisions);
}

#[test]
fn a_squad_reroutes_round_a_new_barricade() {
    let sketch = Sketch::new(
        ".R................e..
         .R##################.
         ..##################.
         .....................",
    );
    let sketch = sketch.keys("mode = 'demolition'\nsites = [{ at = [20, 0] }]").rules("class.rifleman.sight = 6");
    let mut bout = Bout::new(&sketch, ["balanced", "idle"]);
    let build = Order::Use(GearKind::Barricade, at(17, 0));
    bout.run(5).battle.input(Side::Red, Input::Command(Command::Order(Member(0), build)));
    bout.until(|bout| bout.soldier(Side::Blue, 0).tile() == at(9, 0));
    assert!(!bout.battle.sim().map().costs().is_passable(at(17, 0)));
    bout.battle.input(Side::Red, Input::Command(Command::Order(Member(0), Order::Move(at(20, 3), Default::default()))));
    bout.until(|bout| (0..2).any(|member| bout.soldier(Side::Blue, member).tile() == at(10, 3)));
}

#[test]
fn weaving_and_zigzagging_lower_the_hits_from_a_shooter_who_leads() {
    let mut field = vec![".".repeat(40); 11];
    field[2].replace_range(8..9, "R");
    field[10].replace_range(19..20, "g");
    let rules = "class.rifleman = { health = 9000, morale = false }\nclass.gunner.turn = 1800";
    let sketch = Sketch::new(&field.join(" ")).rules(rules).unit(Side::Red, 0, "facing = 'north'");
    let share_that_hit = |run: &str| {
        let shooter = "query.foe.among = 'enemies'\nrun = ['watch(foe)', 'fire(foe)']";
        let brains = [("runner", &*format!("run = {run}")), ("shooter", shooter)];
        let mut bout =
            Bout::of(&with_brains(&sketch, ["runner:veteran", "shooter:regular"], &brains, sketch.library()), 1);
        let chance = |(_, event): &(_, Event)| if let Event::Shot { chance, .. } = event { *chance } else { 0.0 };
        let expected: f64 = bout.run(600).events.iter().map(chance).sum();
        bout.count(|event| matches!(event, Event::Hit { .. })) as f64 / expected
    };
    let to_and_fro = |verb| {
        let look = "'face(tile(19, 10))'";
        share_that_hit(&format!("{{ sequence = ['{verb}(tile(27, 2))', {look}, '{verb}(tile(11, 2))', {look}] }}"))
    };
    let (straight, zigzag) = (to_and_fro("sprint_to"), to_and_fro("zigzag_to"));
    let weaving = share_that_hit("{ sequence = ['move_to(tile(19, 2))', 'weave(tile(19, 10))'] }");
    assert!(zigzag < 0.75 * straight && weaving < 0.75 * straight, "{straight} {zigzag} {weaving}");
}

#[test]
fn each_predictor_beats_a_simpler_one_where_it_should() {
    let miss = |path: &dyn Fn(i32) -> Point, predictor| {
        let mut motion = Motion::at(path(0));
        let miss = |tick| {
            motion.observe(path(tick));
            (path(tick) + motion.velocity(predictor, 4) * 4 - path(tick + 4)).length()
        };
        (1..60).map(miss).skip(10).sum::<u32>()
    };
    let straight = |tick| Point { x: 70 * tick, y: 0 };
    let turning = |tick| Point { x: 70 * tick, y: 2 * tick * tick };
    // A slanting walk on a grid is a staircase.
    let staircase = |tick| Point { x: 70 * tick, y: 70 * (tick / 2) };
    let weaving = |tick: i32| Point { x: 70 * (tick % 6 - 3).abs(), y: 0 };
    assert!(miss(&weaving, Predictor::Kalman) < miss(&weaving, Predictor::Velocity) / 2);
    assert!(miss(&straight, Predictor::Velocity) < miss(&straight, Predictor::Still));
    assert!(miss(&turning, Predictor::Quadratic) < miss(&turning, Predictor::Velocity));
    assert!(miss(&staircase, Predictor::Kalman) < miss(&staircase, Predictor::Velocity));
}

#[test]
fn a_beacon_is_spent_on_doubtful_brush_and_not_on_brush_just_cleared() {
    let beacons = |ground: &str| {
        // On a map of the usual size the enemy could be in many places.
        let ground = format!("{ground}{}", " ###############".repeat(24));
        let mut bout = Bout::new(&Sketch::new(&ground).keys("attacker = 'red'"), ["balanced:veteran", "idle"]);
        bout.run(60).count(|event| matches!(event, Event::Use { gear: GearKind::Beacon, .. }))
    };
    let afar = "
        ........***..##
        C.......***..#r
        ........***..##";
    // From beside a small patch, all of it can be seen.
    let at_hand = "
        .***.........##
        C***.........#r
        .***.........##";
    assert_eq!([afar, at_hand].map(beacons), [1, 0]);
}

#[test]
fn a_fallen_leader_is_replaced() {
    let sketch = Sketch::new("R.......s ..####### R........ R........").unit(Side::Blue, 0, "health = 5");
    let mut bout = Bout::new(&sketch, ["balanced", "camp"]);
    let leader = |bout: &Bout| bout.battle.team(Side::Blue).chain_of_command().active_groups().next().unwrap().1.leader;
    assert_eq!(leader(&bout), Some(Member(0)));
    bout.battle.input(Side::Blue, Input::Steer(Some(Member(0))));
    bout.until(|bout| !bout.soldier(Side::Blue, 0).is_standing());
    assert_eq!(leader(bout.run(2)), Some(Member(1)));
}

#[test]
fn an_ambush_holds_its_fire_until_the_enemy_is_near() {
    let sketch = Sketch::new(
        ".***........................
         *R*.........................
         *R*........................r
         .***........................",
    );
    let sketch = sketch.side(Side::Blue, "base = [1, 1]").side(Side::Red, "base = [27, 2]");
    let mut bout = Bout::new(&sketch, ["turtle:veteran", "rush"]);
    bout.until(|bout| bout.count(|event| matches!(event, Event::Shot { side: Side::Blue, .. })) > 0);
    assert!(bout.soldier(Side::Red, 0).tile().x <= 12 && bout.decided(Side::Blue, "rule.lie_in_wait"));
}

#[test]
fn a_pair_who_meet_a_crowd_fall_back() {
    let sketch = Sketch::new(
        ".......................r..
         ......#................r.r
         ......#....R..............
         ......#....R...........r.r
         .......................r..",
    );
    let mut bout = Bout::new(&sketch, ["balanced:veteran", "idle"]);
    bout.until(|bout| bout.decided(Side::Blue, "state.pull_back"));
    bout.until(|bout| (0..2).all(|member| bout.soldier(Side::Blue, member).tile().x < 8));
}

#[test]
fn a_group_that_is_walled_off_sends_for_another_groups_engineer() {
    let open = format!(" {}", ".".repeat(23)).repeat(13);
    let ground = format!(
        "ER...........#####...#r R............%...#...#. .............#####...##{open} R...................... RR....................."
    );
    let sketch =
        Sketch::new(&ground).keys("mode = 'control'\npoints = [{ at = [15, 1], radius = 0 }, { at = [15, 17] }]");
    let mut bout = Bout::new(&sketch, ["balanced", "idle"]);
    bout.until(|bout| bout.battle.sim().mission().objectives.iter().all(|point| point.holder == Some(Side::Blue)));
    assert!(bout.decided(Side::Blue, "rule.call_engineer"), "{:?}", bout.decisions[Side::Blue]);
}

#[test]
fn an_engineer_warns_of_their_charge_and_not_of_a_grenade() {
    let mut bout = Bout::new(&Sketch::new("...E%..#r"), [COMMANDED, "idle"]);
    bout.task(0, Task { gear: Some(GearKind::Breach), ..Task::new(Task::USE).at(at(4, 0)) }).run(50);
    let said = |words: &str| bout.count(|event| matches!(event, Event::Say { line, .. } if line.contains(words)));
    assert_eq!((said("Stand clear") + said("Fire in the hole"), said("Grenade")), (1, 0));
}

#[test]
fn a_medic_goes_after_a_patient_who_steps_away() {
    let mut bout = Bout::new(&Sketch::new("MR.......#r").unit(Side::Blue, 1, "health = 20"), [COMMANDED, "idle"]);
    let before = bout.soldier(Side::Blue, 1).health.points;
    bout.task(0, Task { gear: Some(GearKind::Medkit), ..Task::new(Task::USE).on(Who::Friend(Member(1))) }).run(3);
    bout.task(1, Task::new(Task::MOVE).at(at(5, 0))).run(80);
    assert!(bout.soldier(Side::Blue, 1).health.points > before);
}
