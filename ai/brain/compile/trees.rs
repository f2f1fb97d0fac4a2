//! Compiles steps: actions, behaviour trees and decision trees.

use super::{Compiler, find};
use crate::ai::brain::NodeId;
use crate::ai::brain::behaviour_tree::MOST_SHUFFLED;
use crate::ai::brain::decorator::Decorator;
use crate::ai::brain::definition::{Kind, Variable};
use crate::ai::brain::spec::{Formula, NodeSpec, Shape, Step};
use crate::ai::script::names::{Meaning, check_name, nearest_or};
use crate::ai::script::program::{OpId, Register};
use crate::ai::script::registry::{Timing, all_actions, all_senses};
use crate::ai::script::syntax::{Ast, Call, Form};
use crate::ai::script::{Status, Type, Value, Word};
use crate::content::{Lines, Located, Span, Text, did_you_mean, normalise};

const FORMS: [&str; 5] = ["state", "tree", "rules", "decision", "utility"];
const NEEDS_TIME: &str = "put it in a state's `run`, or in a rule without `each`";

impl Compiler<'_> {
    pub(super) fn step(&mut self, step: &Step) -> NodeId {
        self.nested(step.span, |compiler| match &step.value {
            Shape::Line(line) => compiler.line(&Text { value: line.clone(), span: step.span }),
            Shape::Table(table) => compiler.table(table, step.span),
            Shape::List(items) if !items.is_empty() && items.iter().all(|item| weight_of(item).is_some()) => {
                compiler.shuffled(items, Status::Failure, step.span)
            }
            Shape::List(items) => compiler.composite(Kind::Sequence, items, step.span),
        })
    }

    pub(super) fn number(&mut self, formula: &Formula) -> OpId {
        self.checker.compile(&formula.0, Type::Number).op
    }

    pub(super) fn condition(&mut self, formula: &Formula) -> OpId {
        self.checker.compile_noted(&formula.0, Type::Flag)
    }

    fn line(&mut self, line: &Text) -> NodeId {
        if normalise(line).split_once('.').is_some_and(|(form, _)| FORMS.contains(&form)) {
            return self.reference(line);
        }
        match self.checker.parse(line) {
            Some(Ast { form: Form::Call(call), span }) if call.name == "set" => self.set(&call, span),
            Some(Ast { form: Form::Call(call), span }) => self.action(&call, span),
            Some(ast) => self.misplaced_question(ast.span),
            None => self.constant(Status::Failure, line.span),
        }
    }

    fn misplaced_question(&mut self, span: Span) -> NodeId {
        self.fault(span, "this is a question, and an action belongs here", "to test it, write `{ if = \"...\" }`")
    }

    fn action(&mut self, call: &Call, span: Span) -> NodeId {
        let name = call.name.as_str();
        let Some(action) = all_actions().find(|action| action.signature.name == name) else {
            let help = match self
                .definitions()
                .into_iter()
                .find(|(full, _)| full.split_once('.').is_some_and(|(_, own)| own == name))
            {
                Some((full, _)) => format!("write `{full}`"),
                None if self.checker.names.get(name).is_some()
                    || all_senses().any(|sense| sense.signature.name == name) =>
                {
                    return self.misplaced_question(call.name_span);
                }
                None => did_you_mean(
                    name,
                    all_actions()
                        .filter(|action| action.signature.tiers.contains(&self.checker.tier))
                        .map(|action| action.signature.name)
                        .chain(["set"]),
                ),
            };
            return self.fault(call.name_span, format!("unknown action `{name}`"), help);
        };
        if let Some(place) = self.instant.filter(|_| action.timing != Timing::Instant) {
            self.checker.report.error(call.name_span, format!("`{name}` takes time, and {place} has none"), NEEDS_TIME);
        }
        let arguments = self.checker.arguments(&action.signature, call, false);
        let kept = Register(self.checker.program.registers.len() as u32);
        if action.timing == Timing::Committed {
            self.checker.program.registers.extend(arguments.iter().map(|_| Value::None));
        }
        self.add(Kind::Action(action, arguments, kept), Vec::new(), span)
    }

    fn set(&mut self, call: &Call, span: Span) -> NodeId {
        let [target, value] = &call.arguments[..] else {
            return self.fault(span, "`set` takes two arguments", "write `set(variable, value)`");
        };
        let name = target.bare_name().unwrap_or_default();
        let (variable, kind) = match self.checker.names.get(name) {
            Some(Meaning::Memory(register, kind)) => (Variable::Own(*register), *kind),
            Some(Meaning::Shared(kind)) => (Variable::Shared(Word::of(name)), *kind),
            Some(Meaning::Fact(_)) => {
                return self.fault(target.span, format!("`{name}` is a fact"), "change it with `add` and `remove`");
            }
            _ => {
                let kind =
                    Some(self.checker.expect(value, Type::Any).kind).filter(|kind| Type::DECLARABLE.contains(kind));
                let variables = self
                    .checker
                    .names
                    .all()
                    .filter(|(_, meaning)| matches!(meaning, Meaning::Memory(..) | Meaning::Shared(_)));
                let help = nearest_or(
                    name,
                    variables.map(|(name, _)| name),
                    format!("declare it under `[memory]`, as in `{name} = \"{}\"`", kind.unwrap_or(Type::Number)),
                );
                return self.fault(target.span, "this is not a variable", help);
            }
        };
        let value = self.checker.expect(value, kind).op;
        self.add(Kind::Set(variable, value, kind), Vec::new(), span)
    }

    fn composite(&mut self, kind: Kind, items: &[Step], span: Span) -> NodeId {
        if let Some(weight) = items.iter().find_map(weight_of).filter(|_| !matches!(kind, Kind::Shuffled(..))) {
            self.checker.report.error(
                weight.span(),
                "this weight counts for nothing",
                "give every item of the list a `weight`, or use `random_selector`",
            );
        }
        let children = items.iter().map(|item| self.step(item)).collect();
        self.add(kind, children, span)
    }

    fn shuffled(&mut self, items: &[Step], goes_on: Status, span: Span) -> NodeId {
        if let Some(extra) = items.get(MOST_SHUFFLED) {
            return self.fault(
                extra.span,
                format!("this is past the limit of {MOST_SHUFFLED} items in a random choice"),
                "nest one choice in another",
            );
        }
        let weights = items.iter().map(|item| weight_of(item).map(|weight| self.number(weight))).collect();
        self.composite(Kind::Shuffled(weights, goes_on), items, span)
    }

    pub(super) fn decision(&mut self, tree: &Located<NodeSpec>) -> NodeId {
        if tree.then.is_none() && tree.subject.is_none() {
            return self.fault(
                tree.span,
                "a decision needs a question",
                "give it `if`, `then` and `else`, or `match` and `case`",
            );
        }
        self.table(tree, tree.span)
    }

    /// A table is its body wrapped in its decorators. From the inside out: effects, loops, `timeout`, `semaphore`,
    /// `until`, `while`, `with`, `if`, rests, `invert` and `optional`.
    pub(super) fn table(&mut self, spec: &NodeSpec, span: Span) -> NodeId {
        if let Some(place) = self.instant.filter(|_| spec.repeat.is_some() || spec.until_fail) {
            self.checker.report.error(span, format!("a loop takes time, and {place} has none"), NEEDS_TIME);
        }
        let condition = spec.condition.as_ref().map(|condition| self.condition(condition));
        let outer_locals = self.checker.scope.locals.len();
        let variables: Vec<_> = spec.with.iter().map(|(name, value)| self.local(name, value)).collect();
        let (body, guard) = self.body(spec, condition, span);
        let decorators = [
            self.effects(&spec.add, &spec.remove),
            spec.repeat.as_ref().map(|times| Decorator::Repeat(self.number(times))),
            spec.until_fail.then_some(Decorator::UntilFail),
            spec.timeout.as_ref().map(|seconds| Decorator::Timeout(self.number(seconds))),
            spec.semaphore.as_ref().and_then(|name| self.semaphore(name)),
            spec.until.as_ref().map(|condition| Decorator::Until(self.condition(condition))),
            spec.lasting.as_ref().map(|condition| Decorator::While(self.condition(condition))),
            (!variables.is_empty()).then_some(Decorator::With(variables)),
            guard.map(Decorator::If),
        ];
        self.checker.scope.locals.truncate(outer_locals);
        let [after_running, after_failing] =
            [&spec.cooldown, &spec.retry].map(|seconds| seconds.as_ref().map(|seconds| self.number(seconds)));
        let rest = after_running.or(after_failing).map(|_| Decorator::Rest { after_running, after_failing });
        let outer = [rest, spec.invert.then_some(Decorator::Invert), spec.optional.then_some(Decorator::Optional)];

        let explained = |compiler: &mut Self, node: NodeId| {
            if let Some(why) = compiler.words(spec.why.as_deref(), span) {
                compiler.node_mut(node).why = Some(why);
            }
            node
        };
        let body = explained(self, body);
        decorators.into_iter().chain(outer).flatten().fold(body, |child, decorator| {
            let node = self.add(Kind::Decorator(decorator), vec![child], span);
            explained(self, node)
        })
    }

    /// The node that a table's decorators wrap, and its `if` unless the body has used that up.
    fn body(&mut self, spec: &NodeSpec, condition: Option<OpId>, span: Span) -> (NodeId, Option<OpId>) {
        let lists =
            [&spec.sequence, &spec.selector, &spec.random_sequence, &spec.random_selector, &spec.parallel, &spec.race];
        let steps = [&spec.action, &spec.then].map(|step| step.as_ref().map(|step| step.span));
        let mut bodies = steps
            .into_iter()
            .chain(lists.map(|list| list.as_ref().map(|list| list.span)))
            .chain([spec.subject.as_ref().map(Formula::span)])
            .flatten();
        if let Some(second) = bodies.nth(1) {
            return (self.fault(second, "this node already has a body", "put the two in a `sequence`"), None);
        }
        if let Some(stray) = spec.otherwise.as_ref().filter(|_| spec.then.is_none() && spec.subject.is_none()) {
            return (self.fault(stray.span, "this `else` has no `then`", "write `if`, `then` and `else`"), None);
        }
        if let Some(stray) = spec.case.keys().next().filter(|_| spec.subject.is_none()) {
            return (
                self.fault(
                    stray.span,
                    "this `case` has no `match`",
                    "add `match = \"...\"` with the value to branch on",
                ),
                None,
            );
        }
        let body = match (spec, condition) {
            (NodeSpec { action: Some(step), .. }, _) => self.step(step),
            (NodeSpec { sequence: Some(items), .. }, _) => self.composite(Kind::Sequence, items, span),
            (NodeSpec { selector: Some(items), .. }, _) => self.composite(Kind::Selector, items, span),
            (NodeSpec { parallel: Some(items), .. }, _) => self.composite(Kind::Parallel, items, span),
            (NodeSpec { race: Some(items), .. }, _) => self.composite(Kind::Race, items, span),
            (NodeSpec { random_sequence: Some(items), .. }, _) => self.shuffled(items, Status::Success, span),
            (NodeSpec { random_selector: Some(items), .. }, _) => self.shuffled(items, Status::Failure, span),
            (NodeSpec { subject: Some(subject), .. }, _) => self.cases(subject, spec, span),
            (NodeSpec { then: Some(then), .. }, Some(condition)) => {
                let children = [Some(then), spec.otherwise.as_ref()]
                    .into_iter()
                    .flatten()
                    .map(|branch| self.step(branch))
                    .collect::<Vec<_>>();
                // It is the branch that is chosen, so that is where the reason is looked for.
                let why = self.node_mut(children[0]).why.take().or(self.words(spec.why.as_deref(), span));
                self.node_mut(children[0]).why = why;
                return (self.add(Kind::Branch(condition), children, span), None);
            }
            (NodeSpec { then: Some(then), .. }, None) => {
                self.fault(then.span, "this `then` has no `if`", "add `if`, or write `do`")
            }
            _ if !spec.add.is_empty() || !spec.remove.is_empty() => self.constant(Status::Success, span),
            (_, Some(condition)) => {
                return (self.add(Kind::Condition(condition), Vec::new(), self.checker.program.span(condition)), None);
            }
            _ => {
                self.fault(span, "this node does nothing", "give it `do`, `if`, `sequence`, `selector` or another body")
            }
        };
        (body, condition)
    }

    fn cases(&mut self, subject: &Formula, spec: &NodeSpec, span: Span) -> NodeId {
        let kind = self.checker.compile(&subject.0, Type::Any).kind;
        let subject = self.checker.compile_noted(&subject.0, Type::Any);
        let value = |name: &Text| {
            self.checker.write_out(name.span, name.len());
            // A key has no quotes for the expression to start inside.
            let call = Call { name: normalise(name), name_span: name.span, arguments: Vec::new(), dotted: false };
            let form = name.parse().map_or(Form::Call(call), |number| Form::Number(number, false));
            self.checker.expect(&Ast { form, span: name.span }, kind).op
        };
        let cases = spec.case.keys().map(value).collect();
        let children = spec.case.values().chain(&spec.otherwise).map(|branch| self.step(branch)).collect();
        self.add(Kind::Match(subject, cases), children, span)
    }

    fn local(&mut self, name: &Text, value: &Formula) -> (Register, OpId) {
        let (value, register) = (self.checker.compile(&value.0, Type::Any), self.checker.program.allocate(Value::None));
        if self.checker.write_out(name.span, name.len()) && check_name(&normalise(name), name.span, self.checker.report)
        {
            self.checker.scope.locals.push((normalise(name), register, value.kind));
        }
        (register, value.op)
    }

    fn semaphore(&mut self, name: &Text) -> Option<Decorator> {
        let found = find(&self.spec.semaphores, &normalise(name));
        if found.is_none() {
            let declare = format!("declare it under `[semaphores]`, as in `{} = 2`", name.value);
            let help = nearest_or(name, self.spec.semaphores.keys().map(|key| normalise(key)), declare);
            self.checker.report.error(name.span, format!("unknown semaphore `{}`", name.value), help);
        }
        found.map(|(_, limit)| Decorator::Semaphore(Word::of(&normalise(name)), *limit))
    }

    pub(super) fn effects(&mut self, add: &Lines, remove: &Lines) -> Option<Decorator> {
        (!add.is_empty() || !remove.is_empty()).then(|| Decorator::Effects {
            add: add.iter().filter_map(|fact| self.checker.fact_to_add(fact)).collect(),
            remove: remove.iter().flat_map(|fact| self.checker.facts_to_remove(fact)).collect(),
        })
    }
}

fn weight_of(step: &Step) -> Option<&Formula> {
    if let Shape::Table(table) = &step.value { table.weight.as_ref() } else { None }
}
