//! Matches with fog and all three tiers of AI. An element is a unit-tick: one standing soldier for one tick.

use std::cell::LazyCell;
use std::hash::{Hash, Hasher};
use std::time::{Duration, Instant};

use criterion::measurement::WallTime;
use criterion::{BatchSize, BenchmarkGroup, Criterion, Throughput};
use fireteam::ai::{Player, Team};
use fireteam::battle::{Battle, Scenario};
use fireteam::content::Library;
use fireteam::levels;
use fireteam::sim::{Observation, Side};

const MODES: [&str; 5] = ["elimination", "control", "demolition", "rescue", "survival"];
/// Soldiers a side, the map, and how many matches make a sample.
const SCALES: [(u32, &str, u64); 4] = [(8, "20x20", 24), (16, "32x32", 16), (50, "64x64", 4), (500, "256x256", 1)];
/// Nothing was tuned on seeds from here on.
const FIRST_SEED: u64 = 5000;
/// A whole match is cut off after two minutes.
const LONGEST: u32 = 1200;

pub fn scenario(level: &str, player: &str) -> Scenario {
    let (mut library, player): (_, Player) = (Library::default(), player.parse().unwrap());
    Scenario::load(&levels::open(level, &mut library).unwrap(), [Some(&player); 2], &library).unwrap()
}

/// Battles as the arena runs them: with the same brains on each map, and no reasons kept.
fn battles(mode: &str, (units, size, count): (u32, &str, u64), player: &str) -> Vec<Battle> {
    let on = |seed| scenario(&format!("generated:{mode}:{seed}:{size}:{units}"), player);
    let first = on(FIRST_SEED);
    let begin = |seed| {
        let mut scenario = first.clone();
        scenario.level = on(seed).level;
        let mut battle = Battle::new(scenario, seed);
        battle.hush();
        battle
    };
    (FIRST_SEED..FIRST_SEED + count).map(begin).collect()
}

fn has_contact(battle: &Battle) -> bool {
    Side::FIGHTING.iter().any(|side| !battle.sim().observation(*side).contacts.is_empty())
}

fn is_half_down(battle: &Battle) -> bool {
    let count = |side: Side| 2 * battle.sim().standing(side) as i64 - battle.sim().members(side).len() as i64;
    count(Side::Blue) + count(Side::Red) <= 0
}

fn at_first_contact(mut battles: Vec<Battle>) -> Vec<Battle> {
    play(&mut battles, has_contact);
    battles
}

/// Plays each battle until it ends or `is_over`, and returns the unit-ticks that took.
fn play(battles: &mut [Battle], is_over: impl Fn(&Battle) -> bool) -> u64 {
    let played = |battle: &mut Battle| {
        let before = battle.unit_ticks();
        while battle.sim().outcome().is_none() && !is_over(battle) {
            battle.step();
        }
        battle.unit_ticks() - before
    };
    battles.iter_mut().map(played).sum()
}

/// Times the work of `run`, which counts its own elements. Nothing is set up unless the benchmark is asked for.
fn rate(
    group: &mut BenchmarkGroup<'_, WallTime>,
    name: String,
    set_up: impl FnOnce() -> Vec<Battle>,
    run: impl Fn(&mut [Battle]) -> u64,
) {
    const ELEMENTS: u32 = 100_000;
    let battles = LazyCell::new(set_up);
    group.throughput(Throughput::Elements(ELEMENTS.into())).bench_function(name, |timer| {
        timer.iter_custom(|iterations| {
            let (mut elements, mut time) = (0, Duration::ZERO);
            while elements < iterations * u64::from(ELEMENTS) {
                let (mut battles, start) = (battles.clone(), Instant::now());
                elements += run(&mut battles);
                time += start.elapsed();
            }
            time.mul_f64(iterations as f64 * f64::from(ELEMENTS) / elements as f64)
        })
    });
}

pub fn bench(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("match");
    group.sampling_mode(criterion::SamplingMode::Flat);
    for (scale @ (units, size, _), mode) in SCALES.into_iter().flat_map(|scale| MODES.map(|mode| (scale, mode))) {
        let whole = |battles: &mut [Battle]| play(battles, |battle| battle.sim().tick() >= LONGEST);
        rate(&mut group, format!("{mode}, {units} a side on {size}"), || battles(mode, scale, "balanced"), whole);
    }
    group.finish();

    // From first contact until half are down: the busiest part of a match. The last two show how the cost grows.
    let mut group = criterion.benchmark_group("firefight");
    group.sampling_mode(criterion::SamplingMode::Flat);
    for scale @ (units, size, _) in SCALES[..3].iter().copied().chain([(50, "81x81", 4), SCALES[3]]) {
        let set_up = || at_first_contact(battles("elimination", scale, "balanced"));
        rate(&mut group, format!("{units} a side on {size}"), set_up, |battles| play(battles, is_half_down));
    }
    group.finish();

    // An element is an imagined unit-tick, and all of the match's time is counted against those.
    let mut group = criterion.benchmark_group("look-ahead");
    group.sampling_mode(criterion::SamplingMode::Flat);
    for (units, size, _) in SCALES[1..3].iter().copied() {
        let set_up = || at_first_contact(battles("elimination", (units, size, 1), "balanced:nemesis"));
        rate(&mut group, format!("{units} a side on {size}"), set_up, |battles| {
            let start = battles[0].sim().tick();
            play(battles, |battle| battle.sim().tick() >= start + 100);
            Side::FIGHTING.iter().map(|side| battles[0].team(*side).imagined_unit_ticks()).sum()
        });
    }
    group.finish();

    knowledge(criterion);
    signature(criterion);
}

/// The upkeep of one side's influence maps, fields of fire and beliefs, over ten seconds of a firefight.
fn knowledge(criterion: &mut Criterion) {
    for (units, size, _) in SCALES[1..].iter().copied() {
        let sights = LazyCell::new(|| {
            let battle = &mut at_first_contact(battles("elimination", (units, size, 1), "balanced"))[0];
            let sights = (0..200).map(|_| {
                battle.step();
                battle.sim().observation(Side::Blue).clone()
            });
            let (sights, idle): (Vec<Observation>, _) = (sights.skip(100).collect(), scenario("depot", "idle"));
            (Team::new(idle.doctrines[Side::Blue].clone(), idle.level.rules.clone(), &[], &sights[0], 0), sights)
        });
        criterion.bench_function(&format!("influence/{units} a side on {size}"), |timer| {
            let (team, sights) = &*sights;
            let take_in = |team: &mut Team| sights.iter().for_each(|seen| team.think(seen, &mut Vec::new()));
            timer.iter_batched_ref(|| team.clone(), take_in, BatchSize::PerIteration)
        });
    }
}

/// Prints one hash over a fixed set of matches. A change that leaves it alone has changed no behaviour in them.
fn signature(criterion: &mut Criterion) {
    let players = ["balanced:recruit", "raider", "turtle:veteran", "hunter:elite"];
    let pairs = MODES.into_iter().flat_map(|mode| players.map(|player| (mode, player)));
    let fresh = LazyCell::new(|| pairs.flat_map(|(mode, player)| battles(mode, (6, "45x27", 1), player)).collect());
    let mut signature = None;
    criterion.bench_function("signature", |timer| {
        timer.iter(|| {
            let (mut battles, mut hasher): (Vec<Battle>, _) = (Vec::clone(&fresh), fnv::FnvHasher::default());
            play(&mut battles, |battle| battle.sim().tick() >= 300);
            battles.iter().for_each(|battle| battle.sim().state_hash().hash(&mut hasher));
            signature = Some(hasher.finish());
        })
    });
    signature.into_iter().for_each(|signature| println!("signature {signature:016x}"));
}
