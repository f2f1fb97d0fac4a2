//! Looking into a side's mind: what each decider is doing, why, and why not something else.
//!
//! Whatever has to be worked out is worked out on a copy, so looking never changes a match.

mod forces;

pub use forces::Forces;

use super::adu::Adu;
use super::script::Word;
use super::{Decision, Team};

impl Decision {
    /// Who took it.
    pub fn adu(&self) -> Adu {
        self.member.map(Adu::Unit).or(self.group.map(Adu::Group)).unwrap_or(Adu::Master)
    }
}

impl Team {
    /// The verb of a task or a mission, as the brain that was given it spells it.
    pub fn spell(&self, verb: Word, adu: Adu) -> String {
        let known =
            self.mind(adu).into_iter().chain(self.mind(Adu::Master)).flat_map(|(brain, _)| &brain.program.words);
        let mut known = known.map(|(_, text)| text.as_str()).chain(super::Task::VERBS);
        crate::content::plain(known.find(|text| Word::of(text) == verb).unwrap_or("see to")).replace('_', " ")
    }
}
