//! Soaking, fuzzing and random input. Each is a numbered series of cases, and a case is decided by its number alone.
//!
//! `cargo test` runs the first few of each. `docs/testing.md` says how to run the long form, or one case.

mod fuzz;
mod mangle;
mod monkey;
mod soak;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use fireteam::content::{File, Kind, Library};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;

type Dice = Xoshiro256PlusPlus;

/// A case that takes this long has hung.
const PATIENCE: Duration = Duration::from_secs(300);

/// How far a series goes in its long form.
#[derive(Clone, Copy)]
enum Long {
    Cases(u64),
    Minutes(u64),
}

/// One case's dice, and the counts that it adds to.
struct Case<'a> {
    dice: Dice,
    counts: &'a mut BTreeMap<String, u64>,
    is_alone: bool,
}

impl Case<'_> {
    fn add(&mut self, what: impl Display, count: u64) {
        *self.counts.entry(what.to_string()).or_default() += count;
    }

    fn count(&mut self, what: impl Display) {
        self.add(what, 1);
    }

    /// Prints something about the case, if it is being run alone.
    fn show(&self, what: impl Display) {
        if self.is_alone {
            println!("{what}");
        }
    }
}

/// Runs a series: its first `sample` cases, or as the variable `STRESS` says, which is `long`, `N` or `FIRST..END`.
/// Every case is run, whichever fail. Returns the counts.
fn series(name: &'static str, sample: u64, long: Long, mut run: impl FnMut(&mut Case<'_>)) -> BTreeMap<String, u64> {
    let number = |text: &str| text.parse::<u64>().expect("STRESS is `long`, `N` or `FIRST..END`");
    let (numbers, minutes) = match (std::env::var("STRESS").ok().as_deref(), long) {
        (None, _) => (0..sample, None),
        (Some("long"), Long::Cases(cases)) => (0..cases, None),
        (Some("long"), Long::Minutes(minutes)) => (0..u64::MAX, Some(minutes)),
        (Some(typed), _) => match typed.split_once("..") {
            Some((first, end)) => (number(first)..number(end), None),
            None => (number(typed)..number(typed) + 1, None),
        },
    };
    let (began, is_alone, watchdog) = (Instant::now(), numbers.end == numbers.start + 1, watchdog(name));
    let (mut counts, mut failures, mut slowest) = (BTreeMap::new(), BTreeMap::new(), (Duration::ZERO, 0));
    for number in numbers.take_while(|_| minutes.is_none_or(|minutes| began.elapsed().as_secs() < 60 * minutes)) {
        watchdog.send(number).unwrap();
        let (mut case, start) =
            (Case { dice: Dice::seed_from_u64(number), counts: &mut counts, is_alone }, Instant::now());
        case.count("cases");
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| run(&mut case))) {
            let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            let kind: String = message.unwrap_or_default().chars().filter(|c| !c.is_numeric()).take(60).collect();
            println!("{name}: case {number} failed");
            failures.entry(kind).or_insert(Vec::new()).push(number);
        }
        slowest = slowest.max((start.elapsed(), number));
    }
    println!(
        "{name}: {:.0?}, and case {} was the slowest, at {:.1?}: {counts:?}",
        began.elapsed(),
        slowest.1,
        slowest.0
    );
    assert!(failures.is_empty(), "{name}: these cases failed: {failures:?}");
    counts
}

/// One of the shipped levels, but for the huge ones, which the benchmarks play.
fn shipped_level(dice: &mut Dice) -> File {
    let library = Library::default();
    let files = library.names(Kind::Level).into_iter().map(|name| library.named(Kind::Level, &name, None).unwrap());
    Vec::from_iter(files.filter(|file| file.source.text.len() < 20_000)).choose(dice).unwrap().clone()
}

/// Ends the tests if it is not sent the next case's number in time.
fn watchdog(name: &'static str) -> mpsc::Sender<u64> {
    let (sender, numbers) = mpsc::channel();
    std::thread::spawn(move || {
        let mut running = 0;
        loop {
            match numbers.recv_timeout(PATIENCE) {
                Ok(number) => running = number,
                Err(RecvTimeoutError::Disconnected) => return,
                Err(RecvTimeoutError::Timeout) => {
                    // The harness holds back what a test prints, until it ends.
                    std::io::Write::write_fmt(&mut std::io::stderr(), format_args!("{name}: case {running} hangs\n"))
                        .unwrap();
                    std::process::exit(1);
                }
            }
        }
    });
    sender
}
