//! A skill, as a number or a name.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::content::{did_you_mean, normalise, plain};

/// How well an AI plays, from 0 to 100. It never changes a rule of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Skill {
    level: u8,
    /// For `adaptive`: the level at which it began the mission.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    began_at: Option<u8>,
}

impl Skill {
    /// The five named stops, weakest first.
    pub const NAMED: [(&str, Self); 5] = [
        ("recruit", Self::new(0)),
        ("regular", Self::new(25)),
        ("veteran", Self::new(50)),
        ("elite", Self::new(75)),
        ("nemesis", Self::new(100)),
    ];

    /// `adaptive`, before it has met the player.
    pub const ADAPTIVE: Self = Self::adaptive(25);

    /// The skill of a number, which is capped at 100.
    pub const fn new(level: u8) -> Self {
        Self { level: if level > 100 { 100 } else { level }, began_at: None }
    }

    /// `adaptive`, beginning a mission at a level.
    pub const fn adaptive(level: u8) -> Self {
        let level = Self::new(level).level;
        Self { level, began_at: Some(level) }
    }

    /// The number.
    pub fn level(self) -> u8 {
        self.level
    }

    /// For `adaptive`: the level at which it began the mission. It may have eased off since.
    pub fn began_at(self) -> Option<u8> {
        self.began_at
    }

    pub(super) fn lowered_to(self, level: u8) -> Self {
        Self { level: level.min(self.level), ..self }
    }
}

impl Default for Skill {
    fn default() -> Self {
        Self::NAMED[1].1
    }
}

impl FromStr for Skill {
    type Err = String;
    fn from_str(typed: &str) -> Result<Self, String> {
        let name = normalise(typed);
        let named = Self::NAMED.into_iter().chain([("adaptive", Self::ADAPTIVE)]);
        let (make, number): (fn(u8) -> Self, _) =
            name.strip_prefix("adaptive@").map_or((Self::new, &*name), |level| (Self::adaptive, level));
        match (named.clone().find(|(known, _)| *known == name), number.parse::<f64>()) {
            (Some((_, skill)), _) => Ok(skill),
            (_, Ok(_)) => number
                .parse()
                .ok()
                .filter(|level| *level <= 100)
                .map(make)
                .ok_or("a skill is a whole number from 0 to 100".into()),
            _ => Err(format!("unknown skill `{}`; {}", plain(&name), did_you_mean(&name, named.map(|(name, _)| name)))),
        }
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.began_at, Self::NAMED.iter().find(|(_, skill)| skill == self)) {
            (Some(level), _) if level == Self::ADAPTIVE.level => f.write_str("adaptive"),
            (Some(level), _) => write!(f, "adaptive@{level}"),
            (None, Some((name, _))) => f.write_str(name),
            (None, None) => self.level.fmt(f),
        }
    }
}
