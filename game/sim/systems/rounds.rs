//! Rounds arriving: hits and near misses.

use rand::RngExt;

use super::Step;
use crate::grid::SUBTILES;
use crate::sim::state::{Intent, Round};
use crate::sim::{Event, protection};

/// A round on target lands if its victim is this near to where the shooter expected.
const BODY_RADIUS: u32 = SUBTILES as u32 * 6 / 10;

impl Step<'_> {
    pub(super) fn land_rounds(&mut self) {
        let mut rounds = std::mem::take(&mut self.state.rounds);
        let now = self.now;
        rounds.extract_if(.., |round| round.arrives_at <= now).for_each(|round| self.land(round));
        self.state.rounds = rounds;
    }

    fn land(&mut self, round: Round) {
        let Some(weapon) = &self.rules.class(round.class).weapon else { return };
        let shooter_side = self.identity(round.shooter).side;
        let mut impact = round.to.tile();
        match round.intent {
            Intent::Aimed { target, .. } | Intent::Expected { target, .. } => {
                let share = match round.intent {
                    Intent::Expected { chance, .. } => chance,
                    intent => 100 * u32::from(intent == Intent::Aimed { target, on_target: true }),
                };
                let body = *self.soldiers.get(target).body;
                let is_there = (body.position - round.to).length() <= BODY_RADIUS;
                if is_there {
                    impact = body.tile;
                }
                // A door may have shut, or the target may have rounded a corner, since the round left.
                if share > 0 && is_there && self.state.map.fire().line_is_clear(round.from, impact) {
                    let damage = self.damage_taken(target, (weapon.damage * share + 50) / 100);
                    self.scratch.events.push(Event::Hit { shot: round.id, unit: round.shooter, target, damage });
                    self.wound(target, damage, round.shooter);
                }
            }
            Intent::Blind if !self.state.map.fire().line_is_clear(round.from, impact) => return,
            Intent::Blind => {
                if let Some(target) =
                    self.state.occupant(impact).filter(|target| self.identity(*target).side != shooter_side)
                {
                    let ducked = self.soldiers.get(target).nerve.ducked;
                    let exposure = 100 - protection(impact, ducked, round.from, &self.state.map, self.rules);
                    if self.state.dice.random_range(0..10_000u32) < self.rules.combat.blind_chance * exposure {
                        let damage = self.damage_taken(target, weapon.damage);
                        self.scratch.events.push(Event::Wound { unit: round.shooter, target, damage });
                        self.wound(target, damage, round.shooter);
                    }
                }
            }
        }
        for tile in impact.neighbours().chain([impact]) {
            if let Some(id) = self.state.occupant(tile).filter(|id| self.identity(*id).side != shooter_side) {
                let share = if tile == impact { 100 } else { self.rules.suppression.splash };
                self.frighten(id, weapon.suppression * share / 10, round.from);
            }
        }
    }
}
