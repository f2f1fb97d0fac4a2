//! The steps of a tick, one to a file, in the order of [`Step::run`].

mod commands;
mod damage;
mod gear;
mod hearing;
mod interaction;
mod modes;
mod movement;
mod nerve;
mod objectives;
mod publish;
mod rounds;
mod sight;
mod stances;
mod stealth;
mod terrain;
mod weapons;

pub use modes::{Mode, Terms};

use serde::{Deserialize, Serialize};

use super::roster::Soldiers;
use super::routing::RouteBook;
use super::rules::{Class, Rules};
use super::state::State;
use super::{
    Command, Event, Figment, Hands, Identity, News, PerSide, Percept, Refusal, Sense, Side, SoldierId, Tick, Who,
};
use crate::grid::{Buckets, Search, Size, Tile};

/// Working memory. Only the last tick's results are saved.
#[derive(Serialize, Deserialize)]
#[serde(from = "Results")]
pub(super) struct Scratch {
    pub events: Vec<Event>,
    pub standing: PerSide<u32>,
    #[serde(skip)]
    pub search: Search,
    pub size: Size,
    /// Each side's standing soldiers by place, as of this tick's sweep.
    #[serde(skip)]
    eyes: PerSide<Buckets<SoldierId>>,
    #[serde(skip)]
    stances: stances::Stances,
    /// Those whom a side has just perceived, and who perceived them.
    #[serde(skip)]
    found: Vec<(Tile, SoldierId, Option<SoldierId>)>,
    #[serde(skip)]
    sounds: Vec<hearing::Sound>,
    #[serde(skip)]
    routes: RouteBook,
    /// Whether this is a scratch world for look-ahead.
    pub is_imagined: bool,
}

#[derive(Deserialize)]
struct Results {
    events: Vec<Event>,
    standing: PerSide<u32>,
    size: Size,
}

impl From<Results> for Scratch {
    fn from(Results { events, standing, size }: Results) -> Self {
        Self { events, standing, ..Self::new(size) }
    }
}

impl Scratch {
    pub fn new(size: Size) -> Self {
        Self {
            events: Vec::new(),
            standing: PerSide::default(),
            search: Search::default(),
            size,
            eyes: PerSide::from_fn(|_| Buckets::new(size)),
            stances: Default::default(),
            found: Vec::new(),
            sounds: Vec::new(),
            routes: RouteBook::default(),
            is_imagined: false,
        }
    }

    /// Empty working memory with the last tick's results.
    pub fn fresh_copy(&self) -> Self {
        Self { events: self.events.clone(), standing: self.standing, ..Self::new(self.size) }
    }
}

/// The world, borrowed for one tick.
pub(super) struct Step<'a> {
    rules: &'a Rules,
    soldiers: Soldiers<'a>,
    state: &'a mut State,
    scratch: &'a mut Scratch,
    now: Tick,
}

impl<'a> Step<'a> {
    pub fn new(rules: &'a Rules, soldiers: Soldiers<'a>, state: &'a mut State, scratch: &'a mut Scratch) -> Self {
        Self { rules, soldiers, now: state.tick, state, scratch }
    }

    /// One tick, unless the battle has ended. Everyone fires before any round lands, so neither side gains by being first in the roster.
    pub fn run(&mut self, commands: PerSide<&[Command]>) {
        self.scratch.events.clear();
        self.state.intel.0.iter_mut().for_each(|intel| intel.seen.percepts.clear());
        if self.state.outcome.is_some() {
            return;
        }
        self.state.tick += 1;
        self.now = self.state.tick;
        self.take_commands(commands);
        self.move_soldiers();
        self.work_hands();
        self.land_rounds();
        self.burst_lobs();
        self.recover();
        self.clear_smoke();
        self.look();
        self.listen();
        self.judge();
        self.publish();
    }

    pub fn state(&self) -> &State {
        self.state
    }

    /// What happens before the first tick.
    pub fn look_round(&mut self) {
        self.look();
        self.publish();
    }

    /// What happens before the first tick of an imagined world: each side learns of the other, and takes aim again.
    pub fn introduce(&mut self, figments: &[Figment]) {
        self.scratch.stances.forget();
        self.look_at(true);
        for (figment, id) in figments.iter().zip((0..).map(SoldierId)) {
            let Some(enemy) = figment.soldier.identity.side.enemy().filter(|_| figment.soldier.is_standing()) else {
                continue;
            };
            if figment.is_known {
                self.locate(enemy, id, figment.soldier.tile(), Sense::Reveal, None);
            }
            let target =
                figment.target.and_then(|target| self.in_view(figment.soldier.identity.side, SoldierId(target as u16)));
            if let Some(Who::Contact(target)) = target {
                self.soldiers.get(id).arms.hands = Hands::Attack(target);
            }
        }
        self.publish();
    }

    /// Tells both sides something.
    pub fn announce(&mut self, news: News) {
        Side::ALL.into_iter().for_each(|side| self.perceive(side, Percept::News(news.clone())));
        self.scratch.events.push(Event::News { what: news });
    }

    #[inline]
    fn identity(&self, id: SoldierId) -> Identity {
        self.soldiers.identity[id.index()]
    }

    #[inline]
    fn class(&self, id: SoldierId) -> &'a Class {
        self.rules.class(self.identity(id).class)
    }

    fn perceive(&mut self, side: Side, percept: Percept) {
        if !self.state.intel[side].members.is_empty() {
            self.state.intel[side].seen.percepts.push(percept);
        }
    }

    /// What a side calls a soldier who is its own or in its sight.
    fn in_view(&self, side: Side, id: SoldierId) -> Option<Who> {
        if self.identity(id).side == side {
            return Some(Who::Friend(self.identity(id).member));
        }
        let trace = self.soldiers.traces[id.index()][side];
        trace.watcher.and(trace.contact).map(Who::Contact)
    }

    fn refuse(&mut self, id: SoldierId, why: Refusal) {
        let Identity { side, member, .. } = self.identity(id);
        self.perceive(side, Percept::Refused(Some(member), why));
        self.scratch.events.push(Event::Refused { side, unit: Some(id), why });
    }
}
