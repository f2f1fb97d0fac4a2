//! The story of a battle: what a commentator says as it goes, and what the debrief tells afterwards.
//!
//! It holds only words and numbers, so a recording can keep it and any later version can show it.

mod balance;
mod blunders;
mod cast;
mod deeds;
mod events;
mod records;

use serde::{Deserialize, Serialize};

pub use cast::Cast;
pub use events::news;
pub use records::{Band, Record};

use self::records::Ledger;
use super::Battle;
use crate::grid::Tile;
use crate::sim::{Side, SoldierId, TICKS_PER_SECOND, Tick};

/// The same words again within this time are not news.
const ECHO: Tick = 10 * TICKS_PER_SECOND;

/// What an entry is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    /// The first shot, an objective, a wave or the end.
    #[default]
    Mission,
    /// Someone falls, or gets back up.
    Casualty,
    /// The balance of forces swings.
    Turn,
    /// A master sends a group.
    Plan,
    /// A side buys a soldier.
    Purchase,
    /// A commander decides.
    Tactic,
    /// A soldier decides.
    Act,
    /// A side learns where someone is.
    Sighting,
    /// A side blunders.
    Blunder,
    /// Someone is made to pay for one.
    Punishment,
}

/// One line of the story.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    /// When.
    pub tick: Tick,
    /// What it is about.
    pub topic: Topic,
    /// Whose doing or whose loss it is.
    pub side: Option<Side>,
    /// Where to look.
    pub tile: Option<Tile>,
    /// For a blunder and its punishment: who made it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub culprit: Option<SoldierId>,
    /// What happened.
    pub text: String,
    /// Why, or how; it may be empty.
    pub why: String,
}

/// All that is worth telling of a battle so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Story {
    entries: Vec<Entry>,
    /// Blue's and red's strength at the start of each second, in hundredths of a soldier.
    balance: Vec<[u32; 2]>,
    ledger: Ledger,
}

impl Story {
    /// Adds the battle's last tick.
    pub fn take_in(&mut self, battle: &Battle) {
        let cast = Cast::of(battle);
        self.weigh_forces(battle.sim());
        Side::FIGHTING.into_iter().for_each(|side| self.tell_deeds(battle, side, cast));
        self.tell_blunders(battle, cast);
        self.tell_events(battle, cast);
        self.ledger.take_in(cast);
    }

    /// Forgets everything after a tick.
    pub fn cut(&mut self, tick: Tick) {
        self.entries.retain(|entry| entry.tick <= tick);
        self.balance.truncate(tick.div_ceil(TICKS_PER_SECOND) as usize);
        self.ledger.cut(tick);
    }

    /// Every entry, oldest first.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The key moments, with the turning points among them.
    pub fn timeline(&self) -> Vec<Entry> {
        let is_key = |entry: &&Entry| matches!(entry.topic, Topic::Mission | Topic::Casualty | Topic::Punishment);
        let mut timeline: Vec<Entry> = self.entries.iter().filter(is_key).cloned().collect();
        timeline.extend(self.turning_points());
        timeline.sort_by_key(|entry| entry.tick);
        timeline
    }

    fn tell(&mut self, entry: Entry) {
        let mut recent = self.entries.iter().rev().take_while(|told| told.tick + ECHO > entry.tick);
        let is_fact = matches!(entry.topic, Topic::Mission | Topic::Casualty | Topic::Blunder | Topic::Punishment);
        if is_fact || recent.all(|told| (&told.text, &told.why) != (&entry.text, &entry.why)) {
            self.entries.push(entry);
        }
    }
}
