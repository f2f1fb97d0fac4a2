//! A battle on its own thread, publishing frames for the screen.

mod frame;
mod known;
mod reload;
mod thread;
mod truth;

pub use frame::{Cue, Duty, Figure, Frame, Ghost, Handle, Payload, View};
pub use reload::Recipe;
pub use thread::{Live, Request, Update, Waker};
