//! What a companion has been taught, and the opinions that follow from it.
//!
//! A lesson says that an act was right or wrong in one situation. Everything is kept by name, so lessons outlast any
//! change to the brain. Each act's tree is induced afresh whenever its lessons change.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{Example, Scale, Tree, induce};

/// The most lessons that are kept of one act from the player, and the most that it has gathered by itself.
pub const MOST_LESSONS: usize = 40;
/// What a lesson still counts for after each newer one of its kind.
const FADING: f32 = 0.9;
/// What a gathered lesson counts for beside a taught one. All of them together weigh less than one fresh scolding.
const GATHERED: f32 = 0.09;
/// The cases that the weightiest lesson counts as, which is enough for it to survive pruning alone.
const CONVICTION: f32 = 5.0;

/// Where a lesson came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// The player praised it.
    Praise,
    /// The player scolded it.
    Scolding,
    /// The player ordered it.
    Order,
    /// A squadmate did it.
    Watching,
    /// It tried, and saw what came of it.
    Outcome,
}

impl Source {
    /// Whether the player meant to teach it.
    pub fn is_taught(self) -> bool {
        matches!(self, Self::Praise | Self::Scolding | Self::Order)
    }
}

/// One thing that was so.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reading {
    /// A quantity.
    Number(f32),
    /// A quantity from 0 to 1.
    Share(f32),
    /// True or false.
    Flag(bool),
    /// A class or another name.
    Name(String),
}

/// What was so, by the expression that read it. What had no answer is left out.
pub type Situation = BTreeMap<String, Reading>;

/// One experience.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    /// Where it came from.
    pub source: Source,
    /// Whether the act was right.
    pub approves: bool,
    /// When.
    pub situation: Situation,
}

impl Lesson {
    /// A fresh lesson.
    pub fn new(source: Source, approves: bool, situation: Situation) -> Self {
        Self { source, approves, situation }
    }
}

/// Something that a companion can learn when to do, as its brain describes it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Act {
    /// Its name in the brain.
    pub name: String,
    /// It in words, to follow "I".
    pub doing: String,
    /// The variable that holds the opinion of it.
    pub opinion: String,
    /// What it is judged by: each expression, with the words for it and, for a flag, for its opposite.
    pub beliefs: Vec<(String, Vec<String>)>,
}

/// The lessons about one act, oldest first.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Subject {
    pub(super) act: Act,
    pub(super) lessons: Vec<Lesson>,
    #[serde(skip)]
    theory: OnceLock<Theory>,
}

impl PartialEq for Subject {
    fn eq(&self, other: &Self) -> bool {
        (&self.act, &self.lessons) == (&other.act, &other.lessons)
    }
}

/// What lessons come to.
#[derive(Clone, Debug)]
pub(super) struct Theory {
    /// Its labels are indices into [`OPINIONS`].
    pub tree: Tree,
    /// For each belief, the readings that the tree names by their index. The first also tells its kind.
    pub readings: Vec<Vec<Reading>>,
}

/// Against and for as it has been taught, and half that if it has only gathered so.
pub(super) const OPINIONS: [f32; 4] = [-1.0, 1.0, -0.5, 0.5];

impl Theory {
    /// A situation as the tree takes it.
    pub fn values(&self, act: &Act, situation: &Situation) -> Vec<f32> {
        let value = |((belief, _), known): (&(String, _), &Vec<Reading>)| match situation.get(belief)? {
            Reading::Number(number) | Reading::Share(number) => Some(*number),
            name => known.iter().position(|known| known == name).map(|index| index as f32),
        };
        act.beliefs.iter().zip(&self.readings).map(|belief| value(belief).unwrap_or(f32::INFINITY)).collect()
    }
}

impl Subject {
    /// A theory that has no tree yet, and the scale of each belief.
    fn vocabulary(&self) -> (Theory, Vec<Scale>) {
        let readings = |(belief, _): &(String, _)| {
            let mut known = Vec::new();
            for reading in self.lessons.iter().filter_map(|lesson| lesson.situation.get(belief)) {
                known.extend(Some(reading.clone()).filter(|reading| !known.contains(reading)));
            }
            known
        };
        let readings: Vec<Vec<Reading>> = self.act.beliefs.iter().map(readings).collect();
        let is_named = |known: &Vec<Reading>| matches!(known.first(), Some(Reading::Flag(_) | Reading::Name(_)));
        let scales = readings.iter().map(|known| if is_named(known) { Scale::Named } else { Scale::Numeric }).collect();
        (Theory { tree: Tree::Leaf(0), readings }, scales)
    }

    pub(super) fn theory(&self) -> &Theory {
        self.theory.get_or_init(|| {
            let (blank, scales) = self.vocabulary();
            let examples = self.examples(&blank);
            let tree = induce(&scales, &examples);
            let tree = tree.relabelled(&mut Vec::new(), &|path, label| {
                let leads_here = |example: &Example| tree.way_for(&example.values) == *path;
                let mut support = examples
                    .iter()
                    .zip(&self.lessons)
                    .filter(|(example, _)| example.label == label && leads_here(example));
                if support.any(|(_, lesson)| lesson.source.is_taught()) { label } else { label + 2 }
            });
            Theory { tree, ..blank }
        })
    }

    fn examples(&self, theory: &Theory) -> Vec<Example> {
        let mut weights = [GATHERED, 1.0];
        let heaviest = if self.lessons.iter().any(|lesson| lesson.source.is_taught()) { 1.0 } else { GATHERED };
        let example = |lesson: &Lesson| {
            let next = &mut weights[usize::from(lesson.source.is_taught())];
            let weight = std::mem::replace(next, *next * FADING) * CONVICTION / heaviest;
            Example { values: theory.values(&self.act, &lesson.situation), label: lesson.approves.into(), weight }
        };
        let mut examples: Vec<Example> = self.lessons.iter().rev().map(example).collect();
        examples.reverse();
        examples
    }

    /// The place from which the player has been teaching something else, or 0. That is where one tree for what came
    /// before and one for the rest are together clearly simpler than one for it all.
    fn change_of_mind(&self) -> usize {
        let (blank, scales) = self.vocabulary();
        let taught = self
            .examples(&blank)
            .into_iter()
            .zip(&self.lessons)
            .enumerate()
            .filter(|(_, (_, lesson))| lesson.source.is_taught());
        let (places, examples): (Vec<usize>, Vec<Example>) =
            taught.map(|(place, (example, _))| (place, Example { weight: CONVICTION, ..example })).unzip();
        let complexity = |examples: &[Example]| {
            let tree = induce(&scales, examples);
            tree.leaves().len()
                + examples.iter().filter(|example| tree.answer(&example.values) != example.label).count()
        };
        let splits =
            (1..examples.len()).map(|at| (complexity(&examples[..at]) + complexity(&examples[at..]), places[at]));
        splits.min().filter(|(apart, _)| apart + 1 < complexity(&examples)).map_or(0, |(_, place)| place)
    }

    /// The opinion of the act in a situation, from -1 to 1.
    pub fn opinion(&self, situation: &Situation) -> f32 {
        let theory = self.theory();
        if self.lessons.is_empty() { 0.0 } else { OPINIONS[theory.tree.answer(&theory.values(&self.act, situation))] }
    }
}

/// Everything that a companion has learned. It is kept from one battle to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Lessons {
    /// The brain that learned last.
    pub(super) brain: String,
    pub(super) subjects: BTreeMap<String, Subject>,
}

impl Lessons {
    /// Takes in a lesson. It replaces any of its kind about the very same situation, and if it shows that the player
    /// has changed their mind, all that they taught before that.
    pub fn learn(&mut self, brain: &str, act: &Act, lesson: Lesson) {
        brain.clone_into(&mut self.brain);
        let mut lessons = self.subjects.remove(&act.name).unwrap_or_default().lessons;
        let is_taught = lesson.source.is_taught();
        let is_of_its_kind = |old: &Lesson| old.source.is_taught() == is_taught;
        let mut room = MOST_LESSONS;
        lessons.reverse();
        lessons.retain(|old| {
            room = room.saturating_sub(usize::from(is_of_its_kind(old)));
            !is_of_its_kind(old) || room > 0 && old.situation != lesson.situation
        });
        lessons.reverse();
        lessons.push(lesson);
        let mut subject = Subject { act: act.clone(), lessons, theory: OnceLock::new() };
        let revoked = if is_taught { subject.change_of_mind() } else { 0 };
        let kept =
            subject.lessons.drain(..).enumerate().filter(|(place, old)| *place >= revoked || !old.source.is_taught());
        subject.lessons = kept.map(|(_, lesson)| lesson).collect();
        self.subjects.insert(act.name.clone(), subject);
    }

    /// Takes in whatever another copy has learned since it was as `before`.
    pub fn catch_up(&mut self, before: &Self, after: &Self) {
        for (name, Subject { act, lessons, .. }) in &after.subjects {
            let is_new = |lesson: &&Lesson| before.of(name).is_none_or(|old| !old.lessons.contains(lesson));
            lessons.iter().filter(is_new).for_each(|lesson| self.learn(&after.brain, act, lesson.clone()));
        }
    }

    /// What it has learned of an act, if anything.
    pub fn of(&self, act: &str) -> Option<&Subject> {
        self.subjects.get(act)
    }

    /// How many lessons it holds.
    pub fn count(&self) -> usize {
        self.subjects.values().map(|subject| subject.lessons.len()).sum()
    }

    /// Forgets some lessons about an act, by their places among those.
    pub fn forget(&mut self, act: &str, places: &[usize]) {
        let Some(Subject { act, lessons, .. }) = self.subjects.remove(act) else { return };
        let kept = lessons.into_iter().enumerate().filter(|(place, _)| !places.contains(place));
        let subject = Subject { act, lessons: kept.map(|(_, lesson)| lesson).collect(), theory: OnceLock::new() };
        if !subject.lessons.is_empty() {
            self.subjects.insert(subject.act.name.clone(), subject);
        }
    }
}
