//! The AI. A [`Team`] is handed its side's observation and returns commands; it never sees the real world.
//!
//! ```text
//! observation ─▶ knowledge ─▶ master ─ missions ─▶ group commanders ─ tasks ─▶ units ─▶ commands
//! ```
//!
//! Each decider ([`adu`]) runs a [`Brain`], which is TOML. Rust supplies the senses and actions ([`script`]), the
//! engines of the five forms ([`brain`]), and what a side works out from what it has seen ([`knowledge`], [`tactics`]).
//! The top skills also look ahead ([`search`]), in worlds imagined from that knowledge.

pub mod adu;
pub mod brain;
mod doctrine;
mod draft;
pub mod inspect;
pub mod knowledge;
pub mod learn;
mod player;
pub mod script;
pub mod search;
mod skill;
pub mod tactics;

pub use adu::{Decision, Discipline, Post, Task, TaskReport, Team, Tier};
pub use brain::{Brain, BrainSpec, brain_merges};
pub use doctrine::{Doctrine, ProfileSpec, profile_merges};
pub use draft::Draft;
pub use player::Player;
pub use script::reference;
pub use skill::{Adaptation, Aptitude, Blunder, BlunderKind, Blunders, Skill, SkillsSpec};
