//! The level editor, by the keys and by the mouse.

use std::path::PathBuf;

use crossterm::event::{Event, MouseButton, MouseEventKind};
use fireteam::content::{Kind, Library};
use fireteam::levels::edit;
use fireteam::tui::Start;

use super::driver::{Driver, level_text};
use crate::support::Scratch;

const ROOM: &str = "########### #.R.......# #.........# #.......r.# ###########";

/// A folder with `yard.toml` in it, and the editor open on that. The cursor is at [5, 2].
fn editing(text: impl AsRef<[u8]>) -> (Scratch, Driver) {
    let folder = Scratch::with(&[]);
    folder.write("yard.toml", text);
    let driver = Driver::new(start(&folder));
    (folder, driver)
}

fn start(folder: &Scratch) -> Start {
    Start::Edit(Some(edit::open(&folder.path("yard.toml").to_string_lossy(), &mut Library::default()).unwrap()))
}

fn room() -> (Scratch, Driver) {
    editing(level_text(ROOM, "# Mine."))
}

fn saved_map(folder: &Scratch, driver: &mut Driver) -> String {
    driver.keys("s").shows("Saved");
    folder.read("yard.toml").split("'''").nth(1).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn own_level(driver: &Driver, name: &str) -> PathBuf {
    driver.home.path().join(format!("mods/my-levels/levels/{name}.toml"))
}

fn paste<'a>(driver: &'a mut Driver, text: &str) -> &'a mut Driver {
    driver.send(Event::Paste(text.into()))
}

fn drag(driver: &mut Driver, button: MouseButton, from: (u16, u16), to: (u16, u16)) {
    let (from, to) = (driver.cell_of(from), driver.cell_of(to));
    driver
        .mouse(MouseEventKind::Down(button), from)
        .mouse(MouseEventKind::Drag(button), to)
        .mouse(MouseEventKind::Up(button), to);
}

#[test]
fn a_level_is_drawn_saved_reopened_and_played_with_no_letter_keys() {
    let mut driver = Driver::new(Start::Edit(None));
    driver.keys("Enter 4 Enter Down Enter Tab 4 Left Enter").shows("not saved");
    insta::assert_snapshot!(driver.text());
    driver
        .keys("Esc")
        .shows("not saved")
        .keys("1 Enter")
        .shows("yours")
        .keys("Enter")
        .lacks("not saved")
        .shows("==")
        .shows("G");
    assert!(std::fs::read_to_string(own_level(&driver, "untitled")).unwrap().contains("\"gunner\", at = [11, 9]"));
    let play = driver.keys("0").find("play  ");
    driver
        .click(play)
        .shows("Your squad")
        .shows("gunner")
        .keys("Enter Enter")
        .settle()
        .keys("Esc 4")
        .shows("ready to play");
}

#[test]
fn opening_and_saving_a_level_changes_no_byte() {
    let library = Library::default();
    for name in library.names(Kind::Level) {
        let file = library.named(Kind::Level, &name, None).unwrap();
        let mut driver = Driver::new(Start::Edit(Some(file.clone())));
        paste(driver.keys("s"), "copy").keys("Enter").shows("Saved");
        assert_eq!(std::fs::read_to_string(own_level(&driver, "copy")).unwrap(), file.source.text);
    }
    let mixed = format!("\u{feff}{}", level_text(ROOM, "").replacen('\n', "\r\n", 3));
    let (folder, mut driver) = editing(&mixed);
    driver.keys("Enter u s").shows("Saved");
    assert_eq!(folder.read("yard.toml"), mixed);
}

#[test]
fn a_changed_file_keeps_its_line_ends_and_its_mark() {
    let text = format!("\u{feff}{}", level_text(ROOM, "# Mine.").replace('\n', "\r\n"));
    let (folder, mut driver) = editing(&text);
    driver.keys("Up Enter s");
    assert_eq!(folder.read("yard.toml"), text.replacen("#.........#", "#....#....#", 1));
}

#[test]
fn the_keys_paint_draw_fill_and_mirror() {
    let (folder, mut driver) = room();
    driver.keys("7 Space Left Left Space");
    assert_eq!(saved_map(&folder, &mut driver), "########### #.........# #..~~~....# #.........# ###########");
    driver.keys("u m m m 4 l Enter Up Enter");
    assert_eq!(saved_map(&folder, &mut driver), "########### #..=......# #..=...=..# #......=..# ###########");
    driver.keys("u m 2 o Enter Down*2 Right*2 Enter Up Left 6 f Enter");
    assert_eq!(saved_map(&folder, &mut driver), "########### #..###....# #..#*#....# #..###....# ###########");
    driver.keys("u u y");
    assert_eq!(saved_map(&folder, &mut driver), "########### #..###....# #..#.#....# #..###....# ###########");
}

#[test]
fn the_mouse_paints_draws_erases_and_moves() {
    let (folder, mut driver) = room();
    let water = driver.find("water");
    drag(driver.click(water), MouseButton::Left, (3, 2), (7, 2));
    drag(&mut driver, MouseButton::Right, (5, 2), (6, 2));
    let block = driver.find("block");
    drag(driver.click(block), MouseButton::Left, (8, 1), (9, 2));
    drag(&mut driver, MouseButton::Left, (2, 1), (1, 3));
    assert_eq!(saved_map(&folder, &mut driver), "########### #.......~~# #..~~..~~~# #.........# ###########");
    assert!(folder.read("yard.toml").contains("at = [1, 3]"));
    drag(&mut driver, MouseButton::Left, (1, 3), (1, 3));
    let onward = driver.find("›");
    driver.click(onward).shows("blue scout");
}

#[test]
fn soldiers_patrols_and_objectives_are_placed_and_filled_in() {
    let (folder, mut driver) = room();
    driver.keys("m Tab 3 Left Enter m m m t Left Down Enter Esc Up Right . d Down Enter");
    paste(&mut driver, "Ada\u{1b}").keys("Bksp Enter Esc Tab Tab 2 Right Enter").shows("mode is now demolition");
    driver
        .keys("e Down*5 Enter 9 x Enter")
        .shows("whole number")
        .keys("Bksp 0 Enter Down*2 Right Down Right Esc s")
        .shows("ready to play");
    insta::assert_snapshot!(folder.read("yard.toml"));
}

#[test]
fn a_form_changes_only_what_it_is_told_to() {
    let text = level_text(ROOM, "red.ai = 'turtle:veteran'\nbriefing = '''\nGo.\n'''");
    let (folder, mut driver) = editing(&text);
    driver.keys("e Down Enter Enter").lacks("not saved").keys("Up*4 Del Esc s");
    assert!(folder.read("yard.toml").contains("red.ai = \"balanced:veteran\""));
}

#[test]
fn faults_show_as_they_are_made_and_an_unfinished_level_is_saved() {
    let (folder, mut driver) = room();
    driver.keys("Up l Enter Down*2 Enter").shows("1 warning").shows("unreachable");
    driver.keys("Right*3 b Enter").shows("1 error").shows("inside a wall").keys("p").shows("Faults");
    driver.keys("Esc Home ! Esc").shows("[8, 3] red rifleman").keys("x").shows("Red has no soldiers");
    driver.keys("s").shows("does not play yet");
    Driver::new(start(&folder)).shows("1 error").keys("Tab Tab Left Enter").shows("ready to play");
}

#[test]
fn a_ragged_map_and_a_stray_soldier_can_be_mended() {
    let (_folder, mut driver) =
        editing(level_text(ROOM, "").replacen("#.........#", "#..病.....#", 1).replace("[8, 3]", "[80, -3]"));
    driver.shows("errors").keys("Up Left*2 x Up Right*9 g Left Down Down Enter").shows("ready to play");
}

#[test]
fn what_is_not_a_level_is_refused_with_its_place() {
    let folder = Scratch::with(&[("broken.toml", "map = [\n"), ("mapless.toml", "name = 'a'")]);
    folder.fails("edit broken.toml", 1, "broken.toml:");
    folder.fails("edit mapless.toml", 1, "`map`");
    folder.fails("edit markte", 1, "did you mean `market`");
    folder.fails("edit new.toml", 1, "needs a terminal");
    assert!(!folder.path("new.toml").exists());
}

#[test]
fn leaving_asks_first_and_loses_only_what_it_is_told_to() {
    let (folder, mut driver) = room();
    let before = folder.read("yard.toml");
    driver
        .keys("Enter Esc")
        .shows("Leave the editor?")
        .keys("Esc")
        .shows("not saved")
        .wait(3000)
        .keys("q 2")
        .shows("Begin from");
    assert_eq!(folder.read("yard.toml"), before);
    driver.another(start(&folder)).lacks("not saved").keys("Enter Esc Enter").shows("Begin from");
    assert_ne!(folder.read("yard.toml"), before);
}

#[test]
fn unsaved_work_comes_back_after_a_signal_a_crash_or_a_kill() {
    let endings: [fn(Driver); 3] = [
        |mut driver| driver.keys("Space Left").app.close().unwrap(),
        |driver| {
            let crash = std::panic::AssertUnwindSafe(move || {
                let _open = driver;
                std::panic::resume_unwind(Box::new(()))
            });
            assert!(std::panic::catch_unwind(crash).is_err());
        },
        |mut driver| _ = driver.wait(2500),
    ];
    for end in endings {
        let (folder, mut driver) = room();
        let (before, witness) = (folder.read("yard.toml"), driver.another(Start::Menu));
        driver.keys("7 Enter");
        end(driver);
        assert_eq!(folder.read("yard.toml"), before);
        witness
            .another(start(&folder))
            .shows("are back")
            .shows("· ~~")
            .keys("u")
            .lacks("not saved")
            .app
            .close()
            .unwrap();
        witness.another(start(&folder)).lacks("are back");
    }
}

#[test]
fn another_programs_changes_and_other_files_are_not_written_over_unasked() {
    let (folder, mut driver) = room();
    let theirs = level_text(ROOM, "name = 'Theirs'");
    folder.write("yard.toml", &theirs);
    driver.keys("7 Enter s").shows("The file has changed").keys("Enter").shows("Theirs").keys("u").shows("· ~~");
    assert_eq!(folder.read("yard.toml"), theirs);

    folder.write("other.toml", "precious");
    paste(driver.keys("S"), "../up").keys("Enter").shows("A name is made of").keys("Esc S");
    paste(&mut driver, "Other").keys("Enter").shows("Replace it?");
    assert_eq!(folder.read("other.toml"), "precious");
    driver.keys("2").shows("Saved");
    assert!(folder.read("other.toml").contains('~') && folder.read("yard.toml") == theirs);
}

#[test]
fn recovered_work_is_not_saved_unasked_over_a_file_that_has_changed_since() {
    let (folder, mut driver) = room();
    driver.keys("7 Enter").app.close().unwrap();
    let theirs = level_text(ROOM, "name = 'Theirs'");
    folder.write("yard.toml", &theirs);
    driver.another(start(&folder)).shows("are back").app.close().unwrap();
    let mut later = driver.another(start(&folder));
    later.keys("s").shows("The file has changed");
    assert_eq!(folder.read("yard.toml"), theirs);
    later.keys("2").shows("Saved");
    assert!(folder.read("yard.toml").starts_with("map") && folder.read("yard.toml").contains('~'));
}

#[test]
fn a_save_that_fails_says_why_and_keeps_the_work() {
    let (folder, mut driver) = room();
    let mut permissions = std::fs::metadata(folder.path("yard.toml")).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(folder.path("yard.toml"), permissions).unwrap();
    driver.keys("Enter Esc Enter").shows("read-only").keys("Esc").shows("not saved").shows("ready to play");
}

#[test]
fn the_draft_is_what_is_played_and_the_editor_outlasts_a_take_over() {
    let (_folder, mut driver) = room();
    driver.keys("7 Enter w").shows("~~").keys("Space t 1").shows("~~").keys("Esc 4").shows("not saved").shows("tools");
}

#[test]
fn the_win_rate_is_of_the_level_as_it_stands() {
    let (_folder, mut driver) = editing(level_text(ROOM, "blue.ai = 'rush'\nred.ai = 'idle'\ntime_limit = 20"));
    driver.keys("r").shows("Blue wins 100%").shows("in 50 matches").shows("rush:regular against idle");
    driver.keys("Enter").lacks("Blue wins");
}

#[test]
fn the_overlays_show_sight_cover_and_what_red_sees() {
    let text = level_text("############# #R.#....=...# #..#*.....r.# #############", "");
    let mut driver = Driver::open(start(&Scratch::with(&[("yard.toml", &text)])), Library::default(), "theme = 'none'");
    let mut shown = || {
        driver
            .keys("v")
            .text()
            .lines()
            .map(|row| row.chars().take(53).collect::<String>())
            .filter(|row| row.contains(['█', ':']))
            .collect::<Vec<_>>()
            .join("\n")
    };
    insta::assert_snapshot!([shown(), shown(), shown()].join("\n"));
}

#[test]
fn a_paste_is_never_taken_for_keys() {
    let (_folder, mut driver) = room();
    let before = driver.text();
    assert_eq!(paste(&mut driver, "7x\rq2").text(), before);
}
