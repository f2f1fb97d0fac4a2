//! Contact memory: when each contact sank in, how sure the side still is of it, and where it probably is.
//!
//! Each contact has a [`Track`]. A reaction time after it is first perceived, a standing enemy becomes a [`Threat`],
//! and only threats are planned against. Confidence falls in a straight line from the last news of them to nothing at
//! the trait `memory`, and is lower for one who was only heard. Whoever turns up after being forgotten takes a new
//! reaction.

use serde::{Deserialize, Serialize};

use super::Knowledge;
use super::prediction::Motion;
use crate::ai::skill::Traits;
use crate::grid::{Tile, Window};
use crate::sim::rules::{ClassId, Rules};
use crate::sim::{Contact, ContactId, Member, Observation, Sense, Side, TICKS_PER_SECOND, Tick};

/// Someone who is back in sight within this time needs no new reaction.
const BLINK: Tick = 2 * TICKS_PER_SECOND;

/// What a side has worked out about one contact.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Track {
    /// When the side has had time to react to their existence.
    known_at: Tick,
    /// When it has had time to react to their coming into sight.
    sighted_at: Tick,
    /// When they were last in sight.
    last_sight: Option<Tick>,
    /// The tick of the latest news of them that has been taken in.
    pub(super) sensed_at: Tick,
    /// Since when they have been known at one tile.
    pub still_since: Tick,
    /// Whom they were last seen to aim at, and since when.
    aiming_at: Option<Member>,
    pub(crate) aiming_since: Tick,
    /// Where they are most likely to be.
    pub(super) likely: Tile,
    /// The tiles that they may have got to, once they are lost.
    pub(super) possible: Option<Box<Window>>,
    /// Whether every such tile has been searched.
    pub(super) is_ruled_out: bool,
    /// How they have been moving.
    pub motion: Motion,
}

/// An enemy as plans take account of them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Threat {
    /// Who.
    pub id: ContactId,
    /// Where they probably are.
    pub tile: Tile,
    /// Their class, or the first that is armed if they have not been seen.
    pub class: ClassId,
    /// How sure the side is that they are there, from 0 to 1.
    pub confidence: f32,
    /// Whether they are pinned.
    pub pinned: bool,
}

impl Track {
    /// Where they are most likely to be.
    pub fn likely(&self) -> Tile {
        self.likely
    }

    fn new(contact: &Contact, now: Tick, traits: Traits) -> Self {
        Self {
            known_at: now + traits.reaction,
            sighted_at: Tick::MAX,
            last_sight: None,
            sensed_at: Tick::MAX,
            still_since: now,
            aiming_at: None,
            aiming_since: now,
            likely: contact.tile,
            possible: None,
            is_ruled_out: false,
            motion: Motion::at(contact.position),
        }
    }

    fn take_in(&mut self, contact: &Contact, now: Tick, traits: Traits) {
        let was_forgotten = self.is_ruled_out || contact.sensed_at.saturating_sub(self.sensed_at) > traits.memory;
        if was_forgotten {
            self.known_at = now + traits.reaction;
        }
        if contact.in_sight {
            match self.last_sight.replace(now) {
                Some(then) if then + 1 == now => self.motion.observe(contact.position),
                lapsed => {
                    self.motion = Motion::moving(contact.position, contact.velocity);
                    if lapsed.is_none_or(|then| now - then > BLINK) {
                        self.sighted_at = now + traits.reaction;
                    }
                }
            }
        }
        if std::mem::replace(&mut self.aiming_at, contact.aiming_at) != contact.aiming_at {
            self.aiming_since = now;
        }
        if contact.tile != self.likely {
            self.still_since = now;
        }
        (self.sensed_at, self.likely, self.possible, self.is_ruled_out) =
            (contact.sensed_at, contact.tile, None, false);
    }
}

impl Knowledge {
    pub(super) fn track_contacts(&mut self, seen: &Observation, traits: Traits) {
        let now = seen.tick;
        self.noticed.clear();
        self.tracks.extend(seen.contacts[self.tracks.len()..].iter().map(|contact| Track::new(contact, now, traits)));
        for (track, contact) in self.tracks.iter_mut().zip(&seen.contacts) {
            if contact.sensed_at != track.sensed_at {
                track.take_in(contact, now, traits);
            }
            if (track.known_at == now || track.sighted_at == now) && contact.is_standing() {
                self.noticed.push(contact.id);
                self.news += 1;
            }
        }
    }

    pub(super) fn list_threats(&mut self, seen: &Observation, rules: &Rules, traits: Traits) {
        let unknown_class = rules.classes().find(|(_, class)| class.weapon.is_some()).map_or(ClassId(0), |(id, _)| id);
        let mut count = 0;
        let mut has_changed = false;
        for (track, contact) in self.tracks.iter().zip(&seen.contacts) {
            if !contact.is_standing()
                || contact.side == Side::Neutral
                || seen.tick < track.known_at
                || track.is_ruled_out
            {
                continue;
            }
            // Confidence falls in steps, so that the danger map need not be redrawn at every tick.
            let age = (seen.tick - contact.sensed_at) / TICKS_PER_SECOND * TICKS_PER_SECOND;
            let confidence =
                (1.0 - age as f32 / traits.memory as f32) * if contact.sense == Sense::Sound { 0.8 } else { 1.0 };
            if confidence <= 0.0 {
                continue;
            }
            let (class, pinned) = (contact.class.unwrap_or(unknown_class), contact.pinned && age == 0);
            let threat = Threat { id: contact.id, tile: track.likely, class, confidence, pinned };
            match self.threats.get_mut(count) {
                Some(old) => has_changed |= std::mem::replace(old, threat) != threat,
                None => {
                    self.threats.push(threat);
                    has_changed = true;
                }
            }
            count += 1;
        }
        if has_changed || count < self.threats.len() {
            self.threats.truncate(count);
            self.threats_by_place.refill(self.threats.iter().map(|threat| (threat.tile, *threat)));
        }
    }

    /// What has been worked out about a contact.
    pub fn track(&self, id: ContactId) -> &Track {
        &self.tracks[id.index()]
    }

    /// Where a contact is most likely to be.
    pub fn likely(&self, contact: &Contact) -> Tile {
        self.tracks[contact.id.index()].likely
    }

    /// Whether a contact is in sight, and has been for long enough to react to.
    pub fn is_visible(&self, contact: &Contact, now: Tick) -> bool {
        contact.in_sight && self.tracks[contact.id.index()].sighted_at <= now
    }

    /// The enemies who have been noticed and are not forgotten, in order of their ids.
    pub fn threats(&self) -> &[Threat] {
        &self.threats
    }

    /// One of [`Self::threats`].
    pub fn threat(&self, id: ContactId) -> Option<&Threat> {
        self.threats.binary_search_by_key(&id, |threat| threat.id).ok().map(|index| &self.threats[index])
    }

    /// The threats near a tile.
    pub fn threats_near(&self, centre: Tile, radius: u32) -> impl Iterator<Item = Threat> {
        self.threats_by_place.near(centre, radius).map(|(_, threat)| threat)
    }

    /// The contacts that have sunk in at this tick.
    pub fn noticed(&self) -> &[ContactId] {
        &self.noticed
    }
}
