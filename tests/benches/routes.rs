//! Optimal routes on weighted maps, in routes a second.

use criterion::{BenchmarkId, Criterion, Throughput};
use fireteam::grid::{Algorithm, Search};

use crate::maps::Sample;
use crate::oracle;

pub fn bench(criterion: &mut Criterion, maps: &[Sample]) {
    let mut group = criterion.benchmark_group("routes");
    for Sample { name, costs, queries, .. } in maps {
        let mut search = Search::default();
        let mut ours = |&(from, to): &_| {
            let route = search.route(costs, from, to, Algorithm::Landmarks)?;
            costs.path_cost(from, route.tiles.into_iter().skip(1))
        };
        let theirs = |&(from, to): &_| oracle::cheapest(costs, from, to);
        assert!(queries.iter().all(|query| ours(query) == theirs(query)), "both solve the same problem");
        group.throughput(Throughput::Elements(queries.len() as u64));
        group.bench_function(BenchmarkId::new(name, "fireteam"), |timer| {
            timer.iter(|| queries.iter().filter_map(&mut ours).max())
        });
        group.bench_function(BenchmarkId::new(name, "pathfinding"), |timer| {
            timer.iter(|| queries.iter().filter_map(theirs).max())
        });
    }
}
