//! Imports point one way.

use std::path::{Path, PathBuf};

/// Each layer's folder and rank. A layer may use only those of a lower rank.
const LAYERS: [(&str, u32); 9] = [
    ("game/grid", 0),
    ("game/content", 0),
    ("game/sim", 1),
    ("ai", 2),
    ("levels", 3),
    ("game/battle", 4),
    ("saves", 5),
    ("game/tui", 6),
    ("game/cli", 7),
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let all = paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] });
    all.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect()
}

/// The top-level modules that code names. `depth` is how many `super`s lead from it to the crate's root.
fn named_modules(code: &str, depth: usize) -> Vec<String> {
    let code: String = code.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let code = code.replace(&"super::".repeat(depth), "crate::");
    let words =
        |text: &str| text.split(|c: char| !c.is_alphanumeric() && c != '_').map(String::from).collect::<Vec<_>>();
    let named = |path: &str| match path.strip_prefix('{') {
        Some(group) => words(group.split(';').next().unwrap()),
        None => words(path)[..1].to_vec(),
    };
    code.split("crate::").skip(1).flat_map(named).collect()
}

#[test]
fn imports_point_one_way() {
    let mut checked = 0;
    for (folder, rank) in LAYERS {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        for file in sources(&root) {
            let depth = file.strip_prefix(&root).unwrap().components().count() + usize::from(!file.ends_with("mod.rs"));
            for module in named_modules(&std::fs::read_to_string(&file).unwrap(), depth) {
                let Some((other, above)) = LAYERS.iter().find(|(other, _)| Path::new(other).ends_with(&module)) else {
                    continue;
                };
                assert!(*other == folder || *above < rank, "{} uses `{module}`", file.display());
                checked += 1;
            }
        }
    }
    assert!(checked > 100, "only {checked} imports were found");
}

#[test]
fn every_spelling_of_an_import_is_found() {
    for code in ["use crate::tui::Start;", "use crate::{grid::Tile,\n tui};", "let x = super::super::tui::run();"] {
        assert!(named_modules(code, 2).contains(&"tui".to_owned()), "{code}");
    }
}
