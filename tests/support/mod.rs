//! What the tests share.

mod drill;
mod scratch;
mod sketch;

use fireteam::grid::Tile;

pub use drill::{Drill, check_invariants};
pub use scratch::Scratch;
pub use sketch::Sketch;

/// A small level that uses the usual keys. Its sides begin in sight of each other.
pub const YARD: &str = include_str!("yard.toml");

/// The tile at a column and a row.
pub fn at(x: i16, y: i16) -> Tile {
    Tile::new(x, y)
}

/// So many cases of a property, the same ones on every run.
pub fn cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
