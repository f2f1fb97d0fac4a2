//! What a soldier is made of. Every soldier has every component, so that all of them share one archetype.

use serde::{Deserialize, Serialize};
use strum::EnumCount;

use super::rules::{Class, ClassId, GearKind};
use super::{ContactId, Member, Pace, PerSide, Side, SoldierId, Tick};
use crate::grid::{Angle, Direction, Point, Tile};

/// Suppression and morale are kept in tenths of a point, so that a rate a second is a whole number a tick.
pub const FULL_NERVE: u32 = 1000;

/// Who a soldier is. It never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Identity {
    /// Their side.
    pub side: Side,
    /// Their number within it.
    pub member: Member,
    /// Their class.
    pub class: ClassId,
}

/// Where a soldier is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Body {
    /// The tile held. A step claims its tile as it begins, and `position` follows.
    pub tile: Tile,
    /// The exact position.
    pub position: Point,
    /// How far `position` moved in the last tick.
    pub velocity: Point,
    /// The way they look.
    pub facing: Angle,
}

impl Body {
    /// Whether they moved in the last tick.
    pub fn is_moving(&self) -> bool {
        self.velocity != Point::ZERO
    }
}

/// Whether a soldier is in the fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Condition {
    /// They are.
    Standing,
    /// Bleeding out; a medic can revive them.
    Downed,
    /// Past help.
    Dead,
    /// No longer on the map: they changed sides, and are someone else now.
    Gone,
}

/// How hurt a soldier is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Health {
    /// Health left.
    pub points: u32,
    /// Whether they are in the fight.
    pub condition: Condition,
    /// When a downed soldier dies.
    pub dies_at: Tick,
}

impl Health {
    /// Whether they are dead or gone.
    pub fn is_past_help(&self) -> bool {
        matches!(self.condition, Condition::Dead | Condition::Gone)
    }

    /// Whether they are in the fight.
    pub fn is_standing(&self) -> bool {
        self.condition == Condition::Standing
    }
}

/// How a soldier is bearing up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Nerve {
    /// Up to [`FULL_NERVE`].
    pub suppression: u32,
    /// Up to [`FULL_NERVE`].
    pub morale: u32,
    /// Whether suppression has got the better of them.
    pub pinned: bool,
    /// Whether their head is down behind cover: they cannot aim, and cannot be hit from the front.
    pub ducked: bool,
    /// When they were last shot at, and from which bearing.
    pub shot_at: Option<(Tick, Angle)>,
}

/// What a soldier's hands are doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hands {
    /// Nothing.
    #[default]
    Idle,
    /// Aiming and firing, until the target falls or is lost.
    Attack(ContactId),
    /// Firing at a tile, until told otherwise.
    Suppress(Tile),
    /// Using gear on a tile.
    Use(GearKind, Tile),
    /// Working a door, the charge or a civilian.
    Interact(Tile),
    /// Keeping down.
    Duck,
}

/// A soldier's weapon and gear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Arms {
    /// What their hands are doing.
    pub hands: Hands,
    /// Ticks of aiming or work left before it takes effect.
    pub windup: Tick,
    /// Ticks of reloading left.
    pub reloading: Tick,
    /// Rounds in the magazine.
    pub rounds: u32,
    /// How many are left of each [`GearKind`].
    #[serde(deserialize_with = "padded")]
    pub kit: [u8; GearKind::COUNT],
    /// When they last fired.
    pub fired_at: Option<Tick>,
    /// The velocity that they expect of their target; without one, its last.
    pub lead: Option<Point>,
}

/// Reads a kit that was saved when there were fewer kinds of gear.
fn padded<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<[u8; GearKind::COUNT], D::Error> {
    let saved = Vec::<u8>::deserialize(deserializer)?;
    Ok(std::array::from_fn(|kind| saved.get(kind).copied().unwrap_or(0)))
}

impl Arms {
    /// How many are left of a kind of gear.
    pub fn carried(&self, kind: GearKind) -> u8 {
        self.kit[kind as usize]
    }

    /// Whether they fired in the last `ticks`.
    pub fn fired_within(&self, ticks: Tick, now: Tick) -> bool {
        self.fired_at.is_some_and(|fired| now - fired <= ticks)
    }
}

/// Where a soldier means to go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Course {
    /// Nowhere.
    #[default]
    Stay,
    /// To a tile, by a route.
    To(Tile),
    /// One step.
    Step(Direction),
    /// On in one direction, until something is in the way.
    Along(Direction),
}

/// How a soldier is moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Legs {
    /// Where to.
    pub course: Course,
    /// How fast.
    pub pace: Pace,
    /// The step under way.
    pub stride: Option<Stride>,
    /// Ticks spent waiting for the next tile.
    pub waited: Tick,
    /// Where to look when there is nothing to aim at.
    pub watch: Option<Angle>,
}

impl Legs {
    /// Whether they are running too hard to use their hands.
    pub fn is_sprinting(&self) -> bool {
        self.stride.is_some() && self.pace != Pace::Walk
    }

    /// Whether they stand still and mean to.
    pub fn is_at_rest(&self) -> bool {
        self.stride.is_none() && self.course == Course::Stay
    }
}

/// One step, in units of route cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stride {
    /// Which way.
    pub direction: Direction,
    /// The whole step.
    pub cost: u32,
    /// What is left of it.
    pub left: u32,
}

/// How near a guard is to raising the alarm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Awareness {
    /// Their side has raised the alarm, or began alert.
    #[default]
    Alert,
    /// They suspect nothing.
    Unaware,
    /// `?`: something has caught their eye, and at [`FULL_NERVE`] they are sure.
    Noticing(u32),
    /// `!`: they are on the radio, and the alarm goes up at this tick.
    Calling(Tick),
}

/// The tiles left of a soldier's route, last first.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Path {
    pub tiles: Vec<Tile>,
    /// The layout of the side's known map that it was planned on.
    pub layout: u32,
    /// Detours round other soldiers since the order was given.
    pub detours: u8,
}

/// What another side has of this soldier. Their own side cannot know it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Trace {
    pub contact: Option<ContactId>,
    /// Who has them in sight. That pair of eyes is tried first next time.
    pub watcher: Option<SoldierId>,
    /// No sound of theirs is placed again before this tick.
    pub quiet_until: Tick,
}

pub(super) type Traces = PerSide<Trace>;

/// All that a soldier's own side knows of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each component is documented")]
pub struct Soldier {
    pub identity: Identity,
    pub body: Body,
    pub health: Health,
    pub nerve: Nerve,
    pub arms: Arms,
    pub legs: Legs,
    pub awareness: Awareness,
}

impl Soldier {
    /// A soldier in full health and kit.
    pub fn fresh(identity: Identity, class: &Class, tile: Tile, facing: Angle) -> Self {
        let rounds = class.weapon.as_ref().map_or(0, |weapon| weapon.magazine);
        Self {
            identity,
            body: Body { tile, position: tile.into(), velocity: Point::ZERO, facing },
            health: Health { points: class.health, condition: Condition::Standing, dies_at: 0 },
            nerve: Nerve { suppression: 0, morale: FULL_NERVE, pinned: false, ducked: false, shot_at: None },
            arms: Arms {
                hands: Hands::Idle,
                windup: 0,
                reloading: 0,
                rounds,
                kit: class.kit,
                fired_at: None,
                lead: None,
            },
            legs: Legs::default(),
            awareness: Awareness::Alert,
        }
    }

    /// The tile that they hold, or lie on.
    pub fn tile(&self) -> Tile {
        self.body.tile
    }

    /// Whether they are in the fight.
    pub fn is_standing(&self) -> bool {
        self.health.is_standing()
    }
}
