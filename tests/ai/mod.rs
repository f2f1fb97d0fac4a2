//! The shipped AI, in battles.

mod blunders;
mod bout;
mod honesty;
mod look_ahead;
mod measures;
mod modes;
mod pitfalls;
mod skill;
mod tactics;
