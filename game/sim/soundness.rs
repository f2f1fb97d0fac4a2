//! What holds of every world, and so is checked of one that has been read from a file.

use super::roster::Roster;
use super::rules::Rules;
use super::state::{Intel, State};
use super::{Charge, Condition, FULL_NERVE, Mission, Setup, Side, Soldier, SoldierId};
use crate::grid::{MAX_RADIUS, Size, Tile};

fn require(holds: bool, otherwise: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

/// Says what is impossible about a world whose classes and soldiers' numbers are known to be in range.
pub(super) fn check(state: &State, roster: &Roster, rules: &Rules, setup: &Setup) -> Result<(), String> {
    let (size, records) = (setup.terrain.size(), roster.records());
    require([state.map.size(), state.occupants.size()] == [size; 2], "the map is not the level's")?;
    check_mission(&state.mission, setup)?;
    require(state.captures.len() == state.mission.objectives.len(), "the objectives are not the level's")?;
    for ((soldier, path, traces), id) in records.iter().zip((0..).map(SoldierId)) {
        check_soldier(soldier, size, rules)?;
        let members = &state.intel[soldier.identity.side].members;
        require(members.get(soldier.identity.member.index()) == Some(&id), "a soldier is not of their squad")?;
        require(path.tiles.iter().all(|tile| size.contains(*tile)), "a route leaves the map")?;
        let is_there = !soldier.is_standing() || state.occupants[soldier.tile()] == Some(id);
        require(is_there, "a soldier is not where the map has them")?;
        let is_known = |side: Side| {
            traces[side].contact.is_none_or(|as_| state.intel[side].contacts.get(as_.index()) == Some(&id))
        };
        require(Side::ALL.into_iter().all(is_known), "a contact is of someone else")?;
    }
    let enlisted: usize = state.intel.0.iter().map(|intel| intel.members.len()).sum();
    require(enlisted == records.len(), "a squad has soldiers who do not exist")?;
    let lobs =
        state.thrown.iter().map(|thrown| &thrown.lob).chain(state.intel.0.iter().flat_map(|intel| &intel.seen.lobs));
    require(lobs.into_iter().all(|lob| fits(lob.to, lob.radius, size)), "something is thrown off the map")?;
    require(state.rounds.iter().all(|round| size.contains(round.from)), "a round comes from off the map")?;
    let charge_fits = state.charge.is_none_or(|charge| match charge {
        Charge::Carried(member) => member.index() < state.intel[Side::Blue].members.len(),
        Charge::Dropped(tile) | Charge::Set(tile, _) => size.contains(tile),
    });
    require(charge_fits, "the charge is nowhere")?;
    Side::ALL.into_iter().try_for_each(|side| check_intel(side, state, rules, setup))
}

fn fits(centre: Tile, radius: u32, size: Size) -> bool {
    size.contains(centre) && radius <= MAX_RADIUS
}

fn check_mission(mission: &Mission, setup: &Setup) -> Result<(), String> {
    let terms = |mission: &Mission| {
        let places: Vec<_> = mission.objectives.iter().map(|goal| (goal.kind, goal.tile, goal.radius)).collect();
        (mission.mode, mission.bases, places)
    };
    require(
        terms(mission) == terms(&setup.mission) && mission.waves_left <= setup.mission.waves_left,
        "the mission is not the level's",
    )
}

fn check_soldier(soldier: &Soldier, size: Size, rules: &Rules) -> Result<(), String> {
    let (class, health) = (rules.class(soldier.identity.class), soldier.health);
    require(size.contains(soldier.tile()) && size.contains(soldier.body.position.tile()), "a soldier is off the map")?;
    let is_alive = health.points > 0 || health.condition != Condition::Standing;
    require(is_alive && health.points <= class.health, "a soldier has more health than their class, or none")?;
    let magazine = class.weapon.as_ref().map_or(0, |weapon| weapon.magazine);
    let is_issued =
        soldier.arms.rounds <= magazine && soldier.arms.kit.iter().zip(class.kit).all(|(has, issued)| *has <= issued);
    require(is_issued, "a soldier carries more than their class")?;
    require(soldier.nerve.morale.max(soldier.nerve.suppression) <= FULL_NERVE, "a soldier's nerve is off the scale")?;
    require(
        soldier.legs.stride.is_none_or(|stride| stride.cost > 0 && stride.left <= stride.cost),
        "a step has no length",
    )
}

fn check_intel(side: Side, state: &State, rules: &Rules, setup: &Setup) -> Result<(), String> {
    let (Intel { seen, members, contacts, unseen_tiles, unseen_clouds }, size) = (&state.intel[side], state.map.size());
    let is_whole = (seen.side, seen.map.size(), seen.squad.len(), seen.contacts.len())
        == (side, size, members.len(), contacts.len());
    require(is_whole && seen.tick <= state.tick, "a side's observation is not of this battle")?;
    check_mission(&seen.mission, setup)?;
    for (index, soldier) in seen.squad.iter().enumerate() {
        require((soldier.identity.side, soldier.identity.member.index()) == (side, index), "a squad is out of order")?;
        check_soldier(soldier, size, rules)?;
    }
    for (index, contact) in seen.contacts.iter().enumerate() {
        let is_sound = contact.id.index() == index && size.contains(contact.tile) && contact.sensed_at <= state.tick;
        require(is_sound, "a contact is off the map, or yet to be made")?;
    }
    let is_on_map = unseen_tiles.iter().all(|tile| size.contains(*tile))
        && unseen_clouds.iter().all(|cloud| cloud.fits(size))
        && seen.beacons.iter().all(|beacon| fits(beacon.tile, beacon.radius, size));
    require(is_on_map, "a side knows of something off the map")
}
