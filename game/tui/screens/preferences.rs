//! The settings. Each change takes effect, and is written, at once.

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use strum::IntoEnumIterator;
use toml_edit::Value;

use super::dials::left_right;
use crate::content::plain;
use crate::grid::Direction;
use crate::tui::control::{Alert, cycle};
use crate::tui::keys::{Action, BINDINGS, Key};
use crate::tui::screen::{Command, Context, Flow, Screen, Shown};
use crate::tui::settings::{SPEEDS, Settings};
use crate::tui::theme::{Ink, Palette};
use crate::tui::widgets::{Picker, dialog, fit, print, prose};
use crate::tui::words;

const WIDTH: u16 = 66;

#[derive(Clone, Copy)]
enum Row {
    Theme,
    Ascii,
    Calm,
    Speed,
    Pause(Alert),
    /// An index into [`BINDINGS`].
    Key(usize),
}

impl Row {
    fn all() -> Vec<Self> {
        let general = [Self::Theme, Self::Ascii, Self::Calm, Self::Speed];
        general.into_iter().chain(Alert::iter().map(Self::Pause)).chain((0..BINDINGS.len()).map(Self::Key)).collect()
    }

    /// Its label, its value, and what to say of it.
    fn describe(self, settings: &Settings) -> (String, String, &'static str) {
        let (theme, yes_or_no) = (settings.theme, |holds| if holds { "yes" } else { "no" }.to_owned());
        match self {
            Self::Theme => (
                "Theme".into(),
                words::spoken(theme.palette.into()),
                "Blue is always upper case, so no theme hides the sides.",
            ),
            Self::Ascii => (
                "ASCII only".into(),
                yes_or_no(theme.is_ascii),
                "For terminals that draw arrows and borders two columns wide.",
            ),
            Self::Calm => {
                ("Reduced motion".into(), yes_or_no(theme.is_calm), "No flashes, and nothing moves between ticks.")
            }
            Self::Speed => ("Speed".into(), format!("{}x", settings.speed), "How fast a battle runs to begin with."),
            Self::Pause(alert) => (
                format!("Pause on {}", alert.label()),
                yes_or_no(settings.auto_pause.contains(alert)),
                "In real time, while you command.",
            ),
            Self::Key(index) => {
                let keys: Vec<String> = settings.keymap.of_binding(index).map(|key| key.to_string()).collect();
                (format!("Key: {}", words::spoken(BINDINGS[index].name)), keys.join(" "), "Any character will do.")
            }
        }
    }
}

fn change(path: &[&str], value: Option<Value>, context: &mut Context) -> Result<(), String> {
    context.settings_file.change(&mut context.settings, path, value)
}

pub fn toggle_pause(alert: Alert, context: &mut Context) -> Result<(), String> {
    let alerts = context.settings.auto_pause.toggled(alert);
    change(
        &["auto_pause"],
        Some(Alert::iter().filter(|alert| alerts.contains(*alert)).map(<&str>::from).collect()),
        context,
    )
}

#[derive(Default)]
pub struct Preferences {
    picker: Picker,
    /// Whether the next key is the one to bind.
    is_listening: bool,
    trouble: Option<String>,
}

impl Preferences {
    fn row(&self) -> Row {
        Row::all()[self.picker.chosen]
    }

    fn turn(&mut self, action: Action, context: &mut Context) -> Result<(), String> {
        let (theme, is_forwards) = (context.settings.theme, action != Action::Toward(Direction::West));
        let (name, value) = match self.row() {
            Row::Theme => (
                "theme",
                cycle(&Vec::from_iter(Palette::iter()), Some(theme.palette), is_forwards)
                    .map(|next| <&str>::from(next).into()),
            ),
            Row::Ascii => ("ascii", Some((!theme.is_ascii).into())),
            Row::Calm => ("reduced_motion", Some((!theme.is_calm).into())),
            Row::Speed => ("speed", cycle(&SPEEDS, Some(context.settings.speed), is_forwards).map(Value::from)),
            Row::Pause(alert) => return toggle_pause(alert, context),
            Row::Key(index) if action == Action::Erase => {
                return change(&["keys", BINDINGS[index].name], None, context);
            }
            Row::Key(_) => {
                self.is_listening = true;
                return Ok(());
            }
        };
        change(&[name], value, context)
    }
}

impl Screen for Preferences {
    fn commands(&self, _context: &Context) -> Vec<Command> {
        if self.is_listening {
            return vec![Command::back("keep the key that it has")];
        }
        let own = match self.row() {
            Row::Key(_) => [
                Command::new(Action::Confirm, "rebind", "", Shown::Bar),
                Command::new(Action::Erase, "usual key", "", Shown::Bar),
            ],
            _ => [left_right("change"), Command::new(Action::Confirm, "change", "", Shown::Help)],
        };
        own.into_iter()
            .chain([Command::up_down("choose"), Command::back("back"), Command::paging(Shown::Bar)])
            .collect()
    }

    fn type_in(&mut self, key: Key, context: &mut Context) -> bool {
        let (true, Row::Key(index)) = (std::mem::take(&mut self.is_listening), self.row()) else { return false };
        if context.settings.keymap.keys(Action::Back).all(|back| back != key) {
            self.trouble = change(&["keys", BINDINGS[index].name], Some(key.to_string().into()), context).err();
        }
        true
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        self.trouble = None;
        match action {
            Action::Back if std::mem::take(&mut self.is_listening) => {}
            Action::Back => return Flow::Close,
            Action::Confirm | Action::Erase | Action::Toward(Direction::West | Direction::East) => {
                self.trouble = self.turn(action, context).err();
            }
            _ => self.picker.act(action, Row::all().len()),
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        if !self.is_listening && self.picker.point(mouse) { self.act(Action::Confirm, context) } else { Flow::Stay }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let (settings, theme, rows) = (&context.settings, context.settings.theme, Row::all());
        let inside = dialog("Settings", (WIDTH, rows.len() as u16), area, buffer, theme);
        let [list, foot] = Layout::vertical([Fill(1), Length(3)]).spacing(1).areas(inside);
        let line = |(index, row): (usize, &Row)| {
            let (label, value, _) = row.describe(settings);
            let value = if self.is_listening && index == self.picker.chosen { "press a key".into() } else { value };
            let ink = if matches!(row, Row::Key(_)) { Ink::Key } else { Ink::Title };
            Line::from(vec![theme.span(fit(&format!(" {label}"), 44, theme), Ink::Text), theme.span(value, ink)])
        };
        let lines = rows.iter().enumerate().map(line).collect();
        self.picker.draw(lines, list, buffer, theme);
        let about =
            format!("{}\n{}", self.row().describe(settings).2, plain(&context.settings_file.path.to_string_lossy()));
        let (text, ink) = self
            .trouble
            .as_ref()
            .map_or((about, Ink::Faint), |why| (words::capitalised(&format!("{why}.")), Ink::Danger));
        print(prose(&text, foot.width, ink, theme), foot, buffer);
    }
}
