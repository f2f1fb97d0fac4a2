//! Stopping one process, and going on in another.

use std::process::Child;
use std::time::Duration;

use fireteam::saves::{Save, Store};
use fireteam::sim::Mode;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use strum::IntoEnumIterator;

use crate::support::Scratch;

/// Case `n` takes the modes and the skills in turn. `last` cuts it short, for a quick run.
fn resumes_exactly(n: usize, size: &str, last: &str) {
    const SKILLS: [&str; 6] = ["recruit", "regular", "veteran", "elite", "nemesis", "adaptive"];
    let (scratch, mut dice) = (Scratch::with(&[]), Xoshiro256PlusPlus::seed_from_u64(n as u64));
    let (mode, blue, red) = (Mode::iter().cycle().nth(n).unwrap(), SKILLS[n / 5 % 6], SKILLS[n / 30 % 6]);
    let fight =
        format!("match generated:{mode}:{n}{size} --blue balanced:{blue} --red balanced:{red} --seed {n} --json");
    let unbroken = scratch.json(&format!("{fight} {last} --log whole.jsonl"));
    let stop = dice.random_range(0..=unbroken["ticks"].as_u64().unwrap());
    scratch.ok(&format!("{fight} --stop-at {stop} --save a.save --log first.jsonl"));
    let resumed = scratch.json(&format!("match --resume a.save {last} --json --log rest.jsonl --record a.replay"));
    assert_eq!(resumed, unbroken, "{fight} --stop-at {stop}");
    assert!(
        scratch.read("first.jsonl") + &scratch.read("rest.jsonl") == scratch.read("whole.jsonl"),
        "{fight}: the logs differ"
    );
    assert_eq!(scratch.json("replay a.replay --json"), unbroken);
}

#[test]
fn a_resumed_match_ends_as_the_unbroken_one() {
    [1, 23].into_iter().for_each(|n| resumes_exactly(n, ":33x21:3", "--stop-at 250"));
}

#[test]
#[ignore = "takes minutes"]
fn five_hundred_resumed_matches_end_as_the_unbroken_ones() {
    (0..500).for_each(|n| resumes_exactly(n, "", ""));
}

/// A long match that saves at every tick, once its first save is there.
fn saving(scratch: &Scratch, path: &str) -> Child {
    std::fs::create_dir_all(scratch.path("home/saves")).unwrap();
    let arguments = format!("match generated:1:24x16:2 --blue idle --red idle --save {path} --save-every 1 --json");
    let mut child = scratch.command(&arguments).spawn().unwrap();
    while !scratch.path(path).exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(1));
    }
    child
}

fn survives_kills(kills: u64) {
    for kill in 0..kills {
        let scratch = Scratch::with(&[]);
        let mut child = saving(&scratch, "home/saves/auto-1.save");
        std::thread::sleep(Duration::from_micros(kill * 7919 % 40_000));
        child.kill().unwrap();
        assert!(!child.wait().unwrap().success(), "it ended before it was killed");
        let store = Store::at(scratch.path("home"));
        let latest = store.latest().unwrap();
        store.resume(&latest.path).unwrap();
        latest.previous().into_iter().for_each(|previous| drop(Save::resume(&previous).unwrap()));
    }
}

#[test]
fn a_kill_during_saving_loses_nothing() {
    survives_kills(3);
}

#[test]
#[ignore = "takes a minute"]
fn two_hundred_kills_during_saving_lose_nothing() {
    survives_kills(200);
}

#[cfg(unix)]
#[test]
fn a_signal_saves_first() {
    use rustix::process::{Pid, Signal, kill_process};
    for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
        let scratch = Scratch::with(&[]);
        let child = saving(&scratch, "a.save");
        kill_process(Pid::from_child(&child), signal).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stdout), (Some(130), scratch.ok("replay a.save --json").into_bytes()));
    }
}

#[test]
fn the_arena_records_each_game_and_says_how_to_view_it() {
    let scratch = Scratch::with(&[]);
    let arena = "arena rush camp --size 16x12 --units 1 --games 2 --record games --each";
    let games = &scratch.json(&format!("{arena} --json"))["pairings"][0]["each"];
    assert_eq!(scratch.json("replay games/1v2-0002.replay --json")["ticks"], games[1]["ticks"]);
    assert!(scratch.ok(arena).contains("fireteam replay games/1v2-0001.replay"));
}

#[test]
fn no_output_replaces_a_level_or_another_output() {
    let scratch = Scratch::with(&[]);
    scratch.fails("match generated --save yard.toml", 2, "must not replace a level");
    scratch.fails("match --resume a.save --log a.save", 2, "a file of its own");
    scratch.fails("match generated --resume a.save", 2, "cannot be used with");
}
