//! The tutorial, campaigns and operations, from the menu to the result and back.

use fireteam::content::Library;
use fireteam::saves::Store;
use fireteam::saves::progress::{Medal, Progress};
use fireteam::tui::Start;

use super::driver::{Driver, level_text};
use crate::support::Scratch;

const SAGA: &str = "name = 'Saga'
soldier = [{ name = 'Okafor', class = 'rifleman' }, { name = 'Ada', class = 'sniper', joins = 'two' }]
mission = [{ level = 'one', after = 'So far, so good.' }, { level = 'two' }]";

/// A mod with a campaign of two missions. Each is won after four seconds, and has a guest, Gus, who begins the first one hurt.
pub fn saga() -> (Scratch, Library) {
    let win = "trigger.end = { when = 'time >= 4', then = 'win(blue)' }\nbonus = { goal = 'Stay put', lost = '?s.side == blue and ?s.moving' }";
    let apart = level_text("####### #R.+.m# #######", &format!("{win}\nred.ai = 'idle'"));
    let guest =
        apart.replace("blue.units = [", "blue.units = [{ class = 'medic', at = [2, 1], name = 'Gus', health = 30 }, ");
    let folder = Scratch::with(&[
        ("saga/mod.toml", ""),
        ("saga/campaigns/saga.toml", SAGA),
        ("saga/levels/one.toml", &guest),
        ("saga/levels/two.toml", &apart.replace("facing = 'east'", "name = 'Gus'")),
    ]);
    let mut library = Library::default();
    assert!(!library.install_all(&folder.path("")).has_errors());
    (folder, library)
}

/// The game with a mod under which every enemy gives up at once.
pub fn against_pushovers(settings: &str) -> (Scratch, Driver) {
    let folder = Scratch::with(&[("mod.toml", ""), ("brains/master.toml", "extends = 'master'\nrun = 'surrender'")]);
    let mut library = Library::default();
    library.enable(&folder.path("")).unwrap();
    (folder, Driver::open(Start::Menu, library, settings))
}

fn progress(driver: &Driver) -> Progress {
    Store::at(driver.home.path()).progress().unwrap()
}

impl Driver {
    /// Plays turns until some words show.
    #[track_caller]
    pub fn turns_until(&mut self, words: &str) -> &mut Self {
        for _ in 0..40 {
            if self.settle().text().contains(words) {
                break;
            }
            self.keys("Enter");
        }
        self.shows(words)
    }
}

#[test]
fn doing_what_each_lesson_says_leads_through_the_tutorial_to_the_campaign() {
    let mut driver = Driver::new(Start::Menu);
    driver.shows("New here?").keys("Enter").shows("The R is Okafor");
    let steps = [
        ("Right*6 Enter", "choose Lind"),
        ("2 Tab Enter", "chooses everyone"),
        ("* Tab Enter", "LESSON LEARNED"),
        ("Enter Tab Enter", "The next one shoots"),
        ("Tab Enter", "LESSON LEARNED"),
        ("Enter p Enter", "Press 2 for Okafor"),
        ("2 Tab Enter", "LESSON LEARNED"),
        ("Enter Tab Enter", "shows as a ghost"),
        ("Up*3 Tab Enter", "Had he glimpsed"),
        ("Tab Enter", "LESSON LEARNED"),
        ("Enter Tab Enter", "This one is real"),
        ("Tab Enter", "LESSON LEARNED"),
    ];
    for (keys, outcome) in steps {
        driver.keys(keys).turns_until(outcome);
    }
    driver.keys("Enter").shows("High Water").keys("Esc").lacks("New here?").lacks("Continue");
    assert_eq!(progress(&driver).tour("tutorial").won.len(), 5);
    driver.keys("1").shows("Take them in any");
}

#[test]
fn advice_names_the_keys_that_the_player_has_chosen() {
    let mut driver = Driver::open(Start::Menu, Library::default(), "keys.suppress = 'F9'");
    driver.keys("Enter q q Down*2 Enter").shows("F9 to suppress");
}

#[test]
fn a_win_brings_medals_the_story_wounds_and_a_new_soldier_who_can_be_chosen() {
    let (_folder, library) = saga();
    let mut driver = Driver::open(Start::Menu, library, "");
    driver.keys("2 Right").shows("Saga").keys("Down").shows("Win the missions before").keys("Enter").lacks("Who goes");
    driver.keys("Up Enter").shows("Bonus: Stay put.").lacks("Ada").keys("Enter").turns_until("VICTORY");
    driver.shows("★ victory  ★ bonus  ★ everyone standing").keys("Enter").shows("So far, so good.");
    driver.shows("Ada joins").shows("Gus is wounded, and at 65%").keys("Enter").shows("3 of 6 medals").keys("Enter");
    driver.shows("Wounded: 65%").keys("Left").shows("‹ S Ada").keys("Down Right Down Right").shows("veteran (harder)");
    driver.keys("Enter").shows("1 Ada      S").keys("Right Enter").turns_until("VICTORY").shows("☆ bonus");
    let tour = progress(&driver).tour("saga");
    assert_eq!((tour.soldiers["Gus"].health(), tour.honours["two"].best.unwrap().skill.level()), (100, 50));
    assert_eq!(progress(&driver).companion.as_deref(), Some("Ada"));
}

#[test]
fn a_win_that_was_wound_back_goes_on_with_the_story_but_earns_no_medal() {
    let (_folder, library) = saga();
    // By the replay, and by a save that has since been played past.
    for (before, going_back) in [("Enter", "Esc w t Enter"), ("F5 Enter", "Esc q Esc Esc @Load Enter")] {
        let mut driver = Driver::open(Start::Menu, library.clone(), "");
        driver.keys("2 Right Enter Enter").keys(before).turns_until("VICTORY");
        Store::at(driver.home.path()).change_progress(|progress| progress.campaigns.clear()).unwrap();
        driver.keys(going_back).turns_until("VICTORY").shows("wound back earns no medal");
        let tour = progress(&driver).tour("saga");
        assert!(tour.won.contains("one") && tour.honours["one"] == Default::default());
    }
}

#[test]
fn leaving_and_restarting_cost_no_medal_and_progress_outlives_the_mod() {
    let (_folder, library) = saga();
    let mut driver = Driver::open(Start::Menu, library.clone(), "");
    driver.keys("2 Right Enter Enter Enter").settle().keys("q r Enter").settle().app.close().unwrap();
    let mut without = driver.another(Start::Menu);
    without.keys("Enter").shows("0:03").turns_until("VICTORY").keys("Enter").shows("Quit").keys("2").lacks("Saga");
    assert!(progress(&driver).tour("saga").honours["one"].medals.contains(&Medal::Victory));
    Driver::at_home(driver.home.clone(), Start::Menu, library, false).keys("2 Right").shows("3 of 6 medals");
}

#[test]
fn a_campaign_is_begun_again_only_after_asking() {
    let (_folder, mut driver) = against_pushovers("");
    driver.keys("2 Enter Enter").turns_until("VICTORY").keys("Enter Enter Del Enter").shows("The squad");
    driver.keys("Del 1").lacks("The squad").shows("★");
}

#[test]
fn progress_that_does_not_open_is_named_and_left_alone() {
    let mut driver = Driver::new(Start::Menu);
    let path = driver.home.path().join("campaigns.progress");
    std::fs::write(&path, "mine").unwrap();
    for item in ["2", "3"] {
        driver.keys(item).shows("record of progress").keys("Esc");
    }
    driver.keys("1 q q").shows("Not saved");
    assert_eq!(std::fs::read(path).unwrap(), b"mine");
}

#[test]
fn a_win_that_cannot_be_written_down_keeps_its_autosave() {
    let (_folder, library) = saga();
    let mut driver = Driver::open(Start::Menu, library, "");
    driver.keys("2 Right Enter Enter Enter").settle().app.close().unwrap();
    let path = driver.home.path().join("campaigns.progress");
    let sound = std::fs::read(&path).unwrap();
    let mut newer = sound.clone();
    newer[12] += 1;
    std::fs::write(&path, newer).unwrap();
    assert!(driver.another(Start::Menu).keys("Enter").turns_until("VICTORY").app.close().is_err());
    std::fs::write(&path, sound).unwrap();
    driver.another(Start::Menu).shows("Continue").keys("Enter").turns_until("VICTORY");
    assert!(progress(&driver).tour("saga").honours["one"].medals.contains(&Medal::Victory));
}

#[test]
fn an_operation_is_five_missions_with_no_way_back() {
    let (_folder, mut driver) = against_pushovers("");
    driver.keys("3 4 2 Enter").shows("mission 1 of 5").shows("seed 42").keys("Right Enter Enter").shows("PLANNING");
    driver.keys("F5 S").lacks("Save").keys("q").lacks("restart").keys("q").shows("Under way");
    driver.keys("Left Enter").shows("PLANNING").turns_until("VICTORY").lacks("again").keys("Esc w t Enter");
    driver.turns_until("VICTORY").shows("restart").keys("q 3").shows("mission 2 of 5");
    for _ in 0..4 {
        driver.keys("Enter Enter").turns_until("VICTORY").keys("Enter");
    }
    driver.shows("The operation is won").shows("5 won, 0 dead, seed 42");
    assert_eq!(progress(&driver).operation.unwrap().soldiers.len(), 8);
}

#[test]
fn a_screen_that_was_left_open_does_not_undo_another_games_operation() {
    let mut idle = Driver::new(Start::Menu);
    let mut busy = idle.keys("3").another(Start::Menu);
    busy.keys("3 4 2 Enter");
    idle.keys("7 Enter").shows("seed 42").keys("Enter").shows("Who goes");
    busy.keys("Right Enter Enter").shows("PLANNING");
    let operation = progress(&busy).operation;
    idle.keys("Enter").shows("Under way");
    assert_eq!(progress(&idle).operation, operation);
}

#[test]
fn an_operations_autosave_is_deleted_only_once_it_has_been_given_up() {
    let mut driver = Driver::new(Start::Menu);
    driver.keys("3 4 2 Enter Enter Enter q q Esc @Load Del").shows("Not deleted");
    driver.keys("Esc Esc 3 Del 1 Esc @Load Del 1").shows("Nothing is saved yet");
}

#[test]
fn an_operation_goes_on_from_its_furthest_save_and_not_its_newest() {
    let mut ahead = Driver::new(Start::Menu);
    ahead.keys("3 4 2 Enter Enter Enter q q Enter").shows("PLANNING");
    let mut behind = ahead.another(Start::Menu);
    behind.keys("Enter").shows("PLANNING");
    ahead.keys("Enter").settle().shows("turn 2").app.close().unwrap();
    behind.app.close().unwrap();
    ahead.another(Start::Menu).keys("3 Enter").shows("turn 2");
}

#[test]
fn a_skirmish_takes_a_mode_and_two_squads_and_says_how_to_share_them() {
    let mut driver = Driver::new(Start::Menu);
    driver.keys("4 Down Right").shows("Market").keys("Down Right Left").shows("new control").shows("27x17");
    driver.keys("Down*3 Left*3 Down Enter Left*2 Down Right*2 Enter Down*2 7");
    let text = driver.resize(140, 40).text().split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        text.contains("play generated:control:7:27x17:4 --seed 7 --squad sniper,gunner --enemy-squad rifleman"),
        "{text}"
    );
    driver.resize(80, 24).keys("Enter Enter").shows("1 Okafor   S").shows("2 Lind     G").lacks("3 Park");
}
