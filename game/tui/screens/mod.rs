//! The screens, a file to each.

mod briefing;
pub mod choice;
mod contacts;
mod debrief;
mod dials;
mod files;
mod headquarters;
mod help;
mod manual;
mod menu;
mod mods;
mod play;
mod preferences;
mod reader;
mod result;
mod school;
mod setup;
mod shelf;
mod shop;
mod watch;

pub use briefing::Briefing;
pub use choice::Choice;
pub use debrief::Debrief;
pub use help::{effects, help};
pub use manual::manual;
pub use menu::Menu;
pub use play::Play;
pub use preferences::Preferences;
pub use reader::Reader;
pub use school::School;
pub use watch::Watch;
