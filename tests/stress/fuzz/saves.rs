//! Saves and replays. Nearly all are forged with a right checksum, or they would get no further than that.

use std::path::PathBuf;

use fireteam::battle::live::View;
use fireteam::saves::{Fault, Recording, Save};
use fireteam::sim::{Mode, Side};
use fireteam::tui::Start;
use rand::RngExt;
use rand::seq::IndexedRandom;
use strum::IntoEnumIterator;

use super::{TEN_MINUTES, judged};
use crate::saves::forgery::Forgery;
use crate::saves::{battle, run};
use crate::screen::driver::Driver;
use crate::stress::{Case, mangle, series};
use crate::support::Scratch;

/// A save of each mode, in the thick of the fighting.
fn sound(folder: &Scratch) -> Vec<Forgery> {
    let of = |mode| {
        let mut battle = battle(&format!("generated:{mode}:1:21x15:3"), ["balanced"; 2], 1);
        let mut recording = Recording::begin(&battle);
        run(&mut battle, &mut recording, 45);
        Save::of(&battle, &recording).write(&folder.path("sound.save")).unwrap();
        Forgery::of(&folder.path("sound.save"))
    };
    Mode::iter().map(of).collect()
}

/// Writes a file with something changed: in one of some packed parts, or elsewhere.
fn forged(sound: &[Forgery], parts: &[&str], folder: &Scratch, case: &mut Case<'_>) -> PathBuf {
    let (mut forgery, part) = (sound.choose(&mut case.dice).unwrap().clone(), parts.choose(&mut case.dice).unwrap());
    let (mut change, place) = (String::new(), case.dice.random_range(0..20));
    match place {
        0 => {}
        1 => change = mangle::value(&mut forgery.label, &mut case.dice),
        2 => change = mangle::value(&mut forgery.body, &mut case.dice),
        _ => forgery = forgery.edit(part, |value| change = format!("{part} {}", mangle::value(value, &mut case.dice))),
    }
    case.show(change);
    let path = forgery.write(folder.path("forged.save"));
    if place == 0 {
        let mut bytes = std::fs::read(&path).unwrap();
        mangle::bytes(&mut bytes, &mut case.dice);
        folder.write("forged.save", bytes);
    }
    path
}

#[test]
fn saves() {
    let folder = Scratch::with(&[]);
    let (sound, parts) = (sound(&folder), ["now.snapshot", "now.snapshot", "now.snapshot", "archive.contents.0"]);
    series("saves", 10, TEN_MINUTES, |case| {
        let path = forged(&sound, &parts, &folder, case);
        if let Some((mut battle, mut save)) = judged(Save::resume(&path).map_err(Fault::into), case) {
            run(&mut battle, &mut save.recording, 60);
        }
    });
}

#[test]
fn replays() {
    let folder = Scratch::with(&[]);
    let (sound, parts) = (sound(&folder), ["archive.reels.0.track", "archive.reels.0.track", "story"]);
    series("replays", 6, TEN_MINUTES, |case| {
        let path = forged(&sound, &parts, &folder, case);
        let Some(Save { recording, .. }) = judged(Save::open(&path).map_err(Fault::into), case) else { return };
        for tick in recording.first_tick()..=recording.last_tick() {
            for view in [View::Whole, View::Side(Side::Blue), View::Side(Side::Red)] {
                recording.frame(tick, view);
            }
        }
        Driver::new(Start::Replay(path)).keys("v v v ]").wait(4500).keys("v v i PgUp d 2 3 4 5 Tab 6").buffer();
    });
}
