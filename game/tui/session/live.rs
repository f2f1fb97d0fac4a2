//! The battle's thread. It keeps no time of its own: it is lent the battle, runs some ticks and hands it back, so a
//! pause costs nothing and a slow tick never holds up the screen. In between it looks for files that have been saved.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::time::{Duration, Instant};

use super::Bout;
use super::adaptive::ADAPTING;
use crate::battle::live::{Change, Recipe, Watcher};
use crate::battle::{Input, Scenario};
use crate::content::Diagnostics;
use crate::saves::Store;
use crate::saves::progress::Assignment;
use crate::sim::Tick;

/// How often files are looked at for hot reload.
const LOOK_EVERY: Duration = Duration::from_millis(300);
const STOPPED: &str = "the battle's thread has stopped";

/// Called from the battle's thread whenever there is something to collect.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

type Job = (Bout, Vec<Input>, Tick);

/// What has become of a battle.
pub enum Update {
    /// It has run the ticks that were asked for.
    Ran,
    /// It has begun again.
    Restarted,
    /// Brains or profiles were saved, and now play on in it.
    Reloaded,
    /// The level or the rules were saved, and it has begun again.
    Rebuilt,
    /// A file that was saved does not load. The last good version plays on.
    Broken(Diagnostics),
}

/// A running battle. Dropping it ends the thread.
pub struct Live {
    /// None while the thread has it.
    bout: Option<Bout>,
    news: Option<Update>,
    store: Store,
    jobs: Sender<Job>,
    done: Receiver<Bout>,
    changes: Receiver<Change>,
}

impl Live {
    /// With the recipe that the battle was loaded from, saving its files changes it.
    pub fn start(bout: Bout, recipe: Option<Recipe>, store: Store, waker: Waker) -> Self {
        let ((jobs, inbox), (returns, done), (outbox, changes)) = (mpsc::channel(), mpsc::channel(), mpsc::channel());
        let watcher = recipe.map(|recipe| Watcher::new(recipe, bout.battle.scenario())).filter(Watcher::is_watching);
        let worker = Worker { watcher, returns, outbox, waker: WakeOnExit(waker) };
        std::thread::spawn(move || worker.serve(&inbox));
        Self { bout: Some(bout), news: None, store, jobs, done, changes }
    }

    /// The battle, once it has run what it was asked to.
    ///
    /// # Panics
    /// If the battle's thread has.
    pub fn bout(&mut self) -> &mut Bout {
        self.bout.get_or_insert_with(|| self.done.recv().expect(STOPPED))
    }

    /// Asks for some ticks, without waiting for them.
    pub fn advance(&mut self, inputs: Vec<Input>, ticks: Tick) {
        let bout = self.bout.take().unwrap_or_else(|| self.done.recv().expect(STOPPED));
        // A thread that has died is reported when the battle is wanted back.
        drop(self.jobs.send((bout, inputs, ticks)));
        self.news.get_or_insert(Update::Ran);
    }

    /// Whether there is something that [`Self::poll`] has yet to tell.
    pub fn is_busy(&self) -> bool {
        self.news.is_some()
    }

    /// Begins again under a seed. What has been played is kept as a replay.
    pub fn restart(&mut self, seed: u64) {
        let scenario = self.bout().battle.scenario().clone();
        self.begin(scenario, seed);
        self.news = Some(Update::Restarted);
    }

    fn begin(&mut self, scenario: Scenario, seed: u64) {
        let (trouble, human) = (self.bout().record().err(), self.bout().human);
        let mut bout = Bout::new(scenario, seed, self.bout().entrants.clone(), human, &self.store);
        bout.trouble = trouble;
        let another_try = self.bout().assignment().map(|own| Assignment::new(own.purpose, own.companion));
        Assignment::note(another_try.as_ref(), &mut bout.notes);
        bout.notes.extend(self.bout().notes.remove_entry(ADAPTING));
        self.bout = Some(bout);
    }

    /// The next update, if there is one. The battle is at hand when there is.
    pub fn poll(&mut self) -> Option<Update> {
        if self.bout.is_none() {
            let returned = self.done.try_recv();
            assert!(!matches!(returned, Err(TryRecvError::Disconnected)), "{STOPPED}");
            self.bout = Some(returned.ok()?);
        }
        self.news.take().or_else(|| {
            Some(match self.changes.try_recv().ok()? {
                Change::Broken(faults) => Update::Broken(faults),
                Change::Minds(scenario) => {
                    self.bout().battle.reload(&scenario);
                    Update::Reloaded
                }
                Change::World(scenario) => {
                    let seed = self.bout().battle.seed();
                    self.begin(scenario, seed);
                    Update::Rebuilt
                }
            })
        })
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
    watcher: Option<Watcher>,
    // Dropped before the waker, so that the screen wakes to a closed channel.
    returns: Sender<Bout>,
    outbox: Sender<Change>,
    waker: WakeOnExit,
}

impl Worker {
    // If the screen has gone, nothing that is sent arrives, and the closed inbox ends the thread.
    fn serve(mut self, inbox: &Receiver<Job>) {
        let mut looked = Instant::now();
        loop {
            let patience = self.watcher.as_ref().map_or(Duration::MAX, |_| LOOK_EVERY.saturating_sub(looked.elapsed()));
            match inbox.recv_timeout(patience) {
                Ok((mut bout, inputs, ticks)) => {
                    bout.advance(inputs, ticks);
                    drop(self.returns.send(bout));
                    (self.waker.0)();
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
            if looked.elapsed() >= LOOK_EVERY {
                if let Some(change) = self.watcher.as_mut().and_then(Watcher::look) {
                    drop(self.outbox.send(change));
                    (self.waker.0)();
                }
                looked = Instant::now();
            }
        }
    }
}
