//! Looking on: at AI against AI, or at a replay. Either can be wound back, looked into and taken over.

mod commands;
mod playback;
mod scene;

use std::time::Duration;

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

pub use self::commands::RUN_UP;
use self::scene::{Billing, Digest};
use super::result::result;
use crate::battle::live::{Recipe, View};
use crate::content::Diagnostics;
use crate::saves::{Fault, Save};
use crate::sim::rules::Rules;
use crate::sim::{Side, Tick};
use crate::tui::field::Field;
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Screen, Wake};
use crate::tui::session::{Bout, Live, Update};
use crate::tui::spectate::series::Series;
use crate::tui::spectate::{Breakpoints, Director, Insight, Inspector, Overlay, Stage, Subject};
use crate::tui::widgets::is_click;

/// The most ticks between two frames, when the screen falls behind.
const MOST_TICKS: Tick = 8;
/// How long a result stays up before the next match of a series.
const INTERVAL: Duration = Duration::from_secs(8);

pub struct Watch {
    stage: Stage,
    field: Field,
    director: Director,
    series: Option<Series>,
    billing: Billing,
    digest: Digest,
    overlay: Option<Overlay>,
    /// Whose mind the overlay shows.
    side: Side,
    inspector: Option<Inspector>,
    /// Kept only while the inspector or an overlay is open, so that they cost nothing otherwise.
    insight: Option<Insight>,
    breakpoints: Breakpoints,
    is_paused: bool,
    has_told_result: bool,
    /// Where the timeline was last drawn.
    scrubber: Rect,
}

impl Watch {
    pub fn new(recipe: Recipe, seed: u64, context: &Context) -> Result<Self, Diagnostics> {
        let bout = Bout::new(recipe.load()?, seed, recipe.players.clone(), None, &context.store);
        Ok(Self::of_match(bout, Some(recipe), context))
    }

    pub fn of_series(series: Series, context: &Context) -> Result<Self, Diagnostics> {
        let watch = Self::new(series.recipe(&context.library)?, series.seed, context)?;
        Ok(Self { series: Some(series), ..watch })
    }

    /// Goes on with a match that was saved.
    pub fn resuming(mut bout: Bout, context: &Context) -> Result<Self, Diagnostics> {
        bout.seat(None, &context.library)?;
        Ok(Self { is_paused: true, ..Self::of_match(bout, None, context) })
    }

    pub fn of_replay(save: Save, context: &Context) -> Self {
        let first = save.recording.first_tick();
        Self::of(Stage::of_replay(save), first, context)
    }

    fn of_match(bout: Bout, recipe: Option<Recipe>, context: &Context) -> Self {
        let (now, live) =
            (bout.battle.sim().tick(), Live::start(bout, recipe, context.store.clone(), context.waker.clone()));
        let mut watch = Self::of(Stage::of_match(live), now, context);
        watch.stage.live().into_iter().for_each(|live| watch.field.notices.hear(Update::Restarted, live.bout()));
        watch
    }

    fn of(mut stage: Stage, tick: Tick, context: &Context) -> Self {
        let recording = stage.recording();
        let mut watch = Self {
            field: Field::new(recording.frame(tick, View::Whole), recording.level().clone(), context),
            billing: Billing::of(&mut stage),
            stage,
            director: Director::default(),
            series: None,
            digest: Digest::default(),
            overlay: None,
            side: Side::Red,
            inspector: None,
            insight: None,
            breakpoints: Breakpoints::default(),
            is_paused: false,
            has_told_result: false,
            scrubber: Rect::ZERO,
        };
        watch.take_stock();
        watch
    }

    fn tell_result(&mut self, context: &Context) -> Flow {
        self.has_told_result = true;
        let told =
            self.stage.live().and_then(|live| result(&self.field, &live.bout().battle, None, context.settings.theme));
        // Whoever is looking into a mind is not hurried on.
        let is_hurried = self.series.is_some() && self.inspector.is_none();
        match told {
            Some(told) if is_hurried => Flow::open(told.counting_down(Action::Reseed, context.now + INTERVAL)),
            Some(told) => Flow::open(told),
            None => Flow::Stay,
        }
    }
}

impl Screen for Watch {
    fn commands(&self, _context: &Context) -> Vec<Command> {
        self.offered()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        self.catch_up();
        self.field.act(action).unwrap_or_else(|| self.carry_out(action, context))
    }

    fn point(&mut self, mouse: MouseEvent, _context: &mut Context) -> Flow {
        let at = Position::new(mouse.column, mouse.row);
        if self
            .inspector
            .as_mut()
            .zip(self.insight.as_ref())
            .is_some_and(|(inspector, insight)| inspector.point(mouse, insight))
        {
            return Flow::Stay;
        }
        if self.field.camera.scroll(mouse) {
            self.director.subject = Subject::Nothing;
        } else if is_click(mouse) && self.scrubber.contains(at) {
            let ((first, last), along) = (self.digest.span, u64::from(at.x - self.scrubber.x));
            let tick = u64::from(last - first) * along / u64::from(self.scrubber.width - 1).max(1);
            self.catch_up();
            self.seek(first + tick as Tick, None);
        } else if is_click(mouse) {
            let tile = self.field.camera.tile(at);
            let chosen = self.field.entry_at(mouse).or_else(|| Some(self.field.frame.figure_at(tile?)?.handle));
            self.catch_up();
            self.choose(chosen);
        }
        Flow::Stay
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        self.collect();
        let most = if self.breakpoints.is_empty() { MOST_TICKS } else { 1 };
        if !self.stage.is_busy()
            && !self.is_still()
            && let Some(ticks) = self.field.pacer.due(context.now, 1, most)
        {
            self.go_on(ticks);
        }
        if self.is_still() {
            self.field.pacer.stop();
        }
        let is_due = !self.has_told_result && !self.stage.is_replay() && self.field.has_ended(context.now);
        if is_due { self.tell_result(context) } else { Flow::Stay }
    }

    fn wake(&self, context: &Context) -> Wake {
        self.field.wake(context, self.stage.is_busy())
    }

    fn put_away(&mut self) -> Result<(), Fault> {
        self.stage.live().map_or(Ok(()), |live| live.bout().record())
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        self.draw_scene(area, buffer, context);
    }

    fn rules(&self) -> Option<&Rules> {
        Some(&self.field.level.rules)
    }
}
