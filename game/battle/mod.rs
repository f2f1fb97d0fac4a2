//! Runs a simulation with its controllers and a referee.

pub mod arena;
mod audit;
pub mod bots;
mod fight;
mod input;
pub mod live;
mod referee;
pub mod report;
mod scenario;
mod snapshot;
pub mod story;

pub use audit::Audit;
pub use fight::Battle;
pub use input::Input;
pub use referee::Guidance;
pub use scenario::Scenario;
pub use snapshot::{Content, Snapshot, Unpacked};
