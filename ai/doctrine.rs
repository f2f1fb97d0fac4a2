//! A profile and a skill, compiled: everything that decides how one side plays.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Skill;
use crate::content::{Diagnostics, File, Library};
use crate::sim::rules::Rules;

/// A profile file.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct ProfileSpec {
    /// A line about how it plays.
    #[serde(default)]
    description: String,
    /// Whether menus and lists leave it out.
    #[serde(default)]
    hidden: bool,
}

/// How one side plays.
#[derive(Debug)]
pub struct Doctrine {
    /// The profile's name.
    pub name: String,
    /// A line about how it plays.
    pub description: String,
    /// Whether menus and lists leave it out.
    pub hidden: bool,
    /// How well it plays.
    pub skill: Skill,
    /// Every file that it was compiled from.
    pub files: Vec<File>,
    /// What is odd, though not wrong, in those files.
    pub warnings: Diagnostics,
}

impl Doctrine {
    /// Compiles a profile and the brains that it names.
    pub fn load(profile: &File, skill: Skill, library: &Library, _rules: &Rules) -> Result<Self, Diagnostics> {
        let (document, files) = library.inherited(profile, |_| true)?;
        let (spec, report) = document.read::<ProfileSpec>();
        let (ProfileSpec { description, hidden }, warnings) = report.finish(spec)?;
        Ok(Self { name: profile.name.clone(), description, hidden, skill, files, warnings })
    }
}
