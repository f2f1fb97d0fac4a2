//! What really happened, in words.

use super::cast::title;
use super::{Cast, Entry, Story, Topic};
use crate::ai::inspect::Forces;
use crate::battle::Battle;
use crate::content::plain;
use crate::sim::{Event, News, Props, Sense, Side, SoldierId, Who};

impl Story {
    pub(super) fn tell_events(&mut self, battle: &Battle, cast: Cast<'_>) {
        if self.ledger.is_blank() {
            self.tell_first_sightings(cast);
        }
        let mut is_quiet = !self.ledger.has_shots();
        for event in cast.sim.events() {
            if !matches!(event, Event::Shot { .. }) || std::mem::take(&mut is_quiet) {
                told(event, battle, cast).into_iter().for_each(|entry| self.tell(entry));
            }
        }
    }

    /// Who is in sight as a battle begins is no event of any tick.
    fn tell_first_sightings(&mut self, cast: Cast<'_>) {
        let sim = cast.sim;
        for side in Side::FIGHTING {
            for contact in sim.observation(side).enemies() {
                let (target, by) = (
                    sim.id_of(side, Who::Contact(contact.id)),
                    contact.spotter.map(|by| sim.id_of(side, Who::Friend(by))),
                );
                let (text, tile) = (sighting(target, side, by, contact.sense, cast), Some(contact.tile));
                self.tell(Entry {
                    tick: sim.tick(),
                    topic: Topic::Sighting,
                    side: Some(side),
                    tile,
                    text,
                    ..Entry::default()
                });
            }
        }
    }
}

fn told(event: &Event, battle: &Battle, cast: Cast<'_>) -> Option<Entry> {
    let (sim, name) = (cast.sim, |id| cast.soldier(id));
    let entry = |topic, side, text| Entry { tick: sim.tick(), topic, side, text, ..Entry::default() };
    let about = |id, topic, side, text| Entry { tile: Some(sim.soldier(id).tile()), ..entry(topic, Some(side), text) };
    Some(match *event {
        Event::Shot { side, unit, target, .. } => Entry {
            why: awareness(target, side, cast).unwrap_or_default(),
            ..about(unit, Topic::Mission, side, format!("{} fires the first shot, at {}", name(unit), name(target)))
        },
        Event::Down { side, unit, by } => {
            let foe = sim.soldier(by).identity.side;
            let how = if foe == side { " by their own side" } else { "" };
            Entry {
                why: awareness(unit, foe, cast).unwrap_or_default(),
                ..about(unit, Topic::Casualty, side, format!("{} falls to {}{how}", name(unit), name(by)))
            }
        }
        Event::Revive { side, unit, by } => {
            about(unit, Topic::Casualty, side, format!("{} gets {} back up", name(by), name(unit)))
        }
        Event::Spot { side, target, by, sense } if side.enemy() == Some(sim.soldier(target).identity.side) => {
            about(target, Topic::Sighting, side, sighting(target, side, by, sense, cast))
        }
        Event::Spawn { side, unit, class, was: None, .. } if sim.mission().mode.props() == Props::Points => {
            let newcomer = Some(sim.soldier(unit).identity.member);
            let forces = Forces::of(battle.team(side), sim.observation(side), newcomer);
            let class_name = plain(&sim.rules().class(class).name).replace('_', " ");
            Entry {
                why: forces.and_then(|forces| forces.case_for(class, sim.rules())).unwrap_or_default(),
                ..about(unit, Topic::Purchase, side, format!("{} buys {}, {class_name}", title(side), name(unit)))
            }
        }
        Event::News { ref what } => {
            let (side, tile) = match *what {
                News::Alarm(side) => (Some(side), None),
                News::Captured(side, index) => {
                    (Some(side), sim.mission().objectives.get(index).map(|point| point.tile))
                }
                News::ChargeSet(tile) => (Some(Side::Blue), Some(tile)),
                _ => (None, None),
            };
            Entry { tile, ..entry(Topic::Mission, side, news(what, cast.level)) }
        }
        Event::End(outcome) => {
            let verdict = outcome.winner.map_or("A draw".to_owned(), |side| format!("{} wins", title(side)));
            Entry {
                why: outcome.reason.to_string().replace('_', " "),
                ..entry(Topic::Mission, outcome.winner, verdict)
            }
        }
        _ => return None,
    })
}

fn sighting(target: SoldierId, side: Side, by: Option<SoldierId>, sense: Sense, cast: Cast<'_>) -> String {
    let (who, whom) = (by.map_or(title(side), |by| cast.soldier(by)), cast.soldier(target));
    match sense {
        Sense::Sight => format!("{who} sees {whom}"),
        Sense::Sound => format!("{who} hears {whom}"),
        Sense::Beacon => format!("{}'s beacon senses {whom}", title(side)),
        Sense::Hearsay => format!("A civilian tells {side} of {whom}"),
        Sense::Reveal => format!("The reveal shows {side} {whom}"),
    }
}

/// How a side knows where someone is.
fn awareness(target: SoldierId, side: Side, cast: Cast<'_>) -> Option<String> {
    let (sim, id) = (cast.sim, |who| cast.sim.id_of(side, who));
    let contact = sim.observation(side).contacts.iter().find(|contact| id(Who::Contact(contact.id)) == target)?;
    let how = sighting(target, side, contact.spotter.map(|member| id(Who::Friend(member))), contact.sense, cast);
    Some(format!("how {side} knew: {how}"))
}

/// An announcement, in words.
pub fn news(news: &News, level: &crate::levels::Level) -> String {
    match news {
        News::Reveal => "Both sides are shown each other".into(),
        News::Alarm(raiser) => format!("{} has raised the alarm", title(*raiser)),
        News::Captured(taker, index) => {
            format!("{} takes {}", title(*taker), level.objective_names.get(*index).map_or("a point", String::as_str))
        }
        News::ChargeSet(_) => "The charge is set".into(),
        News::Wave => "A wave is coming in".into(),
        News::Message(text) => plain(text),
    }
}
