//! The brain engine: each form in a battle, what a modder is told about mistakes, and the limits.

mod allocation;
mod choices;
mod docs;
mod examples;
mod inheritance;
mod inspecting;
mod limits;
mod machines;
mod mistakes;
mod names;
mod nesting;
mod reasons;
mod rules;
pub mod samples;
mod spellings;
mod trees;
pub mod trial;
mod triggers;
mod wild;

use fireteam::ai::Brain;
use fireteam::content::{Diagnostics, File, Kind, Library};
use fireteam::sim::rules::Rules;

use trial::Trial;

/// A blue rifleman with room to walk, and a red one who is walled off.
const ALONE: &str = "R.........#r";

pub fn load(text: &str) -> Result<Brain, Diagnostics> {
    static RULES: std::sync::LazyLock<Rules> = std::sync::LazyLock::new(|| Rules::load(&Library::default()).unwrap());
    Brain::load(&File::from_text(Kind::Brain, "mine", text), &Library::default(), &RULES)
}

/// So many numbered lines.
fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}
