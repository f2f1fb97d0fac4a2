//! From a level's name to a battle at tick 0: reading, checking and compiling everything that it needs.

use criterion::Criterion;
use fireteam::battle::Battle;

use crate::matches::scenario;

pub fn bench(criterion: &mut Criterion) {
    for level in ["depot", "river_line", "generated:5000:512x512:1000"] {
        criterion.bench_function(&format!("load/{level}"), |timer| {
            timer.iter(|| Battle::new(scenario(level, "balanced"), 0))
        });
    }
}
