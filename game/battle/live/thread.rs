//! The battle's thread. It keeps no time of its own: it sleeps until asked for ticks, so a pause costs nothing and a
//! slow tick never holds up the screen.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::time::{Duration, Instant};

use super::reload::{Change, Watcher};
use super::{Frame, Recipe, View};
use crate::battle::{Battle, Input, Scenario};
use crate::content::Diagnostics;
use crate::sim::{Side, Tick};

/// How often files are looked at for hot reload.
const LOOK_EVERY: Duration = Duration::from_millis(300);

/// Called from the battle's thread whenever there is an [`Update`] to collect.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// What a battle's thread can be asked. Each request is answered by one [`Update::Frame`].
#[derive(Debug)]
pub enum Request {
    /// Take blue's inputs, then run so many ticks.
    Advance(Vec<Input>, Tick),
    /// Publish this view from now on.
    Show(View),
    /// Publish the whole view, this once.
    Reveal,
    /// Begin again under a seed.
    Restart(u64),
}

/// What a battle's thread publishes.
#[derive(Debug)]
pub enum Update {
    /// The answer to a request.
    Frame(Box<Frame>),
    /// Brains or profiles were saved, and now play on in the same battle.
    Reloaded(Scenario),
    /// The level or the rules were saved, and the battle has begun again with this frame.
    Rebuilt(Scenario, Box<Frame>),
    /// A save does not load. The last good version plays on.
    Broken(Diagnostics),
    /// Brains or triggers have gone wrong as they ran.
    Misbehaved(Diagnostics),
}

/// A handle on a running battle. Dropping it ends the thread.
pub struct Live {
    requests: Sender<(u32, Request)>,
    updates: Receiver<Update>,
    unanswered: usize,
    /// How many times the battle has been rebuilt, so that orders meant for the old one never reach the new.
    edition: u32,
}

impl Live {
    /// Starts the battle of a loaded recipe. Also returns its first frame.
    pub fn start(recipe: Recipe, scenario: Scenario, seed: u64, view: View, waker: Waker) -> (Self, Frame) {
        let ((requests, inbox), (outbox, updates)) = (mpsc::channel(), mpsc::channel());
        let watcher = Watcher::new(recipe, &scenario);
        let battle = Battle::new(scenario, seed);
        let first = Frame::of(&battle, view);
        let worker = Worker { battle, view, watcher, edition: 0, faults_told: 0, outbox, waker: WakeOnExit(waker) };
        std::thread::spawn(move || worker.serve(&inbox));
        (Self { requests, updates, unanswered: 0, edition: 0 }, first)
    }

    /// Asks for something, without waiting.
    pub fn send(&mut self, request: Request) {
        self.unanswered += 1;
        // A thread that has died is reported by `poll`.
        let _ = self.requests.send((self.edition, request));
    }

    /// Whether a request has yet to be answered.
    pub fn is_busy(&self) -> bool {
        self.unanswered > 0
    }

    /// The next update, if there is one.
    ///
    /// # Panics
    /// If the battle's thread has.
    pub fn poll(&mut self) -> Option<Update> {
        let update = self.updates.try_recv();
        assert!(!matches!(update, Err(TryRecvError::Disconnected)), "the battle's thread has stopped");
        match update {
            Ok(Update::Frame(_)) => self.unanswered -= 1,
            Ok(Update::Rebuilt(..)) => self.edition += 1,
            _ => {}
        }
        update.ok()
    }
}

/// Wakes the screen when the thread ends, so that a panic there is noticed at once.
struct WakeOnExit(Waker);

impl Drop for WakeOnExit {
    fn drop(&mut self) {
        (self.0)();
    }
}

struct Worker {
    battle: Battle,
    view: View,
    watcher: Watcher,
    edition: u32,
    /// How many of the battle's faults have been published.
    faults_told: usize,
    // Dropped before the waker, so that the screen wakes to a closed channel.
    outbox: Sender<Update>,
    waker: WakeOnExit,
}

impl Worker {
    fn serve(mut self, inbox: &Receiver<(u32, Request)>) {
        let mut looked = Instant::now();
        loop {
            let patience =
                if self.watcher.is_watching() { LOOK_EVERY.saturating_sub(looked.elapsed()) } else { Duration::MAX };
            match inbox.recv_timeout(patience) {
                Ok((edition, request)) => self.answer(edition, request),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            if looked.elapsed() >= LOOK_EVERY {
                self.reload();
                looked = Instant::now();
            }
        }
    }

    fn answer(&mut self, edition: u32, request: Request) {
        let (mut cues, is_revealed) = (Vec::new(), matches!(request, Request::Reveal));
        match request {
            Request::Reveal => {}
            Request::Advance(..) if edition != self.edition => {}
            Request::Advance(inputs, ticks) => {
                inputs.into_iter().for_each(|input| self.battle.input(Side::Blue, input));
                for _ in 0..ticks {
                    if self.battle.sim().outcome().is_none() {
                        self.battle.step();
                        cues.extend(Frame::cues_of(&self.battle, self.view));
                    }
                }
            }
            Request::Show(view) => self.view = view,
            Request::Restart(seed) => self.battle = Battle::new(self.battle.scenario().clone(), seed),
        }
        let faults = self.battle.faults().count();
        if std::mem::replace(&mut self.faults_told, faults) < faults {
            let mut all = Diagnostics::default();
            all.extend(self.battle.faults().cloned());
            self.publish(Update::Misbehaved(all));
        }
        let view = if is_revealed { View::Whole } else { self.view };
        self.publish(Update::Frame(Box::new(Frame { cues, ..Frame::of(&self.battle, view) })));
    }

    fn reload(&mut self) {
        match self.watcher.look() {
            None => {}
            Some(Change::Broken(faults)) => self.publish(Update::Broken(faults)),
            Some(Change::Minds(scenario)) => {
                self.battle.reload(&scenario);
                self.publish(Update::Reloaded(scenario));
            }
            Some(Change::World(scenario)) => {
                self.battle = Battle::new(scenario.clone(), self.battle.seed());
                self.edition += 1;
                self.publish(Update::Rebuilt(scenario, Box::new(Frame::of(&self.battle, self.view))));
            }
        }
    }

    fn publish(&self, update: Update) {
        // If the screen has gone, the closed inbox ends the thread.
        let _ = self.outbox.send(update);
        (self.waker.0)();
    }
}
