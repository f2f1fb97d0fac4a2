//! Finding, merging and diagnosing TOML files. It knows what files look like, not what they mean.

mod bundle;
mod clashes;
mod diagnostic;
mod digest;
mod disk;
mod document;
mod explain;
mod fields;
mod file;
mod home;
mod kind;
mod library;
pub mod link;
mod mods;
mod shipped;
mod show;
mod source;
mod text;

pub use bundle::Bundle;
pub use diagnostic::{Diagnostic, Diagnostics, Severity};
pub use digest::Digest;
pub use disk::{begin_whole, check_name, toml_files, write_whole};
pub use document::{Document, MAX_DEPTH, Merge};
pub use fields::{Lines, Located, Named, Pair, Report, Text};
pub use file::File;
pub use home::{data_folder, mods_folder};
pub use kind::Kind;
pub use library::Library;
pub use mods::{MANIFEST, Mod};
pub use source::{MAX_FILE_BYTES, Origin, Source, Sources, Span};
pub use text::{count, did_you_mean, normalise, plain, plain_lines, read_plain, shell_word};
