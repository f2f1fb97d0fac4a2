//! Contacts and objectives as a list, so that nobody has to search the map tile by tile.

use super::choice::{Choice, Entry};
use crate::grid::Tile;
use crate::sim::{Charge, Side};
use crate::tui::control::{Commander, Known, describe};
use crate::tui::keys::Action;
use crate::tui::theme::Ink;
use crate::tui::words;

const BEARINGS: [&str; 8] = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"];

/// Enemies come first, nearest first, and then places, and then friends. Choosing one puts the cursor there.
pub fn contacts(commander: &Commander, known: Known<'_>) -> Choice {
    let (frame, mission) = (known.frame, &known.frame.mission);
    let own = commander.soldiers(known).first().map(|soldier| (soldier.tile(), soldier.identity.member));
    let from = own.map_or(frame.map.size().centre(), |(tile, _)| tile);
    let people =
        frame.figures.iter().filter(|figure| figure.tile != from && (figure.is_standing() || figure.duty.is_some()));
    let people = people.map(|figure| {
        let (rank, side) = if figure.duty.is_some() { (2, String::new()) } else { (0, format!("{} ", figure.side)) };
        (rank, figure.tile, side + &describe(figure, frame, known.level).0)
    });
    let objectives = mission
        .objectives
        .iter()
        .zip(&known.level.objective_names)
        .map(|(objective, name)| (1, objective.tile, words::objective(objective, name)));
    let bases = Side::FIGHTING.into_iter().filter_map(|side| Some((1, mission.bases[side]?, format!("{side}'s base"))));
    let charge = frame.payload.filter(|payload| !matches!(payload.charge, Charge::Carried(_)));
    let mut all: Vec<(u8, Tile, String)> = people
        .chain(objectives)
        .chain(bases)
        .chain(charge.map(|payload| (1, payload.tile, "the charge".into())))
        .collect();
    all.sort_by_key(|(rank, tile, _)| (*rank, tile.distance_squared(from)));
    let entry = |(_, tile, what): (u8, Tile, String)| {
        let way = match from.range(tile) {
            0 => "here".to_owned(),
            range => format!("{} {range}", BEARINGS[from.bearing(tile).direction() as usize]),
        };
        Entry::new(Action::Locate(tile), way, words::capitalised(&what))
    };
    let name = own.map_or("the middle".into(), |(_, member)| known.level.name_in(known.seen, member));
    let preface =
        if all.is_empty() { "Nothing is known yet.".to_owned() } else { format!("Bearing and tiles from {name}") };
    Choice::new("Contacts and objectives", all.into_iter().map(entry).collect())
        .with_preface(vec![known.theme.line(preface, Ink::Faint)])
}
