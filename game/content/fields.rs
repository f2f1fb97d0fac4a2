//! Field types that remember where they were written, and a report that points at them.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::{Deref, RangeInclusive};

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserialize, Deserializer};

use super::{Diagnostic, Diagnostics, Severity, Sources, Span, did_you_mean, normalise};

/// A value and its place in a file. Places take no part in comparisons.
#[derive(Clone, Copy, Debug, Default)]
pub struct Located<T> {
    /// What was written.
    pub value: T,
    /// Where.
    pub span: Span,
}

/// A string and its place.
pub type Text = Located<String>;

/// Definitions by name, in the order written.
pub type Named<T> = IndexMap<Text, T>;

impl<T> Deref for Located<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: PartialEq> PartialEq for Located<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq> Eq for Located<T> {}

impl<T: Hash> Hash for Located<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

impl indexmap::Equivalent<Text> for str {
    fn equivalent(&self, key: &Text) -> bool {
        self == key.value
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Located<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let spanned = toml::Spanned::<T>::deserialize(deserializer)?;
        Ok(Self { span: spanned.span().into(), value: spanned.into_inner() })
    }
}

impl<T: JsonSchema> JsonSchema for Located<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

/// A list of exactly two values. A plain array would take the first two of a longer list in silence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, JsonSchema)]
#[schemars(transparent, inline)]
pub struct Pair<T>(pub [T; 2]);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Pair<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Visitor<T> {
            type Value = Pair<T>;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("two numbers in square brackets, as in `[3, 4]`")
            }
            fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Pair<T>, A::Error> {
                let items = Vec::deserialize(de::value::SeqAccessDeserializer::new(items))?;
                items.try_into().map(Pair).map_err(|items: Vec<T>| de::Error::invalid_length(items.len(), &self))
            }
        }
        deserializer.deserialize_seq(Visitor(PhantomData))
    }
}

/// One string, or a list of them.
#[derive(Clone, Debug, Default)]
pub struct Lines(pub Vec<Text>);

impl Deref for Lines {
    type Target = [Text];
    fn deref(&self) -> &[Text] {
        &self.0
    }
}

enum OneOrMany {
    One(String),
    Many(Vec<Text>),
}

// Written out because `#[serde(untagged)]` loses both the spans and the error messages.
impl<'de> Deserialize<'de> for OneOrMany {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor;
        impl<'de> de::Visitor<'de> for Visitor {
            type Value = OneOrMany;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string or a list of strings")
            }
            fn visit_str<E>(self, text: &str) -> Result<OneOrMany, E> {
                Ok(OneOrMany::One(text.to_owned()))
            }
            fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<OneOrMany, A::Error> {
                Deserialize::deserialize(de::value::SeqAccessDeserializer::new(items)).map(OneOrMany::Many)
            }
        }
        deserializer.deserialize_any(Visitor)
    }
}

impl<'de> Deserialize<'de> for Lines {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Located { value, span } = Located::deserialize(deserializer)?;
        Ok(Self(match value {
            OneOrMany::One(value) => vec![Text { value, span }],
            OneOrMany::Many(lines) => lines,
        }))
    }
}

impl JsonSchema for Lines {
    fn schema_name() -> Cow<'static, str> {
        "Lines".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "type": "string" }, { "type": "array", "items": { "type": "string" } }] })
    }
}

/// The faults found in one document so far. Checks go on after a fault, so that all of them are shown at once.
#[derive(Debug, Default)]
pub struct Report {
    /// The files that spans refer to.
    pub sources: Sources,
    /// What has been found.
    pub faults: Diagnostics,
}

impl Report {
    /// Records an error.
    pub fn error(&mut self, span: Span, message: impl AsRef<str>, help: impl AsRef<str>) {
        self.faults.push(Diagnostic::error(message).at(self.sources.origin(span)).help(help));
    }

    /// Records a warning.
    pub fn warn(&mut self, span: Span, message: impl AsRef<str>, help: impl AsRef<str>) {
        self.faults.push(Diagnostic::warning(message).at(self.sources.origin(span)).help(help));
    }

    /// Records that `name` is not a known `kind` of thing, and suggests one that is.
    pub fn unknown<S: AsRef<str>>(&mut self, span: Span, kind: &str, name: &str, known: impl IntoIterator<Item = S>) {
        if !self.faults.is_full(Severity::Error) {
            self.error(span, format!("unknown {kind} `{}`", name.trim()), did_you_mean(name, known));
        }
    }

    /// Looks a name up among `choices`, ignoring case and stray spaces.
    pub fn choose<S: AsRef<str>, T>(
        &mut self,
        name: &Text,
        kind: &str,
        choices: impl IntoIterator<Item = (S, T)>,
    ) -> Option<T> {
        let wanted = normalise(name);
        let mut known = Vec::new();
        for (choice, value) in choices {
            if choice.as_ref() == wanted {
                return Some(value);
            }
            known.push(choice);
        }
        self.unknown(name.span, kind, name, known);
        None
    }

    /// Looks a name up among an enum's variants.
    pub fn variant<T: strum::IntoEnumIterator + Copy + Into<&'static str>>(
        &mut self,
        name: &Text,
        kind: &str,
    ) -> Option<T> {
        self.choose(name, kind, T::iter().map(|variant| (variant.into(), variant)))
    }

    /// A number, checked against its limits. One outside them is reported, and replaced so that checks can go on.
    pub fn bounded<T: PartialOrd + Copy + fmt::Display>(&mut self, number: Located<T>, limits: RangeInclusive<T>) -> T {
        if limits.contains(&number.value) {
            return number.value;
        }
        let help = format!("use a number from {} to {}", limits.start(), limits.end());
        self.error(number.span, format!("{} is out of range", number.value), help);
        *limits.start()
    }

    /// Where the contents of a string begin, past its quotes. Escapes make later offsets approximate.
    pub fn inside(&self, string: &Text) -> usize {
        let written = self.sources.text(string.span);
        let quotes = if written.starts_with("'''") || written.starts_with("\"\"\"") { 3 } else { 1 };
        string.span.start + quotes + usize::from(quotes == 3 && written[3..].starts_with('\n'))
    }

    /// Ends the checks: the value and its warnings, or every fault if one is an error.
    pub fn finish<T>(mut self, value: Option<T>) -> Result<(T, Diagnostics), Diagnostics> {
        self.faults.sort();
        match value {
            Some(value) if !self.faults.has_errors() => Ok((value, self.faults)),
            _ => Err(self.faults),
        }
    }
}
