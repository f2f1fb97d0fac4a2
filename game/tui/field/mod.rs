//! A battle on screen: the map, the roster and the log, drawn from frames. Playing and watching both build on it.

mod camera;
mod canvas;
mod effects;
mod figures;
mod ground;
mod layout;
mod log;
mod minimap;
mod pacer;
mod roster;
mod status;

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use crossterm::event::{MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect};

pub use camera::Camera;
pub use canvas::Mark;
pub use layout::{Scene, draw_still};
pub use roster::health_gauge;

use self::effects::Effects;
use self::log::Log;
use self::pacer::Pacer;
use super::keys::Action;
use super::screen::{Command, Context, Flow, Shown, Wake};
use super::screens::Reader;
use super::theme::Ink;
use super::words;
use crate::battle::live::{Frame, Handle, Live, Recipe, Request, Update, View};
use crate::battle::{Input, Scenario};
use crate::content::Diagnostics;
use crate::levels::Level;
use crate::sim::Tick;

/// The time between pictures while something is in the air.
const ANIMATION_STEP: Duration = Duration::from_millis(34);

/// The time between the end of a battle and its result.
const LAST_LOOK: Duration = Duration::from_millis(1200);

/// A seed short enough to read out.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 100_000
}

/// What is odd, though not wrong, in a scenario's files.
pub fn warnings(scenario: &Scenario) -> Diagnostics {
    let mut all = scenario.level.warnings.clone();
    all.extend(scenario.doctrines.0.iter().flat_map(|doctrine| doctrine.warnings.clone()));
    all
}

/// What a new frame is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// The next of the same battle.
    Next,
    /// The first of a battle begun again.
    First,
}

/// A running battle, and all that is remembered in order to show it.
pub struct Field {
    pub frame: Frame,
    pub scenario: Scenario,
    pub seed: u64,
    pub camera: Camera,
    pub pacer: Pacer,
    live: Live,
    is_restarting: bool,
    result_at: Option<Duration>,
    effects: Effects,
    log: Log,
    /// The errors of a broken save, or else what is wrong with the files in use.
    faults: Diagnostics,
    faults_since: Tick,
    is_broken: bool,
    shows_minimap: bool,
    /// Where each entry of the roster was last drawn.
    roster_rows: Vec<(Rect, Handle)>,
}

impl Field {
    pub fn new(recipe: Recipe, scenario: Scenario, seed: u64, view: View, context: &Context) -> Self {
        let (live, frame) = Live::start(recipe, scenario.clone(), seed, view, context.waker.clone());
        Self {
            faults: warnings(&scenario),
            frame,
            scenario,
            seed,
            camera: Camera::default(),
            pacer: Pacer::default(),
            live,
            is_restarting: false,
            result_at: None,
            effects: Effects::default(),
            log: Log::default(),
            faults_since: 0,
            is_broken: false,
            shows_minimap: false,
            roster_rows: Vec::new(),
        }
    }

    pub fn level(&self) -> &Level {
        &self.scenario.level
    }

    /// Takes in what the battle's thread has published, up to and including one frame.
    pub fn collect(&mut self) -> Option<Arrival> {
        loop {
            match self.live.poll()? {
                Update::Frame(frame) if !self.is_restarting => {
                    self.frame = *frame;
                    self.effects.take_in(&self.frame);
                    self.log.take_in(&self.frame, &self.scenario.level);
                    return Some(Arrival::Next);
                }
                Update::Frame(frame) if frame.tick == 0 => return Some(self.begin(*frame)),
                Update::Frame(_) => {}
                Update::Broken(faults) => (self.faults, self.is_broken) = (faults, true),
                Update::Misbehaved(_) if self.is_broken => {}
                Update::Misbehaved(mut faults) => {
                    faults.extend(warnings(&self.scenario));
                    (self.faults, self.faults_since) = (faults, self.frame.tick);
                }
                Update::Reloaded(scenario) => self.adopt(scenario, "Brains reloaded."),
                Update::Rebuilt(scenario, frame) => {
                    let arrival = self.begin(*frame);
                    self.adopt(scenario, "Level reloaded: the battle begins again.");
                    return Some(arrival);
                }
            }
        }
    }

    fn begin(&mut self, frame: Frame) -> Arrival {
        (self.frame, self.effects, self.log) = (frame, Effects::default(), Log::default());
        (self.is_restarting, self.result_at, self.faults_since) = (false, None, 0);
        Arrival::First
    }

    fn adopt(&mut self, scenario: Scenario, note: &str) {
        (self.faults, self.scenario, self.faults_since) = (warnings(&scenario), scenario, self.frame.tick);
        self.is_broken = false;
        self.log.add(self.frame.tick, note.into(), Ink::Good);
    }

    /// How many ticks are due, up to `most`, when time runs `haste` times as fast as the chosen speed.
    pub fn due(&mut self, now: Duration, haste: u32, most: Tick) -> Option<Tick> {
        (!self.live.is_busy() && self.frame.outcome.is_none()).then(|| self.pacer.due(now, haste, most))?
    }

    pub fn advance(&mut self, inputs: Vec<Input>, ticks: Tick) {
        self.live.send(Request::Advance(inputs, ticks));
    }

    pub fn show(&mut self, view: View) {
        self.live.send(Request::Show(view));
    }

    pub fn restart(&mut self, seed: u64) {
        self.live.send(Request::Restart(seed));
        (self.seed, self.is_restarting) = (seed, true);
    }

    /// Whether it is time for the result: the battle is over, the fog has lifted, and there has been a moment to see why.
    pub fn has_ended(&mut self, now: Duration) -> bool {
        if self.frame.outcome.is_none() || self.is_restarting {
            return false;
        }
        let result_at = *self.result_at.get_or_insert_with(|| {
            self.live.send(Request::Reveal);
            now + LAST_LOOK
        });
        now >= result_at && !self.live.is_busy()
    }

    pub fn wake(&self, now: Duration) -> Wake {
        match self.pacer.next_tick().or(self.result_at.filter(|time| *time > now)) {
            _ if self.live.is_busy() => Wake::OnFrame,
            Some(time) if self.effects.is_moving() => Wake::At(time.min(now + ANIMATION_STEP)),
            Some(time) => Wake::At(time),
            None => Wake::OnInput,
        }
    }

    /// The commands that every screen with a battle has.
    pub fn commands(&self) -> Vec<Command> {
        let mut commands = vec![
            Command::new(Action::Faster, "faster", "up to 8 times real time", Shown::Menu),
            Command::new(Action::Slower, "slower", "down to a quarter of real time", Shown::Menu),
            Command::new(Action::Zoom, "zoom", "one column a tile, or two", Shown::Menu),
            Command::new(Action::Minimap, "minimap", "the whole map, in a corner", Shown::Menu),
            Command::new(Action::Log, "log", "all that has happened", Shown::Menu),
            Command::new(Action::Briefing, "briefing", "read it again", Shown::Menu),
        ];
        if !self.faults.all().is_empty() {
            commands.push(Command::new(Action::Faults, "faults", "what is wrong in the files", Shown::Menu));
        }
        commands
    }

    /// Carries out an action, if it is one of [`Self::commands`].
    pub fn act(&mut self, action: Action) -> Option<Flow> {
        match action {
            Action::Faster => self.pacer.change_speed(1),
            Action::Slower => self.pacer.change_speed(-1),
            Action::Zoom => self.camera.toggle_zoom(),
            Action::Minimap => self.shows_minimap ^= true,
            Action::Log => return Some(Flow::open(Reader::new("Log", self.log.all()).at_end())),
            Action::Faults => return Some(Flow::open(Reader::of_faults(&self.faults))),
            Action::Briefing => {
                let level = self.level();
                let text = vec![(words::goal(&self.frame.mission), Ink::Key), (level.briefing.clone(), Ink::Text)];
                return Some(Flow::open(Reader::new(&level.title, text)));
            }
            _ => return None,
        }
        Some(Flow::Stay)
    }

    /// Whose entry in the roster is under the mouse.
    pub fn entry_at(&self, mouse: MouseEvent) -> Option<Handle> {
        let at = Position::new(mouse.column, mouse.row);
        self.roster_rows.iter().find(|(area, _)| area.contains(at)).map(|(_, handle)| *handle)
    }

    /// Pans the map with the wheel; sideways with any modifier held. Returns whether it was the wheel.
    pub fn scroll(&mut self, mouse: MouseEvent) -> bool {
        let (dx, dy) = match mouse.kind {
            MouseEventKind::ScrollUp => (0, -2),
            MouseEventKind::ScrollDown => (0, 2),
            MouseEventKind::ScrollLeft => (-2, 0),
            MouseEventKind::ScrollRight => (2, 0),
            _ => return false,
        };
        if mouse.modifiers.is_empty() {
            self.camera.pan(dx, dy)
        } else {
            self.camera.pan(dy, dx)
        }
        true
    }
}
