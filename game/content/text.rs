//! Text that came from a person or a mod.

/// Text that is safe to print on one line: no control character, and nothing that reorders what follows it.
pub fn plain(text: &str) -> String {
    text.chars().map(|c| if c.is_whitespace() { ' ' } else { visible(c) }).collect()
}

/// As [`plain`], but keeping line breaks.
pub fn plain_lines(text: &str) -> String {
    text.split('\n').map(plain).collect::<Vec<_>>().join("\n")
}

/// Reads a string as [`plain`] text, for `#[serde(deserialize_with)]`.
pub fn read_plain<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    serde::Deserialize::deserialize(deserializer).map(|text: String| plain(&text))
}

/// Text as one word of a shell command.
///
/// ```
/// # use fireteam::content::shell_word;
/// assert_eq!(["depot", "$(it's)"].map(shell_word), ["depot", r"'$(it'\''s)'"]);
/// ```
pub fn shell_word(text: &str) -> String {
    let text = plain(text);
    let is_bare = text.chars().all(|c| c.is_alphanumeric() || "_-.,:/".contains(c));
    if is_bare { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// A count and its noun, as in `1 file` and `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn visible(c: char) -> char {
    let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if c.is_control() || reorders { '?' } else { c }
}

/// The form in which names are compared, so that `" Rifleman"` is `"rifleman"`.
pub fn normalise(name: &str) -> String {
    name.trim().to_lowercase()
}

/// Advice for a name that is not among `known`: the nearest one if it looks like a slip, or else the choices.
///
/// ```
/// # use fireteam::content::did_you_mean;
/// assert_eq!(did_you_mean("snipr", ["scout", "sniper"]), "did you mean `sniper`?");
/// assert_eq!(did_you_mean("tank", ["scout", "sniper"]), "use one of: scout, sniper");
/// ```
pub fn did_you_mean<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> String {
    const MOST_LISTED: usize = 24;
    const LONGEST_COMPARED: usize = 64;
    let wrong: String = normalise(wrong).chars().take(LONGEST_COMPARED).collect();
    let known: Vec<S> = known.into_iter().collect();
    let likeness = |name: &str| {
        let overlaps = wrong.len().min(name.len()) >= 3 && (name.contains(&wrong) || wrong.contains(name));
        strsim::normalized_damerau_levenshtein(&wrong, name) + if overlaps { 0.3 } else { 0.0 }
    };
    let nearest =
        known.iter().map(|name| (likeness(name.as_ref()), name.as_ref())).rev().max_by(|a, b| a.0.total_cmp(&b.0));
    match nearest {
        None => "none is defined".to_owned(),
        Some((likeness, name)) if likeness >= 0.6 => format!("did you mean `{name}`?"),
        Some(_) => {
            let listed: Vec<&str> = known.iter().take(MOST_LISTED).map(AsRef::as_ref).collect();
            format!("use one of: {}{}", listed.join(", "), if known.len() > MOST_LISTED { ", ..." } else { "" })
        }
    }
}
