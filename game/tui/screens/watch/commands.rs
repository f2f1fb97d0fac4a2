//! What a spectator can ask for.

use super::Watch;
use crate::ai::adu::Adu;
use crate::battle::live::{Handle, View};
use crate::grid::Direction;
use crate::sim::{Side, TICKS_PER_SECOND, Tick};
use crate::tui::control::cycle;
use crate::tui::field::fresh_seed;
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Shown};
use crate::tui::screens::choice::{Choice, Entry};
use crate::tui::screens::files::{self, Naming};
use crate::tui::screens::{Debrief, Reader};
use crate::tui::spectate::{Breakpoints, Overlay, Subject};
use crate::tui::theme::Ink;
use crate::tui::words;

const VIEWS: [View; 3] = [View::Whole, View::Side(Side::Blue), View::Side(Side::Red)];
/// How long before a moment the replay is joined, so that it is seen coming.
pub const RUN_UP: Tick = 2 * TICKS_PER_SECOND;

impl Watch {
    pub(super) fn offered(&self) -> Vec<Command> {
        let (is_replay, pause) = (self.stage.is_replay(), if self.is_paused { "run" } else { "pause" });
        let mut commands = self.inspector.as_ref().map_or(Vec::new(), |inspector| inspector.commands());
        let [bar, both] =
            if self.inspector.is_some() { [Shown::Help, Shown::Menu] } else { [Shown::Bar, Shown::MenuAndBar] };
        match (self.is_at_end(), is_replay) {
            (true, false) => commands.push(Command::new(Action::Confirm, "result", "", bar)),
            (true, true) => commands.push(Command::new(Action::Debrief, "debrief", "", bar)),
            (false, _) => commands.extend([
                Command::new(Action::Pause, pause, "", Shown::MenuAndBar),
                Command::new(Action::Confirm, pause, "", Shown::Help),
            ]),
        }
        let inspect = if self.inspector.is_some() { "close inspector" } else { "inspect" };
        let is_looking = self.inspector.is_some() || self.overlay.is_some();
        commands.extend([
            Command::new(Action::Inspect, inspect, "what someone is doing, why, and why not", both),
            Command::new(Action::Overlays, "overlay", "what a side knows and intends, on the map", both),
        ]);
        commands.extend(
            is_looking.then(|| Command::new(Action::OtherSide, "side", "look into the other side", Shown::MenuAndBar)),
        );
        commands.extend([
            Command::family([Action::Skip(-10), Action::Skip(10)], "seek", "10 s back, or on", bar),
            Command::new(Action::View, "view", "the whole truth, or what blue or red knows", both),
            Command::back(if is_looking { "close" } else { "leave" }),
            Command::family([Action::Faster, Action::Slower], "speed", "", bar),
            Command::new(Action::Next, "follow", "the next soldier; after the last, the fighting", bar),
            Command::new(Action::TakeOver, "take over", "play on from here, as either side", both),
            Command::new(Action::Debrief, "debrief", "what has happened, and why", both),
            Command::new(Action::Step, "step", "one tick on", Shown::Menu),
            Command::new(Action::StepBack, "step back", "one tick", Shown::Menu),
            Command::new(Action::Skip(-10), "go back", "10 s", Shown::Menu),
            Command::new(Action::Skip(10), "go on", "10 s", Shown::Menu),
            Command::new(Action::PreviousMoment, "last moment", "the key moment before", Shown::Menu),
            Command::new(Action::NextMoment, "next moment", "the key moment after", Shown::Menu),
            Command::family([Action::Beginning, Action::End], "ends", "the beginning, or the latest tick", Shown::Help),
            Command::new(Action::Leave, "leave", "", Shown::Help),
            Command::new(Action::Previous, "follow", "the soldier before", Shown::Help),
            Command::family((0..9).map(Action::Number), "soldier", "follow or inspect that one", Shown::Help),
            Command::family(Direction::ALL.into_iter().step_by(2).map(Action::Toward), "pan", "", Shown::Help),
        ]);
        let on_blunders = if self.breakpoints.on_blunders { "pass blunders" } else { "stop on blunders" };
        commands.push(Command::new(Action::BlunderBreak, on_blunders, "a breakpoint for every blunder", Shown::Menu));
        commands.extend(
            (!self.breakpoints.is_empty())
                .then(|| Command::new(Action::ClearBreaks, "clear breakpoints", "", Shown::Menu)),
        );
        if is_replay {
            commands.push(Command::new(Action::Keep, "keep", "under a name, where it is never pruned", Shown::Menu));
        } else {
            commands.extend(files::saving());
            commands.push(Command::new(Action::Restart, "restart", "with the same seed", Shown::Menu));
            commands.push(Command::new(Action::Reseed, "next match", "with a new seed", Shown::Menu));
        }
        commands.extend(self.field.commands());
        commands
    }

    pub(super) fn carry_out(&mut self, action: Action, context: &Context) -> Flow {
        if self
            .inspector
            .as_mut()
            .zip(self.insight.as_ref())
            .is_some_and(|(inspector, insight)| inspector.act(action, insight))
        {
            self.director.subject = Subject::Action;
            self.point_camera();
            return Flow::Stay;
        }
        let now = self.now();
        match action {
            Action::Confirm if self.is_at_end() => return self.tell_result(context),
            Action::Pause | Action::Confirm => self.is_paused ^= true,
            Action::Step => {
                self.is_paused = true;
                self.go_on(1);
            }
            Action::StepBack => {
                self.is_paused = true;
                self.seek(now.saturating_sub(1), None);
            }
            Action::Skip(seconds) if seconds > 0 => self.go_on(seconds.unsigned_abs() * TICKS_PER_SECOND),
            Action::Skip(seconds) => self.seek(now.saturating_sub(seconds.unsigned_abs() * TICKS_PER_SECOND), None),
            Action::Beginning => self.seek(0, None),
            Action::End => self.seek(Tick::MAX, None),
            Action::Seek(tick, tile) => {
                self.is_paused = false;
                self.seek(tick, tile);
            }
            Action::NextMoment | Action::PreviousMoment => self.go_to_moment(action == Action::NextMoment),
            Action::Toward(way) => {
                self.director.subject = Subject::Nothing;
                self.field.camera.pan(3 * way.delta().0, 2 * way.delta().1);
            }
            Action::Next | Action::Previous | Action::Number(_) => self.pick(action),
            Action::Overlays => return Flow::open(self.overlays()),
            Action::Back if self.inspector.is_none() && self.overlay.is_none() => return Flow::Close,
            Action::Leave => return Flow::Close,
            Action::Back | Action::Inspect | Action::Overlay(_) | Action::OtherSide | Action::View => self.look(action),
            Action::Breakpoint | Action::BlunderBreak | Action::ClearBreaks => self.set_breakpoints(action),
            _ => return self.go_elsewhere(action, context),
        }
        Flow::Stay
    }

    fn go_to_moment(&mut self, is_forwards: bool) {
        let (now, mut moments) =
            (self.now(), self.digest.moments.iter().map(|moment| (moment.tick.saturating_sub(RUN_UP), moment)));
        // Going back passes over a moment that has only just been gone to.
        let found = if is_forwards {
            moments.find(|(tick, _)| *tick > now)
        } else {
            moments.rfind(|(tick, _)| tick + RUN_UP / 2 < now)
        };
        if let Some((tick, moment)) = found.map(|(tick, moment)| (tick, moment.clone())) {
            self.seek(tick, moment.tile);
            self.field.notices.tell(
                &format!("coming up at {}: {}", words::clock(moment.tick), moment.text),
                Ink::Key,
                tick,
            );
        }
    }

    fn pick(&mut self, action: Action) {
        let listed: Vec<Option<Handle>> =
            self.field.frame.listed().iter().map(|figure| Some(figure.handle)).chain([None]).collect();
        let followed = if let Subject::Soldier(handle) = self.director.subject { Some(handle) } else { None };
        self.choose(match action {
            Action::Number(index) => listed.get(index).copied().flatten(),
            _ => cycle(&listed, Some(followed), action == Action::Next).flatten(),
        });
    }

    fn overlays(&self) -> Choice {
        let entry = |overlay: Overlay| Entry::new(Action::Overlay(Some(overlay)), overlay.words().0, overlay.words().1);
        let entries = Overlay::all().map(entry).chain([Entry::new(Action::Overlay(None), "none", "")]);
        let shown = Overlay::all().position(|overlay| Some(overlay) == self.overlay);
        Choice::new(&format!("What {} knows", self.shown_side()), entries.collect()).starting_at(shown.unwrap_or(0))
    }

    /// The side whose mind is open.
    pub(super) fn shown_side(&self) -> Side {
        self.inspector.as_ref().map_or(self.side, |inspector| inspector.side)
    }

    fn look(&mut self, action: Action) {
        match action {
            Action::View => {
                let view = cycle(&VIEWS, Some(self.field.frame.view), true).unwrap_or(View::Whole);
                self.side = if let View::Side(side) = view { side } else { self.side };
                self.show(self.now(), view);
            }
            Action::OtherSide => self.side = self.side.enemy().unwrap_or(self.side),
            Action::Overlay(overlay) => self.overlay = overlay,
            _ if self.inspector.is_some() => (self.side, self.inspector) = (self.shown_side(), None),
            Action::Back => self.overlay = None,
            _ => {
                let (side, adu) = self.most_watched();
                self.inspect(side, adu);
            }
        }
        self.take_stock();
    }

    /// Whoever is being followed, or else the soldier nearest to the middle of the picture.
    fn most_watched(&self) -> (Side, Adu) {
        let (frame, middle) = (&self.field.frame, self.director.eye().unwrap_or(self.field.frame.map.size().centre()));
        let nearest = frame.listed().into_iter().min_by_key(|figure| {
            (
                self.director.subject != Subject::Soldier(figure.handle),
                !figure.is_standing(),
                figure.tile.distance_squared(middle),
            )
        });
        match nearest.map(|figure| figure.handle) {
            Some(Handle::Member(side, member)) => (side, Adu::Unit(member)),
            _ => (self.side, Adu::Master),
        }
    }

    fn set_breakpoints(&mut self, action: Action) {
        let (side, name) = (self.shown_side(), self.inspector.as_ref().and_then(|inspector| inspector.breakable()));
        let (what, is_set) = match (action, name) {
            (Action::Breakpoint, Some(name)) => (format!("{side}'s {name}"), self.breakpoints.toggle(side, name)),
            (Action::BlunderBreak, _) => {
                self.breakpoints.on_blunders ^= true;
                ("blunders".to_owned(), self.breakpoints.on_blunders)
            }
            _ => {
                self.breakpoints = Breakpoints::default();
                ("anything".to_owned(), false)
            }
        };
        let text = format!("the clock {} for {what}.", if is_set { "will stop" } else { "no longer stops" });
        self.field.notices.tell(&text, Ink::Key, self.now());
    }

    /// Whatever leads to another screen, a file or another match.
    fn go_elsewhere(&mut self, action: Action, context: &Context) -> Flow {
        let now = self.now();
        match (action, self.series.as_ref(), self.stage.live()) {
            (Action::Reseed, Some(series), _) => match Self::of_series(series.next(), context) {
                Ok(mut next) => {
                    std::mem::swap(&mut next.field.pacer, &mut self.field.pacer);
                    return Flow::Replace(Box::new(next));
                }
                Err(faults) => return Flow::open(Reader::of_faults(&faults)),
            },
            (Action::Reseed, _, Some(live)) => live.restart(fresh_seed()),
            (Action::Restart, _, Some(live)) => {
                let seed = live.bout().battle.seed();
                live.restart(seed);
            }
            (Action::QuickSave, _, Some(live)) => self.field.notices.tell_of_saving(live.bout().quick_save(&[]), now),
            (Action::SaveAs, ..) => return Flow::open(Naming::of_save(self.stage.save())),
            (Action::Keep, ..) => return Flow::open(Naming::of_replay(self.stage.save())),
            (Action::Debrief, ..) => return Flow::open(Debrief::new(self.stage.save(), self.stage.summary().1, true)),
            (Action::PlayFrom(side, tick), ..) => return files::step_in(&self.stage.save(), side, tick, context),
            (Action::TakeOver, ..) => {
                let entry =
                    |side| Entry::new(Action::PlayFrom(side, now), format!("as {side}"), "the AI has the other side");
                return Flow::open(Choice::new(
                    &format!("Play on from {}", words::clock(now)),
                    Side::FIGHTING.map(entry).into(),
                ));
            }
            _ => {}
        }
        Flow::Stay
    }
}
