//! The player's whole part in one battle: commanding or steering, and the clock.

use super::{Alert, Alerts, Commander, Deed, Intent, Known, Lookout, Pilot, Timing};
use crate::battle::Input;
use crate::battle::live::Handle;
use crate::grid::Tile;
use crate::sim::{Command as Instruction, Member, Order, Refusal, TICKS_PER_SECOND, Tick};
use crate::tui::field::{Camera, Scene};
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Shown};
use crate::tui::theme::Ink;
use crate::tui::{Clock, words};

const NOTICE_TIME: Tick = 2 * TICKS_PER_SECOND;

pub struct Seat {
    pub timing: Timing,
    pub commander: Commander,
    pilot: Option<Pilot>,
    /// Whom the battle was last told that the player steers.
    steered: Option<Member>,
    lookout: Lookout,
    /// The latest key pressed while a deed was playing out.
    waiting: Option<Action>,
    /// Why time stopped, or why the last key did nothing; and for how many more ticks to say so.
    notice: Option<(String, Ink, Tick)>,
}

impl Seat {
    pub fn new(clock: Clock) -> Self {
        let (timing, commander, lookout) = (Timing::new(clock), Commander::default(), Lookout::default());
        Self { timing, commander, pilot: None, steered: None, lookout, waiting: None, notice: None }
    }

    /// A seat in a battle that is under way, in which a soldier may be being steered.
    pub fn resuming(clock: Clock, turn: u32, steered: Option<Member>, known: Known<'_>) -> Self {
        let mut seat = Self { steered, ..Self::new(clock) };
        seat.timing.turn = turn;
        if steered.is_some_and(|member| seat.commander.select(member, false, known).is_ok()) {
            let taken = seat.take_over(known);
            seat.note(taken);
        }
        seat
    }

    /// Whether Esc has something here to cancel.
    pub fn is_busy(&self) -> bool {
        self.pilot.is_some() || self.commander.is_busy()
    }

    pub fn steered(&self) -> Option<Member> {
        self.pilot.as_ref().map(|pilot| pilot.member)
    }

    /// On the turn clock, stops time and drops what was under way, so that the player can answer something.
    pub fn interrupt(&mut self) {
        if self.timing.clock == Clock::Turns {
            self.pilot.iter_mut().for_each(Pilot::halt);
            (self.waiting, self.notice) = (None, None);
            self.timing.stop();
        }
    }

    fn intent(&self) -> Option<&Intent> {
        self.pilot.as_ref().map_or(self.commander.intent.as_ref(), |pilot| pilot.intent.as_ref())
    }

    pub fn commands(&self, known: Known<'_>) -> Vec<Command> {
        let (clock, is_running) = (self.timing.clock, self.timing.is_running());
        let pause = if is_running { "pause" } else { "run" };
        let mut commands = match &self.pilot {
            Some(pilot) => pilot.commands(known, clock),
            None => self.commander.commands(known),
        };
        if self.pilot.is_none() && self.intent().is_none() {
            let go = match (clock, is_running) {
                (Clock::Turns, false) => Command::new(Action::Confirm, "go", "play out the turn", Shown::Bar),
                (Clock::Turns, true) => Command::new(Action::Confirm, "hurry", "play the rest quickly", Shown::Bar),
                (Clock::Realtime, _) => Command::new(Action::Confirm, pause, "", Shown::Help),
            };
            commands.insert(0, go);
        }
        match (clock, &self.pilot) {
            (Clock::Realtime, _) if self.intent().is_none() => {
                commands.insert(0, Command::new(Action::Pause, pause, "", Shown::Bar))
            }
            (Clock::Turns, Some(_)) => commands.push(Command::new(Action::Pause, "wait", "", Shown::Help)),
            _ => commands.push(Command::new(Action::Pause, pause, "", Shown::Help)),
        }
        let on_bar = if self.intent().is_none() { Shown::MenuAndBar } else { Shown::Menu };
        if self.pilot.is_none() {
            commands.push(Command::new(Action::TakeOver, "take over", "steer the selected soldier yourself", on_bar));
        } else if self.intent().is_none() {
            commands.push(Command::new(Action::Back, "squad", "go back to commanding", Shown::Bar));
            commands.push(Command::new(Action::TakeOver, "command", "go back to commanding", Shown::Menu));
        }
        let soldiers = (0..known.frame.listed().len().min(9)).map(Action::Number);
        commands.push(Command::family(soldiers, "soldier", "select one, or click them", Shown::Help));
        let other = if clock == Clock::Turns { "real time" } else { "turns" };
        commands.push(Command::new(Action::Clock, other, "switch clocks", Shown::Menu));
        commands
    }

    /// Carries out one of [`Self::commands`].
    pub fn act(&mut self, action: Action, known: Known<'_>, camera: &mut Camera) {
        let outcome = self.try_act(action, known);
        self.commander.hover = None;
        self.conclude(outcome, known, camera);
    }

    fn try_act(&mut self, action: Action, known: Known<'_>) -> Result<(), Refusal> {
        let (clock, is_aiming, now) = (self.timing.clock, self.intent().is_some(), known.seen.tick);
        match (action, &mut self.pilot) {
            (Action::Clock, pilot) => {
                pilot.iter_mut().for_each(Pilot::halt);
                self.timing.stop();
                (self.timing.clock, self.waiting) = (clock.other(), None);
                if clock == Clock::Turns {
                    self.timing.go(now);
                }
            }
            (Action::Number(index), _) => {
                let handle = known.frame.listed().get(index).map(|figure| figure.handle);
                self.choose(handle.ok_or(Refusal::NoSuchSoldier)?, false, known)?;
            }
            (Action::TakeOver, None) => self.take_over(known)?,
            (Action::TakeOver | Action::Back, Some(_)) if !is_aiming => self.let_go(),
            (Action::Pause, Some(_)) if clock == Clock::Turns => return self.try_act(Action::Stop, known),
            (Action::Confirm, None) if !is_aiming && clock == Clock::Realtime => {
                return self.try_act(Action::Pause, known);
            }
            (Action::Confirm, None) if !is_aiming => self.timing.go(now),
            (Action::Pause, _) if self.timing.is_running() => self.timing.stop(),
            (Action::Pause, _) => self.timing.go(now),
            (_, Some(_)) if clock == Clock::Turns && self.timing.is_running() && !is_aiming && takes_time(action) => {
                self.waiting = Some(action);
            }
            (_, Some(pilot)) => {
                let deed = pilot.act(action, known, clock)?;
                self.perform(deed, known);
            }
            (_, None) => self.commander.act(action, known)?,
        }
        Ok(())
    }

    /// A click on a soldier, on the map or in the roster.
    pub fn click_soldier(&mut self, handle: Handle, is_added: bool, known: Known<'_>, camera: &mut Camera) {
        let outcome = self.choose(handle, is_added, known);
        self.conclude(outcome, known, camera);
    }

    /// A click on the map, which leaves the camera where it is.
    pub fn click(&mut self, tile: Tile, is_added: bool, known: Known<'_>) {
        let friend = known.frame.figure_at(tile).filter(|figure| figure.duty.is_some() && figure.is_standing());
        let has_verb = self.intent().is_some_and(|intent| intent.verb.is_some());
        let outcome = match (friend, &mut self.pilot) {
            (Some(friend), _) if !has_verb => self.choose(friend.handle, is_added, known),
            (_, Some(pilot)) => pilot.click(tile, known, self.timing.clock).map(|deed| self.perform(deed, known)),
            (_, None) => {
                let was_aiming = self.commander.intent.is_some();
                self.commander.intent.get_or_insert(Intent::at(tile)).cursor = tile;
                let action = if is_added { Action::Waypoint } else { Action::Confirm };
                self.commander.act(action, known).inspect_err(|_| drop(self.commander.intent.take_if(|_| !was_aiming)))
            }
        };
        self.note(outcome);
    }

    /// Puts the cursor on a tile. Whoever is steered and aims at nothing only looks that way.
    pub fn locate(&mut self, tile: Tile, known: Known<'_>, camera: &mut Camera) {
        if self.pilot.is_none() {
            self.commander.intent.get_or_insert(Intent::at(tile));
        }
        self.hover(Some(tile));
        self.commander.hover = None;
        camera.frame(tile, self.commander.soldiers(known).first().map_or(tile, |soldier| soldier.tile()));
    }

    /// The mouse is over a tile, or has left the map.
    pub fn hover(&mut self, tile: Option<Tile>) {
        self.commander.hover = tile;
        let intent = self.pilot.as_mut().map_or(self.commander.intent.as_mut(), |pilot| pilot.intent.as_mut());
        if let Some((intent, tile)) = intent.zip(tile) {
            intent.cursor = tile;
        }
    }

    fn choose(&mut self, handle: Handle, is_added: bool, known: Known<'_>) -> Result<(), Refusal> {
        let Handle::Member(_, member) = handle else { return Err(Refusal::NoSuchSoldier) };
        self.commander.select(member, is_added && self.pilot.is_none(), known)?;
        if self.pilot.as_ref().is_some_and(|pilot| pilot.member != member) { self.take_over(known) } else { Ok(()) }
    }

    fn take_over(&mut self, known: Known<'_>) -> Result<(), Refusal> {
        let member = self.commander.soldiers(known).first().ok_or(Refusal::Down)?.identity.member;
        self.commander.select(member, false, known)?;
        (self.pilot, self.waiting) = (Some(Pilot::new(member, known)), None);
        self.stop_turn();
        Ok(())
    }

    fn let_go(&mut self) {
        (self.pilot, self.waiting) = (None, None);
        self.stop_turn();
    }

    fn stop_turn(&mut self) {
        if self.timing.clock == Clock::Turns {
            self.timing.stop();
        }
    }

    fn perform(&mut self, deed: Option<Deed>, known: Known<'_>) {
        deed.into_iter().for_each(|deed| self.timing.perform(deed, known.seen.tick));
    }

    pub fn tell(&mut self, text: &str, ink: Ink) {
        self.notice = Some((words::capitalised(text), ink, NOTICE_TIME));
    }

    pub fn note(&mut self, outcome: Result<(), Refusal>) {
        match outcome {
            Ok(()) => self.notice = None,
            Err(why) => self.tell(&why.to_string(), Ink::Alarm),
        }
    }

    fn conclude(&mut self, outcome: Result<(), Refusal>, known: Known<'_>, camera: &mut Camera) {
        self.note(outcome);
        self.follow(known, camera);
    }

    /// Points the camera at the cursor, or else ahead of the selected soldier.
    pub fn follow(&self, known: Known<'_>, camera: &mut Camera) {
        let first = self
            .commander
            .soldiers(known)
            .first()
            .map(|soldier| Handle::Member(known.seen.side, soldier.identity.member));
        match (self.intent(), first.and_then(|handle| known.frame.figure(handle))) {
            (Some(intent), figure) => camera.frame(intent.cursor, figure.map_or(intent.cursor, |figure| figure.tile)),
            (None, Some(figure)) => camera.lead(figure),
            (None, None) => {}
        }
    }

    /// Everything to send with the next tick.
    pub fn inputs(&mut self, known: Known<'_>) -> Vec<Input> {
        let (mut inputs, steered) = (self.commander.take_draft(), self.steered());
        let order = |member, order| Input::Command(Instruction::Order(member, order));
        if steered != self.steered {
            let left =
                std::mem::replace(&mut self.steered, steered).filter(|left| known.seen.friend(*left).is_standing());
            inputs.extend(left.map(|left| order(left, Order::Halt)));
            // Before the tasks, so that one given after letting go is kept.
            inputs.insert(0, Input::Steer(steered));
        }
        if let Some(pilot) = &mut self.pilot {
            inputs.extend(pilot.orders(known).into_iter().map(|wish| order(pilot.member, wish)));
        }
        inputs
    }

    /// Takes in a new frame, and decides whether time goes on.
    pub fn see(&mut self, known: Known<'_>, auto_pause: Alerts, camera: &mut Camera) {
        let wanted = match (self.timing.clock, &self.pilot) {
            (Clock::Turns, _) => Alerts::ALL,
            (Clock::Realtime, None) => auto_pause,
            (Clock::Realtime, Some(_)) => Alerts::NONE,
        };
        let warning = self.lookout.scan(known, wanted);
        self.notice = self.notice.take().and_then(|(text, ink, left)| Some((text, ink, left.checked_sub(1)?)));
        self.pilot.iter_mut().for_each(|pilot| pilot.keep_lock(known));
        self.timing.check(known.seen.tick, self.pilot.as_ref().map(|pilot| pilot.soldier(known)));
        if self.timing.is_running() || self.pilot.is_some() {
            self.follow(known, camera);
        }
        if self.pilot.as_ref().is_some_and(|pilot| !pilot.soldier(known).is_standing()) {
            self.let_go();
            self.timing.stop();
            self.tell("you are down, and back in command", Ink::Alarm);
        } else if let Some(warning) = warning {
            self.timing.stop();
            let dodges = warning.alert == Alert::Grenade && self.pilot.is_none();
            self.tell(
                &format!("{}{}", warning.text, if dodges { " They will run clear by themselves" } else { "" }),
                Ink::Banner,
            );
            self.waiting = None;
            match (warning.places, &mut self.pilot) {
                (_, Some(pilot)) => pilot.halt(),
                (Some((there, from)), None) if self.commander.intent.is_none() => camera.frame(there, from),
                _ => {}
            }
        } else if let Some(action) = self.waiting.take_if(|_| !self.timing.is_running()) {
            self.act(action, known, camera);
        }
    }

    pub fn scene(&self, known: Known<'_>) -> Scene {
        let (theme, is_running) = (known.theme, self.timing.is_running());
        let turn = theme.span(format!("turn {}  ", self.timing.turn), Ink::Text);
        let state = match (self.timing.clock, &self.pilot, is_running) {
            (Clock::Turns, None, false) => vec![turn, theme.span(" PLANNING ", Ink::Chosen)],
            (Clock::Turns, None, true) => vec![turn, theme.span("playing out", Ink::Good)],
            (Clock::Turns, Some(_), _) => vec![theme.span(" STEP BY STEP ", Ink::Chosen)],
            (Clock::Realtime, _, false) => vec![theme.span(" PAUSED ", Ink::Banner)],
            (Clock::Realtime, _, true) => vec![theme.span("real time", Ink::Good)],
        };
        let mut scene = Scene { state: state.into(), ..Scene::default() };
        match &self.pilot {
            Some(pilot) => pilot.show(known, &mut scene),
            None => self.commander.show(known, !is_running, &mut scene),
        }
        let is_lost = known.seen.tick == 0 && self.pilot.is_none() && self.commander.drafted().next().is_none();
        let tip = is_lost.then(|| ("Digits pick a soldier; arrows or Tab, a place".into(), Ink::Text));
        scene.prompt = self.notice.clone().map(|(text, ink, _)| (text, ink)).or(scene.prompt).or(tip);
        scene
    }
}

/// Whether an action of the steered soldier's has to wait for the deed before it.
fn takes_time(action: Action) -> bool {
    matches!(
        action,
        Action::Toward(_)
            | Action::Stop
            | Action::Confirm
            | Action::Reload
            | Action::Duck
            | Action::Order(super::Verb::Attack)
    )
}
