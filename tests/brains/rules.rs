//! Rule scripts: facts, patterns, timers and chaining.

use fireteam::ai::script::Value;
use fireteam::sim::Member;

use super::trial::{FIRST, noting};
use super::{ALONE, Trial, lines};

#[test]
fn nested_facts_are_read_by_path_and_range_and_removed_together() {
    let brain = "facts.kit = { rifle = { rounds = ['soldier', 'number'] }, checked = false }
        rule.count = { when = '?s in friends and time == 0', each = true, add = ['?s.kit.rifle.rounds(?s.weapon.rounds)', 'kit.checked'] }
        rule.by_range = { when = 'kit.rifle.rounds(?s, 6..9)', once = true, then = 'note(x(?s))' }
        rule.by_field = { when = '?s.kit.rifle.rounds > 20', once = true, then = 'note(x(?s))' }
        rule.forget = { when = 'time >= 1', remove = 'kit' }";
    let mut trial = Trial::of("RGM#r", &noting(brain));
    trial.run(5);
    assert_eq!((trial.notes(), trial.facts("kit.rifle.rounds"), trial.facts("kit.checked")), (21, 3, 1));
    assert_eq!(trial.run(10).mind(FIRST).1.facts().all(), []);
}

#[test]
fn variables_unify_across_clauses() {
    let brain = "facts.link = ['number', 'number']
        rule.seed = { once = true, add = ['link(1, 2)', 'link(4, 5)', 'link(2, 3)'] }
        rule.join = { when = 'link(?a, ?b) and link(?b, ?c)', each = true, then = ['note(?a)', 'note(?b)', 'note(?c)'] }";
    assert_eq!(Trial::alone(brain).run(1).notes(), 123);
}

#[test]
fn two_variables_are_never_the_same_soldier() {
    let brain = "rule.pairs = { when = '?a.standing and ?b.standing', each = true, then = 'set(notes, notes + 1)' }";
    assert_eq!(Trial::of("RRR#r", &noting(brain)).run(1).notes(), 6);
}

#[test]
fn best_picks_among_the_matches() {
    let brain =
        "memory.pick = 'soldier'\nrule.toughest = { when = '?s in friends', best = '?s.hp', then = 'set(pick, ?s)' }";
    assert_eq!(Trial::of("SERC#r", brain).run(10).recall(FIRST, "pick"), Value::Friend(Member(1)));
}

#[test]
fn facts_change_only_when_the_action_succeeds_in_the_world() {
    let walk_to = |x| {
        let rule =
            format!("rule.go = {{ when = 'home', then = 'move_to(tile({x}, 0))', add = 'there', remove = 'home' }}");
        Trial::alone(&format!("facts = {{ home = true, there = false }}\n{rule}"))
    };
    let held = |trial: &mut Trial| (trial.facts("home"), trial.facts("there"));
    let mut trial = walk_to(9);
    assert_eq!(held(trial.run(10)), (1, 0));
    assert_eq!(held(trial.run(40)), (0, 1));
    assert_eq!(held(walk_to(11).run(50)), (1, 0));
}

#[test]
fn a_timer_wakes_its_decider_on_time() {
    let brain = "thinks_every = 60
        words = ['fuse']
        memory.rang_at = 'number'
        rule.light = { once = true, then = 'start_timer(fuse, 2.5)' }
        rule.ring = { when = 'expired(fuse)', then = ['set(rang_at, time)', 'stop_timer(fuse)'] }";
    assert_eq!(Trial::of(ALONE, brain).run(100).number("rang_at"), 2.5);
}

#[test]
fn a_rule_waits_out_its_cooldown() {
    assert_eq!(Trial::alone("rule.beat = { cooldown = 1, then = 'note(1)' }").run(25).notes(), 111);
}

#[test]
fn forward_chaining_makes_eight_passes_in_a_think_and_goes_on_at_the_next() {
    // Written last link first, so that each takes a pass of its own.
    let link = |n| format!("rule.r{n} = {{ when = 'step({0})', add = 'step({0} + 1)' }}", 11 - n);
    let brain = format!("facts.step = ['number']\n{}rule.seed.add = 'step(0)'", lines(12, link));
    let mut trial = Trial::alone(&brain);
    assert_eq!(trial.run(1).facts("step"), 8);
    assert_eq!(trial.run(1).facts("step"), 13);
}

#[test]
fn a_response_that_takes_time_holds_off_lower_rules_and_yields_to_higher_ones() {
    let brain = "rule.urgent = { when = 'time == 1', then = ['note(1)', 'wait(0.5)'] }
        rule.long = { once = true, then = ['note(2)', 'wait(2)', 'note(3)'] }
        rule.last = { once = true, then = 'note(4)' }";
    assert_eq!(Trial::alone(brain).run(50).notes(), 21234);
}

#[test]
fn a_rule_that_fails_gives_way_to_the_next_and_is_no_shadow() {
    let brain = "rules.main.fires = 1\nrule.first.then = 'reload'\nrule.second.then = 'note(2)'";
    assert_eq!(Trial::alone(brain).run(2).notes(), 22);
}

#[test]
fn backward_chaining_tries_another_way_after_a_setback_and_survives_a_circle() {
    let brain = "facts = { inside = false, has_key = false, has_ladder = false }
        rules.main.goal = 'inside'
        rule.circle = { achieves = 'inside', needs = 'has_key', then = 'note(9)' }
        rule.key_is_inside = { achieves = 'has_key', needs = 'inside', then = 'note(9)' }
        rule.door = { achieves = 'inside', then = ['note(1)', { if = 'false' }] }
        rule.window = { achieves = 'inside', needs = 'has_ladder', then = 'note(3)' }
        rule.ladder = { achieves = 'has_ladder', then = 'note(2)' }";
    let mut trial = Trial::alone(brain);
    assert_eq!((trial.run(100).notes(), trial.facts("inside")), (123, 1));
}

#[test]
fn a_query_sees_a_goal_that_has_just_been_achieved() {
    let brain = "facts = { ready = false, done = false }
        query.helper = { among = 'friends', where = 'ready' }
        rules.main.goal = 'done'
        rule.finish = { achieves = 'done', when = 'helper', then = 'note(2)' }
        rule.prepare = { achieves = 'ready' }
        rule.after = { achieves = 'done', needs = 'ready', then = 'note(9)' }";
    assert_eq!(Trial::alone(brain).run(1).notes(), 2);
}
