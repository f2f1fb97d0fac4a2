//! Winding back, and stepping in.

use fireteam::saves::Store;
use fireteam::tui::Start;

use super::driver::Driver;
use super::studio::{APART, NERVOUS, Studio, shooter};
use crate::saves::forgery::Forgery;

/// A duel in which red waits half a minute, and then opens fire.
fn duel() -> Studio {
    Studio::new("########### #.R.....r.# ###########", "", &[("red_unit", &shooter(33))])
}

/// Its replay, with the mod gone.
fn replay() -> Driver {
    let studio = duel();
    let mut watched = studio.watch();
    watched.keys(">*5").settle().shows("RED WINS");
    let path = Store::at(watched.home.path()).replays().remove(0).path;
    drop(studio);
    watched.another(Start::Replay(path))
}

#[test]
fn a_replay_steps_seeks_and_goes_by_its_key_moments() {
    let mut driver = replay();
    driver.shows("REPLAY").wait(1050).shows("yard  0:01").keys("Space ,*3").shows("yard  0:00");
    driver.keys("> >").shows("yard  0:20").keys("<").shows("yard  0:10");
    driver.keys("]").shows("Voss fires the first shot").shows("yard  0:3").keys("End").shows("nobody left").shows("R+");
    driver.keys("Home").shows("yard  0:00").shows("R→").click((30, 20)).shows("yard  0:1");
    driver.keys("v").shows("blue's view").keys("+ + + Space").settle().shows("nobody left");
}

#[test]
fn the_inspector_works_in_a_replay_whose_mod_is_gone() {
    let mut driver = replay();
    driver.keys("Space > > > 2 i Right").shows("time > 33 is false (time = 30.1)").keys("Left Space").wait(4000);
    driver.shows("it is time").keys("Space ,").shows("fire(foe) = Okafor");
}

#[test]
fn a_watched_match_is_wound_back_and_then_runs_on() {
    let studio = Studio::new(APART, "", &[("blue_unit", NERVOUS)]);
    let mut driver = studio.watch();
    assert_eq!(driver.wait(5000).lacks("REPLAY").tile_of('R'), (1, 1));
    assert_eq!(driver.keys("Home").shows("REPLAY").tile_of('R'), (2, 1));
    driver.wait(7000).shows("yard  0:07").lacks("REPLAY");
}

#[test]
fn either_side_can_be_taken_over_and_the_past_changed() {
    let mut driver = replay();
    driver.keys("> t 1").shows("0:10").shows("PLANNING").shows("Okafor").keys("t c Enter").settle().shows("VICTORY");
    driver.keys("q @Replays").shows("victory").shows("red won");
    driver.keys("Down Enter > > t 2").shows("0:20").shows("▸1 Voss").keys("d d Right Enter Enter").settle();
    assert_eq!(driver.tile_of('r'), (9, 1));
    driver.keys("q q Enter").shows("▸1 Voss");
}

#[test]
fn a_defeat_offers_to_go_back() {
    for (key, time) in [("3", "yard  0:2"), ("4", "yard  0:0")] {
        let studio = duel();
        let mut driver = studio.play();
        driver.keys("d d + + + c");
        while !driver.settle().text().contains("DEFEAT") {
            driver.keys("Space");
        }
        driver.shows("go back 10 s").shows("go back 30 s").keys(key).shows(time).shows("PAUSED");
        driver.keys("t Enter").settle().shows("VICTORY");
    }
}

#[test]
fn a_replay_is_kept_under_a_name_and_a_saved_match_is_watched_on() {
    let mut driver = replay();
    driver.keys("k b e s t Enter Enter Esc @Replays").shows("best");
    let studio = Studio::new(APART, "", &[]);
    studio
        .watch()
        .wait(2000)
        .keys("F5 Esc Enter")
        .shows("0:02  whole view")
        .keys("Space")
        .wait(1000)
        .shows("yard  0:03");
}

#[test]
fn a_release_that_plays_otherwise_shows_the_replay_and_offers_the_snapshot() {
    let driver = replay();
    let path = Store::at(driver.home.path()).replays().remove(0).path;
    let other = Forgery::of(&path).rewrite("time > 33", "time > 31").write(driver.home.path().join("other.replay"));
    let mut driver = driver.another(Start::Replay(other));
    driver.keys("Space End ,").shows("yard  0:3").keys("i").shows("Cannot look into this").lacks("Why not");
    driver.keys("t 1").shows("plays the battle differently").keys("Enter").shows("yard  0:30").shows("PLANNING");
}
