//! The names that a brain has declared, as the checker sees them.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::program::Register;
use super::syntax::Ast;
use super::{Type, Value, Word};
use crate::content::{Report, Span, Text, did_you_mean, normalise};
use crate::sim::rules::Rules;

/// Words of the language itself, which nothing may be called.
pub const KEYWORDS: [&str; 14] =
    ["and", "or", "not", "in", "very", "somewhat", "true", "false", "none", "me", "it", "if", "blend", "_"];

/// The most characters in a name.
pub const MAX_NAME: usize = 100;

/// The advice for a name that is declared twice.
pub const TWICE: &str = "rename one of them or, to override an inherited one, spell it in the same letter case";

/// What a declared name stands for.
#[derive(Clone, Debug)]
pub enum Meaning {
    /// A number, a trait of skill or a fuzzy degree: it can be read, and not set.
    Fixed(Register, Type),
    /// A variable of the decider's own.
    Memory(Register, Type),
    /// A variable on the group's blackboard.
    Shared(Type),
    /// An expression, checked afresh wherever it is used. None if it does not parse.
    Define(Option<Rc<Ast>>),
    /// A query, by its index.
    Query(usize, Type),
    /// A fact, with the types of its fields.
    Fact(Vec<Type>),
}

/// A brain's declarations. They hide senses of the same name, so that a new sense never breaks a mod.
#[derive(Debug, Default)]
pub struct Names {
    declared: BTreeMap<String, Meaning>,
    /// Where each that was written is.
    places: BTreeMap<String, Span>,
    words: Vec<String>,
}

impl Names {
    /// Declares a name, and reports one that is taken or could not be written in an expression.
    pub fn declare(&mut self, name: &Text, meaning: Meaning, report: &mut Report) {
        let key = normalise(name);
        self.places.insert(key.clone(), name.span);
        if check_name(&key, name.span, report) && self.declared.insert(key, meaning).is_some() {
            report.error(name.span, format!("`{}` is declared twice", name.value), TWICE);
        }
    }

    /// Declares a name that the brain did not write, unless the brain has its own.
    pub fn provide(&mut self, name: &str, meaning: Meaning) {
        self.declared.entry(name.to_owned()).or_insert(meaning);
    }

    pub fn add_word(&mut self, word: &str) {
        self.words.push(word.to_owned());
    }

    pub fn get(&self, name: &str) -> Option<&Meaning> {
        self.declared.get(name)
    }

    pub fn place(&self, name: &str) -> Option<Span> {
        self.places.get(name).copied()
    }

    pub fn is_word(&self, name: &str) -> bool {
        self.words.iter().any(|word| word == name)
    }

    pub fn all(&self) -> impl Iterator<Item = (&str, &Meaning)> {
        self.declared.iter().map(|(name, meaning)| (name.as_str(), meaning))
    }

    /// The names that are values of a type, such as the classes, each with its value.
    pub fn constants(&self, kind: Type, rules: &Rules) -> Vec<(String, Value)> {
        match kind {
            Type::Class => rules.classes().map(|(id, class)| (class.name.clone(), Value::Class(id))).collect(),
            Type::Word => self.words.iter().map(|word| (word.clone(), Value::Word(Word::of(word)))).collect(),
            Type::Choice(vocabulary) => vocabulary
                .names()
                .into_iter()
                .zip(0..)
                .map(|(name, index)| (name.to_owned(), Value::Choice(vocabulary, index)))
                .collect(),
            _ => Vec::new(),
        }
    }
}

/// Whether a name can be written in an expression. Reports it if not.
pub fn check_name(name: &str, span: Span, report: &mut Report) -> bool {
    let is_word = |part: &str| {
        part.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && part.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    if KEYWORDS.contains(&name) {
        report.error(span, format!("`{name}` is a word of the language"), "choose another name");
    } else if name.chars().count() > MAX_NAME {
        report.error(span, format!("this is past the limit of {MAX_NAME} characters in a name"), "shorten it");
    } else if !name.split('.').all(is_word) {
        report.error(
            span,
            format!("`{name}` cannot be a name"),
            "use letters, digits and `_`, and start with a letter",
        );
    } else {
        return true;
    }
    false
}

/// The nearest known name if `wrong` looks like a slip, and otherwise the `advice` on declaring one.
pub fn nearest_or<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>, advice: String) -> String {
    Some(did_you_mean(wrong, known)).filter(|help| help.starts_with("did you mean")).unwrap_or(advice)
}
