//! Levels: the file format, its validation, and the shipped levels in `data`.

mod level;
mod map;
mod modes;
mod names;
mod spec;

pub use level::{Level, Wave};
pub use names::call_sign;
pub use spec::LevelSpec;
