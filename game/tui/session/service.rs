//! A battle that counts towards a campaign or an operation.

use super::Bout;
use crate::saves::Fault;
use crate::saves::progress::{Assignment, Purpose, Report};
use crate::sim::Side;

const REWOUND: &str = "rewound";

impl Bout {
    /// What it counts towards. Played as red, it counts for nothing.
    pub fn assignment(&self) -> Option<Assignment> {
        Assignment::noted_in(&self.notes).filter(|_| self.human == Some(Side::Blue))
    }

    pub fn is_rewound(&self) -> bool {
        self.notes.contains_key(REWOUND)
    }

    /// Notes that it has been wound back. An operation allows none of that, so its battle is then only practice.
    pub fn note_rewind(&mut self) {
        self.notes.insert(REWOUND.into(), "yes".into());
        if Assignment::noted_in(&self.notes).is_some_and(|assignment| assignment.purpose == Purpose::Operation) {
            Assignment::note(None, &mut self.notes);
        }
    }

    /// To open a save that has since been played past is to go back, too.
    pub(super) fn note_if_stale(&mut self) {
        let now = self.battle.sim().tick();
        let has_passed =
            |own: Assignment| self.store.progress().is_ok_and(|progress| progress.has_passed(own.attempt, now));
        if self.assignment().is_some_and(has_passed) {
            self.note_rewind();
        }
    }

    /// How it went, once it is over.
    pub fn report(&self) -> Option<Report> {
        Report::of(&self.battle, self.recording.story(), self.is_rewound())
    }

    /// Writes how far it has come, or how it ended.
    pub(super) fn keep_progress(&self) -> Result<(), Fault> {
        let Some(assignment) = self.assignment() else { return Ok(()) };
        let kept = self.store.change_progress(|progress| match self.report() {
            Some(report) => progress.take_in(&assignment, &report),
            None => progress.reach(assignment.attempt, self.battle.sim().tick()),
        });
        kept.map(drop)
    }
}
