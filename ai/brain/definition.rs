//! A compiled brain: nodes in one array, each with its origin.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::decorator::Decorator;
use super::fuzzy::Fuzzy;
use super::rule_script::{Rule, Script};
use super::state_machine::State;
use super::utility::Utility;
use crate::ai::Tier;
use crate::ai::learn::Act;
use crate::ai::script::program::{OpId, Program, Register};
use crate::ai::script::registry::Action;
use crate::ai::script::{Status, Type, Word};
use crate::content::{Diagnostics, File, Origin, Sources, Span, plain};
use crate::sim::Tick;

/// A node of a brain. A definition that is used in two places has a node in each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NodeId(pub u16);

#[derive(Debug)]
pub(super) enum Kind {
    /// An action, its arguments, and the first register in which they are kept while it runs.
    Action(&'static Action, Vec<OpId>, Register),
    /// `set(variable, value)`. A place is stored as a tile, so that it stays put.
    Set(Variable, OpId, Type),
    Condition(OpId),
    Sequence,
    Selector,
    /// Children in a random order, by these weights, for as long as they end like this.
    Shuffled(Vec<Option<OpId>>, Status),
    Parallel,
    Race,
    Decorator(Decorator),
    /// The first child while this holds, and any second one while it does not.
    Branch(OpId),
    /// The child of the first of these values that this equals, or the one after them.
    Match(OpId, Vec<OpId>),
    Utility(Utility),
    /// Its one child is the outermost state.
    Machine,
    State(Box<State>),
    Script(Box<Script>),
    Rule(Box<Rule>),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Variable {
    Own(Register),
    Shared(Word),
}

#[derive(Debug)]
pub(super) struct Node {
    pub kind: Kind,
    pub children: Vec<NodeId>,
    /// The definition's name, such as `state.fight`, or else empty. Running state is carried over by these.
    pub name: String,
    pub why: Option<String>,
    pub span: Span,
}

/// An act that a brain can learn when to do.
#[derive(Debug)]
pub(crate) struct Syllabus {
    pub word: Word,
    pub act: Act,
    /// The query that picks what it is done to.
    pub about: Option<usize>,
    pub opinion: Register,
    /// The expression and the type of each of the act's beliefs.
    pub beliefs: Vec<(OpId, Type)>,
}

/// A named number of a brain, or a trait of skill.
#[derive(Clone, Debug)]
pub struct Number {
    /// Its name.
    pub name: String,
    /// The limits within which training may tune it.
    pub range: Option<(f32, f32)>,
    pub(crate) is_trait: bool,
    pub(crate) register: Register,
}

/// The behaviour of one kind of decider, checked and compiled.
#[derive(Debug)]
pub struct Brain {
    /// Its file's name.
    pub name: String,
    /// Who runs it.
    pub tier: Tier,
    /// Its numbers.
    pub numbers: Vec<Number>,
    /// Every file that it was compiled from.
    pub files: Vec<File>,
    /// What is odd, though not wrong, in those files.
    pub warnings: Diagnostics,
    /// Ticks between thinks when nothing wakes it, if it says.
    pub(crate) interval: Option<Tick>,
    /// The declared names and the senses that it reads.
    pub(crate) reads: BTreeSet<String>,
    pub(crate) lessons: Vec<Syllabus>,
    pub(crate) program: Program,
    pub(crate) sources: Sources,
    /// The first is the machine that holds all the rest.
    pub(super) nodes: Vec<Node>,
    /// The parent of each node.
    pub(super) parents: Vec<Option<NodeId>>,
    pub(super) fuzzy: Vec<Fuzzy>,
    pub(super) memory: Vec<(String, Register, Type)>,
    /// Each fact, its fields, and whether it holds at the start.
    pub(super) facts: Vec<(Word, Vec<Type>, bool)>,
    /// The names of its facts and goals.
    pub(super) fact_names: Vec<String>,
}

impl Brain {
    pub(super) const ROOT: NodeId = NodeId(0);

    pub(super) fn node(&self, id: NodeId) -> &Node {
        &self.nodes[usize::from(id.0)]
    }

    /// Whether it looks at its task. A soldier whose brain does not is left out of other soldiers' groups.
    pub fn takes_orders(&self) -> bool {
        self.reads.contains("task")
    }

    /// Where a node is written.
    pub fn origin(&self, id: NodeId) -> Origin {
        self.sources.origin(self.node(id).span)
    }

    /// The same, as `file:line`.
    pub fn place(&self, id: NodeId) -> String {
        self.place_of(self.node(id).span)
    }

    /// Where an expression is written, as `file:line`.
    pub(crate) fn place_of_op(&self, op: OpId) -> String {
        self.place_of(self.program.span(op))
    }

    pub(crate) fn place_of(&self, span: Span) -> String {
        let origin = self.sources.origin(span);
        format!("{}:{}", origin.source.name, origin.line())
    }

    /// A node and then everything that it lies within, up to the root.
    pub(super) fn ancestors(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(id), |id| self.parents[usize::from(id.0)])
    }

    /// What a node is about, in a word or two: the nearest name at or above it, or a state's status.
    pub fn title(&self, id: NodeId) -> String {
        let named = self.ancestors(id).map(|id| self.node(id)).find(|node| !node.name.is_empty());
        match named.map(|node| (&node.kind, node.name.split_once('.'))) {
            Some((Kind::State(state), _)) => state.status.clone(),
            Some((_, Some((_, own)))) => own.replace('_', " "),
            _ => self.name.clone(),
        }
    }

    /// What a node is called: its name, or what it comes down to.
    pub fn label(&self, id: NodeId) -> String {
        let node = self.node(id);
        let joined = |word: &str| node.children.iter().map(|child| self.label(*child)).collect::<Vec<_>>().join(word);
        match &node.kind {
            _ if !node.name.is_empty() => node.name.clone(),
            _ if node.children.is_empty() => self.quote(node.span),
            Kind::Sequence => joined(", then "),
            Kind::Parallel | Kind::Race => joined(" and "),
            _ => joined(" or "),
        }
    }

    /// The text of a span, on one line.
    pub(crate) fn quote(&self, span: Span) -> String {
        plain(&self.sources.text(span).split_whitespace().collect::<Vec<_>>().join(" "))
    }
}
