//! Random keys, clicks, pastes and resizes, through every screen.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use fireteam::content::Library;
use fireteam::grid::Size;
use fireteam::levels::generate::Recipe;
use fireteam::sim::Mode;
use fireteam::tui::{Clock, Start};
use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use strum::IntoEnumIterator;

use super::{Case, Dice, Long, series, shipped_level};
use crate::screen::driver::{Driver, key, play};

const EVENTS_A_CASE: u32 = 400;
const USUAL_KEYS: &str = "Enter Enter Enter Enter Esc Tab BackTab Space Up Down Down Left Right Right Home End PgUp PgDn Bksp Del 0 0 1 2 3 4 5 6 7 8 9 F2 F5";
const PASTES: [&str; 6] =
    ["", "plain words", "../../up", "two\nlines\r\n", "\u{1b}[2J\u{7}\u{202e}", "病院の長い名前 e\u{301}"];
const SETTINGS: [&str; 4] = ["", "theme = 'light'", "theme = 'none'", "theme = 'sixteen'\nascii = true"];

fn any_start(dice: &mut Dice) -> Start {
    let level = if dice.random_bool(0.3) {
        shipped_level(dice)
    } else {
        let (mode, size) = (Mode::iter().choose(dice).unwrap(), Some(Size::new(21, 15)));
        Recipe { mode, seed: dice.random_range(0..1000), size, units: Some(2), squad: Vec::new() }.file().unwrap()
    };
    match dice.random_range(0..11) {
        0 => play(level, "rush", Clock::Turns),
        1 => play(level, "balanced", Clock::Realtime),
        2 | 3 => Start::Watch { level: Some(level), players: [None, None], seed: Some(1) },
        4 | 5 => Start::Edit(Some(level)),
        _ => Start::Menu,
    }
}

fn any_event((width, height): (u16, u16), dice: &mut Dice) -> (&'static str, Event) {
    use MouseEventKind::*;
    let modifiers = *[KeyModifiers::SHIFT, KeyModifiers::ALT]
        .choose(dice)
        .filter(|_| dice.random_bool(0.08))
        .unwrap_or(&KeyModifiers::NONE);
    let press = |code| Event::Key(KeyEvent::new(code, modifiers));
    match dice.random_range(0..100) {
        0..42 => ("keys", press(key(USUAL_KEYS.split(' ').choose(dice).unwrap()).code)),
        42..62 => ("keys", press(KeyCode::Char(dice.random_range('a'..='z')))),
        62..72 => ("keys", press(KeyCode::Char(dice.random_range('!'..='~')))),
        72 => {
            ("keys", press(KeyCode::Char(*['ㅂ', 'й', '病', '\u{301}', '\u{9b}', dice.random()].choose(dice).unwrap())))
        }
        73 => ("keys", press(KeyCode::F(dice.random_range(1..=12)))),
        74..94 => {
            let (left, right) = (MouseButton::Left, MouseButton::Right);
            let kinds = [
                Down(left),
                Down(left),
                Down(left),
                Down(right),
                Drag(left),
                Drag(right),
                Up(left),
                Moved,
                ScrollUp,
                ScrollDown,
            ];
            // The hint bar is all buttons. A terminal that has just shrunk may report a cell that is gone.
            let row = if dice.random_bool(0.15) { height - 1 } else { dice.random_range(0..=height) };
            let (kind, column) = (*kinds.choose(dice).unwrap(), dice.random_range(0..=width));
            ("mouse events", Event::Mouse(MouseEvent { kind, column, row, modifiers }))
        }
        94..96 => ("pastes", Event::Paste(PASTES.choose(dice).unwrap().repeat(*[1, 1, 300].choose(dice).unwrap()))),
        _ => {
            let sizes = [
                (80, 24),
                (80, 24),
                (dice.random_range(1..170), dice.random_range(1..50)),
                (dice.random_range(1..12), dice.random_range(1..8)),
            ];
            let (width, height) = *sizes.choose(dice).unwrap();
            ("resizes", Event::Resize(width, height))
        }
    }
}

fn fidget(case: &mut Case<'_>) {
    let mut driver =
        Driver::open(any_start(&mut case.dice), Library::default(), SETTINGS.choose(&mut case.dice).unwrap());
    let mut size = (80, 24);
    for _ in 0..EVENTS_A_CASE {
        let Some(screen) = driver.app.screen_name() else {
            driver.app.close().unwrap();
            (driver, size) = (driver.another(any_start(&mut case.dice)), (80, 24));
            continue;
        };
        let (kind, event) = any_event(size, &mut case.dice);
        case.show(format_args!("{screen}: {event:?}"));
        case.count(kind);
        case.count("events");
        case.count(format_args!("on {screen}"));
        if let Event::Resize(width, height) = event {
            size = (width, height);
            driver.resize(width, height);
        }
        driver.send(event).wait(*[0, 0, 0, 50, 300, 2000].choose(&mut case.dice).unwrap());
        let buffer = driver.buffer();
        assert!(
            buffer.content.iter().all(|cell| !cell.symbol().contains(char::is_control)),
            "a control character is drawn"
        );
    }
    driver.app.close().unwrap();
}

#[test]
fn no_input_breaks_any_screen() {
    series("monkey", 2, Long::Cases(260), fidget);
}
