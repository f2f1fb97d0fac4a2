//! Every decision says what was chosen and why, from the values that decided it.

use fireteam::battle::{Battle, Scenario};
use fireteam::content::Library;
use fireteam::sim::Side;

use super::{ALONE, Trial};
use crate::support::Sketch;

/// What a soldier at 40% of health decides in a second.
fn decided(brain: &str) -> Vec<String> {
    Trial::new(Sketch::new(ALONE).unit(Side::Blue, 0, "health = 40"), &[("unit", brain)]).run(21).decided()
}

#[test]
fn each_form_gives_the_condition_and_the_values_that_decided() {
    let cases: [(&str, &[&str]); 9] = [
        (
            "start = 'a'\nstate.b = {}\nstate.a.go = [{ to = 'b', when = 'health < 50%', why = 'hurt' }]",
            &["state.a <- it starts there", "state.b <- hurt: health < 50% (health = 40%)"],
        ),
        (
            "run.selector = [{ if = 'hp > 60', do = 'scan' }, { if = 'hp > 30', do = 'duck' }]",
            &["duck <- hp > 30 (hp = 40)"],
        ),
        ("run.selector = [{ if = 'hp > 60', do = 'scan' }, 'idle']", &["idle <- nothing before it applies"]),
        (
            "run = { if = 'moving or hp > 60', then = 'scan', else = 'idle' }",
            &["idle <- not (moving or hp > 60) (moving = false, hp = 40)"],
        ),
        ("run = { if = 'armed', then = 'idle', else = 'scan', why = 'ready' }", &["idle <- ready: armed"]),
        (
            "run = { match = 'class', case.rifleman = 'idle' }",
            &["idle <- it is the branch for this case (class = rifleman)"],
        ),
        (
            "utility.main.option = { a = { score = 'health', run = 'scan' }, b = { score = '1 - health', run = 'idle' } }",
            &["option.b <- it scores 0.60, against 0.40 for option.a"],
        ),
        (
            "rule.hurt = { when = '?s.hp in 30..50', then = 'idle' }",
            &["rule.hurt: idle <- ?s.hp in 30..50 (?s = soldier 1, ?s.hp = 40)"],
        ),
        (
            "run.random_selector = [{ weight = 0, do = 'scan' }, { weight = 3, do = 'idle' }]",
            &["idle <- it was drawn with a chance of 100%"],
        ),
    ];
    for (brain, expected) in cases {
        assert_eq!(decided(brain), expected);
    }
}

#[test]
fn what_comes_to_nothing_is_no_decision() {
    assert_eq!(decided("rule.a.then = 'reload'\ntree.main = { if = 'armed', do = 'reload' }"), [""; 0]);
}

#[test]
fn bare_values_and_escapes_are_quoted_as_written() {
    let machine = "start = 'a'\nstate.b = {}\nstate.a.go = [{ to = 'b', when = true, chance = 1.0 }]";
    assert_eq!(decided(machine)[1], "state.b <- true, by a chance of 1 a second");
    let escaped = "run = { if = \"\"\"armed \\\n   and\\thp < 50\"\"\", do = 'idle' }";
    assert!(decided(escaped)[0].ends_with("hp < 50 (hp = 40)"), "{:?}", decided(escaped));
}

#[test]
fn no_decision_in_a_whole_match_lacks_words() {
    let mut library = Library::default();
    let level = fireteam::levels::open("generated:1:32x32:6", &mut library).unwrap();
    let mut battle = Battle::new(Scenario::load(&level, [None, None], &library).unwrap(), 1);
    let mut count = 0;
    while battle.sim().outcome().is_none() {
        battle.step();
        for decision in Side::ALL.into_iter().flat_map(|side| battle.team(side).decisions()) {
            assert!(!decision.what.trim().is_empty() && !decision.why.trim().is_empty(), "{decision:?}");
            count += 1;
        }
    }
    assert!(count > 50 && battle.faults().next().is_none());
}

#[test]
fn a_decision_tree_decides_once_at_its_leaf() {
    let tree = "run = { if = 'hp < 50', why = 'hurt', then = { if = 'moving', then = 'scan', else = 'idle' } }";
    assert_eq!(decided(tree), ["idle <- hurt: hp < 50; not (moving) (hp = 40, moving = false)"]);
    let to_and_fro = "thinks_every = 0.1\nrun = { if = 'time < 1 or time > 1.5', else = 'duck', then = { if = 'armed', then = { if = 'armed' } } }";
    let leaves: Vec<_> = decided(to_and_fro).iter().map(|line| line[..4].to_owned()).collect();
    assert_eq!(leaves, ["arme", "duck", "arme"]);
}

#[test]
fn a_rule_that_works_at_last_is_a_decision() {
    let brain = "thinks_every = 0.1\nrule.late.then = [{ if = 'time > 1' }, 'idle']";
    assert_eq!(decided(brain).len(), 1);
}
