//! Facts, `?variables`, and a rule's `when` as a list of clauses to unify.

use strum::IntoEnumIterator;

use super::{Checker, Typed};
use crate::ai::script::names::{Meaning, nearest_or};
use crate::ai::script::program::{Op, OpId, Pattern, Register, Term};
use crate::ai::script::syntax::{Ast, Form, Infix};
use crate::ai::script::{Domain, Type, Value, Word};
use crate::content::{Span, Text, did_you_mean};

/// The most clauses and variables in a rule's condition. Matching recurses once for each, so this bounds the stack.
const MAX_CLAUSES: usize = 32;

/// One step in matching a rule. Later clauses see the variables that earlier ones bound.
#[derive(Debug)]
pub enum Clause {
    /// Try each member of a domain that is not already bound to another variable.
    Each(Register, Domain),
    /// Try each fact that matches.
    Match(Pattern),
    /// Go on only if this holds.
    Test(OpId),
}

/// A call read as a path: `?s.orders.post(?p)` is `orders.post` with `?s` and `?p`.
struct Path<'a> {
    name: String,
    arguments: Vec<&'a Ast>,
}

/// Every way to read a call as a path, longest name first.
fn paths(ast: &Ast) -> Vec<Path<'_>> {
    let Form::Call(call) = &ast.form else { return Vec::new() };
    let mut found = if call.dotted { paths(&call.arguments[0]) } else { Vec::new() };
    for path in &mut found {
        path.name = format!("{}.{}", path.name, call.name);
        path.arguments.extend(&call.arguments[1..]);
    }
    found.push(Path { name: call.name.clone(), arguments: call.arguments.iter().collect() });
    found
}

impl Checker<'_> {
    /// Compiles a rule's condition, and leaves its variables in scope.
    pub fn clauses(&mut self, when: &Text) -> Vec<Clause> {
        let Some(ast) = self.parse(when) else {
            // Its variables are still known, or each use of one would be another error.
            for rest in when.split('?').skip(1).take(MAX_CLAUSES) {
                let name = rest.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default();
                self.bind(&name.to_lowercase(), Type::Any);
            }
            return Vec::new();
        };
        let mut clauses = Vec::new();
        for part in ast.clauses() {
            self.scope.unbound = Some(Vec::new());
            let clause = self.clause(part);
            let unbound = self.scope.unbound.take().unwrap_or_default();
            clauses
                .extend(unbound.into_iter().map(|(register, domain)| Clause::Each(register, domain)).chain([clause]));
        }
        if clauses.len() > MAX_CLAUSES {
            let message = format!("this is past the limit of {MAX_CLAUSES} clauses and variables in a rule");
            self.report.error(ast.span, message, "give some of the clauses a name in `[define]`");
        }
        clauses
    }

    fn clause(&mut self, ast: &Ast) -> Clause {
        if let Form::Infix(Infix::In, left, right) = &ast.form
            && let (Form::Variable(name), Some(domain)) = (&left.form, right.bare_name())
        {
            if self.bound(name).is_some() {
                self.report.error(
                    left.span,
                    format!("`?{name}` already has a value"),
                    "put this clause before its first use",
                );
            }
            let domain = self.report.variant(&Text { value: domain.to_owned(), span: right.span }, "set");
            return Clause::Each(
                self.bind(name, domain.map_or(Type::Any, Domain::kind)),
                domain.unwrap_or(Domain::Soldiers),
            );
        }
        let is_new = |argument: &&Ast| matches!(&argument.form, Form::Variable(name) if self.bound(name).is_none());
        match self
            .find_fact(ast)
            .filter(|(path, fields)| path.arguments.len() == fields.len() && path.arguments.iter().any(is_new))
        {
            Some((path, fields)) => Clause::Match(self.pattern(&path, &fields, true)),
            None => {
                let test = self.expect(ast, Type::Flag);
                Clause::Test(self.noted(test).op)
            }
        }
    }

    fn bound(&self, name: &str) -> Option<(Register, Type)> {
        self.scope
            .locals
            .iter()
            .rev()
            .find(|(local, ..)| local.strip_prefix('?') == Some(name))
            .map(|(_, register, kind)| (*register, *kind))
    }

    fn bind(&mut self, name: &str, kind: Type) -> Register {
        let register = self.program.allocate(Value::None);
        self.scope.locals.push((format!("?{name}"), register, kind));
        register
    }

    /// A variable that no clause has bound ranges over whatever its place suggests.
    pub(super) fn variable(&mut self, name: &str, hint: Type, span: Span) -> Typed {
        if let Some((register, kind)) = self.bound(name) {
            return self.emit(Op::Register(register), kind, span);
        }
        let domain = match hint {
            Type::Soldier | Type::Place | Type::Any => Some(Domain::Soldiers),
            Type::Group => Some(Domain::Groups),
            Type::Objective => Some(Domain::Objectives),
            _ => None,
        };
        let Some(domain) = domain.filter(|_| self.scope.unbound.is_some()) else {
            let known = self.scope.locals.iter().map(|(local, ..)| local).filter(|local| local.starts_with('?'));
            let help = Some(did_you_mean(&format!("?{name}"), known)).filter(|help| !help.starts_with("none"));
            let sets = Domain::iter().map(<&str>::from).collect::<Vec<_>>().join(", ");
            let help = help.unwrap_or(format!(
                "bind it in a rule's `when`, by a fact or by `?{name} in SET`, where SET is one of: {sets}"
            ));
            return self.fault(span, format!("`?{name}` has no value here"), help);
        };
        let register = self.bind(name, domain.kind());
        self.scope.unbound.iter_mut().for_each(|unbound| unbound.push((register, domain)));
        self.emit(Op::Register(register), domain.kind(), span)
    }

    fn find_fact<'t>(&self, ast: &'t Ast) -> Option<(Path<'t>, Vec<Type>)> {
        paths(ast).into_iter().find_map(|path| match self.names.get(&path.name) {
            Some(Meaning::Fact(fields)) => Some((path, fields.clone())),
            _ => None,
        })
    }

    /// A fact as an expression: whether it holds or, with its last field left out, that field.
    pub(super) fn fact_expression(&mut self, ast: &Ast) -> Option<Typed> {
        let (path, fields) = self.find_fact(ast)?;
        let pattern = self.pattern(&path, &fields, false);
        Some(match fields.len().checked_sub(path.arguments.len()) {
            Some(0) => self.emit(Op::Fact(pattern), Type::Flag, ast.span),
            Some(1) => self.emit(Op::Field(pattern), fields[fields.len() - 1], ast.span),
            _ => self.wrong_fields(&path.name, &fields, ast.span),
        })
    }

    fn pattern(&mut self, path: &Path<'_>, fields: &[Type], binds: bool) -> Pattern {
        self.used.insert(path.name.clone());
        let term = |(argument, field): (&&Ast, &Type)| match &argument.form {
            Form::Variable(name) if binds && self.bound(name).is_none() => Term::Bind(self.bind(name, *field)),
            Form::Infix(Infix::Range, low, high) => {
                Term::Within(self.expect(low, Type::Number).op, self.expect(high, Type::Number).op)
            }
            _ if argument.bare_name() == Some("_") => Term::Anything,
            _ => Term::Equal(self.expect(argument, *field).op),
        };
        Pattern { name: Word::of(&path.name), terms: path.arguments.iter().zip(fields).map(term).collect() }
    }

    fn wrong_fields(&mut self, name: &str, fields: &[Type], span: Span) -> Typed {
        let fields: Vec<String> = fields.iter().map(Type::to_string).collect();
        let usage = if fields.is_empty() { name.to_owned() } else { format!("{name}({})", fields.join(", ")) };
        self.fault(span, format!("this does not fit the fields of the fact `{name}`"), format!("write `{usage}`"))
    }

    /// Compiles a fact to add: its name, and each field with its type.
    pub fn fact_to_add(&mut self, text: &Text) -> Option<(Word, Vec<Typed>)> {
        let ast = self.parse(text)?;
        let Some((path, fields)) = self.find_fact(&ast) else { return self.unknown_fact(&ast) };
        if path.arguments.len() != fields.len() {
            self.wrong_fields(&path.name, &fields, ast.span);
            return None;
        }
        let field = |(argument, kind): (&&Ast, Type)| Typed { op: self.expect(argument, kind).op, kind };
        Some((Word::of(&path.name), path.arguments.iter().zip(fields).map(field).collect()))
    }

    /// Compiles the facts to remove. Fields left out match anything, and a name takes those nested under it along.
    pub fn facts_to_remove(&mut self, text: &Text) -> Vec<Pattern> {
        let Some(ast) = self.parse(text) else { return Vec::new() };
        for path in paths(&ast) {
            let is_under =
                |name: &str| name.strip_prefix(&path.name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
            let fields_of = |(name, meaning): (&str, &Meaning)| match meaning {
                Meaning::Fact(fields) if is_under(name) && fields.len() >= path.arguments.len() => {
                    Some((name.to_owned(), fields.clone()))
                }
                _ => None,
            };
            let facts: Vec<(String, Vec<Type>)> = self.names.all().filter_map(fields_of).collect();
            if !facts.is_empty() {
                self.write_out(ast.span, facts.len() * text.len());
                let pattern = |(name, fields): (String, Vec<Type>)| {
                    self.pattern(&Path { name, arguments: path.arguments.clone() }, &fields, false)
                };
                return facts.into_iter().map(pattern).collect();
            }
        }
        self.unknown_fact(&ast).unwrap_or_default()
    }

    fn unknown_fact<T>(&mut self, ast: &Ast) -> Option<T> {
        let name = paths(ast).into_iter().next().map_or(String::new(), |path| path.name);
        let facts = self.names.all().filter(|(_, meaning)| matches!(meaning, Meaning::Fact(_))).map(|(name, _)| name);
        let help = nearest_or(
            &name,
            facts,
            format!("declare it under `[facts]`, as `{name} = false` or with the types of its fields"),
        );
        self.report.error(ast.span, format!("unknown fact `{name}`"), help);
        None
    }
}
