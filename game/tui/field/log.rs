//! The record of the battle, in words.

use std::collections::VecDeque;

use crate::battle::live::{Cue, Frame, Handle};
use crate::content::plain;
use crate::levels::Level;
use crate::sim::{Sense, Side, TICKS_PER_SECOND, Tick};
use crate::tui::theme::Ink;
use crate::tui::words;

const MOST_ENTRIES: usize = 1000;
/// The same words again within this time are not recorded.
const ECHO: Tick = 3 * TICKS_PER_SECOND;

#[derive(Default)]
pub(super) struct Log(VecDeque<(Tick, String, Ink)>);

impl Log {
    pub fn take_in(&mut self, frame: &Frame, level: &Level) {
        for (tick, cue) in &frame.cues {
            if let Some((text, ink)) = describe(cue, frame, level) {
                self.add(*tick, text, ink);
            }
        }
    }

    pub fn add(&mut self, tick: Tick, text: String, ink: Ink) {
        let mut recent = self.0.iter().rev().take_while(|(then, ..)| then + ECHO > tick);
        if recent.all(|(_, said, _)| *said != text) {
            self.0.push_back((tick, text, ink));
        }
        if self.0.len() > MOST_ENTRIES {
            self.0.pop_front();
        }
    }

    /// Forgets what comes after a tick.
    pub fn cut(&mut self, tick: Tick) {
        self.0.retain(|(then, ..)| *then <= tick);
    }

    /// The last so many entries, oldest first.
    pub fn last(&self, count: usize) -> impl Iterator<Item = &(Tick, String, Ink)> {
        self.0.iter().skip(self.0.len().saturating_sub(count))
    }

    pub fn all(&self) -> Vec<(String, Ink)> {
        self.0.iter().map(|(tick, text, ink)| (format!("{} {text}", words::clock(*tick)), *ink)).collect()
    }
}

fn describe(cue: &Cue, frame: &Frame, level: &Level) -> Option<(String, Ink)> {
    let about = |who: &Handle, what: &str| {
        let figure = frame.figure(*who)?;
        Some((format!("{}{what}", words::capitalised(&words::name(figure, level))), Ink::Team(figure.side)))
    };
    match cue {
        Cue::Said(Some(who), line) => about(who, &format!(": \"{}\"", plain(line))),
        Cue::Said(None, line) => Some((format!("Heard: \"{}\"", plain(line)), Ink::Faint)),
        Cue::Spotted(who, None) => {
            let figure = frame.figure(*who).filter(|figure| figure.is_standing() && figure.side != Side::Neutral)?;
            match figure.ghost.map_or(Sense::Sight, |ghost| ghost.sense) {
                Sense::Sight => about(who, " spotted."),
                Sense::Sound => about(who, " heard."),
                Sense::Beacon => about(who, " sensed by a beacon."),
                Sense::Hearsay => about(who, " reported by a civilian."),
                Sense::Reveal => None,
            }
        }
        Cue::Down(who) => about(who, " is down."),
        Cue::Died(who @ Handle::Member(side, _)) if level.evacuates[*side] => {
            about(who, " is carried off, badly hurt.")
        }
        Cue::Died(who) => about(who, " has died."),
        Cue::Healed(who) => about(who, " is patched up."),
        Cue::Joined(who) => about(who, " joins."),
        Cue::Failed(Some(who), why) => Some((about(who, &format!(" cannot: {}", plain(why)))?.0, Ink::Warning)),
        Cue::Failed(None, why) => Some((words::capitalised(&plain(why)), Ink::Warning)),
        Cue::News(news) => Some((words::news(news, level), Ink::Key)),
        _ => None,
    }
}
