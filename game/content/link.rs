//! Links from running state to compiled content.
//!
//! Rules, brains and doctrines are not saved with the state that uses them. A field marked
//! `#[serde(with = "link")]` is written as a name, and read back as whichever of the [`Links`] in force has that name.

use std::any::Any;
use std::cell::RefCell;
use std::sync::Arc;

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Compiled content that running state may refer to.
pub trait Linked: Any + Send + Sync {
    /// Its name, in parts joined by `/`, the most general first. If a later release has had to replace it, the link
    /// leads to whatever shares the most parts.
    fn link_name(&self) -> String;
}

/// The content that links may lead to.
#[derive(Clone, Default)]
pub struct Links(Vec<(String, Arc<dyn Any + Send + Sync>)>);

thread_local! {
    // Derived `Deserialize` has no way to be handed a context.
    static IN_FORCE: RefCell<Links> = RefCell::default();
}

impl Links {
    /// Adds something to link to.
    pub fn add<T: Linked>(&mut self, content: &Arc<T>) {
        self.0.push((content.link_name(), content.clone()));
    }

    /// Runs `read` with these links in force.
    pub fn follow<R>(self, read: impl FnOnce() -> R) -> R {
        let outer = IN_FORCE.replace(self);
        let result = read();
        IN_FORCE.set(outer);
        result
    }
}

/// What a name leads to, among the links in force.
pub fn find<T: Linked>(name: &str) -> Result<Arc<T>, String> {
    let likeness = |known: &str| known.split('/').zip(name.split('/')).take_while(|(a, b)| a == b).count();
    IN_FORCE
        .with_borrow(|links| {
            let alike = links.0.iter().filter(|(known, content)| content.is::<T>() && likeness(known) > 0);
            let (_, nearest) = alike.max_by_key(|(known, _)| likeness(known))?;
            nearest.clone().downcast().ok()
        })
        .ok_or_else(|| format!("it refers to `{name}`, which it does not hold"))
}

/// A link, or an `Option` or a `Vec` of them.
pub trait Link: Sized {
    /// What is written.
    type Name: Serialize + DeserializeOwned;
    /// What to write.
    fn name(&self) -> Self::Name;
    /// What was written.
    fn named(name: Self::Name) -> Result<Self, String>;
}

impl<T: Linked> Link for Arc<T> {
    type Name = String;
    fn name(&self) -> String {
        self.link_name()
    }
    fn named(name: String) -> Result<Self, String> {
        find(&name)
    }
}

impl<L: Link> Link for Option<L> {
    type Name = Option<L::Name>;
    fn name(&self) -> Self::Name {
        self.as_ref().map(L::name)
    }
    fn named(name: Self::Name) -> Result<Self, String> {
        name.map(L::named).transpose()
    }
}

impl<L: Link> Link for Vec<L> {
    type Name = Vec<L::Name>;
    fn name(&self) -> Self::Name {
        self.iter().map(L::name).collect()
    }
    fn named(names: Self::Name) -> Result<Self, String> {
        names.into_iter().map(L::named).collect()
    }
}

/// Writes a link.
pub fn serialize<L: Link, S: Serializer>(link: &L, serializer: S) -> Result<S::Ok, S::Error> {
    link.name().serialize(serializer)
}

/// Reads a link.
pub fn deserialize<'de, L: Link, D: Deserializer<'de>>(deserializer: D) -> Result<L, D::Error> {
    L::named(L::Name::deserialize(deserializer)?).map_err(D::Error::custom)
}
