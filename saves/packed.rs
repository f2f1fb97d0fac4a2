//! The encoding: MessagePack with the names of fields, so that a field can be added with no migration.

use std::io::{Read, Write};
use std::marker::PhantomData;
use std::sync::Arc;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{Cause, MAX_BYTES};
use crate::battle::Snapshot;

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).expect("saved state is plain data")
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Cause> {
    Ok(rmp_serde::from_slice(bytes)?)
}

/// A `T`, encoded and gzipped. It is cheap to clone and to write again, and is unpacked only when needed.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub(super) struct Packed<T> {
    bytes: Arc<ByteBuf>,
    #[serde(skip)]
    holds: PhantomData<T>,
}

impl<T> Packed<T> {
    fn of_bytes(bytes: &[u8], effort: Compression) -> Self {
        let mut packer = GzEncoder::new(Vec::new(), effort);
        let bytes = packer.write_all(bytes).and_then(|()| packer.finish()).expect("writing to memory does not fail");
        Self { bytes: Arc::new(bytes.into()), holds: PhantomData }
    }

    fn unpacked(&self) -> Result<Vec<u8>, Cause> {
        let mut bytes = Vec::new();
        let read = GzDecoder::new(self.bytes.as_slice()).take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
        if read.map_err(|error| error.to_string())? > MAX_BYTES { Err(Cause::Oversized) } else { Ok(bytes) }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

impl<T: Serialize + DeserializeOwned> Packed<T> {
    pub fn new(value: &T, effort: Compression) -> Self {
        Self::of_bytes(&encode(value), effort)
    }

    pub fn open(&self) -> Result<T, Cause> {
        decode(&self.unpacked()?)
    }
}

/// A snapshot is encoded already.
impl Packed<Snapshot> {
    pub fn of_snapshot(snapshot: &Snapshot, effort: Compression) -> Self {
        Self::of_bytes(&snapshot.0, effort)
    }

    pub fn snapshot(&self) -> Result<Snapshot, Cause> {
        self.unpacked().map(Snapshot)
    }
}
