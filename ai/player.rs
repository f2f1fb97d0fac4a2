//! `PROFILE[:SKILL]`, as typed on the command line or in a level.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Skill;
use crate::content::plain;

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
        Self { profile: "commanded".to_owned(), skill: Some(Skill::new(60)) }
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
