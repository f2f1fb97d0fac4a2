//! What a companion learns from.

use crate::ai::script::Context;
use crate::ai::script::registry::declare_senses;
use crate::grid::Tile;
use crate::sim::rules::GearKind;
use crate::sim::{Hands, Member, TICKS_PER_SECOND};

impl Context<'_> {
    fn was_judged(&self, with_praise: bool) -> Option<bool> {
        let (is_praise, then) = self.command.pupil.intention(self.now())?.verdict?;
        Some(is_praise == with_praise && self.now() < then + 2 * TICKS_PER_SECOND)
    }

    fn gear_in_use(&self, who: Member) -> Option<(GearKind, Tile)> {
        if let Hands::Use(gear, place) = self.seen.friend(who).arms.hands { Some((gear, place)) } else { None }
    }
}

declare_senses! { SENSES for A_SIDE:
    /// Whether the player has just praised the companion.
    fn praised(cx) -> bool { cx.was_judged(true)? }

    /// Whether the player has just scolded it.
    fn scolded(cx) -> bool { cx.was_judged(false)? }

    /// The gear that a friend is about to throw or use.
    fn using(cx, who: Member) -> GearKind { cx.gear_in_use(who)?.0 }

    /// Where they are about to.
    fn using_at(cx, who: Member) -> Tile { cx.gear_in_use(who)?.1 }
}
