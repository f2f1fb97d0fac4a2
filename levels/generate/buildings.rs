//! Houses, halls and ruins.

use rand::seq::IndexedRandom;

use super::canvas::{Canvas, Paint};
use super::rect::Rect;
use crate::grid::Tile;

/// A room's side, walls included.
pub const SMALLEST_ROOM: i32 = 5;

/// A building of several rooms, each of which opens into all its neighbours.
pub fn house(canvas: &mut Canvas, walls: Rect) {
    let mut rooms = Vec::new();
    partition(canvas, walls, &mut rooms);
    // Leaving out a corner room makes an L.
    if rooms.len() > 2 && canvas.chance(50) {
        rooms.pop();
    }
    raise(canvas, &rooms);
}

/// A building of one room, with pillars if it is large.
pub fn hall(canvas: &mut Canvas, walls: Rect) {
    raise(canvas, &[walls]);
    if walls.shorter_side() >= 7 {
        canvas.furnish(walls.inset(2).corners(), Paint::Wall);
    }
}

/// What is left of a building: corners and stretches of wall, with rubble between them.
pub fn ruin(canvas: &mut Canvas, walls: Rect) {
    const STRETCHES: [Paint; 6] =
        [Paint::Wall, Paint::Rubble, Paint::Cover, Paint::Floor, Paint::WeakWall, Paint::Rubble];
    let (mut stretch, mut left) = (canvas.roll(0..=5) as usize, 0);
    for tile in walls.rim() {
        if left == 0 {
            (stretch, left) = (stretch + 1, canvas.roll(2..=3));
        }
        canvas.set(tile, STRETCHES[stretch % STRETCHES.len()]);
        left -= 1;
    }
    for corner in walls.corners() {
        if canvas.chance(70) {
            canvas.fill(walls.rim().filter(|tile| tile.steps(corner) <= 1), Paint::Wall);
        }
    }
    for _ in 0..=walls.area() / 30 {
        let heap = canvas.place(walls.inset(1), 2, 1);
        canvas.furnish(heap.tiles(), Paint::Rubble);
    }
}

fn partition(canvas: &mut Canvas, room: Rect, rooms: &mut Vec<Rect>) {
    let by_columns = room.width() > room.height();
    let length = room.width().max(room.height());
    if length < 2 * SMALLEST_ROOM - 1 || length < 11 && canvas.chance(25) {
        return rooms.push(room);
    }
    let halves = room.split(by_columns, canvas.roll(SMALLEST_ROOM..=length + 1 - SMALLEST_ROOM), 1);
    halves.into_iter().for_each(|half| partition(canvas, half, rooms));
}

fn raise(canvas: &mut Canvas, rooms: &[Rect]) {
    for room in rooms {
        canvas.fill(room.inset(1).tiles(), Paint::Floor);
        canvas.fill(room.rim(), Paint::Wall);
    }
    for (index, room) in rooms.iter().enumerate() {
        for other in &rooms[..index] {
            let is_between = |sides: [Tile; 2]| {
                [room, other].iter().all(|room| sides.iter().any(|side| room.inset(1).contains(*side)))
            };
            let shared: Vec<Tile> = room.rim().filter(|tile| faces(*tile).into_iter().any(is_between)).collect();
            if let Some(&tile) = shared.choose(&mut canvas.dice) {
                let opening = if canvas.chance(50) { Paint::Door } else { Paint::Floor };
                canvas.set(tile, opening);
            }
        }
    }
    pierce(canvas, rooms);
    for room in rooms.iter().map(|room| room.inset(1)).filter(|room| room.area() >= 12) {
        let (width, height) = if room.width() > room.height() { (1, 2) } else { (2, 1) };
        let crates = canvas.place(room.inset(1), width, height);
        canvas.furnish(crates.tiles(), Paint::Cover);
    }
}

/// Puts doors, windows and weak spots in the outer walls, each as far as it can be from those before it.
fn pierce(canvas: &mut Canvas, rooms: &[Rect]) {
    let is_indoors = |tile: Tile| rooms.iter().any(|room| room.inset(1).contains(tile));
    let is_outdoors = |tile: Tile| canvas.inside().contains(tile) && !rooms.iter().any(|room| room.contains(tile));
    let leads_out = |[a, b]: [Tile; 2]| is_indoors(a) && is_outdoors(b) || is_indoors(b) && is_outdoors(a);
    let rims = rooms.iter().flat_map(|room| room.rim());
    let mut spots: Vec<Tile> = rims.filter(|tile| faces(*tile).into_iter().any(leads_out)).collect();
    let extras = [Paint::WeakWall, Paint::Cover, Paint::Door, Paint::Cover, Paint::WeakWall, Paint::Cover];
    let mut made: Vec<Tile> = Vec::new();
    for opening in [Paint::Door; 2].into_iter().chain(extras.into_iter().take(spots.len() / 5)) {
        let seclusion = |spot: &Tile| made.iter().map(|other| other.steps(*spot)).min().unwrap_or(0);
        let most = spots.iter().map(seclusion).max().unwrap_or(0);
        let choices: Vec<Tile> = spots.iter().copied().filter(|spot| seclusion(spot) + 1 >= most).collect();
        let Some(&spot) = choices.choose(&mut canvas.dice) else { return };
        canvas.set(spot, opening);
        made.push(spot);
        made.extend(canvas.is_mirrored.then(|| canvas.opposite(spot)));
        spots.retain(|spot| made.iter().all(|other| other.steps(*spot) > 1));
    }
}

/// The tiles on either side of a wall, for each way that it may run.
fn faces(wall: Tile) -> [[Tile; 2]; 2] {
    [[wall.offset(-1, 0), wall.offset(1, 0)], [wall.offset(0, -1), wall.offset(0, 1)]]
}
