//! Evaluates compiled expressions. Every operation has a result, whatever it is given.

use super::program::{Op, OpId, Pattern, StateFact, Term};
use super::registry::{Arguments, MAX_ARGUMENTS};
use super::syntax::{Infix, Prefix};
use super::{Context, Fact, Status, Value};

impl Context<'_> {
    /// The value of an expression.
    #[inline]
    pub(crate) fn eval(&mut self, op: OpId) -> Value {
        // Leaves are most of the operations, and are not worth a call.
        let brain = self.brain;
        match &brain.program[op] {
            Op::Constant(value) => *value,
            Op::Register(register) => self.mind[*register],
            Op::Me => self.me,
            Op::It => self.it.0,
            branch => self.eval_branch(branch),
        }
    }

    /// The value of an expression as a number, with none counting as 0.
    pub(crate) fn number(&mut self, op: OpId) -> f32 {
        self.eval(op).as_number().unwrap_or(0.0)
    }

    /// The value of an expression that may decide something. What it read is left in `readings`.
    pub(crate) fn weigh(&mut self, op: OpId) -> Value {
        self.readings.clear();
        self.eval(op)
    }

    #[inline]
    pub(crate) fn arguments(&mut self, ops: &[OpId]) -> Arguments {
        let mut arguments = [Value::None; MAX_ARGUMENTS];
        arguments.iter_mut().zip(ops).for_each(|(argument, op)| *argument = self.eval(*op));
        arguments
    }

    /// The operations that make up nearly all the work. Keeping the rest out of line keeps this one's frame small.
    fn eval_branch(&mut self, op: &Op) -> Value {
        if self.fuel == 0 {
            return Value::None;
        }
        self.fuel -= 1;
        match *op {
            Op::Sense(sense, ref ops) => {
                let mut arguments = [Value::None; MAX_ARGUMENTS];
                for (argument, op) in arguments.iter_mut().zip(ops) {
                    *argument = self.eval(*op);
                }
                (sense.read)(self, &arguments)
            }
            Op::Noted(inner) => {
                let value = self.eval(inner);
                let _ = self.readings.try_push((inner, value));
                value
            }
            Op::All(left, right) => Value::Flag(self.eval(left).holds() && self.eval(right).holds()),
            Op::Either(left, right) => {
                Some(self.eval(left)).filter(|value| value.holds()).unwrap_or_else(|| self.eval(right))
            }
            Op::Not(operand) => Value::Flag(!self.eval(operand).holds()),
            Op::Infix(operator, left, right) => {
                let (left, right) = (self.eval(left), self.eval(right));
                self.combine(operator, left, right)
            }
            Op::If(condition, then, otherwise) => {
                let branch = if self.eval(condition).holds() { then } else { otherwise };
                self.eval(branch)
            }
            _ => self.eval_rarer(op),
        }
    }

    #[inline(never)]
    fn eval_rarer(&mut self, op: &Op) -> Value {
        match op {
            Op::Prefix(operator, operand) => modify(*operator, self.eval(*operand)),
            Op::Within(value, low, high) => {
                let value = self.eval(*value);
                Value::Flag(self.is_within(value, *low, *high))
            }
            Op::Blend(outputs) => {
                let (weight, sum) = outputs.iter().fold((0.0, 0.0), |(weight, sum), (degree, output)| {
                    let degree = self.eval(*degree).degree();
                    (weight + degree, sum + degree * self.number(*output))
                });
                Value::number(sum / weight)
            }
            Op::Shared(name, blank) => self.command.board(self.adu).get(*name).unwrap_or(*blank),
            Op::As(subject, inner) => {
                let subject = self.eval(*subject);
                let asker = std::mem::replace(&mut self.me, subject);
                let value = if subject == Value::None { Value::None } else { self.eval(*inner) };
                self.me = asker;
                value
            }
            Op::Query(query, summary) => self.answer(*query).summary(*summary),
            Op::Fact(pattern) => Value::Flag(self.find_fact(pattern, 0).is_some()),
            Op::Field(pattern) => {
                self.find_fact(pattern, 0).map_or(Value::None, |(_, fact)| fact.fields[pattern.terms.len()])
            }
            Op::State(node, wanted) => {
                let slot = self.mind.slots[*node as usize];
                match wanted {
                    StateFact::Age => Value::Number(self.seconds_since(slot.since)),
                    StateFact::Finished => Value::Flag(slot.result.is_some()),
                    StateFact::Succeeded => Value::Flag(slot.result == Some(Status::Success)),
                    StateFact::Failed => Value::Flag(slot.result == Some(Status::Failure)),
                }
            }
            _ => unreachable!("the common operations have been dealt with"),
        }
    }

    /// The first fact from `start` on that matches, with its place among those of its name. Binds the pattern's variables.
    pub(crate) fn find_fact(&mut self, pattern: &Pattern, start: usize) -> Option<(usize, Fact)> {
        for index in start.. {
            let fact = *self.mind.facts.named(pattern.name).get(index).filter(|_| self.fuel > 0)?;
            self.spend(1);
            let matches = pattern.terms.iter().zip(fact.fields).all(|(term, field)| match *term {
                Term::Anything => true,
                Term::Equal(op) => {
                    let wanted = self.eval(op);
                    self.are_equal(wanted, field)
                }
                Term::Within(low, high) => self.is_within(field, low, high),
                Term::Bind(register) => {
                    self.mind[register] = field;
                    true
                }
            });
            if matches {
                return Some((index, fact));
            }
        }
        None
    }

    fn is_within(&mut self, value: Value, low: OpId, high: OpId) -> bool {
        let bounds = self.eval(low).as_number().zip(self.eval(high).as_number());
        value.as_number().zip(bounds).is_some_and(|(value, (low, high))| (low..=high).contains(&value))
    }

    /// A soldier equals a place if they are there.
    fn are_equal(&self, left: Value, right: Value) -> bool {
        match (left, right) {
            (Value::Place(tile), other) | (other, Value::Place(tile)) => self.place_of(other) == Some(tile),
            _ => left == right,
        }
    }

    #[inline]
    fn combine(&self, operator: Infix, left: Value, right: Value) -> Value {
        let numbers = left.as_number().zip(right.as_number());
        let compare = |holds: fn(&f32, &f32) -> bool| Value::Flag(numbers.is_some_and(|(a, b)| holds(&a, &b)));
        let compute =
            |operation: fn(f32, f32) -> f32| numbers.map_or(Value::None, |(a, b)| Value::number(operation(a, b)));
        match operator {
            Infix::Equal => Value::Flag(self.are_equal(left, right)),
            Infix::Unequal => Value::Flag(!self.are_equal(left, right)),
            Infix::Less => compare(f32::lt),
            Infix::AtMost => compare(f32::le),
            Infix::Greater => compare(f32::gt),
            Infix::AtLeast => compare(f32::ge),
            Infix::Add => compute(|a, b| a + b),
            Infix::Subtract => compute(|a, b| a - b),
            Infix::Multiply => compute(|a, b| a * b),
            Infix::Divide => compute(|a, b| if b == 0.0 { 0.0 } else { a / b }),
            Infix::And => Value::Number(left.degree().min(right.degree())),
            Infix::Or => Value::Number(left.degree().max(right.degree())),
            Infix::In | Infix::Range => unreachable!("ranges compile to `Op::Within`"),
        }
    }
}

fn modify(operator: Prefix, value: Value) -> Value {
    match operator {
        Prefix::Minus => value.as_number().map_or(Value::None, |number| Value::Number(-number)),
        Prefix::Not => Value::Number(1.0 - value.degree()),
        Prefix::Very => Value::Number(value.degree() * value.degree()),
        Prefix::Somewhat => Value::Number(value.degree().sqrt()),
    }
}
