//! The spectator's frame, with no fog.

use super::{Cue, Figure, Frame, Handle, Payload, View};
use crate::battle::Battle;
use crate::grid::Point;
use crate::sim::{Condition, Event, PerSide, Side, Sim, SoldierId, Who};

pub(super) fn frame(battle: &Battle) -> Frame {
    let sim = battle.sim();
    let mut soldiers = sim.soldiers();
    soldiers.retain(|soldier| soldier.health.condition != Condition::Gone);
    soldiers.sort_by_key(|soldier| soldier.identity.side);
    let figures = soldiers.iter().map(|soldier| {
        let side = soldier.identity.side;
        Figure::of_own(soldier, sim.observation(side), battle.team(side), sim.rules())
    });
    let beacons = |side| sim.observation(side).beacons.iter().map(move |beacon| (side, *beacon));
    let carrier_tile = |member| sim.soldier(sim.id_of(Side::Blue, Who::Friend(member))).tile();
    Frame {
        view: View::Whole,
        tick: sim.tick(),
        map: sim.map().clone(),
        lit: None,
        figures: figures.collect(),
        lobs: sim.lobs().collect(),
        beacons: Side::FIGHTING.into_iter().flat_map(beacons).collect(),
        mission: sim.mission().clone(),
        payload: sim.charge().map(|charge| Payload::of(charge, carrier_tile)),
        supply: PerSide::from_fn(|side| Some(sim.observation(side).supply)),
        cues: Vec::new(),
        outcome: sim.outcome(),
        knowledge: None,
    }
}

pub(super) fn cues(sim: &Sim) -> Vec<Cue> {
    let named = |id| {
        let identity = sim.soldier(id).identity;
        Handle::Member(identity.side, identity.member)
    };
    let shot = |unit: SoldierId, to: Point| {
        let shooter = sim.soldier(unit);
        let weapon = sim.rules().class(shooter.identity.class).weapon.as_ref()?;
        let flight = weapon.flight(shooter.tile().range(to.tile()));
        Some(Cue::Shot { by: named(unit), from: shooter.body.position, to, kind: weapon.kind, flight })
    };
    let cue = |event: &Event| match *event {
        Event::Shot { unit, target, .. } => shot(unit, sim.soldier(target).tile().into()),
        Event::Suppress { unit, at, .. } => shot(unit, at.into()),
        Event::Hit { target, damage, .. } | Event::Wound { target, damage, .. } => {
            Some(Cue::Hurt(named(target), damage))
        }
        Event::Down { unit, .. } => Some(Cue::Down(named(unit))),
        Event::Death { unit, .. } => Some(Cue::Died(named(unit))),
        Event::Revive { unit, .. } => Some(Cue::Healed(named(unit))),
        Event::Spawn { unit, .. } => Some(Cue::Joined(named(unit))),
        Event::Blast { at, radius } => Some(Cue::Blast(at, radius)),
        Event::Say { unit, ref line, .. } => Some(Cue::Said(Some(named(unit)), line.clone())),
        Event::News { ref what } => Some(Cue::News(what.clone())),
        _ => None,
    };
    sim.events().iter().filter_map(cue).collect()
}
