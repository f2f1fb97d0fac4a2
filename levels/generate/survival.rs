//! `survival`: blue in a redoubt in the middle, and rising waves from the edges.

use std::cmp::Reverse;

use rand::seq::SliceRandom;

use super::balance::{self, share};
use super::canvas::{Canvas, Paint};
use super::draft::{Draft, Recruit, Wave};
use super::lots::{self, Theme};
use super::missions::Order;
use super::rect::Rect;
use super::{camp, outdoors};
use crate::grid::Tile;
use crate::sim::{MAX_SOLDIERS, Side};

/// Where waves may come in, in percent across and down.
const EDGES: [(i32, i32); 6] = [(0, 0), (100, 0), (0, 50), (100, 50), (0, 100), (100, 100)];

pub fn lay_out(order: &Order<'_>, draft: &mut Draft, theme: &Theme) -> Option<()> {
    let (canvas, blues) = (&mut draft.canvas, order.recipe.units());
    let inside = canvas.inside();
    let most = (inside.width() - 4, inside.height() - 4);
    let (columns, rows) = camp::fit(blues, (blues.isqrt() as i32).max(5), most);
    let ground = inside.middle(columns.max(7), rows);
    let blocks = lots::round(canvas, inside, ground.inset(-3).overlap(inside));
    lots::develop(canvas, theme, blocks);
    outdoors::clutter(canvas, inside);
    fortify(canvas, ground);

    let edge = |(across, down)| canvas.floor_near(canvas.point(across, down), |tile| !ground.inset(-1).contains(tile));
    let mut entries: Vec<Tile> = EDGES.into_iter().map(edge).collect::<Option<_>>()?;
    entries.shuffle(&mut canvas.dice);
    let sizes = balance::SURVIVAL_WAVES.map(|percent| share(percent, blues));
    let (wanted, room) = (sizes.iter().sum::<usize>(), MAX_SOLDIERS - blues);
    let (mut entries, mut classes) = (entries.into_iter().cycle(), draft.classes.iter().cycle());
    let wave = |(index, size): (usize, usize)| Wave {
        classes: classes.by_ref().take(size * room.min(wanted) / wanted).cloned().collect(),
        entries: entries.by_ref().take((1 + index).min(size).min(3)).collect(),
    };
    draft.waves = sizes.into_iter().enumerate().map(wave).collect();

    let centre = ground.centre();
    let recruit = |(index, at)| Recruit { facing: Some(centre.bearing(at).direction()), ..draft.recruit(index, at) };
    let soldiers = firing_places(ground, blues).into_iter().enumerate().map(recruit).collect();
    (draft.bases[Side::Blue], draft.soldiers[Side::Blue]) = (Some(centre), soldiers);
    Some(())
}

/// Rings the ground with sandbags, with walls at the corners and a gap to the north and to the south.
fn fortify(canvas: &mut Canvas, ground: Rect) {
    let ring = ground.inset(-1);
    canvas.fill(ring.inset(-1).tiles(), Paint::Floor);
    canvas.fill(ring.rim().filter(|tile| tile.x != ring.centre().x), Paint::Cover);
    canvas.fill(ring.corners(), Paint::Wall);
}

/// Places spread evenly along the sandbags, and then behind them.
fn firing_places(ground: Rect, units: usize) -> Vec<Tile> {
    let line: Vec<Tile> = ground.rim().collect();
    let manned = units.min(line.len());
    let mut reserve: Vec<Tile> = ground.inset(1).tiles().collect();
    reserve.sort_by_key(|tile| ((tile.x + tile.y) % 2, Reverse(tile.distance_squared(ground.centre()))));
    (0..manned).map(|index| line[index * line.len() / manned]).chain(reserve).take(units).collect()
}
