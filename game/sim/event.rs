//! What happens in a tick: [`Event`]s are the truth, for logs and the referee; [`Percept`]s are one side's share of it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::rules::{ClassId, GearKind, WeaponKind};
use super::{ContactId, Member, Outcome, Refusal, Sense, Side, SoldierId, Tick, Who};
use crate::grid::{Point, Tile};

/// Something that really happened. It serialises as a line of the match log.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
#[expect(missing_docs, reason = "the fields are those of the log, which `docs/commands.md` describes")]
pub enum Event {
    /// A soldier enters a tile.
    Move { side: Side, unit: SoldierId, to: Tile },
    /// A side gains a contact, or regains a lost one.
    Spot { side: Side, target: SoldierId, by: Option<SoldierId>, sense: Sense },
    /// A round leaves, meant to hit a soldier.
    Shot { side: Side, unit: SoldierId, id: u32, target: SoldierId, chance: f64 },
    /// A round leaves, meant for a tile.
    Suppress { side: Side, unit: SoldierId, id: u32, at: Tile },
    /// An aimed round strikes someone.
    Hit { shot: u32, unit: SoldierId, target: SoldierId, damage: u32 },
    /// A suppressing round or a blast hurts someone.
    Wound { unit: SoldierId, target: SoldierId, damage: u32 },
    /// A soldier falls.
    Down { side: Side, unit: SoldierId, by: SoldierId },
    /// A soldier is past help.
    Death { side: Side, unit: SoldierId },
    /// A medic gets a soldier back up.
    Revive { side: Side, unit: SoldierId, by: SoldierId },
    /// A soldier uses gear.
    Use { side: Side, unit: SoldierId, gear: GearKind, at: Tile },
    /// A grenade or a breaching charge goes off.
    Blast { at: Tile, radius: u32 },
    /// A soldier speaks.
    Say { side: Side, unit: SoldierId, line: Arc<str> },
    /// A soldier speaks to a civilian.
    Talk { side: Side, unit: SoldierId, target: SoldierId },
    /// A command is refused, or comes to nothing.
    Refused { side: Side, unit: Option<SoldierId>, why: Refusal },
    /// A soldier joins the battle. `was` is who they were before changing sides.
    Spawn { side: Side, unit: SoldierId, class: ClassId, at: Tile, was: Option<SoldierId> },
    /// Both sides are told something.
    News { what: News },
    /// The battle ends.
    End(Outcome),
}

/// What both sides are told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum News {
    /// After a lull, everyone's position is shown.
    Reveal,
    /// This side has raised its alarm.
    Alarm(Side),
    /// This side has taken the objective of this index.
    Captured(Side, usize),
    /// The charge has been set here.
    ChargeSet(Tile),
    /// A wave has arrived.
    Wave,
    /// A line from one of the level's triggers.
    Message(Arc<str>),
}

/// Something that a side perceived.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Percept {
    /// A contact is gained. `lapse` is how long it had been lost; none if it is new.
    Spotted {
        /// Who.
        contact: ContactId,
        /// For how long nothing was known of them.
        lapse: Option<Tick>,
    },
    /// An enemy in sight begins to aim at one of the side's soldiers.
    AimedAt(Member, ContactId),
    /// A round leaves.
    Fired {
        /// The shooter.
        by: Who,
        /// Where from: only roughly, if the shooter is not in sight.
        from: Point,
        /// Where it is going.
        to: Point,
        /// What kind of round.
        kind: WeaponKind,
        /// Ticks until it arrives.
        flight: Tick,
    },
    /// One of the side's soldiers comes under fire after a quiet spell.
    UnderFire(Member),
    /// One of the side's soldiers is pinned.
    Pinned(Member),
    /// Someone loses this much health.
    Hurt(Who, u32),
    /// Someone falls.
    Down(Who),
    /// One of the side's soldiers bleeds out.
    Died(Member),
    /// One of the side's soldiers is healed or revived.
    Healed(Member),
    /// A soldier joins the side.
    Joined(Member),
    /// A lob is noticed. It is in [`Observation::lobs`](super::Observation::lobs) until it goes off.
    Lobbed(GearKind, Tile),
    /// Something explodes here, with this radius.
    Blast(Tile, u32),
    /// Someone speaks: a friend, a contact in sight, or an unseen voice.
    Said(Option<Who>, Arc<str>),
    /// Someone speaks to one of the side's civilians.
    Addressed(Member, ContactId),
    /// A soldier reaches the end of their route.
    Arrived(Member),
    /// A soldier has finished using gear or interacting.
    Finished(Member),
    /// A command is refused, or comes to nothing.
    Refused(Option<Member>, Refusal),
    /// An announcement.
    News(News),
}
