//! Suppression, morale and ducking.

use super::Step;
use crate::grid::Tile;
use crate::sim::{Condition, FULL_NERVE, Hands, Percept, SoldierId, TICKS_PER_SECOND, Tick};

/// Fire after this long without any is news.
const QUIET_SPELL: Tick = 3 * TICKS_PER_SECOND;

impl Step<'_> {
    /// A round or a blast from `source` comes near. `amount` is in tenths of a point.
    pub(super) fn frighten(&mut self, id: SoldierId, amount: u32, source: Tile) {
        let feels_it = self.class(id).morale;
        let soldier = self.soldiers.get(id);
        let identity = *soldier.identity;
        let is_news = soldier.nerve.shot_at.is_none_or(|(then, _)| self.now - then > QUIET_SPELL);
        soldier.nerve.shot_at = Some((self.now, soldier.body.tile.bearing(source)));
        if feels_it {
            soldier.nerve.suppression = (soldier.nerve.suppression + amount).min(FULL_NERVE);
        }
        if is_news {
            self.perceive(identity.side, Percept::UnderFire(identity.member));
        }
        self.startle(id);
    }

    pub(super) fn dishearten(&mut self, id: SoldierId, amount: u32) {
        if self.class(id).morale {
            let nerve = self.soldiers.get(id).nerve;
            nerve.morale = nerve.morale.saturating_sub(amount);
        }
    }

    pub(super) fn recover(&mut self) {
        let (suppression, morale) = (&self.rules.suppression, &self.rules.morale);
        for id in self.soldiers.ids() {
            match self.soldiers.health[id.index()].condition {
                Condition::Standing => {}
                Condition::Downed => {
                    self.bleed(id);
                    continue;
                }
                Condition::Dead | Condition::Gone => continue,
            }
            let soldier = self.soldiers.get(id);
            let nerve = soldier.nerve;
            let was_pinned = nerve.pinned;
            nerve.pinned =
                nerve.suppression >= 10 * if was_pinned { suppression.freed_at } else { suppression.pinned_at };
            nerve.suppression = nerve.suppression.saturating_sub(suppression.recovery);
            if nerve.pinned {
                nerve.morale = nerve.morale.saturating_sub(morale.pinned);
            } else if nerve.suppression == 0 {
                nerve.morale = (nerve.morale + morale.recovery).min(FULL_NERVE);
            }

            let (map, here) = (&self.state.map, soldier.body.tile);
            let is_solid = |cover: u32| cover >= self.rules.combat.solid_cover;
            // Work puts a reload off, and cannot be done with the head down.
            let is_working = matches!(soldier.arms.hands, Hands::Use(..) | Hands::Interact(_));
            let lies_low = soldier.arms.hands == Hands::Duck || soldier.arms.reloading > 0 && !is_working;
            let is_forced_down = |(_, bearing): (Tick, crate::grid::Angle)| {
                is_solid(map.cover_from(here, here.step(bearing.direction())))
            };
            nerve.ducked = soldier.legs.stride.is_none()
                && (nerve.pinned && nerve.shot_at.is_some_and(is_forced_down)
                    || lies_low && is_solid(map.best_cover_beside(here)));

            if nerve.pinned && !was_pinned {
                let identity = *soldier.identity;
                self.perceive(identity.side, Percept::Pinned(identity.member));
            }
        }
    }
}
