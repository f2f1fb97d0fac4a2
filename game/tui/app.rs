//! The stack of screens, and what they all have: keys, the hint bar, the action menu and help.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, MouseEvent};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Position, Rect};

use super::editor::{Editor, Levels};
use super::keys::{Action, Key};
use super::screen::{Command, Context, Flow, Screen, Shown, Wake};
use super::screens::{Briefing, Choice, Menu, Play, Reader, Watch, help};
use super::session::{Bout, Waker};
use super::settings::SettingsFile;
use super::spectate::series;
use super::theme::Ink;
use super::widgets::{hint_bar, is_click};
use super::{Start, Surroundings, field};
use crate::ai::Player;
use crate::battle::bots::Entrant;
use crate::battle::live::Recipe;
use crate::content::{Diagnostics, Library, plain};
use crate::saves::{Fault, Save, Store};
use crate::sim::Side;

/// The whole interface, with no terminal: give it events and the time, and it draws into a buffer.
pub struct App {
    screens: Vec<Box<dyn Screen>>,
    context: Context,
    /// Where the hint bar's entries were last drawn.
    buttons: Vec<(Rect, Action)>,
    /// What could not be saved as the game closed.
    unsaved: Option<Fault>,
}

impl App {
    /// Opens at `start`, with the menu behind it.
    pub fn new(start: Start, library: Library, around: Surroundings, waker: Waker) -> Result<Self, Diagnostics> {
        let Surroundings { home, settings, wants_no_colour } = around;
        let (settings_file, store) = (SettingsFile::new(settings, wants_no_colour), Store::at(&home));
        let read = settings_file.read();
        let settings = read.clone().unwrap_or_else(|_| settings_file.defaults());
        let context = Context { library, home, store, settings, settings_file, waker, now: Duration::ZERO };
        let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(Menu::new(&context))];
        let library = context.library.clone();
        match start {
            Start::Menu => {}
            Start::Play { level, enemy, clock, seed } => {
                let recipe = Recipe { level, players: [Some(Entrant::Ai(Player::human())), enemy], library };
                screens.push(Box::new(Briefing::new(recipe, clock, seed.unwrap_or_else(field::fresh_seed), &context)?));
            }
            Start::Watch { level, players, seed } => {
                let seed = seed.unwrap_or_else(field::fresh_seed);
                screens.push(Box::new(match level {
                    Some(level) => Watch::new(Recipe { level, players, library }, seed, &context)?,
                    None => Watch::of_series(series::Series::new(players, seed), &context)?,
                }));
            }
            Start::Edit(level) => {
                screens.push(Box::new(Levels::new(&context)));
                if let Some(level) = level {
                    screens.push(Box::new(Editor::new(level, &context)?));
                }
            }
            Start::Resume(path) => {
                let bout = Bout::resume(&path, &context.store)?;
                let side = bout.human.unwrap_or(Side::Blue);
                screens.push(Box::new(Play::taking_over(bout, side, &context)?));
            }
            Start::Replay(path) => screens.push(Box::new(Watch::of_replay(Save::open(&path)?, &context))),
        }
        screens.extend(read.err().map(|faults| Box::new(Reader::of_broken_settings(&faults)) as Box<dyn Screen>));
        Ok(Self { screens, context, buttons: Vec::new(), unsaved: None })
    }

    /// Saves what is being played, and closes every screen. The error is of anything that could not be saved.
    pub fn close(&mut self) -> Result<(), Fault> {
        self.close_down_to(0);
        self.unsaved.take().map_or(Ok(()), Err)
    }

    fn close_down_to(&mut self, depth: usize) {
        for mut screen in self.screens.drain(depth..).rev() {
            self.unsaved = screen.put_away().err().or(self.unsaved.take());
        }
    }

    /// Whether the player has yet to leave.
    pub fn is_open(&self) -> bool {
        !self.screens.is_empty()
    }

    /// The kind of screen that is on top, such as `Menu`.
    pub fn screen_name(&self) -> Option<&'static str> {
        self.screens.last().map(|screen| screen.name())
    }

    /// Takes a key, the mouse or a paste.
    pub fn handle(&mut self, event: &Event) {
        match event {
            _ if !self.is_open() => {}
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(*key),
            Event::Mouse(mouse) => self.point(*mouse),
            Event::Paste(text) => self.paste(text),
            _ => {}
        }
    }

    /// Collects frames and lets time pass. `now` counts from any fixed moment.
    pub fn update(&mut self, now: Duration) {
        self.context.now = now;
        self.with_top(|screen, context| screen.update(context));
    }

    /// When [`Self::update`] is next due.
    pub fn wake(&self) -> Wake {
        self.screens.last().map_or(Wake::OnInput, |screen| screen.wake(&self.context))
    }

    /// Draws over the whole of a buffer, of any size.
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let [body, bar] = Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]).areas(buffer.area);
        buffer.set_style(buffer.area, self.context.settings.theme.style(Ink::Page));
        let lowest = self.screens.iter().rposition(|screen| !screen.is_overlay()).unwrap_or(0);
        self.screens[lowest..].iter_mut().for_each(|screen| screen.draw(body, buffer, &self.context));
        self.buttons = hint_bar(&self.commands(), bar, buffer, &self.context);
        self.context.settings.theme.finish(buffer);
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands = self.screens.last().map_or(Vec::new(), |screen| screen.commands(&self.context));
        if commands.iter().any(|command| matches!(command.shown, Shown::Menu | Shown::MenuAndBar)) {
            commands.push(Command::new(Action::Menu, "menu", "every action, with no letter keys", Shown::Bar));
        }
        if commands.iter().all(|command| command.actions != [Action::Help]) {
            commands.push(Command::new(Action::Help, "help", "the keys, and what the map shows", Shown::MenuAndBar));
        }
        commands
    }

    fn press(&mut self, press: KeyEvent) {
        if Key::with_ctrl(press) == Some('c') {
            return self.close_down_to(0);
        }
        let Some(key) = Key::of(press) else { return };
        if self.screens.last_mut().is_some_and(|screen| screen.type_in(key, &mut self.context)) {
            return;
        }
        let (offered, keymap) = (self.commands(), &self.context.settings.keymap);
        let asked_by = |key| {
            offered
                .iter()
                .flat_map(|command| &command.actions)
                .find(|action| keymap.keys(**action).any(|bound| bound == key))
        };
        if let Some(action) = key.readings().find_map(asked_by) {
            self.act(*action);
        }
    }

    /// What is pasted is only ever text, for a screen that is being typed into. It never gives an order.
    fn paste(&mut self, text: &str) {
        let Some(screen) = self.screens.last_mut() else { return };
        let typed = plain(text.trim());
        typed.chars().all(|c| screen.type_in(KeyCode::Char(c).into(), &mut self.context));
    }

    fn point(&mut self, mouse: MouseEvent) {
        let at = Position::new(mouse.column, mouse.row);
        match self.buttons.iter().find(|(area, _)| is_click(mouse) && area.contains(at)) {
            Some((_, action)) => self.act(*action),
            None => self.with_top(|screen, context| screen.point(mouse, context)),
        }
    }

    fn act(&mut self, action: Action) {
        let own = self.screens.last().map_or(Vec::new(), |screen| screen.commands(&self.context));
        let is_own = own.iter().any(|command| command.actions.contains(&action));
        match action {
            Action::Menu => self.screens.push(Box::new(Choice::of_commands(&self.commands()))),
            Action::Help if !is_own => {
                let rules = self.screens.last().and_then(|screen| screen.rules());
                self.screens.push(Box::new(help(&self.commands(), rules, &self.context)));
            }
            _ => self.with_top(|screen, context| screen.act(action, context)),
        }
    }

    fn with_top(&mut self, call: impl FnOnce(&mut dyn Screen, &mut Context) -> Flow) {
        let Some(top) = self.screens.last_mut() else { return };
        let (flow, below) = (call(top.as_mut(), &mut self.context), self.screens.len() - 1);
        match flow {
            Flow::Stay => {}
            Flow::Ask(action) => self.act(action),
            Flow::Open(screen) => self.screens.push(screen),
            Flow::Replace(screen) => self.go_back(below, Some(screen)),
            Flow::Begin(screen) => {
                let base = self.screens.iter().rposition(|screen| screen.is_base()).unwrap_or(0);
                self.go_back(base + 1, Some(screen));
            }
            Flow::Close => self.go_back(below, None),
            Flow::Answer(action) => {
                self.go_back(below, None);
                self.act(action);
            }
        }
    }

    /// Closes all but so many screens, and perhaps opens another.
    fn go_back(&mut self, depth: usize, next: Option<Box<dyn Screen>>) {
        self.close_down_to(depth);
        self.screens.extend(next);
        let Some(top) = self.screens.last_mut() else { return };
        top.uncover(&self.context);
        if let Some(fault) = self.unsaved.take() {
            self.screens.push(Box::new(Reader::of_trouble("Not saved", &fault)));
        }
    }
}
