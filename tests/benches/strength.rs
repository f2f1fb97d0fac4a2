//! The figures of docs/ai.md that the arena does not give. Name some to run only those: `cargo bench --bench strength -- odds`.

mod campaign;
#[path = "../ai/measures.rs"]
mod measures;

use std::collections::BTreeMap;
use std::time::Instant;

use fireteam::sim::{Side, TICKS_PER_SECOND};
use measures::{Bands, Manner, changed, mean, plain, play};
use rayon::prelude::*;

/// Nothing was tuned on these.
const SEEDS: std::ops::Range<u64> = 1_000_000..1_000_400;
const MODES: [&str; 5] = ["elimination", "control", "demolition", "rescue", "survival"];
const SKILLS: [&str; 5] = ["recruit", "regular", "veteran", "elite", "nemesis"];

fn main() {
    let figures: [(&str, fn()); 9] = [
        ("campaign", campaign::difficulty),
        ("search", search),
        ("dithering", dithering),
        ("odds", odds),
        ("personalities", personalities),
        ("director", director),
        ("blunders", blunders),
        ("ticks", ticks),
        ("outnumbered", outnumbered),
    ];
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    for (name, measure) in
        figures.into_iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name))
    {
        println!("== {name}");
        measure();
    }
}

fn each<T: Send>(measure: impl Fn(u64) -> T + Sync + Send) -> Vec<T> {
    SEEDS.into_par_iter().map(measure).collect()
}

fn search() {
    let blind = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/mods/ablations/profiles/no_belief_search.toml");
    for (name, profile) in [("with belief search", "balanced"), ("without", blind)] {
        let found = each(|seed| measures::finds_the_hidden(&format!("{profile}:veteran"), seed));
        println!("{name}: found in {} of {}", found.iter().filter(|found| **found).count(), found.len());
    }
}

fn dithering() {
    for mode in MODES {
        let all =
            each(|seed| (seed, measures::dithering(plain(&format!("{mode}:SEED"), ["balanced:veteran"; 2], seed))));
        let (seed, stuck) =
            all.iter().map(|(seed, one)| (seed, one.longest_stuck)).max_by_key(|(_, ticks)| *ticks).unwrap();
        let reversals = all.iter().map(|(_, one)| one.most_reversals).max().unwrap();
        println!("{mode}: stuck for at most {stuck} ticks (seed {seed}); at most {reversals} reversals by a group");
    }
}

fn odds() {
    let mut bands = Bands::default();
    for seed in SEEDS {
        bands.take_in(plain("elimination:SEED", ["balanced", "camp"], seed));
        bands.take_in(plain("elimination:SEED", ["rush", "camp"], seed));
    }
    for ((shots, ..), (shown, hit)) in bands.0.into_iter().zip(bands.shown_and_hit()) {
        println!("{shots} shots: shown {:.1}%, hit {:.1}%", 100.0 * shown, 100.0 * hit);
    }
}

fn personalities() {
    for name in ["balanced", "raider", "turtle", "hunter"] {
        let battle = |recipe, seed| plain(recipe, [&format!("{name}:veteran"), "balanced:veteran"], seed);
        let manners = each(|seed| measures::manner(battle("elimination:SEED", seed)));
        let manner = Manner::mean_of(&Vec::from_iter(manners.into_iter().flatten()));
        let all = each(|seed| measures::purchases(battle("control:SEED", seed))).concat();
        let mut bought = BTreeMap::<&str, usize>::new();
        all.iter().for_each(|class| *bought.entry(class).or_default() += 1);
        let shares = bought.iter().map(|(class, count)| format!("{class} {}%", 100 * count / all.len()));
        println!("{name}: {manner:.1?}; buys {}", Vec::from_iter(shares).join(", "));
    }
}

fn director() {
    let all = each(|seed| measures::pressure(plain("survival:SEED", ["balanced:veteran"; 2], seed)));
    let lulls = mean(all.iter().map(|pressure| measures::lulls_between_peaks(pressure) as f64));
    println!("{lulls:.2} lulls between peaks in a match; the first match, in rounds each 5 s: {:?}", all[0]);
}

fn blunders() {
    for skill in SKILLS {
        let all =
            each(|seed| play(plain("elimination:SEED", [&format!("balanced:{skill}"), "balanced"], seed), |_| {}));
        let count: u32 = all.iter().map(|battle| battle.team(Side::Blue).blunders().count()).sum();
        let minutes =
            all.iter().map(|battle| f64::from(battle.sim().tick())).sum::<f64>() / f64::from(60 * TICKS_PER_SECOND);
        println!("{skill}: {:.2} a minute", f64::from(count) / minutes);
    }
}

fn ticks() {
    let mut times = Vec::new();
    for seed in SEEDS.take(10) {
        let (battle, mut last) = (plain("elimination:SEED:32x32:16", ["balanced:nemesis"; 2], seed), None::<Instant>);
        play(battle, |_| times.extend(last.replace(Instant::now()).map(|last| last.elapsed())));
    }
    times.sort();
    println!(
        "16 v 16 at nemesis: 99% of ticks within {:.1?}, and the longest {:.1?}",
        times[times.len() * 99 / 100],
        times.last().unwrap()
    );
    let start = Instant::now();
    SEEDS.take(20).for_each(|seed| drop(play(plain("elimination:SEED", ["balanced:nemesis"; 2], seed), |_| {})));
    println!("6 v 6 at nemesis: {:.2?} a match", start.elapsed() / 20);
}

fn outnumbered() {
    let send_four_home = |text: &str| {
        let mut blues = 0..;
        let is_kept = |line: &&str| !line.contains("class =") || !(8..12).contains(&blues.next().unwrap());
        text.lines().filter(is_kept).collect::<Vec<_>>().join("\n")
    };
    let start =
        |seed| changed("elimination:SEED:54x32:12", ["balanced:nemesis", "balanced:regular"], seed, send_four_home);
    let wins = each(|seed| start(seed).finish().winner == Some(Side::Blue));
    println!("8 at nemesis against 12 at regular: won {} of {}", wins.iter().filter(|won| **won).count(), wins.len());
}
