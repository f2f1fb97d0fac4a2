//! Opening and naming saves and replays, and saying what is wrong with one.

use std::fmt::Display;
use std::path::Path;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::choice::{Choice, Entry};
use super::{Play, Reader, Watch};
use crate::content::plain;
use crate::saves::{Cause, Fault, LONGEST_NAME, Save, Shelf, previous_of};
use crate::sim::{Side, Tick};
use crate::tui::keys::{Action, Key};
use crate::tui::screen::{Command, Context, Flow, Screen, Shown};
use crate::tui::session::Bout;
use crate::tui::theme::Ink;
use crate::tui::widgets::{dialog, print, prose};
use crate::tui::words;

const WIDTH: u16 = 60;

pub fn saving() -> [Command; 2] {
    [
        Command::new(Action::QuickSave, "quick save", "", Shown::Menu),
        Command::new(Action::SaveAs, "save as", "under a name", Shown::Menu),
    ]
}

/// Says something, and offers one thing to do about it.
pub fn asking(title: &str, text: &dyn Display, offer: &str, action: Action, context: &Context) -> Choice {
    let preface = prose(&words::capitalised(&format!("{text}.\n")), WIDTH, Ink::Text, context.settings.theme);
    Choice::new(title, vec![Entry::new(action, offer, ""), Entry::new(None, "go back", "")]).with_preface(preface)
}

/// Goes on from a save, as it was being played or watched.
pub fn resume(path: &Path, context: &Context) -> Result<Flow, Fault> {
    let bout = Bout::resume(path, &context.store)?;
    let opened = match bout.human {
        Some(side) => Play::taking_over(bout, side, context).map(|play| Flow::Begin(Box::new(play))),
        None => Watch::resuming(bout, context).map(|watch| Flow::Begin(Box::new(watch))),
    };
    Ok(opened.unwrap_or_else(|faults| Flow::open(Reader::of_faults(&faults))))
}

/// Says why a file does not open, and offers the one before it, if there is one, as [`Action::Yes`].
pub fn refusal(fault: &Fault, context: &Context) -> Flow {
    const TITLE: &str = "This does not open";
    if previous_of(&fault.path).is_file() {
        Flow::open(asking(TITLE, fault, "open the save before it", Action::Yes, context))
    } else {
        Flow::open(Reader::of_trouble(TITLE, fault))
    }
}

/// Plays on as a side from a tick of a recording.
pub fn step_in(save: &Save, side: Side, tick: Tick, context: &Context) -> Flow {
    const TITLE: &str = "Cannot play on from there";
    let last = save.recording.last_tick().saturating_sub(save.label.is_over.into());
    match save.recording.rewind(tick.min(last)) {
        Ok(past) => {
            let mut bout = Bout::going_on(past, &context.store);
            let turn = 1 + bout.battle.sim().tick() / 30;
            bout.notes = save.label.notes.clone();
            bout.notes.insert("turn".into(), turn.to_string());
            bout.note_rewind();
            match Play::taking_over(bout, side, context) {
                Ok(play) => Flow::Begin(Box::new(play)),
                Err(faults) => Flow::open(Reader::of_faults(&faults)),
            }
        }
        Err(cause @ Cause::Diverged { snapshot }) => {
            let offer = format!("play on from {}", words::clock(snapshot));
            Flow::open(asking(TITLE, &cause, &offer, Action::PlayFrom(side, snapshot), context))
        }
        Err(cause) => Flow::open(Reader::of_trouble(TITLE, &cause)),
    }
}

/// Asks for the name to keep a save or a replay under.
pub struct Naming {
    save: Save,
    shelf: Shelf,
    name: String,
    /// Whether the name is still the one suggested, which typing replaces.
    is_suggested: bool,
    /// What came of the last try. Only straight after a warning is another file replaced.
    remark: Option<(String, Ink)>,
    is_saved: bool,
}

impl Naming {
    pub fn of_save(save: Save) -> Self {
        let title = save.label.title.chars().filter(|c| c.is_alphanumeric() || *c == ' ').take(24);
        let name =
            format!("{} {}", String::from_iter(title).trim(), words::clock(save.label.summary.ticks).replace(':', "-"));
        Self {
            name: name.trim().to_lowercase(),
            save,
            shelf: Shelf::Slot,
            is_suggested: true,
            remark: None,
            is_saved: false,
        }
    }

    pub fn of_replay(save: Save) -> Self {
        Self { shelf: Shelf::Kept, ..Self::of_save(save) }
    }

    fn write(&mut self, context: &Context) -> (String, Ink) {
        let is_warned = matches!(self.remark, Some((_, Ink::Warning)));
        if !is_warned && context.store.path(self.shelf, &self.name).is_ok_and(|path| path.exists()) {
            return (
                format!("That name is taken. {} again replaces it.", context.settings.keymap.name(Action::Confirm)),
                Ink::Warning,
            );
        }
        let written = context.store.put(self.shelf, &self.name, &self.save);
        self.is_saved = written.is_ok();
        match written {
            Ok(path) => (format!("Saved as {}", plain(&path.to_string_lossy())), Ink::Good),
            Err(fault) => (format!("Not saved: {}.", fault.cause), Ink::Danger),
        }
    }
}

impl Screen for Naming {
    fn commands(&self, _context: &Context) -> Vec<Command> {
        vec![
            Command::new(Action::Confirm, if self.is_saved { "go on" } else { "save" }, "", Shown::Bar),
            Command::back("back"),
            Command::new(Action::Erase, "erase", "", Shown::Help),
        ]
    }

    fn type_in(&mut self, key: Key, _context: &mut Context) -> bool {
        let Some(typed) = key.as_char().filter(|typed| !self.is_saved && *typed != '?') else { return false };
        if std::mem::take(&mut self.is_suggested) {
            self.name.clear();
        }
        self.name.extend((self.name.chars().count() < LONGEST_NAME).then_some(typed));
        self.remark = None;
        true
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        match action {
            Action::Confirm if !self.is_saved => self.remark = Some(self.write(context)),
            Action::Erase if !self.is_saved => (_, self.is_suggested, self.remark) = (self.name.pop(), false, None),
            _ => return Flow::Close,
        }
        Flow::Stay
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let (theme, title) =
            (context.settings.theme, if self.shelf == Shelf::Slot { "Save as" } else { "Keep this replay as" });
        let name = theme.span(plain(&self.name), if self.is_suggested { Ink::Chosen } else { Ink::Title });
        let mut lines = vec![Line::from(vec![name, theme.span("_", Ink::Key)]), Line::default()];
        let (remark, ink) = self.remark.clone().unwrap_or(("Type a name, or take this one.".into(), Ink::Faint));
        lines.extend(prose(&remark, WIDTH, ink, theme));
        print(lines.clone(), dialog(title, (WIDTH, lines.len() as u16), area, buffer, theme), buffer);
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
