//! Reloading, aiming and firing.

use rand::RngExt;

use super::Step;
use crate::grid::{Point, Tile};
use crate::sim::rules::Weapon;
use crate::sim::state::{Intent, Round};
use crate::sim::{Aim, Arms, ContactId, Event, Hands, Percept, Side, SoldierId, Tick, Who};

/// How far off the target a soldier may face and still aim, in 256ths of a turn.
const AIM_TOLERANCE: u32 = 10;

impl Step<'_> {
    pub(super) fn work_hands(&mut self) {
        for id in self.soldiers.ids() {
            let Arms { hands, reloading, .. } = self.soldiers.arms[id.index()];
            if hands == Hands::Idle && reloading == 0 || !self.soldiers.health[id.index()].is_standing() {
                continue;
            }
            if reloading > 0 && !matches!(hands, Hands::Use(..) | Hands::Interact(_)) {
                self.continue_reload(id);
                continue;
            }
            match hands {
                Hands::Idle | Hands::Duck => {}
                Hands::Attack(target) => self.attack(id, target),
                Hands::Suppress(at) => self.suppress(id, at),
                Hands::Use(kind, at) if self.wind_up(id) => self.use_gear(id, kind, at),
                Hands::Interact(at) if self.wind_up(id) => self.interact(id, at),
                Hands::Use(..) | Hands::Interact(_) => {}
            }
        }
    }

    /// How long a soldier needs before `hands` takes effect.
    pub(super) fn windup(&mut self, id: SoldierId, hands: Hands) -> Tick {
        let class = self.class(id);
        match hands {
            Hands::Attack(_) | Hands::Suppress(_) => class.weapon.as_ref().map_or(0, |weapon| weapon.aim.ticks()),
            Hands::Use(kind, _) => class.gear(kind).map_or(0, |gear| gear.windup.ticks()),
            Hands::Interact(at) => self.interaction_time(id, at),
            Hands::Idle | Hands::Duck => 0,
        }
    }

    pub(super) fn start_reload(&mut self, id: SoldierId) {
        let time = self.class(id).weapon.as_ref().map_or(0, |weapon| weapon.reload.ticks().max(1));
        let arms = self.soldiers.get(id).arms;
        if arms.reloading == 0 {
            arms.reloading = time;
        }
    }

    fn continue_reload(&mut self, id: SoldierId) {
        let magazine = self.class(id).weapon.as_ref().map_or(0, |weapon| weapon.magazine);
        let arms = self.soldiers.get(id).arms;
        arms.reloading -= 1;
        if arms.reloading == 0 {
            arms.rounds = magazine;
        }
    }

    /// Spends a tick on aiming or working, if the soldier can. Returns whether it is done.
    fn wind_up(&mut self, id: SoldierId) -> bool {
        let focus = self.focus(id);
        let soldier = self.soldiers.get(id);
        let hands = soldier.arms.hands;
        let is_hindered = match hands {
            Hands::Attack(_) | Hands::Suppress(_) => soldier.nerve.ducked || soldier.legs.is_sprinting(),
            Hands::Use(_, at) => soldier.nerve.ducked && soldier.body.tile.steps(at) > 1,
            _ => false,
        };
        if is_hindered {
            self.soldiers.get(id).arms.windup = self.windup(id, hands);
            return false;
        }
        if focus.is_some_and(|bearing| soldier.body.facing.gap(bearing) > AIM_TOLERANCE) {
            return false;
        }
        soldier.arms.windup = soldier.arms.windup.saturating_sub(1);
        soldier.arms.windup == 0
    }

    fn is_ready_to_fire(&mut self, id: SoldierId, weapon: &Weapon) -> bool {
        self.wind_up(id)
            && !self.soldiers.arms[id.index()].fired_within(weapon.cycle.ticks().saturating_sub(1), self.now)
    }

    fn attack(&mut self, id: SoldierId, contact: ContactId) {
        let Some(weapon) = &self.class(id).weapon else { return };
        let side = self.identity(id).side;
        let target = self.state.intel[side].contacts[contact.index()];
        if !self.soldiers.health[target.index()].is_standing()
            || self.soldiers.traces[target.index()][side].watcher.is_none()
        {
            return self.soldiers.get(id).arms.hands = Hands::Idle;
        }
        if !self.is_ready_to_fire(id, weapon) {
            return;
        }
        let (body, ducked) = (self.soldiers.body[target.index()], self.soldiers.nerve[target.index()].ducked);
        let shooter = self.soldiers.get(id);
        let from = shooter.body.tile;
        let aim =
            Aim { weapon, from, moving: shooter.body.is_moving(), nerve: Some(shooter.nerve), at: body.tile, ducked };
        let Some(chance) = aim.chance(&self.state.map, self.rules) else { return shooter.arms.hands = Hands::Idle };
        let flight = weapon.flight(from.range(body.tile));
        let to = body.position + shooter.arms.lead.unwrap_or(body.velocity) * flight as i32;
        let intent = if self.scratch.is_imagined {
            Intent::Expected { target, chance }
        } else {
            Intent::Aimed { target, on_target: self.state.dice.random_range(0..100u32) < chance }
        };
        let round = self.fire(id, weapon, to, flight, intent);
        self.scratch.events.push(Event::Shot { side, unit: id, id: round, target, chance: f64::from(chance) / 100.0 });
    }

    fn suppress(&mut self, id: SoldierId, at: Tile) {
        let Some(weapon) = self.class(id).weapon.as_ref().filter(|weapon| self.is_ready_to_fire(id, weapon)) else {
            return;
        };
        let shooter = self.soldiers.get(id);
        let (side, from) = (shooter.identity.side, shooter.body.tile);
        if from == at
            || !from.within(at, weapon.reach)
            || !self.state.intel[side].seen.map.fire().line_is_clear(from, at)
        {
            return shooter.arms.hands = Hands::Idle;
        }
        let round = self.fire(id, weapon, at.into(), weapon.flight(from.range(at)), Intent::Blind);
        self.scratch.events.push(Event::Suppress { side, unit: id, id: round, at });
    }

    /// Sends a round on its way, and returns its id.
    fn fire(&mut self, id: SoldierId, weapon: &Weapon, to: Point, flight: Tick, intent: Intent) -> u32 {
        let shooter = self.soldiers.get(id);
        let (class, from, position) = (shooter.identity.class, shooter.body.tile, shooter.body.position);
        shooter.arms.fired_at = Some(self.now);
        shooter.arms.rounds = shooter.arms.rounds.saturating_sub(1);
        if shooter.arms.rounds == 0 && weapon.magazine > 0 {
            self.start_reload(id);
        }
        let round = self.state.rounds_fired;
        self.state.rounds_fired += 1;
        self.state.rounds.push(Round {
            id: round,
            shooter: id,
            class,
            from,
            to,
            arrives_at: self.now + flight,
            intent,
        });
        self.state.last_clash = Some(self.now);
        self.make_noise(id, weapon.noise, true);

        let victim = match intent {
            Intent::Aimed { target, .. } | Intent::Expected { target, .. } => Some(target),
            Intent::Blind => self.state.occupant(to.tile()),
        };
        for side in Side::ALL {
            let perceived = match self.in_view(side, id) {
                Some(who) => Some((who, position)),
                None => victim
                    .filter(|victim| self.identity(*victim).side == side && self.state.intel[side].seen.alarm)
                    .map(|victim| {
                        let contact = self.place_sound(side, id, victim);
                        (Who::Contact(contact), self.state.intel[side].seen.contact(contact).position)
                    }),
            };
            if let Some((by, from)) = perceived {
                self.perceive(side, Percept::Fired { by, from, to, kind: weapon.kind, flight });
            }
        }
        round
    }
}
