//! What is being watched. A match and a replay are both a recording; a match also has a battle that lengthens it.

use super::Insight;
use crate::ai::inspect::Journal;
use crate::battle::Battle;
use crate::battle::report::Summary;
use crate::saves::{Cause, Recording, Rerun, Save};
use crate::sim::{Side, TICKS_PER_SECOND, Tick};
use crate::tui::session::Live;

/// How far back the inspector knows what was decided.
const HINDSIGHT: Tick = 120 * TICKS_PER_SECOND;
/// A re-run that is further behind than this starts again from a snapshot.
const LONGEST_CATCH_UP: Tick = 30 * TICKS_PER_SECOND;

enum Source {
    Match(Box<Live>),
    Replay(Box<Save>),
}

pub struct Stage {
    source: Source,
    /// The past, being played again for the inspector.
    rerun: Option<Box<Rerun>>,
}

impl Stage {
    pub fn of_match(live: Live) -> Self {
        Self { source: Source::Match(Box::new(live)), rerun: None }
    }

    pub fn of_replay(save: Save) -> Self {
        Self { source: Source::Replay(Box::new(save)), rerun: None }
    }

    pub fn live(&mut self) -> Option<&mut Live> {
        if let Source::Match(live) = &mut self.source { Some(live) } else { None }
    }

    pub fn is_replay(&self) -> bool {
        matches!(self.source, Source::Replay(_))
    }

    pub fn is_busy(&self) -> bool {
        matches!(&self.source, Source::Match(live) if live.is_busy())
    }

    pub fn recording(&mut self) -> &Recording {
        match &mut self.source {
            Source::Match(live) => &live.bout().recording,
            Source::Replay(save) => &save.recording,
        }
    }

    /// All that there is of it so far.
    pub fn save(&mut self) -> Save {
        match &mut self.source {
            Source::Match(live) => live.bout().save(&[]),
            Source::Replay(save) => (**save).clone(),
        }
    }

    /// How it stands at its last tick, and the side that a person had.
    pub fn summary(&mut self) -> (Summary, Option<Side>) {
        match &mut self.source {
            Source::Match(live) => (Summary::of(&live.bout().battle), None),
            Source::Replay(save) => (save.label.summary.clone(), save.label.human),
        }
    }

    /// Forgets a past that is no longer this battle's.
    pub fn reset(&mut self) {
        self.rerun = None;
    }

    /// The battle, minds and all, as it stood at a tick.
    pub fn battle_at(&mut self, tick: Tick) -> Result<&Battle, Cause> {
        let recording = match &mut self.source {
            Source::Match(live) => {
                let bout = &*live.bout();
                if bout.recording.last_tick() == tick {
                    return Ok(&bout.battle);
                }
                &bout.recording
            }
            Source::Replay(save) => &save.recording,
        };
        let now = |rerun: &Rerun| rerun.battle().sim().tick();
        let near = self.rerun.take().filter(|rerun| (now(rerun)..now(rerun) + LONGEST_CATCH_UP).contains(&tick));
        let mut rerun = near.map_or_else(|| recording.rerun(tick).map(Box::new), Ok)?;
        for _ in 0..2 {
            while now(&rerun) < tick && rerun.step()? {}
            // Its stretch has ended, or has been added to since it began.
            if now(&rerun) < tick {
                *rerun = recording.rerun(tick)?;
            }
        }
        Ok(self.rerun.insert(rerun).battle())
    }

    /// A copy of the minds at a tick. An `earlier` one saves reading the same decisions again.
    pub fn insight(&mut self, tick: Tick, earlier: Option<Insight>) -> Result<Insight, Cause> {
        let (battle, recording) = (Box::new(self.battle_at(tick)?.clone()), self.recording());
        let oldest = tick.saturating_sub(HINDSIGHT).max(recording.first_tick());
        let (read_to, mut journals) = earlier
            .map(|earlier| (earlier.battle.sim().tick(), earlier.journals))
            .filter(|(then, _)| (oldest..=tick).contains(then))
            .unwrap_or((oldest, [Journal::default(), Journal::default()]));
        for then in read_to + 1..=tick {
            for (side, decision) in recording.decisions(then) {
                journals.get_mut(side as usize).into_iter().for_each(|journal| journal.add(then, decision.clone()));
            }
        }
        let told = recording.story().entries().iter().filter(|entry| entry.tick <= tick);
        Ok(Insight { battle, journals, plans: told.filter(|entry| Insight::is_plan(entry)).cloned().collect() })
    }
}
