//! Fuzzy states.
//!
//! A crisp state is active or not. A fuzzy one holds to a degree from 0 to 1, and several hold at once: a soldier may
//! be 0.3 calm and 0.7 shaken. Before each think, every degree moves towards the value of its expression, in the order
//! written and by at most its `rate` a second. At the first think it goes all the way.
//!
//! A degree runs nothing. Expressions read it, with Zadeh's operators (`script/translate.rs`): `and` is the least, `or`
//! the most, `not` the rest, `very` the square and `somewhat` the root. It becomes crisp again as a condition, which
//! holds from a half; as a weight in `blend`; or as the `chance` of a transition.

use crate::ai::script::program::{OpId, Register};
use crate::ai::script::{Context, Value};

/// A fuzzy state.
#[derive(Debug)]
pub(super) struct Fuzzy {
    pub name: String,
    pub register: Register,
    pub degree: OpId,
    /// The most that it changes in a second.
    pub rate: f32,
}

impl Context<'_> {
    #[inline]
    pub(super) fn update_degrees(&mut self) {
        for fuzzy in &self.brain.fuzzy {
            let (held, goal) = (self.mind[fuzzy.register].degree(), self.degree(fuzzy.degree));
            let limit = self.mind.thought_at.map_or(1.0, |then| fuzzy.rate * self.seconds_since(then));
            self.mind[fuzzy.register] = Value::Number(held + (goal - held).clamp(-limit, limit));
        }
    }
}
