//! A side's companion in one battle: who it is, what it has announced, and what it has learned.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Act, Lesson, Lessons, Situation, Source};
use crate::sim::{Member, TICKS_PER_SECOND, Tick};

/// For how long an announcement can be praised or scolded.
const OPEN_TO_JUDGEMENT: Tick = 10 * TICKS_PER_SECOND;
/// For how long it is not displaced by one about a lesser act.
const UNDISTURBED: Tick = 3 * TICKS_PER_SECOND;

/// What a companion has said that it will do, or will not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Intention {
    /// The act.
    pub act: Act,
    /// Whether it goes ahead, and does not hold back.
    pub goes_ahead: bool,
    /// When it said so.
    pub since: Tick,
    /// Whether the player has praised it, or scolded it, and when.
    pub verdict: Option<(bool, Tick)>,
    pub(crate) situation: Situation,
    /// The brain's name, and the act's place in it: the first matters most.
    pub(crate) rank: (String, usize),
}

impl Intention {
    /// It in words, such as "I will throw a grenade".
    pub fn in_words(&self) -> String {
        format!("I {} {}", if self.goes_ahead { "will" } else { "will not" }, self.act.doing)
    }
}

/// A side's companion.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pupil {
    /// Which soldier it is.
    pub member: Option<Member>,
    /// What it has learned. The pointer changes whenever that does.
    pub lessons: Arc<Lessons>,
    intention: Option<Intention>,
    /// The situation in which each act was last set about.
    pub(crate) attempts: BTreeMap<String, Situation>,
}

impl Pupil {
    /// What it has announced, while that can be praised or scolded.
    pub fn intention(&self, now: Tick) -> Option<&Intention> {
        self.intention.as_ref().filter(|intention| now.saturating_sub(intention.since) < OPEN_TO_JUDGEMENT)
    }

    /// Returns false if something that matters more has just been announced.
    pub(crate) fn announce(&mut self, new: Intention) -> bool {
        let stays = |old: &Intention| old.rank < new.rank && new.since.saturating_sub(old.since) < UNDISTURBED;
        let is_free = !self.intention.as_ref().is_some_and(stays);
        if is_free {
            self.intention = Some(new);
        }
        is_free
    }

    /// Takes praise or a scolding for what it has announced. To scold it for holding back is to approve of the act.
    pub(crate) fn judge(&mut self, is_praise: bool, now: Tick) {
        let Some(intention) = self.intention(now).cloned() else { return };
        let source = if is_praise { Source::Praise } else { Source::Scolding };
        let lesson = Lesson::new(source, is_praise == intention.goes_ahead, intention.situation.clone());
        self.learn(&intention.rank.0, &intention.act, lesson);
        self.intention = Some(Intention { verdict: Some((is_praise, now)), ..intention });
    }

    pub(crate) fn learn(&mut self, brain: &str, act: &Act, lesson: Lesson) {
        let mut lessons = Lessons::clone(&self.lessons);
        lessons.learn(brain, act, lesson);
        self.lessons = Arc::new(lessons);
    }
}
