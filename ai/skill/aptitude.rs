//! A skill in numbers: all that it changes about how a side plays.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Curves, Skill};
use crate::ai::Brain;
use crate::ai::brain::{Mind, Number};
use crate::ai::knowledge::Predictor;
use crate::ai::script::Word;
use crate::ai::search::{MOST_LOOK_AHEAD, WORK_PER_TICK};
use crate::sim::{TICKS_PER_SECOND, Tick};

/// The traits that the engine itself reads.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Traits {
    pub reaction: Tick,
    pub memory: Tick,
    pub predictor: Predictor,
    /// The unit-ticks of look-ahead that the side may spend in a tick.
    pub look_ahead: u32,
}

/// A skill, under one profile.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Aptitude {
    /// The skill.
    pub skill: Skill,
    pub(crate) traits: Traits,
    /// Every trait, and the profile's own numbers.
    numbers: BTreeMap<String, f32>,
    /// Those of them that only the skill sets. A brain's own number of the same name is not one of these.
    #[serde(default)]
    by_skill: BTreeSet<String>,
    /// The chance each second of each blunder.
    temptations: Vec<(Word, f32)>,
}

impl Aptitude {
    pub(crate) fn new(skill: Skill, curves: &Curves, overrides: &BTreeMap<String, f32>) -> Self {
        let numbers: BTreeMap<String, f32> = curves.traits_at(skill).chain(overrides.clone()).collect();
        let by_skill = numbers.keys().filter(|name| !overrides.contains_key(*name)).cloned().collect();
        let number = |name: &str| numbers.get(name).copied().unwrap_or(0.0);
        let ticks = |name: &str| (number(name).min(3600.0) * TICKS_PER_SECOND as f32).round() as Tick;
        let traits = Traits {
            reaction: ticks("reaction"),
            memory: ticks("memory").max(1),
            predictor: Predictor::of_trait(number("prediction")),
            look_ahead: (number("look_ahead").min(MOST_LOOK_AHEAD) * WORK_PER_TICK as f32) as u32,
        };
        Self { skill, traits, numbers, by_skill, temptations: curves.temptations_at(skill).collect() }
    }

    /// A fresh mind for a brain, with these numbers.
    pub fn mind_for(&self, brain: &Brain) -> Mind {
        Mind::new(brain, |number| self.value_of(number))
    }

    fn value_of(&self, number: &Number) -> Option<f32> {
        self.numbers.get(&number.name).copied().filter(|_| number.is_trait || !self.by_skill.contains(&number.name))
    }

    /// Gives a running mind these numbers.
    pub(crate) fn imbue(&self, mind: &mut Mind, brain: &Brain) {
        for number in &brain.numbers {
            if let Some(value) = self.value_of(number) {
                mind[number.register] = crate::ai::script::Value::number(value);
            }
        }
    }

    pub(crate) fn temptation(&self, blunder: Word) -> Option<f32> {
        self.temptations.iter().find(|(name, _)| *name == blunder).map(|(_, chance)| *chance)
    }
}
