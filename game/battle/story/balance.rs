//! The balance of forces over time, and where it turned.

use super::{Entry, Story, Topic};
use crate::ai::knowledge::strength;
use crate::sim::{Side, Sim, TICKS_PER_SECOND, Tick};

/// The share of all strength that a side must have to count as ahead.
const LEAD: f32 = 0.58;

impl Story {
    pub(super) fn weigh_forces(&mut self, sim: &Sim) {
        let of = |side| {
            let each = sim.observation(side).standing().map(|soldier| {
                let class = sim.rules().class(soldier.identity.class);
                strength(class.weapon.is_some(), soldier.health.points as f32 / class.health as f32)
            });
            (100.0 * each.sum::<f32>()).round() as u32
        };
        let seconds = sim.tick().div_ceil(TICKS_PER_SECOND) as usize;
        if self.balance.len() < seconds || sim.outcome().is_some() {
            self.balance.resize(seconds.max(self.balance.len() + 1), Side::FIGHTING.map(of));
        }
    }

    /// Blue's share of all the strength on the field, at each second.
    pub fn balance(&self) -> Vec<f32> {
        let share = |[blue, red]: &[u32; 2]| (*blue as f32 + 0.5) / (*blue as f32 + *red as f32 + 1.0);
        self.balance.iter().map(share).collect()
    }

    /// The moments at which a side that was not ahead gets clearly ahead.
    pub(super) fn turning_points(&self) -> Vec<Entry> {
        let leader_at =
            |share: f32| (share.max(1.0 - share) > LEAD).then_some(if share > 0.5 { Side::Blue } else { Side::Red });
        let shares = self.balance();
        let mut leader = shares.first().and_then(|share| leader_at(*share));
        let mut turns = Vec::new();
        for ((share, [blue, red]), second) in shares.into_iter().zip(&self.balance).zip(0 as Tick..) {
            let Some(side) = leader_at(share).filter(|side| Some(*side) != leader) else { continue };
            let how = if leader.replace(side).is_some() { "turns the fight round" } else { "gets the upper hand" };
            turns.push(Entry {
                tick: second * TICKS_PER_SECOND,
                topic: Topic::Turn,
                side: Some(side),
                tile: None,
                culprit: None,
                text: format!("{} {how}", super::cast::title(side)),
                why: format!("blue is worth {:.1} soldiers, and red {:.1}", *blue as f32 / 100.0, *red as f32 / 100.0),
            });
        }
        turns
    }
}
