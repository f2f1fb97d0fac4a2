//! Blunders, and which of them were punished.

use super::{Cast, Entry, Story, Topic};
use crate::battle::Battle;
use crate::content::plain;
use crate::sim::{Event, Side, SoldierId, TICKS_PER_SECOND, Tick, Who};

/// A wound this soon after a blunder has ended is still its price: the round may have been on its way.
const GRACE: Tick = TICKS_PER_SECOND;

impl Story {
    pub(super) fn tell_blunders(&mut self, battle: &Battle, cast: Cast<'_>) {
        let (sim, tick) = (cast.sim, cast.sim.tick());
        let about = |culprit: SoldierId, topic, side, text, why| Entry {
            tick,
            topic,
            side: Some(side),
            tile: Some(sim.soldier(culprit).tile()),
            culprit: Some(culprit),
            text,
            why,
        };
        for side in Side::FIGHTING {
            let team = battle.team(side);
            let fresh: Vec<_> = team.blunders().latest().rev().take_while(|blunder| blunder.from + 1 == tick).collect();
            for blunder in fresh.into_iter().rev() {
                let id = sim.id_of(side, Who::Friend(blunder.member));
                let text = format!("{} blunders: {}", cast.soldier(id), spoken(&blunder.kind));
                let opening =
                    team.doctrine().blunder(&blunder.kind).map(|kind| format!(". The opening: {}", kind.opening));
                let why = cast.personalise(&(blunder.why.clone() + &opening.unwrap_or_default()), side);
                self.tell(about(id, Topic::Blunder, side, text, why));
            }
        }
        for event in sim.events() {
            let (Event::Hit { unit, target, .. } | Event::Wound { unit, target, .. }) = *event else { continue };
            let (victim, foe) = (sim.soldier(target).identity, sim.soldier(unit).identity.side);
            let last = battle.team(victim.side).blunders().latest().rfind(|blunder| blunder.member == victim.member);
            let Some(blunder) = last.filter(|blunder| blunder.until.is_none_or(|until| tick <= until + GRACE)) else {
                continue;
            };
            let mut since = self.entries.iter().rev().take_while(|entry| entry.tick > blunder.from);
            if foe != victim.side
                && !since.any(|entry| (entry.topic, entry.culprit) == (Topic::Punishment, Some(target)))
            {
                let text =
                    format!("{} punishes {}'s {}", cast.soldier(unit), cast.soldier(target), spoken(&blunder.kind));
                self.tell(about(target, Topic::Punishment, foe, text, String::new()));
            }
        }
    }

    /// A side's blunders, each with its punishment if the culprit was hurt while it lasted.
    pub fn blunders(&self, side: Side) -> Vec<(&Entry, Option<&Entry>)> {
        let mut blunders: Vec<(&Entry, Option<&Entry>)> = Vec::new();
        for entry in &self.entries {
            match entry.topic {
                Topic::Blunder if entry.side == Some(side) => blunders.push((entry, None)),
                Topic::Punishment => {
                    let punished = blunders.iter_mut().rfind(|(blunder, _)| blunder.culprit == entry.culprit);
                    punished.into_iter().for_each(|(_, punishment)| *punishment = Some(entry));
                }
                _ => {}
            }
        }
        blunders
    }
}

fn spoken(kind: &str) -> String {
    plain(kind).replace('_', " ")
}
