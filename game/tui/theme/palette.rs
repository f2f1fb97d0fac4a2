//! The palettes, each worked out from the dark one.

use ratatui::style::Color;

/// The levels of each channel in the cube of 256 colours.
const LEVELS: [i32; 6] = [0, 95, 135, 175, 215, 255];

/// Reds become oranges and greens become teals, which all the common kinds of colour blindness tell apart.
const SAFE: [(u8, u8); 18] = [
    (203, 208),
    (197, 208),
    (131, 137),
    (167, 172),
    (196, 166),
    (160, 172),
    (124, 130),
    (125, 130),
    (88, 94),
    (52, 58),
    (114, 86),
    (77, 43),
    (65, 30),
    (22, 23),
    (28, 30),
    (34, 37),
    (40, 44),
    (221, 228),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Palette {
    /// 256 colours on a dark page of its own, so that the terminal's palette and background do not matter.
    Dark,
    Light,
    ColourBlind,
    /// The terminal's own sixteen colours, on its black.
    Sixteen,
    /// No colour at all: only bold, dim, underline and reverse.
    None,
}

impl Palette {
    /// A cell's ink and paper, given those of the dark palette.
    pub(super) fn tone(self, ink: Color, paper: Color) -> (Color, Color) {
        let (Color::Indexed(front), Color::Indexed(back)) = (ink, paper) else { return (ink, paper) };
        let safe = |index| SAFE.iter().find(|(from, _)| *from == index).map_or(index, |(_, to)| *to);
        match self {
            Self::Dark | Self::None => (ink, paper),
            Self::ColourBlind => (Color::Indexed(safe(front)), Color::Indexed(safe(back))),
            // What is dark on bright stands out on any page.
            Self::Light if brightness(rgb(front)) < brightness(rgb(back)) => (ink, paper),
            Self::Light => (nearest(readable(inverted(rgb(front)))), nearest(pale(inverted(rgb(back))))),
            Self::Sixteen => match (basic(rgb(front), true), basic(rgb(back), false)) {
                (Color::DarkGray, paper) if paper != Color::Black => (Color::Gray, paper),
                (_, paper @ (Color::Yellow | Color::Green | Color::Cyan)) => (Color::Black, paper),
                (ink, paper) => (if ink == paper { Color::White } else { ink }, paper),
            },
        }
    }
}

fn rgb(index: u8) -> [i32; 3] {
    match usize::from(index.saturating_sub(16)) {
        cube @ ..216 => [cube / 36, cube / 6 % 6, cube % 6].map(|level| LEVELS[level]),
        grey => [8 + 10 * (grey as i32 - 216); 3],
    }
}

fn brightness([red, green, blue]: [i32; 3]) -> i32 {
    (2 * red + 7 * green + blue) / 10
}

fn extremes(colour: [i32; 3]) -> (i32, i32) {
    (colour[0].min(colour[1]).min(colour[2]), colour[0].max(colour[1]).max(colour[2]))
}

/// As far from black as it was from white, in the same hue.
fn inverted(colour: [i32; 3]) -> [i32; 3] {
    let (least, most) = extremes(colour);
    colour.map(|channel| channel + 255 - least - most)
}

/// A pure hue is as bright inverted as it was, and too bright for a white page.
fn readable(colour: [i32; 3]) -> [i32; 3] {
    const BRIGHTEST: i32 = 105;
    let (least, most) = extremes(colour);
    if least == most { colour } else { colour.map(|channel| channel * BRIGHTEST / brightness(colour).max(BRIGHTEST)) }
}

/// And a pure hue is too strong to write on.
fn pale(colour: [i32; 3]) -> [i32; 3] {
    let (least, most) = extremes(colour);
    if least == most { colour } else { colour.map(|channel| 100 + channel * 155 / 255) }
}

fn nearest(colour: [i32; 3]) -> Color {
    let level = |channel: i32| (0..6u8).min_by_key(|level| (LEVELS[usize::from(*level)] - channel).abs()).unwrap_or(0);
    let (least, most) = extremes(colour);
    let [red, green, blue] = colour.map(level);
    Color::Indexed(if least == most {
        232 + ((least - 3) / 10).clamp(0, 23) as u8
    } else {
        16 + 36 * red + 6 * green + blue
    })
}

/// The nearest of the sixteen by hue: a bright one for ink, and a dim one for paper.
fn basic(colour: [i32; 3], is_ink: bool) -> Color {
    use Color::*;
    const DIM: [Color; 8] = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray];
    // Pure blue cannot be read on black.
    const BRIGHT: [Color; 8] = [Black, LightRed, LightGreen, LightYellow, LightCyan, LightMagenta, LightCyan, White];
    let (least, most) = extremes(colour);
    let hue = (0..3)
        .filter(|channel| 2 * (colour[*channel] - least) >= most - least)
        .map(|channel| 1 << channel)
        .sum::<usize>();
    match (least == most, is_ink) {
        (true, true) => [(30, Black), (130, DarkGray), (230, Gray)]
            .into_iter()
            .find(|(limit, _)| most < *limit)
            .map_or(White, |(_, grey)| grey),
        (true, false) => Black,
        (false, true) if most >= 215 || hue == 4 => BRIGHT[hue],
        (false, false) if hue == 6 => Blue,
        (false, _) => DIM[hue],
    }
}
