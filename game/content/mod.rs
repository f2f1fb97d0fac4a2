//! Finding, merging and diagnosing TOML files. It knows what files look like, not what they mean.

mod diagnostic;
mod document;
mod explain;
mod fields;
mod library;
mod show;
mod source;
mod text;

pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use document::{Document, MAX_DEPTH, Merge};
pub use fields::{Lines, Located, Named, Report, Text};
pub use library::{File, Kind, Library, Mod};
pub use source::{MAX_FILE_BYTES, Origin, Source, Sources, Span};
pub use text::{did_you_mean, normalise, plain, plain_lines};
