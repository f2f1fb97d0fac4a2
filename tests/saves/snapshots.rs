//! Nothing that decides a battle is left out of its snapshot.

use fireteam::battle::report::Summary;
use fireteam::battle::{Content, Snapshot};
use fireteam::sim::Mode;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use strum::IntoEnumIterator;

use super::battle;

fn bytes(value: &impl serde::Serialize) -> Vec<u8> {
    rmp_serde::to_vec_named(value).unwrap()
}

/// If this fails, some state is skipped by serde, or a cache changes an answer.
#[test]
fn a_battle_that_is_restored_again_and_again_goes_as_the_unbroken_one() {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let generated = Mode::iter().map(|mode| format!("generated:{mode}:3:33x21:4"));
    let skills = ["nemesis", "recruit", "adaptive", "veteran"].iter().cycle();
    for (level, skill) in generated.chain(["villa".to_owned()]).zip(skills) {
        let mut unbroken = battle(&level, [&format!("balanced:{skill}"), "balanced"], 5);
        let content: Content = rmp_serde::from_slice(&bytes(&Content::of(unbroken.scenario()))).unwrap();
        let unpacked = content.unpack().unwrap();
        assert!(unpacked.is_exact);
        let mut broken = unbroken.clone();
        for _ in 0..8 {
            broken = Snapshot::of(&broken).restore(&unpacked).unwrap();
            for _ in 0..dice.random_range(1..70) {
                unbroken.step();
                broken.step();
            }
            broken.audit().unwrap();
            let tick = unbroken.sim().tick();
            assert_eq!(Summary::of(&broken), Summary::of(&unbroken), "{level} at tick {tick}");
            let is_alike = Snapshot::of(&broken) == Snapshot::of(&unbroken);
            assert!(is_alike, "the AI's state differs in {level} at tick {tick}");
        }
    }
}

/// One of the two is copied at each tick, which empties its caches, and keeps no reasons.
#[test]
fn neither_caches_nor_reasons_change_a_battle() {
    for level in ["generated:3:24x16:8", "generated:rescue:4:90x80:4", "villa"] {
        let mut usual = battle(level, ["balanced:veteran", "raider:recruit"], 2);
        let mut bare = usual.clone();
        bare.hush();
        for _ in 0..300 {
            bare = bare.clone();
            [&mut usual, &mut bare].into_iter().for_each(|battle| battle.step());
        }
        assert_eq!(Summary::of(&bare), Summary::of(&usual), "{level}");
    }
}

/// A check that is too strict would lose a run.
#[test]
#[ignore = "takes minutes"]
fn no_real_battle_is_taken_for_impossible() {
    let shipped = fireteam::content::Library::default().names(fireteam::content::Kind::Level);
    for level in shipped.iter().map(String::as_str).chain(["docs/mods/horde/levels/last_bus.toml"]) {
        for seed in 0..3 {
            let mut battle = battle(level, ["balanced:veteran", "balanced:recruit"], seed);
            while battle.sim().outcome().is_none() {
                (0..7).for_each(|_| battle.step());
                assert_eq!(battle.audit(), Ok(()), "{level}, seed {seed}, tick {}", battle.sim().tick());
            }
        }
    }
}
