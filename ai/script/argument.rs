//! How Rust types stand for the language's, so that a sense's signature is also its declaration.

use strum::IntoEnumIterator;

use super::code::{Code, NO_NUMBER, bounded, zero_if_none};
use super::{Context, Type, Value, Vocabulary, Word};
use crate::ai::adu::{Discipline, GroupId};
use crate::ai::knowledge::Predictor;
use crate::ai::tactics::{Formation, Purpose};
use crate::grid::Tile;
use crate::sim::rules::{ClassId, GearKind, WeaponKind};
use crate::sim::{ContactId, Member, Mode, ObjectiveKind, Side, Who};

/// A type that a sense or an action can take or give.
pub trait Argument: Sized {
    const TYPE: Type;
    /// Whether it may be left out at the end.
    const OPTIONAL: bool = false;
    /// Whether, as a sense's first argument, it may be left out to mean the one who asks.
    const SUBJECT: bool = false;

    /// `None` makes a sense give none, and an action fail.
    fn read(value: Value, cx: &Context<'_>) -> Option<Self>;
    fn write(self) -> Value;

    /// Runs an argument's code, and reads the result.
    #[inline(always)]
    fn fetch(code: &Code, cx: &mut Context<'_>) -> Option<Self> {
        Self::read(code.value(cx), cx)
    }

    /// The code of a sense that gives this type.
    fn code(sense: impl Fn(&mut Context<'_>) -> Option<Self> + Send + Sync + 'static) -> Code {
        Code::thing(move |cx| sense(cx).map_or(Value::None, Self::write))
    }
}

impl Argument for bool {
    const TYPE: Type = Type::Flag;
    fn read(value: Value, _: &Context<'_>) -> Option<Self> {
        Some(value.holds())
    }
    fn write(self) -> Value {
        Value::Flag(self)
    }
    fn code(sense: impl Fn(&mut Context<'_>) -> Option<Self> + Send + Sync + 'static) -> Code {
        Code::flag(move |cx| sense(cx) == Some(true))
    }
}

impl Argument for f32 {
    const TYPE: Type = Type::Number;
    fn read(value: Value, _: &Context<'_>) -> Option<Self> {
        value.as_number()
    }
    fn write(self) -> Value {
        Value::number(self)
    }
    #[inline(always)]
    fn fetch(code: &Code, cx: &mut Context<'_>) -> Option<Self> {
        Some(code.amount(cx)).filter(|number| !number.is_nan())
    }
    fn code(sense: impl Fn(&mut Context<'_>) -> Option<Self> + Send + Sync + 'static) -> Code {
        Code::number(move |cx| sense(cx).map_or(NO_NUMBER, |number| bounded(zero_if_none(number))))
    }
}

impl Argument for Share {
    const TYPE: Type = Type::Share;
    fn read(value: Value, _: &Context<'_>) -> Option<Self> {
        value.as_number().map(Self)
    }
    fn write(self) -> Value {
        Value::number(self.0.clamp(0.0, 1.0))
    }
    fn code(sense: impl Fn(&mut Context<'_>) -> Option<Self> + Send + Sync + 'static) -> Code {
        Code::number(move |cx| sense(cx).map_or(NO_NUMBER, |share| zero_if_none(share.0).clamp(0.0, 1.0)))
    }
}

/// A number from 0 to 1.
#[derive(Clone, Copy)]
pub struct Share(pub f32);

/// An index into the mission's objectives.
#[derive(Clone, Copy)]
pub struct ObjectiveId(pub u8);

/// An index into the running brain's texts.
#[derive(Clone, Copy)]
pub struct Line(pub u16);

/// The weapon of a soldier.
#[derive(Clone, Copy)]
pub struct Carried(pub Who);

/// A place that remembers whether it was given as a soldier.
#[derive(Clone, Copy)]
pub struct Spot {
    pub tile: Tile,
    pub who: Option<Who>,
}

/// The argument types that are one variant of [`Value`].
macro_rules! variants {
    ($($rust:ty: $kind:ident, $variant:ident;)*) => {$(
        impl Argument for $rust {
            const TYPE: Type = Type::$kind;
            fn read(value: Value, _: &Context<'_>) -> Option<Self> {
                if let Value::$variant(inner) = value { Some(inner) } else { None }
            }
            fn write(self) -> Value {
                Value::$variant(self)
            }
        }
    )*};
}

variants! {
    ContactId: Soldier, Contact;
    ClassId: Class, Class;
    Word: Word, Word;
}

macro_rules! choices {
    ($($rust:ty: $vocabulary:ident,)*) => {$(
        impl Argument for $rust {
            const TYPE: Type = Type::Choice(Vocabulary::$vocabulary);
            fn read(value: Value, _: &Context<'_>) -> Option<Self> {
                if let Value::Choice(_, index) = value { Self::iter().nth(index.into()) } else { None }
            }
            fn write(self) -> Value {
                Value::Choice(Vocabulary::$vocabulary, self as u8)
            }
        }
    )*};
}

choices! {
    Discipline: Discipline,
    Formation: Formation,
    GearKind: Gear,
    Mode: Mode,
    ObjectiveKind: ObjectiveKind,
    Predictor: Predictor,
    Purpose: Purpose,
    Side: Side,
    WeaponKind: WeaponKind,
}

/// The argument types that need converting.
macro_rules! converted {
    ($($rust:ty: $kind:ident, subject: $subject:literal, |$value:ident, $cx:pat_param| $read:expr, |$own:ident| $write:expr;)*) => {$(
        impl Argument for $rust {
            const TYPE: Type = Type::$kind;
            const SUBJECT: bool = $subject;
            #[inline(always)]
            fn read($value: Value, $cx: &Context<'_>) -> Option<Self> {
                $read
            }
            #[inline]
            fn write(self) -> Value {
                let $own = self;
                $write
            }
        }
    )*};
}

converted! {
    Tile: Place, subject: true, |value, cx| cx.place_of(value), |tile| Value::Place(tile);
    Spot: Place, subject: true,
        |value, cx| Some(Spot { tile: cx.place_of(value)?, who: cx.soldier_of(value) }),
        |spot| spot.who.map_or(Value::Place(spot.tile), Value::from);
    Who: Soldier, subject: true, |value, cx| cx.soldier_of(value), |who| who.into();
    Member: Soldier, subject: true, |value, cx| cx.member_of(value), |member| Value::Friend(member);
    Carried: Weapon, subject: false, |value, _| value.who().map(Carried), |weapon| weapon.0.into();
    ObjectiveId: Objective, subject: false,
        |value, _| if let Value::Objective(index) = value { Some(ObjectiveId(index)) } else { None },
        |id| Value::Objective(id.0);
    Line: Text, subject: false,
        |value, _| if let Value::Text(index) = value { Some(Line(index)) } else { None },
        |line| Value::Text(line.0);
    GroupId: Group, subject: true, |value, cx| cx.group_of(value), |group| Value::Group(group);
}

impl<T: Argument> Argument for Option<T> {
    const TYPE: Type = T::TYPE;
    const OPTIONAL: bool = true;
    fn read(value: Value, cx: &Context<'_>) -> Option<Self> {
        Some(T::read(value, cx))
    }
    fn write(self) -> Value {
        self.map_or(Value::None, T::write)
    }
}
