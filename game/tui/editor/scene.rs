//! The editor's screen: the map, the palette beside it, and the verdict under it.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::Editor;
use super::hand::Hand;
use super::lens::{self, Lens};
use super::picture::{Picture, tile_at_fault};
use super::trial::{MATCHES, Trial};
use crate::content::{Severity, plain};
use crate::grid::{Direction, Tile};
use crate::sim::Side;
use crate::tui::field::{Canvas, Mark};
use crate::tui::screen::Context;
use crate::tui::theme::{Ink, Wash};
use crate::tui::widgets::{bordered, fit, print, prose};
use crate::tui::{Theme, words};

impl Editor {
    pub(super) fn picture(&self, theme: Theme) -> Picture<'_> {
        Picture { sheet: self.sheet(), rules: &self.rules, theme }
    }

    pub(super) fn draw_scene(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = context.settings.theme;
        let side_width = match area.width {
            0..52 if self.form.is_some() => area.width,
            0..52 => 0,
            52..110 => 27,
            _ => 36,
        };
        let foot_rows = (area.height / 10).min(4);
        let [header, middle, foot] = Layout::vertical([Length(1), Fill(1), Length(foot_rows)]).areas(area);
        let [map, _, side] =
            Layout::horizontal([Fill(1), Length(side_width.min(1)), Length(side_width.saturating_sub(1))])
                .areas(middle);
        self.draw_header(header, buffer, theme);
        self.draw_map(map, buffer, theme);
        let [_, foot] = Layout::horizontal([Length(1), Fill(1)]).areas(foot);
        print(self.verdict(foot.width, context), foot, buffer);
        let title = self
            .form
            .as_ref()
            .and_then(|form| form.piece())
            .map_or("the level".into(), |piece| self.picture(theme).describe(piece));
        self.buttons = match &mut self.form {
            Some(form) => form.draw(&title, self.paper.draft.sheet(), side, buffer, theme),
            None => self.draw_palette(side, buffer, context),
        };
        self.prompt.iter().for_each(|prompt| prompt.draw(area, buffer, theme));
    }

    fn draw_header(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        buffer.set_style(area, theme.style(Ink::Bar));
        let (sheet, size) = (self.sheet(), self.map.size());
        let title = fit(
            &plain(sheet.text(&"name".into()).unwrap_or(&self.paper.file.name)),
            usize::from(area.width / 4),
            theme,
        );
        let mut line = Line::from(vec![
            theme.span(format!(" {}", title.trim_end()), Ink::Title),
            theme.span(format!("  {}, {}x{}  ", sheet.mode(), size.width, size.height), Ink::Text),
        ]);
        line.extend(self.paper.is_changed().then(|| theme.span("not saved", Ink::Warning)));
        let counted = |count: usize, noun| format!(" {count} {noun}{} ", if count == 1 { "" } else { "s" });
        let state = match (self.faults.errors().count(), self.faults.all().len()) {
            (_, 0) => theme.line(format!("{} ready to play ", theme.glyphs().standings[1]), Ink::Good),
            (0, warnings) => theme.line(counted(warnings, "warning"), Ink::Banner),
            (errors, _) => theme.line(counted(errors, "error"), Ink::Alarm),
        };
        let [left, right] = Layout::horizontal([Fill(1), Length(state.width() as u16)]).areas(area);
        line.render(left, buffer);
        state.render(right, buffer);
    }

    /// What is under the cursor, or what it is in the middle of.
    fn caption(&self, theme: Theme) -> Line<'static> {
        let (picture, cursor) = (self.picture(theme), self.cursor);
        let terrain = words::spoken(&self.rules.terrain(self.map.terrain()[cursor]).name);
        let (text, ink) = match &self.hand {
            Hand::Free => (self.sheet().piece_at(cursor).map_or(terrain, |piece| picture.describe(piece)), Ink::Text),
            Hand::Stroke { .. } => ("the pen is down".into(), Ink::Key),
            Hand::Shape(from) => {
                let (across, down) = from.delta(cursor);
                (format!("a {} of {}x{}", <&str>::from(self.tool), across.abs() + 1, down.abs() + 1), Ink::Key)
            }
            Hand::Carrying(piece) => (format!("moving {}", picture.describe(piece)), Ink::Key),
            Hand::Route(piece) => (format!("adding stops for {}", picture.describe(piece)), Ink::Key),
        };
        Line::from(vec![theme.span(format!(" {cursor} "), Ink::Faint), theme.span(text + " ", ink)])
    }

    fn draw_map(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let mut block = bordered(theme).title_bottom(self.caption(theme));
        if self.lens == Lens::None && self.trial.is_some() {
            block = block.title(theme.line(" shaded: where soldiers fell most ", Ink::Faint));
        }
        let (view, size) = (block.inner(area), self.map.size());
        block.render(area, buffer);
        self.camera.settle(view, size);
        self.point_beyond(area, buffer, theme);
        let (picture, mut canvas) = (self.picture(theme), Canvas::new(&self.camera, buffer, theme));
        let wet_paint = self.wet_paint();
        picture.draw_ground(&wet_paint, &mut canvas);
        let mut marks = match (self.lens, &self.trial) {
            (Lens::None, Some(trial)) => lens::falls(trial),
            (lens, _) => lens.marks(self.cursor, &self.map, picture, &self.camera),
        };
        if let Some(image) = self.mirror.image(self.cursor, size) {
            canvas.put(image, theme.glyphs().cursor, theme.style(Ink::Key));
        }
        marks.push(Mark::Cursor(self.cursor, true));
        if let Hand::Route(piece) = &self.hand {
            let stops = piece.stops().map_or(Vec::new(), |stops| self.sheet().items(&stops));
            let last = stops.last().and_then(|stop| self.sheet().tile(stop));
            marks.push(Mark::Line(last.unwrap_or(piece.tile), self.cursor, Ink::Route));
        }
        let at_fault = self.faults.all().iter().filter_map(|fault| Some((tile_at_fault(fault)?, fault.severity)));
        marks.extend(at_fault.map(|(tile, severity)| {
            Mark::Highlight(size.clamp(tile), if severity == Severity::Error { Wash::Hit } else { Wash::Blast })
        }));
        canvas.marks_below(&marks);
        // The cursor shows what has just been laid under it. A wall's block would be only a hole in it.
        let wet = wet_paint.iter().find(|(tile, _)| *tile == self.cursor);
        let under = wet.map_or(self.sheet().ground()[self.cursor], |(_, glyph)| *glyph);
        if under != self.palette.floor {
            let glyphs =
                picture.ground(under).0.map(|glyph| if glyph == theme.glyphs().halves[3] { '#' } else { glyph });
            canvas.put(self.cursor, glyphs, theme.style(Ink::Title));
        }
        picture.draw_pieces(&mut canvas);
        if let Hand::Carrying(piece) = &self.hand {
            picture.draw_piece(piece, self.cursor, &mut canvas);
        }
        canvas.marks_above(&marks);
        canvas.cursor(&marks);
    }

    /// An arrow on each side of the frame that the map goes on past.
    fn point_beyond(&self, frame: Rect, buffer: &mut Buffer, theme: Theme) {
        let (size, middle) =
            (self.map.size(), Position::new(frame.x + 3 * frame.width / 4, frame.y + frame.height / 2));
        let (first, last) = (Tile::default(), size.clamp(Tile::new(i16::MAX, i16::MAX)));
        let (near_first, near_last) = (self.camera.nearest(first), self.camera.nearest(last));
        let sides = [
            (Direction::West, near_first.x > first.x, Position { x: frame.x, ..middle }),
            (Direction::North, near_first.y > first.y, Position { y: frame.y, ..middle }),
            (Direction::East, near_last.x < last.x, Position { x: frame.right().saturating_sub(1), ..middle }),
            (Direction::South, near_last.y < last.y, Position { y: frame.bottom().saturating_sub(1), ..middle }),
        ];
        for (way, _, cell) in sides.into_iter().filter(|(_, goes_on, cell)| *goes_on && frame.contains(*cell)) {
            buffer[cell].set_char(theme.glyphs().arrows[way as usize]).set_style(theme.style(Ink::Key));
        }
    }

    /// The rows under the map, the most pressing first.
    fn verdict(&self, width: u16, context: &Context) -> Vec<Line<'static>> {
        let theme = context.settings.theme;
        let mut lines = self.notice.as_ref().map_or(Vec::new(), |(text, ink)| prose(text, width, *ink, theme));
        let (title, shades) = self.lens.legend(theme);
        let swatches = shades.into_iter().flat_map(|(hue, shade, meaning)| {
            [
                Span::raw("  "),
                Span::styled(format!(" {}", theme.shade(shade)), theme.wash(Wash::Heat(hue, shade))),
                theme.span(format!(" {meaning}"), Ink::Text),
            ]
        });
        lines.extend(
            (self.lens != Lens::None).then(|| [theme.span(title, Ink::Title)].into_iter().chain(swatches).collect()),
        );
        lines.extend(self.trial.iter().flat_map(|trial| win_rate(trial, theme)));
        for fault in
            self.faults.errors().chain(self.faults.all().iter().filter(|fault| fault.severity == Severity::Warning))
        {
            let (help, ink) = (
                fault.help.as_deref().unwrap_or_default(),
                if fault.severity == Severity::Error { Ink::Danger } else { Ink::Warning },
            );
            lines.extend(prose(&format!("{}: {help}", words::capitalised(&fault.message)), width, ink, theme));
        }
        lines
    }
}

fn win_rate(trial: &Trial, theme: Theme) -> [Line<'static>; 2] {
    const BAR: usize = 20;
    let [blue, draw, red] = [Some(Side::Blue), None, Some(Side::Red)].map(|winner| trial.share(winner));
    let [full, empty] = theme.glyphs().gauge.map(String::from);
    let cells = |share: usize| (share * BAR + 49) / 100;
    let count = if trial.is_running() {
        format!("{} of {MATCHES} matches", trial.count())
    } else {
        format!("in {} matches", trial.count())
    };
    let shares = vec![
        theme.span(format!("Blue wins {blue}% {}", full.repeat(cells(blue))), Ink::Soldier(Side::Blue)),
        theme.span(empty.repeat(BAR.saturating_sub(cells(blue) + cells(red))), Ink::Faint),
        theme.span(format!("{} red {red}%", full.repeat(cells(red))), Ink::Soldier(Side::Red)),
        theme.span(format!(", drawn {draw}%, {count}"), Ink::Text),
    ];
    [shares.into(), theme.line(trial.remarks(), Ink::Faint)]
}
