//! A battle that is under way: recorded, saved, and run on a thread of its own.

pub mod adaptive;
mod bout;
mod live;
mod schooling;
mod service;

pub use bout::Bout;
pub use live::{Live, Update, Waker};
