//! Compiles the acts that a brain can learn when to do.

use super::Compiler;
use crate::ai::brain::definition::Syllabus;
use crate::ai::brain::spec::LessonSpec;
use crate::ai::learn::Act;
use crate::ai::script::names::Meaning;
use crate::ai::script::{Type, Word};
use crate::content::{Text, normalise, plain};

impl Compiler<'_> {
    pub(super) fn syllabus(&mut self, name: &Text, spec: &LessonSpec) -> Option<Syllabus> {
        let names = &self.checker.names;
        let queries = names.all().filter_map(|(name, meaning)| match meaning {
            Meaning::Query(index, _) => Some((name, *index)),
            _ => None,
        });
        let numbers = names.all().filter_map(|(name, meaning)| match meaning {
            Meaning::Memory(register, Type::Number) => Some((name, *register)),
            _ => None,
        });
        let (queries, numbers): (Vec<_>, Vec<_>) = (queries.collect(), numbers.collect());
        let about = spec.about.as_ref().and_then(|about| self.checker.report.choose(about, "query", queries));
        let opinion = self.checker.report.choose(&spec.opinion, "number in `[memory]`", numbers);
        let beliefs = spec.by.keys().map(|belief| self.checker.compile(belief, Type::Any));
        let beliefs = beliefs.map(|belief| (belief.op, belief.kind)).collect();
        let worded = spec
            .by
            .iter()
            .map(|(belief, words)| (plain(belief.trim()), words.iter().map(|words| plain(words)).collect()));
        let act = Act {
            name: plain(&normalise(name)),
            doing: plain(&spec.doing),
            opinion: plain(&normalise(&spec.opinion)),
            beliefs: worded.collect(),
        };
        Some(Syllabus { word: Word::of(&act.name), act, about, opinion: opinion?, beliefs })
    }
}
