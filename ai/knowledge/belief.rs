//! Belief about those out of sight: an occupancy map for each lost contact, of one bit a tile.
//!
//! They may be on any tile that they could have walked to and that nobody has looked at since. At each survey that set
//! spreads by a walk and loses the tiles that are being watched, so a search closes in. When the likeliest tile is
//! cleared, the nearest to where they were heading takes its place. When none is left, the contact is ruled out.

use super::{Knowledge, SURVEY};
use crate::ai::skill::Traits;
use crate::grid::{Tile, Window};
use crate::sim::{Contact, Observation, Sense, Side, TICKS_PER_SECOND};

/// Straight steps by which belief spreads at each survey: a brisk walk.
const SPREAD: u32 = 4 * SURVEY / TICKS_PER_SECOND;
/// Seconds after which ground that was searched is as doubtful as any.
const DOUBT_RETURNS: f32 = 40.0;
/// How much likelier an enemy is to be in brush than on a bare tile.
const BRUSH_APPEAL: f32 = 6.0;

impl Knowledge {
    pub(super) fn spread_beliefs(&mut self, seen: &Observation, traits: Traits) {
        let open = seen.map.costs().passable();
        for (track, contact) in self.tracks.iter_mut().zip(&seen.contacts) {
            let is_lost = contact.sensed_at + 2 < seen.tick && contact.is_standing() && contact.side != Side::Neutral;
            if !is_lost || track.is_ruled_out || seen.tick - contact.sensed_at > traits.memory {
                track.possible = None;
                continue;
            }
            let is_new = track.possible.is_none();
            let possible = track.possible.get_or_insert_with(|| Box::new(Window::at(contact.tile)));
            // Until now they may have crossed ground that is watched; from now on they would be seen doing so.
            let watched = self.lookout.watched();
            if is_new {
                possible.spread(SPREAD + if contact.sense == Sense::Sound { 3 } else { 0 }, open, None);
                possible.remove(watched);
            } else {
                possible.spread(SPREAD, open, Some(watched));
            }
            if !possible.contains(track.likely) {
                let drift = (contact.position + contact.velocity * 5).tile();
                match possible.nearest(drift) {
                    Some(nearest) => track.likely = nearest,
                    None => track.is_ruled_out = true,
                }
            }
        }
    }

    /// The tiles that a lost contact may be on.
    pub fn possible(&self, contact: &Contact) -> Option<&Window> {
        self.tracks[contact.id.index()].possible.as_deref()
    }

    /// How many of the known enemies are expected within `radius` of a tile. Half of the belief in a lost one stays
    /// on its likeliest tile, and the rest is spread evenly.
    pub fn belief(&self, centre: Tile, radius: u32) -> f32 {
        let mass = |threat: super::Threat| {
            let at_likeliest = f32::from(u8::from(centre.within(threat.tile, radius)));
            let spread = self.tracks[threat.id.index()].possible.as_ref().map(|possible| {
                Some(possible.count_within(centre, radius))
                    .filter(|near| *near > 0)
                    .map_or(0.0, |near| near as f32 / possible.count() as f32)
            });
            threat.confidence * spread.map_or(at_likeliest, |spread| (at_likeliest + spread) / 2.0)
        };
        self.threats_near(centre, radius + crate::grid::MAX_RADIUS).map(mass).sum()
    }

    /// The chance that an enemy who is not in sight is within `radius` of a tile: one who was lost, or one of those
    /// never met, who are taken to be as many as the side began with.
    pub fn doubt(&self, centre: Tile, radius: u32, seen: &Observation) -> f32 {
        let appeal = |tile: Tile| {
            let staleness = (self.lookout.seconds_unseen(tile, seen.tick) / DOUBT_RETURNS).min(1.0);
            staleness * if seen.map.concealing().contains(tile) { BRUSH_APPEAL } else { 1.0 }
        };
        let hiding_room: f32 = seen.map.costs().passable().near(centre, radius).map(appeal).sum();
        let accounted_for = self.threats.len() + seen.contacts.iter().filter(|contact| !contact.is_standing()).count();
        let unmet = self.first_strength.saturating_sub(accounted_for).max(1) as f32;
        let in_sight =
            self.threats_near(centre, radius).filter(|threat| seen.contact(threat.id).sensed_at + 2 >= seen.tick);
        let lost = self.belief(centre, radius) - in_sight.map(|threat| threat.confidence).sum::<f32>();
        1.0 - libm::expf(-(lost.max(0.0) + unmet * hiding_room / (seen.map.size().area() as f32 / 2.0)))
    }
}
