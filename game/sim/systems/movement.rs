//! Moves and turns soldiers. Friends queue behind those who are moving, step round those who are not, and change
//! places where there is no room, so no crowd can jam.

use super::Step;
use crate::grid::{Angle, Direction, MAX_PENALTY, Point, Tile};
use crate::sim::{Course, Event, Hands, Pace, Percept, Refusal, SoldierId, Stride};

/// Detours round other sides' soldiers before an order is given up.
const MOST_DETOURS: u8 = 4;

impl Step<'_> {
    pub(super) fn move_soldiers(&mut self) {
        // Who goes first alternates, so that neither side always wins a contested tile.
        let last = self.soldiers.ids().count().saturating_sub(1) as u16;
        for turn in 0..=last {
            let id = SoldierId(if self.now.is_multiple_of(2) { turn } else { last - turn });
            if !self.soldiers.health[id.index()].is_standing() {
                continue;
            }
            if self.soldiers.legs[id.index()].is_at_rest() {
                self.soldiers.body[id.index()].velocity = Point::ZERO;
            } else {
                self.walk(id);
            }
            self.turn(id);
        }
    }

    fn walk(&mut self, id: SoldierId) {
        let (class, rules) = (self.class(id), &self.rules.movement);
        let haste = if self.soldiers.legs[id.index()].pace == Pace::Walk { 100 } else { rules.sprint };
        let fear = if self.soldiers.nerve[id.index()].pinned { rules.pinned } else { 100 };
        let mut effort = (class.stride * haste * fear).div_ceil(10_000);
        // Effort left over from one step goes into the next, so that speed is even.
        while effort > 0 {
            if self.soldiers.legs[id.index()].stride.is_none() {
                self.begin_step(id);
            }
            let legs = &mut self.soldiers.legs[id.index()];
            let Some(stride) = &mut legs.stride else { break };
            let spent = effort.min(stride.left);
            (stride.left, effort) = (stride.left - spent, effort - spent);
            if stride.left == 0 {
                legs.stride = None;
            }
        }
        let body = &mut self.soldiers.body[id.index()];
        let behind = self.soldiers.legs[id.index()].stride.map_or(Point::ZERO, |stride| {
            Point::from(Tile::default().step(stride.direction)) * stride.left as i32 / stride.cost as i32
        });
        let position = Point::from(body.tile) - behind;
        (body.velocity, body.position) = (position - body.position, position);
    }

    fn turn(&mut self, id: SoldierId) {
        let legs = &self.soldiers.legs[id.index()];
        let heading = || match legs.course {
            Course::Along(way) | Course::Step(way) => Some(way.into()),
            _ => legs.stride.map(|stride| stride.direction.into()),
        };
        let wanted = if legs.is_sprinting() { heading() } else { self.focus(id).or(legs.watch).or_else(heading) };
        let facing = self.soldiers.body[id.index()].facing;
        if let Some(wanted) = wanted.filter(|wanted| *wanted != facing) {
            self.soldiers.body[id.index()].facing = facing.approach(wanted, self.class(id).turn_rate);
        }
    }

    /// The bearing of whatever a soldier's hands are busy with.
    #[inline]
    pub(super) fn focus(&self, id: SoldierId) -> Option<Angle> {
        let tile = match self.soldiers.arms[id.index()].hands {
            Hands::Attack(target) => self.state.intel[self.identity(id).side].seen.contact(target).tile,
            Hands::Suppress(at) | Hands::Use(_, at) | Hands::Interact(at) => at,
            Hands::Idle | Hands::Duck => return None,
        };
        let here = self.soldiers.body[id.index()].tile;
        (tile != here).then(|| here.bearing(tile))
    }

    #[inline(never)]
    fn begin_step(&mut self, id: SoldierId) {
        let soldier = self.soldiers.get(id);
        let (side, here, course) = (soldier.identity.side, soldier.body.tile, soldier.legs.course);
        let next = match course {
            Course::Stay => return,
            Course::To(goal) if goal == here => return self.arrive(id),
            Course::To(goal) => self.next_on_route(id, goal),
            Course::Step(way) | Course::Along(way) => {
                self.state.intel[side].seen.map.slide(here, way).map(|way| here.step(way))
            }
        };
        let Some((next, way)) = next.and_then(|next| Some((next, Direction::between(here, next)?))) else {
            return if matches!(course, Course::To(_)) {
                self.give_up(id, Refusal::Unreachable)
            } else {
                self.arrive(id)
            };
        };
        if self.state.map.costs().step_cost(here, way).is_none() {
            // The map has changed unseen. Learning of it makes the route be planned again.
            return here.neighbours().for_each(|tile| self.learn_tile(side, tile));
        }
        match self.state.occupant(next) {
            None => self.step_into(id, way),
            Some(other) if self.identity(other).side == side => self.pass_friend(id, other, way),
            Some(_) => self.pass_stranger(id, next),
        }
    }

    fn next_on_route(&mut self, id: SoldierId, goal: Tile) -> Option<Tile> {
        let soldier = self.soldiers.get(id);
        let seen = &self.state.intel[soldier.identity.side].seen;
        let here = soldier.body.tile;
        if soldier.path.layout != seen.layout || soldier.path.tiles.last().is_none_or(|next| here.steps(*next) != 1) {
            soldier.path.layout = seen.layout;
            soldier.path.tiles.clear();
            let (search, pace, path) = (&mut self.scratch.search, soldier.legs.pace, &mut soldier.path.tiles);
            match seen.regions.connects(here, goal) {
                true if self.scratch.is_imagined => {
                    self.scratch.routes.plan(&seen.map, search, (here, goal), pace, path)
                }
                true => _ = seen.map.plan(search, (here, goal), pace, path),
                false => {}
            }
        }
        soldier.path.tiles.last().copied()
    }

    fn step_into(&mut self, id: SoldierId, way: Direction) {
        let soldier = self.soldiers.get(id);
        let (side, from) = (soldier.identity.side, soldier.body.tile);
        let to = from.step(way);
        let terrain = self.rules.terrain(self.state.terrain(to));
        let cost = self.state.map.costs().step_cost(from, way).expect("the step was checked")
            + self.rules.delay_at(terrain, self.rules.class(soldier.identity.class));
        let noise = self.rules.noise_at(terrain, soldier.legs.pace);
        if soldier.path.tiles.last() == Some(&to) {
            soldier.path.tiles.pop();
        }
        if let Course::Step(_) = soldier.legs.course {
            soldier.legs.course = Course::Stay;
        }
        (soldier.legs.stride, soldier.legs.waited) = (Some(Stride { direction: way, cost, left: cost }), 0);
        soldier.body.tile = to;
        // In an exchange of places, the other soldier may already hold the tile being left.
        self.state.occupants[from].take_if(|occupant| *occupant == id);
        self.state.occupants[to] = Some(id);
        self.scratch.events.push(Event::Move { side, unit: id, to });
        if let Some(opened) = terrain.opened {
            self.change_terrain(to, opened, Some(side));
        }
        self.make_noise(id, noise, false);
    }

    fn pass_friend(&mut self, id: SoldierId, other: SoldierId, way: Direction) {
        let patience = self.rules.movement.patience.ticks();
        let friend = self.soldiers.get(other);
        let (their_legs, their_next, their_hands) =
            (*friend.legs, friend.path.tiles.last().copied(), friend.arms.hands);
        let soldier = self.soldiers.get(id);
        let (here, course) = (soldier.body.tile, soldier.legs.course);
        soldier.legs.waited += 1;
        let out_of_patience = soldier.legs.waited > patience;
        let is_settled = their_legs.course == Course::Stay;
        let is_oncoming = their_next == Some(here) && !is_settled;
        if course == Course::To(here.step(way)) && (is_settled || out_of_patience) {
            // The place is taken, and next to it is as near as anyone can get.
            return self.arrive(id);
        }
        if let Some(aside) = (is_settled || is_oncoming || out_of_patience).then(|| self.way_round(id, way)).flatten() {
            self.soldiers.get(id).path.tiles.pop();
            return self.step_into(id, aside);
        }
        if is_settled && self.is_crowded_out(id) {
            return self.arrive(id);
        }
        let is_working = matches!(their_hands, Hands::Use(..) | Hands::Interact(_));
        if their_legs.stride.is_none() && !is_working && (is_settled || is_oncoming || out_of_patience) {
            self.change_places(id, other, way);
        }
    }

    /// Whether friends have settled on all that is left of a route, so that pushing through would gain nothing.
    fn is_crowded_out(&mut self, id: SoldierId) -> bool {
        let soldier = self.soldiers.get(id);
        let (side, left) = (soldier.identity.side, soldier.path.tiles.len());
        left > 0
            && (0..left).all(|index| {
                self.state.occupant(self.soldiers.get(id).path.tiles[index]).is_some_and(|other| {
                    let other = self.soldiers.get(other);
                    other.identity.side == side && other.legs.course == Course::Stay
                })
            })
    }

    /// A step to a free tile from which the route can be rejoined just past the tile ahead.
    fn way_round(&mut self, id: SoldierId, way: Direction) -> Option<Direction> {
        let soldier = self.soldiers.get(id);
        let (Course::To(_), [.., after, _]) = (soldier.legs.course, &soldier.path.tiles[..]) else { return None };
        let (here, map) = (soldier.body.tile, &self.state.map);
        [-1, 1, -2, 2].into_iter().map(|eighths| way.turned(eighths)).find(|aside| {
            let tile = here.step(*aside);
            map.is_standing_room(tile)
                && self.state.occupant(tile).is_none()
                && map.costs().path_cost(here, [tile, *after]).is_some()
        })
    }

    fn change_places(&mut self, id: SoldierId, other: SoldierId, way: Direction) {
        let here = self.soldiers.get(id).body.tile;
        let friend = self.soldiers.get(other);
        match friend.legs.course {
            // They yield, and go back when the way is clear.
            Course::Stay => {
                friend.legs.course = Course::To(friend.body.tile);
                friend.path.tiles.clear();
            }
            Course::To(_) if friend.path.tiles.last() != Some(&here) => friend.path.tiles.push(friend.body.tile),
            _ => {}
        }
        self.step_into(other, way.turned(4));
        self.step_into(id, way);
    }

    fn pass_stranger(&mut self, id: SoldierId, blocked: Tile) {
        let soldier = self.soldiers.get(id);
        let Course::To(goal) = soldier.legs.course else { return self.arrive(id) };
        if goal == blocked {
            return self.arrive(id);
        }
        soldier.legs.waited += 1;
        if soldier.legs.waited == 1 && soldier.path.detours < MOST_DETOURS {
            soldier.path.detours += 1;
            let (state, here) = (&*self.state, soldier.body.tile);
            // Only neighbours are avoided: they are in plain sight, so the detour gives nothing away.
            let avoid =
                |tile: Tile| if here.steps(tile) == 1 && state.occupant(tile).is_some() { MAX_PENALTY } else { 0 };
            let known = &state.intel[soldier.identity.side].seen.map;
            known.plan_round(&mut self.scratch.search, (here, goal), avoid, &mut soldier.path.tiles);
        } else if soldier.legs.waited > 2 * self.rules.movement.patience.ticks() {
            self.give_up(id, Refusal::Blocked);
        }
    }

    fn arrive(&mut self, id: SoldierId) {
        let soldier = self.soldiers.get(id);
        (soldier.legs.course, soldier.legs.waited) = (Course::Stay, 0);
        let identity = *soldier.identity;
        self.perceive(identity.side, Percept::Arrived(identity.member));
    }

    fn give_up(&mut self, id: SoldierId, why: Refusal) {
        self.soldiers.get(id).legs.course = Course::Stay;
        self.refuse(id, why);
    }
}
