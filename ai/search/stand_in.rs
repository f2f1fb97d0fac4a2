//! Stand-ins: the few plain scripts that imagined soldiers follow. They give ordinary orders from their own side's
//! observation, and cost a small part of what a brain would.

use super::Question;
use super::scene::Scene;
use crate::ai::Task;
use crate::ai::script::Word;
use crate::ai::tactics::weaving_step;
use crate::grid::{Direction, Tile};
use crate::sim::rules::{GearKind, Rules};
use crate::sim::{Aim, Contact, ContactId, Course, Hands, Observation, Order, Pace, Soldier, Tick};

/// Ticks between looking for a target while there is none, and between second thoughts of any other kind.
const GLANCE: Tick = 3;
const RETHINK: Tick = 10;
/// How long a head stays down.
const KEEP_DOWN: Tick = 12;
/// Ticks before a grenade is noticed.
const STARTLE: Tick = 4;
/// How much better a new target must be than the one already aimed at.
const LOYALTY: u32 = 150;

/// What an imagined soldier does. All but those that need the hands shoot whenever they can.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Script {
    Stand,
    /// Stand, and fire at whoever is on a tile.
    Attack(Tile),
    Go(Tile, Pace),
    /// Walk at the nearest enemy.
    Charge,
    KeepDown,
    Weave,
    Suppress(Tile),
    /// Get within range, and use gear.
    Use(GearKind, Tile),
}

impl Scene {
    /// The script that stands in for a task. One that look-ahead does not know is taken as standing and firing.
    pub fn script_for(&self, task: &Task, question: &Question<'_>) -> Script {
        const KEEP_DOWN: Word = Word::of("keep_down");
        const WEAVE: Word = Word::of("weave");
        let place = task.target.map(|who| question.place_of(who)).or(task.place);
        match (task.verb, place, task.gear) {
            (Task::MOVE | Task::ADVANCE, Some(place), _) => Script::Go(place, Pace::Walk),
            (Task::SPRINT | Task::FALL_BACK, Some(place), _) => Script::Go(place, Pace::Sprint),
            (Task::ATTACK, Some(place), _) => Script::Attack(place),
            (Task::SUPPRESS, Some(place), _) => Script::Suppress(place),
            (Task::USE, Some(place), Some(gear)) => Script::Use(gear, place),
            (KEEP_DOWN, ..) => Script::KeepDown,
            (WEAVE, ..) => Script::Weave,
            _ => Script::Stand,
        }
    }
}

/// One imagined soldier at one tick.
pub(super) struct StandIn<'a> {
    pub soldier: &'a Soldier,
    pub seen: &'a Observation,
    pub rules: &'a Rules,
    /// Ticks since their script began.
    pub elapsed: Tick,
}

impl StandIn<'_> {
    /// Gives this tick's orders. A script that is over becomes [`Script::Stand`].
    pub fn act(&self, script: &mut Script, mut give: impl FnMut(Order)) {
        let (soldier, is_starting) = (self.soldier, self.elapsed == 0);
        if let Some(bolt_hole) = self.bolt_hole() {
            *script = Script::Go(bolt_hole, Pace::Sprint);
            return give(Order::Move(bolt_hole, Pace::Sprint));
        }
        let phase = self.elapsed + Tick::from(soldier.identity.member.0);
        let rethinks = is_starting || phase.is_multiple_of(RETHINK);
        let is_rooted = !matches!(script, Script::Go(..) | Script::Charge | Script::Weave | Script::Use(..));
        if is_starting && is_rooted && soldier.legs.course != Course::Stay {
            give(Order::Halt);
        }
        match *script {
            Script::Go(goal, pace) if is_starting => give(Order::Move(goal, pace)),
            Script::Charge if rethinks => give(self.nearest_enemy().map_or(Order::Halt, |enemy| self.close_on(enemy))),
            Script::Weave => {
                let way = self.nearest_enemy().and_then(|enemy| weaving_step(soldier, enemy.tile, self.seen, |_| true));
                way.filter(|way| soldier.legs.course != Course::Along(*way))
                    .into_iter()
                    .for_each(|way| give(Order::Steer(way, Pace::Walk)));
            }
            Script::Attack(tile) if is_starting => {
                let target = self.seen.enemies().find(|enemy| enemy.tile == tile && self.chance_on(enemy).is_some());
                if let Some(target) = target {
                    return give(Order::Attack(target.id));
                }
            }
            Script::Attack(_) if soldier.arms.hands != Hands::Idle => return,
            Script::KeepDown if is_starting => return give(Order::Duck),
            Script::KeepDown if self.elapsed < KEEP_DOWN => return,
            Script::KeepDown => {
                *script = Script::Stand;
                give(Order::CeaseFire);
            }
            Script::Suppress(at) if is_starting => return give(Order::Suppress(at)),
            Script::Suppress(_) if soldier.arms.hands != Hands::Idle => return,
            Script::Use(kind, at) if soldier.arms.hands == Hands::Use(kind, at) => return *script = Script::Stand,
            Script::Use(kind, at) if Order::Use(kind, at).check(soldier, self.seen, self.rules).is_ok() => {
                return give(Order::Use(kind, at));
            }
            Script::Use(_, at) if is_starting => give(Order::Move(at, Pace::Walk)),
            _ => {}
        }
        let looks = match soldier.arms.hands {
            Hands::Use(..) => false,
            Hands::Idle => is_starting || phase.is_multiple_of(GLANCE),
            Hands::Attack(_) => rethinks && !is_starting,
            _ => true,
        };
        if looks && !soldier.legs.is_sprinting() {
            self.take_aim(give);
        }
    }

    fn take_aim(&self, mut give: impl FnMut(Order)) {
        let soldier = self.soldier;
        let appeal = |enemy: &Contact| {
            let loyalty = if soldier.arms.hands == Hands::Attack(enemy.id) { LOYALTY } else { 100 };
            Some((1 + self.chance_on(enemy)?) * loyalty * 100 / (50 + u32::from(enemy.health)))
        };
        let best: Option<(u32, ContactId)> =
            self.seen.enemies().filter_map(|enemy| Some((appeal(enemy)?, enemy.id))).max();
        match best {
            Some((_, target)) if soldier.arms.hands != Hands::Attack(target) => give(Order::Attack(target)),
            None if soldier.legs.watch.is_none()
                && let Some(enemy) = self.nearest_enemy() =>
            {
                give(Order::Face(soldier.tile().bearing(enemy.tile)))
            }
            _ => {}
        }
    }

    /// The chance of a steady shot at an enemy, if there is one to be had.
    fn chance_on(&self, enemy: &Contact) -> Option<u32> {
        let (weapon, from) = (self.rules.class(self.soldier.identity.class).weapon.as_ref()?, self.soldier.tile());
        enemy
            .in_sight
            .then(|| Aim::steady(weapon, from, enemy.tile, enemy.ducked).chance(&self.seen.map, self.rules))?
    }

    fn nearest_enemy(&self) -> Option<&Contact> {
        self.seen.enemies().min_by_key(|enemy| enemy.tile.distance_squared(self.soldier.tile()))
    }

    fn close_on(&self, enemy: &Contact) -> Order {
        if self.soldier.tile().within(enemy.tile, 2) { Order::Halt } else { Order::Move(enemy.tile, Pace::Walk) }
    }

    /// Where to run from a grenade that has just been noticed.
    fn bolt_hole(&self) -> Option<Tile> {
        let (here, map) = (self.soldier.tile(), &self.seen.map);
        let lob =
            self.seen.lobs.iter().find(|lob| lob.thrown_at + STARTLE <= self.seen.tick && lob.endangers(here, map))?;
        let is_running_clear = matches!(self.soldier.legs.course, Course::To(goal) if !lob.endangers(goal, map));
        let run = |way: Direction| {
            (0..=lob.radius).fold(here, |tile, _| map.slide(tile, way).map_or(tile, |way| tile.step(way)))
        };
        Direction::ALL
            .into_iter()
            .filter(|_| !is_running_clear)
            .map(run)
            .filter(|tile| !lob.endangers(*tile, map))
            .max_by_key(|tile| tile.distance_squared(lob.to))
    }
}
