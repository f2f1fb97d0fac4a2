//! One battle. This is the honesty boundary: each team is handed its own observation and nothing else.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::referee::Referee;
use super::{Input, Scenario};
use crate::ai::{Doctrine, Team};
use crate::content::{Diagnostic, Diagnostics, link};
use crate::sim::{Command, Outcome, PerSide, Side, Sim};

/// A simulation and those who play it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Battle {
    #[serde(with = "link")]
    scenario: Arc<Scenario>,
    seed: u64,
    sim: Sim,
    teams: PerSide<Team>,
    referee: Referee,
    commands: PerSide<Vec<Command>>,
    unit_ticks: u64,
}

impl Battle {
    /// The battle at tick 0.
    pub fn new(scenario: Scenario, seed: u64) -> Self {
        let level = &scenario.level;
        let sim = Sim::new(level.rules.clone(), &level.setup, seed);
        let team = |side| {
            Team::new(
                scenario.doctrines[side].clone(),
                level.rules.clone(),
                &level.posts[side],
                sim.observation(side),
                seed,
            )
        };
        Self {
            teams: PerSide::from_fn(team),
            referee: Referee::new(&scenario, &sim, seed),
            scenario: Arc::new(scenario),
            seed,
            sim,
            commands: PerSide::default(),
            unit_ticks: 0,
        }
    }

    /// Takes an instruction for the next tick. One that names a soldier whom the side does not have is ignored.
    pub fn input(&mut self, side: Side, input: Input) {
        let (team, squad) = (&mut self.teams[side], self.sim.observation(side).squad.len());
        match input {
            Input::Task(member, _) | Input::Discipline(member, _) | Input::Steer(Some(member))
                if member.index() >= squad => {}
            Input::Task(member, task) => team.assign(member, task),
            Input::Discipline(member, discipline) => team.set_discipline(member, discipline),
            Input::Go => team.go(),
            Input::Steer(member) => team.steer(member),
            Input::Command(command) => self.commands[side].push(command),
        }
    }

    /// Runs one tick, unless the battle has ended.
    pub fn step(&mut self) {
        if self.sim.outcome().is_some() {
            return;
        }
        for side in Side::ALL {
            self.teams[side].think(self.sim.observation(side), &mut self.commands[side]);
        }
        self.sim.step(PerSide::from_fn(|side| self.commands[side].as_slice()));
        self.commands.0.iter_mut().for_each(Vec::clear);
        self.referee.preside(&mut self.sim, &self.scenario.level);
        for side in Side::ALL {
            self.teams[side].enlist(self.sim.observation(side));
        }
        self.unit_ticks += Side::FIGHTING.iter().map(|side| u64::from(self.sim.standing(*side))).sum::<u64>();
    }

    /// Runs to the end.
    pub fn finish(&mut self) -> Outcome {
        loop {
            match self.sim.outcome() {
                Some(outcome) => return outcome,
                None => self.step(),
            }
        }
    }

    /// Changes who plays a side, or reloads their brains. What the side knows is kept.
    pub fn set_doctrine(&mut self, side: Side, doctrine: Arc<Doctrine>) {
        self.teams[side].set_doctrine(doctrine.clone());
        Arc::make_mut(&mut self.scenario).doctrines[side] = doctrine;
    }

    /// Takes the brains of a scenario that has been loaded again, for the same level.
    pub fn reload(&mut self, scenario: &Scenario) {
        Arc::make_mut(&mut self.scenario).level = scenario.level.clone();
        for side in Side::ALL {
            self.teams[side].set_posts(&scenario.level.posts[side]);
            self.set_doctrine(side, scenario.doctrines[side].clone());
        }
    }

    /// What has gone wrong in brains and triggers as they ran, such as a rule that used up the work budget.
    pub fn faults(&self) -> impl Iterator<Item = &Diagnostic> {
        self.teams.0.iter().map(Team::faults).chain(self.referee.faults()).flat_map(Diagnostics::all)
    }

    /// The level and the players.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The real world, for logs and spectators.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// One side's AI.
    pub fn team(&self, side: Side) -> &Team {
        &self.teams[side]
    }

    /// The standing soldiers, summed over all ticks so far.
    pub fn unit_ticks(&self) -> u64 {
        self.unit_ticks
    }
}
