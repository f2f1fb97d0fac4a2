use fireteam::sim::Side::{Blue, Red};
use fireteam::sim::rules::Rules;
use fireteam::sim::{Condition, FULL_NERVE, Order, Pace, Refusal};

use crate::support::{Sketch, at};

const ZOMBIE: &str = "
[weapon.teeth]
kind = 'melee'
damage = 60
accuracy = [[1, 100]]
aim = 0.2
cycle = 0.5

[class.zombie]
glyph = 'Z'
weapon = 'teeth'
health = 200
speed = 2
morale = false
bleeds_out = false
";

fn load(rules: &str) -> Result<Rules, fireteam::content::Diagnostics> {
    Rules::load(&Sketch::default().rules(rules).library())
}

#[test]
fn an_override_changes_only_the_keys_that_it_names() {
    let rifle = |rules| {
        let rules = load(rules).unwrap();
        rules.class(rules.class_named("rifleman").unwrap()).weapon.clone().unwrap()
    };
    let (shipped, changed) = (rifle(""), rifle("[weapon.rifle]\ndamage = 99"));
    assert_eq!((changed.damage, changed.magazine, changed.reach), (99, shipped.magazine, shipped.reach));
}

#[test]
fn a_definition_can_be_dropped() {
    assert_eq!(load("drop = ['class.sniper']").unwrap().class_named("sniper"), None);
}

#[test]
fn a_new_class_with_a_melee_weapon_must_close_in_and_never_reloads() {
    let mut drill = Sketch::new("Z....r#r").rules(ZOMBIE).drill();
    assert_eq!(drill.attack(Blue, 0, 0).run(5).refusals(), [Refusal::OutOfRange]);
    drill.order(Blue, 0, Order::Move(at(4, 0), Pace::Walk)).settle();
    drill.attack(Blue, 0, 0).until(|drill| !drill.soldier(Red, 0).is_standing());
    assert_eq!((drill.hits(), drill.soldier(Blue, 0).arms.reloading), (drill.shots(), 0));
}

#[test]
fn a_class_without_morale_is_never_pinned_and_one_that_does_not_bleed_dies_at_once() {
    let mut drill = Sketch::new("G....z#r").rules(ZOMBIE).drill();
    drill.attack(Blue, 0, 0).until(|drill| {
        let zombie = drill.soldier(Red, 0);
        assert_eq!((zombie.nerve.suppression, zombie.nerve.morale), (0, FULL_NERVE));
        !zombie.is_standing()
    });
    assert_eq!(drill.soldier(Red, 0).health.condition, Condition::Dead);
}

#[test]
fn a_new_terrain_is_drawn_with_its_glyph() {
    let mut drill = Sketch::new("R.|.r").rules("[terrain.glass]\nglyph = '|'").drill();
    assert!(drill.contact(Blue, Red, 0).unwrap().in_sight);
    assert_eq!(drill.order(Blue, 0, Order::Move(at(3, 0), Pace::Walk)).run(1).refusals(), [Refusal::Unreachable]);
}

#[test]
fn each_mistake_gets_its_place_and_a_suggestion() {
    let zombie = |right, wrong| ZOMBIE.replace(right, wrong);
    let mistakes = [
        ("a misspelt table", "[weapons.rifle]\ndamage = 1".to_owned()),
        ("a misspelt key", "[weapon.rifle]\ndammage = 30".to_owned()),
        ("a chance above 100", "[combat]\nblind_chance = 150".to_owned()),
        ("a fraction for a whole number", "[class.medic]\nhealth = 99.5".to_owned()),
        ("a percent sign", "[weapon.rifle]\nmoving_accuracy = '50%'".to_owned()),
        ("a speed of nothing", "[class.medic]\nspeed = 0".to_owned()),
        ("a glyph that is taken", "[terrain.lava]\nglyph = '~'".to_owned()),
        ("a misspelt drop", "drop = ['class.snyper']".to_owned()),
        ("two grenades", "[class.rifleman]\ngear = { frag = 1, launcher = 2 }".to_owned()),
        ("a missing key", zombie("health = 200\n", "")),
        ("a misspelt weapon", zombie("weapon = 'teeth'", "weapon = 'teeht'")),
        ("an unknown kind", zombie("'melee'", "'bite'")),
        ("one number for a curve", zombie("[[1, 100]]", "100")),
        ("a curve that runs backwards", zombie("[[1, 100]]", "[[5, 50], [1, 100]]")),
        ("a long glyph", zombie("'Z'", "'Zo'")),
        ("a boolean in quotes", zombie("morale = false", "morale = 'no'")),
    ];
    let explained = mistakes.map(|(what, rules)| format!("## {what}\n{}", load(&rules).expect_err(what)));
    insta::assert_snapshot!(explained.join("\n\n"));
}
