//! Campaigns, operations and the progress that is kept of them.

mod files;
mod lineups;
mod missions;
mod operations;
mod progress;
