//! Changing a level in place. The file's own text is what is edited, so its comments, its layout and the tables that
//! the editor knows nothing of all stay as they were written.

mod draft;
mod piece;
mod shape;
mod sheet;
mod surgery;

use std::path::Path;

pub use draft::Draft;
pub use piece::{Piece, Role, Stamp};
pub use shape::{Mirror, Tool};
pub use sheet::Sheet;
pub use surgery::Address;

use crate::content::{Diagnostics, File, Kind, Library};

/// A new level: an empty yard, and a soldier a side so that it plays at once.
pub fn blank(name: &str) -> File {
    File::from_text(Kind::Level, name, include_str!("blank.toml"))
}

/// Opens the level that a user typed. The path of a TOML file that is not there yet begins a new one.
pub fn open(typed: &str, library: &mut Library) -> Result<File, Diagnostics> {
    let path = Path::new(typed);
    let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    match path.file_stem().filter(|_| is_toml && path.try_exists().is_ok_and(|exists| !exists)) {
        Some(name) => {
            Ok(File { path: Some(path.into()), owner: library.mount_home_of(path)?, ..blank(&name.to_string_lossy()) })
        }
        None => super::open(typed, library),
    }
}
