//! Copies into each side's observation what it always knows: its own soldiers, and the public state of the mission.

use super::Step;
use crate::sim::{Charge, Side};

impl Step<'_> {
    pub(super) fn publish(&mut self) {
        let state = &mut *self.state;
        for (side, intel) in Side::ALL.into_iter().zip(&mut state.intel.0) {
            let seen = &mut intel.seen;
            seen.tick = self.now;
            seen.charge = state.charge.filter(|charge| side == Side::Blue || matches!(charge, Charge::Set(..)));
            (seen.mission.score, seen.mission.waves_left) = (state.mission.score, state.mission.waves_left);
            seen.mission.objectives.clone_from(&state.mission.objectives);
            let mut standing = 0;
            for (record, id) in seen.squad.iter_mut().zip(&intel.members) {
                // Nothing more happens to the dead, unless they are made someone else.
                if record.health.is_past_help() && record.health == self.soldiers.health[id.index()] {
                    continue;
                }
                let soldier = self.soldiers.get(*id);
                standing += u32::from(soldier.health.is_standing());
                // Until the alarm goes up, nobody knows that a guard has fallen.
                if seen.alarm || soldier.health.is_standing() {
                    *record = soldier.soldier();
                }
            }
            self.scratch.standing[side] = standing;
        }
    }
}
