//! Throwing, building and healing, and what lobs do when they go off.

use super::Step;
use super::sight::SWEEP_INTERVAL;
use crate::grid::Tile;
use crate::sim::rules::{Gear, GearKind};
use crate::sim::state::Thrown;
use crate::sim::{Beacon, Cloud, Event, FULL_NERVE, Hands, Lob, Order, PerSide, Percept, Refusal, Side, SoldierId};

impl Step<'_> {
    pub(super) fn use_gear(&mut self, id: SoldierId, kind: GearKind, at: Tile) {
        self.soldiers.get(id).arms.hands = Hands::Idle;
        let user = self.soldiers.get(id).soldier();
        let Some(gear) = self.class(id).gear(kind) else { return };
        let side = user.identity.side;
        // Things may have changed during the wind-up.
        let still_legal = Order::Use(kind, at).check(&user, &self.state.intel[side].seen, self.rules);
        let result = still_legal.and_then(|()| match kind {
            GearKind::Medkit => self.treat(id, gear, at),
            GearKind::Barricade if self.state.occupant(at).is_some() => Err(Refusal::NoRoom),
            GearKind::Barricade => {
                self.change_terrain(at, gear.built, Some(side));
                Ok(())
            }
            GearKind::Grenade | GearKind::Smoke | GearKind::Beacon | GearKind::Breach => {
                self.lob(id, gear, at);
                Ok(())
            }
        });
        match result {
            Ok(()) => {
                self.soldiers.get(id).arms.kit[kind as usize] -= 1;
                self.scratch.events.push(Event::Use { side, unit: id, gear: kind, at });
                self.perceive(side, Percept::Finished(user.identity.member));
            }
            Err(why) => self.refuse(id, why),
        }
    }

    fn treat(&mut self, medic: SoldierId, gear: &Gear, at: Tile) -> Result<(), Refusal> {
        let side = self.identity(medic).side;
        let intel = &self.state.intel[side];
        let patient = intel.seen.patient_at(at, self.rules).ok_or(Refusal::NothingThere)?;
        let patient = intel.members[patient.identity.member.index()];
        if self.heal(patient, gear.amount, medic) { Ok(()) } else { Err(Refusal::NoRoom) }
    }

    fn lob(&mut self, id: SoldierId, gear: &Gear, at: Tile) {
        let from = self.soldiers.get(id).body.tile;
        // A wall or a door that the thrower did not know of stops it short.
        let walls = self.state.map.fire();
        let to = if walls.line_is_clear(from, at) {
            at
        } else {
            from.line_to(at).take_while(|tile| !walls.blocks(*tile)).last().unwrap_or(from)
        };
        let lands_at = self.now + gear.flight(from.range(to));
        let bursts_at = (lands_at + gear.fuse.ticks()).max(self.now + 1);
        let lob = Lob {
            kind: gear.kind,
            from: Some(from),
            to,
            radius: gear.radius,
            thrown_at: self.now,
            lands_at,
            bursts_at,
        };
        self.state.thrown.push(Thrown { lob, thrower: id, noticed: PerSide::default() });
    }

    /// Lets each side notice the lobs that are its own, that it saw thrown, or that land in its sight or at its feet.
    pub(super) fn notice_lobs(&mut self) {
        for index in 0..self.state.thrown.len() {
            let Thrown { lob, thrower, noticed } = self.state.thrown[index];
            for side in Side::ALL.into_iter().filter(|side| !noticed[*side]) {
                // To see the thrower some time later is not to have seen the throw.
                let is_fresh = self.now < lob.thrown_at + SWEEP_INTERVAL || self.identity(thrower).side == side;
                let from = lob.from.filter(|_| is_fresh && self.in_view(side, thrower).is_some());
                let is_underfoot = self.scratch.eyes[side].near(lob.to, lob.radius.min(2)).next().is_some();
                if from.is_some() || is_underfoot || self.side_sees(side, lob.to) {
                    self.state.thrown[index].noticed[side] = true;
                    self.state.intel[side].seen.lobs.push(Lob { from, ..lob });
                    self.perceive(side, Percept::Lobbed(lob.kind, lob.to));
                }
            }
        }
    }

    pub(super) fn burst_lobs(&mut self) {
        while let Some(index) = self.state.thrown.iter().position(|thrown| thrown.lob.bursts_at <= self.now) {
            let Thrown { lob, thrower, .. } = self.state.thrown.remove(index);
            let Some(gear) = self.class(thrower).gear(lob.kind) else { continue };
            let (side, until) = (self.identity(thrower).side, self.now + gear.lasts.ticks());
            match lob.kind {
                GearKind::Smoke => self.add_cloud(Cloud { centre: lob.to, radius: gear.radius, until }, side),
                GearKind::Beacon => {
                    self.state.intel[side].seen.beacons.push(Beacon { tile: lob.to, radius: gear.radius, until })
                }
                _ => self.blast(lob.to, gear, thrower),
            }
        }
        for intel in &mut self.state.intel.0 {
            intel.seen.lobs.retain(|lob| lob.bursts_at > self.now);
            intel.seen.beacons.retain(|beacon| beacon.until > self.now);
        }
    }

    fn blast(&mut self, centre: Tile, gear: &Gear, thrower: SoldierId) {
        self.scratch.events.push(Event::Blast { at: centre, radius: gear.radius });
        self.state.last_clash = Some(self.now);
        for tile in centre.disc(gear.radius) {
            let Some(id) = self.state.occupant(tile).filter(|_| self.state.map.fire().line_is_clear(centre, tile))
            else {
                continue;
            };
            let damage = self.damage_taken(id, gear.damage(centre.range(tile)));
            self.scratch.events.push(Event::Wound { unit: thrower, target: id, damage });
            self.frighten(id, FULL_NERVE / 2, centre);
            self.wound(id, damage, thrower);
        }
        let size = self.state.map.size();
        for tile in centre.disc(gear.radius.min(1)).filter(|tile| size.contains(*tile)) {
            let terrain = self.rules.terrain(self.state.terrain(tile));
            if let Some(broken) = terrain.broken.filter(|_| gear.power >= terrain.strength.max(1)) {
                self.change_terrain(tile, broken, None);
            }
        }
        for side in Side::ALL {
            if let Some(listener) = self.listener(side, centre, self.rules.noise.blast) {
                self.perceive(side, Percept::Blast(centre, gear.radius));
                self.startle(listener);
            }
        }
    }
}
