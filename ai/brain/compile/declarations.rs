//! The names that a brain declares: numbers, variables, facts, defines, fuzzy states and queries.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::Compiler;
use crate::ai::Task;
use crate::ai::brain::Number;
use crate::ai::brain::fuzzy::Fuzzy;
use crate::ai::brain::spec::{FactSpecs, QuerySpec, Shape, TunableSpec};
use crate::ai::script::check::Scope;
use crate::ai::script::names::{Meaning, check_name};
use crate::ai::script::program::{Op, Query};
use crate::ai::script::query::KEEP_REGISTERS;
use crate::ai::script::{Domain, MAX_FIELDS, Type, Value, Word};
use crate::ai::skill::Curves;
use crate::content::{Located, Text, normalise};

impl Compiler<'_> {
    /// Declares every name first, so that the order in the file does not matter, and then compiles what needs it.
    pub(super) fn declare(&mut self, curves: &Curves) {
        let spec = self.spec;
        let own_words: Vec<String> = spec
            .words
            .iter()
            .filter(|word| check_name(&normalise(word), word.span, self.checker.report))
            .map(|word| normalise(word))
            .collect();
        for word in Task::VERBS
            .into_iter()
            .chain(curves.blunders().map(|kind| kind.name.as_str()))
            .chain(own_words.iter().map(String::as_str))
        {
            self.checker.names.add_word(word);
            self.checker.program.words.push((Word::of(word), word.to_owned()));
        }
        spec.numbers.iter().for_each(|(name, number)| self.declare_number(name, number));
        for (name, kind) in &spec.memory {
            let kind = self.type_named(name, &kind.0);
            let register = self.checker.program.allocate(kind.blank());
            self.memory.push((normalise(name), register, kind));
            self.name(name, Meaning::Memory(register, kind));
        }
        for (name, kind) in &spec.shared {
            let kind = self.type_named(name, &kind.0);
            self.name(name, Meaning::Shared(kind));
        }
        self.declare_facts(&spec.facts, "");
        for (name, formula) in &spec.define {
            let body = self.checker.parse(&formula.0).map(Rc::new);
            self.name(name, Meaning::Define(body));
        }
        let degrees: Vec<_> = spec.fuzzy.keys().map(|_| self.checker.program.allocate(Value::Number(0.0))).collect();
        spec.fuzzy
            .keys()
            .zip(&degrees)
            .for_each(|(name, register)| self.name(name, Meaning::Fixed(*register, Type::Share)));
        let domains: Vec<Option<Domain>> =
            spec.query.values().map(|query| self.checker.report.variant(&query.among, "set")).collect();
        for (index, (name, domain)) in spec.query.keys().zip(&domains).enumerate() {
            self.name(name, Meaning::Query(index, domain.map_or(Type::Any, Domain::kind)));
        }
        for name in curves.trait_names().filter(|name| self.checker.names.get(name).is_none()).collect::<Vec<_>>() {
            let register = self.checker.program.allocate(Value::Number(0.0));
            self.checker.names.provide(name, Meaning::Fixed(register, Type::Number));
            self.numbers.push(Number { name: name.to_owned(), range: None, is_trait: true, register });
        }

        for ((name, fuzzy), register) in spec.fuzzy.iter().zip(degrees) {
            let degree = self.checker.compile(&fuzzy.degree.0, Type::Share).op;
            let rate = fuzzy.rate.map_or(f32::MAX, |rate| self.checker.report.bounded(rate, 0.001..=1000.0));
            self.fuzzy.push(Fuzzy { name: crate::content::plain(&normalise(name)), register, degree, rate });
        }
        spec.query.iter().zip(domains).for_each(|((name, query), domain)| self.query(name, query, domain));
        self.check_query_circles();
    }

    /// Checks the defines that nothing has used, as long as they do not depend on where they are used.
    pub(super) fn check_unused_defines(&mut self) {
        for (name, formula) in &self.spec.define {
            if !self.checker.is_too_large
                && !self.checker.used.contains(&normalise(name))
                && !formula.0.contains('?')
                && self.is_own(formula.span())
            {
                self.checker.scope =
                    Scope { it: Some(Type::Any), me: Some(Type::Any), state: Some(0), ..Scope::default() };
                self.checker.compile(&formula.0, Type::Any);
            }
        }
    }

    fn name(&mut self, name: &Text, meaning: Meaning) {
        self.checker.names.declare(name, meaning, self.checker.report);
    }

    fn type_named(&mut self, owner: &Text, name: &Text) -> Type {
        let is_a_type = Type::DECLARABLE.iter().any(|kind| kind.to_string() == normalise(name));
        if !is_a_type && self.is_stray_top_key(owner) {
            return Type::Any;
        }
        self.checker
            .report
            .choose(name, "type", Type::DECLARABLE.map(|kind| (kind.to_string(), kind)))
            .unwrap_or(Type::Any)
    }

    /// Reports a key that was meant for the top of the file, and that TOML has put in the table above it.
    fn is_stray_top_key(&mut self, key: &Text) -> bool {
        let is_stray = ["extends", "drop", "description", "tier", "run", "start", "words"].contains(&key.as_str());
        if is_stray {
            let message = format!("here `{}` belongs to the table above it", key.value);
            self.checker.report.error(key.span, message, "move it above the first `[table]`");
        }
        is_stray
    }

    fn declare_number(&mut self, name: &Text, number: &Located<Shape<TunableSpec>>) {
        let (value, range) = match &number.value {
            Shape::Table(tunable) => (
                Some(self.checker.report.bounded(tunable.value, tunable.min..=tunable.max)),
                Some((tunable.min, tunable.max)),
            ),
            Shape::Line(text) => (text.parse().ok(), None),
            Shape::List(_) => (None, None),
        };
        if value.is_none() && !self.is_stray_top_key(name) {
            let help = "write a number, or `{ value = 2, min = 1, max = 3 }` for one that training may tune; an expression goes in `[define]`";
            self.checker.report.error(number.span, "this is not a number", help);
        }
        let register = self.checker.program.allocate(Value::number(value.unwrap_or_default()));
        self.numbers.push(Number { name: normalise(name), range, is_trait: false, register });
        self.name(name, Meaning::Fixed(register, Type::Number));
    }

    fn declare_facts(&mut self, facts: &FactSpecs, prefix: &str) {
        for (name, fact) in &facts.0 {
            let name = Text { value: format!("{prefix}{}", normalise(name)), span: name.span };
            let (fields, holds) = match &fact.value {
                Shape::Table(nested) => {
                    self.declare_facts(nested, &format!("{}.", name.value));
                    continue;
                }
                Shape::Line(flag) if flag == "true" || flag == "false" => (Vec::new(), flag == "true"),
                _ => {
                    let written = Shape::items(fact)
                        .iter()
                        .map(|field| Shape::line(field).unwrap_or(Text { value: String::new(), span: field.span }));
                    (written.map(|field| self.type_named(&name, &field)).collect(), false)
                }
            };
            if fields.len() > MAX_FIELDS {
                self.checker.report.error(
                    fact.span,
                    format!("this is past the limit of {MAX_FIELDS} fields in a fact"),
                    "split it into nested facts",
                );
            }
            self.fact_names.push(name.value.clone());
            self.facts.push((Word::of(&name), fields.clone(), holds));
            self.name(&name, Meaning::Fact(fields));
        }
    }

    fn query(&mut self, name: &Text, spec: &QuerySpec, domain: Option<Domain>) {
        let checker = &mut self.checker;
        // Anyone may be asked for, as in `?mate.cover_nearby`.
        let outer = std::mem::replace(&mut checker.scope, Scope { me: Some(Type::Any), ..Scope::default() });
        checker.current_query = Some(checker.program.queries.len());
        let around = match &spec.around {
            Some(around) => checker.compile(&around.0, Type::Place).op,
            None => checker.emit(Op::Me, Type::Any, name.span).op,
        };
        let [radius, nearest, caution] = [&spec.radius, &spec.nearest, &spec.caution]
            .map(|number| number.as_ref().map(|number| checker.compile(&number.0, Type::Number).op));
        if let Some(caution) = spec.caution.as_ref().filter(|_| domain.is_some_and(|domain| !domain.is_walked())) {
            checker.report.error(
                caution.span(),
                "`caution` has no meaning for this set",
                "it is for `tiles` and `cover`",
            );
        }
        checker.scope.it = Some(domain.map_or(Type::Any, Domain::kind));
        checker.scope.hoisted = Some(Vec::new());
        let filter = spec.filter.as_ref().map(|filter| checker.compile(&filter.0, Type::Flag).op);
        let hoisted_for_filter = checker.scope.hoisted.as_ref().map_or(0, Vec::len);
        let score: Vec<_> = spec.score.iter().map(|term| checker.compile(term, Type::Number).op).collect();
        let sum = checker.emit(Op::Sum(score.clone().into()), Type::Number, name.span).op;
        let hoisted = checker.scope.hoisted.take().unwrap_or_default();
        let keep = spec.keep.map(|seconds| {
            let first = checker.program.allocate(Value::None);
            checker.program.registers.extend([Value::None; KEEP_REGISTERS - 1]);
            (seconds.ticks(), first)
        });
        let among = domain.unwrap_or(Domain::Friends);
        checker.program.queries.push(Query {
            name: normalise(name),
            span: name.span,
            among,
            around,
            radius,
            nearest,
            caution,
            filter,
            score,
            sum,
            hoisted,
            hoisted_for_filter,
            keep,
        });
        (checker.scope, checker.current_query) = (outer, None);
    }

    /// Finds the queries that use themselves, or others nested too deeply, by peeling off those that use nothing.
    fn check_query_circles(&mut self) {
        const DEEPEST: usize = 8;
        let mut uses = std::mem::take(&mut self.checker.query_uses);
        for _ in 0..DEEPEST {
            let users: BTreeSet<usize> = uses.iter().map(|(user, _)| *user).collect();
            uses.retain(|(_, used)| users.contains(used));
        }
        if let Some((_, used)) = uses.first() {
            let query = &self.checker.program.queries[*used];
            let message =
                format!("the query `{}` leads round in a circle, or through more than {DEEPEST} others", query.name);
            self.checker.report.error(query.span, message, "a query cannot use itself, even through another");
        }
    }
}
