//! A battle on screen: the map, the roster and the log, drawn from frames. Playing and watching both build on it.

mod advice;
mod camera;
mod canvas;
mod effects;
mod figures;
mod ground;
mod layout;
mod log;
mod minimap;
mod notices;
mod pacer;
mod roster;
mod status;

use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;
use std::time::Duration;

use crossterm::event::MouseEvent;
use ratatui::layout::{Position, Rect};

pub use advice::with_keys;
pub use camera::Camera;
pub use canvas::{Canvas, Mark};
pub use layout::{Aside, Scene, draw_still};
pub use notices::warnings;
pub use roster::health_gauge;

use self::effects::Effects;
use self::log::Log;
use self::notices::Notices;
use self::pacer::Pacer;
use super::keys::Action;
use super::screen::{Command, Context, Flow, Shown, Wake};
use super::screens::{Preferences, Reader, manual};
use super::session::{Live, Update};
use super::theme::Ink;
use super::words;
use crate::battle::Guidance;
use crate::battle::live::{Frame, Handle, View};
use crate::levels::Level;
use crate::sim::Side;

/// The time between pictures while something is in the air.
const ANIMATION_STEP: Duration = Duration::from_millis(34);

/// The time between the end of a battle and its result.
const LAST_LOOK: Duration = Duration::from_millis(1200);

/// A seed short enough to read out.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(0) % 100_000
}

/// What has become of the battle that a field shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// It has run on.
    Next,
    /// It has begun again.
    First,
    /// It is where it was, but its brains may not be.
    Same,
}

/// A battle's latest frame, and all that is remembered in order to show it.
pub struct Field {
    pub frame: Frame,
    pub level: Arc<Level>,
    pub camera: Camera,
    pub pacer: Pacer,
    pub notices: Notices,
    /// What the level has to tell the player, if one is playing blue.
    pub guidance: Option<Guidance>,
    /// Whether the time limit matters enough to show.
    pub is_timed: bool,
    result_at: Option<Duration>,
    effects: Effects,
    log: Log,
    shows_minimap: bool,
    /// Where each entry of the roster was last drawn.
    roster_rows: Vec<(Rect, Handle)>,
}

impl Field {
    pub fn new(frame: Frame, level: Arc<Level>, context: &Context) -> Self {
        Self {
            frame,
            level,
            camera: Camera::default(),
            pacer: Pacer::at(context.settings.speed),
            notices: Notices::default(),
            guidance: None,
            is_timed: true,
            result_at: None,
            effects: Effects::default(),
            log: Log::default(),
            shows_minimap: false,
            roster_rows: Vec::new(),
        }
    }

    /// Takes in one update of a running battle. The caller then shows its frames.
    pub fn hear(&mut self, live: &mut Live) -> Option<Arrival> {
        let (update, bout) = (live.poll()?, live.bout());
        let arrival = match update {
            Update::Ran => Arrival::Next,
            Update::Restarted | Update::Rebuilt => Arrival::First,
            Update::Reloaded | Update::Broken(_) => Arrival::Same,
        };
        if arrival == Arrival::First {
            (self.level, self.log) = (bout.battle.scenario().level.clone(), Log::default());
        }
        self.notices.hear(update, bout);
        Some(arrival)
    }

    /// Shows the frame that follows the last.
    pub fn show(&mut self, frame: Frame) {
        self.frame = frame;
        self.effects.take_in(&self.frame);
        self.log.take_in(&self.frame, &self.level);
    }

    /// Shows a frame from another moment, or through another view.
    pub fn jump(&mut self, frame: Frame) {
        self.log.cut(frame.tick);
        (self.frame, self.effects, self.result_at) = (frame, Effects::default(), None);
        self.effects.take_in(&self.frame);
    }

    /// Whether it is time for the result: the battle is over, and there has been a moment to see why.
    pub fn has_ended(&mut self, now: Duration) -> bool {
        self.frame.outcome.is_some() && now >= *self.result_at.get_or_insert(now + LAST_LOOK)
    }

    pub fn wake(&self, context: &Context, is_busy: bool) -> Wake {
        let now = context.now;
        match self.pacer.next_tick().or(self.result_at.filter(|time| *time > now)) {
            _ if is_busy => Wake::OnFrame,
            Some(time) if self.effects.is_moving() && !context.settings.theme.is_calm => {
                Wake::At(time.min(now + ANIMATION_STEP))
            }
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
            Command::new(Action::Manual, "field manual", "the rules, in figures", Shown::Menu),
            Command::new(Action::Settings, "settings", "looks, speed and keys", Shown::Menu),
        ];
        if !self.notices.faults.all().is_empty() {
            commands.push(Command::new(Action::Faults, "faults", "what is wrong in the files", Shown::Menu));
        }
        commands
    }

    /// Carries out an action, if it is one of [`Self::commands`].
    pub fn act(&mut self, action: Action) -> Option<Flow> {
        self.notices.message = None;
        match action {
            Action::Faster => self.pacer.change_speed(1),
            Action::Slower => self.pacer.change_speed(-1),
            Action::Zoom => self.camera.toggle_zoom(),
            Action::Minimap => self.shows_minimap ^= true,
            Action::Log => return Some(Flow::open(Reader::new("Log", self.log.all()).at_end())),
            Action::Faults => return Some(Flow::open(Reader::of_faults(&self.notices.faults))),
            Action::Manual => return Some(Flow::open(manual(&self.level.rules))),
            Action::Settings => return Some(Flow::open(Preferences::default())),
            Action::Briefing => {
                let level = &self.level;
                let whose = if self.frame.view == View::Side(Side::Red) { "Blue has been told: " } else { "" };
                let mut text = vec![(format!("{whose}{}", words::goal(level)), Ink::Key)];
                text.extend(words::bonus(level).map(|bonus| (bonus, Ink::Good)));
                text.push((level.briefing.clone(), Ink::Text));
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
}
