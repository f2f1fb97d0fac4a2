//! The referee: the level's triggers, and the waves of `survival`. It alone reads the real world, and it never passes
//! anything on to a side.

use serde::{Deserialize, Serialize};

use super::Scenario;
use crate::ai::adu::{Ruling, Triggers};
use crate::content::Diagnostics;
use crate::levels::{Level, Wave};
use crate::sim::{Condition, Ending, Event, News, Observation, Outcome, Placement, Side, Sim, TICKS_PER_SECOND, Tick};

/// The breather between beating a wave and the next.
const RELIEF: Tick = 8 * TICKS_PER_SECOND;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Referee {
    /// The triggers, and the whole world as they see it.
    triggers: Option<(Triggers, Observation)>,
    /// Events of the referee's own making, which the triggers have yet to see.
    unseen: Vec<Event>,
    last_wave_at: Tick,
    /// When red last had anyone standing.
    last_pressure_at: Tick,
}

impl Referee {
    pub fn new(scenario: &Scenario, sim: &Sim, seed: u64) -> Self {
        let triggers = scenario.level.triggers.as_ref().map(|brain| {
            let world =
                Observation { contacts: Vec::new(), percepts: Vec::new(), ..sim.observation(Side::Neutral).clone() };
            (Triggers::new(brain, scenario.doctrines[Side::Neutral].clone(), sim.rules().clone(), &world, seed), world)
        });
        Self { triggers, unseen: Vec::new(), last_wave_at: 0, last_pressure_at: 0 }
    }

    /// Acts on the tick that has just run.
    pub fn preside(&mut self, sim: &mut Sim, level: &Level) {
        if sim.outcome().is_none() {
            self.send_waves(sim, &level.waves);
        }
        let Some((triggers, world)) = &mut self.triggers else { return };
        sim.overview(world);
        self.unseen.extend_from_slice(sim.events());
        let rulings = triggers.judge(world, &self.unseen);
        // A trigger may answer a side's last soldier falling, with an ending of its own or with more soldiers.
        let was_wiped_out =
            sim.outcome().is_some_and(|outcome| matches!(outcome.reason, Ending::Elimination | Ending::Survival));
        let overrules = |ruling: &Ruling| {
            matches!(ruling, Ruling::End(_))
                || was_wiped_out && matches!(ruling, Ruling::Spawn(..) | Ruling::Convert(..))
        };
        if rulings.iter().any(overrules) && sim.tick() <= sim.mission().time_limit {
            sim.reopen();
        }
        let seen_so_far = sim.events().len();
        let refused = rulings.iter().filter(|ruling| !carry_out(ruling, sim)).count();
        triggers.set_map_full(refused > 0);
        self.unseen.clear();
        self.unseen.extend_from_slice(&sim.events()[seen_so_far..]);
    }

    pub fn faults(&self) -> Option<&Diagnostics> {
        self.triggers.as_ref().map(|(triggers, _)| triggers.faults())
    }

    fn send_waves(&mut self, sim: &mut Sim, waves: &[Wave]) {
        let Some(wave) = waves.get(waves.len() - sim.mission().waves_left as usize) else { return };
        let now = sim.tick();
        if sim.standing(Side::Red) > 0 {
            self.last_pressure_at = now;
        }
        if now - self.last_wave_at >= wave.within || now - self.last_pressure_at >= RELIEF {
            (self.last_wave_at, self.last_pressure_at) = (now, now);
            for (&class, &tile) in wave.classes.iter().zip(wave.entries.iter().cycle()) {
                sim.spawn(Placement {
                    side: Side::Red,
                    class,
                    tile,
                    facing: tile.bearing(sim.map().size().centre()),
                    health: 100,
                });
            }
            sim.count_wave();
        }
    }
}

/// Returns false if a soldier found no room.
fn carry_out(ruling: &Ruling, sim: &mut Sim) -> bool {
    match *ruling {
        _ if sim.outcome().is_some() => {}
        Ruling::End(winner) => sim.end(Outcome { winner, reason: Ending::Trigger }),
        Ruling::Spawn(side, class, tile) => {
            return sim
                .spawn(Placement { side, class, tile, facing: tile.bearing(sim.map().size().centre()), health: 100 })
                .is_some();
        }
        Ruling::Convert(id, side, class) => {
            let old = sim.soldier(id);
            let placement = Placement {
                side,
                class: class.unwrap_or(old.identity.class),
                tile: old.tile(),
                facing: old.body.facing,
                health: 100,
            };
            return old.health.condition == Condition::Gone || sim.convert(id, placement).is_some();
        }
        Ruling::Announce(ref line) => sim.announce(News::Message(line.clone())),
        Ruling::Speak(id, ref line) => sim.speak(id, line),
        Ruling::Alarm(side) => sim.raise_alarm(side),
    }
    true
}
