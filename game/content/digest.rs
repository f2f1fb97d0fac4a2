//! Digests that are written to files, and so must not depend on the machine.

use std::hash::Hasher;

use fnv::FnvHasher;

/// FNV, with lengths and the tags of enums always 64 bits wide. [`Hash`] writes them as wide as a pointer.
#[derive(Default)]
pub struct Digest(FnvHasher);

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }

    fn write_isize(&mut self, number: isize) {
        self.write_i64(number as i64);
    }

    fn finish(&self) -> u64 {
        self.0.finish()
    }
}
