//! The terrain, as it is or as one side believes it to be.

use serde::{Deserialize, Serialize, Serializer};

use super::rules::{Rules, TerrainId};
use super::{Pace, Tick};
use crate::content::link;
use crate::grid::{
    Algorithm, BitGrid, CostMap, Direction, Grid, Heuristic, MAX_RADIUS, Opacity, Search, Size, Tile, straighten,
};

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

/// What a tile stops, for those behind it and for those on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Protection {
    cover: u8,
    shelter: u8,
    /// A bit for each direction in which the next tile gives cover. Most tiles have none, and need no more thought.
    covered_from: u8,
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
    protection: Grid<Protection>,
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
    version: u32,
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let smoky = self.smoky().collect();
        let (terrain, clouds) = (self.terrain.clone(), self.clouds.clone());
        Essence { terrain, clouds, smoky, cheapest: self.costs.cheapest(), version: self.version }.serialize(serializer)
    }
}

impl TryFrom<Essence> for Map {
    type Error = String;
    fn try_from(Essence { terrain, clouds, smoky, cheapest, version }: Essence) -> Result<Self, String> {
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
            protection: Grid::filled(size, Protection::default()),
            concealing: BitGrid::from_fn(size, |tile| kind(tile).conceals),
            version: 0,
            terrain,
        };
        size.tiles().for_each(|tile| map.refresh_protection(tile, rules));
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
        if self.protection.get(target).is_none_or(|protection| protection.covered_from == 0) {
            return 0;
        }
        let (dx, dy) = target.delta(shooter);
        let (across, down) = (dx.abs(), dy.abs());
        let cover = |applies: bool, dx: i32, dy: i32| {
            if applies { self.cover_given(target.offset(dx.signum(), dy.signum())) } else { 0 }
        };
        let diagonal = cover(across < 2 * down && down < 2 * across, dx, dy);
        cover(4 * down < 7 * across, dx, 0).max(cover(4 * across < 7 * down, 0, dy)).max(diagonal)
    }

    /// The percentage of shots that a tile stops for whoever is just behind it.
    pub fn cover_given(&self, tile: Tile) -> u32 {
        self.protection.get(tile).map_or(0, |protection| protection.cover.into())
    }

    /// The percentage of shots that a tile stops for whoever stands in it.
    pub fn shelter(&self, tile: Tile) -> u32 {
        self.protection.get(tile).map_or(0, |protection| protection.shelter.into())
    }

    /// Whether a tile is a place to stand: not a wall, and not the top of low cover or a shut door.
    pub fn is_standing_room(&self, tile: Tile) -> bool {
        self.costs.is_passable(tile) && self.cover_given(tile) == 0
    }

    /// Whether a tile is beside cover, or gives shelter or concealment of its own.
    pub fn is_near_cover(&self, tile: Tile) -> bool {
        const STRAIGHT: u8 = 0b0101_0101;
        self.protection.get(tile).is_some_and(|own| own.covered_from & STRAIGHT != 0 || own.shelter > 0)
            || self.concealing.contains(tile)
    }

    /// The step that steering this way takes: a blocked diagonal slides along the wall.
    pub fn slide(&self, from: Tile, way: Direction) -> Option<Direction> {
        let choices = [way, way.turned(-1), way.turned(1)];
        choices
            .into_iter()
            .take(if way.is_diagonal() { 3 } else { 1 })
            .find(|way| self.costs.step_cost(from, *way).is_some())
    }

    /// Plans the route that a soldier would take, into `path`: last tile first, and without `from`. Tiles that
    /// `avoid` picks are crossed only at need. Returns whether there is a route.
    pub fn plan(
        &self,
        search: &mut Search,
        (from, to): (Tile, Tile),
        pace: Pace,
        avoid: impl Fn(Tile) -> u8,
        path: &mut Vec<Tile>,
    ) -> bool {
        let algorithm = if pace == Pace::Panic { Algorithm::Greedy(Heuristic::Manhattan) } else { Algorithm::OPTIMAL };
        path.clear();
        // Most walks are short, and a straight line over the cheapest ground cannot be beaten.
        let least = 2 * u32::from(self.costs.cheapest()) * Heuristic::Octile.estimate(from, to);
        if self.costs.is_passable(to)
            && self.costs.path_cost(from, from.line_to(to)) == Some(least)
            && from.line_to(to).all(|tile| avoid(tile) == 0)
        {
            path.extend(from.line_to(to));
            path.reverse();
            return true;
        }
        let found = search.find(&self.costs, from, to, algorithm, &avoid);
        if found {
            path.extend(search.trail(to));
            straighten(&self.costs, path, avoid);
            path.pop();
        }
        found
    }

    pub(super) fn set_terrain(&mut self, tile: Tile, id: TerrainId, rules: &Rules) {
        let kind = rules.terrain(id);
        self.terrain[tile] = id;
        self.costs.set(tile, kind.cost as u8);
        self.fire.set(tile, kind.opaque);
        self.refresh_protection(tile, rules);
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

    fn refresh_protection(&mut self, tile: Tile, rules: &Rules) {
        let (kind, size) = (rules.terrain(self.terrain[tile]), self.size());
        let had_cover = std::mem::replace(&mut self.protection[tile].cover, kind.cover as u8) > 0;
        self.protection[tile].shelter = kind.shelter as u8;
        for way in
            Direction::ALL.into_iter().filter(|way| had_cover != (kind.cover > 0) && size.contains(tile.step(*way)))
        {
            self.protection[tile.step(way)].covered_from ^= 1 << way.turned(4) as u8;
        }
    }

    fn refresh_sight(&mut self, tile: Tile) {
        let covers =
            |cloud: &Cloud| cloud.centre.within(tile, cloud.radius) && self.fire.line_is_clear(cloud.centre, tile);
        self.sight.set(tile, self.fire.blocks(tile) || self.clouds.iter().any(covers));
        self.version += 1;
    }
}
