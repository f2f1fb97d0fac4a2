//! Campaign files, and the commands that read them.

use fireteam::content::{File, Kind, Library};
use fireteam::levels::campaign::{Campaign, skirmish_levels};
use proptest::prelude::*;

use crate::support::{Scratch, YARD, cases};

const SAGA: &str = "name = 'Saga'

[[soldier]]
name = 'Ada'
class = 'sniper'
joins = 'yard'

[[mission]]
level = 'depot'

[[mission]]
level = 'yard'
after = 'The end.'
";

fn with_mod(campaign: &str) -> Scratch {
    Scratch::with(&[
        ("home/mods/m/mod.toml", ""),
        ("home/mods/m/levels/yard.toml", YARD),
        ("home/mods/m/campaigns/saga.toml", campaign),
    ])
}

fn flagged(listing: &serde_json::Value) -> Vec<&str> {
    let levels = listing["levels"].as_array().unwrap().iter();
    levels.filter(|level| level["campaign"] == true).map(|level| level["name"].as_str().unwrap()).collect()
}

#[test]
fn the_list_has_the_missions_in_their_order_and_no_lesson_among_them() {
    let (listing, library) = (Scratch::with(&[]).json("list --json"), Library::default());
    let missions = Campaign::named("high_water", &library).unwrap().missions;
    assert_eq!(flagged(&listing), Vec::from_iter(missions.iter().map(|mission| &mission.level.file.name)));
    assert_eq!(listing["lessons"].as_array().unwrap().len(), 5);
    assert!(!listing["levels"].to_string().contains("lesson"));
}

#[test]
fn a_mods_campaign_is_checked_shown_and_listed() {
    let scratch = with_mod(SAGA);
    assert!(scratch.ok("check --strict home/mods/m").contains("3 files: 0 errors"));
    assert!(scratch.ok("show saga").contains("The end."));
    assert!(flagged(&scratch.json("list --json")).ends_with(&["dam", "depot", "yard"]));
    let mut library = Library::default();
    library.install_all(&scratch.path("home/mods"));
    let offered = skirmish_levels(&library);
    assert!(offered.contains(&"depot".into()) && !offered.contains(&"yard".into()) && !offered.contains(&"dam".into()));
}

#[test]
fn a_loose_campaign_finds_the_levels_beside_it() {
    Scratch::with(&[("yard.toml", YARD), ("saga.toml", SAGA)]).ok("check --strict saga.toml");
}

#[test]
fn each_mistake_gets_its_place_and_a_suggestion() {
    let crowd = SAGA.to_owned() + &"[[mission]]\nlevel = 'depot'\n".repeat(99);
    for (text, place, advice) in [
        (SAGA.replace("level = 'yard'", "level = 'yart'"), "saga.toml:12:9", "did you mean `yard`?"),
        (SAGA.replace("'depot'", "'../../x'"), "saga.toml:9:9", "unknown level"),
        (SAGA.replace("'depot'", "'Yard'"), "saga.toml:12:9", "a mission already"),
        (SAGA.replace("sniper", "snipper"), "saga.toml:5:9", "did you mean `sniper`?"),
        (SAGA.replace("joins = 'yard'", "joins = 'villa'"), "saga.toml:6:9", "unknown mission"),
        (SAGA.replace("after", "aftr"), "saga.toml:13:1", "did you mean `after`?"),
        (format!("{SAGA}[[soldier]]\nname = 'ADA'\nclass = 'medic'"), "saga.toml:15:8", "a name of their own"),
        ("mission = []".to_owned(), "saga.toml:1:11", "needs a mission"),
        (crowd, "saga.toml:211:9", "limit of 100 missions"),
    ] {
        let run = with_mod(&text).run("check home/mods/m");
        assert!(run.status == 1 && run.errors.contains(place) && run.errors.contains(advice), "{}", run.errors);
    }
}

#[test]
fn a_file_from_windows_in_another_case_is_the_same_campaign_and_no_control_character_survives() {
    let clean = SAGA.replace("yard", "villa").replace("The end.'", "'\nabout = \"\\u001b[2J\"");
    let odd =
        format!("\u{feff}{}", clean.replace("'villa'", "' Villa '").replace("sniper", "SNIPER").replace('\n', " \r\n"));
    let [clean, odd] = [clean, odd].map(|text| {
        let campaign = Campaign::load(&File::from_text(Kind::Campaign, "saga", &text), &Library::default()).unwrap();
        assert_eq!(campaign.missions[1].about, "?[2J");
        format!("{:?} {:?}", campaign.soldiers, campaign.position("villa"))
    });
    assert_eq!(clean, odd);
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn a_damaged_campaign_loads_or_is_refused_with_a_place(start in 0..SAGA.len(), length in 0..6usize, inserted in r#"[\[\]"'=\n9]{0,3}"#) {
        let mut text = SAGA.replace("yard", "villa");
        text.replace_range(start..text.len().min(start + length), &inserted);
        if let Err(faults) = Campaign::load(&File::from_text(Kind::Campaign, "saga", &text), &Library::default()) {
            prop_assert!(faults.has_errors() && faults.errors().all(|fault| fault.origin.is_some()));
        }
    }
}
