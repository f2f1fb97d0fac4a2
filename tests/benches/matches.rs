//! Matches with fog and all three tiers of AI. An element is a unit-tick: one standing soldier for one tick.

use criterion::{BatchSize, BenchmarkId, Criterion, Throughput};
use fireteam::battle::{Battle, Scenario};
use fireteam::content::Library;
use fireteam::levels;
use fireteam::sim::Side;

const SEEDS: u64 = 4;

type Condition<'a> = dyn Fn(&Battle) -> bool + 'a;

pub fn bench(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("match");
    for (units, size) in [(16, "32x32"), (50, "64x64")] {
        let start = |seed| {
            let mut library = Library::default();
            let level = levels::open(&format!("generated:{seed}:{size}:{units}"), &mut library).unwrap();
            Battle::new(Scenario::load(&level, [None, None], &library).unwrap(), seed)
        };
        let has_contact =
            |battle: &Battle| Side::FIGHTING.iter().any(|side| !battle.sim().observation(*side).contacts.is_empty());
        let is_half_down =
            |battle: &Battle| Side::FIGHTING.map(|side| battle.sim().standing(side)).iter().sum::<u32>() <= units;
        let fresh: Vec<Battle> = (0..SEEDS).map(start).collect();
        let mut met = fresh.clone();
        play(&mut met, &has_contact);
        // A firefight, from first contact until half are down, is the busiest part of a match.
        let stretches: [(_, _, &Condition<'_>); 2] = [("whole", fresh, &|_| false), ("firefight", met, &is_half_down)];
        for (stretch, battles, is_over) in stretches {
            group.throughput(Throughput::Elements(play(&mut battles.clone(), is_over)));
            group.bench_function(BenchmarkId::new(format!("{units} v {units} on {size}"), stretch), |timer| {
                timer.iter_batched_ref(|| battles.clone(), |battles| play(battles, is_over), BatchSize::PerIteration)
            });
        }
    }
}

/// Plays each battle until it ends or `is_over`, and returns the unit-ticks that took.
fn play(battles: &mut [Battle], is_over: &Condition<'_>) -> u64 {
    let played = |battle: &mut Battle| {
        let before = battle.unit_ticks();
        while battle.sim().outcome().is_none() && !is_over(battle) {
            battle.step();
        }
        battle.unit_ticks() - before
    };
    battles.iter_mut().map(played).sum()
}
