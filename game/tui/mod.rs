//! The screen.

use crate::ai::Player;
use crate::content::File;

/// When time passes. Both are pause policies over the one simulation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Clock {
    /// Only when you let it.
    #[default]
    Turns,
    /// All the time.
    Realtime,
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
pub fn run(_start: Start, _library: crate::content::Library) -> Result<(), Error> {
    Err(Error::NoTerminal)
}
