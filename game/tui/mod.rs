//! The screen.
//!
//! An [`App`] is a stack of `screens` that takes events and draws into a buffer; `terminal` alone touches the real
//! one. Screens that show a battle share a `field`, which draws frames, and `control` turns keys into orders.

mod app;
mod control;
mod field;
mod keys;
mod screen;
mod screens;
mod terminal;
mod theme;
mod widgets;
mod words;

pub use app::App;
pub use screen::Wake;
pub use theme::Theme;

use crate::ai::Player;
use crate::content::{File, Library};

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
        enemy: Option<Player>,
        /// The clock to begin on.
        clock: Clock,
        /// The seed; a fresh one if none.
        seed: Option<u64>,
    },
    /// Watching AI against AI.
    Watch {
        /// The level; any if none.
        level: Option<File>,
        /// Blue's and red's players, in place of the level's.
        players: [Option<Player>; 2],
        /// The seed; a fresh one if none.
        seed: Option<u64>,
    },
}

/// Why the screen could not run.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The level or a player does not load.
    #[error(transparent)]
    Content(#[from] crate::content::Diagnostics),
    /// There is nothing to draw on.
    #[error("this needs a terminal; `fireteam match LEVEL` runs a battle without one")]
    NoTerminal,
    /// The terminal failed.
    #[error("the terminal failed: {0}")]
    Terminal(#[from] std::io::Error),
}

/// Takes over the terminal until the player leaves.
pub fn run(start: Start, library: Library) -> Result<(), Error> {
    let events = terminal::Events::new();
    let app = App::new(start, library, Theme::from_environment(), events.waker())?;
    terminal::run(app, &events)
}
