//! Tasks, missions, groups and purchases.

use crate::ai::adu::{Discipline, GroupId};
use crate::ai::script::registry::declare_senses;
use crate::ai::script::{Context, Word};
use crate::ai::tactics::{Allocation, Formation, Purpose};
use crate::grid::Tile;
use crate::sim::rules::{ClassId, GearKind};
use crate::sim::{Member, Who};

impl Context<'_> {
    fn standing_members(&self, group: GroupId) -> impl Iterator<Item = Member> + Clone {
        self.command.group(group).members.iter().copied().filter(|member| self.seen.friend(*member).is_standing())
    }

    fn rank_in_group(&self, who: Member) -> Option<usize> {
        self.standing_members(self.command.unit(who).group).position(|member| member == who)
    }
}

declare_senses! { SENSES for A_SIDE:
    /// The verb of a friend's task: `none` if there is none.
    fn task(cx, who: Member) -> Word { cx.command.unit(who).assignment.task.verb }

    /// Where a friend's task is: its target, or else its place.
    fn task_place(cx, who: Member) -> Tile { cx.place_of_task(&cx.command.unit(who).assignment.task)? }

    /// The next waypoint of a friend's task.
    fn task_via(cx, who: Member) -> Tile { *cx.command.unit(who).assignment.task.via.first()? }

    /// Whom a friend's task is about.
    fn task_target(cx, who: Member) -> Who { cx.command.unit(who).assignment.task.target? }

    /// The gear that a friend's task calls for.
    fn task_gear(cx, who: Member) -> GearKind { cx.command.unit(who).assignment.task.gear? }

    /// Seconds since a friend's task was given or, if there is none, since the last one ended.
    fn task_age(cx, who: Member) -> f32 { cx.seconds_since(cx.command.unit(who).assignment.since) }

    /// Whether a friend has been given a task since they last thought.
    fn new_task(cx, who: Member) -> bool { cx.command.unit(who).assignment.is_new }

    /// Whether a friend gave up on their last task, and has had no other.
    fn gave_up(cx, who: Member) -> bool { cx.command.unit(who).assignment.failed }

    /// Whether a friend's task waits for the go signal.
    fn waiting(cx, who: Member) -> bool { cx.command.unit(who).assignment.task.on_go }

    /// When a friend may fire unbidden.
    fn discipline(cx, who: Member) -> Discipline { cx.command.unit(who).discipline }

    /// Where a friend began.
    fn post(cx, who: Member) -> Tile { cx.command.unit(who).post.0 }

    /// A place in the direction that a friend faced when they began.
    fn post_view(cx, who: Member) -> Tile {
        let (tile, facing) = cx.command.unit(who).post;
        let (dx, dy) = facing.direction().delta();
        tile.offset(8 * dx, 8 * dy)
    }

    /// The next point of the loop that the level gives a friend to walk.
    fn patrol_point(cx, who: Member) -> Tile {
        let unit = cx.command.unit(who);
        *unit.patrol.get(unit.patrol_index)?
    }

    /// The soldier whom the player steers, while they stand.
    fn player(cx) -> Member { cx.command.steered.filter(|member| cx.seen.friend(*member).is_standing())? }

    /// A friend's group.
    fn group(cx, who: Member) -> GroupId { cx.command.unit(who).group }

    /// A friend's place among the standing soldiers of their group, from 0.
    fn rank(cx, who: Member) -> f32 { cx.rank_in_group(who)? as f32 }

    /// What the allocation tree has a friend for. A group's is its leader's.
    fn purpose(cx, who: Member) -> Purpose { cx.command.unit(who).purpose }

    /// Who commands a group.
    fn leader(cx, group: GroupId) -> Member { cx.command.group(group).leader? }

    /// How many of a group stand.
    fn size(cx, group: GroupId) -> f32 { cx.standing_members(group).count() as f32 }

    /// The strength of a group's soldiers.
    fn force(cx, group: GroupId) -> f32 {
        cx.standing_members(group).map(|member| cx.strength_of(Who::Friend(member))).sum()
    }

    /// The verb of a group's mission: `none` if there is none.
    fn mission(cx, group: GroupId) -> Word { cx.command.group(group).assignment.task.verb }

    /// Where a group's mission is.
    fn mission_place(cx, group: GroupId) -> Tile { cx.command.group(group).assignment.task.place? }

    /// Seconds since a group's mission was given or, if there is none, since the last one ended.
    fn mission_age(cx, group: GroupId) -> f32 { cx.seconds_since(cx.command.group(group).assignment.since) }

    /// Whether a group has been given a mission since its commander last thought.
    fn new_mission(cx, group: GroupId) -> bool { cx.command.group(group).assignment.is_new }

    /// The strength of the groups, other than one's own, whose mission is within four tiles of a place.
    fn committed(cx, place: Tile) -> f32 {
        let own = cx.group_of(cx.me);
        let is_bound_there = |(id, group): &(GroupId, &crate::ai::adu::Group)| {
            Some(*id) != own && group.assignment.task.place.is_some_and(|goal| goal.within(place, 4))
        };
        let groups = cx.command.active_groups().filter(is_bound_there);
        groups.flat_map(|(id, _)| cx.standing_members(id)).map(|member| cx.strength_of(Who::Friend(member))).sum()
    }
}

declare_senses! { ROUTES for IN_A_GROUP:
    /// The place so many steps further along the group's shared route, or its end.
    fn route_ahead(cx, steps: f32) -> Tile {
        let group = cx.command.group(cx.group_of(cx.me)?);
        *group.route.get(group.progress.saturating_add(steps as usize)).or(group.route.last())?
    }

    /// How many steps are left of the group's shared route.
    fn route_left(cx) -> f32 {
        let group = cx.command.group(cx.group_of(cx.me)?);
        group.route.len().checked_sub(group.progress + 1)? as f32
    }

    /// A friend's place in a formation whose front is at a place.
    fn slot(cx, who: Member, formation: Formation, front: Tile) -> Tile {
        let behind = cx.command.group(cx.command.unit(who).group).centre;
        let is_free = |tile| cx.command.claimant(tile).is_none_or(|claimant| claimant == who);
        formation.slot(cx.rank_in_group(who)?.min(20), (behind, cx.nearest_footing(front)?), &cx.seen.map, is_free)
    }
}

declare_senses! { BUYING for MASTERS:
    /// The class that the allocation tree is most short of. `lean` is the share of the tree that is given over to
    /// what beats the enemies seen so far.
    fn wanted_class(cx, lean: f32) -> ClassId {
        cx.spend(cx.seen.squad.len() as u32 + cx.seen.contacts.len() as u32);
        let own = cx
            .seen
            .standing()
            .map(|soldier| (cx.command.unit(soldier.identity.member).purpose, soldier.identity.class));
        Allocation::largest_shortfall(cx.doctrine.allocation.survey(own, cx.seen, lean), |leaf| {
            cx.rules.class(leaf.class).price > 0
        })?
        .class
    }

    /// What a class costs.
    fn price(cx, class: ClassId) -> f32 { cx.rules.class(class).price as f32 }
}
