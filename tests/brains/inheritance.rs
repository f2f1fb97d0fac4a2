//! `extends`, `drop`, a profile's numbers, and reloading in mid-battle.

use fireteam::sim::Side;

use super::trial::noting;
use super::{ALONE, Trial};
use crate::support::Sketch;

const BASE: &str = "run = ['rules.main', 'tree.last']
    numbers.digit = { value = 1, min = 1, max = 5 }
    rule.first.then = 'note(digit)'
    rule.second = { when = 'armed', then = 'note(2)' }
    tree.last = { repeat = 1, sequence = ['note(3)'] }";

fn heir(changes: &str) -> Trial {
    Trial::new(
        Sketch::new(ALONE),
        &[("base", &noting(BASE)), ("unit", &noting(&format!("extends = 'base'\n{changes}")))],
    )
}

#[test]
fn an_heir_overrides_adds_and_drops_single_definitions() {
    let changes = [
        ("", 123),
        ("numbers.digit = 7", 723),
        ("rule.second.then = 'note(7)'", 173),
        ("rule.second.when = 'not armed'", 13),
        ("rule.third.then = 'note(7)'", 1273),
        ("rule.third = { then = 'note(7)', priority = 1 }", 7123),
        ("tree.last.selector = ['note(7)', 'note(8)']", 127),
        ("drop = ['rule.first']", 23),
        ("drop = ['rule.second']\nrule.second.then = 'note(7)'", 173),
        ("run = 'tree.last'", 3),
    ];
    for (change, notes) in changes {
        assert_eq!(heir(change).run(1).notes(), notes, "{change}");
    }
}

#[test]
fn a_profile_sets_a_brains_numbers() {
    assert_eq!(heir("").save("profiles/blue.toml", "unit = 'unit'\nnumbers.digit = 4").run(1).notes(), 423);
}

const RUNNING: &str = "start = 'early'
    words = ['bell']
    facts.greeted = false
    rule.greet = { once = true, then = ['note(1)', 'start_timer(bell, 3)'], add = 'greeted' }
    state.early.go = [{ to = 'late', when = 'time == 1' }]
    state.late = {}";

#[test]
fn a_reload_keeps_the_state_memory_facts_timers_and_spent_rules() {
    let mut trial = Trial::alone(RUNNING);
    // New definitions come first, so that nothing is where it was.
    let edited = format!(
        "memory.extra = 'flag'\nrule.ring = {{ when = 'expired(bell)', once = true, then = 'note(2)' }}\n{}",
        RUNNING.replace("late = {}", "late.run = 'move_to(tile(4, 0))'")
    );
    trial.run(15).save("brains/unit.toml", &noting(&edited)).save("brains/unit.toml", &noting(&edited)).run(30);
    assert_eq!((trial.status(0), trial.notes(), trial.facts("greeted")), ("late", 12, 1));
    assert_eq!(trial.blue(0).tile().x, 4);
}

#[test]
fn a_reload_that_removes_the_active_state_starts_over_and_stops_the_legs() {
    let mut trial = Trial::alone("start = 'walk'\nstate.walk.run = 'move_to(tile(9, 0))'");
    trial.run(8).save("brains/unit.toml", "start = 'rest'\nstate.rest = {}\nmemory.notes = 'place'").run(40);
    assert_eq!(trial.status(0), "rest");
    assert!(trial.blue(0).tile().x <= 4);
}

#[test]
fn a_reload_leaves_no_reasons_that_point_into_the_old_brain() {
    let mut trial = Trial::alone(RUNNING);
    assert!(!trial.run(1).decided().is_empty());
    assert!(trial.save("brains/unit.toml", "tier = 'unit'").battle.team(Side::Blue).decisions().is_empty());
}
