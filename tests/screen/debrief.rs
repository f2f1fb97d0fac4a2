//! What is told after a battle.

use fireteam::ai::Adaptation;
use fireteam::saves::{Save, Store};
use fireteam::sim::Side;
use fireteam::tui::{Clock, Start};

use super::driver::{Driver, level};
use super::studio::{Studio, shooter};

#[test]
fn each_page_of_a_quiet_battle() {
    let master = "tier = 'master'
        rule.go = { when = '?g in groups', once = true, then = 'send(?g, hold, tile(9, 1))', why = 'it is snug there' }
        rule.quit = { when = 'time > 3', then = 'surrender' }";
    let brains = [("red_master", master), ("red_unit", "run = { if = 'task != none', do = 'idle' }")];
    let studio = Studio::new("############ #.R......r.# ############", "", &brains);
    let mut driver = studio.watch();
    driver.settle().keys("d").resize(80, 14);
    insta::assert_snapshot!(["1", "2", "3", "4", "5", "Tab", "6"].map(|keys| driver.keys(keys).text()).concat());
}

#[test]
fn a_fight_is_told_and_each_entry_leads_into_the_replay() {
    let studio = Studio::new("############ #.R.....r..# ############", "", &[("red_unit", &shooter(9))]);
    let mut driver = studio.watch();
    driver.keys("> >").settle().keys("d").shows("Red gets the upper hand").shows("Red wins");
    driver.shows("Voss fires the first shot, at Okafor. How red knew: Voss sees Okafor.");
    insta::assert_snapshot!(driver.keys("2").shows("fell at 0:1").keys("3").text());
    driver.keys("5").shows("Voss sees Okafor");
    driver.keys("1 Enter").shows("REPLAY").shows("yard  0:0").lacks("yard  0:00");

    let path = Store::at(driver.home.path()).replays().remove(0).path;
    let mut story = Save::open(&path).unwrap().recording.story().clone();
    let [blue, red] = &story.records()[..] else { panic!() };
    assert_eq!((red.dealt, red.felled, blue.shooting.shots), (blue.taken, 1, 0));
    assert!(red.shooting.hits > 0 && red.shooting.hits <= red.shooting.shots && red.dealt > 0);
    assert_eq!(story.odds(Side::Red).iter().map(|band| band.shots).sum::<u32>(), red.shooting.shots);
    story.cut(50);
    assert!(
        story.timeline().is_empty() && story.records().iter().all(|record| record.taken + record.shooting.shots == 0)
    );
}

#[test]
fn a_player_goes_from_the_result_to_the_replay_and_back() {
    let studio = Studio::new("########## #.R....r.# ##########", "", &[]);
    let mut driver = studio.play();
    driver.keys("t c Enter").settle().keys("2").shows("Debrief").keys("Enter").shows("REPLAY").shows("you");
    driver.keys("2 i").shows("Voss").keys("Esc Esc").shows("Debrief").keys("Esc").shows("OVER");
}

#[test]
fn a_blunder_shows_stops_the_clock_and_is_told_with_its_punishment() {
    let careless = "start = 'a'\nthinks_every = 0.1\nstate.a.go = [{ to = 'b', when = 'time > 1', why = 'they are bored' }]\nstate.b.run = ['blunder(tunnel_vision)']";
    let studio = Studio::new(
        "############# #.R.....r.#r# #############",
        "",
        &[("red_unit", careless), ("blue_unit", &shooter(3))],
    );
    studio.play().keys("d d Enter").settle().shows("fixated");
    let mut driver = studio.watch();
    driver.keys("x").settle().shows("red has come to blunder.tunnel_vision").shows("Blunder: tunnel vision, because");
    driver
        .keys("x Esc Space")
        .wait(6000)
        .keys("d 6")
        .shows("2 in all, 1 of them punished")
        .shows("missed   Kade blunders");
    driver.shows("they are bored").shows("opening: flank them").shows("punishes Voss's tunnel vision");
    insta::assert_snapshot!(driver.text());
}

#[test]
fn adaptive_says_what_it_did_even_after_a_restart_and_begins_there_next_time() {
    let enemy = Some("idle:adaptive".parse().unwrap());
    let start =
        Start::Play { level: level("########## #.R....r.# ##########", ""), enemy, clock: Clock::Turns, seed: Some(1) };
    let mut driver = Driver::new(start.clone());
    driver.keys("Enter q r t c Enter").settle().keys("2 4").shows("Adaptive began at skill 25. Next time it begins at");
    let next = Adaptation::default().after(0.0).skill();
    driver.shows(&format!("begins at {}.", next.level())).another(start).shows(&format!("idle, {next}"));
}
