//! What the companion has learned, and making it forget.

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

use super::{Reader, files};
use crate::ai::learn::Lessons;
use crate::content::plain;
use crate::saves::Fault;
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Screen, Shown};
use crate::tui::theme::Ink;
use crate::tui::widgets::{Picker, dialog, fit, print, prose};

const WIDEST: u16 = 110;
const UNTAUGHT: &str = "It has learned nothing yet. Take over a soldier in a battle, and one squadmate keeps you company. \
    It says what it means to do, and learns from your praise and scolding, your orders, the squad and how things turn out.";

/// A maxim, or one of the lessons under it.
struct Row {
    text: String,
    ink: Ink,
    detail: String,
    act: String,
    /// The lessons that it stands for.
    places: Vec<usize>,
}

pub struct School {
    lessons: Lessons,
    picker: Picker,
}

impl School {
    pub fn new(context: &Context) -> Result<Self, Fault> {
        Ok(Self { lessons: context.store.lessons()?, picker: Picker::default() })
    }

    fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for maxim in self.lessons.maxims() {
            let row = |text, ink, detail: String, places| Row {
                text,
                ink,
                detail: plain(&detail),
                act: maxim.act.clone(),
                places,
            };
            let (ink, all) = (
                if maxim.opinion < 0.0 { Ink::Warning } else { Ink::Good },
                maxim.lessons.iter().map(|(place, _)| *place),
            );
            rows.push(row(
                plain(&maxim.text),
                ink,
                format!("{} It has that {}.", maxim.text, maxim.grounds),
                all.collect(),
            ));
            rows.extend(
                maxim
                    .lessons
                    .iter()
                    .map(|(place, words)| row(format!("  {}", plain(words)), Ink::Faint, words.clone(), vec![*place])),
            );
        }
        rows
    }
}

impl Screen for School {
    fn commands(&self, _context: &Context) -> Vec<Command> {
        if self.rows().is_empty() {
            return vec![Command::back("back")];
        }
        vec![
            Command::back("back"),
            Command::up_down("move"),
            Command::new(Action::Delete, "forget", "this lesson, or all under this maxim", Shown::MenuAndBar),
            Command::new(Action::ForgetAll, "forget everything", "after asking", Shown::Menu),
            Command::paging(Shown::Help),
        ]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        let (rows, mut kept) = (self.rows(), self.lessons.clone());
        self.picker.act(action, rows.len());
        let ask = |text: &str, answer| {
            Flow::open(files::asking("Forget?", &text, "forget it", answer, context).starting_at(1))
        };
        match (action, rows.get(self.picker.chosen)) {
            (Action::Back, _) => return Flow::Close,
            (Action::Delete, Some(row)) if row.places.len() > 1 => {
                return ask(&format!("this takes {} lessons with it", row.places.len()), Action::Erase);
            }
            (Action::Delete | Action::Erase, Some(row)) => kept.forget(&row.act, &row.places),
            (Action::ForgetAll, _) => return ask("it will be as if it had never been taught", Action::Yes),
            (Action::Yes, _) => kept = Lessons::default(),
            _ => return Flow::Stay,
        }
        // If another game has changed them, the player has yet to see what they would be forgetting.
        let changed = context.store.change_lessons(|stored| {
            if *stored == self.lessons {
                *stored = kept;
            }
        });
        match changed {
            Ok(lessons) => self.lessons = lessons,
            Err(fault) => return Flow::open(Reader::of_trouble("Not forgotten", &fault)),
        }
        self.picker.chosen = self.picker.chosen.min(self.rows().len().saturating_sub(1));
        Flow::Stay
    }

    fn point(&mut self, mouse: MouseEvent, _context: &mut Context) -> Flow {
        self.picker.point(mouse);
        Flow::Stay
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let (theme, rows, width) = (context.settings.theme, self.rows(), area.width.saturating_sub(4).min(WIDEST));
        let inside =
            dialog("What the companion has learned", (width, rows.len().min(200) as u16 + 5), area, buffer, theme);
        let [list, foot] = Layout::vertical([Fill(1), Length(4)]).spacing(1).areas(inside);
        print(
            prose(rows.get(self.picker.chosen).map_or(UNTAUGHT, |row| &row.detail), foot.width, Ink::Text, theme),
            foot,
            buffer,
        );
        let line = |row: &Row| theme.line(fit(&row.text, list.width.into(), theme), row.ink);
        self.picker.draw(rows.iter().map(line).collect(), list, buffer, theme);
    }
}
