//! Evasion: spoiling a shooter's aim without giving ground.
//!
//! A bullet is aimed at where its target will be, so one who keeps turning back across the line of fire is not there.
//! This is the step for someone who holds their ground. The action `zigzag_to` does the same on the run.

use crate::grid::{Direction, Tile};
use crate::sim::{Observation, Soldier};

/// The next step of weaving: across the line of fire, and then back. A bullet that leads one step meets the other.
pub fn weaving_step(
    soldier: &Soldier,
    shooter: Tile,
    seen: &Observation,
    is_free: impl Fn(Tile) -> bool,
) -> Option<Direction> {
    let (here, line) = (soldier.tile(), soldier.tile().bearing(shooter).direction());
    let back = soldier.legs.stride.map(|stride| stride.direction.turned(4));
    // Straight steps are shorter, so the turns come sooner.
    let across = if line.is_diagonal() { [3, -3, 1, -1] } else { [2, -2, 3, -3] }.map(|eighths| line.turned(eighths));
    let is_open = |way: &Direction| {
        let next = here.step(*way);
        seen.map.costs().step_cost(here, *way).is_some() && seen.map.is_standing_room(next) && is_free(next)
    };
    back.into_iter().chain(across).find(is_open)
}
