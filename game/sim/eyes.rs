//! What one soldier can see. The simulation, the AI and the screen all ask here, each of its own map.

use serde::{Deserialize, Serialize};

use super::rules::{Class, Rules};
use super::{Awareness, Map};
use crate::grid::{Angle, Direction, Tile, Window};

/// A soldier's point of view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Eyes {
    /// Where they stand.
    pub tile: Tile,
    /// The way they face.
    pub facing: Angle,
    /// How far they see.
    pub range: u8,
    half_cone: u8,
    all_round: u8,
    into_brush: u8,
}

impl Eyes {
    /// The point of view of a soldier of a class.
    #[inline]
    pub fn new(tile: Tile, facing: Angle, class: &Class, awareness: Awareness, rules: &Rules) -> Self {
        let range = if awareness == Awareness::Alert { class.sight } else { class.sight * rules.stealth.sight / 100 };
        Self {
            tile,
            facing,
            range: range as u8,
            half_cone: (Angle::units(rules.sight.cone) / 2) as u8,
            all_round: rules.sight.all_round as u8,
            into_brush: rules.sight.into_brush as u8,
        }
    }

    /// The same eyes, as they see someone who has just fired: further, and into brush.
    pub fn for_flash(self, rules: &Rules) -> Self {
        let range = self.range.max(rules.sight.flash_range as u8);
        Self { range, into_brush: range, ..self }
    }

    /// Whether a tile is in range and in the cone, whatever lies between.
    #[inline(always)]
    pub fn faces(&self, tile: Tile) -> bool {
        self.tile.within(tile, self.range.into())
            && (self.facing.gap(self.tile.bearing(tile)) <= self.half_cone.into()
                || self.tile.within(tile, self.all_round.into()))
    }

    /// Whether they see the ground at a tile.
    pub fn sees(&self, tile: Tile, map: &Map) -> bool {
        self.faces(tile) && map.sight().line_is_clear(self.tile, tile)
    }

    /// Whether they would see someone standing on a tile.
    #[inline(always)]
    pub fn spots(&self, tile: Tile, map: &Map) -> bool {
        self.faces(tile) && !self.is_hidden(tile, map) && map.sight().line_is_clear(self.tile, tile)
    }

    /// Whether brush would hide someone on a tile from them.
    #[inline]
    pub fn is_hidden(&self, tile: Tile, map: &Map) -> bool {
        map.concealing().contains(tile) && !self.tile.within(tile, self.into_brush.into())
    }

    /// Every tile that they [see](Self::sees).
    pub fn view(&self, map: &Map) -> Window {
        // A quarter of the field reaches 32 to each side of its middle.
        let is_faced = |quarter: Direction| self.facing.gap(quarter.into()) <= u32::from(self.half_cone) + 33;
        let depth = |quarter| if is_faced(quarter) { self.range } else { self.all_round }.into();
        let mut view = map.sight().field_of_view_within(self.tile, self.range.into(), depth);
        view.keep_cone(self.facing, self.half_cone.into(), self.all_round.into());
        view
    }
}

impl super::Soldier {
    /// Their point of view.
    pub fn eyes(&self, rules: &Rules) -> Eyes {
        Eyes::new(self.body.tile, self.body.facing, rules.class(self.identity.class), self.awareness, rules)
    }
}
