//! Symmetric fields of view, uncached, in fields a second.

use criterion::{BenchmarkId, Criterion, Throughput};
use fireteam::grid::Tile;

use crate::maps::Sample;

const RADIUS: u32 = 12;

pub fn bench(criterion: &mut Criterion, maps: &[Sample]) {
    let mut group = criterion.benchmark_group("sight");
    for Sample { name, opacity, queries, .. } in maps {
        let ours = |origin| opacity.field_of_view(origin, RADIUS).count();
        // The crate has no radius, so what lies beyond it is made to block.
        let theirs = |origin: Tile| {
            let tile = |(x, y)| Tile::new(x as i16, y as i16);
            let mut blocks = |place| !origin.within(tile(place), RADIUS) || opacity.blocks(tile(place));
            let mut seen = 0u32;
            symmetric_shadowcasting::compute_fov((origin.x.into(), origin.y.into()), &mut blocks, &mut |_| seen += 1);
            seen
        };
        let origins = || queries.iter().map(|(from, _)| *from);
        group.throughput(Throughput::Elements(queries.len() as u64));
        group.bench_function(BenchmarkId::new(name, "fireteam"), |timer| {
            timer.iter(|| origins().map(ours).sum::<u32>())
        });
        group.bench_function(BenchmarkId::new(name, "symmetric-shadowcasting"), |timer| {
            timer.iter(|| origins().map(theirs).sum::<u32>())
        });
    }
}
