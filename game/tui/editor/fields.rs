//! The values of a level, or of one of its pieces, that a form can change.

use std::ops::RangeInclusive;

use strum::IntoEnumIterator;
use toml_edit::Value;

use crate::ai::Skill;
use crate::content::{Kind, Library, normalise};
use crate::grid::{Direction, MAX_SIDE, Size};
use crate::levels::edit::{Address, Piece, Role, Sheet};
use crate::sim::rules::Rules;
use crate::sim::{Mode, Props, Side};
use crate::tui::control::cycle;

/// How a value is changed.
#[derive(Clone)]
pub enum Input {
    Text,
    /// Text of many lines.
    Prose,
    /// Names, with commas between.
    List,
    Flag,
    /// A whole number, and its step.
    Number(RangeInclusive<i64>, i64),
    /// The map's width, or its height.
    Extent {
        is_width: bool,
    },
    Mode,
    Class,
    Facing,
    Side,
    /// The two halves of `PROFILE:SKILL`.
    Profile,
    Skill,
}

#[derive(Clone)]
pub struct Field {
    pub label: &'static str,
    pub input: Input,
    address: Address,
    /// What holds where nothing is written.
    usual: &'static str,
    pub about: &'static str,
}

fn field(table: &Address, key: &'static str, input: Input, usual: &'static str, about: &'static str) -> Field {
    Field { label: key, input, address: table.key(key), usual, about }
}

/// Those of another mode are listed only while they are written, so that they can be removed.
fn in_force(fields: Vec<(Option<Props>, Field)>, sheet: &Sheet) -> Vec<Field> {
    let applies = |(props, field): &(Option<Props>, Field)| {
        props.is_none_or(|props| props == sheet.mode().props()) || field.is_written(sheet)
    };
    fields.into_iter().filter(applies).map(|(_, field)| field).collect()
}

pub fn of_level(sheet: &Sheet) -> Vec<Field> {
    let (top, blue, red) = (&Address::default(), &"blue".into(), &"red".into());
    let named = |label, field| Field { label, ..field };
    let extent = |label, is_width| {
        field(top, label, Input::Extent { is_width }, "", "The map grows and shrinks inside its last column and row.")
    };
    let supply =
        |side| field(side, "supply", Input::Number(0..=100_000, 10), "0", "What the side has to spend at the start.");
    let (control, elimination) = (Some(Props::Points), Some(Props::None));
    let fields = vec![
        (None, field(top, "name", Input::Text, "the file's", "The title.")),
        (
            None,
            field(top, "briefing", Input::Prose, "none", "What the player is told beforehand. Tab begins a new line."),
        ),
        (
            None,
            field(top, "mode", Input::Mode, "elimination", "How blue wins. Each mode's pieces are in the Goals tray."),
        ),
        (None, extent("width", true)),
        (None, extent("height", false)),
        (None, field(top, "time_limit", Input::Number(10..=36_000, 10), "300", "Seconds of game time.")),
        (elimination, field(top, "attacker", Input::Side, "nobody", "Who loses when time runs out.")),
        (control, field(top, "score_limit", Input::Number(10..=1_000_000, 10), "100 a point", "The score that wins.")),
        (
            control,
            field(top, "squad_limit", Input::Number(0..=2000, 1), "8", "Soldiers can be bought while fewer stand."),
        ),
        (control, named("blue supply", supply(blue))),
        (control, named("red supply", supply(red))),
        (
            Some(Props::Charge),
            field(top, "fuse", Input::Number(1..=600, 5), "25", "Seconds from setting the charge to the blast."),
        ),
        (None, named("enemy", field(red, "ai", Input::Profile, "balanced", "Red's personality."))),
        (None, named("skill", field(red, "ai", Input::Skill, "regular", "How well red plays."))),
        (
            None,
            named(
                "unaware",
                field(
                    red,
                    "unaware",
                    Input::Flag,
                    "by mode",
                    "Whether red begins as guards who suspect nothing, as in a rescue.",
                ),
            ),
        ),
    ];
    in_force(fields, sheet)
}

pub fn of_piece(piece: &Piece, sheet: &Sheet) -> Vec<Field> {
    let table = &piece.owner;
    let fields = match piece.role {
        Role::Soldier(side) | Role::Waypoint(side) => {
            let duty = match side {
                Side::Blue => Some((
                    Some(Props::Charge),
                    field(table, "charge", Input::Flag, "if first", "Whether they carry the charge."),
                )),
                Side::Neutral => Some((
                    Some(Props::Captive),
                    field(table, "captive", Input::Flag, "if first", "Whether they are the one to rescue."),
                )),
                Side::Red => None,
            };
            let own = [
                field(table, "class", Input::Class, "", "What they carry, and are good at."),
                field(table, "name", Input::Text, "a call sign", "What they are called."),
                field(table, "facing", Input::Facing, "the middle", "The way that they look at the start."),
                field(table, "health", Input::Number(1..=100, 10), "100", "In percent."),
                field(table, "brain", Input::Text, "the side's", "A brain of their own, by name."),
            ];
            own.map(|field| (None, field)).into_iter().chain(duty).collect()
        }
        Role::Goal(props) => {
            let radius = if props == Props::Points { "2" } else { "1" };
            vec![
                (None, field(table, "name", Input::Text, "a letter", "What it is called.")),
                (
                    None,
                    field(table, "radius", Input::Number(0..=10, 1), radius, "How far from the middle still counts."),
                ),
                (Some(Props::Points), field(table, "holder", Input::Side, "nobody", "Who holds it at the start.")),
            ]
        }
        Role::Entry => vec![
            (None, field(table, "units", Input::List, "", "The class of each soldier, with commas between.")),
            (
                None,
                field(
                    table,
                    "within",
                    Input::Number(0..=600, 5),
                    "45",
                    "The longest that it waits after the wave before, in seconds.",
                ),
            ),
        ],
        Role::Base(_) => vec![
            (
                None,
                Field {
                    label: "profile",
                    ..field(table, "ai", Input::Profile, "balanced", "Who plays this side, unless a person does.")
                },
            ),
            (None, Field { label: "skill", ..field(table, "ai", Input::Skill, "regular", "How well.") }),
            (
                Some(Props::Points),
                field(table, "supply", Input::Number(0..=100_000, 10), "0", "What the side has to spend at the start."),
            ),
        ],
    };
    in_force(fields, sheet)
}

impl Field {
    pub fn is_prose(&self) -> bool {
        matches!(self.input, Input::Prose)
    }

    /// Whether it is typed, and not only turned through.
    pub fn is_typed(&self) -> bool {
        matches!(self.input, Input::Text | Input::Prose | Input::List | Input::Number(..) | Input::Extent { .. })
    }

    /// Whether the arrows change it.
    pub fn turns(&self) -> bool {
        !matches!(self.input, Input::Text | Input::Prose | Input::List)
    }

    pub fn is_written(&self, sheet: &Sheet) -> bool {
        self.written(sheet).is_some()
    }

    /// What is written, as it would be typed.
    pub fn written(&self, sheet: &Sheet) -> Option<String> {
        let in_words =
            |value: &Value| value.as_str().map_or_else(|| value.clone().decorated("", "").to_string(), str::to_owned);
        let (size, value) = (sheet.ground().size(), sheet.get(&self.address));
        match self.input {
            Input::Extent { is_width } => Some(if is_width { size.width } else { size.height }.to_string()),
            Input::Profile => Some(value?.as_str()?.split(':').next()?.trim().to_owned()),
            Input::Skill => Some(value?.as_str()?.split_once(':')?.1.trim().to_owned()),
            Input::List => Some(Vec::from_iter(value?.as_array()?.iter().map(in_words)).join(", ")),
            Input::Flag => Some(if value?.as_bool()? { "yes" } else { "no" }.to_owned()),
            _ => value.map(in_words),
        }
    }

    pub fn shown(&self, sheet: &Sheet) -> String {
        self.written(sheet).unwrap_or(self.usual.to_owned())
    }

    /// What to type to turn it on by one, or back. An empty text leaves it unwritten.
    pub fn turned(&self, forwards: bool, sheet: &Sheet, rules: &Rules, library: &Library) -> Option<String> {
        let (now, sign) = (normalise(&self.shown(sheet)), if forwards { 1 } else { -1 });
        let number = now.split(' ').next().and_then(|number| number.parse::<f64>().ok()).unwrap_or(0.0) as i64;
        let profiles = library.names(Kind::Profile);
        let options: Vec<&str> = match &self.input {
            Input::Text | Input::Prose | Input::List => return None,
            Input::Number(range, step) => {
                return Some(number.saturating_add(sign * step).clamp(*range.start(), *range.end()).to_string());
            }
            Input::Extent { .. } => return Some((number + sign).to_string()),
            Input::Flag => vec!["", "yes", "no"],
            Input::Mode => Mode::iter().map(Into::into).collect(),
            Input::Class => rules.classes().map(|(_, class)| class.name.as_str()).collect(),
            Input::Facing => Direction::ALL.map(Into::into).to_vec(),
            Input::Side => vec!["", "blue", "red"],
            Input::Profile => profiles.iter().map(String::as_str).collect(),
            Input::Skill => Skill::NAMED.iter().map(|(name, _)| *name).chain(["adaptive"]).collect(),
        };
        let now = options.iter().copied().find(|option| *option == now).unwrap_or("");
        cycle(&options, Some(now), forwards).map(str::to_owned)
    }

    /// Writes what was typed, or says why it will not do.
    pub fn write(&self, typed: &str, sheet: &mut Sheet, floor: char) -> Result<(), String> {
        let number = |range: RangeInclusive<i64>| {
            let refusal = format!("type a whole number from {} to {}", range.start(), range.end());
            typed.parse().ok().filter(|number| range.contains(number)).ok_or(refusal)
        };
        let half = |input| Self { input, ..self.clone() }.written(sheet);
        let value: Value = match &self.input {
            Input::Extent { is_width } => {
                let (old, new) = (sheet.ground().size(), number(1..=MAX_SIDE as i64)? as u16);
                let size = if *is_width { Size::new(new, old.height) } else { Size::new(old.width, new) };
                sheet.resize(size, floor);
                return if sheet.ground().size() == size { Ok(()) } else { Err("a piece is in the way".into()) };
            }
            Input::Class | Input::List if typed.is_empty() => return Err("this cannot be left out".into()),
            Input::Skill if typed.is_empty() => match half(Input::Profile) {
                Some(profile) => profile.into(),
                None => return Ok(()),
            },
            Input::Profile
                if typed.is_empty()
                    && let Some(skill) = half(Input::Skill) =>
            {
                format!("{}:{skill}", self.usual).into()
            }
            _ if typed.is_empty() => {
                sheet.unset(&self.address);
                return Ok(());
            }
            Input::Skill => format!("{}:{typed}", half(Input::Profile).as_deref().unwrap_or("balanced")).into(),
            Input::Profile => half(Input::Skill).map_or(typed.to_owned(), |skill| format!("{typed}:{skill}")).into(),
            Input::Number(range, _) => number(range.clone())?.into(),
            Input::List => typed.split(',').map(str::trim).filter(|name| !name.is_empty()).collect(),
            Input::Flag => (typed == "yes").into(),
            _ => typed.into(),
        };
        if self.written(sheet).as_deref().map(str::trim) != Some(typed) {
            sheet.set(&self.address, value);
        }
        Ok(())
    }
}
