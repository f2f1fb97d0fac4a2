//! Turns the messages of the TOML parser and of serde into a modder's words, each with a suggestion.

use std::ops::Range;

use super::{Diagnostic, Origin, did_you_mean};

pub(super) const TOO_DEEP: &str = "this is past the nesting limit of 64 levels";
pub(super) const NAME_THE_PARTS: &str = "give the inner parts names of their own";

pub(super) fn wrong_shape(message: &str) -> (String, String) {
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    match quoted[..] {
        [key, ref known @ ..] if message.starts_with("unknown field") => {
            (format!("unknown key `{key}`"), did_you_mean(key, known))
        }
        [key] if message.starts_with("missing field") => {
            (format!("the key `{key}` is missing"), format!("add `{key} = ...`"))
        }
        _ => {
            let (found, wanted) = message.rsplit_once(", expected ").unwrap_or((message, "another value"));
            let wanted = match wanted {
                "u8" => "a whole number from 0 to 255",
                "u16" | "u32" | "u64" | "usize" => "a whole number, zero or more",
                "i16" | "i32" | "i64" => "a whole number",
                "f32" | "f64" => "a number",
                "a boolean" => "`true` or `false`, without quotes",
                "a string" => "text in quotes",
                "a sequence" => "a list in square brackets",
                "an array of length 2" | "a tuple of size 2" => "two numbers in square brackets, as in `[3, 4]`",
                other if other == "a map" || other.starts_with("struct") => "a table of keys and values",
                other => other,
            };
            (found.replace("sequence", "list").replace(": map", ": table"), format!("this needs {wanted}"))
        }
    }
}

/// Explains an error of syntax, and gives the place to blame if that is not where the parser noticed it.
pub(super) fn wrong_syntax(message: &str, mut at: Origin) -> Diagnostic {
    at.range = wide_space_before(&at).unwrap_or(at.range);
    let (before, after) = at.source.text.split_at(at.range.start);
    let culprit = after.chars().next().unwrap_or(' ');
    let (message, help) = match message.split_once(", expected ") {
        // These come from word processors and web pages, and look just like the right thing.
        _ if "“”‘’".contains(culprit) => ("these are curly quotes", "use straight ones: \"".to_owned()),
        _ if is_wide_space(culprit) => ("this is a no-break or wide space", "retype it".to_owned()),
        _ if before.rsplit('\n').next().is_some_and(|line| line.starts_with("```")) || after.starts_with("```") => {
            ("this is a Markdown fence, not TOML", "remove the line".to_owned())
        }
        _ if message.contains("multi-line") && after.trim().is_empty() => {
            let quotes = if message.contains("literal") { "'''" } else { "\"\"\"" };
            at.range = before.rfind(quotes).map_or(at.range, |start| start..start + quotes.len());
            ("this text is never closed", format!("end it with {quotes} on a line of its own"))
        }
        _ if message.contains("recursion") || message.contains("recurse") => (TOO_DEEP, NAME_THE_PARTS.to_owned()),
        _ if message.contains("duplicate") => (message, "keep one of the two".to_owned()),
        Some((found, wanted)) if wanted.contains("string") => (found, "put the text in quotes".to_owned()),
        Some((found, wanted)) => (found, format!("expected {wanted}")),
        None => (message, "check the quotes, commas and brackets here".to_owned()),
    };
    Diagnostic::error(message).at(at).help(help)
}

fn is_wide_space(c: char) -> bool {
    c.is_whitespace() && !c.is_ascii()
}

/// Such a space ahead of a line's first quote. The parser takes it for a bare word, and trips further on.
fn wide_space_before(at: &Origin) -> Option<Range<usize>> {
    let before = &at.source.text[..at.range.start];
    let line = before.rfind('\n').map_or(0, |end| end + 1);
    let unquoted = before[line..].split(['"', '\'']).next()?;
    let (offset, space) = unquoted.match_indices(is_wide_space).next()?;
    Some(line + offset..line + offset + space.len())
}
