//! Wounds, falling and getting up again.

use super::Step;
use crate::grid::{Point, Visit};
use crate::sim::{Charge, Condition, Event, FULL_NERVE, Hands, Legs, Percept, Side, SoldierId, Who};

impl Step<'_> {
    /// What a blow does to this soldier: more, if it comes as a surprise.
    pub(super) fn damage_taken(&mut self, id: SoldierId, damage: u32) -> u32 {
        let side = self.identity(id).side;
        if self.state.intel[side].seen.alarm { damage } else { damage * self.rules.stealth.surprise_damage / 100 }
    }

    pub(super) fn wound(&mut self, id: SoldierId, damage: u32, by: SoldierId) {
        let soldier = self.soldiers.get(id);
        if !soldier.health.is_standing() {
            return;
        }
        soldier.health.points = soldier.health.points.saturating_sub(damage);
        let falls = soldier.health.points == 0;
        self.dishearten(id, damage * self.rules.morale.wound / 10);
        self.show_all(id, |who| Percept::Hurt(who, damage));
        if falls {
            self.fall(id, by);
        }
    }

    fn fall(&mut self, id: SoldierId, by: SoldierId) {
        let bleeds_out = self.class(id).bleeds_out;
        self.take_off_feet(id, if bleeds_out { Condition::Downed } else { Condition::Dead });
        let soldier = self.soldiers.get(id);
        soldier.health.dies_at = self.now + self.rules.combat.bleed_out.ticks();
        let (side, tile) = (soldier.identity.side, soldier.body.tile);
        self.scratch.events.push(Event::Down { side, unit: id, by });
        self.show_all(id, Percept::Down);
        if self.state.intel[side].seen.alarm {
            for index in 0..self.state.intel[side].members.len() {
                let friend = self.state.intel[side].members[index];
                let mate = self.soldiers.get(friend);
                if mate.health.is_standing() && tile.within(mate.body.tile, self.rules.morale.loss_range) {
                    self.dishearten(friend, self.rules.morale.loss * 10);
                }
            }
        }
    }

    /// Takes a soldier off the map for good. Returns false if they were already gone.
    pub fn remove(&mut self, id: SoldierId) -> bool {
        let was_there = self.soldiers.get(id).health.condition != Condition::Gone;
        self.take_off_feet(id, Condition::Gone);
        was_there
    }

    fn take_off_feet(&mut self, id: SoldierId, condition: Condition) {
        let soldier = self.soldiers.get(id);
        let (identity, tile) = (*soldier.identity, soldier.body.tile);
        soldier.health.condition = condition;
        (soldier.body.position, soldier.body.velocity) = (tile.into(), Point::ZERO);
        (soldier.nerve.pinned, soldier.nerve.ducked, soldier.nerve.suppression) = (false, false, 0);
        (soldier.arms.hands, *soldier.legs) = (Hands::Idle, Legs::default());
        self.state.occupants[tile].take_if(|occupant| *occupant == id);
        if identity.side == Side::Blue && self.state.charge == Some(Charge::Carried(identity.member)) {
            self.state.charge = Some(Charge::Dropped(tile));
        }
    }

    pub(super) fn bleed(&mut self, id: SoldierId) {
        let soldier = self.soldiers.get(id);
        if soldier.health.dies_at <= self.now {
            soldier.health.condition = Condition::Dead;
            let identity = *soldier.identity;
            self.scratch.events.push(Event::Death { side: identity.side, unit: id });
            if self.state.intel[identity.side].seen.alarm {
                self.perceive(identity.side, Percept::Died(identity.member));
            }
        }
    }

    /// Restores health, and gets a downed soldier up on the nearest free tile. Returns whether it helped.
    pub(super) fn heal(&mut self, id: SoldierId, amount: u32, by: SoldierId) -> bool {
        let whole = self.class(id).health;
        let soldier = self.soldiers.get(id);
        let identity = *soldier.identity;
        if soldier.health.condition == Condition::Downed {
            let state = &*self.state;
            let is_free = |tile, steps| match state.occupant(tile) {
                None => Visit::Stop,
                Some(_) if steps < 2 => Visit::Expand,
                Some(_) => Visit::Skip,
            };
            let Some(tile) =
                self.scratch.search.flood(state.map.costs(), &[state.map.nearest_open(soldier.body.tile)], is_free)
            else {
                return false;
            };
            (soldier.health.condition, soldier.nerve.morale) = (Condition::Standing, FULL_NERVE / 2);
            (soldier.body.tile, soldier.body.position) = (tile, tile.into());
            self.state.occupants[tile] = Some(id);
            self.scratch.events.push(Event::Revive { side: identity.side, unit: id, by });
        }
        let helps = soldier.health.is_standing();
        if helps {
            soldier.health.points = (soldier.health.points + amount).clamp(1, whole);
            self.perceive(identity.side, Percept::Healed(identity.member));
        }
        helps
    }

    /// Gives a percept about a soldier to each side that has them in view. Guards who have not raised the alarm are
    /// not yet talking to each other.
    fn show_all(&mut self, id: SoldierId, percept: impl Fn(Who) -> Percept) {
        for side in Side::ALL {
            if let Some(who) = self.in_view(side, id).filter(|_| self.state.intel[side].seen.alarm) {
                self.perceive(side, percept(who));
            }
        }
    }
}
