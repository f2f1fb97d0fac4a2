//! A side's frame. It is made of that side's observation and its own team, so the screen has nothing to leak.

use super::{Cue, Figure, Frame, Ghost, Handle, Payload, View};
use crate::ai::Team;
use crate::grid::BitGrid;
use crate::sim::rules::Rules;
use crate::sim::{Condition, Contact, Observation, Outcome, PerSide, Percept, Who};

pub(super) fn frame(seen: &Observation, team: &Team, rules: &Rules, outcome: Option<Outcome>) -> Frame {
    let mut lit = BitGrid::new(seen.map.size());
    seen.standing().for_each(|soldier| lit.add(&soldier.eyes(rules).view(&seen.map)));
    let own = seen.squad.iter().map(|soldier| Figure::of_own(soldier, seen, team, rules));
    let mut frame = Frame { lit: Some(lit), knowledge: Some(seen.clone()), ..surroundings(seen, outcome) };
    frame.figures.splice(..0, own.filter(|figure| figure.condition != Condition::Gone));
    frame
}

/// A side's frame without its own soldiers.
pub(super) fn surroundings(seen: &Observation, outcome: Option<Outcome>) -> Frame {
    let others = seen.contacts.iter().map(|contact| stranger(contact, seen));
    Frame {
        view: View::Side(seen.side),
        tick: seen.tick,
        map: seen.map.clone(),
        lit: None,
        figures: others.filter(|figure| figure.condition != Condition::Gone).collect(),
        lobs: seen.lobs.clone(),
        beacons: seen.beacons.iter().map(|beacon| (seen.side, *beacon)).collect(),
        mission: seen.mission.clone(),
        payload: seen.charge.map(|charge| Payload::of(charge, |carrier| seen.friend(carrier).tile())),
        supply: PerSide::from_fn(|side| (side == seen.side).then_some(seen.supply)),
        cues: Vec::new(),
        outcome,
        knowledge: None,
    }
}

fn stranger(contact: &Contact, seen: &Observation) -> Figure {
    Figure {
        handle: Handle::Contact(contact.id),
        side: contact.side,
        class: contact.class,
        tile: contact.tile,
        facing: contact.facing,
        condition: contact.condition,
        health: contact.health,
        pinned: contact.pinned,
        ducked: contact.ducked,
        reloading: contact.reloading,
        awareness: contact.awareness,
        aim: contact.aiming_at.filter(|_| !contact.ducked).map(|member| seen.friend(member).tile()),
        ghost: (!contact.in_sight).then_some(Ghost { sense: contact.sense, since: contact.sensed_at }),
        tell: None,
        is_freed: false,
        duty: None,
    }
}

pub(super) fn cues(seen: &Observation, team: &Team) -> Vec<Cue> {
    let own = |member| Handle::Member(seen.side, member);
    let named = |who| match who {
        Who::Friend(member) => own(member),
        Who::Contact(contact) => Handle::Contact(contact),
    };
    let perceived = seen.percepts.iter().filter_map(|percept| {
        Some(match *percept {
            Percept::Spotted { contact, lapse } => Cue::Spotted(Handle::Contact(contact), lapse),
            Percept::AimedAt(member, by) => Cue::AimedAt(own(member), Handle::Contact(by)),
            Percept::Fired { by, from, to, kind, flight } => Cue::Shot { by: named(by), from, to, kind, flight },
            Percept::Hurt(who, damage) => Cue::Hurt(named(who), damage),
            Percept::Down(who) => Cue::Down(named(who)),
            Percept::Died(member) => Cue::Died(own(member)),
            Percept::Healed(member) => Cue::Healed(own(member)),
            Percept::Joined(member) => Cue::Joined(own(member)),
            Percept::Lobbed(kind, at) => Cue::Lobbed(kind, at),
            Percept::Blast(at, radius) => Cue::Blast(at, radius),
            Percept::Said(who, ref line) => Cue::Said(who.map(named), line.clone()),
            Percept::News(ref news) => Cue::News(news.clone()),
            // A brain deals with its own refusals, and reports those that end its task.
            Percept::Refused(member, why) if member.is_none() || member == team.steered() => {
                Cue::Failed(member.map(own), why.to_string().into())
            }
            _ => return None,
        })
    });
    let failed =
        team.reports().iter().filter_map(|report| Some(Cue::Failed(Some(own(report.member)), report.failure.clone()?)));
    perceived.chain(failed).collect()
}
