//! Taking over one soldier, on both clocks.

use fireteam::tui::Clock;

use super::driver::Driver;

const HALL: &str = "
    ########################
    #....................#r#
    #....................###
    #.R..................###
    #....................###
    #....................###
    ########################";

const RANGE: &str = "
    ############
    #.......r..#
    #.R........#
    #.........s#
    ############";

#[test]
fn on_the_turn_clock_time_moves_only_while_you_act() {
    let mut driver = Driver::battle(HALL, "", Clock::Turns);
    driver.keys("t").wait(5000).shows("0:00");
    for (key, tile) in [("Right", (3, 3)), ("PgUp", (4, 2)), ("PgDn", (5, 3)), ("End", (4, 4)), ("Home", (3, 3))] {
        assert_eq!(driver.keys(key).settle().tile_of('R'), tile);
    }
    driver.wait(60_000).shows("0:02");
}

#[test]
fn a_held_key_does_not_queue_steps() {
    let mut driver = Driver::battle(HALL, "", Clock::Turns);
    driver.keys("t");
    for _ in 0..20 {
        driver.keys("Right").wait(33);
    }
    let released = driver.tile_of('R').0;
    assert!(released > 5 && driver.settle().tile_of('R').0 <= released + 1);
}

#[test]
fn in_real_time_one_press_keeps_going_just_as_a_held_key_does() {
    let [mut tapped, mut held] = [(); 2].map(|()| Driver::battle(HALL, "", Clock::Realtime));
    tapped.keys("t Right").wait(500 + 45 * 33);
    held.keys("t Right").wait(500);
    for _ in 0..45 {
        held.keys("Right").wait(33);
    }
    assert_eq!([tapped.tile_of('R'), held.tile_of('R')], [(8, 3); 2]);
    assert_eq!(held.keys(".").wait(2000).tile_of('R'), (8, 3));
}

#[test]
fn a_press_replaces_the_last_and_shows_before_the_next_tick() {
    let mut driver = Driver::battle(HALL, "", Clock::Realtime);
    driver.keys("t").wait(110).keys("Down Left Up").shows("R↑");
    assert_eq!(driver.wait(2000).tile_of('R'), (2, 1));
}

#[test]
fn walking_into_a_wall_only_turns_you() {
    let mut driver = Driver::battle(HALL, "", Clock::Turns);
    driver.keys("t Left").settle().keys("Up").settle().keys("Left").settle().shows("R←").lacks("cannot");
}

#[test]
fn on_the_turn_clock_fire_is_one_shot() {
    let mut driver = Driver::battle(RANGE, "", Clock::Turns);
    driver.keys("t").shows("% to hit").keys("Enter").settle().shows("■ 11").keys("Enter").settle().shows("■ 10");
}

#[test]
fn in_real_time_fire_toggles_and_moves_on_to_the_next_target() {
    let mut driver = Driver::battle(RANGE, "", Clock::Realtime);
    driver.keys("t").wait(2000).shows("■ 12").keys("Tab").shows("sniper").keys("Enter").wait(900).keys("Enter");
    driver.wait(2000).shows("■ 11").keys("Enter").settle().shows("VICTORY");
}

#[test]
fn you_keep_facing_the_locked_target() {
    Driver::battle(RANGE, "", Clock::Realtime).keys("t Left").wait(1500).shows("R→");
}

#[test]
fn a_grenade_is_aimed_and_thrown() {
    let mut driver = Driver::battle(RANGE, "", Clock::Turns);
    driver.keys("t g").shows("90 damage to rifleman").keys("Enter").settle().lacks("grenade x1");
    for _ in 0..4 {
        driver.keys(".").settle();
    }
    driver.shows("10% health");
}

#[test]
fn the_squad_follows_the_steered_soldier() {
    let mut driver = Driver::battle(
        &HALL.replacen("#....................###\n    #####", "#G...................###\n    #####", 1),
        "",
        Clock::Realtime,
    );
    driver.keys("t Right").wait(12_000);
    assert!(driver.tile_of('G').0 > 14, "{}", driver.text());
}

#[test]
fn the_cursor_shows_on_a_wall() {
    Driver::battle(HALL, "", Clock::Turns).keys("t p Left*3").shows("[]- R→");
}

#[test]
fn changing_pace_does_not_undo_a_stop() {
    let mut driver = Driver::battle(HALL, "", Clock::Realtime);
    let stopped = driver.keys("t Right").wait(700).keys(". s").wait(600).tile_of('R');
    assert_eq!(driver.wait(1500).tile_of('R'), stopped);
}
