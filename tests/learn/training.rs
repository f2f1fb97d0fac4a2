//! Self-play.

use fireteam::ai::learn::{Spsa, Tunable};
use fireteam::ai::{Doctrine, Skill};
use fireteam::content::{File, Kind, Library};
use fireteam::sim::rules::Rules;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::support::{Scratch, Sketch};

#[test]
fn the_optimiser_finds_a_peak_from_wins_and_losses_alone() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let peak: Vec<f64> = (0..20).map(|index| [0.1, 0.9, 1.0, 0.3][index % 4]).collect();
    let miss = |point: &[f64]| point.iter().zip(&peak).map(|(at, best)| (at - best).powi(2)).sum::<f64>();
    let mut spsa = Spsa::new(vec![0.5; 20], 2000, 1.0);
    let before = miss(spsa.best());
    for _ in 0..2000 {
        let trial = spsa.propose(&mut dice);
        let chance = 1.0 / (1.0 + (miss(&trial.rivals[0]) - miss(&trial.rivals[1])).exp());
        spsa.tell(&trial, if dice.random_bool(chance) { 0.5 } else { -0.5 });
    }
    assert!(miss(spsa.best()) < before / 10.0, "{} of {before}", miss(spsa.best()));
}

fn tunables(profile: &str) -> Vec<Tunable> {
    let (library, file) = (Library::default(), File::from_text(Kind::Profile, "mine", profile));
    Doctrine::load(&file, Skill::default(), &library, &Rules::load(&library).unwrap()).unwrap().tunables()
}

#[test]
fn untrained_has_every_tunable_in_the_middle_unless_it_is_set_again() {
    let untrained = tunables("extends = 'untrained'");
    assert_eq!(untrained.len(), tunables("extends = 'balanced'").len());
    assert!(untrained.len() > 5 && untrained.iter().all(|tunable| (tunable.share() - 0.5).abs() < 1e-5));
    let Tunable { name, range: (min, _), .. } = &untrained[0];
    assert_eq!(tunables(&format!("extends = 'untrained'\nnumbers.{name} = {min:?}"))[0].value, *min);
}

#[test]
fn a_number_without_an_upper_limit_is_not_tuned() {
    let brain = "run = 'idle'
        numbers = { open = { value = 1, min = 0, max = inf }, closed = { value = 1, min = 0, max = 2 } }";
    let folder = Scratch::with(&[("mod.toml", ""), ("brains/loafer.toml", brain)]);
    let mut library = Library::default();
    library.enable(&folder.path("")).unwrap();
    let (profile, rules) = (File::from_text(Kind::Profile, "mine", "unit = 'loafer'"), Rules::load(&library).unwrap());
    let tunables = Doctrine::load(&profile, Skill::default(), &library, &rules).unwrap().tunables();
    let is_tuned = |name: &str| tunables.iter().any(|tunable| tunable.name == name);
    assert_eq!((is_tuned("open"), is_tuned("closed")), (false, true));
}

/// A duel in which it pays to hesitate less.
fn duellists() -> Scratch {
    let brain = "numbers.delay = { value = 2, min = 0, max = 3 }\nnumbers.fixed = 1\nthinks_every = 0.1
        query.foe = { among = 'enemies' }\nrun = { if = 'time > delay * fixed', do = 'fire(foe)' }";
    Scratch::with(&[
        ("duel.toml", &Sketch::new("R....r").keys("time_limit = 20").file().source.text),
        ("brains/duellist.toml", brain),
        ("slow.toml", "unit = 'duellist'\nnumbers.fixed = 1.5"),
    ])
}

const TRAIN: &str = "train slow.toml --level duel.toml --against slow.toml";

#[test]
fn training_improves_a_profile_and_the_seed_alone_decides_the_file() {
    let scratch = duellists();
    let report = scratch.ok(&format!("{TRAIN} --games 200 --out quick.toml --jobs 2"));
    assert!(report.contains("It has improved") && report.contains("while exploring"), "{report}");
    let written: toml::Table = scratch.read("quick.toml").parse().unwrap();
    assert!(written["numbers"]["delay"].as_float() < Some(1.0) && written["numbers"]["fixed"].as_float() == Some(1.5));
    let rematch = scratch.json("arena quick.toml slow.toml --level duel.toml --games 10 --json");
    assert!(rematch["pairings"][0]["score"].as_f64() > Some(0.7));

    let brief = |options: &str| {
        scratch.ok(&format!("{TRAIN} --games 16 --out brief.toml --force {options}"));
        scratch.read("brief.toml")
    };
    assert_eq!(brief("--jobs 1"), brief("--jobs 2"));
}

#[test]
fn training_says_what_is_wrong_and_overwrites_nothing_unasked() {
    let scratch = duellists();
    scratch.fails(&format!("{TRAIN} --out slow.toml"), 1, "is there already");
    scratch.fails(&format!("{TRAIN} --out nowhere/new.toml"), 1, "cannot write nowhere/new.toml");
    scratch.fails(&format!("{TRAIN} --out new.toml --only dely"), 2, "did you mean `delay`?");
    scratch.fails("train idle --out new.toml", 1, "nothing in `idle` is tunable");
    assert!(!scratch.path("new.toml").exists());
    scratch.write("brains/duellist.toml", "numbers = { fixed = 1, idle_hands = { value = 2, min = 0, max = 3 } }");
    assert!(scratch.ok(&format!("{TRAIN} --games 8 --out new.toml")).contains("Nothing has measurably improved"));
}

#[cfg(unix)]
#[test]
fn an_interrupt_writes_the_best_so_far() {
    use std::io::{BufRead, BufReader};
    let scratch = duellists();
    let mut child = scratch.command(&format!("{TRAIN} --games 2000000 --out some.toml")).spawn().unwrap();
    assert!(
        BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap().starts_with("tuning 1 number")
    );
    rustix::process::kill_process(rustix::process::Pid::from_child(&child), rustix::process::Signal::INT).unwrap();
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(130));
    assert!(scratch.read("some.toml").contains("stopped before the check"));
    scratch.ok("check some.toml");
}
