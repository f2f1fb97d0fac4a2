//! One sitting at one battle, and its files.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use crate::ai::learn::Lessons;
use crate::ai::{Player, Task};
use crate::battle::bots::{Bots, Entrant, Manners};
use crate::battle::{Battle, Input, Scenario};
use crate::content::{Diagnostics, Library};
use crate::saves::{Fault, Recording, Run, Save, Store};
use crate::sim::{Side, TICKS_PER_SECOND, Tick};

/// What a bot writes to its standard error would tear the screen.
const MANNERS: Manners = Manners { time_limit: Some(Duration::from_secs(2)), remark: |_, _| {} };

/// The game time between autosaves.
const AUTOSAVE_EVERY: Tick = 15 * TICKS_PER_SECOND;

pub struct Bout {
    pub battle: Box<Battle>,
    pub recording: Recording,
    /// The side that the player has; none in a watched match.
    pub human: Option<Side>,
    /// What the screen wants back when it is resumed.
    pub notes: BTreeMap<String, String>,
    /// What went wrong with the last file that was written unasked.
    pub trouble: Option<Fault>,
    /// The players that it began with, in place of the level's.
    pub(super) entrants: [Option<Entrant>; 2],
    /// The companion's lessons as they last were in the store; none, if they could not be read.
    pub(super) kept_lessons: Option<Arc<Lessons>>,
    pub(super) store: Store,
    bots: Bots,
    run: Run,
    autosaved_at: Tick,
    /// The tick up to which its replay has been written.
    recorded_to: Tick,
}

impl Bout {
    pub fn new(
        scenario: Scenario,
        seed: u64,
        entrants: [Option<Entrant>; 2],
        human: Option<Side>,
        store: &Store,
    ) -> Self {
        let mut battle = Battle::new(scenario, seed);
        let bots = Bots::start(&mut battle, entrants.each_ref().map(Option::as_ref), MANNERS);
        let recording = Recording::begin(&battle);
        Self { human, entrants, bots, ..Self::going_on((battle, recording), store) }
    }

    /// A new run, from a battle and all that led up to it.
    pub fn going_on((battle, recording): (Battle, Recording), store: &Store) -> Self {
        let (now, run) = (battle.sim().tick(), store.begin_run());
        let (human, notes, trouble, entrants, kept_lessons, bots) = Default::default();
        Self {
            battle: Box::new(battle),
            recording,
            human,
            notes,
            trouble,
            entrants,
            kept_lessons,
            store: store.clone(),
            bots,
            run,
            autosaved_at: now,
            recorded_to: now,
        }
    }

    pub fn resume(path: &Path, store: &Store) -> Result<Self, Fault> {
        let (battle, Save { label, recording, .. }, run) = store.resume(path)?;
        let mut bout =
            Self { human: label.human, notes: label.notes, run, ..Self::going_on((battle, recording), store) };
        bout.note_if_stale();
        Ok(bout)
    }

    /// Gives the player a side, or none. A side that a person or a program had goes to the usual AI.
    pub fn seat(&mut self, human: Option<Side>, library: &Library) -> Result<(), Diagnostics> {
        self.human = human;
        for side in Side::FIGHTING.into_iter().filter(|_| self.battle.sim().outcome().is_none()).collect::<Vec<_>>() {
            let was_human = self.battle.team(side).doctrine().name == Player::human().profile;
            let is_human = human == Some(side);
            if is_human != was_human || self.battle.outsider(side).is_some() {
                self.battle.hand_over(side, &if is_human { Player::human() } else { Player::default() }, library)?;
                // The old commander's verbs mean nothing to the new one's soldiers.
                let squad = self.battle.sim().observation(side).standing();
                let fresh: Vec<_> =
                    squad.map(|soldier| Input::Task(soldier.identity.member, Task::default())).collect();
                fresh.into_iter().for_each(|input| self.battle.input(side, input));
            }
        }
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        self.battle.sim().outcome().is_some()
    }

    /// Takes the player's inputs, and then runs so many ticks.
    pub fn advance(&mut self, inputs: Vec<Input>, ticks: Tick) {
        self.instruct(inputs);
        for _ in 0..ticks {
            self.bots.step(&mut self.battle, &AtomicBool::new(false));
            self.recording.take_in(&self.battle);
        }
        if self.is_over() {
            let adapted = self.adapt();
            self.trouble = self.record().and(adapted).err();
        } else if self.human.is_some() && self.battle.sim().tick() >= self.autosaved_at + AUTOSAVE_EVERY {
            self.trouble = self.put_away(&[]).err();
        }
    }

    pub fn instruct(&mut self, inputs: Vec<Input>) {
        if let Some(side) = self.human {
            inputs.into_iter().for_each(|input| self.battle.input(side, input));
        }
    }

    /// The battle as it stands, with the orders that the player has drafted and not yet sent.
    pub fn save(&self, drafted: &[Input]) -> Save {
        let ordered = self.human.filter(|_| !drafted.is_empty()).map(|side| {
            let mut battle = self.battle.clone();
            drafted.iter().for_each(|input| battle.input(side, input.clone()));
            battle
        });
        let mut save = Save::of(ordered.as_ref().unwrap_or(&self.battle), &self.recording);
        (save.label.human, save.label.notes) = (self.human, self.notes.clone());
        save
    }

    pub fn quick_save(&self, drafted: &[Input]) -> Result<(), Fault> {
        self.run.quick_save(&self.save(drafted)).map(drop)
    }

    /// Writes whatever would be lost if the game ended now: the autosave of a player's run, or else the replay.
    pub fn put_away(&mut self, drafted: &[Input]) -> Result<(), Fault> {
        if self.human.is_none() || self.is_over() {
            return self.record();
        }
        self.autosaved_at = self.battle.sim().tick();
        self.run.autosave(&self.save(drafted))?;
        self.keep_progress().and(self.keep_lessons())
    }

    /// Writes its replay, unless nothing has happened since the last time.
    pub fn record(&mut self) -> Result<(), Fault> {
        self.keep_replay().and(self.keep_lessons())
    }

    fn keep_replay(&mut self) -> Result<(), Fault> {
        if self.recorded_to == self.battle.sim().tick() {
            return Ok(());
        }
        let kept = self.keep_progress();
        // The replay of a finished battle takes the place of its autosave, so the result must be safe first.
        if kept.is_ok() || !self.is_over() {
            self.run.record(&self.save(&[]))?;
        }
        kept.map(|()| self.recorded_to = self.battle.sim().tick())
    }
}
