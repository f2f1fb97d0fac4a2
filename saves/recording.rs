//! A battle's past, which can be looked at while more is being added.

use std::sync::{Arc, Mutex, MutexGuard};

use flate2::Compression;
use serde::{Deserialize, Serialize};

use super::Cause;
use super::packed::Packed;
use super::reel::{Moment, Reel, Still, Thought, Track, reel_ticks};
use super::track::Stage;
use crate::ai::Decision;
use crate::battle::live::{Frame, View};
use crate::battle::story::Story;
use crate::battle::{Audit, Battle, Content, Scenario, Snapshot};
use crate::levels::Level;
use crate::sim::{Side, Tick};

/// What is written of a recording.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Archive {
    /// The content at the start, and after each change of brains or players.
    pub contents: Vec<Packed<Content>>,
    pub reels: Vec<Reel>,
}

/// Everything that has happened in a battle. Cloning it is cheap.
#[derive(Clone, Debug)]
pub struct Recording {
    pub(super) archive: Archive,
    pub(super) story: Arc<Story>,
    pub(super) last_tick: Tick,
    level: Arc<Level>,
    bare: Stage,
    /// While the last reel is loose: the views as they stand, and the scenario that it is being played with.
    rolling: Option<(Stage, Arc<Scenario>)>,
    /// The reel that was last looked at, by its index.
    unpacked: Cache<(usize, Arc<Vec<Moment>>)>,
    /// The views as they were last shown: the reel, how many of its moments have been played, and the result.
    playhead: Cache<(usize, usize, Stage)>,
}

/// Something that can be worked out again. A copy starts empty.
#[derive(Debug)]
struct Cache<T>(Mutex<Option<T>>);

impl<T> Cache<T> {
    fn lock(&self) -> MutexGuard<'_, Option<T>> {
        self.0.lock().expect("the track has been checked")
    }
}

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T> Clone for Cache<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Recording {
    /// Begins to record a battle, as it stands.
    pub fn begin(battle: &Battle) -> Self {
        let mut recording = Self::blank(battle.scenario().level.clone());
        recording.add(battle);
        recording
    }

    fn blank(level: Arc<Level>) -> Self {
        let (archive, story, unpacked, playhead) = Default::default();
        Self { archive, story, last_tick: 0, bare: Stage::bare(&level), level, rolling: None, unpacked, playhead }
    }

    /// A recording that has been read. Every reel is played through, so that nothing can fail later.
    pub(super) fn checked(archive: Archive, story: Story, last_tick: Tick) -> Result<Self, Cause> {
        let content = archive.contents.first().filter(|_| !archive.reels.is_empty());
        let level = content.ok_or("it has no battle in it".to_owned())?.open()?.level()?;
        let (audit, mut recording) = (Audit::of_level(&level), Self::blank(Arc::new(level)));
        audit.check(&story)?;
        let mut next = archive.reels[0].start.tick;
        for Reel { start, track } in &archive.reels {
            let (moments, mut stage) = (track.moments()?, recording.bare.clone());
            moments.iter().try_for_each(|moment| audit.check(moment))?;
            let mut timed = moments.iter().zip(next..=Tick::MAX);
            let fits = timed.all(|(moment, tick)| stage.apply(tick, &moment.views).is_some() && stage.is_possible());
            if !fits || moments.is_empty() || start.tick != next || start.content >= archive.contents.len() {
                return Err(format!("its track is broken at tick {next}").into());
            }
            next = next.saturating_add(moments.len() as Tick);
        }
        if next - 1 != last_tick {
            return Err("its track is not as long as its battle".to_owned().into());
        }
        (recording.archive, recording.story, recording.last_tick) = (archive, Arc::new(story), last_tick);
        Ok(recording)
    }

    /// Adds the tick that the battle has just run. Call it after every step; a step that did nothing adds nothing.
    ///
    /// # Panics
    /// If a tick has been missed.
    pub fn take_in(&mut self, battle: &Battle) {
        if battle.sim().tick() != self.last_tick {
            assert_eq!(battle.sim().tick(), self.last_tick + 1, "a recording must be shown every tick");
            Arc::make_mut(&mut self.story).take_in(battle);
            self.add(battle);
        }
    }

    fn add(&mut self, battle: &Battle) {
        self.last_tick = battle.sim().tick();
        if let (Some((stage, scenario)), Some(Reel { start, track: Track::Loose(moments) })) =
            (&mut self.rolling, self.archive.reels.last_mut())
            && Arc::ptr_eq(scenario, battle.shared_scenario())
            && self.last_tick < start.tick + reel_ticks(battle)
        {
            return Arc::make_mut(moments).push(Moment::of(battle, stage));
        }
        if let Some((index, full)) = self.archive.reels.iter_mut().enumerate().next_back() {
            // Whoever is watching has yet to see the end of it.
            if self.playhead.lock().is_some() {
                *self.unpacked.lock() = full.track.moments().ok().map(|moments| (index, moments));
            }
            full.track = full.track.packed(Compression::default()).into();
        }
        let (start, mut stage) = (self.still(battle, Compression::default()), self.bare.clone());
        self.archive.reels.push(Reel { start, track: Track::Loose(Arc::new(vec![Moment::of(battle, &mut stage)])) });
        self.rolling = Some((stage, battle.shared_scenario().clone()));
    }

    /// A snapshot of the battle. Its content is added, unless that is there.
    pub(super) fn still(&mut self, battle: &Battle, effort: Compression) -> Still {
        let Archive { contents, reels } = &mut self.archive;
        let rolling = self.rolling.as_ref().filter(|(_, scenario)| Arc::ptr_eq(scenario, battle.shared_scenario()));
        let content = rolling.and(reels.last()).map(|reel| reel.start.content).unwrap_or_else(|| {
            let content = Packed::new(&Content::of(battle.scenario()), Compression::default());
            contents.iter().position(|known| known.bytes() == content.bytes()).unwrap_or_else(|| {
                contents.push(content);
                contents.len() - 1
            })
        });
        Still { tick: battle.sim().tick(), content, snapshot: Packed::of_snapshot(&Snapshot::of(battle), effort) }
    }

    /// Forgets everything after a tick, so that the battle can go another way from there.
    pub fn cut(&mut self, tick: Tick) {
        let (index, moments) = self.until(tick);
        self.archive.reels.truncate(index + 1);
        let reel = &mut self.archive.reels[index];
        self.last_tick = tick.clamp(reel.start.tick, self.last_tick);
        reel.track = Track::Loose(Arc::new(moments[..=(self.last_tick - reel.start.tick) as usize].to_vec()));
        (self.rolling, self.unpacked, self.playhead) = Default::default();
        Arc::make_mut(&mut self.story).cut(self.last_tick);
    }

    /// The first tick that it holds.
    pub fn first_tick(&self) -> Tick {
        self.archive.reels[0].start.tick
    }

    /// The last.
    pub fn last_tick(&self) -> Tick {
        self.last_tick
    }

    /// The level, with the rules that name what is in its frames.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// Its key moments and its debrief.
    pub fn story(&self) -> &Story {
        &self.story
    }

    /// The recorded tick nearest to one, through a view, with that tick's cues. It holds no `knowledge`.
    pub fn frame(&self, tick: Tick, view: View) -> Frame {
        let ((index, moments), mut playhead) = (self.until(tick), self.playhead.lock());
        let first = self.archive.reels[index].start.tick;
        let wanted = (tick.saturating_sub(first) as usize + 1).min(moments.len());
        playhead.take_if(|(reel, played, _)| *reel != index || *played > wanted);
        let (_, played, stage) = playhead.get_or_insert_with(|| (index, 0, self.bare.clone()));
        for at in std::mem::replace(played, wanted)..wanted {
            stage.apply(first + at as Tick, &moments[at].views).expect("the track has been checked");
        }
        stage.frame(view)
    }

    /// What was decided in a tick, and why.
    pub fn decisions(&self, tick: Tick) -> Vec<(Side, Decision)> {
        let (index, moments) = self.until(tick);
        let moment = tick.checked_sub(self.archive.reels[index].start.tick).and_then(|at| moments.get(at as usize));
        moment.into_iter().flat_map(|moment| &moment.decisions).map(Thought::decision).collect()
    }

    /// The reel that holds a tick, and its moments.
    pub(super) fn until(&self, tick: Tick) -> (usize, Arc<Vec<Moment>>) {
        let index = self.archive.reels.partition_point(|reel| reel.start.tick <= tick).saturating_sub(1);
        let track = &self.archive.reels[index].track;
        let open = || (index, track.moments().expect("the track has been checked"));
        let mut unpacked = self.unpacked.lock();
        unpacked.take_if(|(held, _)| *held != index);
        if matches!(track, Track::Loose(_)) { open() } else { unpacked.get_or_insert_with(open).clone() }
    }
}
