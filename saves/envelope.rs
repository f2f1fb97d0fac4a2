//! The frame round every file that the game keeps: what it is, its version, its length and its checksums.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::packed::{decode, encode};
use super::{Cause, Fault};
use crate::content::{begin_whole, write_whole};

/// The version of the formats. Adding a field does not raise it.
pub const VERSION: u32 = 1;
/// The largest file that is read, and the most that any part of one may unpack to.
pub const MAX_BYTES: usize = 256 << 20;

const MAGIC: &[u8; 8] = b"FIRETEAM";
/// The magic, the tag, and five numbers: the version, then the length and the checksum of the label and of the body.
const HEAD: usize = 32;
const PREVIOUS: &str = "previous";

/// A kind of file. It holds a short label, which can be read alone, and then a body.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    /// What it begins with, after `FIRETEAM`.
    pub tag: [u8; 4],
    /// What messages call it.
    pub noun: &'static str,
}

/// Where the file that a save replaced is kept.
pub fn previous_of(path: &Path) -> PathBuf {
    path.with_added_extension(PREVIOUS)
}

impl Envelope {
    /// The bytes of a file.
    pub fn seal(self, label: &impl Serialize, body: &impl Serialize) -> Vec<u8> {
        let parts = [encode(label), encode(body)];
        let numbers = parts.iter().flat_map(|part| [part.len() as u32, crc32fast::hash(part)]);
        let numbers: Vec<u8> = [VERSION].into_iter().chain(numbers).flat_map(u32::to_le_bytes).collect();
        [MAGIC, &self.tag[..], &numbers, &parts[0], &parts[1]].concat()
    }

    /// Reads the label alone, which is quick.
    pub fn label<L: DeserializeOwned>(self, path: &Path) -> Result<L, Fault> {
        self.parts(path).and_then(|[label]| decode(&label)).map_err(Fault::reading(path))
    }

    /// Reads a whole file.
    pub fn read<L: DeserializeOwned, B: DeserializeOwned>(self, path: &Path) -> Result<(L, B), Fault> {
        self.parts(path).and_then(|[label, body]| Ok((decode(&label)?, decode(&body)?))).map_err(Fault::reading(path))
    }

    /// Writes a file whole or not at all.
    pub fn write(self, path: &Path, sealed: &[u8]) -> Result<(), Fault> {
        draft(path, sealed).and_then(|file| Ok(file.commit()?)).map_err(Fault::writing(path))
    }

    /// As [`Self::write`], but a sound file that is there lives on as the [previous](previous_of) one.
    pub fn replace(self, path: &Path, sealed: &[u8]) -> Result<(), Fault> {
        let replace = || {
            let file = draft(path, sealed)?;
            if matches!(self.parts::<2>(path), Ok(_) | Err(Cause::Newer(_))) {
                let previous = previous_of(path);
                remove(&previous)?;
                // Some file systems have no links. If another game has just made this one, `fs::copy` would empty both.
                fs::hard_link(path.canonicalize()?, &previous).or_else(|_| write_whole(&previous, &fs::read(path)?))?;
            }
            Ok::<_, Cause>(file.commit()?)
        };
        replace().map_err(Fault::writing(path))
    }

    /// The first `N` parts of a file, each checked against its sum.
    fn parts<const N: usize>(self, path: &Path) -> Result<[Vec<u8>; N], Cause> {
        let metadata = fs::metadata(path)?;
        let length =
            usize::try_from(metadata.len()).ok().filter(|length| *length <= MAX_BYTES).ok_or(Cause::Oversized)?;
        if !metadata.is_file() {
            return Err(Cause::Foreign(self.noun));
        }
        let (mut file, mut head) = (fs::File::open(path)?, [0; HEAD]);
        file.read_exact(&mut head[..length.min(HEAD)])?;
        if MAGIC.iter().chain(&self.tag).zip(&head).take(length).any(|(wanted, found)| wanted != found) {
            return Err(Cause::Foreign(self.noun));
        }
        let number = |index: usize| u32::from_le_bytes(head.as_chunks().0[3 + index]);
        let promised = HEAD as u64 + u64::from(number(1)) + u64::from(number(3));
        if number(0) > VERSION {
            return Err(Cause::Newer(number(0)));
        } else if (length as u64) < promised {
            return Err(Cause::Truncated(length));
        } else if length as u64 > promised || number(0) == 0 {
            return Err(Cause::Altered);
        }
        let mut parts = [const { Vec::new() }; N];
        for (index, part) in parts.iter_mut().enumerate() {
            part.resize(number(1 + 2 * index) as usize, 0);
            file.read_exact(part)?;
            if crc32fast::hash(part) != number(2 + 2 * index) {
                return Err(Cause::Altered);
            }
        }
        Ok(parts)
    }
}

/// The new file, written in full beside the old one.
fn draft(path: &Path, sealed: &[u8]) -> Result<AtomicWriteFile, Cause> {
    if sealed.len() > MAX_BYTES {
        return Err(Cause::Oversized);
    }
    let mut file = begin_whole(path)?;
    file.write_all(sealed)?;
    // A full disk may show only now. If `commit` were the one to find it, the draft would be left behind.
    file.sync_all()?;
    Ok(file)
}

/// Removes a file, if it is there.
pub(super) fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}
