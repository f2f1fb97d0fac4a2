//! Choosing a level to edit, or to begin from.

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;
use strum::IntoEnumIterator;

use super::Editor;
use super::picture::Picture;
use crate::content::{Diagnostics, File, Kind, Library, plain};
use crate::levels::edit::{self, Draft};
use crate::levels::generate::Recipe;
use crate::sim::Mode;
use crate::sim::rules::Rules;
use crate::tui::field::{Camera, Canvas, fresh_seed};
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Screen, Shown};
use crate::tui::screens::Reader;
use crate::tui::theme::Ink;
use crate::tui::widgets::{Picker, bordered, fit, print, prose};

const LIST_WIDTH: u16 = 27;

#[derive(Clone, PartialEq)]
enum Start {
    Blank,
    /// The player's own or a mod's, which is edited where it is.
    Own(String),
    Generated(Mode),
    /// One of the game's, which is saved under another name.
    Shipped(String),
}

pub struct Levels {
    starts: Vec<Start>,
    seed: u64,
    picker: Picker,
    /// Which was last looked at, and how it reads.
    preview: Option<(usize, Option<(Draft, Rules)>)>,
}

impl Levels {
    pub fn new(context: &Context) -> Self {
        let shipped = Library::default().names(Kind::Level);
        let own = context.library.names(Kind::Level).into_iter().filter(|name| !shipped.contains(name)).map(Start::Own);
        let others = Mode::iter().map(Start::Generated).chain(shipped.iter().cloned().map(Start::Shipped));
        let starts = [Start::Blank].into_iter().chain(own).chain(others).collect();
        Self { starts, seed: fresh_seed(), picker: Picker::default(), preview: None }
    }

    fn file(&self, library: &Library) -> Result<File, Diagnostics> {
        Ok(match &self.starts[self.picker.chosen] {
            Start::Blank => edit::blank("untitled"),
            Start::Own(name) | Start::Shipped(name) => library.named(Kind::Level, name, None)?,
            // The name leaves out the seed, so that unsaved work is found again.
            Start::Generated(mode) => {
                File { name: mode.to_string(), ..Recipe { mode: *mode, seed: self.seed, ..Recipe::default() }.file()? }
            }
        })
    }

    fn read(&self, library: &Library) -> Option<(Draft, Rules)> {
        let file = self.file(library).ok()?;
        Draft::new(&file.source.text).zip(Rules::load(&library.for_level(&file)).ok())
    }
}

impl Screen for Levels {
    fn commands(&self, _context: &Context) -> Vec<Command> {
        let mut commands = vec![
            Command::new(Action::Confirm, "edit", "", Shown::Bar),
            Command::up_down("move"),
            Command::paging(Shown::Help),
            Command::family([Action::Next, Action::Previous], "move", "", Shown::Help),
            Command::back("back"),
        ];
        let is_generated = matches!(self.starts[self.picker.chosen], Start::Generated(_));
        commands.extend(
            is_generated.then(|| Command::new(Action::Reseed, "another", "from a new seed", Shown::MenuAndBar)),
        );
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        self.picker.act(action, self.starts.len());
        match action {
            Action::Back => return Flow::Close,
            Action::Reseed => (self.seed, self.preview) = (fresh_seed(), None),
            Action::Confirm => {
                let opened = self.file(&context.library).and_then(|file| Editor::new(file, context));
                return opened.map_or_else(|faults| Flow::open(Reader::of_faults(&faults)), Flow::open);
            }
            _ => {}
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: MouseEvent, _context: &mut Context) -> Flow {
        if self.picker.point(mouse) { Flow::Ask(Action::Confirm) } else { Flow::Stay }
    }

    /// A level that has just been saved is the one chosen.
    fn uncover(&mut self, context: &Context) {
        let before = std::mem::replace(self, Self { seed: self.seed, ..Self::new(context) });
        let saved = self.starts.iter().position(|start| !before.starts.contains(start));
        self.picker.chosen = saved.unwrap_or(before.picker.chosen).min(self.starts.len() - 1);
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let (theme, chosen) = (context.settings.theme, self.picker.chosen);
        let [header, body] = Layout::vertical([Length(1), Fill(1)]).areas(area);
        buffer.set_style(header, theme.style(Ink::Bar));
        print(
            [Line::from(vec![theme.span(" Editor", Ink::Title), theme.span("  Begin from which level?", Ink::Text)])],
            header,
            buffer,
        );
        let [list, _, frame] = Layout::horizontal([Length(LIST_WIDTH), Length(1), Fill(1)]).areas(body);
        let row = |start: &Start| {
            let (name, tag, ink) = match start {
                Start::Blank => ("an empty yard".into(), "new", Ink::Key),
                Start::Own(name) => (plain(name), "yours", Ink::Good),
                Start::Generated(mode) => (mode.to_string(), "generated", Ink::Faint),
                Start::Shipped(name) => (name.clone(), "a copy", Ink::Faint),
            };
            Line::from(vec![
                theme.span(fit(&format!(" {name}"), usize::from(LIST_WIDTH) - 10, theme) + " ", Ink::Text),
                theme.span(tag, ink),
            ])
        };
        self.picker.draw(self.starts.iter().map(row).collect(), list, buffer, theme);

        if self.preview.as_ref().is_none_or(|(shown, _)| *shown != chosen) {
            self.preview = Some((chosen, self.read(&context.library)));
        }
        let (block, view) = (bordered(theme), bordered(theme).inner(frame));
        let Some((_, Some((draft, rules)))) = &self.preview else {
            block.render(frame, buffer);
            return print(
                prose("This cannot be read. Choose it to see why.", view.width, Ink::Warning, theme),
                view,
                buffer,
            );
        };
        let (sheet, size, mut camera) = (draft.sheet(), draft.sheet().ground().size(), Camera::default());
        block
            .title(theme.line(format!(" {}, {}x{} ", sheet.mode(), size.width, size.height), Ink::Faint))
            .render(frame, buffer);
        if size.width > view.width / 2 {
            camera.toggle_zoom();
        }
        camera.centre(size.centre());
        camera.settle(view, size);
        let (picture, mut canvas) = (Picture { sheet, rules, theme }, Canvas::new(&camera, buffer, theme));
        picture.draw_ground(&[], &mut canvas);
        picture.draw_pieces(&mut canvas);
    }
}
