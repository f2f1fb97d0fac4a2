//! Where a spectator's camera goes.

use crate::battle::live::{Cue, Frame, Handle, View};
use crate::grid::Tile;
use crate::sim::{Side, TICKS_PER_SECOND, Tick};
use crate::tui::field::Camera;
use crate::tui::is_army;

/// How long something that happened draws the eye.
const AFTERGLOW: Tick = 4 * TICKS_PER_SECOND;
/// Things this near each other are one scene.
const SCENE: u32 = 11;
/// Another scene must be this many times as lively to be cut to.
const LURE: f32 = 1.5;
/// The most things that are weighed against each other.
const MOST_SPARKS: usize = 96;

/// What the camera stays with.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Subject {
    #[default]
    Action,
    Soldier(Handle),
    /// Wherever it was put.
    Nothing,
}

#[derive(Default)]
pub struct Director {
    pub subject: Subject,
    /// What has lately happened: when, where, and how much it matters.
    sparks: Vec<(Tick, Tile, f32)>,
    eye: Option<Tile>,
    /// When the picture of an army may next move.
    held_until: Tick,
}

impl Director {
    /// The middle of the picture, while it follows the action.
    pub fn eye(&self) -> Option<Tile> {
        self.eye
    }

    /// Stays on a tile until something better happens.
    pub fn cut_to(&mut self, tile: Option<Tile>, now: Tick) {
        self.sparks.clear();
        self.sparks.extend(tile.map(|tile| (now, tile, 30.0)));
        self.eye = None;
    }

    /// Takes in a frame's events.
    pub fn see(&mut self, frame: &Frame) {
        for (tick, cue) in &frame.cues {
            let at = |who: &Handle| frame.figure(*who).map(|figure| figure.tile);
            let (tiles, weight) = match cue {
                Cue::Shot { from, to, .. } => ([Some(from.tile()), Some(to.tile())], 0.5),
                Cue::Hurt(who, _) | Cue::Healed(who) => ([at(who), None], 2.0),
                Cue::Down(who) => ([at(who), None], 6.0),
                Cue::Blast(tile, _) | Cue::Lobbed(_, tile) => ([Some(*tile), None], 6.0),
                _ => continue,
            };
            self.sparks.extend(tiles.into_iter().flatten().map(|tile| (*tick, tile, weight)));
        }
        self.sparks.retain(|(then, ..)| frame.tick < then + AFTERGLOW);
        self.sparks.drain(..self.sparks.len().saturating_sub(MOST_SPARKS));
    }

    /// Moves the camera one step on.
    pub fn point(&mut self, frame: &Frame, camera: &mut Camera) {
        match self.subject {
            Subject::Soldier(handle) => frame.figure(handle).into_iter().for_each(|figure| camera.lead(figure)),
            Subject::Nothing => {}
            // An army's liveliest scene is another at almost every tick, and to chase it would shake the whole map.
            Subject::Action if is_army(frame.figures.len()) => {
                if self.eye.is_none() || frame.tick >= self.held_until {
                    self.eye = self.liveliest().or_else(|| nearest_to_trouble(frame));
                    self.held_until = frame.tick + AFTERGLOW;
                }
                self.eye.into_iter().for_each(|eye| camera.centre(eye));
            }
            Subject::Action => {
                let Some(goal) = self.liveliest().or_else(|| nearest_to_trouble(frame)) else { return };
                // It glides within a scene, and cuts between them.
                let near = self.eye.filter(|eye| eye.within(goal, 2 * SCENE));
                camera.centre(*self.eye.insert(near.and_then(|eye| eye.line_to(goal).next()).unwrap_or(goal)));
            }
        }
    }

    fn liveliest(&self) -> Option<Tile> {
        let scene = |centre: Tile| self.sparks.iter().filter(move |(_, tile, _)| tile.within(centre, SCENE));
        let life = |centre: Tile| scene(centre).map(|(.., weight)| weight).sum::<f32>();
        let best = self.sparks.iter().map(|(_, tile, _)| *tile).max_by(|a, b| life(*a).total_cmp(&life(*b)))?;
        let centre = self.eye.filter(|eye| LURE * life(*eye) >= life(best)).unwrap_or(best);
        let mean = |of: fn(&Tile) -> i16| {
            (scene(centre).map(|(_, tile, weight)| weight * f32::from(of(tile))).sum::<f32>() / life(centre)).round()
                as i16
        };
        Some(Tile::new(mean(|tile| tile.x), mean(|tile| tile.y)))
    }
}

/// In a lull: a little ahead of whoever is nearest to an enemy.
fn nearest_to_trouble(frame: &Frame) -> Option<Tile> {
    let own = if frame.view == View::Side(Side::Red) { Side::Red } else { Side::Blue };
    let standing = |side| frame.figures.iter().filter(move |figure| figure.is_standing() && Some(figure.side) == side);
    let trouble = |from: Tile| {
        let enemies = standing(own.enemy()).take(MOST_SPARKS).map(|enemy| enemy.tile);
        enemies.min_by_key(|enemy| enemy.distance_squared(from)).unwrap_or(frame.map.size().centre())
    };
    let pairs = standing(Some(own)).map(|figure| (figure.tile, trouble(figure.tile)));
    let (point, enemy) = pairs.min_by_key(|(point, enemy)| point.distance_squared(*enemy))?;
    Some(point.line_to(enemy).take((point.steps(enemy) as usize / 2).min(6)).last().unwrap_or(point))
}
