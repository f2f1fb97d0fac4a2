//! Type-checks expressions and compiles them. A fault is reported and checking goes on, so all of them show at once.

mod calls;
mod hoisting;
mod operators;
mod patterns;

use super::names::Names;
use super::program::{Op, OpId, Program, Register};
use super::syntax::{self, Ast, Form};
use super::token::Written;
use super::{Domain, Type, Value};
use crate::ai::Tier;
use crate::content::{MAX_DEPTH, Report, Span, Text, plain};
use crate::sim::rules::Rules;

pub use patterns::Clause;

/// The most text in one brain, with every definition written out wherever it is used. It bounds time and memory.
const MAX_TEXT: usize = 1 << 20;
/// The deepest that operations nest, which bounds the stack.
const MAX_OP_DEPTH: usize = 4 * MAX_DEPTH;

const QUOTE_IT: &str = "put words to say in 'single quotes'";

/// A compiled expression and its type.
#[derive(Clone, Copy, Debug)]
pub struct Typed {
    pub op: OpId,
    pub kind: Type,
}

/// What can be named at one place in a brain, beyond its declarations.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// The variables of enclosing `with`s, and a rule's `?variables` with their mark.
    pub locals: Vec<(String, Register, Type)>,
    /// The type of `it`, inside a query.
    pub it: Option<Type>,
    /// The type of `me`; none for a master or a trigger, who is nobody.
    pub me: Option<Type>,
    /// Inside a query: what is worked out before the first candidate, and where it is kept.
    pub hoisted: Option<Vec<(Register, OpId)>>,
    /// The node of the enclosing state.
    pub state: Option<u32>,
    /// Inside a rule's `when`: the variables first met in the clause being checked, and what each ranges over.
    pub unbound: Option<Vec<(Register, Domain)>>,
}

/// Compiles the expressions of one brain.
pub struct Checker<'a> {
    pub report: &'a mut Report,
    pub rules: &'a Rules,
    pub tier: Tier,
    pub names: Names,
    pub program: Program,
    pub scope: Scope,
    /// The queries that each query uses, to find circles.
    pub query_uses: Vec<(usize, usize)>,
    /// The query being compiled.
    pub current_query: Option<usize>,
    /// Every declared name and sense that has been used.
    pub used: std::collections::BTreeSet<String>,
    /// Whether a limit on size has been reported, after which nothing more is compiled.
    pub is_too_large: bool,
    /// The bytes written out so far.
    size: usize,
    /// The defines being written out, outermost first.
    expanding: Vec<String>,
    depth: usize,
}

impl<'a> Checker<'a> {
    pub fn new(tier: Tier, rules: &'a Rules, report: &'a mut Report) -> Self {
        let me = match tier {
            Tier::Unit => Some(Type::Soldier),
            Tier::Group => Some(Type::Group),
            Tier::Master | Tier::Referee => None,
        };
        Self {
            report,
            rules,
            tier,
            names: Names::default(),
            program: Program::default(),
            scope: Scope { me, ..Scope::default() },
            query_uses: Vec::new(),
            current_query: None,
            used: Default::default(),
            is_too_large: false,
            size: 0,
            expanding: Vec::new(),
            depth: 0,
        }
    }

    /// Parses a string from the file, and reports it if it does not parse.
    pub fn parse(&mut self, text: &Text) -> Option<Ast> {
        self.write_out(text.span, text.span.end - text.span.start).then_some(())?;
        let is_quoted = self.report.sources.text(text.span).starts_with(['"', '\'']);
        let offset = if is_quoted { self.report.inside(text) } else { text.span.start };
        let written = Written { text: self.report.sources.text(Span { start: offset, ..text.span }), offset };
        syntax::parse(text, written)
            .map_err(|mistake| self.report.error(mistake.span, mistake.message, mistake.help))
            .ok()
    }

    /// Counts bytes towards the brain's size, and returns whether there was room for them.
    pub fn write_out(&mut self, span: Span, bytes: usize) -> bool {
        self.size += bytes;
        if self.size > MAX_TEXT {
            self.refuse_as_too_large(span, "1 MiB of text");
        }
        !self.is_too_large
    }

    /// Reports the first limit on size that the brain goes past.
    pub fn refuse_as_too_large(&mut self, span: Span, limit: &str) {
        if !std::mem::replace(&mut self.is_too_large, true) {
            let message =
                format!("with each definition written out where it is used, this is past the limit of {limit}");
            self.report.error(span, message, "use fewer or smaller definitions, or use each in fewer places");
        }
    }

    /// Compiles a string from the file as an expression of a type.
    pub fn compile(&mut self, text: &Text, wanted: Type) -> Typed {
        match self.parse(text) {
            Some(ast) => self.expect(&ast, wanted),
            None => self.poison(text.span),
        }
    }

    /// Compiles an expression whose readings explain a decision.
    pub fn compile_noted(&mut self, text: &Text, wanted: Type) -> OpId {
        let typed = self.compile(text, wanted);
        self.noted(typed).op
    }

    /// Compiles an expression, and reports it if it is not of the wanted type.
    pub fn expect(&mut self, ast: &Ast, wanted: Type) -> Typed {
        let typed = self.infer(ast, wanted);
        if typed.kind.fits(wanted) {
            return typed;
        }
        let written = self.report.sources.text(ast.span).to_owned();
        let help = match (wanted, typed.kind) {
            (Type::Flag, Type::Number) => format!("compare it with something, as in `{written} > 0`"),
            (Type::Flag, _) => format!("compare it with something, as in `{written} == ...`"),
            (Type::Text, _) => QUOTE_IT.to_owned(),
            (Type::Class | Type::Word | Type::Choice(_), Type::Text) => "leave out the quotes".to_owned(),
            (Type::Number | Type::Share, found) if found.has_place() => {
                format!("ask something about it, as in `distance({written})`")
            }
            (Type::Place, Type::Number) => "write a tile as `tile(x, y)`".to_owned(),
            _ => format!("give a {wanted} here"),
        };
        self.fault(ast.span, format!("`{written}` is a {}, but this needs a {wanted}", typed.kind), help)
    }

    /// Compiles an expression. `hint` is the type that its place suggests, which gives bare words their meaning.
    fn infer(&mut self, ast: &Ast, hint: Type) -> Typed {
        if self.depth >= MAX_OP_DEPTH {
            self.refuse_as_too_large(ast.span, "256 levels in an expression");
        }
        if self.is_too_large {
            return self.poison(ast.span);
        }
        self.depth += 1;
        let first = self.program.ops.len();
        let typed = match &ast.form {
            Form::Number(number, is_percent) => self.emit(
                Op::Constant(Value::number(*number)),
                if *is_percent { Type::Share } else { Type::Number },
                ast.span,
            ),
            Form::Text(text) => self.text(text, ast.span),
            Form::Variable(name) => self.variable(name, hint, ast.span),
            Form::Call(call) => self.call(call, hint, ast),
            Form::Prefix(operator, operand) => self.prefix(*operator, operand, ast.span),
            Form::Infix(operator, left, right) => self.infix(*operator, [left, right], hint, ast.span),
        };
        self.depth -= 1;
        self.hoist(typed, first)
    }

    fn text(&mut self, text: &str, span: Span) -> Typed {
        let Ok(index) = u16::try_from(self.program.texts.len()) else {
            return self.fault(span, "this is past the limit of 65,536 texts", "remove some");
        };
        self.program.texts.push(text.split('|').map(|wording| plain(wording.trim()).into()).collect());
        self.emit(Op::Constant(Value::Text(index)), Type::Text, span)
    }

    pub fn emit(&mut self, op: Op, kind: Type, span: Span) -> Typed {
        Typed { op: self.program.push(op, kind, span), kind }
    }

    /// Makes an operand's value part of the reason, if it says something that the text does not.
    fn noted(&mut self, typed: Typed) -> Typed {
        let is_reading = match &self.program[typed.op] {
            Op::Sense(..)
            | Op::Query(..)
            | Op::Register(_)
            | Op::Shared(..)
            | Op::Fact(_)
            | Op::Field(_)
            | Op::State(..)
            | Op::As(..) => true,
            Op::Infix(..) | Op::Blend(_) | Op::If(..) => typed.kind == Type::Number,
            _ => false,
        };
        if is_reading && self.current_query.is_none() {
            self.emit(Op::Noted(typed.op), typed.kind, self.program.span(typed.op))
        } else {
            typed
        }
    }

    /// A stand-in for an expression whose fault has been reported.
    fn poison(&mut self, span: Span) -> Typed {
        self.emit(Op::Constant(Value::None), Type::Any, span)
    }

    fn fault(&mut self, span: Span, message: impl AsRef<str>, help: impl AsRef<str>) -> Typed {
        self.report.error(span, message, help);
        self.poison(span)
    }
}
