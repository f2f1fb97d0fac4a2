//! Look-ahead. Plans are tried out in worlds that are imagined from a side's beliefs, on the game's own systems.
//!
//! - **Fights** use portfolio search. A brain lists a few plans for one soldier or one group, and each is played out
//!   (`playout`) in several worlds (`scene`), with everyone else keeping to their present plan (`stand_in`). Deciders
//!   take turns at this, so the search is sliced across ticks and always has an answer.
//! - **Duels** and **strategy** use [`minimax`], since there the enemy's best reply matters.
//!
//! Work is counted in unit-ticks and never in time, so a seed gives the same match on any machine.

mod duel;
pub mod minimax;
mod playout;
mod scene;
mod stand_in;
mod strategy;

use serde::{Deserialize, Serialize};

pub(crate) use playout::{Question, Stage};
pub(crate) use strategy::Strategy;

use super::Task;
use crate::sim::Tick;

/// The unit-ticks that a side may spend in each tick, for each point of the trait `look_ahead`.
pub const WORK_PER_TICK: u32 = 4000;
/// The highest that the trait goes.
pub const MOST_LOOK_AHEAD: f32 = 10.0;
/// How many ticks' work a side may save up.
const SAVINGS: i32 = 2;
/// A decider who has waited this long may spend the side's last savings.
const PATIENCE: Tick = 15;

/// One of the plans that look-ahead compared.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// What would be done. The verb `none` is to carry on as before.
    pub task: Task,
    /// How much better off the side would then be, in soldiers.
    pub value: f32,
}

/// What one decider last compared.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plans {
    /// The plans, with the chosen one first.
    pub ranked: Vec<Plan>,
    /// When.
    pub at: Tick,
}

impl Plans {
    /// The plan that was chosen.
    pub fn chosen(&self) -> Option<&Task> {
        self.ranked.first().map(|plan| &plan.task)
    }

    /// Takes the place of the old plans. Of equals, the first listed is chosen.
    pub(crate) fn replace(&mut self, plans: impl Iterator<Item = Plan>, now: Tick) {
        self.ranked.clear();
        self.ranked.extend(plans);
        self.ranked.sort_by(|a, b| b.value.total_cmp(&a.value));
        self.at = now;
    }
}

/// The work that a side has left to look ahead with. A search may overdraw it, and the next then has to wait.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Allowance(i32);

impl Allowance {
    pub fn earn(&mut self, income: u32) {
        self.0 = (self.0 + income as i32).min(SAVINGS * income as i32);
    }

    /// Whether a decider who last looked ahead so many ticks ago may do so now. When work is short, it goes to those
    /// who have waited longest.
    pub fn allows(self, waited: Tick, income: u32) -> bool {
        self.0 > (income * PATIENCE.saturating_sub(waited) / PATIENCE) as i32
    }

    pub fn spend(&mut self, work: u32) {
        self.0 = self.0.saturating_sub_unsigned(work);
    }
}
