//! Small pieces that many screens draw. All of them fit whatever room they are given, and measure text by its width.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Clear, Padding, Widget};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::Theme;
use super::keys::Action;
use super::screen::{Command, Context, Shown};
use super::theme::Ink;
use crate::grid::Direction;

pub fn is_click(mouse: MouseEvent) -> bool {
    mouse.kind == MouseEventKind::Down(MouseButton::Left)
}

/// Text cut or padded to exactly so many columns.
pub fn fit(text: &str, width: usize, theme: Theme) -> String {
    let mut fitted = text.to_owned();
    if text.width() > width {
        let mut used = 0;
        let fits = |grapheme: &&str| {
            used += grapheme.width();
            used < width
        };
        fitted = text.graphemes(true).take_while(fits).collect();
        fitted.extend((width > 0).then_some(theme.glyphs().ellipsis));
    }
    let gap = " ".repeat(width.saturating_sub(fitted.width()));
    fitted + &gap
}

/// Text broken at spaces into lines of at most so many columns. A longer word is broken where it must be.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.split('\n') {
        let (mut line, mut used) = (String::new(), 0);
        for word in paragraph.split_inclusive(' ') {
            for (index, grapheme) in word.grapheme_indices(true) {
                let needed = if index == 0 { word.trim_end().width() } else { grapheme.width() };
                if used > 0 && used + needed > width && (index == 0 || grapheme != " ") {
                    lines.push(std::mem::take(&mut line));
                    used = 0;
                }
                line.push_str(grapheme);
                used += grapheme.width();
            }
        }
        lines.push(line);
    }
    lines
}

/// Wrapped text in one ink.
pub fn prose(text: &str, width: u16, ink: Ink, theme: Theme) -> Vec<Line<'static>> {
    wrap(text, width.into()).into_iter().map(|line| theme.line(line, ink)).collect()
}

/// Some words, and an explanation wrapped into the column beside them.
pub fn entry(mut lead: Vec<Span<'static>>, (about, ink): (&str, Ink), width: u16, theme: Theme) -> Vec<Line<'static>> {
    const NARROWEST: usize = 12;
    let indent: usize = lead.iter().map(Span::width).sum();
    let line = |text| {
        let lead = std::mem::replace(&mut lead, vec![Span::raw(" ".repeat(indent))]);
        lead.into_iter().chain([theme.span(text, ink)]).collect()
    };
    wrap(about, usize::from(width).saturating_sub(indent).max(NARROWEST)).into_iter().map(line).collect()
}

/// Draws lines from the top of an area, as many as fit.
pub fn print<'a>(lines: impl IntoIterator<Item = Line<'a>>, area: Rect, buffer: &mut Buffer) {
    lines.into_iter().zip(area.rows()).for_each(|(line, row)| line.render(row, buffer));
}

/// A heading with a rule across the rest of the width.
pub fn heading(text: &str, width: u16, theme: Theme) -> Line<'static> {
    let rule = theme.glyphs().border.horizontal_top.repeat(usize::from(width).saturating_sub(text.width() + 1));
    Line::from(vec![theme.span(format!("{text} "), Ink::Faint), theme.span(rule, Ink::Border)])
}

/// A gauge of so many cells. Only nothing at all shows as empty.
pub fn gauge(percent: u32, cells: u32, ink: Ink, theme: Theme) -> [Span<'static>; 2] {
    let full = (percent.min(100) * cells).div_ceil(100);
    let [on, off] = theme.glyphs().gauge.map(String::from);
    [theme.span(on.repeat(full as usize), ink), theme.span(off.repeat((cells - full) as usize), Ink::Border)]
}

pub fn bordered(theme: Theme) -> Block<'static> {
    Block::bordered().border_set(theme.glyphs().border).border_style(theme.style(Ink::Border))
}

/// Clears a titled box with room for so many columns and rows in the middle of an area, and returns its inside.
pub fn dialog(title: &str, (width, height): (u16, u16), area: Rect, buffer: &mut Buffer, theme: Theme) -> Rect {
    let outer =
        area.centered(Constraint::Length(width.saturating_add(4)), Constraint::Length(height.saturating_add(2)));
    let block = bordered(theme)
        .border_style(theme.style(Ink::Faint))
        .title(theme.span(format!(" {title} "), Ink::Title))
        .padding(Padding::horizontal(1))
        .style(theme.style(Ink::Page));
    let inner = block.inner(outer);
    // A wide character that the box cuts in two would hide its border.
    for beside in outer.rows().filter_map(|row| Some((row.x.checked_sub(1)?, row.y))) {
        if let Some(cell) = buffer.cell_mut(beside).filter(|cell| cell.symbol().width() > 1) {
            cell.set_char(' ');
        }
    }
    Clear.render(outer, buffer);
    block.render(outer, buffer);
    inner
}

/// Draws the commands that belong on the bar, and returns where each can be clicked. Those that do not fit are left
/// out, but for the menu and the help, which lead to the rest.
pub fn hint_bar(commands: &[Command], area: Rect, buffer: &mut Buffer, context: &Context) -> Vec<(Rect, Action)> {
    let theme = context.settings.theme;
    buffer.set_style(area, theme.style(Ink::Bar));
    let hint = |command: &Command| {
        let key = theme.span(format!(" {}", command.key_name(&context.settings.keymap)), Ink::Key);
        Line::from(vec![key, Span::raw(format!(" {} ", command.label))])
    };
    let on_bar = commands.iter().filter(|command| matches!(command.shown, Shown::Bar | Shown::MenuAndBar));
    let (last, first): (Vec<_>, Vec<_>) =
        on_bar.partition(|command| matches!(command.actions[..], [Action::Menu | Action::Help]));
    let (mut free, mut buttons) = (area, Vec::new());
    for (command, from_right) in last.into_iter().rev().map(|c| (c, true)).chain(first.into_iter().map(|c| (c, false)))
    {
        let line = hint(command);
        let width = line.width() as u16;
        let Some(left) = free.width.checked_sub(width) else { continue };
        let place = Rect { x: if from_right { free.x + left } else { free.x }, width, ..free };
        free = Rect { x: if from_right { free.x } else { free.x + width }, width: left, ..free };
        line.render(place, buffer);
        if let [action] = command.actions[..] {
            buttons.push((place, action));
        }
    }
    buttons
}

/// A column of rows with one chosen, which scrolls to keep it in view.
#[derive(Default)]
pub struct Picker {
    pub chosen: usize,
    top: usize,
    area: Rect,
    count: usize,
}

impl Picker {
    /// Moves the choice among `count` rows, if the action is one that does.
    pub fn act(&mut self, action: Action, count: usize) {
        let page = usize::from(self.area.height);
        let step = match action {
            Action::Toward(Direction::South) | Action::Next => 1,
            Action::Toward(Direction::North) | Action::Previous => count.saturating_sub(1),
            Action::Toward(Direction::SouthEast) => page.min(count.saturating_sub(self.chosen + 1)),
            Action::Toward(Direction::NorthEast) => count.saturating_sub(page.min(self.chosen)),
            _ => 0,
        };
        self.chosen = (self.chosen + step).checked_rem(count).unwrap_or(0);
    }

    /// Chooses the row under the mouse. Returns whether it was clicked.
    pub fn point(&mut self, mouse: MouseEvent) -> bool {
        match mouse.kind {
            MouseEventKind::ScrollDown => self.act(Action::Next, self.count),
            MouseEventKind::ScrollUp => self.act(Action::Previous, self.count),
            _ if self.area.contains(Position::new(mouse.column, mouse.row)) => {
                let row = self.top + usize::from(mouse.row - self.area.y);
                self.chosen = row.min(self.count.saturating_sub(1));
                return is_click(mouse) && row < self.count;
            }
            _ => {}
        }
        false
    }

    pub fn draw(&mut self, rows: Vec<Line<'_>>, area: Rect, buffer: &mut Buffer, theme: Theme) {
        (self.area, self.count) = (area, rows.len());
        // A row or two on either side of the choice stay in view.
        let (height, margin) = (usize::from(area.height), usize::from(area.height / 4).min(2));
        let lowest = (self.chosen + 1 + margin).saturating_sub(height);
        self.top = self.top.max(lowest).min(self.chosen.saturating_sub(margin)).min(rows.len().saturating_sub(height));
        let is_cut = self.top + usize::from(area.height) < rows.len();
        for ((index, line), row) in rows.into_iter().enumerate().skip(self.top).zip(area.rows()) {
            line.render(row, buffer);
            if index == self.chosen {
                buffer.set_style(row, theme.style(Ink::Chosen));
            }
        }
        if is_cut {
            more_below(area, buffer, theme);
        }
    }
}

/// Lines that scroll.
#[derive(Default)]
pub struct Scroll {
    top: usize,
    page: usize,
}

impl Scroll {
    pub fn at_end() -> Self {
        Self { top: usize::MAX, page: 0 }
    }

    /// The arrows go by a line, PgUp and PgDn by a page, and Home and End all the way.
    pub fn act(&mut self, action: Action) {
        self.top = match action {
            Action::Toward(Direction::North) => self.top.saturating_sub(1),
            Action::Toward(Direction::South) => self.top.saturating_add(1),
            Action::Toward(Direction::NorthEast) => self.top.saturating_sub(self.page),
            Action::Toward(Direction::SouthEast) => self.top.saturating_add(self.page),
            Action::Toward(Direction::NorthWest) => 0,
            Action::Toward(Direction::SouthWest) => usize::MAX,
            _ => self.top,
        };
    }

    pub fn draw(&mut self, lines: Vec<Line<'_>>, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let last_top = lines.len().saturating_sub(area.height.into());
        (self.top, self.page) = (self.top.min(last_top), area.height.saturating_sub(1).max(1).into());
        print(lines.into_iter().skip(self.top), area, buffer);
        if self.top < last_top {
            more_below(area, buffer, theme);
        }
    }
}

/// The names of some pages in a row, and where each was last drawn.
#[derive(Default)]
pub struct Tabs(Vec<Rect>);

impl Tabs {
    pub fn at(&self, cell: Position) -> Option<usize> {
        self.0.iter().position(|tab| tab.contains(cell))
    }

    pub fn draw<'a>(
        &mut self,
        names: impl Iterator<Item = &'a str>,
        chosen: usize,
        area: Rect,
        buffer: &mut Buffer,
        theme: Theme,
    ) {
        buffer.set_style(area, theme.style(Ink::Bar));
        let mut left = area.x;
        let mut draw = |(index, name): (usize, &str)| {
            let line = theme.line(format!(" {name} "), if index == chosen { Ink::Chosen } else { Ink::Bar });
            let place = Rect { x: left, width: line.width() as u16, ..area }.intersection(area);
            line.render(place, buffer);
            left += place.width;
            place
        };
        self.0 = names.enumerate().map(&mut draw).collect();
    }
}

/// Marks an area as having more to scroll to, in the margin or the border beside its last row.
pub fn more_below(area: Rect, buffer: &mut Buffer, theme: Theme) {
    let beside = area.rows().next_back().and_then(|last| buffer.cell_mut((last.right(), last.y)));
    if let Some(cell) = beside {
        cell.set_char(theme.glyphs().arrows[Direction::South as usize]).set_style(theme.style(Ink::Key));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::theme::Palette;

    const THEME: Theme = Theme { palette: Palette::Dark, is_ascii: false, is_calm: false };
    /// Two columns wide, though its characters come to one.
    const WARNING: &str = "\u{26a0}\u{fe0f}";

    #[test]
    fn fitted_text_is_exactly_as_wide_as_was_asked() {
        for text in ["plain words", "병사 병사", &WARNING.repeat(6)] {
            (0..14).for_each(|width| assert_eq!(fit(text, width, THEME).width(), width, "{text}"));
        }
    }

    #[test]
    fn text_is_wrapped_at_spaces_and_never_inside_a_sign() {
        assert_eq!(wrap("to be  or nothing\n\nx", 5), ["to be ", " or ", "nothi", "ng", "", "x"]);
        assert_eq!(wrap(&WARNING.repeat(3), 5), [WARNING.repeat(2), WARNING.into()]);
        assert_eq!(wrap(&"\u{200b}".repeat(200_000), 5).len(), 1);
    }

    #[test]
    fn a_box_keeps_its_border_beside_wide_text() {
        let mut buffer = Buffer::with_lines(["병사병사"; 2]);
        dialog("", (2, 0), buffer.area, &mut buffer, THEME);
        assert_eq!([(0, 0), (1, 0)].map(|cell| buffer[cell].symbol()), [" ", "╭"]);
    }
}
