//! Reading the `map` string, and positions on it.

use super::spec::At;
use crate::content::{Report, Span, Text};
use crate::grid::{CostMap, Grid, MAX_SIDE, Regions, Size, Tile};
use crate::sim::rules::{Rules, TerrainId};

/// A level's terrain, with what is needed to check positions on it.
pub(super) struct Ground<'a> {
    pub terrain: Grid<TerrainId>,
    rules: &'a Rules,
    regions: Regions,
    /// The same once every weak wall is down, if anyone can bring them down.
    breached: Option<Regions>,
}

impl<'a> Ground<'a> {
    /// Reads a map. Space round a row, and blank lines, mean nothing.
    pub fn parse(map: &Text, rules: &'a Rules, has_breacher: bool, report: &mut Report) -> Option<Self> {
        let start = report.inside(map);
        let span_of = |part: &str| {
            let offset = start + (part.as_ptr().addr() - map.as_ptr().addr());
            Span { start: offset, end: offset + part.len() }
        };
        let rows: Vec<&str> = map.lines().map(str::trim).filter(|row| !row.is_empty()).collect();
        let mut widths: Vec<usize> = rows.iter().map(|row| row.chars().count()).collect();
        if let Some(row) =
            widths.iter().position(|width| *width > MAX_SIDE).or((rows.len() > MAX_SIDE).then_some(MAX_SIDE))
        {
            report.error(span_of(rows[row]), "this is past the map size limit of 512×512 tiles", "use a smaller map");
            return None;
        }
        // The width is that of most rows, so that a slip in the first row is blamed on that row.
        widths.sort_unstable();
        let Some(&width) = widths.get(widths.len() / 2) else {
            report.error(
                map.span,
                "the map is empty",
                "draw it between the quotes, with `#` for wall and `.` for floor",
            );
            return None;
        };

        let glyphs: Vec<(char, TerrainId)> = rules.terrains().map(|(id, terrain)| (*terrain.glyph, id)).collect();
        let legend = rules
            .terrains()
            .map(|(_, terrain)| format!("`{}` {}", *terrain.glyph, terrain.name))
            .collect::<Vec<_>>()
            .join(", ");
        let size = Size::new(width as u16, rows.len() as u16);
        let mut terrain = Grid::filled(size, TerrainId::default());
        for (row, cells) in rows.iter().zip(terrain.cells_mut().chunks_mut(width)) {
            if row.chars().count() != width {
                let message = format!("this row is {} tiles wide, and the others are {width}", row.chars().count());
                report.error(span_of(row), message, "make every row the same length");
                // Its tiles are out of place, so positions on it are given the benefit of the doubt.
                continue;
            }
            for ((offset, glyph), cell) in row.char_indices().zip(cells) {
                let Some((_, id)) = glyphs.iter().find(|(known, _)| *known == glyph) else {
                    report.error(
                        span_of(&row[offset..offset + glyph.len_utf8()]),
                        format!("unknown terrain `{glyph}`"),
                        format!("use one of: {legend}"),
                    );
                    break;
                };
                *cell = *id;
            }
        }
        let regions = Regions::of(&CostMap::from_fn(size, |tile| rules.terrain(terrain[tile]).cost as u8));
        let is_open =
            |tile: Tile| rules.terrain(terrain[tile]).cost > 0 || rules.terrain(terrain[tile]).broken.is_some();
        let breached = has_breacher.then(|| Regions::of(&CostMap::from_fn(size, |tile| is_open(tile).into())));
        Some(Self { terrain, rules, regions, breached })
    }

    /// The tile at a written position, if it can be stood on.
    pub fn tile(&self, at: &At, report: &mut Report) -> Option<Tile> {
        let size = self.terrain.size();
        let [x, y] = at.value.0;
        let tile = i16::try_from(x).ok().zip(i16::try_from(y).ok()).map(|(x, y)| Tile::new(x, y));
        let Some(tile) = tile.filter(|tile| size.contains(*tile)) else {
            let help = format!("write column then row, from [0, 0] to [{}, {}]", size.width - 1, size.height - 1);
            report.error(at.span, format!("[{x}, {y}] is off the map"), help);
            return None;
        };
        if self.regions.at(tile).is_none() {
            let open = tile
                .disc(3)
                .filter(|near| self.regions.at(*near).is_some())
                .min_by_key(|near| near.distance_squared(tile));
            let help = open.map_or("choose an open tile".to_owned(), |open| format!("the nearest open tile is {open}"));
            report.error(
                at.span,
                format!("{tile} is inside a {}", self.rules.terrain(self.terrain[tile]).name.replace('_', " ")),
                help,
            );
            return None;
        }
        Some(tile)
    }

    /// Warns if none of `starts` has a route to `what`, which is at `tile`.
    pub fn expect_route(&self, starts: &[Tile], (tile, span): (Tile, Span), what: &str, report: &mut Report) {
        let regions = self.breached.as_ref().unwrap_or(&self.regions);
        if !starts.is_empty() && !starts.iter().any(|start| regions.connects(*start, tile)) {
            report.warn(
                span,
                format!("{what} at {tile} is unreachable"),
                "open a way there, unless it is meant to be walled off or breached",
            );
        }
    }
}
