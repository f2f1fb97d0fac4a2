//! Saves and replays.

mod recordings;
mod snapshots;

use fireteam::battle::{Battle, Scenario};
use fireteam::content::Library;
use fireteam::levels;
use fireteam::saves::Recording;

/// A battle at tick 0, named as on the command line.
pub fn battle(level: &str, players: [&str; 2], seed: u64) -> Battle {
    let mut library = Library::default();
    let file = levels::open(level, &mut library).unwrap();
    let [blue, red] = players.map(|player| player.parse().unwrap());
    Battle::new(Scenario::load(&file, [Some(&blue), Some(&red)], &library).unwrap(), seed)
}

/// Runs and records so many ticks.
pub fn run(battle: &mut Battle, recording: &mut Recording, ticks: u32) {
    for _ in 0..ticks {
        battle.step();
        recording.take_in(battle);
    }
}
