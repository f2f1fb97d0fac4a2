//! A box of text that scrolls.

use crossterm::event::{MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::content::{Diagnostics, Severity};
use crate::grid::Direction;
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Screen, Shown};
use crate::tui::theme::Ink;
use crate::tui::widgets::{Scroll, dialog, prose};
use crate::tui::{Theme, words};

const WIDEST: u16 = 100;
const WIDEST_NEWS: u16 = 66;

/// Lays text out for a width.
type Typeset = Box<dyn Fn(u16, Theme) -> Vec<Line<'static>>>;

pub struct Reader {
    title: String,
    typeset: Typeset,
    scroll: Scroll,
    is_help: bool,
    /// Whether it is something that the player is told, and goes on from.
    is_news: bool,
}

impl Reader {
    pub fn new(title: &str, paragraphs: Vec<(String, Ink)>) -> Self {
        let typeset =
            move |width, theme| paragraphs.iter().flat_map(|(text, ink)| prose(text, width, *ink, theme)).collect();
        Self {
            title: title.into(),
            typeset: Box::new(typeset),
            scroll: Scroll::default(),
            is_help: false,
            is_news: false,
        }
    }

    pub fn of_faults(faults: &Diagnostics) -> Self {
        let ink = |severity| if severity == Severity::Error { Ink::Text } else { Ink::Warning };
        Self::new("Faults", faults.all().iter().map(|fault| (format!("{fault}\n"), ink(fault.severity))).collect())
    }

    pub fn of_broken_settings(faults: &Diagnostics) -> Self {
        Self { title: "The settings do not load, so the usual ones are in use".into(), ..Self::of_faults(faults) }
    }

    pub fn of_trouble(title: &str, trouble: &dyn std::fmt::Display) -> Self {
        Self::new(title, vec![(words::capitalised(&format!("{trouble}.")), Ink::Text)])
    }

    pub fn of_pages(title: &str, typeset: impl Fn(u16, Theme) -> Vec<Line<'static>> + 'static) -> Self {
        Self { typeset: Box::new(typeset), ..Self::new(title, Vec::new()) }
    }

    /// Help, which the help key closes again.
    pub(super) fn of_help(typeset: impl Fn(u16, Theme) -> Vec<Line<'static>> + 'static) -> Self {
        Self { is_help: true, ..Self::of_pages("Help", typeset) }
    }

    pub fn of_news(title: &str, paragraphs: Vec<(String, Ink)>) -> Self {
        Self { is_news: true, ..Self::new(title, paragraphs) }
    }

    pub fn at_end(self) -> Self {
        Self { scroll: Scroll::at_end(), ..self }
    }
}

impl Screen for Reader {
    fn commands(&self, _context: &Context) -> Vec<Command> {
        let mut commands = vec![
            Command::back("back"),
            Command::up_down("scroll"),
            Command::paging(Shown::Bar),
            Command::family([Direction::NorthWest, Direction::SouthWest].map(Action::Toward), "ends", "", Shown::Help),
            Command::new(Action::Confirm, "back", "", Shown::Help),
        ];
        if self.is_news {
            commands.splice(..1, [Command::new(Action::Confirm, "go on", "", Shown::Bar), Command::back("back")]);
        }
        commands.extend(self.is_help.then(|| Command::new(Action::Help, "back", "", Shown::Help)));
        commands
    }

    fn act(&mut self, action: Action, _context: &mut Context) -> Flow {
        let Action::Toward(_) = action else { return Flow::Close };
        self.scroll.act(action);
        Flow::Stay
    }

    fn point(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        match mouse.kind {
            MouseEventKind::ScrollUp => self.act(Action::Toward(Direction::North), context),
            MouseEventKind::ScrollDown => self.act(Action::Toward(Direction::South), context),
            MouseEventKind::Down(_) => Flow::Close,
            _ => Flow::Stay,
        }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let width = area.width.saturating_sub(4).min(if self.is_news { WIDEST_NEWS } else { WIDEST });
        let lines = (self.typeset)(width, context.settings.theme);
        let inside =
            dialog(&self.title, (width, lines.len().clamp(1, 1000) as u16), area, buffer, context.settings.theme);
        self.scroll.draw(lines, inside, buffer, context.settings.theme);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
