//! Resolves a name: a word, a local, a declaration, one of the language's own forms, or a sense.

use strum::IntoEnumIterator;

use super::operators::common_type;
use super::{Checker, QUOTE_IT, Typed};
use crate::ai::Tier;
use crate::ai::script::names::{KEYWORDS, Meaning, nearest_or};
use crate::ai::script::program::{Op, OpId, StateFact, Summary};
use crate::ai::script::registry::{MAX_ARGUMENTS, Signature, all_actions, all_senses};
use crate::ai::script::syntax::{Ast, Call, Form};
use crate::ai::script::{Domain, Type, Value, Vocabulary, Word};
use crate::content::{Severity, Span, did_you_mean};
use crate::sim::rules::GearKind;

const SUMMARIES: [(&str, Summary); 3] =
    [("count", Summary::Count), ("score", Summary::Score), ("total", Summary::Total)];
const STATE_FACTS: [(&str, StateFact); 4] = [
    ("time_in_state", StateFact::Age),
    ("finished", StateFact::Finished),
    ("succeeded", StateFact::Succeeded),
    ("failed", StateFact::Failed),
];

fn look_up<T: Copy>(table: &[(&str, T)], name: &str) -> Option<T> {
    table.iter().find(|(known, _)| *known == name).map(|(_, value)| *value)
}

fn is_set(name: &str) -> bool {
    Domain::iter().any(|set| <&str>::from(set) == name)
}

fn query_over(set: &str) -> String {
    format!("add a `[query.NAME]` with `among = \"{set}\"`, and use its name here")
}

impl Checker<'_> {
    /// Whether a name means something without a type to say what kind of word it is.
    pub(super) fn is_known(&self, name: &str) -> bool {
        let is_own = self.names.get(name).is_some() || self.scope.locals.iter().any(|(local, ..)| local == name);
        is_own || !self.names.is_word(name) && self.known_names().any(|known| known == name)
    }

    /// Whether a name is that of a variable which holds this type, and so hides a word or a class of the same name.
    fn is_variable_of(&self, name: &str, wanted: Type) -> bool {
        match (self.scope.locals.iter().rfind(|(local, ..)| local == name), self.names.get(name)) {
            (Some((.., kind)), _) | (_, Some(Meaning::Memory(_, kind) | Meaning::Shared(kind))) => *kind == wanted,
            _ => false,
        }
    }

    /// Whether a sense is hidden only by a brain that extends the one in which it is used, and so is not hidden here.
    fn is_hidden_only_later(&self, name: &str, used_at: Span) -> bool {
        self.is_declared_later(name, used_at) && all_senses().any(|sense| sense.signature.name == name)
    }

    fn is_declared_later(&self, name: &str, used_at: Span) -> bool {
        self.names.place(name).is_some_and(|declared| self.report.sources.is_in_earlier_file(used_at, declared))
    }

    fn known_names(&self) -> impl Iterator<Item = &str> {
        let builtin =
            KEYWORDS.into_iter().chain(SUMMARIES.map(|(name, _)| name)).chain(STATE_FACTS.map(|(name, _)| name));
        let senses = all_senses().map(|sense| sense.signature.name);
        self.scope
            .locals
            .iter()
            .map(|(name, ..)| name.as_str())
            .chain(self.names.all().map(|(name, _)| name))
            .chain(senses.chain(builtin).map(|name| -> &str { name }))
    }

    pub(super) fn call(&mut self, call: &Call, hint: Type, ast: &Ast) -> Typed {
        let (name, span) = (call.name.as_str(), ast.span);
        let constants = if call.arguments.is_empty() { self.names.constants(hint, self.rules) } else { Vec::new() };
        if let Some((_, value)) = constants.iter().find(|(word, _)| word == name && !self.is_variable_of(name, hint)) {
            self.warn_if_shadowing(name, hint, call.name_span);
            return self.emit(Op::Constant(*value), hint, span);
        }
        if let Some(&(_, register, kind)) =
            self.scope.locals.iter().rev().find(|(local, ..)| local == name && call.arguments.is_empty())
        {
            return self.emit(Op::Register(register), kind, span);
        }
        let is_own = !self.is_hidden_only_later(name, span);
        if let Some(fact) = is_own.then(|| self.fact_expression(ast)).flatten() {
            return fact;
        }
        let is_first_use = self.used.insert(name.to_owned());
        if let Some(meaning) = self.names.get(name).filter(|_| is_own).cloned() {
            return self.declared(call, meaning, hint, span);
        }
        if let Some(typed) = self.special_form(call, hint, span) {
            return typed;
        }
        if let Some(sense) = all_senses().find(|sense| sense.signature.name == name) {
            let arguments = self.arguments(&sense.signature, call, true);
            return self.emit(Op::Sense(sense, arguments.into_iter().take(MAX_ARGUMENTS).collect()), sense.gives, span);
        }
        self.report_unknown(call, hint, &constants, is_first_use);
        self.poison(span)
    }

    /// Warns where a word or a class is taken in place of a define or a fact of the same name.
    fn warn_if_shadowing(&mut self, name: &str, wanted: Type, span: Span) {
        let shadowed = match self.names.get(name) {
            // In `sniper = "class == sniper"`, only the class can be meant.
            Some(Meaning::Define(_)) if !self.expanding.iter().any(|outer| outer == name) => "define",
            Some(Meaning::Fact(fields)) if fields[..] == [wanted] => "fact",
            _ => return,
        };
        if !self.is_declared_later(name, span) {
            let message = format!("here `{name}` is the {wanted}, and not the {shadowed} of that name");
            self.report.warn(span, message, format!("rename the {shadowed}"));
        }
    }

    /// Reports a name that means nothing, with the likeliest cause. `constants` are the words that its place allows.
    fn report_unknown(&mut self, call: &Call, hint: Type, constants: &[(String, Value)], is_first_use: bool) {
        let (name, words) = (call.name.as_str(), constants.iter().map(|(word, _)| word));
        if hint == Type::Word {
            let help = nearest_or(name, words, format!("declare it at the top, with `words = [\"{name}\"]`"));
            self.report.error(call.name_span, format!("unknown word `{name}`"), help);
        } else if hint == Type::Choice(Vocabulary::Gear) && !constants.is_empty() {
            let help = match self
                .rules
                .classes()
                .flat_map(|(_, class)| GearKind::iter().filter_map(|kind| class.gear(kind)))
                .find(|piece| piece.name == name)
            {
                Some(piece) => {
                    format!("`{name}` is a piece of gear in the rules; a brain names its kind, `{}`", piece.kind)
                }
                None => did_you_mean(name, words),
            };
            self.report.error(call.name_span, format!("unknown kind of gear `{name}`"), help);
        } else if !constants.is_empty() {
            self.report.unknown(call.name_span, &hint.to_string(), name, words);
        } else if all_actions().any(|action| action.signature.name == name) {
            self.report.error(
                call.name_span,
                format!("`{name}` is an action, and this is a question"),
                "actions go in `do`, `run` and `then`",
            );
        } else if hint == Type::Text {
            self.report.error(call.name_span, format!("unknown name `{name}`"), QUOTE_IT);
        } else if is_set(name) {
            self.report.error(call.name_span, format!("`{name}` is a set, and not a value"), query_over(name));
        } else if is_first_use && !self.report.faults.is_full(Severity::Error) {
            let advice = "the senses are listed in the reference; a name of your own goes in `[define]`, `[memory]` or `[facts]`";
            let help =
                nearest_or(name, self.known_names().filter(|known| !KEYWORDS.contains(known)), advice.to_owned());
            self.report.error(call.name_span, format!("unknown name `{name}`"), help);
        }
    }

    /// Compiles a call's arguments against a signature. A sense's subject may be left out.
    pub fn arguments(&mut self, signature: &Signature, call: &Call, is_sense: bool) -> Vec<OpId> {
        self.check_tier(signature, call.name_span);
        let mut parameters = signature.parameters;
        let required = parameters.iter().filter(|parameter| !parameter.optional).count();
        let mut arguments = Vec::new();
        if is_sense && call.arguments.len() + 1 == required && parameters[0].subject && !call.dotted {
            arguments.push(self.me(call.name_span).op);
            parameters = &parameters[1..];
        } else if !(required..=parameters.len()).contains(&call.arguments.len()) {
            let amount = if call.arguments.len() < required { "few" } else { "many" };
            self.report.error(
                call.name_span,
                format!("too {amount} arguments for `{}`", signature.name),
                format!("write `{}`", signature.usage(is_sense)),
            );
            return arguments;
        }
        arguments.extend(
            call.arguments.iter().zip(parameters).map(|(argument, parameter)| self.expect(argument, parameter.kind).op),
        );
        arguments
    }

    fn check_tier(&mut self, signature: &Signature, span: Span) {
        if signature.tiers == [Tier::Referee] && self.tier != Tier::Referee {
            let message = format!("`{}` reaches the real world, which no side may do", signature.name);
            self.report.error(span, message, "use it in a level's triggers");
        } else if !signature.tiers.contains(&self.tier) {
            let tiers: Vec<String> = signature.tiers.iter().map(Tier::to_string).collect();
            let help = format!("use it in a brain with `tier = \"{}\"`", tiers.join("\"` or `\""));
            self.report.error(span, format!("a {} cannot use `{}`", self.tier, signature.name), help);
        }
    }

    fn me(&mut self, span: Span) -> Typed {
        match self.scope.me {
            Some(kind) => self.emit(Op::Me, kind, span),
            None => self.fault(
                span,
                format!("a {} is not on the map, so this must say whom it is about", self.tier),
                "name a soldier, a group or a place, as in `?s.health`",
            ),
        }
    }

    fn declared(&mut self, call: &Call, meaning: Meaning, hint: Type, span: Span) -> Typed {
        let takes_subject = matches!(meaning, Meaning::Define(_) | Meaning::Query(..));
        if call.arguments.len() > usize::from(takes_subject) {
            let help = if takes_subject { "give at most one: whom it is asked for" } else { "write it on its own" };
            return self.fault(call.name_span, format!("too many arguments for `{}`", call.name), help);
        }
        match meaning {
            Meaning::Fixed(register, kind) | Meaning::Memory(register, kind) => {
                self.emit(Op::Register(register), kind, span)
            }
            Meaning::Shared(kind) => self.emit(Op::Shared(Word::of(&call.name), kind.blank()), kind, span),
            Meaning::Query(index, kind) => self.query(call, index, (Summary::Best, kind), span),
            Meaning::Define(Some(_)) if self.expanding.contains(&call.name) => {
                let message = format!(
                    "`{}` is defined by itself: {} uses {}",
                    call.name,
                    self.expanding.join(" uses "),
                    call.name
                );
                self.fault(call.name_span, message, "break the circle")
            }
            Meaning::Define(Some(body)) => self.for_subject(call, span, |checker| {
                checker.write_out(span, body.span.end - body.span.start);
                checker.expanding.push(call.name.clone());
                let typed = checker.infer(&body, hint);
                checker.expanding.pop();
                typed
            }),
            Meaning::Define(None) | Meaning::Fact(_) => self.poison(span),
        }
    }

    fn query(&mut self, call: &Call, index: usize, (summary, kind): (Summary, Type), span: Span) -> Typed {
        self.query_uses.extend(self.current_query.map(|user| (user, index)));
        self.for_subject(call, span, |checker| checker.emit(Op::Query(index, summary), kind, span))
    }

    /// `?mate.wounded` asks a define or a query as if `?mate` were asking.
    fn for_subject(&mut self, call: &Call, span: Span, body: impl FnOnce(&mut Self) -> Typed) -> Typed {
        let Some(subject) = call.arguments.first() else { return body(self) };
        let subject = self.expect(subject, Type::Place);
        let asker = self.scope.me.replace(subject.kind);
        // In here even `me` may vary between a query's candidates.
        let hoisted = self.scope.hoisted.take();
        let inner = body(self);
        (self.scope.me, self.scope.hoisted) = (asker, hoisted);
        self.emit(Op::As(subject.op, inner.op), inner.kind, span)
    }

    fn special_form(&mut self, call: &Call, hint: Type, span: Span) -> Option<Typed> {
        Some(match (call.name.as_str(), &call.arguments[..]) {
            ("true" | "false", []) => self.emit(Op::Constant(Value::Flag(call.name == "true")), Type::Flag, span),
            ("none", []) => self.emit(Op::Constant(Value::None), Type::Any, span),
            ("me", []) => self.me(span),
            ("it", []) => match self.scope.it {
                Some(kind) => self.emit(Op::It, kind, span),
                None => {
                    self.fault(span, "`it` is the candidate in a query, and this is not a query", "name what you mean")
                }
            },
            ("if", [condition, then, otherwise]) => {
                let condition = self.expect(condition, Type::Flag);
                let then = self.infer(then, hint);
                let otherwise = self.infer(otherwise, if hint == Type::Any { then.kind } else { hint });
                match common_type(then.kind, otherwise.kind) {
                    Some(kind) => self.emit(Op::If(condition.op, then.op, otherwise.op), kind, span),
                    None => self.fault(
                        span,
                        format!("one answer is a {}, and the other a {}", then.kind, otherwise.kind),
                        "make them alike",
                    ),
                }
            }
            ("if", _) => self.fault(span, "`if` takes three arguments", "write `if(condition, then, otherwise)`"),
            ("blend", pairs) if !pairs.is_empty() && pairs.len().is_multiple_of(2) => {
                let outputs = pairs
                    .chunks(2)
                    .map(|pair| (self.expect(&pair[0], Type::Share).op, self.expect(&pair[1], Type::Number).op))
                    .collect();
                self.emit(Op::Blend(outputs), Type::Number, span)
            }
            ("blend", _) => {
                self.fault(span, "`blend` takes pairs", "write `blend(degree, output, degree, output, ...)`")
            }
            (name, arguments) => match (look_up(&SUMMARIES, name), look_up(&STATE_FACTS, name), self.scope.state) {
                (Some(summary), ..) => self.summary(summary, arguments, span),
                (_, Some(wanted), Some(state)) if arguments.is_empty() => self.emit(
                    Op::State(state, wanted),
                    if wanted == StateFact::Age { Type::Number } else { Type::Flag },
                    span,
                ),
                (_, Some(_), _) => self.fault(
                    span,
                    format!("`{name}` is about the state that it is written in"),
                    "use it on its own, inside a `[state.NAME]`",
                ),
                _ => return None,
            },
        })
    }

    fn summary(&mut self, summary: Summary, arguments: &[Ast], span: Span) -> Typed {
        if let [Ast { form: Form::Call(inner), .. }] = arguments
            && let Some(Meaning::Query(index, _)) =
                self.names.get(&inner.name).filter(|_| inner.arguments.len() <= 1).cloned()
        {
            self.used.insert(inner.name.clone());
            return self.query(inner, index, (summary, Type::Number), span);
        }
        let queries: Vec<&str> = self
            .names
            .all()
            .filter(|(_, meaning)| matches!(meaning, Meaning::Query(..)))
            .map(|(name, _)| name)
            .collect();
        let written = arguments.first().and_then(Ast::bare_name).unwrap_or_default();
        let help = if is_set(written) { query_over(written) } else { did_you_mean(written, queries) };
        self.fault(span, "this needs the name of a `[query.NAME]`", help)
    }
}
