//! Compiles rule scripts, and finds rules that can never fire.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{Compiler, find};
use crate::ai::Tier;
use crate::ai::brain::NodeId;
use crate::ai::brain::decorator::Decorator;
use crate::ai::brain::definition::Kind;
use crate::ai::brain::rule_script::{Arbiter, Goal, Rule, Script};
use crate::ai::brain::spec::RuleSpec;
use crate::ai::script::names::Meaning;
use crate::ai::script::registry::Timing;
use crate::ai::script::{Status, Type, Value, Word};
use crate::content::{Span, Text, normalise, plain};

/// A rule with what the arbiter and the check for shadowing need to know of it.
struct Ranked<'s> {
    name: &'s Text,
    spec: &'s RuleSpec,
    when: Option<Span>,
    /// The text of each clause, without spaces.
    clauses: BTreeSet<String>,
    /// Whether its `when` rolls dice, which is known once it has been compiled.
    is_random: bool,
}

impl<'a> Compiler<'a> {
    /// Compiles the script of a name, if there is one.
    pub(super) fn script(&mut self, name: &str, span: Span) -> Option<NodeId> {
        let settings = find(&self.spec.rules, name).map(|(_, settings)| settings);
        let members = self
            .spec
            .rule
            .iter()
            .filter(|(_, rule)| rule.script.as_ref().map_or("main".to_owned(), |script| normalise(script)) == name);
        let mut rules: Vec<Ranked<'a>> = members.map(|rule| self.ranked(rule)).collect();
        if settings.is_none() && rules.is_empty() {
            return None;
        }
        let arbiter = settings
            .and_then(|settings| settings.arbiter.as_ref())
            .and_then(|arbiter| self.checker.report.variant(arbiter, "arbiter"));
        // With no arbiter named, giving a rule a priority can only mean one thing.
        let arbiter = arbiter.unwrap_or(if rules.iter().any(|rule| rule.spec.priority.is_some()) {
            Arbiter::Priority
        } else {
            Arbiter::First
        });
        let fires = settings
            .and_then(|settings| settings.fires)
            .map_or(u32::MAX, |fires| self.checker.report.bounded(fires, 1..=1_000_000));
        rules.sort_by_key(|rule| {
            let rank = match arbiter {
                Arbiter::Priority => rule.spec.priority.map_or(0, |priority| priority.value),
                Arbiter::Specific => rule.clauses.len() as i32,
                _ => 0,
            };
            (rule.spec.achieves.is_some(), Reverse(rank))
        });

        let mut script = Script { arbiter, fires, goals: Vec::new(), standing_goal: None };
        if let Some(goal) = settings.and_then(|settings| settings.goal.as_ref()) {
            let goal = self.goal(goal, &mut script.goals);
            script.standing_goal = Some(script.goals[goal].name);
        }
        let compile = |(index, rule): (usize, &mut Ranked<'a>)| {
            self.nested(rule.name.span, |compiler| compiler.rule(rule, index, &mut script.goals))
        };
        let children: Vec<NodeId> = rules.iter_mut().enumerate().map(compile).collect();
        if !matches!(arbiter, Arbiter::LeastRecent | Arbiter::Random) && !self.checker.is_too_large {
            self.check_shadowed_rules(&rules, &children, fires);
        }
        Some(self.add(Kind::Script(Box::new(script)), children, span))
    }

    fn ranked(&mut self, (name, spec): (&'a Text, &'a RuleSpec)) -> Ranked<'a> {
        let ast = spec.when.as_ref().and_then(|when| self.checker.parse(&when.0));
        let text = |span| self.checker.report.sources.text(span).to_lowercase().split_whitespace().collect::<String>();
        let clauses = ast
            .iter()
            .flat_map(|ast| ast.clauses())
            .filter(|clause| clause.bare_name() != Some("true"))
            .map(|clause| text(clause.span))
            .collect();
        Ranked { name, spec, when: ast.map(|ast| ast.span), clauses, is_random: false }
    }

    fn rule(&mut self, ranked: &mut Ranked<'_>, index: usize, goals: &mut Vec<Goal>) -> NodeId {
        let Ranked { name, spec, when, .. } = *ranked;
        let achieves = spec.achieves.as_ref().map(|goal| self.goal(goal, goals));
        achieves.into_iter().for_each(|goal| goals[goal].achieved_by.push(index));
        let needs = spec.needs.iter().map(|need| self.goal(need, goals)).collect();
        if let Some(need) = spec.needs.first().filter(|_| achieves.is_none()) {
            self.checker.report.error(
                need.span,
                "only a rule that `achieves` a goal can need others",
                "add `achieves`, or move this to `when`",
            );
        }
        if let Some(best) = spec.best.as_ref().filter(|_| spec.each) {
            self.checker.report.error(
                best.span(),
                "a rule fires for `each` match or for the `best`, not both",
                "remove one",
            );
        }
        let sets_goal = spec.goal.as_ref().map(|goal| self.goal(goal, goals)).map(|goal| goals[goal].name);

        let outer_locals = self.checker.scope.locals.len();
        let (clauses, is_random) = self
            .watching_dice(|compiler| spec.when.as_ref().map_or(Vec::new(), |when| compiler.checker.clauses(&when.0)));
        ranked.is_random = is_random;
        let bound = self.checker.scope.locals[outer_locals..].to_vec();
        let variables = bound
            .into_iter()
            .map(|(name, register, _)| (name, register, self.checker.program.allocate(Value::None)))
            .collect();
        let [best, cooldown] =
            [&spec.best, &spec.cooldown].map(|number| number.as_ref().map(|number| self.number(number)));
        let mut response = match &spec.then {
            Some(then) if spec.each => self.instantly("a rule with `each`", |compiler| compiler.step(then)),
            Some(then) => self.step(then),
            None => match spec.add.iter().chain(spec.remove.iter()).chain(&spec.goal).chain(&spec.achieves).next() {
                Some(effect) => self.constant(Status::Success, effect.span),
                None => self.fault(name.span, "this rule does nothing", "give it `then`, `add`, `remove` or `goal`"),
            },
        };
        if let Some(effects) = self.effects(&spec.add, &spec.remove) {
            response = self.add(Kind::Decorator(effects), vec![response], name.span);
        }
        self.checker.scope.locals.truncate(outer_locals);

        let rule = Rule {
            clauses,
            variables,
            when,
            best,
            each: spec.each,
            once: spec.once,
            cooldown,
            sets_goal,
            achieves,
            needs,
        };
        let id = self.add(Kind::Rule(Box::new(rule)), vec![response], name.span);
        let form = if self.checker.tier == Tier::Referee { "trigger" } else { "rule" };
        let why = self.words(spec.why.as_deref(), name.span);
        let node = self.node_mut(id);
        (node.name, node.why) = (format!("{form}.{}", plain(&normalise(name))), why);
        id
    }

    /// The index of a goal, which is added if it is new.
    fn goal(&mut self, written: &Text, goals: &mut Vec<Goal>) -> usize {
        let name = if self.checker.write_out(written.span, written.len()) { normalise(written) } else { String::new() };
        let word = Word::of(&name);
        goals.iter().position(|goal| goal.name == word).unwrap_or_else(|| {
            let is_fact = matches!(self.checker.names.get(&name), Some(Meaning::Fact(fields)) if fields.is_empty());
            self.fact_names.push(name.clone());
            goals.push(Goal {
                name: word,
                holds: self.checker.compile(written, Type::Flag).op,
                is_fact,
                achieved_by: Vec::new(),
            });
            goals.len() - 1
        })
    }

    /// A rule is shadowed by one ranked above it that matches whenever it does, and then always uses up the think.
    fn check_shadowed_rules(&mut self, rules: &[Ranked<'_>], nodes: &[NodeId], fires: u32) {
        // Blockers by their first clause, so that a long script is not compared pair by pair.
        let mut blockers: BTreeMap<Option<&String>, Vec<&Ranked<'_>>> = BTreeMap::new();
        for (rule, node) in rules.iter().zip(nodes).filter(|(rule, _)| rule.spec.achieves.is_none()) {
            let mut candidates =
                rule.clauses.iter().map(Some).chain([None]).filter_map(|clause| blockers.get(&clause)).flatten();
            if let Some(blocker) = candidates.find(|blocker| blocker.clauses.is_subset(&rule.clauses)) {
                let message = format!(
                    "the rule `{}` is shadowed: whenever it matches, `{}` fires first",
                    rule.name.value, blocker.name.value
                );
                self.checker.report.error(
                    rule.name.span,
                    message,
                    "rank this one higher, or narrow the other's `when`",
                );
            }
            let spec = rule.spec;
            let is_constant = !spec.once && spec.cooldown.is_none() && !rule.is_random;
            let response = self.nodes[usize::from(node.0)].children[0];
            if is_constant && self.cannot_fail(response) && (fires == 1 || self.never_ends(response)) {
                blockers.entry(rule.clauses.first()).or_default().push(rule);
            }
        }
    }

    /// A rule whose response fails gives way to the next, so it shadows nothing.
    fn cannot_fail(&self, id: NodeId) -> bool {
        const SURE: [&str; 7] = ["say", "announce", "idle", "scan", "wait", "start_timer", "stop_timer"];
        let node = &self.nodes[usize::from(id.0)];
        match &node.kind {
            Kind::Action(action, ..) => SURE.contains(&action.signature.name),
            Kind::Set(..) | Kind::Decorator(Decorator::Optional) => true,
            Kind::Sequence | Kind::Decorator(Decorator::Effects { .. }) => {
                node.children.iter().all(|child| self.cannot_fail(*child))
            }
            _ => false,
        }
    }

    /// Whether a response is one of the actions that run until they are halted.
    fn never_ends(&self, id: NodeId) -> bool {
        matches!(self.nodes[usize::from(id.0)].kind, Kind::Action(action, ..) if action.timing == Timing::Endless)
    }
}
