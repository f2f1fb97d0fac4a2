//! Why a command failed, and the exit status that says so.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use super::note;
use crate::content::{Diagnostic, Diagnostics, plain};
use crate::{saves, tui};

#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error(transparent)]
    Content(#[from] Diagnostics),
    #[error("error: {}", plain(.0))]
    Usage(String),
    #[error("error: cannot write the result: {0}")]
    Output(#[from] io::Error),
    /// `check` has already said what is wrong.
    #[error("")]
    Check,
    #[error("interrupted: these are the results so far")]
    Interrupted,
}

impl Failure {
    /// Blames a file for a failure to write it.
    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| match error.kind() {
            io::ErrorKind::BrokenPipe => Self::Output(error),
            _ => Diagnostic::error(format!("cannot write {}: {error}", path.display())).into(),
        }
    }

    /// Says what went wrong, and returns the exit status.
    pub fn report(self) -> ExitCode {
        let status = match &self {
            // Whoever closed the pipe has read all that they wanted.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => return ExitCode::SUCCESS,
            Self::Check => return ExitCode::FAILURE,
            Self::Content(_) | Self::Output(_) => 1,
            Self::Usage(_) => 2,
            Self::Interrupted => 130,
        };
        note(self);
        ExitCode::from(status)
    }
}

impl From<Diagnostic> for Failure {
    fn from(fault: Diagnostic) -> Self {
        Self::Content(fault.into())
    }
}

impl From<saves::Fault> for Failure {
    fn from(fault: saves::Fault) -> Self {
        Self::Content(fault.into())
    }
}

impl From<tui::Error> for Failure {
    fn from(error: tui::Error) -> Self {
        match error {
            tui::Error::Content(faults) => faults.into(),
            other => Diagnostic::error(other.to_string()).into(),
        }
    }
}
