//! Numbers that are checked, and turned into integers, as they are read.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, de::Error};

use crate::sim::{TICKS_PER_SECOND, Tick};

/// Reads a whole number from `MIN` to `MAX`. For `#[serde(deserialize_with)]`.
pub fn between<'de, const MIN: u32, const MAX: u32, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let number = i64::deserialize(deserializer)?;
    let fitting = u32::try_from(number).ok().filter(|number| (MIN..=MAX).contains(number));
    fitting.ok_or_else(|| Error::custom(format!("{number} is out of range, expected a number from {MIN} to {MAX}")))
}

pub(super) fn percent<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    between::<0, 100, D>(deserializer)
}

pub(super) fn tiles<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    between::<0, { crate::grid::MAX_RADIUS }, D>(deserializer)
}

pub(super) fn amount<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    between::<0, 10_000, D>(deserializer)
}

/// A time that is multiplied by a speed, and so must be short.
pub(super) fn moment<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Seconds, D::Error> {
    let time = Some(Seconds::deserialize(deserializer)?).filter(|time| time.0 <= 60 * TICKS_PER_SECOND);
    time.ok_or_else(|| Error::custom("this is out of range, expected a number of seconds from 0 to 60"))
}

/// A length of time in seconds, to the nearest tenth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub struct Seconds(Tick);

impl Seconds {
    /// The same time in ticks.
    pub fn ticks(self) -> Tick {
        self.0
    }
}

impl TryFrom<f64> for Seconds {
    type Error = String;
    fn try_from(seconds: f64) -> Result<Self, String> {
        const DAY: f64 = 86_400.0;
        if !(0.0..=DAY).contains(&seconds) {
            return Err(format!("{seconds} is out of range, expected a number of seconds from 0 to {DAY}"));
        }
        Ok(Self((seconds * f64::from(TICKS_PER_SECOND)).round() as Tick))
    }
}
