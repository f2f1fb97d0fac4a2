//! Strategy: which objective each group should go for. The sides take turns to send a force, walks are measured on the
//! region graph, and fights are estimated by Lanchester's square law with the cover that the rules give a defender.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use arrayvec::ArrayVec;

use super::minimax::{self, Game};
use super::{Plan, Question};
use crate::ai::Task;
use crate::ai::adu::GroupId;
use crate::ai::knowledge::strength;
use crate::grid::{Regions, Tile};
use crate::sim::{Objective, TICKS_PER_SECOND};

/// The most objectives, and forces a side, that are reckoned with: those nearest to the group that asks.
const OBJECTIVES: usize = 5;
const FORCES: usize = 4;
/// Forces that arrive within so many seconds of each other fight as one.
const TOGETHER: f32 = 4.0;
/// What a soldier is worth, against holding an objective until the horizon.
const WORTH_OF_A_SOLDIER: f32 = 0.2;
/// The lines after which the search goes no deeper, and the unit-ticks that each counts as.
const BUDGET: u32 = 600;
const WORK_PER_LINE: u32 = 2;

#[derive(Clone, Debug)]
struct Force {
    strength: f32,
    /// Seconds to each objective.
    walks: ArrayVec<f32, OBJECTIVES>,
    /// Where it goes unless a line says otherwise.
    bound_for: usize,
}

/// The contest for the objectives, as one side sees it.
pub(crate) struct Strategy {
    objectives: ArrayVec<Objective, OBJECTIVES>,
    /// 1 for each objective that the side holds, and -1 for each that the enemy does.
    holders: ArrayVec<f32, OBJECTIVES>,
    /// The side's own, and the enemy's.
    forces: [ArrayVec<Force, FORCES>; 2],
    /// How many times harder it is to hit whoever got there first.
    dug_in: f32,
    horizon: f32,
    lines: u32,
}

impl Strategy {
    /// Sizes up the map for a group. The enemies whom the side has not met are taken to be at their base.
    pub fn new(question: &Question<'_>, asker: GroupId) -> Option<Self> {
        let Question { seen, rules, knowledge, command, centre, .. } = *question;
        let mut objectives = seen.mission.objectives.clone();
        objectives.sort_by_key(|objective| objective.tile.distance_squared(centre));
        let objectives: ArrayVec<Objective, OBJECTIVES> = objectives.into_iter().take(OBJECTIVES).collect();
        let distances: Vec<_> =
            objectives.iter().map(|objective| distances_to(objective.tile, &seen.regions)).collect();
        let speed = *rules.class(seen.friend(*question.deciders.first()?).identity.class).speed as f32;
        let force = |strength: f32, tile: Tile, goal: Option<Tile>| {
            let region = seen.regions.at(tile)?;
            let walks: ArrayVec<_, _> = distances.iter().map(|tiles| tiles[region] / speed).collect();
            let nearest = (0..walks.len()).min_by(|a, b| walks[*a].total_cmp(&walks[*b]));
            let bound_for = objectives.iter().position(|objective| Some(objective.tile) == goal).or(nearest)?;
            Some(Force { strength, walks, bound_for })
        };

        let mut groups: Vec<_> = command.active_groups().collect();
        groups.sort_by_key(|(id, group)| (*id != asker, group.centre.distance_squared(centre)));
        let own = groups.into_iter().filter_map(|(_, group)| {
            let standing = group.members.iter().filter(|member| seen.friend(**member).is_standing());
            force(standing.count() as f32, group.centre, group.assignment.task.place)
        });
        let own: ArrayVec<Force, FORCES> = own.take(FORCES).collect();

        let mut enemy = ArrayVec::<Force, FORCES>::new();
        let met = knowledge.threats().iter().map(|threat| {
            (threat.confidence * strength(true, f32::from(seen.contact(threat.id).health) / 100.0), threat.tile)
        });
        let unmet = own.iter().map(|force| force.strength).sum::<f32>()
            - met.clone().map(|(strength, _)| strength).sum::<f32>();
        let base = seen.mission.bases[seen.side.enemy()?].filter(|_| unmet > 0.0);
        for new in met.filter_map(|(strength, tile)| force(strength, tile, None)) {
            match enemy.iter_mut().find(|known| known.bound_for == new.bound_for) {
                Some(known) => known.strength += new.strength,
                None => drop(enemy.try_push(new)),
            }
        }
        base.and_then(|base| force(unmet, base, None)).into_iter().for_each(|force| drop(enemy.try_push(force)));

        let sign =
            |objective: &Objective| objective.holder.map_or(0.0, |holder| if holder == seen.side { 1.0 } else { -1.0 });
        let holders = objectives.iter().map(sign).collect();
        let dug_in = 100.0 / (100.0 - rules.combat.solid_cover.min(90) as f32);
        let horizon = question.ticks.max(1) as f32 / TICKS_PER_SECOND as f32;
        (!own.is_empty()).then_some(Self { objectives, holders, forces: [own, enemy], dug_in, horizon, lines: 0 })
    }

    /// A plan for each objective, valued against the enemy's best reply, and the work that it took.
    pub fn plans(mut self, regions: &Regions) -> (Vec<Plan>, u32) {
        let plies = 2 * self.forces.iter().map(ArrayVec::len).max().unwrap_or(1);
        let values = minimax::search(&mut self, plies).values;
        let plan =
            |(objective, value): (&Objective, f32)| Plan { task: Task::new(Task::MOVE).at(objective.tile), value };
        let work = WORK_PER_LINE * self.lines + (self.objectives.len() * regions.all().len()) as u32;
        (self.objectives.iter().zip(values).map(plan).collect(), work)
    }

    /// What comes of one objective. Strengths are positive for the side's own, and negative for the enemy's.
    fn contest(&self, mut holder: f32, arrivals: &mut [(f32, f32)]) -> f32 {
        arrivals.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut garrison, mut since, mut held) = (0.0f32, 0.0, 0.0);
        for wave in arrivals.chunk_by(|a, b| a.1 * b.1 > 0.0 && b.0 - a.0 < TOGETHER) {
            let (time, strength) =
                (wave[wave.len() - 1].0.min(self.horizon), wave.iter().map(|(_, strength)| strength).sum::<f32>());
            held += holder * (time - since);
            garrison = if garrison * strength >= 0.0 || time == self.horizon {
                garrison + strength
            } else {
                let edge = if time - since > TOGETHER || since < TOGETHER { self.dug_in } else { 1.0 };
                let margin = edge * garrison * garrison - strength * strength;
                if margin > 0.0 {
                    (margin / edge).sqrt().copysign(garrison)
                } else {
                    (-margin).sqrt().copysign(strength)
                }
            };
            (holder, since) = (if garrison == 0.0 { holder } else { garrison.signum() }, time);
        }
        (held + holder * (self.horizon - since)) / self.horizon + WORTH_OF_A_SOLDIER * garrison
    }
}

impl Game for Strategy {
    fn breadth(&self, ply: usize) -> usize {
        if ply / 2 < self.forces[ply % 2].len() { self.objectives.len() } else { 1 }
    }

    fn value(&mut self, line: &[usize]) -> f32 {
        self.lines += 1;
        let outcome = |objective: usize| {
            let mut arrivals = ArrayVec::<(f32, f32), { 2 * FORCES }>::new();
            for (turn, (forces, sign)) in self.forces.iter().zip([1.0, -1.0]).enumerate() {
                let sent = forces
                    .iter()
                    .enumerate()
                    .filter(|(index, force)| *line.get(2 * index + turn).unwrap_or(&force.bound_for) == objective);
                arrivals.extend(sent.map(|(_, force)| (force.walks[objective], sign * force.strength)));
            }
            self.contest(self.holders[objective], &mut arrivals)
        };
        (0..self.objectives.len()).map(outcome).sum()
    }

    fn is_spent(&self) -> bool {
        self.lines > BUDGET
    }
}

/// The tiles to walk from each region to a place.
fn distances_to(goal: Tile, regions: &Regions) -> Vec<f32> {
    let mut distances = vec![f32::INFINITY; regions.all().len()];
    // Floats that are not negative are in the same order as their bits.
    let mut open: BinaryHeap<_> = regions.at(goal).map(|region| Reverse((0, region))).into_iter().collect();
    while let Some(Reverse((bits, region))) = open.pop() {
        if distances[region].is_infinite() {
            distances[region] = f32::from_bits(bits);
            let onward = regions.portals(region).iter().filter(|portal| distances[portal.to].is_infinite());
            open.extend(onward.map(|portal| Reverse(((distances[region] + portal.length).to_bits(), portal.to))));
        }
    }
    distances
}
