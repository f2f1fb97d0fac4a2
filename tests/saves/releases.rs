//! A file outlives its content, and the release that wrote it.

use std::fs;
use std::path::{Path, PathBuf};

use fireteam::ai::adu::Adu;
use fireteam::ai::script::Value as Thought;
use fireteam::battle::Battle;
use fireteam::battle::live::{Frame, View};
use fireteam::saves::{Cause, Save};
use fireteam::sim::{Member, Side};
use rmpv::Value;

use super::forgery::{Forgery, dig};
use super::run;
use crate::support::{Scratch, YARD};

const PACER: &str = "start = 'first'
[memory]
laps = 'number'
[state.first]
status = 'first'
go = [{ to = 'second', when = 'time_in_state > 0.5' }]
[state.second]
status = 'second'
enter = 'set(laps, laps + 1)'
run = 'move_to(base)'
";

/// A mod with a level, rules and an AI of its own, and a match of it that was saved at tick 25.
fn modded() -> Scratch {
    let scratch = Scratch::with(&[
        ("own/mod.toml", "name = 'Own'"),
        ("own/rules.toml", "[class.rifleman]\nhealth = 900"),
        ("own/levels/yard.toml", YARD),
        ("own/brains/pacer.toml", PACER),
        ("own/profiles/pacers.toml", "unit = 'pacer'"),
    ]);
    scratch.ok(&format!("{MATCH} --stop-at 25 --save a.save"));
    scratch
}

const MATCH: &str = "match own/levels/yard.toml --blue pacers --red balanced --seed 4 --json";

fn pacer(battle: &Battle) -> (&str, Option<Thought>) {
    let team = battle.team(Side::Blue);
    let (brain, mind) = team.mind(Adu::Unit(Member(0))).unwrap();
    (team.status(Member(0)), mind.recall(brain, "laps"))
}

#[test]
fn a_save_and_a_replay_need_nothing_else() {
    let scratch = modded();
    let unbroken = scratch.ok(&format!("{MATCH} --record whole.replay"));
    assert!(unbroken.contains(r#""mods":["Own"]"#));
    scratch.write("own/rules.toml", "[class.rifleman]\nhealth = 1");
    assert_ne!(scratch.ok(MATCH), unbroken);
    assert_eq!(scratch.ok("replay whole.replay --json --mod own"), unbroken);
    assert_eq!(scratch.ok("match --resume a.save --json --mod own"), unbroken);
    fs::remove_dir_all(scratch.path("own")).unwrap();
    scratch.ok("match --resume a.save --stop-at 40 --save a.save");
    assert_eq!(scratch.ok("match --resume a.save --json --record rest.replay"), unbroken);
    assert_eq!(scratch.ok("replay rest.replay --json"), unbroken);
    assert_eq!(Save::open(&scratch.path("rest.replay")).unwrap().recording.first_tick(), 0);
}

/// Each forgery looks to this release as an old save would to one that has changed in that way.
#[test]
fn a_later_release_opens_a_save_with_its_memory_whole() {
    let scratch = modded();
    let sound = Forgery::of(&scratch.path("a.save"));
    let (original, _) = Save::resume(&scratch.path("a.save")).unwrap();
    assert_eq!(pacer(&original), ("second", Some(Thought::Number(1.0))));
    let with_unknown_field = sound.clone().edit("now.snapshot", |state| {
        let Value::Map(fields) = dig(state, "teams.0") else { panic!() };
        fields.push(("since_removed".into(), 1.into()));
    });
    for (change, forgery) in [
        ("a field is gone", with_unknown_field),
        (
            "nodes are numbered otherwise",
            sound.clone().rewrite(
                "laps = 'number'\n[state.first]",
                "extra = 'flag'\nlaps = 'number'\n[state.first]\nrun = ['wait(1)', 'wait(2)']",
            ),
        ),
        ("the rules have a new field", sound.clone().rewrite("\nearshot", "\n# earshot")),
        ("a shipped brain no longer compiles", sound.clone().rewrite("tier = \"group\"", "tier = \"squad\"")),
    ] {
        let (mut battle, mut save) = Save::resume(&forgery.write(scratch.path("b.save"))).expect(change);
        assert_eq!(battle.sim().state_hash(), original.sim().state_hash(), "{change}");
        assert_eq!(pacer(&battle).1, Some(Thought::Number(1.0)), "{change}");
        let known = |battle: &Battle| battle.team(Side::Red).knowledge().threats().to_vec();
        assert_eq!(known(&battle), known(&original), "{change}");
        run(&mut battle, &mut save.recording, 1 + 15 * u32::from(change.starts_with("a field")));
        assert_eq!(pacer(&battle).0, "second", "{change}");
        Save::of(&battle, &save.recording).write(&scratch.path("c.save")).unwrap();
        assert_eq!(
            Save::resume(&scratch.path("c.save")).expect(change).0.sim().state_hash(),
            battle.sim().state_hash()
        );
    }
}

#[test]
fn a_release_that_plays_otherwise_still_shows_the_replay_and_offers_the_snapshot() {
    let scratch = modded();
    let original = Save::open(&scratch.path("a.save")).unwrap().recording;
    let path =
        Forgery::of(&scratch.path("a.save")).rewrite("move_to(base)", "watch(  base)").write(scratch.path("b.save"));
    let recording = Save::open(&path).unwrap().recording;
    assert_eq!(recording.frame(25, View::Whole), original.frame(25, View::Whole));
    assert!(matches!(recording.rewind(25), Err(Cause::Diverged { snapshot: 0 })));
    assert_eq!(recording.rewind(0).unwrap().1.last_tick(), 0);
}

fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/fixtures")
}

/// These files were written by released versions. If one fails, mend the code: give a new field a default.
#[test]
fn every_fixture_opens() {
    let mut paths: Vec<PathBuf> = fixtures().read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension != "json"));
    assert!(paths.len() >= 2);
    for path in paths {
        let (mut battle, Save { label, recording, .. }) = Save::resume(&path).unwrap();
        let printed: serde_json::Value =
            serde_json::from_slice(&fs::read(path.with_added_extension("json")).unwrap()).unwrap();
        assert_eq!(
            (&printed["state_hash"], &printed["ticks"]),
            (&label.summary.state_hash.into(), &label.summary.ticks.into())
        );
        let places = |frame: Frame| {
            frame.figures.iter().map(|figure| (figure.handle, figure.tile, figure.health)).collect::<Vec<_>>()
        };
        for view in [View::Whole, View::Side(Side::Red)] {
            assert_eq!(places(recording.frame(recording.last_tick(), view)), places(Frame::of(&battle, view)));
        }
        assert!(!recording.story().entries().is_empty());
        recording.rewind(300).unwrap();
        (0..50).for_each(|_| battle.step());
    }
}

#[test]
#[ignore = "writes this version's fixtures; run it once for each release"]
fn write_fixtures() {
    let scratch = Scratch::with(&[]);
    for (extension, arguments) in [
        ("save", "match villa --blue balanced:nemesis --seed 1 --stop-at 333 --save"),
        ("replay", "match generated:demolition:1:33x21:4 --seed 1 --record"),
    ] {
        let name = format!("{}.{extension}", env!("CARGO_PKG_VERSION"));
        fs::write(fixtures().join(format!("{name}.json")), scratch.ok(&format!("{arguments} {name} --json"))).unwrap();
        fs::copy(scratch.path(&name), fixtures().join(name)).unwrap();
    }
}
