//! Events wake deciders, so that they can sleep between them and need not poll.
//!
//! To wake one is only to bring their next think forward. Arriving, finishing or being refused wakes a soldier at once,
//! and fire, wounds and grenades a reaction time later. A new contact has already waited that long in `knowledge`.

use super::decider::Workings;
use crate::grid::Tile;
use crate::sim::rules::GearKind;
use crate::sim::{Member, Observation, Percept, Tick, Who};

/// How far from something that happens soldiers take notice of it.
const CONCERN: u32 = 20;

impl Workings {
    /// Brings forward the next think of whoever the last tick concerns. Returns whether it concerns the master.
    pub(super) fn wake_for_events(&mut self, seen: &Observation) -> bool {
        let (now, soon) = (seen.tick, seen.tick + self.aptitude.traits.reaction);
        let mut concerns_master = false;
        for percept in &seen.percepts {
            match *percept {
                Percept::Arrived(member) => self.wake(member, now).arrived = true,
                Percept::Finished(member) => self.wake(member, now).finished = true,
                Percept::Addressed(member, by) => self.wake(member, now).addressed_by = Some(by),
                Percept::Refused(Some(member), why) => {
                    self.wake(member, now).refused = true;
                    self.command.unit_mut(member).last_refusal = Some(why);
                }
                Percept::UnderFire(member)
                | Percept::Pinned(member)
                | Percept::AimedAt(member, _)
                | Percept::Hurt(Who::Friend(member), _) => {
                    self.wake(member, soon);
                }
                Percept::Healed(member) | Percept::Down(Who::Friend(member)) => {
                    self.wake(member, now);
                    self.command.muster(self.command.unit(member).group, seen);
                }
                Percept::Lobbed(GearKind::Grenade | GearKind::Breach, at) => {
                    self.knowledge.friends_near(at, 4).for_each(|member| self.command.unit_mut(member).wake_by(soon))
                }
                Percept::Joined(_) | Percept::News(_) => concerns_master = true,
                _ => {}
            }
        }
        for index in 0..self.knowledge.noticed().len() {
            self.wake_for_contact(seen.contact(self.knowledge.noticed()[index]).tile, seen);
        }
        concerns_master
    }

    fn wake(&mut self, member: Member, at: Tick) -> &mut super::ranks::Tidings {
        let unit = self.command.unit_mut(member);
        unit.wake_by(at);
        &mut unit.tidings
    }

    /// Wakes the soldiers who have a line to a new contact and are not already shooting, and the commanders of all
    /// near.
    fn wake_for_contact(&mut self, tile: Tile, seen: &Observation) {
        for member in self.knowledge.friends_near(tile, CONCERN) {
            let (unit, here) = (self.command.unit_mut(member), seen.friend(member).tile());
            if !unit.drives.1 && unit.wakes_at > seen.tick && seen.map.sight().line_is_clear(here, tile) {
                unit.wake_by(seen.tick);
            }
            let group = unit.group;
            let group = self.command.group_mut(group);
            group.wakes_at = group.wakes_at.min(seen.tick + 2);
        }
    }
}
