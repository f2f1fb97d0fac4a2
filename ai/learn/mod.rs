//! Learning: decision trees induced from examples, the companion's lessons, and the optimiser of self-play.

mod induction;
mod lessons;
mod maxims;
mod pupil;
mod spsa;
mod tree;
mod tunable;

pub use induction::{Example, Scale, induce};
pub use lessons::{Act, Lesson, Lessons, MOST_LESSONS, Reading, Situation, Source, Subject};
pub use maxims::Maxim;
pub use pupil::{Intention, Pupil};
pub use spsa::{Spsa, Trial};
pub use tree::{Question, Tree};
pub use tunable::{Tunable, tuned_profile};
