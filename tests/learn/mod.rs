//! Induced trees, the companion, and self-play.

mod companion;
mod hidden;
mod outing;
mod training;
mod trees;
