//! Checks each command against what its side knows, and turns it into an intention.

use std::sync::Arc;

use super::Step;
use crate::grid::Angle;
use crate::sim::rules::ClassId;
use crate::sim::{
    Command, Course, Ending, Event, Hands, MAX_SOLDIERS, Order, Pace, PerSide, Percept, Placement, Refusal, Side,
    SoldierId, Who,
};

impl Step<'_> {
    pub(super) fn take_commands(&mut self, commands: PerSide<&[Command]>) {
        let mut surrendered = PerSide::<bool>::default();
        for side in Side::ALL {
            for command in commands[side] {
                let intel = &self.state.intel[side];
                let soldier = if let Command::Order(member, _) = command {
                    intel.members.get(member.index()).copied()
                } else {
                    None
                };
                let verdict = command.check(&intel.seen, self.rules).and_then(|()| match (command, soldier) {
                    (Command::Order(_, order), Some(id)) => {
                        self.obey(id, order);
                        Ok(())
                    }
                    (Command::Buy(class), _) => self.buy(side, *class),
                    _ => {
                        surrendered[side] = true;
                        Ok(())
                    }
                });
                match (verdict, soldier) {
                    (Ok(()), _) => {}
                    (Err(why), Some(id)) => self.refuse(id, why),
                    (Err(why), None) => {
                        self.perceive(side, Percept::Refused(None, why));
                        self.scratch.events.push(Event::Refused { side, unit: None, why });
                    }
                }
            }
        }
        if surrendered.0.contains(&true) {
            self.end(Side::FIGHTING.into_iter().find(|side| !surrendered[*side]), Ending::Surrender);
        }
    }

    fn obey(&mut self, id: SoldierId, order: &Order) {
        // A side that has not raised its alarm may not know that this guard has fallen.
        if !self.soldiers.get(id).health.is_standing() {
            return;
        }
        match *order {
            Order::Move(to, pace) => self.set_course(id, Course::To(to), pace),
            Order::Step(way, pace) => self.set_course(id, Course::Step(way), pace),
            Order::Steer(way, pace) => self.set_course(id, Course::Along(way), pace),
            Order::Halt => self.soldiers.get(id).legs.course = Course::Stay,
            Order::Face(angle) => self.soldiers.get(id).legs.watch = Some(angle),
            Order::Attack(target) => self.set_hands(id, Hands::Attack(target)),
            Order::Lead(velocity) => self.soldiers.get(id).arms.lead = Some(velocity),
            Order::Suppress(at) => self.set_hands(id, Hands::Suppress(at)),
            Order::Use(kind, at) => self.set_hands(id, Hands::Use(kind, at)),
            Order::Interact(at) => self.set_hands(id, Hands::Interact(at)),
            Order::Reload => self.start_reload(id),
            Order::Duck => self.set_hands(id, Hands::Duck),
            Order::CeaseFire => self.set_hands(id, Hands::Idle),
            Order::Say(ref line) => self.say(id, line),
            Order::Tell(listener) => self.tell(id, listener),
        }
    }

    fn set_course(&mut self, id: SoldierId, course: Course, pace: Pace) {
        let soldier = self.soldiers.get(id);
        if soldier.legs.course != course {
            soldier.path.tiles.clear();
            soldier.path.detours = 0;
            soldier.legs.waited = 0;
        }
        (soldier.legs.course, soldier.legs.pace, soldier.legs.watch) = (course, pace, None);
        if matches!(soldier.arms.hands, Hands::Use(..) | Hands::Interact(_) | Hands::Duck) {
            soldier.arms.hands = Hands::Idle;
        }
    }

    fn set_hands(&mut self, id: SoldierId, hands: Hands) {
        if self.soldiers.get(id).arms.hands == hands {
            return;
        }
        let windup = self.windup(id, hands);
        let soldier = self.soldiers.get(id);
        (soldier.arms.hands, soldier.arms.windup, soldier.arms.lead) = (hands, windup, None);
        if matches!(hands, Hands::Use(..) | Hands::Interact(_)) {
            soldier.legs.course = Course::Stay;
        }
    }

    pub fn say(&mut self, id: SoldierId, line: &Arc<str>) {
        let speaker = self.soldiers.get(id).soldier();
        self.scratch.events.push(Event::Say { side: speaker.identity.side, unit: id, line: line.clone() });
        for side in Side::ALL {
            let who = self.in_view(side, id);
            if matches!(who, Some(Who::Friend(_)))
                || self.listener(side, speaker.tile(), self.rules.noise.earshot).is_some()
            {
                self.perceive(side, Percept::Said(who, line.clone()));
            }
        }
    }

    fn buy(&mut self, side: Side, class: ClassId) -> Result<(), Refusal> {
        let ordered = self.state.arrivals.iter().filter(|(arrival, _)| arrival.side == side).count() as u32;
        let is_battle_full = self.soldiers.ids().count() + self.state.arrivals.len() >= MAX_SOLDIERS;
        if is_battle_full || self.scratch.standing[side] + ordered >= self.state.mission.squad_limit {
            return Err(Refusal::SquadFull);
        }
        let tile = self.state.mission.bases[side].ok_or(Refusal::NotForSale)?;
        let facing: Angle = tile.bearing(self.state.map.size().centre());
        self.state.intel[side].seen.supply -= self.rules.class(class).price;
        self.state.arrivals.push((Placement { side, class, tile, facing, health: 100 }, None));
        Ok(())
    }
}
