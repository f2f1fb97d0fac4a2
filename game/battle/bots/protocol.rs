//! The messages. Observations and orders are the simulation's own types, so a bot knows and does what the AI does.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::grid::{Regions, Tile};
use crate::sim::rules::{Class, ClassId, GearKind, Rules, Terrain, TerrainId};
use crate::sim::{
    Beacon, Charge, Command, Contact, Lob, Map, MapPatch, Member, Mission, Observation, Order, Outcome, Percept,
    Refusal, Side, Soldier, Tick,
};

/// The version of the protocol. Adding a field or a percept does not raise it.
pub const PROTOCOL: u32 = 1;

/// What a bot is sent.
#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Message {
    Hello(Hello),
    Observation(Box<Sight>),
    End(Outcome),
}

/// The first message. It holds nothing that depends on the seed of the dice.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Hello {
    pub protocol: u32,
    pub side: Side,
    pub ticks_per_second: Tick,
    /// The starting terrain, a row at a time.
    pub map: Vec<Vec<TerrainId>>,
    #[serde(skip_deserializing)]
    pub terrain: Vec<TerrainCard>,
    #[serde(skip_deserializing)]
    pub classes: Vec<ClassCard>,
    /// The loop that the level gives each soldier.
    pub patrols: Vec<Vec<Tile>>,
    /// The text of each rules file, lowest first.
    pub rules: Vec<String>,
}

/// What most bots need of a terrain.
#[derive(Debug, Serialize)]
pub(super) struct TerrainCard {
    name: String,
    passable: bool,
    opaque: bool,
    cover: u32,
}

/// What most bots need of a class.
#[derive(Debug, Serialize)]
pub(super) struct ClassCard {
    name: String,
    health: u32,
    sight: u32,
    price: u32,
    reach: u32,
    magazine: u32,
    /// The range of each kind of gear.
    gear: BTreeMap<&'static str, u32>,
}

impl From<&Terrain> for TerrainCard {
    fn from(terrain: &Terrain) -> Self {
        Self { name: terrain.name.clone(), passable: terrain.cost > 0, opaque: terrain.opaque, cover: terrain.cover }
    }
}

impl From<&Class> for ClassCard {
    fn from(class: &Class) -> Self {
        let (reach, magazine) = class.weapon.as_ref().map_or((0, 0), |weapon| (weapon.reach, weapon.magazine));
        let kinds = <GearKind as strum::IntoEnumIterator>::iter();
        let gear = kinds.filter_map(|kind| Some((kind.into(), class.gear(kind)?.range))).collect();
        Self {
            name: class.name.clone(),
            health: class.health,
            sight: class.sight,
            price: class.price,
            reach,
            magazine,
            gear,
        }
    }
}

/// The answer to [`Hello`].
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Ready {
    pub protocol: u32,
    /// Ticks from one observation to the next; 1 if none.
    pub interval: Option<Tick>,
}

/// An [`Observation`], with its map as a patch and the percepts of every tick since the last.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Sight {
    pub tick: Tick,
    squad: Vec<Soldier>,
    contacts: Vec<Contact>,
    changes: Option<MapPatch>,
    layout: u32,
    lobs: Vec<Lob>,
    beacons: Vec<Beacon>,
    mission: Mission,
    charge: Option<Charge>,
    supply: u32,
    alarm: bool,
    percepts: Vec<Percept>,
    #[serde(skip_deserializing)]
    refused: Vec<Refused>,
}

/// An illegal order of the last answer.
#[derive(Debug, Serialize)]
pub(super) struct Refused {
    /// Its place in the list.
    pub index: usize,
    pub reason: Refusal,
    pub message: String,
}

impl Sight {
    /// What to send a bot that has been told of the map `known`.
    pub fn of(seen: &Observation, known: &Map, percepts: Vec<Percept>, refused: Vec<Refused>) -> Self {
        let Observation { tick, map, layout, squad, contacts, lobs, beacons, mission, charge, supply, alarm, .. } =
            seen.clone();
        let changes = (map.version() != known.version()).then(|| map.patch_from(known));
        Self {
            tick,
            squad,
            contacts,
            changes,
            layout,
            lobs,
            beacons,
            mission,
            charge,
            supply,
            alarm,
            percepts,
            refused,
        }
    }

    /// The observation again, given the map and the mesh of the one before. Returns `None` if the patch does not fit.
    pub fn into_observation(self, side: Side, ground: (Arc<Map>, Arc<Regions>), rules: &Rules) -> Option<Observation> {
        let Self {
            tick,
            squad,
            contacts,
            changes,
            layout,
            lobs,
            beacons,
            mission,
            charge,
            supply,
            alarm,
            percepts,
            ..
        } = self;
        let (mut map, mut regions) = ground;
        if let Some(patch) = changes {
            let was_passable = map.costs().passable().clone();
            Arc::make_mut(&mut map).apply(&patch, rules)?;
            if *map.costs().passable() != was_passable {
                regions = Arc::new(Regions::of(map.costs()));
            }
        }
        Some(Observation {
            side,
            tick,
            map,
            regions,
            freed: None,
            layout,
            squad,
            contacts,
            lobs,
            beacons,
            mission,
            charge,
            supply,
            alarm,
            percepts,
        })
    }
}

/// The answer to a [`Sight`].
#[derive(Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Answer {
    pub tick: Tick,
    pub orders: Vec<Directive>,
}

/// A command, a reason, or both.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Directive {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unit: Option<Member>,
    #[serde(skip_serializing_if = "Option::is_none")]
    order: Option<Order>,
    #[serde(skip_serializing_if = "Option::is_none")]
    buy: Option<ClassId>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    surrender: bool,
    /// What the log calls the decision; by default, the command.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub what: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub why: Option<String>,
}

impl Directive {
    /// A decision that needs no command.
    pub fn explaining(unit: Option<Member>, what: String, why: String) -> Self {
        Self { unit, what: Some(what), why: Some(why), ..Self::default() }
    }

    pub fn command(&self) -> Result<Option<Command>, &'static str> {
        match (self.unit, &self.order, self.buy, self.surrender) {
            (Some(member), Some(order), None, false) => Ok(Some(Command::Order(member, order.clone()))),
            (None, None, Some(class), false) => Ok(Some(Command::Buy(class))),
            (None, None, None, true) => Ok(Some(Command::Surrender)),
            (_, None, None, false) if self.what.is_some() && self.why.is_some() => Ok(None),
            _ => Err("each of `orders` needs `unit` and `order`, or `buy`, or `surrender`, or `what` and `why`"),
        }
    }
}

impl From<Command> for Directive {
    fn from(command: Command) -> Self {
        match command {
            Command::Order(member, order) => Self { unit: Some(member), order: Some(order), ..Self::default() },
            Command::Buy(class) => Self { buy: Some(class), ..Self::default() },
            Command::Surrender => Self { surrender: true, ..Self::default() },
        }
    }
}

/// A message as a line.
pub(super) fn line(message: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(message).expect("a message is plain data");
    line.push(b'\n');
    line
}
