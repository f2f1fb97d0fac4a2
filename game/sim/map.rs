//! The terrain, as it is or as one side believes it to be.

use serde::{Deserialize, Serialize, Serializer};

use super::Tick;
use super::cover::Cover;
use super::rules::{Rules, TerrainId};
use crate::content::link;
use crate::grid::{BitGrid, CostMap, Grid, MAX_RADIUS, Opacity, Size, Tile};

/// A cloud of smoke.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cloud {
    /// Its middle.
    pub centre: Tile,
    /// Its radius.
    pub radius: u32,
    /// When it clears.
    pub until: Tick,
}

impl Cloud {
    pub(super) fn fits(&self, size: Size) -> bool {
        size.contains(self.centre) && self.radius <= MAX_RADIUS
    }
}

/// Terrain and smoke, with the tables that routes, sight and cover read.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Essence")]
pub struct Map {
    terrain: Grid<TerrainId>,
    clouds: Vec<Cloud>,
    costs: CostMap,
    sight: Opacity,
    fire: Opacity,
    cover: Cover,
    /// The tiles that have been cheaper than their terrain now can be. The landmarks still allow for that.
    once_cheaper: Vec<(Tile, u8)>,
    concealing: BitGrid,
    version: u32,
}

/// What is saved of a map. The tables are worked out again, from the rules among the [links](link) in force.
#[derive(Serialize, Deserialize)]
struct Essence {
    terrain: Grid<TerrainId>,
    clouds: Vec<Cloud>,
    smoky: Vec<Tile>,
    cheapest: u8,
    #[serde(default)]
    once_cheaper: Vec<(Tile, u8)>,
    version: u32,
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let smoky = self.smoky().collect();
        let (terrain, clouds) = (self.terrain.clone(), self.clouds.clone());
        let (cheapest, once_cheaper) = (self.costs.cheapest(), self.once_cheaper.clone());
        Essence { terrain, clouds, smoky, cheapest, once_cheaper, version: self.version }.serialize(serializer)
    }
}

impl TryFrom<Essence> for Map {
    type Error = String;
    fn try_from(Essence { terrain, clouds, smoky, cheapest, once_cheaper, version }: Essence) -> Result<Self, String> {
        let rules = link::find::<Rules>(Rules::LINK)?;
        let kinds = rules.terrains().count();
        if terrain.cells().iter().any(|id| usize::from(id.0) >= kinds) || terrain.cells().is_empty() {
            return Err("a map has terrain that the rules do not".to_owned());
        }
        if !clouds.iter().all(|cloud| cloud.fits(terrain.size())) {
            return Err("a cloud of smoke does not fit the map".to_owned());
        }
        let mut map = Self { clouds, version, ..Self::new(terrain, &rules) };
        map.costs.remember_cheapest(cheapest);
        once_cheaper.iter().for_each(|(tile, cost)| map.costs.allow_for(*tile, *cost));
        map.once_cheaper = once_cheaper;
        smoky.into_iter().for_each(|tile| map.sight.set(tile, true));
        Ok(map)
    }
}

/// What makes one map look like another, for a recording.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MapPatch {
    tiles: Vec<(Tile, TerrainId)>,
    clouds: Vec<Cloud>,
    smoky: Vec<Tile>,
    version: u32,
}

impl Map {
    /// What makes another map of the same size look like this one.
    pub fn patch_from(&self, old: &Self) -> MapPatch {
        let tiles = self.size().tiles().zip(self.terrain.cells().iter().copied());
        let tiles = tiles.filter(|(tile, terrain)| old.terrain[*tile] != *terrain).collect();
        MapPatch { tiles, clouds: self.clouds.clone(), smoky: self.smoky().collect(), version: self.version }
    }

    /// Takes a patch. Returns `None` if it is for another map.
    pub fn apply(&mut self, patch: &MapPatch, rules: &Rules) -> Option<()> {
        self.smoky().collect::<Vec<_>>().into_iter().for_each(|tile| self.sight.set(tile, false));
        self.clouds.clear();
        for &(tile, terrain) in &patch.tiles {
            self.terrain.get(tile)?;
            self.set_terrain(tile, terrain, rules);
        }
        patch.smoky.iter().for_each(|tile| self.sight.set(*tile, true));
        (self.clouds, self.version) = (patch.clouds.clone(), patch.version);
        self.clouds.iter().all(|cloud| cloud.fits(self.size())).then_some(())
    }

    fn smoky(&self) -> impl Iterator<Item = Tile> {
        self.clouds.iter().flat_map(|cloud| cloud.centre.disc(cloud.radius)).filter(|tile| self.is_smoky(*tile))
    }

    /// A map of this terrain, with no smoke.
    pub fn new(terrain: Grid<TerrainId>, rules: &Rules) -> Self {
        let (size, kind) = (terrain.size(), |tile| rules.terrain(terrain[tile]));
        let sight = Opacity::from_fn(size, |tile| kind(tile).opaque);
        let mut map = Self {
            clouds: Vec::new(),
            costs: CostMap::from_fn(size, |tile| kind(tile).cost as u8),
            fire: sight.clone(),
            sight,
            cover: Cover::none(size),
            once_cheaper: Vec::new(),
            concealing: BitGrid::from_fn(size, |tile| kind(tile).conceals),
            version: 0,
            terrain,
        };
        let least_costs: Vec<u8> = rules.terrains().map(|(id, _)| least_cost(id, rules)).collect();
        for tile in size.tiles() {
            let id = map.terrain[tile];
            map.cover.set(tile, rules.terrain(id).cover as u8, rules.terrain(id).shelter as u8);
            map.costs.allow_for(tile, least_costs[usize::from(id.0)]);
        }
        map
    }

    /// The map's extent.
    pub fn size(&self) -> Size {
        self.terrain.size()
    }

    /// The kind of each tile.
    pub fn terrain(&self) -> &Grid<TerrainId> {
        &self.terrain
    }

    /// The map as routes see it.
    pub fn costs(&self) -> &CostMap {
        &self.costs
    }

    /// What blocks sight: terrain and smoke.
    pub fn sight(&self) -> &Opacity {
        &self.sight
    }

    /// What blocks bullets, throws and blasts: terrain alone.
    pub fn fire(&self) -> &Opacity {
        &self.fire
    }

    /// The tiles that hide whoever stands in them.
    pub fn concealing(&self) -> &BitGrid {
        &self.concealing
    }

    /// The clouds of smoke.
    pub fn clouds(&self) -> &[Cloud] {
        &self.clouds
    }

    /// Whether smoke lies on a tile.
    pub fn is_smoky(&self, tile: Tile) -> bool {
        self.sight.blocks(tile) && !self.fire.blocks(tile)
    }

    /// A number that changes whenever the map does.
    pub fn version(&self) -> u32 {
        self.version
    }

    /// The percentage of shots from `shooter` that a neighbouring tile stops for someone at `target`. A neighbour
    /// counts if it lies within 60° of the line of fire, or within about 18° for a diagonal one.
    #[inline]
    pub fn cover_from(&self, target: Tile, shooter: Tile) -> u32 {
        self.cover.against(target, shooter).0
    }

    /// That, and what the target's own tile stops.
    #[inline]
    pub(super) fn cover_and_shelter(&self, target: Tile, shooter: Tile) -> (u32, u32) {
        self.cover.against(target, shooter)
    }

    /// The most that any neighbour of a tile stops.
    pub(super) fn best_cover_beside(&self, tile: Tile) -> u32 {
        self.cover.best_beside(tile)
    }

    /// The percentage of shots that a tile stops for whoever is just behind it.
    pub fn cover_given(&self, tile: Tile) -> u32 {
        self.cover.given(tile)
    }

    /// Whether a tile is a place to stand: not a wall, and not the top of low cover or a shut door.
    #[inline]
    pub fn is_standing_room(&self, tile: Tile) -> bool {
        self.costs.is_passable(tile) && self.cover_given(tile) == 0
    }

    /// The nearest tile that can be walked on. A barricade may have been built where someone is to stand.
    pub(super) fn nearest_open(&self, tile: Tile) -> Tile {
        let is_open = |near: &Tile| self.costs.is_passable(*near);
        (0..=MAX_RADIUS).find_map(|radius| tile.disc(radius).find(is_open)).unwrap_or(tile)
    }

    /// Whether a tile is beside cover, or gives shelter or concealment of its own.
    #[inline]
    pub fn is_near_cover(&self, tile: Tile) -> bool {
        self.cover.is_near(tile) || self.concealing.contains(tile)
    }

    pub(super) fn set_terrain(&mut self, tile: Tile, id: TerrainId, rules: &Rules) {
        let kind = rules.terrain(id);
        self.terrain[tile] = id;
        self.costs.set(tile, kind.cost as u8);
        self.fire.set(tile, kind.opaque);
        self.costs.allow_for(tile, least_cost(id, rules));
        self.once_cheaper.retain(|(other, _)| *other != tile);
        self.once_cheaper
            .extend(Some((tile, self.costs.least_cost(tile))).filter(|(_, least)| *least != least_cost(id, rules)));
        self.cover.set(tile, kind.cover as u8, kind.shelter as u8);
        self.concealing.set(tile, kind.conceals);
        self.refresh_sight(tile);
    }

    pub(super) fn add_cloud(&mut self, cloud: Cloud) {
        self.clouds.push(cloud);
        cloud.centre.disc(cloud.radius).for_each(|tile| self.refresh_sight(tile));
    }

    pub(super) fn has_expired_cloud(&self, now: Tick) -> bool {
        self.clouds.iter().any(|cloud| cloud.until <= now)
    }

    pub(super) fn expire_clouds(&mut self, now: Tick) {
        while let Some(index) = self.clouds.iter().position(|cloud| cloud.until <= now) {
            let cloud = self.clouds.remove(index);
            cloud.centre.disc(cloud.radius).for_each(|tile| self.refresh_sight(tile));
        }
    }

    fn refresh_sight(&mut self, tile: Tile) {
        let covers =
            |cloud: &Cloud| cloud.centre.within(tile, cloud.radius) && self.fire.line_is_clear(cloud.centre, tile);
        self.sight.set(tile, self.fire.blocks(tile) || self.clouds.iter().any(covers));
        self.version += 1;
    }
}

/// The least that passable terrain costs, now or once it is opened or broken. Walls are seldom breached, and allowing
/// for that would blind the landmarks to them.
fn least_cost(id: TerrainId, rules: &Rules) -> u8 {
    let kind = rules.terrain(id);
    let later = [kind.opened, kind.broken].into_iter().flatten().map(|id| rules.terrain(id).cost);
    later.filter(|cost| *cost > 0).fold(kind.cost, u32::min) as u8
}
