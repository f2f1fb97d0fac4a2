//! The real program in a pseudo-terminal.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use fireteam::saves::{Save, Store};
use fireteam::tui::Clock;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use vt100::{MouseProtocolMode, Screen};

use super::driver::{PATIENCE, level, play};

fn command(home: &std::path::Path) -> CommandBuilder {
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_fireteam"));
    command.args(["play", "depot"]);
    command.env("FIRETEAM_HOME", home);
    command
}

struct Session {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    /// The terminal's modes before the game began.
    modes: String,
    home: tempfile::TempDir,
}

impl Session {
    /// A battle, waiting for its first orders.
    fn new() -> Self {
        Self::of(command)
    }

    fn of(command: fn(&std::path::Path) -> CommandBuilder) -> Self {
        let mut session = Self::spawn(command);
        session.answer("Enter begin", "\r");
        session.until(is_in_battle);
        session
    }

    fn spawn(command: fn(&std::path::Path) -> CommandBuilder) -> Self {
        let home = tempfile::tempdir().unwrap();
        let pair = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() }).unwrap();
        let modes = format!("{:?}", pair.master.get_termios());
        let child = pair.slave.spawn_command(command(home.path())).unwrap();
        let (mut reader, (sender, output)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes) {
                sender.send(bytes[..count].to_vec()).unwrap_or_default();
            }
        });
        let (keyboard, parser) = (pair.master.take_writer().unwrap(), vt100::Parser::default());
        Self { child, master: pair.master, keyboard, output, parser, modes, home }
    }

    /// Waits for some words, and then types.
    fn answer(&mut self, words: &str, keys: &str) {
        self.until(|screen| screen.contents().contains(words));
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    fn until(&mut self, holds: impl Fn(&Screen) -> bool) {
        while !holds(self.parser.screen()) {
            let bytes =
                self.output.recv_timeout(PATIENCE).unwrap_or_else(|_| panic!("{}", self.parser.screen().contents()));
            self.parser.process(&bytes);
        }
    }

    fn signal(&self, name: &str) {
        let command = format!("kill -{name} {}", self.child.process_id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &command]).status().unwrap().success());
    }

    fn expect_clean_exit(mut self) {
        self.until(is_restored);
        assert!(self.child.wait().unwrap().success());
        assert_eq!(format!("{:?}", self.master.get_termios()), self.modes);
        self.expect_a_save();
    }

    fn expect_a_save(&self) {
        let latest = Store::at(self.home.path()).latest().expect("the battle is saved on the way out");
        assert!(Save::resume(&latest.path).is_ok());
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            self.signal("KILL");
        }
    }
}

fn is_in_battle(screen: &Screen) -> bool {
    screen.contents().contains("Enter go")
        && screen.alternate_screen()
        && screen.mouse_protocol_mode() != MouseProtocolMode::None
}

fn is_restored(screen: &Screen) -> bool {
    !screen.alternate_screen()
        && !screen.bracketed_paste()
        && !screen.hide_cursor()
        && screen.mouse_protocol_mode() == MouseProtocolMode::None
}

#[test]
fn ctrl_c_saves_and_restores_the_terminal() {
    let mut session = Session::new();
    session.keyboard.write_all(b"\x03").unwrap();
    session.expect_clean_exit();
}

#[test]
fn signals_save_and_restore_the_terminal() {
    for name in ["TERM", "HUP", "INT"] {
        let session = Session::new();
        session.signal(name);
        session.expect_clean_exit();
    }
}

#[test]
fn ctrl_z_goes_back_to_the_shell_even_through_a_script() {
    let mut session = Session::of(|home| {
        let script = r#"set -m; sh -c '"$0" "$@"; true' "$0" "$@"; echo at the prompt; read line; fg"#;
        let mut command = command(home);
        command.get_argv_mut().splice(..0, ["sh", "-c", script].map(Into::into));
        command
    });
    session.keyboard.write_all(b"\x1a").unwrap();
    session.until(is_restored);
    session.answer("at the prompt", "\r");
    session.until(is_in_battle);
    session.keyboard.write_all(b"\x03").unwrap();
    session.expect_clean_exit();
}

#[test]
fn ctrl_z_does_nothing_where_there_is_no_shell_to_go_back_to() {
    let mut session = Session::new();
    session.keyboard.write_all(b"\x1aM").unwrap();
    session.until(|screen| screen.contents().to_lowercase().contains("field manual"));
}

#[test]
fn suspending_gives_the_terminal_back_until_the_game_resumes() {
    let mut session = Session::new();
    session.signal("TSTP");
    session.until(is_restored);
    // The game may not have stopped itself yet, and a signal before that resumes nothing.
    while !is_in_battle(session.parser.screen()) {
        session.signal("CONT");
        while let Ok(bytes) = session.output.recv_timeout(Duration::from_millis(100)) {
            session.parser.process(&bytes);
        }
        assert!(matches!(session.child.try_wait(), Ok(None)));
    }
}

#[test]
fn a_paused_game_writes_nothing_even_for_keys_that_do_nothing() {
    let mut session = Session::new();
    while session.output.recv_timeout(Duration::from_millis(100)).is_ok() {}
    session.keyboard.write_all(b"ZZZ").unwrap();
    assert_eq!(session.output.recv_timeout(Duration::from_millis(400)).ok(), None);
}

#[test]
fn closing_the_terminal_saves() {
    let home = tempfile::tempdir().unwrap();
    let pair = native_pty_system().openpty(PtySize { rows: 24, cols: 80, ..PtySize::default() }).unwrap();
    let mut child = pair.slave.spawn_command(command(home.path())).unwrap();
    let (mut reader, mut keyboard) = (pair.master.try_clone_reader().unwrap(), pair.master.take_writer().unwrap());
    let (mut parser, mut bytes) = (vt100::Parser::default(), [0; 4096]);
    // The turn is still playing out, so the game is also drawing when the terminal goes.
    for (awaited, key) in [("Enter begin", "\r"), ("Enter go", "\r"), ("playing out", "")] {
        while !parser.screen().contents().contains(awaited) {
            let count = reader.read(&mut bytes).unwrap();
            assert!(count > 0);
            parser.process(&bytes[..count]);
        }
        keyboard.write_all(key.as_bytes()).unwrap();
    }
    drop((keyboard, reader, pair));
    child.wait().unwrap();
    assert!(Store::at(home.path()).latest().is_some_and(|latest| Save::resume(&latest.path).is_ok()));
}

/// The game, beside a thread that panics once a file appears. The next test runs it in a terminal.
#[test]
#[ignore = "it is the other half of a test"]
fn a_game_that_will_panic() {
    let Some(fuse) = std::env::var_os("FUSE").map(std::path::PathBuf::from) else { return };
    std::thread::spawn(move || {
        while !fuse.exists() {
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("a planted fault");
    });
    let start = play(level("######## #.R.#r.# ########", ""), "idle", Clock::Turns);
    fireteam::tui::run(start, Default::default()).unwrap();
}

#[test]
fn a_panic_restores_the_terminal_shows_its_message_and_saves() {
    let mut session = Session::of(|home| {
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_game_that_will_panic", "--ignored", "--nocapture"]);
        [("FIRETEAM_HOME", home.into()), ("FUSE", home.join("fuse")), ("RUST_BACKTRACE", "0".into())]
            .into_iter()
            .for_each(|(name, value)| command.env(name, value));
        command
    });
    std::fs::write(session.home.path().join("fuse"), "").unwrap();
    session.until(|screen| is_restored(screen) && screen.contents().contains("a planted fault"));
    assert!(!session.child.wait().unwrap().success());
    assert_eq!(format!("{:?}", session.master.get_termios()), session.modes);
    session.expect_a_save();
}

#[test]
fn a_theme_in_the_settings_overrules_no_color() {
    let commands: [fn(&std::path::Path) -> CommandBuilder; 2] = [colourless, |home| {
        std::fs::write(home.join("settings.toml"), "theme = 'dark'").unwrap();
        colourless(home)
    }];
    fn colourless(home: &std::path::Path) -> CommandBuilder {
        let mut command = command(home);
        command.env("NO_COLOR", "1");
        command
    }
    let has_colour =
        |command| Session::of(command).parser.screen().cell(0, 1).unwrap().fgcolor() != vt100::Color::Default;
    assert_eq!(commands.map(has_colour), [false, true]);
}

#[test]
fn a_newcomer_gets_from_the_first_start_through_a_mission_to_its_debrief_with_no_letter_key() {
    let mut session = Session::spawn(|home| {
        let mut command = command(home);
        command.get_argv_mut().truncate(1);
        command
    });
    let (right, down) = ("\x1b[C", "\x1b[B");
    session.answer("New here?", &format!("{down}\r"));
    session.answer("High Water", "\r");
    session.answer("Who goes", "\r");
    // At top speed, everyone is sent past the barrier.
    session.answer("PLANNING", &format!("+++*{}\r", right.repeat(22)));
    for turn in 1.. {
        let planning = format!("turn {turn}   PLANNING");
        session.until(|screen| {
            [&planning, "what happened, and why"].iter().any(|words| screen.contents().contains(words))
        });
        if !session.parser.screen().contents().contains(&planning) {
            break;
        }
        session.keyboard.write_all(b"\r").unwrap();
    }
    let result = session.parser.screen().contents();
    let digit = &result.split(" debrief").next().unwrap().chars().last().unwrap().to_string();
    session.answer("debrief", digit);
    session.answer("Debrief: Tollgate", "");
    let tour = Store::at(session.home.path()).progress().unwrap().tour("high_water");
    assert_eq!(tour.won.contains("tollgate"), result.contains("VICTORY"));
}
