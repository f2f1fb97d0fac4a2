//! The two layers that need single tiles, because one step changes them: fire danger and visibility.
//! A tile is worked out when it is first asked for, and kept until the threats or the map change.

use std::cell::{Cell, OnceCell};

use super::{Knowledge, Threat};
use crate::grid::{Grid, MAX_RADIUS, Tile};
use crate::sim::rules::Rules;
use crate::sim::{Map, protection};

/// The share of their fire that a pinned enemy is expected to get off.
const PINNED_FIRE: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    epoch: u32,
    danger: f32,
    exposure: f32,
}

/// Tiles already worked out. It changes no answer.
#[derive(Clone, Debug, Default)]
pub(super) struct Memo {
    entries: OnceCell<Grid<Cell<Entry>>>,
    epoch: u32,
    map_version: u32,
}

impl Memo {
    pub fn forget(&mut self) {
        self.epoch += 1;
    }

    pub fn follow(&mut self, map: &Map) {
        if std::mem::replace(&mut self.map_version, map.version()) != map.version() {
            self.forget();
        }
    }
}

impl Threat {
    /// The damage a second that they would do to someone standing on a tile, or `None` if they have no line to it.
    pub fn fire_on(&self, tile: Tile, map: &Map, rules: &Rules) -> Option<f32> {
        let weapon = rules.class(self.class).weapon.as_ref()?;
        (self.tile.within(tile, weapon.reach) && map.sight().line_is_clear(self.tile, tile)).then(|| {
            let chance =
                weapon.accuracy(self.tile.range(tile)) * (100 - protection(tile, false, self.tile, map, rules));
            weapon.damage_rate() * chance as f32 / 10_000.0
                * self.confidence
                * if self.pinned { PINNED_FIRE } else { 1.0 }
        })
    }
}

impl Knowledge {
    /// The damage a second that known enemies would do to someone standing on a tile.
    pub fn danger(&self, tile: Tile, map: &Map, rules: &Rules) -> f32 {
        self.entry(tile, map, rules).danger
    }

    /// How many known enemies have a line of fire to a tile.
    pub fn exposure(&self, tile: Tile, map: &Map, rules: &Rules) -> f32 {
        self.entry(tile, map, rules).exposure
    }

    /// What danger adds to a tile's cost on a route. At a caution of 1, one rifle's fire triples the cost of floor.
    pub fn danger_penalty(&self, tile: Tile, caution: f32, map: &Map, rules: &Rules) -> u8 {
        if caution > 0.0 { (caution * self.danger(tile, map, rules) / 10.0) as u8 } else { 0 }
    }

    fn entry(&self, tile: Tile, map: &Map, rules: &Rules) -> Entry {
        if self.threats.is_empty() {
            return Entry::default();
        }
        let entries = self.danger.entries.get_or_init(|| Grid::filled(map.size(), Cell::default()));
        let Some(kept) = entries.get(tile) else { return Entry::default() };
        // Entries begin at epoch 0, so the memo's own is counted from 1.
        let epoch = self.danger.epoch + 1;
        if kept.get().epoch != epoch {
            let lines = self
                .threats_near(tile, MAX_RADIUS)
                .filter_map(|threat| Some((threat.fire_on(tile, map, rules)?, threat.confidence)));
            let (danger, exposure) =
                lines.fold((0.0, 0.0), |(danger, exposure), (fire, confidence)| (danger + fire, exposure + confidence));
            kept.set(Entry { epoch, danger, exposure });
        }
        kept.get()
    }
}
