//! A battle that is under way: recorded, saved, and run on a thread of its own.

mod bout;
mod live;

pub use bout::Bout;
pub use live::{Live, Update, Waker};
