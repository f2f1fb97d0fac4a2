//! Listing folders without leaving them.

use std::path::{Path, PathBuf};

use super::{normalise, plain};

/// The TOML files of a folder, but for hidden ones and links that lead out of `root`.
pub fn toml_files(folder: &Path, root: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<_> = entries.filter(|path| is_toml(path) && is_inside(path, root)).collect();
    paths.sort();
    paths
}

/// Whether a file exists and, with links followed, lies under `root`.
pub(super) fn is_inside(file: &Path, root: &Path) -> bool {
    file.is_file() && file.canonicalize().is_ok_and(|real| root.canonicalize().is_ok_and(|root| real.starts_with(root)))
}

/// The name by which content knows a file.
pub(super) fn stem(path: &Path) -> String {
    plain(&normalise(&path.file_stem().unwrap_or_default().to_string_lossy()))
}

/// Whether a path names a TOML file that is not hidden, as editors' backups are.
pub(super) fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) && !stem(path).starts_with('.')
}
