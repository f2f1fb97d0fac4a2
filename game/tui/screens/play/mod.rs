//! Playing one side.

mod company;
mod duty;
mod filing;

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use strum::IntoEnumIterator;

use super::choice::{Choice, Entry};
use super::result::{leaving, result, result_of_duty};
use super::{contacts, files, preferences, shop};
use crate::ai::learn::Pupil;
use crate::battle::Input;
use crate::battle::live::{Frame, Recipe, View};
use crate::content::Diagnostics;
use crate::grid::Direction;
use crate::saves::Fault;
use crate::saves::progress::Purpose;
use crate::sim::rules::Rules;
use crate::sim::{Command as Instruction, Side};
use crate::tui::control::{Alert, Known, Seat};
use crate::tui::field::{Arrival, Field, Scene};
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Screen, Shown, Wake};
use crate::tui::session::{Bout, Live, Update};
use crate::tui::theme::Ink;
use crate::tui::{Clock, words};

pub struct Play {
    live: Live,
    side: Side,
    field: Field,
    seat: Seat,
    pupil: Pupil,
    /// What the battle counts towards.
    purpose: Option<Purpose>,
    /// Whether the companion's lessons are open over the battle, and may be changed.
    is_at_school: bool,
    /// Whether the last key was a Tab.
    is_jumping: bool,
    has_told_result: bool,
    /// Whether it has been saved for leaving, or the player has chosen to leave although it cannot be.
    is_put_away: bool,
}

impl Play {
    /// With the recipe that the battle was loaded from, saving its files changes it.
    pub fn new(mut bout: Bout, recipe: Option<Recipe>, clock: Clock, context: &Context) -> Self {
        let side = bout.human.unwrap_or(Side::Blue);
        let mut field =
            Field::new(Frame::of(&bout.battle, View::Side(side)), bout.battle.scenario().level.clone(), context);
        field.notices.hear(Update::Restarted, &mut bout);
        let live = Live::start(bout, recipe, context.store.clone(), context.waker.clone());
        let mut play = Self {
            live,
            side,
            field,
            seat: Seat::new(clock),
            pupil: Pupil::default(),
            purpose: None,
            is_at_school: false,
            is_jumping: false,
            has_told_result: false,
            is_put_away: false,
        };
        play.begin(context);
        play
    }

    /// Goes on with a battle that is under way, as a side. Time stands still until the player is ready.
    pub fn taking_over(mut bout: Bout, side: Side, context: &Context) -> Result<Self, Diagnostics> {
        bout.seat(Some(side), &context.library)?;
        let clock = if bout.notes.get("clock").is_some_and(|clock| clock == "realtime") {
            Clock::Realtime
        } else {
            Clock::Turns
        };
        let mut play = Self::new(bout, None, clock, context);
        play.seat.timing.stop();
        Ok(play)
    }

    fn begin(&mut self, context: &Context) {
        let (frame, clock) = (self.frame(), self.seat.timing.clock);
        self.field.jump(frame);
        (self.seat, self.has_told_result) = (Seat::new(clock), false);
        if let Some(known) = Known::of(&self.field.frame, &self.field.level, context) {
            let bout = self.live.bout();
            let turn = bout.notes.get("turn").and_then(|turn| turn.parse::<u16>().ok()).unwrap_or(1);
            self.seat = Seat::resuming(clock, turn.into(), bout.battle.team(self.side).steered(), known);
            self.seat.follow(known, &mut self.field.camera);
        }
        self.report_for_duty();
        self.recall_lessons();
        if clock == Clock::Realtime {
            self.seat.timing.go(0);
        }
    }

    /// What the player sees. The fog lifts when the battle ends.
    fn frame(&mut self) -> Frame {
        let bout = self.live.bout();
        let view = if bout.is_over() { View::Whole } else { View::Side(self.side) };
        Frame { cues: Frame::cues_of(&bout.battle, view), ..Frame::of(&bout.battle, view) }
    }

    fn tell_result(&mut self, context: &Context) -> Flow {
        self.has_told_result = true;
        let bout = self.live.bout();
        match &self.purpose {
            Some(purpose) => result_of_duty(&self.field, bout, purpose, context),
            None => result(&self.field, &bout.battle, Some(self.side), context.settings.theme),
        }
        .map_or(Flow::Stay, Flow::open)
    }
}

fn auto_pauses(at: usize, context: &Context) -> Flow {
    let entry = |alert: Alert| {
        Entry::new(
            Action::AutoPause(alert),
            alert.label(),
            if context.settings.auto_pause.contains(alert) { "yes" } else { "no" },
        )
    };
    Flow::open(Choice::new("In real time, pause on", Alert::iter().map(entry).collect()).starting_at(at))
}

impl Screen for Play {
    fn commands(&self, context: &Context) -> Vec<Command> {
        let mut commands = match Known::of(&self.field.frame, &self.field.level, context) {
            Some(known) => self.seat.commands(known),
            None if !self.has_told_result => return Vec::new(),
            None => vec![
                Command::new(Action::Confirm, "result", "", Shown::Bar),
                Command::new(Action::Debrief, "debrief", "what happened, and why", Shown::MenuAndBar),
                Command::new(Action::Replay, "replay", "watch it again, with the enemy's mind open", Shown::MenuAndBar),
                Command::new(Action::Restart, "restart", "with the same seed", Shown::MenuAndBar),
                Command::family(Direction::ALL.map(Action::Toward), "pan", "", Shown::Bar),
            ],
        };
        if self.field.frame.mission.squad_limit > 0 && self.field.frame.outcome.is_none() {
            let shown = if self.seat.is_busy() { Shown::Menu } else { Shown::MenuAndBar };
            commands.insert(1, Command::new(Action::Shop, "buy", "spend supply on a soldier", shown));
        }
        if self.field.frame.outcome.is_none() {
            self.offer_company(&mut commands);
        }
        let contacts =
            Command::new(Action::Contacts, "contacts", "and objectives, by distance and bearing", Shown::Menu);
        commands.extend(self.field.frame.outcome.is_none().then_some(contacts));
        commands.extend(self.field.commands());
        commands.extend(files::saving().into_iter().filter(|_| self.field.frame.outcome.is_none()));
        commands.extend([
            Command::new(Action::AutoPauses, "auto-pause", "what stops the real-time clock", Shown::Menu),
            Command::new(Action::Quit, "leave", "or restart", Shown::Menu),
            Command::new(Action::Back, "back", "cancel, or else leave", Shown::Help),
        ]);
        if self.is_for_keeps() {
            commands.retain(|command| {
                !matches!(command.actions[..], [Action::Restart | Action::QuickSave | Action::SaveAs])
            });
        }
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        if let Some(flow) = self.field.act(action) {
            return flow;
        }
        if self.jump_to_mark(action, context) {
            return Flow::Stay;
        }
        let (may_restart, field) = (!self.is_for_keeps(), &mut self.field);
        match (action, Known::of(&field.frame, &field.level, context)) {
            (
                Action::QuickSave
                | Action::SaveAs
                | Action::Debrief
                | Action::Replay
                | Action::PlayFrom(..)
                | Action::Restart
                | Action::Reseed
                | Action::Leave
                | Action::Onward
                | Action::Yes,
                _,
            ) => return self.file(action, context),
            (Action::Praise | Action::Scold | Action::Lessons | Action::Companions | Action::Appoint(_), _) => {
                return self.teach(action, context);
            }
            (Action::Quit | Action::Back, None) => return Flow::Ask(Action::Leave),
            (Action::Quit, _) => return Flow::open(leaving(may_restart)),
            (Action::Back, _) if !self.seat.is_busy() => return Flow::open(leaving(may_restart)),
            (Action::AutoPauses, _) => return auto_pauses(0, context),
            (Action::AutoPause(alert), _) => {
                if let Err(why) = preferences::toggle_pause(alert, context) {
                    self.field.notices.tell(&why, Ink::Alarm, self.field.frame.tick);
                }
                return auto_pauses(alert as usize, context);
            }
            (Action::Contacts, Some(known)) => return Flow::open(contacts::contacts(&self.seat.commander, known)),
            (Action::Locate(tile), Some(known)) => self.seat.locate(tile, known, &mut field.camera),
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
        field.camera.scroll(mouse);
        let Some(known) = Known::of(&field.frame, &field.level, context) else { return Flow::Stay };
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
        while let Some(arrival) = self.field.hear(&mut self.live) {
            match arrival {
                Arrival::First => self.begin(context),
                Arrival::Same => {}
                Arrival::Next => {
                    let frame = self.frame();
                    self.field.show(frame);
                    match Known::of(&self.field.frame, &self.field.level, context) {
                        Some(known) => self.seat.see(known, context.settings.auto_pause, &mut self.field.camera),
                        None => self.seat.timing.stop(),
                    }
                    self.heed_companion();
                    self.heed_coach();
                }
            }
        }
        // One tick at a time, so that a turn stops on the very tick that it should.
        if !self.seat.timing.is_running() || self.field.frame.outcome.is_some() {
            self.field.pacer.stop();
        } else if !self.live.is_busy() && self.field.pacer.due(context.now, self.seat.timing.haste(), 1).is_some() {
            let known = Known::of(&self.field.frame, &self.field.level, context);
            let inputs = known.map_or(Vec::new(), |known| self.seat.inputs(known));
            self.noted();
            self.live.advance(inputs, 1);
        }
        if !self.has_told_result && self.field.has_ended(context.now) { self.tell_result(context) } else { Flow::Stay }
    }

    fn wake(&self, context: &Context) -> Wake {
        self.field.wake(context, self.live.is_busy())
    }

    fn uncover(&mut self, _context: &Context) {
        if std::mem::take(&mut self.is_at_school) {
            self.recall_lessons();
        }
    }

    fn put_away(&mut self) -> Result<(), Fault> {
        if self.is_put_away {
            return Ok(());
        }
        let (bout, drafted) = self.noted();
        bout.put_away(&drafted)
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let known = Known::of(&self.field.frame, &self.field.level, context);
        let over = || Scene {
            state: context.settings.theme.line(" OVER ", Ink::Banner),
            prompt: self.field.frame.outcome.map(|outcome| (words::ending(outcome), Ink::Banner)),
            ..Scene::default()
        };
        let mut scene = known.map_or_else(over, |known| self.seat.scene(known));
        scene.prompt = scene.prompt.or_else(|| self.announcement());
        self.coach(&mut scene, context);
        self.field.draw(&scene, &|_| Vec::new(), area, buffer, context);
    }

    fn rules(&self) -> Option<&Rules> {
        Some(&self.field.level.rules)
    }
}
