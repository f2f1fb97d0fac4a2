//! The editor's overlays. They ask the simulation's own map, so they show what a battle would find.

use std::collections::BTreeMap;

use super::picture::Picture;
use super::trial::Trial;
use crate::grid::{MAX_RADIUS, Tile};
use crate::levels::edit::{Address, Piece, Role};
use crate::sim::{Awareness, Eyes, Map, Props, Side};
use crate::tui::Theme;
use crate::tui::field::{Camera, Mark};
use crate::tui::spectate::COVER_STEPS;
use crate::tui::theme::Hue;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Lens {
    #[default]
    #[strum(serialize = "off")]
    None,
    /// What can be seen from the cursor.
    Sight,
    /// The cover that each tile has against a shooter at the cursor.
    Cover,
    /// What red's soldiers see as they stand.
    Guards,
}

impl Lens {
    /// Each shade, and what it means.
    pub fn legend(self, theme: Theme) -> (&'static str, Vec<(Hue, usize, String)>) {
        match self {
            Self::None => ("", Vec::new()),
            Self::Sight => {
                ("From the cursor:", vec![(Hue::Blue, 1, "in sight".into()), (Hue::Amber, 0, "hidden by brush".into())])
            }
            Self::Cover => {
                let steps = (0..).zip(COVER_STEPS).map(|(shade, step)| (Hue::Green, shade, format!("{step}%+")));
                (
                    "Cover against the cursor:",
                    theme.has_shades().then(|| (Hue::Blue, 0, "none".into())).into_iter().chain(steps).collect(),
                )
            }
            Self::Guards => {
                ("Red at the start:", vec![(Hue::Red, 0, "one sees it".into()), (Hue::Red, 1, "more do".into())])
            }
        }
    }

    pub fn marks(self, cursor: Tile, map: &Map, picture: Picture<'_>, camera: &Camera) -> Vec<Mark> {
        let rules = picture.rules;
        let tiles = camera.tiles().filter(|tile| map.size().contains(*tile) && map.costs().is_passable(*tile));
        let class = picture.sheet.piece_at(cursor).and_then(|piece| picture.class_of(piece));
        let Some(class) = class.or(rules.classes().next().map(|(_, class)| class)) else { return Vec::new() };
        let eyes = Eyes::new(cursor, Default::default(), class, Awareness::Alert, rules);
        let view = map.sight().field_of_view(cursor, eyes.range.into());
        let guards = if self == Self::Guards { guards(picture, camera) } else { Vec::new() };
        let shade = |tile: Tile| match self {
            Self::None => None,
            Self::Sight => {
                view.contains(tile).then(|| if eyes.is_hidden(tile, map) { (Hue::Amber, 0) } else { (Hue::Blue, 1) })
            }
            Self::Cover => view.contains(tile).then(|| {
                let step = COVER_STEPS.iter().rposition(|step| map.cover_from(tile, cursor) >= *step);
                step.map_or((Hue::Blue, 0), |step| (Hue::Green, step))
            }),
            Self::Guards => {
                Some((Hue::Red, guards.iter().filter(|eyes| eyes.spots(tile, map)).take(2).count().checked_sub(1)?))
            }
        };
        // Where shades are digits, those of two hues would look alike.
        let is_shown = |(_, (hue, _)): &(Tile, (Hue, usize))| {
            picture.theme.has_shades() || (self, *hue) != (Self::Cover, Hue::Blue)
        };
        tiles
            .filter_map(|tile| Some((tile, shade(tile)?)))
            .filter(is_shown)
            .map(|(tile, (hue, shade))| Mark::Heat(tile, hue, shade))
            .collect()
    }
}

/// The eyes of red's soldiers who are near enough to the view to see into it.
fn guards(picture: Picture<'_>, camera: &Camera) -> Vec<Eyes> {
    let sheet = picture.sheet;
    let written = sheet.get(&Address::from("red").key("unaware")).and_then(|flag| flag.as_bool());
    let awareness =
        if written.unwrap_or(sheet.mode().props() == Props::Captive) { Awareness::Unaware } else { Awareness::Alert };
    let is_near = |piece: &&Piece| {
        piece.role == Role::Soldier(Side::Red) && camera.nearest(piece.tile).within(piece.tile, MAX_RADIUS)
    };
    let eyes = |piece: &Piece| {
        Some(Eyes::new(piece.tile, sheet.facing(piece).into(), picture.class_of(piece)?, awareness, picture.rules))
    };
    sheet.pieces().iter().filter(is_near).filter_map(eyes).collect()
}

/// Where soldiers fell in some matches, in the colour of the side that lost more there.
pub fn falls(trial: &Trial) -> Vec<Mark> {
    let mut counts: BTreeMap<Tile, [usize; 2]> = BTreeMap::new();
    trial.falls().for_each(|(side, tile)| counts.entry(tile).or_default()[usize::from(side != Side::Blue)] += 1);
    let most = counts.values().map(|[blue, red]| blue + red).max().unwrap_or(1);
    let mark = |(tile, [blue, red]): (Tile, [usize; 2])| {
        let hue = Hue::of(if blue > red { Side::Blue } else { Side::Red });
        Some(Mark::Heat(tile, hue, (4 * (blue + red) / most).checked_sub(1)?))
    };
    counts.into_iter().filter_map(mark).collect()
}
