//! The rules' tables of plain numbers.

use schemars::JsonSchema;
use serde::Deserialize;

use super::numbers::{Seconds, amount, between, moment, percent, tiles};

/// How soldiers see. Each class has its own range.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sight {
    /// The width of the cone of sight, in degrees.
    #[serde(deserialize_with = "between::<1, 360, _>")]
    pub cone: u32,
    /// Tiles seen whatever the facing.
    #[serde(deserialize_with = "between::<1, 31, _>")]
    pub all_round: u32,
    /// Brush hides whoever is further away than this.
    #[serde(deserialize_with = "tiles")]
    pub into_brush: u32,
    /// How far away someone who has just fired is seen.
    #[serde(deserialize_with = "tiles")]
    pub flash_range: u32,
    /// How long a shot gives its shooter away.
    pub flash_time: Seconds,
}

/// How many steps each sound carries. Weapons and terrain have their own.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Noise {
    /// A sprinting soldier.
    #[serde(deserialize_with = "tiles")]
    pub sprint: u32,
    /// A door opening or shutting.
    #[serde(deserialize_with = "tiles")]
    pub door: u32,
    /// An explosion.
    #[serde(deserialize_with = "tiles")]
    pub blast: u32,
    /// A sound is placed up to this many tiles from its source.
    #[serde(deserialize_with = "tiles")]
    pub vagueness: u32,
    /// Speech.
    #[serde(deserialize_with = "tiles")]
    pub earshot: u32,
}

/// How soldiers move.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Movement {
    /// Sprinting speed, in percent of walking.
    #[serde(deserialize_with = "between::<100, 300, _>")]
    pub sprint: u32,
    /// Speed while pinned, in percent.
    #[serde(deserialize_with = "between::<10, 100, _>")]
    pub pinned: u32,
    /// The pause to open a door.
    #[serde(deserialize_with = "moment")]
    pub door_time: Seconds,
    /// How long a soldier waits behind a friend before squeezing past.
    pub patience: Seconds,
}

/// How shots are resolved.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Combat {
    /// Cover is no help at this range or less.
    #[serde(deserialize_with = "tiles")]
    pub point_blank: u32,
    /// Cover at least this good can be ducked behind.
    #[serde(deserialize_with = "between::<1, 100, _>")]
    pub solid_cover: u32,
    /// Accuracy while pinned in the open, in percent.
    #[serde(deserialize_with = "percent")]
    pub pinned_accuracy: u32,
    /// Accuracy with no morale left, in percent. It is whole again at half morale.
    #[serde(deserialize_with = "percent")]
    pub broken_accuracy: u32,
    /// The chance that a suppressing round hits someone on its tile, before cover.
    #[serde(deserialize_with = "percent")]
    pub blind_chance: u32,
    /// How long a downed soldier can be revived.
    pub bleed_out: Seconds,
    /// After this much quiet since a shot, in elimination, both sides are shown each other.
    pub reveal_after: Seconds,
}

/// How fire pins soldiers. Suppression runs from 0 to 100.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Suppression {
    /// A soldier is pinned on reaching this.
    #[serde(deserialize_with = "between::<1, 100, _>")]
    pub pinned_at: u32,
    /// And is free again below this.
    #[serde(deserialize_with = "between::<1, 100, _>")]
    pub freed_at: u32,
    /// Shed each second.
    #[serde(deserialize_with = "between::<1, 1000, _>")]
    pub recovery: u32,
    /// The percentage felt by those next to where a round lands.
    #[serde(deserialize_with = "percent")]
    pub splash: u32,
}

/// What wears soldiers down. Morale runs from 0 to 100.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Morale {
    /// Regained each second while not under fire.
    #[serde(deserialize_with = "percent")]
    pub recovery: u32,
    /// Lost each second while pinned.
    #[serde(deserialize_with = "percent")]
    pub pinned: u32,
    /// Lost on a hit, in percent of the damage.
    #[serde(deserialize_with = "percent")]
    pub wound: u32,
    /// Lost when a friend falls nearby.
    #[serde(deserialize_with = "percent")]
    pub loss: u32,
    /// How near that is.
    #[serde(deserialize_with = "tiles")]
    pub loss_range: u32,
}

/// How a side behaves before its alarm is raised.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stealth {
    /// Range of sight, in percent.
    #[serde(deserialize_with = "percent")]
    pub sight: u32,
    /// How long noticing takes at the edge of sight. It is quicker up close.
    pub notice_time: Seconds,
    /// How long the radio call takes.
    pub call_time: Seconds,
    /// Damage taken, in percent.
    #[serde(deserialize_with = "amount")]
    pub surprise_damage: u32,
}

/// Capturing, supply, planting and defusing.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Objectives {
    /// How long a side must stand alone on a point to take it.
    pub capture_time: Seconds,
    /// Supply every ten seconds, before points.
    #[serde(deserialize_with = "amount")]
    pub income: u32,
    /// More supply every ten seconds for each point held.
    #[serde(deserialize_with = "amount")]
    pub point_income: u32,
    /// How long setting the charge takes.
    pub plant_time: Seconds,
    /// How long defusing it takes.
    pub defuse_time: Seconds,
}
