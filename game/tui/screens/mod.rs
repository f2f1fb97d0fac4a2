//! The screens, a file to each.

mod briefing;
mod choice;
mod help;
mod menu;
mod mods;
mod play;
mod reader;
mod result;
mod setup;
mod shop;
mod watch;

pub use briefing::Briefing;
pub use choice::Choice;
pub use help::help;
pub use menu::Menu;
pub use reader::Reader;
pub use watch::Watch;
