//! The one list of senses and actions. The checker, the reference and the "did you mean" hints all read it.
//!
//! To add one, write it in a `declare_senses!` or `declare_actions!` block in the file for its topic. Its doc comment
//! and its signature are all the declaration that it needs.

use serde::{Deserialize, Serialize};

use super::code::Code;
use super::{Context, Type, Value, actions, senses};
use crate::ai::Tier;

/// The most arguments that a sense or an action takes.
pub const MAX_ARGUMENTS: usize = 5;

/// A call's arguments. Those left out are none.
pub type Arguments = [Value; MAX_ARGUMENTS];

/// How an action, or any part of a brain, is getting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    /// It needs more time.
    Running,
    /// It is done.
    Success,
    /// It cannot be done.
    Failure,
}

impl Status {
    /// Success or failure.
    pub fn of(succeeded: bool) -> Self {
        if succeeded { Self::Success } else { Self::Failure }
    }
}

#[derive(Debug)]
pub struct Parameter {
    pub name: &'static str,
    pub kind: Type,
    pub optional: bool,
    /// Whether, coming first in a sense, it may be left out to mean the one who asks.
    pub subject: bool,
}

/// What senses and actions have in common.
#[derive(Debug)]
pub struct Signature {
    pub name: &'static str,
    pub doc: &'static str,
    pub parameters: &'static [Parameter],
    /// Who may use it.
    pub tiers: &'static [Tier],
}

impl Signature {
    /// How a call is written, such as `order(who, verb, [place])`.
    pub fn usage(&self, subject_is_optional: bool) -> String {
        let parameter = |(index, parameter): (usize, &Parameter)| {
            let Parameter { name, kind, optional, subject } = parameter;
            let text = if *name == kind.to_string() { (*name).to_owned() } else { format!("{name}: {kind}") };
            if *optional || index == 0 && *subject && subject_is_optional { format!("[{text}]") } else { text }
        };
        let parameters: Vec<String> = self.parameters.iter().enumerate().map(parameter).collect();
        if parameters.is_empty() { self.name.to_owned() } else { format!("{}({})", self.name, parameters.join(", ")) }
    }
}

/// A question that a brain can ask.
#[derive(Debug)]
pub struct Sense {
    pub signature: Signature,
    pub gives: Type,
    /// Makes the code that asks it, from that of its arguments.
    pub bind: fn(&mut dyn Iterator<Item = Code>) -> Code,
}

/// How an action takes its time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    /// It succeeds or fails at once.
    Instant,
    /// It may run for a while, with the arguments that it started with.
    Committed,
    /// It may run for a while, and reads its arguments afresh at each think.
    Tracking,
    /// As `Tracking`, but it never ends of itself.
    Endless,
}

/// Something that a brain can do.
#[derive(Debug)]
pub struct Action {
    pub signature: Signature,
    pub timing: Timing,
    pub run: fn(&mut Context<'_>, &Arguments) -> Status,
}

pub const ANYONE: &[Tier] = &[Tier::Unit, Tier::Group, Tier::Master, Tier::Referee];
pub const A_SIDE: &[Tier] = &[Tier::Unit, Tier::Group, Tier::Master];
pub const UNITS: &[Tier] = &[Tier::Unit];
pub const IN_A_GROUP: &[Tier] = &[Tier::Unit, Tier::Group];
pub const GROUPS: &[Tier] = &[Tier::Group];
pub const MASTERS: &[Tier] = &[Tier::Master];
pub const REFEREES: &[Tier] = &[Tier::Referee];

macro_rules! signature {
    ($name:ident, $tiers:ident, [$($doc:literal)*], $($parameter:ident: $kind:ty),*) => {
        $crate::ai::script::registry::Signature {
            // A leading underscore lets a Rust keyword be a name.
            name: match stringify!($name).split_at(1) {
                (first, rest) if first.as_bytes()[0] == b'_' => rest,
                _ => stringify!($name),
            },
            doc: concat!($($doc),*),
            tiers: $crate::ai::script::registry::$tiers,
            parameters: &[$($crate::ai::script::registry::Parameter {
                name: stringify!($parameter),
                kind: <$kind as $crate::ai::script::argument::Argument>::TYPE,
                optional: <$kind as $crate::ai::script::argument::Argument>::OPTIONAL,
                subject: <$kind as $crate::ai::script::argument::Argument>::SUBJECT,
            }),*],
        }
    };
}

/// Declares senses. A body may use `?`: then, as when an argument is missing, the sense gives none, or false.
macro_rules! declare_senses {
    ($table:ident for $tiers:ident: $($(#[doc = $doc:literal])+ fn $name:ident($cx:ident $(, $parameter:ident: $kind:ty)*) -> $gives:ty $body:block)*) => {
        pub(super) static $table: &[$crate::ai::script::registry::Sense] = &[$($crate::ai::script::registry::Sense {
            signature: $crate::ai::script::registry::signature!($name, $tiers, [$($doc)*], $($parameter: $kind),*),
            gives: <$gives as $crate::ai::script::argument::Argument>::TYPE,
            bind: |_arguments| {
                use $crate::ai::script::argument::Argument;
                $(let $parameter = _arguments.next().unwrap_or_default();)*
                <$gives as Argument>::code(move |$cx| {
                    $(let $parameter = <$kind as Argument>::fetch(&$parameter, $cx)?;)*
                    let _ = &$cx;
                    let answer = $body;
                    Some(answer)
                })
            },
        }),*];
    };
}

/// Declares actions. A body may use `?`: then, as when an argument is missing, the action fails.
macro_rules! declare_actions {
    ($table:ident for $tiers:ident: $($(#[doc = $doc:literal])+ $timing:ident fn $name:ident($cx:ident $(, $parameter:ident: $kind:ty)*) $body:block)*) => {
        pub(super) static $table: &[$crate::ai::script::registry::Action] = &[$($crate::ai::script::registry::Action {
            signature: $crate::ai::script::registry::signature!($name, $tiers, [$($doc)*], $($parameter: $kind),*),
            timing: $crate::ai::script::registry::Timing::$timing,
            run: |cx, arguments| {
                use $crate::ai::script::{Context, Status, Value};
                fn $name($cx: &mut Context<'_>, _arguments: &mut std::slice::Iter<'_, Value>) -> Option<Status> {
                    $(let $parameter = <$kind as $crate::ai::script::argument::Argument>::read(*_arguments.next()?, $cx)?;)*
                    let _ = &$cx;
                    let status = $body;
                    Some(status)
                }
                $name(cx, &mut arguments.iter()).unwrap_or(Status::Failure)
            },
        }),*];
    };
}

pub(super) use {declare_actions, declare_senses, signature};

/// Every sense.
pub fn all_senses() -> impl Iterator<Item = &'static Sense> {
    senses::TOPICS.iter().flat_map(|(_, tables)| tables.iter().copied().flatten())
}

/// Every action.
pub fn all_actions() -> impl Iterator<Item = &'static Action> {
    actions::TOPICS.iter().flat_map(|(_, tables)| tables.iter().copied().flatten())
}
