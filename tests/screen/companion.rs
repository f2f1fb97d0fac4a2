//! Teaching the companion from the screen.

use fireteam::ai::learn::{Act, Lesson, Situation, Source};
use fireteam::saves::Store;
use fireteam::tui::{Clock, Start};

use super::driver::{Driver, level, play};

const PAIR: &str = "
    ################
    #.........r....#
    #...R.....r....#
    #..............#
    #.G............#
    ################";

/// Steers the gunner, and waits until the rifleman says something of a grenade.
fn until_it_speaks(driver: &mut Driver) -> &mut Driver {
    driver.keys("2 t");
    for _ in 0..6 {
        if driver.keys(".").settle().text().contains("throw a grenade\"") {
            break;
        }
    }
    driver
}

fn scolded() -> Driver {
    let mut driver = Driver::battle(PAIR, "", Clock::Turns);
    until_it_speaks(&mut driver).shows("Okafor: \"I will throw a grenade\"").shows("y praise  u scold");
    driver.keys("u").shows("Scolded").keys("u").shows("nothing to judge");
    driver
}

#[test]
fn a_scolding_is_remembered_in_the_next_battle_and_can_be_forgotten() {
    let first = scolded();
    let mut next = first.another(play(level(PAIR, ""), "idle", Clock::Turns));
    until_it_speaks(next.keys("Enter")).shows("I will not throw a grenade");
    next.keys("T")
        .shows("I should not throw a grenade")
        .shows("from 1 scolding")
        .keys("Del")
        .shows("learned nothing yet");
    next.keys("Esc").app.close().unwrap();
    assert!(Store::at(first.home.path()).lessons().unwrap().maxims().is_empty());
}

#[test]
fn forgetting_everything_asks_first() {
    let mut menu = scolded().another(Start::Menu);
    menu.keys("@Companion 0 2 Enter").shows("I should not").keys("0 2 1").shows("learned nothing yet");
}

#[test]
fn lessons_that_do_not_open_are_left_alone() {
    let menu = Driver::new(Start::Menu);
    let path = menu.home.path().join("companion.lessons");
    std::fs::write(&path, "scribbles").unwrap();
    let mut driver = menu.another(play(level(PAIR, ""), "idle", Clock::Turns));
    until_it_speaks(driver.keys("Enter").shows("lessons do not open")).keys("u").app.close().unwrap();
    assert_eq!(std::fs::read_to_string(path).unwrap(), "scribbles");
}

#[test]
fn what_another_game_teaches_meanwhile_is_kept() {
    let mut driver = Driver::battle(PAIR, "", Clock::Turns);
    let store = Store::at(driver.home.path());
    let teach = |name: &str| {
        let act = Act { name: name.into(), ..Act::default() };
        let lesson = Lesson::new(Source::Praise, true, Situation::default());
        store.change_lessons(|lessons| lessons.learn("companion", &act, lesson)).unwrap();
    };
    until_it_speaks(&mut driver);
    teach("wave");
    let mut school = driver.keys("u").shows("Scolded").another(Start::Menu);
    school.keys("@Companion");
    teach("salute");
    school.keys("0 2 1");
    driver.app.close().unwrap();
    let lessons = store.lessons().unwrap();
    assert!(["wave", "throw", "salute"].iter().all(|act| lessons.of(act).is_some()));
}
