use std::sync::Arc;

use fireteam::ai::Player;
use fireteam::battle::{Content, Scenario};
use fireteam::content::{File, Kind, Library};
use fireteam::sim::Side;
use fireteam::sim::rules::Rules;

use crate::support::{Scratch, YARD};

#[test]
fn show_gives_each_value_with_the_file_and_line_that_set_it() {
    let scratch = Scratch::with(&[
        ("parent.toml", "extends = 'idle'\ndescription = 'old'\nhidden = true"),
        ("child.toml", "extends = 'Parent'\n\ndescription = 'new'"),
    ]);
    let shown = scratch.ok("show child.toml");
    assert!(
        shown.contains("description = 'new'  # child.toml:3\n") && shown.contains("hidden = true  # parent.toml:3\n"),
        "{shown}"
    );
}

#[test]
fn what_show_prints_is_the_same_toml() {
    let (scratch, library) = (Scratch::with(&[]), Library::default());
    for kind in [Kind::Level, Kind::Campaign, Kind::Profile, Kind::Brain, Kind::Rules, Kind::Skills] {
        for name in library.names(kind) {
            let written: toml::Table = library.named(kind, &name, None).unwrap().source.text.parse().unwrap();
            let shown: toml::Table = scratch.ok(&format!("show {name} --kind {kind}")).parse().expect(&name);
            assert!(written.contains_key("extends") || shown == written, "{name}");
        }
    }
}

#[test]
fn a_circle_of_inheritance_is_named() {
    let scratch = Scratch::with(&[("a.toml", "extends = 'b'"), ("b.toml", "extends = 'a'")]);
    scratch.fails("check a.toml", 1, "a extends b extends a");
}

#[test]
fn inheritance_stops_at_64_levels() {
    let scratch = Scratch::with(&[("deep/mod.toml", "")]);
    let text = |level| format!("extends = 'p{level}'");
    scratch.write(
        "deep/profiles/p0.toml",
        &Library::default().named(Kind::Profile, "balanced", None).unwrap().source.text,
    );
    (1..=65).for_each(|level| scratch.write(&format!("deep/profiles/p{level}.toml"), text(level - 1)));
    scratch.ok("show deep/profiles/p64.toml");
    scratch.fails("show deep/profiles/p65.toml", 1, "inheritance limit of 64");
}

#[test]
fn a_mod_can_extend_the_file_that_it_hides() {
    let scratch =
        Scratch::with(&[("m/mod.toml", ""), ("m/profiles/rush.toml", "extends = 'rush'\ndescription = 'mine'")]);
    scratch.ok("check m --strict");
    assert!(scratch.ok("list --mod m").contains("mine") && !scratch.ok("list").contains("mine"));
}

#[test]
fn two_sides_share_their_brains_and_each_keeps_all_their_files() {
    let scratch = Scratch::with(&[
        ("m/mod.toml", ""),
        ("m/levels/yard.toml", YARD),
        ("m/profiles/mine.toml", "extends = 'balanced'\nunit = 'child'"),
        ("m/brains/child.toml", "extends = 'parent'"),
        ("m/brains/parent.toml", "extends = 'soldier'"),
    ]);
    let mut library = Library::default();
    let level = library.open_path(Kind::Level, &scratch.path("m/levels/yard.toml")).unwrap();
    let scenario = Scenario::load(&level, [Some(&Player::named("mine")); 2], &library).unwrap();
    let [blue, red] = Side::FIGHTING.map(|side| &scenario.doctrines[side]);
    assert!(red.brains().all(|own| blue.brains().any(|shared| Arc::ptr_eq(own, shared))));
    assert!(Content::of(&scenario).unpack().unwrap().is_exact);
}

#[test]
fn drop_takes_a_list_of_names_in_any_letter_case() {
    let scratch = Scratch::with(&[
        ("brains/parent.toml", "extends = 'idle'\n[query.Prey]\namong = 'enemies'"),
        ("brains/child.toml", "extends = 'parent'\ndrop = ['query.Prey']"),
        ("rules.toml", "drop = 'class.sniper'"),
    ]);
    assert!(!scratch.ok("show brains/child.toml").contains("Prey"));
    scratch.fails("check rules.toml", 1, "`drop` is not a list");
}

#[test]
fn show_names_each_file_that_went_into_a_table() {
    let shown = Scratch::with(&[]).ok("show hunter");
    let origin =
        |start: &str| shown.lines().find(|line| line.starts_with(start)).expect(start).rsplit(['#', ':']).nth(1);
    assert_eq!(origin("share = 25"), Some(" profiles/hunter.toml"), "{shown}");
    let scratch = Scratch::with(&[("p.toml", "extends = 'balanced'\nshares.attack.share = 70")]);
    let shown = scratch.ok("show p.toml");
    assert!(shown.contains("[shares.attack]\nshare = 70  # p.toml:2\nclasses = {"), "{shown}");
}

#[test]
fn a_definition_is_merged_whatever_its_letter_case() {
    let rules = |text| {
        let library = Library::default().with(&File::from_text(Kind::Rules, "rules", text));
        let rules = Rules::load(&library).unwrap();
        (rules.classes().count(), rules.class(rules.class_named("medic").unwrap()).health)
    };
    assert_eq!(rules("[class.Medic]\nhealth = 7"), (rules("").0, 7));
}
