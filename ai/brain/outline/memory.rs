//! What a mind remembers, in words.

use crate::ai::brain::Brain;
use crate::ai::inspect::Recollection;
use crate::ai::script::program::{Op, OpId};
use crate::ai::script::{Context, Fact, Type, Value, Word};
use crate::sim::TICKS_PER_SECOND;

impl Brain {
    pub(super) fn fact_name(&self, name: Word) -> &str {
        self.fact_names.iter().find(|known| Word::of(known) == name).map_or("of that name", String::as_str)
    }
}

impl Context<'_> {
    pub(super) fn facts_in_words(&self) -> impl Iterator<Item = String> {
        self.mind.facts.all().iter().map(|Fact { name, fields }| {
            let set = fields.iter().filter(|field| **field != Value::None);
            let fields: Vec<String> = set.map(|field| self.brain.show(*field, Type::Any, self.rules)).collect();
            let name = crate::content::plain(self.brain.fact_name(*name));
            if fields.is_empty() { name } else { format!("{name}({})", fields.join(", ")) }
        })
    }

    pub(crate) fn recollections(&mut self) -> Vec<Recollection> {
        let brain = self.brain;
        let ops = (0..).map(OpId).zip(&brain.program.ops).filter(|(_, op)| matches!(op, Op::Shared(..)));
        let shared: std::collections::BTreeMap<String, String> =
            ops.map(|(op, _)| (self.text_of(op), self.value_of(op))).collect();
        let show = |value, kind| brain.show(value, kind, self.rules);
        let variables =
            brain.memory.iter().map(|(name, register, kind)| (name.clone(), show(self.mind[*register], *kind)));
        let timers = self.mind.timers.iter().map(|(name, ends)| {
            let left = ends.saturating_sub(self.now()) as f32 / TICKS_PER_SECOND as f32;
            (
                show(Value::Word(*name), Type::Word),
                if left > 0.0 { format!("{left:.1} s left") } else { "expired".into() },
            )
        });
        let goal = self.mind.goal.map(|goal| (brain.fact_name(goal).to_owned(), String::new()));
        let numbers =
            brain.numbers.iter().map(|number| (number.name.clone(), show(self.mind[number.register], Type::Number)));
        let mut all: Vec<Recollection> = vec![
            ("variables", variables.collect()),
            ("blackboard", shared.into_iter().collect()),
            ("timers", timers.collect()),
            ("goal", goal.into_iter().collect()),
            ("facts", self.facts_in_words().map(|fact| (fact, String::new())).collect()),
            ("numbers", numbers.collect()),
        ];
        all.retain(|(_, items)| !items.is_empty());
        all
    }
}
