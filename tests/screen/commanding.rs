//! Giving orders, on both clocks.

use crossterm::event::MouseEventKind;
use fireteam::tui::{Clock, Wake};

use super::driver::{Driver, level, play};

/// Red is behind a wall, so nothing interrupts.
const QUIET: &str = "
    ##################
    #..............#r#
    #.R......=.....###
    #.G............###
    #..............###
    ##################";

const DUG_IN: &str = "
    ##############
    #............#
    #.R.......=r.#
    #.G..........#
    #............#
    #............#
    #............#
    ##############";

const CORNER: &str = "
    #############
    #R..........#
    #####.#######
    #####.#######
    #####.#######
    #####.#######
    #####r#######
    #############";

#[test]
fn a_turn_is_one_key_and_three_seconds() {
    let mut driver = Driver::battle(QUIET, "", Clock::Turns);
    driver.wait(5000).shows("0:00  turn 1").keys("Enter").wait(1500).shows("playing out");
    driver.settle().shows("0:03  turn 2").shows("PLANNING");
}

#[test]
fn a_paused_game_asks_never_to_be_woken() {
    let mut driver = Driver::battle(QUIET, "", Clock::Realtime);
    assert!(matches!(driver.wait(1000).app.wake(), Wake::At(_)));
    assert_eq!(driver.keys("Space").app.wake(), Wake::OnInput);
    driver.wait(60_000).shows("0:01").keys("Space").wait(1000).shows("0:02");
}

#[test]
fn the_clock_switches_in_mid_battle_and_has_speeds() {
    let mut driver = Driver::battle(QUIET, "", Clock::Turns);
    driver.keys("+*9 c").wait(1000).shows("0:08").shows("8x");
    driver.keys("-*9").wait(8000).shows("0:10").shows("0.25x");
    driver.keys("c").wait(9000).shows("0:10").shows("PLANNING");
}

#[test]
fn an_order_needs_no_letter_key() {
    let mut driver = Driver::battle(QUIET, "", Clock::Turns);
    driver.keys("2 Right*3 Down Enter").shows("move ordered");
    assert_eq!(driver.keys("Enter").settle().tile_of('G'), (5, 4));
    driver.keys("1 0 Down*5").shows("sprint").keys("Enter Tab Enter").shows("sprint ordered");
    assert_eq!(driver.keys("Enter").settle().tile_of('R'), (8, 2));
}

#[test]
fn an_order_can_be_undone_before_the_turn() {
    let mut driver = Driver::battle(QUIET, "", Clock::Turns);
    driver.keys("Right*3 Enter Down*2 Enter u Enter").settle();
    assert_eq!(driver.tile_of('R'), (5, 2));
}

#[test]
fn several_soldiers_get_a_tile_each() {
    let mut driver = Driver::battle(QUIET, "", Clock::Turns);
    driver.keys(", 2 Right*4").shows("2 soldiers: move").keys("Enter Enter").settle();
    let (x, y) = driver.tile_of('G');
    assert_eq!(driver.tile_of('R'), (6, 2));
    assert!(x.abs_diff(6) <= 1 && y.abs_diff(2) <= 1, "{}", driver.text());
}

#[test]
fn a_waypoint_lengthens_the_route_and_is_walked() {
    let mut driver = Driver::battle(QUIET, "", Clock::Turns);
    driver.keys("Up").shows("0.4 s").keys("Right*3 w Left*3").shows("2.2 s").keys("Enter Enter").wait(1200);
    assert!(driver.tile_of('R').0 >= 4, "{}", driver.text());
    assert_eq!(driver.settle().tile_of('R'), (2, 1));
}

#[test]
fn an_order_can_wait_for_the_signal() {
    let mut driver = Driver::battle(QUIET, "", Clock::Turns);
    driver.keys("Right*3 y Enter Enter").settle().shows("awaiting the signal");
    assert_eq!(driver.tile_of('R'), (2, 2));
    assert_eq!(driver.keys("y Enter").settle().tile_of('R'), (5, 2));
}

#[test]
fn an_impossible_order_is_refused_with_its_reason() {
    let mut driver = Driver::battle(QUIET, "", Clock::Turns);
    driver.keys("Up*2 Enter").shows("There is no way there").lacks("ordered");
}

#[test]
fn the_preview_gives_the_odds_and_their_reasons() {
    let mut driver = Driver::battle(DUG_IN, "", Clock::Turns);
    // A rifle is 75% accurate at nine tiles, and low cover stops 70% of that.
    driver.keys("f").shows("23% to hit").shows("75% at range 9").shows("less 70% for cover");
    driver.keys("Esc m Right*9 Down*4").shows("flanks rifleman: 84%").shows("exposed").shows("in the open");
}

#[test]
fn a_blast_preview_names_the_friends_that_it_would_hurt() {
    Driver::battle(DUG_IN, "", Clock::Turns).keys("g Left*8 Down").shows("60 damage to Lind");
}

#[test]
fn holding_fire_holds_it() {
    let mut driver = Driver::battle(DUG_IN, "", Clock::Turns);
    driver.keys("* d d").shows("hold fire").keys("Enter").settle().shows("■ 12").shows("■ 40");
    driver.keys("d Enter").settle().lacks("■ 40");
}

#[test]
fn a_turn_stops_early_on_a_new_contact() {
    let mut driver = Driver::battle(CORNER, "", Clock::Turns);
    driver.keys("Right*4 Down*2 Enter Enter").settle().shows("Contact: rifleman").shows("0:01  turn 2");
}

#[test]
fn auto_pause_is_a_setting() {
    let approach = "Right*4 Down*2 Enter";
    Driver::battle(CORNER, "", Clock::Realtime).keys(approach).wait(2400).shows("PAUSED");
    Driver::battle(CORNER, "", Clock::Realtime)
        .keys("P 3 Esc")
        .keys(approach)
        .wait(2400)
        .shows("spotted")
        .lacks("PAUSED");
}

#[test]
fn a_lost_contact_stays_as_a_ghost_with_its_age() {
    let mut driver = Driver::battle(CORNER, "", Clock::Turns);
    for key in "t Right Right Right Right Down Up Left . .".split(' ') {
        driver.keys(key).settle();
    }
    driver.shows("r?1s").keys("Esc Tab").shows("rifleman, seen 1 s ago");
}

#[test]
fn the_mouse_previews_selects_orders_and_presses_hints() {
    let mut driver = Driver::battle(QUIET, "", Clock::Turns);
    let (lind, goal, go) = (driver.find("Lind"), driver.cell_of((6, 4)), driver.find("Enter go"));
    driver.click(lind).mouse(MouseEventKind::Moved, goal).shows("Lind: move").click(goal).click(go).settle();
    assert_eq!(driver.tile_of('G'), (6, 4));
}

#[test]
fn a_battle_ends_in_a_result_and_restarts_at_once() {
    let mut driver = Driver::new(play(level(&DUG_IN.replace('=', "."), ""), "idle", Clock::Turns));
    let first = driver.keys("Enter").buffer();
    driver.keys("Enter").settle().shows("VICTORY").shows("red: 0 of 1 standing");
    driver.keys("Enter").lacks("VICTORY").keys("Enter").shows("VICTORY");
    assert_eq!(driver.keys("r").buffer(), first);
}

#[test]
fn leaving_a_battle_asks_first_and_stops_the_clock_meanwhile() {
    let mut driver = Driver::battle(QUIET, "", Clock::Realtime);
    driver.keys("Esc").shows("Leave this battle?").wait(9000).keys("Esc").wait(500).shows("0:00");
    driver.keys("Esc 4").shows("Skirmish");
}
