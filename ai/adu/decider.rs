//! A brain and a mind together, and one think from start to finish.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize, Serializer};

use super::outbox::Claims;
use super::{Adu, ChainOfCommand, Outbox};
use crate::ai::brain::{Cause, Keepsake, Mind};
use crate::ai::knowledge::Knowledge;
use crate::ai::script::{Context, Scratch, Value, WORK_BUDGET};
use crate::ai::{Aptitude, Blunder, Brain, Doctrine};
use crate::content::{Diagnostic, Diagnostics, link};
use crate::sim::rules::Rules;
use crate::sim::{Command, Course, Event, Hands, Member, Observation, Order, Soldier, TICKS_PER_SECOND, Tick};

/// How long a decider rests after something other than a rule has used up its budget.
const BURNOUT: Tick = 10 * TICKS_PER_SECOND;

/// What a side's deciders think with.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Workings {
    #[serde(with = "link")]
    pub doctrine: Arc<Doctrine>,
    #[serde(with = "link")]
    pub rules: Arc<Rules>,
    pub aptitude: Aptitude,
    pub knowledge: Knowledge,
    pub command: ChainOfCommand,
    pub dice: Xoshiro256PlusPlus,
    pub outbox: Outbox,
    #[serde(skip)]
    pub scratch: Box<Scratch>,
    /// What has gone wrong in its brains as they ran.
    #[serde(skip)]
    pub faults: Diagnostics,
    /// Whether nobody will ask why, so that reasons need not be kept.
    #[serde(skip)]
    pub is_hushed: bool,
}

/// A brain, and one decider's running state in it.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "SavedDecider")]
pub(super) struct Decider {
    pub brain: Arc<Brain>,
    pub mind: Mind,
    rests_until: Tick,
}

#[derive(Serialize, Deserialize)]
struct SavedDecider {
    #[serde(with = "link")]
    brain: Arc<Brain>,
    mind: Keepsake,
    rests_until: Tick,
}

impl Serialize for Decider {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { brain, mind, rests_until } = self;
        SavedDecider { brain: brain.clone(), mind: Keepsake::of(mind, brain), rests_until: *rests_until }
            .serialize(serializer)
    }
}

impl TryFrom<SavedDecider> for Decider {
    type Error = String;
    fn try_from(SavedDecider { brain, mind, rests_until }: SavedDecider) -> Result<Self, String> {
        Ok(Self { mind: mind.into_mind(&brain)?, brain, rests_until })
    }
}

impl Decider {
    pub fn new(brain: &Arc<Brain>, aptitude: &Aptitude) -> Self {
        Self { mind: aptitude.mind_for(brain), brain: brain.clone(), rests_until: 0 }
    }

    /// A decider for a new brain, with what still makes sense of an old one's mind.
    pub fn succeeding(old: Option<&Self>, brain: Option<&Arc<Brain>>, aptitude: &Aptitude) -> Option<Self> {
        let mut new = Self::new(brain?, aptitude);
        old.into_iter().for_each(|old| new.mind.inherit(&new.brain, (&old.mind, &old.brain)));
        Some(new)
    }
}

impl Workings {
    pub fn new(doctrine: Arc<Doctrine>, rules: Arc<Rules>, seen: &Observation, dice: Xoshiro256PlusPlus) -> Self {
        let (knowledge, command) = (Knowledge::new(seen), ChainOfCommand::new(seen.map.size()));
        Self {
            aptitude: doctrine.aptitude(doctrine.skill),
            doctrine,
            rules,
            knowledge,
            command,
            dice,
            outbox: Outbox::default(),
            scratch: Box::default(),
            faults: Diagnostics::default(),
            is_hushed: false,
        }
    }

    /// Lets a decider think. Returns when it wants to think next, given the ticks between its thinks as a rule.
    pub fn think(
        &mut self,
        adu: Adu,
        decider: &mut Decider,
        (seen, events): (&Observation, &[Event]),
        interval: Tick,
    ) -> Tick {
        if seen.tick < decider.rests_until {
            return decider.rests_until;
        }
        let budget = self.budget(adu, seen);
        self.scratch.plans.clear();
        self.context(adu, decider, (seen, events), budget).think();
        if let Some((span, culprit, is_rule)) = self.outbox.culprit.take() {
            let fate = if is_rule { "it is switched off" } else { "its decider rests for ten seconds" };
            let (limit, help) = match self.outbox.limit.take() {
                Some(limit) => (limit.to_owned(), "narrow its `when`, or give it `once` or a `cooldown`"),
                None => (
                    format!("the work budget of {budget} steps a think"),
                    "use fewer variables or candidates, and put the most selective clause first",
                ),
            };
            let fault = Diagnostic::warning(format!("{culprit} went past {limit}, so {fate}"));
            self.faults.push(fault.at(decider.brain.sources.origin(span)).help(help));
            decider.rests_until = if is_rule { 0 } else { seen.tick + BURNOUT };
        }
        let usual = seen.tick + decider.brain.interval.unwrap_or(interval);
        self.outbox.wake.take().map_or(usual, |wake| wake.clamp(seen.tick + 1, usual))
    }

    /// Halts everything that a decider has going, so that states exit and semaphores are freed.
    pub fn stop(&mut self, adu: Adu, decider: &mut Decider, seen: &Observation) {
        if decider.mind.active_state().is_some() {
            let commands = self.outbox.commands.len();
            self.context(adu, decider, (seen, &[]), WORK_BUDGET).stop_thinking();
            self.outbox.commands.truncate(commands);
            (self.outbox.claims, self.outbox.wake, self.outbox.culprit) = (Claims::default(), None, None);
        }
    }

    fn budget(&self, adu: Adu, seen: &Observation) -> u32 {
        let charges = match adu {
            Adu::Unit(_) => 0,
            Adu::Group(id) => self.command.group(id).members.len(),
            Adu::Master | Adu::Referee => seen.squad.len(),
        };
        WORK_BUDGET * (1 + charges as u32 / 50)
    }

    pub fn context<'a>(
        &'a mut self,
        adu: Adu,
        decider: &'a mut Decider,
        (seen, events): (&'a Observation, &'a [Event]),
        fuel: u32,
    ) -> Context<'a> {
        Context {
            seen,
            events,
            rules: &self.rules,
            doctrine: &self.doctrine,
            aptitude: &self.aptitude,
            knowledge: &self.knowledge,
            command: &mut self.command,
            outbox: &mut self.outbox,
            dice: &mut self.dice,
            scratch: &mut self.scratch,
            brain: &decider.brain,
            mind: &mut decider.mind,
            adu,
            me: adu.itself(),
            it: (Value::None, 0.0),
            began: None,
            is_explaining: !self.is_hushed,
            readings: Default::default(),
            fuel,
        }
    }

    /// Notes the start or the end of a soldier's blunder. Its cause is the last change of state that led to it.
    pub fn settle_blunder(&mut self, member: Member, brain: &Brain, now: Tick) {
        let blunder = self.outbox.claims.blunder.map(|(_, kind)| kind);
        if std::mem::replace(&mut self.command.unit_mut(member).blunder, blunder) == blunder {
            return;
        }
        self.command.blunders.end(member, now);
        if let Some(kind) = blunder.and_then(|word| self.doctrine.blunder_called(word)) {
            let reasons = self.outbox.reasons.iter().rev().take_while(|reason| reason.adu == Adu::Unit(member));
            let cause = reasons.clone().find(|reason| matches!(reason.cause, Cause::Transition(..))).or(reasons.last());
            let unexplained = || if self.is_hushed { "" } else { "its brain always does" }.to_owned();
            let why = cause.map_or_else(unexplained, |reason| reason.why(brain, &self.rules));
            self.command.blunders.begin(Blunder { kind: kind.name.clone(), member, why, from: now, until: None });
        }
    }

    /// Turns what a soldier's actions have claimed into the orders that change something.
    pub fn settle_claims(&mut self, soldier: &Soldier) {
        let Claims { legs, hands, eyes, .. } = std::mem::take(&mut self.outbox.claims);
        let member = soldier.identity.member;
        let unit = self.command.unit_mut(member);
        let (drove_legs, drove_hands) = std::mem::replace(&mut unit.drives, (legs.is_some(), hands.is_some()));
        // Work is done standing still, so walking on would only break it off again.
        let legs = legs.filter(|_| !matches!(hands, Some((_, Order::Use(..) | Order::Interact(_)))));
        unit.destination = legs.as_ref().map(|(.., destination)| *destination);

        let (course, pace) = (soldier.legs.course, soldier.legs.pace);
        let legs = match legs {
            Some((_, Order::Move(to, wanted), _)) if (course, pace) == (Course::To(to), wanted) => None,
            Some((_, order, _)) => Some(order),
            None => (drove_legs && course != Course::Stay).then_some(Order::Halt),
        };
        let hands = match (hands, soldier.arms.hands) {
            (Some((_, order)), doing) => (hands_for(&order) != Some(doing)).then_some(order),
            (None, doing) => (drove_hands && doing != Hands::Idle).then_some(Order::CeaseFire),
        };
        // A move forgets where to look, so the look comes after it.
        let forgets = matches!(legs, Some(Order::Move(..) | Order::Steer(..)));
        let eyes = eyes
            .filter(|(_, angle)| forgets || soldier.legs.watch.is_none_or(|watch| watch.gap(*angle) > 3))
            .map(|(_, angle)| Order::Face(angle));

        if hands.is_some() {
            let rate =
                self.rules.class(soldier.identity.class).weapon.as_ref().map_or(0.0, |weapon| weapon.damage_rate());
            if let Hands::Attack(old) = soldier.arms.hands {
                self.command.count_fire(old, -rate);
            }
            if let Some(Order::Attack(new)) = hands {
                self.command.count_fire(new, rate);
            }
        }
        self.outbox
            .commands
            .extend([legs, hands, eyes].into_iter().flatten().map(|order| Command::Order(member, order)));
        self.command.stake_claim(soldier);
    }
}

fn hands_for(order: &Order) -> Option<Hands> {
    Some(match *order {
        Order::Attack(target) => Hands::Attack(target),
        Order::Suppress(at) => Hands::Suppress(at),
        Order::Use(kind, at) => Hands::Use(kind, at),
        Order::Interact(at) => Hands::Interact(at),
        Order::Duck => Hands::Duck,
        _ => return None,
    })
}

impl ChainOfCommand {
    /// Adds one soldier's fire to that on a contact, or takes it away if `rate` is negative.
    pub(super) fn count_fire(&mut self, contact: crate::sim::ContactId, rate: f32) {
        if let Some((total, shooters)) = self.fire_on.get_mut(contact.index()) {
            (*total, *shooters) = (
                (*total + rate).max(0.0),
                shooters.saturating_add_signed(if rate.is_sign_negative() { -1 } else { 1 }),
            );
        }
    }
}
