//! Everything that a player can ask for, and the keys that ask for it.

use std::fmt;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::control::{Alert, Verb};
use super::spectate::Overlay;
use crate::grid::{Direction, Tile};
use crate::sim::rules::{ClassId, GearKind};
use crate::sim::{Side, Tick};

/// Something that a player can ask for. Each screen says which of these it offers, and in what words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Toward(Direction),
    Leap(Direction),
    /// The soldier or the entry of this index.
    Number(usize),
    Confirm,
    Back,
    Erase,
    Next,
    Previous,
    Menu,
    Help,
    Order(Verb),
    Waypoint,
    OnSignal,
    Signal,
    Discipline,
    Undo,
    SelectAll,
    SelectMore,
    NextSoldier,
    PreviousSoldier,
    TakeOver,
    Stop,
    CeaseFire,
    Reload,
    Duck,
    Shop,
    Buy(ClassId),
    Pause,
    Step,
    Faster,
    Slower,
    Clock,
    AutoPauses,
    AutoPause(Alert),
    Zoom,
    Minimap,
    View,
    OtherSide,
    Overlays,
    /// Show this overlay, or none.
    Overlay(Option<Overlay>),
    Inspect,
    Superior,
    Subordinate,
    Breakpoint,
    BlunderBreak,
    ClearBreaks,
    StepBack,
    /// Go so many seconds on, or back.
    Skip(i32),
    NextMoment,
    PreviousMoment,
    Beginning,
    End,
    /// Go to a tick of a replay, and perhaps look at a tile.
    Seek(Tick, Option<Tile>),
    /// Play on as a side from an earlier tick.
    PlayFrom(Side, Tick),
    Debrief,
    Replay,
    QuickSave,
    SaveAs,
    Delete,
    Keep,
    Yes,
    Log,
    Briefing,
    Faults,
    Restart,
    Reseed,
    /// Leave, after asking.
    Quit,
    Leave,
}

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
        let shift =
            press.modifiers.contains(KeyModifiers::SHIFT) && !matches!(press.code, KeyCode::Char(_) | KeyCode::BackTab);
        let is_chord = press.modifiers.contains(KeyModifiers::CONTROL) != press.modifiers.contains(KeyModifiers::ALT);
        (!is_chord).then_some(Self { code: press.code, shift })
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.shift { "Shift-" } else { "" })?;
        match self.code {
            KeyCode::BackTab => f.write_str("Shift-Tab"),
            KeyCode::Enter => f.write_str("Enter"),
            KeyCode::Backspace => f.write_str("Bksp"),
            KeyCode::PageUp => f.write_str("PgUp"),
            KeyCode::PageDown => f.write_str("PgDn"),
            KeyCode::Delete => f.write_str("Del"),
            KeyCode::KeypadBegin => f.write_str("Pad-5"),
            code => code.fmt(f),
        }
    }
}

/// Which keys ask for which actions. A key may serve several, since no screen offers them together.
pub struct Keymap(Vec<(Action, Key)>);

impl Keymap {
    /// The keys of an action, the usual one first.
    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        self.0.iter().filter(move |(bound, _)| *bound == action).map(|(_, key)| *key)
    }

    /// The name of an action's usual key; empty if it has none.
    pub fn name(&self, action: Action) -> String {
        self.keys(action).next().map_or(String::new(), |key| key.to_string())
    }
}

impl Default for Keymap {
    fn default() -> Self {
        use KeyCode::{
            BackTab, Backspace, Char, Delete, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up,
        };
        let gear = |kind| Action::Order(Verb::Gear(kind));
        let plain = [
            (Action::Confirm, Enter),
            (Action::Back, Esc),
            (Action::Erase, Backspace),
            (Action::Next, Tab),
            (Action::Previous, BackTab),
            (Action::Menu, Char('0')),
            (Action::Help, Char('?')),
            (Action::Help, KeyCode::F(1)),
            (Action::Order(Verb::Move), Char('m')),
            (Action::Order(Verb::Sprint), Char('s')),
            (Action::Order(Verb::Advance), Char('a')),
            (Action::Order(Verb::Hold), Char('h')),
            (Action::Order(Verb::Attack), Char('f')),
            (Action::Order(Verb::Suppress), Char('p')),
            (Action::Order(Verb::Interact), Char('e')),
            (Action::Order(Verb::Follow), Char('l')),
            (Action::Order(Verb::FallBack), Char('x')),
            (gear(GearKind::Grenade), Char('g')),
            (gear(GearKind::Smoke), Char('k')),
            (gear(GearKind::Beacon), Char('n')),
            (gear(GearKind::Breach), Char('b')),
            (gear(GearKind::Barricade), Char('j')),
            (gear(GearKind::Medkit), Char('i')),
            (Action::Waypoint, Char('w')),
            (Action::OnSignal, Char('y')),
            (Action::Signal, Char('y')),
            (Action::Discipline, Char('d')),
            (Action::Undo, Char('u')),
            (Action::Undo, Backspace),
            (Action::SelectAll, Char('*')),
            (Action::SelectMore, Char(',')),
            (Action::NextSoldier, Char(']')),
            (Action::PreviousSoldier, Char('[')),
            (Action::TakeOver, Char('t')),
            (Action::Stop, Char('.')),
            (Action::Stop, Delete),
            (Action::Stop, KeyCode::KeypadBegin),
            (Action::CeaseFire, Char('x')),
            (Action::Reload, Char('r')),
            (Action::Duck, Char('d')),
            (Action::Shop, Char('$')),
            (Action::Pause, Char(' ')),
            (Action::Step, Char('.')),
            (Action::Faster, Char('+')),
            (Action::Faster, Char('=')),
            (Action::Slower, Char('-')),
            (Action::Clock, Char('c')),
            (Action::AutoPauses, Char('P')),
            (Action::Zoom, Char('z')),
            (Action::Minimap, Char('o')),
            (Action::View, Char('v')),
            (Action::OtherSide, Char('s')),
            (Action::Overlays, Char('l')),
            (Action::Inspect, Char('i')),
            (Action::Superior, PageUp),
            (Action::Subordinate, PageDown),
            (Action::Breakpoint, Char('b')),
            (Action::BlunderBreak, Char('x')),
            (Action::StepBack, Char(',')),
            (Action::Skip(10), Char('>')),
            (Action::Skip(-10), Char('<')),
            (Action::NextMoment, Char(']')),
            (Action::PreviousMoment, Char('[')),
            (Action::Beginning, Home),
            (Action::End, End),
            (Action::Debrief, Char('d')),
            (Action::Replay, Char('w')),
            (Action::QuickSave, KeyCode::F(5)),
            (Action::SaveAs, Char('S')),
            (Action::Delete, Delete),
            (Action::Keep, Char('k')),
            (Action::Log, Char('L')),
            (Action::Briefing, Char('B')),
            (Action::Faults, Char('!')),
            (Action::Restart, Char('r')),
            (Action::Reseed, Char('n')),
            (Action::Quit, Char('q')),
            (Action::Leave, Char('q')),
        ];
        let mut bindings: Vec<(Action, Key)> = plain.into_iter().map(|(action, code)| (action, code.into())).collect();
        for (way, code) in Direction::ALL.into_iter().zip([Right, PageDown, Down, End, Left, Home, Up, PageUp]) {
            bindings.extend([(Action::Toward(way), code.into()), (Action::Leap(way), Key { code, shift: true })]);
        }
        bindings.extend(('1'..='9').enumerate().map(|(index, digit)| (Action::Number(index), Char(digit).into())));
        // Where digits are typed as a number, the tenth is zero.
        bindings.push((Action::Number(9), Char('0').into()));
        Self(bindings)
    }
}
