//! What look-ahead has chosen, and how tempting a blunder is.

use crate::ai::Task;
use crate::ai::script::argument::Share;
use crate::ai::script::registry::declare_senses;
use crate::ai::script::{Context, Word};
use crate::grid::Tile;
use crate::sim::rules::GearKind;
use crate::sim::{Member, Who};

impl Context<'_> {
    pub(crate) fn can_plan(&self) -> bool {
        let waited = self.now() - self.command.plans(self.adu).at.min(self.now());
        self.command.allowance.allows(waited, self.aptitude.traits.look_ahead)
    }

    fn plan(&self) -> Option<&Task> {
        self.command.plans(self.adu).chosen()
    }
}

declare_senses! { SENSES for A_SIDE:
    /// Whether the side has work to spare for one's own look-ahead. The trait `look_ahead` sets how much it earns.
    fn can_plan(cx) -> bool { cx.can_plan() }

    /// The verb of the plan that one last chose: `none` to carry on.
    fn plan(cx) -> Word { cx.plan().map_or(Task::NONE, |task| task.verb) }

    /// Where that plan is: its target, or else its place.
    fn plan_place(cx) -> Tile { cx.place_of_task(cx.plan()?)? }

    /// Whom it is about.
    fn plan_target(cx) -> Who { cx.plan()?.target? }

    /// The gear that it calls for.
    fn plan_gear(cx) -> GearKind { cx.plan()?.gear? }

    /// Seconds since it was chosen.
    fn plan_age(cx) -> f32 { cx.seconds_since(cx.command.plans(cx.adu).at) }

    /// The chance each second, at this skill, of making a blunder whose cause is there.
    fn temptation(cx, blunder: Word) -> Share { Share(cx.aptitude.temptation(blunder)?) }

    /// Whether a friend is making a blunder.
    fn blundering(cx, who: Member) -> bool { cx.command.unit(who).blunder.is_some() }

    /// What the director last set: `none` without one.
    fn pace(cx) -> Word { cx.command.pace.unwrap_or(Task::NONE) }
}
