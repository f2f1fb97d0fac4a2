//! Playing as blue.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use strum::IntoEnumIterator;

use super::choice::{Choice, Entry};
use super::result::{leaving, result};
use super::shop;
use crate::battle::live::{Recipe, View};
use crate::battle::{Input, Scenario};
use crate::grid::Direction;
use crate::sim::rules::Rules;
use crate::sim::{Command as Instruction, Side};
use crate::tui::control::{Alert, Known, Seat};
use crate::tui::field::{Arrival, Field, Scene, fresh_seed};
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Screen, Shown, Wake};
use crate::tui::theme::Ink;
use crate::tui::{Clock, words};

pub struct Play {
    field: Field,
    seat: Seat,
    has_told_result: bool,
}

impl Play {
    pub fn new(recipe: Recipe, scenario: Scenario, clock: Clock, seed: u64, context: &Context) -> Self {
        let field = Field::new(recipe, scenario, seed, View::Side(Side::Blue), context);
        let mut play = Self { field, seat: Seat::new(clock), has_told_result: false };
        play.begin(context);
        play
    }

    fn begin(&mut self, context: &Context) {
        (self.seat, self.has_told_result) = (Seat::new(self.seat.timing.clock), false);
        if let Some(known) = Known::of(&self.field.frame, &self.field.scenario.level, context) {
            self.seat.follow(known, &mut self.field.camera);
        }
        if self.seat.timing.clock == Clock::Realtime {
            self.seat.timing.go(0);
        }
    }

    fn tell_result(&mut self, context: &Context) -> Flow {
        self.has_told_result = true;
        let told = |outcome| Flow::open(result(&self.field, outcome, Some(Side::Blue), context.theme));
        self.field.frame.outcome.map_or(Flow::Stay, told)
    }
}

fn auto_pauses(at: usize, context: &Context) -> Flow {
    let entry = |alert: Alert| {
        Entry::new(
            Action::AutoPause(alert),
            alert.label(),
            if context.auto_pause.contains(alert) { "yes" } else { "no" },
        )
    };
    Flow::open(Choice::new("In real time, pause on", Alert::iter().map(entry).collect()).starting_at(at))
}

impl Screen for Play {
    fn commands(&self, context: &Context) -> Vec<Command> {
        let mut commands = match Known::of(&self.field.frame, self.field.level(), context) {
            Some(known) => self.seat.commands(known),
            None if !self.has_told_result => return Vec::new(),
            None => vec![
                Command::new(Action::Confirm, "result", "", Shown::Bar),
                Command::new(Action::Restart, "restart", "with the same seed", Shown::MenuAndBar),
                Command::family(Direction::ALL.map(Action::Toward), "pan", "", Shown::Bar),
            ],
        };
        if self.field.frame.mission.squad_limit > 0 && self.field.frame.outcome.is_none() {
            let shown = if self.seat.is_busy() { Shown::Menu } else { Shown::MenuAndBar };
            commands.insert(1, Command::new(Action::Shop, "buy", "spend supply on a soldier", shown));
        }
        commands.extend(self.field.commands());
        commands.extend([
            Command::new(Action::AutoPauses, "auto-pause", "what stops the real-time clock", Shown::Menu),
            Command::new(Action::Quit, "leave", "or restart", Shown::Menu),
            Command::new(Action::Back, "back", "cancel, or else leave", Shown::Help),
        ]);
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        let field = &mut self.field;
        if let Some(flow) = field.act(action) {
            return flow;
        }
        match (action, Known::of(&field.frame, &field.scenario.level, context)) {
            (Action::Restart, _) => field.restart(field.seed),
            (Action::Reseed, _) => field.restart(fresh_seed()),
            (Action::Leave, _) | (Action::Quit | Action::Back, None) => return Flow::Close,
            (Action::Quit, _) => return Flow::open(leaving()),
            (Action::Back, _) if !self.seat.is_busy() => return Flow::open(leaving()),
            (Action::AutoPauses, _) => return auto_pauses(0, context),
            (Action::AutoPause(alert), _) => {
                context.auto_pause = context.auto_pause.toggled(alert);
                return auto_pauses(alert as usize, context);
            }
            (Action::Shop, Some(known)) => return Flow::open(shop::shop(&self.seat.commander, known)),
            (Action::Buy(class), Some(known)) => match shop::check(class, &self.seat.commander, known) {
                Ok(()) => {
                    self.seat.commander.order(vec![Input::Command(Instruction::Buy(class))]);
                    self.seat.tell(
                        &format!("one {} is on the way", words::spoken(&known.rules.class(class).name)),
                        Ink::Good,
                    );
                }
                refused => self.seat.note(refused),
            },
            (_, Some(known)) => self.seat.act(action, known, &mut field.camera),
            (Action::Toward(way), None) => field.camera.pan(3 * way.delta().0, 2 * way.delta().1),
            (_, None) => return self.tell_result(context),
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        let field = &mut self.field;
        field.scroll(mouse);
        let Some(known) = Known::of(&field.frame, &field.scenario.level, context) else { return Flow::Stay };
        let tile = field
            .camera
            .tile(Position::new(mouse.column, mouse.row))
            .filter(|tile| known.seen.map.size().contains(*tile));
        // Many terminals keep Shift-click for selecting text, so any modifier will do.
        let is_added = !mouse.modifiers.is_empty();
        match (mouse.kind, tile, field.entry_at(mouse)) {
            (MouseEventKind::Down(MouseButton::Left), Some(tile), _) => self.seat.click(tile, is_added, known),
            (MouseEventKind::Down(MouseButton::Left), _, Some(entry)) => {
                self.seat.click_soldier(entry, is_added, known, &mut field.camera)
            }
            (MouseEventKind::Down(MouseButton::Right), ..) => {
                self.seat.hover(tile);
                return Flow::Ask(Action::Menu);
            }
            (MouseEventKind::Moved, ..) => self.seat.hover(tile),
            _ => {}
        }
        Flow::Stay
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        while let Some(arrival) = self.field.collect() {
            match (arrival, Known::of(&self.field.frame, &self.field.scenario.level, context)) {
                (Arrival::First, _) => self.begin(context),
                (Arrival::Next, Some(known)) => self.seat.see(known, context.auto_pause, &mut self.field.camera),
                (Arrival::Next, None) => self.seat.timing.stop(),
            }
        }
        // One tick at a time, so that a turn stops on the very tick that it should.
        if !self.seat.timing.is_running() || self.field.frame.outcome.is_some() {
            self.field.pacer.stop();
        } else if let Some(ticks) = self.field.due(context.now, self.seat.timing.haste(), 1) {
            let known = Known::of(&self.field.frame, self.field.level(), context);
            let inputs = known.map_or(Vec::new(), |known| self.seat.inputs(known));
            self.field.advance(inputs, ticks);
        }
        if !self.has_told_result && self.field.has_ended(context.now) { self.tell_result(context) } else { Flow::Stay }
    }

    fn wake(&self, context: &Context) -> Wake {
        self.field.wake(context.now)
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let known = Known::of(&self.field.frame, self.field.level(), context);
        let over = || Scene {
            state: context.theme.line(" OVER ", Ink::Banner),
            prompt: self.field.frame.outcome.map(|outcome| (words::ending(outcome), Ink::Banner)),
            ..Scene::default()
        };
        let scene = known.map_or_else(over, |known| self.seat.scene(known));
        self.field.draw(&scene, area, buffer, context);
    }

    fn rules(&self) -> Option<&Rules> {
        Some(&self.field.level().rules)
    }
}
