//! What each decider has lately decided. A team forgets its reasons at the next tick, so whoever watches keeps this.

use super::{Outline, Row};
use crate::ai::Decision;
use crate::ai::adu::Adu;
use crate::sim::Tick;

/// The most decisions that are kept of one decider.
const MOST_NOTES: usize = 48;

/// A decision, and when it was taken.
#[derive(Clone, Debug)]
pub struct Note {
    /// When.
    pub tick: Tick,
    /// What and why.
    pub decision: Decision,
}

impl Note {
    /// What was chosen: for a rule, its name alone.
    pub fn choice(&self) -> &str {
        let what = &self.decision.what;
        what.split_once(": ").filter(|_| what.starts_with("rule.")).map_or(what, |(rule, _)| rule)
    }

    /// The author's own words, with which a brain's reason begins if there are any.
    pub fn gloss(&self) -> Option<&str> {
        self.decision.why.split_once(": ").map(|(gloss, _)| gloss).filter(|_| self.decision.at.is_some())
    }
}

/// One side's latest decisions. Of those that a brain's one cause led to, only the last is kept.
///
/// It goes by words alone, so it can be filled from a replay and outlasts a reload.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    /// The master's, each group's and each soldier's, oldest first.
    pages: [Vec<Vec<Note>>; 3],
}

fn page_of(adu: Adu) -> (usize, usize) {
    match adu {
        Adu::Master | Adu::Referee => (0, 0),
        Adu::Group(id) => (1, id.0.into()),
        Adu::Unit(member) => (2, member.index()),
    }
}

impl Journal {
    /// Notes a decision.
    pub fn add(&mut self, tick: Tick, decision: Decision) {
        let (tier, index) = page_of(decision.adu());
        let pages = &mut self.pages[tier];
        pages.resize_with(pages.len().max(index + 1), Vec::new);
        let notes = &mut pages[index];
        notes.retain(|Note { decision: old, .. }| {
            old.at.is_none() || (&old.what, &old.at) != (&decision.what, &decision.at)
        });
        notes.drain(..(notes.len() + 1).saturating_sub(MOST_NOTES));
        notes.push(Note { tick, decision });
    }

    /// A decider's decisions, newest first.
    pub fn of(&self, adu: Adu) -> impl Iterator<Item = &Note> + Clone {
        let (tier, index) = page_of(adu);
        self.pages[tier].get(index).into_iter().flat_map(|notes| notes.iter().rev())
    }

    /// The last decision that chose a row of a decider's outline.
    fn choosing(&self, adu: Adu, row: &Row) -> Option<&Note> {
        self.of(adu).find(|note| row.choices.contains(&note.decision.what))
    }

    /// The decisions that led to a row, from the row outwards, each with the row that it chose.
    pub fn leading_to<'a>(&'a self, adu: Adu, outline: &'a Outline, row: usize) -> Vec<(&'a Row, &'a Note)> {
        let mut causes: Vec<_> = outline.lineage(row).filter_map(|row| Some((row, self.choosing(adu, row)?))).collect();
        causes.dedup_by(|a, b| std::ptr::eq(a.1, b.1));
        causes
    }
}
