//! The things that a query, or a rule's variable, can range over.

use super::{Context, Type, Value};
use crate::ai::adu::Adu;
use crate::grid::{Tile, Visit};
use crate::sim::{Condition, Side, Soldier};

/// A set of candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr, strum::EnumMessage)]
#[strum(serialize_all = "snake_case")]
pub enum Domain {
    /// The standing soldiers of one's own group. For a master that is the whole side, and for a trigger everyone.
    Friends,
    /// The same, standing or downed. A rule's variable ranges over these unless it is told otherwise.
    Soldiers,
    /// The standing soldiers of the whole side.
    Allies,
    /// The downed soldiers of the whole side.
    Fallen,
    /// Everyone who is or has been in the side, the dead included.
    Everyone,
    /// The standing enemies who have been noticed and are not yet forgotten.
    Enemies,
    /// The civilians in sight.
    Civilians,
    /// The side's groups.
    Groups,
    /// The mission's points, sites and exits, and where its captive is held.
    Objectives,
    /// Free tiles within walking distance.
    Tiles,
    /// The same, but only those beside cover or in brush.
    Cover,
    /// The middle of each region that can be reached.
    Regions,
    /// Doors and other narrow gaps.
    Chokepoints,
    /// Tiles that a blast would break open.
    Breakables,
}

/// How far tile domains reach unless told, and at most.
const USUAL_WALK: f32 = 6.0;
const LONGEST_WALK: f32 = 40.0;

impl Domain {
    /// The type of its members.
    pub fn kind(self) -> Type {
        match self {
            Self::Friends
            | Self::Soldiers
            | Self::Allies
            | Self::Fallen
            | Self::Everyone
            | Self::Enemies
            | Self::Civilians => Type::Soldier,
            Self::Groups => Type::Group,
            Self::Objectives => Type::Objective,
            Self::Tiles | Self::Cover | Self::Regions | Self::Chokepoints | Self::Breakables => Type::Place,
        }
    }

    fn admits(self, condition: Condition) -> bool {
        match condition {
            Condition::Standing => self != Self::Fallen,
            Condition::Downed => matches!(self, Self::Soldiers | Self::Fallen | Self::Everyone),
            Condition::Dead => self == Self::Everyone,
            Condition::Gone => false,
        }
    }

    /// Whether its members are found by walking.
    pub fn is_walked(self) -> bool {
        matches!(self, Self::Tiles | Self::Cover)
    }
}

/// Where to look for candidates.
#[derive(Clone, Copy, Default)]
pub struct Area {
    pub centre: Option<Tile>,
    pub radius: Option<f32>,
    pub nearest: Option<usize>,
    pub caution: f32,
}

impl Context<'_> {
    /// Pushes a domain's members on the candidate stack, each with the seconds of travel to it where that is known.
    /// Returns where they begin; the caller truncates the stack to that when done.
    pub(crate) fn gather(&mut self, domain: Domain, area: Area) -> usize {
        let mut stack = std::mem::take(&mut self.scratch.candidates);
        let start = stack.len();
        let seen = self.seen;
        let reach = area.centre.zip(area.radius).map(|(centre, radius)| (centre, radius.clamp(0.0, 1000.0) as u32));
        // A gap may lie a few tiles from the middle of its region.
        let regions =
            || reach.map_or(0..seen.regions.all().len(), |(centre, radius)| seen.regions.about(centre, radius + 4));
        let is_near = |tile: Tile| reach.is_none_or(|(centre, radius)| centre.within(tile, radius));
        let is_reachable =
            |tile: Tile| is_near(tile) && area.centre.is_none_or(|centre| seen.regions.connects(centre, tile));
        let mut add = |value: Value| stack.push((value, 0.0));
        let mut add_soldier = |soldier: &Soldier| {
            if domain.admits(soldier.health.condition) && is_near(soldier.tile()) {
                add(Value::Friend(soldier.identity.member));
            }
        };
        let own_group = self.group_of(self.me).filter(|_| self.adu != Adu::Referee);
        match (domain, own_group, reach) {
            (Domain::Friends | Domain::Soldiers, Some(group), _) => {
                self.command.group(group).members.iter().for_each(|member| add_soldier(seen.friend(*member)));
            }
            (Domain::Allies, _, Some((centre, radius))) => {
                self.knowledge.friends_near(centre, radius).for_each(|member| add_soldier(seen.friend(member)));
            }
            (Domain::Fallen, ..) => self.knowledge.fallen().iter().for_each(|member| add_soldier(seen.friend(*member))),
            (Domain::Friends | Domain::Soldiers | Domain::Allies | Domain::Everyone, ..) => {
                seen.squad.iter().for_each(add_soldier)
            }
            (Domain::Enemies, ..) => {
                let (centre, radius) = reach.unwrap_or((Tile::default(), 1000));
                let threats =
                    self.knowledge.threats_near(centre, radius).filter(|threat| seen.contact(threat.id).is_standing());
                threats.for_each(|threat| add(Value::Contact(threat.id)));
            }
            (Domain::Civilians, ..) => {
                let in_sight = seen.contacts.iter().filter(|contact| contact.side == Side::Neutral && contact.in_sight);
                in_sight
                    .filter(|contact| contact.is_standing() && is_near(contact.tile))
                    .for_each(|contact| add(Value::Contact(contact.id)));
            }
            (Domain::Groups, ..) => self
                .command
                .active_groups()
                .filter(|(_, group)| is_near(group.centre))
                .for_each(|(id, _)| add(Value::Group(id))),
            (Domain::Objectives, ..) => {
                let objectives = seen.mission.objectives.iter().zip(0..);
                objectives
                    .filter(|(objective, _)| is_near(objective.tile))
                    .for_each(|(_, index)| add(Value::Objective(index)));
            }
            (Domain::Regions, ..) => {
                let regions = regions();
                self.spend(regions.len() as u32 / 16);
                seen.regions.all()[regions]
                    .iter()
                    .map(|region| region.centre())
                    .filter(|tile| is_reachable(*tile))
                    .for_each(|tile| add(Value::Place(tile)));
            }
            (Domain::Chokepoints, ..) => {
                let regions = regions();
                self.spend(regions.len() as u32 / 16);
                let gaps = regions
                    .flat_map(|region| seen.regions.portals(region).iter().filter(move |portal| portal.to > region));
                gaps.filter(|portal| portal.is_chokepoint && is_reachable(portal.at))
                    .for_each(|portal| add(Value::Place(portal.at)));
            }
            (Domain::Breakables, ..) => {
                let radius = area.radius.unwrap_or(USUAL_WALK).min(LONGEST_WALK) as u32;
                self.spend(radius * radius / 4);
                let breaks_open = |tile: &Tile| {
                    seen.map
                        .terrain()
                        .get(*tile)
                        .map(|id| self.rules.terrain(*id))
                        .is_some_and(|kind| kind.cost == 0 && kind.broken.is_some())
                };
                area.centre
                    .into_iter()
                    .flat_map(|centre| centre.disc(radius))
                    .filter(breaks_open)
                    .for_each(|tile| add(Value::Place(tile)));
            }
            (Domain::Tiles | Domain::Cover, ..) => self.gather_tiles(domain, area, &mut stack),
        }
        if let Some((centre, nearest)) = area.centre.zip(area.nearest).filter(|(_, most)| stack.len() - start > *most) {
            self.keep_nearest(&mut stack, start, centre, nearest);
        }
        self.scratch.candidates = stack;
        start
    }

    /// Drops all but so many of the candidates from `start` on. The rest keep their order, and the first of equals
    /// stay.
    fn keep_nearest(&mut self, stack: &mut Vec<(Value, f32)>, start: usize, centre: Tile, most: usize) {
        let mut ranks = std::mem::take(&mut self.scratch.ranks);
        let distance = |value| self.place_of(value).map_or(u32::MAX, |tile| tile.distance_squared(centre));
        ranks.clear();
        ranks.extend((start..stack.len()).map(|index| u64::from(distance(stack[index].0)) << 32 | index as u64));
        let (kept, ..) = ranks.select_nth_unstable(most);
        kept.sort_unstable_by_key(|rank| *rank as u32);
        kept.iter().zip(start..).for_each(|(rank, place)| stack[place] = stack[*rank as u32 as usize]);
        stack.truncate(start + most);
        self.spend(ranks.len() as u32 / 8);
        self.scratch.ranks = ranks;
    }

    /// Whether a candidate that was found a moment ago has not since fallen or been forgotten.
    pub(super) fn is_still_in(&self, domain: Domain, candidate: Value) -> bool {
        match (domain, candidate) {
            (Domain::Enemies, Value::Contact(id)) => {
                self.knowledge.threat(id).is_some() && self.seen.contact(id).is_standing()
            }
            (_, Value::Contact(id)) => self.seen.contact(id).in_sight,
            (_, Value::Friend(member)) => domain.admits(self.seen.friend(member).health.condition),
            (_, Value::Group(id)) => self.command.group(id).leader.is_some(),
            _ => true,
        }
    }

    /// Walks outwards by the safest ways, so that a tile behind a wall is as far off as it really is.
    fn gather_tiles(&mut self, domain: Domain, area: Area, found: &mut Vec<(Value, f32)>) {
        let Some(centre) = area.centre.and_then(|centre| self.nearest_footing(centre)) else { return };
        let (seen, knowledge) = (self.seen, self.knowledge);
        let radius = area.radius.unwrap_or(USUAL_WALK).clamp(0.0, LONGEST_WALK);
        let step = 4.0 * crate::grid::STRAIGHT_STEP as f32;
        let furthest = (radius * step * (1.3 + area.caution.clamp(0.0, 1.0))) as u32;
        let me = self.member_of(self.me);
        let seconds_per_cost = 1.0 / (step * me.map_or(3.0, |me| *self.class_of(me).speed as f32));
        let penalty = knowledge.danger_penalty(area.caution);
        let (search, command) = (&mut self.scratch.search, &*self.command);
        search.spread_avoiding(seen.map.costs(), &[centre], penalty, |tile, cost| {
            if cost > furthest {
                return Visit::Stop;
            }
            if !centre.within(tile, radius as u32) {
                return Visit::Skip;
            }
            let is_wanted = if domain == Domain::Cover { seen.map.is_near_cover(tile) } else { true };
            if is_wanted
                && seen.map.is_standing_room(tile)
                && command.claimant(tile).is_none_or(|claimant| Some(claimant) == me)
            {
                found.push((Value::Place(tile), cost as f32 * seconds_per_cost));
            }
            Visit::Expand
        });
        self.spend(self.scratch.search.expanded());
    }
}
