//! The file: a label, a recording, and the battle as it stands at the end of that.

use std::collections::BTreeMap;
use std::path::Path;

use flate2::Compression;
use serde::{Deserialize, Serialize};

use super::packed::Packed;
use super::recording::Archive;
use super::reel::Still;
use super::{Cause, Envelope, Fault, MAX_BYTES, Recording};
use crate::battle::report::Summary;
use crate::battle::story::Story;
use crate::battle::{Audit, Battle};
use crate::sim::Side;

/// What a list of saves shows. It is read without the rest of the file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    /// The level's title.
    pub title: String,
    /// How the battle stood, as `match --json` prints it.
    pub summary: Summary,
    /// Whether it had ended.
    pub is_over: bool,
    /// The side that a person was playing.
    #[serde(default)]
    pub human: Option<Side>,
    /// What the screen wants back, such as its clock.
    #[serde(default)]
    pub notes: BTreeMap<String, String>,
    /// The release that wrote it.
    #[serde(default)]
    pub release: String,
}

#[derive(Serialize, Deserialize)]
struct Body {
    archive: Archive,
    story: Packed<Story>,
    now: Still,
}

/// A battle and its past: a save if it is played on, and a replay if it is looked at.
#[derive(Clone, Debug)]
pub struct Save {
    /// What it is.
    pub label: Label,
    /// What led up to it.
    pub recording: Recording,
    story: Packed<Story>,
    now: Still,
}

/// How many bytes the parts of a file take.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    /// The viewing track, with the decisions and the inputs.
    pub track: usize,
    /// The whole file.
    pub whole: usize,
}

impl Save {
    /// The kind of file.
    pub const ENVELOPE: Envelope = Envelope { tag: *b"SAVE", noun: "save or replay" };

    /// A battle as it stands, with a recording that is up to date. Set `label.human` if a person is playing.
    pub fn of(battle: &Battle, recording: &Recording) -> Self {
        assert_eq!(battle.sim().tick(), recording.last_tick(), "a recording must be shown every tick");
        let label = Label {
            title: battle.scenario().level.title.clone(),
            summary: Summary::of(battle),
            is_over: battle.sim().outcome().is_some(),
            human: None,
            notes: BTreeMap::new(),
            release: env!("CARGO_PKG_VERSION").to_owned(),
        };
        // The player is waiting, so the past is packed while the snapshot is taken.
        let mut copy = recording.clone();
        let (now, (story, track)) = std::thread::scope(|scope| {
            let last_track = || recording.archive.reels.last().map(|reel| reel.track.packed(Compression::fast()));
            let past = scope.spawn(move || (Packed::new(recording.story(), Compression::fast()), last_track()));
            (copy.still(battle, Compression::fast()), past.join().expect("packing does not panic"))
        });
        copy.archive.reels.last_mut().into_iter().zip(track).for_each(|(reel, track)| reel.track = track.into());
        Self { label, recording: copy, story, now }
    }

    /// Opens a file to look at. No brain of a side is compiled, and no rule is run.
    pub fn open(path: &Path) -> Result<Self, Fault> {
        let (label, Body { archive, story, now }): (Label, _) = Self::ENVELOPE.read(path)?;
        let checked = || {
            Audit::TEXT.check(&label)?;
            if label.summary.ticks != now.tick || label.human == Some(Side::Neutral) {
                return Err(Cause::from("its label is not of its battle".to_owned()));
            }
            Recording::checked(archive, story.open()?, now.tick)
        };
        Ok(Self { recording: checked().map_err(Fault::reading(path))?, label, story, now })
    }

    /// Opens a file to play on from.
    pub fn resume(path: &Path) -> Result<(Battle, Self), Fault> {
        let save = Self::open(path)?;
        Ok((save.recording.restore(&save.now).map_err(Fault::reading(path))?, save))
    }

    /// Reads a file's label alone.
    pub fn peek(path: &Path) -> Result<Label, Fault> {
        let label = Self::ENVELOPE.label(path)?;
        Audit::TEXT.check(&label).map_err(Fault::reading(path))?;
        Ok(label)
    }

    /// Writes it as a save. The one that it replaces is kept as the [previous](super::previous_of).
    pub fn write(&self, path: &Path) -> Result<(), Fault> {
        Self::ENVELOPE.replace(path, &self.seal())
    }

    /// Writes it as a replay.
    pub fn write_replay(&self, path: &Path) -> Result<(), Fault> {
        Self::ENVELOPE.write(path, &self.seal())
    }

    /// How large it is when written.
    pub fn sizes(&self) -> Sizes {
        let tracks = self.recording.archive.reels.iter().map(|reel| reel.track.packed(Compression::fast()));
        Sizes { track: tracks.map(|track| track.bytes().len()).sum(), whole: self.seal().len() }
    }

    fn seal(&self) -> Vec<u8> {
        let mut body =
            Body { archive: self.recording.archive.clone(), story: self.story.clone(), now: self.now.clone() };
        loop {
            let (sealed, reels) = (Self::ENVELOPE.seal(&self.label, &body), &mut body.archive.reels);
            if sealed.len() <= MAX_BYTES || reels.len() == 1 {
                return sealed;
            }
            // The battle matters more than its distant past.
            reels.drain(..reels.len() / 2);
        }
    }
}
