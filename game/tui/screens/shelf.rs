//! The player's saves, or their replays.

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use super::files::{self, Naming};
use super::{Debrief, Reader, Watch};
use crate::content::plain;
use crate::saves::progress::{Assignment, Purpose};
use crate::saves::{Entry, Fault, Label, Save, Shelf};
use crate::sim::Side;
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Screen, Shown};
use crate::tui::theme::Ink;
use crate::tui::widgets::{Picker, dialog, fit, print, prose};
use crate::tui::{Theme, words};

const WIDTH: u16 = 74;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holding {
    Saves,
    Replays,
}

pub struct Shelves {
    holding: Holding,
    entries: Vec<Entry>,
    picker: Picker,
}

impl Shelves {
    pub fn new(holding: Holding, context: &Context) -> Self {
        let mut shelves = Self { holding, entries: Vec::new(), picker: Picker::default() };
        shelves.uncover(context);
        shelves
    }

    fn open(&self, entry: &Entry, action: Action, context: &Context) -> Result<Flow, Fault> {
        Ok(match (action, self.holding) {
            (Action::Yes, _) => files::resume(&crate::saves::previous_of(&entry.path), context)?,
            (Action::Debrief, _) => {
                let save = Save::open(&entry.path)?;
                Flow::open(Debrief::new(save.clone(), save.label.human, false))
            }
            (Action::Keep, _) => Flow::open(Naming::of_replay(Save::open(&entry.path)?)),
            (_, Holding::Replays) => Flow::open(Watch::of_replay(Save::open(&entry.path)?, context)),
            (_, Holding::Saves) => files::resume(&entry.path, context)?,
        })
    }
}

/// Whether deleting it would let an operation's mission be begun again.
fn is_needed(entry: &Entry, context: &Context) -> bool {
    let may_go_on_from = |label: &Label| match context.store.progress() {
        Ok(progress) => progress.goes_on_from(label),
        Err(_) => Assignment::noted_in(&label.notes).is_some_and(|own| own.purpose == Purpose::Operation),
    };
    entry.shelf == Shelf::Auto && entry.label.as_ref().is_ok_and(may_go_on_from)
}

/// How a battle stood, for whoever was playing it.
fn standing(label: &Label) -> (String, Ink) {
    match (label.summary.winner, label.human) {
        _ if !label.is_over => ("unfinished".into(), Ink::Faint),
        (None, _) => ("a draw".into(), Ink::Text),
        (Some(winner), None) => (format!("{winner} won"), Ink::Team(winner)),
        (winner, own) if winner == own => ("victory".into(), Ink::Good),
        _ => ("defeat".into(), Ink::Danger),
    }
}

fn row(entry: &Entry, theme: Theme) -> Line<'static> {
    let name = match entry.shelf {
        Shelf::Auto => theme.span(fit(" autosave", 20, theme), Ink::Faint),
        Shelf::Quick => theme.span(fit(" quick save", 20, theme), Ink::Faint),
        Shelf::Recent => theme.span(fit(" recent", 20, theme), Ink::Faint),
        Shelf::Slot | Shelf::Kept => theme.span(fit(&format!(" {}", entry.name), 20, theme), Ink::Key),
    };
    let (title, time, (state, ink)) = match &entry.label {
        Ok(label) => (plain(&label.title), words::clock(label.summary.ticks), standing(label)),
        Err(_) => (String::new(), String::new(), ("damaged".into(), Ink::Danger)),
    };
    Line::from(vec![
        name,
        theme.span(fit(&format!(" {title}"), 20, theme), Ink::Title),
        theme.span(format!("{time:>6}  "), Ink::Text),
        theme.span(fit(&state, 12, theme), ink),
        theme.span(words::age(entry.written.elapsed().unwrap_or_default()), Ink::Faint),
    ])
}

fn details(entry: &Entry) -> String {
    let about = entry.label.as_ref().map_or_else(
        |fault| words::capitalised(&fault.cause.to_string()),
        |label| {
            let sides = Side::FIGHTING.into_iter().zip([&label.summary.sides.blue, &label.summary.sides.red]);
            let players: Vec<&str> =
                sides.map(|(side, own)| if label.human == Some(side) { "you" } else { &own.player }).collect();
            format!(
                "{}, {}, seed {}",
                words::capitalised(&label.summary.mode.to_string()),
                players.join(" against "),
                label.summary.seed
            )
        },
    );
    format!("{}.\n{}", plain(&about), plain(&entry.path.to_string_lossy()))
}

impl Screen for Shelves {
    fn commands(&self, _context: &Context) -> Vec<Command> {
        if self.entries.is_empty() {
            return vec![Command::back("back")];
        }
        let mut commands = vec![
            Command::new(
                Action::Confirm,
                if self.holding == Holding::Saves { "play on" } else { "watch" },
                "",
                Shown::Bar,
            ),
            Command::back("back"),
        ];
        if self.holding == Holding::Replays {
            commands.push(Command::new(Action::Debrief, "debrief", "what happened, and why", Shown::MenuAndBar));
            commands.push(Command::new(
                Action::Keep,
                "keep",
                "under a name, where it is never pruned",
                Shown::MenuAndBar,
            ));
        }
        commands.extend([
            Command::new(Action::Delete, "delete", "after asking", Shown::MenuAndBar),
            Command::up_down("move"),
        ]);
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        self.picker.act(action, self.entries.len());
        let Some(entry) = self.entries.get(self.picker.chosen).filter(|_| action != Action::Back) else {
            return Flow::Close;
        };
        match action {
            Action::Toward(_) => Flow::Stay,
            Action::Delete if is_needed(entry, context) => {
                let why = "the operation goes on from this save. To be rid of it, first finish the mission or give up";
                Flow::open(Reader::of_trouble("Not deleted", &why))
            }
            Action::Delete => {
                let text = format!("{} cannot be brought back", plain(&entry.path.to_string_lossy()));
                Flow::open(
                    files::asking(
                        "Delete this?",
                        &format!("once deleted, {text}"),
                        "delete it",
                        Action::Erase,
                        context,
                    )
                    .starting_at(1),
                )
            }
            Action::Erase => {
                if let Err(fault) = entry.delete() {
                    return Flow::open(Reader::of_trouble("Not deleted", &fault));
                }
                self.entries.remove(self.picker.chosen);
                self.picker.chosen = self.picker.chosen.min(self.entries.len().saturating_sub(1));
                Flow::Stay
            }
            _ => self.open(entry, action, context).unwrap_or_else(|fault| files::refusal(&fault, context)),
        }
    }

    fn point(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        if self.picker.point(mouse) { self.act(Action::Confirm, context) } else { Flow::Stay }
    }

    fn uncover(&mut self, context: &Context) {
        // Another game may have written in the meantime, and an answer must go to the file that was asked about.
        let chosen = self.entries.get(self.picker.chosen).map(|entry| entry.path.clone());
        let entries = if self.holding == Holding::Saves { context.store.saves() } else { context.store.replays() };
        match entries.iter().position(|entry| Some(&entry.path) == chosen.as_ref()) {
            Some(index) => (self.entries, self.picker.chosen) = (entries, index),
            None if chosen.is_none() => self.entries = entries,
            None => {}
        }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let (theme, is_saves) = (context.settings.theme, self.holding == Holding::Saves);
        let inside = dialog(
            if is_saves { "Load" } else { "Replays" },
            (WIDTH, self.entries.len().min(200) as u16 + 4),
            area,
            buffer,
            theme,
        );
        let [list, foot] = Layout::vertical([Fill(1), Length(3)]).spacing(1).areas(inside);
        let none = if is_saves {
            "Nothing is saved yet. A battle is saved whenever you leave it."
        } else {
            "Every battle that you play or watch will be here."
        };
        let text = self.entries.get(self.picker.chosen).map_or(none.to_owned(), details);
        self.picker.draw(self.entries.iter().map(|entry| row(entry, theme)).collect(), list, buffer, theme);
        print(prose(&text, foot.width, Ink::Faint, theme), foot, buffer);
    }
}
