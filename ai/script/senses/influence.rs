//! Influence maps, and belief about those out of sight.

use crate::ai::knowledge::Layer;
use crate::ai::script::Context;
use crate::ai::script::argument::Share;
use crate::ai::script::registry::declare_senses;
use crate::grid::Tile;

/// The widest circle that belief is added up over.
const WIDEST: f32 = 12.0;

impl Context<'_> {
    fn layer(&mut self, layer: Layer, place: Tile) -> f32 {
        self.spend(4);
        self.knowledge.influence().at(layer, place, &self.seen.regions)
    }

    fn strengths(&mut self, place: Tile) -> (f32, f32) {
        (self.layer(Layer::Friendly, place), self.layer(Layer::Hostile, place))
    }

    fn circle(&mut self, radius: f32) -> u32 {
        let radius = radius.min(WIDEST) as u32;
        self.spend(radius * radius);
        radius
    }
}

declare_senses! { SENSES for A_SIDE:
    /// The damage a second that known enemies would do to someone standing at a place.
    fn danger(cx, place: Tile) -> f32 { cx.knowledge.danger(place) }

    /// How many known enemies have a line of fire to a place: the visibility layer.
    fn exposure(cx, place: Tile) -> f32 { cx.knowledge.exposure(place) }

    /// The side's own strength that bears on a place: 1 for a whole soldier there, fading to 0 at a walk of 18 tiles.
    fn friendly(cx, place: Tile) -> f32 { cx.layer(Layer::Friendly, place) }

    /// The same for known enemies.
    fn hostile(cx, place: Tile) -> f32 { cx.layer(Layer::Hostile, place) }

    /// How much of both sides' strength bears on a place.
    fn tension(cx, place: Tile) -> f32 {
        let (friendly, hostile) = cx.strengths(place);
        friendly + hostile
    }

    /// How near a place is to the front line: 1 where both sides bear on it equally, and 0 where only one does.
    fn front(cx, place: Tile) -> Share {
        let (friendly, hostile) = cx.strengths(place);
        Share(2.0 * friendly.min(hostile) / (friendly + hostile))
    }

    /// How much of a weak spot a place is for the enemy: the side's own margin there, where the enemy is present.
    fn weak_spot(cx, place: Tile) -> f32 {
        let (friendly, hostile) = cx.strengths(place);
        hostile.min(1.0) * (friendly - hostile)
    }

    /// How many of the side's soldiers have fallen near a place, fading over a minute.
    fn casualties(cx, place: Tile) -> f32 { cx.layer(Layer::Casualties, place) }

    /// How much there is to be had near a place: 1 for each objective, and a half for a point already held.
    fn resources(cx, place: Tile) -> f32 { cx.layer(Layer::Resources, place) }

    /// Seconds since the side last looked at a place. Ground that it has never seen starts at 60.
    fn staleness(cx, place: Tile) -> f32 { cx.knowledge.lookout().seconds_unseen(place, cx.now()) }

    /// The tile of a place's region that has gone longest unseen.
    fn stalest(cx, place: Tile) -> Tile {
        let region = &cx.seen.regions.all()[cx.seen.regions.at(place)?];
        cx.spend(region.area() / 4);
        let unseen = |tile: &Tile| {
            (cx.knowledge.lookout().seconds_unseen(*tile, cx.now()) as u32, u32::MAX - tile.distance_squared(place))
        };
        region.tiles().filter(|tile| cx.seen.map.is_standing_room(*tile)).max_by_key(unseen)?
    }

    /// How many known enemies, in sight or lost, are expected within so many tiles of a place.
    fn belief(cx, place: Tile, radius: f32) -> f32 {
        let radius = cx.circle(radius);
        cx.knowledge.belief(place, radius)
    }

    /// The chance that an enemy who is not in sight is within so many tiles of a place. Unsearched brush counts most.
    fn doubt(cx, place: Tile, radius: f32) -> Share {
        let radius = cx.circle(radius);
        Share(cx.knowledge.doubt(place, radius, cx.seen))
    }
}
