//! What a team can be told from outside: by the player, the referee or a reload.

use std::sync::Arc;

use super::Team;
use crate::ai::adu::decider::Decider;
use crate::ai::adu::{Adu, Discipline, Post, Task};
use crate::ai::script::Word;
use crate::ai::{Doctrine, Skill};
use crate::content::Diagnostics;
use crate::sim::Member;

impl Team {
    /// Changes brains in mid-battle. Knowledge is kept, and so is what still makes sense of each mind.
    pub fn set_doctrine(&mut self, doctrine: Arc<Doctrine>) {
        // Easing off outlasts a reload.
        let is_same_skill = doctrine.skill == self.doctrine().skill;
        let aptitude = doctrine.aptitude(if is_same_skill { self.skill() } else { doctrine.skill });
        let command = &mut self.workings.command;
        self.master = Decider::succeeding(self.master.as_ref(), doctrine.master.as_ref(), &aptitude);
        command.board_mut(Adu::Master).release(|_| true);
        for (decider, group) in self.groups.iter_mut().zip(&mut command.groups) {
            *decider =
                Decider::succeeding(decider.as_ref(), doctrine.group.as_ref().filter(|_| group.obeys), &aptitude);
            group.board.release(|_| true);
        }
        for (index, (decider, unit)) in self.units.iter_mut().zip(&mut command.units).enumerate() {
            let companion = doctrine.companion.as_ref().filter(|_| command.pupil.member == Some(Member(index as u16)));
            let own = self.own_brains.get(index).and_then(Option::as_ref);
            let brain = own.or(companion).or(doctrine.brain_of(unit.class));
            *decider = Decider::succeeding(decider.as_ref(), brain, &aptitude);
            unit.wakes_at = self.now;
        }
        // Reasons point into the brains that have just been replaced.
        self.workings.outbox.reasons.clear();
        self.workings.aptitude = aptitude;
        (self.workings.doctrine, self.workings.faults) = (doctrine, Diagnostics::default());
    }

    /// The skill that it plays at now. For `adaptive` that may be below its doctrine's.
    pub fn skill(&self) -> Skill {
        self.workings.aptitude.skill
    }

    /// Goes on at another skill, without interrupting anything.
    pub fn set_skill(&mut self, skill: Skill) {
        self.workings.aptitude = self.workings.doctrine.aptitude(skill);
        for decider in self.units.iter_mut().chain(&mut self.groups).chain([&mut self.master]).flatten() {
            self.workings.aptitude.imbue(&mut decider.mind, &decider.brain);
        }
    }

    /// Stops keeping reasons, for a battle that nobody watches, logs or records. It changes no decision.
    pub fn hush(&mut self) {
        self.workings.is_hushed = true;
    }

    /// Passes on the director's word.
    pub fn set_pace(&mut self, pace: Word) {
        self.workings.command.pace = Some(pace);
        self.master_wakes_at = self.now;
    }

    /// Changes the brains that the level gives its soldiers. They take effect at the next [`Self::set_doctrine`].
    pub fn set_posts(&mut self, posts: &[Post]) {
        self.own_brains = posts.iter().map(|post| post.brain.clone()).collect();
    }

    /// Gives a soldier a task.
    pub fn assign(&mut self, member: Member, task: Task) {
        let unit = self.workings.command.unit_mut(member);
        unit.assignment.give(task, self.now);
        unit.wakes_at = self.now;
    }

    /// Sets when a soldier fires unbidden.
    pub fn set_discipline(&mut self, member: Member, discipline: Discipline) {
        let unit = self.workings.command.unit_mut(member);
        (unit.discipline, unit.wakes_at) = (discipline, self.now);
    }

    /// Starts every task that waits for the signal.
    pub fn go(&mut self) {
        self.workings.command.units.iter_mut().for_each(|unit| unit.take_signal(self.now));
    }

    /// Hands one soldier to the player, or takes them back. Those with no task of their own follow and support.
    pub fn steer(&mut self, member: Option<Member>) {
        self.workings.command.steered = member;
        self.workings.command.units.iter_mut().for_each(|unit| unit.wakes_at = self.now);
    }
}
