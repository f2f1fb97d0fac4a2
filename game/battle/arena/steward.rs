//! Who plays the arena's battles out.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::battle::Battle;

/// Runs the arena's battles, on any of its threads.
pub trait Steward: Sync {
    /// Plays a battle out, unless `stop` is set. `players` are blue and red, and `number` counts the pairing's games;
    /// it is none for a warm-up.
    fn play(&self, battle: &mut Battle, players: [usize; 2], number: Option<u32>, stop: &AtomicBool);

    /// Whether two players who load alike really do play alike.
    fn are_twins(&self, _players: [usize; 2]) -> bool {
        true
    }
}

/// Plays battles with no more ado, and shows each that ends to a function.
pub(super) struct Plain<F>(pub F);

impl<F: Fn(&Battle) + Sync> Steward for Plain<F> {
    fn play(&self, battle: &mut Battle, _: [usize; 2], number: Option<u32>, stop: &AtomicBool) {
        play_out(battle, stop);
        if battle.sim().outcome().is_some() && number.is_some() {
            self.0(battle);
        }
    }
}

/// Plays a battle that nobody watches until it ends, or `stop` is set.
pub(super) fn play_out(battle: &mut Battle, stop: &AtomicBool) {
    battle.hush();
    while battle.sim().outcome().is_none() && !stop.load(Ordering::Relaxed) {
        battle.step();
    }
}
