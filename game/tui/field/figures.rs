//! Soldiers on the map, and markers at its edge for what lies beyond.

use unicode_width::UnicodeWidthChar;

use super::canvas::Canvas;
use crate::battle::live::{Figure, Frame};
use crate::content::plain;
use crate::grid::Tile;
use crate::sim::rules::Rules;
use crate::sim::{Awareness, Charge, Condition, TICKS_PER_SECOND, Tick};
use crate::tui::theme::{Glyphs, Ink};
use crate::tui::widgets::fit;
use crate::tui::{is_army, words};

/// A ghost's age is shown for this long. After that it is only clutter.
const FRESH: Tick = 99 * TICKS_PER_SECOND;

const LONGEST_TELL: usize = 16;

/// The letter that stands for someone, and its ink.
pub(super) fn letter(figure: &Figure, rules: &Rules) -> (char, Ink) {
    let letter = figure.class.map_or('?', |class| words::letter(rules.class(class), figure.side));
    let is_vivid = figure.is_standing() && figure.ghost.is_none();
    (letter, if is_vivid { Ink::Soldier(figure.side) } else { Ink::Ghost(figure.side) })
}

/// The second column: the one thing most worth knowing about them, or else their facing.
fn mark(figure: &Figure, frame: &Frame, glyphs: &Glyphs) -> (char, Option<Ink>) {
    let is_carrier = frame
        .payload
        .is_some_and(|payload| matches!(payload.charge, Charge::Carried(_)) && payload.tile == figure.tile);
    let pose = figure.duty.as_ref().and_then(|duty| duty.pose).filter(|pose| pose.width() == Some(1));
    match (figure.condition, figure.awareness) {
        (Condition::Downed, _) => (glyphs.downed, figure.duty.as_ref().map(|_| Ink::Danger)),
        (Condition::Dead | Condition::Gone, _) => (glyphs.dead, None),
        _ if figure.ghost.is_some() => ('?', None),
        (_, Awareness::Noticing(_)) => ('?', Some(Ink::Banner)),
        (_, Awareness::Calling(_)) => ('!', Some(Ink::Alarm)),
        _ if let Some(tell) = figure.tell.as_ref().filter(|tell| tell.mark.width() == Some(1)) => {
            (tell.mark, Some(Ink::Banner))
        }
        _ if figure.pinned => (glyphs.pinned, Some(Ink::Key)),
        _ if figure.ducked => (glyphs.ducked, None),
        _ if figure.reloading => (glyphs.reloading, Some(Ink::Warning)),
        _ if is_carrier => (glyphs.charge, Some(Ink::Key)),
        _ => (pose.unwrap_or(glyphs.arrows[figure.facing.direction() as usize]), None),
    }
}

pub(super) fn draw(canvas: &mut Canvas<'_>, frame: &Frame, rules: &Rules) {
    let theme = canvas.theme;
    let mut figures: Vec<&Figure> = frame.figures.iter().collect();
    figures.sort_by_key(|figure| (figure.is_standing(), figure.ghost.is_none()));
    // A dropped charge lies under its fallen carrier, and matters more.
    let is_covered = |figure: &Figure| {
        !figure.is_standing() && frame.payload.is_some_and(|payload| payload.charge == Charge::Dropped(figure.tile))
    };
    for figure in figures.iter().filter(|figure| !is_covered(figure)) {
        let ((letter, ink), (mark, mark_ink)) = (letter(figure, rules), mark(figure, frame, theme.glyphs()));
        let is_lying = canvas.camera.zoom() == 1 && !figure.is_standing();
        canvas.sign(figure.tile, if is_lying { mark } else { letter }, ink);
        canvas.column(figure.tile, 1, mark, theme.style(mark_ink.unwrap_or(ink)));
        canvas.reserve(figure.tile);
    }
    edge_markers(canvas, frame, rules);
}

/// What gives each blunder away.
pub(super) fn tells(canvas: &mut Canvas<'_>, frame: &Frame) {
    let mut told: Vec<(Tile, &str)> = Vec::new();
    for (figure, tell) in frame.figures.iter().filter_map(|figure| Some((figure, figure.tell.as_ref()?))) {
        // One label does for neighbours who are making the same mistake.
        if told.iter().any(|(tile, label)| *label == tell.label && tile.within(figure.tile, 3)) {
            continue;
        }
        told.push((figure.tile, &tell.label));
        let label = fit(&plain(&tell.label), LONGEST_TELL, canvas.theme);
        canvas.label(figure.tile, label.trim_end(), Ink::Warning);
    }
}

/// How long ago each ghost was perceived.
pub(super) fn ages(canvas: &mut Canvas<'_>, frame: &Frame) {
    for figure in frame.figures.iter().filter(|figure| figure.is_standing()) {
        let age =
            figure.ghost.map(|ghost| frame.tick - ghost.since).filter(|age| (TICKS_PER_SECOND..FRESH).contains(age));
        if let Some(age) = age {
            canvas.tag(figure.tile, &format!("{}s", age / TICKS_PER_SECOND), Ink::Ghost(figure.side));
        }
    }
}

fn edge_markers(canvas: &mut Canvas<'_>, frame: &Frame, rules: &Rules) {
    let glyphs = canvas.theme.glyphs();
    let places = frame
        .mission
        .objectives
        .iter()
        .map(|objective| (objective.tile, (glyphs.objective(objective.kind), Ink::Banner)));
    let charge = frame.payload.map(|payload| (payload.tile, (glyphs.charge, Ink::Banner)));
    // An army's markers would fill the edge, and say nothing.
    let shown = if is_army(frame.figures.len()) { &[][..] } else { &frame.figures };
    let people = shown.iter().filter(|figure| figure.is_standing()).map(|figure| {
        let (letter, ink) = letter(figure, rules);
        (figure.tile, (letter, if figure.ghost.is_some() { ink } else { Ink::Speech(figure.side) }))
    });
    let beyond: Vec<(Tile, (char, Ink))> =
        places.chain(people).chain(charge).filter(|(tile, _)| canvas.camera.cell(*tile).is_none()).collect();
    for (tile, (glyph, ink)) in beyond {
        let edge = canvas.camera.nearest(tile);
        if frame.figure_at(edge).is_none_or(|figure| !figure.is_standing()) {
            let arrow = glyphs.arrows[edge.bearing(tile).direction() as usize];
            let pair = if tile.x < edge.x && canvas.camera.zoom() > 1 { [arrow, glyph] } else { [glyph, arrow] };
            canvas.put(edge, pair, canvas.theme.style(ink));
        }
    }
}
