//! The AI's scratch work, which a save may lose.

use std::ops::{Deref, DerefMut};

use serde::de::DeserializeOwned;
use serde::ser::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;

/// Work in progress, such as a half-done search, that is saved apart from all else under its own `VERSION`.
///
/// It resumes exactly in the release that saved it. A release that has another `VERSION`, or that cannot read it,
/// starts again from `T::default()`, and the rest of the save is none the worse.
///
/// ```
/// # use fireteam::ai::Draft;
/// let bytes = rmp_serde::to_vec_named(&Draft::<u32, 1>(7)).unwrap();
/// assert_eq!(*rmp_serde::from_slice::<Draft<u32, 1>>(&bytes).unwrap(), 7);
/// assert_eq!(*rmp_serde::from_slice::<Draft<u32, 2>>(&bytes).unwrap(), 0);
/// assert_eq!(*rmp_serde::from_slice::<Draft<String, 1>>(&bytes).unwrap(), "");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Draft<T, const VERSION: u32>(pub T);

#[derive(Serialize, Deserialize)]
struct Sealed {
    version: u32,
    work: ByteBuf,
}

impl<T: Serialize, const VERSION: u32> Serialize for Draft<T, VERSION> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // Whoever reads it for themselves, as an audit does, is shown what is inside.
        if serializer.is_human_readable() {
            return self.0.serialize(serializer);
        }
        let work = rmp_serde::to_vec_named(&self.0).map_err(S::Error::custom)?;
        Sealed { version: VERSION, work: work.into() }.serialize(serializer)
    }
}

impl<'de, T: Default + DeserializeOwned, const VERSION: u32> Deserialize<'de> for Draft<T, VERSION> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let sealed = Some(Sealed::deserialize(deserializer)?).filter(|sealed| sealed.version == VERSION);
        Ok(Self(sealed.and_then(|sealed| rmp_serde::from_slice(&sealed.work).ok()).unwrap_or_default()))
    }
}

impl<T, const VERSION: u32> Deref for Draft<T, VERSION> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T, const VERSION: u32> DerefMut for Draft<T, VERSION> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.0
    }
}
