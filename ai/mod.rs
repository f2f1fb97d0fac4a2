//! The AI. A [`Team`] is handed its side's observation and returns commands; it never sees the real world.

pub mod adu;
mod doctrine;
mod player;
pub mod script;

pub use adu::{Decision, Discipline, Post, Task, TaskReport, Team, Tier};
pub use doctrine::{Doctrine, ProfileSpec};
pub use player::{Player, Skill};
