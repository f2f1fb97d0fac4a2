use fireteam::content::{Kind, Library, Severity};
use fireteam::levels::Level;
use fireteam::sim::{Member, Mode, Side};
use proptest::prelude::*;

use super::{load, yard_with};
use crate::support::{YARD, at, cases};

#[test]
fn a_level_says_what_it_seems_to() {
    let level = load(YARD).unwrap();
    let mission = &level.setup.mission;
    assert_eq!((mission.mode, mission.time_limit, mission.bases[Side::Red]), (Mode::Elimination, 600, Some(at(14, 2))));
    assert_eq!(
        level.setup.soldiers.iter().map(|soldier| soldier.tile).collect::<Vec<_>>(),
        [at(1, 1), at(1, 3), at(14, 1)]
    );
    assert_eq!(level.rules.terrain(level.setup.terrain[at(10, 1)]).name, "brush");
    assert_eq!(
        (level.name(Side::Blue, Member(1)), &level.posts[Side::Red][0].patrol[..]),
        ("Park".into(), &[at(14, 1), at(14, 3)][..])
    );
}

#[test]
fn the_ways_that_people_save_a_file_give_the_same_level() {
    let meaning = |text: &str| {
        let level = load(text).unwrap_or_else(|faults| panic!("{faults}"));
        let player = level.players[Side::Red].as_ref().map(|(player, profile)| (&profile.name, player.skill));
        format!("{:?} {} {player:?}", level.setup, level.briefing)
    };
    for variant in [
        YARD.replace('\n', "\r\n"),
        YARD.replace('\n', "\r"),
        format!("\u{feff}{YARD}"),
        YARD.replace("\n#", "\n    #"),
        YARD.replace("\n#", "\n\t#"),
        YARD.replace('\n', "  \n"),
        YARD.replace('\n', "\n\n"),
        YARD.replace("'''", "\"\"\""),
        YARD.trim_end().to_owned(),
        yard_with("\"rifleman\"", "\" Rifleman \""),
        yard_with("\"east\"", "\"EAST\""),
        yard_with("\"elimination\"", "\"Elimination\""),
        yard_with("rush:veteran", "Rush : Veteran"),
        yard_with("time_limit = 60", "time_limit = 60.0"),
    ] {
        assert_eq!(meaning(&variant), meaning(YARD), "{variant}");
    }
}

#[test]
fn each_limit_holds_at_its_figure_and_is_named_past_it() {
    let level = |width: usize, height: usize, soldiers: usize| {
        let units = |range: std::ops::Range<usize>| {
            range
                .map(|index| format!("{{ class = 'scout', at = [{}, {}] }},\n", index % width, index / width))
                .collect::<String>()
        };
        let map = format!("{}\n", ".".repeat(width)).repeat(height);
        load(&format!("map = '''\n{map}'''\nblue.units = [{}]\nred.units = [{}]", units(0..1), units(1..soldiers)))
    };
    assert_eq!(level(512, 512, 2000).unwrap().setup.soldiers.len(), 2000);
    let nested = |depth| load(&format!("x = {}{}\n{YARD}", "[".repeat(depth), "]".repeat(depth)));
    for (refused, limit) in [
        (level(513, 2, 2), "512×512"),
        (level(2, 513, 2), "512×512"),
        (level(60, 60, 2001), "2,000 soldiers"),
        (nested(65), "64 levels"),
        (nested(100_000), "64 levels"),
        (load(&format!("[{}]\n{YARD}", ["a"; 100_000].join("."))), "64 levels"),
    ] {
        let faults = refused.unwrap_err();
        assert!(faults.all()[0].message.contains(limit), "{}", faults.all()[0].message);
    }
    assert!(nested(64).unwrap_err().all()[0].message.contains("unknown key"));
}

#[test]
fn an_unreachable_soldier_is_a_warning_and_the_level_still_plays() {
    let level =
        load(&yard_with("#....=....*....#\n#....#....=....#\n#.....", "#....#....*....#\n#....#....=....#\n#....#"))
            .unwrap();
    let [warning] = level.warnings.all() else { panic!("{}", level.warnings) };
    assert_eq!((warning.severity, &warning.message[..]), (Severity::Warning, "the soldier at [14, 1] is unreachable"));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let is_plain = |text: &str| text.chars().all(|c| c == '\n' || !c.is_control());
    let level =
        load(&YARD.replace("Yard", r"\u001b[2J").replace("Clear", r"\u009b1m\u0007").replace("Park", r"\r\b")).unwrap();
    assert!([&level.title, &level.briefing, &level.name(Side::Blue, Member(1))].into_iter().all(|text| is_plain(text)));
    for (from, to) in
        [("rifleman", r"\u001b[2J"), ("#....=", "#\u{1b}[2J="), ("name = ", "\"\\u001b\" = "), ("rush", r"\u001b")]
    {
        assert!(is_plain(&load(&yard_with(from, to)).unwrap_err().to_string()));
    }
}

#[test]
fn every_shipped_level_loads_without_a_warning() {
    let library = Library::default();
    for name in library.names(Kind::Level) {
        let level = Level::load(&library.named(Kind::Level, &name, None).unwrap(), &library)
            .unwrap_or_else(|faults| panic!("{faults}"));
        assert!(level.warnings.all().is_empty(), "{}", level.warnings);
    }
}

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn a_damaged_level_loads_or_is_refused_with_a_place(
        edits in prop::collection::vec((0..YARD.len(), 0..6usize, r#"[\[\]{}"'=,.#\n\\é9-]{0,3}"#), 1..4),
    ) {
        let mut text = YARD.to_owned();
        for (start, length, inserted) in edits {
            text.replace_range(text.floor_char_boundary(start)..text.floor_char_boundary(start + length), &inserted);
        }
        if let Err(faults) = load(&text) {
            prop_assert!(faults.has_errors() && faults.errors().all(|fault| fault.origin.is_some() && fault.help.is_some()));
            prop_assert!(faults.to_string().contains("yard.toml:"));
        }
    }
}
