//! How sides and soldiers are named. A side never learns a [`SoldierId`]: those would tell it how many enemies there are.

use serde::{Deserialize, Serialize};

/// A count of simulation steps.
pub type Tick = u32;

/// Simulation steps in a second of game time.
pub const TICKS_PER_SECOND: Tick = 10;

/// The most soldiers that a battle may ever hold, the fallen included.
pub const MAX_SOLDIERS: usize = 2000;

/// A party to the battle.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumIter,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    /// The player's side.
    Blue,
    /// The enemy.
    Red,
    /// Civilians.
    Neutral,
}

impl Side {
    /// Every side, so that `ALL[side as usize] == side`.
    pub const ALL: [Self; 3] = [Self::Blue, Self::Red, Self::Neutral];
    /// The two that fight.
    pub const FIGHTING: [Self; 2] = [Self::Blue, Self::Red];

    /// The side that this one fights.
    pub fn enemy(self) -> Option<Self> {
        match self {
            Self::Blue => Some(Self::Red),
            Self::Red => Some(Self::Blue),
            Self::Neutral => None,
        }
    }
}

/// One `T` for each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PerSide<T>(pub [T; 3]);

impl<T> PerSide<T> {
    /// A value made for each side.
    pub fn from_fn(make: impl FnMut(Side) -> T) -> Self {
        Self(Side::ALL.map(make))
    }
}

impl<T> std::ops::Index<Side> for PerSide<T> {
    type Output = T;
    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> std::ops::IndexMut<Side> for PerSide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}

macro_rules! numbered {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub u16);

        impl $name {
            /// The number, as an index.
            pub fn index(self) -> usize {
                self.0.into()
            }
        }
    )*};
}

numbered! {
    /// A soldier as logs and the referee name them: blue's from 0 in the level's order, then red's, then later arrivals.
    SoldierId;
    /// A soldier as their own side names them: an index into its squad.
    Member;
    /// A soldier as another side names them: numbered in the order in which it first perceived them.
    ContactId;
}

/// A soldier as one side names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Who {
    /// One of its own.
    Friend(Member),
    /// An enemy or a civilian.
    Contact(ContactId),
}
