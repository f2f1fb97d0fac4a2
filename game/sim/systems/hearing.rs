//! Noise. It spreads step by step, so it goes round corners and not through walls, and gives only a rough position.

use std::hash::BuildHasher;

use super::Step;
use crate::grid::{Tile, Visit};
use crate::sim::{ContactId, Sense, Side, SoldierId, TICKS_PER_SECOND, Tick};

/// One soldier's noise is followed at most this often.
const ECHO: Tick = TICKS_PER_SECOND;

/// A noise made in this tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Sound {
    tile: Tile,
    maker: SoldierId,
    radius: u32,
    is_gunfire: bool,
}

impl Step<'_> {
    pub(super) fn make_noise(&mut self, maker: SoldierId, radius: u32, is_gunfire: bool) {
        if radius > 0 {
            self.scratch.sounds.push(Sound { tile: self.soldiers.get(maker).body.tile, maker, radius, is_gunfire });
        }
    }

    pub(super) fn listen(&mut self) {
        let mut sounds = std::mem::take(&mut self.scratch.sounds);
        // By place, because the order of ids would show in the numbering of new contacts.
        sounds.sort_unstable();
        for sound in sounds.drain(..) {
            Side::ALL.into_iter().for_each(|side| self.hear(side, sound));
        }
        self.scratch.sounds = sounds;
    }

    fn hear(&mut self, side: Side, Sound { tile, maker, radius, is_gunfire }: Sound) {
        let soldier = self.soldiers.get(maker);
        let trace = &mut soldier.traces[side];
        let is_stranger =
            soldier.identity.side != side && soldier.identity.side != Side::Neutral && soldier.health.is_standing();
        let could_alarm = is_gunfire && !self.state.intel[side].seen.alarm;
        if !is_stranger || trace.watcher.is_some() || trace.quiet_until > self.now && !could_alarm {
            return;
        }
        // An unheard footstep must not mask the shot that follows it.
        if is_gunfire {
            trace.quiet_until = self.now + ECHO;
        }
        if let Some(listener) = self.listener(side, tile, radius) {
            self.soldiers.get(maker).traces[side].quiet_until = self.now + ECHO;
            self.place_sound(side, maker, listener);
            if is_gunfire {
                self.startle(listener);
            }
        }
    }

    /// Someone of a side whom a sound reaches.
    pub(super) fn listener(&mut self, side: Side, source: Tile, radius: u32) -> Option<SoldierId> {
        // The side's own record of its soldiers is a tick old at most, and saves the flood when nobody is near.
        let intel = &self.state.intel[side];
        let nearest = intel.seen.standing().min_by_key(|soldier| soldier.tile().distance_squared(source))?;
        if !nearest.tile().within(source, radius) {
            return None;
        }
        let id = intel.members[nearest.identity.member.index()];
        if self.state.map.fire().line_is_clear(source, nearest.tile()) && self.soldiers.get(id).health.is_standing() {
            return Some(id);
        }
        let (state, soldiers) = (&*self.state, &mut self.soldiers);
        let reaches = |tile: Tile, steps| match state.occupant(tile) {
            Some(id) if soldiers.get(id).identity.side == side && source.within(tile, radius) => Visit::Stop,
            _ if steps < radius => Visit::Expand,
            _ => Visit::Skip,
        };
        self.scratch.search.flood(state.map.costs(), &[source], reaches).and_then(|tile| state.occupant(tile))
    }

    /// Gives a side a rough position for someone whom it has heard.
    pub(super) fn place_sound(&mut self, side: Side, maker: SoldierId, listener: SoldierId) -> ContactId {
        let tile = self.soldiers.get(maker).body.tile;
        let seen = &self.state.intel[side].seen;
        let vagueness = self.rules.noise.vagueness;
        // The same place always sounds the same, so listening for longer does not average the error out.
        let blur = fnv::FnvBuildHasher::default().hash_one((tile, self.state.salt)) >> 16;
        let offset = |bits: u64| (bits % u64::from(2 * vagueness + 1)) as i32 - vagueness as i32;
        let guess = tile.offset(offset(blur), offset(blur >> 24));
        let rough = [guess]
            .into_iter()
            .chain(guess.line_to(tile))
            .find(|near| seen.regions.connects(*near, tile))
            .unwrap_or(tile);
        self.locate(side, maker, rough, Sense::Sound, Some(listener))
    }
}
