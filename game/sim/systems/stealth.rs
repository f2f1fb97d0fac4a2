//! Guards who have not raised the alarm: they notice (`?`), then call it in (`!`), and only then does their side see.

use super::Step;
use super::sight::SWEEP_INTERVAL;
use crate::grid::{MAX_RADIUS, Tile};
use crate::sim::{Awareness, Condition, FULL_NERVE, News, Side, SoldierId};

impl Step<'_> {
    pub(super) fn keep_watch(&mut self, side: Side) {
        let members = self.state.intel[side].members.clone();
        let is_body = |condition| matches!(condition, Condition::Downed | Condition::Dead);
        let bodies: Vec<Tile> = members
            .iter()
            .filter_map(|id| {
                Some(self.soldiers.get(*id))
                    .filter(|guard| is_body(guard.health.condition))
                    .map(|guard| guard.body.tile)
            })
            .collect();
        for id in members {
            let guard = self.soldiers.get(id).soldier();
            if !guard.is_standing() {
                continue;
            }
            let suspicion = match guard.awareness {
                Awareness::Calling(done) if done <= self.now => return self.raise_alarm(side),
                Awareness::Calling(_) | Awareness::Alert => continue,
                Awareness::Unaware => 0,
                Awareness::Noticing(suspicion) => suspicion,
            };
            let eyes = guard.eyes(self.rules);
            let intruders =
                side.enemy().into_iter().flat_map(|enemy| self.scratch.eyes[enemy].near(eyes.tile, MAX_RADIUS));
            let sights = intruders
                .map(|(tile, _)| tile)
                .chain(bodies.iter().copied())
                .filter(|tile| eyes.spots(*tile, &self.state.map));
            let nearest = sights.map(|tile| eyes.tile.range(tile)).min();
            let slowest = FULL_NERVE * SWEEP_INTERVAL / self.rules.stealth.notice_time.ticks().max(1);
            let suspicion = match nearest {
                Some(range) => {
                    suspicion
                        + slowest.max(1) * (3 * u32::from(eyes.range) + 1 - 2 * range) / (u32::from(eyes.range) + 1)
                }
                None => suspicion.saturating_sub(slowest / 3 + 1),
            };
            *self.soldiers.get(id).awareness =
                if suspicion == 0 { Awareness::Unaware } else { Awareness::Noticing(suspicion) };
            if suspicion >= FULL_NERVE {
                self.startle(id);
            }
        }
    }

    /// Sends a guard for the radio, unless they are on it or the alarm is up.
    pub(super) fn startle(&mut self, id: SoldierId) {
        let awareness = self.soldiers.get(id).awareness;
        if matches!(awareness, Awareness::Unaware | Awareness::Noticing(_)) {
            *awareness = Awareness::Calling(self.now + self.rules.stealth.call_time.ticks());
        }
    }

    pub fn raise_alarm(&mut self, side: Side) {
        if !std::mem::replace(&mut self.state.intel[side].seen.alarm, true) {
            self.state.intel[side].members.iter().for_each(|id| *self.soldiers.get(*id).awareness = Awareness::Alert);
            self.announce(News::Alarm(side));
        }
    }
}
