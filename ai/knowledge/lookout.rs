//! Where a side is looking, and how long ago it last looked everywhere else.

use serde::{Deserialize, Serialize};

use crate::grid::{BitGrid, Grid, Size, Tile, Window};
use crate::sim::rules::Rules;
use crate::sim::{Eyes, Observation, TICKS_PER_SECOND, Tick};

/// Ground that has never been looked at counts as unseen for this long before the battle began.
const NEVER: f32 = 60.0;

/// The tiles on which a side would notice an enemy.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lookout {
    watched: BitGrid,
    /// One past the tick at which each tile was last watched; zero if never.
    last_watched: Grid<Tick>,
    /// Each soldier's last view, with the eyes and the version of the map that gave it. Most stand still in a fight.
    #[serde(skip)]
    views: Vec<Option<(Eyes, u32, Window)>>,
}

impl Lookout {
    pub(super) fn new(size: Size) -> Self {
        Self { watched: BitGrid::new(size), last_watched: Grid::filled(size, 0), views: Vec::new() }
    }

    pub(super) fn update(&mut self, seen: &Observation, rules: &Rules) {
        let map = &seen.map;
        self.watched.clear();
        self.views.resize(seen.squad.len(), None);
        for soldier in seen.standing() {
            let (eyes, view) = (soldier.eyes(rules), &mut self.views[soldier.identity.member.index()]);
            view.take_if(|(old_eyes, version, _)| (*old_eyes, *version) != (eyes, map.version()));
            self.watched.add(&view.get_or_insert_with(|| (eyes, map.version(), eyes.view(map))).2);
        }
        self.watched.remove(map.concealing());
        for soldier in seen.standing() {
            let (eyes, brush) = (soldier.eyes(rules), map.concealing().near(soldier.tile(), rules.sight.into_brush));
            brush.filter(|tile| eyes.spots(*tile, map)).for_each(|tile| self.watched.set(tile, true));
        }
        let sensed = seen.beacons.iter().flat_map(|beacon| beacon.tile.disc(beacon.radius));
        sensed.for_each(|tile| self.watched.set(tile, true));
        self.watched.tiles().for_each(|tile| self.last_watched[tile] = seen.tick + 1);
    }

    /// The tiles that were watched at the last survey.
    pub fn watched(&self) -> &BitGrid {
        &self.watched
    }

    /// How long ago a tile was last watched.
    #[inline]
    pub fn seconds_unseen(&self, tile: Tile, now: Tick) -> f32 {
        let seconds = |ticks: Tick| ticks as f32 / TICKS_PER_SECOND as f32;
        match self.last_watched.get(tile) {
            None => 0.0,
            Some(0) => NEVER + seconds(now),
            Some(watched) => seconds(now + 1 - watched),
        }
    }
}
