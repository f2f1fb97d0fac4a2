//! No way of leaving a battle loses it.

use std::fs;

use fireteam::saves::{Save, Shelf, Store};
use fireteam::tui::{Clock, Start};

use super::driver::Driver;
use super::studio::APART;

/// Three seconds in.
fn under_way() -> Driver {
    let mut driver = Driver::battle(APART, "", Clock::Turns);
    driver.keys("Enter").settle().shows("0:03");
    driver
}

fn store(driver: &Driver) -> Store {
    Store::at(driver.home.path())
}

#[test]
fn leaving_saves_and_continue_goes_on_with_the_orders_that_were_drafted() {
    let mut driver = under_way();
    driver.keys("Right Right Enter q q").shows("Continue    yard, 0:03");
    let mut later = driver.another(Start::Menu);
    assert_eq!(later.keys("Enter").shows("0:03  turn 2").tile_of('R'), (2, 1));
    assert_eq!(later.keys("Enter").settle().tile_of('R'), (4, 1));
}

#[test]
fn closing_from_under_a_box_saves_the_clock_and_who_is_steered() {
    let mut driver = under_way();
    driver.keys("2 t c").wait(1000).keys("?").app.close().unwrap();
    let path = store(&driver).latest().unwrap().path;
    driver
        .another(Start::Resume(path))
        .shows("0:04")
        .shows("PAUSED")
        .shows("▸2 Lind")
        .keys("0")
        .shows("go back to commanding");
}

#[test]
fn a_long_battle_saves_itself() {
    let mut driver = under_way();
    assert!(store(&driver).saves().is_empty());
    driver.keys("c").wait(20_000);
    assert_eq!(store(&driver).latest().unwrap().label.unwrap().summary.ticks, 150);
}

#[test]
fn another_battle_leaves_an_unfinished_runs_autosave_alone() {
    let mut driver = under_way();
    driver.keys("q q 4 Enter Enter q q Esc @Load").shows("autosave");
    assert_eq!(store(&driver).saves().len(), 2);
    driver.keys("Down Enter").shows("yard  0:03");
}

#[test]
fn a_finished_battle_leaves_a_replay_and_nothing_to_continue() {
    let mut driver = Driver::battle("########## #.R....r.# ##########", "", Clock::Turns);
    driver
        .keys("q q Enter t c Enter")
        .settle()
        .shows("VICTORY")
        .keys("q")
        .lacks("Continue")
        .keys("@Replays")
        .shows("victory");
}

#[test]
fn slots_are_named_and_replaced_only_after_asking() {
    let mut driver = under_way();
    driver.keys("S").shows("yard 0-03").keys("m y Space q Enter").shows("Saved as").keys("Enter F5").shows("Saved.");
    driver.keys("Enter").settle().keys("S M y Space q Enter").shows("That name is taken");
    let slot = store(&driver).path(Shelf::Slot, "my q").unwrap();
    assert_eq!(Save::peek(&slot).unwrap().summary.ticks, 30);
    driver.keys("Enter Enter q q @Load").shows("my q").shows("quick save").shows("autosave");
    assert_eq!(Save::peek(&slot).unwrap().summary.ticks, 60);
}

#[test]
fn a_name_is_never_a_path() {
    let mut driver = under_way();
    driver.keys("S . . / x Enter").shows("Not saved: a name is").keys("Esc").shows("PLANNING");
    assert!(store(&driver).saves().is_empty() && !driver.home.path().join("saves").exists());
}

#[test]
fn a_save_is_deleted_only_after_asking() {
    let mut driver = under_way();
    driver
        .keys("q q @Load Del Enter")
        .shows("autosave")
        .keys("Del 1")
        .shows("Nothing is saved yet")
        .keys("Esc")
        .lacks("Continue");
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_message_and_play_goes_on() {
    let mut driver = under_way();
    fs::write(driver.home.path().join("saves"), "in the way").unwrap();
    driver.keys("F5").shows("Not saved").keys("c").wait(13_000).shows("0:16").shows("Not saved");
    driver.keys("q q").shows("leave all the same").keys("Esc").shows("real time");
    assert!(driver.app.close().is_err());
}

#[test]
fn a_damaged_save_is_refused_with_its_cause_and_the_one_before_is_offered() {
    let mut driver = under_way();
    driver.keys("F5 Enter").settle().keys("F5");
    let path = store(&driver).latest().unwrap().path;
    let whole = fs::read(&path).unwrap();
    let mut altered = whole.clone();
    altered[whole.len() - 9] ^= 1;
    for (bytes, cause) in [(&whole[..whole.len() / 2], "truncated"), (&altered[..], "altered")] {
        fs::write(&path, bytes).unwrap();
        for keys in ["Enter", "@Load Enter"] {
            driver.another(Start::Menu).keys(keys).shows(cause).keys("Enter").shows("0:03  turn 2");
        }
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}
