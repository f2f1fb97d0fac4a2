//! Named blunders. The skills file says what each is called and how tempting it is, and a brain says what causes it and
//! what the soldier then does.

use serde::{Deserialize, Serialize};

use crate::sim::{Member, TICKS_PER_SECOND, Tick};

/// The least time for which a blunder is remembered after it has ended, since a wound may yet be its price.
const AFTERMATH: Tick = 5 * TICKS_PER_SECOND;

/// One kind of blunder.
#[derive(Clone, Debug)]
pub struct BlunderKind {
    /// Its name, as in the log.
    pub name: String,
    /// The label that gives it away on the map.
    pub tell: String,
    /// The mark beside the soldier.
    pub mark: char,
    /// How to punish it.
    pub opening: String,
}

/// One blunder that was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blunder {
    /// The name of its [`BlunderKind`].
    pub kind: String,
    /// Who made it.
    pub member: Member,
    /// What caused it.
    pub why: String,
    /// When it began.
    pub from: Tick,
    /// When it ended, if it has.
    pub until: Option<Tick>,
}

/// A side's recent blunders. Older ones are only counted: the log and the debrief note each as it begins.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Blunders {
    latest: Vec<Blunder>,
    count: u32,
}

impl Blunders {
    /// How many there have been.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// Each soldier's last, if it is going on or has lately ended, oldest first.
    pub fn latest(&self) -> impl DoubleEndedIterator<Item = &Blunder> {
        self.latest.iter()
    }

    /// The one that a soldier is making now.
    pub fn of(&self, member: Member) -> Option<&Blunder> {
        self.latest.iter().rfind(|blunder| blunder.member == member).filter(|blunder| blunder.until.is_none())
    }

    pub(crate) fn begin(&mut self, blunder: Blunder) {
        let is_recent = |old: &Blunder| old.until.is_none_or(|until| blunder.from.saturating_sub(until) <= AFTERMATH);
        self.latest.retain(|old| old.member != blunder.member && is_recent(old));
        self.latest.push(blunder);
        self.count = self.count.saturating_add(1);
    }

    pub(crate) fn end(&mut self, member: Member, now: Tick) {
        if let Some(blunder) = self.latest.iter_mut().rfind(|blunder| blunder.member == member) {
            blunder.until.get_or_insert(now);
        }
    }
}
