//! A brain and a mind together, and one think from start to finish.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize, Serializer};

use super::claims::Claims;
use super::outbox::Culprit;
use super::{Adu, ChainOfCommand, Outbox};
use crate::ai::brain::{Keepsake, Mind};
use crate::ai::knowledge::Knowledge;
use crate::ai::script::{Context, Scratch, Value, WORK_BUDGET};
use crate::ai::{Aptitude, Brain, Doctrine};
use crate::content::{Diagnostic, Diagnostics, link};
use crate::sim::rules::Rules;
use crate::sim::{Event, Observation, TICKS_PER_SECOND, Tick};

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
        if let Some(culprit) = self.outbox.culprit.take() {
            decider.rests_until = if culprit.is_rule { 0 } else { seen.tick + BURNOUT };
            self.report_overrun(culprit, budget, &decider.brain);
        }
        let usual = seen.tick + decider.brain.interval.unwrap_or(interval);
        self.outbox.wake.take().map_or(usual, |wake| wake.clamp(seen.tick + 1, usual))
    }

    fn report_overrun(&mut self, Culprit { span, name, is_rule }: Culprit, budget: u32, brain: &Brain) {
        let fate = if is_rule { "it is switched off" } else { "its decider rests for ten seconds" };
        let (limit, help) = match self.outbox.limit.take() {
            Some(limit) => (limit.to_owned(), "narrow its `when`, or give it `once` or a `cooldown`"),
            None => (
                format!("the work budget of {budget} steps a think"),
                "use fewer variables or candidates, and put the most selective clause first",
            ),
        };
        let fault = Diagnostic::warning(format!("{name} went past {limit}, so {fate}"));
        self.faults.push(fault.at(brain.sources.origin(span)).help(help));
    }

    /// Halts everything that a decider has going, so that states exit and semaphores are freed.
    pub fn stop(&mut self, adu: Adu, decider: &mut Decider, seen: &Observation) {
        if decider.mind.active_state().is_some() {
            let commands = self.outbox.commands.len();
            self.context(adu, decider, (seen, &[]), WORK_BUDGET).stop_thinking();
            self.outbox.commands.truncate(commands);
            (self.outbox.claims, self.outbox.wake) = (Claims::default(), None);
            (self.outbox.culprit, self.outbox.limit) = (None, None);
        }
    }

    /// One budget, and as much again for each fifty soldiers in a decider's charge.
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
}
