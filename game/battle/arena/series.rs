//! Games of one pairing that are played one after another. As a rule that is one pair; `adaptive` needs a longer run.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{Arena, Game, Steward};
use crate::ai::Adaptation;
use crate::battle::Battle;
use crate::content::Diagnostics;
use crate::levels::Level;

/// The pairs that `adaptive` plays uncounted at the start of a series, and then counted.
const WARM_UP: u32 = 5;
const COUNTED: u32 = 10;
/// Added to a pair's seed, once for the second game of twins and twice for a warm-up, which puts it out of the way of any other.
const ELSEWHERE: u64 = 1_000_000_000_000;

pub(super) struct Series<'a, S> {
    arena: &'a Arena,
    players: [usize; 2],
    /// What each has made of the other, if it is adaptive.
    adaptations: [Option<Adaptation>; 2],
    steward: &'a S,
    stop: &'a AtomicBool,
}

fn adaptations(arena: &Arena, players: [usize; 2]) -> [Option<Adaptation>; 2] {
    players.map(|player| {
        Some(arena.venues[0].doctrine(player).skill).filter(|skill| skill.began_at().is_some()).map(Adaptation::from)
    })
}

/// How many pairs a series between two players counts.
pub(super) fn length(arena: &Arena, players: [usize; 2]) -> u32 {
    if adaptations(arena, players) == [None; 2] { 1 } else { COUNTED }
}

impl<'a, S: Steward> Series<'a, S> {
    /// The series that begins with a pair, after any warm-up.
    pub fn warmed_up(
        arena: &'a Arena,
        players: [usize; 2],
        first: u32,
        steward: &'a S,
        stop: &'a AtomicBool,
    ) -> Result<Self, Diagnostics> {
        let mut series = Self { arena, players, adaptations: adaptations(arena, players), steward, stop };
        for pair in (first..first + WARM_UP).filter(|_| length(arena, players) > 1) {
            let (venue, seed) =
                (pair as usize % arena.venues.len(), arena.terms.seed_of(pair).wrapping_add(2 * ELSEWHERE));
            let level = arena.venues[venue].level(seed)?;
            for seats in [[0, 1], [1, 0]] {
                series.play(venue, (&level, seed), seats, None);
            }
        }
        Ok(series)
    }

    /// Plays both games of a pair, or the first if it is the odd one out. Returns `None` if stopped.
    pub fn play_pair(&mut self, pair: u32) -> Result<Option<Vec<Game>>, Diagnostics> {
        let Arena { venues, terms, .. } = self.arena;
        let (venue, mut seed) = (pair as usize % venues.len(), terms.seed_of(pair));
        let (mut level, mut games) = (venues[venue].level(seed)?, Vec::new());
        for (seats, number) in [[0, 1], [1, 0]].into_iter().zip(2 * pair..terms.games) {
            // Twins who swapped sides would only play the same game again.
            if !games.is_empty() && venues[venue].are_twins(self.players) && self.steward.are_twins(self.players) {
                seed = seed.wrapping_add(ELSEWHERE);
                level = venues[venue].level(seed)?;
            }
            games.push(self.play(venue, (&level, seed), seats, Some(number)));
        }
        Ok(games.into_iter().collect())
    }

    /// One game. `seats` says which of the two is blue, and which red.
    fn play(
        &mut self,
        venue: usize,
        (level, seed): (&Arc<Level>, u64),
        seats: [usize; 2],
        number: Option<u32>,
    ) -> Option<Game> {
        let (place, players) = (&self.arena.venues[venue], seats.map(|seat| self.players[seat]));
        let adapted = seats.map(|seat| self.adaptations[seat].map(Adaptation::skill));
        let [blue, red] = [0, 1].map(|side| {
            let usual = place.doctrine(players[side]);
            adapted[side].map_or_else(|| usual.clone(), |skill| Arc::new(usual.at_skill(skill)))
        });
        let mut battle = Battle::new(place.between(level.clone(), [&blue, &red]), seed);
        self.steward.play(&mut battle, players, number, self.stop);
        let (sim, mission) = (battle.sim(), battle.sim().mission());
        let outcome = sim.outcome()?;
        let (ticks, attacker) = (sim.tick(), mission.attacker);
        let game =
            Game { venue, seed, players, adapted, outcome, ticks, timed_out: ticks >= mission.time_limit, attacker };
        for (adaptation, player) in self.adaptations.iter_mut().zip(self.players) {
            *adaptation = adaptation.map(|adaptation| adaptation.after(game.points(player) as f32));
        }
        Some(game)
    }
}
