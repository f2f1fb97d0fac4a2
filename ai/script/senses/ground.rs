//! Distances, directions, terrain and what is about to explode.

use crate::ai::script::Context;
use crate::ai::script::argument::Share;
use crate::ai::script::registry::declare_senses;
use crate::grid::{Angle, Tile};
use crate::sim::rules::GearKind;
use crate::sim::{Lob, Member, Who};

impl Context<'_> {
    /// How far someone gets who walks straight from one tile at another.
    pub(super) fn furthest_towards(&self, from: Tile, to: Tile) -> Tile {
        let map = &self.seen.map;
        from.line_to(map.size().clamp(to)).take_while(|tile| map.costs().is_passable(*tile)).last().unwrap_or(from)
    }

    /// The first lob that will hurt someone on a tile, of those that there has been time to react to.
    fn lob_over(&self, tile: Tile) -> Option<&Lob> {
        let has_sunk_in = |lob: &Lob| lob.thrown_at + self.aptitude.traits.reaction <= self.now();
        self.seen.lobs.iter().find(|lob| has_sunk_in(lob) && lob.endangers(tile, &self.seen.map))
    }

    /// The tile so far from `from` along an offset.
    fn along(&self, from: Tile, (dx, dy): (i32, i32), distance: f32) -> Tile {
        let scale = distance.clamp(-600.0, 600.0) / ((dx * dx + dy * dy) as f32).sqrt().max(1.0);
        self.seen.map.size().clamp(from.offset((dx as f32 * scale).round() as i32, (dy as f32 * scale).round() as i32))
    }
}

declare_senses! { GEOMETRY for ANYONE:
    /// The tile at a column and a row.
    fn tile(cx, x: f32, y: f32) -> Tile {
        Some(Tile::new(x as i16, y as i16)).filter(|tile| cx.seen.map.size().contains(*tile))?
    }

    /// The tile of the map that is nearest to a column and a row.
    fn nearest_tile(cx, x: f32, y: f32) -> Tile { cx.seen.map.size().clamp(Tile::new(x as i16, y as i16)) }

    /// Where something is now, as a tile that stays put when it moves on.
    fn position(cx, place: Tile) -> Tile { place }

    /// A place's column.
    fn x(cx, place: Tile) -> f32 { place.x.into() }

    /// A place's row.
    fn y(cx, place: Tile) -> f32 { place.y.into() }

    /// The middle of the map.
    fn middle(cx) -> Tile { cx.nearest_footing(cx.seen.map.size().centre())? }

    /// The straight-line distance in tiles.
    fn distance(cx, from: Tile, to: Tile) -> f32 { from.distance(to) }

    /// In a query over `tiles` or `cover`: the seconds to walk to `it`, lengthened by danger on the way.
    fn travel(cx) -> f32 { cx.it.1 }

    /// Whether there is a route between two places.
    fn reachable(cx, from: Tile, to: Tile) -> bool { cx.seen.regions.connects(from, to) }

    /// Whether nothing blocks sight between two places.
    fn line_of_sight(cx, from: Tile, to: Tile) -> bool { cx.seen.map.sight().line_is_clear(from, to) }

    /// The angle in degrees between two places, as seen from a third.
    fn angle(cx, a: Tile, seen_from: Tile, b: Tile) -> f32 {
        seen_from.bearing(a).gap(seen_from.bearing(b)) as f32 * 360.0 / 256.0
    }

    /// The place so many tiles from one towards another. A negative distance leads away.
    fn towards(cx, from: Tile, to: Tile, distance: f32) -> Tile { cx.along(from, from.delta(to), distance) }

    /// The place so many tiles straight ahead of a soldier.
    fn ahead(cx, who: Who, distance: f32) -> Tile {
        let (tile, facing): (Tile, Angle) =
            cx.either(who, |friend| (friend.tile(), friend.body.facing), |contact| (contact.tile, contact.facing));
        cx.along(tile, facing.direction().delta(), distance)
    }

    /// Where to dodge to: so many tiles across the line on which a pursuer is coming, to the side with more room.
    fn sidestep(cx, who: Who, pursuer: Who, distance: f32) -> Tile {
        let (here, there) = (cx.place_of(who.into())?, cx.place_of(pursuer.into())?);
        let velocity = cx.either(pursuer, |friend| friend.body.velocity, |contact| contact.velocity);
        let (dx, dy) = if velocity == Default::default() { there.delta(here) } else { (velocity.x, velocity.y) };
        let [left, right] =
            [(dy, -dx), (-dy, dx)].map(|across| cx.furthest_towards(here, cx.along(here, across, distance)));
        if left.distance_squared(there) >= right.distance_squared(there) { left } else { right }
    }

    /// Whether a place is in brush.
    fn concealed(cx, place: Tile) -> bool { cx.seen.map.concealing().contains(place) }

    /// Whether smoke lies on a place.
    fn smoky(cx, place: Tile) -> bool { cx.seen.map.is_smoky(place) }

    /// The share of the ground within two tiles of a place that can be walked on: the passability layer.
    fn passability(cx, place: Tile) -> Share {
        Share(place.disc(2).filter(|tile| cx.seen.map.costs().is_passable(*tile)).count() as f32 / 21.0)
    }

    /// How many standing friends, other than oneself, are within so many tiles of a place.
    fn friends_near(cx, place: Tile, radius: f32) -> f32 {
        let near = cx.knowledge.friends_near(place, radius.min(1000.0) as u32);
        near.filter(|member| Some(Who::Friend(*member)) != cx.me.who()).count() as f32
    }
}

declare_senses! { HAZARDS for A_SIDE:
    /// How many known enemies are within so many tiles of a place.
    fn enemies_near(cx, place: Tile, radius: f32) -> f32 {
        cx.knowledge.threats_near(place, radius.min(1000.0) as u32).count() as f32
    }

    /// How many other friends stand on, or are heading for, the tiles next to a place.
    fn crowding(cx, place: Tile) -> f32 {
        let me: Option<Member> = cx.member_of(cx.me);
        place.neighbours().filter(|tile| cx.command.claimant(*tile).is_some_and(|other| Some(other) != me)).count()
            as f32
    }

    /// Where a grenade or a charge lies that will hurt someone at a place, once there has been time to react to it.
    fn blast_threat(cx, place: Tile) -> Tile { cx.lob_over(place)?.to }
    /// Which that is: `grenade` or `breach`.
    fn blast_gear(cx, place: Tile) -> GearKind { cx.lob_over(place)?.kind }
    /// Whether a lob of any kind is on its way to within two tiles of a place.
    fn already_lobbed(cx, place: Tile) -> bool { cx.seen.lobs.iter().any(|lob| lob.to.within(place, 2)) }
}
