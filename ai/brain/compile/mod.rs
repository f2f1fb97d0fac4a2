//! Turns a brain file into a [`Brain`], and finds everything that is wrong with it on the way.

mod declarations;
mod lessons;
mod limits;
mod machines;
mod scripts;
mod trees;
mod utilities;

use std::collections::BTreeSet;

use super::definition::{Kind, Node};
use super::fuzzy::Fuzzy;
use super::spec::{BrainSpec, FactSpecs, Formula, QuerySpec, RuleSpec};
use super::{Brain, NodeId, Number};
use crate::ai::Tier;
use crate::ai::script::check::Checker;
use crate::ai::script::names::nearest_or;
use crate::ai::script::program::{Op, Register};
use crate::ai::script::{Status, Type, Word};
use crate::ai::skill::Curves;
use crate::content::{Diagnostics, File, Library, Named, Report, Severity, Span, Text, normalise, plain};
use crate::sim::rules::Rules;
use crate::sim::{TICKS_PER_SECOND, Tick};

/// Which tables a brain merges with those that it inherits. A tree is replaced whole, since half of one means nothing.
pub fn brain_merges(path: &[&str]) -> bool {
    !matches!(path, ["tree" | "decision" | "numbers", _] | ["run"] | [_, _, .., "run" | "enter" | "exit" | "then"])
}

/// The parts of a level that make up its triggers: a rule script that the referee runs.
pub struct TriggerSpecs {
    /// The rules.
    pub rules: Named<RuleSpec>,
    /// Their facts.
    pub facts: FactSpecs,
    /// Their variables.
    pub memory: Named<Text>,
    /// Their queries.
    pub queries: Named<QuerySpec>,
    /// Their words.
    pub words: Vec<Text>,
}

impl Brain {
    /// Reads, checks and compiles a brain and those that it extends.
    pub fn load(file: &File, library: &Library, rules: &Rules) -> Result<Self, Diagnostics> {
        let curves = Curves::load(library)?;
        let (document, files) = library.inherited(file, brain_merges)?;
        let (spec, mut report) = document.read::<BrainSpec>();
        let brain = spec.map(|spec| {
            let choices = Tier::WRITTEN;
            let tier = spec.tier.as_ref().and_then(|tier| report.choose(tier, "tier", choices)).unwrap_or(Tier::Unit);
            Compiler::new(&spec, file, Checker::new(tier, rules, &mut report)).compile(&curves)
        });
        let (brain, warnings) = report.finish(brain)?;
        Ok(Self { files, warnings, ..brain })
    }

    /// Compiles a level's triggers. Faults go to the level's report.
    pub fn of_triggers(triggers: TriggerSpecs, level: &File, rules: &Rules, report: &mut Report) -> Self {
        let TriggerSpecs { rules: rule, facts, memory, queries: query, words } = triggers;
        let memory = memory.into_iter().map(|(name, kind)| (name, Formula(kind))).collect();
        let spec = BrainSpec { rule, facts, memory, query, words, ..BrainSpec::default() };
        Compiler::new(&spec, level, Checker::new(Tier::Referee, rules, report)).compile(&Curves::default())
    }
}

struct Compiler<'a> {
    spec: &'a BrainSpec,
    file: &'a File,
    checker: Checker<'a>,
    nodes: Vec<Node>,
    numbers: Vec<Number>,
    memory: Vec<(String, Register, Type)>,
    facts: Vec<(Word, Vec<Type>, bool)>,
    fact_names: Vec<String>,
    fuzzy: Vec<Fuzzy>,
    /// The definitions being written out, outermost first.
    expanding: Vec<String>,
    /// Every definition that has been.
    reached: BTreeSet<String>,
    /// How deep the node being compiled is.
    depth: usize,
    /// Whether the node being compiled must take no time, and if so, where it is.
    instant: Option<&'static str>,
    /// Whether a way to a state is misspelt or missing, which is then why others are unreachable.
    is_route_broken: bool,
}

impl<'a> Compiler<'a> {
    fn new(spec: &'a BrainSpec, file: &'a File, checker: Checker<'a>) -> Self {
        Self {
            spec,
            file,
            checker,
            nodes: Vec::new(),
            numbers: Vec::new(),
            memory: Vec::new(),
            facts: Vec::new(),
            fact_names: Vec::new(),
            fuzzy: Vec::new(),
            expanding: Vec::new(),
            reached: BTreeSet::new(),
            depth: 0,
            instant: None,
            is_route_broken: false,
        }
    }

    fn compile(mut self, curves: &Curves) -> Brain {
        let (spec, mut lessons) = (self.spec, Vec::new());
        if self.check_definitions() {
            self.declare(curves);
            lessons.extend(spec.lesson.iter().filter_map(|(name, lesson)| self.syllabus(name, lesson)));
            self.main_machine();
        }
        let (in_use, reads) = (self.nodes.len(), self.checker.used.clone());
        self.check_the_unused();
        self.nodes.truncate(in_use);
        let seconds = self.spec.thinks_every.map(|seconds| self.checker.report.bounded(seconds, 0.1..=60.0));
        let mut parents = vec![None; self.nodes.len()];
        for (node, id) in self.nodes.iter().zip(0..=u16::MAX) {
            node.children.iter().for_each(|child| parents[usize::from(child.0)] = Some(NodeId(id)));
        }
        Brain {
            parents,
            fact_names: self.fact_names,
            name: self.file.name.clone(),
            tier: self.checker.tier,
            numbers: self.numbers,
            files: Vec::new(),
            warnings: Diagnostics::default(),
            interval: seconds.map(|seconds| (seconds * f64::from(TICKS_PER_SECOND)).round() as Tick),
            reads,
            lessons,
            program: self.checker.program,
            sources: self.checker.report.sources.clone(),
            nodes: self.nodes,
            fuzzy: self.fuzzy,
            memory: self.memory,
            facts: self.facts,
        }
    }

    /// Every definition that can be run, by its full name, with where it is written.
    fn definitions(&self) -> Vec<(String, Span)> {
        let spec = self.spec;
        let full = |form: &str, name: &Text| (format!("{form}.{}", normalise(name)), name.span);
        let scripts = spec.rule.iter().map(|(name, rule)| {
            rule.script.as_ref().map_or(("rules.main".to_owned(), name.span), |script| full("rules", script))
        });
        (spec.tree.keys().map(|name| full("tree", name)))
            .chain(spec.decision.keys().map(|name| full("decision", name)))
            .chain(spec.utility.keys().map(|name| full("utility", name)))
            .chain(spec.rules.keys().map(|name| full("rules", name)))
            .chain(scripts)
            .chain(spec.state.keys().map(|name| full("state", name)))
            .collect()
    }

    /// Reports what nothing runs, and checks it all the same. What is inherited may have been set aside on purpose.
    fn check_the_unused(&mut self) {
        let mut idle = Vec::new();
        for (name, span) in self.definitions() {
            if self.checker.is_too_large || self.reached.contains(&name) || !self.is_own(span) {
                continue;
            }
            self.checker.scope.state = Some(0);
            if let Some(state) = name.strip_prefix("state.") {
                self.check_unreachable(state, span);
            } else {
                idle.push((name.clone(), span));
                self.reference(&Text { value: name, span });
            }
        }
        self.check_unused_defines();
        // After an error, that may well be why nothing runs them.
        if !self.checker.report.faults.has_errors() {
            for (name, span) in idle {
                let help = format!("add `\"{name}\"` to a `run` or a `do`, or remove it");
                self.checker.report.warn(span, format!("nothing runs `{name}`"), help);
            }
        }
    }

    /// Whether something is written in the file itself, and not inherited.
    fn is_own(&self, span: Span) -> bool {
        std::sync::Arc::ptr_eq(&self.checker.report.sources.origin(span).source, &self.file.source)
    }

    fn add(&mut self, kind: Kind, children: Vec<NodeId>, span: Span) -> NodeId {
        self.nodes.push(Node { kind, children, name: String::new(), why: None, span });
        NodeId(self.nodes.len().min(u16::MAX.into()) as u16 - 1)
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[usize::from(id.0)]
    }

    /// A node that does nothing, and ends like this.
    fn constant(&mut self, status: Status, span: Span) -> NodeId {
        self.add(if status == Status::Success { Kind::Sequence } else { Kind::Selector }, Vec::new(), span)
    }

    /// Reports a fault, and gives a stand-in for the node.
    fn fault(&mut self, span: Span, message: impl AsRef<str>, help: impl AsRef<str>) -> NodeId {
        self.checker.report.error(span, message, help);
        self.constant(Status::Failure, span)
    }

    /// The author's words, made safe to print.
    fn words(&mut self, text: Option<&str>, span: Span) -> Option<String> {
        text.filter(|text| self.checker.write_out(span, text.len())).map(plain)
    }

    /// Compiles something, and tells whether it rolls dice, as written or through a define.
    fn watching_dice<T>(&mut self, compile: impl FnOnce(&mut Self) -> T) -> (T, bool) {
        let first = self.checker.program.ops.len();
        let compiled = compile(self);
        (compiled, self.checker.program.ops[first..].iter().any(Op::rolls_dice))
    }

    /// Compiles something that must take no time.
    fn instantly(&mut self, place: &'static str, compile: impl FnOnce(&mut Self) -> NodeId) -> NodeId {
        let outer = self.instant.replace(place);
        let node = compile(self);
        self.instant = outer;
        node
    }

    /// Compiles a reference such as `tree.flank`: a copy of that definition, for this place alone.
    fn reference(&mut self, written: &Text) -> NodeId {
        let (full, span) = (normalise(written), written.span);
        if !self.checker.write_out(span, written.len()) {
            return self.constant(Status::Failure, span);
        }
        if self.expanding.contains(&full) {
            return self.fault(
                span,
                format!("`{full}` runs itself: {} runs {full}", self.expanding.join(" runs ")),
                "use `repeat`, `until_fail` or a state machine for a loop",
            );
        }
        let (form, name) = full.split_once('.').unwrap_or_default();
        self.reached.insert(full.clone());
        self.expanding.push(full.clone());
        let node = match form {
            "tree" => find(&self.spec.tree, name).map(|(_, tree)| self.table(tree, tree.span)),
            "decision" => find(&self.spec.decision, name).map(|(_, tree)| self.decision(tree)),
            "utility" => find(&self.spec.utility, name).map(|(name, utility)| self.utility(name, utility)),
            "state" => find(&self.spec.state, name).map(|state| self.machine(Some(state), span)),
            "rules" => self.script(name, span),
            _ => None,
        };
        self.expanding.pop();
        let Some(node) = node else {
            if !self.checker.report.faults.is_full(Severity::Error) {
                let known: BTreeSet<String> = self.definitions().into_iter().map(|(name, _)| name).collect();
                let help = nearest_or(&full, known, format!("write it under `[{full}]`"));
                self.checker.report.error(span, format!("unknown definition `{full}`"), help);
            }
            return self.constant(Status::Failure, span);
        };
        if self.node_mut(node).name.is_empty() {
            self.node_mut(node).name = plain(&full);
        }
        node
    }
}

/// A definition by its name, in any letter case.
fn find<'a, T>(table: &'a Named<T>, name: &str) -> Option<(&'a Text, &'a T)> {
    table.get_key_value(name).or_else(|| table.iter().find(|(key, _)| normalise(key) == name))
}
