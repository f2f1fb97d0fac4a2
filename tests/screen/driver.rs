//! Drives the app as a terminal would, on a clock of its own.

use std::rc::Rc;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use fireteam::ai::Player;
use fireteam::battle::bots::Entrant;
use fireteam::content::{File, Kind, Library};
use fireteam::tui::{App, Clock, Start, Surroundings, Wake};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use tempfile::TempDir;

/// Only a broken test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// A level from a picture. Upper-case letters are blue's soldiers, facing east; lower-case ones are red's, facing
/// west; `v` is a civilian. `keys` are its top-level keys.
pub fn level_text(picture: &str, keys: &str) -> String {
    let classes =
        [('r', "rifleman"), ('g', "gunner"), ('m', "medic"), ('e', "engineer"), ('s', "sniper"), ('v', "civilian")];
    let mut units = [const { Vec::new() }; 3];
    for (y, row) in picture.split_whitespace().enumerate() {
        for (x, letter) in row.chars().enumerate() {
            let Some((_, class)) = classes.iter().find(|(own, _)| letter.eq_ignore_ascii_case(own)) else { continue };
            let (side, facing) =
                if letter.is_uppercase() { (0, "east") } else { (1 + usize::from(letter == 'v'), "west") };
            units[side].push(format!("{{ class = '{class}', at = [{x}, {y}], facing = '{facing}' }}"));
        }
    }
    let map = picture.split_whitespace().collect::<Vec<_>>().join("\n").replace(char::is_alphabetic, ".");
    let sides = ["blue", "red", "neutral"].into_iter().zip(units).filter(|(_, units)| !units.is_empty());
    let sides: String = sides.map(|(side, units)| format!("{side}.units = [{}]\n", units.join(", "))).collect();
    format!("map = '''\n{map}\n'''\n{sides}{keys}\n")
}

pub fn level(picture: &str, keys: &str) -> File {
    File::from_text(Kind::Level, "yard", &level_text(picture, keys))
}

pub fn play(level: File, enemy: &str, clock: Clock) -> Start {
    Start::Play { level, enemy: Some(Entrant::Ai(Player::named(enemy))), clock, seed: Some(1) }
}

pub struct Driver {
    pub app: App,
    pub home: Rc<TempDir>,
    terminal: Terminal<TestBackend>,
    wakes: mpsc::Receiver<()>,
    now: Duration,
}

impl Driver {
    pub fn open(start: Start, library: Library, settings: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        std::fs::write(home.path().join("settings.toml"), settings).unwrap();
        Self::at_home(Rc::new(home), start, library, false)
    }

    /// Another game, with the same saves and replays.
    pub fn another(&self, start: Start) -> Self {
        Self::at_home(self.home.clone(), start, Library::default(), false)
    }

    pub fn at_home(home: Rc<TempDir>, start: Start, library: Library, wants_no_colour: bool) -> Self {
        let ((waker, wakes), around) = (
            mpsc::channel(),
            Surroundings { home: home.path().into(), settings: home.path().join("settings.toml"), wants_no_colour },
        );
        let app = App::new(start, library, around, Arc::new(move || waker.send(()).unwrap_or_default())).unwrap();
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        let mut driver = Self { app, home, terminal, wakes, now: Duration::ZERO };
        driver.wait(0);
        driver
    }

    pub fn new(start: Start) -> Self {
        Self::open(start, Library::default(), "")
    }

    /// A battle against an enemy who does nothing, past its briefing.
    pub fn battle(picture: &str, keys: &str, clock: Clock) -> Self {
        let mut driver = Self::new(play(level(picture, keys), "idle", clock));
        driver.keys("Enter");
        driver
    }

    /// Lets so many milliseconds pass.
    pub fn wait(&mut self, milliseconds: u64) -> &mut Self {
        let end = self.now + Duration::from_millis(milliseconds);
        loop {
            self.app.update(self.now);
            match self.app.wake() {
                Wake::OnFrame => self.wakes.recv_timeout(PATIENCE).unwrap(),
                Wake::At(time) if time <= end => self.now = self.now.max(time),
                _ => break,
            }
        }
        self.now = end;
        self
    }

    /// Lets time pass until the game stops by itself.
    pub fn settle(&mut self) -> &mut Self {
        for _ in 0..10_000 {
            if self.wait(100).app.wake() == Wake::OnInput {
                return self;
            }
        }
        panic!("the game never stopped:\n{}", self.text());
    }

    /// Waits for the battle's thread to put some words on the screen.
    pub fn await_words(&mut self, words: &str) -> &mut Self {
        while !self.wait(0).text().contains(words) {
            assert!(self.wakes.recv_timeout(PATIENCE).is_ok(), "no `{words}` in:\n{}", self.text());
        }
        self
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        self.buffer();
        self.app.handle(&event);
        self.wait(0)
    }

    /// Presses keys, given by name with spaces between. `Right*3` presses one three times, and `@Load`
    /// clicks on a word.
    pub fn keys(&mut self, names: &str) -> &mut Self {
        for name in names.split(' ') {
            if let Some(word) = name.strip_prefix('@') {
                let at = self.find(word);
                self.click(at);
                continue;
            }
            let (name, times) = name
                .split_once('*')
                .filter(|_| name != "*")
                .map_or((name, 1), |(name, times)| (name, times.parse().unwrap()));
            for _ in 0..times {
                self.send(Event::Key(key(name)));
            }
        }
        self
    }

    pub fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) -> &mut Self {
        self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    pub fn click(&mut self, at: (u16, u16)) -> &mut Self {
        self.mouse(MouseEventKind::Down(MouseButton::Left), at)
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self
    }

    pub fn buffer(&mut self) -> Buffer {
        self.terminal.draw(|frame| self.app.draw(frame.buffer_mut())).unwrap().buffer.clone()
    }

    pub fn text(&mut self) -> String {
        let buffer = self.buffer();
        let rows = buffer
            .content
            .chunks(buffer.area.width.into())
            .map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
        rows.map(|row| row.trim_end().to_owned() + "\n").collect()
    }

    /// The column and row at which some text first shows.
    #[track_caller]
    pub fn find(&mut self, words: &str) -> (u16, u16) {
        let text = self.text();
        let found = text
            .lines()
            .enumerate()
            .find_map(|(y, row)| Some((row[..row.find(words)?].chars().count() as u16, y as u16)));
        found.unwrap_or_else(|| panic!("no `{words}` in:\n{text}"))
    }

    /// The tile of the map on which a letter stands. The map must be in view, with a wall at its top left.
    #[track_caller]
    pub fn tile_of(&mut self, letter: char) -> (u16, u16) {
        let (corner, buffer) = (self.find("████"), self.buffer());
        let is_letter = |at: &(u16, u16)| {
            buffer[*at].symbol().starts_with(letter) && buffer[*at].modifier.contains(ratatui::style::Modifier::BOLD)
        };
        let found = (corner.1..20).flat_map(|y| (corner.0..55).step_by(2).map(move |x| (x, y))).find(is_letter);
        let (x, y) = found.unwrap_or_else(|| panic!("no `{letter}` on the map:\n{}", self.text()));
        ((x - corner.0) / 2, y - corner.1)
    }

    /// Where a tile of the map is on screen.
    pub fn cell_of(&mut self, (x, y): (u16, u16)) -> (u16, u16) {
        let corner = self.find("████");
        (corner.0 + 2 * x, corner.1 + y)
    }

    #[track_caller]
    pub fn shows(&mut self, words: &str) -> &mut Self {
        self.find(words);
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, words: &str) -> &mut Self {
        let text = self.text();
        assert!(!text.contains(words), "`{words}` is in:\n{text}");
        self
    }
}

pub fn key(name: &str) -> KeyEvent {
    use KeyCode::*;
    let named = [
        ("Enter", Enter),
        ("Esc", Esc),
        ("Tab", Tab),
        ("BackTab", BackTab),
        ("Space", Char(' ')),
        ("Up", Up),
        ("Down", Down),
        ("Left", Left),
        ("Right", Right),
        ("Home", Home),
        ("End", End),
        ("PgUp", PageUp),
        ("PgDn", PageDown),
        ("Bksp", Backspace),
        ("Del", Delete),
        ("F2", F(2)),
        ("F5", F(5)),
    ];
    named
        .into_iter()
        .find(|(known, _)| *known == name)
        .map_or_else(|| Char(name.parse().unwrap()), |(_, code)| code)
        .into()
}
