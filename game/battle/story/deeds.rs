//! What the deciders of a side chose, told from their own reasons.

use super::cast::title;
use super::{Cast, Entry, Story, Topic};
use crate::ai::adu::Adu;
use crate::ai::{Decision, Task, Team};
use crate::battle::Battle;
use crate::sim::Side;

impl Story {
    pub(super) fn tell_deeds(&mut self, battle: &Battle, side: Side, cast: Cast<'_>) {
        let team = battle.team(side);
        let (tick, decisions, chain) = (cast.sim.tick(), battle.decisions(side), team.chain_of_command());
        let entry = |topic, tile, text, why| Entry { tick, topic, side: Some(side), tile, culprit: None, text, why };
        for (id, group) in chain.active_groups() {
            let (mission, adu) = (&group.assignment.task, Adu::Group(id));
            if group.assignment.since + 1 != tick || mission.verb == Task::NONE {
                continue;
            }
            let verb = team.spell(mission.verb, adu).replace(' ', "_");
            let cause = decisions.iter().find(|cause| cause.adu() == Adu::Master && cause.what.contains(&verb));
            let why = cause.and_then(|cause| cause.gloss.clone());
            let (who, what) = (cast.decider(adu, side, team), cast.task(mission, adu, side, team));
            let text = format!("{} sends {who} to {what}", title(side));
            self.tell(entry(Topic::Plan, Some(group.centre), text, why.unwrap_or_default()));
        }
        if let Some(start) = team.skill().began_at().filter(|start| *start > team.skill().level()) {
            let text = format!("{} eases off, from skill {start} to {}", title(side), team.skill().level());
            if self.entries.iter().all(|told| told.text != text) {
                self.tell(entry(Topic::Plan, None, text, "it is adaptive, and comfortably ahead".into()));
            }
        }
        for decision in &decisions {
            let adu = decision.adu();
            let (topic, tile) = match adu {
                Adu::Unit(member) => (Topic::Act, Some(cast.sim.observation(side).friend(member).tile())),
                Adu::Group(id) => (Topic::Tactic, Some(chain.group(id).centre)),
                Adu::Master | Adu::Referee => (Topic::Plan, None),
            };
            // A blunder is told as one.
            if decision.member.is_some_and(|member| team.blunder(member).is_some()) {
                continue;
            }
            let Some((what, why)) = gist(decision, team) else { continue };
            let mut told = self.entries.iter().rev().take_while(|told| told.tick == tick);
            // One reason may lie behind several steps of one think.
            let is_same_thought = |told: &Entry| told.topic == topic && (topic == Topic::Plan || told.tile == tile);
            if !told.any(|told| is_same_thought(told) && told.side == Some(side) && told.why == why) {
                let text = format!("{}: {what}", cast.decider(adu, side, team));
                self.tell(entry(topic, tile, text, cast.personalise(why, side)));
            }
        }
    }
}

/// A decision in plain words. A brain's is worth telling only if its author gave it some.
fn gist<'a>(decision: &'a Decision, team: &Team) -> Option<(String, &'a str)> {
    match decision.node.zip(team.mind(decision.adu())) {
        Some((node, (brain, _))) => Some((brain.title(node), decision.gloss.as_ref()?)),
        None => Some((crate::content::plain(&decision.what), &decision.why)),
    }
}
