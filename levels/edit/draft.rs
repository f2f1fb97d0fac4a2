//! A level under the pen, with all that can be undone and done again.

use super::Sheet;
use crate::content::MAX_FILE_BYTES;

/// The most text that is kept for undoing.
const HISTORY_BYTES: usize = 64 << 20;

/// A level's text. Until something is changed it is the very text that it began with.
pub struct Draft {
    text: String,
    sheet: Sheet,
    past: Vec<String>,
    future: Vec<String>,
}

impl Draft {
    /// None unless the text is TOML with a map of an allowed size.
    pub fn new(text: &str) -> Option<Self> {
        Some(Self { sheet: Sheet::read(text)?, text: text.to_owned(), past: Vec::new(), future: Vec::new() })
    }

    /// The text of the file.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What it says.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// Makes some changes, as one step. Returns whether anything came of them.
    pub fn change(&mut self, change: impl FnOnce(&mut Sheet)) -> bool {
        let mut sheet = self.sheet.clone();
        change(&mut sheet);
        let text = sheet.write();
        text != self.sheet.write() && self.replace(text)
    }

    /// Takes another text altogether, as one step, unless it is the same or could not be opened again.
    pub fn replace(&mut self, text: String) -> bool {
        let is_fit = text != self.text && text.len() as u64 <= MAX_FILE_BYTES;
        let Some(old) = is_fit.then(|| self.turn_to(text)).flatten() else { return false };
        self.past.drain(..self.past.len().saturating_sub(HISTORY_BYTES / old.len()));
        self.past.push(old);
        self.future.clear();
        true
    }

    /// Goes back a step. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.past.pop().and_then(|text| self.turn_to(text)).map(|later| self.future.push(later)).is_some()
    }

    /// Takes again the step that was last undone. Returns whether there was one.
    pub fn redo(&mut self) -> bool {
        self.future.pop().and_then(|text| self.turn_to(text)).map(|earlier| self.past.push(earlier)).is_some()
    }

    /// Returns the text that it had.
    fn turn_to(&mut self, text: String) -> Option<String> {
        self.sheet = Sheet::read(&text)?;
        Some(std::mem::replace(&mut self.text, text))
    }
}
