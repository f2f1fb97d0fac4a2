//! Decorators: nodes that wrap one child, and decide whether it runs or what its result comes to.
//!
//! A decorator is *fresh* when it was not running at the last think. `if`, `with`, a semaphore and a rest are tested
//! only then, so they never interrupt the child. `while`, `until` and `timeout` are tested at every think, before the
//! child is ticked. Whenever a decorator ends, a child that is still running is halted.
//!
//! In a decorator's slot, `since` is when a timeout or a rest ends, and `memo` counts a loop's successes.

use super::NodeId;
use super::reason::Cause;
use crate::ai::script::check::Typed;
use crate::ai::script::program::{OpId, Pattern, Register};
use crate::ai::script::{Context, Fact, Status, Value, Word, tick_after};
use crate::sim::Tick;

#[derive(Debug)]
pub(super) enum Decorator {
    /// Fails unless this holds as the child starts.
    If(OpId),
    /// Fails as soon as this does not hold.
    While(OpId),
    /// Succeeds as soon as this holds.
    Until(OpId),
    /// Stores these values as the child starts, and fails if one is none.
    With(Vec<(Register, OpId)>),
    /// Fails unless fewer than so many of the group hold this.
    Semaphore(Word, u32),
    /// Fails once the child has run for so many seconds.
    Timeout(OpId),
    /// Needs so many successes.
    Repeat(OpId),
    /// Runs the child again until it fails, and then succeeds.
    UntilFail,
    /// Fails for so many seconds after the child has run, and for so many after it has failed.
    Rest {
        after_running: Option<OpId>,
        after_failing: Option<OpId>,
    },
    Invert,
    Optional,
    /// Changes facts, but only when the child has succeeded.
    Effects {
        add: Vec<(Word, Vec<Typed>)>,
        remove: Vec<Pattern>,
    },
}

impl Context<'_> {
    pub(super) fn decorate(&mut self, id: NodeId, decorator: &Decorator, child: NodeId) -> Status {
        let is_fresh = !self.mind[id].is_running();
        match *decorator {
            Decorator::If(_) if !is_fresh => self.tick(child),
            Decorator::If(condition) | Decorator::While(condition) => self.guard(id, condition, child),
            Decorator::Until(condition) if self.holds(condition) => Status::Success,
            Decorator::Until(_) => self.tick(child),
            Decorator::With(ref variables) => {
                let bind = |(register, op): &(Register, OpId)| {
                    self.mind[*register] = self.eval(*op);
                    self.mind[*register] != Value::None
                };
                if !is_fresh || variables.iter().all(bind) { self.tick(child) } else { Status::Failure }
            }
            Decorator::Semaphore(name, limit) => {
                if is_fresh && !self.command.board_mut(self.adu).acquire(name, limit, (self.adu, id)) {
                    return Status::Failure;
                }
                let status = self.tick(child);
                if status != Status::Running {
                    self.halt_decorator(id, decorator);
                }
                status
            }
            Decorator::Timeout(seconds) => {
                if is_fresh {
                    self.mind[id].since = self.after(seconds);
                }
                if self.now() >= self.mind[id].since {
                    return Status::Failure;
                }
                self.outbox.wake_at(self.mind[id].since);
                self.tick(child)
            }
            Decorator::Repeat(times) => {
                let times = self.number(times) as u32;
                self.repeat(id, child, Some(times))
            }
            Decorator::UntilFail => self.repeat(id, child, None),
            Decorator::Rest { .. } if is_fresh && self.now() < self.mind[id].since => Status::Failure,
            Decorator::Rest { after_running, after_failing } => {
                let status = self.tick(child);
                let rest = match status {
                    Status::Running => None,
                    Status::Failure if is_fresh => after_failing,
                    Status::Failure => after_failing.or(after_running),
                    Status::Success => after_running,
                };
                self.mind[id].since = rest.map_or(0, |seconds| self.after(seconds));
                status
            }
            Decorator::Invert => match self.tick(child) {
                Status::Running => Status::Running,
                ended => Status::of(ended == Status::Failure),
            },
            Decorator::Optional => {
                Some(self.tick(child)).filter(|status| *status == Status::Running).unwrap_or(Status::Success)
            }
            Decorator::Effects { ref add, ref remove } => {
                let status = self.tick(child);
                if status == Status::Success {
                    self.change_facts(id, add, remove);
                }
                status
            }
        }
    }

    pub(super) fn halt_decorator(&mut self, id: NodeId, decorator: &Decorator) {
        match *decorator {
            Decorator::Semaphore(..) => self.command.board_mut(self.adu).release(|holder| holder == (self.adu, id)),
            Decorator::Rest { after_running: Some(seconds), .. } => self.mind[id].since = self.after(seconds),
            _ => {}
        }
    }

    /// The tick that is so many seconds from now.
    pub(super) fn after(&mut self, seconds: OpId) -> Tick {
        tick_after(self.now(), self.number(seconds))
    }

    fn guard(&mut self, id: NodeId, condition: OpId, child: NodeId) -> Status {
        if !self.weigh(condition) {
            return Status::Failure;
        }
        let reasons = self.outbox.reasons.len();
        let is_new = !self.mind[id].is_going_well();
        if is_new {
            self.decide(id, Cause::Holds(condition));
        }
        let status = self.tick(child);
        // What came to nothing at once was no change of mind.
        if is_new && status == Status::Failure {
            self.outbox.reasons.truncate(reasons);
        }
        status
    }

    fn repeat(&mut self, id: NodeId, child: NodeId, times: Option<u32>) -> Status {
        if !self.mind[id].is_running() {
            self.mind[id].memo = 0;
        }
        while times.is_none_or(|times| self.mind[id].memo < times) {
            let was_running = self.mind[child].is_running();
            match self.tick(child) {
                Status::Running => return Status::Running,
                Status::Failure => return Status::of(times.is_none()),
                Status::Success => self.mind[id].memo += 1,
            }
            // A child that took time starts again with no gap. One that took none waits, so a loop cannot spin.
            if !was_running && times != Some(self.mind[id].memo) {
                return Status::Running;
            }
        }
        Status::Success
    }

    #[inline(never)]
    fn change_facts(&mut self, id: NodeId, add: &[(Word, Vec<Typed>)], remove: &[Pattern]) {
        for pattern in remove {
            let mut start = 0;
            while let Some((index, _)) = self.find_fact(pattern, start) {
                self.mind.facts.remove(pattern.name, index);
                start = index;
            }
        }
        for (name, fields) in add {
            let mut fact = Fact { name: *name, fields: Default::default() };
            for (field, Typed { op, kind }) in fact.fields.iter_mut().zip(fields) {
                let value = self.eval(*op);
                *field = self.stored(value, *kind);
            }
            self.spend(self.mind.facts.named(*name).len() as u32 / 4);
            if !self.mind.facts.add(fact) {
                self.outbox.blame(self.brain.node(id).span, "brain", &self.brain.name);
                self.run_into("the limit of 4,096 facts");
            }
        }
        self.forget_answers();
    }
}
