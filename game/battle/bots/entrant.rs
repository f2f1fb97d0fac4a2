//! `PLAYER`, as the command line alone may give it.

use std::fmt;
use std::str::FromStr;

use crate::ai::Player;
use crate::content::plain;

const PREFIX: &str = "exec:";

/// A built-in player or a program. It cannot be deserialised, and files name only a [`Player`], so no file starts one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entrant {
    /// A profile and a skill.
    Ai(Player),
    /// A command for the shell.
    Program(String),
}

impl Entrant {
    /// The built-in player to load for its side. A program's side keeps its knowledge, and decides nothing.
    pub fn player(&self) -> Player {
        match self {
            Self::Ai(player) => player.clone(),
            Self::Program(_) => Player::named("idle"),
        }
    }
}

impl FromStr for Entrant {
    type Err = String;
    fn from_str(typed: &str) -> Result<Self, String> {
        match typed.trim().split_at_checked(PREFIX.len()).filter(|(prefix, _)| prefix.eq_ignore_ascii_case(PREFIX)) {
            Some((_, "")) => Err("put a command after `exec:`, as in 'exec:python3 bot.py'".to_owned()),
            Some((_, command)) => Ok(Self::Program(command.trim().to_owned())),
            None => typed.parse().map(Self::Ai),
        }
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ai(player) => player.fmt(f),
            Self::Program(command) => write!(f, "{PREFIX}{}", plain(command)),
        }
    }
}
