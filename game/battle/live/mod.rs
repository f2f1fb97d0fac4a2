//! What the screen takes from a running battle: frames, and files that have been saved under it.

mod frame;
mod known;
mod reload;
mod truth;

pub use frame::{Cue, Duty, Figure, Frame, Ghost, Handle, Payload, Tell, View};
pub use reload::{Change, Recipe, Watcher};
