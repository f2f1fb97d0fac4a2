//! Friends and contacts. Of a contact, a brain gets what was last seen, and none for what cannot be seen at all.

use crate::ai::script::Context;
use crate::ai::script::argument::Share;
use crate::ai::script::registry::declare_senses;
use crate::grid::{SUBTILES, Tile};
use crate::sim::rules::{ClassId, GearKind};
use crate::sim::{Awareness, Condition, Contact, ContactId, FULL_NERVE, Member, Side, Soldier, TICKS_PER_SECOND, Who};

impl Context<'_> {
    /// Asks one question of a friend, or another of a contact.
    #[inline]
    pub(super) fn either<T>(
        &self,
        who: Who,
        friend: impl FnOnce(&Soldier) -> T,
        contact: impl FnOnce(&Contact) -> T,
    ) -> T {
        match who {
            Who::Friend(member) => friend(self.seen.friend(member)),
            Who::Contact(id) => contact(self.seen.contact(id)),
        }
    }

    pub(super) fn known_class(&self, who: Who) -> Option<ClassId> {
        self.either(who, |friend| Some(friend.identity.class), |contact| contact.class)
    }

    pub(crate) fn condition(&self, who: Who) -> Condition {
        self.either(who, |friend| friend.health.condition, |contact| contact.condition)
    }

    pub(super) fn health(&self, who: Who) -> f32 {
        let whole = |friend: &Soldier| self.rules.class(friend.identity.class).health as f32;
        self.either(
            who,
            |friend| friend.health.points as f32 / whole(friend),
            |contact| f32::from(contact.health) / 100.0,
        )
    }
}

declare_senses! { ANYONE for ANYONE:
    /// A soldier's health, as a share of whole.
    fn health(cx, who: Who) -> Share { Share(cx.health(who)) }

    /// A soldier's health, in points.
    fn hp(cx, who: Who) -> f32 { (cx.health(who) * cx.rules.class(cx.known_class(who)?).health as f32).round() }

    /// Whether a soldier is in the fight.
    fn standing(cx, who: Who) -> bool { cx.condition(who) == Condition::Standing }

    /// Whether a soldier is down, and can still be revived.
    fn downed(cx, who: Who) -> bool { cx.condition(who) == Condition::Downed }

    /// Whether a soldier is past help.
    fn dead(cx, who: Who) -> bool { cx.condition(who) == Condition::Dead }

    /// A soldier's class; none for a contact who has only been heard.
    fn class(cx, who: Who) -> ClassId { cx.known_class(who)? }

    /// A soldier's side.
    fn side(cx, who: Who) -> Side { cx.either(who, |friend| friend.identity.side, |contact| contact.side) }

    /// Whether a soldier has a weapon. One who has not been seen is taken to.
    fn armed(cx, who: Who) -> bool { cx.known_class(who).is_none_or(|class| cx.rules.class(class).weapon.is_some()) }

    /// A friend's morale.
    fn morale(cx, who: Member) -> Share { Share(cx.seen.friend(who).nerve.morale as f32 / FULL_NERVE as f32) }

    /// How suppressed a friend is.
    fn suppression(cx, who: Member) -> Share { Share(cx.seen.friend(who).nerve.suppression as f32 / FULL_NERVE as f32) }

    /// Whether a soldier is pinned by fire.
    fn pinned(cx, who: Who) -> bool { cx.either(who, |friend| friend.nerve.pinned, |contact| contact.pinned) }

    /// Whether a soldier's head is down behind cover.
    fn ducked(cx, who: Who) -> bool { cx.either(who, |friend| friend.nerve.ducked, |contact| contact.ducked) }

    /// Whether a soldier is reloading.
    fn reloading(cx, who: Who) -> bool {
        cx.either(who, |friend| friend.arms.reloading > 0, |contact| contact.reloading)
    }

    /// How fast a soldier is going, in tiles a second.
    fn speed(cx, who: Who) -> f32 {
        let velocity = cx.either(who, |friend| friend.body.velocity, |contact| contact.velocity);
        (velocity.length() * TICKS_PER_SECOND) as f32 / SUBTILES as f32
    }

    /// Whether a soldier is on the move.
    fn moving(cx, who: Who) -> bool {
        cx.either(who, |friend| !friend.legs.is_at_rest(), |contact| contact.velocity != Default::default())
    }

    /// Whether a friend has been shot at in the last two seconds.
    fn under_fire(cx, who: Member) -> bool { cx.seconds_since(cx.seen.friend(who).nerve.shot_at?.0) < 2.0 }

    /// A place in the direction from which a friend was last shot at.
    fn fire_came_from(cx, who: Member) -> Tile {
        let soldier = cx.seen.friend(who);
        let (dx, dy) = soldier.nerve.shot_at?.1.direction().delta();
        soldier.tile().offset(5 * dx, 5 * dy)
    }

    /// Whether a friend carries any gear of a kind.
    fn has(cx, who: Member, gear: GearKind) -> bool { cx.seen.friend(who).arms.carried(gear) > 0 }

    /// How many of a kind of gear a friend carries.
    fn carries(cx, who: Member, gear: GearKind) -> f32 { cx.seen.friend(who).arms.carried(gear).into() }

    /// Whether a soldier is a guard whose side has not raised the alarm.
    fn unaware(cx, who: Who) -> bool {
        cx.either(who, |friend| friend.awareness, |contact| contact.awareness) != Awareness::Alert
    }

    /// Whether a guard has noticed something, or is calling it in.
    fn suspicious(cx, who: Who) -> bool {
        matches!(
            cx.either(who, |friend| friend.awareness, |contact| contact.awareness),
            Awareness::Noticing(_) | Awareness::Calling(_)
        )
    }

    /// Whether a guard is on the radio, about to raise the alarm.
    fn calling(cx, who: Who) -> bool {
        matches!(cx.either(who, |friend| friend.awareness, |contact| contact.awareness), Awareness::Calling(_))
    }

    /// Whether a place is in a soldier's cone of sight, with nothing in the way.
    fn sees(cx, who: Who, place: Tile) -> bool {
        let (tile, facing, awareness) = cx.either(
            who,
            |friend| (friend.tile(), friend.body.facing, friend.awareness),
            |contact| (contact.tile, contact.facing, contact.awareness),
        );
        crate::sim::Eyes::new(tile, facing, cx.rules.class(cx.known_class(who)?), awareness, cx.rules)
            .spots(place, &cx.seen.map)
    }
}

declare_senses! { CONTACTS for A_SIDE:
    /// Whether a contact is in someone's sight, and has been for long enough to react to.
    fn visible(cx, contact: ContactId) -> bool { cx.knowledge.is_visible(cx.seen.contact(contact), cx.now()) }

    /// Seconds since a contact was last perceived.
    fn age(cx, contact: ContactId) -> f32 { cx.seconds_since(cx.seen.contact(contact).sensed_at) }

    /// How sure the side still is of an enemy.
    fn confidence(cx, contact: ContactId) -> Share {
        Share(cx.knowledge.threat(contact).map_or(0.0, |threat| threat.confidence))
    }

    /// Where a contact was last perceived. A contact on its own stands for where they are most likely to be now.
    fn last_seen(cx, contact: ContactId) -> Tile { cx.seen.contact(contact).tile }

    /// For how many seconds a contact has been known at one tile.
    fn still_for(cx, contact: ContactId) -> f32 { cx.seconds_since(cx.knowledge.track(contact).still_since) }

    /// How fast a contact was coming towards a place when last perceived, in tiles a second. Going away is negative.
    fn closing(cx, contact: ContactId, place: Tile) -> f32 {
        let known = cx.seen.contact(contact);
        let (dx, dy) = known.tile.delta(place);
        ((known.velocity.x * dx + known.velocity.y * dy) * TICKS_PER_SECOND as i32) as f32
            / SUBTILES as f32
            / known.tile.distance(place).max(1.0)
    }

    /// Where a contact will be in so many seconds, if they keep going and no wall stops them.
    fn predict(cx, contact: ContactId, seconds: f32) -> Tile {
        let (known, ticks) = (cx.seen.contact(contact), (seconds.clamp(0.0, 10.0) * TICKS_PER_SECOND as f32) as u32);
        let velocity = if known.in_sight {
            cx.knowledge.track(contact).motion.velocity(cx.aptitude.traits.predictor, ticks)
        } else {
            Default::default()
        };
        let from = cx.knowledge.likely(known);
        cx.furthest_towards(from, (crate::grid::Point::from(from) + velocity * ticks as i32).tile())
    }

    /// Who has just spoken to this civilian.
    fn addressed_by(cx, who: Member) -> ContactId { cx.command.unit(who).tidings.addressed_by? }
}
