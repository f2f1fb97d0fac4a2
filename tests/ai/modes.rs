//! The AI in each mode, on the shipped levels, and in the example mod.

use std::path::Path;

use fireteam::ai::Task;
use fireteam::content::{Kind, Library};
use fireteam::sim::{Charge, Ending, Event, Member, News, Sense, Side};

use super::bout::{Bout, COMMANDED, openings, scenario};
use super::measures::{self, Manner, plain};
use crate::support::{Sketch, at};

fn shipped(level: &str, players: [&str; 2]) -> Bout {
    let mut library = Library::default();
    let level = library.open(Kind::Level, level).unwrap();
    Bout::of(&scenario(&level, players, &library), 1)
}

#[test]
fn balanced_beats_idle_on_every_shipped_level() {
    for level in ["depot", "crossing", "warren", "market", "pumphouse", "villa", "outpost"] {
        assert_eq!(shipped(level, ["balanced", "idle"]).battle.finish().winner, Some(Side::Blue), "{level}");
    }
}

#[test]
fn a_lone_soldier_goes_right_on_to_a_point_though_there_is_cover_nearby() {
    let sketch = Sketch::new("R......=.......#r .......=.......## ...............##");
    let sketch = sketch.keys("mode = 'control'\npoints = [{ at = [9, 1], radius = 1 }]\nsquad_limit = 1");
    let sketch = sketch.side(Side::Blue, "base = [0, 0]").side(Side::Red, "base = [16, 0]");
    let took = Bout::new(&sketch, ["balanced", "idle"]).until(|bout| bout.battle.sim().mission().score[Side::Blue] > 0);
    assert!(took < 120, "{took}");
}

#[test]
fn a_squad_takes_over_the_charge_from_a_fallen_carrier() {
    let sketch = Sketch::new(
        "....R.c...........#r
         R..#############..##
         ..................##",
    );
    let sketch = sketch.unit(Side::Blue, 0, "health = 1").unit(Side::Red, 0, "health = 30");
    let mut bout =
        Bout::new(&sketch.keys("mode = 'demolition'\nsites = [{ at = [17, 0] }]"), ["balanced", "camp:nemesis"]);
    bout.until(|bout| matches!(bout.battle.sim().charge(), Some(Charge::Dropped(_))));
    bout.until(|bout| bout.battle.sim().charge() == Some(Charge::Carried(Member(1))));
    assert_eq!(bout.battle.finish().reason, Ending::Demolition);
}

#[test]
fn the_master_buys_a_counter_to_what_it_has_seen_and_not_to_what_it_has_not() {
    let scouts_bought = |ground: &str| {
        let sketch = Sketch::new(ground).keys("mode = 'control'\nsquad_limit = 4\npoints = [{ at = [1, 1] }]");
        let sketch = sketch.side(Side::Blue, "base = [0, 0]").side(Side::Red, "base = [11, 0]");
        let sketch = sketch.rules("class.sniper.health = 9000\nobjectives.income = 1000");
        let mut bout = Bout::new(&sketch, ["balanced:veteran", "idle"]);
        assert_eq!(bout.run(90).count(|event| matches!(event, Event::Spawn { .. })), 3);
        let scout = bout.battle.sim().rules().class_named("scout").unwrap();
        bout.count(|event| matches!(event, Event::Spawn { class, .. } if *class == scout))
    };
    let (seen, unseen) = (scouts_bought("R.........s. ..........s."), scouts_bought("R........#s. .........#s."));
    assert!(seen > 0 && unseen == 0, "{seen} scouts against snipers in sight, {unseen} against snipers behind a wall");
}

#[test]
fn a_civilian_stops_when_spoken_to_tells_what_they_have_seen_and_resumes() {
    let sketch = Sketch::new(
        "R.#........
         ..#.V......
         ..........r",
    );
    let sketch = sketch.unit(Side::Neutral, 0, "facing = 'east', patrol = [[4, 1], [4, 0]]");
    let mut bout = Bout::new(&sketch.rules("class.rifleman.sight = 3"), [COMMANDED, "idle"]);
    let civilian = bout.task(0, Task::new(Task::MOVE).at(at(3, 2))).run(25).first_contact();
    bout.task(0, Task::new(Task::INTERACT).on(civilian));
    let status = |bout: &Bout| bout.battle.team(Side::Neutral).status(Member(0)).to_owned();
    bout.until(|bout| status(bout) == "talking");
    bout.until(|bout| bout.count(|event| matches!(event, Event::Spot { sense: Sense::Hearsay, .. })) == 1);
    bout.until(|bout| status(bout) == "strolling");
}

#[test]
fn a_careful_player_frees_the_captive_with_no_alarm_and_a_squad_that_marches_in_does_not() {
    let mut library = openings();
    let villa = library.open(Kind::Level, "villa").unwrap();
    let silent_wins = |player| {
        let scenario = scenario(&villa, [player, "balanced"], &library);
        let is_silent = |bout: &Bout| bout.count(|event| matches!(event, Event::News { what: News::Alarm(_) })) == 0;
        let is_won = |seed: &u64| {
            Some(&*Bout::of(&scenario, *seed).run(600))
                .is_some_and(|bout| is_silent(bout) && bout.winner() == Some(Side::Blue))
        };
        (1..=6).filter(is_won).count()
    };
    assert!(silent_wins("careful:60") >= 2);
    assert_eq!(silent_wins("raider"), 0);
}

#[test]
fn the_horde_turns_those_whom_it_fells() {
    let mut library = Library::default();
    library.enable(&Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/mods/horde")).unwrap();
    let level = library.open(Kind::Level, "last_bus").unwrap();
    let mut bout = Bout::of(&scenario(&level, ["idle", "balanced"], &library), 1);
    assert_eq!(bout.run(1500).count(|event| matches!(event, Event::Spawn { side: Side::Red, was: Some(_), .. })), 3);
    assert_eq!(bout.winner(), Some(Side::Red));
}

#[test]
fn the_director_gives_survival_peaks_and_lulls() {
    let pressure = |seed| measures::pressure(plain("survival:SEED", ["balanced:veteran", "balanced"], seed));
    assert!((1..=3).map(|seed| measures::lulls_between_peaks(&pressure(seed))).sum::<usize>() >= 3);
}

#[test]
fn personalities_are_told_apart_by_where_and_how_they_fight() {
    let manner = |player| {
        let each = (1..=10).filter_map(|seed| measures::manner(plain("elimination:SEED", [player, "balanced"], seed)));
        Manner::mean_of(&Vec::from_iter(each))
    };
    let all @ [balanced, raider, turtle, hunter] = ["balanced", "raider", "turtle", "hunter"].map(manner);
    assert!(turtle.column + 5.0 < balanced.column && balanced.column < raider.column, "{all:?}");
    assert!(hunter.spread > balanced.spread && hunter.range > turtle.range, "{all:?}");
}

#[test]
fn personalities_are_told_apart_by_what_they_buy() {
    let purchases =
        |player| [1, 2, 3].map(|seed| measures::purchases(plain("control:SEED", [player, "balanced"], seed))).concat();
    let [raider, turtle, hunter] = ["raider", "turtle", "hunter"].map(purchases);
    let bought = |all: &[String], class: &str| all.iter().filter(|one| *one == class).count();
    assert!(bought(&raider, "engineer") > bought(&turtle, "engineer"));
    assert!(bought(&turtle, "gunner") > bought(&hunter, "gunner"));
    assert!(bought(&hunter, "scout") > bought(&turtle, "scout"));
}

#[test]
fn a_hunter_cuts_off_runners_and_a_turtle_helps_its_hurt() {
    for (player, habits) in
        [("hunter", &["option.cut_off", "option.sidestep"][..]), ("turtle", &["rule.help_the_hurt"])]
    {
        let play = |seed| {
            let mut bout = Bout::of(plain("elimination:SEED", [player, "raider"], seed).scenario(), seed);
            bout.run(1200);
            bout
        };
        let bouts = [1, 2, 3, 4].map(play);
        for habit in habits {
            assert!(bouts.iter().any(|bout| bout.decided(Side::Blue, habit)), "{habit}");
        }
    }
}

#[test]
fn an_informer_who_sees_blue_has_a_guard_raise_the_alarm() {
    let alarms = |brain| {
        let sketch = Sketch::new("R....V.#...... .......+.....r .......#......")
            .side(Side::Red, "unaware = true\nbase = [12, 1]");
        let sketch = sketch.unit(Side::Neutral, 0, &format!("brain = '{brain}', facing = 'west'"));
        let mut bout = Bout::new(&sketch.unit(Side::Red, 0, "facing = 'east'"), ["idle", "idle"]);
        bout.run(150).count(|event| matches!(event, Event::News { what: News::Alarm(Side::Red) }))
    };
    assert_eq!(["civilian", "informer"].map(alarms), [0, 1]);
}

#[test]
fn only_the_captive_bears_the_captives_name() {
    let sketch = Sketch::new("RV......#r").keys("mode = 'rescue'\nexits = [{ at = [7, 0] }]");
    let sketch = sketch.keys("trigger.help = { once = true, then = 'spawn(blue, medic, tile(4, 0))' }");
    let mut bout = Bout::new(&sketch.unit(Side::Neutral, 0, "name = 'Lind'"), [COMMANDED, "idle"]);
    let captive = bout.run(2).first_contact();
    bout.task(0, Task::new(Task::INTERACT).on(captive)).run(30);
    let (level, seen) = (&bout.battle.scenario().level, bout.battle.sim().observation(Side::Blue));
    assert_eq!([0, 1, 2].map(|member| level.name_in(seen, Member(member))), ["Okafor", "Park", "Lind"]);
}
