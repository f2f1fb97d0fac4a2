//! The files that every game adds to: progress, the companion's lessons, and what `adaptive` has settled on.
//!
//! Each is changed under a lock, as it is on disk just then, so that two games at once lose nothing of each other's.
//! One that cannot be read is never written over.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;
use std::thread;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::progress::Progress;
use super::store::sweep;
use super::{Cause, Envelope, Fault, Store, previous_of};
use crate::ai::Adaptation;
use crate::ai::learn::Lessons;
use crate::battle::Audit;

const LOCK: &str = ".progress-lock";
const LOCK_TRIES: u32 = 1000;
const LOCK_PAUSE: Duration = Duration::from_millis(5);

trait Ledger: Clone + Default + PartialEq + Serialize + DeserializeOwned {
    const FILE: &str;
    const ENVELOPE: Envelope;

    fn read(path: &Path) -> Result<Self, Fault> {
        let ((), ledger) = Self::ENVELOPE.read(path)?;
        Audit::TEXT.check(&ledger).map_err(Fault::reading(path))?;
        Ok(ledger)
    }
}

impl Ledger for Progress {
    const FILE: &str = "campaigns.progress";
    const ENVELOPE: Envelope = Envelope { tag: *b"PROG", noun: "record of progress" };
}

impl Ledger for Lessons {
    const FILE: &str = "companion.lessons";
    const ENVELOPE: Envelope = Envelope { tag: *b"MIND", noun: "companion's memory" };
}

impl Ledger for Adaptation {
    const FILE: &str = "adaptive.progress";
    const ENVELOPE: Envelope = Envelope { tag: *b"ADPT", noun: "record of adaptive skill" };
}

impl Store {
    /// The player's progress; none, at first. If the file is damaged, it is the one before.
    pub fn progress(&self) -> Result<Progress, Fault> {
        self.ledger()
    }

    /// Changes the progress, and returns it.
    pub fn change_progress(&self, change: impl FnOnce(&mut Progress)) -> Result<Progress, Fault> {
        self.change_ledger(change)
    }

    /// What the companion has learned; nothing, at first. If the file is damaged, it is the one before.
    pub fn lessons(&self) -> Result<Lessons, Fault> {
        self.ledger()
    }

    /// Changes the lessons, and returns them.
    pub fn change_lessons(&self, change: impl FnOnce(&mut Lessons)) -> Result<Lessons, Fault> {
        self.change_ledger(change)
    }

    /// Puts lessons in place of whatever is there, even if that cannot be read.
    pub fn keep_lessons(&self, lessons: &Lessons) -> Result<(), Fault> {
        let _lock = self.lock()?;
        self.write_ledger(lessons)
    }

    /// What `adaptive` has made of the player. If the file is damaged, it is the one before.
    pub fn adaptation(&self) -> Result<Adaptation, Fault> {
        self.ledger()
    }

    /// Changes that, and returns it.
    pub fn change_adaptation(&self, change: impl FnOnce(&mut Adaptation)) -> Result<Adaptation, Fault> {
        self.change_ledger(change)
    }

    fn ledger<T: Ledger>(&self) -> Result<T, Fault> {
        let path = self.root.join(T::FILE);
        T::read(&path).or_else(|fault| match &fault.cause {
            Cause::Disk(error) if error.kind() == ErrorKind::NotFound => Ok(T::default()),
            Cause::Truncated(_) | Cause::Altered | Cause::Foreign(_) => T::read(&previous_of(&path)).map_err(|_| fault),
            // It may be sound: out of reach for now, or a later release's. To go on from the one before would lose it.
            _ => Err(fault),
        })
    }

    fn change_ledger<T: Ledger>(&self, change: impl FnOnce(&mut T)) -> Result<T, Fault> {
        let _lock = self.lock()?;
        let before: T = self.ledger()?;
        let mut after = before.clone();
        change(&mut after);
        if after != before {
            self.write_ledger(&after)?;
        }
        Ok(after)
    }

    fn write_ledger<T: Ledger>(&self, ledger: &T) -> Result<(), Fault> {
        let path = self.root.join(T::FILE);
        // What would be refused on reading must not take the place of what is sound.
        Audit::TEXT.check(ledger).map_err(Fault::writing(&path))?;
        sweep(&self.root, T::FILE);
        T::ENVELOPE.replace(&path, &T::ENVELOPE.seal(&(), ledger))
    }

    /// Holds other games off until the file is dropped. It is `None` where the file system has no locks.
    fn lock(&self) -> Result<Option<File>, Fault> {
        let path = self.root.join(LOCK);
        let open = || File::options().write(true).create(true).truncate(false).open(&path);
        let file = fs::create_dir_all(&self.root).and_then(|()| open()).map_err(Fault::writing(&path))?;
        // A game that is suspended may hold it for ever.
        for _ in 0..LOCK_TRIES {
            match file.try_lock() {
                Ok(()) => return Ok(Some(file)),
                Err(TryLockError::WouldBlock) => thread::sleep(LOCK_PAUSE),
                Err(TryLockError::Error(_)) => return Ok(None),
            }
        }
        Err(Fault::writing(&path)(io::Error::other("another game is holding it")))
    }
}
