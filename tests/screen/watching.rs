//! AI against AI.

use fireteam::ai::Player;
use fireteam::battle::bots::Entrant;
use fireteam::tui::Start;

use super::driver::{Driver, level};
use super::studio::Studio;

fn watch(picture: &str, blue: &str) -> Driver {
    let players = [blue, "idle"].map(|name| Some(Entrant::Ai(Player::named(name))));
    Driver::new(Start::Watch { level: Some(level(picture, "")), players, seed: Some(1) })
}

const APART: &str = "
    ###########
    #.R..#..g.#
    ###########";

#[test]
fn each_view_has_its_own_fog() {
    let mut driver = watch(APART, "idle");
    driver.shows("R→").shows("g←");
    driver.keys("v").shows("blue's view").shows("R→").lacks("g←");
    driver.keys("v").shows("red's view").lacks("R→").shows("g←");
}

#[test]
fn it_pauses_steps_and_changes_speed() {
    let mut driver = watch(APART, "idle");
    driver.wait(1000).keys("Space").wait(5000).shows("0:01").keys(".*10").shows("0:02");
    driver.keys("+ + Space").wait(1000).shows("0:06");
}

#[test]
fn a_fight_shows_aim_lines_tracers_and_hits_and_then_who_won() {
    let mut driver = watch("################ #.R..........g.# ################", "camp");
    let film: String = (0..100).map(|_| driver.wait(30).text()).collect();
    for sign in ["R→- - ", "- ────- ", "-26"] {
        assert!(film.contains(sign), "no `{sign}`");
    }
    driver.settle().shows("BLUE WINS");
}

#[test]
fn with_no_level_named_one_is_chosen() {
    Driver::new(Start::Watch { level: None, players: [None, None], seed: None })
        .wait(1000)
        .shows("whole view")
        .shows("0:01");
}

#[test]
fn with_no_level_named_one_match_follows_another() {
    let players = ["idle", "idle"].map(|name| Some(Entrant::Ai(Player::named(name))));
    let mut driver = Driver::new(Start::Watch { level: None, players, seed: Some(0) });
    let first = driver.text();
    while !driver.text().contains("next match") {
        driver.keys(">*10").wait(1300);
    }
    driver.shows("in ").wait(8000).shows("seed 1").lacks("next match");
    assert_ne!(driver.text().split("  ").next(), first.split("  ").next());
}

#[test]
fn the_camera_finds_a_fight_at_the_far_end_of_the_map() {
    let picture = format!("{0} #R#r#{1}#.R.....r.# {0}", "#".repeat(96), "#".repeat(80));
    let mut driver = watch(&picture, "camp");
    driver.shows("R→██r←").wait(2000).lacks("██r←").shows("R→");
}

#[test]
fn the_spectators_screen() {
    let quitter = "tier = 'master'\nrule.quit = { when = 'time > 4', then = 'surrender', why = 'it is tea time' }";
    let studio = Studio::new("############ #.R......r.# #.G........# ############", "", &[("red_master", quitter)]);
    insta::assert_snapshot!(studio.watch().settle().keys("Esc").text());
}
