//! Portfolio search: playing each of a few plans out, and what the result is worth.
//!
//! A plan's value is the change that it brings in the difference of forces, averaged over the sampled worlds and over
//! three moments towards the horizon. Every plan meets the same worlds and the same dice, so luck does not tell them
//! apart.
//!
//! The names are the theatre's: a `Scene` is cast from beliefs, and its stand-ins play it out on a `Stage`.

use std::ops::Range;
use std::sync::Arc;

use super::Plan;
use super::scene::Scene;
use super::stand_in::{Script, StandIn};
use crate::ai::Task;
use crate::ai::adu::ChainOfCommand;
use crate::ai::knowledge::Knowledge;
use crate::grid::Tile;
use crate::sim::rules::{GearKind, Rules};
use crate::sim::{Command, Condition, Hands, Member, Observation, PerSide, Playout, Side, Sim, Soldier, Tick, Who};

/// The share of a soldier's worth that is lost only on falling, and the share that one keeps who can be revived.
const WORTH_OF_STANDING: f32 = 0.35;
const WORTH_OF_THE_DOWNED: f32 = 0.1;
/// What each piece of gear is worth unused, in soldiers.
const WORTH_OF_GEAR: f32 = 0.05;
/// The price of a soldier who counts as 1, and the least that anyone counts as.
const USUAL_PRICE: f32 = 100.0;
const LEAST_WORTH: f32 = 0.5;
/// What it costs to set a world up, in ticks.
const SETTING_UP: u32 = 3;
/// A playout that is quiet after so many ticks will stay so.
const SETTLING: Tick = 7;

/// What a decider wants to know, and all that may be used to answer. The real world is not among it.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub seen: &'a Observation,
    pub rules: &'a Arc<Rules>,
    pub knowledge: &'a Knowledge,
    pub command: &'a ChainOfCommand,
    /// Who would follow the plan.
    pub deciders: &'a [Member],
    /// Whether they are following one now.
    pub has_plan: bool,
    pub centre: Tile,
    /// How far ahead to look.
    pub ticks: Tick,
    /// How many worlds to sample.
    pub worlds: u64,
    /// What one of the side's own soldiers counts for, against one of the enemy's.
    pub caution: f32,
    pub seed: u64,
}

impl Question<'_> {
    pub(super) fn place_of(&self, who: Who) -> Tile {
        match who {
            Who::Friend(member) => self.seen.friend(member).tile(),
            Who::Contact(id) => self.knowledge.likely(self.seen.contact(id)),
        }
    }
}

/// A scratch world and the buffers for running it. Nothing in it outlives a question.
#[derive(Default)]
pub(crate) struct Stage {
    sim: Option<Sim>,
    pub(super) scene: Scene,
    /// Each figment's script in the playout under way.
    pub(super) scripts: Vec<Script>,
    commands: PerSide<Vec<Command>>,
    /// Unit-ticks spent on the present question.
    pub(super) work: u32,
    /// Unit-ticks played out in all, for benchmarks.
    pub played: u64,
}

impl Stage {
    /// Adds to each plan's value its expected utility: the mean over the sampled worlds. Returns the work done.
    pub fn weigh(&mut self, question: &Question<'_>, plans: &mut [Plan]) -> u32 {
        self.work = 0;
        self.scene.cast(question);
        if self.is_duel(question) {
            self.duel(question, plans);
            return self.work;
        }
        for world in 0..question.worlds {
            self.scene.sample(question, world);
            let mut before = None;
            for plan in plans.iter_mut() {
                self.raise_curtain(question, world);
                let before = *before.get_or_insert_with(|| self.utility(question));
                self.adopt(&plan.task, question);
                // A fall just before the horizon should count for little more than one just after it.
                for stretch in [
                    0..question.ticks * 3 / 5,
                    question.ticks * 3 / 5..question.ticks * 4 / 5,
                    question.ticks * 4 / 5..question.ticks,
                ] {
                    self.play(stretch);
                    plan.value += (self.utility(question) - before) / (3 * question.worlds) as f32;
                }
            }
        }
        self.work
    }

    /// Sets up the sampled world, with everyone on their present script.
    pub(super) fn raise_curtain(&mut self, question: &Question<'_>, world: u64) {
        let sim = self.sim.get_or_insert_with(|| Sim::blank(question.rules.clone(), question.seen));
        sim.imagine(question.seen, &self.scene.figments, question.seed.wrapping_add(50 * world));
        self.scripts.clone_from(&self.scene.scripts);
        self.work += SETTING_UP * self.scripts.len() as u32;
    }

    /// Puts the deciders on a plan. To carry on is to keep their present script, unless an earlier plan gave it to
    /// them.
    pub(super) fn adopt(&mut self, task: &Task, question: &Question<'_>) {
        if task.verb != Task::NONE || question.has_plan {
            self.scripts[..question.deciders.len()].fill(self.scene.script_for(task, question));
        }
    }

    /// Runs the world through some ticks, counted from when everyone begins their script, or until nothing more
    /// happens.
    pub(super) fn play(&mut self, ticks: Range<Tick>) {
        let sim = self.sim.as_mut().expect("the curtain is up");
        let (rules, mut world) = (&sim.rules().clone(), sim.playout());
        for elapsed in ticks {
            if world.is_over() || elapsed >= SETTLING && is_quiet(&world) {
                break;
            }
            for side in Side::FIGHTING {
                let ((seen, ids), commands) = (world.side(side), &mut self.commands[side]);
                commands.clear();
                for (soldier, id) in seen.squad.iter().zip(ids).filter(|(soldier, _)| soldier.is_standing()) {
                    let give = |order| commands.push(Command::Order(soldier.identity.member, order));
                    StandIn { soldier, seen, rules, elapsed }.act(&mut self.scripts[id.index()], give);
                    (self.work, self.played) = (self.work + 1, self.played + 1);
                }
            }
            world.step(PerSide::from_fn(|side| self.commands[side].as_slice()));
        }
    }

    /// The difference in forces, with each soldier weighted by the price of their class.
    pub(super) fn utility(&self, question: &Question<'_>) -> f32 {
        let side = question.seen.side;
        let sim = self.sim.as_ref().expect("the curtain is up");
        let force = |side| {
            let seen = sim.observation(side);
            let has_medic = seen.standing().any(|soldier| soldier.arms.carried(GearKind::Medkit) > 0);
            seen.squad.iter().map(|soldier| worth(soldier, has_medic, sim.rules())).sum::<f32>()
        };
        question.caution * force(side) - side.enemy().map_or(0.0, force)
    }
}

/// Whether nothing more will happen: nobody is moving or using their hands, and nothing is in the air.
fn is_quiet(world: &Playout<'_>) -> bool {
    let is_idle = |seen: &Observation| {
        let is_spent = |soldier: &Soldier| !soldier.arms.fired_within(SETTLING, seen.tick);
        seen.standing()
            .all(|soldier| soldier.legs.is_at_rest() && soldier.arms.hands == Hands::Idle && is_spent(soldier))
    };
    !world.has_lobs() && Side::FIGHTING.iter().all(|side| is_idle(world.side(*side).0))
}

fn worth(soldier: &Soldier, has_medic: bool, rules: &Rules) -> f32 {
    let class = rules.class(soldier.identity.class);
    let gear = WORTH_OF_GEAR * soldier.arms.kit.iter().map(|count| f32::from(*count)).sum::<f32>();
    let share = match soldier.health.condition {
        Condition::Standing => {
            WORTH_OF_STANDING + (1.0 - WORTH_OF_STANDING) * soldier.health.points as f32 / class.health as f32
        }
        Condition::Downed if has_medic => WORTH_OF_THE_DOWNED,
        _ => 0.0,
    };
    gear + share * (class.price as f32 / USUAL_PRICE).max(LEAST_WORTH)
}
