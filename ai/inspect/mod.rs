//! Looking into a side's mind: what each decider is doing, why, and why not something else.
//!
//! Whatever has to be worked out is worked out on a copy, so looking never changes a match.

mod evidence;
mod forces;
mod journal;
mod outline;

pub use forces::Forces;
pub use journal::{Journal, Note};
pub use outline::{Obstacle, Outline, Part, Row, Standing};

use super::adu::Adu;
use super::script::code::Code;
use super::script::registry::all_senses;
use super::script::{Context, Value, Word};
use super::{Decision, Team};
use crate::grid::Tile;
use crate::sim::{Member, Observation, Tick};

impl Decision {
    /// Who took it.
    pub fn adu(&self) -> Adu {
        self.member.map(Adu::Unit).or(self.group.map(Adu::Group)).unwrap_or(Adu::Master)
    }
}

/// Some things that a decider remembers, under a heading: each with its name and its value.
pub type Recollection = (&'static str, Vec<(String, String)>);

impl Team {
    /// A decider's brain as it stands, with what is in the way of each part given what the side now sees.
    pub fn outline(&self, adu: Adu, seen: &Observation) -> Option<Outline> {
        self.probe(adu, seen, |cx| cx.outline())
    }

    /// A decider's queries, each with its candidates, given what the side now sees.
    pub fn queries(&self, adu: Adu, seen: &Observation) -> Option<Outline> {
        self.probe(adu, seen, |cx| cx.queries())
    }

    /// A decider's variables, blackboard, timers, goal, facts and numbers.
    pub fn recollections(&self, adu: Adu, seen: &Observation) -> Vec<Recollection> {
        self.probe(adu, seen, |cx| cx.recollections()).unwrap_or_default()
    }

    /// What a sense of a place, such as `danger`, reads on each of some tiles.
    pub fn sense_on(&self, name: &str, tiles: &[Tile], seen: &Observation) -> Vec<f32> {
        let Some(sense) = all_senses().find(|sense| sense.signature.name == name) else { return Vec::new() };
        let code = (sense.bind)(&mut [Code::It].into_iter());
        let read = |cx: &mut Context<'_>| {
            let on = |tile: &Tile| {
                cx.it.0 = Value::Place(*tile);
                code.value(cx).as_number().unwrap_or(0.0)
            };
            tiles.iter().map(on).collect()
        };
        [Adu::Master, Adu::Unit(Member(0))].into_iter().find_map(|adu| self.probe(adu, seen, read)).unwrap_or_default()
    }

    /// Who entered the state, fired the rule or chose the option or the tree of this full name at tick `thought`.
    pub fn who_began(&self, name: &str, thought: Tick) -> Option<Adu> {
        let chain = self.chain_of_command();
        let units = (0..chain.units.len() as u16).map(|member| Adu::Unit(Member(member)));
        let mut everyone = units.chain(chain.active_groups().map(|(id, _)| Adu::Group(id))).chain([Adu::Master]);
        let has_begun = |adu: &Adu| self.mind(*adu).is_some_and(|(brain, mind)| brain.has_begun(name, mind, thought));
        let chose = |decision: &Decision| {
            self.mind(decision.adu())
                .zip(decision.node)
                .is_some_and(|((brain, _), node)| brain.is_choice_of(name, node))
        };
        everyone.find(has_begun).or_else(|| self.decisions().into_iter().find(chose).map(|decision| decision.adu()))
    }

    /// The verb of a task or a mission, as the brain that was given it spells it.
    pub fn spell(&self, verb: Word, adu: Adu) -> String {
        let known =
            self.mind(adu).into_iter().chain(self.mind(Adu::Master)).flat_map(|(brain, _)| &brain.program.words);
        let mut known = known.map(|(_, text)| text.as_str()).chain(super::Task::VERBS);
        crate::content::plain(known.find(|text| Word::of(text) == verb).unwrap_or("see to")).replace('_', " ")
    }
}
