//! The queues of tiles that a search has reached and not yet expanded.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Tile;

/// A priority queue of tiles, lowest priority first.
pub(super) trait Frontier {
    /// Empties the queue. No later priority will be below `floor`, for a queue that needs to know.
    fn reset(&mut self, floor: u32);
    fn push(&mut self, priority: u32, tile: Tile);
    fn pop(&mut self) -> Option<Tile>;
}

/// How far ahead of the last priority popped a [`Ring`] can hold one.
pub(super) const RING_SPAN: usize = 1 << 14;
const END: u32 = u32::MAX;

/// A bucket queue: constant time, for searches whose priorities never fall. Among equals the newest comes first,
/// which sends A* straight at its goal.
#[derive(Debug, Default)]
pub(super) struct Ring {
    /// The newest entry of each bucket; valid only where `filled` has the bucket's bit.
    heads: Vec<u32>,
    filled: Vec<u64>,
    entries: Vec<(Tile, u32)>,
    /// The bucket of the last priority popped.
    cursor: usize,
    waiting: usize,
}

impl Frontier for Ring {
    fn reset(&mut self, floor: u32) {
        self.heads.resize(RING_SPAN, END);
        self.filled.clear();
        self.filled.resize(RING_SPAN / 64, 0);
        self.entries.clear();
        self.cursor = floor as usize % RING_SPAN;
        self.waiting = 0;
    }

    #[inline(always)]
    fn push(&mut self, priority: u32, tile: Tile) {
        let bucket = priority as usize % RING_SPAN;
        let (word, bit) = (&mut self.filled[bucket / 64], 1 << (bucket % 64));
        let next = if *word & bit == 0 { END } else { self.heads[bucket] };
        *word |= bit;
        self.heads[bucket] = self.entries.len() as u32;
        self.entries.push((tile, next));
        self.waiting += 1;
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Tile> {
        self.waiting = self.waiting.checked_sub(1)?;
        loop {
            let ahead = self.filled[self.cursor / 64] >> (self.cursor % 64);
            if ahead != 0 {
                self.cursor += ahead.trailing_zeros() as usize;
                break;
            }
            self.cursor = ((self.cursor | 63) + 1) % RING_SPAN;
        }
        let (tile, next) = self.entries[self.heads[self.cursor] as usize];
        self.heads[self.cursor] = next;
        self.filled[self.cursor / 64] &= !(u64::from(next == END) << (self.cursor % 64));
        Some(tile)
    }
}

/// A binary heap, for searches whose priorities can fall: greedy ones, and A* with a heuristic that overestimates.
pub(super) type Heap = BinaryHeap<Reverse<(u32, Tile)>>;

impl Frontier for Heap {
    fn reset(&mut self, _floor: u32) {
        self.clear();
    }

    fn push(&mut self, priority: u32, tile: Tile) {
        BinaryHeap::push(self, Reverse((priority, tile)));
    }

    fn pop(&mut self) -> Option<Tile> {
        BinaryHeap::pop(self).map(|Reverse((_, tile))| tile)
    }
}
