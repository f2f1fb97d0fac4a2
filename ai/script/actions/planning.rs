//! Looking ahead, and blundering.

use arrayvec::ArrayVec;
use rand::Rng;

use super::commanding::task;
use crate::ai::Task;
use crate::ai::adu::{Adu, GroupId};
use crate::ai::script::argument::Spot;
use crate::ai::script::registry::declare_actions;
use crate::ai::script::{Context, Status, Word};
use crate::ai::search::{Plan, Question, Strategy};
use crate::sim::rules::GearKind;
use crate::sim::{Member, TICKS_PER_SECOND};

/// The most plans that are compared at once, soldiers who follow one, worlds, and seconds in them.
const MOST_PLANS: usize = 16;
const MOST_DECIDERS: usize = 12;
const MOST_WORLDS: f32 = 8.0;
const FURTHEST: f32 = 15.0;
/// Seconds after which a plan is taken to have been dropped.
const PLAN_LIFE: f32 = 2.0;

impl Context<'_> {
    fn list_plan(&mut self, task: Task, bonus: Option<f32>) -> Status {
        let plans = &mut self.scratch.plans;
        if plans.len() < MOST_PLANS && !plans.iter().any(|plan| plan.task == task) {
            plans.push(Plan { task, value: bonus.unwrap_or(0.0) });
        }
        Status::Success
    }

    fn standing_in(&self, group: GroupId) -> ArrayVec<Member, MOST_DECIDERS> {
        let members = self.command.group(group).members.iter().copied();
        members.filter(|member| self.seen.friend(*member).is_standing()).take(MOST_DECIDERS).collect()
    }
}

declare_actions! { FIGHTS for IN_A_GROUP:
    /// Lists a plan for `choose_plan`, with a bonus in soldiers. The verbs that can be played out are `none` (carry
    /// on), `hold`, `keep_down`, `weave`, and with a place `move`, `sprint`, `attack` and `suppress`. One that lacks
    /// its place is left out.
    Instant fn consider(cx, verb: Word, about: Option<Spot>, bonus: Option<f32>) {
        let needs_place = [Task::MOVE, Task::SPRINT, Task::ATTACK, Task::SUPPRESS].contains(&verb);
        if needs_place && about.is_none() { Status::Success } else { cx.list_plan(task(verb, about), bonus) }
    }

    /// The same, for the verb `use`. It is left out without a place or without the gear.
    Instant fn consider_use(cx, gear: GearKind, about: Option<Spot>, bonus: Option<f32>) {
        let has_it = cx.member_of(cx.me).is_some_and(|me| cx.seen.friend(me).arms.carried(gear) > 0);
        if has_it && about.is_some() {
            cx.list_plan(Task { gear: Some(gear), ..task(Task::USE, about) }, bonus)
        } else {
            Status::Success
        }
    }

    /// Plays out each plan that this think has listed, for oneself or for all of one's group, for so many seconds in so
    /// many worlds. The best becomes `plan`. One's own losses count `caution` times. Fails unless `can_plan`.
    Instant fn choose_plan(cx, seconds: f32, worlds: f32, caution: Option<f32>) {
        (cx.can_plan() && !cx.scratch.plans.is_empty()).then_some(())?;
        let deciders = if let Adu::Unit(member) = cx.adu {
            [member].into_iter().collect()
        } else {
            cx.standing_in(cx.group_of(cx.me)?)
        };
        let (ticks, worlds) =
            ((seconds.clamp(0.0, FURTHEST) * TICKS_PER_SECOND as f32) as u32, worlds.clamp(1.0, MOST_WORLDS) as u64);
        let last = cx.command.plans(cx.adu);
        let has_plan =
            last.chosen().is_some_and(|task| task.verb != Task::NONE) && cx.seconds_since(last.at) < PLAN_LIFE;
        let (centre, seed) = (cx.place_of(cx.me)?, cx.dice.next_u64());
        let question = Question {
            seen: cx.seen,
            rules: cx.rules,
            knowledge: cx.knowledge,
            command: cx.command,
            deciders: &deciders,
            has_plan,
            centre,
            ticks,
            worlds,
            caution: caution.unwrap_or(1.0).clamp(0.0, 10.0),
            seed,
        };
        let work = cx.scratch.stage.weigh(&question, &mut cx.scratch.plans);
        cx.command.allowance.spend(work);
        cx.command.plans_mut(cx.adu).replace(cx.scratch.plans.drain(..), cx.seen.tick);
        Status::Success
    }
}

declare_actions! { STRATEGY for MASTERS:
    /// Works out by minimax which objective a group should go for, over the next so many seconds. The best becomes
    /// `plan_place`. Fails unless `can_plan`, or if there is no objective.
    Instant fn choose_objective(cx, group: GroupId, seconds: f32) {
        cx.can_plan().then_some(())?;
        let (deciders, centre) = (cx.standing_in(group), cx.command.group(group).centre);
        let ticks = (seconds.clamp(1.0, 600.0) * TICKS_PER_SECOND as f32) as u32;
        let question = Question {
            seen: cx.seen,
            rules: cx.rules,
            knowledge: cx.knowledge,
            command: cx.command,
            deciders: &deciders,
            has_plan: false,
            centre,
            ticks,
            worlds: 1,
            caution: 1.0,
            seed: 0,
        };
        let (plans, work) = Strategy::new(&question, group)?.plans(&cx.seen.regions);
        cx.command.allowance.spend(work);
        cx.command.plans_mut(cx.adu).replace(plans.into_iter(), cx.seen.tick);
        Status::Success
    }
}

declare_actions! { BLUNDERS for UNITS:
    /// Shows that what one is doing is a blunder of the skills file, for as long as this runs. See `temptation`.
    Endless fn blunder(cx, kind: Word) {
        cx.aptitude.temptation(kind)?;
        cx.outbox.claims.blunder = Some((cx.outbox.actor, kind));
        Status::Running
    }
}
