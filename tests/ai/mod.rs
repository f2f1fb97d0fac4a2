//! The shipped AI, in battles.

mod blunders;
pub mod bout;
mod honesty;
mod look_ahead;
pub mod measures;
mod modes;
mod pitfalls;
mod skill;
mod tactics;
