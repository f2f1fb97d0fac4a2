//! What a side works out from its observations: where enemies probably are, where it has looked, and influence maps.

mod belief;
mod danger;
mod influence;
mod lookout;
mod memory;
mod prediction;

use serde::{Deserialize, Serialize};

pub use influence::{Influence, Layer, strength};
pub use lookout::Lookout;
pub use memory::{Threat, Track};
pub use prediction::{Motion, Predictor};

use super::skill::Traits;
use crate::grid::{Buckets, Tile};
use crate::sim::rules::Rules;
use crate::sim::{Condition, ContactId, Member, Observation, Percept, TICKS_PER_SECOND, Tick};

/// Ticks between refreshing the lists of who is where.
const ROLL_CALL: Tick = 3;
/// Ticks between refreshing where the side has looked, its beliefs and its influence maps.
const SURVEY: Tick = TICKS_PER_SECOND;

/// One side's knowledge. It is kept for a human's side too, so that an AI can take over at any tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Knowledge {
    /// Indexed by [`ContactId`].
    tracks: Vec<Track>,
    /// The enemies who have been noticed and are not forgotten.
    threats: Vec<Threat>,
    threats_by_place: Buckets<Threat>,
    friends_by_place: Buckets<Member>,
    /// The downed.
    fallen: Vec<Member>,
    /// The contacts that have sunk in at this tick, a reaction time after they were perceived.
    noticed: Vec<ContactId>,
    /// How many the side began with: its best guess at the enemy's number.
    first_strength: usize,
    lookout: Lookout,
    influence: Influence,
    fire: danger::Fire,
    /// How many times a contact has sunk in.
    news: u32,
}

impl Knowledge {
    /// Knowledge of nothing but the map.
    pub fn new(seen: &Observation) -> Self {
        let size = seen.map.size();
        Self {
            tracks: Vec::new(),
            threats: Vec::new(),
            threats_by_place: Buckets::new(size),
            friends_by_place: Buckets::new(size),
            fallen: Vec::new(),
            noticed: Vec::new(),
            first_strength: seen.squad.len(),
            lookout: Lookout::new(size),
            influence: Influence::default(),
            fire: danger::Fire::new(size),
            news: 0,
        }
    }

    /// Takes in one tick's observation.
    pub(crate) fn update(&mut self, seen: &Observation, rules: &Rules, traits: Traits) {
        self.track_contacts(seen, traits);
        let surveys = seen.tick.is_multiple_of(SURVEY);
        if surveys {
            self.lookout.update(seen, rules);
            self.spread_beliefs(seen, traits);
        }
        let mut has_news = surveys || !self.noticed.is_empty();
        for percept in &seen.percepts {
            if let Percept::Down(crate::sim::Who::Friend(member)) = percept {
                self.influence.note_casualty(seen.friend(*member).tile(), seen.tick);
            }
            has_news |= matches!(percept, Percept::Down(_) | Percept::Healed(_) | Percept::Joined(_));
        }
        if has_news || seen.tick.is_multiple_of(ROLL_CALL) {
            self.call_roll(seen);
            self.list_threats(seen, rules, traits);
            self.fire.follow(&self.threats, surveys, &seen.map, rules);
        }
        if surveys || self.influence.is_outdated(seen) {
            self.influence.update(seen, &self.threats, rules);
        }
    }

    /// Refreshes where the side's own soldiers are.
    pub(crate) fn call_roll(&mut self, seen: &Observation) {
        self.friends_by_place.refill(seen.standing().map(|soldier| (soldier.tile(), soldier.identity.member)));
        self.fallen.clear();
        self.fallen.extend(
            seen.squad
                .iter()
                .filter(|soldier| soldier.health.condition == Condition::Downed)
                .map(|soldier| soldier.identity.member),
        );
    }

    /// The side's soldiers who stood near a tile at the last roll call.
    pub fn friends_near(&self, centre: Tile, radius: u32) -> impl Iterator<Item = Member> {
        self.friends_by_place.near(centre, radius).map(|(_, member)| member)
    }

    /// A number that changes whenever a contact sinks in.
    pub fn news(&self) -> u32 {
        self.news
    }

    /// The side's downed soldiers.
    pub fn fallen(&self) -> &[Member] {
        &self.fallen
    }

    /// Where the side has looked, and when.
    pub fn lookout(&self) -> &Lookout {
        &self.lookout
    }

    /// The influence maps.
    pub fn influence(&self) -> &Influence {
        &self.influence
    }
}
