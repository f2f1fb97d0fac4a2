//! Weapons, odds and who is firing at whom.

use crate::ai::knowledge::Threat;
use crate::ai::script::Context;
use crate::ai::script::argument::{Carried, Share, Spot};
use crate::ai::script::registry::declare_senses;
use crate::grid::Tile;
use crate::sim::rules::{GearKind, Weapon, WeaponKind};
use crate::sim::{Aim, Contact, ContactId, Hands, Member, Order, Who, protection};

impl<'a> Context<'a> {
    fn weapon_of(&self, who: Who) -> Option<&'a Weapon> {
        self.rules.class(self.known_class(who)?).weapon.as_ref()
    }

    /// The weapon at one end of a shot: the soldier's who is there, or else the asker's.
    fn weapon_at(&self, from: Spot) -> Option<&'a Weapon> {
        self.weapon_of(from.who.or(self.soldier_of(self.me))?)
    }

    /// The chance that a shot by someone standing still and calm would hit.
    fn chance_to_hit(&self, weapon: &Weapon, from: Tile, at: Tile, ducked: bool) -> f32 {
        Aim::steady(weapon, from, at, ducked).chance(&self.seen.map, self.rules).unwrap_or(0) as f32 / 100.0
    }

    fn odds(&self, from: Spot, target: Spot) -> Option<(f32, &'a Weapon)> {
        let weapon = self.weapon_at(from)?;
        let ducked = target.who.is_some_and(|who| {
            self.either(who, |friend| friend.nerve.ducked, |contact| contact.ducked && contact.in_sight)
        });
        Some((self.chance_to_hit(weapon, from.tile, target.tile, ducked), weapon))
    }
}

declare_senses! { WEAPONS for ANYONE:
    /// A soldier's weapon, as in `?s.weapon.rounds`.
    fn weapon(cx, who: Who) -> Carried { cx.weapon_of(who).map(|_| Carried(who))? }

    /// The rounds in a friend's magazine.
    fn rounds(cx, weapon: Carried) -> f32 { cx.seen.friend(cx.member_of(weapon.0.into())?).arms.rounds as f32 }

    /// How full a friend's magazine is.
    fn loaded(cx, weapon: Carried) -> Share {
        let (rounds, magazine) =
            (cx.seen.friend(cx.member_of(weapon.0.into())?).arms.rounds, cx.weapon_of(weapon.0)?.magazine);
        Share(if magazine == 0 { 1.0 } else { rounds as f32 / magazine as f32 })
    }

    /// The furthest that a weapon hits.
    fn reach(cx, weapon: Carried) -> f32 { cx.weapon_of(weapon.0)?.reach as f32 }

    /// The seconds that a weapon takes to aim.
    fn aim_time(cx, weapon: Carried) -> f32 {
        cx.weapon_of(weapon.0)?.aim.ticks() as f32 / crate::sim::TICKS_PER_SECOND as f32
    }

    /// How a weapon's attack gets there.
    fn fires(cx, weapon: Carried) -> WeaponKind { cx.weapon_of(weapon.0)?.kind }

    /// A weapon's damage a second, if every round hits.
    fn damage_rate(cx, weapon: Carried) -> f32 { cx.weapon_of(weapon.0)?.damage_rate() }

    /// The suppression a second that a weapon adds, over what its target shrugs off. Above 1 it pins someone alone.
    fn pinning_power(cx, weapon: Carried) -> f32 {
        let weapon = cx.weapon_of(weapon.0)?;
        (weapon.suppression * crate::sim::TICKS_PER_SECOND) as f32
            / (weapon.cycle.ticks().max(1) * cx.rules.suppression.recovery) as f32
    }

    /// How far a friend can throw or use a kind of gear.
    fn range(cx, who: Member, gear: GearKind) -> f32 { cx.class_of(who).gear(gear)?.range as f32 }

    /// The radius of the blast, cloud or sensing of a friend's gear.
    fn radius(cx, who: Member, gear: GearKind) -> f32 { cx.class_of(who).gear(gear)?.radius as f32 }

    /// The chance that a steady shot from one place hits at another: 0 with no line of fire. It is with the weapon of
    /// the soldier given first, or with one's own if that is only a place.
    fn odds(cx, from: Spot, target: Spot) -> Share { Share(cx.odds(from, target)?.0) }

    /// The same, as expected damage a second.
    fn firepower(cx, from: Spot, target: Spot) -> f32 {
        cx.odds(from, target).map_or(0.0, |(chance, weapon)| chance * weapon.damage_rate())
    }

    /// The share of shots from a place that cover stops for someone at another.
    fn cover(cx, place: Tile, from: Tile) -> Share {
        Share(protection(place, false, from, &cx.seen.map, cx.rules) as f32 / 100.0)
    }
}

declare_senses! { FIRE for A_SIDE:
    /// Whether a friend could open fire on a contact now.
    fn can_shoot(cx, who: Member, target: ContactId) -> bool {
        cx.knowledge.is_visible(cx.seen.contact(target), cx.now())
            && Order::Attack(target).check(cx.seen.friend(who), cx.seen, cx.rules).is_ok()
    }

    /// Whether a friend could throw or use gear at a place now.
    fn can_use(cx, who: Member, gear: GearKind, place: Tile) -> bool {
        Order::Use(gear, place).check(cx.seen.friend(who), cx.seen, cx.rules).is_ok()
    }

    /// The most damage a second that one's own weapon could do to any known enemy from a place.
    fn offence(cx, from: Spot) -> f32 {
        let weapon = cx.weapon_at(from)?;
        let (map, tile) = (&cx.seen.map, from.tile);
        let better = |best: f32, threat: Threat| {
            let accuracy = weapon.accuracy(tile.range(threat.tile));
            let behind = |cover: u32| threat.confidence * (accuracy * (100 - cover)) as f32;
            // Most threats could not be the best even in the open.
            if behind(0) > best && cx.knowledge.has_line_to(&threat, tile, map) {
                best.max(behind(protection(threat.tile, false, tile, map, cx.rules)))
            } else {
                best
            }
        };
        cx.knowledge.threats_near(tile, weapon.reach).fold(0.0, better) / 10_000.0 * weapon.damage_rate()
    }

    /// Whom a soldier is aiming or firing at.
    fn aiming_at(cx, who: Who) -> Who {
        let of_friend = |friend: &crate::sim::Soldier| {
            if let Hands::Attack(target) = friend.arms.hands { Some(Who::Contact(target)) } else { None }
        };
        cx.either(who, of_friend, |contact| contact.aiming_at.map(Who::Friend))?
    }

    /// How many enemies in sight are aiming at a friend.
    fn aimed_at_by(cx, who: Member) -> f32 {
        let threats = cx.knowledge.threats_near(cx.seen.friend(who).tile(), crate::grid::MAX_RADIUS);
        threats.filter(|threat| cx.seen.contact(threat.id).aiming_at == Some(who)).count() as f32
    }

    /// The damage a second that is being aimed at a friend, were they standing up and still.
    fn incoming(cx, who: Member) -> f32 {
        let threats = cx.knowledge.threats_near(cx.seen.friend(who).tile(), crate::grid::MAX_RADIUS);
        let aiming = threats
            .map(|threat| cx.seen.contact(threat.id))
            .filter(|contact| contact.aiming_at == Some(who) && !contact.ducked && !contact.reloading);
        let rate = |contact: &Contact| {
            cx.weapon_of(Who::Contact(contact.id)).map(|weapon| {
                weapon.damage_rate() * cx.chance_to_hit(weapon, contact.tile, cx.seen.friend(who).tile(), false)
            })
        };
        aiming.filter_map(rate).sum()
    }

    /// How many friends other than oneself are firing at a contact.
    fn shooters(cx, contact: ContactId) -> f32 {
        let own = cx.member_of(cx.me).is_some_and(|me| cx.seen.friend(me).arms.hands == Hands::Attack(contact));
        f32::from(cx.command.fire_on.get(contact.index())?.1.saturating_sub(own.into()))
    }

    /// Seconds since a friend last fired.
    fn quiet_for(cx, who: Member) -> f32 { cx.seconds_since(cx.seen.friend(who).arms.fired_at.unwrap_or(0)) }
}
