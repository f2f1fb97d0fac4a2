//! Teaching the companion.

use std::sync::Arc;

use fireteam::ai::learn::{Act, Lesson, Lessons, MOST_LESSONS, Reading, Source};
use fireteam::ai::{Player, Task};
use fireteam::battle::{Content, Input, Scenario, Snapshot};
use fireteam::saves::Store;
use fireteam::sim::rules::GearKind::{Grenade, Medkit};
use fireteam::sim::{Command, Event, Member, Order, Pace, SoldierId};
use rand::rngs::Xoshiro256PlusPlus as Dice;
use rand::{RngExt, SeedableRng};

use super::outing::{COMPANION, Outing, PLAYER, Unit, field};
use crate::support::{Scratch, Sketch, at};

const EAST: &str = "facing = 'east'";
const PAIR: [Unit<'_>; 2] = [("rifleman", 16, 10, ""), ("rifleman", 16, 11, "")];
const SQUAD: [Unit<'_>; 3] = [("gunner", 8, 13, EAST), ("rifleman", 10, 10, EAST), ("rifleman", 10, 7, EAST)];

/// Whether, in a new battle, it throws at a pair and at a lone enemy in the open. Untaught, it throws at the pair alone.
fn throws(lessons: &Arc<Lessons>) -> [bool; 2] {
    [&PAIR[..], &PAIR[..1]].map(|enemies| Outing::new(&SQUAD[..2], enemies, lessons).run(45).has_used(Grenade))
}

fn only_from(lessons: Arc<Lessons>, grounds: &str) -> Arc<Lessons> {
    let maxims = lessons.maxims();
    assert!(maxims.len() == 1 && maxims[0].grounds == grounds, "{maxims:#?}");
    lessons
}

#[test]
fn it_learns_from_a_scolding_which_also_stops_the_act() {
    assert_eq!(throws(&Arc::default()), [true, false]);
    let mut outing = Outing::new(&SQUAD[..2], &PAIR, &Arc::default());
    assert_eq!(outing.announcement(&["throw"]).unwrap().in_words(), "I will throw a grenade");
    assert!(!outing.run(5).tell(Input::Scold).run(40).has_used(Grenade));
    assert_eq!(throws(&only_from(outing.lessons(), "from 1 scolding")), [false, false]);
}

#[test]
fn it_learns_from_praise() {
    let mut outing = Outing::new(&SQUAD[..2], &PAIR, &Arc::default());
    outing.announcement(&["throw"]).unwrap();
    assert_eq!(throws(&only_from(outing.tell(Input::Praise).lessons(), "from 1 word of praise")), [true, true]);
}

fn throw_at_the_first(member: Member) -> Input {
    Input::Task(member, Task { gear: Some(Grenade), ..Task::new(Task::USE).at(at(16, 10)) })
}

#[test]
fn it_learns_from_an_order() {
    let mut outing = Outing::new(&SQUAD[..2], &PAIR[..1], &Arc::default());
    assert!(outing.run(5).tell(throw_at_the_first(COMPANION)).run(15).has_used(Grenade));
    assert_eq!(throws(&only_from(outing.lessons(), "from 1 order")), [true, true]);
}

#[test]
fn it_learns_from_watching_a_squadmate() {
    let mut outing = Outing::new(&SQUAD, &PAIR[..1], &Arc::default());
    outing.run(5).tell(throw_at_the_first(Member(2))).run(10);
    assert_eq!(throws(&only_from(outing.lessons(), "from 1 example set by the squad")), [true, true]);
}

#[test]
fn it_learns_from_how_its_own_acts_turn_out() {
    let sturdy = [("engineer", 16, 10, ""), ("engineer", 16, 11, "")];
    let mut outing = Outing::new(&SQUAD[..2], &sturdy, &Arc::default());
    assert_eq!(throws(&only_from(outing.run(70).lessons(), "from 1 try of its own")), [true, true]);
}

/// Something to teach: how to set up a case, which acts are judged, and how to tell that the act was done.
struct Course {
    case: fn(&mut Dice, &Arc<Lessons>) -> (Outing, bool),
    acts: &'static [&'static str],
    is_done: fn(&mut Outing) -> bool,
}

/// "No grenades near me": near is within 5 tiles, and far is 7 or more.
const GRENADES: Course = Course {
    case: |dice, lessons| {
        let is_far = dice.random_bool(0.5);
        let (own, enemy) = (at(dice.random_range(11..13), dice.random_range(8..13)), at(16, 10));
        let fits = |tile: &fireteam::grid::Tile| {
            let distance = tile.distance(enemy).min(tile.distance(at(16, 11)));
            let is_right = if is_far { distance >= 7.0 } else { (3.0..=5.0).contains(&distance) };
            is_right && (2.0..7.0).contains(&tile.distance(own))
        };
        let player =
            std::iter::repeat_with(|| at(dice.random_range(4..16), dice.random_range(3..18))).find(fits).unwrap();
        (Outing::new(&[("gunner", player.x, player.y, EAST), ("rifleman", own.x, own.y, EAST)], &PAIR, lessons), is_far)
    },
    acts: &["throw"],
    is_done: |outing| outing.run(45).has_used(Grenade),
};

/// "Heal before you shoot".
const FIRST_AID: Course = Course {
    case: |dice, lessons| {
        let hurt = format!("health = {}, {EAST}", dice.random_range(15..55));
        let blue = [("gunner", dice.random_range(7..10), dice.random_range(7..14), &*hurt), ("medic", 10, 10, EAST)];
        (Outing::new(&blue, &[("gunner", dice.random_range(14..18), dice.random_range(8..13), "")], lessons), true)
    },
    acts: &["shoot", "heal"],
    is_done: |outing| outing.run(45).has_used(Medkit),
};

impl Course {
    /// Ten battles, with one word of praise or one scolding in each.
    fn teach(&self, mut lessons: Arc<Lessons>, is_reversed: bool, dice: &mut Dice) -> Arc<Lessons> {
        for _ in 0..10 {
            let (mut outing, is_wanted) = (self.case)(dice, &lessons);
            let said = outing.run(12).announcement(self.acts).expect("it says what it will do, or will not");
            let will_do_it = said.goes_ahead != (said.act.name == "shoot");
            lessons = outing
                .tell(if will_do_it == (is_wanted != is_reversed) { Input::Praise } else { Input::Scold })
                .lessons();
        }
        lessons
    }

    /// The share of new situations in which it does as wanted: untaught, taught, and then taught the opposite.
    fn obedience(&self, pupils: u64, cases: u32) -> [f64; 3] {
        let mut obeyed = [0; 3];
        for mut dice in (0..pupils).map(Dice::seed_from_u64) {
            let taught = self.teach(Arc::default(), false, &mut dice);
            let reversed = self.teach(taught.clone(), true, &mut dice);
            for (stage, lessons) in [Arc::default(), taught, reversed].iter().enumerate() {
                for _ in 0..cases {
                    let (mut outing, is_wanted) = (self.case)(&mut dice, lessons);
                    obeyed[stage] += u32::from((self.is_done)(&mut outing) == (is_wanted != (stage == 2)));
                }
            }
        }
        obeyed.map(|count| f64::from(count) / (pupils as f64 * f64::from(cases)))
    }
}

fn graduates(pupils: u64, cases: u32) {
    let shares = [GRENADES, FIRST_AID].map(|course| course.obedience(pupils, cases));
    println!("untaught, taught and reversed: {shares:?}");
    assert!(shares.iter().all(|[untaught, taught, reversed]| *untaught < 0.8 && taught.min(*reversed) >= 0.9));
}

#[test]
fn ten_lessons_teach_a_habit_and_ten_more_reverse_it() {
    graduates(1, 12);
}

#[test]
#[ignore = "prints the figures of the docs"]
fn forty_companions_are_taught_and_untaught() {
    graduates(40, 25);
}

#[test]
fn lessons_are_kept_put_into_words_exported_and_forgotten() {
    let (scratch, mut dice) = (Scratch::with(&[("own/mod.toml", "")]), Dice::seed_from_u64(0));
    let (store, lessons) = (Store::at(scratch.path("home")), GRENADES.teach(Arc::default(), false, &mut dice));
    assert!(store.lessons().unwrap().count() == 0 && scratch.ok("companion").contains("nothing yet"));
    store.keep_lessons(&lessons).unwrap();
    assert_eq!(store.lessons().unwrap(), *lessons);
    assert!(
        scratch
            .ok("companion")
            .starts_with("I should not throw a grenade when the blast's distance from you is under ")
    );

    scratch.write("own/brains/graduate.toml", scratch.ok("companion --export"));
    assert_eq!(scratch.run("check own --strict").status, 0);
    let mut library = Sketch::new("").rules("weapon.rifle.damage = 1").library();
    library.enable(&scratch.path("own")).unwrap();
    for (player, is_thrown) in [(("gunner", 13, 13, EAST), false), (SQUAD[0], true)] {
        let level = field(&[player, ("rifleman", 10, 10, "facing = 'east', brain = 'graduate'")], &PAIR);
        let scenario =
            Scenario::load(&level, [Some(&Player::human()), Some(&Player::named("idle"))], &library).unwrap();
        assert_eq!(Outing::of(scenario).run(45).has_used(Grenade), is_thrown);
    }

    let (mut lessons, maxim) = (Lessons::clone(&lessons), lessons.maxims().remove(0));
    lessons.forget(&maxim.act, &maxim.lessons.iter().map(|(place, _)| *place).collect::<Vec<_>>());
    assert_eq!(lessons.maxims().iter().map(|maxim| &*maxim.text).collect::<Vec<_>>(), ["I should throw a grenade."]);
    scratch.ok("companion --forget");
    assert_eq!(store.lessons().unwrap().count(), 0);
    scratch.write("own/brains/graduate.toml", scratch.ok("companion --export"));
    scratch.ok("check own");
    scratch.write("home/companion.lessons", "damaged");
    assert!(store.lessons().unwrap().count() > 0, "the file before it is still there");
}

#[test]
fn its_memory_is_bounded_and_what_it_picks_up_never_outweighs_a_scolding() {
    let act = Act { name: "throw".into(), beliefs: vec![("range".into(), Vec::new())], ..Act::default() };
    let at_range = |range: f32| [("range".to_owned(), Reading::Number(range))].into();
    let mut lessons = Lessons::default();
    for (step, source) in (0..300).map(|step| (step, if step < 100 { Source::Praise } else { Source::Watching })) {
        if step == 100 {
            lessons.learn("companion", &act, Lesson::new(Source::Scolding, false, at_range(0.5)));
        }
        lessons.learn(
            "companion",
            &act,
            Lesson::new(source, true, at_range(step as f32 / 250.0 + if step < 100 { 5.0 } else { 0.0 })),
        );
    }
    assert_eq!(lessons.count(), 2 * MOST_LESSONS);
    assert_eq!([0.5, 5.2].map(|range| lessons.of("throw").unwrap().opinion(&at_range(range))), [-1.0, 1.0]);
}

#[test]
fn whatever_it_is_told_it_still_fights_and_never_throws_at_a_friend() {
    let (mut dice, mut lessons) = (Dice::seed_from_u64(3), Arc::default());
    for _ in 0..6 {
        let (mut outing, _) = (GRENADES.case)(&mut dice, &lessons);
        (0..8).for_each(|_| _ = outing.run(5).tell(if dice.random() { Input::Praise } else { Input::Scold }));
        lessons = outing.lessons();
    }
    let mut outing = Outing::new(&[("gunner", 15, 12, EAST), SQUAD[1]], &PAIR, &lessons);
    outing.run(3).tell(Input::Command(Command::Order(PLAYER, Order::Suppress(at(20, 20))))).run(40);
    assert!(outing.has_fired() && !outing.has_used(Grenade) && outing.battle.faults().count() == 0);

    let content = Content::of(outing.battle.scenario()).unpack().unwrap();
    let mut restored = Snapshot::of(&outing.battle).restore(&content).unwrap();
    (0..20).for_each(|_| restored.step());
    assert!(Snapshot::of(&restored) == Snapshot::of(&outing.run(20).battle));
}

#[test]
fn it_follows_keeps_out_of_the_line_of_fire_and_warns() {
    let place = |outing: &Outing, id| outing.battle.sim().soldier(SoldierId(id)).tile();
    let mut outing =
        Outing::new(&[("gunner", 2, 18, EAST), ("sniper", 5, 18, EAST)], &[("rifleman", 25, 0, "")], &Arc::default());
    assert_ne!(place(outing.run(20), 1).y, 18);
    outing.tell(Input::Command(Command::Order(PLAYER, Order::Move(at(2, 4), Pace::Walk)))).run(90);
    assert!(place(&outing, 0) == at(2, 4) && place(&outing, 1).distance(at(2, 4)) < 4.5);

    let mut outing = Outing::new(
        &[("gunner", 12, 10, "facing = 'west'"), ("sniper", 12, 12, EAST)],
        &[("rifleman", 18, 10, "")],
        &Arc::default(),
    );
    assert!(
        outing.run(40).events.iter().any(|event| matches!(event, Event::Say { line, .. } if &**line == "Behind you!"))
    );
}
