//! Giving tasks and missions, forming groups and buying soldiers.

use crate::ai::Task;
use crate::ai::adu::{Discipline, GroupId};
use crate::ai::script::argument::Spot;
use crate::ai::script::registry::declare_actions;
use crate::ai::script::{Context, Status, Word};
use crate::grid::Tile;
use crate::sim::rules::{ClassId, GearKind};
use crate::sim::{Command, Member};

pub(super) fn task(verb: Word, about: Option<Spot>) -> Task {
    let target = about.and_then(|spot| spot.who);
    Task { target, place: about.filter(|_| target.is_none()).map(|spot| spot.tile), ..Task::new(verb) }
}

impl Context<'_> {
    fn assign(&mut self, who: Member, task: Task) -> Status {
        let soldier = self.seen.friend(who);
        let can_be_told = soldier.is_standing() && self.command.steered != Some(who);
        if can_be_told {
            self.command.assign(soldier, task, self.now());
        }
        Status::of(can_be_told)
    }

    /// Gives a command of the side's own, if it is legal.
    fn decree(&mut self, command: Command) -> Status {
        // The observation does not yet show what has been spent in this tick.
        let is_legal = command.check(self.seen, self.rules).is_ok()
            && !self.outbox.commands.iter().any(|earlier| matches!(earlier, Command::Buy(_)));
        if is_legal {
            self.outbox.commands.push(command);
        }
        Status::of(is_legal)
    }
}

declare_actions! { ORDERS for A_SIDE:
    /// Gives a friend a task, about a place or a soldier. `none` takes their task away.
    Instant fn order(cx, who: Member, verb: Word, about: Option<Spot>) { cx.assign(who, task(verb, about)) }

    /// The same, but it waits for `go`.
    Instant fn order_on_go(cx, who: Member, verb: Word, about: Option<Spot>) {
        cx.assign(who, Task { on_go: true, ..task(verb, about) })
    }

    /// Gives a friend the task `use`: to get within range, and throw or use gear.
    Instant fn order_use(cx, who: Member, gear: GearKind, about: Spot) {
        (cx.seen.friend(who).arms.carried(gear) > 0)
            .then(|| cx.assign(who, Task { gear: Some(gear), ..task(Task::USE, Some(about)) }))?
    }

    /// Sets when a friend may fire unbidden.
    Instant fn set_discipline(cx, who: Member, discipline: Discipline) {
        let now = cx.now();
        let unit = cx.command.unit_mut(who);
        if std::mem::replace(&mut unit.discipline, discipline) != discipline {
            unit.wake_by(now);
        }
        Status::Success
    }

    /// Gives the signal that starts every waiting task in one's group or, from a master, in the side.
    Instant fn go(cx) {
        let (now, group) = (cx.now(), cx.group_of(cx.me));
        cx.command
            .units
            .iter_mut()
            .filter(|unit| group.is_none_or(|group| unit.group == group))
            .for_each(|unit| unit.take_signal(now));
        Status::Success
    }
}

declare_actions! { ROUTES for GROUPS:
    /// Plans the one route that the whole group shares, from its middle. Fails if there is none. See `route_ahead`.
    Instant fn plan_route(cx, place: Tile, caution: Option<f32>) {
        let (id, goal) = (cx.group_of(cx.me)?, cx.nearest_footing(place)?);
        let (map, penalty) = (&cx.seen.map, cx.knowledge.danger_penalty(caution.unwrap_or(0.0)));
        let group = cx.command.group_mut(id);
        group.progress = 0;
        group.route.clear();
        cx.seen.regions.connects(group.centre, goal).then_some(())?;
        map.plan_round(&mut cx.scratch.search, (group.centre, goal), penalty, &mut group.route);
        group.route.push(group.centre);
        group.route.reverse();
        let work = 4 * group.route.len() as u32;
        cx.spend(work);
        Status::Success
    }
}

declare_actions! { MISSIONS for MASTERS:
    /// Gives a group a mission. What its verb means is up to the group's brain.
    Instant fn send(cx, group: GroupId, verb: Word, place: Option<Tile>) {
        let now = cx.now();
        let group = cx.command.group_mut(group);
        if group.assignment.give(Task { place, ..Task::new(verb) }, now) {
            group.wakes_at = now;
        }
        Status::Success
    }

    /// Splits every group larger than `size` into even ones, of soldiers who are near each other and have the same
    /// purpose. Fails if there is none to split.
    Instant fn organise(cx, size: f32) { Status::of(cx.command.split_groups((size as usize).max(1), cx.seen)) }

    /// Makes a soldier a group of their own, and gives it a mission.
    Instant fn detach(cx, who: Member, verb: Word, place: Option<Tile>) {
        let unit = cx.command.unit(who);
        (unit.obeys && cx.command.group(unit.group).members.len() > 1).then_some(())?;
        let (group, now) = (cx.command.found_group(true), cx.now());
        cx.command.transfer(who, group, cx.seen);
        cx.command.assign(cx.seen.friend(who), Task::default(), now);
        cx.command.group_mut(group).assignment.give(Task { place, ..Task::new(verb) }, now);
        Status::Success
    }

    /// Moves all of one group's soldiers into another.
    Instant fn merge(cx, group: GroupId, into: GroupId) {
        (group != into && cx.command.group(group).leader.is_some() && cx.command.group(into).leader.is_some())
            .then_some(())?;
        while let Some(&member) = cx.command.group(group).members.first() {
            cx.command.transfer(member, into, cx.seen);
            cx.assign(member, Task::default());
        }
        Status::Success
    }

    /// Buys a soldier, who arrives at the base. Fails if that cannot be done now.
    Instant fn buy(cx, class: ClassId) { cx.decree(Command::Buy(class)) }

    /// Gives up the battle.
    Instant fn surrender(cx) { cx.decree(Command::Surrender) }
}
