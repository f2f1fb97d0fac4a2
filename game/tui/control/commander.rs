//! Commanding the squad: who is selected, the order being aimed, and the orders that have yet to be sent.

use strum::IntoEnumIterator;

use super::{Intent, Known, Verb, preview, targets};
use crate::ai::{Discipline, Task};
use crate::battle::Input;
use crate::battle::live::{Duty, Handle};
use crate::grid::{Direction, Tile};
use crate::sim::rules::GearKind;
use crate::sim::{Member, Refusal, Soldier};
use crate::tui::field::{Mark, Scene};
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Shown};
use crate::tui::theme::{Ink, Wash};
use crate::tui::words;

#[derive(Default)]
pub struct Commander {
    /// The first is the one whom previews are for.
    selected: Vec<Member>,
    /// Whether the next soldier chosen joins the selection.
    is_adding: bool,
    pub intent: Option<Intent>,
    /// The tile under the mouse, which is previewed as if the cursor were there.
    pub hover: Option<Tile>,
    /// What has been ordered since time last passed, an entry to a key, so that each can be undone.
    draft: Vec<Vec<Input>>,
}

impl Commander {
    /// The selected soldiers who can take an order; failing those, the first of the squad who can.
    pub fn soldiers<'a>(&self, known: Known<'a>) -> Vec<&'a Soldier> {
        let chosen = self.selected.iter().filter_map(|member| known.seen.squad.get(member.index()));
        let standing: Vec<&Soldier> = chosen.filter(|soldier| soldier.is_standing()).collect();
        if standing.is_empty() { known.seen.standing().take(1).collect() } else { standing }
    }

    pub fn select(&mut self, member: Member, is_added: bool, known: Known<'_>) -> Result<(), Refusal> {
        known.seen.friend(member).is_standing().then_some(()).ok_or(Refusal::Down)?;
        self.selected = self.soldiers(known).iter().map(|soldier| soldier.identity.member).collect();
        if !(std::mem::take(&mut self.is_adding) || is_added) {
            (self.selected, self.intent, self.hover) = (vec![member], None, None);
        } else if self.selected.extract_if(.., |chosen| *chosen == member).count() == 0 {
            self.selected.push(member);
        }
        Ok(())
    }

    pub fn order(&mut self, inputs: Vec<Input>) {
        self.draft.push(inputs);
    }

    /// What has been ordered, but not yet sent.
    pub fn drafted(&self) -> impl DoubleEndedIterator<Item = &Input> {
        self.draft.iter().flatten()
    }

    pub fn take_draft(&mut self) -> Vec<Input> {
        self.draft.drain(..).flatten().collect()
    }

    /// Whether Esc has something here to cancel.
    pub fn is_busy(&self) -> bool {
        self.intent.is_some() || self.is_adding
    }

    fn duty<'a>(member: Member, known: Known<'a>) -> Option<&'a Duty> {
        known.frame.figure(Handle::Member(known.seen.side, member))?.duty.as_ref()
    }

    fn drafted_task(&self, member: Member) -> Option<&Task> {
        self.drafted().rev().find_map(|input| match input {
            Input::Task(to, task) if *to == member => Some(task),
            _ => None,
        })
    }

    fn task<'a>(&'a self, member: Member, known: Known<'a>) -> Option<&'a Task> {
        self.drafted_task(member).or_else(|| Some(&Self::duty(member, known)?.task))
    }

    fn discipline(&self, member: Member, known: Known<'_>) -> Discipline {
        let drafted = self.drafted().rev().find_map(|input| match input {
            Input::Discipline(to, discipline) if *to == member => Some(*discipline),
            _ => None,
        });
        drafted.or_else(|| Some(Self::duty(member, known)?.discipline)).unwrap_or_default()
    }

    fn awaits_signal(&self, known: Known<'_>) -> bool {
        let waits = |soldier: &Soldier| self.task(soldier.identity.member, known).is_some_and(|task| task.on_go);
        self.drafted().next_back() != Some(&Input::Go) && known.seen.standing().any(waits)
    }

    pub fn commands(&self, known: Known<'_>) -> Vec<Command> {
        let soldiers = self.soldiers(known);
        let mut commands = Vec::new();
        if let Some((intent, soldier)) = self.intent.as_ref().zip(soldiers.first()) {
            let verb = intent.verb(soldier, known);
            commands.push(Command::new(Action::Confirm, verb.label(), "give the order", Shown::Bar));
            commands.push(Command::back("cancel"));
            if verb.pace().is_some() {
                commands.push(Command::new(Action::Waypoint, "waypoint", "go by way of the cursor", Shown::MenuAndBar));
            }
            let when = if intent.on_go { "at once" } else { "on signal" };
            commands.push(Command::new(
                Action::OnSignal,
                when,
                "whether the order waits for the go signal",
                Shown::MenuAndBar,
            ));
        } else if self.awaits_signal(known) {
            commands.push(Command::new(
                Action::Signal,
                "signal",
                "start every order that waits for it",
                Shown::MenuAndBar,
            ));
        }
        let idle = if self.intent.is_none() { Shown::MenuAndBar } else { Shown::Menu };
        commands.push(Command::new(Action::Next, "next", "jump to a contact, cover or a door", Shown::Bar));
        if !self.draft.is_empty() || self.intent.as_ref().is_some_and(|intent| !intent.via.is_empty()) {
            commands.push(Command::new(Action::Undo, "undo", "take back the last order or waypoint", idle));
        }
        let is_carried = |kind| soldiers.iter().any(|soldier| soldier.arms.carried(kind) > 0);
        commands.extend(Verb::all().filter(|verb| verb.gear().is_none_or(is_carried)).map(|verb| {
            verb.command(if matches!(verb, Verb::Move | Verb::Attack | Verb::Suppress) { idle } else { Shown::Menu })
        }));
        commands.extend([
            Command::new(Action::Discipline, "discipline", "fire freely, return fire, or hold fire", Shown::Menu),
            Command::new(Action::SelectAll, "select all", "one order for the whole squad", Shown::Menu),
            Command::new(Action::SelectMore, "select more", "the next digit adds a soldier", Shown::Menu),
            Command::new(Action::NextSoldier, "next soldier", "", Shown::Menu),
            Command::new(Action::PreviousSoldier, "last soldier", "", Shown::Help),
            Command::new(Action::Previous, "previous", "jump back", Shown::Help),
            Command::family(
                Direction::ALL.map(Action::Toward),
                "cursor",
                "Home, End, PgUp and PgDn are the diagonals",
                Shown::Help,
            ),
            Command::family(Direction::ALL.map(Action::Leap), "leap", "move the cursor five tiles", Shown::Help),
        ]);
        commands
    }

    /// Carries out one of [`Self::commands`].
    pub fn act(&mut self, action: Action, known: Known<'_>) -> Result<(), Refusal> {
        let soldiers = self.soldiers(known);
        let first = *soldiers.first().ok_or(Refusal::Down)?;
        let fresh = Intent::at(self.hover.take().unwrap_or(first.tile()));
        match (action, &mut self.intent) {
            (Action::Toward(_) | Action::Leap(_) | Action::Next | Action::Previous, intent) => {
                intent.get_or_insert(fresh).steer(action, first, known);
            }
            (Action::Order(verb), intent) => {
                let intent = intent.get_or_insert(fresh);
                intent.verb = Some(verb);
                if intent.cursor == first.tile()
                    && !matches!(verb, Verb::Move | Verb::Sprint | Verb::Advance | Verb::Hold)
                {
                    intent.cursor =
                        targets::for_verb(Some(verb), first, known).first().copied().unwrap_or(intent.cursor);
                }
            }
            (Action::Confirm, Some(intent)) => {
                let tasks = intent.tasks(&soldiers, known)?;
                self.order(tasks.into_iter().map(|(member, task)| Input::Task(member, task)).collect());
                self.intent = None;
            }
            (Action::Waypoint, Some(intent)) => {
                intent.tasks(&soldiers, known)?;
                intent.via.push(intent.cursor);
            }
            (Action::OnSignal, Some(intent)) => intent.on_go ^= true,
            (Action::Undo, Some(intent)) if !intent.via.is_empty() => drop(intent.via.pop()),
            (Action::Undo, _) => drop(self.draft.pop()),
            (Action::Back, _) => (self.intent, self.is_adding) = (None, false),
            (Action::Signal, _) => self.order(vec![Input::Go]),
            (Action::Discipline, _) => {
                let all: Vec<Discipline> = Discipline::iter().collect();
                let next =
                    targets::cycle(&all, Some(self.discipline(first.identity.member, known)), true).unwrap_or_default();
                self.order(soldiers.iter().map(|soldier| Input::Discipline(soldier.identity.member, next)).collect());
            }
            (Action::SelectAll, _) => {
                self.selected = known.seen.standing().map(|soldier| soldier.identity.member).collect()
            }
            (Action::SelectMore, _) => self.is_adding = true,
            (Action::NextSoldier | Action::PreviousSoldier, _) => {
                let all: Vec<Member> = known.seen.standing().map(|soldier| soldier.identity.member).collect();
                let next = targets::cycle(&all, Some(first.identity.member), action == Action::NextSoldier);
                return self.select(next.ok_or(Refusal::Down)?, false, known);
            }
            _ => {}
        }
        Ok(())
    }

    /// Adds the selection, the standing orders and the preview to a scene.
    pub fn show(&self, known: Known<'_>, is_planning: bool, scene: &mut Scene) {
        let soldiers = self.soldiers(known);
        let handle = |soldier: &Soldier| Handle::Member(known.seen.side, soldier.identity.member);
        for soldier in known.seen.standing() {
            let member = soldier.identity.member;
            if let Some(task) = self.task(member, known).filter(|_| is_planning || soldiers.contains(&soldier)) {
                preview::sketch(task, soldier, known, scene);
            }
            if let Some((task, verb)) = self.drafted_task(member).and_then(|task| Some((task, Verb::of(task)?))) {
                scene.remarks.push((
                    handle(soldier),
                    format!("{}{}", verb.label(), if task.on_go { " on signal" } else { " ordered" }),
                ));
            }
        }
        scene.selected = soldiers.iter().map(|soldier| handle(soldier)).collect();
        scene.marks.extend(soldiers.iter().map(|soldier| Mark::Highlight(soldier.tile(), Wash::Selected)));
        let Some(first) = soldiers.first() else { return };
        match self.intent.clone().or(self.hover.map(Intent::at)) {
            Some(intent) => {
                preview::show(&intent, &soldiers, known, scene);
                let who = match soldiers.len() {
                    1 => known.level.name_in(known.seen, first.identity.member),
                    count => format!("{count} soldiers"),
                };
                let when = if intent.on_go { ", on the signal" } else { "" };
                scene.prompt = Some((format!("{who}: {}{when}", intent.verb(first, known).label()), Ink::Key));
                scene.is_quiet = is_planning;
            }
            None => {
                scene.panel = kit(first, known);
                scene
                    .panel
                    .1
                    .insert(1, (format!("{} fire", self.discipline(first.identity.member, known)), Ink::Faint));
            }
        }
        if self.is_adding {
            scene.prompt = Some(("Press the digit of the soldier to add".into(), Ink::Key));
        }
    }
}

/// A panel of what a soldier carries, with the key for each piece of gear.
pub(super) fn kit(soldier: &Soldier, known: Known<'_>) -> (String, Vec<(String, Ink)>) {
    let class = known.rules.class(soldier.identity.class);
    let weapon = class
        .weapon
        .as_ref()
        .map_or("unarmed".into(), |weapon| format!("{}, range {}", words::spoken(&weapon.name), weapon.reach));
    let gear = GearKind::iter().filter(|kind| soldier.arms.carried(*kind) > 0).map(|kind| {
        let key = known.keymap.name(Action::Order(Verb::Gear(kind)));
        (format!("{} x{} ({key})", Verb::Gear(kind).label(), soldier.arms.carried(kind)), Ink::Text)
    });
    (words::spoken(&class.name), [(weapon, Ink::Text)].into_iter().chain(gear).collect())
}
