//! From the menu to a battle.

use std::fs;

use fireteam::content::Library;
use fireteam::tui::{Clock, Start};

use super::driver::{Driver, level, play};

fn with_mod(rules: &str) -> (tempfile::TempDir, Library) {
    let mods = tempfile::tempdir().unwrap();
    let folder = mods.path().join("swamp");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("mod.toml"), "name = 'Swamp'\ndescription = 'Mud everywhere.'").unwrap();
    fs::write(folder.join("rules.toml"), rules).unwrap();
    let mut library = Library::default();
    assert!(!library.install_all(mods.path()).has_errors());
    (mods, library)
}

#[test]
fn enter_alone_leads_from_skirmish_into_a_battle() {
    Driver::new(Start::Menu).keys("4").shows("Enemy").keys("Enter").shows("Your squad").keys("Enter").shows("PLANNING");
}

#[test]
fn the_set_up_reaches_the_battle() {
    let mut driver = Driver::new(Start::Menu);
    driver.keys("4 Left").shows("new survival").keys("Down*4 Right Down*3 Right Down 4 0 7 Bksp 2 Enter");
    driver.shows("Outlast the waves").shows("veteran. Seed 402.").keys("Enter").shows("real time");
}

#[test]
fn hidden_profiles_are_not_offered() {
    let mut driver = Driver::new(Start::Menu);
    driver.keys("4 Down*3");
    let seen: String = (0..Library::default().names(fireteam::content::Kind::Profile).len())
        .map(|_| driver.keys("Right").text())
        .collect();
    assert!(seen.contains("‹ rush") && !seen.contains("‹ commanded") && !seen.contains("‹ civilians"));
}

#[test]
fn escape_goes_back_until_it_quits() {
    let mut driver = Driver::new(Start::Menu);
    driver
        .keys("4 Enter ?")
        .shows("Keys")
        .keys("Esc")
        .shows("Your squad")
        .keys("Esc")
        .shows("Seed")
        .keys("Esc")
        .shows("Quit");
    assert!(!driver.keys("Esc").app.is_open());
}

#[test]
fn a_mod_is_listed_and_can_be_turned_on() {
    let (_folder, library) = with_mod("weapon.rifle.magazine = 77");
    let mut driver = Driver::open(Start::Menu, library, "");
    driver.keys("@Mods").shows("off Swamp").shows("Mud everywhere.").keys("Enter").shows("on  Swamp");
    driver.keys("Esc").shows("Mods on: Swamp").keys("4 Enter").shows("Mods: Swamp").keys("Enter").shows("■ 77");
}

#[test]
fn a_mod_with_broken_rules_says_why_and_stays_off() {
    let (_folder, library) = with_mod("weapon.rifle.magazin = 77");
    let mut driver = Driver::open(Start::Menu, library, "");
    driver.keys("@Mods Enter").shows("did you mean `magazine`?").keys("Esc").shows("off Swamp");
}

#[test]
fn a_mods_terrain_is_drawn_with_its_glyph_and_explained() {
    let (_folder, mut library) = with_mod("[terrain.mud]\nglyph = '^'\ncost = 6");
    library.set_enabled(0, true);
    let mut driver = Driver::open(play(level("####### #R^.#r# #######", ""), "idle", Clock::Turns), library, "");
    driver.keys("Enter").shows("R→^^").keys("? End").shows("^^            mud           slow");
}

#[test]
fn a_levels_warnings_are_shown() {
    let mut driver = Driver::new(play(level("###### #R.#r# ######", ""), "idle", Clock::Turns));
    driver
        .shows("the level has 1 warning")
        .keys("Enter")
        .shows("Warning (! for more)")
        .keys("!")
        .shows("fireteam check");
}

#[test]
fn a_broken_mod_is_listed_with_its_fault() {
    let mut driver = Driver::new(Start::Menu);
    fs::create_dir_all(driver.home.path().join("mods/bog")).unwrap();
    fs::write(driver.home.path().join("mods/bog/mod.toml"), "nmae = 'Bog'").unwrap();
    driver.keys("@Mods").shows("bog").shows("broken").keys("Enter").shows("did you mean `name`?");
}
