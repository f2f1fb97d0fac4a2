//! The player's folders of saves and of replays.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::{Duration, SystemTime};

use strum::IntoEnumIterator;

use super::envelope::remove;
use super::{Cause, Fault, Label, Save, previous_of};
use crate::battle::Battle;
use crate::content::{data_folder, normalise, plain};

/// The most characters in the name of a save or a replay.
pub const LONGEST_NAME: usize = 40;
/// A half-written file as old as this was left by a crash.
const ABANDONED: Duration = Duration::from_secs(3600);

/// A kind of file in the store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum Shelf {
    /// The autosave of an unfinished run. None is ever pruned.
    Auto,
    /// A run's quick save. The latest ten are kept.
    Quick,
    /// A save that the player has named.
    Slot,
    /// The recording of a battle. The latest thirty are kept.
    Recent,
    /// A replay that the player has named.
    Kept,
}

impl Shelf {
    /// The folder, the prefix of a file's name, and its extension.
    fn place(self) -> [&'static str; 3] {
        match self {
            Self::Auto => ["saves", "auto-", ".save"],
            Self::Quick => ["saves", "quick-", ".save"],
            Self::Slot => ["saves", "slot-", ".save"],
            Self::Recent => ["replays", "recent-", ".replay"],
            Self::Kept => ["replays", "kept-", ".replay"],
        }
    }

    fn room(self) -> usize {
        match self {
            Self::Quick => 10,
            Self::Recent => 30,
            Self::Auto | Self::Slot | Self::Kept => usize::MAX,
        }
    }

    fn is_of_saves(self) -> bool {
        matches!(self, Self::Auto | Self::Quick | Self::Slot)
    }
}

/// One file in the store.
#[derive(Debug)]
pub struct Entry {
    /// Where it is.
    pub path: PathBuf,
    /// What kind it is.
    pub shelf: Shelf,
    /// What the player called it, or else its run's number.
    pub name: String,
    /// When it was written.
    pub written: SystemTime,
    /// What is in it, or why that cannot be read. Damage further in shows only when it is opened.
    pub label: Result<Label, Fault>,
}

impl Entry {
    /// The save that this one replaced, to offer if it does not open.
    pub fn previous(&self) -> Option<PathBuf> {
        Some(previous_of(&self.path)).filter(|previous| previous.is_file())
    }

    /// Deletes it, and the one before it.
    pub fn delete(&self) -> Result<(), Fault> {
        delete(&self.path)
    }
}

fn delete(path: &Path) -> Result<(), Fault> {
    remove(&previous_of(path)).and_then(|()| remove(path)).map_err(Fault::writing(path))
}

/// The saves and replays under one folder.
#[derive(Clone, Debug)]
pub struct Store {
    pub(super) root: PathBuf,
}

impl Store {
    /// The store in a folder, which is made when first needed.
    pub fn at(root: impl Into<PathBuf>) -> Self {
        Self { root: root.into() }
    }

    /// The user's own.
    pub fn usual() -> Option<Self> {
        data_folder().map(Self::at)
    }

    /// Every save, newest first.
    pub fn saves(&self) -> Vec<Entry> {
        self.list(Shelf::is_of_saves)
    }

    /// Every replay, newest first.
    pub fn replays(&self) -> Vec<Entry> {
        self.list(|shelf| !shelf.is_of_saves())
    }

    /// What Continue opens: the newest save that is not of a finished battle.
    pub fn latest(&self) -> Option<Entry> {
        self.saves().into_iter().find(|entry| !entry.label.as_ref().is_ok_and(|label| label.is_over))
    }

    /// Where the file of a name is, or would be. A name is never a path.
    pub fn path(&self, shelf: Shelf, name: &str) -> Result<PathBuf, Fault> {
        let ([folder, prefix, extension], name) = (shelf.place(), normalise(name));
        let is_fit = (1..=LONGEST_NAME).contains(&name.chars().count())
            && name.chars().all(|c| c.is_alphanumeric() || " -_".contains(c));
        let path = self.root.join(folder).join(format!("{prefix}{name}{extension}"));
        if is_fit { Ok(path) } else { Err(Fault::writing(Path::new(&name))(Cause::BadName)) }
    }

    /// Writes a file under a name, and prunes its shelf.
    pub fn put(&self, shelf: Shelf, name: &str, save: &Save) -> Result<PathBuf, Fault> {
        let (path, folder) = (self.path(shelf, name)?, self.root.join(shelf.place()[0]));
        fs::create_dir_all(&folder).map_err(Fault::writing(&path))?;
        if shelf.is_of_saves() { save.write(&path) } else { save.write_replay(&path) }?;
        // What cannot be pruned now is tried again next time.
        for (old, ..) in self.files(shelf).iter().filter(|(old, ..)| *old != path).skip(shelf.room() - 1) {
            let _ = delete(old);
        }
        for [_, prefix, _] in Shelf::iter().map(Shelf::place).filter(|place| place[0] == shelf.place()[0]) {
            sweep(&folder, prefix);
        }
        Ok(path)
    }

    /// A run with files of its own, which no other run and no other game writes to.
    pub fn begin_run(&self) -> Run {
        static RUNS: AtomicU32 = AtomicU32::new(0);
        let millis = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let name = format!("{millis}-{}-{}", std::process::id(), RUNS.fetch_add(1, Ordering::Relaxed));
        Run { store: self.clone(), name, origin: None }
    }

    /// Opens a save, in the store or not, as a run to play on with.
    pub fn resume(&self, path: &Path) -> Result<(Battle, Save, Run), Fault> {
        let real = path.canonicalize().map_err(Fault::reading(path))?;
        let is_it = |known: &Path| known.canonicalize().is_ok_and(|known| known == real);
        let autosave = self.files(Shelf::Auto).into_iter().find(|(known, ..)| is_it(known));
        let (battle, save) = Save::resume(path)?;
        Ok((battle, save, Run { origin: autosave.map(|(path, _, written)| (path, written)), ..self.begin_run() }))
    }

    fn files(&self, shelf: Shelf) -> Vec<(PathBuf, String, SystemTime)> {
        let [folder, prefix, extension] = shelf.place();
        let mut files: Vec<_> = files(&self.root.join(folder), prefix, extension).collect();
        files.sort_by(|a, b| (b.2, &b.1).cmp(&(a.2, &a.1)));
        files
    }

    fn list(&self, is_wanted: impl Fn(Shelf) -> bool) -> Vec<Entry> {
        let on_shelf = |shelf| {
            let entry = move |(path, name, written): (PathBuf, _, _)| Entry {
                label: Save::peek(&path),
                path,
                shelf,
                name,
                written,
            };
            self.files(shelf).into_iter().map(entry)
        };
        let mut entries: Vec<Entry> = Shelf::iter().filter(|shelf| is_wanted(*shelf)).flat_map(on_shelf).collect();
        entries.sort_by_key(|entry| Reverse(entry.written));
        entries
    }
}

/// The path, the middle of the name and the time of each file whose name begins and ends so.
fn files(folder: &Path, prefix: &str, suffix: &str) -> impl Iterator<Item = (PathBuf, String, SystemTime)> {
    folder.read_dir().into_iter().flatten().flatten().filter_map(move |entry| {
        let name = plain(entry.file_name().to_str()?.strip_prefix(prefix)?.strip_suffix(suffix)?);
        Some((entry.path(), name, entry.metadata().ok()?.modified().ok()?))
    })
}

/// Removes what a crash has left half-written of files whose names begin so. Such a draft is called `.NAME.XXXXXX`.
pub(super) fn sweep(folder: &Path, prefix: &str) {
    for (draft, _, written) in files(folder, &format!(".{prefix}"), "") {
        if written.elapsed().is_ok_and(|age| age > ABANDONED) {
            let _ = remove(&draft);
        }
    }
}

/// One sitting at one battle.
#[derive(Clone, Debug)]
pub struct Run {
    store: Store,
    name: String,
    /// The autosave that it was resumed from, and when that was written.
    origin: Option<(PathBuf, SystemTime)>,
}

impl Run {
    /// Writes its autosave. The one that it was resumed from becomes the previous one.
    pub fn autosave(&mut self, save: &Save) -> Result<PathBuf, Fault> {
        let path = self.store.put(Shelf::Auto, &self.name, save)?;
        if let Some(origin) = self.take_origin() {
            fs::rename(&origin, previous_of(&path)).map_err(Fault::writing(&origin))?;
            delete(&origin)?;
        }
        Ok(path)
    }

    /// Writes its quick save.
    pub fn quick_save(&self, save: &Save) -> Result<PathBuf, Fault> {
        self.store.put(Shelf::Quick, &self.name, save)
    }

    /// Writes its replay. If the battle is over, there is nothing left to continue, and its autosave goes.
    pub fn record(&mut self, save: &Save) -> Result<PathBuf, Fault> {
        let path = self.store.put(Shelf::Recent, &self.name, save)?;
        if save.label.is_over {
            let autosave = self.store.path(Shelf::Auto, &self.name)?;
            self.take_origin().iter().chain([&autosave]).try_for_each(|path| delete(path))?;
        }
        Ok(path)
    }

    /// The autosave that it came from, unless another game has written to that since.
    fn take_origin(&mut self) -> Option<PathBuf> {
        let (path, written) = self.origin.take()?;
        (path.metadata().ok()?.modified().ok()? == written).then_some(path)
    }
}
