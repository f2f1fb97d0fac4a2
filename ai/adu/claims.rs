//! From a soldier's actions to orders.
//!
//! An action that takes time gives no order. At each think it claims the legs, the hands or the eyes afresh, and a
//! later claim replaces an earlier one. Afterwards the claims are compared with what the soldier is already doing, and
//! only the differences are ordered. What nothing claims any more is stopped, so an action needs no code to be halted.

use super::Adu;
use super::decider::Workings;
use crate::ai::brain::{Cause, NodeId};
use crate::ai::script::Word;
use crate::ai::{Blunder, Brain};
use crate::grid::{Angle, Tile};
use crate::sim::{Command, Course, Hands, Member, Order, Soldier, Tick};

/// What the running actions want of a soldier, each with the action that wants it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claims {
    /// The order for the next leg, and where the whole walk ends.
    pub legs: Option<(NodeId, Order, Tile)>,
    pub hands: Option<(NodeId, Order)>,
    pub eyes: Option<(NodeId, Angle)>,
    pub blunder: Option<(NodeId, Word)>,
}

impl Claims {
    /// Drops what an action claimed earlier in the think in which it is halted.
    pub fn withdraw(&mut self, node: NodeId) {
        self.legs.take_if(|(actor, ..)| *actor == node);
        self.hands.take_if(|(actor, _)| *actor == node);
        self.eyes.take_if(|(actor, _)| *actor == node);
        self.blunder.take_if(|(actor, _)| *actor == node);
    }
}

impl Workings {
    /// Notes the start or the end of a soldier's blunder. Its cause is the last change of state that led to it.
    pub fn settle_blunder(&mut self, member: Member, brain: &Brain, now: Tick) {
        let blunder = self.outbox.claims.blunder.map(|(_, kind)| kind);
        if std::mem::replace(&mut self.command.unit_mut(member).blunder, blunder) == blunder {
            return;
        }
        self.command.blunders.end(member, now);
        if let Some(kind) = blunder.and_then(|word| self.doctrine.blunder_called(word)) {
            let reasons = self.outbox.reasons.iter().rev().take_while(|reason| reason.adu == Adu::Unit(member));
            let cause = reasons.clone().find(|reason| matches!(reason.cause, Cause::Transition(..))).or(reasons.last());
            let unexplained = || if self.is_hushed { "" } else { "its brain always does" }.to_owned();
            let why = cause.map_or_else(unexplained, |reason| reason.why(brain, &self.rules));
            self.command.blunders.begin(Blunder { kind: kind.name.clone(), member, why, from: now, until: None });
        }
    }

    /// Turns what a soldier's actions have claimed into the orders that change something.
    pub fn settle_claims(&mut self, soldier: &Soldier) {
        let Claims { legs, hands, eyes, .. } = std::mem::take(&mut self.outbox.claims);
        let member = soldier.identity.member;
        let unit = self.command.unit_mut(member);
        let (drove_legs, drove_hands) = std::mem::replace(&mut unit.drives, (legs.is_some(), hands.is_some()));
        // Work is done standing still, so walking on would only break it off again.
        let legs = legs.filter(|_| !matches!(hands, Some((_, Order::Use(..) | Order::Interact(_)))));
        unit.destination = legs.as_ref().map(|(.., destination)| *destination);

        let (course, pace) = (soldier.legs.course, soldier.legs.pace);
        let legs = match legs {
            Some((_, Order::Move(to, wanted), _)) if (course, pace) == (Course::To(to), wanted) => None,
            Some((_, order, _)) => Some(order),
            None => (drove_legs && course != Course::Stay).then_some(Order::Halt),
        };
        let hands = match (hands, soldier.arms.hands) {
            (Some((_, order)), doing) => (hands_for(&order) != Some(doing)).then_some(order),
            (None, doing) => (drove_hands && doing != Hands::Idle).then_some(Order::CeaseFire),
        };
        // A move forgets where to look, so the look comes after it.
        let forgets = matches!(legs, Some(Order::Move(..) | Order::Steer(..)));
        let eyes = eyes
            .filter(|(_, angle)| forgets || soldier.legs.watch.is_none_or(|watch| watch.gap(*angle) > 3))
            .map(|(_, angle)| Order::Face(angle));

        if hands.is_some() {
            let rate =
                self.rules.class(soldier.identity.class).weapon.as_ref().map_or(0.0, |weapon| weapon.damage_rate());
            if let Hands::Attack(old) = soldier.arms.hands {
                self.command.count_fire(old, -rate);
            }
            if let Some(Order::Attack(new)) = hands {
                self.command.count_fire(new, rate);
            }
        }
        self.outbox
            .commands
            .extend([legs, hands, eyes].into_iter().flatten().map(|order| Command::Order(member, order)));
        self.command.stake_claim(soldier);
    }
}

fn hands_for(order: &Order) -> Option<Hands> {
    Some(match *order {
        Order::Attack(target) => Hands::Attack(target),
        Order::Suppress(at) => Hands::Suppress(at),
        Order::Use(kind, at) => Hands::Use(kind, at),
        Order::Interact(at) => Hands::Interact(at),
        Order::Duck => Hands::Duck,
        _ => return None,
    })
}
