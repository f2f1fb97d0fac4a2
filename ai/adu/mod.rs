//! The deciders: master, group commanders and units.

mod task;
mod team;

pub use task::{Discipline, Task, TaskReport};
pub use team::{Decision, Post, Team, Tier};
