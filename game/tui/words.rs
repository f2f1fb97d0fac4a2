//! How the screen puts the game's values into words.

use strum::EnumMessage;

use crate::battle::live::{Figure, Handle};
pub use crate::battle::story::news;
pub use crate::content::count;
use crate::levels::Level;
use crate::sim::rules::Class;
use crate::sim::{Ending, Mission, Objective, ObjectiveKind, Outcome, Props, Side, TICKS_PER_SECOND, Tick};

/// `1:05`.
pub fn clock(ticks: Tick) -> String {
    let seconds = ticks / TICKS_PER_SECOND;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// `4.1 s`.
pub fn seconds(ticks: Tick) -> String {
    format!("{}.{} s", ticks / TICKS_PER_SECOND, ticks % TICKS_PER_SECOND)
}

/// `3 h ago`.
pub fn age(age: std::time::Duration) -> String {
    match age.as_secs() / 60 {
        0 => "just now".into(),
        minutes @ ..60 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} h ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

/// A name from a TOML file, as it is said.
pub fn spoken(name: &str) -> String {
    crate::content::plain(name).replace('_', " ")
}

pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

/// A class's letter: upper case for blue and lower case for everyone else, so that colour is never the only sign.
pub fn letter(class: &Class, side: Side) -> char {
    let glyph = *class.glyph;
    if side == Side::Blue { glyph.to_uppercase().next() } else { glyph.to_lowercase().next() }.unwrap_or(glyph)
}

/// Someone's name, or else the little that is known of them.
pub fn name(figure: &Figure, level: &Level) -> String {
    match (figure.handle, figure.class) {
        _ if let Some(name) = level.captive_name().filter(|_| figure.is_freed) => name,
        (Handle::Member(side, member), _) => level.name(side, member),
        (_, Some(class)) => spoken(&level.rules.class(class).name),
        (_, None) => "someone".into(),
    }
}

pub fn objective(objective: &Objective, name: &str) -> String {
    match (objective.kind, objective.holder) {
        (ObjectiveKind::Captive, _) => "where the captive was held".into(),
        (kind, Some(holder)) => format!("{kind} {name}, held by {holder}"),
        (kind, None) => format!("{kind} {name}"),
    }
}

/// What blue must do.
pub fn goal(level: &Level) -> String {
    let mission = &level.setup.mission;
    let own = level.goal.as_ref().map(|goal| format!("{}.", goal.trim_end_matches('.')));
    own.unwrap_or_else(|| (mission.mode.terms().goal)(mission))
}

pub fn bonus(level: &Level) -> Option<String> {
    level.bonus.as_ref().map(|bonus| format!("Bonus: {}.", bonus.goal.trim_end_matches('.')))
}

/// What is said of one of a side who is past help.
pub fn past_help(side: Side, level: &Level) -> &'static str {
    if level.evacuates[side] { "carried off" } else { "dead" }
}

/// Whom the clock favours.
pub fn on_time(mission: &Mission) -> String {
    let even = if mission.mode.props() == Props::Points { "the leader wins" } else { "a draw" };
    mission.favours().map_or(even.into(), |side| format!("{side} wins"))
}

/// `After 5:00, red wins.`
pub fn deadline(mission: &Mission) -> String {
    format!("After {}, {}.", clock(mission.time_limit), on_time(mission))
}

pub fn ending(outcome: Outcome) -> String {
    let side = |side: Option<Side>| capitalised(side.map_or("neither side", Side::into));
    let (winner, loser) = (side(outcome.winner), side(outcome.winner.and_then(Side::enemy)));
    match outcome.reason {
        Ending::Elimination if outcome.winner.is_none() => "Nobody is left standing.".into(),
        Ending::Surrender if outcome.winner.is_none() => "Both sides gave up.".into(),
        Ending::Elimination => format!("{loser} has nobody left standing."),
        Ending::Surrender => format!("{loser} surrendered."),
        Ending::Score => format!("{winner} reached the score first."),
        Ending::Forfeit => format!("{loser} could not go on."),
        other => other.get_documentation().unwrap_or_default().into(),
    }
}
