//! Saves and replays. `docs/saves.md` describes the files.
//!
//! A [`Recording`] follows a battle tick by tick. Written with the battle as it stands it is a [`Save`], and so is a
//! replay: one is opened to play on, the other to look back. A [`Store`] is the player's folder of both.

mod envelope;
mod fault;
mod ledger;
mod packed;
pub mod progress;
mod recording;
mod reel;
mod rewind;
mod save;
mod store;
mod track;

pub use envelope::{Envelope, MAX_BYTES, VERSION, previous_of};
pub use fault::{Cause, Fault};
pub use recording::Recording;
pub use rewind::Rerun;
pub use save::{Label, Save, Sizes};
pub use store::{Entry, LONGEST_NAME, Run, Shelf, Store};
