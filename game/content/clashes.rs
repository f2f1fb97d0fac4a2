//! Where two mods say different things about the same content.

use std::collections::BTreeMap;

use toml::de::DeTable;

use super::document::parse_past_faults;
use super::{Diagnostic, Diagnostics, File, Library, Origin};

impl Library {
    /// A warning wherever two mods define the same file or set the same number, and one of the two is `of_interest`.
    pub fn clashes(&self, of_interest: impl Fn(usize) -> bool) -> Diagnostics {
        let mut faults = Diagnostics::default();
        let mut claimed: BTreeMap<String, Vec<(usize, Origin)>> = BTreeMap::new();
        for (index, later) in self.mods().iter().enumerate() {
            for (what, origin) in self.files_of(index).flatten().flat_map(|file| claims(&file)) {
                let rivals = claimed.entry(what.clone()).or_default();
                let is_clash = |(other, theirs): &&(usize, Origin)| {
                    (of_interest(index) || of_interest(*other)) && text(theirs) != text(&origin)
                };
                if let Some((other, theirs)) = rivals.iter().rfind(is_clash) {
                    let (earlier, later) = (&self.mods()[*other].name, &later.name);
                    let fault = Diagnostic::warning(format!("the mods `{earlier}` and `{later}` both define {what}"));
                    faults.push(fault.at(origin.clone()).help(format!("with both enabled, this one hides {theirs}")));
                }
                rivals.push((index, origin));
            }
        }
        faults
    }
}

/// What a file defines, and where: itself as a whole or, if it is laid over others, each of its values.
fn claims(file: &File) -> Vec<(String, Origin)> {
    let mut found = Vec::new();
    if file.kind.folder().is_some() {
        found.push((format!("the {} `{}`", file.kind, file.name), 0..file.source.text.len()));
    } else {
        values(&parse_past_faults(&file.source.text).0, "", &mut found);
    }
    found.into_iter().map(|(what, range)| (what, Origin { source: file.source.clone(), range })).collect()
}

fn values(table: &DeTable<'_>, prefix: &str, found: &mut Vec<(String, std::ops::Range<usize>)>) {
    for (key, value) in table {
        match value.get_ref().as_table() {
            Some(inner) => values(inner, &format!("{prefix}{key}."), found),
            None => found.push((format!("`{prefix}{key}`"), value.span())),
        }
    }
}

fn text(origin: &Origin) -> &str {
    &origin.source.text[origin.range.clone()]
}
