//! Everything that a player can ask for, and the keys that ask for it.

mod key;
mod map;

pub use key::Key;
pub use map::{BINDINGS, Keymap};

use super::control::{Alert, Verb};
use super::editor::Edit;
use super::spectate::Overlay;
use crate::grid::{Direction, Tile};
use crate::sim::rules::ClassId;
use crate::sim::{Member, Side, Tick};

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
    Praise,
    Scold,
    Lessons,
    Companions,
    Appoint(Member),
    ForgetAll,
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
    /// Go on from a battle to what comes after it.
    Onward,
    Edit(Edit),
    Debrief,
    Replay,
    QuickSave,
    SaveAs,
    Delete,
    Keep,
    Yes,
    Contacts,
    /// Put the cursor on a tile.
    Locate(Tile),
    Manual,
    Settings,
    Log,
    Briefing,
    Faults,
    Restart,
    Reseed,
    /// Leave, after asking.
    Quit,
    Leave,
}
