//! The two influence layers that need single tiles, because one step changes them: fire danger and visibility.
//!
//! A threat's field of fire holds, for each tile that they could hit, their weapon's damage a second times the chance
//! of a hit through the cover there. Danger is the sum of the fields, each weighted by the side's confidence in it.
//! Exposure counts them by the same weights, whatever their damage.
//!
//! The sums are integers, so a field can be taken off again exactly, and only those that have changed are stamped
//! afresh.

use serde::{Deserialize, Serialize};

use super::{Knowledge, Threat};
use crate::grid::{Grid, Size, Tile, Window};
use crate::sim::rules::Rules;
use crate::sim::{Map, protection};

/// Weights are in sixteenths and damage is in quarters of a point, so that taking a stamp off again is exact.
const WHOLE: u32 = 16;
const QUARTERS: f32 = 4.0;
/// A pinned enemy is expected to get off one shot in so many.
const PINNED_RARITY: u32 = 4;
/// Fields reach at least this far, because they also tell from where the enemy can be shot.
const LEAST_REACH: u32 = 14;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Cell {
    danger: u32,
    exposure: u32,
}

/// One enemy's field of fire.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Field {
    threat: Threat,
    map_version: u32,
    radius: u32,
    view: Window,
    /// Each tile in reach that can be stood on, with the damage a second that would be done there.
    tiles: Vec<(Tile, u16)>,
}

/// The fields of fire of all known enemies.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Fire {
    cells: Grid<Cell>,
    /// Indexed by contact. A field that is not stamped is kept for its memory.
    #[serde(serialize_with = "only_stamped")]
    fields: Vec<Option<(Field, bool)>>,
}

fn only_stamped<S: serde::Serializer>(fields: &[Option<(Field, bool)>], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(fields.iter().map(|field| field.as_ref().filter(|(_, is_stamped)| *is_stamped)))
}

impl Threat {
    /// What their fire and their sight count for.
    fn weights(&self) -> (u32, u32) {
        let sure = (self.confidence * 4.0).ceil() as u32 * (WHOLE / 4);
        (if self.pinned { sure / PINNED_RARITY } else { sure }, sure)
    }
}

impl Field {
    #[inline(never)]
    fn cast(threat: Threat, map: &Map, rules: &Rules, mut tiles: Vec<(Tile, u16)>) -> Self {
        let weapon = rules.class(threat.class).weapon.as_ref();
        let radius = weapon.map_or(0, |weapon| weapon.reach).max(LEAST_REACH);
        let view = map.sight().field_of_view(threat.tile, radius);
        tiles.clear();
        if let Some(weapon) = weapon {
            // In 65,536ths, for each hundredth of a percent.
            let rate = (weapon.damage_rate() * QUARTERS * 6.5536) as u64;
            let mut ground = view.clone();
            ground.keep(map.costs().passable());
            ground.for_each(|tile| {
                let accuracy = weapon.accuracy(threat.tile.range(tile));
                if accuracy > 0 {
                    let chance = accuracy * (100 - protection(tile, false, threat.tile, map, rules));
                    tiles.push((tile, ((rate * u64::from(chance)) >> 16).min(u16::MAX.into()) as u16));
                }
            });
        }
        Self { threat, map_version: map.version(), radius, view, tiles }
    }

    /// Changes the field's weights on the map. The sums never go below zero, so wrapping arithmetic is exact.
    fn restamp(&self, cells: &mut Grid<Cell>, from: (u32, u32), to: (u32, u32)) {
        let (fire, sight) = (to.0.wrapping_sub(from.0), to.1.wrapping_sub(from.1));
        let (size, cells) = (cells.size(), cells.cells_mut());
        for &(tile, damage) in if from == to { &[][..] } else { &self.tiles } {
            let cell = &mut cells[size.index(tile)];
            cell.danger = cell.danger.wrapping_add(fire.wrapping_mul(damage.into()));
            cell.exposure = cell.exposure.wrapping_add(sight);
        }
    }
}

impl Fire {
    pub fn new(size: Size) -> Self {
        Self { cells: Grid::filled(size, Cell::default()), fields: Vec::new() }
    }

    /// Follows the threats, which are in order of id. New ones are stamped at once. One who has only moved, or whose
    /// map has changed, is stamped afresh when `is_thorough`.
    pub fn follow(&mut self, threats: &[Threat], is_thorough: bool, map: &Map, rules: &Rules) {
        self.fields.resize(self.fields.len().max(threats.last().map_or(0, |last| last.id.index() + 1)), None);
        let mut threats = threats.iter().copied().peekable();
        for (index, slot) in self.fields.iter_mut().enumerate() {
            let threat = threats.next_if(|threat| threat.id.index() == index);
            if let Some((field, is_stamped @ true)) = slot {
                let is_out_of_date = |new: &Threat| {
                    let has_changed = new.tile != field.threat.tile || field.map_version != map.version();
                    new.class != field.threat.class
                        || new.tile.steps(field.threat.tile) > 4
                        || is_thorough && has_changed
                };
                let kept =
                    threat.filter(|new| !is_out_of_date(new)).map(|new| Threat { tile: field.threat.tile, ..new });
                field.restamp(&mut self.cells, field.threat.weights(), kept.map_or((0, 0), |kept| kept.weights()));
                (field.threat, *is_stamped) = (kept.unwrap_or(field.threat), kept.is_some());
            }
            if let Some(threat) = threat.filter(|_| !matches!(slot, Some((_, true)))) {
                let field = Field::cast(threat, map, rules, slot.take().map_or(Vec::new(), |(old, _)| old.tiles));
                field.restamp(&mut self.cells, (0, 0), threat.weights());
                *slot = Some((field, true));
            }
        }
    }
}

impl Knowledge {
    /// The damage a second that known enemies would do to someone standing on a tile.
    pub fn danger(&self, tile: Tile) -> f32 {
        self.fire.cells.get(tile).map_or(0.0, |cell| cell.danger as f32 / (WHOLE as f32 * QUARTERS))
    }

    /// How many known enemies have a line of fire to a tile.
    pub fn exposure(&self, tile: Tile) -> f32 {
        self.fire.cells.get(tile).map_or(0.0, |cell| cell.exposure as f32 / WHOLE as f32)
    }

    /// What danger adds to each tile's cost on a route. At a caution of 1, one rifle's fire triples the cost of floor.
    pub fn danger_penalty(&self, caution: f32) -> impl Fn(Tile) -> u8 + '_ {
        let scale = (caution.clamp(0.0, 100.0) * 65_536.0 / (10.0 * WHOLE as f32 * QUARTERS)) as u64;
        move |tile| ((u64::from(self.fire.cells[tile].danger) * scale) >> 16).min(u8::MAX.into()) as u8
    }

    /// Whether a threat's field of fire, as last stamped, takes in a tile. Sight is symmetric, so that is also
    /// whether the threat can be shot at from there.
    #[inline]
    pub fn has_line_to(&self, threat: &Threat, tile: Tile, map: &Map) -> bool {
        match self.fire.fields.get(threat.id.index()) {
            Some(Some((field, true))) if field.threat.tile.within(tile, field.radius) => field.view.contains(tile),
            _ => map.sight().line_is_clear(threat.tile, tile),
        }
    }
}
