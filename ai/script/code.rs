//! An expression as it runs: a tree of closures, each made for its operation and its type.
//!
//! An operation is matched on once, as it is translated, and a number or a flag passes between closures unwrapped.

use super::program::Register;
use super::{Context, Value};

type Closure<T> = Box<dyn Fn(&mut Context<'_>) -> T + Send + Sync>;

/// Among numbers, none is NaN, which then goes through arithmetic and fails comparisons with no test for it.
pub(super) const NO_NUMBER: f32 = f32::NAN;

/// Something that gives a value. A leaf is not worth a call, and so is no closure.
pub enum Code {
    Constant(Value),
    Register(Register),
    Me,
    It,
    Thing(Closure<Value>),
    Number(Closure<f32>),
    Flag(Closure<bool>),
}

impl Default for Code {
    fn default() -> Self {
        Self::Constant(Value::None)
    }
}

impl Code {
    pub fn thing(closure: impl Fn(&mut Context<'_>) -> Value + Send + Sync + 'static) -> Self {
        Self::Thing(Box::new(closure))
    }

    pub fn number(closure: impl Fn(&mut Context<'_>) -> f32 + Send + Sync + 'static) -> Self {
        Self::Number(Box::new(closure))
    }

    pub fn flag(closure: impl Fn(&mut Context<'_>) -> bool + Send + Sync + 'static) -> Self {
        Self::Flag(Box::new(closure))
    }

    #[inline(always)]
    pub fn value(&self, cx: &mut Context<'_>) -> Value {
        match self {
            Self::Me => cx.me,
            Self::It => cx.it.0,
            other => other.value_of_rest(cx),
        }
    }

    #[inline]
    fn value_of_rest(&self, cx: &mut Context<'_>) -> Value {
        match self {
            Self::Constant(value) => *value,
            Self::Register(register) => cx.mind[*register],
            Self::Me => cx.me,
            Self::It => cx.it.0,
            Self::Thing(closure) => closure(cx),
            Self::Number(closure) => {
                Some(closure(cx)).filter(|number| !number.is_nan()).map_or(Value::None, Value::Number)
            }
            Self::Flag(closure) => Value::Flag(closure(cx)),
        }
    }

    /// Its value as a number, or [`NO_NUMBER`].
    #[inline(always)]
    pub fn amount(&self, cx: &mut Context<'_>) -> f32 {
        match self {
            Self::Number(closure) => closure(cx),
            Self::Constant(Value::Number(number)) => *number,
            Self::Register(register) if let Value::Number(number) = cx.mind[*register] => number,
            other => other.amount_of_rest(cx),
        }
    }

    #[inline(never)]
    fn amount_of_rest(&self, cx: &mut Context<'_>) -> f32 {
        self.value_of_rest(cx).as_number().unwrap_or(NO_NUMBER)
    }

    #[inline(always)]
    pub fn holds(&self, cx: &mut Context<'_>) -> bool {
        if let Self::Flag(closure) = self { closure(cx) } else { self.holds_of_rest(cx) }
    }

    #[inline(never)]
    fn holds_of_rest(&self, cx: &mut Context<'_>) -> bool {
        self.value_of_rest(cx).holds()
    }

    #[inline]
    pub fn degree(&self, cx: &mut Context<'_>) -> f32 {
        match self {
            Self::Number(closure) => zero_if_none(closure(cx)).clamp(0.0, 1.0),
            other => other.value_of_rest(cx).degree(),
        }
    }
}

#[inline]
pub(super) fn zero_if_none(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number }
}

/// Keeps an overflow finite.
#[inline]
pub(super) fn bounded(number: f32) -> f32 {
    number.clamp(f32::MIN, f32::MAX)
}
