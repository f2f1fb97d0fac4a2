//! A recording shows what was there, and can be stepped into.

use fireteam::ai::{Player, Task};
use fireteam::battle::live::{Frame, View};
use fireteam::battle::report::Summary;
use fireteam::battle::{Battle, Input};
use fireteam::content::Library;
use fireteam::saves::{Recording, Save};
use fireteam::sim::{Member, Side, Tick};

use super::{battle, run};
use crate::support::{Scratch, at};

const VIEWS: [View; 3] = [View::Whole, View::Side(Side::Blue), View::Side(Side::Red)];

/// Through a file and back.
fn reopened(battle: &Battle, recording: &Recording) -> Recording {
    let scratch = Scratch::with(&[]);
    Save::of(battle, recording).write_replay(&scratch.path("a.replay")).unwrap();
    Save::open(&scratch.path("a.replay")).unwrap().recording
}

fn assert_shows(recording: &Recording, live: &Frame) {
    let shown = recording.frame(live.tick, live.view);
    assert_eq!(shown.figures, live.figures, "{:?} at tick {}", live.view, live.tick);
    assert_eq!((shown.map.terrain(), shown.map.sight()), (live.map.terrain(), live.map.sight()));
    assert_eq!(Frame { map: live.map.clone(), ..shown }, Frame { knowledge: None, ..live.clone() });
}

#[test]
fn every_view_and_decision_comes_back_as_it_was() {
    for level in ["generated:demolition:2:33x21:5:engineer,grenadier,scout", "generated:survival:1:33x21:3"] {
        let mut battle = battle(level, ["balanced:veteran", "balanced"], 3);
        let (mut recording, mut frames, mut decisions) = (Recording::begin(&battle), Vec::new(), Vec::new());
        while battle.sim().tick() < 400 && battle.sim().outcome().is_none() {
            battle.step();
            recording.take_in(&battle);
            decisions.push(
                Side::ALL
                    .iter()
                    .flat_map(|side| battle.decisions(*side))
                    .map(|d| (d.member, d.why))
                    .collect::<Vec<_>>(),
            );
            if battle.sim().tick().is_multiple_of(10) || battle.sim().outcome().is_some() {
                frames.extend(
                    VIEWS.map(|view| Frame { cues: Frame::cues_of(&battle, view), ..Frame::of(&battle, view) }),
                );
            }
        }
        assert_shows(&recording, frames.last().unwrap());
        let reopened = reopened(&battle, &recording);
        frames.iter().rev().for_each(|frame| assert_shows(&reopened, frame));
        assert!(decisions.iter().flatten().count() > 10);
        for (decided, tick) in decisions.iter().zip(1..) {
            let recorded: Vec<_> = reopened.decisions(tick).into_iter().map(|(_, d)| (d.member, d.why)).collect();
            assert_eq!(&recorded, decided);
        }
        assert_eq!(reopened.story(), recording.story());
    }
}

/// A human's battle against an enemy who does nothing, with the hash of each tick.
fn commanded(ticks: Tick) -> (Battle, Recording, Vec<u64>) {
    let mut battle = battle("generated:elimination:1:33x21:2", ["commanded", "idle"], 1);
    let (mut recording, mut hashes) = (Recording::begin(&battle), vec![battle.sim().state_hash()]);
    let home = battle.sim().soldiers()[0].tile();
    for tick in 0..ticks {
        if tick % 40 == 0 {
            let place = if tick % 80 == 0 { at(home.x + 2, home.y) } else { home };
            battle.input(Side::Blue, Input::Task(Member(0), Task::new(Task::MOVE).at(place)));
        }
        run(&mut battle, &mut recording, 1);
        hashes.push(battle.sim().state_hash());
    }
    (battle, recording, hashes)
}

#[test]
fn rewinding_plays_the_outside_orders_again() {
    let (battle, recording, hashes) = commanded(350);
    let recording = reopened(&battle, &recording);
    for tick in [0, 1, 95, 299, 300, 335, 350] {
        assert_eq!(recording.battle_at(tick).unwrap().sim().state_hash(), hashes[tick as usize], "tick {tick}");
    }
    assert_eq!(recording.rerun(335).unwrap().battle().sim().tick(), 300);
}

#[test]
fn a_side_can_be_taken_over_and_the_new_past_is_recorded() {
    let (_, original, hashes) = commanded(120);
    let (mut battle, mut recording) = original.rewind(50).unwrap();
    assert_eq!((recording.last_tick(), original.last_tick()), (50, 120));
    battle.hand_over(Side::Red, &Player::human(), &Library::default()).unwrap();
    battle.hand_over(Side::Blue, &Player::named("idle"), &Library::default()).unwrap();
    let there = battle.sim().observation(Side::Red).squad[1].tile();
    battle.input(Side::Red, Input::Task(Member(0), Task::new(Task::SPRINT).at(there)));
    run(&mut battle, &mut recording, 40);
    assert_ne!(battle.sim().state_hash(), hashes[90]);

    let recording = reopened(&battle, &recording);
    assert_eq!(Summary::of(&recording.battle_at(90).unwrap()), Summary::of(&battle));
    let before = recording.battle_at(50).unwrap();
    assert_eq!((before.sim().state_hash(), &*before.team(Side::Red).doctrine().name), (hashes[50], "idle"));
}

#[test]
fn brains_that_change_in_mid_battle_are_recorded_from_there() {
    let (mut battle, mut recording, _) = commanded(30);
    battle.hand_over(Side::Red, &Player::named("rush"), &Library::default()).unwrap();
    run(&mut battle, &mut recording, 30);
    assert_eq!(Summary::of(&reopened(&battle, &recording).battle_at(60).unwrap()), Summary::of(&battle));
}
