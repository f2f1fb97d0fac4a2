//! Names as values.

use serde::{Deserialize, Serialize};

/// A name such as a task's or a class's, as a hash of its text. It is the same in every brain, build and save, so
/// brains can pass words to each other with no shared table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Word(u32);

impl Word {
    /// The word for a lower-case name.
    pub const fn of(name: &str) -> Self {
        // FNV-1a, written out because the library's cannot run at compile time.
        let (bytes, mut hash, mut index) = (name.as_bytes(), 0x811c_9dc5_u32, 0);
        while index < bytes.len() {
            hash = (hash ^ bytes[index] as u32).wrapping_mul(0x0100_0193);
            index += 1;
        }
        Self(hash)
    }
}
