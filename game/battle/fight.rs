//! One battle. This is the honesty boundary: each team is handed its own observation and nothing else.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::referee::Referee;
use super::{Guidance, Input, Scenario};
use crate::ai::{Decision, Doctrine, Player, Team, Tier};
use crate::content::{Diagnostic, Diagnostics, Kind, Library, link};
use crate::sim::{Command, Ending, Outcome, PerSide, Side, Sim, Who};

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
    /// The inputs taken since the last tick.
    waiting: Vec<(Side, Input)>,
    /// Those that went into it.
    inputs: Vec<(Side, Input)>,
    /// What the program that plays a side is called. It is only ever shown.
    outsiders: PerSide<Option<String>>,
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
            waiting: Vec::new(),
            inputs: Vec::new(),
            outsiders: PerSide::default(),
        }
    }

    /// Takes an instruction for the next tick. One that names a soldier whom the side does not have is ignored.
    pub fn input(&mut self, side: Side, input: Input) {
        let (team, seen) = (&mut self.teams[side], self.sim.observation(side));
        let is_known = |who| match who {
            Who::Friend(member) => member.index() < seen.squad.len(),
            Who::Contact(contact) => contact.index() < seen.contacts.len(),
        };
        match input {
            Input::Task(member, _)
            | Input::Discipline(member, _)
            | Input::Steer(Some(member))
            | Input::Companion(member)
            | Input::Explain { member: Some(member), .. }
                if !is_known(Who::Friend(member)) =>
            {
                return;
            }
            Input::Task(_, ref task) if !task.target.is_none_or(is_known) => return,
            Input::Task(member, ref task) => team.assign(member, task.clone()),
            Input::Discipline(member, discipline) => team.set_discipline(member, discipline),
            Input::Praise => team.judge(true),
            Input::Scold => team.judge(false),
            Input::Lessons(ref lessons) => team.set_lessons(lessons.clone()),
            Input::Companion(member) => team.appoint(member, seen),
            Input::Go => team.go(),
            Input::Steer(member) => team.steer(member),
            Input::Command(ref command) => self.commands[side].push(command.clone()),
            Input::Explain { .. } | Input::Forfeit(_) => {}
        }
        self.waiting.push((side, input));
    }

    /// Runs one tick, unless the battle has ended.
    pub fn step(&mut self) {
        if self.sim.outcome().is_some() {
            return;
        }
        for side in Side::ALL {
            // A bot's side keeps its knowledge up, so that it can be taken over, but gives no orders of its own.
            let commands = if self.outsiders[side].is_some() { &mut Vec::new() } else { &mut self.commands[side] };
            self.teams[side].think(self.sim.observation(side), commands);
        }
        self.sim.step(PerSide::from_fn(|side| self.commands[side].as_slice()));
        self.commands.0.iter_mut().for_each(Vec::clear);
        self.referee.preside(&mut self.sim, &self.scenario.level, &mut self.teams);
        self.inputs = std::mem::take(&mut self.waiting);
        if Side::FIGHTING.into_iter().any(|side| self.forfeit(side).is_some()) {
            let winner = Side::FIGHTING.into_iter().find(|side| self.forfeit(*side).is_none());
            self.sim.reopen();
            self.sim.end(Outcome { winner, reason: Ending::Forfeit });
        }
        for side in Side::ALL {
            self.teams[side].enlist(self.sim.observation(side));
        }
        self.unit_ticks += Side::FIGHTING.iter().map(|side| u64::from(self.sim.standing(*side))).sum::<u64>();
    }

    /// Stops keeping reasons, which is quicker when nobody will watch, log or record. It changes no decision.
    pub fn hush(&mut self) {
        self.teams.0.iter_mut().for_each(Team::hush);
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

    /// Gives a side to another player in mid-battle. For a person, give [`Player::human`].
    pub fn hand_over(&mut self, side: Side, player: &Player, library: &Library) -> Result<(), Diagnostics> {
        let mut library = library.for_level(&self.scenario().level.file);
        let profile = library.open(Kind::Profile, &player.profile)?;
        let doctrine = Doctrine::load(&profile, player.skill.unwrap_or_default(), &library, self.sim.rules())?;
        self.set_doctrine(side, Arc::new(doctrine));
        self.outsiders[side] = None;
        self.input(side, Input::Steer(None));
        Ok(())
    }

    /// Notes that an outside program plays a side, under this name.
    pub fn set_outsider(&mut self, side: Side, name: String) {
        self.outsiders[side] = Some(name);
    }

    /// The name of the outside program that plays a side, if one does.
    pub fn outsider(&self, side: Side) -> Option<&str> {
        self.outsiders[side].as_deref()
    }

    /// Why a side forfeited, if it has.
    pub fn forfeit(&self, side: Side) -> Option<&str> {
        self.inputs.iter().find_map(|(of, input)| match input {
            Input::Forfeit(cause) if *of == side => Some(cause.as_str()),
            _ => None,
        })
    }

    /// The inputs that went into the last tick.
    pub fn inputs(&self) -> &[(Side, Input)] {
        &self.inputs
    }

    /// How many inputs have been taken since.
    pub fn waiting_inputs(&self) -> usize {
        self.waiting.len()
    }

    /// A side's changes of mind in the last tick: its AI's, and those explained from outside.
    pub fn decisions(&self, side: Side) -> Vec<Decision> {
        let mut decisions = if self.outsiders[side].is_some() { Vec::new() } else { self.teams[side].decisions() };
        for (_, input) in self.inputs.iter().filter(|(of, _)| *of == side) {
            if let Input::Explain { member, what, why } = input.clone() {
                let tier = if member.is_some() { Tier::Unit } else { Tier::Master };
                decisions.push(Decision { tier, member, group: None, what, why, at: None, node: None, gloss: None });
            }
        }
        decisions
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

    /// The same, as a pointer that changes whenever a brain or a player does.
    pub fn shared_scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    /// What the level's triggers have to tell the player.
    pub fn guidance(&self) -> &Guidance {
        &self.referee.guidance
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
