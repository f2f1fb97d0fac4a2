//! The parts of a brain file that may be written in more than one shape.
//!
//! Their `Deserialize` is written out because `#[serde(untagged)]` loses both the spans and the error messages.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserialize, Deserializer};

use crate::content::{Located, Span, Text};

/// A plain value, a list of these, or a table.
#[derive(Debug)]
pub enum Shape<T> {
    /// A string, or a number or a flag as its text.
    Line(String),
    /// A list.
    List(Vec<Located<Self>>),
    /// A table.
    Table(Box<T>),
}

impl<T> Shape<T> {
    /// The items of a list, or else the one thing that there is.
    pub fn items(shape: &Located<Self>) -> &[Located<Self>] {
        if let Self::List(items) = &shape.value { items } else { std::slice::from_ref(shape) }
    }

    /// A plain value with its place.
    pub fn line(shape: &Located<Self>) -> Option<Text> {
        if let Self::Line(line) = &shape.value { Some(Text { value: line.clone(), span: shape.span }) } else { None }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Shape<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Visitor<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Visitor<T> {
            type Value = Shape<T>;
            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string, a list or a table")
            }
            fn visit_str<E>(self, text: &str) -> Result<Shape<T>, E> {
                Ok(Shape::Line(text.to_owned()))
            }
            fn visit_bool<E>(self, flag: bool) -> Result<Shape<T>, E> {
                Ok(Shape::Line(flag.to_string()))
            }
            fn visit_i64<E>(self, number: i64) -> Result<Shape<T>, E> {
                Ok(Shape::Line(number.to_string()))
            }
            fn visit_f64<E>(self, number: f64) -> Result<Shape<T>, E> {
                Ok(Shape::Line(number.to_string()))
            }
            fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<Shape<T>, A::Error> {
                Deserialize::deserialize(SeqAccessDeserializer::new(items)).map(Shape::List)
            }
            fn visit_map<A: de::MapAccess<'de>>(self, entries: A) -> Result<Shape<T>, A::Error> {
                Deserialize::deserialize(MapAccessDeserializer::new(entries)).map(Shape::Table)
            }
        }
        deserializer.deserialize_any(Visitor(PhantomData))
    }
}

impl<T: JsonSchema> JsonSchema for Shape<T> {
    fn schema_name() -> Cow<'static, str> {
        format!("{}OrPlain", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let (list, table) = (generator.subschema_for::<Vec<Self>>(), generator.subschema_for::<T>());
        json_schema!({ "anyOf": [{ "type": ["string", "number", "boolean"] }, list, table] })
    }
}

/// An expression: a string, or a bare number or flag.
#[derive(Clone, Debug)]
pub struct Formula(pub Text);

impl Formula {
    /// Where it is written.
    pub fn span(&self) -> Span {
        self.0.span
    }
}

impl<'de> Deserialize<'de> for Formula {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        expression(&Located::deserialize(deserializer)?).map(Self)
    }
}

fn expression<E: de::Error>(shape: &Located<Shape<de::IgnoredAny>>) -> Result<Text, E> {
    Shape::line(shape)
        .ok_or_else(|| E::custom("this is not an expression, expected one string, with its parts joined by `and`"))
}

impl JsonSchema for Formula {
    fn schema_name() -> Cow<'static, str> {
        "Formula".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "number", "boolean"] })
    }
}

/// One expression, or a list of them.
#[derive(Clone, Debug, Default)]
pub struct Formulas(Vec<Text>);

impl std::ops::Deref for Formulas {
    type Target = [Text];
    fn deref(&self) -> &[Text] {
        &self.0
    }
}

impl<'de> Deserialize<'de> for Formulas {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Shape::items(&Located::deserialize(deserializer)?).iter().map(expression).collect::<Result<_, _>>().map(Self)
    }
}

impl JsonSchema for Formulas {
    fn schema_name() -> Cow<'static, str> {
        "Formulas".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [generator.subschema_for::<Formula>(), generator.subschema_for::<Vec<Formula>>()] })
    }
}
