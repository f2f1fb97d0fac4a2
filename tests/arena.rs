//! The arena's statistics, and its command.

use fireteam::battle::arena::{Rating, Sprt, Verdict};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::support::{Scratch, YARD};

/// Pairs of games in which the first player is stronger by so many Elo.
fn pairs(elo: f64, seed: u64) -> impl Iterator<Item = [f64; 2]> {
    let (mut dice, chance) = (Xoshiro256PlusPlus::seed_from_u64(seed), 1.0 / (1.0 + 10f64.powf(-elo / 400.0)));
    std::iter::repeat_with(move || [(); 2].map(|()| f64::from(dice.random_bool(chance))))
}

fn rated(pairs: impl IntoIterator<Item = [f64; 2]>) -> Rating {
    let mut rating = Rating::default();
    pairs.into_iter().for_each(|pair| rating.add_pair(&pair));
    rating
}

#[test]
fn elo_follows_the_score_and_stays_finite() {
    assert_eq!(rated([[1.0, 0.5]; 50]).elo().round(), 191.0);
    assert_eq!(rated([[0.0, 0.5]; 50]).elo().round(), -191.0);
    for rating in [rated([[1.0, 1.0]; 50]), rated([[0.0, 0.0]]), rated([])] {
        assert!(rating.elo().is_finite() && rating.elo_error().is_finite() && rating.elo_error() > 0.0);
    }
}

#[test]
fn the_error_bars_hold_the_truth_nineteen_times_in_twenty() {
    let holds = |seed: &u64| {
        let rating = rated(pairs(100.0, *seed).take(100));
        (rating.elo() - 100.0).abs() <= rating.elo_error()
    };
    let held = (0..2000).filter(holds).count();
    assert!((1870..=1940).contains(&held), "{held} of 2000");
}

#[test]
fn pairing_cancels_the_bias_of_a_level() {
    assert!(rated([[1.0, 0.0]; 100]).elo_error() < rated(pairs(0.0, 1).take(100)).elo_error() / 3.0);
}

#[test]
fn the_sequential_test_errs_about_one_time_in_twenty() {
    let sprt = Sprt { low: 0.0, high: 30.0 };
    let verdict = |elo, seed| {
        let mut rating = Rating::default();
        pairs(elo, seed).find_map(|pair| {
            rating.add_pair(&pair);
            sprt.verdict(&rating)
        })
    };
    for (elo, wrong) in [(0.0, Verdict::Stronger), (30.0, Verdict::NotStronger)] {
        let errors = (0..1000).filter(|seed| verdict(elo, *seed) == Some(wrong)).count();
        assert!((25..=70).contains(&errors), "{errors} of 1000 at {elo} Elo");
    }
}

const SMALL: &str = "--size 24x16 --units 3 --each --json";

#[test]
fn results_do_not_depend_on_the_jobs() {
    let scratch = Scratch::with(&[]);
    let results =
        |jobs| scratch.ok(&format!("arena rush balanced camp {SMALL} --games 7 --sprt --elo=-400,400 --jobs {jobs}"));
    assert_eq!(results(1), results(3));
}

#[test]
fn games_are_paired_and_each_can_be_played_again() {
    let scratch = Scratch::with(&[]);
    let results = scratch.json(&format!("arena balanced:elite rush {SMALL} --squad scout,medic --games 5 --seed 3"));
    let pairing = &results["pairings"][0];
    let games = pairing["each"].as_array().unwrap();
    let count = |key: &str| pairing[key].as_u64().unwrap();
    assert_eq!((games.len(), count("games"), count("wins") + count("draws") + count("losses")), (5, 5, 5));
    assert_eq!(pairing["score"].as_f64(), Some((count("wins") as f64 + count("draws") as f64 / 2.0) / 5.0));
    assert_eq!((&games[0]["level"], &games[0]["blue"]), (&games[1]["level"], &games[1]["red"]));
    assert_ne!(games[0]["level"], games[2]["level"]);
    for game in games {
        let [level, blue, red] = ["level", "blue", "red"].map(|key| game[key].as_str().unwrap());
        let again = scratch.json(&format!("match {level} --blue {blue} --red {red} --seed {} --json", game["seed"]));
        assert_eq!((&again["winner"], &again["ticks"]), (&game["winner"], &game["ticks"]));
    }
}

#[test]
fn different_seeds_share_no_game_and_levels_are_taken_in_turn() {
    let scratch = Scratch::with(&[("a.toml", YARD), ("b.toml", YARD)]);
    let games = |seed| -> Vec<Value> {
        let results = scratch
            .json(&format!("arena idle idle --level a.toml --level b.toml --games 6 --seed {seed} --each --json"));
        results["pairings"][0]["each"].as_array().unwrap().clone()
    };
    let (first, second) = (games(1), games(2));
    assert!(first.iter().all(|game| second.iter().all(|other| game["seed"] != other["seed"])));
    assert_eq!(first.iter().map(|game| &game["level"].as_str().unwrap()[..1]).collect::<String>(), "aabbaa");
}

#[test]
fn a_level_that_red_always_wins_on_time_shows_as_such() {
    let scratch = Scratch::with(&[("a.toml", &format!("attacker = 'blue'\n{YARD}"))]);
    let results = scratch.json("arena idle idle --level a.toml --sprt --json");
    let pairing = &results["pairings"][0];
    let figures = ["score", "blue_score", "timed_out", "mean_seconds"].map(|key| pairing[key].as_f64().unwrap());
    assert_eq!((figures, pairing["sprt"]["verdict"].as_str()), ([0.5, 0.0, 1.0, 60.0], Some("not_stronger")));
    assert!(pairing["games"].as_u64() < Some(100));
}

#[cfg(unix)]
#[test]
fn an_interrupt_prints_the_results_so_far() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    // The level is read after the handler is set, so a pipe too small to hold it tells when to interrupt.
    let scratch = Scratch::with(&[]);
    let mut arena = scratch
        .command("arena idle idle --level /dev/stdin --games 2000000 --json")
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    writeln!(arena.stdin.take().unwrap(), "{YARD}#{}", " ".repeat(2 << 20)).unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", arena.id())]).status().unwrap().success());
    let output = arena.wait_with_output().unwrap();
    let results: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &results["interrupted"]), (Some(130), &Value::Bool(true)));
    assert!(results["pairings"][0]["games"].as_u64() < Some(2_000_000));
}

#[test]
fn twins_do_not_play_one_game_twice() {
    let arena = "arena rush rush:25 --mode demolition --size 24x16 --units 2 --games 2 --each --json";
    let pairing = &Scratch::with(&[]).json(arena)["pairings"][0];
    assert_ne!(pairing["each"][0]["level"], pairing["each"][1]["level"]);
    assert_eq!(pairing["attacker_score"], pairing["blue_score"]);
}

#[test]
fn adaptive_is_counted_once_it_has_the_measure_of_its_opponent() {
    // Red wins this on time whoever plays, so the skill falls after each game as red, and rises after each as blue.
    let level = crate::support::Sketch::new("R#r").keys("time_limit = 1\nattacker = 'blue'").file();
    let scratch = Scratch::with(&[("wall.toml", &level.source.text)]);
    let arena = |jobs| {
        scratch.json(&format!("arena idle:adaptive idle --level wall.toml --games 23 --each --json --jobs {jobs}"))
    };
    let results = arena(1);
    let games = results["pairings"][0]["each"].as_array().unwrap();
    let skill = |game: usize, side| {
        games[game][side].as_str().unwrap().strip_prefix("idle:adaptive@").unwrap().parse::<u8>().unwrap()
    };
    assert!(games.len() == 23 && skill(0, "blue") < skill(1, "red") && skill(2, "blue") < skill(1, "red"));
    assert!(skill(1, "red") - skill(0, "blue") < 10 && skill(20, "blue") == skill(0, "blue"));
    assert_eq!(results, arena(2));
}

#[test]
fn one_pair_of_wins_is_no_proof() {
    let after = |pairs| {
        let mut rating = Rating::default();
        (0..pairs).for_each(|_| rating.add_pair(&[1.0, 1.0]));
        rating.is_ahead()
    };
    assert_eq!([1, 2, 10].map(after), [false, false, true]);
}
