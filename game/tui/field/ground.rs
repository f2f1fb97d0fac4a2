//! The layers of the map that lie under the soldiers.

use super::canvas::Canvas;
use crate::battle::live::Frame;
use crate::levels::Level;
use crate::sim::rules::GearKind;
use crate::sim::{Awareness, Charge, ObjectiveKind, Side};
use crate::tui::theme::{Ink, Wash};

/// Terrain, smoke, objectives, and the ground that unaware guards are watching.
pub(super) fn terrain(canvas: &mut Canvas<'_>, frame: &Frame, level: &Level) {
    let (map, theme) = (&frame.map, canvas.theme);
    for tile in canvas.camera.tiles().filter(|tile| map.size().contains(*tile)) {
        let (glyphs, style) = theme.terrain(level.rules.terrain(map.terrain()[tile]), frame.is_lit(tile));
        canvas.put(tile, glyphs, style);
        if map.is_smoky(tile) {
            canvas.put(tile, [theme.glyphs().smoke; 2], theme.style(Ink::Smoke));
        } else if frame.lit.is_some() && frame.is_lit(tile) {
            canvas.wash(tile, Wash::Lit);
        }
    }
    for objective in frame.mission.objectives.iter().filter(|objective| objective.kind != ObjectiveKind::Captive) {
        let zone = objective.tile.disc(objective.radius).filter(|tile| map.costs().is_passable(*tile));
        for tile in zone {
            canvas.stipple(tile, theme.glyphs().zone, objective.holder.map_or(Ink::Warning, Ink::Team));
            objective.holder.into_iter().for_each(|side| canvas.wash(tile, Wash::Held(side)));
        }
    }
    let guards = frame.figures.iter().filter(|figure| figure.awareness != Awareness::Alert);
    for eyes in guards.filter_map(|guard| guard.eyes(&level.rules)) {
        for tile in eyes.view(map).tiles().filter(|tile| !map.sight().blocks(*tile) && !eyes.is_hidden(*tile, map)) {
            canvas.wash(tile, Wash::Watched);
            canvas.stipple(tile, theme.glyphs().cone, Ink::Ghost(Side::Red));
        }
    }
}

/// Things on the ground or in the air, and where weapons point.
pub(super) fn things(canvas: &mut Canvas<'_>, frame: &Frame, level: &Level, now: f32) {
    let glyphs = canvas.theme.glyphs();
    // Where two lines cross, the first drawn shows, and the enemy's is the one that matters.
    for figure in frame.figures.iter().rev() {
        figure.aim.into_iter().for_each(|aim| canvas.line(figure.tile, aim, Ink::AimLine(figure.side)));
    }
    for side in Side::FIGHTING {
        frame.mission.bases[side].into_iter().for_each(|base| canvas.sign(base, glyphs.base, Ink::Ghost(side)));
    }
    for (objective, name) in frame.mission.objectives.iter().zip(&level.objective_names) {
        let letter = match objective.kind {
            ObjectiveKind::Point | ObjectiveKind::Site => name.chars().next().filter(char::is_ascii_graphic),
            ObjectiveKind::Captive | ObjectiveKind::Exit => None,
        };
        let style = canvas.theme.style(Ink::Key);
        canvas.put(objective.tile, [glyphs.objective(objective.kind), letter.unwrap_or(' ')], style);
    }
    for (side, beacon) in &frame.beacons {
        canvas.sign(beacon.tile, glyphs.beacon, Ink::Team(*side));
    }
    for lob in &frame.lobs {
        let blast = lob.to.disc(lob.radius).filter(|tile| lob.endangers(*tile, &frame.map));
        blast.for_each(|tile| canvas.wash(tile, Wash::Blast));
        let flown = (now - lob.thrown_at as f32) / (lob.lands_at - lob.thrown_at).max(1) as f32;
        let in_air = lob.from.and_then(|from| from.line_to(lob.to).nth((flown * from.steps(lob.to) as f32) as usize));
        let ink = if matches!(lob.kind, GearKind::Grenade | GearKind::Breach) { Ink::Key } else { Ink::Smoke };
        canvas.sign(in_air.unwrap_or(lob.to), glyphs.lob, ink);
    }
    if let Some(payload) = frame.payload.filter(|payload| !matches!(payload.charge, Charge::Carried(_))) {
        canvas.put(payload.tile, [glyphs.charge, ' '], canvas.theme.style(Ink::Banner));
    }
}
