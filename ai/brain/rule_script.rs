//! Rule scripts.
//!
//! At each think the arbiter ranks the rules, and those that match fire in that order, each at most once. If that
//! changes the facts, the rest get another pass (forward chaining). A rule whose response takes time holds the script
//! until it ends: only rules ranked above it still fire, and one of those that also takes time interrupts it.
//!
//! When nothing holds the script and there is a goal, it chains backward: from the goal to a rule that `achieves` it,
//! from what that rule `needs` to the rules that achieve those, and so on to one that can fire now.

use rand::seq::SliceRandom;

use super::definition::Kind;
use super::reason::Cause;
use super::{Brain, NodeId, Slot};
use crate::ai::script::check::Clause;
use crate::ai::script::program::{OpId, Register};
use crate::ai::script::{Area, Context, Fact, Status, Value, Word};
use crate::content::{MAX_DEPTH, Span};
use crate::sim::{TICKS_PER_SECOND, Tick};

/// The most passes of forward chaining in one think. A longer chain goes on at the next.
const MOST_PASSES: usize = 8;
/// How long a way to a goal that has failed is left alone, so that another can be tried.
const SETBACK: Tick = 5 * TICKS_PER_SECOND;
/// A rule that fires again within this time has not changed its mind.
const ROUTINE: Tick = 3 * TICKS_PER_SECOND;
/// In a rule's slot, `since` is when it may next fire and `memo` is the tick after it last did.
pub(super) const DISABLED: Tick = Tick::MAX;

/// How matching rules are ranked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Arbiter {
    /// As written.
    #[default]
    First,
    /// By `priority`.
    Priority,
    /// By the number of clauses.
    Specific,
    /// By how long ago each last fired.
    LeastRecent,
    Random,
}

/// A script's children are its rules, already ranked as far as that can be done at load.
#[derive(Debug)]
pub(super) struct Script {
    pub arbiter: Arbiter,
    pub fires: u32,
    pub goals: Vec<Goal>,
    pub standing_goal: Option<Word>,
}

/// A fact or a defined condition that rules can bring about.
#[derive(Debug)]
pub(super) struct Goal {
    pub name: Word,
    pub holds: OpId,
    pub is_fact: bool,
    /// Indices into the script's children.
    pub achieved_by: Vec<usize>,
}

/// A rule's one child is its response.
#[derive(Debug)]
pub(super) struct Rule {
    pub clauses: Vec<Clause>,
    /// Each `?variable`: its name, its register, and one that keeps its best value so far.
    pub variables: Vec<(String, Register, Register)>,
    pub when: Option<Span>,
    pub best: Option<OpId>,
    pub each: bool,
    pub once: bool,
    pub cooldown: Option<OpId>,
    pub sets_goal: Option<Word>,
    /// Indices into the script's goals.
    pub achieves: Option<usize>,
    pub needs: Vec<usize>,
}

impl Rule {
    /// The slot for this rule after a reload. One that was cut off for its cost gets another chance.
    pub fn carried_over(&self, old: &Slot) -> Slot {
        Slot {
            since: if old.since == DISABLED && !self.once { 0 } else { old.since },
            memo: old.memo,
            ..Slot::default()
        }
    }
}

impl Brain {
    pub(super) fn rule(&self, id: NodeId) -> &Rule {
        let Kind::Rule(rule) = &self.node(id).kind else { unreachable!("a script's children are rules") };
        rule
    }
}

impl Context<'_> {
    #[inline(never)]
    pub(super) fn run_script(&mut self, id: NodeId, script: &Script, rules: &[NodeId]) -> Status {
        let held_by = Some(self.mind[id]).filter(Slot::is_running).map(|slot| usize::from(slot.index));
        let agenda = self.rank(script.arbiter, rules, held_by);
        let mut fired = 0;
        let holder = self
            .chain_forward(script, rules, agenda, &mut fired)
            .or_else(|| self.chain_backward(script, rules, &mut fired));
        self.scratch.agenda.truncate(agenda);
        let Some(holder) = holder else { return Status::of(fired > 0) };
        held_by.filter(|left| *left != holder).into_iter().for_each(|left| self.halt(rules[left]));
        self.mind[id].index = holder as u16;
        Status::Running
    }

    /// Pushes the rules' indices on the agenda in the arbiter's order, and returns where they begin.
    fn rank(&mut self, arbiter: Arbiter, rules: &[NodeId], held_by: Option<usize>) -> usize {
        self.spend(rules.len() as u32 / 4);
        let start = self.scratch.agenda.len();
        self.scratch.agenda.extend(0..rules.len() as u32);
        let (agenda, mind) = (&mut self.scratch.agenda[start..], &*self.mind);
        match arbiter {
            Arbiter::First | Arbiter::Priority | Arbiter::Specific => return start,
            Arbiter::LeastRecent => agenda.sort_unstable_by_key(|index| (mind[rules[*index as usize]].memo, *index)),
            Arbiter::Random => agenda.shuffle(self.dice),
        }
        // These orders change at every think, so they would interrupt anything that takes time.
        if let Some(place) = agenda.iter().position(|index| Some(*index as usize) == held_by) {
            agenda[..=place].rotate_right(1);
        }
        start
    }

    /// Returns the rule that holds the script, if one does.
    fn chain_forward(&mut self, script: &Script, rules: &[NodeId], agenda: usize, fired: &mut u32) -> Option<usize> {
        for _ in 0..MOST_PASSES {
            let revision = self.mind.facts.revision();
            for place in agenda..agenda + rules.len() {
                let index = self.scratch.agenda[place] as usize;
                let (id, rule) = (rules[index], self.brain.rule(rules[index]));
                let status = if self.mind[id].is_running() && self.fuel > 0 {
                    Some(self.respond(id, rule, script)).filter(|_| !self.is_cut_off(id))
                } else if *fired < script.fires && rule.achieves.is_none() && self.is_ready(id) {
                    self.try_rule(id, rule, script)
                } else {
                    None
                };
                match status {
                    Some(Status::Running) => return Some(index),
                    Some(Status::Success) => *fired += 1,
                    _ => {}
                }
            }
            if self.mind.facts.revision() == revision {
                break;
            }
        }
        None
    }

    fn chain_backward(&mut self, script: &Script, rules: &[NodeId], fired: &mut u32) -> Option<usize> {
        let name = self.mind.goal.or(script.standing_goal)?;
        let goal = script.goals.iter().position(|goal| goal.name == name)?;
        while !self.holds(script.goals[goal].holds) {
            let index = self.next_step(goal, script, rules, self.scratch.agenda.len())?;
            match self.try_rule(rules[index], self.brain.rule(rules[index]), script)? {
                Status::Running => return Some(index),
                status => *fired += u32::from(status == Status::Success),
            }
        }
        self.mind.goal = None;
        None
    }

    /// A rule that can fire now and leads towards a goal. The goals on the way here are on the agenda from `trail` on.
    fn next_step(&mut self, goal: usize, script: &Script, rules: &[NodeId], trail: usize) -> Option<usize> {
        let ancestors = &self.scratch.agenda[trail..];
        if ancestors.contains(&(goal as u32)) || ancestors.len() >= MAX_DEPTH {
            return None;
        }
        self.scratch.agenda.push(goal as u32);
        let step = script.goals[goal].achieved_by.iter().find_map(|&index| {
            let (id, rule) = (rules[index], self.brain.rule(rules[index]));
            self.spend(1);
            if !self.is_ready(id) {
                return None;
            }
            let step = match rule.needs.iter().find(|need| !self.holds(script.goals[**need].holds)) {
                Some(need) => self.next_step(*need, script, rules, trail),
                None => self.each_match(rule, &rule.clauses, &mut |_| true).then_some(index),
            };
            if self.is_cut_off(id) { None } else { step }
        });
        self.scratch.agenda.pop();
        step
    }

    fn is_ready(&self, id: NodeId) -> bool {
        self.fuel > 0 && self.mind[id].since <= self.now() && self.mind[id].memo <= self.now()
    }

    /// Disables a rule that has used up the work budget, so that it does so only once.
    fn is_cut_off(&mut self, id: NodeId) -> bool {
        if self.fuel == 0 {
            let node = self.brain.node(id);
            self.outbox.blame_rule(node.span, &node.name);
            self.halt(id);
            self.mind[id].since = DISABLED;
        }
        self.fuel == 0
    }

    /// Fires a rule if it matches.
    fn try_rule(&mut self, id: NodeId, rule: &Rule, script: &Script) -> Option<Status> {
        self.readings.clear();
        self.spend(1);
        let mut outcome = None;
        if let Some(best) = rule.best {
            outcome = self.best_match(rule, best).then(|| self.fire(id, rule, script));
        } else {
            self.each_match(rule, &rule.clauses, &mut |cx| {
                let status = cx.fire(id, rule, script);
                outcome = outcome.filter(|earlier| *earlier == Status::Success).or(Some(status));
                !rule.each
            });
        }
        if self.is_cut_off(id) { None } else { outcome }
    }

    /// Leaves the variables bound to the match that scores highest.
    fn best_match(&mut self, rule: &Rule, score: OpId) -> bool {
        let mut best = None;
        self.each_match(rule, &rule.clauses, &mut |cx| {
            let score = cx.number(score);
            if best.as_ref().is_none_or(|(highest, _)| score > *highest) {
                best = Some((score, cx.readings.clone()));
                rule.variables.iter().for_each(|(_, bound, kept)| cx.mind[*kept] = cx.mind[*bound]);
            }
            false
        });
        rule.variables.iter().for_each(|(_, bound, kept)| self.mind[*bound] = self.mind[*kept]);
        best.map(|(_, readings)| self.readings = readings).is_some()
    }

    /// Unifies `clauses` by backtracking, and calls `found` for each match until it returns true.
    fn each_match(&mut self, rule: &Rule, clauses: &[Clause], found: &mut dyn FnMut(&mut Self) -> bool) -> bool {
        let Some((clause, rest)) = clauses.split_first() else { return self.fuel > 0 && found(self) };
        match clause {
            Clause::Test(test) => {
                let readings = self.readings.len();
                let stops = self.holds(*test) && self.each_match(rule, rest, found);
                self.readings.truncate(readings);
                stops
            }
            Clause::Match(pattern) => {
                let mut start = 0;
                while let Some((index, fact)) = self.find_fact(pattern, start) {
                    if self.each_match(rule, rest, found) {
                        return true;
                    }
                    // The response may have removed that fact.
                    start = index + usize::from(self.mind.facts.named(pattern.name).get(index) == Some(&fact));
                }
                false
            }
            Clause::Each(register, domain) => {
                let start = self.gather(*domain, Area { centre: self.place_of(self.me), ..Area::default() });
                let end = self.scratch.candidates.len();
                self.spend((end - start) as u32);
                let stops = (start..end).any(|index| {
                    let (candidate, _) = self.scratch.candidates[index];
                    let mut earlier =
                        rule.variables.iter().map(|(_, bound, _)| *bound).take_while(|bound| bound != register);
                    let is_free = !earlier.any(|bound| self.mind[bound] == candidate);
                    self.mind[*register] = candidate;
                    is_free && self.fuel > 0 && self.each_match(rule, rest, found)
                });
                self.scratch.candidates.truncate(start);
                stops
            }
        }
    }

    fn fire(&mut self, id: NodeId, rule: &Rule, script: &Script) -> Status {
        let reasons = self.outbox.reasons.len();
        let last = std::mem::replace(&mut self.mind[id].memo, self.seen.tick + 1);
        let is_routine = last != 0 && self.now() < last + ROUTINE && self.mind[id].status != Some(Status::Failure);
        if !is_routine || rule.best.is_some() {
            let mut bindings = [Value::None; 4];
            bindings.iter_mut().zip(&rule.variables).for_each(|(binding, (_, bound, _))| *binding = self.mind[*bound]);
            self.decide(id, Cause::Matched(bindings));
        }
        let status = self.respond(id, rule, script);
        if status == Status::Failure {
            self.outbox.reasons.truncate(reasons);
        }
        status
    }

    fn respond(&mut self, id: NodeId, rule: &Rule, script: &Script) -> Status {
        let status = self.tick(self.brain.node(id).children[0]);
        self.mind[id].status = Some(status);
        if status == Status::Running {
            return status;
        }
        let setback = if status == Status::Failure && rule.achieves.is_some() { self.now() + SETBACK } else { 0 };
        self.mind[id].since = rule.cooldown.map_or(0, |seconds| self.after(seconds)).max(setback).min(DISABLED - 1);
        if status == Status::Success {
            self.mind.goal = rule.sets_goal.or(self.mind.goal);
            if let Some(goal) = rule.achieves.map(|goal| &script.goals[goal]).filter(|goal| goal.is_fact) {
                self.mind.facts.add(Fact { name: goal.name, fields: Default::default() });
                self.forget_answers();
            }
            if rule.once {
                self.mind[id].since = DISABLED;
            }
        }
        status
    }
}
