//! Who sees whom. A side shares its sightings by radio, so one pair of eyes on a soldier is enough.

use super::Step;
use crate::grid::{Point, Tile};
use crate::sim::{
    Condition, Contact, ContactId, Event, Hands, Percept, Sense, Side, SoldierId, TICKS_PER_SECOND, Tick,
};

/// Those in sight are followed every tick. Everything else is looked for this often, which is most of the cost.
pub(super) const SWEEP_INTERVAL: Tick = 2;
/// A contact that is perceived again within this time was never really lost.
const BLINK: Tick = 2 * TICKS_PER_SECOND;

impl Step<'_> {
    pub(super) fn look(&mut self) {
        self.look_at(self.now.is_multiple_of(SWEEP_INTERVAL));
    }

    /// Follows those in sight and, if it `sweeps`, looks for everything else.
    pub(super) fn look_at(&mut self, sweeps: bool) {
        self.take_stances();
        if sweeps {
            Side::ALL.into_iter().for_each(|side| self.post_lookouts(side));
            self.notice_lobs();
        }
        for side in Side::ALL {
            if self.state.intel[side].members.is_empty() {
                continue;
            }
            if sweeps && !self.state.intel[side].seen.alarm {
                self.keep_watch(side);
                // That may have raised the alarm, which opens their eyes.
                self.take_stances();
            }
            self.follow_contacts(side, sweeps);
            if sweeps {
                self.survey(side);
                self.read_beacons(side);
            }
        }
    }

    fn post_lookouts(&mut self, side: Side) {
        let stances = &self.scratch.stances;
        let standing = self.state.intel[side].members.iter().filter(|id| stances[**id].is_standing());
        self.scratch.eyes[side].refill(standing.map(|id| (stances[*id].eyes.tile, *id)));
    }

    /// Whether anyone of a side sees the ground at a tile. Only for use during a sweep.
    pub(super) fn side_sees(&self, side: Side, tile: Tile) -> bool {
        let stances = &self.scratch.stances;
        self.scratch.eyes[side].near(tile, stances.furthest).any(|(_, id)| stances[id].eyes.sees(tile, &self.state.map))
    }

    fn follow_contacts(&mut self, side: Side, sweeps: bool) {
        let alarm = self.state.intel[side].seen.alarm;
        for other in Side::ALL.into_iter().filter(|other| *other != side && (alarm || *other == Side::Neutral)) {
            for index in 0..self.state.intel[other].members.len() {
                let id = self.state.intel[other].members[index];
                let trace = self.soldiers.traces[id.index()][side];
                match trace.watcher.zip(trace.contact) {
                    Some((last, contact)) => self.follow(side, id, contact, last, sweeps),
                    None if sweeps => self.look_for(side, id, trace.contact),
                    None => {}
                }
            }
        }
        self.register_found(side, Sense::Sight);
    }

    /// Keeps a contact in sight, or loses them. The last watcher is asked first, and usually still has them.
    fn follow(&mut self, side: Side, id: SoldierId, contact: ContactId, last: SoldierId, sweeps: bool) {
        let (stances, now) = (&self.scratch.stances, self.now);
        let tile = stances[id].eyes.tile;
        let watcher = if !(stances[id].has_shifted(now) || stances[last].has_turned(now)) || self.spots(last, id) {
            Some(last)
        } else if sweeps {
            self.first_to_spot(side, id, |_| true)
        } else if self.state.intel[side].seen.contact(contact).tile == tile {
            // Between sweeps the index is stale, so the next one settles it.
            Some(last)
        } else {
            // But that must not show a tile that nobody has seen them enter.
            self.state.intel[side].members.iter().copied().find(|member| self.spots(*member, id))
        };
        match watcher {
            Some(watcher) => self.describe(side, id, contact, watcher),
            None => {
                self.soldiers.traces[id.index()][side].watcher = None;
                let contact = &mut self.state.intel[side].seen.contacts[contact.index()];
                (contact.in_sight, contact.aiming_at) = (false, None);
            }
        }
    }

    /// Sweeps for someone who is out of sight.
    fn look_for(&mut self, side: Side, id: SoldierId, contact: Option<ContactId>) {
        let known = contact.map(|contact| self.state.intel[side].seen.contact(contact).condition);
        if matches!(known, Some(Condition::Dead | Condition::Gone))
            || self.soldiers.health[id.index()].condition == Condition::Gone
        {
            return;
        }
        let (stances, now) = (&self.scratch.stances, self.now);
        let has_shifted = stances[id].has_shifted(now);
        if let Some(watcher) = self.first_to_spot(side, id, |lookout| has_shifted || stances[lookout].has_turned(now)) {
            self.scratch.found.push((stances[id].eyes.tile, id, Some(watcher)));
        }
    }

    #[inline]
    fn first_to_spot(&self, side: Side, id: SoldierId, is_asked: impl Fn(SoldierId) -> bool) -> Option<SoldierId> {
        let stances = &self.scratch.stances;
        let reach = stances.furthest.max(if stances[id].flashes() { self.rules.sight.flash_range } else { 0 });
        let mut lookouts = self.scratch.eyes[side].near(stances[id].eyes.tile, reach).map(|(_, lookout)| lookout);
        lookouts.find(|lookout| is_asked(*lookout) && self.spots(*lookout, id))
    }

    #[inline(always)]
    fn spots(&self, lookout: SoldierId, id: SoldierId) -> bool {
        let (lookout, target) = (&self.scratch.stances[lookout], &self.scratch.stances[id]);
        let eyes = if target.flashes() { lookout.eyes.for_flash(self.rules) } else { lookout.eyes };
        lookout.is_standing() && eyes.spots(target.eyes.tile, &self.state.map)
    }

    fn read_beacons(&mut self, side: Side) {
        let Some(enemy) = side.enemy().filter(|_| !self.state.intel[side].seen.beacons.is_empty()) else { return };
        for beacon in &self.state.intel[side].seen.beacons {
            let sensed = self.scratch.eyes[enemy].near(beacon.tile, beacon.radius);
            self.scratch.found.extend(sensed.map(|(tile, id)| (tile, id, None)));
        }
        self.register_found(side, Sense::Beacon);
    }

    /// Shows a side where all its enemies stand.
    pub(super) fn reveal_to(&mut self, side: Side) {
        for id in self.soldiers.ids() {
            let soldier = self.soldiers.get(id);
            if Some(soldier.identity.side) == side.enemy() && soldier.health.is_standing() {
                self.scratch.found.push((soldier.body.tile, id, None));
            }
        }
        self.register_found(side, Sense::Reveal);
    }

    /// Makes contacts of those just found, in order of place: the order of their ids would be a leak.
    fn register_found(&mut self, side: Side, sense: Sense) {
        if self.scratch.found.is_empty() {
            return;
        }
        let mut found = std::mem::take(&mut self.scratch.found);
        found.sort_unstable();
        for (tile, id, watcher) in found.drain(..) {
            let contact = self.locate(side, id, tile, sense, watcher);
            if let Some(watcher) = watcher {
                self.describe(side, id, contact, watcher);
            }
        }
        self.scratch.found = found;
    }

    /// Gives a side a position for a soldier, unless it has them in sight.
    pub(super) fn locate(
        &mut self,
        side: Side,
        id: SoldierId,
        tile: Tile,
        sense: Sense,
        by: Option<SoldierId>,
    ) -> ContactId {
        let spotter = by.map(|by| self.identity(by).member);
        let soldier = self.soldiers.get(id);
        let intel = &mut self.state.intel[side];
        let known = soldier.traces[side].contact.map(|contact| *intel.seen.contact(contact));
        if let Some(contact) = known.filter(|contact| contact.in_sight) {
            return contact.id;
        }
        let number = *soldier.traces[side].contact.get_or_insert(ContactId(intel.contacts.len() as u16));
        if known.is_none() {
            intel.contacts.push(id);
            intel.seen.contacts.push(Contact::unseen(number, soldier.identity.side, tile, sense, self.now));
        }
        let contact = &mut intel.seen.contacts[number.index()];
        (contact.tile, contact.position, contact.velocity) = (tile, tile.into(), Point::ZERO);
        (contact.sense, contact.sensed_at, contact.spotter) = (sense, self.now, spotter);
        (contact.condition, contact.pinned, contact.ducked, contact.reloading) =
            (Condition::Standing, false, false, false);
        let lapse = known.map(|known| self.now - known.sensed_at);
        if lapse.is_none_or(|lapse| lapse > BLINK)
            || sense == Sense::Sight && known.is_some_and(|known| known.sense != sense)
        {
            intel.seen.percepts.push(Percept::Spotted { contact: number, lapse });
            self.scratch.events.push(Event::Spot { side, target: id, by, sense });
        }
        number
    }

    /// Copies what can be seen of a soldier into a side's contact.
    fn describe(&mut self, side: Side, id: SoldierId, number: ContactId, watcher: SoldierId) {
        let spotter = Some(self.identity(watcher).member);
        let target = match self.soldiers.arms[id.index()].hands {
            Hands::Attack(target) => Some(self.state.intel[self.identity(id).side].contacts[target.index()]),
            Hands::Suppress(tile) => self.state.occupant(tile),
            _ => None,
        };
        let aiming_at =
            target.map(|target| self.identity(target)).filter(|target| target.side == side).map(|target| target.member);
        let soldier = self.soldiers.get(id);
        // Nothing more will be learned from a body, so it is not followed.
        let in_sight = matches!(soldier.health.condition, Condition::Standing | Condition::Downed);
        soldier.traces[side].watcher = in_sight.then_some(watcher);
        let seen = &mut self.state.intel[side].seen;
        let contact = &mut seen.contacts[number.index()];
        if let Some(member) = aiming_at.filter(|_| aiming_at != contact.aiming_at) {
            seen.percepts.push(Percept::AimedAt(member, number));
        }
        *contact = Contact {
            id: number,
            side: soldier.identity.side,
            class: Some(soldier.identity.class),
            in_sight,
            sense: Sense::Sight,
            sensed_at: self.now,
            spotter,
            tile: soldier.body.tile,
            position: soldier.body.position,
            velocity: soldier.body.velocity,
            facing: soldier.body.facing,
            condition: soldier.health.condition,
            health: (100 * soldier.health.points).div_ceil(self.rules.class(soldier.identity.class).health) as u8,
            pinned: soldier.nerve.pinned,
            ducked: soldier.nerve.ducked,
            reloading: soldier.arms.reloading > 0,
            aiming_at,
            awareness: *soldier.awareness,
        };
    }
}
