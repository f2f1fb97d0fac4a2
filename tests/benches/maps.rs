//! The maps that routes and sight are timed on.

use std::fs;
use std::path::Path;

use fireteam::content::Library;
use fireteam::grid::{CostMap, Opacity, Tile, movingai};
use fireteam::levels::{self, Level};
use fireteam::sim::{Map, Stream};
use rand::RngExt;
use rand::seq::IndexedRandom;

const QUERIES: usize = 50;

pub struct Sample {
    pub name: String,
    pub costs: CostMap,
    pub opacity: Opacity,
    pub queries: Vec<(Tile, Tile)>,
}

pub fn all() -> Vec<Sample> {
    let folder = std::env::var_os("FIRETEAM_MOVINGAI").map(|folder| fs::read_dir(folder).expect("a folder of maps"));
    let mut paths: Vec<_> = folder.into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "map"));
    paths.sort();
    ["45x27", "256x256"].map(generated).into_iter().chain(paths.iter().map(|path| published(path))).collect()
}

fn generated(size: &str) -> Sample {
    let mut library = Library::default();
    let level = Level::load(&levels::open(&format!("generated:0:{size}"), &mut library).unwrap(), &library).unwrap();
    let (map, mut dice) = (Map::new(level.setup.terrain, &level.rules), Stream::Generator.of(0));
    let open: Vec<Tile> = map.size().tiles().filter(|tile| map.costs().is_passable(*tile)).collect();
    let mut tile = || *open.choose(&mut dice).unwrap();
    let queries = (0..QUERIES).map(|_| (tile(), tile())).collect();
    Sample { name: format!("generated {size}"), costs: map.costs().clone(), opacity: map.sight().clone(), queries }
}

/// A Moving AI map, with a cost from 1 to 3 on each open tile, and queries from all through its scenario.
fn published(path: &Path) -> Sample {
    let map = movingai::parse_map(&fs::read_to_string(path).unwrap()).unwrap();
    let scenario = fs::read_to_string(path.with_extension("map.scen")).expect("a scenario beside the map");
    let queries = movingai::parse_scenario(&scenario, map.size()).unwrap();
    let mut dice = Stream::Generator.of(0);
    Sample {
        name: path.file_stem().unwrap().display().to_string(),
        costs: CostMap::from_fn(map.size(), |tile| map.cost(tile) * dice.random_range(1..=3)),
        opacity: Opacity::from_fn(map.size(), |tile| !map.is_passable(tile)),
        queries: queries.iter().step_by(queries.len().div_ceil(QUERIES)).map(|query| (query.from, query.to)).collect(),
    }
}
