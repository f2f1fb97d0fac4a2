//! Settings, the list of contacts and the field manual.

use std::fs;

use fireteam::content::Library;
use fireteam::tui::{Clock, Start, Wake};
use ratatui::style::Color;

use super::driver::{Driver, level, play};
use super::studio::APART;

fn menu(settings: &str) -> Driver {
    Driver::open(Start::Menu, Library::default(), settings)
}

fn battle(picture: &str, settings: &str) -> Driver {
    let mut driver = Driver::open(play(level(picture, ""), "idle", Clock::Turns), Library::default(), settings);
    driver.keys("Enter");
    driver
}

fn written(driver: &Driver) -> String {
    fs::read_to_string(driver.home.path().join("settings.toml")).unwrap()
}

#[test]
fn a_change_takes_effect_at_once_lasts_and_keeps_the_files_comments() {
    let mut driver = menu("# mine\nspeed = 2 # brisk\n\n[keys]\n# left hand\nZoom = 'Z'\n");
    let dark = driver.buffer()[(0, 0)].bg;
    assert_ne!(driver.keys("@Settings Right").shows("light").buffer()[(0, 0)].bg, dark);
    driver.keys("Down*3 Right Down*7 Enter").shows("press a key").keys("é");
    assert_eq!(
        written(&driver),
        "# mine\nspeed = 4.0 # brisk\ntheme = \"light\"\n\n[keys]\n# left hand\nZoom = 'Z'\nmove = \"é\"\n"
    );
    let mut later = driver.another(play(level(APART, ""), "idle", Clock::Turns));
    later.keys("Enter").shows("4x").keys("0").shows("é").keys("Esc F2 Down*10 Bksp");
    assert!(!written(&driver).contains("move"));
}

#[test]
fn broken_settings_are_located_and_never_overwritten() {
    let cases = [
        ("thme = 'light'", "settings.toml:1:1", "did you mean `theme`?"),
        ("\ntheme = 'lihgt'", "settings.toml:2:9", "did you mean `light`?"),
        ("speed = 3", "settings.toml:1:9", "use 0.25"),
        ("auto_pause = ['contcat']", "settings.toml:1:15", "did you mean `contact`?"),
        ("keys.grenad = 'g'", "settings.toml:1:6", "did you mean `grenade`?"),
        ("keys.zoom = 'Spaec'", "settings.toml:1:13", "did you mean `space`?"),
        ("keys.zoom = 'm'", "settings.toml:1:13", "`zoom` cannot have m: that is the key for `move`"),
        ("keys.zoom = ['Z', 'enter']", "settings.toml:1:19", "that is the key for confirming"),
        ("theme = ", "settings.toml:1", "error"),
    ];
    for (text, place, advice) in cases {
        let mut driver = menu(text);
        driver.shows("The settings do not load").shows(place).shows(advice);
        driver
            .keys("Esc @Settings Right")
            .shows("light")
            .shows("only until you quit")
            .keys("Down Right Up")
            .shows("light");
        assert_eq!(written(&driver), text);
    }
}

#[test]
fn a_clashing_key_is_named_and_refused_but_keys_may_be_swapped_or_shared_between_screens() {
    let mut driver = menu("");
    driver.keys("@Settings Down*10 Enter g").shows("cannot have g: that is the key for `grenade`");
    assert_eq!(written(&driver), "");
    menu("keys = { move = 'g', grenade = 'm', inspect = 'a' }").lacks("do not load");
}

#[test]
fn a_file_from_windows_in_another_case_gives_the_same_settings() {
    let [mut clean, mut odd] =
        ["theme = 'light'\nkeys.log = 'F7'\n", "\u{feff}theme = ' Light '\r\nkeys.Log = ' f7'\r\n"]
            .map(|text| battle(APART, text));
    assert_eq!(clean.keys("0 Up*9").buffer(), odd.keys("0 Up*9").shows("F7").buffer());
}

#[test]
fn no_color_is_respected_unless_a_theme_is_named() {
    for (text, is_plain) in [("", true), ("theme = 'dark'", false)] {
        let mut driver = Driver::at_home(menu(text).home.clone(), Start::Menu, Library::default(), true);
        assert_eq!(driver.buffer().content.iter().all(|cell| cell.fg == Color::Reset), is_plain);
    }
}

#[test]
fn letters_of_other_layouts_act_as_the_keys_that_they_sit_on() {
    for (typed, latin) in [("ㅅ", "t"), ("е", "t"), ("ㅖ", "P")] {
        assert_eq!(battle(APART, "").keys(typed).text(), battle(APART, "").keys(latin).text());
        assert_ne!(battle(APART, "").keys(typed).text(), battle(APART, "").text());
    }
    battle(APART, "keys.log = 'ㅅ'").keys("ㅅ").shows("Log");
}

#[test]
fn what_pauses_the_clock_is_kept() {
    let mut driver = battle(APART, "auto_pause = []");
    driver.keys("P 2");
    assert_eq!(written(&driver).trim(), "auto_pause = [\"grenade\"]");
}

#[test]
fn with_reduced_motion_nothing_moves_between_ticks() {
    let pictures = |settings| {
        let mut driver = battle("################ #.R..........g.# ################", settings);
        driver.keys("c");
        let film: Vec<_> = (0..100).map(|_| (driver.wait(20).buffer(), driver.app.wake())).collect();
        assert!(film.iter().all(|(_, wake)| *wake != Wake::OnInput));
        film.chunk_by(|a, b| a.0 == b.0).count()
    };
    assert!(pictures("auto_pause = []\nreduced_motion = true") <= 21);
    assert!(pictures("auto_pause = []\nreduced_motion = true") < pictures("auto_pause = []"));
}

#[test]
fn contacts_are_listed_by_distance_and_bearing_and_can_be_jumped_to() {
    let mut driver = battle("############## #.R......g.#s# #.M...r....### ##############", "");
    driver
        .keys("C")
        .shows("from Okafor")
        .shows("1 east 4")
        .shows("Red rifleman")
        .shows("2 east 7")
        .shows("3 south 1")
        .lacks("sniper");
    driver.keys("2").shows("gunner").shows("Enter fire");
}

#[test]
fn the_field_manual_has_a_mods_figures() {
    let folder = crate::support::Scratch::with(&[
        ("mod.toml", ""),
        ("rules.toml", "combat.bleed_out = 77\nweapon.rifle.magazine = 61"),
    ]);
    let mut library = Library::default();
    library.enable(&folder.path("")).unwrap();
    Driver::open(Start::Menu, library, "")
        .resize(104, 120)
        .keys("@Manual")
        .shows("dies in 77 s")
        .shows("61 rounds")
        .shows("R rifleman");
}

#[test]
fn the_manuals_example_loads() {
    let example =
        include_str!("../../docs/playing.md").split("# settings.toml").nth(1).unwrap().split("```").next().unwrap();
    battle(APART, example).keys("G").shows("grenade").lacks("do not load");
}
