//! Ordinary ways of saving a brain or a profile give the same match.

use super::Trial;
use crate::support::Sketch;

const BRAIN: &str = r#"start = "advance"

[numbers]
gap = 6

[query.foe]
among = "enemies"
where = """
visible(it) and
class(it) != medic"""

[state.advance]
run = "tree.close_in"
go = [{ to = "fight", when = "foe and distance(foe) <= gap" }]

[state.fight]
enter = "say('Contact!')"
run = ["fire(foe)"]

[tree.close_in]
do = "move_to(tile(12, 0))"
"#;

const PROFILE: &str = "unit = \"unit\"\n\n[numbers]\ngap = 8\n";

type Change = fn(&str) -> String;

/// Changes what is inside each string on one line, apart from what is said.
fn in_strings(text: &str, change: Change) -> String {
    let line = |line: &str| {
        let is_plain = !line.contains("\"\"\"") && !line.contains('\'');
        let parts = line
            .split('"')
            .enumerate()
            .map(|(index, part)| if index % 2 == 1 && is_plain { change(part) } else { part.to_owned() });
        Vec::from_iter(parts).join("\"") + "\n"
    };
    text.lines().map(line).collect()
}

#[test]
fn line_ends_a_bom_letter_case_and_stray_spaces_change_nothing() {
    let play = |saved: &dyn Fn(&str) -> String| {
        let mut trial = Trial::of("R.............r", &saved(BRAIN));
        trial.save("profiles/blue.toml", &saved(PROFILE)).run(100);
        assert_eq!((trial.said(), trial.battle.sim().outcome().is_some()), (vec!["Contact!"], true));
        trial.events.clone()
    };
    let ways: [(&str, Change); 9] = [
        ("CRLF", |text| text.replace('\n', "\r\n")),
        ("a BOM", |text| format!("\u{feff}{text}")),
        ("no last line end", |text| text.trim_end().to_owned()),
        ("blank lines and indents", |text| text.replace('\n', " \n\n\t")),
        ("capitals", |text| in_strings(text, str::to_uppercase)),
        ("capitals in names", |text| {
            text.replace(".fight", ".Fight")
                .replace(".foe", ".Foe")
                .replace(".close_in]", ".Close_In]")
                .replace("gap =", "Gap =")
        }),
        ("padded strings", |text| in_strings(text, |part| format!("  {part} "))),
        ("spaces round brackets", |text| text.replace('(', " ( ").replace(')', " ) ")),
        ("no-break spaces in expressions", |text| text.replace(" and ", "\u{a0}and\u{a0}")),
    ];
    let clean = play(&str::to_owned);
    for (way, saved) in ways {
        assert!(play(&saved) == clean, "{way}");
    }
}

#[test]
fn what_a_brain_says_and_shows_holds_no_control_characters() {
    let brain = r#"start = "a"
        state.a = { enter = "say('\u001b[2J')", status = "\u001b[31m", run = { if = "armed", do = "idle", why = "\u0007" } }"#;
    let mut trial = Trial::new(Sketch::new(super::ALONE), &[("unit", brain)]);
    trial.run(10);
    let shown = [trial.said().concat(), trial.status(0).to_owned(), trial.decided().concat()];
    assert!(shown.iter().all(|text| !text.is_empty() && !text.contains(char::is_control)), "{shown:?}");
}
