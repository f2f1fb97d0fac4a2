//! Tracers, flashes, blasts and speech. They run on game time, so a pause freezes them where they can be read.

use unicode_width::UnicodeWidthStr;

use super::canvas::{Canvas, sloped_line};
use crate::battle::live::{Cue, Frame};
use crate::grid::Tile;
use crate::sim::rules::WeaponKind;
use crate::sim::{News, Side, Tick};
use crate::tui::theme::{Ink, Wash};
use crate::tui::widgets::fit;

const LONGEST_LABEL: usize = 30;
const MOST_LABELS: usize = 3;

/// The cues that are still showing, oldest first.
#[derive(Default)]
pub(super) struct Effects(Vec<(Tick, Cue)>);

/// For how many ticks a cue shows.
fn lifetime(cue: &Cue) -> Tick {
    match cue {
        Cue::Shot { flight, .. } => *flight.max(&1),
        Cue::Hurt(..) | Cue::Healed(_) | Cue::Blast(..) => 4,
        Cue::Said(Some(_), _) => 22,
        Cue::News(_) => 35,
        _ => 0,
    }
}

impl Effects {
    pub fn take_in(&mut self, frame: &Frame) {
        self.0.extend(frame.cues.iter().cloned());
        self.0.retain(|(tick, cue)| frame.tick < tick + lifetime(cue));
    }

    /// Whether the picture changes between ticks.
    pub fn is_moving(&self) -> bool {
        self.0.iter().any(|(_, cue)| matches!(cue, Cue::Shot { .. }))
    }

    pub fn news(&self) -> Option<&News> {
        self.0.iter().rev().find_map(|(_, cue)| if let Cue::News(news) = cue { Some(news) } else { None })
    }

    /// Draws what passes behind the soldiers.
    pub fn draw_below(&self, canvas: &mut Canvas<'_>, frame: &Frame, now: f32) {
        for (tick, cue) in &self.0 {
            let age = now - *tick as f32;
            match *cue {
                Cue::Shot { by, from, to, kind, flight } => {
                    let side = frame.figure(by).map_or(Side::Neutral, |shooter| shooter.side);
                    let flown =
                        (kind == WeaponKind::Bullet && !canvas.theme.is_calm).then(|| age / flight.max(1) as f32);
                    tracer(canvas, frame, (from.tile(), to.tile()), flown, side);
                }
                Cue::Blast(centre, radius) => {
                    let (age, ink) =
                        if canvas.theme.is_calm { (f32::from(u8::MAX), Ink::Warning) } else { (age, Ink::Fire) };
                    let glyph = if age < 2.5 { canvas.theme.glyphs().fire } else { canvas.theme.glyphs().smoke };
                    let is_reached =
                        |tile: &Tile| frame.map.size().contains(*tile) && frame.map.fire().line_is_clear(centre, *tile);
                    for tile in centre.disc(radius.min(1 + age as u32)).filter(is_reached) {
                        canvas.put(tile, [glyph; 2], canvas.theme.style(ink));
                    }
                }
                _ => {}
            }
        }
    }

    /// Draws what happens to the soldiers.
    pub fn draw_above(&self, canvas: &mut Canvas<'_>, frame: &Frame) {
        for (tick, cue) in self.0.iter().rev() {
            let (Cue::Hurt(who, _) | Cue::Healed(who)) = cue else { continue };
            let Some(figure) = frame.figure(*who) else { continue };
            match cue {
                Cue::Hurt(_, damage) if frame.tick < tick + 2 && !canvas.theme.is_calm => {
                    canvas.wash(figure.tile, Wash::Hit);
                    canvas.label(figure.tile, &format!("-{damage}"), Ink::Key);
                }
                Cue::Hurt(_, damage) => canvas.label(figure.tile, &format!("-{damage}"), Ink::Warning),
                _ => canvas.wash(figure.tile, Wash::Healed),
            }
        }
    }

    /// Draws the latest words of the latest few speakers.
    pub fn draw_speech(&self, canvas: &mut Canvas<'_>, frame: &Frame) {
        let mut speakers = Vec::new();
        for (_, cue) in self.0.iter().rev() {
            let Cue::Said(Some(who), line) = cue else { continue };
            let speaker =
                frame.figure(*who).filter(|figure| figure.is_standing() && canvas.camera.cell(figure.tile).is_some());
            if let Some(speaker) = speaker.filter(|_| speakers.len() < MOST_LABELS && !speakers.contains(who)) {
                let line = crate::content::plain(line);
                // The log has the whole line. The map has room for its first sentence.
                let line = first_sentence(&line);
                let label = fit(line, line.width().min(LONGEST_LABEL), canvas.theme);
                canvas.label(speaker.tile, &label, Ink::Speech(speaker.side));
                speakers.push(*who);
            }
        }
    }
}

/// A bullet is a short streak at the share of its flight that it has `flown`; a beam is the whole line.
fn tracer(canvas: &mut Canvas<'_>, frame: &Frame, (from, to): (Tile, Tile), flown: Option<f32>, side: Side) {
    let length = from.steps(to) as usize;
    let (tail, count) = flown.map_or((0, length), |flown| (((flown * length as f32) as usize).saturating_sub(1), 2));

    let style = canvas.theme.style(Ink::Tracer(side));
    for (tile, slope) in
        sloped_line(from, to).skip(tail).take(count).filter(|(tile, _)| !frame.map.fire().blocks(*tile))
    {
        let stroke = canvas.theme.glyphs().strokes[slope];
        canvas.column(tile, 0, stroke, style);
        if slope == 0 {
            canvas.column(tile, 1, stroke, style);
        }
    }
}

fn first_sentence(line: &str) -> &str {
    let end = [". ", "! ", "? "].into_iter().filter_map(|stop| line.find(stop)).min();
    end.map_or(line, |end| &line[..=end])
}
