//! Prints a merged document with the origin of each value.

use std::fmt::Write;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Source, Sources, plain_lines};

/// A table as TOML, with each value's file and line in a comment.
pub(super) fn annotated(table: &DeTable<'_>, sources: &Sources) -> String {
    let mut text = String::new();
    write_table(table, "", sources, &mut text);
    plain_lines(text.trim_start())
}

fn write_table(table: &DeTable<'_>, path: &str, sources: &Sources, text: &mut String) {
    let is_section = |value: &Spanned<DeValue<'_>>| {
        let origin = sources.origin(value.span().into());
        let is_inline = sources.text(value.span().into()).starts_with('{');
        value.get_ref().is_table() && !(is_inline && is_all_from(&origin.source, value, sources))
    };
    let (sections, values): (Vec<_>, Vec<_>) = table.iter().partition(|(_, value)| is_section(value));
    if !path.is_empty() && (!values.is_empty() || sections.is_empty()) {
        let _ = writeln!(text, "\n[{path}]");
    }
    for (key, value) in values {
        let origin = sources.origin(value.span().into());
        let key = sources.text(key.span().into());
        let _ = writeln!(text, "{key} = {}  # {}:{}", inline(value, sources), origin.source.name, origin.line());
    }
    for (key, table) in sections.into_iter().filter_map(|(key, value)| Some((key, value.get_ref().as_table()?))) {
        let separator = if path.is_empty() { "" } else { "." };
        write_table(table, &format!("{path}{separator}{}", sources.text(key.span().into())), sources, text);
    }
}

/// One comment can speak for a table only if no other file has been merged into it.
fn is_all_from(file: &Arc<Source>, value: &Spanned<DeValue<'_>>, sources: &Sources) -> bool {
    let mut parts = value.get_ref().as_table().into_iter().flat_map(DeTable::values);
    Arc::ptr_eq(file, &sources.origin(value.span().into()).source) && parts.all(|part| is_all_from(file, part, sources))
}

/// A value as it was written, except that merged tables are written out afresh.
fn inline(value: &Spanned<DeValue<'_>>, sources: &Sources) -> String {
    let written = sources.text(value.span().into());
    match value.get_ref() {
        DeValue::Table(table) => {
            let entry = |(key, value): (&Spanned<_>, _)| {
                format!("{} = {}", sources.text(key.span().into()), inline(value, sources))
            };
            format!("{{ {} }}", table.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
        DeValue::Array(items) if written.starts_with("[[") => {
            format!("[{}]", items.iter().map(|item| inline(item, sources)).collect::<Vec<_>>().join(", "))
        }
        _ => written.to_owned(),
    }
}
