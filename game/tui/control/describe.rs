//! What is known of a figure or a place, in words.

use super::Known;
use crate::battle::live::{Figure, Frame};
use crate::grid::Tile;
use crate::levels::Level;
use crate::sim::{Awareness, Condition, Sense, Side, TICKS_PER_SECOND};
use crate::tui::theme::Ink;
use crate::tui::words;

pub fn describe(figure: &Figure, frame: &Frame, level: &Level) -> (String, Ink) {
    let mut facts = vec![words::name(figure, level)];
    match (figure.condition, figure.ghost) {
        (Condition::Downed, _) => facts.push("down".into()),
        (Condition::Dead | Condition::Gone, _) => facts.push(words::past_help(figure.side, level).into()),
        (_, Some(ghost)) => {
            let how = match ghost.sense {
                Sense::Sight => "seen",
                Sense::Sound => "heard",
                Sense::Beacon => "sensed",
                Sense::Reveal => "revealed",
                Sense::Hearsay => "reported",
            };
            facts.push(format!("{how} {} s ago", (frame.tick - ghost.since) / TICKS_PER_SECOND));
        }
        _ => {
            let states = [
                (figure.health < 100, format!("{}% health", figure.health)),
                (figure.pinned, "pinned".into()),
                (figure.ducked && !figure.pinned, "head down".into()),
                (figure.reloading, "reloading".into()),
                (figure.awareness == Awareness::Unaware, "unaware".into()),
                (matches!(figure.awareness, Awareness::Noticing(_)), "suspicious".into()),
                (matches!(figure.awareness, Awareness::Calling(_)), "on the radio".into()),
            ];
            facts.extend(states.into_iter().filter(|(holds, _)| *holds).map(|(_, word)| word));
        }
    }
    (facts.join(", "), Ink::Team(figure.side))
}

/// The objective or the base at a tile.
pub(super) fn place_name(tile: Tile, known: Known<'_>) -> Option<String> {
    let mission = &known.seen.mission;
    let objective = mission.objectives.iter().zip(&known.level.objective_names).find(|(place, _)| place.covers(tile));
    let base = Side::FIGHTING.into_iter().find(|side| mission.bases[*side] == Some(tile));
    let named = objective.map(|(place, name)| words::objective(place, name));
    named.or(base.map(|side| format!("{side}'s base")))
}
