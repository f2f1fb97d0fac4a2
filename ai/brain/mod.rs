//! Brains: the five forms, compiled into one tree of nodes so that any of them runs inside any other.
//!
//! A [`Brain`] is immutable and shared. What one decider has going on in it is a [`Mind`], which is small and
//! serialisable. Start at `tick`, which runs any node. Each form is a file of its own, with its rules stated at the
//! top: `state_machine` (and `fuzzy`), `behaviour_tree` (and `decorator`), `rule_script`, `decision_tree` and
//! `utility`.
//!
//! A file is read as a [`spec`], and `compile` makes that a `definition`. `reason` and `outline` explain a running
//! brain.

mod behaviour_tree;
mod compile;
mod decision_tree;
mod decorator;
mod definition;
mod fuzzy;
mod keepsake;
mod mind;
mod outline;
mod reason;
mod rule_script;
mod shape;
pub mod spec;
mod state_machine;
mod tick;
mod utility;

pub use compile::{TriggerSpecs, brain_merges};
pub(crate) use definition::Syllabus;
pub use definition::{Brain, NodeId, Number};
pub use keepsake::Keepsake;
pub use mind::{Mind, Slot};
pub use reason::{Cause, FALLBACK, Reason};
pub use spec::BrainSpec;
