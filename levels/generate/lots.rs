//! Cuts the ground into lots, and gives each a use.

use rand::seq::IndexedRandom;

use super::canvas::Canvas;
use super::rect::Rect;
use super::{buildings, outdoors};

const SMALLEST_LOT: i32 = 6;
const LARGEST_LOT: (i32, i32) = (15, 12);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Building,
    Yard,
    Outpost,
    Ruin,
    Grove,
    Pond,
}

/// The character of a map.
pub struct Theme {
    /// What such a place may be called.
    pub names: [&'static str; 3],
    /// The weight of each of [`USES`].
    weights: [u32; 6],
    /// The percentage of maps that a stream crosses.
    stream: i32,
}

const USES: [Use; 6] = [Use::Building, Use::Yard, Use::Outpost, Use::Ruin, Use::Grove, Use::Pond];

pub const THEMES: [Theme; 5] = [
    Theme { names: ["Village", "Market", "Quarter"], weights: [9, 2, 2, 1, 2, 1], stream: 20 },
    Theme { names: ["Depot", "Works", "Sidings"], weights: [5, 6, 2, 1, 1, 0], stream: 10 },
    Theme { names: ["Ruins", "Abbey", "Barracks"], weights: [3, 1, 2, 6, 2, 1], stream: 20 },
    Theme { names: ["Farm", "Wood", "Orchard"], weights: [3, 2, 2, 1, 6, 1], stream: 30 },
    Theme { names: ["Ford", "Mill", "Marsh"], weights: [4, 2, 2, 2, 3, 3], stream: 100 },
];

/// The four rectangles that turn like a pinwheel round `hub`, so that no street runs straight across `region`.
/// On a mirrored canvas the last two are left out, since they are the images of the first two.
pub fn round(canvas: &mut Canvas, region: Rect, hub: Rect) -> Vec<Rect> {
    let (above, below, before, after) = (hub.top - 1, hub.bottom + 1, hub.left - 1, hub.right + 1);
    let blades = if canvas.chance(50) {
        [
            Rect { right: hub.right, bottom: above, ..region },
            Rect { right: before, top: hub.top, ..region },
            Rect { left: hub.left, top: below, ..region },
            Rect { left: after, bottom: hub.bottom, ..region },
        ]
    } else {
        [
            Rect { left: hub.left, bottom: above, ..region },
            Rect { right: before, bottom: hub.bottom, ..region },
            Rect { right: hub.right, top: below, ..region },
            Rect { left: after, top: hub.top, ..region },
        ]
    };
    blades[..if canvas.is_mirrored { 2 } else { 4 }].to_vec()
}

/// A lot in the middle of a region. On a small map it takes the whole width, or height.
pub fn hub(canvas: &mut Canvas, region: Rect) -> Rect {
    let mut side = |room: i32, usual| if room < 7 + 2 * 4 { room } else { canvas.roll(usual).min(room - 2 * 4) };
    region.middle(side(region.width(), 7..=13), side(region.height(), 7..=10))
}

/// Cuts blocks into lots and builds on them. Returns the lots.
pub fn develop(canvas: &mut Canvas, theme: &Theme, mut blocks: Vec<Rect>) -> Vec<Rect> {
    if canvas.chance(theme.stream) && canvas.inside().width() >= 28 {
        outdoors::stream(canvas);
    }
    let mut lots = Vec::new();
    while let Some(block) = blocks.pop() {
        match cut(canvas, block) {
            Some(halves) => blocks.extend(halves),
            None => lots.extend((block.shorter_side() >= 3).then_some(block)),
        }
    }
    lots.sort_by_key(|lot| -lot.shorter_side());
    let mut last = None;
    for lot in &lots {
        // The roomiest lot is always a building, and nothing but buildings comes twice running.
        let weight = |choice: &Use| {
            theme.weights[*choice as usize] * u32::from(Some(*choice) != last || *choice == Use::Building)
        };
        let choice = last.and(USES.choose_weighted(&mut canvas.dice, weight).ok().copied()).unwrap_or(Use::Building);
        build(canvas, *lot, choice);
        last = Some(choice);
    }
    lots
}

/// Builds on one lot, leaving a street round it.
pub fn build(canvas: &mut Canvas, lot: Rect, choice: Use) {
    let plot = lot.inset(1);
    match choice {
        Use::Building => match footprint(canvas, lot) {
            walls if walls.shorter_side() >= buildings::SMALLEST_ROOM => buildings::house(canvas, walls),
            _ => outdoors::outpost(canvas, plot),
        },
        Use::Ruin if plot.shorter_side() >= 4 => buildings::ruin(canvas, plot),
        Use::Outpost | Use::Ruin => outdoors::outpost(canvas, plot),
        Use::Yard => outdoors::yard(canvas, plot),
        Use::Grove => outdoors::grove(canvas, lot),
        Use::Pond => outdoors::pond(canvas, plot),
    }
}

/// Where a building's walls stand. One at the edge of the map often backs on to the outer wall, which breaks the long
/// line of sight there.
fn footprint(canvas: &mut Canvas, lot: Rect) -> Rect {
    let (inside, mut walls) = (canvas.inside(), lot.inset(1));
    if canvas.chance(70) {
        match () {
            () if lot.left == inside.left => walls.left -= 2,
            () if lot.right == inside.right => walls.right += 2,
            () if lot.top == inside.top => walls.top -= 2,
            () if lot.bottom == inside.bottom => walls.bottom += 2,
            () => {}
        }
    }
    walls
}

fn cut(canvas: &mut Canvas, block: Rect) -> Option<[Rect; 2]> {
    let (widest, highest) = LARGEST_LOT;
    let by_columns = block.width() * highest > block.height() * widest;
    let (length, largest) = if by_columns { (block.width(), widest) } else { (block.height(), highest) };
    let is_cut = length > largest || length >= 2 * SMALLEST_LOT && canvas.chance(35);
    is_cut.then(|| block.split(by_columns, canvas.roll(SMALLEST_LOT..=length - SMALLEST_LOT), 0))
}
