//! Levels: the file format, its validation, the generator, campaigns, and the shipped levels in `data`.

pub mod campaign;
pub mod edit;
pub mod generate;
mod level;
mod lineup;
mod map;
mod modes;
mod names;
pub mod operation;
mod spec;

pub use level::{Bonus, Level, Wave};
pub use lineup::Recruit;
pub use spec::LevelSpec;

use crate::content::{Diagnostics, File, Kind, Library};

/// Opens the level that a user typed: an installed name, a path, or the name of a [`generate::Recipe`].
pub fn open(typed: &str, library: &mut Library) -> Result<File, Diagnostics> {
    match generate::Recipe::named(typed) {
        Some(recipe) if !library.names(Kind::Level).iter().any(|name| name == typed) => Ok(recipe?.file()?),
        _ => library.open(Kind::Level, typed),
    }
}
