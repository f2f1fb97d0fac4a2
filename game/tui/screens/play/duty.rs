//! Playing for a campaign or an operation, and being coached.

use super::Play;
use crate::battle::Input;
use crate::saves::progress::Purpose;
use crate::sim::Side;
use crate::tui::Clock;
use crate::tui::control::Known;
use crate::tui::field::{Mark, Scene};
use crate::tui::keys::Action;
use crate::tui::screen::{Context, Flow};
use crate::tui::screens::headquarters;
use crate::tui::theme::{Ink, Wash};

impl Play {
    /// Takes up what the battle counts towards.
    pub(super) fn report_for_duty(&mut self) {
        let bout = self.live.bout();
        let assignment = bout.assignment();
        let companion = assignment.as_ref().and_then(|own| own.companion).filter(|_| bout.battle.sim().tick() == 0);
        bout.instruct(companion.map(Input::Companion).into_iter().collect());
        self.purpose = assignment.map(|own| own.purpose);
        self.field.is_timed = !matches!(self.purpose, Some(Purpose::Lesson { .. }));
        self.heed_coach();
    }

    /// Whether what is done stays done: there is no restart, no going back, and no save but the autosave.
    pub(super) fn is_for_keeps(&self) -> bool {
        self.purpose == Some(Purpose::Operation)
    }

    /// Catches up with the level's advice, and gives the player time to read what is new.
    pub(super) fn heed_coach(&mut self) {
        let guidance = (self.side == Side::Blue).then(|| self.live.bout().battle.guidance().clone());
        let advice = |guidance: &Option<crate::battle::Guidance>| guidance.as_ref().and_then(|own| own.advice.clone());
        if advice(&guidance).is_some_and(|new| Some(new) != advice(&self.field.guidance)) {
            self.seat.interrupt();
        }
        self.field.guidance = guidance;
    }

    /// Makes the marked place the first that a run of Tabs jumps to. Returns whether it has.
    pub(super) fn jump_to_mark(&mut self, action: Action, context: &Context) -> bool {
        let was_jumping = std::mem::replace(&mut self.is_jumping, matches!(action, Action::Next | Action::Previous));
        let (field, intent) = (&mut self.field, self.seat.commander.intent.as_ref());
        let (Some(mark), Some(known)) =
            (field.guidance.as_ref().and_then(|own| own.mark), Known::of(&field.frame, &field.level, context))
        else {
            return false;
        };
        let is_elsewhere =
            intent.is_none_or(|own| own.cursor != mark && own.verb.is_none_or(|verb| verb.pace().is_some()));
        let jumps = action == Action::Next && !was_jumping && is_elsewhere && self.seat.steered().is_none();
        if jumps {
            self.seat.locate(known.seen.map.size().clamp(mark), known, &mut field.camera);
        }
        jumps
    }

    /// Adds the marked place to a scene, and what the next key should be.
    pub(super) fn coach(&self, scene: &mut Scene, context: &Context) {
        let Some(guidance) = self.field.guidance.as_ref().filter(|_| self.field.frame.outcome.is_none()) else {
            return;
        };
        if let Some(mark) = guidance.mark {
            let sign = Mark::Sign(mark, context.settings.theme.glyphs().goal, Ink::Title);
            scene.marks.splice(0..0, [Mark::Wash(mark, Wash::Healed), sign]);
        }
        let (commander, timing) = (&self.seat.commander, &self.seat.timing);
        let is_planning = timing.clock == Clock::Turns && !timing.is_running() && self.seat.steered().is_none();
        if guidance.advice.is_none() || !is_planning {
            return;
        }
        match (&mut scene.prompt, &commander.intent, commander.drafted().next()) {
            (Some((prompt, Ink::Key)), Some(_), _) => prompt.push_str(". Enter gives the order"),
            (None, None, Some(_)) => scene.prompt = Some(("Ordered. Enter plays the turn".into(), Ink::Key)),
            (None, None, None) => scene.prompt = Some(("Give new orders, or Enter to play on".into(), Ink::Text)),
            _ => {}
        }
    }

    /// Where leaving leads: back to what the battle was fought for.
    pub(super) fn way_out(&mut self, is_onward: bool, context: &Context) -> Flow {
        let is_won = self.live.bout().report().is_some_and(|report| report.is_won);
        self.purpose.as_ref().map_or(Flow::Close, |purpose| headquarters::after(purpose, is_won, is_onward, context))
    }
}
