//! The shipped campaign, and what a level can tell the player.

use std::collections::BTreeSet;

use fireteam::ai::Player;
use fireteam::battle::{Battle, Scenario};
use fireteam::content::{Diagnostics, File, Kind, Library};
use fireteam::levels::campaign::Campaign;
use fireteam::sim::Side;

use crate::support::{Scratch, at};

fn battle(keys: &str) -> Result<Battle, Diagnostics> {
    let sides = "blue.units = [{ class = 'medic', at = [0, 0] }]\nred.units = [{ class = 'medic', at = [2, 0] }]";
    let file = File::from_text(Kind::Level, "strip", &format!("map = '...'\ntime_limit = 2\n{sides}\n{keys}"));
    Ok(Battle::new(Scenario::load(&file, [Some(&Player::named("idle")); 2], &Library::default())?, 0))
}

#[test]
fn the_campaign_has_every_mode_a_bonus_in_each_mission_and_an_enemy_that_never_gets_worse() {
    let campaign = Campaign::named("high_water", &Library::default()).unwrap();
    let levels = || campaign.missions.iter().map(|mission| &mission.level);
    assert!(levels().count() >= 10 && levels().all(|level| level.bonus.is_some() && !level.briefing.is_empty()));
    assert_eq!(levels().map(|level| level.setup.mission.mode.to_string()).collect::<BTreeSet<_>>().len(), 5);
    assert!(levels().map(|level| level.players[Side::Red].as_ref().unwrap().0.skill.unwrap()).is_sorted());
    for (index, level) in levels().enumerate() {
        for recruit in level.lineup(Side::Blue) {
            let own = campaign.soldiers.iter().find(|own| own.name == recruit.name);
            assert!(
                own.is_some_and(|own| own.class == recruit.class && own.joins <= index),
                "{recruit:?} in {}",
                level.title
            );
        }
    }
}

#[test]
fn the_enemy_blows_its_way_into_the_strongroom() {
    let scratch = Scratch::with(&[]);
    scratch.ok("match strongroom --blue idle --stop-at 200 --log log");
    let log = scratch.read("log");
    let first = |words: [&str; 2]| log.lines().position(|line| words.iter().all(|word| line.contains(word))).unwrap();
    assert!(first(["\"gear\":\"breach\"", "\"red\""]) < first(["\"shot\"", "\"red\""]));
}

#[test]
fn a_sealed_objective_is_a_warning_only_if_nobody_can_breach() {
    for (class, warnings) in [("rifleman", 1), ("engineer", 0)] {
        let text = format!(
            "map = '.%.'\nblue.units = [{{ class = '{class}', at = [0, 0] }}]\nred.units = [{{ class = 'medic', at = [2, 0] }}]"
        );
        let level = fireteam::levels::Level::load(&File::from_text(Kind::Level, "cell", &text), &Library::default());
        assert_eq!(level.unwrap().warnings.all().len(), warnings);
    }
}

#[test]
fn a_bonus_is_settled_by_whichever_condition_holds_first_even_on_the_last_tick() {
    for (conditions, settled) in [
        ("earned = 'time > 0.5', lost = 'time > 1'", Some(true)),
        ("earned = 'time > 1', lost = 'time > 0.5'", Some(false)),
        ("lost = 'time >= 2'", Some(false)),
        ("lost = 'time > 5'", None),
    ] {
        let mut battle = battle(&format!("bonus = {{ goal = 'Wait', {conditions} }}")).unwrap();
        battle.finish();
        assert_eq!(battle.guidance().bonus, settled, "{conditions}");
    }
}

#[test]
fn a_mistake_in_a_bonus_gets_its_place() {
    for (bonus, words) in [("", "strip.toml:6:8"), ("lost = 'tme > 1'", "did you mean `time`?")] {
        let faults = battle(&format!("[bonus]\ngoal = 'Wait'\n{bonus}")).err().unwrap().to_string();
        assert!(faults.contains(words), "{faults}");
    }
}

#[test]
fn advice_is_there_before_the_first_tick_and_lasts_until_it_is_cleared() {
    let first = "trigger.first = { once = true, then = \"coach('Go.', tile(1, 0))\" }";
    let mut battle = battle(&format!("{first}\ntrigger.last = {{ when = 'time > 1', then = 'coach' }}")).unwrap();
    for _ in 0..10 {
        assert_eq!((battle.guidance().advice.as_deref(), battle.guidance().mark), (Some("Go."), Some(at(1, 0))));
        battle.step();
    }
    battle.finish();
    assert_eq!(*battle.guidance(), Default::default());
}
