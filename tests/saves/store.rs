//! Slots, autosaves and Continue.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use fireteam::saves::{Cause, Recording, Save, Shelf, Store, previous_of};

use super::{battle, run};
use crate::support::Scratch;

/// Saves of one battle at ticks 1, 2 and 3, and at its end.
fn saves() -> [Save; 4] {
    let mut battle = battle("generated:1:16x12:1", ["rush", "rush"], 1);
    let mut recording = Recording::begin(&battle);
    [1, 1, 1, 10_000].map(|ticks| {
        run(&mut battle, &mut recording, ticks);
        Save::of(&battle, &recording)
    })
}

fn tick(path: &Path) -> u32 {
    Save::open(path).unwrap().label.summary.ticks
}

/// Files written in one instant may get one time, so a test that needs an order gives it.
fn age(path: &Path, seconds: u64) {
    let then = SystemTime::now() - Duration::from_secs(seconds);
    fs::File::options().write(true).open(path).unwrap().set_modified(then).unwrap();
}

#[test]
fn a_save_keeps_the_one_before_it_and_damage_never_replaces_that() {
    let (scratch, [first, second, third, _]) = (Scratch::with(&[]), saves());
    let store = Store::at(scratch.path("home"));
    store.put(Shelf::Slot, "Bridge", &first).unwrap();
    let path = store.put(Shelf::Slot, " bridge ", &second).unwrap();
    assert_eq!((tick(&path), tick(&previous_of(&path)), store.saves().len()), (2, 1, 1));

    fs::write(&path, "FIRETEAMSAVE").unwrap();
    let latest = store.latest().unwrap();
    assert!(matches!(&latest.label, Err(fault) if matches!(fault.cause, Cause::Truncated(12))));
    assert_eq!(tick(&latest.previous().unwrap()), 1);
    store.put(Shelf::Slot, "bridge", &third).unwrap();
    assert_eq!((tick(&path), tick(&previous_of(&path))), (3, 1));
    latest.delete().unwrap();
    assert_eq!(fs::read_dir(scratch.path("home/saves")).unwrap().count(), 0);
}

#[test]
fn a_name_is_never_a_path() {
    let (scratch, [save, ..]) = (Scratch::with(&[]), saves());
    let store = Store::at(scratch.path("home"));
    for name in
        ["", " ", "..", "../up", "a/b", "a\\b", "/etc/x", "C:x", "a.previous", "a\0", "\u{1b}[2J", &"x".repeat(41)]
    {
        let fault = store.put(Shelf::Slot, name, &save).unwrap_err();
        assert!(matches!(fault.cause, Cause::BadName) && !fault.to_string().contains('\u{1b}'), "{name}");
    }
    assert!(!scratch.path("home").exists());
    for name in ["con", "Ärger 2", "다리", &"𠀀".repeat(40)] {
        assert_eq!(store.put(Shelf::Slot, name, &save).unwrap().parent().unwrap(), scratch.path("home/saves"));
    }
}

#[test]
fn runs_keep_out_of_each_others_saves() {
    let (scratch, [first, second, third, last]) = (Scratch::with(&[]), saves());
    let store = Store::at(scratch.path("home"));
    let (mut one, mut other) = (store.begin_run(), store.begin_run());
    let paths = [one.autosave(&first), one.quick_save(&first), other.quick_save(&third), other.autosave(&second)];
    let paths = paths.map(Result::unwrap);
    paths.iter().zip([40, 30, 20, 10]).for_each(|(path, seconds)| age(path, seconds));
    assert_eq!(paths.each_ref().map(|path| tick(path)), [1, 1, 3, 2]);
    assert_eq!(store.latest().unwrap().path, paths[3]);

    // Leaving keeps the autosave, and finishing retires it.
    other.record(&third).unwrap();
    assert!(paths[3].exists());
    other.record(&last).unwrap();
    assert_eq!((paths[3].exists(), paths[0].exists(), store.replays().len()), (false, true, 1));
}

#[test]
fn a_resumed_autosave_is_superseded_unless_another_game_has_written_to_it() {
    let (scratch, [first, second, third, _]) = (Scratch::with(&[]), saves());
    let store = Store::at(scratch.path("home"));
    let mut still_running = store.begin_run();
    let origin = still_running.autosave(&first).unwrap();
    age(&origin, 10);
    let (.., mut twin) = store.resume(&origin).unwrap();
    still_running.autosave(&third).unwrap();
    twin.autosave(&second).unwrap();
    assert_eq!((tick(&origin), store.saves().len()), (3, 2));

    let another_spelling = scratch.path("home/saves/../saves").join(origin.file_name().unwrap());
    let (.., mut resumed) = store.resume(&another_spelling).unwrap();
    let path = resumed.autosave(&second).unwrap();
    assert_eq!((origin.exists(), tick(&previous_of(&path)), store.saves().len()), (false, 3, 2));
}

#[test]
fn only_old_automatic_recordings_are_pruned() {
    let (scratch, [first, ..]) = (Scratch::with(&[]), saves());
    let store = Store::at(scratch.path("home"));
    let (kept, oldest) = (store.put(Shelf::Kept, "best", &first).unwrap(), store.begin_run().record(&first).unwrap());
    for copy in 0..29 {
        fs::copy(&oldest, store.path(Shelf::Recent, &copy.to_string()).unwrap()).unwrap();
    }
    scratch.write("home/replays/.recent-1.replay.abc123", "left by a crash");
    [&kept, &oldest, &scratch.path("home/replays/.recent-1.replay.abc123")]
        .into_iter()
        .for_each(|path| age(path, 7200));
    store.begin_run().record(&first).unwrap();
    assert_eq!(
        (kept.exists(), oldest.exists(), fs::read_dir(scratch.path("home/replays")).unwrap().count()),
        (true, false, 31)
    );
}

#[test]
fn what_a_crash_left_half_written_is_swept_up_once_it_is_old() {
    let names = ["saves/.slot-a.save.Xy12ab", ".campaigns.progress.Xy12ab", ".profile", "saves/.auto-1.save.Xy12ab"];
    let (scratch, [save, ..]) = (Scratch::with(&names.map(|name| (name, ""))), saves());
    names[..3].iter().for_each(|name| age(&scratch.path(name), 7200));
    let store = Store::at(scratch.path(""));
    store.begin_run().autosave(&save).unwrap();
    store.change_progress(|progress| progress.reach(1, 1)).unwrap();
    assert_eq!(names.map(|name| scratch.path(name).exists()), [false, false, true, true]);
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_message_and_the_match_goes_on() {
    let (scratch, [save, ..]) = (Scratch::with(&[("home", "a file in the way")]), saves());
    let fault = Store::at(scratch.path("home")).begin_run().autosave(&save).unwrap_err();
    assert!(fault.to_string().starts_with("cannot write"));
    let run = scratch
        .run("match generated:1:16x12:1 --stop-at 30 --save home/a.save --save-every 10 --record a.replay --json");
    assert!(run.status == 1 && run.errors.contains("cannot write home/a.save"), "{}", run.errors);
    assert_eq!(scratch.ok("replay a.replay --json"), run.out);
}

/// A limit on the size of files fails a write halfway, as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_saves_whole() {
    let scratch = Scratch::with(&[]);
    scratch.ok("match generated:1:16x12:1 --stop-at 4 --save a.save --save-every 3");
    let script = "trap '' XFSZ; ulimit -f 8; exec \"$0\" match --resume a.save --stop-at 9 --save a.save";
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_fireteam")]).current_dir(scratch.path("")).output().unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("cannot write a.save"));
    assert_eq!(["a.save", "a.save.previous"].map(|name| tick(&scratch.path(name))), [4, 3]);
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn a_save_that_is_a_link_stays_one_and_keeps_the_save_before() {
    let scratch = super::saved("generated:1:24x16:2", 5);
    std::os::unix::fs::symlink(scratch.path("a.save"), scratch.path("link.save")).unwrap();
    scratch.ok("match --resume link.save --stop-at 9 --save link.save");
    assert!(scratch.path("link.save").is_symlink());
    let ticks = ["a.save", "link.save.previous"].map(|name| Save::peek(&scratch.path(name)).unwrap().summary.ticks);
    assert_eq!(ticks, [9, 5]);
}
