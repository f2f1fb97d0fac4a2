//! Every screen draws, whatever the size, the theme, the names or the keys.

use crossterm::event::{Event, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind};
use fireteam::content::{File, Kind, Library};
use fireteam::levels::generate::Recipe;
use fireteam::sim::Mode;
use fireteam::tui::{Clock, Start};
use proptest::prelude::*;
use ratatui::buffer::Cell;
use ratatui::style::Color;
use strum::IntoEnumIterator;

use super::driver::{Driver, key, level, level_text, play};

const DUEL: &str = "
    ###########
    #.R..=....#
    #.G....r..#
    ###########";

/// Calls `check` on each screen and box of the game.
fn tour(settings: &str, mut check: impl FnMut(&mut Driver)) {
    let mut menus = Driver::open(Start::Menu, Library::default(), settings);
    for keys in [
        "Down",
        "?",
        "Esc @Load",
        "Esc @Replays",
        "Esc @Mods",
        "Esc @Settings",
        "Esc @Manual",
        "Esc @Companion",
        "Esc @Watch",
        "Enter",
        "v o",
        "Esc Esc 4 Left",
        "Enter",
        "Enter",
        "z o s Tab",
    ] {
        check(menus.keys(keys));
    }
    let mut editor = Driver::open(Start::Edit(None), Library::default(), settings);
    for keys in
        ["Down", "Up Enter m o Enter Home", "Enter v", "v Tab Enter", "v Enter", "Esc e", "Down Enter", "Esc Esc Esc"]
    {
        check(editor.keys(keys));
    }
    let (_mod, mut story) = super::campaign::against_pushovers(settings);
    for keys in ["1", "q q", "Esc 4 Down*6 Enter", "Esc Esc 3", "Enter", "Enter", "Esc Esc 2", "Enter", "Enter"] {
        check(story.keys(keys));
    }
    check(story.turns_until("VICTORY"));
    for keys in ["Enter", "Enter", "Enter"] {
        check(story.keys(keys));
    }
    let mut battle = Driver::open(play(level(DUEL, ""), "idle", Clock::Turns), Library::default(), settings);
    for keys in ["Enter", "g", "0", "Esc Esc ?", "Esc L", "Esc P", "Esc C", "Esc Esc", "Esc t", "p", "Esc c Enter"] {
        check(battle.keys(keys));
    }
    check(battle.wait(900));
    check(battle.settle().shows("VICTORY"));
    for keys in [
        "Esc",
        "d",
        "2",
        "3",
        "4",
        "5",
        "6",
        "1 Enter",
        "l",
        "1",
        "i",
        "Right",
        "Right",
        "Right",
        "Right",
        "PgUp PgUp",
        "t",
    ] {
        check(battle.keys(keys));
    }
    for keys in ["Esc k", "Enter", "Enter q Esc q 4", "Del"] {
        check(battle.keys(keys));
    }
}

#[test]
fn every_screen_draws_at_every_size() {
    let small = (1..=7).flat_map(|width| (1..=6).map(move |height| (width, height)));
    let odd = [
        (1, 50),
        (2, 24),
        (120, 1),
        (80, 2),
        (80, 3),
        (80, 4),
        (20, 8),
        (33, 9),
        (45, 13),
        (50, 17),
        (110, 30),
        (200, 60),
    ];
    tour("", |driver| {
        for (width, height) in small.clone().chain(odd).chain([(80, 24)]) {
            assert_eq!(driver.resize(width, height).buffer().area.as_size(), (width, height).into());
        }
    });
}

#[test]
fn without_colour_no_cell_has_any() {
    tour("theme = 'none'", |driver| {
        assert!(driver.buffer().content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    });
}

#[test]
fn in_256_colours_every_cell_can_be_read_whatever_the_terminals_palette() {
    let brightness = |colour| match colour {
        Color::Indexed(grey @ 232..) => 8 + 10 * (i32::from(grey) - 232),
        Color::Indexed(cube @ 16..) => {
            let level = |step: u8| [0, 95, 135, 175, 215, 255][usize::from((cube - 16) / step % 6)];
            (3 * level(36) + 6 * level(6) + level(1)) / 10
        }
        other => panic!("{other} is the terminal's own"),
    };
    for theme in ["dark", "light", "colour_blind"] {
        tour(&format!("theme = '{theme}'"), |driver| {
            let buffer = driver.buffer();
            let is_faint = |cell: &&Cell| {
                let contrast = (brightness(cell.fg) - brightness(cell.bg)).abs();
                cell.fg == cell.bg || cell.symbol().contains(char::is_alphanumeric) && contrast < 45
            };
            assert_eq!(buffer.content.iter().find(is_faint), None, "{theme}\n{}", driver.text());
        });
    }
}

#[test]
fn the_plainest_terminal_gets_sixteen_colours_and_ascii() {
    tour("theme = 'sixteen'\nascii = true", |driver| {
        let is_basic = |colour| !matches!(colour, Color::Indexed(_) | Color::Rgb(..) | Color::Reset);
        let buffer = driver.buffer();
        let odd = buffer.content.iter().find(|cell| !is_basic(cell.fg) || !is_basic(cell.bg) || cell.fg == cell.bg);
        assert_eq!(odd, None, "{}", driver.text());
        assert!(driver.text().is_ascii() && !driver.text().contains("???"), "{}", driver.text());
    });
}

#[test]
fn wide_long_and_control_laden_names_keep_the_layout() {
    let name = r#""病院の長い長い長い長い名前\u001b[31m\n\t""#;
    let text = level_text(DUEL, &format!("name = {name}\nbriefing = {name}")).replacen(
        "facing",
        &format!("name = {name}, facing"),
        1,
    );
    let mut driver = Driver::new(play(File::from_text(Kind::Level, "wide", &text), "idle", Clock::Turns));
    let plain = Driver::battle(DUEL, "", Clock::Turns).find("R ■");
    for _ in 0..2 {
        assert!(!driver.text().replace('\n', "").contains(char::is_control));
        driver.keys("Enter").shows("病");
    }
    assert_eq!(driver.find("R ■"), plain);
}

#[test]
fn a_released_key_does_nothing() {
    let mut driver = Driver::new(Start::Menu);
    driver.send(Event::Key(KeyEvent { kind: KeyEventKind::Release, ..key("Enter") })).shows("Quit");
}

fn chord(modifiers: KeyModifiers, name: &str) -> Event {
    Event::Key(KeyEvent { modifiers, ..key(name) })
}

#[test]
fn ctrl_c_quits_under_caps_lock_or_another_layout_and_no_later_key_undoes_that() {
    for letter in ["c", "C", "\u{441}"] {
        let mut driver = Driver::new(Start::Menu);
        driver.app.handle(&chord(KeyModifiers::CONTROL, letter));
        driver.app.handle(&Event::Key(key("?")));
        assert!(!driver.app.is_open(), "{letter}");
    }
}

#[test]
fn alt_gr_types_ctrl_h_erases_and_a_stray_shift_is_passed_over() {
    let (mut driver, both) = (Driver::new(Start::Edit(None)), KeyModifiers::CONTROL | KeyModifiers::ALT);
    driver.keys("Enter S a").send(chord(both, "@")).send(chord(both, "x")).keys("b c d").shows("a@bcd");
    driver.send(chord(KeyModifiers::CONTROL, "h")).send(chord(KeyModifiers::SHIFT, "Bksp")).shows("a@b ");
}

#[test]
fn the_camera_follows_the_cursor_and_marks_what_it_leaves_behind() {
    let corridor = format!("{0}\n#R{1}#r#\n{0}", "#".repeat(50), ".".repeat(45));
    let mut driver = Driver::battle(&corridor, "", Clock::Turns);
    driver.shows("R→").keys("Right*40").lacks("R→").shows("│←R");
    driver.keys("z").shows("#R".replace('#', "█").as_str());
}

const KEYS: &str = "Enter Enter Enter Esc Tab Tab BackTab Space Up Down Left Right Home PgDn Bksp 0 1 2 3 9 m s a h f p e l x g k n b j i w y d u * , ] t t . r $ + - c z o v L C M T S F5 ?";

proptest! {
    #![proptest_config(ProptestConfig { cases: 15, rng_seed: prop::test_runner::RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_run_of_keys_and_clicks_breaks_a_battle(
        mode in prop::sample::select(Mode::iter().collect::<Vec<_>>()),
        size in (1..120u16, 1..40u16),
        steps in prop::collection::vec((prop::sample::select(KEYS.split(' ').collect::<Vec<_>>()), 0..12u8, 0..120u16, 0..40u16), 150),
    ) {
        let level = Recipe { mode, seed: size.0.into(), ..Recipe::default() }.file().unwrap();
        let mut driver = Driver::new(play(level, "rush", Clock::Turns));
        driver.resize(size.0, size.1).keys("Enter");
        for (key, gesture, x, y) in steps {
            let kinds = [MouseEventKind::Down(MouseButton::Left), MouseEventKind::Moved, MouseEventKind::ScrollDown];
            match kinds.get(usize::from(gesture)) {
                Some(kind) => driver.mouse(*kind, (x % size.0, y % size.1)),
                None => driver.keys(key).wait(400),
            };
        }
        prop_assert_eq!(driver.buffer().area.width, size.0);
    }
}

const SPECTATOR_KEYS: &str = "i i i l l 1 2 4 6 7 9 Enter Enter Esc Tab BackTab Space Up Down Down Left Right Right Home End PgUp PgDn s v b x , . < > > [ ] z o d t r 0";

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: prop::test_runner::RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_run_of_keys_and_clicks_breaks_a_spectators_screen(
        mode in prop::sample::select(Mode::iter().collect::<Vec<_>>()),
        size in (1..130u16, 1..40u16),
        steps in prop::collection::vec((prop::sample::select(SPECTATOR_KEYS.split(' ').collect::<Vec<_>>()), 0..8u8, 0..130u16, 0..40u16), 100),
    ) {
        let level = Recipe { mode, seed: size.0.into(), ..Recipe::default() }.file().unwrap();
        let mut driver = Driver::new(Start::Watch { level: Some(level), players: [None, None], seed: Some(1) });
        driver.resize(size.0, size.1).keys("l 1 i");
        for (key, gesture, x, y) in steps {
            if gesture == 0 { driver.click((x % size.0, y % size.1)) } else { driver.keys(key).wait(200) };
        }
        prop_assert_eq!(driver.buffer().area.width, size.0);
    }
}
