//! A battle, with all that has happened in it.

use std::path::Path;

use fireteam::ai::{Decision, Player, Task};
use fireteam::battle::{Battle, Input, Scenario};
use fireteam::content::{File, Library};
use fireteam::sim::{Event, Member, PerSide, Side, Soldier, Tick, Who};

use crate::support::{Scratch, Sketch};

/// A profile that takes tasks from the test, as the player's soldiers do.
pub const COMMANDED: &str = "commanded:60";

pub struct Bout {
    pub battle: Battle,
    pub events: Vec<(Tick, Event)>,
    /// What each side has decided.
    pub decisions: PerSide<Vec<Decision>>,
}

/// A scenario whose players may be called after these soldiers' brains, each of which gets a profile with nothing else.
pub fn with_brains(sketch: &Sketch, players: [&str; 2], brains: &[(&str, &str)], mut library: Library) -> Scenario {
    let folder = Scratch::with(&[("mod.toml", "")]);
    for (name, brain) in brains {
        folder.write(&format!("brains/{name}.toml"), brain);
        folder.write(&format!("profiles/{name}.toml"), format!("unit = '{name}'"));
    }
    library.enable(&folder.path("")).unwrap();
    scenario(&sketch.file(), players, &library)
}

/// The shipped content, and the levels and brains of these tests.
pub fn openings() -> Library {
    let mut library = Library::default();
    library.enable(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/ai/openings")).unwrap();
    library
}

pub fn scenario(level: &File, players: [&str; 2], library: &Library) -> Scenario {
    let players: [Player; 2] = players.map(|player| player.parse().unwrap());
    Scenario::load(level, players.each_ref().map(Some), library).unwrap_or_else(|faults| panic!("{faults}"))
}

impl Bout {
    pub fn new(sketch: &Sketch, players: [&str; 2]) -> Self {
        Self::of(&scenario(&sketch.file(), players, &sketch.library()), 1)
    }

    pub fn of(scenario: &Scenario, seed: u64) -> Self {
        Self { battle: Battle::new(scenario.clone(), seed), events: Vec::new(), decisions: PerSide::default() }
    }

    /// Gives one of blue's soldiers a task.
    pub fn task(&mut self, member: u16, task: Task) -> &mut Self {
        self.battle.input(Side::Blue, Input::Task(Member(member), task));
        self
    }

    pub fn run(&mut self, ticks: Tick) -> &mut Self {
        for _ in 0..ticks {
            if self.battle.sim().outcome().is_some() {
                break;
            }
            self.battle.step();
            let sim = self.battle.sim();
            self.events.extend(sim.events().iter().map(|event| (sim.tick(), event.clone())));
            for side in Side::FIGHTING {
                self.decisions[side].extend(self.battle.decisions(side));
            }
        }
        self
    }

    /// Runs until something holds, and returns the tick.
    #[track_caller]
    pub fn until(&mut self, holds: impl Fn(&Self) -> bool) -> Tick {
        assert!((0..1200).any(|_| holds(self.run(1))), "it did not happen: {:?}", self.battle.sim().outcome());
        self.battle.sim().tick()
    }

    pub fn winner(&self) -> Option<Side> {
        self.battle.sim().outcome()?.winner
    }

    /// A soldier as they really are.
    pub fn soldier(&self, side: Side, member: u16) -> Soldier {
        self.battle.sim().soldier(self.battle.sim().id_of(side, Who::Friend(Member(member))))
    }

    /// What blue calls the first whom it has perceived.
    pub fn first_contact(&self) -> Who {
        Who::Contact(self.battle.sim().observation(Side::Blue).contacts[0].id)
    }

    pub fn count(&self, is_kind: impl Fn(&Event) -> bool) -> usize {
        self.events.iter().filter(|(_, event)| is_kind(event)).count()
    }

    /// Whether a side has taken a decision whose name begins like this.
    pub fn decided(&self, side: Side, name: &str) -> bool {
        self.decisions[side].iter().any(|decision| decision.what.starts_with(name))
    }
}
