//! Saving a file changes the running battle.

use std::fs;
use std::path::PathBuf;

use fireteam::content::{Kind, Library};
use fireteam::tui::{Clock, Start};

use super::driver::{Driver, level_text};

const DUEL: &str = "########## #.R....r.# ##########";

/// A mod's level, three seconds in, with blue holding its fire.
struct Workshop {
    folder: tempfile::TempDir,
    driver: Driver,
}

impl Workshop {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let files = [
            ("mod.toml", ""),
            ("levels/yard.toml", &level_text(DUEL, "red.ai = 'mine'")),
            ("profiles/mine.toml", "extends = 'idle'"),
        ];
        for (name, text) in files {
            let path: PathBuf = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let mut library = Library::default();
        let level = library.open_path(Kind::Level, &folder.path().join("levels/yard.toml")).unwrap();
        let start = Start::Play { level, enemy: None, clock: Clock::Turns, seed: Some(1) };
        let mut driver = Driver::open(start, library, "");
        driver.keys("Enter d d Enter").settle().shows("0:03");
        Self { folder, driver }
    }

    fn save(&mut self, name: &str, text: &str) -> &mut Driver {
        fs::write(self.folder.path().join(name), text).unwrap();
        &mut self.driver
    }
}

#[test]
fn saving_a_profile_changes_the_enemy_in_mid_battle() {
    let mut workshop = Workshop::new();
    let driver = workshop.save("profiles/mine.toml", "extends = 'rush'\n\n").await_words("Brains reloaded");
    driver.shows("0:03").keys("Enter").settle().shows("Okafor is aimed at");
}

#[test]
fn saving_the_level_begins_again() {
    let mut workshop = Workshop::new();
    let text = level_text(DUEL, "red.ai = 'mine'\nname = 'Mended'");
    workshop.save("levels/yard.toml", &text).await_words("Level reloaded").shows("Mended  0:00  turn 1");
}

#[test]
fn a_rules_file_added_to_the_mod_takes_effect() {
    Workshop::new().save("rules.toml", "weapon.rifle.magazine = 77").await_words("■ 77").shows("0:00");
}

#[test]
fn a_broken_save_shows_its_error_and_play_goes_on() {
    let mut workshop = Workshop::new();
    let driver = workshop.save("profiles/mine.toml", "extends = 'idel'\n").await_words("mine.toml:1:11");
    driver.keys("!").shows("did you mean `idle`?").keys("Esc Enter").settle().shows("0:06");
    workshop.save("profiles/mine.toml", "extends = 'idle'").await_words("Brains reloaded").lacks("mine.toml");
}

#[test]
fn a_level_saved_after_the_end_begins_again_in_the_fog() {
    let mut workshop = Workshop::new();
    workshop.driver.keys("t c Enter").settle().shows("VICTORY").keys("Esc");
    let text = level_text("########## #.R..#.r.# ##########", "red.ai = 'mine'");
    workshop.save("levels/yard.toml", &text).await_words("Level reloaded").shows("R→").lacks("r←");
}
