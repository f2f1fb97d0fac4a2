//! Lays a mission on a map. The modes in which two camps face each other are here.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};

use super::balance::{self, share};
use super::camp::{self, Camp};
use super::canvas::Canvas;
use super::draft::{Draft, Recruit};
use super::lots::{self, THEMES, Theme, Use};
use super::rect::{Rect, at};
use super::{Recipe, buildings, outdoors, rescue, survival};
use crate::grid::{Direction, Tile};
use crate::sim::{MAX_SOLDIERS, Props, Side};

/// One attempt at a recipe.
pub struct Order<'a> {
    pub recipe: &'a Recipe,
    /// Whether to give up some variety to be surer of success.
    pub is_cautious: bool,
}

impl Order<'_> {
    /// Draws a map and lays the mission on it. Returns `None` if something does not fit.
    pub fn draft(&self, dice: &mut Xoshiro256PlusPlus) -> Option<Draft> {
        let props = self.recipe.mode.props();
        let mut canvas = Canvas::new(self.recipe.size(), matches!(props, Props::None | Props::Points), dice);
        let theme = THEMES.choose(&mut canvas.dice)?;
        let classes = self.classes(&mut canvas);
        let mut draft = Draft::new(canvas, theme, classes);
        match props {
            Props::None => drop(self.face_off(&mut draft, theme, self.recipe.units())),
            Props::Points => self.control(&mut draft, theme),
            Props::Charge => self.demolition(&mut draft, theme),
            Props::Captive => rescue::lay_out(self, &mut draft, theme)?,
            Props::Waves => survival::lay_out(self, &mut draft, theme)?,
        }
        Some(draft)
    }

    /// Puts blue in a camp in the west, or red in its image in the east.
    pub fn muster(draft: &mut Draft, camp: &Camp, side: Side, units: usize) {
        let place = |tile| if side == Side::Blue { tile } else { draft.canvas.opposite(tile) };
        let facing = if side == Side::Blue { Direction::East } else { Direction::West };
        let recruit = |(index, tile)| Recruit { facing: Some(facing), ..draft.recruit(index, place(tile)) };
        let (base, soldiers) =
            (place(camp.base()), camp.places().into_iter().take(units).enumerate().map(recruit).collect());
        (draft.bases[side], draft.soldiers[side]) = (Some(base), soldiers);
    }

    /// The classes that a side goes through, over and over.
    fn classes(&self, canvas: &mut Canvas) -> Vec<String> {
        let mut specialists = balance::SPECIALISTS;
        specialists.shuffle(&mut canvas.dice);
        let mixed = balance::CORE.into_iter().chain(specialists).map(String::from).collect();
        if self.recipe.squad.is_empty() { mixed } else { self.recipe.squad.clone() }
    }

    /// Two camps and the ground between them, which it returns.
    fn face_off(&self, draft: &mut Draft, theme: &Theme, reds: usize) -> Rect {
        let (canvas, blues) = (&mut draft.canvas, self.recipe.units());
        let camp = Camp::site(canvas, blues.max(reds), self.is_cautious);
        let field =
            Rect { left: camp.strip.right + 1, right: canvas.inside().right - camp.strip.width(), ..camp.strip };
        let hub = lots::hub(canvas, field);
        let mut blocks = lots::round(canvas, field, hub);
        blocks.extend(camp.blocks());
        if !canvas.is_mirrored {
            blocks.extend(camp.blocks().map(|block| image(canvas, block)));
        }
        lots::develop(canvas, theme, blocks);
        match *[Use::Building, Use::Building, Use::Ruin, Use::Outpost, Use::Yard]
            .choose(&mut canvas.dice)
            .expect("not empty")
        {
            Use::Building if hub.shorter_side() >= buildings::SMALLEST_ROOM + 2 => {
                buildings::hall(canvas, hub.inset(1))
            }
            Use::Building => lots::build(canvas, hub, Use::Outpost),
            other => lots::build(canvas, hub, other),
        }
        outdoors::clutter(canvas, field);
        let was_mirrored = std::mem::replace(&mut canvas.is_mirrored, true);
        camp.pitch(canvas);
        canvas.is_mirrored = was_mirrored;
        Self::muster(draft, &camp, Side::Blue, blues);
        Self::muster(draft, &camp, Side::Red, reds);
        field
    }

    /// A point on each flank, and one in the middle. A map with no middle tile has one near each camp instead.
    fn control(&self, draft: &mut Draft, theme: &Theme) {
        let field = self.face_off(draft, theme, self.recipe.units());
        let canvas = &mut draft.canvas;
        let (middle, across) = (field.centre(), canvas.roll(35..=65));
        let flank = objective(canvas, canvas.point(across, 12), Rect { bottom: i32::from(middle.y) - 2, ..field });
        let mut points = vec![flank, canvas.opposite(flank)];
        if middle == canvas.opposite(middle) {
            outdoors::emplacement(canvas, middle);
            points.insert(1, middle);
        } else if field.width() >= 16 {
            let home = objective(canvas, at(field.left + field.width() / 5, middle.y.into()), field);
            points.extend([home, canvas.opposite(home)]);
        }
        draft.settings.push((
            "score_limit",
            balance::CONTROL_SCORE as usize * points.len(),
            "a held point scores 1 a second",
        ));
        let limit = share(balance::CONTROL_SQUAD_LIMIT, self.recipe.units());
        draft.settings.push(("squad_limit", limit, "soldiers can be bought while fewer stand"));
        draft.places = points;
    }

    /// Two sites on red's half, far enough apart that one group cannot guard both.
    fn demolition(&self, draft: &mut Draft, theme: &Theme) {
        let blues = self.recipe.units();
        let room = camp::capacity(self.recipe.size()).min(MAX_SOLDIERS - blues);
        let field = self.face_off(draft, theme, share(balance::DEMOLITION_DEFENDERS, blues).min(room));
        let canvas = &mut draft.canvas;
        let half = Rect { left: (i32::from(canvas.size().width) + 1) / 2 - 1, right: field.right + 1, ..field };
        for (ground, down) in half.split(false, half.height() / 2, 0).into_iter().zip([20, 80]) {
            let across = balance::DEMOLITION_SITE_DEPTH + canvas.roll(-4..=4);
            draft.places.push(objective(canvas, canvas.point(across, down), ground));
        }
        draft.settings.push((
            "fuse",
            balance::DEMOLITION_FUSE as usize,
            "seconds from setting the charge to the blast",
        ));
    }
}

/// Makes a place for an objective near `anchor`, if possible where it breaks no wall.
fn objective(canvas: &mut Canvas, anchor: Tile, within: Rect) -> Tile {
    let within = within.inset(1);
    let is_roomy = |tile: Tile| within.contains(tile) && tile.neighbours().all(|near| !canvas.get(near).is_solid());
    let tile = canvas.floor_near(anchor, is_roomy).unwrap_or(within.centre());
    outdoors::emplacement(canvas, tile);
    tile
}

fn image(canvas: &Canvas, rect: Rect) -> Rect {
    let corner = canvas.opposite(at(rect.right, rect.bottom));
    Rect::new(corner.x.into(), corner.y.into(), rect.width(), rect.height())
}
