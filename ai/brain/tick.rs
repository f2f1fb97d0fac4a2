//! Ticking and halting any node, and the leaves.
//!
//! A node that returns `Running` is ticked again at the next think, or else halted. Halting goes down to the leaves:
//! states exit, semaphores are freed, and an action gives back the legs or hands that it was using.

use super::definition::{Kind, Variable};
use super::reason::{Cause, Reason};
use super::{Brain, NodeId};
use crate::ai::script::program::{OpId, Register};
use crate::ai::script::registry::{Action, Timing};
use crate::ai::script::{Context, Status, Type, Value};

/// The most changes of mind that are recorded of one think.
const MOST_REASONS: usize = 64;
/// The work that an order or a ruling counts as, so that a loop cannot flood the simulation with them.
const COST_OF_AN_ORDER: u32 = 200;

impl Context<'_> {
    /// One think: updates the fuzzy degrees, then ticks the whole brain.
    pub(crate) fn think(&mut self) {
        self.forget_answers();
        self.update_degrees();
        self.tick(Brain::ROOT);
        let now = self.now();
        self.mind.thought_at = Some(now);
        self.mind.timers.iter().filter(|(_, ends)| *ends > now).for_each(|(_, ends)| self.outbox.wake_at(*ends));
        if self.fuel == 0 {
            self.outbox.blame(self.brain.node(Brain::ROOT).span, "brain", &self.brain.name);
        }
    }

    /// Stops everything, as when the decider falls.
    pub(crate) fn stop_thinking(&mut self) {
        self.halt(Brain::ROOT);
    }

    pub(super) fn tick(&mut self, id: NodeId) -> Status {
        let node = self.brain.node(id);
        if self.fuel == 0 {
            self.outbox.blame(node.span, "brain", &self.brain.name);
            self.halt(id);
            return Status::Failure;
        }
        self.fuel -= 1;
        let children = &node.children[..];
        let status = match &node.kind {
            Kind::Action(action, arguments, kept) => self.act(id, action, arguments, *kept),
            Kind::Set(variable, value, kind) => self.set(*variable, *value, *kind),
            Kind::Condition(condition) => Status::of(self.weigh(*condition)),
            Kind::Sequence => self.sequence(id, children),
            Kind::Selector => self.selector(id, children),
            Kind::Shuffled(weights, goes_on) => self.shuffled(id, children, weights, *goes_on),
            Kind::Parallel => self.parallel(id, children),
            Kind::Race => self.race(children),
            Kind::Decorator(decorator) => self.decorate(id, decorator, children[0]),
            Kind::Branch(condition) => self.branch(id, *condition, children),
            Kind::Match(subject, cases) => self.choose_case(id, *subject, cases, children),
            Kind::Utility(utility) => self.choose_by_score(id, utility, children),
            Kind::Machine => self.run_machine(id, children[0]),
            Kind::Script(script) => self.run_script(id, script, children),
            Kind::State(_) | Kind::Rule(_) => {
                unreachable!("states and rules are run by their machine and their script")
            }
        };
        if status != Status::Running {
            self.halt_children(id);
        }
        self.mind[id].status = Some(status);
        status
    }

    #[inline]
    pub(super) fn halt(&mut self, id: NodeId) {
        if self.mind[id].is_running() {
            self.halt_running(id);
        }
    }

    fn halt_running(&mut self, id: NodeId) {
        self.halt_children(id);
        match &self.brain.node(id).kind {
            Kind::Action(..) => self.outbox.claims.withdraw(id),
            Kind::Decorator(decorator) => self.halt_decorator(id, decorator),
            Kind::State(state) => state.exit.into_iter().for_each(|exit| self.run_once(exit)),
            _ => {}
        }
        self.mind[id].status = None;
    }

    fn halt_children(&mut self, id: NodeId) {
        self.brain.node(id).children.iter().for_each(|child| self.halt(*child));
    }

    /// Ticks something that has no time to run on.
    pub(super) fn run_once(&mut self, node: NodeId) {
        self.tick(node);
        self.halt(node);
    }

    /// Records a change of mind, with what was last read.
    pub(super) fn decide(&mut self, node: NodeId, cause: Cause) {
        let reasons = &mut self.outbox.reasons;
        if self.is_explaining && reasons.iter().nth_back(MOST_REASONS - 1).is_none_or(|earlier| earlier.adu != self.adu)
        {
            reasons.push(Reason { adu: self.adu, node, cause, readings: self.readings.clone() });
        }
    }

    fn act(&mut self, id: NodeId, action: &Action, ops: &[OpId], kept: Register) -> Status {
        let began = Some(self.mind[id]).filter(|slot| slot.is_running()).map(|slot| slot.since);
        let is_committed = action.timing == Timing::Committed;
        let mut arguments = self.arguments(if is_committed && began.is_some() { &[] } else { ops });
        // What was cut short by the budget is no answer to act on.
        if self.fuel == 0 {
            return Status::Failure;
        }
        if is_committed {
            for (argument, register) in arguments.iter_mut().zip((kept.0..).map(Register).take(ops.len())) {
                if began.is_some() { *argument = self.mind[register] } else { self.mind[register] = *argument }
            }
        }
        (self.began, self.outbox.actor, self.mind[id].since) = (began, id, began.unwrap_or(self.now()));
        let given = |cx: &Self| cx.outbox.commands.len() + cx.outbox.rulings.len();
        let given_before = given(self);
        let status = (action.run)(self, &arguments);
        self.spend(COST_OF_AN_ORDER * given(self).saturating_sub(given_before) as u32);
        if action.timing == Timing::Instant {
            self.forget_answers();
        }
        status
    }

    fn set(&mut self, variable: Variable, value: OpId, kind: Type) -> Status {
        let value = self.eval(value);
        if self.fuel == 0 {
            return Status::Failure;
        }
        let value = self.stored(value, kind);
        match variable {
            Variable::Own(register) => self.mind[register] = value,
            Variable::Shared(name) => self.command.board_mut(self.adu).set(name, value),
        }
        self.forget_answers();
        Status::Success
    }

    /// A value as a variable or a fact of a type keeps it.
    pub(super) fn stored(&self, value: Value, kind: Type) -> Value {
        match kind {
            Type::Place => self.place_of(value).map_or(Value::None, Value::Place),
            Type::Flag => Value::Flag(value.holds()),
            Type::Number => Value::Number(value.as_number().unwrap_or(0.0)),
            _ => value,
        }
    }
}
