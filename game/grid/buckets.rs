//! A spatial index, so that "who is near?" does not ask everyone.

use serde::{Deserialize, Serialize};

use super::{Size, Tile};

/// A bucket covers 2⁴ × 2⁴ tiles: about one soldier's sight.
const SHIFT: u32 = 4;

/// Items sorted by where they are. It is a snapshot: refill it when they have moved.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Buckets<T> {
    columns: usize,
    rows: usize,
    /// Where each bucket's items begin, and one past the last.
    starts: Vec<u32>,
    items: Vec<(Tile, T)>,
}

impl<T: Copy> Buckets<T> {
    /// An empty index for a map.
    pub fn new(size: Size) -> Self {
        let (columns, rows) = (usize::from(size.width >> SHIFT) + 1, usize::from(size.height >> SHIFT) + 1);
        Self { columns, rows, starts: vec![0; columns * rows + 2], items: Vec::new() }
    }

    /// Replaces the contents. Every tile must be on the map.
    pub fn refill(&mut self, items: impl Iterator<Item = (Tile, T)> + Clone) {
        let columns = self.columns;
        let bucket = |tile: Tile| (tile.y >> SHIFT) as usize * columns + (tile.x >> SHIFT) as usize;
        // A counting sort. Counts go two places on, so that placing the items leaves `starts` right.
        self.starts.fill(0);
        self.items.clear();
        for item in items.clone() {
            self.starts[bucket(item.0) + 2] += 1;
            self.items.push(item);
        }
        (2..self.starts.len()).for_each(|index| self.starts[index] += self.starts[index - 1]);
        for item in items {
            let next = &mut self.starts[bucket(item.0) + 1];
            self.items[*next as usize] = item;
            *next += 1;
        }
    }

    /// The items within `radius` of a tile.
    #[inline]
    pub fn near(&self, centre: Tile, radius: u32) -> impl Iterator<Item = (Tile, T)> + '_ {
        let reach = |at: i16, count: usize| {
            let bucket = |at: i64| ((at >> SHIFT).max(0) as usize).min(count - 1);
            (bucket(i64::from(at) - i64::from(radius)), bucket(i64::from(at) + i64::from(radius)))
        };
        let ((left, right), (top, bottom)) = (reach(centre.x, self.columns), reach(centre.y, self.rows));
        let (mut rows, mut row) = (top..bottom + 1, [].iter());
        // Written out, because `flat_map` and `filter` cost more here than most callers do with an item.
        std::iter::from_fn(
            #[inline(always)]
            move || {
                loop {
                    match row.next() {
                        Some(&(tile, item)) if centre.within(tile, radius) => return Some((tile, item)),
                        Some(_) => {}
                        None => {
                            let first = rows.next()? * self.columns;
                            row = self.items
                                [self.starts[first + left] as usize..self.starts[first + right + 1] as usize]
                                .iter();
                        }
                    }
                }
            },
        )
    }
}
