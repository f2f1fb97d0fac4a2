//! The live brain, or its queries, as a tree that folds, with why or why not for the row under the cursor.

use crossterm::event::{MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::study::{Lines, Study};
use crate::ai::brain::NodeId;
use crate::ai::inspect::{Outline, Part, Row, Standing};
use crate::grid::Direction;
use crate::tui::Theme;
use crate::tui::field::Mark;
use crate::tui::keys::Action;
use crate::tui::spectate::Breakpoints;
use crate::tui::theme::{Hue, Ink};
use crate::tui::widgets::{Picker, Scroll, fit, gauge, is_click};

type Key = (NodeId, usize);

/// The rows that the tree keeps, however long the text under it.
const FEWEST_ROWS: u16 = 5;
/// How many of a query's best candidates take each brighter shade on the map.
const SHADED_RANKS: [usize; 3] = [24, 8, 1];

#[derive(Default)]
pub struct Tree {
    /// The row that the cursor was put on. Until then it keeps to the action.
    cursor: Option<Key>,
    /// The full name of a row to open at.
    sought: Option<String>,
    /// The rows that were opened or shut by hand.
    folds: Vec<(Key, bool)>,
    picker: Picker,
    /// The text under the tree, and where it was last drawn.
    details: Scroll,
    foot: Rect,
}

impl Tree {
    pub fn at(name: &str) -> Self {
        Self { sought: Some(name.to_owned()), ..Self::default() }
    }

    fn chosen(&self, outline: &Outline) -> usize {
        let rows = &outline.rows;
        let put = rows.iter().position(|row| Some(row.key) == self.cursor);
        let named = (0..rows.len()).filter(|index| self.sought.is_some() && rows[*index].name == self.sought);
        let fired = |row: &Row| row.is_active_state() || (row.part, row.standing) == (Part::Rule, Standing::Succeeded);
        let sought = named.min_by_key(|index| rows[*index].standing == Standing::Idle);
        if rows.first().is_some_and(|row| row.part == Part::Query) {
            return put.unwrap_or(0);
        }
        put.or(sought).or(outline.doing().first().copied()).or(rows.iter().rposition(fired)).unwrap_or(0)
    }

    /// What is live is open, and so is the way to the cursor.
    fn is_open(&self, index: usize, outline: &Outline, chosen: usize) -> bool {
        let row = &outline.rows[index];
        let is_form = matches!(row.part, Part::Composite | Part::Question)
            && row.parent.is_some_and(|parent| matches!(outline.rows[parent].part, Part::State | Part::Question));
        let is_live = row.standing == Standing::Active
            || is_form && row.standing != Standing::Idle && row.obstacles.is_empty()
            || row.parent.is_none() && row.part != Part::Query;
        outline.lineage(chosen).skip(1).any(|outer| outer.key == row.key)
            || self.folds.iter().rfind(|(key, _)| *key == row.key).map_or(is_live, |(_, is_open)| *is_open)
    }

    /// The rows that show, each with whether it hides others.
    fn shown(&self, outline: &Outline) -> Vec<(usize, bool)> {
        let (chosen, mut shut_at, mut shown) = (self.chosen(outline), usize::MAX, Vec::new());
        for (index, row) in outline.rows.iter().enumerate() {
            if row.depth <= shut_at {
                let has_more = outline.rows.get(index + 1).is_some_and(|next| next.depth > row.depth);
                let is_shut = has_more && !self.is_open(index, outline, chosen);
                shut_at = if is_shut { row.depth } else { usize::MAX };
                shown.push((index, is_shut));
            }
        }
        shown
    }

    pub fn breakable<'a>(&self, outline: &'a Outline) -> Option<&'a str> {
        outline.lineage(self.chosen(outline)).find_map(|row| row.name.as_deref().filter(|_| row.parent.is_some()))
    }

    /// The candidates of the query at the cursor: the better, the brighter, and crossed out if they fail.
    pub fn marks(&self, outline: &Outline, theme: Theme) -> Vec<Mark> {
        let chosen = self.chosen(outline);
        let Some(row) = outline.rows.get(chosen) else { return Vec::new() };
        let candidates = outline.rows.iter().filter(|other| other.parent == row.parent.or(Some(chosen)));
        let marks = candidates.enumerate().filter_map(|(rank, candidate)| {
            Some(match candidate.measure {
                Some(_) => Mark::Heat(candidate.tile?, Hue::Violet, SHADED_RANKS.partition_point(|last| rank < *last)),
                None => Mark::Stipple(candidate.tile?, theme.glyphs().standings[2], Ink::Danger),
            })
        });
        marks.chain(row.tile.map(|tile| Mark::Cursor(tile, row.standing != Standing::Failed))).collect()
    }

    pub fn act(&mut self, action: Action, outline: &Outline) {
        if let Action::Leap(way) = action {
            return self.details.act(Action::Toward(way));
        }
        self.details = Scroll::default();
        let (shown, chosen) = (self.shown(outline), self.chosen(outline));
        self.picker.chosen = shown.iter().position(|(index, _)| *index == chosen).unwrap_or(0);
        self.picker.act(action, shown.len());
        let Some(&(index, is_shut)) = shown.get(self.picker.chosen) else { return };
        // What was open only for the cursor's sake stays so, or rows would vanish as it moved.
        let idle = outline.lineage(chosen).skip(1).filter(|outer| outer.standing != Standing::Active);
        self.folds.extend(idle.map(|outer| (outer.key, true)).filter(|_| self.cursor.is_none()));
        let key = *self.cursor.insert(outline.rows[index].key);
        if action == Action::Confirm {
            self.folds.retain(|(folded, _)| *folded != key);
            self.folds.push((key, is_shut));
        }
    }

    /// The wheel scrolls whichever half it is over. A click chooses a row, and another folds it.
    pub fn point(&mut self, mouse: MouseEvent, outline: &Outline) {
        let way =
            if self.foot.contains(Position::new(mouse.column, mouse.row)) { Action::Leap } else { Action::Toward };
        let before = self.picker.chosen;
        match mouse.kind {
            MouseEventKind::ScrollUp => self.act(way(Direction::North), outline),
            MouseEventKind::ScrollDown => self.act(way(Direction::South), outline),
            _ if is_click(mouse) && self.picker.point(mouse) => {
                let Some(&(index, _)) = self.shown(outline).get(self.picker.chosen) else { return };
                (self.cursor, self.details) = (Some(outline.rows[index].key), Scroll::default());
                if self.picker.chosen == before {
                    self.act(Action::Confirm, outline);
                }
            }
            _ => {}
        }
    }

    pub fn draw(
        &mut self,
        study: &Study<'_>,
        outline: &Outline,
        breakpoints: &Breakpoints,
        area: Rect,
        buffer: &mut Buffer,
    ) {
        let (shown, chosen) = (self.shown(outline), self.chosen(outline));
        let details = study.details(outline, chosen);
        let (usual, most) = ((area.height * 2 / 5).min(12), area.height.saturating_sub(FEWEST_ROWS));
        let height = details.len().min(most.into()) as u16;
        let [list, foot] = Layout::vertical([Fill(1), Length(height.max(usual))]).areas(area);
        self.picker.chosen = shown.iter().position(|(index, _)| *index == chosen).unwrap_or(0);
        let line = |&(index, is_shut): &(usize, bool)| {
            let row = &outline.rows[index];
            study.row(row, is_shut, row.name.as_ref().is_some_and(|name| breakpoints.contains(study.side, name)))
        };
        self.picker.draw(shown.iter().map(line).collect(), list, buffer, study.theme);
        self.details.draw(details, foot, buffer, study.theme);
        self.foot = foot;
    }
}

impl Study<'_> {
    fn row(&self, row: &Row, is_shut: bool, has_breakpoint: bool) -> Line<'static> {
        let (theme, glyphs, width) = (self.theme, self.theme.glyphs(), usize::from(self.width));
        let sign = match row.part {
            Part::State => glyphs.states[usize::from(row.standing != Standing::Active)],
            Part::Way if row.standing == Standing::Failed => glyphs.arrows[0],
            Part::Degree => glyphs.pinned,
            Part::Question => glyphs.waypoint,
            Part::Fact => '=',
            Part::Heading => glyphs.floor,
            _ => glyphs.standings[row.standing as usize],
        };
        let (sign_ink, ink) = match (row.part, row.standing) {
            (Part::Degree | Part::Fact, _) => (Ink::Warning, Ink::Text),
            (_, Standing::Active) => (Ink::Key, Ink::Title),
            (_, Standing::Succeeded) => (Ink::Good, Ink::Good),
            (Part::Way, _) | (_, Standing::Idle) => (Ink::Faint, Ink::Faint),
            (_, Standing::Failed) => (Ink::Danger, Ink::Faint),
        };
        let step = if width < 70 { " " } else { "  " };
        let indent = step.repeat(row.depth.min(width / 3 / step.len()));
        let mut measure = Vec::new();
        if let Some(value) = row.measure {
            measure.extend(gauge((100.0 * value) as u32, if width < 70 { 8 } else { 16 }, sign_ink, theme));
            // A candidate's bar only compares it with the rest. Its score is beside its name.
            let figure = (row.part != Part::Candidate).then(|| fit(&format!(" {value:.2}"), 5, theme));
            measure.extend(figure.map(|figure| theme.span(figure, ink)));
        }
        let mut spans = vec![
            if has_breakpoint { theme.span("B", Ink::Alarm) } else { Span::raw(" ") },
            theme.span(format!("{indent}{sign} "), sign_ink),
        ];
        let mut room = width.saturating_sub(spans.iter().chain(&measure).map(Span::width).sum::<usize>() + 1);
        let fold = if is_shut { format!(" {}", glyphs.pointer) } else { String::new() };
        let excuse = row.obstacles.first().filter(|_| row.part == Part::Rule && row.note.is_empty());
        let note = excuse.map_or(&row.note, |obstacle| &obstacle.text);
        for (text, ink) in
            [(self.told(&row.label) + &fold, ink), (self.told(&row.values), Ink::Route), (self.told(note), Ink::Faint)]
        {
            let text =
                if text.is_empty() { text } else { fit(&(text.clone() + " "), (text.width() + 1).min(room), theme) };
            room -= text.width();
            spans.push(theme.span(text, ink));
        }
        spans.push(Span::raw(" ".repeat(room + 1)));
        spans.into_iter().chain(measure).collect()
    }

    fn details(&self, outline: &Outline, index: usize) -> Lines {
        let Some(row) = outline.rows.get(index) else { return Vec::new() };
        let is_on = matches!(row.standing, Standing::Active | Standing::Succeeded);
        let is_fact = matches!(row.part, Part::Degree | Part::Fact | Part::Heading);
        let title = match row.part {
            _ if is_fact => "written at",
            Part::Query if is_on => "written at",
            Part::Candidate if is_on => "its score, at",
            _ if is_on => "why, at",
            _ => "why not, at",
        };
        let mut lines =
            vec![self.heading(&format!("{title} {}", row.at.rsplit(['/', '\\']).next().unwrap_or_default()))];
        let whole = [&row.label, &row.values, &row.note].into_iter().filter(|text| !text.is_empty());
        let whole = whole.map(|text| self.told(text)).collect::<Vec<_>>().join(" ");
        if row.part != Part::Candidate && !self.row(row, false, false).to_string().contains(&whole) {
            lines.extend(self.paragraph(Span::default(), &whole, Ink::Title, None));
        }
        if let Some(excuse) = self.excuse() {
            return [lines, self.remark(&format!("{excuse}: this is the brain as it stopped"))].concat();
        }
        let is_apart = matches!(row.part, Part::Way | Part::Candidate);
        let obstacles = if is_apart { row.obstacles.iter().collect() } else { outline.why_not(index) };
        let mut reasons = Vec::new();
        if is_on && !is_apart {
            let causes = self.journal().leading_to(self.adu, outline, index);
            reasons.extend(causes.into_iter().take(2).flat_map(|cause| self.cause(cause, "", row)));
        } else if !is_on && !is_fact {
            reasons.extend(self.obstacles(&obstacles, usize::MAX, ""));
        }
        let ink = if reasons.is_empty() { Ink::Text } else { Ink::Faint };
        let now = row.grounds.iter().filter(|ground| obstacles.iter().all(|obstacle| obstacle.text != **ground));
        reasons.extend(now.flat_map(|ground| self.paragraph(Span::default(), ground, ink, None)));
        [lines, if reasons.is_empty() { self.remark(goes_without_saying(row)) } else { reasons }].concat()
    }
}

/// What to say of a row that no condition bears on.
fn goes_without_saying(row: &Row) -> &'static str {
    match row.part {
        Part::Heading => "Enter opens and shuts this list",
        Part::Fact => "A rule added this fact, or it was there from the start",
        Part::Candidate => "The query has no filter and no score, so the first candidate wins",
        Part::Way => "This way has no condition",
        Part::State if row.parent.is_none() => "This is the whole machine, which always runs",
        Part::State => "Its machine starts in it, and nothing has led away",
        _ => "It has no condition: it runs whenever what it lies within does",
    }
}
