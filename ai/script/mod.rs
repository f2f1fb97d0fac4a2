//! The one expression language, and the one registry of senses and actions that every form of brain shares.
//!
//! Text becomes tokens (`token`), a syntax tree (`syntax`) and then typed operations (`check`, `program`), all at load.
//! When an expression is first needed its operations become closures (`translate`, `code`), which run in a [`Context`]
//! and allocate nothing (`eval`).

mod actions;
mod argument;
pub(crate) mod check;
pub(crate) mod code;
mod context;
mod domain;
mod eval;
mod facts;
pub(crate) mod names;
pub(crate) mod program;
pub(crate) mod query;
mod reference;
pub(crate) mod registry;
mod senses;
pub(crate) mod syntax;
mod token;
mod translate;
mod value;
mod word;

pub(crate) use context::tick_after;
pub use context::{Context, Readings, Scratch, WORK_BUDGET};
pub(crate) use domain::Area;
pub use domain::Domain;
pub use facts::{Fact, Facts, MAX_FACTS, MAX_FIELDS};
pub use reference::reference;
pub use registry::Status;
pub use value::{Type, Value, Vocabulary};
pub use word::Word;
