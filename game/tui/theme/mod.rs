//! Every colour and glyph. The rest of the screen says what a thing is, and the theme says how it looks.

mod glyphs;
mod palette;

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier, Style};

pub use self::glyphs::Glyphs;
pub use self::palette::Palette;
use crate::sim::Side;
use crate::sim::rules::Terrain;

/// What a piece of text or a glyph is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Page,
    Bar,
    Text,
    Faint,
    Border,
    Title,
    Key,
    Chosen,
    Good,
    Warning,
    Danger,
    Banner,
    Alarm,
    Soldier(Side),
    Team(Side),
    Ghost(Side),
    AimLine(Side),
    Tracer(Side),
    Speech(Side),
    Route,
    Plan,
    Sight,
    Noise,
    Smoke,
    Fire,
}

/// What lies behind a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wash {
    Lit,
    Held(Side),
    Watched,
    Blast,
    Hit,
    Healed,
    Selected,
    Locked,
    Cursor,
    Refused,
    /// One of the four shades of an overlay, faintest first.
    Heat(Hue, usize),
}

/// The colour of an overlay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    Blue,
    Red,
    Green,
    Amber,
    Violet,
}

impl Hue {
    pub fn of(side: Side) -> Self {
        if side == Side::Blue { Self::Blue } else { Self::Red }
    }
}

/// The shipped terrain: its name, its two columns, and its colour in sight and remembered.
const TERRAIN: [(&str, [char; 2], [u8; 2]); 10] = [
    ("floor", ['·', ' '], [243, 238]),
    ("wall", ['█', '█'], [243, 238]),
    ("weak_wall", ['▒', '▒'], [180, 101]),
    ("low_cover", ['=', '='], [179, 137]),
    ("door", ['+', '+'], [215, 130]),
    ("open_door", ['\'', ' '], [215, 130]),
    ("brush", ['*', '*'], [77, 65]),
    ("water", ['~', '~'], [38, 24]),
    ("rubble", [':', '.'], [144, 242]),
    ("barricade", ['&', '&'], [179, 137]),
];

/// The shades of each [`Hue`].
const SHADES: [[u8; 4]; 5] =
    [[17, 18, 20, 27], [52, 88, 124, 160], [22, 28, 34, 40], [58, 94, 130, 172], [53, 54, 91, 128]];

/// How the screen looks. Everything is drawn for the dark palette or for none, and then finished for the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub palette: Palette,
    pub is_ascii: bool,
    /// Whether flashes and motion between ticks are left out.
    pub is_calm: bool,
}

impl Theme {
    pub(super) fn finish(self, buffer: &mut Buffer) {
        for cell in &mut buffer.content {
            (cell.fg, cell.bg) = self.palette.tone(cell.fg, cell.bg);
            if let Some(plain) = self.is_ascii.then(|| glyphs::stand_in(cell.symbol())).flatten() {
                cell.set_char(plain);
            }
        }
    }

    /// Whether an overlay's shades can be told apart by their colour.
    pub(super) fn has_shades(self) -> bool {
        !matches!(self.palette, Palette::Sixteen | Palette::None)
    }

    /// What tells them apart where they cannot.
    pub(super) fn shade(self, shade: usize) -> char {
        if self.has_shades() { ' ' } else { ['1', '2', '3', '4'][shade] }
    }

    pub(super) fn glyphs(self) -> &'static Glyphs {
        &glyphs::UNICODE
    }

    pub(super) fn style(self, ink: Ink) -> Style {
        const PLAIN: Modifier = Modifier::empty();
        const BOLD: Modifier = Modifier::BOLD;
        const DIM: Modifier = Modifier::DIM;
        const REVERSED: Modifier = Modifier::REVERSED;
        let of = |side: Side, colours: [u8; 3]| colours[side as usize];
        let (front, back, without_colour) = match ink {
            Ink::Page => (252, Some(233), PLAIN),
            Ink::Bar => (250, Some(236), PLAIN),
            Ink::Text => (252, None, PLAIN),
            Ink::Faint => (245, None, DIM),
            Ink::Border => (240, None, DIM),
            Ink::Title => (231, None, BOLD),
            Ink::Key => (221, None, BOLD),
            Ink::Chosen => (231, Some(25), REVERSED),
            Ink::Good => (114, None, PLAIN),
            Ink::Warning => (221, None, PLAIN),
            Ink::Danger => (203, None, BOLD),
            Ink::Banner => (16, Some(221), REVERSED),
            Ink::Alarm => (231, Some(124), REVERSED),
            Ink::Soldier(side) => (of(side, [117, 203, 229]), None, BOLD),
            Ink::Team(side) => (of(side, [75, 203, 187]), None, PLAIN),
            Ink::Ghost(side) => (of(side, [67, 131, 144]), None, DIM),
            Ink::AimLine(side) => (of(side, [39, 197, 144]), None, DIM),
            Ink::Tracer(side) => (of(side, [195, 220, 229]), None, BOLD),
            Ink::Speech(side) => (of(side, [195, 224, 230]), Some(of(side, [24, 88, 58])), REVERSED),
            Ink::Route => (123, None, BOLD),
            Ink::Plan => (68, None, PLAIN),
            Ink::Sight => (37, None, PLAIN),
            Ink::Noise => (141, None, PLAIN),
            Ink::Smoke => (250, None, PLAIN),
            Ink::Fire => (226, Some(202), BOLD),
        };
        match self.palette {
            Palette::None => Style::new().add_modifier(without_colour),
            _ => Style { fg: Some(Color::Indexed(front)), bg: back.map(Color::Indexed), ..Style::new() }
                .add_modifier(without_colour & BOLD),
        }
    }

    pub(super) fn wash(self, wash: Wash) -> Style {
        let (front, back, without_colour) = match wash {
            Wash::Heat(..) if !self.has_shades() => return Style::new(),
            Wash::Heat(hue, shade) => (None, SHADES[hue as usize][shade], Modifier::empty()),
            Wash::Lit => (None, 235, Modifier::empty()),
            Wash::Held(Side::Blue) => (None, 17, Modifier::empty()),
            Wash::Held(_) | Wash::Watched => (None, 52, Modifier::empty()),
            Wash::Blast => (None, 58, Modifier::UNDERLINED | Modifier::BOLD),
            Wash::Hit => (Some(231), 196, Modifier::REVERSED),
            Wash::Healed => (Some(231), 28, Modifier::REVERSED),
            Wash::Selected => (Some(231), 26, Modifier::REVERSED),
            Wash::Locked => (Some(231), 125, Modifier::UNDERLINED),
            Wash::Cursor => (Some(16), 221, Modifier::REVERSED),
            Wash::Refused => (Some(16), 167, Modifier::REVERSED),
        };
        match self.palette {
            Palette::None => Style::new().add_modifier(without_colour),
            _ => Style { fg: front.map(Color::Indexed), bg: Some(Color::Indexed(back)), ..Style::new() },
        }
    }

    /// A tile's two columns. A mod's terrain is drawn with its own glyph.
    pub(super) fn terrain(self, terrain: &Terrain, is_lit: bool) -> ([char; 2], Style) {
        let (glyphs, colours) = match TERRAIN.iter().find(|(name, ..)| *name == terrain.name) {
            Some((_, glyphs, colours)) => (*glyphs, *colours),
            None => ([*terrain.glyph; 2], [146, 60]),
        };
        match self.palette {
            Palette::None if is_lit => (glyphs, Style::new()),
            // Not every terminal dims, so ground out of sight is left bare as well.
            Palette::None | Palette::Sixteen if !is_lit && glyphs[0] == self.glyphs().floor => ([' '; 2], Style::new()),
            Palette::None => (glyphs, Style::new().add_modifier(Modifier::DIM)),
            _ => (glyphs, Style::new().fg(Color::Indexed(colours[usize::from(!is_lit)]))),
        }
    }

    pub(super) fn span<'a>(self, text: impl Into<std::borrow::Cow<'a, str>>, ink: Ink) -> ratatui::text::Span<'a> {
        ratatui::text::Span::styled(text, self.style(ink))
    }

    pub(super) fn line<'a>(self, text: impl Into<std::borrow::Cow<'a, str>>, ink: Ink) -> ratatui::text::Line<'a> {
        self.span(text, ink).into()
    }
}
