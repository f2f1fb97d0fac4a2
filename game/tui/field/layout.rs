//! Puts the parts of a battle screen together.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Clear, Widget};
use unicode_width::UnicodeWidthStr;

use super::canvas::Canvas;
use super::roster::Roster;
use super::{Camera, Field, Mark, advice, figures, ground, minimap, status};
use crate::battle::live::{Frame, Handle};
use crate::content::plain;
use crate::levels::Level;
use crate::tui::screen::Context;
use crate::tui::theme::Ink;
use crate::tui::widgets::{bordered, fit, heading, print, prose};
use crate::tui::{Theme, words};

/// Rows kept for the panel under the roster.
const PANEL_ROWS: u16 = 8;
/// The longest line of advice that is easy to read.
const ADVICE_WIDTH: u16 = 110;

/// What lies beside the map.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Aside {
    /// The roster, and the scene's panel under it.
    #[default]
    Roster,
    /// So many columns that the screen draws in itself.
    Own(u16),
}

/// The room that is left for a screen to draw in.
#[derive(Clone, Copy, Default)]
pub struct Places {
    /// Under the scene's panel, or else all of [`Aside::Own`].
    pub aside: Rect,
    /// The scene's `strip`.
    pub strip: Rect,
}

/// What a screen shows on top of the battle itself.
#[derive(Default)]
pub struct Scene {
    /// What the clock is doing, for the header.
    pub state: Line<'static>,
    pub selected: Vec<Handle>,
    /// What the roster says of some soldiers, in place of their brain's word.
    pub remarks: Vec<(Handle, String)>,
    pub marks: Vec<Mark>,
    /// The heading and the paragraphs under the roster.
    pub panel: (String, Vec<(String, Ink)>),
    /// A line along the foot of the map.
    pub prompt: Option<(String, Ink)>,
    /// Whether speech would be in the way.
    pub is_quiet: bool,
    pub aside: Aside,
    /// Rows to keep free between the map and the log.
    pub strip: u16,
    /// What to say in place of the log, oldest first.
    pub commentary: Option<Vec<Line<'static>>>,
}

impl Field {
    /// `chart` gives marks for the tiles that turn out to be in view.
    pub fn draw(
        &mut self,
        scene: &Scene,
        chart: &dyn Fn(&Camera) -> Vec<Mark>,
        area: Rect,
        buffer: &mut Buffer,
        context: &Context,
    ) -> Places {
        let theme = context.settings.theme;
        let side_width = match (scene.aside, area.width) {
            (Aside::Own(width), _) => width,
            (_, 0..50) => 0,
            (_, 50..110) => 24,
            _ => 34,
        };
        let advice =
            self.guidance.as_ref().and_then(|own| own.advice.as_deref()).filter(|_| self.frame.outcome.is_none());
        let advice = advice.map_or(Vec::new(), |text| {
            advice::with_keys(&plain(text), area.width.saturating_sub(2).min(ADVICE_WIDTH), Ink::Title, context)
        });
        let advice_rows = (advice.len().min(1000) as u16).min(area.height / 4);
        // Advice takes its room from the log first, which keeps a row for notices.
        let log_rows = (area.height.saturating_sub(11) / 6).min(6);
        let log_rows = log_rows.saturating_sub(advice_rows).max(log_rows.min(1));
        let rows =
            [Length(1), Length(advice_rows), Fill(1), Length(scene.strip.min(area.height / 8)), Length(log_rows)];
        let [header, over, middle, strip, foot] = Layout::vertical(rows).areas(area);
        print(advice, over.inner(Margin::new(1, 0)), buffer);
        let [map, side] = Layout::horizontal([Fill(1), Length(side_width)]).areas(middle);
        self.draw_header(scene, header, buffer, theme);
        self.draw_map(scene, chart, map, buffer, context);
        self.draw_foot(scene, foot, buffer, context);
        if scene.aside != Aside::Roster {
            self.roster_rows.clear();
            return Places { aside: side, strip };
        }
        Places { aside: self.draw_side(scene, side, buffer, theme), strip }
    }

    fn draw_header(&self, scene: &Scene, area: Rect, buffer: &mut Buffer, theme: Theme) {
        buffer.set_style(area, theme.style(Ink::Bar));
        let deadline = if self.is_timed { status::deadline(&self.frame, theme) } else { Line::default() };
        let title = fit(&self.level.title, usize::from(area.width / 5), theme);
        let mut line = Line::from(vec![
            theme.span(format!(" {}", title.trim_end()), Ink::Title),
            theme.span(format!("  {}  ", words::clock(self.frame.tick)), Ink::Text),
        ]);
        line.extend(scene.state.spans.clone());
        if self.pacer.speed() != 1.0 {
            line.push_span(theme.span(format!(" {}x", self.pacer.speed()), Ink::Key));
        }
        let [left, right] = Layout::horizontal([Fill(1), Length(deadline.width() as u16)]).areas(area);
        line.render(left, buffer);
        deadline.render(right, buffer);
    }

    fn draw_map(
        &mut self,
        scene: &Scene,
        chart: &dyn Fn(&Camera) -> Vec<Mark>,
        area: Rect,
        buffer: &mut Buffer,
        context: &Context,
    ) {
        let (theme, frame, level) = (context.settings.theme, &self.frame, &*self.level);
        let objectives = status::objectives(frame, level, theme);
        let room = usize::from(area.width).saturating_sub(objectives.width() + 8);
        let mut block = bordered(theme).title(objectives);
        if let Some((bonus, guidance)) = level.bonus.as_ref().zip(self.guidance.as_ref()) {
            block =
                block.title(advice::bonus(bonus, guidance.bonus, bonus.goal.width() <= room, theme).right_aligned());
        }
        let news = self.effects.news().map(|news| (words::news(news, level), Ink::Banner));
        if let Some((prompt, ink)) = scene.prompt.clone().or(news) {
            block = block.title_bottom(theme.line(format!(" {prompt} "), ink));
        }
        let view = block.inner(area);
        block.render(area, buffer);
        self.camera.settle(view, frame.map.size());
        let now = frame.tick as f32 + if theme.is_calm { 0.5 } else { self.pacer.phase(context.now) };
        let mut canvas = Canvas::new(&self.camera, buffer, theme);
        ground::terrain(&mut canvas, frame, level);
        let chart = chart(&self.camera);
        canvas.marks_below(&chart);
        ground::things(&mut canvas, frame, level, now);
        canvas.marks_below(&scene.marks);
        self.effects.draw_below(&mut canvas, frame, now);
        figures::draw(&mut canvas, frame, &level.rules);
        canvas.marks_above(&scene.marks);
        self.effects.draw_above(&mut canvas, frame);
        canvas.cursor(&scene.marks);
        canvas.marks_above(&chart);
        figures::tells(&mut canvas, frame);
        figures::ages(&mut canvas, frame);
        if !scene.is_quiet {
            self.effects.draw_speech(&mut canvas, frame);
        }
        if self.shows_minimap {
            let (width, height) = minimap::extent(frame.map.size(), view.width / 2, view.height / 2);
            let left = if self.camera.leans_right() { area.x } else { area.right().saturating_sub(width + 2) };
            let corner = Rect::new(left, area.y + 1, width + 2, height + 2).intersection(area);
            Clear.render(corner, buffer);
            let block = bordered(theme).style(theme.style(Ink::Page));
            let inside = block.inner(corner);
            block.render(corner, buffer);
            minimap::draw(frame, &level.rules, Some(&self.camera), inside, buffer, theme);
        }
    }

    fn draw_side(&mut self, scene: &Scene, area: Rect, buffer: &mut Buffer, theme: Theme) -> Rect {
        let (frame, level) = (&self.frame, &*self.level);
        let roster = Roster { frame, level, selected: &scene.selected, remarks: &scene.remarks, theme };
        // Where the roster is far too long for the panel, the minimap says more.
        let is_crowded = frame.listed().len() > 2 * usize::from(area.height);
        let room =
            if is_crowded { area.height / 4 } else { area.height.saturating_sub(PANEL_ROWS).max(area.height / 2) };
        self.roster_rows = roster.draw(Rect { height: room, ..area }, buffer);
        let used = self.roster_rows.iter().map(|(place, _)| place.height).sum();
        let spare = area.height.saturating_sub(used + 4 + if is_crowded { 0 } else { PANEL_ROWS });
        let wants_minimap = spare >= 6 && !self.shows_minimap && !self.camera.shows_all(frame.map.size());
        let minimap_rows = if wants_minimap { minimap::extent(frame.map.size(), area.width, spare).1 } else { 0 };
        let [_, panel, overview] = Layout::vertical([Length(used), Fill(1), Length(minimap_rows)]).areas(area);
        let [_, panel] = Layout::horizontal([Length(1), Fill(1)]).areas(panel);
        let (title, paragraphs) = &scene.panel;
        let text = paragraphs.iter().flat_map(|(text, ink)| prose(text, panel.width, *ink, theme));
        let lines: Vec<Line<'_>> =
            (!title.is_empty()).then(|| heading(title, panel.width, theme)).into_iter().chain(text).collect();
        let [_, rest] = Layout::vertical([Length(lines.len().min(1000) as u16), Fill(1)]).areas(panel);
        print(lines, panel, buffer);
        minimap::draw(frame, &level.rules, Some(&self.camera), overview, buffer, theme);
        rest
    }

    fn draw_foot(&self, scene: &Scene, area: Rect, buffer: &mut Buffer, context: &Context) {
        let (theme, mut lines) = (context.settings.theme, self.notices.lines(self.frame.tick, area.width, context));
        let room = usize::from(area.height).saturating_sub(lines.len());
        match &scene.commentary {
            Some(said) => lines.extend_from_slice(&said[said.len().saturating_sub(room)..]),
            None => lines.extend(self.log.last(room).map(|(tick, text, ink)| {
                Line::from(vec![
                    theme.span(format!(" {} ", words::clock(*tick)), Ink::Faint),
                    theme.span(text.clone(), *ink),
                ])
            })),
        }
        print(lines, area, buffer);
    }
}

/// Draws one frame's whole map, as large as will fit an area.
pub fn draw_still(frame: &Frame, level: &Level, area: Rect, buffer: &mut Buffer, theme: Theme) {
    let mut camera = Camera::default();
    for _ in 0..2 {
        camera.settle(area, frame.map.size());
        if camera.shows_all(frame.map.size()) {
            let mut canvas = Canvas::new(&camera, buffer, theme);
            let unfogged = Frame { lit: None, ..frame.clone() };
            ground::terrain(&mut canvas, &unfogged, level);
            ground::things(&mut canvas, &unfogged, level, 0.0);
            return figures::draw(&mut canvas, frame, &level.rules);
        }
        camera.toggle_zoom();
    }
    minimap::draw(frame, &level.rules, None, area, buffer, theme);
}
