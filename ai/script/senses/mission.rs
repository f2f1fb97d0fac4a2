//! The mode, the clock and the objectives.

use crate::ai::knowledge::strength;
use crate::ai::script::Context;
use crate::ai::script::argument::{ObjectiveId, Share};
use crate::ai::script::registry::declare_senses;
use crate::grid::Tile;
use crate::sim::{Charge, Member, Mode, Objective, ObjectiveKind, Side, TICKS_PER_SECOND, Who};

impl<'a> Context<'a> {
    fn objective(&self, id: ObjectiveId) -> &'a Objective {
        &self.seen.mission.objectives[usize::from(id.0)]
    }

    pub(super) fn strength_of(&self, who: Who) -> f32 {
        let is_armed = self.known_class(who).is_none_or(|class| self.rules.class(class).weapon.is_some());
        if self.condition(who) == crate::sim::Condition::Standing { strength(is_armed, self.health(who)) } else { 0.0 }
    }
}

declare_senses! { SENSES for ANYONE:
    /// The kind of mission.
    fn mode(cx) -> Mode { cx.seen.mission.mode }

    /// Seconds until the time limit.
    fn time_left(cx) -> f32 { cx.seen.mission.time_limit.saturating_sub(cx.now()) as f32 / TICKS_PER_SECOND as f32 }

    /// The share of the time limit that has gone.
    fn time_used(cx) -> Share { Share(cx.now() as f32 / cx.seen.mission.time_limit as f32) }

    /// A side's base.
    fn base_of(cx, side: Side) -> Tile { cx.seen.mission.bases[side]? }

    /// A side's score.
    fn score_of(cx, side: Side) -> f32 { cx.seen.mission.score[side] as f32 }

    /// How many waves are still to come.
    fn waves_left(cx) -> f32 { cx.seen.mission.waves_left as f32 }

    /// Whether the side knows that it is in a fight. For a trigger, whether both sides do.
    fn alarm(cx) -> bool { cx.seen.alarm }

    /// The first objective of a kind.
    fn objective(cx, kind: ObjectiveKind) -> ObjectiveId {
        ObjectiveId(cx.seen.mission.objectives.iter().position(|objective| objective.kind == kind)? as u8)
    }

    /// What an objective is for.
    fn kind(cx, objective: ObjectiveId) -> ObjectiveKind { cx.objective(objective).kind }

    /// The side that holds a point.
    fn holder(cx, objective: ObjectiveId) -> Side { cx.objective(objective).holder? }

    /// Whether a place counts as being at an objective.
    fn at(cx, place: Tile, objective: ObjectiveId) -> bool { cx.objective(objective).covers(place) }

    /// Where the charge lies, if it has been dropped.
    fn dropped_charge(cx) -> Tile { if let Some(Charge::Dropped(tile)) = cx.seen.charge { tile } else { None? } }

    /// Where the charge is, if it has been set.
    fn set_charge(cx) -> Tile { if let Some(Charge::Set(tile, _)) = cx.seen.charge { tile } else { None? } }

    /// Seconds until the set charge goes off.
    fn fuse_left(cx) -> f32 {
        if let Some(Charge::Set(_, then)) = cx.seen.charge {
            then.saturating_sub(cx.now()) as f32 / TICKS_PER_SECOND as f32
        } else {
            None?
        }
    }

    /// The friend who carries the charge.
    fn carrier(cx) -> Member { if let Some(Charge::Carried(member)) = cx.seen.charge { member } else { None? } }

    /// What a soldier counts for: 1 in full health, a half when nearly down, and 0 when down or unarmed.
    fn strength(cx, who: Who) -> f32 { cx.strength_of(who) }
}

declare_senses! { OWN_SIDE for A_SIDE:
    /// The side's own base.
    fn base(cx) -> Tile { cx.seen.mission.bases[cx.seen.side]? }

    /// The enemy's base.
    fn enemy_base(cx) -> Tile { cx.seen.mission.bases[cx.seen.side.enemy()?]? }

    /// Whether the side is the one that loses on time, whatever the score.
    fn attacker(cx) -> bool { cx.seen.mission.attacker == Some(cx.seen.side) }

    /// Whether the side would win if time ran out now, and so is free to wait.
    fn ahead_on_time(cx) -> bool { cx.seen.mission.favours() == Some(cx.seen.side) }

    /// Whether the side holds a point.
    fn ours(cx, objective: ObjectiveId) -> bool { cx.objective(objective).holder == Some(cx.seen.side) }

    /// Whether the enemy holds a point.
    fn theirs(cx, objective: ObjectiveId) -> bool { cx.objective(objective).holder == Some(cx.seen.side.enemy()?) }

    /// What the side has to buy soldiers with.
    fn supply(cx) -> f32 { cx.seen.supply as f32 }

    /// Whether the side has ever perceived an enemy.
    fn contact_made(cx) -> bool { cx.seen.contacts.iter().any(|contact| contact.side != Side::Neutral) }

    /// Seconds since the side last perceived a standing enemy.
    fn lull(cx) -> f32 { cx.seconds_since(cx.seen.enemies().map(|contact| contact.sensed_at).max().unwrap_or(0)) }

    /// The strength of all the side's soldiers.
    fn own_strength(cx) -> f32 {
        cx.seen.standing().map(|soldier| cx.strength_of(Who::Friend(soldier.identity.member))).sum()
    }

    /// The strength of every enemy whom the side has perceived and not seen fall.
    fn enemy_strength(cx) -> f32 { cx.seen.enemies().map(|contact| cx.strength_of(Who::Contact(contact.id))).sum() }

    /// The share of the side's soldiers who are down or dead.
    fn losses(cx) -> Share { Share(1.0 - cx.seen.standing().count() as f32 / cx.seen.squad.len() as f32) }
}
