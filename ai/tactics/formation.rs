//! Formations: where each soldier of a group stands on the march.
//!
//! A formation is a pattern of slots, set back and to the side of a front that moves along the group's route. A
//! soldier's rank picks their slot, and each walks to their own. Nothing is kept, so the ranks close when one falls.

use crate::grid::Tile;
use crate::sim::Map;

/// A shape to move in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Formation {
    /// An arrowhead: good all round.
    Wedge,
    /// Abreast: every gun to the front.
    Line,
    /// In file: for narrow ways.
    Column,
}

impl Formation {
    /// The tile of the soldier of a rank, when the front is at `front` and the group comes from `behind`. A place
    /// that a wall cuts off is drawn in towards the front, so a formation narrows at a door.
    pub fn slot(self, rank: usize, (behind, front): (Tile, Tile), map: &Map, is_free: impl Fn(Tile) -> bool) -> Tile {
        let file = rank.div_ceil(2) as f32;
        let side = if rank.is_multiple_of(2) { -1.0 } else { 1.0 };
        let (back, right) = match self {
            Self::Wedge => (0.8 * file, 1.6 * file * side),
            Self::Line => (0.0, 2.0 * file * side),
            Self::Column => (rank as f32, 0.0),
        };
        let (dx, dy) = behind.delta(front);
        let length = behind.distance(front).max(1.0);
        let (x, y) = (dx as f32 / length, dy as f32 / length);
        let ideal = front.offset((-back * x - right * y).round() as i32, (-back * y + right * x).round() as i32);
        let is_good = |tile: &Tile| map.is_standing_room(*tile) && is_free(*tile);
        let open = front.line_to(ideal).take_while(|tile| !map.fire().blocks(*tile) && map.costs().is_passable(*tile));
        [front]
            .into_iter()
            .chain(open)
            .filter(is_good)
            .last()
            .or_else(|| {
                front
                    .disc(2)
                    .filter(|tile| is_good(tile) && map.fire().line_is_clear(front, *tile))
                    .min_by_key(|tile| tile.distance_squared(ideal))
            })
            .unwrap_or(front)
    }
}
