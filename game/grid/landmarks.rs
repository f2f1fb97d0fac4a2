//! Landmarks, which let A* know of walls and slow ground before it has met them.
//!
//! Each tile holds its distance from a few far-flung landmarks. Two tiles are at least as far apart as the difference
//! in their distances from any one. That stays true while no cost falls, so the distances are over the least that each
//! tile is expected to cost, and are surveyed again if one falls below that.

use std::sync::OnceLock;

use super::{CostMap, Grid, Regions, Search, Tile, Visit};

const COUNT: usize = 8;

/// One tile's distance from each landmark.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Bearings([i32; COUNT]);

impl Bearings {
    /// No route between the two tiles costs less.
    #[inline]
    pub fn least_cost_to(&self, other: &Self) -> u32 {
        self.0.iter().zip(other.0).map(|(own, other)| (own - other).abs()).fold(0, i32::max) as u32
    }
}

/// The landmarks of one map. They are surveyed when first needed.
#[derive(Debug)]
pub(super) struct Landmarks {
    least_costs: Grid<u8>,
    survey: OnceLock<Grid<Bearings>>,
}

/// A copy is made only to lower a cost, which would outdate the survey.
impl Clone for Landmarks {
    fn clone(&self) -> Self {
        Self::over(self.least_costs.clone())
    }
}

impl PartialEq for Landmarks {
    fn eq(&self, other: &Self) -> bool {
        self.least_costs == other.least_costs
    }
}

impl Eq for Landmarks {}

impl Landmarks {
    pub fn over(least_costs: Grid<u8>) -> Self {
        Self { least_costs, survey: OnceLock::new() }
    }

    pub fn least_cost(&self, tile: Tile) -> u8 {
        self.least_costs.get(tile).copied().unwrap_or(0)
    }

    pub fn lower(&mut self, tile: Tile, cost: u8) {
        (self.least_costs[tile], self.survey) = (cost, OnceLock::new());
    }

    /// Each landmark is the tile of the largest island that is furthest from all those before it. Elsewhere every
    /// distance is 0, which estimates nothing.
    pub fn survey(&self) -> &Grid<Bearings> {
        self.survey.get_or_init(|| {
            let map = CostMap::from_fn(self.least_costs.size(), |tile| self.least_costs[tile]);
            let (mut survey, mut search) = (Grid::filled(map.size(), Bearings::default()), Search::default());
            let mut landmark = Regions::of(&map).mainland();
            for index in 0..COUNT {
                let mut furthest = (0, None);
                search.spread(&map, landmark.as_slice(), |tile, cost| {
                    let Bearings(distances) = &mut survey[tile];
                    distances[index] = cost as i32;
                    furthest = furthest.max((distances[..=index].iter().copied().fold(i32::MAX, i32::min), Some(tile)));
                    Visit::Expand
                });
                landmark = furthest.1;
            }
            survey
        })
    }
}
