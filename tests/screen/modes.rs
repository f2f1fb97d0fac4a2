//! Each mode, played by keys.

use fireteam::tui::Clock;

use super::driver::Driver;

const YARD: &str = "
    ###############
    #...........#r#
    #.R.........###
    #...........###
    ###############";

#[test]
fn a_point_is_taken_and_its_supply_spent() {
    let keys =
        "mode = 'control'\npoints = [{ at = [7, 2] }]\nblue.base = [1, 1]\nblue.supply = 130\nred.base = [13, 1]";
    let mut driver = Driver::battle(YARD, keys, Clock::Turns);
    driver.shows("$130  A -").keys("$").shows("G gunner     $120").keys("4 $").shows("$10 to spend; 2 of 8");
    driver.keys("1").shows("not enough supply").keys("Tab Enter Enter").settle().shows("Lind joins");
    driver.keys("Enter").settle().shows("Blue takes A").shows("A blue");
}

#[test]
fn the_charge_is_carried_set_and_goes_off() {
    let mut driver = Driver::battle(YARD, "mode = 'demolition'\nsites = [{ at = [7, 2] }]\nfuse = 4", Clock::Realtime);
    driver.shows("Okafor has the charge").shows("R¤").keys("Tab").shows("plant").keys("Enter");
    driver.wait(6000).shows("The charge blows in").settle().shows("The charge went off.");
}

#[test]
fn a_captive_is_spoken_to_and_walked_out() {
    let yard = YARD.replace(".R...", ".R..v");
    let mut driver = Driver::battle(&yard, "mode = 'rescue'\nexits = [{ at = [10, 2] }]", Clock::Realtime);
    driver.shows("Reach the captive").keys("e").shows("talk").keys("Enter").wait(3000).shows("to an exit");
    driver.keys("2 Tab Enter").settle().shows("The captive is safe.");
}

#[test]
fn a_guard_shows_a_cone_and_then_notices_and_calls() {
    let hall = "################ #R...........r.# ################";
    let mut driver = Driver::battle(hall, "red.unaware = true", Clock::Realtime);
    driver.shows("× × × r←").keys("t Right");
    let film: String = (0..60).map(|_| driver.wait(100).text()).collect();
    let order = ["r?", "r!", "Red has raised the alarm"].map(|sign| film.find(sign));
    assert!(order[0].is_some() && order.is_sorted(), "{order:?}");
}

#[test]
fn a_sprint_shows_how_far_it_is_heard() {
    let hall = "################ #R.........#.r.# #..............# ################";
    let mut driver = Driver::battle(hall, "", Clock::Turns);
    driver.keys("m Right").shows("silent").lacks("°").keys("s").shows("noisy").shows("°");
}

#[test]
fn waves_are_counted_down() {
    let keys = "mode = 'survival'\nwaves = [{ units = ['medic'], from = [[11, 3]], within = 5 }]";
    let mut driver = Driver::battle(YARD, keys, Clock::Turns);
    driver.shows("Waves to come: 1").keys("c").wait(6000).shows("The last wave").keys("L").shows("A wave is coming in");
}

#[test]
fn a_squad_that_is_sent_to_a_site_escorts_the_carrier() {
    let ground = "################### #.R.............#r# #.G.............### ###################";
    let mut driver = Driver::battle(ground, "mode = 'demolition'\nsites = [{ at = [14, 1] }]", Clock::Turns);
    driver.keys("* Tab").lacks("only").keys("Enter Enter").settle();
    assert!(driver.tile_of('R').0 > 6 && driver.tile_of('G').0 > 4);
}
