//! Errors and warnings about files, shown with the line and a suggestion.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::{Origin, plain, plain_lines};

/// Whether a fault stops a file from being used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// It does.
    Error,
    /// The file works, but probably not as meant.
    Warning,
}

/// One fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// How bad it is.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// Where, if it is in a file.
    pub origin: Option<Origin>,
    /// What to do about it.
    pub help: Option<String>,
}

impl Diagnostic {
    /// An error that has no place yet.
    pub fn error(message: impl AsRef<str>) -> Self {
        Self { severity: Severity::Error, message: plain(message.as_ref()), origin: None, help: None }
    }

    /// A warning that has no place yet.
    pub fn warning(message: impl AsRef<str>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(message) }
    }

    /// Gives it a place.
    pub fn at(self, origin: Origin) -> Self {
        Self { origin: Some(origin), ..self }
    }

    /// Gives it a suggestion.
    pub fn help(self, help: impl AsRef<str>) -> Self {
        Self { help: Some(plain(help.as_ref())), ..self }
    }

    /// The fault on one line, for a status bar.
    pub fn summary(&self) -> String {
        let place = self.origin.as_ref().map_or(String::new(), |origin| format!("{origin}: "));
        let help = self.help.as_ref().map_or(String::new(), |help| format!(" ({help})"));
        format!("{place}{}{help}", self.message)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.message));
        if let Some(Origin { source, range }) = &self.origin {
            // A whole table would bury the message, so only its first line is shown.
            let end = source.text[range.clone()].find('\n').map_or(range.end, |length| range.start + length);
            let mark = AnnotationKind::Primary.span(range.start..end);
            group = group.element(Snippet::source(&source.text).path(&source.name).annotation(mark));
        }
        if let Some(help) = &self.help {
            group = group.element(Level::HELP.message(help));
        }
        f.write_str(&plain_lines(&Renderer::plain().render(&[group])))
    }
}

/// Every fault found in one go.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// After so many faults of one severity, more would not help.
    pub const MOST: usize = 50;

    /// Adds a fault, unless it is already there or there are too many.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        if !self.is_full(diagnostic.severity) && !self.0.contains(&diagnostic) {
            self.0.push(diagnostic);
        }
    }

    /// Whether further faults of a severity are dropped.
    pub fn is_full(&self, severity: Severity) -> bool {
        self.0.iter().filter(|fault| fault.severity == severity).count() >= Self::MOST
    }

    /// Whether any fault is an error.
    pub fn has_errors(&self) -> bool {
        self.errors().next().is_some()
    }

    /// The faults that are errors.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.0.iter().filter(|fault| fault.severity == Severity::Error)
    }

    /// All the faults.
    pub fn all(&self) -> &[Diagnostic] {
        &self.0
    }

    /// Puts the faults in reading order.
    pub fn sort(&mut self) {
        self.0.sort_by_cached_key(|fault| fault.origin.as_ref().map(|at| (at.source.name.clone(), at.range.start)));
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, faults: I) {
        faults.into_iter().for_each(|fault| self.push(fault));
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}
