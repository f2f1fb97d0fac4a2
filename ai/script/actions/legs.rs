//! Going places, and looking.

use crate::ai::script::registry::declare_actions;
use crate::ai::script::{Context, Status};
use crate::ai::tactics::weaving_step;
use crate::grid::{Angle, Direction, Tile};
use crate::sim::{Order, Pace, Refusal, Tick};

/// How many tiles of a route that avoids danger are ordered at a time. Further, and the walk would cut its corners.
const LEG: usize = 4;
/// For how long a walk that is broken off and begun again keeps its route.
const ROUTE_LIFE: Tick = 40;
/// Ticks on each tack of a zigzag: about a bullet's flight, so that a shot that leads one tack meets the other.
const TACK: Tick = 3;

impl Context<'_> {
    /// Fails the running action, with a reason that `give_up` can report.
    pub(super) fn refused(&mut self, why: Refusal) -> Status {
        self.unit().into_iter().for_each(|unit| unit.last_refusal = Some(why));
        Status::Failure
    }

    /// Heads for a place until it is reached, or as nearly as others allow.
    fn travel(&mut self, place: Tile, pace: Pace, caution: f32) -> Option<Status> {
        let soldier = self.soldier()?;
        let (here, is_under_way) = (soldier.tile(), self.began.is_some());
        let tidings = self.unit()?.tidings;
        // A wall may be what is wanted, as when breaching, and then beside it will do.
        let beside = || {
            place
                .neighbours()
                .filter(|near| self.seen.regions.connects(here, *near))
                .min_by_key(|near| near.distance_squared(here))
        };
        let goal = if self.seen.map.costs().is_passable(place) { Some(place) } else { beside() };
        let Some(goal) = goal.filter(|goal| self.seen.regions.connects(here, *goal)) else {
            return Some(self.refused(Refusal::Unreachable));
        };
        // A route of one's own is worth planning only where there is room to go round something.
        let caution =
            if here.steps(goal) as usize <= LEG || self.knowledge.threats().is_empty() { 0.0 } else { caution };
        let was_last_leg = self.unit()?.route.len() <= LEG || caution <= 0.0;
        if here == goal || is_under_way && tidings.arrived && was_last_leg && self.unit()?.destination == Some(goal) {
            return Some(Status::Success);
        }
        if is_under_way && tidings.refused && soldier.legs.is_at_rest() {
            return Some(Status::Failure);
        }
        let next = if caution > 0.0 { self.next_leg(here, goal, caution)? } else { goal };
        self.outbox.claims.legs = Some((self.outbox.actor, Order::Move(next, pace), goal));
        Some(Status::Running)
    }

    /// The end of the next leg of a route that avoids danger, which is planned again when it is left or is out of date.
    fn next_leg(&mut self, here: Tile, goal: Tile, caution: f32) -> Option<Tile> {
        let mut route = std::mem::take(&mut self.unit()?.route);
        let nearest =
            (route.len().saturating_sub(3 * LEG)..route.len()).min_by_key(|index| route[*index].distance_squared(here));
        route.truncate(nearest.map_or(0, |index| index + 1));
        let (map, knowledge) = (&self.seen.map, self.knowledge);
        let is_on_it = route.first() == Some(&goal) && route.last().is_some_and(|tile| tile.steps(here) <= 2);
        let now = self.now();
        if self.began.is_none() && self.unit()?.routed_at + ROUTE_LIFE <= now
            || !is_on_it
            || route.iter().rev().take(LEG + 1).any(|tile| !map.costs().is_passable(*tile))
        {
            map.plan_round(&mut self.scratch.search, (here, goal), knowledge.danger_penalty(caution), &mut route);
            self.spend(route.len() as u32);
            self.unit()?.routed_at = now;
        }
        let next = route.iter().rev().skip(LEG).find(|tile| map.is_standing_room(**tile)).copied().unwrap_or(goal);
        self.unit()?.route = route;
        Some(next)
    }

    fn look(&mut self, bearing: Angle) {
        self.outbox.claims.eyes = Some((self.outbox.actor, bearing));
    }
}

declare_actions! { ACTIONS for UNITS:
    /// Walks to a place, able to fire on the way. With `caution`, the route avoids danger: at 1, a tile under one
    /// rifle's fire counts as three. A soldier as the place is followed.
    Committed fn move_to(cx, place: Tile, caution: Option<f32>) {
        cx.travel(place, Pace::Walk, caution.unwrap_or(0.0))?
    }

    /// Runs to a place: faster, but loud and unable to fire.
    Committed fn sprint_to(cx, place: Tile, caution: Option<f32>) {
        cx.travel(place, Pace::Sprint, caution.unwrap_or(0.0))?
    }

    /// Walks, or runs, to a place that may change on the way.
    Tracking fn head_for(cx, place: Tile, sprint: Option<bool>) {
        cx.travel(place, if sprint == Some(true) { Pace::Sprint } else { Pace::Walk }, 0.0)?
    }

    /// Runs to a place in a panic, by a greedy route that may lead into a corner.
    Committed fn flee_to(cx, place: Tile) { cx.travel(place, Pace::Panic, 0.0)? }

    /// Runs to a place, and weaves wherever it is open and under fire, which spoils the aim of anyone who leads.
    Committed fn zigzag_to(cx, place: Tile, caution: Option<f32>) {
        let status = cx.travel(place, Pace::Sprint, caution.unwrap_or(0.0))?;
        let (here, map) = (cx.soldier()?.tile(), &cx.seen.map);
        if let Some((actor, Order::Move(next, _), goal)) =
            cx.outbox.claims.legs.clone().filter(|_| status == Status::Running)
        {
            let tack = here.bearing(next).direction().turned(if (cx.now() / TACK).is_multiple_of(2) { 1 } else { -1 });
            let is_open = |way: Direction| {
                map.costs().path_cost(here, [here.step(way), here.step(way).step(way)]).is_some()
                    && map.is_standing_room(here.step(way))
            };
            let is_plain = map.costs().path_cost(here, here.line_to(next)).is_some() && here.steps(goal) > 2;
            if is_plain
                && is_open(tack)
                && cx.command.claimant(here.step(tack)).is_none()
                && cx.knowledge.exposure(here) > 0.0
            {
                cx.outbox.claims.legs = Some((actor, Order::Steer(tack, Pace::Sprint), goal));
                cx.outbox.wake_at((cx.now() / TACK + 1) * TACK);
            }
        }
        status
    }

    /// Steps to and fro across the line of fire from a place, able to fire. Fails if there is no room.
    Endless fn weave(cx, shooter: Tile) {
        let soldier = cx.soldier()?;
        let is_free = |tile| cx.command.claimant(tile).is_none_or(|claimant| claimant == soldier.identity.member);
        let way = weaving_step(soldier, shooter, cx.seen, is_free)?;
        cx.outbox.claims.legs = Some((cx.outbox.actor, Order::Steer(way, Pace::Walk), soldier.tile()));
        cx.outbox.wake_at(cx.now() + TACK);
        Status::Running
    }

    /// Walks towards a place until it is within a distance and nothing solid is between.
    Tracking fn approach(cx, place: Tile, distance: f32, caution: Option<f32>) {
        let here = cx.soldier()?.tile();
        if here.within(place, distance.min(1000.0) as u32) && cx.seen.map.fire().line_is_clear(here, place) {
            return Some(Status::Success);
        }
        // The walk would overshoot between thinks.
        if here.within(place, distance.min(1000.0) as u32 + 2) {
            cx.outbox.wake_at(cx.now() + 2);
        }
        match cx.travel(place, Pace::Walk, caution.unwrap_or(0.0))? {
            Status::Success if here.steps(place) > 1 => cx.refused(Refusal::Blocked),
            status => status,
        }
    }

    /// Takes the next waypoint off the task. Fails if there is none.
    Instant fn pass_waypoint(cx) {
        let via = &mut cx.unit()?.assignment.task.via;
        (!via.is_empty()).then(|| via.remove(0))?;
        Status::Success
    }

    /// Moves `patrol_point` on to the next point of the loop. Fails if the level gives none.
    Instant fn next_patrol_point(cx) {
        let unit = cx.unit()?;
        unit.patrol_index = (unit.patrol_index + 1).checked_rem(unit.patrol.len())?;
        Status::Success
    }

    /// Turns to a place by the shorter way, and succeeds on facing it.
    Tracking fn face(cx, place: Tile) {
        let body = cx.soldier()?.body;
        let bearing = body.tile.bearing(place);
        if place == body.tile || body.facing.gap(bearing) <= 4 {
            return Some(Status::Success);
        }
        cx.look(bearing);
        cx.outbox.wake_at(cx.now() + 3);
        Status::Running
    }

    /// Keeps facing a place, whenever there is nothing to aim at.
    Endless fn watch(cx, place: Tile) {
        let here = cx.soldier()?.tile();
        if place != here {
            cx.look(here.bearing(place));
        }
        Status::Running
    }

    /// Sweeps the eyes from side to side of a place, or all round.
    Endless fn scan(cx, place: Option<Tile>) {
        const GLANCE: Tick = 15;
        let soldier = cx.soldier()?;
        let glance = (cx.now() / GLANCE + Tick::from(soldier.identity.member.0)) % 4;
        cx.look(match place.filter(|place| *place != soldier.tile()) {
            Some(place) => soldier.tile().bearing(place).turned([0, 28, 0, -28][glance as usize]),
            None => Angle(glance as u8 * 64),
        });
        Status::Running
    }
}
