//! Skill: a number from 0 to 100, the traits and blunders that it stands for, and how it adapts to a player.

mod adaptive;
mod aptitude;
mod blunder;
mod curves;
mod level;

pub use adaptive::Adaptation;
pub use aptitude::Aptitude;
pub(crate) use aptitude::Traits;
pub use blunder::{Blunder, BlunderKind, Blunders};
pub(crate) use curves::Curves;
pub use curves::SkillsSpec;
pub use level::Skill;
