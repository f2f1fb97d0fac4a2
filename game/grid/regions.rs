//! The navigation mesh: convex regions of open ground, joined at portals.

use std::ops::Range;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{BitGrid, CostMap, Grid, Tile};

/// Regions never cross the lines of a lattice this wide, so that open ground is divided evenly.
const LATTICE: i16 = 6;
const NO_REGION: u32 = u32::MAX;

/// A region's place in [`Regions::all`]. It holds only until the mesh is rebuilt.
pub type RegionId = usize;

/// A rectangle of passable tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    /// The top left tile.
    pub first: Tile,
    /// The bottom right tile.
    pub last: Tile,
    /// Regions that can reach each other share this number.
    island: u32,
    portals: Range<u32>,
}

impl Region {
    /// The middle tile: the region's path node.
    pub fn centre(&self) -> Tile {
        Tile::new(self.first.x.midpoint(self.last.x), self.first.y.midpoint(self.last.y))
    }

    /// Its tiles, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        let (first, last) = (self.first, self.last);
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Tile::new(x, y)))
    }

    /// How many tiles it has.
    pub fn area(&self) -> u32 {
        let (dx, dy) = self.first.delta(self.last);
        ((dx + 1) * (dy + 1)) as u32
    }
}

/// The shared edge through which a neighbouring region is entered.
#[derive(Clone, Debug, PartialEq)]
pub struct Portal {
    /// The neighbour.
    pub to: RegionId,
    /// The neighbour's tile at the middle of the edge.
    pub at: Tile,
    /// Tiles from one region's centre to the other's, through the portal.
    pub length: f32,
    /// Whether the edge is at most two tiles wide and has a wall at both ends.
    pub is_chokepoint: bool,
}

/// All the regions of a map.
#[derive(Clone, Debug, PartialEq)]
pub struct Regions {
    owner: Grid<u32>,
    regions: Vec<Region>,
    portals: Vec<Portal>,
}

/// It is saved as the tiles that it covers, and divided again.
impl Serialize for Regions {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        BitGrid::from_fn(self.owner.size(), |tile| self.owner[tile] != NO_REGION).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Regions {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let open = BitGrid::deserialize(deserializer)?;
        Ok(Self::of(&CostMap::from_fn(open.size(), |tile| open.contains(tile).into())))
    }
}

impl Regions {
    /// Divides a map into regions, in time proportional to its area.
    pub fn of(map: &CostMap) -> Self {
        let mut mesh = Self { owner: Grid::filled(map.size(), NO_REGION), regions: Vec::new(), portals: Vec::new() };
        for tile in map.size().tiles() {
            if mesh.is_unclaimed(map, tile) {
                mesh.claim_rectangle(map, tile);
            }
        }
        (0..mesh.regions.len()).for_each(|region| mesh.find_portals(map, region));
        mesh.find_islands();
        mesh
    }

    /// Every region, indexed by [`RegionId`].
    pub fn all(&self) -> &[Region] {
        &self.regions
    }

    /// The region of a passable tile.
    pub fn at(&self, tile: Tile) -> Option<RegionId> {
        self.owner.get(tile).filter(|owner| **owner != NO_REGION).map(|owner| *owner as RegionId)
    }

    /// The ways out of a region.
    pub fn portals(&self, region: RegionId) -> &[Portal] {
        let range = &self.regions[region].portals;
        &self.portals[range.start as usize..range.end as usize]
    }

    /// Whether there is a route between two tiles, in constant time.
    pub fn connects(&self, from: Tile, to: Tile) -> bool {
        self.at(from).zip(self.at(to)).is_some_and(|(from, to)| self.regions[from].island == self.regions[to].island)
    }

    /// The regions that may have their centres within `radius` of a tile.
    pub fn about(&self, tile: Tile, radius: u32) -> Range<RegionId> {
        // They are in the reading order of their first tiles.
        let from_row = |y: i32| self.regions.partition_point(|region| i32::from(region.first.y) < y);
        from_row(i32::from(tile.y - LATTICE) - radius as i32)..from_row(i32::from(tile.y) + radius as i32 + 1)
    }

    /// The first tile of the largest island.
    pub(super) fn mainland(&self) -> Option<Tile> {
        let mut areas = vec![0; self.regions.len()];
        self.regions.iter().for_each(|region| areas[region.island as usize] += region.area());
        self.regions.iter().zip(areas).max_by_key(|(_, area)| *area).map(|(region, _)| region.first)
    }

    fn is_unclaimed(&self, map: &CostMap, tile: Tile) -> bool {
        map.is_passable(tile) && self.owner[tile] == NO_REGION
    }

    fn claim_rectangle(&mut self, map: &CostMap, first: Tile) {
        let mut last = first;
        while (last.x + 1) % LATTICE != 0 && self.is_unclaimed(map, last.offset(1, 0)) {
            last.x += 1;
        }
        while (last.y + 1) % LATTICE != 0
            && (first.x..=last.x).all(|x| self.is_unclaimed(map, Tile::new(x, last.y + 1)))
        {
            last.y += 1;
        }
        let region = Region { first, last, island: NO_REGION, portals: 0..0 };
        region.tiles().for_each(|tile| self.owner[tile] = self.regions.len() as u32);
        self.regions.push(region);
    }

    fn find_portals(&mut self, map: &CostMap, id: RegionId) {
        let Region { first, last, .. } = self.regions[id];
        let (width, height) = first.delta(last.offset(1, 1));
        let start = self.portals.len() as u32;
        // For each side: its first tile outside, the step along it, its length, and the step back inside.
        for (corner, (dx, dy), length, inwards) in [
            (first.offset(0, -1), (1, 0), width, (0, 1)),
            (first.offset(0, height), (1, 0), width, (0, -1)),
            (first.offset(-1, 0), (0, 1), height, (1, 0)),
            (first.offset(width, 0), (0, 1), height, (-1, 0)),
        ] {
            let outside = |along: i32| corner.offset(dx * along, dy * along);
            let is_walled = |along| {
                !map.is_passable(outside(along)) || !map.is_passable(outside(along).offset(inwards.0, inwards.1))
            };
            let mut along = 0;
            while along < length {
                let neighbour = self.at(outside(along));
                let span = (along..length).take_while(|next| self.at(outside(*next)) == neighbour).count() as i32;
                if let Some(to) = neighbour {
                    let at = outside(along + span / 2);
                    let length = self.regions[id].centre().distance(at) + at.distance(self.regions[to].centre());
                    let is_chokepoint = span <= 2 && is_walled(along - 1) && is_walled(along + span);
                    self.portals.push(Portal { to, at, length, is_chokepoint });
                }
                along += span;
            }
        }
        self.regions[id].portals = start..self.portals.len() as u32;
    }

    fn find_islands(&mut self) {
        let mut open = Vec::new();
        for seed in 0..self.regions.len() {
            open.push(seed);
            while let Some(region) = open.pop() {
                if self.regions[region].island == NO_REGION {
                    self.regions[region].island = seed as u32;
                    open.extend(self.portals(region).iter().map(|portal| portal.to));
                }
            }
        }
    }
}
