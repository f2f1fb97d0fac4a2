//! Shooting, throwing and working.

use crate::ai::knowledge::Predictor;
use crate::ai::script::registry::declare_actions;
use crate::ai::script::{Context, Status};
use crate::grid::Tile;
use crate::sim::rules::GearKind;
use crate::sim::{Command, ContactId, Order, Refusal};

impl Context<'_> {
    /// Keeps the hands on an order for as long as it is legal.
    fn keep_doing(&mut self, order: Order) -> Option<Status> {
        if let Err(why) = order.check(self.soldier()?, self.seen, self.rules) {
            return Some(self.refused(why));
        }
        self.outbox.claims.hands = Some((self.outbox.actor, order));
        Some(Status::Running)
    }

    /// The same, for an order that comes to an end.
    fn see_through(&mut self, order: Order) -> Option<Status> {
        let tidings = self.unit()?.tidings;
        match self.began {
            Some(_) if tidings.finished => Some(Status::Success),
            Some(_) if tidings.refused => Some(Status::Failure),
            _ => self.keep_doing(order),
        }
    }

    /// Gives an order that takes no hands, if it is legal.
    pub(super) fn issue(&mut self, order: Order) -> Option<Status> {
        let soldier = self.seen.friend(self.member_of(self.me)?);
        if let Err(why) = order.check(soldier, self.seen, self.rules) {
            return Some(self.refused(why));
        }
        self.outbox.commands.push(Command::Order(soldier.identity.member, order));
        Some(Status::Success)
    }
}

declare_actions! { ACTIONS for UNITS:
    /// Aims and fires at a contact. Succeeds when they fall, and fails without a shot. Bullets are led by the given
    /// predictor, or else by the one that skill allows.
    Tracking fn fire(cx, target: ContactId, lead: Option<Predictor>) {
        let contact = cx.seen.contact(target);
        if !contact.is_standing() {
            return Some(Status::of(cx.began.is_some()));
        }
        if !cx.knowledge.is_visible(contact, cx.now()) {
            return Some(cx.refused(Refusal::NotInSight));
        }
        cx.unit()?.predictor = lead.unwrap_or(cx.aptitude.traits.predictor);
        cx.keep_doing(Order::Attack(target))?
    }

    /// Keeps firing at a place, seen or not, to pin whoever is there. Fails without a line of fire.
    Tracking fn suppress(cx, place: Tile) { cx.keep_doing(Order::Suppress(place))? }

    /// Stands still and throws, places or uses gear. A soldier as the place is followed. Fails if the place is out of
    /// range or out of line.
    Committed fn _use(cx, gear: GearKind, place: Tile) { cx.see_through(Order::Use(gear, place))? }

    /// Works the door, the charge or the civilian on or next to one's own tile.
    Committed fn interact(cx, place: Tile) { cx.see_through(Order::Interact(place))? }

    /// Keeps down behind cover: safe from the front, and unable to fire.
    Endless fn duck(cx) { cx.keep_doing(Order::Duck)? }

    /// Starts to reload. Fails if the magazine is full.
    Instant fn reload(cx) { if cx.soldier()?.arms.reloading > 0 { Status::Success } else { cx.issue(Order::Reload)? } }

    /// For a civilian: tells someone nearby where their enemies were last seen. A guard who suspects nothing then goes for the radio.
    Instant fn tell(cx, listener: ContactId) { cx.issue(Order::Tell(listener))? }
}
