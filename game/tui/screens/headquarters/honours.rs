//! Medals and soldiers' records, in words and signs.

use std::collections::BTreeSet;

use ratatui::text::{Line, Span};

use crate::levels::Level;
use crate::saves::progress::{Medal, Service};
use crate::sim::Side;
use crate::sim::rules::Rules;
use crate::tui::theme::Ink;
use crate::tui::widgets::{fit, gauge};
use crate::tui::{Theme, words};

fn sign(is_held: bool, theme: Theme) -> Span<'static> {
    theme.span(theme.glyphs().medals[usize::from(!is_held)].to_string(), if is_held { Ink::Key } else { Ink::Border })
}

/// A sign for each medal that a level offers.
pub fn medal_signs(level: &Level, held: &BTreeSet<Medal>, theme: Theme) -> Vec<Span<'static>> {
    Medal::on_offer(level).map(|medal| sign(held.contains(&medal), theme)).collect()
}

/// The same, with their names.
pub fn medal_line(level: &Level, held: &BTreeSet<Medal>, theme: Theme) -> Line<'static> {
    let named = Medal::on_offer(level).flat_map(|medal| {
        let name = match medal {
            Medal::Victory => " victory  ",
            Medal::Bonus => " bonus  ",
            Medal::AllHome => " everyone standing",
        };
        [
            sign(held.contains(&medal), theme),
            theme.span(name, if held.contains(&medal) { Ink::Text } else { Ink::Faint }),
        ]
    });
    named.collect()
}

/// A soldier's letter, name and health, in 17 columns.
pub fn soldier(name: &str, class: &str, health: u32, rules: &Rules, theme: Theme) -> Vec<Span<'static>> {
    let letter = rules.class_named(class).map_or('?', |class| words::letter(rules.class(class), Side::Blue));
    let ink = match health {
        0..50 => Ink::Danger,
        50..100 => Ink::Warning,
        _ => Ink::Good,
    };
    let lead =
        [theme.span(format!("{letter} "), Ink::Soldier(Side::Blue)), theme.span(fit(name, 9, theme) + " ", Ink::Title)];
    // Any wound at all shows as an empty cell.
    lead.into_iter().chain(gauge((health / 20 * 20).max(health.min(1)), 5, ink, theme)).collect()
}

pub fn record(service: Service) -> String {
    match service.missions {
        0 => "No missions yet.".to_owned(),
        missions => format!("{}, {} felled.", words::count(missions as usize, "mission"), service.felled),
    }
}
