//! Weapons and gear.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::numbers::{Seconds, amount, between, percent, tiles};
use super::terrain::{self, Terrain, TerrainId};
use crate::content::{Located, Named, Pair, Report, Text, normalise, plain};
use crate::grid::MAX_RADIUS;
use crate::sim::{TICKS_PER_SECOND, Tick};

/// How a weapon's attack gets there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum WeaponKind {
    /// It travels, so a moving target must be led.
    #[default]
    Bullet,
    /// It hits at once.
    Laser,
    /// It hits at once, and gives no flash.
    Melee,
}

/// A weapon.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    /// `bullet` (the default), `laser` or `melee`.
    #[serde(rename = "kind")]
    kind_name: Option<Text>,
    /// Health lost to a hit.
    #[serde(deserialize_with = "amount")]
    pub damage: u32,
    /// `[range, percent]` points, nearest first, joined by straight lines. The last range is the weapon's reach.
    accuracy: Located<Vec<Pair<u32>>>,
    /// Accuracy on the move, in percent of standing still.
    #[serde(default = "whole", deserialize_with = "percent")]
    pub moving_accuracy: u32,
    /// The time from facing a new target to the first shot.
    pub aim: Seconds,
    /// The time between shots.
    pub cycle: Seconds,
    /// Rounds between reloads. Without it the weapon never reloads.
    #[serde(default, deserialize_with = "amount")]
    pub magazine: u32,
    /// The time to reload.
    #[serde(default)]
    pub reload: Seconds,
    /// A bullet's speed, in tiles a second.
    #[serde(default = "rifle_speed", deserialize_with = "between::<1, 1000, _>")]
    pub speed: u32,
    /// Suppression from each round, out of 100.
    #[serde(default, deserialize_with = "percent")]
    pub suppression: u32,
    /// How many steps away it is heard.
    #[serde(default, deserialize_with = "tiles")]
    pub noise: u32,
    /// Its name in the rules.
    #[serde(skip)]
    pub name: String,
    /// How its attack gets there.
    #[serde(skip)]
    pub kind: WeaponKind,
    /// The furthest that it can hit.
    #[serde(skip)]
    pub reach: u32,
    #[serde(skip)]
    damage_rate: f32,
    #[serde(skip)]
    accuracy_by_range: [u8; MAX_RADIUS as usize + 1],
}

fn whole() -> u32 {
    100
}

fn rifle_speed() -> u32 {
    22
}

impl Weapon {
    /// The percentage of shots that hit a still target in the open.
    pub fn accuracy(&self, range: u32) -> u32 {
        self.accuracy_by_range.get(range as usize).map_or(0, |percent| u32::from(*percent))
    }

    /// Damage a second if every round hits, for weighing one weapon against another.
    pub fn damage_rate(&self) -> f32 {
        self.damage_rate
    }

    /// How long a round takes to arrive.
    pub fn flight(&self, range: u32) -> Tick {
        if self.kind == WeaponKind::Bullet { (range * TICKS_PER_SECOND + self.speed / 2) / self.speed } else { 0 }
    }

    pub(super) fn link(&mut self, name: &Text, report: &mut Report) {
        self.name = plain(&normalise(name));
        self.kind = self.kind_name.as_ref().and_then(|kind| report.variant(kind, "kind of weapon")).unwrap_or_default();
        self.damage_rate = (self.damage * TICKS_PER_SECOND) as f32 / self.cycle.ticks().max(1) as f32;
        let points: Vec<[u32; 2]> = self.accuracy.iter().map(|point| point.0).collect();
        let in_range = points.iter().all(|[range, percent]| (1..=MAX_RADIUS).contains(range) && *percent <= 100);
        if points.is_empty() || !in_range || !points.is_sorted_by(|near, far| near[0] < far[0]) {
            let help = format!(
                "list [range, percent] points with ranges rising from 1 to at most {MAX_RADIUS}, as in [[1, 90], [12, 50]]"
            );
            return report.error(self.accuracy.span, "this is not an accuracy curve", help);
        }
        self.reach = points[points.len() - 1][0];
        for range in 0..=self.reach {
            let next = points.partition_point(|point| point[0] < range);
            let [far, at_far] = points[next];
            let [near, at_near] = if next == 0 { [0, at_far] } else { points[next - 1] };
            self.accuracy_by_range[range as usize] =
                ((at_near * (far - range) + at_far * (range - near)) / (far - near)) as u8;
        }
    }
}

/// What a piece of gear is for. Orders and brains ask for gear by kind.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::EnumIter,
    strum::EnumCount,
    strum::IntoStaticStr,
    strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum GearKind {
    /// Lobbed, and bursts.
    #[default]
    Grenade,
    /// Lobbed, and blocks sight.
    Smoke,
    /// Lobbed, and senses enemies through walls.
    Beacon,
    /// Placed against a wall, and bursts.
    Breach,
    /// Built on a free tile.
    Barricade,
    /// Heals or revives a friend.
    Medkit,
}

/// Something to throw, build or use.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Gear {
    /// `grenade`, `smoke`, `beacon`, `breach`, `barricade` or `medkit`.
    #[serde(rename = "kind")]
    kind_name: Text,
    /// How far away it can be used.
    #[serde(deserialize_with = "tiles")]
    pub range: u32,
    /// How long using it takes.
    pub windup: Seconds,
    /// Its speed through the air, in tiles a second. Without it the gear is placed, not lobbed.
    #[serde(default, deserialize_with = "amount")]
    pub speed: u32,
    /// The time from landing to going off.
    #[serde(default)]
    pub fuse: Seconds,
    /// The radius of its blast, cloud or sensing.
    #[serde(default, deserialize_with = "between::<0, 12, _>")]
    pub radius: u32,
    /// Damage at the centre of a blast, or health restored.
    #[serde(default, deserialize_with = "amount")]
    pub amount: u32,
    /// It breaks terrain of up to this strength, on and next to its tile.
    #[serde(default, deserialize_with = "percent")]
    pub power: u32,
    /// How long a cloud or a beacon lasts.
    #[serde(default)]
    pub lasts: Seconds,
    /// The terrain that a barricade becomes.
    builds: Option<Text>,
    /// Its name in the rules.
    #[serde(skip)]
    pub name: String,
    /// What it is for.
    #[serde(skip)]
    pub kind: GearKind,
    /// The terrain that a barricade becomes.
    #[serde(skip)]
    pub built: TerrainId,
}

impl Gear {
    /// How long it is in the air.
    pub fn flight(&self, range: u32) -> Tick {
        (range * TICKS_PER_SECOND).checked_div(self.speed).unwrap_or(0)
    }

    /// The damage of its blast at a range from the centre.
    pub fn damage(&self, range: u32) -> u32 {
        let bursts = matches!(self.kind, GearKind::Grenade | GearKind::Breach);
        if bursts { self.amount * (self.radius + 1).saturating_sub(range) / (self.radius + 1) } else { 0 }
    }

    pub(super) fn link(&mut self, name: &Text, terrains: &Named<Terrain>, report: &mut Report) {
        self.name = plain(&normalise(name));
        self.kind = report.variant(&self.kind_name, "kind of gear").unwrap_or_default();
        match &self.builds {
            Some(terrain) => self.built = terrain::id_of(terrain, terrains, report).unwrap_or_default(),
            None if self.kind == GearKind::Barricade => {
                report.error(
                    self.kind_name.span,
                    "a barricade needs a terrain to become",
                    "add `builds = \"barricade\"`",
                );
            }
            None => {}
        }
    }
}
