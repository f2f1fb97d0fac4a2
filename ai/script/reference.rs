//! The reference of senses and actions, generated from the registry.

use std::fmt::Write;

use strum::{EnumMessage, IntoEnumIterator};

use super::registry::{A_SIDE, ANYONE, Signature, Timing};
use super::{Domain, Vocabulary, actions, senses};
use crate::ai::{Task, Tier};

const PREAMBLE: &str = "\
# Senses and actions

This page is generated from the game's registry; `UPDATE_DOCS=1 cargo test reference` rewrites it.
[Brains](brains.md) explains the language.

An argument in square brackets may be left out. A first one then means whoever is asking, so `health` is `health(me)`.
`a.f(b)` is the same as `f(a, b)`. A soldier, a group or an objective can stand for its place. A sense that has no
answer gives `none`, or false, and an action with a missing argument fails. An action that \"tracks\" reads its
arguments afresh at each think; any other keeps those that it began with.
";

/// The reference, in Markdown.
pub fn reference() -> String {
    let mut page = PREAMBLE.to_owned();
    for (topic, tables) in senses::TOPICS {
        let _ = writeln!(page, "\n## Senses: {topic}\n\n| Sense | Gives | Meaning |\n|---|---|---|");
        for sense in tables.iter().copied().flatten() {
            let _ = writeln!(
                page,
                "| `{}` | {} | {} |",
                sense.signature.usage(true),
                sense.gives,
                meaning(&sense.signature)
            );
        }
    }
    for (topic, tables) in actions::TOPICS {
        let _ = writeln!(page, "\n## Actions: {topic}\n\n| Action | Takes | Meaning |\n|---|---|---|");
        for action in tables.iter().copied().flatten() {
            let timing = match action.timing {
                Timing::Instant => "no time",
                Timing::Committed => "time",
                Timing::Tracking => "time; tracks",
                Timing::Endless => "for ever; tracks",
            };
            let _ =
                writeln!(page, "| `{}` | {timing} | {} |", action.signature.usage(false), meaning(&action.signature));
        }
    }
    page.push_str(
        "\n## Sets\n\nFor a query's `among`, and for `?x in SET` in a rule.\n\n| Set | Of | Members |\n|---|---|---|\n",
    );
    for domain in Domain::iter() {
        let _ = writeln!(
            page,
            "| `{}` | {} | {} |",
            <&str>::from(domain),
            domain.kind(),
            domain.get_documentation().unwrap_or_default()
        );
    }
    page.push_str(
        "\n## Words\n\nWritten without quotes. A class is any from the rules.\n\n| Type | Words |\n|---|---|\n",
    );
    for vocabulary in Vocabulary::iter() {
        let _ = writeln!(page, "| {} | `{}` |", <&str>::from(vocabulary), vocabulary.names().join("`, `"));
    }
    let _ = writeln!(page, "| word | `{}`, and those in the brain's `words` |", Task::VERBS.join("`, `"));
    page
}

fn meaning(signature: &Signature) -> String {
    let limit = match signature.tiers {
        tiers if tiers == ANYONE => String::new(),
        tiers if tiers == A_SIDE => " *(not in triggers)*".to_owned(),
        tiers => format!(" *({} only)*", tiers.iter().map(Tier::to_string).collect::<Vec<_>>().join(", ")),
    };
    format!("{}{limit}", signature.doc.trim().replace('|', "\\|"))
}
