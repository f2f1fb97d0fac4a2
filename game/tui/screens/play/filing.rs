//! Saving, leaving and looking back.

use super::Play;
use crate::battle::Input;
use crate::tui::Clock;
use crate::tui::field::fresh_seed;
use crate::tui::keys::Action;
use crate::tui::screen::{Context, Flow};
use crate::tui::screens::files::{self, Naming};
use crate::tui::screens::{Debrief, Watch};
use crate::tui::session::Bout;

impl Play {
    /// The battle with the screen's notes brought up to date, and the orders that it has yet to be sent.
    pub(super) fn noted(&mut self) -> (&mut Bout, Vec<Input>) {
        let (bout, timing) = (self.live.bout(), &self.seat.timing);
        let clock = if timing.clock == Clock::Realtime { "realtime" } else { "turns" };
        bout.notes.extend([("clock".into(), clock.into()), ("turn".into(), timing.turn.to_string())]);
        (bout, self.seat.commander.drafted().cloned().collect())
    }

    /// Saves, leaves or looks back. Unlike an order, it waits for a tick that is under way.
    pub(super) fn file(&mut self, action: Action, context: &Context) -> Flow {
        let (side, now) = (self.side, self.field.frame.tick);
        let (bout, drafted) = self.noted();
        match action {
            Action::QuickSave => {
                let saved = bout.quick_save(&drafted);
                self.field.notices.tell_of_saving(saved, now);
                Flow::Stay
            }
            Action::SaveAs => Flow::open(Naming::of_save(bout.save(&drafted))),
            Action::Debrief => Flow::open(Debrief::new(bout.save(&[]), Some(side), false)),
            Action::Replay => Flow::open(Watch::of_replay(bout.save(&[]), context)),
            Action::PlayFrom(side, tick) => files::step_in(&bout.save(&[]), side, tick, context),
            Action::Restart | Action::Reseed => {
                let seed = if action == Action::Restart { bout.battle.seed() } else { fresh_seed() };
                self.live.restart(seed);
                Flow::Stay
            }
            Action::Leave | Action::Onward => match bout.put_away(&drafted) {
                Ok(()) => self.leave(action == Action::Onward, context),
                Err(fault) => {
                    Flow::open(files::asking("Not saved", &fault, "leave all the same", Action::Yes, context))
                }
            },
            _ => self.leave(false, context),
        }
    }

    fn leave(&mut self, is_onward: bool, context: &Context) -> Flow {
        self.is_put_away = true;
        self.way_out(is_onward, context)
    }
}
