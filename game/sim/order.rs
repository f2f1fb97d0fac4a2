//! What a side can tell its soldiers, and the one check that every order passes, whoever gave it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::rules::{ClassId, GearKind, Rules};
use super::{Condition, ContactId, Member, Observation, Soldier};
use crate::grid::{Angle, Direction, Point, SUBTILES, Tile};

/// How a soldier moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pace {
    /// Silently, and able to fire.
    #[default]
    Walk,
    /// Faster, but loud and unable to fire.
    Sprint,
    /// A sprint by the first route that comes to mind.
    Panic,
}

/// An order to one soldier. Legs and hands work independently: a new order replaces only one of its own kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// Go to a tile by the best route on the side's known map.
    Move(Tile, Pace),
    /// Take one step.
    Step(Direction, Pace),
    /// Keep going in a direction.
    Steer(Direction, Pace),
    /// Stop after the step under way.
    Halt,
    /// Look this way whenever there is nothing to aim at, until the next move.
    Face(Angle),
    /// Aim and fire until the target falls or is lost.
    Attack(ContactId),
    /// Lead the present target as if it had this velocity.
    Lead(Point),
    /// Keep firing at a tile, seen or not.
    Suppress(Tile),
    /// Stand still, and throw, place or use gear.
    Use(GearKind, Tile),
    /// Do what there is to do on or next to the soldier's tile: see [`Interaction`].
    Interact(Tile),
    /// Reload now.
    Reload,
    /// Keep down behind cover.
    Duck,
    /// Stop whatever the hands are doing.
    CeaseFire,
    /// Speak. The squad hears it by radio, and others within earshot.
    Say(Arc<str>),
    /// Tell someone nearby where their enemies were last seen. For civilians.
    Tell(ContactId),
}

/// Anything that a side can do in a tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    /// Give a soldier an order.
    Order(Member, Order),
    /// Spend supply on a soldier, who arrives at the base.
    Buy(ClassId),
    /// Give up.
    Surrender,
}

/// What [`Order::Interact`] does at a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "title_case")]
pub enum Interaction {
    /// Picks up the dropped charge.
    PickUp,
    /// Sets the carried charge at a site.
    Plant,
    /// Defuses the set charge.
    Defuse,
    /// Speaks to a civilian.
    Talk,
    /// Opens a door.
    Open,
    /// Shuts a door.
    Shut,
}

/// Why a command was refused, or came to nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Refusal {
    #[error("there is no such soldier")]
    NoSuchSoldier,
    #[error("the soldier is down")]
    Down,
    #[error("that is off the map")]
    OffMap,
    #[error("there is no way there")]
    Unreachable,
    #[error("the way is blocked")]
    Blocked,
    #[error("there is no such target")]
    NoSuchTarget,
    #[error("the target is not in sight")]
    NotInSight,
    #[error("that is out of range")]
    OutOfRange,
    #[error("there is no line of fire")]
    NoLineOfFire,
    #[error("the soldier has no weapon")]
    Unarmed,
    #[error("the magazine is full")]
    AlreadyLoaded,
    #[error("there is none left")]
    NoneLeft,
    #[error("there is nothing to do there")]
    NothingThere,
    #[error("there is no room there")]
    NoRoom,
    #[error("nobody moves that fast")]
    TooFast,
    #[error("that cannot be bought here")]
    NotForSale,
    #[error("there is not enough supply")]
    CannotAfford,
    #[error("the squad is at full strength")]
    SquadFull,
}

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Command {
    /// Whether this is legal. It reads only what the side knows, so a refusal gives nothing away.
    pub fn check(&self, seen: &Observation, rules: &Rules) -> Result<(), Refusal> {
        match self {
            Self::Order(member, order) => {
                order.check(seen.squad.get(member.index()).ok_or(Refusal::NoSuchSoldier)?, seen, rules)
            }
            Self::Buy(class) => {
                let price = rules.classes().find(|(id, _)| id == class).map_or(0, |(_, class)| class.price);
                require(
                    price > 0 && seen.mission.squad_limit > 0 && seen.mission.bases[seen.side].is_some(),
                    Refusal::NotForSale,
                )?;
                require(seen.standing().count() < seen.mission.squad_limit as usize, Refusal::SquadFull)?;
                require(seen.supply >= price, Refusal::CannotAfford)
            }
            Self::Surrender => require(seen.side.enemy().is_some(), Refusal::NothingThere),
        }
    }
}

impl Order {
    /// Whether `soldier` may do this, going by what their side knows.
    pub fn check(&self, soldier: &Soldier, seen: &Observation, rules: &Rules) -> Result<(), Refusal> {
        require(soldier.is_standing(), Refusal::Down)?;
        let (here, class) = (soldier.tile(), rules.class(soldier.identity.class));
        let weapon = class.weapon.as_ref().ok_or(Refusal::Unarmed);
        let on_map = |tile| require(seen.map.size().contains(tile), Refusal::OffMap);
        let contact = |id: &ContactId| seen.contacts.get(id.index()).ok_or(Refusal::NoSuchTarget);
        match self {
            Self::Move(to, _) => {
                on_map(*to).and_then(|()| require(seen.regions.connects(here, *to), Refusal::Unreachable))
            }
            Self::Step(way, _) | Self::Steer(way, _) => require(seen.map.slide(here, *way).is_some(), Refusal::Blocked),
            Self::Attack(target) => {
                let target = contact(target)?;
                require(target.condition == Condition::Standing, Refusal::NoSuchTarget)?;
                require(target.in_sight, Refusal::NotInSight)?;
                require(here.within(target.tile, weapon?.reach), Refusal::OutOfRange)?;
                require(seen.map.sight().line_is_clear(here, target.tile), Refusal::NoLineOfFire)
            }
            Self::Lead(velocity) => require(
                velocity.x.unsigned_abs().max(velocity.y.unsigned_abs()) <= 4 * SUBTILES as u32,
                Refusal::TooFast,
            ),
            Self::Suppress(at) => {
                on_map(*at)?;
                require(*at != here && here.within(*at, weapon?.reach), Refusal::OutOfRange)?;
                require(seen.map.fire().line_is_clear(here, *at), Refusal::NoLineOfFire)
            }
            Self::Use(kind, at) => on_map(*at).and_then(|()| check_use(*kind, *at, soldier, seen, rules)),
            Self::Interact(at) => {
                on_map(*at)?;
                require(here.steps(*at) <= 1, Refusal::OutOfRange)?;
                require(seen.interaction(soldier, *at, rules).is_some(), Refusal::NothingThere)
            }
            Self::Reload => require(soldier.arms.rounds < weapon?.magazine, Refusal::AlreadyLoaded),
            Self::Tell(listener) => {
                let listener = contact(listener)?;
                require(seen.side.enemy().is_none(), Refusal::NothingThere)?;
                require(listener.in_sight && here.within(listener.tile, rules.noise.earshot), Refusal::OutOfRange)
            }
            Self::Halt | Self::Face(_) | Self::Duck | Self::CeaseFire | Self::Say(_) => Ok(()),
        }
    }
}

fn check_use(kind: GearKind, at: Tile, soldier: &Soldier, seen: &Observation, rules: &Rules) -> Result<(), Refusal> {
    let gear = rules
        .class(soldier.identity.class)
        .gear(kind)
        .filter(|_| soldier.arms.carried(kind) > 0)
        .ok_or(Refusal::NoneLeft)?;
    require(soldier.tile().within(at, gear.range), Refusal::OutOfRange)?;
    require(seen.map.fire().line_is_clear(soldier.tile(), at), Refusal::NoLineOfFire)?;
    match kind {
        GearKind::Grenade | GearKind::Smoke | GearKind::Beacon => require(!seen.map.fire().blocks(at), Refusal::NoRoom),
        GearKind::Breach => require(rules.terrain(seen.map.terrain()[at]).broken.is_some(), Refusal::NothingThere),
        GearKind::Barricade => require(
            seen.map.is_standing_room(at) && !seen.is_taken(at) && !seen.mission.is_reserved(at),
            Refusal::NoRoom,
        ),
        GearKind::Medkit => require(seen.patient_at(at, rules).is_some(), Refusal::NothingThere),
    }
}
