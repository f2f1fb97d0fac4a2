//! One key, and its name.

use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::content::{did_you_mean, plain};

const NAMES: [(&str, KeyCode); 17] = [
    ("Enter", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Tab", KeyCode::Tab),
    ("Shift-Tab", KeyCode::BackTab),
    ("Space", KeyCode::Char(' ')),
    ("Bksp", KeyCode::Backspace),
    ("Del", KeyCode::Delete),
    ("Ins", KeyCode::Insert),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PgUp", KeyCode::PageUp),
    ("PgDn", KeyCode::PageDown),
    ("Pad-5", KeyCode::KeypadBegin),
];

const CHORD: KeyModifiers = KeyModifiers::CONTROL.union(KeyModifiers::ALT);

/// What the letter keys type under a Korean or a Russian layout, and the Latin letters that they bear.
const LAYOUTS: [(&str, &str); 2] = [
    ("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡㅃㅉㄸㄲㅆㅒㅖ", "qwertyuiopasdfghjklzxcvbnmQWERTOP"),
    ("йцукенгшщзфывапролдячсмитьЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬ", "qwertyuiopasdfghjklzxcvbnmQWERTYUIOPASDFGHJKLZXCVBNM"),
];

/// A key, with Shift where the character does not show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    code: KeyCode,
    shift: bool,
}

impl From<KeyCode> for Key {
    fn from(code: KeyCode) -> Self {
        Self { code, shift: false }
    }
}

impl Key {
    /// The key of a press. Chords with Ctrl or Alt are not ours, but for AltGr, which Windows reports as both.
    pub fn of(press: KeyEvent) -> Option<Self> {
        // Some terminals send this for Backspace.
        if Self::with_ctrl(press) == Some('h') {
            return Some(KeyCode::Backspace.into());
        }
        let shift =
            press.modifiers.contains(KeyModifiers::SHIFT) && !matches!(press.code, KeyCode::Char(_) | KeyCode::BackTab);
        let is_alt_gr =
            press.modifiers.contains(CHORD) && press.code.as_char().is_some_and(|c| !c.is_ascii_alphabetic());
        (is_alt_gr || !press.modifiers.intersects(CHORD)).then_some(Self { code: press.code, shift })
    }

    /// The character of a chord with Ctrl alone. Windows reports it as Caps Lock and the layout would type it.
    pub fn with_ctrl(press: KeyEvent) -> Option<char> {
        let key = (press.modifiers == KeyModifiers::CONTROL).then(|| Self::from(press.code))?;
        key.latin().unwrap_or(key).as_char().map(|c| c.to_ascii_lowercase())
    }

    /// What it may be meant as, the likeliest first. Windows reports Shift with Enter or Backspace, where others do not.
    pub fn readings(self) -> impl Iterator<Item = Self> {
        [Some(self), self.latin(), self.shift.then(|| self.code.into())].into_iter().flatten()
    }

    pub fn shifted(self) -> Self {
        Self { shift: true, ..self }
    }

    pub fn as_char(self) -> Option<char> {
        self.code.as_char()
    }

    /// The Latin key that a letter of another layout sits on.
    fn latin(self) -> Option<Self> {
        let mut pairs = LAYOUTS.iter().flat_map(|(typed, latin)| typed.chars().zip(latin.chars()));
        pairs.find(|(typed, _)| Some(*typed) == self.as_char()).map(|(_, latin)| KeyCode::Char(latin).into())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.shift { "Shift-" } else { "" })?;
        match NAMES.iter().find(|(_, code)| *code == self.code) {
            Some((name, _)) => f.write_str(name),
            None => self.code.fmt(f),
        }
    }
}

impl FromStr for Key {
    /// Advice.
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let name = if typed == " " { typed } else { typed.trim() };
        if let Some(only) = name.parse::<char>().ok().filter(|_| plain(name) == name) {
            return Ok(KeyCode::Char(only).into());
        }
        let named = NAMES.iter().map(|(_, code)| *code).chain((1..=12).map(KeyCode::F)).map(Self::from);
        let shifted = named.clone().filter(|key| key.as_char().is_none()).map(Self::shifted);
        let found = named.clone().chain(shifted).find(|key| key.to_string().eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            did_you_mean(
                name,
                ["a character".to_owned()].into_iter().chain(named.map(|key| key.to_string().to_lowercase())),
            )
        })
    }
}
