//! Named blunders. The skills file says what each is called and how tempting it is, and a brain says what causes it and
//! what the soldier then does.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::sim::{Member, Tick};

/// The most blunders that a side remembers. Older ones are only counted.
const MOST_KEPT: usize = 2048;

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

/// A side's blunders.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Blunders {
    latest: VecDeque<Blunder>,
    count: u32,
}

impl Blunders {
    /// How many there have been.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// The latest couple of thousand, oldest first.
    pub fn latest(&self) -> impl DoubleEndedIterator<Item = &Blunder> {
        self.latest.iter()
    }

    /// The one that a soldier is making now.
    pub fn of(&self, member: Member) -> Option<&Blunder> {
        self.latest.iter().rfind(|blunder| blunder.member == member).filter(|blunder| blunder.until.is_none())
    }

    pub(crate) fn begin(&mut self, blunder: Blunder) {
        if self.latest.len() == MOST_KEPT {
            self.latest.pop_front();
        }
        self.latest.push_back(blunder);
        self.count = self.count.saturating_add(1);
    }

    pub(crate) fn end(&mut self, member: Member, now: Tick) {
        if let Some(blunder) = self.latest.iter_mut().rfind(|blunder| blunder.member == member) {
            blunder.until.get_or_insert(now);
        }
    }
}
