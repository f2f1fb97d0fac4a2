//! What is kept of a campaign, and the file that it is kept in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use fireteam::ai::Skill;
use fireteam::saves::progress::{Assignment, Best, Challenge, Fate, Medal, Operation, Progress, Purpose, Report};
use fireteam::saves::{Envelope, Store, previous_of};
use fireteam::sim::Condition::{self, Dead, Downed, Standing};

pub fn report(is_won: bool, medals: &[Medal], fates: &[(&str, Condition, u32)]) -> Report {
    let fate = |&(name, condition, health): &(&str, _, _)| Fate { name: name.into(), condition, health, felled: 1 };
    let (medals, fates) = (medals.iter().copied().collect(), fates.iter().map(fate).collect());
    Report { title: "Yard".into(), is_won, medals, ticks: 600, skill: Skill::new(25), fates }
}

fn mission(level: &str) -> Assignment {
    Assignment::new(Purpose::Mission { campaign: "saga".into(), level: level.into() }, None)
}

fn file(home: &Path) -> PathBuf {
    home.join("campaigns.progress")
}

#[test]
fn wounds_come_of_a_first_win_alone_and_heal_in_reserve() {
    let mut progress = Progress::default();
    let healths = |progress: &Progress| Vec::from_iter(progress.tour("saga").soldiers.values().map(|own| own.health()));
    let bloody = [("A", Standing, 90), ("B", Standing, 20), ("C", Downed, 0), ("D", Dead, 0)];
    progress.take_in(&mission("one"), &report(false, &[], &bloody));
    assert!(progress.tour("saga").won.is_empty() && healths(&progress).is_empty());
    progress.take_in(&mission("one"), &report(true, &[], &bloody));
    progress.take_in(&mission("one"), &report(true, &[], &[("A", Dead, 0)]));
    assert_eq!(healths(&progress), [100, 55, 40, 40]);
    progress.take_in(&mission("two"), &report(true, &[], &[("C", Standing, 40)]));
    assert_eq!(healths(&progress), [100, 100, 75, 100]);
    assert_eq!(progress.tour("saga").soldiers["C"].missions, 2);
}

#[test]
fn medals_add_up_and_the_best_result_outlasts_worse_ones_and_a_new_beginning() {
    let mut progress = Progress::default();
    for (medals, skill, ticks) in [
        (&[Medal::Victory, Medal::Bonus][..], 25, 900),
        (&[Medal::Victory], 25, 700),
        (&[Medal::Victory, Medal::AllHome], 0, 100),
        (&[], 100, 50),
    ] {
        progress.take_in(&mission("one"), &Report { skill: Skill::new(skill), ticks, ..report(true, medals, &[]) });
    }
    progress.tour_mut("saga").begin_again();
    let tour = progress.tour("saga");
    assert_eq!(tour.honours["one"].best, Some(Best { skill: Skill::new(25), ticks: 700 }));
    assert!(tour.honours["one"].medals.len() == 3 && tour.won.is_empty());
}

#[test]
fn a_damaged_file_gives_way_to_the_one_before_and_an_unreadable_one_is_never_written_over() {
    let home = tempfile::tempdir().unwrap();
    let (store, path) = (Store::at(home.path()), file(home.path()));
    let win = |level| store.change_progress(|progress| progress.take_in(&mission(level), &report(true, &[], &[])));
    let first = win("one").unwrap();
    win("two").unwrap();
    let mut bytes = fs::read(&path).unwrap();
    fs::write(&path, &bytes[..bytes.len() - 1]).unwrap();
    assert_eq!(store.progress().unwrap(), first);

    bytes[12] += 1;
    fs::write(&path, &bytes).unwrap();
    assert!(win("three").unwrap_err().to_string().contains("newer"));
    assert_eq!(fs::read(&path).unwrap(), bytes);

    fs::remove_file(previous_of(&path)).unwrap();
    fs::write(&path, "a shopping list").unwrap();
    assert!(win("three").unwrap_err().to_string().contains("not a Fireteam record of progress"));
    assert_eq!(fs::read(&path).unwrap(), b"a shopping list");
}

#[test]
fn a_whole_file_that_this_release_cannot_read_is_never_passed_over_for_the_one_before() {
    let home = tempfile::tempdir().unwrap();
    let store = Store::at(home.path());
    for (name, tag) in [("campaigns.progress", b"PROG"), ("companion.lessons", b"MIND"), ("adaptive.progress", b"ADPT")]
    {
        let (envelope, path) = (Envelope { tag: *tag, noun: name }, home.path().join(name));
        let change = || match tag {
            b"PROG" => store.change_progress(|_| {}).is_ok(),
            b"MIND" => store.change_lessons(|_| {}).is_ok(),
            _ => store.change_adaptation(|_| {}).is_ok(),
        };
        let sound = envelope.seal(&(), &BTreeMap::<String, u8>::new());
        fs::write(previous_of(&path), &sound).unwrap();
        let mut newer = sound.clone();
        newer[12] += 1;
        for (bytes, opens) in
            [(newer, false), (envelope.seal(&(), &"another shape"), false), (sound[..20].to_vec(), true)]
        {
            fs::write(&path, &bytes).unwrap();
            assert_eq!((change(), fs::read(&path).unwrap()), (opens, bytes), "{name}");
        }
    }
}

#[test]
fn games_that_win_at_the_same_moment_keep_every_win() {
    let home = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for game in 0..4 {
            let store = Store::at(home.path());
            scope.spawn(move || {
                for level in 0..5 {
                    let (won, report) = (mission(&format!("{game}-{level}")), report(true, &[], &[]));
                    store.change_progress(|progress| progress.take_in(&won, &report)).unwrap();
                }
            });
        }
    });
    assert_eq!(Store::at(home.path()).progress().unwrap().tour("saga").won.len(), 20);
}

#[test]
fn a_save_cannot_bring_a_control_character_into_the_progress() {
    let mut notes = Default::default();
    for (level, is_kept) in [("yard", true), ("\u{1b}[2J", false)] {
        Assignment::note(Some(&mission(level)), &mut notes);
        assert_eq!(Assignment::noted_in(&notes).is_some(), is_kept);
    }
}

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/campaign/fixtures")
}

/// These files were written by released versions. If one fails, mend the code: give a new field a default.
#[test]
fn every_fixture_opens() {
    let homes: Vec<PathBuf> = fixtures().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!homes.is_empty());
    for home in homes {
        let progress = Store::at(home).progress().unwrap();
        let (tour, operation) = (progress.tour("saga"), progress.operation.clone().unwrap());
        assert_eq!((tour.soldiers["A"].health(), tour.challenge), (55, Challenge::Harder));
        assert!(
            tour.won.contains("one") && tour.honours["one"].medals.len() == 3 && tour.honours["one"].best.is_some()
        );
        assert_eq!((operation.seed, operation.stage(), operation.living().count()), (7, Some(1), 7));
        assert!(progress.has_passed(9, 599) && progress.companion.as_deref() == Some("A"));
    }
}

#[test]
#[ignore = "writes this version's fixtures; run it once for each release"]
fn write_fixtures() {
    let (home, folder) = (tempfile::tempdir().unwrap(), fixtures().join(env!("CARGO_PKG_VERSION")));
    let written = Store::at(home.path()).change_progress(|progress| {
        let medals = [Medal::Victory, Medal::Bonus, Medal::AllHome];
        progress.take_in(&mission("one"), &report(true, &medals, &[("A", Standing, 20)]));
        (progress.tour_mut("saga").challenge, progress.companion) = (Challenge::Harder, Some("A".into()));
        let operation = Operation { under_way: Some((1, 9)), ..Operation::new(7) };
        let loss = report(true, &[], &[(&operation.soldiers[0].name, Dead, 0)]);
        progress.replace_operation(Some(operation));
        progress.take_in(&Assignment { attempt: 9, ..Assignment::new(Purpose::Operation, None) }, &loss);
    });
    written.unwrap();
    fs::create_dir_all(&folder).unwrap();
    fs::copy(file(home.path()), file(&folder)).unwrap();
}
