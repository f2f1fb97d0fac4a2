//! Changes to the map, and how each side comes to know of them.

use std::sync::Arc;

use super::Step;
use crate::grid::{Regions, Tile};
use crate::sim::rules::TerrainId;
use crate::sim::{Cloud, Side};

impl Step<'_> {
    /// Changes the real map. The side that did it with its own hands knows at once; the others when they see it.
    pub(super) fn change_terrain(&mut self, tile: Tile, terrain: TerrainId, by: Option<Side>) {
        Arc::make_mut(&mut self.state.map).set_terrain(tile, terrain, self.rules);
        for side in Side::ALL {
            if by == Some(side) {
                self.learn_tile(side, tile);
            } else if !self.state.intel[side].unseen_tiles.contains(&tile) {
                self.state.intel[side].unseen_tiles.push(tile);
            }
        }
    }

    pub(super) fn learn_tile(&mut self, side: Side, tile: Tile) {
        let (truth, seen) = (&self.state.map, &mut self.state.intel[side].seen);
        let Some(&terrain) = truth.terrain().get(tile).filter(|terrain| **terrain != seen.map.terrain()[tile]) else {
            return;
        };
        let was_passable = seen.map.costs().is_passable(tile);
        Arc::make_mut(&mut seen.map).set_terrain(tile, terrain, self.rules);
        if was_passable != seen.map.costs().is_passable(tile) {
            seen.regions = Arc::new(Regions::of(seen.map.costs()));
            seen.layout += 1;
        }
    }

    pub(super) fn add_cloud(&mut self, cloud: Cloud, by: Side) {
        Arc::make_mut(&mut self.state.map).add_cloud(cloud);
        for (side, intel) in Side::ALL.into_iter().zip(&mut self.state.intel.0) {
            if side == by {
                Arc::make_mut(&mut intel.seen.map).add_cloud(cloud);
            } else {
                intel.unseen_clouds.push(cloud);
            }
        }
    }

    pub(super) fn clear_smoke(&mut self) {
        if self.state.map.has_expired_cloud(self.now) {
            Arc::make_mut(&mut self.state.map).expire_clouds(self.now);
            for intel in &mut self.state.intel.0 {
                Arc::make_mut(&mut intel.seen.map).expire_clouds(self.now);
                intel.unseen_clouds.retain(|cloud| cloud.until > self.now);
            }
        }
    }

    /// Brings a side's map up to date wherever it can see a change.
    pub(super) fn survey(&mut self, side: Side) {
        let mut tiles = std::mem::take(&mut self.state.intel[side].unseen_tiles);
        tiles.retain(|tile| {
            let is_seen = self.side_sees(side, *tile);
            if is_seen {
                self.learn_tile(side, *tile);
            }
            !is_seen
        });
        self.state.intel[side].unseen_tiles = tiles;

        let mut clouds = std::mem::take(&mut self.state.intel[side].unseen_clouds);
        clouds.retain(|cloud| {
            let is_seen =
                cloud.centre.disc(cloud.radius).any(|tile| self.state.map.is_smoky(tile) && self.side_sees(side, tile));
            if is_seen {
                Arc::make_mut(&mut self.state.intel[side].seen.map).add_cloud(*cloud);
            }
            !is_seen
        });
        self.state.intel[side].unseen_clouds = clouds;
    }
}
