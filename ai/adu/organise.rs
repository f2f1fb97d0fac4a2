//! Forming, splitting and merging groups, and keeping their leaders and centres up to date.

use super::{Adu, ChainOfCommand, Group, GroupId};
use crate::grid::Tile;
use crate::sim::{Condition, Member, Observation, TICKS_PER_SECOND, Tick};

/// How long a group is without orders after its leader falls.
const CONFUSION: Tick = 3 * TICKS_PER_SECOND / 2;
/// Soldiers of different purposes count as this many tiles further apart, when groups are formed.
const ESTRANGEMENT: f32 = 6.0;

impl ChainOfCommand {
    /// Starts an empty group, in the place of one that has been disbanded if there is one.
    pub(crate) fn found_group(&mut self, obeys: bool) -> GroupId {
        let index =
            self.groups.iter().position(|group| group.members.is_empty() && !group.is_new).unwrap_or(self.groups.len());
        self.groups.resize_with(self.groups.len().max(index + 1), Group::default);
        self.groups[index] = Group { obeys, is_new: true, ..Group::default() };
        GroupId(index as u16)
    }

    /// Moves a soldier to another group.
    pub(crate) fn transfer(&mut self, member: Member, to: GroupId, seen: &Observation) {
        let from = std::mem::replace(&mut self.unit_mut(member).group, to);
        let old = self.group_mut(from);
        old.members.retain(|other| *other != member);
        old.board.release(|(holder, _)| holder == Adu::Unit(member));
        old.leader.take_if(|leader| *leader == member);
        self.group_mut(to).members.push(member);
        [from, to].into_iter().for_each(|group| self.muster(group, seen));
    }

    /// Splits every group with more than `size` standing into even ones of those who are near and alike.
    pub(crate) fn split_groups(&mut self, size: usize, seen: &Observation) -> bool {
        let mut has_split = false;
        for id in (0..self.groups.len() as u16).map(GroupId) {
            let is_standing = |member: &Member| seen.friend(*member).is_standing();
            if !self.group(id).obeys
                || self.group(id).members.iter().filter(|member| is_standing(member)).count() <= size
            {
                continue;
            }
            let mut pool: Vec<Member> = self.group(id).members.iter().copied().filter(is_standing).collect();
            let centre = self.group(id).centre;
            while pool.len() > size {
                // Taken from the edge inwards, so that nobody is left over far from everyone else.
                let seed = *pool
                    .iter()
                    .max_by_key(|member| seen.friend(**member).tile().distance_squared(centre))
                    .expect("the pool is not empty");
                let apart = |member: &Member| {
                    let is_alike = self.unit(*member).purpose == self.unit(seed).purpose;
                    seen.friend(*member).tile().distance(seen.friend(seed).tile())
                        + if is_alike { 0.0 } else { ESTRANGEMENT }
                };
                pool.sort_by(|a, b| apart(b).total_cmp(&apart(a)));
                let leaving = pool.split_off(pool.len() - pool.len() / pool.len().div_ceil(size));
                let group = self.found_group(true);
                leaving.into_iter().rev().for_each(|member| self.transfer(member, group, seen));
                has_split = true;
            }
        }
        has_split
    }

    /// Drops the dead from a group, replaces a fallen leader, and finds its centre.
    pub(crate) fn muster(&mut self, id: GroupId, seen: &Observation) {
        let group = self.group_mut(id);
        group
            .members
            .retain(|member| matches!(seen.friend(*member).health.condition, Condition::Standing | Condition::Downed));
        let standing =
            || group.members.iter().map(|member| seen.friend(*member)).filter(|soldier| soldier.is_standing());
        let (count, x, y) = standing().fold((0, 0, 0), |(count, x, y), soldier| {
            (count + 1, x + i32::from(soldier.tile().x), y + i32::from(soldier.tile().y))
        });
        let mean = Tile::new((x / count.max(1)) as i16, (y / count.max(1)) as i16);
        let centre = standing().map(|soldier| soldier.tile()).min_by_key(|tile| tile.distance_squared(mean));
        let successor = standing().next().map(|soldier| soldier.identity.member);
        group.centre = centre.unwrap_or(group.centre);
        if group.leader.take_if(|leader| !seen.friend(*leader).is_standing()).is_some() {
            group.confused_until = seen.tick + CONFUSION;
        }
        group.leader = group.leader.or(successor);
    }
}

impl Group {
    /// Moves the group's place on its route up to where half of its soldiers have got to.
    pub(crate) fn advance_along_route(&mut self, seen: &Observation) {
        const LOOK_AHEAD: usize = 14;
        let ahead = self.route.get(self.progress..).unwrap_or_default();
        let ahead = &ahead[..ahead.len().min(LOOK_AHEAD)];
        let mut reached = [0usize; LOOK_AHEAD];
        let mut standing = 0;
        for soldier in self.members.iter().map(|member| seen.friend(*member)).filter(|soldier| soldier.is_standing()) {
            let nearest = (0..ahead.len()).rev().min_by_key(|index| ahead[*index].distance_squared(soldier.tile()));
            reached[nearest.unwrap_or(0)] += 1;
            standing += 1;
        }
        let mut behind = 0;
        let median = reached.iter().position(|count| {
            behind += count;
            2 * behind >= standing
        });
        self.progress += median.unwrap_or(0);
    }
}
