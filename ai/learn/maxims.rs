//! What a companion has learned, in plain words and as a brain.

use std::collections::BTreeMap;
use std::fmt::Write;

use super::lessons::{OPINIONS, Subject};
use super::tree::Path;
use super::{Lesson, Lessons, Question, Reading, Source};

/// One leaf of an act's tree, in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Maxim {
    /// The act's name, for [`Lessons::forget`].
    pub act: String,
    /// From -1 to 1.
    pub opinion: f32,
    /// Such as "I should not throw a grenade when the blast's distance from you is under 4.5."
    pub text: String,
    /// Such as "from 3 scoldings and 1 order".
    pub grounds: String,
    /// Every lesson that falls under it, newest first: its place among those of the act, and it in words.
    pub lessons: Vec<(usize, String)>,
}

fn listed(items: &[String]) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

impl Reading {
    /// The same kind of quantity, of another size.
    fn figure(&self, number: f32) -> String {
        match self {
            Self::Share(_) => format!("{:.0}%", number * 100.0),
            _ => ((f64::from(number) * 10.0).round() / 10.0).to_string(),
        }
    }
}

impl Source {
    fn counted(self, count: usize) -> String {
        let (one, many) = match self {
            Self::Praise => ("word of praise", "words of praise"),
            Self::Scolding => ("scolding", "scoldings"),
            Self::Order => ("order", "orders"),
            Self::Watching => ("example set by the squad", "examples set by the squad"),
            Self::Outcome => ("try of its own", "tries of its own"),
        };
        format!("{count} {}", if count == 1 { one } else { many })
    }
}

impl Subject {
    /// The words for a belief or, given `false`, for its opposite.
    fn words(&self, belief: usize, holds: bool) -> String {
        let (expression, words) = &self.act.beliefs[belief];
        let said = words.first().unwrap_or(expression);
        if holds { said.clone() } else { words.get(1).cloned().unwrap_or(format!("it is not so that {said}")) }
    }

    fn statement(&self, belief: usize, reading: &Reading, holds: bool) -> String {
        let is = if holds { "is" } else { "is not" };
        match reading {
            Reading::Flag(flag) => self.words(belief, *flag == holds),
            Reading::Name(name) => format!("{} {is} {name}", self.words(belief, true)),
            Reading::Number(number) | Reading::Share(number) => {
                format!("{} {is} {}", self.words(belief, true), reading.figure(*number))
            }
        }
    }

    /// What the way to a leaf says of one belief. Of two limits on one side of a quantity, the later is the tighter.
    fn conditions(&self, belief: usize, path: &Path) -> Vec<String> {
        let (readings, mut limits, mut conditions) = (&self.theory().readings[belief], [None, None], Vec::new());
        for &(question, holds) in path {
            match question {
                Question::Is(of, name) if of == belief => {
                    conditions.push(self.statement(belief, &readings[name], holds))
                }
                Question::Below(of, limit) if of == belief => {
                    limits[usize::from(holds)] = Some(readings[0].figure(limit))
                }
                _ => {}
            }
        }
        let range = match limits {
            [Some(low), Some(high)] => format!("from {low} to {high}"),
            [Some(low), None] => format!("{low} or more"),
            [None, Some(high)] => format!("under {high}"),
            [None, None] => return conditions,
        };
        vec![format!("{} is {range}", self.words(belief, true))]
    }

    fn expression(&self, question: Question) -> String {
        let written = |belief: usize| {
            let expression = &self.act.beliefs[belief].0;
            if expression.contains(' ') { format!("({expression})") } else { expression.clone() }
        };
        match question {
            Question::Below(belief, limit) => format!("{} < {limit}", written(belief)),
            Question::Is(belief, name) => match &self.theory().readings[belief][name] {
                Reading::Flag(true) => written(belief),
                Reading::Flag(false) => format!("not {}", written(belief)),
                Reading::Name(name) => format!("{} == {name}", written(belief)),
                Reading::Number(number) | Reading::Share(number) => format!("{} == {number}", written(belief)),
            },
        }
    }

    fn lesson_in_words(&self, Lesson { source, approves, situation, .. }: &Lesson) -> String {
        let what = match (source, approves) {
            (Source::Praise, true) => "Praised for it",
            (Source::Praise, false) => "Praised for holding back",
            (Source::Scolding, true) => "Scolded for holding back",
            (Source::Scolding, false) => "Scolded for it",
            (Source::Order, _) => "Ordered to",
            (Source::Watching, _) => "Saw it done",
            (Source::Outcome, true) => "It went well",
            (Source::Outcome, false) => "It went badly",
        };
        let beliefs = self.act.beliefs.iter().enumerate();
        let facts =
            beliefs.filter_map(|(index, (belief, _))| Some(self.statement(index, situation.get(belief)?, true)));
        format!("{what}: {}.", listed(&facts.collect::<Vec<_>>()))
    }

    fn maxims(&self) -> impl Iterator<Item = Maxim> {
        let theory = self.theory();
        theory.tree.leaves().into_iter().filter(|_| !self.lessons.is_empty()).map(|(path, label)| {
            let opinion = OPINIONS[label];
            let falls_under = |(_, lesson): &(usize, &Lesson)| {
                theory.tree.way_for(&theory.values(&self.act, &lesson.situation)) == path
            };
            let lessons: Vec<_> = self.lessons.iter().enumerate().filter(falls_under).rev().collect();
            let mut sources = BTreeMap::<Source, usize>::new();
            for (_, lesson) in lessons.iter().filter(|(_, lesson)| lesson.approves == (opinion > 0.0)) {
                *sources.entry(lesson.source).or_default() += 1;
            }
            let conditions = (0..self.act.beliefs.len()).flat_map(|belief| self.conditions(belief, &path));
            let when = if path.is_empty() {
                String::new()
            } else {
                format!(" when {}", listed(&conditions.collect::<Vec<_>>()))
            };
            let verb = ["should not", "should", "would rather not", "like to"][label];
            Maxim {
                act: self.act.name.clone(),
                opinion,
                text: format!("I {verb} {}{when}.", self.act.doing),
                grounds: format!(
                    "from {}",
                    listed(&sources.iter().map(|(source, count)| source.counted(*count)).collect::<Vec<_>>())
                ),
                lessons: lessons.into_iter().map(|(place, lesson)| (place, self.lesson_in_words(lesson))).collect(),
            }
        })
    }
}

impl Lessons {
    /// All that it has learned, in plain words.
    pub fn maxims(&self) -> Vec<Maxim> {
        self.subjects.values().flat_map(Subject::maxims).collect()
    }

    /// An ordinary brain that holds these opinions as decision trees, and needs no lessons.
    pub fn to_brain(&self) -> String {
        let parent = toml::Value::from(if self.brain.is_empty() { "companion" } else { &self.brain });
        let mut text = format!("extends = {parent}\ndescription = \"A companion whose lessons have become habits.\"\n");
        let subjects = || self.subjects.values().filter(|subject| !subject.lessons.is_empty());
        let steps: Vec<String> = subjects().map(|subject| format!("decision.{}", subject.act.name)).collect();
        let steps = if steps.is_empty() { vec!["idle".to_owned()] } else { steps };
        let _ = writeln!(text, "\n[tree.reflect]\nsequence = {}", toml::Value::from(steps));
        for subject in subjects() {
            text.push('\n');
            subject.maxims().for_each(|maxim| text += &format!("# {}\n", crate::content::plain(&maxim.text)));
            let act = |label: usize| format!("set({}, {})", subject.act.opinion, OPINIONS[label]);
            text += &subject.theory().tree.to_toml(&subject.act.name, &|question| subject.expression(question), &act);
        }
        text
    }
}
