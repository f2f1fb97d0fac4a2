//! Saving and seeking in a long, busy battle. The sizes of its replay go to standard error.

use std::cell::LazyCell;

use criterion::Criterion;
use fireteam::battle::live::View;
use fireteam::battle::{Battle, Scenario};
use fireteam::content::{File, Kind, Library};
use fireteam::levels;
use fireteam::saves::{Recording, Save};
use fireteam::sim::{Side, Tick};

/// Ten minutes.
const TICKS: Tick = 6000;

/// Sixteen a side in `control`, with the fallen replaced and no end in sight.
fn long_battle(ticks: Tick) -> (Battle, Recording) {
    let mut library = Library::default();
    let level = levels::open("generated:control:1:64x40:16", &mut library).unwrap();
    let is_kept = |line: &&str| !["time_limit", "score_limit", "squad_limit"].iter().any(|key| line.starts_with(key));
    let text = level.source.text.lines().filter(is_kept).collect::<Vec<_>>().join("\n");
    let text = text.replace("[blue]", "[blue]\nsupply = 100000").replace("[red]", "[red]\nsupply = 100000");
    let level = File::from_text(
        Kind::Level,
        "long",
        &format!("time_limit = 7200\nscore_limit = 100000\nsquad_limit = 16\n{text}"),
    );
    let mut battle = Battle::new(Scenario::load(&level, [None, None], &library).unwrap(), 1);
    let mut recording = Recording::begin(&battle);
    for tick in 1..=ticks {
        battle.step();
        recording.take_in(&battle);
        if [ticks / 10, ticks].contains(&tick) {
            let standing = battle.unit_ticks() / u64::from(tick);
            eprintln!("tick {tick}, {standing} standing on average: {:?}", Save::of(&battle, &recording).sizes());
        }
    }
    assert_eq!(battle.sim().tick(), ticks);
    (battle, recording)
}

pub fn bench(criterion: &mut Criterion) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("long.save");
    let long = LazyCell::new(|| {
        let (battle, recording) = long_battle(TICKS);
        Save::of(&battle, &recording).write(&path).unwrap();
        (battle, recording, Save::open(&path).unwrap().recording)
    });
    let mut group = criterion.benchmark_group("saves");
    group.bench_function("save", |timer| {
        let (battle, recording, _) = &*long;
        timer.iter(|| Save::of(battle, recording).write(&path).unwrap())
    });
    group.bench_function("resume", |timer| {
        LazyCell::force(&long);
        timer.iter(|| Save::resume(&path).unwrap())
    });
    group.bench_function("seek", |timer| {
        // Each seek is to another stretch, which has to be unpacked.
        let (recording, mut ticks) = (&long.2, (0..TICKS).step_by(1013).cycle());
        timer.iter(|| recording.frame(ticks.next().unwrap(), View::Side(Side::Blue)))
    });
    group.bench_function("rewind", |timer| {
        let recording = &long.2;
        timer.iter(|| recording.rewind(TICKS).unwrap())
    });
}
