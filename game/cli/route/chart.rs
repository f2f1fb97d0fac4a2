//! A map drawn in text, with a search or the navigation mesh on it.

use std::io::{self, Write};
use std::path::Path;

use serde_json::{Value, json};

use crate::content::{Diagnostics, Library, count};
use crate::grid::{CostMap, Grid, Regions, Search, Tile, movingai};
use crate::levels::{self, Level};
use crate::sim::Map;

pub(super) struct Chart {
    pub costs: CostMap,
    glyphs: Grid<char>,
}

impl Chart {
    /// Opens a level, or a Moving AI map.
    pub fn open(typed: &str, library: &mut Library) -> Result<Self, Diagnostics> {
        let path = Path::new(typed);
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("map")) {
            let costs = super::read_moving_ai(path, movingai::parse_map)?;
            let glyphs = Grid::from_fn(costs.size(), |tile| if costs.is_passable(tile) { '.' } else { '#' });
            return Ok(Self { costs, glyphs });
        }
        let Level { setup, rules, .. } = Level::load(&levels::open(typed, library)?, library)?;
        let glyphs = Grid::from_fn(setup.terrain.size(), |tile| *rules.terrain(setup.terrain[tile]).glyph);
        Ok(Self { costs: Map::new(setup.terrain, &rules).costs().clone(), glyphs })
    }

    pub fn print_route(
        &mut self,
        search: &Search,
        (from, to): (Tile, Tile),
        (found, straightened): (&[Tile], &[Tile]),
        out: &mut impl Write,
    ) -> io::Result<()> {
        for tile in self.costs.size().tiles().filter(|tile| search.settled(*tile)) {
            // Other terrain stays in view, since it is why the route bends.
            if self.glyphs[tile] == '.' {
                self.glyphs[tile] = '-';
            }
        }
        for (tiles, mark) in [(found, 'x'), (straightened, 'o'), (&[from], 'S'), (&[to], 'G')] {
            tiles.iter().for_each(|tile| self.glyphs[*tile] = mark);
        }
        print(&self.glyphs, out)?;
        writeln!(out, "S start  G goal  o route  x route before straightening  - floor searched")
    }

    pub fn print_mesh(&self, regions: &Regions, out: &mut impl Write) -> io::Result<()> {
        let mut glyphs = self.glyphs.clone();
        for (region, letter) in regions.all().iter().zip(('a'..='z').cycle()) {
            region.tiles().for_each(|tile| glyphs[tile] = letter);
        }
        // Each portal is listed from both of its regions.
        let onward = |id| regions.portals(id).iter().filter(move |portal| portal.to > id);
        let portals: Vec<_> = (0..regions.all().len()).flat_map(onward).collect();
        let (chokepoints, wide): (Vec<_>, Vec<_>) = portals.iter().copied().partition(|portal| portal.is_chokepoint);
        wide.iter().for_each(|portal| glyphs[portal.at].make_ascii_uppercase());
        chokepoints.iter().for_each(|portal| glyphs[portal.at] = '!');
        print(&glyphs, out)?;
        writeln!(out, "a-z regions  A-Z portals  ! portals that are chokepoints")?;
        let figures = [(regions.all().len(), "region"), (portals.len(), "portal"), (chokepoints.len(), "chokepoint")];
        writeln!(out, "{}", figures.map(|(number, noun)| count(number, noun)).join(", "))
    }
}

pub(super) fn mesh_json(regions: &Regions) -> Value {
    let described = regions.all().iter().enumerate().map(|(id, region)| {
        let portals = regions.portals(id).iter();
        let portals =
            portals.map(|portal| json!({"to": portal.to, "at": portal.at, "chokepoint": portal.is_chokepoint}));
        json!({"first": region.first, "last": region.last, "portals": portals.collect::<Value>()})
    });
    json!({"regions": described.collect::<Value>()})
}

fn print(glyphs: &Grid<char>, out: &mut impl Write) -> io::Result<()> {
    let mut rows = glyphs.cells().chunks(glyphs.size().width.into());
    rows.try_for_each(|row| writeln!(out, "{}", String::from_iter(row)))
}
