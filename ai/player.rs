//! `PROFILE[:SKILL]`, as typed on the command line or in a level.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::content::{did_you_mean, normalise, plain};

/// How well an AI plays, from 0 to 100. It never changes a rule of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Skill(u8);

impl Skill {
    /// The five named stops, weakest first.
    pub const NAMED: [(&str, Self); 5] = [
        ("recruit", Self(0)),
        ("regular", Self(25)),
        ("veteran", Self(50)),
        ("elite", Self(75)),
        ("nemesis", Self(100)),
    ];

    /// The skill of a number, which is capped at 100.
    pub const fn new(level: u8) -> Self {
        Self(if level > 100 { 100 } else { level })
    }

    /// The number.
    pub fn level(self) -> u8 {
        self.0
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
        match (Self::NAMED.iter().find(|(known, _)| *known == name), name.parse::<f64>()) {
            (Some((_, skill)), _) => Ok(*skill),
            (_, Ok(_)) => name
                .parse()
                .ok()
                .filter(|level| *level <= 100)
                .map(Self)
                .ok_or("a skill is a whole number from 0 to 100".into()),
            _ => Err(format!(
                "unknown skill `{}`; {}",
                plain(&name),
                did_you_mean(&name, Self::NAMED.map(|(name, _)| name))
            )),
        }
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::NAMED.iter().find(|(_, skill)| skill == self) {
            Some((name, _)) => f.write_str(name),
            None => self.0.fmt(f),
        }
    }
}

/// Who plays a side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    /// A profile's name or path.
    pub profile: String,
    /// The skill, if one was given.
    pub skill: Option<Skill>,
}

impl Player {
    /// A profile at the default skill.
    pub fn named(profile: &str) -> Self {
        Self { profile: profile.to_owned(), skill: None }
    }

    /// The soldiers of a human commander: they carry out tasks, and have no master or commanders of their own.
    pub fn human() -> Self {
        Self { profile: "commanded".to_owned(), skill: Some(Skill(60)) }
    }
}

impl Default for Player {
    fn default() -> Self {
        Self::named("balanced")
    }
}

impl FromStr for Player {
    type Err = String;
    fn from_str(typed: &str) -> Result<Self, String> {
        if typed.trim().to_lowercase().starts_with("exec:") {
            return Err("only the command line can start a program; name a profile here".to_owned());
        }
        // A colon may also belong to a path, as in `C:\mods\mine.toml`.
        match typed.trim().rsplit_once(':').filter(|(_, skill)| !skill.contains(['/', '\\'])) {
            Some((profile, skill)) => Ok(Self { profile: profile.trim().to_owned(), skill: Some(skill.parse()?) }),
            None => Ok(Self::named(typed.trim())),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&plain(&self.profile))?;
        self.skill.map_or(Ok(()), |skill| write!(f, ":{skill}"))
    }
}
