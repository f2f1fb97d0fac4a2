//! The list of soldiers beside the map.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::figures::letter;
use crate::battle::live::{Figure, Frame, Handle};
use crate::levels::Level;
use crate::sim::{Condition, Side, TICKS_PER_SECOND};
use crate::tui::theme::Ink;
use crate::tui::widgets::{fit, gauge, print};
use crate::tui::{Theme, words};

pub fn health_gauge(figure: &Figure, cells: u32, theme: Theme) -> [Span<'static>; 2] {
    let ink = match figure.health {
        0..35 => Ink::Danger,
        35..70 => Ink::Warning,
        _ => Ink::Good,
    };
    gauge(if figure.is_standing() { figure.health.into() } else { 0 }, cells, ink, theme)
}

pub(super) struct Roster<'a> {
    pub frame: &'a Frame,
    pub level: &'a Level,
    pub selected: &'a [Handle],
    /// What to say of some soldiers in place of their brain's word.
    pub remarks: &'a [(Handle, String)],
    pub theme: Theme,
}

impl Roster<'_> {
    /// Draws as many as fit round the selected one. Returns where each went.
    pub fn draw(&self, area: Rect, buffer: &mut Buffer) -> Vec<(Rect, Handle)> {
        let (listed, height) = (self.frame.listed(), usize::from(area.height));
        let rows_each = if 2 * listed.len() <= height { 2 } else { 1 };
        let chosen = listed.iter().position(|figure| self.selected.contains(&figure.handle)).unwrap_or(0);
        let first = chosen.saturating_sub(height / 2).min(listed.len().saturating_sub(height));
        let entries = listed.iter().enumerate().skip(first).zip(area.rows().step_by(rows_each));
        let mut draw = |((index, figure), row): ((usize, &&Figure), Rect)| {
            let place = Rect { height: rows_each as u16, ..row };
            print(self.entry(index, figure, place), place, buffer);
            (place, figure.handle)
        };
        entries.map(&mut draw).collect()
    }

    fn entry(&self, index: usize, figure: &Figure, place: Rect) -> Vec<Line<'static>> {
        let (theme, width) = (self.theme, usize::from(place.width));
        let is_selected = self.selected.contains(&figure.handle);
        let name_ink = match figure.condition {
            Condition::Standing if is_selected => Ink::Title,
            Condition::Standing => Ink::Team(figure.side),
            _ => Ink::Faint,
        };
        let (name_width, cells) =
            if place.height > 1 { (width.saturating_sub(16), 7) } else { (width / 4, width as u32 / 8) };
        let (letter, letter_ink) = letter(figure, &self.level.rules);
        let pointer = if is_selected { theme.glyphs().pointer } else { ' ' };
        let digit = char::from_digit(index as u32 + 1, 10).unwrap_or(' ');
        let mut first = Line::from(vec![
            theme.span(format!("{pointer}{digit} "), Ink::Key),
            theme.span(fit(&words::name(figure, self.level), name_width, theme), name_ink),
            theme.span(format!(" {letter} "), letter_ink),
        ]);
        first.extend(health_gauge(figure, cells, theme));
        let (status, ink) = self.status(figure);
        if place.height == 1 {
            let room = width.saturating_sub(first.width());
            let brief = if status.len() < room { &status } else { status.split([' ', ',']).next().unwrap_or_default() };
            first.push_span(theme.span(fit(&format!(" {brief}"), room, theme), ink));
            return vec![first];
        }
        let magazine = figure
            .class
            .and_then(|class| self.level.rules.class(class).weapon.as_ref())
            .map_or(0, |weapon| weapon.magazine);
        if let Some(duty) = figure.duty.as_ref().filter(|_| figure.is_standing() && magazine > 0) {
            first.push_span(theme.span(
                format!("{:>3}", duty.rounds),
                if 4 * duty.rounds <= magazine { Ink::Warning } else { Ink::Faint },
            ));
        }
        vec![first, theme.line(fit(&format!("   {status}"), width, theme), ink)]
    }

    fn status(&self, figure: &Figure) -> (String, Ink) {
        let remark = self.remarks.iter().find(|(handle, _)| *handle == figure.handle);
        let Some(duty) = &figure.duty else { return (String::new(), Ink::Faint) };
        match (figure.condition, remark) {
            (Condition::Downed, _) => {
                let left = duty.dies_at.saturating_sub(self.frame.tick).div_ceil(TICKS_PER_SECOND);
                (format!("down {left} s"), Ink::Danger)
            }
            (Condition::Dead | Condition::Gone, _) => (words::past_help(figure.side, self.level).into(), Ink::Faint),
            (_, Some((_, remark))) => (remark.clone(), Ink::Route),
            _ if figure.pinned => ("pinned".into(), Ink::Warning),
            _ if figure.reloading => ("reloading".into(), Ink::Warning),
            _ if duty.task.on_go => ("awaiting the signal".into(), Ink::Warning),
            _ if duty.discipline == Default::default() => (words::spoken(&duty.status), Ink::Faint),
            _ => (format!("{}, {} fire", words::spoken(&duty.status), duty.discipline), Ink::Faint),
        }
    }
}

impl Frame {
    /// The soldiers of the roster, in the order of their digits. The dead go last, so that digits reach the living.
    pub(in crate::tui) fn listed(&self) -> Vec<&Figure> {
        let mut listed: Vec<&Figure> =
            self.figures.iter().filter(|figure| figure.duty.is_some() && figure.side != Side::Neutral).collect();
        if listed.len() > 9 {
            listed.sort_by_key(|figure| figure.condition == Condition::Dead);
        }
        listed
    }
}
