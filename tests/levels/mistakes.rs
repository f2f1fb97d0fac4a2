//! What a modder is told about typical mistakes. After changing a message, review the snapshots.

use super::{load, yard_with};

/// Each mistake: what it is, the right text, and what was typed instead.
const MISTAKES: [(&str, &str, &str); 28] = [
    ("a misspelt key", "time_limit", "time_limt"),
    ("a misspelt key of a soldier", "facing", "faceing"),
    ("a misspelt table", "[red]", "[Red]"),
    ("a missing key", ", at = [1, 3]", ""),
    ("a misspelt class", "\"sniper\"", "\"snipper\""),
    ("an unknown mode", "\"elimination\"", "\"deathmatch\""),
    ("an unknown facing", "\"east\"", "\"right\""),
    ("a misspelt profile", "rush:", "balance:"),
    ("a misspelt skill", "veteran", "vetran"),
    ("text without quotes", "\"Park\"", "Park"),
    ("curly quotes", "\"Yard\"", "“Yard”"),
    ("a no-break space", "name = ", "name\u{a0}= "),
    ("a Markdown fence", "name = ", "```toml\nname = "),
    ("a number in quotes", "= 60", "= \"60\""),
    ("a negative time", "= 60", "= -5"),
    ("a missing comma", "\"east\" },", "\"east\" }"),
    ("a key given twice", "mode = ", "name = "),
    ("an unclosed map", "#\n'''", "#"),
    ("a position with three numbers", "[1, 1]", "[1, 1, 0]"),
    ("a position in quotes", "[1, 2]", "\"1, 2\""),
    ("row and column swapped", "at = [14, 1]", "at = [1, 14]"),
    ("a soldier in a wall", "[1, 1]", "[0, 0]"),
    ("two soldiers on a tile", "[1, 3]", "[1, 1]"),
    ("a short row", "#....#....=....#", "#....#....=...#"),
    ("an unknown glyph", "#....=", "#..X.="),
    ("a mode without its table", "\"elimination\"", "\"control\""),
    ("a table without its mode", "briefing", "sites = [{ at = [2, 2] }]\nbriefing"),
    ("a side with nobody", "[{ class = \"sniper\", at = [14, 1], patrol = [[14, 1], [14, 3]] }]", "[]"),
];

#[test]
fn each_mistake_gets_its_place_and_a_suggestion() {
    let explained =
        MISTAKES.map(|(what, right, wrong)| format!("## {what}\n{}", load(&yard_with(right, wrong)).expect_err(what)));
    insta::assert_snapshot!(explained.join("\n\n"));
}

#[test]
fn all_the_mistakes_in_a_file_are_reported_at_once() {
    let lines = |text: String| -> Vec<usize> {
        load(&text).unwrap_err().errors().map(|fault| fault.origin.as_ref().unwrap().line()).collect()
    };
    let of_meaning = yard_with("medic", "doctor").replace("[14, 2]", "[99, 2]").replace("east", "est");
    assert_eq!(lines(of_meaning.clone()), [16, 17, 21]);
    assert_eq!(
        lines(of_meaning.replace("time_limit", "time").replace("name = \"Park\"", "name = 7")),
        [3, 16, 17, 17, 21]
    );
}
