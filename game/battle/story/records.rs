//! What each soldier did, and how the odds that were shown came out.

use serde::{Deserialize, Serialize};

use super::{Cast, Story};
use crate::content::plain;
use crate::sim::{Event, Side, SoldierId, Tick};

/// An aimed round: when, its id, the shooter, the target, the odds in percent, and when it struck that target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Round(Tick, u32, SoldierId, SoldierId, u8, Option<Tick>);

/// What one soldier did to another, and when.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Blow(Tick, SoldierId, SoldierId, Effect);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Effect {
    Hurt(u32),
    Felled,
    Revived,
}

/// Everything is kept with its tick and added up on demand, so that a battle can be wound back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Ledger {
    /// By [`SoldierId`]: when each joined, and their side, name and class.
    roll: Vec<(Tick, Side, String, String)>,
    rounds: Vec<Round>,
    blows: Vec<Blow>,
}

/// One soldier's battle.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// Their side.
    pub side: Side,
    /// Their name.
    pub name: String,
    /// Their class.
    pub class: String,
    /// The rounds that they aimed.
    pub shooting: Band,
    /// The damage that they did to the other side.
    pub dealt: u32,
    /// The damage that they took.
    pub taken: u32,
    /// How many of the other side they brought down.
    pub felled: u32,
    /// How many they got back up.
    pub revived: u32,
    /// When they fell, if they stayed down.
    pub fell_at: Option<Tick>,
    /// When they first fired, or else joined.
    pub first_at: Tick,
}

/// Some aimed rounds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Band {
    /// How many were fired.
    pub shots: u32,
    /// The sum of the odds that were shown.
    pub expected: f32,
    /// How many struck their target.
    pub hits: u32,
    /// When the first was fired.
    pub first_at: Option<Tick>,
}

impl Band {
    fn add(&mut self, &Round(tick, .., percent, struck_at): &Round) {
        self.shots += 1;
        self.expected += f32::from(percent) / 100.0;
        self.hits += u32::from(struck_at.is_some());
        self.first_at.get_or_insert(tick);
    }
}

impl Ledger {
    pub fn is_blank(&self) -> bool {
        self.roll.is_empty()
    }

    pub fn has_shots(&self) -> bool {
        !self.rounds.is_empty()
    }

    pub fn take_in(&mut self, cast: Cast<'_>) {
        let (sim, now) = (cast.sim, cast.sim.tick());
        let count = Side::ALL.into_iter().map(|side| sim.observation(side).squad.len()).sum();
        for id in (self.roll.len()..count).map(|index| SoldierId(index as u16)) {
            let identity = sim.soldier(id).identity;
            self.roll.push((now, identity.side, cast.soldier(id), plain(&sim.rules().class(identity.class).name)));
        }
        for event in sim.events() {
            match *event {
                Event::Shot { unit, id, target, chance, .. } => {
                    self.rounds.push(Round(now, id, unit, target, (100.0 * chance).round() as u8, None));
                }
                Event::Hit { shot, unit, target, damage } => {
                    let round = self.rounds.iter_mut().rev().find(|Round(_, id, ..)| *id == shot);
                    round.filter(|round| round.3 == target).into_iter().for_each(|round| round.5 = Some(now));
                    self.blows.push(Blow(now, unit, target, Effect::Hurt(damage)));
                }
                Event::Wound { unit, target, damage } => self.blows.push(Blow(now, unit, target, Effect::Hurt(damage))),
                Event::Down { unit, by, .. } => self.blows.push(Blow(now, by, unit, Effect::Felled)),
                Event::Revive { unit, by, .. } => self.blows.push(Blow(now, by, unit, Effect::Revived)),
                _ => {}
            }
        }
    }

    pub fn cut(&mut self, tick: Tick) {
        self.roll.retain(|(joined, ..)| *joined <= tick);
        self.rounds.retain(|round| round.0 <= tick);
        self.rounds.iter_mut().for_each(|round| round.5 = round.5.filter(|struck| *struck <= tick));
        self.blows.retain(|blow| blow.0 <= tick);
    }

    fn side_of(&self, id: SoldierId) -> Option<Side> {
        self.roll.get(id.index()).map(|(_, side, ..)| *side)
    }
}

impl Story {
    /// Everyone's record, blue's first.
    pub fn records(&self) -> Vec<Record> {
        let blank = |(joined, side, name, class): &(Tick, Side, String, String)| Record {
            side: *side,
            name: name.clone(),
            class: class.clone(),
            shooting: Band::default(),
            dealt: 0,
            taken: 0,
            felled: 0,
            revived: 0,
            fell_at: None,
            first_at: *joined,
        };
        let ledger = &self.ledger;
        let mut records: Vec<Record> = ledger.roll.iter().map(blank).collect();
        for round in &ledger.rounds {
            records.get_mut(round.2.index()).into_iter().for_each(|record| record.shooting.add(round));
        }
        for &Blow(tick, by, target, effect) in &ledger.blows {
            let (Some(own), Some(other)) = (ledger.side_of(by), ledger.side_of(target)) else { continue };
            let (by, target, is_foe) = (by.index(), target.index(), u32::from(own != other));
            match effect {
                Effect::Hurt(damage) => {
                    records[by].dealt = records[by].dealt.saturating_add(is_foe * damage);
                    records[target].taken = records[target].taken.saturating_add(damage);
                }
                Effect::Felled => {
                    (records[by].felled, records[target].fell_at) = (records[by].felled + is_foe, Some(tick))
                }
                Effect::Revived => (records[by].revived, records[target].fell_at) = (records[by].revived + 1, None),
            }
        }
        records.retain(|record| record.side != Side::Neutral);
        records.iter_mut().for_each(|record| record.first_at = record.shooting.first_at.unwrap_or(record.first_at));
        records.sort_by_key(|record| record.side);
        records
    }

    /// A side's aimed rounds by the odds that were shown, in fifths: under 20%, under 40%, and so on.
    pub fn odds(&self, side: Side) -> [Band; 5] {
        let mut bands = [Band::default(); 5];
        for round in self.ledger.rounds.iter().filter(|round| self.ledger.side_of(round.2) == Some(side)) {
            bands[usize::from(round.4 / 20).min(4)].add(round);
        }
        bands
    }
}
