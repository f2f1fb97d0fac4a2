//! Parses an expression, by precedence climbing.
//!
//! Loosest first: `or`, `and`, `not`, comparisons and `in`, `..`, `+ -`, `* /`, then `-`, `very` and `somewhat`.
//! `a.f(b)` is another way to write `f(a, b)`, and brackets with nothing in them may be left out.

use super::token::{Token, Written, tokenise};
use crate::content::{MAX_DEPTH, Span};

/// The most dots in a row, as in `?s.weapon.rounds`. Every stretch of them has to be tried as the name of a fact.
const MAX_DOTS: usize = 8;

/// What is wrong with an expression's form.
#[derive(Debug)]
pub struct Mistake {
    pub span: Span,
    pub message: String,
    pub help: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Not,
    Minus,
    Very,
    Somewhat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Infix {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    Range,
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// An expression as written.
#[derive(Clone, Debug)]
pub struct Ast {
    pub form: Form,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Form {
    /// The flag is set for a percentage.
    Number(f32, bool),
    Text(String),
    Variable(String),
    Call(Call),
    Prefix(Prefix, Box<Ast>),
    Infix(Infix, Box<Ast>, Box<Ast>),
}

/// A name, with any arguments.
#[derive(Clone, Debug)]
pub struct Call {
    pub name: String,
    pub name_span: Span,
    pub arguments: Vec<Ast>,
    /// Whether the first argument was written before a dot.
    pub dotted: bool,
}

impl Ast {
    /// The name, if that is all there is.
    pub fn bare_name(&self) -> Option<&str> {
        match &self.form {
            Form::Call(call) if call.arguments.is_empty() => Some(&call.name),
            _ => None,
        }
    }

    fn dots(&self) -> usize {
        match &self.form {
            Form::Call(call) if call.dotted => 1 + call.arguments[0].dots(),
            _ => 0,
        }
    }

    /// The parts that are joined by `and`.
    pub fn clauses(&self) -> Vec<&Self> {
        match &self.form {
            Form::Infix(Infix::And, left, right) => [left.clauses(), right.clauses()].concat(),
            _ => vec![self],
        }
    }
}

/// Parses the value of a string.
pub fn parse(text: &str, written: Written<'_>) -> Result<Ast, Mistake> {
    let mut parser = Parser { tokens: tokenise(text, written)?, next: 0, depth: 0 };
    let ast = parser.expression(0)?;
    match parser.peek() {
        Token::End => Ok(ast),
        Token::Sign(")") => Err(parser.mistake("this bracket closes nothing", "remove it")),
        _ => Err(parser.mistake(
            "the expression should have ended before this",
            "join the parts with `and`, `or` or a sign, and put arguments in brackets",
        )),
    }
}

const COMPARISON: u8 = 4;

struct Parser {
    tokens: Vec<(Token, Span)>,
    next: usize,
    depth: usize,
}

impl Parser {
    fn peek(&self) -> &Token {
        &self.tokens[self.next].0
    }

    fn span(&self) -> Span {
        self.tokens[self.next].1
    }

    fn take(&mut self, sign: &'static str) -> bool {
        let found = *self.peek() == Token::Sign(sign);
        self.next += usize::from(found);
        found
    }

    fn keyword(&self) -> &str {
        match self.peek() {
            Token::Name(name) => name,
            Token::Sign(sign) => sign,
            _ => "",
        }
    }

    fn mistake(&self, message: &str, help: &'static str) -> Mistake {
        Mistake { span: self.span(), message: message.to_owned(), help }
    }

    fn since(&self, start: Span, form: Form) -> Ast {
        Ast { form, span: start.to(self.tokens[self.next - 1].1) }
    }

    fn infix(&self) -> Option<(Infix, u8)> {
        Some(match self.keyword() {
            "or" => (Infix::Or, 1),
            "and" => (Infix::And, 2),
            "==" => (Infix::Equal, COMPARISON),
            "!=" => (Infix::Unequal, COMPARISON),
            "<" => (Infix::Less, COMPARISON),
            "<=" => (Infix::AtMost, COMPARISON),
            ">" => (Infix::Greater, COMPARISON),
            ">=" => (Infix::AtLeast, COMPARISON),
            "in" => (Infix::In, COMPARISON),
            ".." => (Infix::Range, 5),
            "+" => (Infix::Add, 6),
            "-" => (Infix::Subtract, 6),
            "*" => (Infix::Multiply, 7),
            "/" => (Infix::Divide, 7),
            _ => return None,
        })
    }

    /// An expression whose operators all bind tighter than `floor`.
    fn expression(&mut self, floor: u8) -> Result<Ast, Mistake> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(
                self.mistake("this is past the nesting limit of 64 levels", "give its parts names in `[define]`")
            );
        }
        let start = self.span();
        let mut left = self.operand()?;
        let mut last_power = 0;
        while let Some((operator, power)) = self.infix().filter(|(_, power)| *power > floor) {
            if power == COMPARISON && last_power == COMPARISON {
                return Err(
                    self.mistake("comparisons cannot be chained", "write `x in low..high`, or join two with `and`")
                );
            }
            self.next += 1;
            let right = self.expression(power)?;
            (left, last_power) = (self.since(start, Form::Infix(operator, Box::new(left), Box::new(right))), power);
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Ast, Mistake> {
        let start = self.span();
        let prefix = match self.keyword() {
            "not" => Some((Prefix::Not, COMPARISON - 1)),
            "-" => Some((Prefix::Minus, u8::MAX)),
            "very" => Some((Prefix::Very, u8::MAX)),
            "somewhat" => Some((Prefix::Somewhat, u8::MAX)),
            _ => None,
        };
        if let Some((prefix, power)) = prefix {
            self.next += 1;
            let operand = self.expression(power)?;
            return Ok(self.since(start, Form::Prefix(prefix, Box::new(operand))));
        }
        let mut ast = self.atom()?;
        while self.take(".") {
            if ast.dots() == MAX_DOTS {
                return Err(
                    self.mistake("this is past the limit of 8 dots in a row", "name a part of it in `[define]`")
                );
            }
            let call = self.call(vec![ast])?;
            ast = self.since(start, call);
        }
        Ok(ast)
    }

    fn atom(&mut self) -> Result<Ast, Mistake> {
        let start = self.span();
        let form = match self.peek().clone() {
            Token::Number(number, is_percent) => Form::Number(number, is_percent),
            Token::Text(text) => Form::Text(text),
            Token::Variable(name) => Form::Variable(name),
            Token::Name(_) if self.infix().is_none() => {
                return self.call(Vec::new()).map(|call| self.since(start, call));
            }
            Token::Sign("(") => {
                self.next += 1;
                let inner = self.expression(0)?;
                self.close(start)?;
                return Ok(self.since(start, inner.form));
            }
            Token::End => return Err(self.mistake("the expression ends too soon", "add a name or a number here")),
            _ => return Err(self.mistake("a value is missing before this", "add a name or a number")),
        };
        self.next += 1;
        Ok(Ast { form, span: start })
    }

    fn call(&mut self, mut arguments: Vec<Ast>) -> Result<Form, Mistake> {
        let (Token::Name(name), name_span) = self.tokens[self.next].clone() else {
            return Err(self.mistake("a name must follow the dot", "write it as in `target.health`"));
        };
        self.next += 1;
        let (dotted, opening) = (!arguments.is_empty(), self.span());
        if self.take("(") && !self.take(")") {
            arguments.push(self.expression(0)?);
            while self.take(",") {
                arguments.push(self.expression(0)?);
            }
            self.close(opening)?;
        }
        Ok(Form::Call(Call { name, name_span, arguments, dotted }))
    }

    fn close(&mut self, opening: Span) -> Result<(), Mistake> {
        if self.take(")") {
            return Ok(());
        }
        match self.peek() {
            Token::End => {
                Err(Mistake { span: opening, message: "this bracket is never closed".to_owned(), help: "add `)`" })
            }
            _ => Err(self.mistake(
                "expected `,` or `)` before this",
                "put commas between arguments, and words to say in 'single quotes'",
            )),
        }
    }
}
