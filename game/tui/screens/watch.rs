//! AI against AI.

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

use super::result::result;
use crate::battle::live::{Cue, Figure, Handle, Recipe, View};
use crate::content::Diagnostics;
use crate::grid::Direction;
use crate::sim::rules::Rules;
use crate::sim::{Side, TICKS_PER_SECOND, Tick};
use crate::tui::control::{cycle, describe};
use crate::tui::field::{Arrival, Field, Mark, Scene, fresh_seed};
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Screen, Shown, Wake};
use crate::tui::theme::{Ink, Wash};
use crate::tui::widgets::is_click;
use crate::tui::words;

const VIEWS: [View; 3] = [View::Whole, View::Side(Side::Blue), View::Side(Side::Red)];
/// The most ticks between two frames, when the screen falls behind.
const MOST_TICKS: Tick = 8;
/// How long the camera stays with one exchange of fire.
const SHOT_LENGTH: Tick = 3 * TICKS_PER_SECOND;

/// What the camera stays with.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    /// The fighting, to which it last cut at this tick.
    Action(Option<Tick>),
    Soldier(Handle),
    /// Wherever it was put.
    Nothing,
}

pub struct Watch {
    field: Field,
    view: View,
    subject: Subject,
    is_paused: bool,
    has_told_result: bool,
}

impl Watch {
    pub fn new(recipe: Recipe, seed: u64, context: &Context) -> Result<Self, Diagnostics> {
        let (scenario, view) = (recipe.load()?, View::Whole);
        let field = Field::new(recipe, scenario, seed, view, context);
        let mut watch = Self { field, view, subject: Subject::Action(None), is_paused: false, has_told_result: false };
        watch.follow();
        Ok(watch)
    }

    fn chosen(&self) -> Option<&Figure> {
        let Subject::Soldier(handle) = self.subject else { return None };
        self.field.frame.figure(handle)
    }

    fn follow(&mut self) {
        let (frame, camera) = (&self.field.frame, &mut self.field.camera);
        let shot = frame.cues.iter().find_map(|(_, cue)| {
            if let Cue::Shot { from, to, .. } = cue { Some((to.tile(), from.tile())) } else { None }
        });
        match (self.subject, shot) {
            (Subject::Soldier(handle), _) => frame.figure(handle).into_iter().for_each(|figure| camera.lead(figure)),
            (Subject::Nothing, _) => {}
            (Subject::Action(Some(cut)), _) if frame.tick < cut + SHOT_LENGTH => {}
            (_, Some((victim, shooter))) => {
                camera.frame(victim, shooter);
                self.subject = Subject::Action(Some(frame.tick));
            }
            (_, None) => {
                // In a lull, stay with whoever is nearest to trouble.
                let standing =
                    || frame.figures.iter().filter(|figure| figure.is_standing() && figure.side != Side::Neutral);
                let own = if frame.view == View::Side(Side::Red) { Side::Red } else { Side::Blue };
                let trouble = standing()
                    .find(|figure| figure.side != own)
                    .map_or(frame.map.size().centre(), |figure| figure.tile);
                let point = standing()
                    .filter(|figure| figure.side == own)
                    .min_by_key(|figure| figure.tile.distance_squared(trouble));
                point.into_iter().for_each(|figure| camera.frame(figure.tile, trouble));
            }
        }
    }

    fn choose(&mut self, handle: Option<Handle>) {
        let subject = handle.map_or(Subject::Action(None), Subject::Soldier);
        self.subject = if subject == self.subject { Subject::Action(None) } else { subject };
        self.follow();
    }

    fn tell_result(&mut self, context: &Context) -> Flow {
        self.has_told_result = true;
        self.field
            .frame
            .outcome
            .map_or(Flow::Stay, |outcome| Flow::open(result(&self.field, outcome, None, context.theme)))
    }
}

impl Screen for Watch {
    fn commands(&self, _context: &Context) -> Vec<Command> {
        let mut commands = match self.field.frame.outcome {
            Some(_) => vec![Command::new(Action::Confirm, "result", "", Shown::Bar)],
            None => vec![
                Command::new(Action::Pause, if self.is_paused { "run" } else { "pause" }, "", Shown::MenuAndBar),
                Command::new(Action::Confirm, "pause", "or run", Shown::Help),
                Command::family([Action::Faster, Action::Slower], "speed", "", Shown::Bar),
                Command::new(Action::Step, "step", "one tick", Shown::Menu),
            ],
        };
        commands.extend([
            Command::new(Action::View, "view", "the whole truth, or what blue or red knows", Shown::MenuAndBar),
            Command::new(Action::Next, "follow", "the next soldier; after the last, the fighting", Shown::Bar),
            Command::back("leave"),
            Command::new(Action::Leave, "leave", "", Shown::Help),
            Command::new(Action::Previous, "follow", "the soldier before", Shown::Help),
            Command::family((0..9).map(Action::Number), "follow", "that soldier; again, the fighting", Shown::Help),
            Command::family(Direction::ALL.map(Action::Toward), "pan", "", Shown::Help),
            Command::new(Action::Restart, "restart", "with the same seed", Shown::Menu),
            Command::new(Action::Reseed, "another", "restart with a new seed", Shown::Menu),
        ]);
        commands.extend(self.field.commands());
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        let listed: Vec<Option<Handle>> =
            self.field.frame.listed().iter().map(|figure| Some(figure.handle)).chain([None]).collect();
        match action {
            Action::Confirm if self.field.frame.outcome.is_some() => return self.tell_result(context),
            Action::Pause | Action::Confirm => self.is_paused ^= true,
            Action::Step => {
                self.is_paused = true;
                self.field.advance(Vec::new(), 1);
            }
            Action::View => {
                self.view = cycle(&VIEWS, Some(self.view), true).unwrap_or(View::Whole);
                self.field.show(self.view);
            }
            Action::Next | Action::Previous => {
                self.choose(
                    cycle(&listed, Some(self.chosen().map(|figure| figure.handle)), action == Action::Next).flatten(),
                );
            }
            Action::Number(index) => self.choose(listed.get(index).copied().flatten()),
            Action::Toward(way) => {
                self.subject = Subject::Nothing;
                self.field.camera.pan(3 * way.delta().0, 2 * way.delta().1);
            }
            Action::Restart => self.field.restart(self.field.seed),
            Action::Reseed => self.field.restart(fresh_seed()),
            Action::Back | Action::Leave => return Flow::Close,
            _ => return self.field.act(action).unwrap_or(Flow::Stay),
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: MouseEvent, _context: &mut Context) -> Flow {
        if self.field.scroll(mouse) {
            self.subject = Subject::Nothing;
        } else if is_click(mouse) {
            let tile = self.field.camera.tile(Position::new(mouse.column, mouse.row));
            self.choose(self.field.entry_at(mouse).or_else(|| Some(self.field.frame.figure_at(tile?)?.handle)));
        }
        Flow::Stay
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        while let Some(arrival) = self.field.collect() {
            if arrival == Arrival::First {
                (self.subject, self.has_told_result) = (Subject::Action(None), false);
            }
            self.follow();
        }
        if self.is_paused || self.field.frame.outcome.is_some() {
            self.field.pacer.stop();
        } else if let Some(ticks) = self.field.due(context.now, 1, MOST_TICKS) {
            self.field.advance(Vec::new(), ticks);
        }
        if !self.has_told_result && self.field.has_ended(context.now) {
            return self.tell_result(context);
        }
        Flow::Stay
    }

    fn wake(&self, context: &Context) -> Wake {
        self.field.wake(context.now)
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let (theme, field) = (context.theme, &self.field);
        let view = match field.frame.view {
            View::Whole => theme.span("whole view", Ink::Text),
            View::Side(side) => theme.span(format!("{side}'s view"), Ink::Team(side)),
        };
        let pause = self.is_paused.then(|| [theme.span("  ", Ink::Text), theme.span(" PAUSED ", Ink::Banner)]);
        let mut scene = Scene {
            state: [view].into_iter().chain(pause.into_iter().flatten()).collect::<Line<'_>>(),
            ..Scene::default()
        };
        let player = |side| {
            let doctrine = &field.scenario.doctrines[side];
            (format!("{}:{}", doctrine.name, doctrine.skill), Ink::Team(side))
        };
        scene.panel = (format!("seed {}", field.seed), Side::FIGHTING.map(player).to_vec());
        if let Some(figure) = self.chosen() {
            let status = figure.duty.as_ref().map(|duty| (words::spoken(&duty.status), Ink::Text));
            scene.panel = (
                "following".into(),
                [describe(figure, &field.frame, field.level())].into_iter().chain(status).collect(),
            );
            (scene.selected, scene.marks) = (vec![figure.handle], vec![Mark::Highlight(figure.tile, Wash::Selected)]);
        }
        self.field.draw(&scene, area, buffer, context);
    }

    fn rules(&self) -> Option<&Rules> {
        Some(&self.field.level().rules)
    }
}
