//! A box with a list of actions, which hands the chosen one to the screen below.

use std::time::Duration;

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::tui::keys::{Action, Keymap};
use crate::tui::screen::{Command, Context, Flow, Screen, Shown, Wake};
use crate::tui::theme::Ink;
use crate::tui::widgets::{Picker, dialog, fit, print};

pub struct Entry {
    /// None only closes the box.
    pub action: Option<Action>,
    pub label: String,
    pub about: String,
    pub is_dimmed: bool,
}

impl Entry {
    pub fn new(action: impl Into<Option<Action>>, label: impl Into<String>, about: impl Into<String>) -> Self {
        Self { action: action.into(), label: label.into(), about: about.into(), is_dimmed: false }
    }
}

pub struct Choice {
    title: String,
    /// What is written above the list.
    preface: Vec<Line<'static>>,
    entries: Vec<Entry>,
    picker: Picker,
    /// What is chosen, and when, unless a key is pressed first.
    countdown: Option<(Action, Duration)>,
}

impl Choice {
    pub fn new(title: &str, entries: Vec<Entry>) -> Self {
        Self { title: title.into(), preface: Vec::new(), entries, picker: Picker::default(), countdown: None }
    }

    /// The action menu of a screen's commands.
    pub fn of_commands(commands: &[Command]) -> Self {
        let listed = commands.iter().filter(|command| matches!(command.shown, Shown::Menu | Shown::MenuAndBar));
        Self::new(
            "Actions",
            listed.map(|command| Entry::new(command.actions[0], &*command.label, command.about)).collect(),
        )
    }

    pub fn with_preface(self, preface: Vec<Line<'static>>) -> Self {
        Self { preface, ..self }
    }

    pub fn counting_down(self, action: Action, until: Duration) -> Self {
        Self { countdown: Some((action, until)), ..self }
    }

    pub fn starting_at(mut self, index: usize) -> Self {
        self.picker.chosen = index;
        self
    }

    fn choose(&self, index: usize) -> Flow {
        self.entries.get(index).map_or(Flow::Stay, |entry| entry.action.map_or(Flow::Close, Flow::Answer))
    }
}

fn shortcut(entry: &Entry, keymap: &Keymap) -> String {
    entry.action.map_or(String::new(), |action| keymap.name(action))
}

impl Screen for Choice {
    fn commands(&self, _context: &Context) -> Vec<Command> {
        let mut commands = vec![
            Command::new(Action::Confirm, "choose", "", Shown::Bar),
            Command::up_down("move"),
            Command::family((0..self.entries.len().min(9)).map(Action::Number), "pick", "", Shown::Bar),
            Command::back("back"),
            Command::family([Action::Next, Action::Previous], "move", "", Shown::Help),
        ];
        let shortcuts = self.entries.iter().filter_map(|entry| Some((entry.action?, entry.label.clone())));
        commands.extend(shortcuts.map(|(action, label)| Command::new(action, label, "", Shown::Help)));
        commands
    }

    fn act(&mut self, action: Action, _context: &mut Context) -> Flow {
        self.countdown = None;
        self.picker.act(action, self.entries.len());
        match action {
            Action::Confirm => self.choose(self.picker.chosen),
            Action::Number(index) => self.choose(index),
            Action::Back => Flow::Close,
            Action::Toward(_) | Action::Next | Action::Previous => Flow::Stay,
            shortcut => Flow::Answer(shortcut),
        }
    }

    fn point(&mut self, mouse: MouseEvent, _context: &mut Context) -> Flow {
        match (self.picker.point(mouse), mouse.kind) {
            (true, _) => self.choose(self.picker.chosen),
            (_, MouseEventKind::Down(MouseButton::Right)) => Flow::Close,
            _ => Flow::Stay,
        }
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        self.countdown.filter(|(_, until)| context.now >= *until).map_or(Flow::Stay, |(action, _)| Flow::Answer(action))
    }

    fn wake(&self, context: &Context) -> Wake {
        self.countdown.map_or(Wake::OnInput, |(_, until)| Wake::At(until.min(context.now + Duration::from_secs(1))))
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let (theme, keymap) = (context.settings.theme, &context.settings.keymap);
        let widest = |width: &dyn Fn(&Entry) -> usize| self.entries.iter().map(width).max().unwrap_or(0);
        let (labels, keys) =
            (widest(&|entry| entry.label.width()).min(32), widest(&|entry| shortcut(entry, keymap).width()));
        let row = |(index, entry): (usize, &Entry)| {
            let digit = char::from_digit(index as u32 + 1, 10).unwrap_or(' ');
            let about = match self.countdown.filter(|(action, _)| entry.action == Some(*action)) {
                Some((_, until)) => {
                    theme.span(format!("in {:.0} s ", until.saturating_sub(context.now).as_secs_f32()), Ink::Key)
                }
                None => theme.span(format!("{} ", entry.about), Ink::Faint),
            };
            Line::from(vec![
                theme.span(format!(" {digit} "), Ink::Key),
                theme.span(fit(&entry.label, labels + 2, theme), if entry.is_dimmed { Ink::Border } else { Ink::Text }),
                theme.span(fit(&shortcut(entry, keymap), keys + 1, theme), Ink::Key),
                about,
            ])
        };
        let rows: Vec<Line<'_>> = self.entries.iter().enumerate().map(row).collect();
        let width = rows.iter().chain(&self.preface).map(Line::width).max().unwrap_or(0).clamp(24, 100);
        let inside = dialog(&self.title, (width as u16, (self.preface.len() + rows.len()) as u16), area, buffer, theme);
        let [preface, list] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(rows.len() as u16)]).areas(inside);
        print(self.preface.clone(), preface, buffer);
        self.picker.draw(rows, list, buffer, theme);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
