//! A draft, the file that it came from, and the copy that outlives a crash.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::content::{File, Source, write_whole};
use crate::levels::edit::Draft;
use crate::saves::Fault;

/// How long after a change the recovery copy is written.
const COPY_AFTER: Duration = Duration::from_secs(2);
const BOM: &str = "\u{feff}";
/// Begins the first line of a recovery copy.
const BASIS: &str = "# Unsaved changes to the text whose checksum is ";

pub struct Paper {
    pub draft: Draft,
    /// The level as it was last opened or saved.
    pub file: File,
    /// The very bytes of that, if it is on disk.
    bytes: Option<Vec<u8>>,
    /// The checksum of the text that the changes were made to. A recovered draft's may be older than the file.
    basis: u64,
    home: PathBuf,
    copy_due: Option<Duration>,
    is_abandoned: bool,
}

impl Paper {
    /// None unless the file is TOML with a map.
    pub fn new(file: File, home: &Path) -> Option<Self> {
        let (draft, bytes) = (Draft::new(&file.source.text)?, on_disk(&file));
        Some(Self {
            draft,
            basis: file.source.digest,
            file,
            bytes,
            home: home.into(),
            copy_due: None,
            is_abandoned: false,
        })
    }

    /// The level as it stands.
    pub fn drafted(&self) -> File {
        self.file.drafted(self.draft.text())
    }

    pub fn is_changed(&self) -> bool {
        self.draft.text() != self.file.source.text
    }

    /// Whether another program has written its file since the changes were begun.
    pub fn is_outdated(&self) -> bool {
        let is_stale = self.is_changed() && self.basis != self.file.source.digest;
        on_disk(&self.file).is_some_and(|bytes| is_stale || Some(bytes) != self.bytes)
    }

    /// Takes what is in its file now, as a step that can be undone.
    pub fn take_theirs(&mut self) -> Result<(), String> {
        let file = self.file.reread().map_err(|fault| fault.summary())?;
        if !self.draft.replace(file.source.text.clone()) && self.draft.text() != file.source.text {
            return Err("the file is not TOML with a map just now".into());
        }
        (self.bytes, self.basis, self.file) = (on_disk(&file), file.source.digest, file);
        Ok(())
    }

    /// Writes it to a file, which is its own from then on. Line ends and a byte-order mark stay as they were.
    pub fn write(&mut self, file: File) -> Result<(), Fault> {
        let (path, old) = (file.path.clone().unwrap_or_default(), self.bytes.as_deref().unwrap_or_default());
        let bytes = if self.is_changed() || old.is_empty() {
            let mark = if old.starts_with(BOM.as_bytes()) { BOM } else { "" };
            let end = if old.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
            (mark.to_owned() + &self.draft.text().replace('\n', end)).into_bytes()
        } else {
            old.to_vec()
        };
        write_whole(&path, &bytes).map_err(Fault::writing(&path))?;
        self.remove_copy();
        let source = Source::new(&path.to_string_lossy(), self.draft.text());
        (self.file, self.bytes) = (File { source, ..file }, Some(bytes));
        self.basis = self.file.source.digest;
        Ok(())
    }

    /// Gives up the changes.
    pub fn abandon(&mut self) {
        self.is_abandoned = true;
    }

    /// Each level has one place for its copy, whichever folder the game is started in.
    fn copy_path(&self) -> PathBuf {
        let whole = self.file.path.as_deref().and_then(|path| std::path::absolute(path).ok()).unwrap_or_default();
        let name: String = self.file.name.chars().filter(|c| c.is_alphanumeric()).take(40).collect();
        self.home
            .join("recovery")
            .join(format!("{name}-{:08x}.toml", crc32fast::hash(whole.as_os_str().as_encoded_bytes())))
    }

    /// Takes up the copy that an earlier sitting left, as a step that can be undone. Returns whether there was one.
    pub fn recover(&mut self) -> bool {
        let Ok(copy) = Source::read(&self.copy_path()) else { return false };
        let headed = copy.text.strip_prefix(BASIS).and_then(|rest| rest.split_once('\n'));
        let (basis, text) = headed.map_or((None, &*copy.text), |(basis, text)| (basis.parse().ok(), text));
        let is_taken = self.draft.replace(text.to_owned());
        self.basis = basis.filter(|_| is_taken).unwrap_or(self.basis);
        is_taken
    }

    pub fn touch(&mut self, now: Duration) {
        self.copy_due.get_or_insert(now + COPY_AFTER);
    }

    pub fn copy_due(&self) -> Option<Duration> {
        self.copy_due
    }

    pub fn keep_copy_when_due(&mut self, now: Duration) -> Result<(), Fault> {
        self.copy_due.take_if(|due| *due <= now).map_or(Ok(()), |_| self.keep_copy())
    }

    /// Writes the recovery copy, or removes it if there is nothing to lose.
    pub fn keep_copy(&self) -> Result<(), Fault> {
        if self.is_abandoned || !self.is_changed() {
            self.remove_copy();
            return Ok(());
        }
        let (path, copy) = (self.copy_path(), format!("{BASIS}{}\n{}", self.basis, self.draft.text()));
        write_whole(&path, copy.as_bytes()).map_err(Fault::writing(&path))
    }

    fn remove_copy(&self) {
        // As a rule there is none. One that cannot be removed comes back only as a step to undo.
        let _ = std::fs::remove_file(self.copy_path());
    }
}

impl Drop for Paper {
    fn drop(&mut self) {
        if std::thread::panicking() {
            // There is nobody left to tell of a failure.
            let _ = self.keep_copy();
        }
    }
}

fn on_disk(file: &File) -> Option<Vec<u8>> {
    let is_small = |path: &&Path| {
        path.metadata().is_ok_and(|there| there.is_file() && there.len() <= crate::content::MAX_FILE_BYTES)
    };
    std::fs::read(file.path.as_deref().filter(is_small)?).ok()
}
