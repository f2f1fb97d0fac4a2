use fireteam::content::{Kind, Library};
use fireteam::levels::{self, Level};
use fireteam::sim::rules::Rules;

use crate::support::{Scratch, YARD};

fn two_mods() -> Scratch {
    Scratch::with(&[
        ("home/mods/frail/mod.toml", "name = 'Frail'"),
        ("home/mods/frail/rules.toml", "class.medic.health = 1"),
        ("home/mods/frail/levels/Ward.toml", YARD),
        ("tough/mod.toml", ""),
        ("tough/rules.toml", "class.medic.health = 999"),
        ("tough/levels/gym.toml", YARD),
    ])
}

fn medic_health(rules: &Rules) -> u32 {
    rules.class(rules.class_named("medic").unwrap()).health
}

#[test]
fn overrides_apply_to_the_levels_of_their_mod_and_elsewhere_only_when_enabled() {
    let (scratch, mut library) = (two_mods(), Library::default());
    let health = |name: &str, library: &mut Library| {
        medic_health(&Level::load(&levels::open(name, library).unwrap(), library).unwrap().rules)
    };
    let shipped = health("generated", &mut library);
    library.install_all(&scratch.path("home/mods"));
    assert_eq!(health("ward", &mut library), 1);
    assert_eq!(health(scratch.path("tough/levels/gym.toml").to_str().unwrap(), &mut library), 999);
    assert_eq!(health("generated", &mut library), shipped);
    library.enable("frail".as_ref()).unwrap();
    assert_eq!(health("generated", &mut library), 1);
    assert_eq!(health("gym", &mut library), 999);
}

#[test]
fn the_mod_enabled_last_wins() {
    let scratch = two_mods();
    for (order, health) in [("--mod frail --mod tough", 999), ("--mod tough --mod frail", 1)] {
        let shown: toml::Table = scratch.ok(&format!("show rules {order}")).parse().unwrap();
        assert_eq!(shown["class"]["medic"]["health"].as_integer(), Some(health), "{order}");
    }
}

#[test]
fn results_name_the_mods_in_force() {
    let scratch = two_mods();
    let mods = |arguments: &str| scratch.json(&format!("{arguments} --json"))["mods"].to_string();
    assert_eq!(mods("match generated --stop-at 1"), "[]");
    assert_eq!(mods("match ward --stop-at 1"), r#"["Frail"]"#);
    assert_eq!(mods("--mod tough match generated --stop-at 1"), r#"["tough"]"#);
    assert_eq!(mods("arena idle idle --level ward --games 1"), r#"["Frail"]"#);
}

#[test]
fn check_warns_of_clashes_between_mods_and_of_files_that_are_not_read() {
    let scratch = two_mods();
    scratch.write("tough/levels/ward.toml", YARD.replace("Yard", "Other"));
    scratch.write("tough/maps/lost.toml", YARD);
    let run = scratch.run("check tough");
    for words in [
        "`Frail` and `tough` both define `class.medic.health`",
        "both define the level `ward`",
        "lost.toml is not read",
    ] {
        assert!(run.errors.contains(words), "{}", run.errors);
    }
    assert_eq!((run.status, scratch.run("check tough --strict").status), (0, 1));
}

#[test]
fn a_broken_mod_is_left_out_and_breaks_nothing_else() {
    let scratch = two_mods();
    scratch.write("home/mods/broken/mod.toml", "nmae = 'x'");
    scratch.write("home/mods/frail/levels/bad.toml", "map = 7");
    let run = scratch.run("list");
    assert!(run.status == 0 && run.out.contains("ward") && run.errors.contains("nmae") && run.errors.contains("`bad`"));
    scratch.fails("check", 1, "did you mean `name`?");
    scratch.fails("check", 1, "bad.toml:1:7");
}

#[test]
fn a_file_cannot_name_a_path() {
    let scratch = Scratch::with(&[("secret.toml", "extends = 'idle'"), ("evil/mod.toml", "")]);
    for name in ["../../secret", "../../secret.toml", scratch.path("secret.toml").to_str().unwrap()] {
        scratch.write("evil/levels/a.toml", YARD.replace("\"rush:veteran\"", &format!("'{name}'")));
        scratch.write("evil/profiles/b.toml", format!("extends = '{name}'"));
        scratch.fails("match evil/levels/a.toml", 1, "unknown profile");
        scratch.fails("check evil/profiles/b.toml", 1, "unknown profile");
    }
}

#[cfg(unix)]
#[test]
fn links_that_lead_out_of_a_mod_are_not_followed() {
    let scratch = Scratch::with(&[
        ("outside/rules.toml", "class.medic.health = 1"),
        ("outside/a.toml", YARD),
        ("evil/mod.toml", ""),
    ]);
    std::os::unix::fs::symlink(scratch.path("outside/rules.toml"), scratch.path("evil/rules.toml")).unwrap();
    std::os::unix::fs::symlink(scratch.path("outside"), scratch.path("evil/levels")).unwrap();
    let mut library = Library::default();
    library.enable(&scratch.path("evil")).unwrap();
    assert!(!library.names(Kind::Level).contains(&"a".to_owned()));
    assert_ne!(medic_health(&Rules::load(&library).unwrap()), 1);
    scratch.fails("check evil --strict", 1, "leads out of the mod's folder");
}

#[test]
fn a_file_has_the_same_mod_from_whichever_folder_it_is_named() {
    let scratch = two_mods();
    scratch.write("loose.toml", YARD);
    for (folder, level, mods) in [
        ("tough", "levels/gym.toml", r#"["tough"]"#),
        ("tough/levels", "gym.toml", r#"["tough"]"#),
        ("tough/levels", "./gym.toml", r#"["tough"]"#),
        ("tough", "../loose.toml", "[]"),
    ] {
        let mut command = scratch.command(&format!("match {level} --stop-at 1 --json"));
        let output = command.current_dir(scratch.path(folder)).output().unwrap();
        let result: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(result["mods"].to_string(), mods, "{level} in {folder}");
    }
}

#[test]
fn a_dot_is_part_of_a_folders_name_and_a_hidden_folder_is_no_mod() {
    let scratch = Scratch::with(&[("home/mods/pack-1.2/mod.toml", ""), ("home/mods/.git/HEAD", "")]);
    let run = scratch.run("match depot --mod pack-1.2 --stop-at 1");
    assert!(run.out.ends_with("mods: pack-1.2\n") && run.errors.is_empty(), "{}{}", run.out, run.errors);
}
