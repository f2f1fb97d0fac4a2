//! The companion, while the player steers: what it says that it will do, and praising or scolding that.

use super::Play;
use crate::ai::learn::Intention;
use crate::battle::Input;
use crate::battle::live::Handle;
use crate::content::plain;
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Shown};
use crate::tui::screens::choice::{Choice, Entry};
use crate::tui::screens::{Reader, School};
use crate::tui::theme::Ink;
use crate::tui::words;

/// The act that is announced in time to be stopped.
const VETOED: &str = "throw";

impl Play {
    pub(super) fn recall_lessons(&mut self) {
        if let Err(fault) = self.live.bout().recall_lessons() {
            let text = format!("the companion's lessons do not open, so nothing new is kept: {}.", fault.cause);
            self.field.notices.tell(&text, Ink::Alarm, self.field.frame.tick);
        }
        self.heed_companion();
    }

    /// Catches up with the companion, and gives the player time to stop a grenade.
    pub(super) fn heed_companion(&mut self) {
        let before = self.intention().map(|intention| intention.since);
        self.pupil = self.live.bout().battle.team(self.side).pupil().clone();
        if self.intention().is_some_and(|new| Some(new.since) != before && new.goes_ahead && new.act.name == VETOED) {
            self.seat.interrupt();
        }
    }

    fn intention(&self) -> Option<&Intention> {
        let is_open = self.seat.steered().is_some() && self.field.frame.outcome.is_none();
        self.pupil.intention(self.field.frame.tick).filter(|intention| is_open && intention.verdict.is_none())
    }

    fn companions_name(&self) -> Option<String> {
        let figure = self.field.frame.figure(Handle::Member(self.side, self.pupil.member?))?;
        Some(words::name(figure, &self.field.level))
    }

    /// What it has said, for the foot of the map.
    pub(super) fn announcement(&self) -> Option<(String, Ink)> {
        let name = self.companions_name()?;
        Some((format!("{name}: \"{}\"", plain(&self.intention()?.in_words())), Ink::Speech(self.side)))
    }

    pub(super) fn offer_company(&self, commands: &mut Vec<Command>) {
        if self.seat.steered().is_some() {
            // They go after the keys for pausing and firing, which must never be crowded off the bar.
            let (shown, at) =
                if self.intention().is_some() { (Shown::MenuAndBar, 2) } else { (Shown::Help, commands.len()) };
            let verdicts = [
                Command::new(Action::Praise, "praise", "the companion, for what it has just said", shown),
                Command::new(Action::Scold, "scold", "the companion; it stops a grenade", shown),
            ];
            commands.splice(at..at, verdicts);
            commands.push(Command::new(Action::Companions, "pick companion", "who keeps you company", Shown::Menu));
        }
        commands.push(Command::new(Action::Lessons, "companion", "what it has learned", Shown::Menu));
    }

    pub(super) fn teach(&mut self, action: Action, context: &Context) -> Flow {
        let (now, is_open) = (self.field.frame.tick, self.intention().is_some());
        let (input, word) = match action {
            Action::Lessons => {
                let opened = self.live.bout().keep_lessons().and_then(|()| School::new(context));
                self.is_at_school = opened.is_ok();
                return opened.map_or_else(|fault| Flow::open(Reader::of_trouble("Companion", &fault)), Flow::open);
            }
            Action::Companions => return Flow::open(self.candidates()),
            Action::Appoint(member) => (Some(Input::Companion(member)), ""),
            Action::Praise if is_open => (Some(Input::Praise), "praised."),
            Action::Scold if is_open => (Some(Input::Scold), "scolded."),
            _ => (None, "there is nothing to judge just now."),
        };
        let bout = self.live.bout();
        bout.instruct(input.into_iter().collect());
        let kept = bout.keep_lessons();
        self.heed_companion();
        let name = self.companions_name().unwrap_or("nobody".to_owned());
        match (kept, word) {
            (Ok(()), "") => self.seat.tell(&format!("{name} keeps you company"), Ink::Good),
            (Ok(()), _) => self.seat.tell(word, Ink::Key),
            (unsaved, _) => self.field.notices.tell_of_saving(unsaved, now),
        }
        Flow::Stay
    }

    fn candidates(&self) -> Choice {
        let (frame, level) = (&self.field.frame, &self.field.level);
        let entries = frame.listed().into_iter().filter(|figure| figure.is_standing()).filter_map(|figure| {
            let (Handle::Member(_, member), class) = (figure.handle, level.rules.class(figure.class?)) else {
                return None;
            };
            let entry = Entry::new(Action::Appoint(member), words::name(figure, level), words::spoken(&class.name));
            (Some(member) != self.seat.steered()).then_some(entry)
        });
        Choice::new("Companion", entries.chain([Entry::new(None, "go back", "")]).collect())
    }
}
