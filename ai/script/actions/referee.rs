//! What a level's triggers, and the director, can do to the real world.

use crate::ai::adu::Ruling;
use crate::ai::script::argument::Line;
use crate::ai::script::registry::declare_actions;
use crate::ai::script::{Context, Status, Word};
use crate::grid::Tile;
use crate::sim::rules::ClassId;
use crate::sim::{MAX_SOLDIERS, Member, Side, SoldierId};

impl Context<'_> {
    fn rule(&mut self, ruling: Ruling) -> Status {
        self.outbox.rulings.push(ruling);
        Status::Success
    }

    /// A ruling that adds a soldier. A trigger that would go past the limit is switched off, and named.
    fn enrol(&mut self, ruling: Ruling) -> Status {
        let ordered = self
            .outbox
            .rulings
            .iter()
            .filter(|ruling| matches!(ruling, Ruling::Spawn(..) | Ruling::Convert(..)))
            .count();
        if self.outbox.is_map_full || self.seen.squad.len() + ordered >= MAX_SOLDIERS {
            self.run_into("the soldier limit of 2,000, or the room on the map");
            return Status::Failure;
        }
        self.rule(ruling)
    }
}

declare_actions! { ACTIONS for REFEREES:
    /// Adds a soldier on the free tile nearest to a place.
    Instant fn spawn(cx, side: Side, class: ClassId, place: Tile) {
        cx.enrol(Ruling::Spawn(side, class, cx.nearest_footing(place)?))
    }

    /// Makes a soldier, standing or fallen, into a new one of a side, in full health and perhaps of another class.
    Instant fn convert(cx, who: Member, side: Side, class: Option<ClassId>) {
        cx.enrol(Ruling::Convert(SoldierId(who.0), side, class))
    }

    /// Tells both sides something.
    Instant fn announce(cx, line: Line) { cx.rule(Ruling::Announce(cx.wording(line)?)) }

    /// Has a soldier say something, which is heard within earshot.
    Instant fn speak(cx, who: Member, line: Line) { cx.rule(Ruling::Speak(SoldierId(who.0), cx.wording(line)?)) }

    /// Keeps a line of advice over the player's map until the next, and marks a place. `{move}` shows the key for
    /// `move`. With no line, it clears both.
    Instant fn coach(cx, line: Option<Line>, place: Option<Tile>) {
        cx.rule(Ruling::Coach(line.and_then(|line| cx.wording(line)), place))
    }

    /// Settles the level's `[bonus]` as earned, unless it is settled.
    Instant fn earn_bonus(cx) { cx.rule(Ruling::Bonus(true)) }

    /// Settles it as lost, unless it is settled.
    Instant fn lose_bonus(cx) { cx.rule(Ruling::Bonus(false)) }

    /// Raises a side's alarm.
    Instant fn raise_alarm(cx, side: Side) { cx.rule(Ruling::Alarm(side)) }

    /// Ends the battle with a win for a side. For `neutral` it is a draw.
    Instant fn win(cx, side: Side) { cx.rule(Ruling::End(side.enemy().map(|_| side))) }

    /// Ends the battle with a loss for a side.
    Instant fn lose(cx, side: Side) { cx.rule(Ruling::End(side.enemy())) }

    /// Sends in the next wave of `survival` now. Fails if none is left.
    Instant fn send_wave(cx) { (cx.seen.mission.waves_left > 0).then(|| cx.rule(Ruling::Wave))? }

    /// Sets the word that red's brains read as `pace`. It is all that a director can tell them.
    Instant fn set_pace(cx, pace: Word) { cx.rule(Ruling::Pace(pace)) }
}
