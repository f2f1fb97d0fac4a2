//! Doors, the charge, and talking to civilians.

use super::Step;
use crate::grid::Tile;
use crate::sim::{
    Charge, ContactId, Ending, Event, Hands, Interaction, News, Percept, Placement, Refusal, Sense, Side, SoldierId,
    Tick,
};

impl Step<'_> {
    fn interaction(&mut self, id: SoldierId, at: Tile) -> Option<Interaction> {
        let soldier = self.soldiers.get(id).soldier();
        let seen = &self.state.intel[soldier.identity.side].seen;
        seen.interaction(&soldier, at, self.rules).filter(|_| soldier.tile().steps(at) <= 1)
    }

    pub(super) fn interaction_time(&mut self, id: SoldierId, at: Tile) -> Tick {
        match self.interaction(id, at) {
            Some(Interaction::Plant) => self.rules.objectives.plant_time.ticks(),
            Some(Interaction::Defuse) => self.rules.objectives.defuse_time.ticks(),
            Some(Interaction::Talk) => 0,
            _ => self.rules.movement.door_time.ticks(),
        }
    }

    pub(super) fn interact(&mut self, id: SoldierId, at: Tile) {
        self.soldiers.get(id).arms.hands = Hands::Idle;
        let identity = self.identity(id);
        match self.interaction(id, at).and_then(|interaction| self.carry_out(id, interaction, at)) {
            Some(()) => self.perceive(identity.side, Percept::Finished(identity.member)),
            None => self.refuse(id, Refusal::NothingThere),
        }
    }

    /// Returns `None` if someone else has got there first in this same tick.
    fn carry_out(&mut self, id: SoldierId, interaction: Interaction, at: Tile) -> Option<()> {
        let identity = self.identity(id);
        let terrain = self.rules.terrain(self.state.terrain(at));
        match interaction {
            Interaction::PickUp => {
                self.state.charge.take_if(|charge| *charge == Charge::Dropped(at))?;
                self.state.charge = Some(Charge::Carried(identity.member));
            }
            Interaction::Plant => {
                self.state.charge = Some(Charge::Set(at, self.now + self.state.mission.fuse));
                self.announce(News::ChargeSet(at));
                self.raise_alarm(Side::Red);
            }
            Interaction::Defuse => self.end(Some(Side::Red), Ending::Defused),
            Interaction::Talk => {
                // They may have taken a step since the order was given.
                let mut near = [at].into_iter().chain(at.neighbours()).filter_map(|tile| self.state.occupant(tile));
                let civilian = near.find(|other| self.soldiers.get(*other).identity.side == Side::Neutral)?;
                self.talk(id, civilian);
            }
            Interaction::Open | Interaction::Shut => {
                let changed = if interaction == Interaction::Open { terrain.opened } else { terrain.shut };
                self.change_terrain(at, changed.filter(|_| self.state.occupant(at).is_none())?, Some(identity.side));
                self.make_noise(id, self.rules.noise.door, false);
            }
        }
        Some(())
    }

    fn talk(&mut self, id: SoldierId, civilian: SoldierId) {
        let speaker = self.soldiers.get(id).soldier();
        let side = speaker.identity.side;
        let listener = self.soldiers.get(civilian).soldier();
        self.scratch.events.push(Event::Talk { side, unit: id, target: civilian });
        if side == Side::Blue
            && self.state.captive == Some(civilian)
            && self.soldiers.ids().count() < crate::sim::MAX_SOLDIERS
        {
            let (class, facing) = (listener.identity.class, listener.body.facing);
            let health = 100 * listener.health.points / self.rules.class(class).health;
            self.remove(civilian);
            self.state.arrivals.push((
                Placement { side, class, tile: listener.tile(), facing, health: health.max(1) },
                Some(civilian),
            ));
        } else {
            let contact = self.locate(Side::Neutral, id, speaker.tile(), Sense::Sound, Some(civilian));
            self.perceive(Side::Neutral, Percept::Addressed(listener.identity.member, contact));
        }
    }

    /// Passes on to the listener's side where this civilian last saw its enemies. A guard who hears it goes for the radio.
    pub(super) fn tell(&mut self, civilian: SoldierId, listener: ContactId) {
        let teller = self.identity(civilian);
        let witness = &self.state.intel[teller.side];
        let side = witness.seen.contact(listener).side;
        let seen_enemies = witness
            .seen
            .enemies()
            .filter(|contact| Some(contact.side) == side.enemy() && contact.spotter == Some(teller.member));
        let mut reports: Vec<_> =
            seen_enemies.map(|contact| (*contact, witness.contacts[contact.id.index()])).collect();
        reports.sort_by_key(|(report, _)| report.tile);
        if !reports.is_empty() {
            self.startle(witness.contacts[listener.index()]);
        }
        // A body that was no longer looked for may be taken for alive again.
        self.scratch.stances.forget();
        for (report, id) in reports {
            let known = self.soldiers.traces[id.index()][side].contact;
            if known.is_some_and(|known| self.state.intel[side].seen.contact(known).sensed_at > report.sensed_at) {
                continue;
            }
            let contact = self.locate(side, id, report.tile, Sense::Hearsay, None);
            let contact = &mut self.state.intel[side].seen.contacts[contact.index()];
            (contact.class, contact.sensed_at) = (contact.class.or(report.class), report.sensed_at);
        }
    }
}
