//! The level format, and the generator.

mod editing;
mod generated;
mod mistakes;
mod spellings;

use fireteam::content::{Diagnostics, File, Kind, Library};
use fireteam::levels::Level;

fn load(text: &str) -> Result<Level, Diagnostics> {
    Level::load(&File::from_text(Kind::Level, "yard", text), &Library::default())
}

/// The sample level with one piece of text changed.
#[track_caller]
fn yard_with(from: &str, to: &str) -> String {
    assert!(crate::support::YARD.contains(from), "the level has no `{from}`");
    crate::support::YARD.replacen(from, to, 1)
}
