//! `rescue`: a captive in a building in the east, among guards who suspect nothing.

use std::collections::BTreeSet;

use super::balance::{self, share};
use super::camp::Camp;
use super::canvas::Canvas;
use super::draft::{Draft, Recruit};
use super::lots::{self, Theme};
use super::missions::Order;
use super::rect::Rect;
use super::{buildings, outdoors};
use crate::grid::Tile;
use crate::sim::{MAX_SOLDIERS, Side};

pub fn lay_out(order: &Order<'_>, draft: &mut Draft, theme: &Theme) -> Option<()> {
    let (canvas, blues) = (&mut draft.canvas, order.recipe.units());
    let camp = Camp::site(canvas, blues, order.is_cautious);
    let field = Rect { left: camp.strip.right + 1, ..canvas.inside() };
    let east = Rect { left: (field.right - 15).max(i32::from(canvas.size().width) / 2), ..field };
    let prison = canvas.place(east, 13, 11);
    let mut blocks = lots::round(canvas, field, prison);
    blocks.extend(camp.blocks());
    let mut beats = lots::develop(canvas, theme, blocks);
    buildings::house(canvas, prison.inset(1));
    outdoors::clutter(canvas, field);
    camp.pitch(canvas);
    Order::muster(draft, &camp, Side::Blue, blues);
    draft.places.push(camp.base());

    let canvas = &draft.canvas;
    let is_indoors =
        |tile: Tile| prison.inset(2).contains(tile) && tile.neighbours().all(|near| !canvas.get(near).is_solid());
    // Every shape of house has its top left room.
    let cell = canvas.floor_near(prison.inset(3).corners()[0], is_indoors)?;
    beats.retain(|lot| lot.left >= field.left + field.width() / 5);
    beats.push(prison);
    beats.sort_by_key(|lot| lot.centre().distance_squared(prison.centre()));

    let (opacity, mut taken) = (canvas.opacity(), BTreeSet::from([cell]));
    let mut post = |anchor| {
        let is_unseen = |tile| draft.soldiers[Side::Blue].iter().all(|blue| !opacity.line_is_clear(blue.at, tile));
        let tile =
            canvas.floor_near(anchor, |tile| field.contains(tile) && !taken.contains(&tile) && is_unseen(tile))?;
        taken.insert(tile).then_some(tile)
    };
    let civilian = |at, patrol| Recruit { class: "civilian".to_owned(), at, facing: None, patrol };
    let mut civilians = vec![civilian(cell, Vec::new())];
    for lot in beats.iter().rev().cycle().take(balance::RESCUE_BYSTANDERS) {
        let patrol = beat(canvas, *lot, 2)?;
        civilians.push(civilian(post(patrol[0])?, patrol));
    }
    let mut patrols = beats.iter().cycle();
    let guard = |index: usize| {
        if index.is_multiple_of(balance::RESCUE_SENTRY_EVERY) {
            let corner = prison.inset(3).corners()[(2 + index) % 4];
            return Some(draft.recruit(index, post(corner)?));
        }
        let patrol = beat(canvas, *patrols.next()?, index)?;
        let at = post(patrol[0])?;
        Some(Recruit { facing: Some(at.bearing(patrol[1]).direction()), patrol, ..draft.recruit(index, at) })
    };
    let guards = share(balance::RESCUE_GUARDS, blues).min(MAX_SOLDIERS - blues - civilians.len());
    let guards = (0..guards).map(guard).collect::<Option<_>>()?;
    (draft.soldiers[Side::Red], draft.soldiers[Side::Neutral], draft.bases[Side::Red]) =
        (guards, civilians, Some(cell));
    Some(())
}

/// A loop through the streets round a lot, from one of its corners.
fn beat(canvas: &Canvas, lot: Rect, first: usize) -> Option<Vec<Tile>> {
    let mut corners = lot.corners();
    corners.rotate_left(first % 4);
    corners.into_iter().map(|corner| canvas.floor_near(corner, |_| true)).collect()
}
