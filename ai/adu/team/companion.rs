//! The companion's place in a team: the soldier who keeps the player company, and is taught by them.

use std::sync::Arc;

use super::Team;
use crate::ai::Brain;
use crate::ai::adu::Adu;
use crate::ai::adu::decider::Decider;
use crate::ai::learn::{Lessons, Pupil};
use crate::sim::rules::GearKind;
use crate::sim::{Member, Observation, Soldier};

impl Team {
    /// Its companion, and what that has learned.
    pub fn pupil(&self) -> &Pupil {
        &self.workings.command.pupil
    }

    /// Gives the companion what it has learned before, in place of what it knows.
    pub fn set_lessons(&mut self, lessons: Arc<Lessons>) {
        self.workings.command.pupil.lessons = lessons;
    }

    /// Praises or scolds the companion for what it has announced.
    pub fn judge(&mut self, is_praise: bool) {
        let command = &mut self.workings.command;
        command.pupil.judge(is_praise, self.now);
        command.pupil.member.into_iter().for_each(|member| command.unit_mut(member).wake_by(self.now));
    }

    /// Makes a soldier the companion, unless the level gives them a brain of their own.
    pub fn appoint(&mut self, member: Member, seen: &Observation) {
        let doctrine = self.doctrine().clone();
        let has_own = |member: Member| self.own_brains.get(member.index()).is_some_and(Option::is_some);
        let old = self.pupil().member.filter(|old| *old != member && !has_own(*old));
        let Some(brain) = doctrine.companion.as_ref().filter(|_| !has_own(member)) else { return };
        if let Some(old) = old {
            self.give_brain(old, doctrine.brain_of(seen.friend(old).identity.class), seen);
        }
        self.give_brain(member, Some(brain), seen);
        self.workings.command.pupil.member = Some(member);
    }

    /// Sees to it that a steered soldier has a companion: whoever the level says, or else who has most to help with.
    pub(super) fn keep_company(&mut self, seen: &Observation) {
        let Some(steered) = self.steered() else { return };
        let is_fit = |soldier: &&Soldier| soldier.identity.member != steered && !soldier.health.is_past_help();
        let own_brain =
            |soldier: &Soldier| self.own_brains.get(soldier.identity.member.index()).and_then(Option::as_ref);
        let fit = seen.squad.iter().filter(is_fit);
        if let Some(born) =
            fit.clone().find(|soldier| own_brain(soldier).is_some_and(|brain| !brain.lessons.is_empty()))
        {
            self.workings.command.pupil.member = Some(born.identity.member);
            return;
        }
        let merit = |soldier: &&Soldier| {
            let carries = |gear| soldier.arms.carried(gear) > 0;
            (
                Some(soldier.identity.member) == self.pupil().member,
                soldier.is_standing(),
                carries(GearKind::Medkit),
                carries(GearKind::Grenade),
            )
        };
        match fit.filter(|soldier| own_brain(soldier).is_none()).rev().max_by_key(merit) {
            Some(chosen) => self.appoint(chosen.identity.member, seen),
            None => self.workings.command.pupil.member = None,
        }
    }

    fn give_brain(&mut self, member: Member, brain: Option<&Arc<Brain>>, seen: &Observation) {
        let old = &mut self.units[member.index()];
        if old.as_ref().map(|old| Arc::as_ptr(&old.brain)) != brain.map(Arc::as_ptr) {
            let new = Decider::succeeding(old.as_ref(), brain, &self.workings.aptitude);
            old.iter_mut().for_each(|old| self.workings.stop(Adu::Unit(member), old, seen));
            *old = new;
            // Reasons point into the brain that has just been replaced.
            self.workings.outbox.reasons.retain(|reason| reason.adu != Adu::Unit(member));
            self.workings.command.unit_mut(member).wake_by(seen.tick);
        }
    }
}
