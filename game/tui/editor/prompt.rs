//! A box to type in.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::Editor;
use super::fields::Field;
use crate::content::plain;
use crate::grid::Direction;
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Shown};
use crate::tui::theme::Ink;
use crate::tui::widgets::{dialog, print, prose, wrap};
use crate::tui::{Theme, words};

const WIDTH: u16 = 64;
const LONGEST: usize = 4000;

/// What the text is for.
#[derive(Clone)]
pub enum Question {
    /// The name to save under.
    Name,
    Field(Field),
}

pub struct Prompt {
    title: String,
    question: Question,
    text: Vec<char>,
    caret: usize,
    /// Whether the text is only a suggestion, which typing replaces.
    is_suggested: bool,
    /// Why the last answer would not do.
    refusal: Option<String>,
}

impl Prompt {
    pub fn new(title: &str, text: &str, question: Question) -> Self {
        let text: Vec<char> = text.chars().collect();
        Self { title: title.into(), question, caret: text.len(), text, is_suggested: false, refusal: None }
    }

    pub fn suggesting(title: &str, text: &str, question: Question) -> Self {
        Self { is_suggested: true, ..Self::new(title, text, question) }
    }

    pub fn commands() -> Vec<Command> {
        vec![
            Command::new(Action::Confirm, "done", "", Shown::Bar),
            Command::back("cancel"),
            Command::new(Action::Next, "new line", "in a briefing", Shown::Help),
            Command::family([Action::Erase, Action::Delete], "erase", "", Shown::Help),
            Command::family(Direction::ALL.map(Action::Toward), "move", "", Shown::Help),
        ]
    }

    pub fn insert(&mut self, typed: char) {
        if std::mem::take(&mut self.is_suggested) {
            (self.text, self.caret) = (Vec::new(), 0);
        }
        if self.text.len() < LONGEST && (typed == '\n' || !typed.is_control()) {
            self.text.insert(self.caret, typed);
            (self.caret, self.refusal) = (self.caret + 1, None);
        }
    }

    fn is_prose(&self) -> bool {
        matches!(&self.question, Question::Field(field) if field.is_prose())
    }

    fn act(&mut self, action: Action) {
        (self.is_suggested, self.refusal) = (false, None);
        let row = usize::from(WIDTH);
        self.caret = match action {
            Action::Toward(Direction::West) => self.caret.saturating_sub(1),
            Action::Toward(Direction::East) => self.caret + 1,
            Action::Toward(Direction::North) => self.caret.saturating_sub(row),
            Action::Toward(Direction::South) => self.caret + row,
            Action::Toward(Direction::NorthWest | Direction::NorthEast) => 0,
            Action::Toward(_) => usize::MAX,
            _ => self.caret,
        }
        .min(self.text.len());
        match action {
            Action::Next if self.is_prose() => self.insert('\n'),
            Action::Erase if self.caret > 0 => (_, self.caret) = (self.text.remove(self.caret - 1), self.caret - 1),
            Action::Delete if self.caret < self.text.len() => _ = self.text.remove(self.caret),
            _ => {}
        }
    }

    pub fn draw(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let width = WIDTH.min(area.width.saturating_sub(5)).max(1);
        let (mut lines, mut left, mut caret_row) = (Vec::new(), Some(self.caret), 0);
        let ink = if self.is_suggested { Ink::Chosen } else { Ink::Title };
        for paragraph in String::from_iter(&self.text).split('\n') {
            // The space stands for the line's end, where the caret may be too.
            for row in wrap(&(plain(paragraph) + " "), width.into()) {
                let row: Vec<char> = row.chars().collect();
                let part = |chars: &[char], ink| theme.span(String::from_iter(chars), ink);
                lines.push(match left.filter(|caret| *caret < row.len()) {
                    Some(at) => {
                        caret_row = lines.len();
                        Line::from(vec![
                            part(&row[..at], ink),
                            part(&row[at..=at], Ink::Banner),
                            part(&row[at + 1..], ink),
                        ])
                    }
                    None => part(&row, ink).into(),
                });
                left = left.and_then(|caret| caret.checked_sub(row.len()));
            }
        }
        let (remark, ink) = match (&self.refusal, &self.question) {
            (Some(refusal), _) => (words::capitalised(refusal) + ".", Ink::Danger),
            (_, Question::Name) => ("Type a name, or take this one.".into(), Ink::Faint),
            (_, Question::Field(field)) => (field.about.into(), Ink::Faint),
        };
        lines.push(Line::default());
        lines.extend(prose(&remark, width, ink, theme));
        let inside = dialog(&self.title, (width + 1, lines.len().min(1000) as u16), area, buffer, theme);
        print(lines.into_iter().skip((caret_row + 1).saturating_sub(inside.height.into())), inside, buffer);
    }
}

impl Editor {
    pub(super) fn answer_prompt(&mut self, action: Action, context: &mut Context) -> Flow {
        let Some(mut prompt) = self.prompt.take().filter(|_| action != Action::Back) else { return Flow::Stay };
        prompt.act(action);
        if action == Action::Confirm {
            let typed = String::from_iter(&prompt.text);
            let taken = match &prompt.question {
                Question::Name => self.save_as(&typed, context),
                Question::Field(field) => self.take_typed(field, typed.trim(), context).map(|()| Flow::Stay),
            };
            match taken {
                Ok(flow) => return flow,
                Err(refusal) => prompt.refusal = Some(refusal),
            }
        }
        self.prompt = Some(prompt);
        Flow::Stay
    }
}
