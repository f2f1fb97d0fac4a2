//! Saves and replays.

mod damage;
pub mod forgery;
mod processes;
mod recordings;
mod releases;
mod snapshots;
mod store;

use fireteam::battle::{Battle, Scenario};
use fireteam::content::Library;
use fireteam::levels;
use fireteam::saves::{Recording, Save};

use crate::support::Scratch;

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

/// A folder with `a.save` in it: a level after so many ticks.
fn saved(level: &str, ticks: u32) -> Scratch {
    let (scratch, mut battle) = (Scratch::with(&[]), battle(level, ["balanced"; 2], 1));
    let mut recording = Recording::begin(&battle);
    run(&mut battle, &mut recording, ticks);
    Save::of(&battle, &recording).write(&scratch.path("a.save")).unwrap();
    scratch
}
