//! The numbers that training may change, and the profile that holds their new values.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::ai::{Doctrine, Tier};
use crate::content::{File, Kind, Source};

/// A number whose brain gives it a `min` and a `max`.
#[derive(Clone, Debug, PartialEq)]
pub struct Tunable {
    /// Its name.
    pub name: String,
    /// Its value under a profile.
    pub value: f32,
    /// The least and the most that it may be.
    pub range: (f32, f32),
}

impl Tunable {
    /// Where its value lies in its range, from 0 to 1.
    pub fn share(&self) -> f64 {
        f64::from((self.value - self.range.0) / (self.range.1 - self.range.0))
    }

    /// The same number at a share of its range, rounded to about a hundredth of that.
    pub fn at(&self, share: f64) -> Self {
        let (min, max) = (f64::from(self.range.0), f64::from(self.range.1));
        let steps_to_one = libm::pow(10.0, (2.0 - libm::log10(max - min)).ceil());
        let value = ((min + share * (max - min)) * steps_to_one).round() / steps_to_one;
        Self { value: (value as f32).clamp(self.range.0, self.range.1), ..self.clone() }
    }
}

impl Doctrine {
    /// Every number of its fighting brains that may be tuned, by name. One without two finite limits has no scale to
    /// move on.
    pub fn tunables(&self) -> Vec<Tunable> {
        let mut tunables = BTreeMap::new();
        for brain in self.brains().filter(|brain| brain.tier != Tier::Referee) {
            let mind = self.aptitude(self.skill).mind_for(brain);
            for number in &brain.numbers {
                if let Some((range, value)) = number
                    .range
                    .filter(|(min, max)| min < max && (max - min).is_finite())
                    .zip(mind[number.register].as_number())
                {
                    tunables.insert(&number.name, Tunable { name: number.name.clone(), value, range });
                }
            }
        }
        tunables.into_values().collect()
    }
}

/// A profile that plays as `base` does but for these numbers, each shown with its range and its value `before`.
/// A profile on disk is copied, so that the result does not depend on it; any other is extended.
pub fn tuned_profile(base: &File, before: &[Tunable], after: &[Tunable]) -> File {
    let mut table = match base.path {
        Some(_) => base.source.text.parse().unwrap_or_default(),
        None => toml::Table::from_iter([("extends".to_owned(), base.name.clone().into())]),
    };
    table.insert("description".to_owned(), format!("`{}`, tuned by self-play.", base.name).into());
    let mut numbers =
        table.remove("numbers").and_then(|numbers| numbers.try_into::<toml::Table>().ok()).unwrap_or_default();
    numbers.retain(|name, _| after.iter().all(|tuned| tuned.name != crate::content::normalise(name)));
    let mut text = format!("{table}\n[numbers]\n{numbers}");
    let settings: Vec<String> = after.iter().map(|Tunable { name, value, .. }| format!("{name} = {value:?}")).collect();
    let width = settings.iter().map(String::len).max().unwrap_or(0);
    for (setting, Tunable { value, range: (min, max), .. }) in settings.iter().zip(before) {
        let _ = writeln!(text, "{setting:width$}  # was {value}, of {min} to {max}");
    }
    match base.path {
        Some(_) => File { source: Source::new(&base.source.name, &text), ..base.clone() },
        None => File::from_text(Kind::Profile, "in training", &text),
    }
}
