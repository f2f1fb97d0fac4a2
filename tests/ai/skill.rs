//! Skill changes how the AI thinks, and nothing else.

use fireteam::ai::{Adaptation, Skill};
use fireteam::battle::Input;
use fireteam::content::{File, Kind, Library};
use fireteam::sim::{Command, Event, Member, Order, Side};

use super::bout::{Bout, with_brains};
use super::measures::{self, plain};
use crate::support::Sketch;

#[test]
fn skill_changes_no_rule_of_the_game() {
    // `idle` gives no orders of its own, so any difference would be the skill's doing.
    let sketch = Sketch::new("R...=....r G........g").keys("mode = 'control'\npoints = [{ at = [1, 0] }]");
    let sketch = sketch.side(Side::Blue, "base = [0, 0]").side(Side::Red, "base = [9, 0]");
    let hash = |players| {
        let mut bout = Bout::new(&sketch, players);
        for (side, member) in Side::FIGHTING.into_iter().flat_map(|side| [(side, 0), (side, 1)]) {
            let target = bout.battle.sim().observation(side).contacts[usize::from(member)].id;
            bout.battle.input(side, Input::Command(Command::Order(Member(member), Order::Attack(target))));
        }
        assert!(bout.run(150).count(|event| matches!(event, Event::Down { .. })) > 0);
        bout.battle.sim().state_hash()
    };
    assert_eq!(hash(["idle:recruit", "idle:nemesis"]), hash(["idle:nemesis", "idle:recruit"]));
}

#[test]
fn blunders_fall_as_skill_rises() {
    let blunders = |player| {
        let play = |seed| measures::play(plain("elimination:SEED", [player, "camp"], seed), |_| {});
        (1..=4).map(|seed| play(seed).team(Side::Blue).blunders().count()).sum::<u32>()
    };
    let counts = ["balanced:recruit", "balanced:regular", "balanced:veteran"].map(blunders);
    assert!(counts.is_sorted_by(|more, fewer| more > fewer), "{counts:?}");
}

#[test]
fn adaptive_eases_off_when_it_is_far_ahead_and_never_hardens() {
    let levels = |players, side| {
        let mut levels = vec![40];
        measures::play(plain("elimination:SEED", players, 1), |battle| levels.push(battle.team(side).skill().level()));
        levels.dedup();
        levels
    };
    assert_eq!(levels(["balanced:adaptive@40", "camp"], Side::Blue)[..2], [40, 30]);
    assert_eq!(levels(["balanced:40", "camp"], Side::Blue), [40]);
    assert_eq!(levels(["balanced", "idle:adaptive@40"], Side::Red), [40]);
}

#[test]
fn adaptive_settles_near_a_player_of_any_skill() {
    for player in [0u8, 25, 75] {
        let mut adaptation = Adaptation::default();
        for _ in 0..10 {
            adaptation = adaptation.after(if adaptation.skill().level() > player { 1.0 } else { 0.0 });
        }
        assert!(adaptation.skill().level().abs_diff(player) <= 10, "{player}: {adaptation:?}");
    }
}

#[test]
fn every_skill_is_written_as_it_is_read() {
    for typed in ["recruit", "nemesis", "37", "adaptive", "adaptive@40"] {
        assert_eq!(typed.parse::<Skill>().unwrap().to_string(), typed);
    }
    assert!("adaptive@101".parse::<Skill>().is_err() && "adaptiv".parse::<Skill>().unwrap_err().contains("adaptive"));
}

#[test]
fn a_trait_does_not_override_a_brains_own_number_of_that_name() {
    let sketch = Sketch::new("R...#r");
    let library =
        Library::default().with(&File::from_text(Kind::Skills, "skills", "traits.stride = [[0, 1], [100, 1]]"));
    let brains = [
        ("own", "numbers.stride = 3\nrun = 'move_to(tile(stride, 0))'"),
        ("plain", "run = 'move_to(tile(stride, 0))'"),
    ];
    let column = |player| {
        let mut bout = Bout::of(&with_brains(&sketch, [player, "idle"], &brains, library.clone()), 1);
        bout.run(30).soldier(Side::Blue, 0).tile().x
    };
    assert_eq!(["own", "plain"].map(column), [3, 1]);
}
