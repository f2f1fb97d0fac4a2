//! One content file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::disk::{stem, toml_files};
use super::{Diagnostic, Kind, Source, normalise};

/// What follows the name of a text that is being edited.
const DRAFT: &str = " (in the editor)";

/// A content file that has been read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct File {
    /// What it holds.
    pub kind: Kind,
    /// Its name without folder or extension, in lower case.
    #[serde(deserialize_with = "super::text::read_plain")]
    pub name: String,
    /// Its text.
    pub source: Arc<Source>,
    /// Where it is on disk, unless it is shipped or was made in memory.
    #[serde(skip)]
    pub path: Option<PathBuf>,
    /// The mod that it belongs to, as an index into [`Library::mods`](super::Library::mods).
    #[serde(skip)]
    pub owner: Option<usize>,
}

impl File {
    /// A file made in memory, such as a generated level.
    pub fn from_text(kind: Kind, name: &str, text: &str) -> Self {
        Self {
            kind,
            name: normalise(name),
            source: Source::new(&format!("{name}.toml"), text),
            path: None,
            owner: None,
        }
    }

    /// The same file with other text, which is not on disk. It still finds the files beside it.
    pub fn drafted(&self, text: &str) -> Self {
        Self { source: Source::new(&format!("{}{DRAFT}", self.name), text), ..self.clone() }
    }

    /// The file as it is on disk now, if that is where its text came from.
    pub fn reread(&self) -> Result<Self, Diagnostic> {
        let path = self.path.as_deref().filter(|_| !self.source.name.ends_with(DRAFT));
        Ok(Self { source: path.map_or(Ok(self.source.clone()), Source::read)?, ..self.clone() })
    }

    /// A digest of the text of some files.
    pub fn digest(files: &[Self]) -> u64 {
        files.iter().fold(0, |digest, file| digest.rotate_left(13) ^ file.source.digest)
    }

    pub(super) fn from_disk(kind: Kind, path: &Path, owner: Option<usize>) -> Result<Self, Diagnostic> {
        Ok(Self { kind, name: stem(path), source: Source::read(path)?, path: Some(path.to_owned()), owner })
    }
}

/// The files that a file outside any mod can name: those of its own kind beside it, and those in a kind's folder there.
/// A file beside it must be read to tell its kind, so only those with a `wanted` name are.
pub(super) fn beside(file: &File, kind: Kind, wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let Some(folder) = file.path.as_deref().and_then(Path::parent) else { return Vec::new() };
    let root = Path::new(".").join(folder);
    let mut paths = toml_files(&root.join(kind.folder().unwrap_or_default()), &root);
    paths.retain(|path| wanted(&stem(path)));
    let loose = toml_files(&root, &root).into_iter().filter(|path| stem(path) != file.name && wanted(&stem(path)));
    paths.extend(loose.filter(|path| Kind::of_loose_file(path) == Some(kind)));
    paths.into_iter().map(|path| path.strip_prefix(".").map_or(path.clone(), Path::to_owned)).collect()
}
