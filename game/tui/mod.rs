//! The screen.
//!
//! An [`App`] is a stack of `screens` that takes events and draws into a buffer; `terminal` alone touches the real
//! one. Screens that show a battle share a `field`, which draws frames; `control` turns keys into orders,
//! `spectate` looks into a battle, `editor` draws levels, and `session` runs and saves one.

mod app;
mod control;
mod editor;
mod field;
mod keys;
mod screen;
mod screens;
mod session;
mod settings;
mod spectate;
mod terminal;
mod theme;
mod widgets;
mod words;

pub use app::App;
pub use screen::Wake;

use std::path::PathBuf;

use etcetera::BaseStrategy;

use self::theme::Theme;
use crate::battle::bots::Entrant;
use crate::content::{File, Library, data_folder};

/// Whether so many soldiers are too many to mark, follow or tell of one by one.
fn is_army(soldiers: usize) -> bool {
    soldiers > 120
}

/// When time passes. Both are pause policies over the one simulation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Clock {
    /// Only when you let it.
    #[default]
    Turns,
    /// All the time.
    Realtime,
}

impl Clock {
    fn other(self) -> Self {
        if self == Self::Turns { Self::Realtime } else { Self::Turns }
    }
}

/// Where the screen opens.
#[derive(Clone, Debug)]
pub enum Start {
    /// At the menu.
    Menu,
    /// Playing a level as blue.
    Play {
        /// The level.
        level: File,
        /// Red's player, in place of the level's.
        enemy: Option<Entrant>,
        /// The clock to begin on.
        clock: Clock,
        /// The seed; a fresh one if none.
        seed: Option<u64>,
    },
    /// Watching AI against AI.
    Watch {
        /// The level; with none, one match follows another.
        level: Option<File>,
        /// Blue's and red's players, in place of the level's.
        players: [Option<Entrant>; 2],
        /// The seed; a fresh one if none.
        seed: Option<u64>,
    },
    /// In the editor, or at its list of levels.
    Edit(Option<File>),
    /// Playing on from a save: as the side that was being played, or else as blue.
    Resume(PathBuf),
    /// Looking at a replay, or at what led up to a save.
    Replay(PathBuf),
}

/// What the screen takes from the machine that it runs on.
#[derive(Clone, Debug)]
pub struct Surroundings {
    /// The folder of the player's mods, saves and replays.
    pub home: PathBuf,
    /// The settings file, which need not exist.
    pub settings: PathBuf,
    /// Whether `NO_COLOR` is set. A theme that is named in the settings overrides it.
    pub wants_no_colour: bool,
}

impl Surroundings {
    fn usual() -> Self {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let home = data_folder().unwrap_or(".fireteam".into());
        let platform = etcetera::choose_base_strategy().ok().filter(|_| !is_set("FIRETEAM_HOME"));
        let folder = platform.map_or(home.clone(), |folders| folders.config_dir().join("fireteam"));
        Self { home, settings: folder.join("settings.toml"), wants_no_colour: is_set("NO_COLOR") }
    }
}

/// Why the screen could not run.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The level or a player does not load.
    #[error(transparent)]
    Content(#[from] crate::content::Diagnostics),
    /// The battle could not be saved on the way out.
    #[error(transparent)]
    Unsaved(#[from] crate::saves::Fault),
    /// There is nothing to draw on.
    #[error("this needs a terminal; `fireteam match LEVEL` runs a battle without one")]
    NoTerminal,
    /// Another thread panicked, and has said why.
    #[error("the game has stopped, because of the fault above")]
    Crashed,
    /// The terminal failed.
    #[error("the terminal failed: {0}")]
    Terminal(#[from] std::io::Error),
}

/// Takes over the terminal until the player leaves.
pub fn run(start: Start, library: Library) -> Result<(), Error> {
    let events = terminal::Events::new();
    let mut app = App::new(start, library, Surroundings::usual(), events.waker())?;
    let ended = terminal::run(&mut app, &events);
    if !matches!(ended, Err(Error::NoTerminal)) {
        app.close()?;
    }
    ended
}
