//! The text of files, and places in it.

use std::fmt;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toml_parser::lexer::{Token, TokenKind};

use super::{Diagnostic, plain};

/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 4 << 20;

/// The most keys, values and tables in a file. Each takes some hundreds of bytes once it is parsed.
const MAX_ITEMS: usize = 400_000;

/// One file's text, without a BOM and with `\n` line ends.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Written")]
pub struct Source {
    /// What messages call it: a path, or a shipped file's name.
    pub name: String,
    /// The contents.
    pub text: String,
    /// The offset of each `\n`.
    #[serde(skip)]
    line_ends: Vec<usize>,
    /// A checksum of the text.
    #[serde(skip)]
    pub(crate) digest: u64,
}

#[derive(Deserialize)]
struct Written {
    name: String,
    text: String,
}

impl From<Written> for Source {
    fn from(Written { name, text }: Written) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let line_ends = text.match_indices('\n').map(|(offset, _)| offset).collect();
        Self { name: plain(&name), digest: crc32fast::hash(text.as_bytes()).into(), text, line_ends }
    }
}

impl Source {
    /// Text that is already in memory.
    pub fn new(name: &str, text: &str) -> Arc<Self> {
        Arc::new(Written { name: name.to_owned(), text: text.to_owned() }.into())
    }

    /// Reads a TOML file, unless it would take too much memory to parse.
    pub fn read(path: &Path) -> Result<Arc<Self>, Diagnostic> {
        let source = Self::read_text(path)?;
        let items = || toml_parser::Source::new(&source.text).lex().filter(is_item).count();
        if source.text.len() > MAX_ITEMS && items() > MAX_ITEMS {
            let cause = "it is past the limit of 400,000 keys, values and tables";
            return Err(Diagnostic::error(format!("cannot read {}: {cause}", source.name)));
        }
        Ok(source)
    }

    /// Reads a UTF-8 file of at most [`MAX_FILE_BYTES`].
    pub fn read_text(path: &Path) -> Result<Arc<Self>, Diagnostic> {
        let name = path.display().to_string();
        let failed = |cause: &dyn fmt::Display| Diagnostic::error(format!("cannot read {name}: {cause}"));
        let mut bytes = Vec::new();
        std::fs::File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| failed(&error))?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(failed(&"it is larger than the file size limit of 4 MiB"));
        }
        let text = str::from_utf8(&bytes)
            .map_err(|_| failed(&"it is not UTF-8 text").help("save it with the UTF-8 encoding"))?;
        Ok(Self::new(&name, text))
    }
}

fn is_item(token: &Token) -> bool {
    use TokenKind::*;
    !matches!(
        token.kind(),
        Whitespace | Newline | Comment | Dot | Equals | Comma | RightSquareBracket | RightCurlyBracket
    )
}

/// A stretch of bytes in [`Sources`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    /// The first byte.
    pub start: usize,
    /// One past the last byte.
    pub end: usize,
}

impl Span {
    /// From the start of this span to the end of `other`.
    pub fn to(self, other: Self) -> Self {
        Self { start: self.start, end: other.end }
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Self {
        Self { start: range.start, end: range.end }
    }
}

/// Several files laid end to end, so that a [`Span`] still names its file after they have been merged.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<(usize, Arc<Source>)>,
}

impl Sources {
    /// Adds a file, and returns the offset of its first byte.
    pub fn add(&mut self, source: Arc<Source>) -> usize {
        let base = self.files.last().map_or(0, |(base, last)| base + last.text.len() + 1);
        self.files.push((base, source));
        base
    }

    /// The files, in the order in which they were added.
    pub fn files(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.files.iter().map(|(_, source)| source)
    }

    /// The file that a span lies in, and where.
    pub fn origin(&self, span: Span) -> Origin {
        let (source, range) = self.locate(span);
        Origin { source: source.clone(), range }
    }

    /// Whether one span lies in a file that was added before the other's.
    pub fn is_in_earlier_file(&self, span: Span, other: Span) -> bool {
        self.files.iter().any(|(base, _)| (span.start + 1..=other.start).contains(base))
    }

    /// The text of a span.
    pub fn text(&self, span: Span) -> &str {
        let (source, range) = self.locate(span);
        &source.text[range]
    }

    fn locate(&self, span: Span) -> (&Arc<Source>, Range<usize>) {
        let (base, source) = &self.files[self.files.partition_point(|(base, _)| *base <= span.start) - 1];
        let clamp = |offset: usize| source.text.floor_char_boundary(offset.saturating_sub(*base));
        (source, clamp(span.start)..clamp(span.end.max(span.start)))
    }
}

/// A place in a file. Displays as `path:line:column`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    /// The file.
    pub source: Arc<Source>,
    /// The bytes.
    pub range: Range<usize>,
}

impl Origin {
    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.source.line_ends.partition_point(|end| *end < self.range.start) + 1
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.source.text[..self.range.start].chars().rev().take_while(|c| *c != '\n').count() + 1
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.source.name, self.line(), self.column())
    }
}
