//! The companion's lessons, kept from one battle to the next.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::{Cause, Envelope, Fault, Store, previous_of};
use crate::ai::learn::Lessons;
use crate::battle::Audit;

const ENVELOPE: Envelope = Envelope { tag: *b"MIND", noun: "companion's memory" };

fn read(path: &Path) -> Result<Lessons, Fault> {
    let ((), lessons) = ENVELOPE.read(path)?;
    Audit::TEXT.check(&lessons).map_err(Fault::reading(path))?;
    Ok(lessons)
}

impl Store {
    fn lessons_path(&self) -> PathBuf {
        self.root.join("companion.lessons")
    }

    /// What the companion has learned; nothing, at first. If the file is damaged, it is the one before.
    pub fn lessons(&self) -> Result<Lessons, Fault> {
        let path = self.lessons_path();
        read(&path).or_else(|fault| match &fault.cause {
            Cause::Disk(error) if error.kind() == ErrorKind::NotFound => Ok(Lessons::default()),
            _ => read(&previous_of(&path)).map_err(|_| fault),
        })
    }

    /// Keeps what it has learned.
    pub fn keep_lessons(&self, lessons: &Lessons) -> Result<(), Fault> {
        std::fs::create_dir_all(&self.root).map_err(Fault::writing(&self.root))?;
        ENVELOPE.replace(&self.lessons_path(), &ENVELOPE.seal(&(), lessons))
    }
}
