//! The limits that keep a brain quick to load, whatever is in its file.

use std::collections::BTreeSet;

use super::Compiler;
use crate::ai::brain::spec::{FactSpecs, Shape};
use crate::ai::brain::{Brain, NodeId};
use crate::ai::script::names::{MAX_NAME, TWICE};
use crate::content::{MAX_DEPTH, Named, Severity, Span, Text, normalise};

/// The most nodes in one brain, with every definition written out wherever it is used.
const MAX_NODES: usize = 16_384;
/// The most things that have a name.
const MAX_NAMES: usize = 4096;

fn keys<T>(table: &Named<T>) -> Vec<&Text> {
    table.keys().collect()
}

fn fact_tables(facts: &FactSpecs) -> Vec<Vec<&Text>> {
    let nested =
        facts.0.values().filter_map(|fact| if let Shape::Table(nested) = &fact.value { Some(nested) } else { None });
    nested.flat_map(|nested| fact_tables(nested)).chain([keys(&facts.0)]).collect()
}

impl Compiler<'_> {
    /// Checks that names are few, short and different. Returns whether the brain is small enough to compile.
    pub(super) fn check_definitions(&mut self) -> bool {
        let spec = self.spec;
        let mut tables = fact_tables(&spec.facts);
        tables.extend([keys(&spec.numbers), keys(&spec.memory), keys(&spec.shared), keys(&spec.semaphores)]);
        tables.extend([keys(&spec.define), keys(&spec.fuzzy), keys(&spec.query), keys(&spec.state), keys(&spec.tree)]);
        tables.extend([keys(&spec.decision), keys(&spec.utility), keys(&spec.rules), keys(&spec.rule)]);
        tables.extend(spec.utility.values().flat_map(|utility| [keys(&utility.motive), keys(&utility.option)]));
        let names = || tables.iter().flatten().copied().chain(&spec.words);
        let too_many = names().nth(MAX_NAMES).map(|name| (name, "4,096 names in a brain".to_owned()));
        let too_long = names().find(|name| name.chars().count() > MAX_NAME);
        if let Some((name, limit)) =
            too_many.or(too_long.map(|name| (name, format!("{MAX_NAME} characters in a name"))))
        {
            self.checker.report.error(name.span, format!("this is past the limit of {limit}"), "make it smaller");
            self.checker.is_too_large = true;
            return false;
        }
        // An override in another letter case would be passed over in silence.
        for table in &tables {
            let mut seen = BTreeSet::new();
            for name in table.iter().filter(|name| !seen.insert(normalise(name))) {
                self.checker.report.error(name.span, format!("`{}` is declared twice", name.value), TWICE);
            }
        }
        true
    }

    /// Whether it is worth compiling more: there is room for it, and for what may be wrong with it.
    pub(super) fn has_room(&mut self, span: Span) -> bool {
        if self.nodes.len() >= MAX_NODES {
            self.checker.refuse_as_too_large(span, "16,384 nodes");
        }
        self.checker.is_too_large |= self.checker.report.faults.is_full(Severity::Error);
        !self.checker.is_too_large
    }

    /// Compiles something one level deeper, unless the brain is already too deep or too large.
    pub(super) fn nested(&mut self, span: Span, compile: impl FnOnce(&mut Self) -> NodeId) -> NodeId {
        if self.depth >= MAX_DEPTH {
            self.checker.refuse_as_too_large(span, "64 levels of nesting");
        }
        if !self.has_room(span) {
            return Brain::ROOT;
        }
        self.depth += 1;
        let node = compile(self);
        self.depth -= 1;
        node
    }
}
