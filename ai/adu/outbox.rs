//! What comes out of thinking.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::TaskReport;
use super::claims::Claims;
use crate::ai::brain::{NodeId, Reason};
use crate::ai::script::Word;
use crate::content::Span;
use crate::grid::Tile;
use crate::sim::rules::ClassId;
use crate::sim::{Command, Side, SoldierId, Tick};

/// Something that a level's trigger does to the real world.
#[derive(Clone, Debug, PartialEq)]
pub enum Ruling {
    /// Adds a soldier.
    Spawn(Side, ClassId, Tile),
    /// Makes a soldier one of another side, and perhaps of another class.
    Convert(SoldierId, Side, Option<ClassId>),
    /// Tells both sides something.
    Announce(Arc<str>),
    /// Has a soldier say something.
    Speak(SoldierId, Arc<str>),
    /// Makes a side's guards alert.
    Alarm(Side),
    /// Sends in the next wave.
    Wave,
    /// Tells red how hard to press.
    Pace(Word),
    /// Tells the player what to do next, and perhaps where; or stops doing so.
    Coach(Option<Arc<str>>, Option<Tile>),
    /// Settles the optional objective as earned, or as lost.
    Bonus(bool),
    /// Ends the battle with this winner, or in a draw.
    End(Option<Side>),
}

/// What was running when a think ran out of work.
#[derive(Clone, Debug)]
pub(super) struct Culprit {
    pub span: Span,
    /// As it is called in a sentence.
    pub name: String,
    pub is_rule: bool,
}

/// The results of a tick's thinking. Most of it is spent within the tick, and so is not saved.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Outbox {
    #[serde(skip)]
    pub(crate) commands: Vec<Command>,
    #[serde(skip)]
    pub(crate) reasons: Vec<Reason>,
    #[serde(skip)]
    pub(crate) reports: Vec<TaskReport>,
    #[serde(skip)]
    pub(crate) rulings: Vec<Ruling>,
    #[serde(skip)]
    pub(crate) claims: Claims,
    /// The action being run.
    #[serde(skip)]
    pub(crate) actor: NodeId,
    /// When the decider wants to think again, if sooner than usual.
    #[serde(skip)]
    pub(crate) wake: Option<Tick>,
    #[serde(skip)]
    pub(super) culprit: Option<Culprit>,
    /// The limit that the culprit ran into, if that was not the budget itself.
    #[serde(skip)]
    pub(crate) limit: Option<&'static str>,
    /// Whether the last soldier whom a trigger added found no room.
    pub(crate) is_map_full: bool,
}

impl Outbox {
    pub(super) fn clear(&mut self) {
        self.commands.clear();
        self.reasons.clear();
        self.reports.clear();
        self.rulings.clear();
    }

    pub(crate) fn wake_at(&mut self, tick: Tick) {
        self.wake = Some(self.wake.map_or(tick, |wake| wake.min(tick)));
    }

    /// Names the innermost thing that was running when the budget ran out.
    pub(crate) fn blame(&mut self, span: Span, kind: &str, name: &str) {
        self.culprit.get_or_insert_with(|| Culprit { span, name: format!("the {kind} `{name}`"), is_rule: false });
    }

    /// Names the rule that was being tried, which says more than anything inside it.
    pub(crate) fn blame_rule(&mut self, span: Span, name: &str) {
        if self.culprit.as_ref().is_none_or(|culprit| !culprit.is_rule) {
            self.culprit = Some(Culprit { span, name: format!("`{name}`"), is_rule: true });
        }
    }
}
