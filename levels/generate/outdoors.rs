//! Open ground: yards, groves, ponds, and what lies about in the streets.

use super::canvas::{Canvas, Paint};
use super::rect::{Rect, at};
use crate::grid::Tile;

/// Staggered rows of crates, and a few stacks too high to see over.
pub fn yard(canvas: &mut Canvas, plot: Rect) {
    // Most rows run north to south, across the way that the sides come.
    let is_upright = canvas.chance(70);
    let (rows, length) = if is_upright { (plot.width(), plot.height()) } else { (plot.height(), plot.width()) };
    for row in ((rows - 1) % 3 / 2..rows).step_by(3) {
        let mut start = canvas.roll(0..=(length - 2).min(2));
        while start + 2 <= length {
            let run = canvas.roll(2..=4).min(length - start);
            let paint = if canvas.chance(25) { Paint::Wall } else { Paint::Cover };
            let tile = |along| if is_upright { (row, along) } else { (along, row) };
            canvas.furnish((start..start + run).map(tile).map(|(x, y)| at(plot.left + x, plot.top + y)), paint);
            start += run + 2;
        }
    }
}

/// A corner of wall, with sandbags at the corner opposite.
pub fn outpost(canvas: &mut Canvas, plot: Rect) {
    let first = canvas.roll(0..=3) as usize;
    for (corner, paint) in [(first, Paint::Wall), (first + 2, Paint::Cover)] {
        let (corner, reach) = (plot.corners()[corner % 4], canvas.roll(1..=3).min(plot.shorter_side() / 2).max(1));
        canvas.furnish(plot.rim().filter(|tile| tile.steps(corner) <= reach as u32), paint);
    }
    if plot.shorter_side() >= 5 {
        cover_line(canvas, plot.inset(1));
    }
}

/// Thickets, with a fallen trunk or a boulder among them.
pub fn grove(canvas: &mut Canvas, lot: Rect) {
    cover_line(canvas, lot.inset(1));
    let boulder = canvas.place(lot.inset(1), 2, 2);
    if canvas.chance(50) && canvas.is_bare(boulder.inset(-1)) {
        canvas.furnish(boulder.tiles(), Paint::Wall);
    }
    for _ in 0..2 + lot.area() / 60 {
        let (width, height) = (canvas.roll(4..=6), canvas.roll(3..=4));
        let thicket = canvas.place(lot, width, height);
        blob(canvas, thicket, Paint::Brush);
    }
}

/// Shallow water, with reeds on one bank.
pub fn pond(canvas: &mut Canvas, plot: Rect) {
    let (width, height) = (canvas.roll(5..=8), canvas.roll(4..=5));
    let water = canvas.place(plot, width, height);
    blob(canvas, water, Paint::Water);
    let bank = water.corners()[canvas.roll(0..=3) as usize];
    blob(canvas, Rect::round(bank, 2).overlap(plot.inset(-1)), Paint::Brush);
    cover_line(canvas, plot);
}

/// A stream that winds from north to south, with dry crossings.
pub fn stream(canvas: &mut Canvas) {
    let inside = canvas.inside();
    let (middle, mut drift) = (inside.centre(), 0);
    // It is drawn outwards from the middle, so that a mirrored half meets its image.
    for (way, rows) in [(-1, i32::from(middle.y)), (1, if canvas.is_mirrored { 0 } else { inside.height() })] {
        let mut x = i32::from(middle.x);
        for row in (0..rows).filter(|row| !(4..6).contains(&(row % 9))) {
            canvas.furnish(Rect::new(x - 1, i32::from(middle.y) + way * row, 3, 1).tiles(), Paint::Water);
            if canvas.chance(40) {
                drift = canvas.roll(-1..=1);
            }
            x += drift;
        }
    }
}

/// Fills bare stretches with cover, so that no street is a shooting gallery, and scatters rubble, weeds and puddles.
pub fn clutter(canvas: &mut Canvas, inside: Rect) {
    let area = inside.area() / if canvas.is_mirrored { 2 } else { 1 };
    for paint in [Paint::Rubble, Paint::Brush, Paint::Water] {
        let patches: Vec<Rect> = (0..100 + area / 20).map(|_| canvas.place(inside, 3, 2)).collect();
        let mut wanted = 1 + area / if paint == Paint::Water { 2000 } else { 400 };
        for patch in patches {
            if wanted > 0 && canvas.is_bare(patch) {
                let gap = patch.corners()[canvas.roll(0..=3) as usize];
                canvas.furnish(patch.tiles().filter(|tile| *tile != gap), paint);
                wanted -= 1;
            }
        }
    }
    for _ in 0..area / 6 {
        let (width, height) = if canvas.chance(65) { (1, canvas.roll(2..=3)) } else { (canvas.roll(2..=3), 1) };
        let line = canvas.place(inside, width, height);
        let is_lonely = || line.inset(-2).overlap(inside).tiles().all(|tile| canvas.get(tile) != Paint::Cover);
        if canvas.is_bare(line.inset(-1).overlap(inside)) && is_lonely() {
            canvas.furnish(line.tiles(), Paint::Cover);
        }
    }
}

/// Clears the ground round an objective, and gives whoever holds it something to hide behind.
pub fn emplacement(canvas: &mut Canvas, centre: Tile) {
    canvas.fill(Rect::round(centre, 1).tiles(), Paint::Floor);
    for side in [-1, 1] {
        canvas.furnish([centre.offset(2 * side, side), centre.offset(2 * side, 0)], Paint::Cover);
    }
}

fn cover_line(canvas: &mut Canvas, within: Rect) {
    let length = canvas.roll(2..=4);
    let line = if canvas.chance(60) { canvas.place(within, 1, length) } else { canvas.place(within, length, 1) };
    canvas.furnish(line.tiles(), Paint::Cover);
}

/// A ragged oval.
fn blob(canvas: &mut Canvas, bounds: Rect, paint: Paint) {
    for tile in bounds.tiles() {
        let across = 100 * (2 * i32::from(tile.x) - bounds.left - bounds.right) / bounds.width();
        let down = 100 * (2 * i32::from(tile.y) - bounds.top - bounds.bottom) / bounds.height();
        if across.pow(2) + down.pow(2) <= canvas.roll(80..=105).pow(2) {
            canvas.furnish([tile], paint);
        }
    }
}
