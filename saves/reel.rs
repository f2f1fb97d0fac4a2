//! A stretch of a recording: a snapshot, and the ticks that follow it.

use std::sync::Arc;

use flate2::Compression;
use serde::{Deserialize, Serialize};

use super::Cause;
use super::packed::Packed;
use super::track::{Change, Stage};
use crate::ai::Decision;
use crate::battle::{Battle, Input, Snapshot};
use crate::sim::{Member, Side, TICKS_PER_SECOND, Tick};

/// The ticks from one snapshot to the next, as a rule.
const REEL_TICKS: Tick = 30 * TICKS_PER_SECOND;
/// So many of the fallen take as much room in a snapshot as one who stands.
const FALLEN_TO_ONE: usize = 8;

/// How long a reel should be. Where the fallen are replaced, snapshots grow, and so are taken less often: a
/// recording then grows no faster than its length.
pub(super) fn reel_ticks(battle: &Battle) -> Tick {
    let first = battle.scenario().level.setup.soldiers.len().max(16);
    let ever: usize = Side::ALL.iter().map(|side| battle.sim().observation(*side).squad.len()).sum();
    REEL_TICKS + (REEL_TICKS as usize * ever.saturating_sub(first) / (FALLEN_TO_ONE * first)) as Tick
}

/// One tick.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Moment {
    /// What the battle was told from outside, before the tick.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<(Side, Input)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub decisions: Vec<Thought>,
    pub views: [Vec<Change>; 3],
    /// The low half of the state hash, after the tick.
    pub hash: u32,
}

/// A decision, with what its form in the log leaves out: whose it is, and the length of its gloss.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Thought(Side, Option<Member>, Option<usize>, Decision);

impl Thought {
    fn of(side: Side, decision: Decision) -> Self {
        Self(side, decision.member, decision.gloss.as_ref().map(String::len), decision)
    }

    pub fn decision(&self) -> (Side, Decision) {
        let Self(side, member, gloss, decision) = self.clone();
        let gloss = gloss.and_then(|length| decision.why.get(..length)).map(String::from);
        (side, Decision { member, gloss, node: None, ..decision })
    }
}

impl Moment {
    pub fn of(battle: &Battle, stage: &mut Stage) -> Self {
        let decided = |side| battle.decisions(side).into_iter().map(move |decision| Thought::of(side, decision));
        Self {
            inputs: battle.inputs().to_vec(),
            decisions: Side::ALL.into_iter().flat_map(decided).collect(),
            views: stage.follow(battle),
            hash: battle.sim().state_hash() as u32,
        }
    }
}

/// The moments of a reel: loose while they are being recorded, and then packed.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "Packed<Vec<Moment>>")]
pub(super) enum Track {
    Loose(Arc<Vec<Moment>>),
    Packed(Packed<Vec<Moment>>),
}

impl From<Packed<Vec<Moment>>> for Track {
    fn from(packed: Packed<Vec<Moment>>) -> Self {
        Self::Packed(packed)
    }
}

impl Serialize for Track {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.packed(Compression::fast()).serialize(serializer)
    }
}

impl Track {
    pub fn packed(&self, effort: Compression) -> Packed<Vec<Moment>> {
        match self {
            Self::Loose(moments) => Packed::new(moments, effort),
            Self::Packed(packed) => packed.clone(),
        }
    }

    pub fn moments(&self) -> Result<Arc<Vec<Moment>>, Cause> {
        match self {
            Self::Loose(moments) => Ok(moments.clone()),
            Self::Packed(packed) => packed.open().map(Arc::new),
        }
    }
}

/// A battle at one tick.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Still {
    pub tick: Tick,
    /// Which of the recording's contents it was played with.
    pub content: usize,
    pub snapshot: Packed<Snapshot>,
}

/// A snapshot, and a moment for its tick and for each that follows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Reel {
    pub start: Still,
    pub track: Track,
}
