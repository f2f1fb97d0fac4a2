//! Quick matches on a level, played on a thread of their own, for its win rate.

use std::sync::mpsc::{self, Receiver, TryRecvError};

use crate::battle::{Battle, Scenario};
use crate::grid::Tile;
use crate::sim::{Event, Side, Tick};
use crate::tui::session::Waker;
use crate::tui::words;

pub const MATCHES: usize = 50;

struct Played {
    winner: Option<Side>,
    ticks: Tick,
    is_timed_out: bool,
    falls: Vec<(Side, Tile)>,
}

/// Dropping it stops the matches, within a tick.
pub struct Trial {
    /// Who plays blue, and who red.
    players: [String; 2],
    played: Vec<Played>,
    /// The thread also sends nothing at each tick, to learn whether it is still wanted.
    results: Option<Receiver<Option<Played>>>,
}

impl Trial {
    pub fn start(scenario: Scenario, waker: Waker) -> Self {
        let players =
            Side::FIGHTING.map(|side| format!("{}:{}", scenario.doctrines[side].name, scenario.doctrines[side].skill));
        let (sender, results) = mpsc::channel();
        std::thread::spawn(move || {
            for seed in 0..MATCHES as u64 {
                let played = play(Battle::new(scenario.clone(), seed), || sender.send(None).is_ok())?;
                sender.send(Some(played)).ok()?;
                waker();
            }
            Some(())
        });
        Self { players, played: Vec::new(), results: Some(results) }
    }

    pub fn collect(&mut self) {
        while let Some(results) = &self.results {
            match results.try_recv() {
                Ok(played) => self.played.extend(played),
                Err(TryRecvError::Empty) if self.played.len() < MATCHES => return,
                Err(_) => self.results = None,
            }
        }
    }

    pub fn is_running(&self) -> bool {
        self.results.is_some()
    }

    pub fn count(&self) -> usize {
        self.played.len()
    }

    /// The percentage of the matches so far that ended so.
    pub fn share(&self, winner: Option<Side>) -> usize {
        (100 * self.played.iter().filter(|played| played.winner == winner).count() + self.count() / 2)
            / self.count().max(1)
    }

    /// Who played, and how the matches went apart from who won.
    pub fn remarks(&self) -> String {
        let mean = self.played.iter().map(|played| played.ticks as usize).sum::<usize>() / self.count().max(1);
        let late = self.played.iter().filter(|played| played.is_timed_out).count();
        let [blue, red] = &self.players;
        format!("{blue} against {red}; {} on average; {late} ran out of time", words::clock(mean as Tick))
    }

    /// Where each soldier fell.
    pub fn falls(&self) -> impl Iterator<Item = (Side, Tile)> {
        self.played.iter().flat_map(|played| played.falls.iter().copied())
    }
}

fn play(mut battle: Battle, is_wanted: impl Fn() -> bool) -> Option<Played> {
    let mut falls = Vec::new();
    while is_wanted() {
        battle.step();
        let sim = battle.sim();
        falls.extend(sim.events().iter().filter_map(|event| match *event {
            Event::Down { side, unit, .. } => Some((side, sim.soldier(unit).tile())),
            _ => None,
        }));
        if let Some(outcome) = sim.outcome() {
            let (ticks, limit) = (sim.tick(), sim.mission().time_limit);
            return Some(Played { winner: outcome.winner, ticks, is_timed_out: ticks >= limit, falls });
        }
    }
    None
}
