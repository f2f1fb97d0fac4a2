//! Everything that one side knows. This is all that a controller is ever handed, and all that its screen is drawn from.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::rules::{ClassId, GearKind, Rules};
use super::{
    Awareness, Charge, Condition, ContactId, Interaction, Map, Member, Mission, ObjectiveKind, Percept, Side, Soldier,
    Tick,
};
use crate::grid::{Angle, Point, Regions, Tile};

/// How a contact was last perceived.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Sense {
    /// Seen.
    Sight,
    /// Heard, so the position is rough.
    Sound,
    /// Picked up by a beacon.
    Beacon,
    /// Announced to both sides.
    Reveal,
    /// Reported by a civilian.
    Hearsay,
}

/// Someone of another side, as last perceived. A contact out of sight is a ghost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Contact {
    /// Its index in [`Observation::contacts`].
    pub id: ContactId,
    /// Their side.
    pub side: Side,
    /// Their class, once they have been seen.
    pub class: Option<ClassId>,
    /// Whether someone has them in sight now.
    pub in_sight: bool,
    /// How they were last perceived.
    pub sense: Sense,
    /// When.
    pub sensed_at: Tick,
    /// By whom.
    pub spotter: Option<Member>,
    /// Where.
    pub tile: Tile,
    /// Exactly where.
    pub position: Point,
    /// Their movement a tick, if they were seen.
    pub velocity: Point,
    /// The way they faced.
    pub facing: Angle,
    /// Whether they were in the fight.
    pub condition: Condition,
    /// Their health, in percent.
    pub health: u8,
    /// Whether they were pinned.
    pub pinned: bool,
    /// Whether their head was down.
    pub ducked: bool,
    /// Whether they were reloading.
    pub reloading: bool,
    /// Whom they are aiming or firing at, while in sight.
    pub aiming_at: Option<Member>,
    /// How near they were to raising the alarm.
    pub awareness: Awareness,
}

impl Contact {
    /// A contact of which only the position is known.
    pub fn unseen(id: ContactId, side: Side, tile: Tile, sense: Sense, now: Tick) -> Self {
        Self {
            id,
            side,
            class: None,
            in_sight: false,
            sense,
            sensed_at: now,
            spotter: None,
            tile,
            position: tile.into(),
            velocity: Point::ZERO,
            facing: Angle::default(),
            condition: Condition::Standing,
            health: 100,
            pinned: false,
            ducked: false,
            reloading: false,
            aiming_at: None,
            awareness: Awareness::Alert,
        }
    }

    /// Whether they were in the fight when last perceived.
    pub fn is_standing(&self) -> bool {
        self.condition == Condition::Standing
    }
}

/// Something thrown or placed that has yet to go off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Lob {
    /// What it is.
    pub kind: GearKind,
    /// Where it came from, if the thrower was in sight.
    pub from: Option<Tile>,
    /// Where it lands.
    pub to: Tile,
    /// The radius of its effect.
    pub radius: u32,
    /// When it left the hand.
    pub thrown_at: Tick,
    /// When it lands.
    pub lands_at: Tick,
    /// When it goes off.
    pub bursts_at: Tick,
}

impl Lob {
    /// Whether it will hurt someone on a tile.
    pub fn endangers(&self, tile: Tile, map: &Map) -> bool {
        matches!(self.kind, GearKind::Grenade | GearKind::Breach)
            && self.to.within(tile, self.radius)
            && map.fire().line_is_clear(self.to, tile)
    }
}

/// One of the side's own sensor beacons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Beacon {
    /// Where it lies.
    pub tile: Tile,
    /// How far it senses.
    pub radius: u32,
    /// When it runs out.
    pub until: Tick,
}

/// One side's knowledge at one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Observation {
    /// Whose knowledge this is.
    pub side: Side,
    /// The time.
    pub tick: Tick,
    /// The starting terrain, with the changes that the side has seen.
    pub map: Arc<Map>,
    /// The navigation mesh of `map`.
    pub regions: Arc<Regions>,
    /// The member who was the captive, once they have joined the side.
    #[serde(default)]
    pub freed: Option<Member>,
    /// A number that changes whenever `regions` does.
    pub layout: u32,
    /// The side's own soldiers, indexed by [`Member`].
    pub squad: Vec<Soldier>,
    /// Everyone else that it has ever perceived, indexed by [`ContactId`].
    pub contacts: Vec<Contact>,
    /// The lobs that it has noticed.
    pub lobs: Vec<Lob>,
    /// Its own beacons.
    pub beacons: Vec<Beacon>,
    /// The terms of the battle.
    pub mission: Mission,
    /// The demolition charge, as far as it knows.
    pub charge: Option<Charge>,
    /// What it has to buy soldiers with.
    pub supply: u32,
    /// Whether it knows that it is in a fight. Until then its guards are slow to notice.
    pub alarm: bool,
    /// What it perceived in the last tick.
    pub percepts: Vec<Percept>,
}

impl Observation {
    /// One of the side's own soldiers.
    pub fn friend(&self, member: Member) -> &Soldier {
        &self.squad[member.index()]
    }

    /// One contact.
    pub fn contact(&self, id: ContactId) -> &Contact {
        &self.contacts[id.index()]
    }

    /// The side's soldiers who are in the fight.
    pub fn standing(&self) -> impl Iterator<Item = &Soldier> + Clone {
        self.squad.iter().filter(|soldier| soldier.is_standing())
    }

    /// The enemies who were in the fight when last perceived. To civilians, both fighting sides count.
    pub fn enemies(&self) -> impl Iterator<Item = &Contact> + Clone {
        self.contacts.iter().filter(|contact| contact.is_standing() && contact.side != Side::Neutral)
    }

    /// Whether anyone is known to hold a tile.
    pub fn is_taken(&self, tile: Tile) -> bool {
        self.standing().any(|soldier| soldier.tile() == tile)
            || self.contacts.iter().any(|contact| contact.in_sight && contact.is_standing() && contact.tile == tile)
    }

    /// The friend on a tile who most needs a medkit.
    pub fn patient_at(&self, tile: Tile, rules: &Rules) -> Option<&Soldier> {
        let is_treatable = |soldier: &&Soldier| match soldier.health.condition {
            Condition::Standing => soldier.health.points < rules.class(soldier.identity.class).health,
            condition => condition == Condition::Downed,
        };
        self.squad
            .iter()
            .filter(|soldier| soldier.tile() == tile)
            .filter(is_treatable)
            .min_by_key(|soldier| soldier.health.points)
    }

    /// What `soldier` would do by interacting with a tile.
    pub fn interaction(&self, soldier: &Soldier, tile: Tile, rules: &Rules) -> Option<Interaction> {
        let is_site = self.mission.objectives.iter().any(|site| site.kind == ObjectiveKind::Site && site.covers(tile));
        let is_civilian = |contact: &Contact| {
            contact.side == Side::Neutral && contact.in_sight && contact.is_standing() && contact.tile == tile
        };
        let terrain = rules.terrain(*self.map.terrain().get(tile)?);
        match (self.charge, self.side) {
            (Some(Charge::Dropped(at)), Side::Blue) if at == tile => Some(Interaction::PickUp),
            (Some(Charge::Carried(by)), Side::Blue)
                if by == soldier.identity.member && is_site && self.map.is_standing_room(tile) =>
            {
                Some(Interaction::Plant)
            }
            (Some(Charge::Set(at, _)), Side::Red) if at == tile => Some(Interaction::Defuse),
            _ if self.contacts.iter().any(is_civilian) => Some(Interaction::Talk),
            _ if terrain.opened.is_some() => Some(Interaction::Open),
            _ if terrain.shut.is_some() && !self.is_taken(tile) => Some(Interaction::Shut),
            _ => None,
        }
    }
}
