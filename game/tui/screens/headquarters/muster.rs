//! The briefing for a mission of a campaign or an operation, and the choice of who goes.

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Padding, Widget};
use strum::IntoEnumIterator;

use super::operation::Operations;
use super::sortie::{Candidate, Sortie};
use super::{Sketch, battle, boxed, go, honours, page};
use crate::content::Diagnostics;
use crate::grid::Direction;
use crate::saves::progress::{Assignment, Challenge};
use crate::sim::rules::Rules;
use crate::sim::{Member, Side};
use crate::tui::control::cycle;
use crate::tui::field::with_keys;
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Screen, Shown};
use crate::tui::screens::dials::{dial, left_right, turn};
use crate::tui::theme::Ink;
use crate::tui::widgets::{Picker, Scroll, bordered, fit, heading, print, prose};
use crate::tui::{Theme, words};

/// The longest line that is easy to read.
const WIDEST_TEXT: u16 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Place(usize),
    Companion,
    Challenge,
}

pub struct Muster {
    sortie: Sortie,
    sketch: Sketch,
    /// The name of the soldier who is to keep the player company.
    companion: Option<String>,
    picker: Picker,
    scroll: Scroll,
}

impl Muster {
    pub fn new(sortie: Sortie, context: &Context) -> Result<Self, Diagnostics> {
        let (sketch, companion) = (sortie.sketch(context)?, context.store.progress()?.companion);
        Ok(Self { sortie, sketch, companion, picker: Picker::default(), scroll: Scroll::default() })
    }

    fn rows(&self) -> Vec<Row> {
        let places = (0..self.sortie.squad.len()).map(Row::Place);
        places.chain([Row::Companion]).chain(self.sortie.challenge.map(|_| Row::Challenge)).collect()
    }

    fn at(&self, place: usize) -> &Candidate {
        &self.sortie.candidates[self.sortie.squad[place]]
    }

    fn companions_place(&self) -> Option<usize> {
        (0..self.sortie.squad.len()).find(|place| Some(&self.at(*place).recruit.name) == self.companion.as_ref())
    }

    fn change(&mut self, forwards: bool) {
        match self.rows()[self.picker.chosen] {
            Row::Place(place) => {
                let own = self.sortie.squad[place];
                let mut free: Vec<usize> = self.sortie.reserve().chain([own]).collect();
                free.sort_unstable();
                self.sortie.squad[place] = cycle(&free, Some(own), forwards).unwrap_or(own);
            }
            Row::Companion => {
                let all: Vec<Option<usize>> = (0..self.sortie.squad.len()).map(Some).chain([None]).collect();
                let place = cycle(&all, Some(self.companions_place()), forwards).flatten();
                self.companion = place.map(|place| self.at(place).recruit.name.clone());
            }
            Row::Challenge => {
                self.sortie.challenge = cycle(&Vec::from_iter(Challenge::iter()), self.sortie.challenge, forwards);
            }
        }
    }

    fn move_out(&self, context: &Context) -> super::Opened {
        let sortie = &self.sortie;
        let assignment =
            Assignment::new(sortie.purpose.clone(), self.companions_place().map(|place| Member(place as u16)));
        let progress = context.store.change_progress(|progress| {
            progress.companion.clone_from(&self.companion);
            if let Some((campaign, challenge)) = sortie.purpose.campaign().zip(sortie.challenge) {
                progress.tour_mut(campaign).challenge = challenge;
            }
            if let Some((operation, chosen)) = progress.operation.as_mut().zip(sortie.chosen.as_ref())
                && *operation == chosen.operation
            {
                operation.under_way = Some((chosen.index, assignment.attempt));
            }
        })?;
        if sortie.chosen.is_some() && !progress.is_under_way(assignment.attempt) {
            // Another game has gone on with the operation since this briefing was opened.
            return Operations::new(context).map(boxed);
        }
        Ok(battle(self.sketch.scenario.clone(), sortie.seed, &assignment, context))
    }

    fn briefing(&self, width: u16, context: &Context) -> Vec<Line<'static>> {
        let (theme, level) = (context.settings.theme, &self.sketch.scenario.level);
        let mut lines = prose(&words::goal(level), width, Ink::Key, theme);
        lines.extend(words::bonus(level).iter().flat_map(|bonus| prose(bonus, width, Ink::Good, theme)));
        lines.extend(prose(&words::deadline(&level.setup.mission), width, Ink::Faint, theme));
        lines.extend(with_keys(&format!("\n{}", level.briefing), width, Ink::Text, context));
        lines
    }

    fn row(&self, row: Row, theme: Theme) -> Line<'static> {
        let (scenario, [before, after]) = (&self.sketch.scenario, theme.glyphs().spinner);
        match row {
            Row::Place(place) => {
                let [before, after] = if self.sortie.reserve().next().is_some() { [before, after] } else { [' '; 2] };
                let mut line = theme.line(format!(" {before} "), Ink::Key);
                line.extend(soldier(self.at(place), &scenario.level.rules, theme));
                line.push_span(theme.span(format!(" {after}"), Ink::Key));
                line
            }
            Row::Companion => {
                let name = self.companions_place().map_or("chosen for you", |place| &self.at(place).recruit.name);
                dial(("Companion", name), (10, 17), theme)
            }
            Row::Challenge => {
                let skill = scenario.doctrines[Side::Red].skill;
                let challenge = self.sortie.challenge.filter(|challenge| *challenge != Challenge::Usual);
                dial(("Enemy", &challenge.map_or(skill.to_string(), |own| format!("{skill} ({own})"))), (10, 17), theme)
            }
        }
    }

    fn about(&self, row: Row) -> Vec<(String, Ink)> {
        let place = match row {
            Row::Place(place) => place,
            Row::Companion => {
                let text = "Keeps by you when you take over a soldier. What you teach one companion, the next knows.";
                return vec![(text.into(), Ink::Faint)];
            }
            Row::Challenge => {
                return vec![("How well they play. It changes no rule, and no medal.".into(), Ink::Faint)];
            }
        };
        let (Candidate { recruit, about, service }, rules) = (self.at(place), &self.sketch.scenario.level.rules);
        let class = rules.class_named(&recruit.class).map_or(String::new(), |class| rules.class(class).about.clone());
        let state = match recruit.health {
            100 => (honours::record(*service), Ink::Faint),
            health => (format!("Wounded: {health}%. A mission in reserve heals that."), Ink::Warning),
        };
        [(about.clone(), Ink::Text), state, (class, Ink::Faint)]
            .into_iter()
            .filter(|(text, _)| !text.is_empty())
            .collect()
    }

    fn draw_squad(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let (rows, block) = (self.rows(), bordered(theme).title(theme.span(" Who goes ", Ink::Title)));
        let rules = &self.sketch.scenario.level.rules;
        let reserve = self.sortie.reserve().map(|at| {
            [theme.span("  ", Ink::Text)]
                .into_iter()
                .chain(soldier(&self.sortie.candidates[at], rules, theme))
                .collect()
        });
        let mut reserve: Vec<Line<'_>> = reserve.collect();
        if !reserve.is_empty() {
            reserve.insert(0, heading("In reserve", area.width.saturating_sub(4), theme));
        }
        let heights = [Length(rows.len() as u16), Length(reserve.len() as u16), Fill(1)];
        let has_room = usize::from(area.height) > rows.len() + reserve.len() + 10;
        let [list, rest, foot] = Layout::vertical(heights).spacing(u16::from(has_room)).areas(block.inner(area));
        block.render(area, buffer);
        print(reserve, rest.inner(Margin::new(1, 0)), buffer);
        let (foot, row) = (foot.inner(Margin::new(1, 0)), rows[self.picker.chosen]);
        let title = match row {
            Row::Place(place) => &self.at(place).recruit.name,
            Row::Companion => "Companion",
            Row::Challenge => "Enemy",
        };
        let about = self.about(row).into_iter().flat_map(|(text, ink)| prose(&text, foot.width, ink, theme));
        print([heading(title, foot.width, theme)].into_iter().chain(about), foot, buffer);
        let lines = rows.into_iter().map(|row| self.row(row, theme)).collect();
        self.picker.draw(lines, list, buffer, theme);
    }
}

fn soldier(Candidate { recruit, .. }: &Candidate, rules: &Rules, theme: Theme) -> Vec<ratatui::text::Span<'static>> {
    let class = theme.span(fit(&format!(" {}", words::spoken(&recruit.class)), 10, theme), Ink::Faint);
    honours::soldier(&recruit.name, &recruit.class, recruit.health, rules, theme).into_iter().chain([class]).collect()
}

impl Screen for Muster {
    fn commands(&self, _context: &Context) -> Vec<Command> {
        vec![
            Command::new(Action::Confirm, "begin", "", Shown::Bar),
            Command::up_down("choose"),
            left_right("change"),
            Command::back("back"),
            Command::paging(Shown::Help),
            Command::family([Action::Next, Action::Previous], "choose", "", Shown::Help),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        match (action, turn(action)) {
            (Action::Confirm, _) => return go(self.move_out(context), Flow::Begin),
            (Action::Back, _) => return Flow::Close,
            (Action::Toward(Direction::NorthEast | Direction::SouthEast), _) => self.scroll.act(action),
            (_, None) => self.picker.act(action, self.rows().len()),
            (_, Some(forwards)) => {
                let before = (self.sortie.squad.clone(), self.sortie.challenge);
                self.change(forwards);
                match self.sortie.sketch(context) {
                    Ok(sketch) => self.sketch = sketch,
                    Err(faults) => {
                        (self.sortie.squad, self.sortie.challenge) = before;
                        return go(Err(faults), Flow::Open);
                    }
                }
            }
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        if self.picker.point(mouse) { self.act(Action::Toward(Direction::East), context) } else { Flow::Stay }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let (theme, level) = (context.settings.theme, &self.sketch.scenario.level);
        let [left, right] = Layout::horizontal([Fill(1), Length(35)]).areas(page(area));
        let block = bordered(theme).title(theme.span(format!(" {} ", level.title), Ink::Title));
        let block = block.padding(Padding::horizontal(1));
        let inside = block.inner(left);
        block.render(left, buffer);
        let lines = self.briefing(inside.width.min(WIDEST_TEXT), context);
        // The map is shown only if it has room to be read.
        let map_rows = Some(inside.height.saturating_sub(lines.len().min(1000) as u16 + 1)).filter(|spare| *spare >= 8);
        let [text, map] = Layout::vertical([Fill(1), Length(map_rows.unwrap_or(0))]).areas(inside);
        self.scroll.draw(lines, text, buffer, theme);
        self.sketch.draw(map, buffer, theme);
        self.draw_squad(right, buffer, theme);
    }

    fn rules(&self) -> Option<&Rules> {
        Some(&self.sketch.scenario.level.rules)
    }
}
