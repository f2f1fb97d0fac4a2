//! Steering one soldier. Keys set what is wanted, and each tick turns that into orders, so presses never queue.

use strum::IntoEnumIterator;

use super::commander::kit;
use super::{Intent, Known, Verb, describe, preview, targets};
use crate::battle::live::Handle;
use crate::grid::{Direction, Tile};
use crate::sim::rules::GearKind;
use crate::sim::{ContactId, Course, Hands, Member, Order, Pace, Refusal, Soldier, TICKS_PER_SECOND, Tick};
use crate::tui::Clock;
use crate::tui::field::{Mark, Scene};
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Shown};
use crate::tui::theme::{Ink, Wash};

/// A lost target is still faced for this long.
const VIGIL: Tick = 2 * TICKS_PER_SECOND;

/// Something done on the turn clock. Time runs until it is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// Until the legs are at rest.
    Walk,
    /// Until a round leaves.
    Shoot,
    /// Until the hands are free.
    Work,
    /// Half a second.
    Wait,
}

impl Deed {
    pub fn is_over(self, soldier: &Soldier, began: Tick, now: Tick) -> bool {
        let is_done = match self {
            Self::Walk => {
                let is_turning = soldier.arms.hands == Hands::Idle
                    && soldier.legs.watch.is_some_and(|way| way != soldier.body.facing);
                soldier.legs.is_at_rest() && !is_turning
            }
            Self::Shoot => {
                soldier.arms.fired_at == Some(now) || soldier.arms.hands == Hands::Idle || soldier.nerve.ducked
            }
            Self::Work => {
                soldier.arms.reloading == 0 && !matches!(soldier.arms.hands, Hands::Use(..) | Hands::Interact(_))
            }
            Self::Wait => now - began >= TICKS_PER_SECOND / 2,
        };
        is_done || now - began >= 5 * TICKS_PER_SECOND
    }
}

pub struct Pilot {
    pub member: Member,
    /// Set while a throw or free fire is being aimed.
    pub intent: Option<Intent>,
    lock: Option<ContactId>,
    is_firing: bool,
    pace: Pace,
    /// The latest wish for each, until the next tick sends it.
    legs: Option<Order>,
    hands: Option<Order>,
}

impl Pilot {
    pub fn new(member: Member, known: Known<'_>) -> Self {
        let (legs, hands) = (Some(Order::Halt), Some(Order::CeaseFire));
        let mut pilot = Self { member, intent: None, lock: None, is_firing: false, pace: Pace::Walk, legs, hands };
        pilot.keep_lock(known);
        pilot
    }

    pub fn soldier<'a>(&self, known: Known<'a>) -> &'a Soldier {
        known.seen.friend(self.member)
    }

    fn check(&self, order: &Order, known: Known<'_>) -> Result<(), Refusal> {
        order.check(self.soldier(known), known.seen, known.rules)
    }

    /// The enemies who can be shot, nearest first.
    fn marks(&self, known: Known<'_>) -> Vec<ContactId> {
        let mut enemies: Vec<_> =
            known.seen.enemies().filter(|enemy| self.check(&Order::Attack(enemy.id), known).is_ok()).collect();
        enemies.sort_by_key(|enemy| self.soldier(known).tile().distance_squared(enemy.tile));
        enemies.into_iter().map(|enemy| enemy.id).collect()
    }

    /// Moves the lock on from a target who has fallen or cannot be shot. Call it on each new frame.
    pub fn keep_lock(&mut self, known: Known<'_>) {
        let marks = self.marks(known);
        let held = self.lock.filter(|lock| known.seen.contact(*lock).is_standing());
        self.lock = held.filter(|lock| marks.contains(lock)).or(marks.first().copied()).or(held);
        self.is_firing &= self.lock.is_some();
    }

    /// The orders for the next tick.
    pub fn orders(&mut self, known: Known<'_>) -> Vec<Order> {
        let soldier = self.soldier(known);
        let is_free = self.hands.is_none() && matches!(soldier.arms.hands, Hands::Idle | Hands::Attack(_));
        let attack = self.lock.filter(|_| self.is_firing && is_free).map(Order::Attack);
        let is_watched = |lock: &ContactId| {
            let enemy = known.seen.contact(*lock);
            known.seen.tick - enemy.sensed_at <= VIGIL
                && known.seen.map.sight().line_is_clear(soldier.tile(), enemy.tile)
        };
        let face =
            self.lock.filter(is_watched).map(|lock| Order::Face(soldier.tile().bearing(known.seen.contact(lock).tile)));
        let legs = self.legs.take().map(|order| match order {
            // Walking into a wall stops you, and turns you towards it.
            Order::Step(way, _) | Order::Steer(way, _) if self.check(&order, known).is_err() => {
                vec![Order::Halt, Order::Face(way.into())]
            }
            order => vec![order],
        });
        let orders = legs.into_iter().flatten().chain(face).chain(self.hands.take()).chain(attack);
        orders.filter(|order| self.check(order, known).is_ok()).collect()
    }

    /// Stops walking when the clock changes, since a direction means something else on each.
    pub fn halt(&mut self) {
        self.legs = Some(Order::Halt);
    }

    pub fn commands(&self, known: Known<'_>, clock: Clock) -> Vec<Command> {
        let (soldier, arrows) = (self.soldier(known), Direction::ALL.map(Action::Toward));
        let previous = Command::new(Action::Previous, "previous", "the target before", Shown::Help);
        if let Some(intent) = &self.intent {
            return vec![
                Command::new(Action::Confirm, intent.verb(soldier, known).label(), "do it", Shown::Bar),
                Command::back("cancel"),
                Command::family(arrows, "aim", "", Shown::Bar),
                Command::family(Direction::ALL.map(Action::Leap), "leap", "move the cursor five tiles", Shown::Help),
                Command::new(Action::Next, "next", "jump to a target", Shown::Bar),
                previous,
            ];
        }
        let (fire, about_fire, stop, about_stop) = match clock {
            Clock::Turns => ("fire", "one shot at the locked target", "wait", "let half a second pass"),
            Clock::Realtime => (
                if self.is_firing { "cease" } else { "fire" },
                "fire at the locked target, or cease",
                "stop",
                "stand still",
            ),
        };
        let mut commands = vec![
            Command::family(arrows, "move", "Home, End, PgUp and PgDn are the diagonals", Shown::Bar),
            Command::new(Action::Stop, stop, about_stop, Shown::MenuAndBar),
            Command::new(Action::Confirm, fire, about_fire, Shown::Bar),
            Command::new(Action::Order(Verb::Attack), fire, about_fire, Shown::Help),
            Command::new(Action::Next, "target", "lock on to the next enemy", Shown::Bar),
            previous,
            Command::new(Action::Order(Verb::Suppress), "aim freely", "keep firing at any tile", Shown::Menu),
        ];
        let gear = GearKind::iter().filter(|kind| soldier.arms.carried(*kind) > 0).map(Verb::Gear);
        commands.extend(gear.chain([Verb::Interact]).map(|verb| verb.command(Shown::Menu)));
        let pace = if self.pace == Pace::Walk { "sprint" } else { "walk" };
        commands.extend([
            Command::new(
                Action::Order(Verb::Sprint),
                pace,
                "sprinting is fast, but loud and unable to fire",
                Shown::Menu,
            ),
            Command::new(Action::Reload, "reload", "", Shown::Menu),
            Command::new(Action::Duck, "duck", "keep down behind cover", Shown::Menu),
            Command::new(Action::CeaseFire, "cease fire", "", Shown::Menu),
        ]);
        commands
    }

    /// Carries out one of [`Self::commands`]. Returns the deed that it begins, if any.
    pub fn act(&mut self, action: Action, known: Known<'_>, clock: Clock) -> Result<Option<Deed>, Refusal> {
        let soldier = self.soldier(known);
        match (action, &mut self.intent) {
            (Action::Confirm, Some(Intent { verb, cursor, .. })) => {
                let (verb, at) = (*verb, *cursor);
                return self.work_at(verb, at, known);
            }
            (Action::Back, intent) => *intent = None,
            (_, Some(intent)) => intent.steer(action, soldier, known),
            (Action::Toward(way), _) => {
                // On the turn clock a shot is one deed, and a step another.
                if clock == Clock::Turns && (self.is_firing || matches!(soldier.arms.hands, Hands::Suppress(_))) {
                    (self.is_firing, self.hands) = (false, Some(Order::CeaseFire));
                }
                self.legs = Some(if clock == Clock::Turns { Order::Step } else { Order::Steer }(way, self.pace));
                return Ok(Some(Deed::Walk));
            }
            (Action::Stop, _) => {
                self.halt();
                return Ok(Some(Deed::Wait));
            }
            (Action::Confirm | Action::Order(Verb::Attack), _) if clock == Clock::Turns || !self.is_firing => {
                return self.fire_at(self.lock.ok_or(Refusal::NoSuchTarget)?, known, clock);
            }
            (Action::Confirm | Action::Order(Verb::Attack) | Action::CeaseFire, _) => {
                (self.is_firing, self.hands) = (false, Some(Order::CeaseFire));
            }
            (Action::Next | Action::Previous, _) => {
                let next = targets::cycle(&self.marks(known), self.lock, action == Action::Next);
                self.lock = Some(next.ok_or(Refusal::NoSuchTarget)?);
            }
            (Action::Order(Verb::Sprint), _) => {
                self.pace = if self.pace == Pace::Walk { Pace::Sprint } else { Pace::Walk };
                self.legs = self.heading(known).map(|way| Order::Steer(way, self.pace)).or(self.legs.take());
            }
            (Action::Order(verb), _) => {
                let is_weapon = matches!(verb, Verb::Suppress | Verb::Gear(GearKind::Grenade | GearKind::Smoke));
                let locked = self.lock.filter(|_| is_weapon).map(|lock| known.seen.contact(lock).tile);
                let near = targets::for_verb(Some(verb), soldier, known)
                    .into_iter()
                    .find(|at| self.check(&work(Some(verb), *at), known).is_ok());
                let ahead = known.seen.map.size().clamp(soldier.tile().step(soldier.body.facing.direction()));
                self.intent = Some(Intent { verb: Some(verb), ..Intent::at(locked.or(near).unwrap_or(ahead)) });
            }
            (Action::Reload, _) => return self.set_hands(Order::Reload, Deed::Work, known),
            (Action::Duck, _) => {
                self.halt();
                return self.set_hands(Order::Duck, Deed::Wait, known);
            }
            _ => {}
        }
        Ok(None)
    }

    /// A click: fire on an enemy, or else walk there.
    pub fn click(&mut self, tile: Tile, known: Known<'_>, clock: Clock) -> Result<Option<Deed>, Refusal> {
        if let Some(verb) = self.intent.as_ref().map(|intent| intent.verb) {
            return self.work_at(verb, tile, known);
        }
        if let Some(enemy) = Intent::at(tile).enemy(known).filter(|enemy| enemy.in_sight) {
            return self.fire_at(enemy.id, known, clock);
        }
        self.check(&Order::Move(tile, self.pace), known)?;
        self.legs = Some(Order::Move(tile, self.pace));
        Ok(Some(Deed::Walk))
    }

    /// Uses gear or a door at a tile, or fires at it.
    pub fn work_at(&mut self, verb: Option<Verb>, at: Tile, known: Known<'_>) -> Result<Option<Deed>, Refusal> {
        let order = work(verb, at);
        let deed = if matches!(order, Order::Suppress(_)) { Deed::Shoot } else { Deed::Work };
        self.set_hands(order, deed, known).inspect(|_| self.intent = None)
    }

    fn fire_at(&mut self, enemy: ContactId, known: Known<'_>, clock: Clock) -> Result<Option<Deed>, Refusal> {
        // In real time, fire may be left on for a target who is about to show again.
        if clock == Clock::Turns {
            self.check(&Order::Attack(enemy), known)?;
        }
        (self.lock, self.is_firing, self.hands) = (Some(enemy), true, Some(Order::Attack(enemy)));
        Ok(Some(Deed::Shoot))
    }

    fn set_hands(&mut self, order: Order, deed: Deed, known: Known<'_>) -> Result<Option<Deed>, Refusal> {
        self.check(&order, known)?;
        self.is_firing &= !matches!(order, Order::Suppress(_) | Order::Duck);
        self.hands = Some(order);
        Ok(Some(deed))
    }

    /// The way that they are being steered, even if no tick has passed since the key.
    fn heading(&self, known: Known<'_>) -> Option<Direction> {
        match (&self.legs, self.soldier(known).legs.course) {
            (Some(Order::Steer(way, _)), _) => Some(*way),
            (None, Course::Along(way)) => Some(way),
            _ => None,
        }
    }

    pub fn show(&self, known: Known<'_>, scene: &mut Scene) {
        let (soldier, glyphs) = (self.soldier(known), known.theme.glyphs());
        let handle = Handle::Member(known.seen.side, self.member);
        scene.selected = vec![handle];
        scene.marks.push(Mark::Highlight(soldier.tile(), Wash::Selected));
        if let Some(way) = self.heading(known) {
            scene.marks.push(Mark::Stipple(soldier.tile().step(way), glyphs.step, Ink::Route));
            if self.lock.is_none_or(|lock| !known.seen.contact(lock).in_sight) {
                scene.marks.push(Mark::Beside(soldier.tile(), glyphs.arrows[way as usize]));
            }
        }
        if !soldier.nerve.pinned && soldier.arms.reloading == 0 {
            let doing = match soldier.arms.hands {
                Hands::Use(..) | Hands::Interact(_) => ", working",
                Hands::Duck => ", ducking",
                Hands::Suppress(_) => ", firing",
                _ if self.is_firing => ", firing",
                _ if self.pace != Pace::Walk => ", sprinting",
                _ => "",
            };
            scene.remarks.push((handle, format!("you{doing}")));
        }
        scene.panel = kit(soldier, known);
        let locked =
            self.lock.and_then(|lock| Some((known.seen.contact(lock), known.frame.figure(Handle::Contact(lock))?)));
        if let Some(intent) = &self.intent {
            preview::show(intent, &[soldier], known, scene);
            let verdict = self.check(&work(intent.verb, intent.cursor), known);
            scene.marks.extend(verdict.is_err().then_some(Mark::Cursor(intent.cursor, false)));
            scene.prompt = Some((format!("Aim: {}", intent.verb(soldier, known).label()), Ink::Key));
            scene.is_quiet = true;
        } else if let Some((enemy, figure)) = locked.filter(|(enemy, _)| enemy.in_sight) {
            let gear = std::mem::replace(
                &mut scene.panel,
                ("target".into(), vec![describe(figure, known.frame, known.level)]),
            )
            .1;
            scene.marks.push(Mark::Highlight(enemy.tile, Wash::Locked));
            preview::shot(soldier, enemy, known, scene);
            scene.panel.1.extend(gear.into_iter().skip(1));
        }
    }
}

fn work(verb: Option<Verb>, at: Tile) -> Order {
    match verb {
        Some(Verb::Gear(kind)) => Order::Use(kind, at),
        Some(Verb::Interact) => Order::Interact(at),
        _ => Order::Suppress(at),
    }
}
