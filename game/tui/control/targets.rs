//! The places that Tab jumps between.

use super::{Known, Verb};
use crate::grid::{Search, Tile, Visit};
use crate::sim::rules::GearKind;
use crate::sim::{Contact, Interaction, Order, Side, Soldier, TICKS_PER_SECOND, Tick, protection};

/// A ghost older than this no longer counts as a threat in previews.
const STALE: Tick = 20 * TICKS_PER_SECOND;
/// How many steps away cover and doors are looked for.
const NEAR: u32 = 14;
const MOST_COVER: usize = 8;

/// The entry after or before `current`, or the first or last if it is not among them.
pub fn cycle<T: Copy + PartialEq>(all: &[T], current: Option<T>, forwards: bool) -> Option<T> {
    let (count, at) = (all.len(), all.iter().position(|entry| Some(*entry) == current));
    let index = if forwards { at.map_or(0, |at| at + 1) } else { (at.unwrap_or(0) + count).checked_sub(1)? };
    all.get(index.checked_rem(count)?).copied()
}

/// The enemies whose place is known well enough to plan against.
pub fn threats<'a>(known: Known<'a>) -> impl Iterator<Item = &'a Contact> {
    known.seen.enemies().filter(move |enemy| known.seen.tick - enemy.sensed_at <= STALE)
}

/// Whether an enemy could fire on a tile from where they were last perceived.
pub fn bears_on(enemy: &Contact, tile: Tile, known: Known<'_>) -> bool {
    let reach = |class| known.rules.class(class).weapon.as_ref().map_or(0, |weapon| weapon.reach);
    let usual = known.rules.classes().next().map_or(0, |(class, _)| reach(class));
    enemy.tile.within(tile, enemy.class.map_or(usual, reach)) && known.seen.map.sight().line_is_clear(enemy.tile, tile)
}

/// The least cover that a tile has against the threats that bear on it; none if none does.
pub fn cover_at(tile: Tile, known: Known<'_>) -> Option<u32> {
    let bearing = threats(known).filter(|enemy| bears_on(enemy, tile, known));
    bearing.map(|enemy| protection(tile, false, enemy.tile, &known.seen.map, known.rules)).min()
}

/// What is worth pointing a verb at, likeliest first.
pub fn for_verb(verb: Option<Verb>, soldier: &Soldier, known: Known<'_>) -> Vec<Tile> {
    let (Known { seen, rules, .. }, here) = (known, soldier.tile());
    let nearest_first = |mut tiles: Vec<Tile>| {
        tiles.sort_by_key(|tile| here.distance_squared(*tile));
        tiles
    };
    let around = |keep: &dyn Fn(Tile) -> bool| {
        nearest_first(here.disc(NEAR).filter(|tile| seen.map.size().contains(*tile) && keep(*tile)).collect())
    };
    let terrain = |tile| rules.terrain(seen.map.terrain()[tile]);
    let mut enemies: Vec<&Contact> =
        seen.enemies().filter(|enemy| enemy.in_sight || verb != Some(Verb::Attack)).collect();
    enemies.sort_by_key(|enemy| {
        (
            Order::Attack(enemy.id).check(soldier, seen, rules).is_err(),
            !enemy.in_sight,
            here.distance_squared(enemy.tile),
        )
    });
    let enemies: Vec<Tile> = enemies.iter().map(|enemy| enemy.tile).collect();
    let doors = || {
        around(&|tile| matches!(seen.interaction(soldier, tile, rules), Some(Interaction::Open | Interaction::Shut)))
    };
    let errands = || {
        let civilians = seen.contacts.iter().filter(|other| other.side == Side::Neutral && other.in_sight);
        let places = seen.mission.objectives.iter().map(|objective| objective.tile);
        let charge = known.frame.payload.map(|payload| payload.tile).filter(|tile| !seen.is_taken(*tile));
        nearest_first(civilians.map(|civilian| civilian.tile).chain(places).chain(charge).collect())
    };
    let their_base = || seen.side.enemy().and_then(|enemy| seen.mission.bases[enemy]).into_iter().collect();
    let friends = || nearest_first(seen.squad.iter().map(Soldier::tile).collect());
    let lists = match verb {
        None => vec![enemies, errands(), cover(here, known), doors(), their_base()],
        Some(Verb::Move | Verb::Sprint | Verb::Advance) => vec![cover(here, known), errands(), doors(), their_base()],
        Some(Verb::FallBack) => vec![seen.mission.bases[seen.side].into_iter().collect(), cover(here, known)],
        Some(Verb::Attack | Verb::Suppress | Verb::Gear(GearKind::Grenade | GearKind::Smoke)) => vec![enemies],
        Some(Verb::Hold | Verb::Gear(GearKind::Beacon)) => vec![enemies, doors(), errands()],
        Some(Verb::Interact) => {
            let mut all = [errands(), doors()].concat();
            all.retain(|tile| seen.interaction(soldier, *tile, rules).is_some());
            all.sort_by_key(|tile| here.steps(*tile) > 1);
            vec![all]
        }
        Some(Verb::Follow) => {
            vec![friends().into_iter().filter(|tile| *tile != here && seen.is_taken(*tile)).collect()]
        }
        Some(Verb::Gear(GearKind::Medkit)) => {
            let mut patients: Vec<&Soldier> =
                friends().into_iter().filter_map(|tile| seen.patient_at(tile, rules)).collect();
            patients.sort_by_key(|patient| patient.is_standing());
            vec![patients.into_iter().map(Soldier::tile).collect()]
        }
        Some(Verb::Gear(GearKind::Breach)) => {
            vec![around(&|tile| terrain(tile).opaque && terrain(tile).broken.is_some())]
        }
        Some(Verb::Gear(kind @ GearKind::Barricade)) => {
            vec![around(&|tile| Order::Use(kind, tile).check(soldier, seen, rules).is_ok())]
        }
    };
    lists.into_iter().flatten().collect::<indexmap::IndexSet<Tile>>().into_iter().collect()
}

/// Free tiles with solid cover towards the enemy and a view past it, a few steps apart.
fn cover(here: Tile, known: Known<'_>) -> Vec<Tile> {
    let Known { seen, rules, .. } = known;
    let nearest = threats(known).map(|enemy| enemy.tile).min_by_key(|tile| here.distance_squared(*tile));
    let base = seen.side.enemy().and_then(|enemy| seen.mission.bases[enemy]);
    let danger = nearest.or(base).unwrap_or(seen.map.size().centre());
    let mut found: Vec<Tile> = Vec::new();
    Search::default().flood(seen.map.costs(), &[here], |tile, steps| {
        let can_see_out = || tile.line_to(danger).take(3).all(|ahead| !seen.map.sight().blocks(ahead));
        let is_useful = seen.map.is_standing_room(tile)
            && !seen.is_taken(tile)
            && seen.map.cover_from(tile, danger) >= rules.combat.solid_cover
            && can_see_out();
        if is_useful && found.iter().all(|other| other.steps(tile) > 1) {
            found.push(tile);
        }
        if steps > 2 * NEAR || found.len() == MOST_COVER { Visit::Stop } else { Visit::Expand }
    });
    found
}
