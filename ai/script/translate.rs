//! What each operation means: its translation into [`Code`].

use super::code::{Code, bounded, zero_if_none};
use super::program::{Op, OpId, Program, StateFact};
use super::syntax::{Infix, Prefix};
use super::{Status, Type, Value};

/// Translates one expression.
pub(super) struct Translator<'a> {
    pub program: &'a Program,
    /// Whether the code keeps what it reads as reasons. If not, that costs nothing at all.
    pub is_explaining: bool,
    /// The calls made so far: the most work that the code can do, apart from what senses and queries count themselves.
    pub size: u32,
}

impl Translator<'_> {
    pub fn code(&mut self, id: OpId) -> Code {
        let op = &self.program[id];
        self.size += u32::from(!matches!(op, Op::Constant(_) | Op::Register(_) | Op::Me | Op::It | Op::Noted(_)));
        match *op {
            Op::Constant(value) => Code::Constant(value),
            Op::Register(register) => Code::Register(register),
            Op::Me => Code::Me,
            Op::It => Code::It,
            Op::Shared(name, blank) => Code::thing(move |cx| cx.command.board(cx.adu).get(name).unwrap_or(blank)),
            Op::Sense(sense, ref arguments) => (sense.bind)(&mut arguments.iter().map(|argument| self.code(*argument))),
            Op::Query(query, summary) => Code::thing(move |cx| cx.answer(query, summary)),
            Op::As(subject, inner) => ask_as(self.code(subject), self.code(inner)),
            Op::Fact(ref pattern) => {
                let pattern = pattern.clone();
                Code::flag(move |cx| cx.find_fact(&pattern, 0).is_some())
            }
            Op::Field(ref pattern) => {
                let (pattern, field) = (pattern.clone(), pattern.terms.len());
                Code::thing(move |cx| cx.find_fact(&pattern, 0).map_or(Value::None, |(_, fact)| fact.fields[field]))
            }
            Op::All(left, right) => {
                let (left, right) = (self.code(left), self.code(right));
                Code::flag(move |cx| left.holds(cx) && right.holds(cx))
            }
            Op::Either(left, right) => either(self.code(left), self.code(right)),
            Op::Not(operand) => {
                let operand = self.code(operand);
                Code::flag(move |cx| !operand.holds(cx))
            }
            Op::Infix(operator, left, right) => combine(operator, self.code(left), self.code(right)),
            Op::Prefix(operator, operand) => modify(operator, self.code(operand)),
            Op::Within(value, low, high) => {
                let (value, low, high) = (self.code(value), self.code(low), self.code(high));
                Code::flag(move |cx| {
                    let number = value.amount(cx);
                    (low.amount(cx)..=high.amount(cx)).contains(&number)
                })
            }
            Op::If(condition, then, otherwise) => {
                let (condition, then, otherwise) = (self.code(condition), self.code(then), self.code(otherwise));
                if matches!(self.program.kind(id), Type::Number | Type::Share) {
                    Code::number(move |cx| if condition.holds(cx) { &then } else { &otherwise }.amount(cx))
                } else {
                    Code::thing(move |cx| if condition.holds(cx) { &then } else { &otherwise }.value(cx))
                }
            }
            Op::Sum(ref terms) => {
                let terms: Vec<Code> = terms.iter().map(|term| self.code(*term)).collect();
                Code::number(move |cx| terms.iter().fold(0.0, |sum, term| sum + zero_if_none(term.amount(cx))))
            }
            Op::Blend(ref outputs) => {
                blend(outputs.iter().map(|(degree, output)| (self.code(*degree), self.code(*output))).collect())
            }
            Op::State(node, wanted) => state_fact(node as usize, wanted),
            Op::Noted(inner) if self.is_explaining => {
                let code = self.code(inner);
                Code::thing(move |cx| {
                    let value = code.value(cx);
                    let _ = cx.readings.try_push((inner, value));
                    value
                })
            }
            Op::Noted(inner) => self.code(inner),
        }
    }
}

fn ask_as(subject: Code, inner: Code) -> Code {
    Code::thing(move |cx| {
        let subject = subject.value(cx);
        let asker = std::mem::replace(&mut cx.me, subject);
        let value = if subject == Value::None { Value::None } else { inner.value(cx) };
        cx.me = asker;
        value
    })
}

fn either(left: Code, right: Code) -> Code {
    match (left, right) {
        (Code::Flag(left), Code::Flag(right)) => Code::flag(move |cx| left(cx) || right(cx)),
        (left, right) => {
            Code::thing(move |cx| Some(left.value(cx)).filter(|value| value.holds()).unwrap_or_else(|| right.value(cx)))
        }
    }
}

fn combine(operator: Infix, a: Code, b: Code) -> Code {
    match operator {
        Infix::Equal | Infix::Unequal => {
            let wanted = operator == Infix::Equal;
            match b {
                // Nearly every equality is of this kind, as in `task == engage`.
                Code::Constant(word @ Value::Word(_)) => Code::flag(move |cx| (a.value(cx) == word) == wanted),
                b => Code::flag(move |cx| {
                    let (a, b) = (a.value(cx), b.value(cx));
                    cx.are_equal(a, b) == wanted
                }),
            }
        }
        Infix::Less => Code::flag(move |cx| a.amount(cx) < b.amount(cx)),
        Infix::AtMost => Code::flag(move |cx| a.amount(cx) <= b.amount(cx)),
        Infix::Greater => Code::flag(move |cx| a.amount(cx) > b.amount(cx)),
        Infix::AtLeast => Code::flag(move |cx| a.amount(cx) >= b.amount(cx)),
        Infix::Add => Code::number(move |cx| bounded(a.amount(cx) + b.amount(cx))),
        Infix::Subtract => Code::number(move |cx| bounded(a.amount(cx) - b.amount(cx))),
        Infix::Multiply => Code::number(move |cx| bounded(a.amount(cx) * b.amount(cx))),
        Infix::Divide => Code::number(move |cx| {
            let (a, b) = (a.amount(cx), b.amount(cx));
            if b == 0.0 && !a.is_nan() { 0.0 } else { bounded(a / b) }
        }),
        Infix::And => Code::number(move |cx| a.degree(cx).min(b.degree(cx))),
        Infix::Or => Code::number(move |cx| a.degree(cx).max(b.degree(cx))),
        Infix::In | Infix::Range => unreachable!("ranges compile to `Op::Within`"),
    }
}

fn modify(operator: Prefix, operand: Code) -> Code {
    match (operator, operand) {
        (Prefix::Minus, Code::Constant(Value::Number(number))) => Code::Constant(Value::Number(-number)),
        (Prefix::Minus, operand) => Code::number(move |cx| -operand.amount(cx)),
        (Prefix::Not, operand) => Code::number(move |cx| 1.0 - operand.degree(cx)),
        (Prefix::Very, operand) => Code::number(move |cx| {
            let degree = operand.degree(cx);
            degree * degree
        }),
        (Prefix::Somewhat, operand) => Code::number(move |cx| operand.degree(cx).sqrt()),
    }
}

fn blend(outputs: Vec<(Code, Code)>) -> Code {
    Code::number(move |cx| {
        let (weight, sum) = outputs.iter().fold((0.0, 0.0), |(weight, sum), (degree, output)| {
            let degree = degree.degree(cx);
            (weight + degree, sum + degree * zero_if_none(output.amount(cx)))
        });
        bounded(zero_if_none(sum / weight))
    })
}

fn state_fact(node: usize, wanted: StateFact) -> Code {
    match wanted {
        StateFact::Age => Code::number(move |cx| cx.seconds_since(cx.mind.slots[node].since)),
        StateFact::Finished => Code::flag(move |cx| cx.mind.slots[node].result.is_some()),
        StateFact::Succeeded => Code::flag(move |cx| cx.mind.slots[node].result == Some(Status::Success)),
        StateFact::Failed => Code::flag(move |cx| cx.mind.slots[node].result == Some(Status::Failure)),
    }
}
