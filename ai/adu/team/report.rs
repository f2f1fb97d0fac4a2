//! What a team shows of itself, to the screen, the log and the inspector.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Team;
use crate::ai::adu::decider::Decider;
use crate::ai::adu::{Adu, ChainOfCommand, Discipline, GroupId, Task, TaskReport, Tier};
use crate::ai::brain::{Mind, NodeId, Reason};
use crate::ai::knowledge::Knowledge;
use crate::ai::script::{Context, WORK_BUDGET};
use crate::ai::search::Plans;
use crate::ai::{BlunderKind, Blunders, Brain, Doctrine};
use crate::content::Diagnostics;
use crate::sim::{Member, Observation};

/// A change of mind, in words.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Decision {
    /// Who decided.
    pub tier: Tier,
    /// The soldier, for a unit's decision.
    #[serde(skip)]
    pub member: Option<Member>,
    /// The group, for a commander's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<GroupId>,
    /// What was decided.
    pub what: String,
    /// Why.
    pub why: String,
    /// Where the cause is written, as `file:line`, if a brain decided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<String>,
    /// What was chosen in that brain.
    #[serde(skip)]
    pub node: Option<NodeId>,
    /// The part of `why` that is in its author's own words.
    #[serde(skip)]
    pub gloss: Option<String>,
}

impl Team {
    /// The unit-ticks that its look-ahead has played out since it was made or loaded.
    pub fn imagined_unit_ticks(&self) -> u64 {
        self.workings.scratch.stage.played
    }

    /// The brains and skill that it plays by.
    pub fn doctrine(&self) -> &Arc<Doctrine> {
        &self.workings.doctrine
    }

    /// The soldier whom the player steers.
    pub fn steered(&self) -> Option<Member> {
        self.workings.command.steered
    }

    /// A soldier's task.
    pub fn task(&self, member: Member) -> &Task {
        &self.workings.command.unit(member).assignment.task
    }

    /// When a soldier fires unbidden.
    pub fn discipline(&self, member: Member) -> Discipline {
        self.workings.command.unit(member).discipline
    }

    /// What a soldier is doing, in a word or two from their brain's active state.
    pub fn status(&self, member: Member) -> &str {
        self.mind(Adu::Unit(member)).map_or("", |(brain, mind)| brain.status(mind))
    }

    /// The mark that a soldier's blunder or active state draws beside them, in place of their facing.
    pub fn pose(&self, member: Member) -> Option<char> {
        let tell = self.blunder(member).map(|blunder| blunder.mark);
        tell.or_else(|| self.mind(Adu::Unit(member)).and_then(|(brain, mind)| brain.pose(mind)))
    }

    /// A decider's brain, and what it has going on in it.
    pub fn mind(&self, adu: Adu) -> Option<(&Brain, &Mind)> {
        self.decider(adu).map(|decider| (&*decider.brain, &decider.mind))
    }

    fn decider(&self, adu: Adu) -> Option<&Decider> {
        match adu {
            Adu::Master => self.master.as_ref(),
            Adu::Group(id) => self.groups.get(usize::from(id.0))?.as_ref(),
            Adu::Unit(member) => self.units.get(member.index())?.as_ref(),
            Adu::Referee => None,
        }
    }

    /// Lets `look` ask a decider anything. It asks a copy that has taken in `seen`, so the match never changes.
    pub(crate) fn probe<T>(&self, adu: Adu, seen: &Observation, look: impl FnOnce(&mut Context<'_>) -> T) -> Option<T> {
        let mut decider = self.decider(adu)?.clone();
        let mut copy = self.clone();
        copy.workings.knowledge.update(seen, &copy.workings.rules, copy.workings.aptitude.traits);
        copy.take_stock(seen);
        Some(look(&mut copy.workings.context(adu, &mut decider, (seen, &[]), WORK_BUDGET)))
    }

    /// Its groups, tasks and missions.
    pub fn chain_of_command(&self) -> &ChainOfCommand {
        &self.workings.command
    }

    /// Whether it has each of so many soldiers once, and no group lists one of another's. Only a forged save does not.
    pub(crate) fn is_in_order(&self, soldiers: usize) -> bool {
        let command = self.chain_of_command();
        let is_own = |index: usize, member: &Member| usize::from(command.unit(*member).group.0) == index;
        [self.units.len(), command.units.len()] == [soldiers; 2]
            && command
                .groups
                .iter()
                .enumerate()
                .all(|(index, group)| group.members.iter().all(|member| is_own(index, member)))
    }

    /// What it has worked out from what it has seen.
    pub fn knowledge(&self) -> &Knowledge {
        &self.workings.knowledge
    }

    /// The tasks that ended in the last tick.
    pub fn reports(&self) -> &[TaskReport] {
        &self.workings.outbox.reports
    }

    /// The changes of mind in the last tick, put into words.
    pub fn decisions(&self) -> Vec<Decision> {
        let in_words = |reason: &Reason| {
            let (brain, _) = self.mind(reason.adu)?;
            let member = if let Adu::Unit(member) = reason.adu { Some(member) } else { None };
            let group = if let Adu::Group(id) = reason.adu { Some(id) } else { None };
            Some(Decision {
                tier: reason.adu.tier(),
                member,
                group,
                what: reason.what(brain),
                why: reason.why(brain, &self.workings.rules),
                at: Some(reason.place(brain)),
                node: Some(reason.node),
                gloss: reason.gloss(brain).map(String::from),
            })
        };
        self.workings.outbox.reasons.iter().filter_map(in_words).collect()
    }

    /// What has gone wrong in its brains as they ran, such as a rule that used up the work budget.
    pub fn faults(&self) -> &Diagnostics {
        &self.workings.faults
    }

    /// The blunders that its soldiers have made.
    pub fn blunders(&self) -> &Blunders {
        &self.workings.command.blunders
    }

    /// The blunder that a soldier is making now.
    pub fn blunder(&self, member: Member) -> Option<&BlunderKind> {
        self.doctrine().blunder_called(self.workings.command.unit(member).blunder?)
    }

    /// The plans that a decider last compared by looking ahead.
    pub fn plans(&self, adu: Adu) -> &Plans {
        self.workings.command.plans(adu)
    }
}
