//! What the player is told under the map that is not the battle itself: faults in files, and word of saving.

use ratatui::text::Line;

use crate::battle::Scenario;
use crate::content::{Diagnostic, Diagnostics, count};
use crate::saves::Fault;
use crate::sim::{Side, TICKS_PER_SECOND, Tick};
use crate::tui::keys::Action;
use crate::tui::screen::Context;
use crate::tui::session::{Bout, Update};
use crate::tui::theme::Ink;
use crate::tui::widgets::prose;
use crate::tui::words;

/// How long a warning or a message stays on screen while time runs.
const WARNING_TIME: Tick = 10 * TICKS_PER_SECOND;

/// What is odd, though not wrong, in a scenario's files. A player is not shown the enemy's.
pub fn warnings(scenario: &Scenario, human: Option<Side>) -> Diagnostics {
    let mut all = scenario.level.warnings.clone();
    if human.is_some() && !all.all().is_empty() {
        // They would say where the enemy is.
        let told = format!("the level has {}, which `fireteam check` shows", count(all.all().len(), "warning"));
        all = Diagnostic::warning(told).into();
    }
    let shown = Side::ALL.into_iter().filter(|side| Some(*side) != human.and_then(Side::enemy));
    all.extend(shown.flat_map(|side| scenario.doctrines[side].warnings.clone()));
    all
}

#[derive(Default)]
pub struct Notices {
    /// The errors of a broken save, or else what is wrong with the files in use.
    pub faults: Diagnostics,
    /// A few words until the next key, and the tick at which they were said.
    pub message: Option<(String, Ink, Tick)>,
    faults_since: Tick,
    is_broken: bool,
}

impl Notices {
    pub fn tell(&mut self, text: &str, ink: Ink, now: Tick) {
        self.message = Some((words::capitalised(text), ink, now));
    }

    pub fn tell_of_saving(&mut self, saved: Result<(), Fault>, now: Tick) {
        match saved {
            Ok(()) => self.tell("saved.", Ink::Good, now),
            Err(fault) => self.tell(&format!("not saved: {}.", fault.cause), Ink::Alarm, now),
        }
    }

    pub fn hear(&mut self, update: Update, bout: &mut Bout) {
        let (battle, now) = (&bout.battle, bout.battle.sim().tick());
        match update {
            Update::Reloaded => self.tell("brains reloaded.", Ink::Good, now),
            Update::Rebuilt => self.tell("level reloaded: the battle begins again.", Ink::Good, now),
            Update::Restarted | Update::Broken(_) => self.message = None,
            Update::Ran => {}
        }
        if let Some(trouble) = bout.trouble.take() {
            self.tell_of_saving(Err(trouble), now);
        }
        match update {
            Update::Broken(faults) => return (self.faults, self.is_broken) = (faults, true),
            Update::Ran | Update::Restarted if self.is_broken => return,
            Update::Ran => {}
            _ => (self.faults_since, self.is_broken) = (now, false),
        }
        // What goes wrong in the enemy's brains would say what they are thinking.
        let enemy = bout.human.and_then(Side::enemy).filter(|_| !bout.is_over());
        let hidden = enemy.map_or(&[][..], |side| battle.team(side).faults().all());
        let mut faults = Diagnostics::default();
        faults.extend(battle.faults().filter(|fault| !hidden.iter().any(|own| std::ptr::eq(own, *fault))).cloned());
        faults.extend(warnings(battle.scenario(), bout.human));
        if faults.all().len() > self.faults.all().len() {
            self.faults_since = now;
        }
        self.faults = faults;
    }

    pub(super) fn lines(&self, now: Tick, width: u16, context: &Context) -> Vec<Line<'static>> {
        let (theme, key) = (context.settings.theme, context.settings.keymap.name(Action::Faults));
        match (&self.message, self.faults.errors().next(), self.faults.all().first()) {
            (Some((text, ink, since)), ..) if now < since + WARNING_TIME => {
                prose(&format!(" {text} "), width, *ink, theme)
            }
            (_, Some(error), _) if self.is_broken => {
                prose(&format!("Not reloaded ({key} for more): {}", error.summary()), width, Ink::Alarm, theme)
            }
            // Once the battle is under way, the log matters more.
            (.., Some(warning)) if now < self.faults_since + WARNING_TIME => {
                vec![theme.line(format!(" Warning ({key} for more): {}", warning.summary()), Ink::Warning)]
            }
            _ => Vec::new(),
        }
    }
}
