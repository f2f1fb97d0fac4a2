//! What really happened in the last tick. For a trigger every soldier is a friend, numbered as in the log.

use crate::ai::script::Context;
use crate::ai::script::registry::declare_senses;
use crate::sim::{Event, Member, Side, SoldierId};

impl Context<'_> {
    fn happened(&mut self, matches: impl Fn(&Event) -> Option<SoldierId>) -> Option<Member> {
        self.spend(self.events.len() as u32 / 16);
        self.events.iter().find_map(matches).map(|id| Member(id.0))
    }
}

declare_senses! { SENSES for REFEREES:
    /// The soldier with a number: blue's count up from 0 in the level's order, then red's, then the civilians.
    fn soldier(cx, number: f32) -> Member {
        cx.seen.squad.get(number as usize).filter(|_| number >= 0.0)?.identity.member
    }

    /// How many of a side stand.
    fn head_count(cx, side: Side) -> f32 {
        cx.seen.standing().filter(|soldier| soldier.identity.side == side).count() as f32
    }

    /// Who has just brought a soldier down.
    fn felled_by(cx, who: Member) -> Member {
        cx.happened(
            |event| if let Event::Down { unit, by, .. } = event { (unit.0 == who.0).then_some(*by) } else { None },
        )?
    }

    /// Who has just hurt a soldier.
    fn hurt_by(cx, who: Member) -> Member {
        cx.happened(|event| match event {
            Event::Hit { unit, target, .. } | Event::Wound { unit, target, .. } => (target.0 == who.0).then_some(*unit),
            _ => None,
        })?
    }

    /// Who has just spoken to a civilian.
    fn spoken_to_by(cx, who: Member) -> Member {
        cx.happened(|event| {
            if let Event::Talk { unit, target, .. } = event { (target.0 == who.0).then_some(*unit) } else { None }
        })?
    }

    /// Whether a soldier has just been spotted by a side.
    fn spotted_by(cx, who: Member, side: Side) -> bool {
        cx.events
            .iter()
            .any(|event| matches!(event, Event::Spot { side: by, target, .. } if *by == side && target.0 == who.0))
    }

    /// Whether a soldier has just joined the battle.
    fn just_arrived(cx, who: Member) -> bool {
        cx.events.iter().any(|event| matches!(event, Event::Spawn { unit, .. } if unit.0 == who.0))
    }
}
