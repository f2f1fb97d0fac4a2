//! What a battle leaves behind: its summary and its log.

mod log;
mod summary;

pub use log::log_tick;
pub use summary::{SideSummary, Sides, Summary};
