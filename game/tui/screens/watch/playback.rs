//! Moving through the recording, and keeping all that is shown in step with it.

use super::scene::{Billing, Digest};
use super::{MOST_TICKS, Watch};
use crate::ai::adu::Adu;
use crate::battle::live::{Handle, View};
use crate::grid::Tile;
use crate::sim::{Side, Tick, Who};
use crate::tui::field::Arrival;
use crate::tui::spectate::{Inspector, Subject};
use crate::tui::theme::Ink;

impl Watch {
    pub(super) fn now(&self) -> Tick {
        self.field.frame.tick
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.field.frame.outcome.is_some() || self.stage.is_replay() && self.now() == self.digest.span.1
    }

    pub(super) fn is_still(&self) -> bool {
        self.is_paused || self.is_at_end()
    }

    /// Waits for the ticks that are under way, and shows them.
    pub(super) fn catch_up(&mut self) {
        self.stage.recording();
        self.collect();
    }

    pub(super) fn collect(&mut self) {
        while let Some(arrival) = self.stage.live().and_then(|live| self.field.hear(live)) {
            if arrival != Arrival::Next {
                self.billing = Billing::of(&mut self.stage);
            }
            match arrival {
                Arrival::Next => self.play_to(Tick::MAX),
                Arrival::Same => self.take_stock(),
                Arrival::First => {
                    self.stage.reset();
                    (self.insight, self.has_told_result, self.director.subject) = (None, false, Subject::Action);
                    self.seek(0, None);
                }
            }
        }
    }

    /// Goes on by some ticks: through the recording or, in a match, past its end.
    pub(super) fn go_on(&mut self, ticks: Tick) {
        let (goal, last) = (self.now().saturating_add(ticks), self.stage.recording().last_tick());
        match self.stage.live().filter(|_| goal > last) {
            Some(live) => live.advance(Vec::new(), goal - last),
            None => self.play_to(goal),
        }
    }

    fn play_to(&mut self, tick: Tick) {
        let (now, view, recording) = (self.now(), self.field.frame.view, self.stage.recording());
        let tick = tick.min(recording.last_tick());
        if tick > now + MOST_TICKS {
            return self.seek(tick, None);
        }
        for next in now + 1..=tick {
            self.field.show(recording.frame(next, view));
            self.director.see(&self.field.frame);
        }
        if tick > now {
            self.check_breakpoints();
        }
        self.take_stock();
    }

    /// Goes straight to a tick, and perhaps looks at a tile.
    pub fn seek(&mut self, tick: Tick, tile: Option<Tile>) {
        self.show(tick, self.field.frame.view);
        self.director.cut_to(tile, self.now());
        if tile.is_some() {
            self.director.subject = Subject::Action;
        }
        self.director.see(&self.field.frame);
        self.take_stock();
    }

    pub(super) fn show(&mut self, tick: Tick, view: View) {
        self.field.jump(self.stage.recording().frame(tick, view));
    }

    fn check_breakpoints(&mut self) {
        let now = self.now();
        let battle = (!self.breakpoints.is_empty()).then(|| self.stage.battle_at(now).ok()).flatten();
        if let Some((side, adu, name)) = battle.and_then(|battle| self.breakpoints.hit(battle)) {
            self.is_paused = true;
            self.field.notices.tell(&format!("breakpoint: {side} has come to {name}"), Ink::Banner, now);
            self.inspect(side, adu).point_out(&name);
        }
    }

    pub(super) fn inspect(&mut self, side: Side, adu: Adu) -> &mut Inspector {
        let inspector = self.inspector.get_or_insert_with(|| Inspector::new(side, adu));
        inspector.turn_to(side, adu);
        self.director.subject = Subject::Action;
        inspector
    }

    /// Follows someone, or turns the inspector to them. Whoever is being followed already is let go.
    pub(super) fn choose(&mut self, handle: Option<Handle>) {
        let named =
            self.insight.as_ref().zip(handle).and_then(|(insight, handle)| match (handle, self.field.frame.view) {
                (Handle::Member(side, member), _) => Some((side, member)),
                (Handle::Contact(contact), View::Side(side)) => {
                    let sim = insight.battle.sim();
                    let identity = sim
                        .soldier(sim.id_of(side, Who::Contact(sim.observation(side).contacts.get(contact.index())?.id)))
                        .identity;
                    Some((identity.side, identity.member))
                }
                (Handle::Contact(_), View::Whole) => None,
            });
        match named.filter(|(side, _)| *side != Side::Neutral) {
            Some((side, member)) if self.inspector.is_some() => _ = self.inspect(side, Adu::Unit(member)),
            _ => {
                let subject = handle.map_or(Subject::Action, Subject::Soldier);
                self.director.subject = if subject == self.director.subject { Subject::Action } else { subject };
            }
        }
        self.take_stock();
    }

    /// Brings the story, the minds and the camera up to the frame.
    pub(super) fn take_stock(&mut self) {
        let (now, earlier) = (self.now(), self.insight.take());
        self.digest = Digest::of(&mut self.stage, now, self.field.frame.view);
        if self.inspector.is_some() || self.overlay.is_some() {
            match self.stage.insight(now, earlier) {
                Ok(insight) => self.insight = Some(insight),
                Err(cause) => {
                    (self.inspector, self.overlay) = (None, None);
                    self.field.notices.tell(&format!("cannot look into this: {cause}"), Ink::Alarm, now);
                }
            }
        }
        self.inspector.iter_mut().zip(&self.insight).for_each(|(inspector, insight)| inspector.refresh(insight));
        self.point_camera();
    }

    pub(super) fn point_camera(&mut self) {
        let inspected = self.inspector.as_ref().zip(self.insight.as_ref()).and_then(|(inspector, insight)| {
            let (team, seen) = insight.side(inspector.side);
            match inspector.adu {
                Adu::Unit(member) => Some(seen.friend(member).tile()),
                Adu::Group(id) => Some(team.chain_of_command().group(id).centre),
                Adu::Master | Adu::Referee => None,
            }
        });
        match inspected.filter(|_| self.director.subject != Subject::Nothing) {
            Some(tile) => match self.field.frame.figure_at(tile).and_then(|figure| figure.aim) {
                Some(aim) => self.field.camera.frame(tile, aim),
                None => self.field.camera.centre(tile),
            },
            None => self.director.point(&self.field.frame, &mut self.field.camera),
        }
    }
}
