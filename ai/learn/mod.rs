//! Learning: decision trees induced from examples, the companion's lessons, and the optimiser of self-play.

mod induction;
mod spsa;
mod tree;
mod tunable;

pub use induction::{Example, Scale, induce};
pub use spsa::{Spsa, Trial};
pub use tree::{Question, Tree};
pub use tunable::{Tunable, tuned_profile};
