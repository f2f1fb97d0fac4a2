//! The referee: the level's triggers, the waves of `survival` with their director, and `adaptive`'s easing off. It alone
//! reads the real world, and it never passes a position on to a side.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Scenario;
use crate::ai::Team;
use crate::ai::adu::{Ruling, Triggers};
use crate::content::Diagnostics;
use crate::grid::Tile;
use crate::levels::{Level, Wave};
use crate::sim::rules::ClassId;
use crate::sim::{
    Condition, Ending, Event, News, Observation, Outcome, PerSide, Placement, Side, Sim, TICKS_PER_SECOND, Tick,
};

/// Without a director, the breather between beating a wave and the next.
const RELIEF: Tick = 8 * TICKS_PER_SECOND;
/// How often `adaptive` may ease off.
const REVIEW: Tick = 5 * TICKS_PER_SECOND;

/// What a level's triggers have to tell the player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Guidance {
    /// What to do next.
    pub advice: Option<Arc<str>>,
    /// Where.
    pub mark: Option<Tile>,
    /// Whether the optional objective has been earned or lost, once that is settled.
    pub bonus: Option<bool>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Referee {
    /// The triggers, and the whole world as they see it.
    triggers: Option<(Triggers, Observation)>,
    /// The same for the director.
    director: Option<(Triggers, Observation)>,
    /// Events of the referee's own making, which the triggers have yet to see.
    unseen: Vec<Event>,
    last_wave_at: Tick,
    /// When red last had anyone standing.
    last_pressure_at: Tick,
    #[serde(default)]
    pub guidance: Guidance,
}

impl Referee {
    pub fn new(scenario: &Scenario, sim: &Sim, seed: u64) -> Self {
        let start = |brain, side: Side| {
            let world =
                Observation { contacts: Vec::new(), percepts: Vec::new(), ..sim.observation(Side::Neutral).clone() };
            (Triggers::new(brain, scenario.doctrines[side].clone(), sim.rules().clone(), &world, seed), world)
        };
        let director = scenario.doctrines[Side::Red].director.as_ref().filter(|_| !scenario.level.waves.is_empty());
        let triggers = scenario.level.triggers.as_ref().map(|brain| start(brain, Side::Neutral));
        Self {
            guidance: triggers.clone().map_or_else(Guidance::default, |copy| opening_advice(copy, sim)),
            triggers,
            director: director.map(|brain| start(brain, Side::Red)),
            unseen: Vec::new(),
            last_wave_at: 0,
            last_pressure_at: 0,
        }
    }

    /// Acts on the tick that has just run.
    pub fn preside(&mut self, sim: &mut Sim, level: &Level, teams: &mut PerSide<Team>) {
        if sim.outcome().is_none() {
            self.keep_timetable(sim, &level.waves);
            self.direct(sim, level, teams);
            ease_off(sim, teams);
        }
        let Some((triggers, world)) = &mut self.triggers else { return };
        sim.overview(world);
        self.unseen.extend_from_slice(sim.events());
        let rulings = triggers.judge(world, &self.unseen).to_vec();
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
        let refused = rulings.iter().filter(|ruling| !self.carry_out(ruling, sim, level, teams)).count();
        self.triggers.iter_mut().for_each(|(triggers, _)| triggers.set_map_full(refused > 0));
        self.unseen.clear();
        self.unseen.extend_from_slice(&sim.events()[seen_so_far..]);
    }

    pub fn faults(&self) -> impl Iterator<Item = &Diagnostics> {
        self.triggers.iter().chain(&self.director).map(|(brain, _)| brain.faults())
    }

    /// Sends a wave that is overdue. With no director to do it, it also sends one when the last has been beaten.
    fn keep_timetable(&mut self, sim: &mut Sim, waves: &[Wave]) {
        let (Some(wave), now) = (next_wave(sim, waves), sim.tick()) else { return };
        if sim.standing(Side::Red) > 0 {
            self.last_pressure_at = now;
        }
        if now - self.last_wave_at >= wave.within || self.director.is_none() && now - self.last_pressure_at >= RELIEF {
            self.send_wave(sim, waves);
        }
    }

    /// The director thinks once a second, and can only set the pace and send waves.
    fn direct(&mut self, sim: &mut Sim, level: &Level, teams: &mut PerSide<Team>) {
        let Some((director, world)) = self.director.as_mut().filter(|_| sim.tick().is_multiple_of(TICKS_PER_SECOND))
        else {
            return;
        };
        sim.overview(world);
        let mut rulings = director.judge(world, &[]).to_vec();
        rulings.retain(|ruling| matches!(ruling, Ruling::Wave | Ruling::Pace(_)));
        for ruling in rulings {
            self.carry_out(&ruling, sim, level, teams);
        }
    }

    fn send_wave(&mut self, sim: &mut Sim, waves: &[Wave]) {
        let Some(wave) = next_wave(sim, waves) else { return };
        (self.last_wave_at, self.last_pressure_at) = (sim.tick(), sim.tick());
        for (&class, &tile) in wave.classes.iter().zip(wave.entries.iter().cycle()) {
            spawn(sim, Side::Red, class, tile);
        }
        sim.count_wave();
    }

    /// Returns false if a soldier found no room.
    fn carry_out(&mut self, ruling: &Ruling, sim: &mut Sim, level: &Level, teams: &mut PerSide<Team>) -> bool {
        match *ruling {
            Ruling::Bonus(is_earned) => self.guidance.bonus = self.guidance.bonus.or(Some(is_earned)),
            _ if sim.outcome().is_some() => {}
            Ruling::Coach(ref line, place) => (self.guidance.advice, self.guidance.mark) = (line.clone(), place),
            Ruling::End(winner) => sim.end(Outcome { winner, reason: Ending::Trigger }),
            Ruling::Spawn(side, class, tile) => return spawn(sim, side, class, tile),
            Ruling::Convert(id, side, class) => {
                let old = sim.soldier(id);
                let class = class.unwrap_or(old.identity.class);
                let placement = Placement { side, class, tile: old.tile(), facing: old.body.facing, health: 100 };
                return old.health.condition == Condition::Gone || sim.convert(id, placement).is_some();
            }
            Ruling::Announce(ref line) => sim.announce(News::Message(line.clone())),
            Ruling::Speak(id, ref line) => sim.speak(id, line),
            Ruling::Alarm(side) => sim.raise_alarm(side),
            Ruling::Wave => self.send_wave(sim, &level.waves),
            Ruling::Pace(pace) => teams[Side::Red].set_pace(pace),
        }
        true
    }
}

/// The advice that the first tick will bring. The player needs it before then, to give their first orders.
fn opening_advice((mut triggers, mut world): (Triggers, Observation), sim: &Sim) -> Guidance {
    sim.overview(&mut world);
    let advice = |ruling: &Ruling| match ruling {
        Ruling::Coach(line, place) => Some(Guidance { advice: line.clone(), mark: *place, bonus: None }),
        _ => None,
    };
    triggers.judge(&world, &[]).iter().rev().find_map(advice).unwrap_or_default()
}

fn next_wave<'a>(sim: &Sim, waves: &'a [Wave]) -> Option<&'a Wave> {
    waves.get(waves.len().checked_sub(sim.mission().waves_left as usize)?)
}

fn spawn(sim: &mut Sim, side: Side, class: ClassId, tile: Tile) -> bool {
    sim.spawn(Placement { side, class, tile, facing: tile.bearing(sim.map().size().centre()), health: 100 }).is_some()
}

fn ease_off(sim: &Sim, teams: &mut PerSide<Team>) {
    let share = |side| sim.standing(side) as f32 / sim.members(side).len().max(1) as f32;
    for (side, enemy) in [(Side::Blue, Side::Red), (Side::Red, Side::Blue)] {
        let skill = teams[side].skill();
        if sim.tick().is_multiple_of(REVIEW) && skill.eased(share(side) - share(enemy)) != skill {
            teams[side].set_skill(skill.eased(share(side) - share(enemy)));
        }
    }
}
