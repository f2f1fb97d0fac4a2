//! Finds what is impossible in state that has been read from a file.
//!
//! An [`Audit`] walks a value as a serialiser would, so it covers every field that is saved, those yet to be added too.

use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex};

use serde::ser::{self, Serialize};

use super::Battle;
use crate::levels::Level;
use crate::sim::rules::Rules;
use crate::sim::{MAX_SOLDIERS, Observation, Side, TICKS_PER_SECOND};

/// How many there are of each thing that state refers to by number.
#[derive(Clone, Copy, Debug)]
pub struct Audit {
    soldiers: usize,
    members: usize,
    contacts: usize,
    groups: usize,
    classes: usize,
    terrains: usize,
    objectives: usize,
    /// What the number being looked at is of, and how many of those there are.
    expected: Option<(&'static str, usize)>,
}

type Verdict<T = ()> = Result<T, serde::de::value::Error>;

impl Audit {
    /// Checks only that text is fit for a terminal and that no number is NaN, as every audit does.
    pub const TEXT: Self = Self {
        soldiers: MAX_SOLDIERS,
        members: MAX_SOLDIERS,
        contacts: MAX_SOLDIERS,
        groups: usize::MAX,
        classes: usize::MAX,
        terrains: usize::MAX,
        objectives: usize::MAX,
        expected: None,
    };

    /// Also checks classes and terrain against the rules.
    pub fn of_rules(rules: &Rules) -> Self {
        Self { classes: rules.classes().count(), terrains: rules.terrains().count(), ..Self::TEXT }
    }

    /// Also checks objectives against a level.
    pub fn of_level(level: &Level) -> Self {
        Self { objectives: level.setup.mission.objectives.len(), ..Self::of_rules(&level.rules) }
    }

    pub(super) fn knowing(self, seen: &Observation) -> Self {
        Self { members: seen.squad.len(), contacts: seen.contacts.len(), ..self }
    }

    /// Says what is impossible about a value, if anything is.
    pub fn check(self, value: &impl Serialize) -> Result<(), String> {
        value.serialize(self).map_err(|fault| fault.to_string())
    }

    fn require(holds: bool, otherwise: impl Display) -> Verdict {
        if holds { Ok(()) } else { Err(ser::Error::custom(otherwise)) }
    }

    fn number(self, number: u64) -> Verdict {
        let Some((noun, count)) = self.expected else { return Ok(()) };
        Self::require(number < count as u64, format_args!("it refers to {noun} {number}, and there are {count}"))
    }

    fn named(self, name: &str, value: &(impl Serialize + ?Sized)) -> Verdict {
        let expected = match name {
            "SoldierId" => Some(("soldier", self.soldiers)),
            "Member" => Some(("squad member", self.members)),
            "ContactId" => Some(("contact", self.contacts)),
            "GroupId" => Some(("group", self.groups)),
            "ClassId" => Some(("class", self.classes)),
            "TerrainId" => Some(("terrain", self.terrains)),
            "Objective" => Some(("objective", self.objectives)),
            _ => None,
        };
        value.serialize(Self { expected, ..self })
    }
}

impl Battle {
    /// Says what is impossible about a battle that has been restored, if anything is.
    pub fn audit(&self) -> Result<(), String> {
        let (sim, soldiers) = (self.sim(), self.sim().soldiers());
        let audit = Audit { soldiers: soldiers.len(), ..Audit::of_level(&self.scenario().level) };
        audit.check(self)?;
        sim.check(&self.scenario().level.setup)?;
        for side in Side::ALL {
            let (seen, team) = (sim.observation(side), self.team(side));
            let audit = Audit { groups: team.chain_of_command().group_count(), ..audit.knowing(seen) };
            audit.check(&(seen, team))?;
            soldiers.iter().filter(|soldier| soldier.identity.side == side).try_for_each(|own| audit.check(own))?;
            if !team.is_in_order(seen.squad.len()) {
                return Err(format!("{side}'s AI does not have {side}'s soldiers"));
            }
        }
        let mut trial = self.clone();
        let goes_on = survives(|| (0..=TICKS_PER_SECOND).for_each(|_| trial.step()));
        goes_on.then_some(()).ok_or("the battle cannot go on from it".to_owned())
    }
}

/// Whether something runs without a panic. It catches the contradictions between fields that no list could name.
pub(super) fn survives(trial: impl FnOnce()) -> bool {
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock();
    let (report, this_thread) = (Arc::new(panic::take_hook()), std::thread::current().id());
    let for_others = report.clone();
    panic::set_hook(Box::new(move |panic| {
        if std::thread::current().id() != this_thread {
            for_others(panic);
        }
    }));
    let result = panic::catch_unwind(AssertUnwindSafe(trial));
    drop(panic::take_hook());
    Arc::into_inner(report).into_iter().for_each(panic::set_hook);
    result.is_ok()
}

/// Methods of a serialiser that find nothing wrong, and give this back.
macro_rules! passing {
    ($result:ty = $value:expr; $($method:ident($($argument:ty),*))*) => {$(
        fn $method(self $(, _: $argument)*) -> Verdict<$result> {
            Ok($value(self))
        }
    )*};
}

type Name = &'static str;

impl ser::Serializer for Audit {
    type Ok = ();
    type Error = serde::de::value::Error;
    type SerializeSeq = Self;
    type SerializeTuple = Self;
    type SerializeTupleStruct = Self;
    type SerializeTupleVariant = Self;
    type SerializeMap = Self;
    type SerializeStruct = Self;
    type SerializeStructVariant = Self;

    passing! { () = |_| ();
        serialize_bool(bool) serialize_i8(i8) serialize_i16(i16) serialize_i32(i32) serialize_i64(i64)
        serialize_u32(u32) serialize_u64(u64) serialize_bytes(&[u8]) serialize_none() serialize_unit()
        serialize_unit_struct(Name) serialize_unit_variant(Name, u32, Name)
    }
    passing! { Self = |audit| Self { expected: None, ..audit };
        serialize_seq(Option<usize>) serialize_tuple(usize) serialize_tuple_struct(Name, usize)
        serialize_tuple_variant(Name, u32, Name, usize) serialize_map(Option<usize>) serialize_struct(Name, usize)
        serialize_struct_variant(Name, u32, Name, usize)
    }

    fn serialize_u8(self, number: u8) -> Verdict {
        self.number(number.into())
    }
    fn serialize_u16(self, number: u16) -> Verdict {
        self.number(number.into())
    }
    fn serialize_f32(self, number: f32) -> Verdict {
        self.serialize_f64(number.into())
    }
    fn serialize_f64(self, number: f64) -> Verdict {
        Self::require(!number.is_nan(), "a number is not a number")
    }
    fn serialize_char(self, c: char) -> Verdict {
        Self::require(!c.is_control() || c == '\n', "its text holds a control character")
    }
    fn serialize_str(self, text: &str) -> Verdict {
        text.chars().try_for_each(|c| self.serialize_char(c))
    }
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Verdict {
        value.serialize(self)
    }
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: Name, value: &T) -> Verdict {
        self.named(name, value)
    }
    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, _: Name, _: u32, variant: Name, value: &T) -> Verdict {
        self.named(variant, value)
    }
}

/// The parts of a compound value are each audited.
macro_rules! compound {
    ($($kind:ident: $($method:ident($($key:ty)?))*;)*) => {$(
        impl ser::$kind for Audit {
            type Ok = ();
            type Error = serde::de::value::Error;
            $(fn $method<T: Serialize + ?Sized>(&mut self, $(_: $key,)? value: &T) -> Verdict {
                value.serialize(*self)
            })*
            fn end(self) -> Verdict {
                Ok(())
            }
        }
    )*};
}

compound! {
    SerializeSeq: serialize_element();
    SerializeTuple: serialize_element();
    SerializeTupleStruct: serialize_field();
    SerializeTupleVariant: serialize_field();
    SerializeMap: serialize_key() serialize_value();
    SerializeStruct: serialize_field(Name);
    SerializeStructVariant: serialize_field(Name);
}
