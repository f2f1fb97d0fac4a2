//! Rows whose values the arrows change.

use ratatui::text::Line;

use crate::grid::Direction;
use crate::tui::Theme;
use crate::tui::field::fresh_seed;
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Shown};
use crate::tui::theme::Ink;
use crate::tui::widgets::fit;

pub fn left_right(label: &'static str) -> Command {
    Command::family([Direction::West, Direction::East].map(Action::Toward), label, "", Shown::Bar)
}

/// Whether an action turns a dial forwards, if it turns one at all.
pub fn turn(action: Action) -> Option<bool> {
    matches!(action, Action::Toward(Direction::West | Direction::East))
        .then_some(action == Action::Toward(Direction::East))
}

/// A label and a value, each in so many columns.
pub fn dial((label, value): (&str, &str), (labels, values): (usize, usize), theme: Theme) -> Line<'static> {
    let [before, after] = theme.glyphs().spinner;
    Line::from(vec![
        theme.span(format!(" {}", fit(label, labels, theme)), Ink::Text),
        theme.span(format!("{before} "), Ink::Key),
        theme.span(fit(value, values, theme), Ink::Title),
        theme.span(format!(" {after}"), Ink::Key),
    ])
}

/// A seed that can be turned, typed or drawn afresh.
pub struct Seed {
    pub value: u64,
    /// Whether the next digit continues it, rather than beginning another.
    is_typing: bool,
}

impl Seed {
    pub fn fresh() -> Self {
        Self { value: fresh_seed(), is_typing: false }
    }

    pub fn typing() -> [Command; 2] {
        [
            Command::family((0..10).map(Action::Number), "type a seed", "", Shown::Help),
            Command::new(Action::Erase, "erase", "", Shown::Help),
        ]
    }

    /// Any action that is not a digit or an erasure ends the typing.
    pub fn act(&mut self, action: Action) {
        let was_typing = std::mem::replace(&mut self.is_typing, matches!(action, Action::Number(_) | Action::Erase));
        self.value = match action {
            Action::Toward(Direction::East) => self.value.saturating_add(1),
            Action::Toward(Direction::West) => self.value.saturating_sub(1),
            Action::Reseed => fresh_seed(),
            Action::Erase => self.value / 10,
            Action::Number(index) => {
                let tens = if was_typing { self.value.checked_mul(10) } else { Some(0) };
                tens.and_then(|tens| tens.checked_add((index as u64 + 1) % 10)).unwrap_or(self.value)
            }
            _ => self.value,
        };
    }
}
