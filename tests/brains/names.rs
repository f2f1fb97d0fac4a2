//! A brain's own names come before the game's, so that a later release may add any name it likes.

use fireteam::ai::script::{Value, Word};

use super::trial::{FIRST, noting};
use super::{ALONE, Trial, load};
use crate::support::Sketch;

/// Senses with no argument and with some, an action, and forms of the language.
const TAKEN: [&str; 7] = ["health", "time", "distance", "fire", "count", "time_in_state", "sniper"];

#[test]
fn each_kind_of_declaration_hides_each_kind_of_built_in_name() {
    let brains = [
        "numbers.NAME = 7\nrun = 'note(NAME)'",
        "define.NAME = '3 + 4'\nrun = 'note(NAME)'",
        "memory.NAME = 'number'\nrun.sequence = ['set(NAME, 7)', 'note(NAME)']",
        "shared.NAME = 'number'\nrun.sequence = ['set(NAME, 7)', 'note(NAME)']",
        "fuzzy.NAME.degree = '50%'\nrun = 'note(14 * NAME)'",
        "query.NAME.among = 'friends'\nrun = { if = 'NAME == me', do = 'note(7)' }",
        "facts.NAME = true\nrun = { if = 'NAME', do = 'note(7)' }",
        "run = { with.NAME = '7', do = 'note(NAME)' }",
        "words = ['NAME']\nmemory.w = 'word'\nrun.sequence = ['set(w, NAME)', { if = 'NAME == w and w == NAME' }, 'note(7)']",
    ];
    for (name, brain) in TAKEN.into_iter().flat_map(|name| brains.map(|brain| (name, brain))) {
        let brain = brain.replace("NAME", name);
        assert_eq!(Trial::alone(&brain).run(1).notes(), 7, "{brain}");
    }
}

#[test]
fn a_variable_hides_a_word_of_its_own_type() {
    let brain = "memory = { hold = 'word', copy = 'word' }\nrun.sequence = ['set(hold, attack)', 'set(copy, hold)']";
    assert_eq!(Trial::of(ALONE, brain).run(10).recall(FIRST, "copy"), Value::Word(Word::of("attack")));
}

#[test]
fn a_define_or_a_fact_that_loses_to_a_word_is_reported() {
    let warnings = |brain: &str| -> Vec<String> {
        load(brain).unwrap().warnings.all().iter().map(|warning| warning.message.clone()).collect()
    };
    let asking = |question: &str| format!("run = {{ if = '{question}', do = 'idle' }}\n");
    for (question, declaration, warning) in [
        ("task == hold", "define.hold = 'task'", "here `hold` is the word, and not the define of that name"),
        ("class == medic", "define.medic = 'class'", "here `medic` is the class, and not the define of that name"),
        ("has(smoke)", "define.smoke = 'task_gear'", "here `smoke` is the gear, and not the define of that name"),
        ("task == hold", "facts.hold = 'word'", "here `hold` is the word, and not the fact of that name"),
    ] {
        assert_eq!(warnings(&(asking(question) + declaration)), [warning]);
    }
    assert!(warnings(&(asking("medic") + "define.medic = 'class == medic'")).is_empty());
}

#[test]
fn an_heirs_names_do_not_hide_the_senses_that_its_parent_uses() {
    let parent = noting("tree.old = { if = 'health == 100%', do = 'note(1)' }\nrun = 'tree.old'");
    let heir = "extends = 'parent'\nnumbers.health = 2\nrun.sequence = ['tree.old', 'set(notes, 10 * notes + health)']";
    assert_eq!(Trial::new(Sketch::new(ALONE), &[("parent", &parent), ("unit", heir)]).run(1).notes(), 12);
}

#[test]
fn an_empty_file_is_no_brain() {
    for text in ["", "\u{feff}\r\n", "# To do.\n"] {
        assert!(load(text).err().is_some_and(|faults| faults.to_string().contains("this brain is empty")));
    }
}
