//! Events wake deciders, so that they can sleep between them and need not poll.

use super::decider::Workings;
use crate::grid::Tile;
use crate::sim::rules::GearKind;
use crate::sim::{Member, Observation, Percept, Tick, Who};

/// How far from something that happens soldiers take notice of it.
const CONCERN: u32 = 20;

impl Workings {
    /// Brings forward the next think of whoever the last tick concerns. Returns whether it concerns the master.
    pub(super) fn wake_for_events(&mut self, seen: &Observation) -> bool {
        let (now, soon) = (seen.tick, seen.tick + self.doctrine.traits.reaction);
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
                Percept::Lobbed(GearKind::Grenade | GearKind::Breach, at) => self.wake_near(at, 4, soon),
                Percept::Joined(_) | Percept::News(_) => concerns_master = true,
                _ => {}
            }
        }
        for index in 0..self.knowledge.noticed().len() {
            self.wake_near(seen.contact(self.knowledge.noticed()[index]).tile, CONCERN, now);
        }
        concerns_master
    }

    fn wake(&mut self, member: Member, at: Tick) -> &mut super::chain::Tidings {
        let unit = self.command.unit_mut(member);
        unit.wakes_at = unit.wakes_at.min(at);
        &mut unit.tidings
    }

    /// Wakes the soldiers near a tile who are not already shooting, and their commanders.
    fn wake_near(&mut self, tile: Tile, radius: u32, at: Tick) {
        for member in self.knowledge.friends_near(tile, radius) {
            let unit = self.command.unit_mut(member);
            if radius < CONCERN || !unit.drives.1 {
                unit.wakes_at = unit.wakes_at.min(at);
            }
            let group = unit.group;
            let group = self.command.group_mut(group);
            group.wakes_at = group.wakes_at.min(at + 1);
        }
    }
}
