//! The simulation's front door.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rand::Rng;
use serde::{Deserialize, Serialize};

use super::roster::Roster;
use super::rules::Rules;
use super::state::{Capture, Intel, State};
use super::systems::{Scratch, Step};
use super::{
    Awareness, Charge, Command, Event, Identity, Lob, MAX_SOLDIERS, Map, Member, Mission, News, Observation, Outcome,
    PerSide, Percept, Placement, Setup, Side, Soldier, SoldierId, Stream, Tick, Who,
};
use crate::content::link;
use crate::grid::{Grid, Regions, Visit};

/// A battle's world.
#[derive(Serialize, Deserialize)]
pub struct Sim {
    #[serde(with = "link")]
    pub(super) rules: Arc<Rules>,
    pub(super) roster: Roster,
    pub(super) state: State,
    pub(super) scratch: Scratch,
}

impl Sim {
    /// The world at tick 0, with each side having had its first look round.
    pub fn new(rules: Arc<Rules>, setup: &Setup, seed: u64) -> Self {
        let map = Arc::new(Map::new(setup.terrain.clone(), &rules));
        let regions = Arc::new(Regions::of(map.costs()));
        let intel = PerSide::from_fn(|side| Intel {
            seen: Observation {
                side,
                tick: 0,
                map: map.clone(),
                regions: regions.clone(),
                freed: None,
                layout: 0,
                squad: Vec::new(),
                contacts: Vec::new(),
                lobs: Vec::new(),
                beacons: Vec::new(),
                mission: setup.mission.clone(),
                charge: None,
                supply: setup.supply[side],
                alarm: !setup.unaware[side],
                percepts: Vec::new(),
            },
            members: Vec::new(),
            contacts: Vec::new(),
            unseen_tiles: Vec::new(),
            unseen_clouds: Vec::new(),
        });
        let mut dice = Stream::Dice.of(seed);
        let state = State {
            tick: 0,
            salt: dice.next_u64(),
            dice,
            occupants: Grid::filled(map.size(), None),
            intel,
            rounds: Vec::new(),
            rounds_fired: 0,
            thrown: Vec::new(),
            mission: setup.mission.clone(),
            captures: vec![Capture::default(); setup.mission.objectives.len()],
            charge: setup.carrier.map(Charge::Carried),
            captive: None,
            last_clash: None,
            arrivals: Vec::new(),
            outcome: None,
            map,
        };
        let mut sim = Self { rules, roster: Roster::default(), scratch: Scratch::new(state.map.size()), state };
        for placement in &setup.soldiers {
            sim.place(*placement);
        }
        sim.state.captive = setup.captive.map(|member| sim.id_of(Side::Neutral, Who::Friend(member)));
        sim.systems().look_round();
        sim
    }

    /// Runs one tick with each side's commands. Does nothing once the battle has ended.
    pub fn step(&mut self, commands: PerSide<&[Command]>) {
        self.systems().run(commands);
        for (placement, was) in std::mem::take(&mut self.state.arrivals) {
            self.admit(placement, was);
        }
    }

    /// What a side knows.
    pub fn observation(&self, side: Side) -> &Observation {
        &self.state.intel[side].seen
    }

    /// The rules in force.
    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    /// Ticks run so far.
    pub fn tick(&self) -> Tick {
        self.state.tick
    }

    /// How the battle ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.outcome
    }

    /// The terms of the battle, which both sides know.
    pub fn mission(&self) -> &Mission {
        &self.state.mission
    }

    /// Says what is impossible about a world that has been read from a file, given how it began.
    pub fn check(&self, setup: &Setup) -> Result<(), String> {
        if self.scratch.size != setup.terrain.size() {
            return Err("the map is not the level's".to_owned());
        }
        super::soundness::check(&self.state, &self.roster, &self.rules, setup)
    }

    /// A digest of the world. It leaves out names and text, and is the same on every little-endian machine.
    pub fn state_hash(&self) -> u64 {
        let State { tick, dice, map, rounds, thrown, mission, captures, charge, outcome, intel, .. } = &self.state;
        let mut hasher = crate::content::Digest::default();
        (tick, dice.clone().next_u64(), map.terrain(), map.clouds(), self.roster.records()).hash(&mut hasher);
        (rounds, thrown, mission, captures, charge, outcome).hash(&mut hasher);
        intel
            .0
            .iter()
            .for_each(|Intel { seen, .. }| (&seen.contacts, &seen.beacons, seen.supply, seen.alarm).hash(&mut hasher));
        hasher.finish()
    }
}

/// The truth, for logs, spectators and the referee. No controller is given a [`Sim`].
impl Sim {
    /// What happened in the last tick.
    pub fn events(&self) -> &[Event] {
        &self.scratch.events
    }

    /// The real terrain and smoke.
    pub fn map(&self) -> &Arc<Map> {
        &self.state.map
    }

    /// Every soldier, indexed by [`SoldierId`].
    pub fn soldiers(&self) -> Vec<Soldier> {
        let mut soldiers = self.roster.view();
        soldiers.ids().map(|id| soldiers.get(id).soldier()).collect()
    }

    /// One soldier.
    pub fn soldier(&self, id: SoldierId) -> Soldier {
        self.roster.view().get(id).soldier()
    }

    /// How many soldiers stood at the end of the last tick.
    pub fn standing(&self, side: Side) -> u32 {
        self.scratch.standing[side]
    }

    /// Everything thrown or placed that has yet to go off.
    pub fn lobs(&self) -> impl Iterator<Item = Lob> {
        self.state.thrown.iter().map(|thrown| thrown.lob)
    }

    /// Where the demolition charge is.
    pub fn charge(&self) -> Option<Charge> {
        self.state.charge
    }

    /// The civilian to be rescued.
    pub fn captive(&self) -> Option<SoldierId> {
        self.state.captive
    }

    /// Who a side means by a name of its own.
    pub fn id_of(&self, side: Side, who: Who) -> SoldierId {
        let intel = &self.state.intel[side];
        match who {
            Who::Friend(member) => intel.members[member.index()],
            Who::Contact(contact) => intel.contacts[contact.index()],
        }
    }

    /// Adds a soldier. Returns `None` at the [soldier limit](MAX_SOLDIERS), or if there is no free tile to walk to.
    pub fn spawn(&mut self, placement: Placement) -> Option<SoldierId> {
        self.admit(placement, None)
    }

    /// Makes a soldier, standing or fallen, into a new one of another side and perhaps another class.
    pub fn convert(&mut self, id: SoldierId, placement: Placement) -> Option<SoldierId> {
        (self.roster.len() < MAX_SOLDIERS && self.systems().remove(id)).then(|| self.admit(placement, Some(id)))?
    }

    /// Writes the whole world into an observation, as if of one side that had every soldier and saw everything.
    /// A soldier's [`Member`] there is their [`SoldierId`].
    pub fn overview(&self, world: &mut Observation) {
        if world.map.version() != self.state.map.version() {
            if world.map.costs().passable() != self.state.map.costs().passable() {
                world.regions = Arc::new(Regions::of(self.state.map.costs()));
            }
            world.map = self.state.map.clone();
        }
        let mut soldiers = self.roster.view();
        world.squad.clear();
        world.squad.extend(soldiers.ids().map(|id| {
            let soldier = soldiers.get(id).soldier();
            Soldier { identity: Identity { member: Member(id.0), ..soldier.identity }, ..soldier }
        }));
        world.mission.clone_from(&self.state.mission);
        world.charge = self.state.charge.map(|charge| match charge {
            Charge::Carried(member) => Charge::Carried(Member(self.id_of(Side::Blue, Who::Friend(member)).0)),
            lying => lying,
        });
        (world.tick, world.alarm) = (self.state.tick, self.state.intel.0.iter().all(|intel| intel.seen.alarm));
    }

    /// Has a soldier say something.
    pub fn speak(&mut self, id: SoldierId, line: &Arc<str>) {
        self.systems().say(id, line);
    }

    /// Makes a side's guards alert.
    pub fn raise_alarm(&mut self, side: Side) {
        self.systems().raise_alarm(side);
    }

    /// Tells both sides something.
    pub fn announce(&mut self, news: News) {
        self.systems().announce(news);
    }

    /// Announces that one of the waves has arrived.
    pub fn count_wave(&mut self) {
        self.state.mission.waves_left = self.state.mission.waves_left.saturating_sub(1);
        self.announce(News::Wave);
    }

    /// Ends the battle, unless it has ended.
    pub fn end(&mut self, outcome: Outcome) {
        self.systems().end(outcome.winner, outcome.reason);
    }

    /// Takes back an ending that the rules have called in this tick.
    pub fn reopen(&mut self) {
        self.state.outcome = None;
        self.scratch.events.retain(|event| !matches!(event, Event::End(_)));
    }

    pub(super) fn systems(&mut self) -> Step<'_> {
        Step::new(&self.rules, self.roster.view(), &mut self.state, &mut self.scratch)
    }

    fn admit(&mut self, placement: Placement, was: Option<SoldierId>) -> Option<SoldierId> {
        let id = self.place(placement)?;
        let soldier = self.soldier(id);
        let Identity { side, member, class } = soldier.identity;
        self.scratch.events.push(Event::Spawn { side, unit: id, class, at: soldier.tile(), was });
        self.state.intel[side].seen.percepts.push(Percept::Joined(member));
        if was.is_some() && was == self.state.captive {
            (self.state.captive, self.state.intel[side].seen.freed) = (Some(id), Some(member));
        }
        Some(id)
    }

    fn place(&mut self, Placement { side, class, tile, facing, health }: Placement) -> Option<SoldierId> {
        let state = &mut self.state;
        let is_free = |near, _| if state.occupant(near).is_none() { Visit::Stop } else { Visit::Expand };
        let tile = (self.roster.len() < MAX_SOLDIERS)
            .then(|| self.scratch.search.flood(state.map.costs(), &[state.map.nearest_open(tile)], is_free))??;
        let intel = &mut state.intel[side];
        let identity = Identity { side, member: Member(intel.members.len() as u16), class };
        let mut soldier = Soldier::fresh(identity, self.rules.class(class), tile, facing);
        soldier.health.points = (soldier.health.points * health).div_ceil(100);
        soldier.awareness = if intel.seen.alarm { Awareness::Alert } else { Awareness::Unaware };
        let id = self.roster.add((soldier, Default::default(), Default::default()));
        intel.members.push(id);
        intel.seen.squad.push(soldier);
        state.occupants[tile] = Some(id);
        self.scratch.standing[side] += 1;
        Some(id)
    }
}

impl Clone for Sim {
    fn clone(&self) -> Self {
        Self {
            rules: self.rules.clone(),
            roster: self.roster.clone(),
            state: self.state.clone(),
            scratch: self.scratch.fresh_copy(),
        }
    }
}
