//! Inducing a decision tree from a thousand examples of eight attributes.

use criterion::Criterion;
use fireteam::ai::learn::induce;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

use super::hidden;

pub fn bench(criterion: &mut Criterion) {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let tree = hidden::tree(4, &mut dice);
    for (name, wrong) in [("induction/right labels", 0.0), ("induction/a tenth wrong", 0.1)] {
        let examples = hidden::examples(&tree, wrong, &mut dice);
        criterion.bench_function(name, |timer| timer.iter(|| induce(&hidden::SCALES, &examples)));
    }
}
