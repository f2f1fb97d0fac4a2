//! How far the player has come: in each campaign, and in operations.
//!
//! It is kept by name and never pruned, so it outlives the removal of a mod and is there when the mod comes back.

mod assignment;
mod operation;
mod tour;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use assignment::{Assignment, Fate, Medal, Purpose, Report};
pub use operation::{Operation, Sortie, Veteran};
pub use tour::{Best, Challenge, Honours, Service, Tour};

use super::Label;
use crate::sim::Tick;

/// How many attempts are remembered, and how many finished operations.
const REMEMBERED: usize = 50;

/// All that the player has achieved.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// By the campaign's name.
    pub campaigns: BTreeMap<String, Tour>,
    /// The operation under way, or the last one.
    pub operation: Option<Operation>,
    /// Those before it, best first.
    pub past_operations: Vec<Operation>,
    /// The name of the soldier who keeps the player company, when they are in the squad.
    pub companion: Option<String>,
    /// The latest attempts, each with the furthest tick that it is known to have reached.
    reached: Vec<(u64, Tick)>,
}

impl Progress {
    /// How a campaign stands.
    pub fn tour(&self, campaign: &str) -> Tour {
        self.campaigns.get(campaign).cloned().unwrap_or_default()
    }

    /// The same, to change.
    pub fn tour_mut(&mut self, campaign: &str) -> &mut Tour {
        self.campaigns.entry(campaign.to_owned()).or_default()
    }

    /// Notes how far an attempt has been played.
    pub fn reach(&mut self, attempt: u64, tick: Tick) {
        let before = self.reached.extract_if(.., |(known, _)| *known == attempt).map(|(_, tick)| tick).max();
        self.reached.insert(0, (attempt, tick.max(before.unwrap_or(0))));
        self.reached.truncate(REMEMBERED);
    }

    /// Whether an attempt has been played past a tick, so that to play on from there is to go back.
    pub fn has_passed(&self, attempt: u64, tick: Tick) -> bool {
        self.reached.iter().any(|(known, furthest)| *known == attempt && *furthest > tick)
    }

    /// Whether an attempt is the one that the operation is waiting on.
    pub fn is_under_way(&self, attempt: u64) -> bool {
        self.operation.as_ref().and_then(|operation| operation.under_way).is_some_and(|(_, own)| own == attempt)
    }

    /// Whether the operation's mission goes on from a save: it is of that attempt, and has not been played past.
    pub fn goes_on_from(&self, label: &Label) -> bool {
        Assignment::noted_in(&label.notes)
            .is_some_and(|own| self.is_under_way(own.attempt) && !self.has_passed(own.attempt, label.summary.ticks))
    }

    /// Takes in how a battle ended. Taking it in again changes nothing.
    pub fn take_in(&mut self, assignment: &Assignment, report: &Report) {
        self.reach(assignment.attempt, report.ticks);
        match &assignment.purpose {
            Purpose::Lesson { campaign, level } | Purpose::Mission { campaign, level } if report.is_won => {
                self.tour_mut(campaign).win(level, report);
            }
            Purpose::Operation => {
                self.operation.iter_mut().for_each(|operation| operation.conclude(assignment.attempt, report));
            }
            _ => {}
        }
    }

    /// Puts the last operation in the record, and begins another or none.
    pub fn replace_operation(&mut self, next: Option<Operation>) {
        let last = std::mem::replace(&mut self.operation, next);
        self.past_operations.extend(last.filter(|last| !last.sorties.is_empty()));
        self.past_operations.sort_by_key(|past| std::cmp::Reverse((past.wins(), past.living().count())));
        self.past_operations.truncate(REMEMBERED);
    }
}
