//! What a level's triggers have to tell the player: advice over the map, and how the optional objective stands.

use ratatui::text::{Line, Span};

use crate::levels::Bonus;
use crate::tui::Theme;
use crate::tui::keys::{BINDINGS, Keymap};
use crate::tui::screen::Context;
use crate::tui::theme::Ink;
use crate::tui::widgets::wrap;

/// Stands on either side of a key's name while the text is wrapped. It has no width.
const KEY_EDGE: char = '\u{200b}';

/// The key of the action that has a name in the settings. Any other word is the name of a key already.
fn key_for(name: &str, keymap: &Keymap) -> String {
    let bound =
        BINDINGS.iter().position(|binding| binding.name == name).and_then(|index| keymap.of_binding(index).next());
    bound.map_or(name.to_owned(), |key| key.to_string())
}

/// Text wrapped to a width, with each `{name}` shown as its key.
pub fn with_keys(text: &str, width: u16, ink: Ink, context: &Context) -> Vec<Line<'static>> {
    let (theme, keymap) = (context.settings.theme, &context.settings.keymap);
    let mut pieces = text.split('{');
    let mut marked = pieces.next().unwrap_or_default().to_owned();
    marked.extend(pieces.map(|piece| match piece.split_once('}') {
        Some((name, rest)) => format!("{KEY_EDGE}{}{KEY_EDGE}{rest}", key_for(name, keymap)),
        None => format!("{{{piece}"),
    }));
    let line = |line: String| {
        let spans = line.split(KEY_EDGE).zip([ink, Ink::Key].into_iter().cycle());
        spans.map(|(text, ink)| theme.span(text.to_owned(), ink)).collect::<Vec<Span<'_>>>().into()
    };
    wrap(&marked, width.into()).into_iter().map(line).collect()
}

/// The optional objective, for the edge of the map.
pub(super) fn bonus(bonus: &Bonus, is_earned: Option<bool>, has_room: bool, theme: Theme) -> Line<'static> {
    let ([won, open], [_, _, lost, _]) = (theme.glyphs().medals, theme.glyphs().standings);
    let (sign, ink) = match is_earned {
        Some(true) => (won, Ink::Key),
        Some(false) => (lost, Ink::Faint),
        None => (open, Ink::Text),
    };
    theme.line(if has_room { format!(" {sign} {} ", bonus.goal) } else { format!(" {sign} ") }, ink)
}
