//! The characters that are not text, and their stand-ins in ASCII.

use ratatui::symbols::border;
use unicode_width::UnicodeWidthStr;

use crate::sim::ObjectiveKind;

/// Lists by direction run clockwise from east.
pub struct Glyphs {
    pub border: border::Set<'static>,
    pub arrows: [char; 8],
    /// A line across, falling, upright and rising.
    pub strokes: [char; 4],
    pub dashes: [char; 4],
    /// Neither half of a cell, the upper, the lower, and both.
    pub halves: [char; 4],
    /// A full and an empty stretch of a gauge.
    pub gauge: [char; 2],
    /// Before and after a value that the arrows change.
    pub spinner: [char; 2],
    /// The cursor, where it is on nobody.
    pub cursor: [char; 2],
    pub floor: char,
    pub zone: char,
    pub pointer: char,
    pub step: char,
    pub exposed: char,
    pub waypoint: char,
    pub goal: char,
    pub exit: char,
    pub base: char,
    pub noise: char,
    pub cone: char,
    pub lob: char,
    pub beacon: char,
    pub charge: char,
    pub smoke: char,
    pub fire: char,
    pub downed: char,
    pub dead: char,
    pub pinned: char,
    pub ducked: char,
    pub reloading: char,
    pub ellipsis: char,
    /// In the inspector: a step that is running, has succeeded, has failed, and was not reached.
    pub standings: [char; 4],
    /// A state that is active, and one that is not.
    pub states: [char; 2],
    /// A medal that has been won, and one that has not.
    pub medals: [char; 2],
    pub logo: [&'static str; 3],
}

impl Glyphs {
    pub fn objective(&self, kind: ObjectiveKind) -> char {
        if kind == ObjectiveKind::Exit { self.exit } else { self.goal }
    }
}

pub const UNICODE: Glyphs = Glyphs {
    border: border::ROUNDED,
    arrows: ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗'],
    strokes: ['─', '╲', '│', '╱'],
    dashes: ['-', '\\', '¦', '/'],
    halves: [' ', '▀', '▄', '█'],
    gauge: ['■', '·'],
    spinner: ['‹', '›'],
    cursor: ['[', ']'],
    floor: '·',
    zone: '▫',
    pointer: '▸',
    step: '•',
    exposed: '!',
    waypoint: '◇',
    goal: '◆',
    exit: '»',
    base: '⌂',
    noise: '°',
    cone: '×',
    lob: '●',
    beacon: '◎',
    charge: '¤',
    smoke: '░',
    fire: '▒',
    downed: '+',
    dead: '†',
    pinned: '≈',
    ducked: '_',
    reloading: '…',
    ellipsis: '…',
    standings: ['▶', '✓', '✗', '·'],
    states: ['●', '○'],
    medals: ['★', '☆'],
    logo: [
        "█▀▀▀ ▀█▀ █▀▀▄ █▀▀▀ ▀▀█▀▀ █▀▀▀ ▄▀▀▄ █▄ ▄█",
        "█▀▀   █  █▄▄▀ █▀▀    █   █▀▀  █▄▄█ █ ▀ █",
        "█    ▄█▄ █  █ █▄▄▄   █   █▄▄▄ █  █ █   █",
    ],
};

/// Each glyph, and then what stands for it.
const ASCII: &str = "→> ↘\\ ↓v ↙/ ←< ↖\\ ↑^ ↗/ ─- ╲\\ │| ╱/ ¦| ╭+ ╮+ ╰+ ╯+ ▀\" ▄o █# ■= ·. ‹< ›> ▫, ▸> •* ◇o ◆@ »> ⌂H °' ×x ●O ○o \
    ◎Q ¤$ ░; ▒% †x ≈~ …: ▶> ✓+ ✗x ★* ☆-";

/// What to draw in place of a cell's text, unless it is ASCII or has the same width in every terminal.
pub fn stand_in(text: &str) -> Option<char> {
    (!text.is_ascii()).then_some(())?;
    let known = ASCII.split(' ').find_map(|pair| pair.strip_prefix(text)?.chars().next());
    known.or((text.width() != text.width_cjk()).then_some('?'))
}
