//! Looking on: a battle's past and present, a camera that finds the action, overlays, and the inspector.

mod breakpoints;
mod director;
mod graphs;
mod insight;
mod inspector;
mod layers;
mod overlay;
pub mod series;
mod stage;

pub use breakpoints::Breakpoints;
pub use director::{Director, Subject};
pub use graphs::{balance_graph, commentary, remark, scrubber};
pub use insight::Insight;
pub use inspector::Inspector;
pub use overlay::{COVER_STEPS, Chart, Overlay};
pub use stage::Stage;
