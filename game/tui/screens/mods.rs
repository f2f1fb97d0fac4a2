//! The installed mods, and turning them on for this run.

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use super::Reader;
use crate::content::{Diagnostics, Library, Mod, plain};
use crate::sim::rules::Rules;
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Screen, Shown};
use crate::tui::theme::Ink;
use crate::tui::widgets::{Picker, dialog, fit, print, prose};

const ABOUT: &str =
    "A mod's levels can always be played. Turn it on to use its rules and brains everywhere, until you quit.";
const NONE: &str =
    "No mods are installed. `fireteam new mod NAME` makes one, and `fireteam --mod PATH` brings one along.";

pub struct Mods {
    /// The name of each installed folder that is not a sound mod, and why. They are listed after the rest.
    broken: Vec<(String, Diagnostics)>,
    picker: Picker,
}

impl Mods {
    pub fn new(context: &Context) -> Self {
        let folders =
            context.home.join("mods").read_dir().into_iter().flatten().flatten().filter(|entry| entry.path().is_dir());
        let fault = |entry: std::fs::DirEntry| {
            Some((plain(&entry.file_name().to_string_lossy()), Library::default().mount(&entry.path()).err()?))
        };
        let mut broken: Vec<_> = folders.filter_map(fault).collect();
        broken.sort_by(|a, b| a.0.cmp(&b.0));
        Self { broken, picker: Picker::default() }
    }

    fn chosen_faults(&self, context: &Context) -> Option<&Diagnostics> {
        Some(&self.broken.get(self.picker.chosen.checked_sub(context.library.mods().len())?)?.1)
    }
}

impl Screen for Mods {
    fn commands(&self, context: &Context) -> Vec<Command> {
        let label = match context.library.mods().get(self.picker.chosen) {
            Some(chosen) if chosen.enabled => "turn off",
            Some(_) => "turn on",
            None if self.broken.is_empty() => return vec![Command::back("back")],
            None => "see why",
        };
        vec![Command::new(Action::Confirm, label, "", Shown::Bar), Command::up_down("move"), Command::back("back")]
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        self.picker.act(action, context.library.mods().len() + self.broken.len());
        if let Some(faults) = self.chosen_faults(context).filter(|_| action == Action::Confirm) {
            return Flow::open(Reader::of_faults(faults));
        }
        match action {
            Action::Back => Flow::Close,
            Action::Confirm => {
                let (mut library, index) = (context.library.clone(), self.picker.chosen);
                let is_on = !library.mods()[index].enabled;
                library.set_enabled(index, is_on);
                if let Some(faults) = Rules::load(&library).err().filter(|_| is_on) {
                    return Flow::open(Reader::of_faults(&faults));
                }
                context.library = library;
                Flow::Stay
            }
            _ => Flow::Stay,
        }
    }

    fn point(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        if self.picker.point(mouse) { self.act(Action::Confirm, context) } else { Flow::Stay }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let (theme, mods) = (context.settings.theme, context.library.mods());
        let count = mods.len() + self.broken.len();
        let inside = dialog("Mods", (68, count.min(100) as u16 + 9), area, buffer, theme);
        let [about, list, details] = Layout::vertical([Length(2), Fill(1), Length(5)]).spacing(1).areas(inside);
        print(prose(if count == 0 { NONE } else { ABOUT }, about.width, Ink::Faint, theme), about, buffer);
        let row = |found: &Mod| {
            let switch = if found.enabled { theme.span(" on  ", Ink::Good) } else { theme.span(" off ", Ink::Faint) };
            Line::from(vec![switch, theme.span(fit(&found.name, 40, theme), Ink::Title)])
        };
        let broken = self.broken.iter().map(|(name, _)| {
            Line::from(vec![
                theme.span(format!("     {}", fit(name, 40, theme)), Ink::Faint),
                theme.span("broken", Ink::Danger),
            ])
        });
        self.picker.draw(mods.iter().map(row).chain(broken).collect(), list, buffer, theme);
        let faults = self.chosen_faults(context).into_iter().flat_map(Diagnostics::errors);
        print(faults.flat_map(|fault| prose(&fault.summary(), details.width, Ink::Text, theme)), details, buffer);
        if let Some(chosen) = mods.get(self.picker.chosen) {
            let files: Vec<String> = chosen
                .files()
                .map(
                    |(kind, name, _)| if kind.folder().is_some() { format!("{kind} {name}") } else { kind.to_string() },
                )
                .collect();
            let text = [
                (chosen.description.clone(), Ink::Text),
                (plain(&chosen.folder.to_string_lossy()), Ink::Faint),
                (files.join(", "), Ink::Faint),
            ];
            print(text.iter().flat_map(|(text, ink)| prose(text, details.width, *ink, theme)), details, buffer);
        }
    }
}
