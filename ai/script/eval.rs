//! Evaluates expressions. Every operation has a result, whatever it is given.

use super::code::{Code, zero_if_none};
use super::program::{OpId, Pattern, Term};
use super::registry::{Arguments, MAX_ARGUMENTS};
use super::{Context, Fact, Value};

impl<'a> Context<'a> {
    /// Pays for an expression, and gives its code.
    #[inline]
    fn code(&mut self, op: OpId) -> &'a Code {
        let (code, size) = self.brain.program.code(op, self.is_explaining);
        self.spend(*size);
        code
    }

    /// The value of an expression.
    pub(crate) fn eval(&mut self, op: OpId) -> Value {
        self.code(op).value(self)
    }

    /// Whether an expression counts as true.
    #[inline]
    pub(crate) fn holds(&mut self, op: OpId) -> bool {
        self.code(op).holds(self)
    }

    /// The value of an expression as a number, with none counting as 0.
    #[inline]
    pub(crate) fn number(&mut self, op: OpId) -> f32 {
        zero_if_none(self.code(op).amount(self))
    }

    /// The value of an expression as a fuzzy degree.
    #[inline]
    pub(crate) fn degree(&mut self, op: OpId) -> f32 {
        self.code(op).degree(self)
    }

    /// Tests a condition that may decide something. What it read is left in `readings`.
    #[inline]
    pub(crate) fn weigh(&mut self, op: OpId) -> bool {
        self.readings.clear();
        self.holds(op)
    }

    #[inline]
    pub(crate) fn arguments(&mut self, ops: &[OpId]) -> Arguments {
        let mut arguments = [Value::None; MAX_ARGUMENTS];
        arguments.iter_mut().zip(ops).for_each(|(argument, op)| *argument = self.eval(*op));
        arguments
    }

    /// The first fact from `start` on that matches, with its place among those of its name. Binds the pattern's
    /// variables.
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
                Term::Within(low, high) => {
                    let range = self.code(low).amount(self)..=self.code(high).amount(self);
                    field.as_number().is_some_and(|number| range.contains(&number))
                }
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

    /// A soldier equals a place if they are there.
    #[inline]
    pub(super) fn are_equal(&self, left: Value, right: Value) -> bool {
        match (left, right) {
            (Value::Place(tile), other) | (other, Value::Place(tile)) => self.place_of(other) == Some(tile),
            _ => left == right,
        }
    }
}
