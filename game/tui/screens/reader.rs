//! A box of text that scrolls.

use crossterm::event::{MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::content::{Diagnostics, Severity};
use crate::grid::Direction;
use crate::tui::Theme;
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Screen, Shown};
use crate::tui::theme::Ink;
use crate::tui::widgets::{dialog, more_below, print, prose};

const WIDEST: u16 = 100;

/// Lays text out for a width.
type Typeset = Box<dyn Fn(u16, Theme) -> Vec<Line<'static>>>;

pub struct Reader {
    title: String,
    typeset: Typeset,
    top: usize,
    page: usize,
    is_help: bool,
}

impl Reader {
    pub fn new(title: &str, paragraphs: Vec<(String, Ink)>) -> Self {
        let typeset =
            move |width, theme| paragraphs.iter().flat_map(|(text, ink)| prose(text, width, *ink, theme)).collect();
        Self { title: title.into(), typeset: Box::new(typeset), top: 0, page: 1, is_help: false }
    }

    pub fn of_faults(faults: &Diagnostics) -> Self {
        let ink = |severity| if severity == Severity::Error { Ink::Text } else { Ink::Warning };
        Self::new("Faults", faults.all().iter().map(|fault| (format!("{fault}\n"), ink(fault.severity))).collect())
    }

    /// Help, which the help key closes again.
    pub(super) fn of_help(typeset: impl Fn(u16, Theme) -> Vec<Line<'static>> + 'static) -> Self {
        Self { typeset: Box::new(typeset), is_help: true, ..Self::new("Help", Vec::new()) }
    }

    pub fn at_end(self) -> Self {
        Self { top: usize::MAX, ..self }
    }
}

impl Screen for Reader {
    fn commands(&self, _context: &Context) -> Vec<Command> {
        let mut commands = vec![
            Command::back("back"),
            Command::up_down("scroll"),
            Command::family([Direction::NorthEast, Direction::SouthEast].map(Action::Toward), "page", "", Shown::Bar),
            Command::family([Direction::NorthWest, Direction::SouthWest].map(Action::Toward), "ends", "", Shown::Help),
            Command::new(Action::Confirm, "back", "", Shown::Help),
        ];
        commands.extend(self.is_help.then(|| Command::new(Action::Help, "back", "", Shown::Help)));
        commands
    }

    fn act(&mut self, action: Action, _context: &mut Context) -> Flow {
        self.top = match action {
            Action::Toward(Direction::North) => self.top.saturating_sub(1),
            Action::Toward(Direction::South) => self.top.saturating_add(1),
            Action::Toward(Direction::NorthEast) => self.top.saturating_sub(self.page),
            Action::Toward(Direction::SouthEast) => self.top.saturating_add(self.page),
            Action::Toward(Direction::NorthWest) => 0,
            Action::Toward(_) => usize::MAX,
            _ => return Flow::Close,
        };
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
        let width = area.width.saturating_sub(4).min(WIDEST);
        let lines = (self.typeset)(width, context.theme);
        let inside = dialog(&self.title, (width, lines.len().clamp(1, 1000) as u16), area, buffer, context.theme);
        let last_top = lines.len().saturating_sub(inside.height.into());
        (self.top, self.page) = (self.top.min(last_top), inside.height.saturating_sub(1).max(1).into());
        print(lines.into_iter().skip(self.top), inside, buffer);
        if self.top < last_top {
            more_below(inside, buffer, context.theme);
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
