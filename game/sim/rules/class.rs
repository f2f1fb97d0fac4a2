//! Kinds of soldier.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::EnumCount;
use unicode_width::UnicodeWidthChar;

use super::arms::{Gear, GearKind, Weapon};
use super::look_up;
use super::numbers::{amount, between};
use crate::content::{Located, Named, Report, Text, normalise, plain};
use crate::grid::{Angle, MAX_RADIUS, STRAIGHT_STEP};
use crate::sim::TICKS_PER_SECOND;

/// What a straight step over floor costs: two half-steps at floor's cost of 2.
const FLOOR_STEP: u32 = 4 * STRAIGHT_STEP;

/// A class's place in the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ClassId(pub u8);

/// A kind of soldier.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Class {
    /// Its letter on the map: upper case for blue, lower case for red.
    pub glyph: Located<char>,
    /// A line about it, for the player.
    #[serde(default)]
    pub about: String,
    /// The name of its weapon. A class without one does not fight, and does not keep its side in the battle.
    #[serde(rename = "weapon")]
    weapon_name: Option<Text>,
    /// How many it carries of each piece of gear, by name.
    #[serde(default, rename = "gear")]
    gear_counts: Named<u8>,
    /// Its health when whole.
    #[serde(deserialize_with = "between::<1, 10_000, _>")]
    pub health: u32,
    /// Tiles a second over floor.
    pub speed: Located<f64>,
    /// Degrees turned a second.
    #[serde(default = "usual_turn", deserialize_with = "between::<15, 1800, _>")]
    pub turn: u32,
    /// How many tiles it sees.
    #[serde(default = "usual_sight", deserialize_with = "between::<1, MAX_RADIUS, _>")]
    pub sight: u32,
    /// The supply that one costs. Without a price it cannot be bought.
    #[serde(default, deserialize_with = "amount")]
    pub price: u32,
    /// Whether it can be suppressed and lose heart.
    #[serde(default = "yes")]
    pub morale: bool,
    /// Whether it lies downed for a while, and can be revived, before it dies.
    #[serde(default = "yes")]
    pub bleeds_out: bool,
    /// The brain that it uses instead of its profile's.
    pub brain: Option<Text>,
    /// Its name in the rules.
    #[serde(skip)]
    pub name: String,
    /// Its weapon.
    #[serde(skip)]
    pub weapon: Option<Weapon>,
    /// Route cost covered each tick at a walk.
    #[serde(skip)]
    pub stride: u32,
    /// Angle turned each tick.
    #[serde(skip)]
    pub turn_rate: u8,
    /// How many it starts with of each [`GearKind`].
    #[serde(skip)]
    pub kit: [u8; GearKind::COUNT],
    #[serde(skip)]
    gear: [Option<Gear>; GearKind::COUNT],
}

fn usual_turn() -> u32 {
    400
}

fn usual_sight() -> u32 {
    14
}

fn yes() -> bool {
    true
}

impl Class {
    /// The gear of a kind that this class is issued.
    pub fn gear(&self, kind: GearKind) -> Option<&Gear> {
        self.gear[kind as usize].as_ref()
    }

    pub(super) fn link(&mut self, name: &Text, weapons: &Named<Weapon>, gear: &Named<Gear>, report: &mut Report) {
        self.name = plain(&normalise(name));
        self.about = plain(&self.about);
        check_glyph(self.glyph, report);
        let speed = report.bounded(self.speed, 0.1..=10.0);
        self.stride = (speed * f64::from(FLOOR_STEP / TICKS_PER_SECOND)).round() as u32;
        self.turn_rate = (Angle::units(self.turn) / TICKS_PER_SECOND) as u8;
        self.weapon =
            self.weapon_name.as_ref().and_then(|name| Some(look_up(name, "weapon", weapons, report)?.1.clone()));
        for (name, count) in self.gear_counts.iter().filter(|(_, count)| **count > 0) {
            let Some((_, piece)) = look_up(name, "piece of gear", gear, report) else { continue };
            self.kit[piece.kind as usize] = *count;
            if let Some(other) = self.gear[piece.kind as usize].replace(piece.clone()) {
                let message = format!("{} already carries a {}: `{}`", self.name, piece.kind, other.name);
                report.error(
                    name.span,
                    message,
                    format!("keep one piece of each kind, for example with `{} = 0`", other.name),
                );
            }
        }
    }
}

pub(super) fn check_glyph(glyph: Located<char>, report: &mut Report) {
    if glyph.width() != Some(1) || glyph.is_whitespace() {
        report.error(glyph.span, "a glyph must be one visible character, one column wide", "use a letter or a sign");
    }
}
