//! The simulation: commands in, events and observations out. It uses integers only, so a seed gives one match everywhere.
//!
//! Soldiers live in a hecs world (`components`, `roster`), and each file of `systems` is one step of a tick. A side
//! reaches the world only through its [`Observation`] and its [`Command`]s.

mod components;
mod cover;
mod event;
mod eyes;
mod ids;
mod imagined;
mod map;
mod mission;
mod observation;
mod odds;
mod order;
mod roster;
mod routing;
pub mod rules;
mod setup;
mod simulation;
mod soundness;
mod state;
mod stream;
mod systems;

pub use components::{
    Arms, Awareness, Body, Condition, Course, FULL_NERVE, Hands, Health, Identity, Legs, Nerve, Soldier, Stride,
};
pub use event::{Event, News, Percept};
pub use eyes::Eyes;
pub use ids::{ContactId, MAX_SOLDIERS, Member, PerSide, Side, SoldierId, TICKS_PER_SECOND, Tick, Who};
pub use imagined::{Figment, Playout};
pub use map::{Cloud, Map, MapPatch};
pub use mission::{Charge, Ending, Mission, Objective, ObjectiveKind, Outcome, Props};
pub use observation::{Beacon, Contact, Lob, Observation, Sense};
pub use odds::{Aim, Odds, protection};
pub use order::{Command, Interaction, Order, Pace, Refusal};
pub use setup::{Placement, Setup};
pub use simulation::Sim;
pub use stream::Stream;
pub use systems::{Mode, Terms};
