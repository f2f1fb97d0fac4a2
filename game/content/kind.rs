//! The kinds of content file, and how to tell them apart.

use std::path::Path;

use strum::IntoEnumIterator;

use super::disk::stem;
use super::document::parse_past_faults;
use super::shipped::shipped;
use super::{Source, normalise};

/// The kinds of content file.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
    strum::Display,
    strum::EnumIter,
    strum::IntoStaticStr,
    clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Kind {
    /// A map with soldiers on it.
    Level,
    /// The behaviour of one kind of decider.
    Brain,
    /// The brains and numbers of one AI player.
    Profile,
    /// The numbers of the simulation.
    Rules,
    /// What each level of skill means.
    Skills,
    /// Levels in an order, with a story and soldiers who carry over.
    Campaign,
}

impl Kind {
    /// The folder of a mod that holds files of this kind; none for the kinds that have one file at the top.
    pub fn folder(self) -> Option<&'static str> {
        match self {
            Self::Level => Some("levels"),
            Self::Brain => Some("brains"),
            Self::Profile => Some("profiles"),
            Self::Campaign => Some("campaigns"),
            Self::Rules | Self::Skills => None,
        }
    }

    /// What a file holds, going by its keys. `None` if it cannot be read.
    pub fn of_loose_file(path: &Path) -> Option<Self> {
        let source = Source::read(path).ok()?;
        let (table, _) = parse_past_faults(&source.text);
        let has = |keys: &[&str]| keys.iter().any(|key| table.contains_key(*key));
        let in_folder = |kind: Self| {
            path.parent().and_then(Path::file_name).is_some_and(|name| kind.folder().is_some_and(|own| name == own))
        };
        let by_place =
            Self::iter().find(|kind| in_folder(*kind) || kind.folder().is_none() && stem(path) == kind.to_string());
        let parent = table.get("extends").and_then(|name| name.get_ref().as_str()).map(normalise);
        let extends_a = |kind| shipped(kind).any(|(name, _)| Some(&name) == parent.as_ref());
        Some(match by_place {
            _ if has(&["map", "blue", "red"]) => Self::Level,
            Some(kind) => kind,
            None if has(&["mission", "soldier"]) => Self::Campaign,
            None if has(&[
                "tier",
                "run",
                "start",
                "state",
                "tree",
                "rule",
                "decision",
                "utility",
                "query",
                "define",
                "go",
                "memory",
                "facts",
                "fuzzy",
                "thinks_every",
            ]) =>
            {
                Self::Brain
            }
            None if has(&["master", "group", "unit", "shares", "counters", "hidden"]) => Self::Profile,
            None if extends_a(Self::Brain) && !extends_a(Self::Profile) => Self::Brain,
            None if parent.is_some() => Self::Profile,
            None if has(&["weapon", "class", "terrain", "gear"]) => Self::Rules,
            None => Self::Level,
        })
    }
}
