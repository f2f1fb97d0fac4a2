//! A TOML file, or several laid over each other, in which every value keeps its origin.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue};

use super::explain::{NAME_THE_PARTS, TOO_DEEP, wrong_shape, wrong_syntax};
use super::{Diagnostics, Report, Severity, Source, Span, Text, normalise};

/// The deepest that tables may nest, and the longest chain of `extends`.
pub const MAX_DEPTH: usize = 64;

/// Looking past a fault costs time and memory in step with the text, so in a huge file only the first few are found.
const PATIENCE_BYTES: usize = 4 << 20;

type Value<'a> = Spanned<DeValue<'a>>;

/// Tells, from the keys that lead to a table, whether a later file's is merged into it or replaces it.
pub type Merge = fn(&[&str]) -> bool;

/// TOML on its way to becoming a typed value.
#[derive(Clone, Debug)]
pub struct Document {
    /// Later ones override earlier ones. A file's `drop` list removes definitions from those before it.
    layers: Vec<Arc<Source>>,
    merges: Merge,
}

impl Document {
    /// One file.
    pub fn single(source: Arc<Source>) -> Self {
        Self::layered(vec![source], |_| true)
    }

    /// Several files, each laid over those before it.
    pub fn layered(layers: Vec<Arc<Source>>, merges: Merge) -> Self {
        Self { layers, merges }
    }

    /// The string under a top-level key.
    pub fn string(&self, key: &str) -> (Option<Text>, Report) {
        let mut report = Report::default();
        let text = self.merged(&mut report).and_then(|(table, _)| {
            let value = table.get(key)?;
            Some(Text { value: value.get_ref().as_str()?.to_owned(), span: value.span().into() })
        });
        (text, report)
    }

    /// Converts to a typed value. serde stops at the first fault, so each one is cut out and the rest tried again.
    pub fn read<T: DeserializeOwned>(&self) -> (Option<T>, Report) {
        let mut report = Report::default();
        let Some((mut table, top)) = self.merged(&mut report) else { return (None, report) };
        let mut cut: Vec<Span> = Vec::new();
        let bytes: usize = self.layers.iter().map(|layer| layer.text.len()).sum();
        for _ in 0..=PATIENCE_BYTES / (bytes + 1) {
            if report.faults.is_full(Severity::Error) {
                break;
            }
            let error =
                match T::deserialize(toml::de::Deserializer::from(Spanned::new(top.start..top.end, table.clone()))) {
                    Ok(value) => return (Some(value), report),
                    Err(error) => error,
                };
            let span = error.span().map_or(top, Span::from);
            // A key may be missing only because it was misspelt or wrong, and that has been reported.
            if !(error.message().starts_with("missing field") && cut.contains(&span)) {
                let (message, help) = wrong_shape(error.message());
                report.error(span, message, help);
            }
            match cut_from_table(&mut table, top, span) {
                Some(parent) => cut.push(parent),
                None => break,
            }
        }
        (None, report)
    }

    /// The merged document as TOML, with the file and line of each value in a comment.
    pub fn show(&self) -> Result<String, Diagnostics> {
        let mut report = Report::default();
        let text = self.merged(&mut report).map(|(table, _)| super::show::annotated(&table, &report.sources));
        Ok(report.finish(text)?.0)
    }

    /// The layers as one table, and the start of the last file, for faults that belong to no key.
    fn merged(&self, report: &mut Report) -> Option<(DeTable<'_>, Span)> {
        let mut layers = self.layers.iter();
        let (mut merged, mut top) = parse(layers.next()?, report)?;
        for layer in layers {
            let (mut table, start) = parse(layer, report)?;
            if let Some(list) = table.remove("drop") {
                match list.get_ref().as_array() {
                    Some(items) => items.iter().for_each(|item| remove_definition(&mut merged, item, report)),
                    None => report.error(list.span().into(), "`drop` is not a list", "put it in square brackets"),
                }
            }
            merge(&mut merged, table, &[], self.merges);
            top = start;
        }
        Some((merged, top))
    }
}

/// As much of some TOML as can be read, and what is wrong with the rest.
pub(super) fn parse_past_faults(text: &str) -> (DeTable<'_>, Vec<toml::de::Error>) {
    if text.len() > PATIENCE_BYTES / 32 {
        return DeTable::parse(text)
            .map_or_else(|first| (DeTable::new(), vec![first]), |table| (table.into_inner(), Vec::new()));
    }
    let (table, errors) = DeTable::parse_recoverable(text);
    (table.into_inner(), errors)
}

fn parse<'a>(source: &'a Arc<Source>, report: &mut Report) -> Option<(DeTable<'a>, Span)> {
    let base = report.sources.add(source.clone());
    let top = Span { start: base, end: base };
    let (table, errors) = parse_past_faults(&source.text);
    let mut last_line = None;
    for error in errors.iter().take(Diagnostics::MOST) {
        let span = error.span().map_or(top, |span| (base + span.start..base + span.end).into());
        // One slip often trips the parser several times on its line.
        let line = Some(report.sources.origin(span).line());
        if std::mem::replace(&mut last_line, line) != line {
            report.faults.push(wrong_syntax(error.message(), report.sources.origin(span)));
        }
    }
    let table = rebase_table(table, base, 1).map_err(|span| report.error(span, TOO_DEEP, NAME_THE_PARTS)).ok()?;
    errors.is_empty().then_some((table, top))
}

/// Moves every span to its file's place in the sources. Fails with the place where the nesting gets too deep.
fn rebase_table(table: DeTable<'_>, base: usize, depth: usize) -> Result<DeTable<'_>, Span> {
    let rebase_key = |key: Spanned<_>| Spanned::new(base + key.span().start..base + key.span().end, key.into_inner());
    table.into_iter().map(|(key, value)| Ok((rebase_key(key), rebase(value, base, depth)?))).collect()
}

fn rebase(value: Value<'_>, base: usize, depth: usize) -> Result<Value<'_>, Span> {
    let span = base + value.span().start..base + value.span().end;
    let value = match value.into_inner() {
        DeValue::Table(_) | DeValue::Array(_) if depth > MAX_DEPTH => return Err(span.into()),
        DeValue::Table(table) => DeValue::Table(rebase_table(table, base, depth + 1)?),
        DeValue::Array(items) => DeValue::Array(
            items.into_iter().map(|item| rebase(item, base, depth + 1)).collect::<Result<DeArray<'_>, _>>()?,
        ),
        scalar => scalar,
    };
    Ok(Spanned::new(span, value))
}

fn merge<'a>(base: &mut DeTable<'a>, over: DeTable<'a>, path: &[&str], merges: Merge) {
    // `[class.Medic]` means the `medic` that it inherits.
    let tables = base.iter().filter(|(_, value)| value.get_ref().is_table());
    let spellings: BTreeMap<_, _> = tables.map(|(key, _)| (normalise(key.get_ref()), key.clone())).collect();
    for (key, value) in over {
        let inherited = spellings.get(&normalise(key.get_ref())).filter(|_| !base.contains_key(&key));
        let key = inherited.cloned().unwrap_or(key);
        let path = [path, &[key.get_ref().as_ref()]].concat();
        let span = value.span();
        match (base.get_mut(&key).map(Spanned::get_mut), value.into_inner()) {
            (Some(DeValue::Table(inherited)), DeValue::Table(table)) if merges(&path) => {
                merge(inherited, table, &path, merges)
            }
            (_, value) => drop(base.insert(key, Spanned::new(span, value))),
        }
    }
}

/// Removes what an item of a `drop` list names, such as `"rule.retreat"`.
fn remove_definition(table: &mut DeTable<'_>, item: &Value<'_>, report: &mut Report) {
    fn remove(table: &mut DeTable<'_>, path: &str) -> bool {
        let (name, rest) = path.split_once('.').map_or((path, None), |(name, rest)| (name, Some(rest)));
        let Some(key) = table.keys().find(|key| normalise(key.get_ref()) == name).cloned() else { return false };
        match (rest, table.get_mut(&key).map(Spanned::get_mut)) {
            (None, _) => table.remove(&key).is_some(),
            (Some(rest), Some(DeValue::Table(inner))) => remove(inner, rest),
            _ => false,
        }
    }
    let name = normalise(item.get_ref().as_str().unwrap_or_default());
    if !remove(table, &name) {
        let sections = table.iter().filter_map(|(key, value)| Some((key, value.get_ref().as_table()?)));
        let known = sections.flat_map(|(key, table)| table.keys().map(move |entry| format!("{key}.{entry}")));
        report.unknown(item.span().into(), "definition", &name, known);
    }
}

/// Removes the innermost entry whose key or value is at `target`, and returns the span of what held it.
fn cut_from_table(table: &mut DeTable<'_>, own: Span, target: Span) -> Option<Span> {
    table.iter_mut().find_map(|(_, value)| cut_within(value, target)).or_else(|| {
        let is_target = |span| Span::from(span) == target;
        let (key, _) = table.iter().find(|(key, value)| is_target(key.span()) || is_target(value.span()))?;
        table.remove(&key.clone());
        Some(own)
    })
}

fn cut_within(value: &mut Value<'_>, target: Span) -> Option<Span> {
    let own = value.span().into();
    match value.get_mut() {
        DeValue::Table(table) => cut_from_table(table, own, target),
        DeValue::Array(items) => items.iter_mut().find_map(|item| cut_within(item, target)).or_else(|| {
            let index = items.iter().position(|item| Span::from(item.span()) == target)?;
            *items = items.iter().enumerate().filter(|(at, _)| *at != index).map(|(_, item)| item.clone()).collect();
            Some(own)
        }),
        _ => None,
    }
}
