//! What a modder is told about typical mistakes. After changing a message, review the snapshots.

use fireteam::ai::{Doctrine, Skill};
use fireteam::content::{File, Kind, Library};
use fireteam::sim::rules::Rules;

use super::{ALONE, Trial, load};
use crate::support::Sketch;

const GUARD: &str = r#"start = "watch"

[memory]
spot = "place"

[facts]
alerted = false

[define]
hurt = "health < 30%"

[query.foe]
among = "enemies"
score = "-distance(it)"

[state.watch]
run = "scan"
go = [{ to = "fight", when = "foe and not hurt" }]

[state.fight]
enter = "say('Contact!')"
run = "tree.shoot"
go = [{ to = "watch", when = "not foe" }]

[tree.shoot]
selector = [{ if = "odds(foe) > 40%", do = "fire(foe)" }, "approach(foe, 5)"]

[rule.warn]
when = "?mate.under_fire and ?mate.class == medic"
then = "set(spot, ?mate)"
add = "alerted"
"#;

/// Each mistake: what it is, the right text, and what was typed instead.
const MISTAKES: [(&str, &str, &str); 46] = [
    ("a misspelt key", "enter =", "entre ="),
    ("a misspelt table", "[query.foe]", "[queries.foe]"),
    ("a top-level key under a table", "alerted = false", "alerted = false\ntier = \"unit\""),
    (
        "a transition without its list",
        "[{ to = \"watch\", when = \"not foe\" }]",
        "{ to = \"watch\", when = \"not foe\" }",
    ),
    ("a transition that is only a name", "[{ to = \"watch\", when = \"not foe\" }]", "[\"watch\"]"),
    ("a list for a condition", "\"foe and not hurt\"", "[\"foe\", \"not hurt\"]"),
    ("a misspelt sense", "health", "helth"),
    ("a misspelt action", "fire(foe)", "fier(foe)"),
    ("an action that does not exist", "fire(foe)", "shoot_at(foe)"),
    ("a misspelt state", "to = \"fight\"", "to = \"figth\""),
    ("a state written as a reference", "to = \"fight\"", "to = \"state.fight\""),
    ("a misspelt tree", "\"tree.shoot\"", "\"tree.shot\""),
    ("a tree without its form", "\"tree.shoot\"", "\"shoot\""),
    ("a misspelt set", "\"enemies\"", "\"enemy\""),
    ("a set used as a value", "\"not foe\"", "\"count(enemies) == 0\""),
    ("a misspelt class", "medic", "medik"),
    ("a class in quotes", "medic", "'medic'"),
    ("a misspelt fact", "add = \"alerted\"", "add = \"alert\""),
    ("a misspelt variable", "spot, ?mate", "spot, ?mat"),
    ("a variable that is not declared", "set(spot", "set(destination"),
    ("a value in place of a type", "\"place\"", "0"),
    ("a percentage without its sign", "30%", "30"),
    ("one equals sign", "==", "="),
    ("a habit from C", "foe and not", "foe && not"),
    ("a chained comparison", "health < 30%", "10% < health < 30%"),
    ("an unclosed bracket", "odds(foe)", "odds(foe"),
    ("words without quotes", "'Contact!'", "Contact"),
    ("an apostrophe in a line", "'Contact!'", "'They're here'"),
    ("a missing argument", "approach(foe, 5)", "approach(foe)"),
    ("swapped arguments", "approach(foe, 5)", "approach(5, foe)"),
    ("a position as in a level", "approach(foe, 5)", "move_to([3, 4])"),
    ("a number as a condition", "\"not foe\"", "\"enemies_near(5)\""),
    ("a question as an action", "\"scan\"", "\"hurt\""),
    ("an action as a question", "\"not foe\"", "\"reload\""),
    ("a slow action on entering", "say('Contact!')", "move_to(spot)"),
    ("a commander's action in a soldier", "\"scan\"", "\"buy(medic)\""),
    ("a trigger's sense in a brain", "\"not foe\"", "\"head_count(red) == 0\""),
    ("no start", "start = \"watch\"", ""),
    ("an unreachable state", "[tree.shoot]", "[state.flee]\nrun = \"flee_to(bass)\"\n[tree.shoot]"),
    ("a shadowed transition", "[{ to = \"fight\"", "[{ to = \"fight\" }, { to = \"fight\""),
    ("a shadowed rule", "[rule.warn]", "[rule.wait]\nwhen = \"?mate.under_fire\"\nthen = \"idle\"\n[rule.warn]"),
    ("a tree that runs itself", "\"approach(foe, 5)\"", "\"tree.shoot\""),
    ("a define that uses itself", "health < 30%", "not hurt"),
    ("a query that uses itself", "-distance(it)", "-distance(it, foe)"),
    ("a misspelt parent", "start =", "extends = \"idel\"\nstart ="),
    ("a tree that nothing runs", "\"tree.shoot\"", "\"idle\""),
];

#[test]
fn each_mistake_in_a_brain_gets_its_place_and_a_suggestion() {
    assert_eq!(load(GUARD).unwrap().warnings.all(), []);
    let explained = MISTAKES.map(|(what, right, wrong)| {
        assert!(GUARD.contains(right), "{what}");
        let faults = load(&GUARD.replacen(right, wrong, 1)).map_or_else(|faults| faults, |brain| brain.warnings);
        assert_ne!(faults.all(), [], "{what}");
        format!("## {what}\n{faults}")
    });
    insta::assert_snapshot!(explained.join("\n\n"));
}

#[test]
fn each_mistake_in_a_profile_gets_its_place_and_a_suggestion() {
    let mistakes = [
        ("a misspelt key", "unit = \"idle\"\ndescripton = \"Mine.\""),
        ("a misspelt brain", "unit = \"idel\""),
        ("a brain of the wrong tier", "unit = \"idle\"\nmaster = \"idle\""),
        ("no brain for the soldiers", "description = \"Mine.\""),
        ("a misspelt number", "extends = \"idle\"\n[numbers]\nreacton = 1"),
        ("a misspelt purpose and class", "extends = \"idle\"\n[shares.atack]\nshare = 1\nclasses = { riflemen = 1 }"),
        ("dropping what is not there", "extends = \"idle\"\ndrop = [\"master\"]"),
    ];
    let (library, explain) = (Library::default(), |(what, text)| (what, File::from_text(Kind::Profile, "mine", text)));
    let rules = Rules::load(&library).unwrap();
    let explained = mistakes.map(explain).map(|(what, file)| {
        format!("## {what}\n{}", Doctrine::load(&file, Skill::default(), &library, &rules).expect_err(what))
    });
    insta::assert_snapshot!(explained.join("\n\n"));
}

#[test]
fn all_the_mistakes_in_a_brain_are_reported_at_once() {
    let slips = [
        ("health", "helth"),
        ("enemies", "enemy"),
        ("\"scan\"", "\"scna\""),
        ("enter", "entre"),
        ("40%", "40"),
        ("medic", "medik"),
    ];
    let faults =
        load(&slips.iter().fold(GUARD.to_owned(), |text, (right, wrong)| text.replace(right, wrong))).unwrap_err();
    assert_eq!(
        Vec::from_iter(faults.errors().map(|fault| fault.origin.as_ref().unwrap().line())),
        [10, 13, 17, 21, 26, 29]
    );
}

#[test]
fn inheritance_in_a_circle_or_a_name_in_two_letter_cases_is_an_error() {
    let first_error =
        |brains: &[(&str, &str)]| Trial::try_new(Sketch::new(ALONE), brains).err().unwrap().all()[0].message.clone();
    assert_eq!(
        first_error(&[("unit", "extends = 'a'"), ("a", "extends = 'b'"), ("b", "extends = 'a'")]),
        "inheritance goes in a circle: unit extends a extends b extends a"
    );
    assert_eq!(
        first_error(&[("unit", "extends = 'a'\ndefine.Hurt = 'pinned'"), ("a", "run = 'idle'\ndefine.hurt = 'true'")]),
        "`Hurt` is declared twice"
    );
}

#[test]
fn what_only_looks_shadowed_is_allowed() {
    let by_chance = "state.a.go = [{ to = 'b', when = 'chance(50%)' }, { to = 'c', when = 'chance(50%)' }]";
    assert_eq!(load(&format!("start = 'a'\nstate.b = {{}}\nstate.c = {{}}\n{by_chance}")).unwrap().warnings.all(), []);
}

#[test]
fn dice_that_are_rolled_in_a_define_shadow_nothing() {
    let transitions = "start = 'a'
        state = { a.go = [{ to = 'b', when = 'coin' }, { to = 'c', when = 'coin' }], b = {}, c = {} }";
    let rules = "rule = { first = { when = 'coin', then = 'idle' }, second = { when = 'coin', then = 'scan' } }";
    for brain in [transitions, rules] {
        assert!(load(&format!("define.coin = 'chance(50%)'\n{brain}")).is_ok(), "{brain}");
        assert!(load(&format!("define.coin = 'pinned'\n{brain}")).unwrap_err().to_string().contains("is shadowed"));
    }
}
