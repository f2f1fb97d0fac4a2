//! Why not: the inspector names the value that stands in the way, and looking changes nothing.

use fireteam::ai::adu::{Adu, GroupId};
use fireteam::ai::inspect::Standing;
use fireteam::battle::story::Story;
use fireteam::battle::{Battle, Scenario};
use fireteam::content::Library;
use fireteam::sim::{Member, Side};

use super::trial::FIRST;
use super::{ALONE, Trial};
use crate::support::Sketch;

/// Whether `duck` is running, and else all that is in its way, each with its line.
fn ducking(trial: &Trial) -> Result<(), Vec<String>> {
    let outline = trial.battle.team(Side::Blue).outline(FIRST, trial.battle.sim().observation(Side::Blue)).unwrap();
    let index = outline.rows.iter().position(|row| row.own_label() == "duck").unwrap();
    let told = outline
        .why_not(index)
        .into_iter()
        .map(|obstacle| format!("{} @{}", obstacle.text, obstacle.at.rsplit(':').next().unwrap()));
    if outline.rows[index].standing == Standing::Active { Ok(()) } else { Err(told.collect()) }
}

/// In each form, `duck` wants `near` to be under 5 and `far` to be over 5.
const FORMS: [&str; 6] = [
    "start = 'a'\nstate.a.go = [{ to = 'b', when = 'near < 5 and far > 5' }]\nstate.b.run = 'duck'",
    "run.selector = [{ while = 'near < 5', sequence = [{ if = 'far > 5' }, 'duck'] }, 'idle']",
    "rule.hide = { when = '?s.armed and near < 5 and far > 5', then = 'duck' }",
    "run = { if = 'near >= 5', then = 'idle', else = { if = 'far > 5', then = 'duck', else = 'scan' } }",
    "utility.main.option = { a = { score = ['near < 5', 'rising(far, 5, 9)'], run = 'duck' }, b = { score = 0.1, run = 'idle' } }",
    "query.pal = { among = 'friends', where = 'it.armed and it.health * 5 > near and it.health * 5 < far' }\nrun = { with.mate = 'pal', do = 'duck' }",
];

#[test]
fn changing_the_value_that_is_named_changes_the_decision_and_changing_it_otherwise_does_not() {
    let tried = |form: &str, near: u32, far: u32| {
        ducking(Trial::of(ALONE, &format!("numbers = {{ near = {near}, far = {far} }}\n{form}")).run(3))
    };
    for form in FORMS {
        assert_eq!(tried(form, 1, 9), Ok(()), "{form}");
        for (near, far) in [(7, 9), (1, 3)] {
            let cause = tried(form, near, far).unwrap_err().remove(0);
            let named = [format!("near = {near}"), format!("far = {far}")].map(|value| cause.contains(&value));
            assert!(named[0] != named[1], "{form}\n{cause}");
            let (mended, decoy) = if named[0] { ((1, far), (near, far + 1)) } else { ((near, 9), (near + 1, far)) };
            assert_eq!(tried(form, mended.0, mended.1), Ok(()), "{form}\n{cause}");
            assert!(tried(form, decoy.0, decoy.1).is_err(), "{form}\n{cause}");
        }
    }
}

#[test]
fn changing_the_value_that_a_decision_gives_changes_the_decision() {
    let brains = [
        "start = 'a'\nstate.b = {}\nstate.a.go = [{ to = 'b', when = 'hp < 50' }]",
        "run.selector = [{ if = 'hp < 50', do = 'duck' }, 'idle']",
        "run = { if = 'hp < 50', then = 'duck', else = 'idle' }",
        "rule.hurt = { when = '?s.hp in 30..50', then = 'duck' }\nrule.well.then = 'idle'",
    ];
    for brain in brains {
        let last = |health| {
            let sketch = Sketch::new(ALONE).unit(Side::Blue, 0, &format!("health = {health}"));
            Trial::new(sketch, &[("unit", brain)]).run(3).decisions[Side::Blue].pop().unwrap()
        };
        assert!(last(40).why.contains("hp = 40") && last(40).at.unwrap().contains("unit.toml:"), "{brain}");
        assert_ne!(last(40).what, last(90).what, "{brain}");
    }
}

#[test]
fn each_kind_of_obstacle_is_named_with_its_line() {
    let cases = [
        ("run.selector = ['idle', 'duck']", "idle comes before it @1"),
        ("run.sequence = ['idle', 'duck']", "it comes after idle @1"),
        ("run.sequence = ['reload', 'duck']", "reload, before it, failed @1"),
        ("run = { until = 'armed', do = 'duck' }", "it lasts only until armed @1"),
        ("run = { cooldown = 9, timeout = 0.1, do = 'duck' }", "it rests for 8.6 s more @1"),
        (
            "semaphores.s = 0\nrun = { semaphore = 's', do = 'duck' }",
            "the semaphore is full: 0 of the group hold it @2",
        ),
        ("run.random_selector = ['idle', { weight = 'moving', do = 'duck' }]", "moving is false @1"),
        ("run = { match = 'class', case = { medic = 'duck', rifleman = 'idle' } }", "class is rifleman @1"),
        (
            "define.low = 'hp < 0 or moving'\n\nrun = { if = 'low', do = 'duck' }",
            "hp < 0 is false (hp = 100), and moving is false @1",
        ),
        (
            "query.foe.among = 'enemies'\nrun = { if = 'foe.pinned', do = 'duck' }",
            "there is no foe: it knows of no enemies @2",
        ),
        ("facts.seen = ['place']\nrule.a = { when = 'seen(?p)', then = 'duck' }", "no fact seen matches @2"),
        (
            "rule.a = { when = 'armed', then = 'idle' }\nrule.b.then = 'duck'",
            "rule.a, ranked above it, is still running @2",
        ),
        (
            "[utility.main.option]\na = { score = 0.2, run = 'duck' }\nb = { score = 0.7, run = 'idle' }",
            "option.a scores 0.20, against 0.70 for option.b @2",
        ),
        (
            "start = 'a'\nstate.a.go = [{ to = 'c', when = 'armed' }, { to = 'b', when = 'hp > 1' }]\nstate.b.run = 'duck'\nstate.c = {}",
            "the way to state.c comes before the way to state.b @2",
        ),
    ];
    let told = cases.map(|(brain, _)| ducking(Trial::of(ALONE, brain).run(5)).unwrap_err().join("; "));
    assert_eq!(told.each_ref().map(|told| told.split("; ").next().unwrap()), cases.map(|(_, expected)| expected));
}

#[test]
fn a_brain_too_costly_to_think_with_can_still_be_inspected() {
    let rule = "rule.all = { when = '?a in tiles and ?b in tiles and ?c in tiles and ?d in tiles and ?e in tiles and ?a == ?e', then = 'duck' }";
    let mut trial = Trial::of("R.......#r ........## ........## ........##", rule);
    assert!(ducking(&trial).is_err());
    assert!(ducking(trial.run(3)).unwrap_err()[0].contains("switched off"));
}

#[test]
fn inspecting_everyone_never_changes_a_match() {
    let mut library = Library::default();
    let level = fireteam::levels::open("generated:control:2:32x32:3", &mut library).unwrap();
    let mut battles = [0; 2].map(|_| Battle::new(Scenario::load(&level, [None, None], &library).unwrap(), 1));
    let (mut story, mut rows) = (Story::default(), 0);
    for tick in 0..300 {
        battles.iter_mut().for_each(Battle::step);
        let [watched, alone] = &battles;
        story.take_in(watched);
        for side in Side::FIGHTING.into_iter().filter(|_| tick % 23 == 0) {
            let (team, seen) = (watched.team(side), watched.sim().observation(side));
            let units = (0..seen.squad.len() as u16).map(|member| Adu::Unit(Member(member)));
            for adu in units.chain([Adu::Master, Adu::Group(GroupId(0))]) {
                rows += team.outline(adu, seen).map_or(0, |outline| outline.rows.len())
                    + team.recollections(adu, seen).len();
            }
        }
        assert_eq!(watched.sim().state_hash(), alone.sim().state_hash());
    }
    assert!(rows > 1000 && !story.entries().is_empty());
}
