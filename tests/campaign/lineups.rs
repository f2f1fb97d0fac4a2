//! Putting other soldiers in a level, and naming those who have no name.

use std::collections::BTreeSet;

use fireteam::content::{File, Kind, Library};
use fireteam::levels::campaign::outlines;
use fireteam::levels::{Level, Recruit};
use fireteam::sim::{Member, Side};

use crate::support::Scratch;

fn cell(blue: &str) -> Level {
    let text =
        format!("map = '''\n#######\n#...#.#\n#######\n'''\nred.units = [{{ class = 'medic', at = [5, 1] }}]\n{blue}");
    Level::load(&File::from_text(Kind::Level, "cell", &text), &Library::default()).unwrap()
}

#[test]
fn a_squad_of_any_size_takes_a_levels_places_however_they_are_written() {
    for blue in ["blue.units = [{ class = 'scout', at = [1, 1] }]", "[[blue.units]]\nclass = 'scout'\nat = [1, 1]"] {
        let (level, library) = (cell(blue), Library::default());
        let recruit = |name: &str| Recruit { name: name.to_owned(), class: "gunner".into(), health: 55 };
        let squad = ["It's \"A\"", "B\\", "C", "D"].map(recruit);
        let three = level.recast(Side::Blue, &squad[..3], &library).unwrap();
        assert_eq!((three.lineup(Side::Blue), three.lineup(Side::Red)), (squad[..3].to_vec(), level.lineup(Side::Red)));
        assert_eq!(three.recast(Side::Blue, &squad[3..], &library).unwrap().lineup(Side::Blue), squad[3..]);
        assert!(level.recast(Side::Blue, &squad, &library).unwrap_err().to_string().contains("no room"));
    }
}

#[test]
fn recasting_a_mission_with_its_own_soldiers_changes_nothing() {
    let library = Library::default();
    for name in outlines(&library).into_iter().flat_map(|outline| outline.levels) {
        let level = Level::load(&library.named(Kind::Level, &name, None).unwrap(), &library).unwrap();
        let again = level.recast(Side::Blue, &level.lineup(Side::Blue), &library).unwrap();
        let told = |level: &Level| format!("{:?} {:?} {}", level.setup, level.bonus, level.briefing);
        assert_eq!(told(&again), told(&level), "{name}");
    }
}

#[test]
fn an_unknown_class_in_a_squad_is_named() {
    Scratch::with(&[]).fails("play depot --squad rifleman,snipr", 1, "did you mean `sniper`?");
}

#[test]
fn no_call_sign_repeats_a_name() {
    let units = "blue.units = [{ class = 'scout', at = [1, 1], name = 'novak' }, { class = 'scout', at = [2, 1] },
        { class = 'scout', at = [3, 1], name = 'Lind 2' }]";
    for (own, first) in [("", "Okafor"), ("blue.call_signs = ['Novak', 'Lind', ' lind ', '']", "lind")] {
        let level = cell(&format!("{units}\n{own}"));
        let names: BTreeSet<String> =
            (0..60).map(|member| level.name(Side::Blue, Member(member)).to_lowercase()).collect();
        assert_eq!((names.len(), level.name(Side::Blue, Member(1))), (60, first.to_owned()));
    }
}
