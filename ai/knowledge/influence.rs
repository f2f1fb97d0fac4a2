//! Influence maps over the regions of the navigation mesh, so that influence falls off along walkable distance and
//! never passes through a wall.
//!
//! Only the sources are kept, a value a region. A reading is their sum over the region's neighbourhood, whose
//! weights are worked out once for each layout of the map: `1 - (walk / REACH)²`, and nothing beyond that.

use std::cell::OnceCell;

use serde::{Deserialize, Serialize};

use super::Threat;
use crate::grid::{RegionId, Regions, Tile};
use crate::sim::rules::Rules;
use crate::sim::{ObjectiveKind, Observation, TICKS_PER_SECOND, Tick};

/// The walking distance at which influence has faded to nothing.
const REACH: f32 = 18.0;
/// How long a casualty is held against a place.
const MOURNING: Tick = 60 * TICKS_PER_SECOND;

/// The layers that have sources. Tension, the front line and weak spots derive from the first two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// The side's own soldiers: 1 for each in full health.
    Friendly,
    /// Known enemies, by health and confidence.
    Hostile,
    /// Where the side's soldiers have lately fallen.
    Casualties,
    /// Objectives: 1 for each that is still to be won, and a half for each held.
    Resources,
}

/// One side's influence maps.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Influence {
    /// By region, then by layer.
    sources: Vec<[f32; 4]>,
    casualties: Vec<(Tile, Tick)>,
    layout: u32,
    #[serde(skip)]
    readings: OnceCell<Vec<Reading>>,
}

/// What has been worked out about one region.
#[derive(Clone, Debug, Default)]
struct Reading {
    neighbourhood: OnceCell<Neighbourhood>,
    /// Every layer's value, until the sources change.
    layers: OnceCell<[f32; 4]>,
}

impl Influence {
    pub(super) fn note_casualty(&mut self, tile: Tile, now: Tick) {
        self.casualties.push((tile, now));
    }

    pub(super) fn is_outdated(&self, seen: &Observation) -> bool {
        self.layout != seen.layout || self.sources.len() != seen.regions.all().len()
    }

    pub(super) fn update(&mut self, seen: &Observation, threats: &[Threat], rules: &Rules) {
        if self.is_outdated(seen) {
            (self.layout, self.readings) = (seen.layout, OnceCell::new());
        }
        self.readings.get_mut().into_iter().flatten().for_each(|reading| reading.layers = OnceCell::new());
        self.sources.clear();
        self.sources.resize(seen.regions.all().len(), [0.0; 4]);
        self.casualties.retain(|(_, then)| seen.tick - then < MOURNING);
        let mut add = |tile: Tile, layer: Layer, amount: f32| {
            if let Some(region) = seen.regions.at(tile) {
                self.sources[region][layer as usize] += amount;
            }
        };
        for soldier in seen.standing() {
            let class = rules.class(soldier.identity.class);
            add(
                soldier.tile(),
                Layer::Friendly,
                strength(class.weapon.is_some(), soldier.health.points as f32 / class.health as f32),
            );
        }
        for threat in threats {
            let health = f32::from(seen.contact(threat.id).health) / 100.0;
            add(
                threat.tile,
                Layer::Hostile,
                threat.confidence * strength(rules.class(threat.class).weapon.is_some(), health),
            );
        }
        for (tile, then) in &self.casualties {
            add(*tile, Layer::Casualties, 1.0 - (seen.tick - then) as f32 / MOURNING as f32);
        }
        for objective in &seen.mission.objectives {
            let is_held = objective.kind == ObjectiveKind::Point && objective.holder == Some(seen.side);
            add(objective.tile, Layer::Resources, if is_held { 0.5 } else { 1.0 });
        }
    }

    /// A layer's value at a tile. Inside a wall it is 0.
    pub fn at(&self, layer: Layer, tile: Tile, regions: &Regions) -> f32 {
        let Some(region) = regions.at(tile).filter(|_| self.sources.len() == regions.all().len()) else { return 0.0 };
        let reading = &self.readings.get_or_init(|| vec![Reading::default(); regions.all().len()])[region];
        let add_up = || {
            let near = reading.neighbourhood.get_or_init(|| neighbourhood(region, regions));
            near.iter().fold([0.0; 4], |sums, (near, weight)| {
                let sources = self.sources[*near as usize];
                std::array::from_fn(|layer| sums[layer] + weight * sources[layer])
            })
        };
        reading.layers.get_or_init(add_up)[layer as usize]
    }
}

/// What one soldier counts for. The wounded shoot as well as ever, so half of it is lost only on falling.
pub fn strength(is_armed: bool, health: f32) -> f32 {
    if is_armed { 0.5 + 0.5 * health } else { 0.0 }
}

/// The regions within reach of one, each with the share of its influence that gets there.
type Neighbourhood = Box<[(u32, f32)]>;

fn neighbourhood(origin: RegionId, regions: &Regions) -> Neighbourhood {
    let near = regions.about(regions.all()[origin].centre(), REACH as u32);
    let mut distances = vec![REACH; near.len()];
    let mut open = Vec::with_capacity(2 * near.len());
    open.push((origin, 0.0));
    distances[origin - near.start] = 0.0;
    for next in 0.. {
        let Some(&(region, distance)) = open.get(next) else { break };
        if distance > distances[region - near.start] {
            continue;
        }
        for portal in regions.portals(region).iter().filter(|portal| distance + portal.length < REACH) {
            let known = &mut distances[portal.to - near.start];
            if distance + portal.length < *known {
                *known = distance + portal.length;
                open.push((portal.to, *known));
            }
        }
    }
    let reached = (near.start as u32..).zip(distances).filter(|(_, distance)| *distance < REACH);
    reached.map(|(region, distance)| (region, 1.0 - distance * distance / (REACH * REACH))).collect()
}
