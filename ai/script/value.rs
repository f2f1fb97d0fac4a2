//! What an expression can be worth, and its types.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::Word;
use crate::ai::adu::{Discipline, GroupId};
use crate::ai::knowledge::Predictor;
use crate::ai::tactics::{Formation, Purpose};
use crate::grid::Tile;
use crate::sim::rules::{ClassId, GearKind, WeaponKind};
use crate::sim::{ContactId, Member, Mode, ObjectiveKind, Side, Who};

/// A value in a brain. It is small, and never owns anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// Nothing: no target, no such place. It is false as a condition, and so are `<` and the like with it.
    #[default]
    None,
    /// True or false.
    Flag(bool),
    /// Always finite.
    Number(f32),
    /// A tile.
    Place(Tile),
    /// One of the side's own soldiers.
    Friend(Member),
    /// An enemy or a civilian.
    Contact(ContactId),
    /// One of the side's groups.
    Group(GroupId),
    /// An index into the mission's objectives.
    Objective(u8),
    /// A class of soldier.
    Class(ClassId),
    /// A task's verb, a timer, or another name that a brain has declared.
    Word(Word),
    /// One of a fixed set of names, by its index.
    Choice(Vocabulary, u8),
    /// An index into the running brain's texts.
    Text(u16),
}

impl Value {
    /// A number, with the results of overflow and of 0/0 made finite.
    pub fn number(number: f32) -> Self {
        match number {
            _ if number.is_finite() => Self::Number(number),
            _ if number.is_nan() => Self::Number(0.0),
            _ => Self::Number(f32::MAX.copysign(number)),
        }
    }

    /// Whether it counts as true: anything but none, false, and numbers below a half.
    pub fn holds(self) -> bool {
        match self {
            Self::None => false,
            Self::Flag(flag) => flag,
            Self::Number(degree) => degree >= 0.5,
            _ => true,
        }
    }

    /// It as a number. A flag is 0 or 1.
    pub fn as_number(self) -> Option<f32> {
        match self {
            Self::Number(number) => Some(number),
            Self::Flag(flag) => Some(f32::from(u8::from(flag))),
            _ => None,
        }
    }

    /// It as a fuzzy degree, from 0 to 1.
    pub fn degree(self) -> f32 {
        self.as_number().map_or(f32::from(u8::from(self.holds())), |number| number.clamp(0.0, 1.0))
    }

    /// It as a soldier.
    pub fn who(self) -> Option<Who> {
        match self {
            Self::Friend(member) => Some(Who::Friend(member)),
            Self::Contact(contact) => Some(Who::Contact(contact)),
            _ => None,
        }
    }
}

impl From<Who> for Value {
    fn from(who: Who) -> Self {
        match who {
            Who::Friend(member) => Self::Friend(member),
            Who::Contact(contact) => Self::Contact(contact),
        }
    }
}

/// A fixed set of names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "each is the enum of the same name")]
pub enum Vocabulary {
    Discipline,
    Formation,
    Gear,
    Mode,
    ObjectiveKind,
    Predictor,
    Purpose,
    Side,
    WeaponKind,
}

impl Vocabulary {
    /// Its names, in the order of their indices.
    pub fn names(self) -> Vec<&'static str> {
        fn names<T: IntoEnumIterator + Into<&'static str>>() -> Vec<&'static str> {
            T::iter().map(Into::into).collect()
        }
        match self {
            Self::Discipline => names::<Discipline>(),
            Self::Formation => names::<Formation>(),
            Self::Gear => names::<GearKind>(),
            Self::Mode => names::<Mode>(),
            Self::ObjectiveKind => names::<ObjectiveKind>(),
            Self::Predictor => names::<Predictor>(),
            Self::Purpose => names::<Purpose>(),
            Self::Side => names::<Side>(),
            Self::WeaponKind => names::<WeaponKind>(),
        }
    }
}

/// The type of an expression. Any of them may turn out to be [`Value::None`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// True or false.
    Flag,
    /// A number.
    Number,
    /// A number from 0 to 1, usually written as a percentage.
    Share,
    /// A tile.
    Place,
    /// A friend or a contact.
    Soldier,
    /// A soldier's weapon.
    Weapon,
    /// One of the side's groups.
    Group,
    /// One of the mission's objectives.
    Objective,
    /// A class of soldier.
    Class,
    /// A task's verb, or a name that the brain declares.
    Word,
    /// One of a fixed set of names.
    Choice(Vocabulary),
    /// Something to say.
    Text,
    /// Fits anywhere: the type of `none`, and of an expression whose error has been reported.
    Any,
}

impl Type {
    /// The types that a variable or a fact's field may be declared with.
    pub const DECLARABLE: [Self; 8] =
        [Self::Flag, Self::Number, Self::Place, Self::Soldier, Self::Group, Self::Objective, Self::Class, Self::Word];

    /// Whether a value of this type can stand where `wanted` is asked for.
    pub fn fits(self, wanted: Self) -> bool {
        match wanted {
            _ if self == wanted || self == Self::Any => true,
            Self::Any => true,
            Self::Number | Self::Share => self.is_numeric(),
            Self::Place => self.has_place(),
            // A thing is true if there is one, and a share is a fuzzy truth.
            Self::Flag => self.has_place() || matches!(self, Self::Share | Self::Class),
            _ => false,
        }
    }

    /// Whether arithmetic works on it.
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Number | Self::Share | Self::Flag | Self::Any)
    }

    /// Whether it is somewhere on the map.
    pub fn has_place(self) -> bool {
        matches!(self, Self::Place | Self::Soldier | Self::Group | Self::Objective)
    }

    /// What a variable of this type holds before it is set.
    pub fn blank(self) -> Value {
        match self {
            Self::Flag => Value::Flag(false),
            Self::Number | Self::Share => Value::Number(0.0),
            _ => Value::None,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Choice(vocabulary) => f.write_str(vocabulary.into()),
            plain => f.write_str(&format!("{plain:?}").to_lowercase()),
        }
    }
}
