//! Many battles between players, and what they show.
//!
//! Games come in pairs: the same level and dice, with the sides swapped. Pairs are played in any order on any number
//! of threads but counted in order, so every figure depends on the seed alone.

mod rating;
mod series;
mod steward;
mod tally;
mod tournament;
mod training;
mod venue;

pub use rating::{Rating, Sprt, Verdict};
pub use steward::Steward;
pub use tally::{Game, Tally};
pub use tournament::{Arena, MAX_GAMES, Terms};
pub use training::{Trained, Training};
pub use venue::Venue;
