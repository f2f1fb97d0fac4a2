//! Listing folders without leaving them, and writing files without risk.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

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

/// The same for a folder, in whose name a dot begins no extension.
pub(super) fn folder_name(path: &Path) -> String {
    plain(&normalise(&path.file_name().unwrap_or_default().to_string_lossy()))
}

/// Whether a path names a TOML file that is not hidden, as editors' backups are.
pub(super) fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) && !stem(path).starts_with('.')
}

/// Writes a file whole or not at all, making its folder if need be.
pub fn write_whole(path: &Path, contents: &[u8]) -> io::Result<()> {
    path.parent().map(std::fs::create_dir_all).transpose()?;
    let mut file = begin_whole(path)?;
    file.write_all(contents)?;
    // If `commit` were the one to find the disk full, the draft would be left behind.
    file.sync_all()?;
    file.commit()
}

/// Begins a file that takes the place of any at a path once it is committed.
pub fn begin_whole(path: &Path) -> io::Result<AtomicWriteFile> {
    // That is done by a rename, which would destroy a device, a pipe or a link, and pay no heed to permissions.
    match path.metadata() {
        Ok(there) if !there.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(there) if there.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(_) => AtomicWriteFile::open(path.canonicalize()?),
        Err(_) => AtomicWriteFile::open(path),
    }
}

/// Refuses a name that could not be a file's on every system, or could lead out of its folder.
pub fn check_name(name: &str) -> Result<(), &'static str> {
    let stem = normalise(name);
    let is_device = ["con", "prn", "aux", "nul"].contains(&&*stem)
        || ["com", "lpt"]
            .iter()
            .any(|port| stem.strip_prefix(port).is_some_and(|rest| rest.len() == 1 && rest.parse::<u8>().is_ok()));
    match name.chars().count() {
        _ if stem.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c)) => {
            Err("a name is made of letters, digits, spaces, `-` and `_`")
        }
        61.. => Err("a name has at most 60 characters"),
        _ if is_device => Err("Windows keeps that name for a device"),
        _ => Ok(()),
    }
}
