//! Rule scripts: the facts, the rules that fired with their bindings, and how far each of the rest matches.

use super::{Approach, Walk};
use crate::ai::brain::NodeId;
use crate::ai::brain::rule_script::{DISABLED, Rule, Script};
use crate::ai::inspect::{Obstacle, Part, Row, Standing};
use crate::ai::script::check::Clause;
use crate::ai::script::{Area, Type, Value};
use crate::sim::TICKS_PER_SECOND;

/// The most facts that are listed with a script. The rest are in its memory.
const MOST_FACTS: usize = 8;

/// The furthest that any attempt at a rule's clauses got, and what stopped it.
type Miss = Option<(usize, Obstacle)>;

impl Walk<'_, '_> {
    pub(super) fn rules(&mut self, id: NodeId, script: &Script, within: &Approach) {
        let facts = self.cx.facts_in_words().take(if within.is_reached { MOST_FACTS } else { 0 }).collect::<Vec<_>>();
        for (index, label) in facts.into_iter().enumerate() {
            let row = Row { key: (id, index + 1), part: Part::Fact, label, at: self.brain.place(id), ..Row::default() };
            self.add(row, within.clone());
        }
        let mut holder = None;
        for &child in &self.brain.node(id).children {
            let (rule, slot) = (self.brain.rule(child), self.cx.mind[child]);
            let has_fired = slot.memo.checked_sub(1) == self.cx.mind.thought_at;
            let mut row = self.row(child, Part::Rule, &within.reached(has_fired));
            let mut way = within.clone();
            if row.standing == Standing::Active || row.standing == Standing::Succeeded && !rule.each {
                row.values = self.bindings(rule);
            } else if !way.is_blind {
                let miss = self.unless_matched(child, rule, script);
                way.is_blind = miss.is_some();
                row.obstacles.extend(miss.filter(|_| row.standing != Standing::Succeeded));
            }
            if row.standing == Standing::Idle {
                let held =
                    holder.map(|holder| format!("{}, ranked above it, is still running", self.brain.label(holder)));
                let rest = (self.cx.now() + 1..DISABLED).contains(&slot.since).then(|| {
                    format!("it rests for {:.1} s more", (slot.since - self.cx.now()) as f32 / TICKS_PER_SECOND as f32)
                });
                row.obstacles.extend(rest.map(|text| self.obstacle(child, true, text)));
                row.obstacles.extend(held.map(|text| self.obstacle(child, false, text)));
            }
            if row.values.is_empty() && slot.memo > 0 && slot.is_going_well() {
                row.note = format!("fired {:.0} s ago", self.cx.seconds_since(slot.memo));
            }
            row.grounds.extend(rule.when.map(|when| format!("its pattern is {}", self.brain.quote(when))));
            holder = holder.or((row.standing == Standing::Active).then_some(child));
            let within = self.add(row, way);
            self.node(self.brain.node(child).children[0], within);
        }
    }

    /// A rule's variables that are bound, with their values.
    fn bindings(&self, rule: &Rule) -> String {
        let show = |register| self.brain.show(self.cx.mind[register], Type::Any, self.cx.rules);
        let each = rule.variables.iter().map(|(name, register, _)| (name, show(*register)));
        each.filter(|(_, value)| value != "none")
            .map(|(name, value)| format!("{name} = {value}"))
            .collect::<Vec<_>>()
            .join(", ")
    }

    /// Leaves the variables bound if the rule matches.
    fn unless_matched(&mut self, id: NodeId, rule: &Rule, script: &Script) -> Option<Obstacle> {
        if self.cx.mind[id].since == DISABLED {
            let why = if rule.once { "it fires only once, and has" } else { "it was switched off for its cost" };
            return Some(self.obstacle(id, true, why.to_owned()));
        }
        if let Some(goal) = rule.achieves.map(|goal| &script.goals[goal]) {
            let name = self.cx.text_of(goal.holds);
            if self.cx.eval(goal.holds).holds() {
                return Some(self.obstacle(id, true, format!("its goal, {name}, already holds")));
            } else if self.cx.mind.goal.or(script.standing_goal).is_none() {
                return Some(self.obstacle(id, true, format!("it serves {name}, and there is no goal")));
            }
        }
        if let Some(need) = rule.needs.iter().find_map(|need| self.cx.unless(script.goals[*need].holds)) {
            return Some(Obstacle { text: format!("it has an unmet need: {}", need.text), ..need });
        }
        rule.variables.iter().for_each(|(_, register, _)| self.cx.mind[*register] = Value::None);
        let mut miss = None;
        if self.matches(id, rule, 0, &mut miss) { None } else { miss.map(|(_, obstacle)| obstacle) }
    }

    fn matches(&mut self, id: NodeId, rule: &Rule, depth: usize, miss: &mut Miss) -> bool {
        let Some(clause) = rule.clauses.get(depth) else { return true };
        let is_furthest = |miss: &Miss| miss.as_ref().is_none_or(|(reached, _)| *reached < depth);
        let lack = match clause {
            Clause::Test(test) if self.cx.eval(*test).holds() => return self.matches(id, rule, depth + 1, miss),
            Clause::Test(test) => {
                if is_furthest(miss) {
                    let (mut obstacle, bound) = (self.cx.obstacle(*test), self.bindings(rule));
                    if !bound.is_empty() && !obstacle.text.contains(&bound) {
                        obstacle.text = format!("at best, with {bound}: {}", obstacle.text);
                    }
                    *miss = Some((depth, obstacle));
                }
                return false;
            }
            Clause::Match(pattern) => {
                let mut start = 0;
                while let Some((index, _)) = self.cx.find_fact(pattern, start) {
                    if self.matches(id, rule, depth + 1, miss) {
                        return true;
                    }
                    start = index + 1;
                }
                format!("no fact {} matches", self.brain.fact_name(pattern.name))
            }
            Clause::Each(register, domain) => {
                let start = self.cx.gather(*domain, Area { centre: self.cx.place_of(self.cx.me), ..Area::default() });
                for (candidate, _) in self.cx.scratch.candidates.split_off(start) {
                    self.cx.spend(1);
                    self.cx.mind[*register] = Value::None;
                    let is_free = rule.variables.iter().all(|(_, bound, _)| self.cx.mind[*bound] != candidate);
                    self.cx.mind[*register] = candidate;
                    if is_free && self.cx.fuel > 0 && self.matches(id, rule, depth + 1, miss) {
                        return true;
                    }
                }
                self.cx.mind[*register] = Value::None;
                format!("it knows of no {}", <&str>::from(domain))
            }
        };
        if is_furthest(miss) {
            *miss = Some((depth, self.obstacle(id, true, lack)));
        }
        false
    }
}
