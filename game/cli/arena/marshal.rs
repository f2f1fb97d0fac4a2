//! Runs the arena's battles for the command line: with their bots and their replays, under a progress bar.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use indicatif::ProgressBar;

use crate::battle::Battle;
use crate::battle::arena::{Arena, Steward, Tally};
use crate::battle::bots::{Bots, Entrant, Manners};
use crate::cli::note;
use crate::cli::output::games_bar;
use crate::content::{Diagnostics, count};
use crate::saves::{Recording, Save};
use crate::sim::Side;

pub(super) struct Marshal<'a> {
    entrants: &'a [Entrant],
    manners: Manners,
    record: Option<&'a Path>,
    bar: ProgressBar,
    unit_ticks: AtomicU64,
    faults: Mutex<Diagnostics>,
}

/// Where a game's replay goes. Players and games count from 1, as in `1v2-0007.replay`.
pub(super) fn replay_path(folder: &Path, [blue, red]: [usize; 2], number: u32) -> PathBuf {
    folder.join(format!("{}v{}-{:04}.replay", blue.min(red) + 1, blue.max(red) + 1, number + 1))
}

impl<'a> Marshal<'a> {
    pub fn new(arena: &Arena, entrants: &'a [Entrant], manners: Manners, record: Option<&'a Path>) -> Self {
        let bar = games_bar(u64::from(arena.terms.games) * arena.pairings().count() as u64);
        Self { entrants, manners, record, bar, unit_ticks: AtomicU64::new(0), faults: Mutex::default() }
    }

    /// Runs the arena, and says how fast it went.
    pub fn run(self, arena: &Arena, stop: &AtomicBool) -> Result<Vec<Tally>, Diagnostics> {
        let tallies = arena.run_with(stop, &self);
        let (games, seconds) = (count(self.bar.position() as usize, "game"), self.bar.elapsed().as_secs_f64());
        self.bar.finish_and_clear();
        self.faults.into_inner().into_iter().flatten().for_each(note);
        let tallies = tallies?;
        let (jobs, speed) = (count(arena.terms.jobs.get(), "job"), self.unit_ticks.into_inner() as f64 / seconds / 1e6);
        note(format_args!("{games} in {seconds:.1} s on {jobs}: {speed:.2} M unit-ticks/s"));
        Ok(tallies)
    }
}

impl Steward for Marshal<'_> {
    fn play(&self, battle: &mut Battle, players: [usize; 2], number: Option<u32>, stop: &AtomicBool) {
        let mut bots = Bots::start(battle, players.map(|player| Some(&self.entrants[player])), self.manners);
        let mut recording = self
            .record
            .zip(number)
            .map(|(folder, number)| (Recording::begin(battle), replay_path(folder, players, number)));
        if recording.is_none() {
            battle.hush();
        }
        while battle.sim().outcome().is_none() {
            if stop.load(Ordering::Relaxed) {
                return;
            }
            bots.step(battle, stop);
            recording.iter_mut().for_each(|(recording, _)| recording.take_in(battle));
        }
        if let Some(Err(fault)) = recording.map(|(recording, path)| Save::of(battle, &recording).write_replay(&path)) {
            self.bar.suspend(|| note(format_args!("warning: {fault}")));
        }
        let Some(number) = number else { return };
        for (side, player) in Side::FIGHTING.into_iter().zip(players) {
            if let Some(cause) = battle.forfeit(side) {
                self.bar
                    .suspend(|| note(format_args!("{} forfeits game {}: {cause}", self.entrants[player], number + 1)));
            }
        }
        self.unit_ticks.fetch_add(battle.unit_ticks(), Ordering::Relaxed);
        self.faults.lock().expect("adding a fault does not panic").extend(battle.faults().cloned());
        self.bar.inc(1);
    }

    fn are_twins(&self, players: [usize; 2]) -> bool {
        let [a, b] = players.map(|player| &self.entrants[player]);
        a == b || matches!((a, b), (Entrant::Ai(_), Entrant::Ai(_)))
    }
}
