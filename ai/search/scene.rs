//! The fight round one place, as a side believes it to be, and the worlds that can be sampled from that belief.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Question;
use super::stand_in::Script;
use crate::ai::Task;
use crate::ai::knowledge::Threat;
use crate::grid::{Point, Tile};
use crate::sim::{Contact, Course, FULL_NERVE, Figment, Hands, Identity, Member, Pace, Soldier, Who};

/// How far from the middle of a fight soldiers are imagined, and the most who are.
const RADIUS: u32 = 20;
const CAST: usize = 18;

/// Who is in a fight, and one world's guess at how they stand and what they will do. The lists are in step.
#[derive(Debug, Default)]
pub(super) struct Scene {
    pub cast: Vec<Who>,
    pub figments: Vec<Figment>,
    pub scripts: Vec<Script>,
}

impl Scene {
    /// Casts the deciders, and then whoever is nearest to them.
    pub fn cast(&mut self, question: &Question<'_>) {
        let Question { seen, knowledge, centre, deciders, .. } = *question;
        let friends = knowledge.friends_near(centre, RADIUS).chain(knowledge.fallen().iter().copied());
        let enemies = knowledge.threats_near(centre, RADIUS).filter(|threat| seen.contact(threat.id).is_standing());
        self.cast.clear();
        self.cast.extend(friends.filter(|friend| !deciders.contains(friend)).map(Who::Friend));
        self.cast.extend(enemies.map(|threat| Who::Contact(threat.id)));
        self.cast.retain(|who| centre.within(question.place_of(*who), RADIUS));
        self.cast.sort_by_key(|who| question.place_of(*who).distance_squared(centre));
        self.cast.splice(..0, deciders.iter().copied().map(Who::Friend));
        self.cast.truncate(CAST.max(2 * deciders.len()));
    }

    pub fn index_of(&self, who: Who) -> Option<usize> {
        self.cast.iter().position(|other| *other == who)
    }

    /// Guesses one world. The first is the likeliest: everyone is where they most probably are, and goes on as they
    /// were seen to. The others draw the lost from where they may be, and have the enemy change their minds.
    pub fn sample(&mut self, question: &Question<'_>, world: u64) {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(question.seed ^ world);
        self.figments.clear();
        self.scripts.clear();
        for index in 0..self.cast.len() {
            let (figment, script) = match self.cast[index] {
                Who::Friend(member) => self.friend(member, question),
                Who::Contact(id) => {
                    let threat = question.knowledge.threat(id).expect("only threats are cast");
                    self.enemy(threat, question, Some(&mut dice).filter(|_| world > 0))
                }
            };
            self.figments.push(figment);
            self.scripts.push(script);
        }
    }

    fn friend(&self, member: Member, question: &Question<'_>) -> (Figment, Script) {
        let (soldier, unit) = (*question.seen.friend(member), question.command.unit(member));
        let target = if let Hands::Attack(id) = soldier.arms.hands { self.index_of(Who::Contact(id)) } else { None };
        let is_known = soldier.arms.fired_within(30, question.seen.tick) || soldier.nerve.suppression > 0;
        // What they have just decided has not reached their hands and legs yet.
        let fresh = unit.plans.chosen().filter(|task| unit.plans.at == question.seen.tick && task.verb != Task::NONE);
        let script = match (fresh, soldier.arms.hands, unit.destination, soldier.legs.course) {
            (Some(task), ..) => self.script_for(task, question),
            (_, Hands::Duck, ..) => Script::KeepDown,
            (_, Hands::Suppress(at), ..) => Script::Suppress(at),
            (_, Hands::Use(kind, at), ..) => Script::Use(kind, at),
            (.., Course::Along(_)) if soldier.legs.pace == Pace::Walk => Script::Weave,
            (_, _, Some(goal), Course::To(_) | Course::Along(_)) => Script::Go(goal, soldier.legs.pace),
            _ => Script::Stand,
        };
        (Figment { soldier, target, is_known }, script)
    }

    fn enemy(
        &self,
        threat: &Threat,
        question: &Question<'_>,
        mut dice: Option<&mut Xoshiro256PlusPlus>,
    ) -> (Figment, Script) {
        let Question { seen, rules, knowledge, .. } = *question;
        let (contact, class) = (seen.contact(threat.id), rules.class(threat.class));
        let drawn = dice.as_mut().zip(knowledge.possible(contact)).and_then(|(dice, possible)| {
            let (dx, dy) = (dice.random_range(-4..=4), dice.random_range(-4..=4));
            possible.nearest(threat.tile.offset(dx, dy))
        });
        let wanted = drawn.unwrap_or(threat.tile);
        let tile = (0..3).flat_map(|radius| wanted.disc(radius)).find(|tile| self.has_room(*tile, question));
        let identity = Identity { side: contact.side, member: Member(0), class: threat.class };
        let mut soldier = Soldier::fresh(identity, class, tile.unwrap_or(wanted), contact.facing);
        soldier.health.points = (class.health * u32::from(contact.health)).div_ceil(100);
        if contact.in_sight {
            read_bearing(&mut soldier, contact, question);
        } else {
            soldier.body.facing = soldier.tile().bearing(question.centre);
        }
        let is_there = dice.as_mut().map_or(threat.confidence > 0.3, |dice| dice.random::<f32>() < threat.confidence);
        if tile.is_none() || !is_there && !contact.in_sight {
            soldier.health.condition = crate::sim::Condition::Gone;
        }
        let target = contact.aiming_at.and_then(|member| self.index_of(Who::Friend(member)));
        let is_coming = contact.velocity != Point::ZERO;
        let changes_mind = dice.is_some_and(|dice| dice.random());
        let script = if is_coming != changes_mind { Script::Charge } else { Script::Stand };
        (Figment { soldier, target, is_known: true }, script)
    }

    fn has_room(&self, tile: Tile, question: &Question<'_>) -> bool {
        let is_there = |soldier: &Soldier| soldier.is_standing() && soldier.tile() == tile;
        let friends = self
            .cast
            .iter()
            .filter_map(|who| if let Who::Friend(member) = who { Some(question.seen.friend(*member)) } else { None });
        question.seen.map.costs().is_passable(tile)
            && !friends.chain(self.figments.iter().map(|figment| &figment.soldier)).any(is_there)
    }
}

/// Fills in what can be told of an enemy by looking: their nerve, and how near they are to firing.
fn read_bearing(soldier: &mut Soldier, contact: &Contact, question: &Question<'_>) {
    let Question { seen, rules, knowledge, command, .. } = *question;
    let is_shot_at = command.fire_on.get(contact.id.index()).is_some_and(|(_, shooters)| *shooters > 0);
    let suppression = if contact.pinned { 75 } else { 25 * u32::from(is_shot_at) };
    soldier.nerve.suppression = suppression * FULL_NERVE / 100;
    (soldier.nerve.pinned, soldier.nerve.ducked) = (contact.pinned, contact.ducked);
    soldier.nerve.shot_at = contact.pinned.then_some((seen.tick, contact.facing));
    if let Some(weapon) = &rules.class(soldier.identity.class).weapon {
        let aimed_for = seen.tick - knowledge.track(contact.id).aiming_since;
        soldier.arms.windup = weapon.aim.ticks().saturating_sub(aimed_for).max(weapon.cycle.ticks() / 2);
        soldier.arms.reloading = if contact.reloading { weapon.reload.ticks() / 2 } else { 0 };
    }
}
