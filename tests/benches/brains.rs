//! The cost of thinking. An element is one soldier's tick in `Team::think`, with the side's upkeep included; `asleep`
//! is that upkeep alone.

use criterion::{BenchmarkId, Criterion, Throughput};

use super::samples::{FORMS, Thinkers};

pub fn bench(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("think");
    group.throughput(Throughput::Elements(Thinkers::SOLDIERS));
    let forms = FORMS.map(|(form, brain)| (BenchmarkId::new("form", form), brain.to_owned(), 0.1));
    let scripts = [100, 1000].map(|count| (BenchmarkId::new("rules", count), script(count), 0.1));
    let asleep = (BenchmarkId::from_parameter("asleep"), String::new(), 60.0);
    for (id, brain, interval) in [asleep].into_iter().chain(forms).chain(scripts) {
        group.bench_function(id, |timer| {
            let mut thinkers = Thinkers::new(&brain, interval);
            timer.iter(|| thinkers.tick());
        });
    }
}

/// Rules that are all tried at every think, of which one in fifty fires.
fn script(rules: u32) -> String {
    let rule = |n: u32| format!("rule.r{n} = {{ when = 'awake and hp > {}', then = 'set(last, {n})' }}\n", 99 + n % 50);
    format!("facts.awake = true\nmemory.last = 'number'\n{}", (0..rules).map(rule).collect::<String>())
}
