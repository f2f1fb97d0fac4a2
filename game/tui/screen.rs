//! What a screen is. Each one declares its commands, and the keys, the hint bar, the action menu and the help follow.

use std::borrow::Cow;
use std::path::PathBuf;
use std::time::Duration;

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::keys::{Action, Key, Keymap};
use super::session::Waker;
use super::settings::{Settings, SettingsFile};
use crate::content::Library;
use crate::grid::Direction;
use crate::saves::{Fault, Store};
use crate::sim::rules::Rules;

/// What every screen shares.
pub struct Context {
    pub library: Library,
    /// The folder of the player's mods, saves and replays.
    pub home: PathBuf,
    pub store: Store,
    pub settings: Settings,
    pub settings_file: SettingsFile,
    pub waker: Waker,
    /// The time since the app opened. Screens never read a clock, so tests can run them at any speed.
    pub now: Duration,
}

/// When the app next needs an update, other than after an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wake {
    /// It does not.
    OnInput,
    /// When the battle's thread, which is at work, calls the waker.
    OnFrame,
    /// At this time.
    At(Duration),
}

/// Where to go next.
pub enum Flow {
    Stay,
    Open(Box<dyn Screen>),
    Replace(Box<dyn Screen>),
    /// Close everything but the menu, and open this.
    Begin(Box<dyn Screen>),
    Close,
    /// Close, and hand an action to the screen below.
    Answer(Action),
    /// Act as if the key of an action had been pressed.
    Ask(Action),
}

impl Flow {
    pub fn open(screen: impl Screen + 'static) -> Self {
        Self::Open(Box::new(screen))
    }
}

/// Where a command is shown, beyond the help.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shown {
    Help,
    Menu,
    Bar,
    MenuAndBar,
}

/// Something that a screen offers just now.
#[derive(Clone, Debug)]
pub struct Command {
    /// The action, or a family of them such as the eight directions.
    pub actions: Vec<Action>,
    /// A word or two.
    pub label: Cow<'static, str>,
    /// A line, for the help and the action menu.
    pub about: &'static str,
    pub shown: Shown,
}

impl Command {
    pub fn new(action: Action, label: impl Into<Cow<'static, str>>, about: &'static str, shown: Shown) -> Self {
        Self::family([action], label, about, shown)
    }

    pub fn family(
        actions: impl IntoIterator<Item = Action>,
        label: impl Into<Cow<'static, str>>,
        about: &'static str,
        shown: Shown,
    ) -> Self {
        Self { actions: actions.into_iter().collect(), label: label.into(), about, shown }
    }

    pub fn up_down(label: &'static str) -> Self {
        Self::family([Direction::North, Direction::South].map(Action::Toward), label, "", Shown::Bar)
    }

    pub fn paging(shown: Shown) -> Self {
        Self::family([Direction::NorthEast, Direction::SouthEast].map(Action::Toward), "page", "", shown)
    }

    pub fn back(label: &'static str) -> Self {
        Self::new(Action::Back, label, "", Shown::Bar)
    }

    /// What to call its keys.
    pub fn key_name(&self, keymap: &Keymap) -> String {
        match self.actions[..] {
            [Action::Toward(_), _, _, ..] => "Arrows".into(),
            [Action::Leap(Direction::North), Action::Leap(Direction::South)] => "Shift-Up/Down".into(),
            [Action::Leap(_), ..] => "Shift-Arrows".into(),
            [first, _, .., last] if self.actions.len() > 2 => format!("{}-{}", keymap.name(first), keymap.name(last)),
            [first, second] => format!("{}/{}", keymap.name(first), keymap.name(second)),
            _ => self.actions.first().map_or(String::new(), |action| keymap.name(*action)),
        }
    }
}

/// One screen, or a box over one.
pub trait Screen {
    /// What can be done just now. Where two commands share a key, the first has it.
    fn commands(&self, context: &Context) -> Vec<Command>;

    fn act(&mut self, action: Action, context: &mut Context) -> Flow;

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context);

    fn point(&mut self, _mouse: MouseEvent, _context: &mut Context) -> Flow {
        Flow::Stay
    }

    /// Takes a key as itself and not as an action, if the screen is being typed into.
    fn type_in(&mut self, _key: Key, _context: &mut Context) -> bool {
        false
    }

    /// Called when the screen over it has closed.
    fn uncover(&mut self, _context: &Context) {}

    /// Saves whatever would be lost. It is called before the screen goes, however it goes.
    fn put_away(&mut self) -> Result<(), Fault> {
        Ok(())
    }

    /// Lets time pass. Only the top screen is updated, so a box over a battle pauses it.
    fn update(&mut self, _context: &mut Context) -> Flow {
        Flow::Stay
    }

    fn wake(&self, _context: &Context) -> Wake {
        Wake::OnInput
    }

    /// The rules of the battle shown, for the help to explain.
    fn rules(&self) -> Option<&Rules> {
        None
    }

    /// Whether it stays, as the menu does, under a screen that [begins](Flow::Begin) afresh.
    fn is_base(&self) -> bool {
        false
    }

    /// What a report calls it.
    fn name(&self) -> &'static str {
        std::any::type_name::<Self>().rsplit("::").next().unwrap_or_default()
    }

    /// Whether the screen below shows round it.
    fn is_overlay(&self) -> bool {
        false
    }
}
