//! Points, supply, the clock, and the endings that all modes share.

use super::Step;
use crate::sim::state::Capture;
use crate::sim::{Charge, Ending, Event, News, Outcome, PerSide, Props, Side, TICKS_PER_SECOND};

impl Step<'_> {
    /// Ends the battle, unless it has ended.
    pub fn end(&mut self, winner: Option<Side>, reason: Ending) {
        if self.state.outcome.is_none() {
            self.state.outcome = Some(Outcome { winner, reason });
            self.scratch.events.push(Event::End(Outcome { winner, reason }));
        }
    }

    pub(super) fn judge(&mut self) {
        let terms = self.state.mission.mode.terms();
        (terms.judge)(self);
        let fuse_is_burning = matches!(self.state.charge, Some(Charge::Set(..)));
        let survival = terms.props == Props::Waves;
        let fights_on = self.sides_in_the_fight();
        match (fights_on[Side::Blue] || fuse_is_burning, fights_on[Side::Red] || self.state.mission.waves_left > 0) {
            (true, false) => self.end(Some(Side::Blue), if survival { Ending::Survival } else { Ending::Elimination }),
            (false, true) => self.end(Some(Side::Red), Ending::Elimination),
            (false, false) => self.end(None, Ending::Elimination),
            (true, true) if self.now >= self.state.mission.time_limit && !fuse_is_burning => {
                self.end(self.state.mission.favours(), if survival { Ending::Survival } else { Ending::Time });
            }
            (true, true) => {}
        }
    }

    /// The sides that have someone armed standing or on the way.
    fn sides_in_the_fight(&mut self) -> PerSide<bool> {
        PerSide::from_fn(|side| {
            let is_fighter = |id: &_| {
                let soldier = self.soldiers.get(*id);
                soldier.health.is_standing() && self.rules.class(soldier.identity.class).weapon.is_some()
            };
            self.state.intel[side].members.iter().any(is_fighter)
                || self.state.arrivals.iter().any(|(arrival, _)| arrival.side == side)
        })
    }

    /// Nobody should have to comb the map: after a long quiet, each side is shown the other.
    pub(super) fn break_lull(&mut self) {
        let is_stealthy = Side::FIGHTING.iter().any(|side| !self.state.intel[*side].seen.alarm);
        if !is_stealthy
            && self
                .state
                .last_clash
                .is_some_and(|then| self.now - then >= self.rules.combat.reveal_after.ticks().max(TICKS_PER_SECOND))
        {
            self.state.last_clash = Some(self.now);
            self.announce(News::Reveal);
            Side::FIGHTING.into_iter().for_each(|side| self.reveal_to(side));
        }
    }

    pub(super) fn hold_points(&mut self) {
        for index in 0..self.state.mission.objectives.len() {
            let point = self.state.mission.objectives[index];
            let mut present = PerSide::<bool>::default();
            for id in point.tile.disc(point.radius).filter_map(|tile| self.state.occupant(tile)) {
                present[self.soldiers.get(id).identity.side] = true;
            }
            let alone = Side::FIGHTING
                .into_iter()
                .find(|side| present[*side] && side.enemy().is_some_and(|enemy| !present[enemy]));
            let taker = alone.filter(|side| point.holder != Some(*side));
            let capture = &mut self.state.captures[index];
            *capture = Capture { by: taker, ticks: if capture.by == taker { capture.ticks + 1 } else { 1 } };
            if let Some(side) = taker.filter(|_| capture.ticks >= self.rules.objectives.capture_time.ticks()) {
                self.state.mission.objectives[index].holder = Some(side);
                self.announce(News::Captured(side, index));
            }
        }
        if self.now.is_multiple_of(TICKS_PER_SECOND) {
            self.pay_out();
        }
    }

    fn pay_out(&mut self) {
        let (mission, rates) = (&mut self.state.mission, &self.rules.objectives);
        for side in Side::FIGHTING {
            let held = mission.objectives.iter().filter(|point| point.holder == Some(side)).count() as u32;
            mission.score[side] += held;
            // Income is stated per ten seconds and paid by the second, without losing the remainder.
            let earned_by = |second: u32| u64::from(rates.income + held * rates.point_income) * u64::from(second) / 10;
            let second = self.now / TICKS_PER_SECOND;
            let supply = &mut self.state.intel[side].seen.supply;
            *supply = supply.saturating_add((earned_by(second) - earned_by(second - 1)) as u32);
        }
    }
}
