//! Classic pieces of game AI, each in a few lines of TOML.

use std::collections::BTreeSet;

use fireteam::ai::adu::Adu;
use fireteam::ai::script::{Value, Word};
use fireteam::grid::Direction;
use fireteam::sim::{Event, Hands, Member, Side};

use super::trial::FIRST;
use super::{ALONE, Trial};
use crate::support::{Sketch, at};

const SHOOTS: &str = "run = 'fire(foe)'\nquery.foe.among = 'enemies'";

#[test]
fn the_healthy_go_to_help_the_hurt() {
    let commander = r#"
        tier = "group"
        [rule.help]
        when = "?hurt.health < 30% and ?helper.health > 50% and ?helper.task == none"
        then = "order(?helper, follow, ?hurt)"
    "#;
    let soldier = r#"run = { if = "task == follow", do = "approach(task_target, 1)" }"#;
    let sketch =
        Sketch::new("R.R......R#r ..........##").unit(Side::Blue, 0, "health = 40").unit(Side::Blue, 2, "health = 20");
    let mut trial = Trial::new(sketch, &[("group", commander), ("unit", soldier)]);
    trial.run(50);
    assert_eq!(trial.blue(1).tile().steps(at(9, 0)), 1);
    assert_eq!([0, 2].map(|member| trial.blue(member).tile()), [at(0, 0), at(9, 0)]);
}

#[test]
fn a_sighting_turns_patrolling_into_attacking() {
    let brain = r#"
        facts = { patrolling = true, attacking = false }
        query.foe = { among = "enemies", where = "visible(it)" }
        [rule.sighting]
        when = "patrolling and foe"
        remove = "patrolling"
        add = "attacking"
        [rule.attack]
        when = "attacking"
        then = "fire(foe)"
        [rule.patrol]
        when = "patrolling"
        then = "move_to(tile(24, 0))"
    "#;
    let mut trial = Trial::of("R........................r", brain);
    trial.run(10);
    assert_eq!((trial.facts("patrolling"), trial.facts("attacking")), (1, 0));
    trial.until(|trial| trial.events.iter().any(|(_, event)| matches!(event, Event::Shot { .. })));
    assert_eq!((trial.facts("patrolling"), trial.facts("attacking")), (0, 1));
    assert!(trial.blue(0).legs.is_at_rest() && trial.blue(0).tile().x < 16);
}

#[test]
fn a_pattern_reads_a_soldiers_weapons_rounds_by_range() {
    let brain = r#"
        memory.low = "soldier"
        [rule.watch_ammunition]
        when = "?s.weapon.rounds in 6..9"
        then = "set(low, ?s)"
    "#;
    // Their magazines hold 12, 5 and 8 rounds.
    assert_eq!(Trial::of("RSM#r", brain).run(10).recall(FIRST, "low"), Value::Friend(Member(2)));
    assert_eq!(Trial::of("RSG#r", brain).run(10).recall(FIRST, "low"), Value::None);
}

#[test]
fn weights_of_80_and_40_fire_two_to_one() {
    let brain = r#"
        thinks_every = 0.1
        memory = { attacks = "number", retreats = "number" }
        [rule.hurt]
        when = "health < 50%"
        then = [
          { weight = 80, do = "set(attacks, attacks + 1)" },
          { weight = 40, do = ["say('Help!')", "set(retreats, retreats + 1)"] },
        ]
    "#;
    let mut trial = Trial::new(Sketch::new(ALONE).unit(Side::Blue, 0, "health = 30"), &[("unit", brain)]);
    trial.run(3000);
    let (attacks, retreats) = (trial.number("attacks"), trial.number("retreats"));
    assert_eq!(attacks + retreats, 3000.0);
    // Three standard deviations.
    assert!((attacks - 2000.0).abs() < 78.0, "{attacks} to {retreats}");
    assert!(trial.said().contains(&"Help!"));
}

#[test]
fn a_rule_sets_a_goal_says_a_line_and_disables_itself() {
    let brain = r#"
        define.across = "x == 9"
        [rule.resolve]
        then = "say('Moving out.')"
        goal = "across"
        once = true
        [rule.walk]
        achieves = "across"
        then = "move_to(tile(9, 0))"
    "#;
    let mut trial = Trial::of(ALONE, brain);
    trial.run(200);
    assert_eq!((trial.said(), trial.blue(0).tile()), (vec!["Moving out."], at(9, 0)));
}

#[test]
fn each_arbiter_picks_its_own_rule() {
    let picks = |arbiter: &str, thinks| {
        let brain = format!(
            "rules.main = {{ arbiter = '{arbiter}', fires = 1 }}
            rule.earliest = {{ when = 'standing', then = 'note(1)' }}
            rule.highest = {{ when = 'armed', then = 'note(2)', priority = 9 }}
            rule.narrowest = {{ when = 'health > 50% and not moving', then = 'note(3)' }}"
        );
        Trial::alone(&brain).run(thinks).notes()
    };
    assert_eq!(picks("first", 6), 111_111);
    assert_eq!(picks("priority", 6), 222_222);
    assert_eq!(picks("specific", 6), 333_333);
    assert_eq!(picks("least_recent", 6), 123_123);
    let random = picks("random", 7).to_string();
    assert!(random.len() == 7 && BTreeSet::from_iter(random.chars()).len() > 1 && random != "1231231", "{random}");
}

#[test]
fn backward_chaining_gets_from_being_inside_to_fetching_the_engineer() {
    let leader = r#"
        rules.main.goal = "inside"
        define = { inside = "x == 9", breached = "reachable(tile(9, 1))", engineer_here = "distance(engineer, wall) < 2", wall = "tile(7, 1)" }
        query.engineer = { among = "allies", where = "class(it) == engineer" }
        [rule.walk_in]
        achieves = "inside"
        needs = "breached"
        then = "move_to(tile(9, 1))"
        [rule.breach]
        achieves = "breached"
        needs = "engineer_here"
        then = ["order_use(engineer, breach, wall)", { do = "idle", until = "breached" }]
        [rule.fetch_engineer]
        achieves = "engineer_here"
        then = ["order(engineer, move, tile(6, 1))", { do = "idle", until = "engineer_here" }]
    "#;
    let engineer = r#"
        [decision.main]
        match = "task"
        case.move = "move_to(task_place)"
        case.use = ["use(task_gear, task_place)", "finish"]
    "#;
    let sketch = Sketch::new("R......#..## E......%..#r .......#..##").unit(Side::Blue, 0, "brain = 'leader'");
    let mut trial = Trial::new(sketch, &[("leader", leader), ("unit", engineer)]);
    trial.until(|trial| trial.blue(0).tile() == at(9, 1));
    let fired = trial.decisions[Side::Blue]
        .iter()
        .filter_map(|decision| Some(decision.what.strip_prefix("rule.")?.split_once(':')?.0));
    assert_eq!(Vec::from_iter(fired), ["fetch_engineer", "breach", "walk_in"]);
}

fn holders(trial: &Trial, semaphore: &str) -> usize {
    trial.battle.team(Side::Blue).chain_of_command().board(FIRST).holders(Word::of(semaphore))
}

#[test]
fn a_semaphore_lets_only_two_throw_at_once() {
    let brain = r#"
        semaphores.throwers = 2
        tree.main = { if = "has(grenade)", semaphore = "throwers", do = "use(grenade, ahead(7))" }
    "#;
    let mut trial = Trial::of("R........#r R........## R........## R........## R........##", brain);
    let throwing =
        |trial: &Trial| (0..5).filter(|member| matches!(trial.blue(*member).arms.hands, Hands::Use(..))).count();
    assert_eq!((0..60).map(|_| throwing(trial.run(1))).max(), Some(2));
    assert_eq!(trial.events.iter().filter(|(_, event)| matches!(event, Event::Use { .. })).count(), 5);
    assert_eq!(holders(&trial, "throwers"), 0);
}

#[test]
fn an_interrupted_tree_halts_its_action_and_frees_the_semaphore() {
    let brain = r#"
        semaphores.runners = 1
        tree.main.selector = [
          { if = "x >= 3", do = "idle" },
          { semaphore = "runners", do = "move_to(tile(19, y))" },
        ]
    "#;
    let mut trial = Trial::of("R...................#r R...................##", brain);
    trial.run(8);
    assert_eq!((holders(&trial, "runners"), trial.blue(1).tile().x), (1, 0));
    assert!(trial.blue(0).tile().x > 0);
    trial.run(80);
    assert!([0, 1].iter().all(|member| (3..=6).contains(&trial.blue(*member).tile().x)));
    assert_eq!(holders(&trial, "runners"), 0);
}

#[test]
fn a_soldier_who_falls_frees_the_semaphore() {
    let brain = "semaphores.post = 1\nrun = { semaphore = 'post', do = 'idle' }";
    let sketch = Sketch::new("R....r ###### R.....").unit(Side::Blue, 0, "health = 5");
    let mut trial = Trial::new(sketch, &[("unit", brain), ("enemy", SHOOTS)]);
    trial.until(|trial| !trial.blue(0).is_standing());
    trial.run(15);
    let (_, mind) = trial.mind(FIRST);
    assert_eq!((mind.active_state(), holders(&trial, "post")), (None, 1), "the second soldier has it now");
}

#[test]
fn equal_soldiers_under_equal_fire_break_at_different_moments() {
    let brain = r#"
        start = "steady"
        thinks_every = 0.1
        fuzzy.shaken = { degree = "rising(suppression, 10%, 60%) or falling(morale, 30%, 80%)", rate = 0.2 }
        state.steady.go = [{ to = "broken", chance = "very shaken" }]
        state.broken.run = "duck"
    "#;
    let harmless = "weapon.machine_gun = { damage = 1, magazine = 400 }\nclass.rifleman.health = 1000";
    let gunner = "run = 'suppress(ahead(8))'";
    let lanes = ["R.......g"; 12].join(" ######### ");
    let mut trial = Trial::new(Sketch::new(&lanes).rules(harmless), &[("unit", brain), ("enemy", gunner)]);
    let mut broke_at = [0; 12];
    for _ in 0..200 {
        trial.run(1);
        (0..12)
            .filter(|member| trial.status(*member) == "steady")
            .for_each(|member| broke_at[usize::from(member)] += 1);
    }
    assert!(broke_at.iter().all(|tick| (10..200).contains(tick)), "{broke_at:?}");
    // They all think at every tick, so timing explains none of it.
    assert!(broke_at.iter().max().unwrap() - broke_at.iter().min().unwrap() > 10, "{broke_at:?}");
    assert_eq!(Trial::of(&lanes, brain).run(200).status(0), "steady");
}

#[test]
fn a_sentry_walks_a_loop_stops_for_a_visitor_and_resumes() {
    let sentry = r#"
        start = "walk"
        go = [{ to = "challenge", when = "visitor" }]
        query.visitor = { among = "allies", radius = 2, where = "it != me" }
        state.walk = { run = ["move_to(patrol_point)"], go = [{ to = "turn", when = "finished" }] }
        state.turn = { enter = "next_patrol_point", run = "face(patrol_point)", go = [{ to = "walk", when = "finished" }] }
        state.challenge = { enter = "say('Halt!')", run = "watch(visitor)", go = [{ to = "previous", when = "not visitor" }] }
    "#;
    let visitor = "run = { sequence = ['wait(8)', 'move_to(tile(3, 1))', 'wait(16)', 'move_to(tile(12, 2))', 'idle'] }";
    let sketch = Sketch::new("R............#r .............## ............C## .............## .............##").unit(
        Side::Blue,
        0,
        "brain = 'sentry', patrol = [[6, 0], [6, 4], [0, 4], [0, 0]]",
    );
    let mut trial = Trial::new(sketch, &[("sentry", sentry), ("unit", visitor)]);
    for (corner, onwards) in [(at(6, 0), Direction::South), (at(6, 4), Direction::West), (at(0, 4), Direction::North)] {
        trial.until(|trial| trial.status(0) == "turn");
        assert_eq!(trial.blue(0).tile(), corner);
        trial.until(|trial| trial.status(0) == "walk");
        assert_eq!(trial.blue(0).body.facing.direction(), onwards);
    }
    trial.until(|trial| trial.status(0) == "challenge");
    let stopped_at = trial.run(5).blue(0).tile();
    assert_eq!(trial.run(10).blue(0).tile(), stopped_at);
    assert_eq!(trial.said(), ["Halt!"]);
    trial.until(|trial| trial.blue(1).tile() == at(12, 2));
    trial.until(|trial| trial.blue(0).tile() == at(0, 4));
    trial.until(|trial| trial.blue(0).tile() == at(0, 0));
}

#[test]
fn a_boss_inherits_a_grunt_and_overrides_one_state() {
    let grunt = r#"
        start = "advance"
        state.advance = { run = "move_to(tile(5, y))", go = [{ to = "arrived", when = "finished" }] }
        state.arrived = { run = "move_to(tile(0, y))", pose = "!" }
    "#;
    let boss = r#"
        extends = "unit"
        state.arrived.run = "move_to(tile(9, y))"
    "#;
    let sketch = Sketch::new("R.........#r R.........##").unit(Side::Blue, 1, "brain = 'boss'");
    let mut trial = Trial::new(sketch, &[("unit", grunt), ("boss", boss)]);
    trial.run(60);
    assert_eq!([0, 1].map(|member| trial.blue(member).tile().x), [0, 9]);
    let (brain, mind) = trial.mind(Adu::Unit(Member(1)));
    assert_eq!(brain.pose(mind), Some('!'));
}
