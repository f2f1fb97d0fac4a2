//! Why a file could not be written or read.

use std::io;
use std::path::{Path, PathBuf};

use crate::content::{Diagnostic, Diagnostics, plain};
use crate::sim::{TICKS_PER_SECOND, Tick};

/// What went wrong, and with which file.
#[derive(Debug, thiserror::Error)]
#[error("cannot {verb} {}: {cause}", plain(&path.to_string_lossy()))]
pub struct Fault {
    verb: &'static str,
    /// The file.
    pub path: PathBuf,
    /// What is wrong.
    pub cause: Cause,
}

/// What is wrong with a save or a replay.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Cause {
    #[error(transparent)]
    Disk(#[from] io::Error),
    #[error("it is not a Fireteam {0}")]
    Foreign(&'static str),
    #[error("it is in format version {0}, from a newer Fireteam; this one reads up to {up_to}", up_to = super::VERSION)]
    Newer(u32),
    #[error("it is larger than the size limit of {} MiB", super::MAX_BYTES >> 20)]
    Oversized,
    #[error("it is truncated: only {0} bytes are left of it")]
    Truncated(usize),
    #[error("it has been altered or damaged: its checksum is wrong")]
    Altered,
    #[error("its contents are impossible: {}", plain(.0))]
    Impossible(String),
    #[error("this release plays the battle differently after {} s, where there is a snapshot", snapshot / TICKS_PER_SECOND)]
    Diverged { snapshot: Tick },
    #[error("a name is 1 to 40 letters, digits, spaces, dashes and underscores")]
    BadName,
}

impl Fault {
    pub(super) fn reading<C: Into<Cause>>(path: &Path) -> impl Fn(C) -> Self {
        move |cause| Self { verb: "open", path: path.to_owned(), cause: cause.into() }
    }

    /// Blames a file for a failure to write it.
    pub fn writing<C: Into<Cause>>(path: &Path) -> impl Fn(C) -> Self {
        move |cause| Self { verb: "write", path: path.to_owned(), cause: cause.into() }
    }
}

impl From<Fault> for Diagnostics {
    fn from(fault: Fault) -> Self {
        let (error, previous) = (Diagnostic::error(fault.to_string()), super::previous_of(&fault.path));
        let has_previous = fault.verb == "open" && previous.is_file();
        if has_previous { error.help(format!("the save before it is {}", previous.display())) } else { error }.into()
    }
}

impl From<String> for Cause {
    fn from(what: String) -> Self {
        Self::Impossible(what)
    }
}

impl From<rmp_serde::decode::Error> for Cause {
    fn from(error: rmp_serde::decode::Error) -> Self {
        Self::Impossible(error.to_string())
    }
}

impl From<Diagnostics> for Cause {
    fn from(faults: Diagnostics) -> Self {
        Self::Impossible(faults.errors().next().map(Diagnostic::summary).unwrap_or_default())
    }
}
