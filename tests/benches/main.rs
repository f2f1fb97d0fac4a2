//! Benchmarks: `cargo bench --bench speed`, or one group with `-- routes`. The figures are in docs/speed.md.
//!
//! Routes and sight are timed beside a well-known crate on the same queries. To add Moving AI maps, set
//! `FIRETEAM_MOVINGAI` to a folder of `.map` files, each with its `.map.scen`.

mod brains;
#[path = "../learn/hidden.rs"]
mod hidden;
mod learning;
mod loading;
mod maps;
mod matches;
#[path = "../grid/oracle.rs"]
mod oracle;
mod routes;
#[path = "../brains/samples.rs"]
mod samples;
mod saves;
mod screen;
mod sight;

use std::time::Duration;

fn main() {
    let quick = criterion::Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300));
    let mut criterion = quick.measurement_time(Duration::from_secs(2)).configure_from_args();
    let maps = maps::all();
    brains::bench(&mut criterion);
    learning::bench(&mut criterion);
    loading::bench(&mut criterion);
    matches::bench(&mut criterion);
    routes::bench(&mut criterion, &maps);
    saves::bench(&mut criterion);
    screen::bench(&mut criterion);
    sight::bench(&mut criterion, &maps);
    criterion.final_summary();
}
