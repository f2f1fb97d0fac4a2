//! Stopping the clock when somebody enters a state, fires a rule, takes an option or blunders.

use std::collections::BTreeSet;

use crate::ai::adu::Adu;
use crate::battle::Battle;
use crate::sim::Side;

#[derive(Default)]
pub struct Breakpoints {
    /// By side and full name, so that they outlast a reload.
    named: BTreeSet<(Side, String)>,
    pub on_blunders: bool,
}

impl Breakpoints {
    pub fn is_empty(&self) -> bool {
        self.named.is_empty() && !self.on_blunders
    }

    pub fn contains(&self, side: Side, name: &str) -> bool {
        self.named.contains(&(side, name.to_owned()))
    }

    /// Returns whether it is now set.
    pub fn toggle(&mut self, side: Side, name: &str) -> bool {
        !self.named.remove(&(side, name.to_owned())) && self.named.insert((side, name.to_owned()))
    }

    /// Who hit one in the battle's last tick, and which.
    pub fn hit(&self, battle: &Battle) -> Option<(Side, Adu, String)> {
        let thought = battle.sim().tick().checked_sub(1)?;
        let named =
            |(side, name): &(Side, String)| Some((*side, battle.team(*side).who_began(name, thought)?, name.clone()));
        let blunder = |side| {
            let fresh = battle.team(side).blunders().latest().next_back().filter(|blunder| blunder.from == thought)?;
            Some((side, Adu::Unit(fresh.member), format!("blunder.{}", fresh.kind)))
        };
        self.named
            .iter()
            .find_map(named)
            .or_else(|| Side::FIGHTING.into_iter().filter(|_| self.on_blunders).find_map(blunder))
    }
}
