//! An order in the making, and the tasks that it comes to.

use super::{Known, Verb, targets};
use crate::ai::Task;
use crate::grid::{Search, Tile, Visit};
use crate::sim::rules::GearKind;
use crate::sim::{Contact, Interaction, Member, Order, Pace, Refusal, Side, Soldier, Who};
use crate::tui::keys::Action;

/// How far Shift and an arrow move the cursor.
const LEAP: i32 = 5;

/// An order whose place is being chosen.
#[derive(Clone, Debug)]
pub struct Intent {
    /// None leaves it to whatever is under the cursor.
    pub verb: Option<Verb>,
    pub cursor: Tile,
    pub via: Vec<Tile>,
    pub on_go: bool,
}

impl Intent {
    pub fn at(cursor: Tile) -> Self {
        Self { verb: None, cursor, via: Vec::new(), on_go: false }
    }

    /// Moves the cursor, if the action is one that does.
    pub fn steer(&mut self, action: Action, soldier: &Soldier, known: Known<'_>) {
        let moved = match action {
            Action::Toward(way) => self.cursor.step(way),
            Action::Leap(way) => self.cursor.offset(way.delta().0 * LEAP, way.delta().1 * LEAP),
            Action::Next | Action::Previous => {
                let targets = targets::for_verb(self.verb, soldier, known);
                targets::cycle(&targets, Some(self.cursor), action == Action::Next).unwrap_or(self.cursor)
            }
            _ => self.cursor,
        };
        self.cursor = known.seen.map.size().clamp(moved);
    }

    /// The verb chosen, or else the obvious one for the tile.
    pub fn verb(&self, soldier: &Soldier, known: Known<'_>) -> Verb {
        let (Known { seen, rules, .. }, at) = (known, self.cursor);
        let is_legal = |order: Order| order.check(soldier, seen, rules).is_ok();
        let can_treat = soldier.arms.carried(GearKind::Medkit) > 0 && seen.patient_at(at, rules).is_some();
        match (self.verb, self.enemy(known), seen.interaction(soldier, at, rules)) {
            (Some(verb), ..) => verb,
            _ if !self.via.is_empty() => Verb::Move,
            (_, Some(enemy), _) if enemy.in_sight => Verb::Attack,
            (_, Some(_), _) if is_legal(Order::Suppress(at)) => Verb::Suppress,
            (_, _, Some(Interaction::PickUp | Interaction::Plant | Interaction::Talk)) => Verb::Interact,
            _ if can_treat => Verb::Gear(GearKind::Medkit),
            _ if at == soldier.tile() => Verb::Hold,
            _ => Verb::Move,
        }
    }

    /// The enemy under the cursor.
    pub fn enemy<'a>(&self, known: Known<'a>) -> Option<&'a Contact> {
        known.seen.enemies().filter(|enemy| enemy.tile == self.cursor).max_by_key(|enemy| enemy.in_sight)
    }

    /// A task for each of the soldiers who can carry the order out; or why the first cannot, if none can.
    pub fn tasks(&self, soldiers: &[&Soldier], known: Known<'_>) -> Result<Vec<(Member, Task)>, Refusal> {
        let verb = self.verb(soldiers.first().ok_or(Refusal::Down)?, known);
        let mut places = if verb.pace().is_some() { self.spread(soldiers, known) } else { Vec::new() }.into_iter();
        // Soldiers go looking for a line of fire only if none of those ordered has one.
        let may_move = !soldiers.iter().any(|soldier| self.check_shot(verb, soldier, known).is_ok());
        let attempts = soldiers.iter().map(|soldier| {
            match self.check_shot(verb, soldier, known) {
                Err(Refusal::OutOfRange | Refusal::NoLineOfFire) if may_move && self.cursor != soldier.tile() => {}
                verdict => verdict?,
            }
            let task = self.task(verb, places.next().unwrap_or(self.cursor), soldier, known)?;
            Ok((soldier.identity.member, Task { gear: verb.gear(), on_go: self.on_go, ..task }))
        });
        let (given, refused): (Vec<_>, Vec<_>) = attempts.partition(Result::is_ok);
        // One grenade, or one hand on a door, is enough.
        let most = if matches!(verb, Verb::Gear(_) | Verb::Interact) { 1 } else { usize::MAX };
        let mut tasks: Vec<_> =
            if given.is_empty() { refused } else { given }.into_iter().take(most).collect::<Result<_, _>>()?;
        // But a squad that is simply sent to an objective goes together.
        if let (Verb::Interact, None, &[(worker, _)]) = (verb, self.verb, &tasks[..]) {
            let escort = Task { on_go: self.on_go, ..Task::new(Task::FOLLOW).on(Who::Friend(worker)) };
            let others = soldiers.iter().map(|soldier| soldier.identity.member).filter(|other| *other != worker);
            tasks.extend(others.map(|other| (other, escort.clone())));
        }
        Ok(tasks)
    }

    /// Whether a soldier could carry out an order to fire from where they stand.
    pub fn check_shot(&self, verb: Verb, soldier: &Soldier, known: Known<'_>) -> Result<(), Refusal> {
        let order = match verb {
            Verb::Attack => Order::Attack(self.enemy(known).ok_or(Refusal::NoSuchTarget)?.id),
            Verb::Suppress => Order::Suppress(self.cursor),
            _ => return Ok(()),
        };
        order.check(soldier, known.seen, known.rules)
    }

    fn task(&self, verb: Verb, place: Tile, soldier: &Soldier, known: Known<'_>) -> Result<Task, Refusal> {
        let Known { seen, rules, .. } = known;
        let (task, check) = (Task::new(verb.word()), |order: Order| order.check(soldier, seen, rules));
        // They walk into range by themselves, so the order is tried as if they were there.
        let check_on_arrival = |order: Order| {
            let mut there = *soldier;
            there.body.tile = place;
            order.check(&there, seen, rules)
        };
        let friend = seen.standing().find(|friend| friend.tile() == place && friend.identity != soldier.identity);
        match verb {
            Verb::Move | Verb::Sprint | Verb::Advance | Verb::FallBack => {
                self.via.iter().chain([&place]).try_for_each(|tile| check(Order::Move(*tile, Pace::Walk)))?;
                Ok(Task { via: self.via.clone(), ..task.at(place) })
            }
            Verb::Hold if place == soldier.tile() => Ok(task),
            Verb::Hold | Verb::Suppress => Ok(task.at(place)),
            Verb::Attack => Ok(task.on(Who::Contact(self.enemy(known).ok_or(Refusal::NoSuchTarget)?.id))),
            Verb::Gear(kind) => {
                check_on_arrival(Order::Use(kind, place))?;
                let patient = seen.patient_at(place, rules).filter(|_| kind == GearKind::Medkit);
                Ok(Task { target: patient.map(|patient| Who::Friend(patient.identity.member)), ..task.at(place) })
            }
            Verb::Interact => {
                check_on_arrival(Order::Interact(place))?;
                let is_civilian =
                    |other: &&Contact| other.side == Side::Neutral && other.in_sight && other.tile == place;
                let civilian = seen.contacts.iter().find(is_civilian);
                Ok(Task { target: civilian.map(|civilian| Who::Contact(civilian.id)), ..task.at(place) })
            }
            Verb::Follow => Ok(task.on(Who::Friend(friend.ok_or(Refusal::NoSuchSoldier)?.identity.member))),
        }
    }

    /// A tile for each soldier: the cursor's for the first, and for the rest the best covered of those round it.
    fn spread(&self, soldiers: &[&Soldier], known: Known<'_>) -> Vec<Tile> {
        let map = &known.seen.map;
        let mut near = Vec::new();
        if soldiers.len() > 1 && map.costs().is_passable(self.cursor) {
            Search::default().flood(map.costs(), &[self.cursor], |tile, steps| {
                if !map.is_standing_room(tile) && tile != self.cursor {
                    return Visit::Skip;
                }
                near.push((tile, steps));
                if near.len() > 4 * soldiers.len() { Visit::Stop } else { Visit::Expand }
            });
        }
        let cover = |tile| targets::cover_at(tile, known).unwrap_or(0);
        near.sort_by_key(|(tile, steps)| (*tile != self.cursor, 30 * steps + 100 - cover(*tile)));
        near.into_iter().map(|(tile, _)| tile).collect()
    }
}
