//! Reasons are data: small values recorded as a decision is taken, and put into words only when someone asks.

use super::definition::{Kind, Node};
use super::{Brain, NodeId};
use crate::ai::adu::Adu;
use crate::ai::script::program::OpId;
use crate::ai::script::{Readings, Type, Value};
use crate::sim::rules::Rules;

/// The words for [`Cause::Fallback`].
pub const FALLBACK: &str = "nothing before it applies";

/// Why a node was chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// It is where its machine starts.
    Start,
    /// This transition of this state was taken.
    Transition(NodeId, usize),
    /// This condition holds.
    Holds(OpId),
    /// This condition does not.
    Fails(OpId),
    /// It is the case that a `match` took.
    Case,
    /// Everything before it in a selector failed.
    Fallback,
    /// It was drawn at random, with this chance.
    Drawn(f32),
    /// It had this score, and this was the runner-up.
    Scored(f32, Option<(NodeId, f32)>),
    /// It is a rule that matched, with its first variables bound to these.
    Matched([Value; 4]),
}

/// One change of mind.
#[derive(Clone, Debug, PartialEq)]
pub struct Reason {
    /// Whose.
    pub adu: Adu,
    /// What was chosen.
    pub node: NodeId,
    /// Why.
    pub cause: Cause,
    /// The values that the deciding expression read.
    pub readings: Readings,
}

impl Reason {
    /// What was chosen, in words.
    pub fn what(&self, brain: &Brain) -> String {
        brain.choice(self.node)
    }

    /// The author's own words for why, if there are any.
    pub fn gloss<'a>(&self, brain: &'a Brain) -> Option<&'a str> {
        let why = |id: NodeId| brain.node(id).why.as_deref();
        match self.cause {
            Cause::Transition(state, index) => brain.state(state).go[index].why.as_deref(),
            // A question holds the words for its own `then` as well, and those are no reason for its `else`.
            _ => why(self.node).or_else(|| {
                let mut questions = brain.questions_above(self.node).map(|(question, _)| question);
                questions.find_map(|id| why(id).filter(|words| Some(*words) != why(brain.node(id).children[0])))
            }),
        }
    }

    /// Where the cause is written, as `file:line`.
    pub fn place(&self, brain: &Brain) -> String {
        let condition = match self.cause {
            Cause::Transition(state, index) => {
                let transition = &brain.state(state).go[index];
                transition.when.or(transition.chance)
            }
            Cause::Holds(condition) | Cause::Fails(condition) => Some(condition),
            _ => None,
        };
        condition.map_or_else(|| brain.place(self.node), |op| brain.place_of_op(op))
    }

    /// Why, in words: the author's, if there are any, and then the condition and the values that decided it.
    pub fn why(&self, brain: &Brain, rules: &Rules) -> String {
        let quote = |op| brain.quote(brain.program.span(op));
        let mut values = Vec::new();
        let cause = match self.cause {
            Cause::Start => "it starts there".to_owned(),
            Cause::Transition(state, index) => {
                let transition = &brain.state(state).go[index];
                let parts = [
                    transition.when.map(quote),
                    transition.chance.map(|chance| format!("by a chance of {} a second", quote(chance))),
                ];
                Some(parts.into_iter().flatten().collect::<Vec<_>>().join(", "))
                    .filter(|text| !text.is_empty())
                    .unwrap_or("it always does".to_owned())
            }
            Cause::Holds(condition) => quote(condition),
            Cause::Fails(condition) => format!("not ({})", quote(condition)),
            Cause::Case => "it is the branch for this case".to_owned(),
            Cause::Fallback => FALLBACK.to_owned(),
            Cause::Drawn(chance) => format!("it was drawn with a chance of {:.0}%", chance * 100.0),
            Cause::Scored(score, None) => format!("it scores {score:.2}, and nothing else scores"),
            Cause::Scored(score, Some((rival, second))) => {
                format!("it scores {score:.2}, against {second:.2} for {}", brain.label(rival))
            }
            Cause::Matched(bindings) => {
                let rule = brain.rule(self.node);
                values.extend(
                    rule.variables
                        .iter()
                        .zip(bindings)
                        .map(|((name, ..), value)| format!("{name} = {}", brain.show(value, Type::Any, rules))),
                );
                rule.when.map_or("it has no condition".to_owned(), |when| brain.quote(when))
            }
        };
        let is_leaf = matches!(self.cause, Cause::Holds(_) | Cause::Fails(_) | Cause::Case);
        let outer = brain.questions_above(self.node).skip(1).filter(|_| is_leaf);
        let cause = outer.fold(cause, |inner, (question, taken)| match brain.node(question) {
            Node { kind: Kind::Branch(op), children, .. } if children[0] == taken => format!("{}; {inner}", quote(*op)),
            Node { kind: Kind::Branch(op), .. } => format!("not ({}); {inner}", quote(*op)),
            _ => inner,
        });
        for (op, value) in &self.readings {
            let (text, kind) = (quote(*op), brain.program.kind(*op));
            let reading = format!("{text} = {}", brain.show(*value, kind, rules));
            // A condition that is quoted as holding need not be said to be true.
            let goes_without_saying = *value == Value::Flag(true) && cause.contains(&text) && !cause.contains(" or ");
            if !goes_without_saying && !values.contains(&reading) {
                values.push(reading);
            }
        }
        let gloss = self.gloss(brain).map_or(String::new(), |gloss| format!("{gloss}: "));
        if values.is_empty() { format!("{gloss}{cause}") } else { format!("{gloss}{cause} ({})", values.join(", ")) }
    }
}

impl Brain {
    pub(super) fn choice(&self, id: NodeId) -> String {
        match &self.node(id).kind {
            Kind::Rule(_) => format!("{}: {}", self.label(id), self.label(self.node(id).children[0])),
            _ => self.label(id),
        }
    }

    /// A value in words.
    pub fn show(&self, value: Value, kind: Type, rules: &Rules) -> String {
        match value {
            Value::None => "none".to_owned(),
            Value::Flag(flag) => flag.to_string(),
            Value::Number(share) if kind == Type::Share => format!("{:.0}%", share * 100.0),
            Value::Number(number) => ((f64::from(number) * 100.0).round() / 100.0).to_string(),
            Value::Place(tile) => tile.to_string(),
            Value::Friend(member) => format!("soldier {}", member.0 + 1),
            Value::Contact(contact) => format!("contact {}", contact.0 + 1),
            Value::Group(group) => format!("group {}", group.0 + 1),
            Value::Objective(index) => format!("objective {}", u32::from(index) + 1),
            Value::Class(class) => rules.class(class).name.clone(),
            Value::Word(word) => self
                .program
                .words
                .iter()
                .find(|(known, _)| *known == word)
                .map_or("a word that it does not know", |(_, text)| text)
                .to_owned(),
            Value::Choice(vocabulary, index) => vocabulary.names()[usize::from(index)].to_owned(),
            Value::Text(index) => self.program.texts[usize::from(index)].join("|"),
        }
    }
}
