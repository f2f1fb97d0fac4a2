//! The manual is true: its reference is the registry's, and every example in it loads and plays.

use std::fs;
use std::path::{Path, PathBuf};

use fireteam::content::{Kind, Library};
use fireteam::sim::rules::Rules;

use crate::support::Scratch;

fn docs() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("docs")
}

#[test]
fn the_reference_is_up_to_date() {
    let (path, generated) = (docs().join("reference.md"), fireteam::ai::reference());
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &generated).unwrap();
    }
    let written = fs::read_to_string(path).unwrap();
    assert!(written.lines().eq(generated.lines()), "rewrite it with `UPDATE_DOCS=1 cargo test reference`");
}

/// Writes a page's examples as one mod, and returns their paths. A first line such as `# brains/sentry.toml` names one.
fn write_examples(page: &str, scratch: &Scratch) -> Vec<(Kind, String)> {
    scratch.write("mod/mod.toml", "");
    let write = |(index, block): (usize, &str)| {
        let text = block.split("```").next().unwrap().trim_start();
        let named = text.lines().next().and_then(|line| line.strip_prefix("# ")).filter(|name| name.ends_with(".toml"));
        let loose = format!("loose/{}", named.unwrap_or("example.toml"));
        scratch.write(&loose, text);
        let kind = Kind::of_loose_file(&scratch.path(&loose)).unwrap();
        let unnamed = kind.folder().map_or(format!("{kind}.toml"), |folder| format!("{folder}/example_{index}.toml"));
        let path = format!("mod/{}", named.unwrap_or(&unnamed));
        scratch.write(&path, text);
        (kind, path)
    };
    // Settings are no part of a mod, and the screen's tests try them.
    page.split("```toml")
        .skip(1)
        .filter(|block| !block.trim_start().starts_with("# settings.toml"))
        .enumerate()
        .map(write)
        .collect()
}

/// The arguments of a match that uses a file.
fn match_with(kind: Kind, path: &str, scratch: &Scratch) -> String {
    let player = match kind {
        Kind::Level => return path.to_owned(),
        Kind::Campaign => {
            let campaign: toml::Table = scratch.read(path).parse().unwrap();
            return format!("{} --mod mod", campaign["mission"][0]["level"].as_str().unwrap());
        }
        Kind::Rules | Kind::Skills => "balanced",
        Kind::Profile => path,
        Kind::Brain => {
            let mut library = Library::default();
            let file = library.open_path(kind, &scratch.path(path)).unwrap();
            let library = library.with(&file);
            let brain = fireteam::ai::Brain::load(&file, &library, &Rules::load(&library).unwrap())
                .unwrap_or_else(|faults| panic!("{faults}"));
            assert!(brain.warnings.all().is_empty(), "{}", brain.warnings);
            scratch.write("player.toml", format!("extends = 'balanced'\n{} = '{}'", brain.tier, file.name));
            "player.toml"
        }
    };
    format!("generated:1:24x24:3 --mod mod --blue {player}")
}

/// Checks and plays a page's examples, and returns how many there are.
fn play_examples(page: &Path) -> usize {
    let scratch = Scratch::with(&[]);
    let examples = write_examples(&fs::read_to_string(page).unwrap(), &scratch);
    scratch.ok("check --strict mod");
    for (kind, path) in &examples {
        let run = scratch.run(&format!("match {}", match_with(*kind, path, &scratch)));
        assert!(run.status == 0 && run.errors.is_empty(), "{path} of {}:\n{}", page.display(), run.errors);
    }
    examples.len()
}

#[test]
fn every_example_loads_without_a_warning_and_plays() {
    let pages = fs::read_dir(docs()).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension() == Some("md".as_ref()) && !path.ends_with("rules.md"));
    assert!(pages.map(|page| play_examples(&page)).sum::<usize>() > 12);
}

#[test]
fn the_example_of_rules_loads_without_a_warning_and_plays() {
    assert!(play_examples(&docs().join("rules.md")) > 0);
}

#[test]
fn the_tutorials_files_are_short_and_its_ambush_is_sprung() {
    let scratch = Scratch::with(&[]);
    let examples = write_examples(&fs::read_to_string(docs().join("modding.md")).unwrap(), &scratch);
    assert!(examples.iter().all(|(_, path)| scratch.read(path).lines().count() <= 30));
    scratch.ok("match mod/levels/thicket.toml --blue rush --log log.jsonl");
    let log = scratch.read("log.jsonl");
    let first =
        |words: &[&str]| log.lines().position(|line| words.iter().all(|word| line.contains(word))).expect("it happens");
    assert!(first(&["\"say\"", "Now!"]) < first(&["\"shot\"", "\"red\""]));
}
