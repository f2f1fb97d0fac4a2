//! Kinds of tile.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::numbers::{between, percent, tiles};
use crate::content::{Located, Named, Report, Text, normalise, plain};
use crate::grid::MAX_TILE_COST;

/// A terrain's place in the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TerrainId(pub u8);

/// A kind of tile.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    /// The character that stands for it in a map.
    pub glyph: Located<char>,
    /// The effort of crossing it; floor is 2. Without a cost it is blocked.
    #[serde(default, deserialize_with = "between::<0, { MAX_TILE_COST as u32 }, _>")]
    pub cost: u32,
    /// Whether it blocks sight and fire.
    #[serde(default)]
    pub opaque: bool,
    /// The percentage of shots that it stops for whoever is just behind it.
    #[serde(default, deserialize_with = "percent")]
    pub cover: u32,
    /// The percentage of shots that it stops for whoever stands in it, from any side.
    #[serde(default, deserialize_with = "percent")]
    pub shelter: u32,
    /// Whether it hides whoever stands in it.
    #[serde(default)]
    pub conceals: bool,
    /// How many steps away crossing it is heard.
    #[serde(default, deserialize_with = "tiles")]
    pub noise: u32,
    /// The power of blast that breaks it.
    #[serde(default, deserialize_with = "percent")]
    pub strength: u32,
    /// The terrain that a blast leaves.
    breaks_into: Option<Text>,
    /// The terrain that it becomes when opened, if it is a door.
    opens_into: Option<Text>,
    /// Its name in the rules.
    #[serde(skip)]
    pub name: String,
    /// What a blast leaves.
    #[serde(skip)]
    pub broken: Option<TerrainId>,
    /// What it becomes when opened.
    #[serde(skip)]
    pub opened: Option<TerrainId>,
    /// What it becomes when shut.
    #[serde(skip)]
    pub shut: Option<TerrainId>,
}

pub(super) fn id_of(name: &Text, terrains: &Named<Terrain>, report: &mut Report) -> Option<TerrainId> {
    super::look_up(name, "terrain", terrains, report).map(|(index, _)| TerrainId(index as u8))
}

pub(super) fn link(terrains: &mut Named<Terrain>, report: &mut Report) {
    for index in 0..terrains.len() {
        let (name, terrain) = terrains.get_index(index).expect("the index is in range");
        let glyph = terrain.glyph;
        if let Some(twin) = terrains.values().take(index).find(|other| other.glyph == glyph) {
            report.error(glyph.span, format!("`{}` is already the glyph of {}", *glyph, twin.name), "choose another");
        }
        super::class::check_glyph(glyph, report);
        let name = plain(&normalise(name));
        let [broken, opened] =
            [&terrain.breaks_into, &terrain.opens_into].map(|name| id_of(name.as_ref()?, terrains, report));
        for (written, id) in [(&terrain.breaks_into, broken), (&terrain.opens_into, opened)] {
            // Whoever stands there when it changes must not end up inside a wall.
            if let Some((written, _)) =
                written.as_ref().zip(id).filter(|(_, id)| terrain.cost > 0 && terrains[usize::from(id.0)].cost == 0)
            {
                report.error(
                    written.span,
                    format!("`{name}` can be walked on, so it cannot turn into a blocked tile"),
                    "name a terrain with a `cost`",
                );
            }
        }
        let terrain = &mut terrains[index];
        (terrain.name, terrain.broken, terrain.opened) = (name, broken, opened);
        if let Some(opened) = opened {
            terrains[usize::from(opened.0)].shut = Some(TerrainId(index as u8));
        }
    }
}
