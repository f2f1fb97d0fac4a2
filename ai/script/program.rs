//! Compiled expressions: typed operations in one array, shared by everyone who runs the brain.

use std::sync::{Arc, OnceLock};

use arrayvec::ArrayVec;

use super::code::Code;
use super::registry::{MAX_ARGUMENTS, Sense};
use super::syntax::{Infix, Prefix};
use super::translate::Translator;
use super::{Domain, Type, Value, Word};
use crate::content::Span;

/// An index into [`Program::ops`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OpId(pub u32);

/// An index into a mind's values: where a number, a variable or a binding is kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register(pub u32);

/// One step of an expression.
#[derive(Debug)]
pub enum Op {
    Constant(Value),
    Register(Register),
    /// A variable on the group's blackboard, and what it holds before it is set.
    Shared(Word, Value),
    /// The one who asks.
    Me,
    /// The candidate that a query is weighing.
    It,
    /// The second, asked as if by the first.
    As(OpId, OpId),
    Sense(&'static Sense, ArrayVec<OpId, MAX_ARGUMENTS>),
    Query(usize, Summary),
    /// Whether a fact matches.
    Fact(Pattern),
    /// The last field of the first fact that matches the others.
    Field(Pattern),
    /// Plain `and`, `or` and `not`, which stop as soon as they know.
    All(OpId, OpId),
    Either(OpId, OpId),
    Not(OpId),
    /// Arithmetic and comparison, and `and` and `or` over degrees.
    Infix(Infix, OpId, OpId),
    Prefix(Prefix, OpId),
    Within(OpId, OpId, OpId),
    If(OpId, OpId, OpId),
    /// Numbers added up, with none counting as 0.
    Sum(Box<[OpId]>),
    /// The mean of outputs, each weighted by a degree.
    Blend(Box<[(OpId, OpId)]>),
    /// Something about the state of this node.
    State(u32, StateFact),
    /// Its value is kept as a reason, should this expression decide anything.
    Noted(OpId),
}

impl Op {
    /// Whether it may give two answers at one moment.
    pub fn rolls_dice(&self) -> bool {
        matches!(self, Self::Sense(sense, _) if ["random", "chance"].contains(&sense.signature.name))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StateFact {
    Age,
    Finished,
    Succeeded,
    Failed,
}

/// What is wanted of a query.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Summary {
    Best,
    Score,
    Count,
    Total,
}

/// What a field of a fact must be.
#[derive(Clone, Copy, Debug)]
pub enum Term {
    Anything,
    Equal(OpId),
    Within(OpId, OpId),
    /// Anything, and a rule's variable takes its value.
    Bind(Register),
}

#[derive(Clone, Debug)]
pub struct Pattern {
    pub name: Word,
    pub terms: Vec<Term>,
}

/// A search for the best of some candidates.
#[derive(Debug)]
pub struct Query {
    pub name: String,
    pub span: Span,
    pub among: Domain,
    pub around: OpId,
    pub radius: Option<OpId>,
    /// How many of the nearest candidates are weighed.
    pub nearest: Option<OpId>,
    /// How much danger lengthens the way to a tile.
    pub caution: Option<OpId>,
    pub filter: Option<OpId>,
    /// Terms that are added up.
    pub score: Vec<OpId>,
    pub sum: OpId,
    /// What is the same for every candidate: first what the filter needs, then what the score does.
    pub hoisted: Vec<(Register, OpId)>,
    pub hoisted_for_filter: usize,
    /// For how many ticks an answer is kept, and the first of the registers that keep it.
    pub keep: Option<(u32, Register)>,
}

/// All the expressions of one brain.
#[derive(Debug, Default)]
pub struct Program {
    pub ops: Vec<Op>,
    /// Where each operation was written, and its type.
    origins: Vec<(Span, Type)>,
    pub queries: Vec<Query>,
    /// The wordings of each thing to say.
    pub texts: Vec<Vec<Arc<str>>>,
    /// What each register holds at the start.
    pub registers: Vec<Value>,
    /// The text of each word that the brain knows.
    pub words: Vec<(Word, String)>,
    translations: Vec<Translations>,
}

/// An expression's code and its size, as it runs without reasons and with them. Each is made when first needed.
#[derive(Default)]
struct Translations([OnceLock<(Code, u32)>; 2]);

impl std::fmt::Debug for Translations {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("..")
    }
}

impl Program {
    pub fn push(&mut self, op: Op, kind: Type, span: Span) -> OpId {
        self.ops.push(op);
        self.origins.push((span, kind));
        self.translations.push(Translations::default());
        OpId(self.ops.len() as u32 - 1)
    }

    /// The code of an expression, and the steps of work that it counts as.
    #[inline]
    pub fn code(&self, op: OpId, is_explaining: bool) -> &(Code, u32) {
        self.translations[op.0 as usize].0[usize::from(is_explaining)].get_or_init(|| {
            let mut translator = Translator { program: self, is_explaining, size: 0 };
            (translator.code(op), translator.size)
        })
    }

    pub fn kind(&self, op: OpId) -> Type {
        self.origins[op.0 as usize].1
    }

    pub fn span(&self, op: OpId) -> Span {
        self.origins[op.0 as usize].0
    }

    pub fn allocate(&mut self, initial: Value) -> Register {
        self.registers.push(initial);
        Register(self.registers.len() as u32 - 1)
    }
}

impl std::ops::Index<OpId> for Program {
    type Output = Op;
    fn index(&self, op: OpId) -> &Op {
        &self.ops[op.0 as usize]
    }
}
