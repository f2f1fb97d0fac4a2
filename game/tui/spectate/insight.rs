//! What the inspector and the overlays look at.

use crate::ai::Team;
use crate::ai::inspect::Journal;
use crate::battle::Battle;
use crate::battle::story::{Cast, Entry, Topic};
use crate::sim::{Observation, Side};

/// A copy of a battle, so that nothing done with it can change the real one.
pub struct Insight {
    pub battle: Box<Battle>,
    /// What blue and red have lately decided.
    pub journals: [Journal; 2],
    /// The missions and the purchases so far.
    pub plans: Vec<Entry>,
}

impl Insight {
    pub fn is_plan(entry: &Entry) -> bool {
        matches!(entry.topic, Topic::Plan | Topic::Purchase)
    }

    pub fn cast(&self) -> Cast<'_> {
        Cast { sim: self.battle.sim(), level: &self.battle.scenario().level }
    }

    pub fn side(&self, side: Side) -> (&Team, &Observation) {
        (self.battle.team(side), self.battle.sim().observation(side))
    }
}
