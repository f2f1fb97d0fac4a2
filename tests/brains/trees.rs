//! Behaviour trees: each node and each decorator.

use std::collections::BTreeSet;

use super::Trial;

/// What a node notes in one run of at most three seconds, and then 8 if it succeeded or 9 if it failed.
#[track_caller]
fn once(node: &str) -> u32 {
    let node = node.replace("FAIL", "{ if = 'false' }");
    let brain = format!(
        "run.sequence = [{{ do = ['tree.it', 'note(8)', 'idle'], optional = true }}, 'note(9)', 'idle']\n[tree.it]\n{node}"
    );
    Trial::alone(&brain).run(30).notes()
}

#[test]
fn a_condition_succeeds_or_fails_at_once() {
    assert_eq!(["if = 'armed'", "if = 'moving'"].map(once), [8, 9]);
}

#[test]
fn a_sequence_remembers_its_place_and_stops_at_a_failure() {
    assert_eq!(once("sequence = ['note(1)', 'wait(1)', 'note(2)']"), 128);
    assert_eq!(once("sequence = ['note(1)', FAIL, 'note(2)']"), 19);
}

#[test]
fn a_selector_takes_the_first_that_does_not_fail() {
    assert_eq!(once("selector = [['note(1)', FAIL], 'note(2)', 'note(3)']"), 128);
    assert_eq!(once("selector = [FAIL, FAIL]"), 9);
}

#[test]
fn an_earlier_branch_of_a_selector_interrupts_a_later_one_which_then_starts_afresh() {
    assert_eq!(once("selector = [{ if = 'time == 1', do = ['note(1)', 'wait(1)', FAIL] }, ['note(2)', 'idle']]"), 212);
}

#[test]
fn a_random_sequence_runs_each_child_once_in_any_order() {
    let brain = "run.sequence = ['set(notes, 0)', { random_sequence = ['note(1)', 'note(2)', 'note(3)'] }]";
    let mut trial = Trial::alone(brain);
    let orders: BTreeSet<u32> = (0..100).map(|_| trial.run(1).notes()).collect();
    assert_eq!(Vec::from_iter(orders), [123, 132, 213, 231, 312, 321]);
    assert_eq!(once("random_sequence = [['note(1)', 'wait(1)'], ['note(1)', 'wait(1)']]"), 118);
}

#[test]
fn a_random_selector_tries_others_after_a_failure_but_none_that_weighs_nothing() {
    let choice = "[['note(1)', { if = 'false' }], 'note(2)', { weight = 0, do = 'note(3)' }]";
    let mut trial = Trial::alone(&format!("run.sequence = ['set(notes, 0)', {{ random_selector = {choice} }}]"));
    let orders: BTreeSet<u32> = (0..50).map(|_| trial.run(1).notes()).collect();
    assert_eq!(Vec::from_iter(orders), [2, 12]);
    assert_eq!(once("random_selector = [FAIL, FAIL]"), 9);
}

#[test]
fn a_parallel_waits_for_all_and_a_race_for_one() {
    let children = "[['wait(2)', 'note(2)'], ['wait(1)', 'note(1)']]";
    assert_eq!(once(&format!("parallel = {children}")), 128);
    assert_eq!(once(&format!("race = {children}")), 18);
    assert_eq!(once("parallel = [['wait(2)', 'note(2)'], ['wait(1)', FAIL]]"), 9);
}

#[test]
fn loops_repeat_a_number_of_times_or_until_a_failure() {
    assert_eq!(once("repeat = 3\ndo = 'note(1)'"), 1118);
    assert_eq!(once("repeat = 3\ndo = ['note(1)', 'wait(0.5)']"), 1118);
    assert_eq!(once("repeat = 3\ndo = ['note(1)', FAIL]"), 19);
    assert_eq!(once("repeat = -1\ndo = 'note(1)'"), 8);
    assert_eq!(once("until_fail = true\ndo = ['note(1)', { if = 'notes < 1000' }]"), 11118);
}

#[test]
fn if_is_asked_at_the_start_and_while_and_until_throughout() {
    let body = "do = ['note(1)', 'wait(2)', 'note(2)']";
    let filters = ["if = 'time < 1'", "if = 'time > 1'", "while = 'time < 1'", "until = 'time > 1'", "timeout = 1"];
    assert_eq!(filters.map(|filter| once(&format!("{filter}\n{body}"))), [128, 9, 19, 18, 19]);
}

#[test]
fn invert_and_optional_change_only_the_result() {
    let nodes =
        ["invert = true\ndo = 'note(1)'", "invert = true\ndo = ['wait(1)', FAIL]", "optional = true\ndo = FAIL"];
    assert_eq!(nodes.map(once), [19, 8, 8]);
}

#[test]
fn a_cooldown_follows_a_run_and_a_retry_follows_a_failure() {
    assert_eq!(Trial::alone("run = { do = 'note(1)', cooldown = 1 }").run(25).notes(), 111);
    assert_eq!(Trial::alone("run = { do = ['note(1)', { if = 'false' }], retry = 1 }").run(25).notes(), 111);
    assert_eq!(Trial::alone("run = { do = 'note(1)', retry = 1 }").run(4).notes(), 1111);
}

#[test]
fn with_keeps_a_value_for_its_own_body_alone() {
    assert_eq!(once("with.n = 'time + 1'\ndo = ['wait(2)', { with.n = 5, do = 'note(n)' }, 'note(n)']"), 518);
    assert_eq!(once("with.foe = 'none'\ndo = 'note(1)'"), 9);
    let outside = super::load("run = [{ with.spot = 'me', do = 'face(spot)' }, 'move_to(spot)']").unwrap_err();
    assert_eq!(outside.all()[0].message, "unknown name `spot`");
}

#[test]
fn halting_reaches_the_leaves() {
    let brain = "run.sequence = [{ do = { parallel = ['state.inner'] }, until = 'x == 2' }, 'note(2)', 'idle']
        state.inner = { run = 'move_to(tile(9, 0))', exit = 'note(1)' }";
    let mut trial = Trial::alone(brain);
    assert_eq!(trial.run(50).notes(), 12);
    assert!((2..=3).contains(&trial.blue(0).tile().x));
}

#[test]
fn a_shared_variable_is_seen_by_the_whole_group() {
    let brain = "shared.rally = 'place'
        run = { if = 'class == medic', then = 'set(rally, me)', else = 'approach(rally, 1)' }";
    assert_eq!(Trial::of("R.......M#r", brain).run(50).blue(0).tile().x, 7);
}
