//! Faults that players report of the AI in other games.

use fireteam::ai::Task;
use fireteam::sim::{Ending, Event, Sense, Side, TICKS_PER_SECOND};

use super::bout::{Bout, COMMANDED};
use super::measures::{self, Bands, plain};
use crate::support::{Sketch, at};

#[test]
fn whoever_is_shot_at_was_spotted_first_and_the_log_says_by_whom_and_how() {
    let (mut spotted, mut shots) = (Vec::new(), 0);
    measures::play(plain("elimination:SEED", ["balanced", "balanced"], 3), |battle| {
        for event in battle.sim().events() {
            match *event {
                Event::Spot { side, target, by: Some(_), sense: Sense::Sight } => spotted.push((side, target)),
                Event::Shot { side, target, .. } => {
                    assert!(spotted.contains(&(side, target)));
                    shots += 1;
                }
                _ => {}
            }
        }
    });
    assert!(shots > 20);
}

#[test]
fn whoever_must_attack_does_so_and_the_defender_waits() {
    let sketch = Sketch::new(
        "R..=.........#.............=..r
         R..=.......................=..r
         R..=.........#.............=..r",
    );
    let sketch = sketch.keys("attacker = 'blue'\ntime_limit = 120");
    let sketch = sketch.side(Side::Blue, "base = [0, 1]").side(Side::Red, "base = [30, 1]");
    let mut bout = Bout::new(&sketch, ["turtle:veteran", "turtle:veteran"]);
    bout.until(|bout| bout.count(|event| matches!(event, Event::Shot { .. })) > 0);
    assert!((0..3).all(|member| bout.soldier(Side::Red, member).tile().x > 22));
    assert_ne!(bout.run(1200).battle.sim().outcome().unwrap().reason, Ending::Time);
}

#[test]
fn two_squads_pass_through_one_door_in_opposite_directions() {
    let sketch = Sketch::new(
        "R.R...#...R.R#.
         .R....+....R.#r
         R.R...#...R.R#.",
    );
    let mut bout = Bout::new(&sketch, [COMMANDED, "idle"]);
    let starts = (0..10).map(|member| bout.soldier(Side::Blue, member).tile());
    let goals: Vec<_> = starts.map(|tile| at(12 - tile.x, tile.y)).collect();
    for (member, goal) in (0..).zip(&goals) {
        bout.task(member, Task::new(Task::MOVE).at(*goal));
    }
    let is_there = |bout: &Bout, member, goal| bout.soldier(Side::Blue, member).tile().steps(goal) <= 1;
    let took = bout.until(|bout| (0..).zip(&goals).all(|(member, goal)| is_there(bout, member, *goal)));
    assert!(took < 20 * TICKS_PER_SECOND, "{took}");
}

#[test]
fn an_order_to_an_unreachable_tile_fails_once_with_its_reason() {
    let mut bout = Bout::new(&Sketch::new("R...#...#r"), [COMMANDED, "idle"]);
    bout.task(0, Task::new(Task::MOVE).at(at(6, 0)));
    let reports: Vec<_> = (0..50).flat_map(|_| bout.run(1).battle.team(Side::Blue).reports().to_vec()).collect();
    let failures: Vec<_> = reports.iter().map(|report| report.failure.as_deref()).collect();
    assert_eq!(failures, [Some("there is no way there")]);
}

#[test]
fn a_squad_goes_for_another_objective_when_one_is_sealed_off() {
    let sketch = Sketch::new(
        "R.R..#.#.........#r
         .....###.........##
         .................##",
    );
    let sketch = sketch.keys("mode = 'control'\npoints = [{ at = [6, 0], radius = 1 }, { at = [15, 0] }]");
    let sketch = sketch.side(Side::Blue, "base = [1, 1]").side(Side::Red, "base = [18, 0]");
    for player in ["balanced", "balanced:nemesis"] {
        let mut bout = Bout::new(&sketch, [player, "idle"]);
        bout.until(|bout| bout.battle.sim().mission().objectives[1].holder == Some(Side::Blue));
        assert!(bout.decisions[Side::Blue].iter().filter(|made| made.what.starts_with("give_up")).count() <= 1);
    }
}

#[test]
fn nobody_is_stuck_and_no_group_walks_to_and_fro() {
    for (mode, seed) in ["elimination", "control", "demolition", "rescue", "survival"].into_iter().zip(1..) {
        let dithering = measures::dithering(plain(&format!("{mode}:SEED"), ["balanced", "hunter"], seed));
        assert!(
            dithering.longest_stuck < 10 * TICKS_PER_SECOND && dithering.most_reversals <= 2,
            "{mode}: {dithering:?}"
        );
    }
}

#[test]
fn the_players_soldiers_obey_a_hold_and_do_not_advance_or_throw_unordered() {
    let sketch = Sketch::new(
        "..............
         .R=......=r...
         .R.......=r...
         ..............",
    );
    let mut bout = Bout::new(&sketch.rules("class.rifleman.health = 2000"), [COMMANDED, "camp"]);
    bout.task(1, Task::new(Task::HOLD)).run(200);
    assert!(bout.count(|event| matches!(event, Event::Hit { .. })) > 5);
    let is_initiative =
        |event: &Event| matches!(event, Event::Move { side: Side::Blue, .. } | Event::Use { side: Side::Blue, .. });
    assert_eq!(bout.count(is_initiative), 0);
}

#[test]
fn a_last_enemy_who_hides_is_shown_and_the_mission_ends() {
    let ground = format!("R..r{}  {}*r*", ".".repeat(56), "#".repeat(57));
    let mut bout = Bout::new(&Sketch::new(&ground).side(Side::Red, "base = [3, 0]"), ["balanced", "idle"]);
    assert_eq!(bout.run(900).winner(), Some(Side::Blue));
}

#[test]
fn five_soldiers_find_one_who_is_hidden() {
    assert!((1..=2).all(|seed| measures::finds_the_hidden("balanced:veteran", seed)));
}

#[test]
fn the_odds_shown_are_the_hits_got() {
    let mut bands = Bands::default();
    (0..12).for_each(|seed| bands.take_in(plain("elimination:SEED", ["rush", "camp"], seed)));
    for ((shots, ..), (shown, hit)) in
        bands.0.into_iter().zip(bands.shown_and_hit()).filter(|((shots, ..), _)| *shots > 0)
    {
        let three_sigma = 3.0 * (shown * (1.0 - shown) / f64::from(shots)).sqrt();
        assert!((shown - hit).abs() <= three_sigma, "{bands:?}");
    }
    assert!(bands.0.iter().map(|(shots, ..)| shots).sum::<u32>() > 500);
}

/// How many of so many games the first player wins, taking each side in turn.
fn wins(players: [&str; 2], games: u64) -> usize {
    let is_won = |seed: &u64| {
        let side = Side::FIGHTING[*seed as usize % 2];
        let players = if side == Side::Blue { players } else { [players[1], players[0]] };
        plain("elimination:SEED:27x17:4", players, *seed).finish().winner == Some(side)
    };
    (0..games).filter(is_won).count()
}

#[test]
fn a_higher_skill_wins_most_games() {
    assert!(wins(["balanced:regular", "balanced:recruit"], 30) > 15);
    assert!(wins(["balanced:veteran", "balanced:regular"], 30) > 15);
    assert!(wins(["balanced:elite", "balanced:regular"], 8) > 4);
}

#[test]
fn no_one_trick_reliably_beats_a_top_skill() {
    for exploit in ["door_camper", "kiter", "baiter"] {
        assert!(wins([exploit, "balanced:elite"], 4) < 2, "{exploit}");
    }
}
