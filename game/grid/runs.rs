//! Writes a list as `[count, value]` runs, for `#[serde(with = "runs")]`. Most of a grid is the same as its neighbour.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::MAX_SIDE;

/// Writes the runs.
pub fn serialize<T: PartialEq + Serialize, S: Serializer>(values: &[T], serializer: S) -> Result<S::Ok, S::Error> {
    values.chunk_by(|a, b| a == b).map(|run| (run.len(), &run[0])).collect::<Vec<_>>().serialize(serializer)
}

/// Reads runs that come to no more values than the largest map has tiles.
pub fn deserialize<'de, T: Clone + Deserialize<'de>, D: Deserializer<'de>>(reader: D) -> Result<Vec<T>, D::Error> {
    let runs = Vec::<(u32, T)>::deserialize(reader)?;
    if runs.iter().map(|(count, _)| u64::from(*count)).sum::<u64>() > (MAX_SIDE * MAX_SIDE) as u64 {
        return Err(D::Error::custom("a grid is past the limit of 512×512 tiles"));
    }
    Ok(runs.into_iter().flat_map(|(count, value)| std::iter::repeat_n(value, count as usize)).collect())
}
