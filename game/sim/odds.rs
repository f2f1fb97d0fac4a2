//! The chance of a shot, with its reasons. The dice, the AI and the player's preview all use this one figure.

use serde::{Deserialize, Serialize};

use super::rules::{Rules, Weapon};
use super::{FULL_NERVE, Map, Nerve};
use crate::grid::Tile;

/// The two ends of a shot.
#[derive(Clone, Copy, Debug)]
pub struct Aim<'a> {
    /// What is fired.
    pub weapon: &'a Weapon,
    /// Where from.
    pub from: Tile,
    /// Whether the shooter is on the move.
    pub moving: bool,
    /// The shooter's state of mind, if it is known.
    pub nerve: Option<&'a Nerve>,
    /// Where the target is.
    pub at: Tile,
    /// Whether the target's head is down.
    pub ducked: bool,
}

/// The factors of a shot's chance, each in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Odds {
    /// The weapon's accuracy at this range.
    pub accuracy: u32,
    /// The share of shots that cover stops: all of them if the target has ducked behind it.
    pub cover: u32,
    /// What firing on the move leaves.
    pub movement: u32,
    /// What being pinned or shaken leaves.
    pub nerve: u32,
}

impl Odds {
    /// The chance to hit, in percent.
    pub fn chance(self) -> u32 {
        (self.accuracy * (100 - self.cover) * self.movement * self.nerve + 500_000) / 1_000_000
    }
}

impl<'a> Aim<'a> {
    /// A shot by someone who stands still and is calm.
    pub fn steady(weapon: &'a Weapon, from: Tile, at: Tile, ducked: bool) -> Self {
        Self { weapon, from, moving: false, nerve: None, at, ducked }
    }

    /// The chance to hit in percent, if the target is in reach and nothing blocks the view.
    #[inline]
    pub fn chance(&self, map: &Map, rules: &Rules) -> Option<u32> {
        let is_clear = self.from.within(self.at, self.weapon.reach) && map.sight().line_is_clear(self.from, self.at);
        is_clear.then(|| self.odds(map, rules).chance())
    }

    /// The odds, given a clear line of fire.
    #[inline]
    pub fn odds(&self, map: &Map, rules: &Rules) -> Odds {
        let nerve = self.nerve.map_or(100, |nerve| {
            let broken = rules.combat.broken_accuracy;
            let heart = broken + (100 - broken) * (2 * nerve.morale).min(FULL_NERVE) / FULL_NERVE;
            if nerve.pinned { heart * rules.combat.pinned_accuracy / 100 } else { heart }
        });
        Odds {
            accuracy: self.weapon.accuracy(self.from.range(self.at)),
            cover: protection(self.at, self.ducked, self.from, map, rules),
            movement: if self.moving { self.weapon.moving_accuracy } else { 100 },
            nerve,
        }
    }
}

/// The percentage of shots from `shooter` that are stopped before they reach someone at `target`.
#[inline(always)]
pub fn protection(target: Tile, ducked: bool, shooter: Tile, map: &Map, rules: &Rules) -> u32 {
    let (cover, shelter) = map.cover_and_shelter(target, shooter);
    let stopped = if ducked && cover >= rules.combat.solid_cover { 100 } else { cover.max(shelter) };
    if stopped == 0 || target.within(shooter, rules.combat.point_blank) { 0 } else { stopped }
}
