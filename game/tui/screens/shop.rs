//! Buying reinforcements.

use super::choice::{Choice, Entry};
use crate::battle::Input;
use crate::sim::rules::ClassId;
use crate::sim::{Command, Refusal};
use crate::tui::control::{Commander, Known};
use crate::tui::keys::Action;
use crate::tui::theme::Ink;
use crate::tui::words;

/// The prices of the soldiers who are ordered but not yet paid for.
fn on_order(commander: &Commander, known: Known<'_>) -> Vec<u32> {
    let price = |input: &Input| match input {
        Input::Command(Command::Buy(class)) => Some(known.rules.class(*class).price),
        _ => None,
    };
    commander.drafted().filter_map(price).collect()
}

/// Whether one more can be bought, counting those on order.
pub fn check(class: ClassId, commander: &Commander, known: Known<'_>) -> Result<(), Refusal> {
    let (ordered, mut after) = (on_order(commander, known), known.seen.clone());
    after.supply = after.supply.saturating_sub(ordered.iter().sum());
    after.mission.squad_limit = after.mission.squad_limit.saturating_sub(ordered.len() as u32).max(1);
    Command::Buy(class).check(&after, known.rules)
}

pub fn shop(commander: &Commander, known: Known<'_>) -> Choice {
    let for_sale = known.rules.classes().filter(|(_, class)| class.price > 0);
    let entries = for_sale.map(|(id, class)| {
        let label =
            format!("{} {:<10} ${:>3}", words::letter(class, known.seen.side), words::spoken(&class.name), class.price);
        let about = class.about.split_inclusive(['.', ';']).next().unwrap_or_default().trim_end_matches(';');
        Entry { is_dimmed: check(id, commander, known).is_err(), ..Entry::new(Action::Buy(id), label, about) }
    });
    let ordered = on_order(commander, known);
    let (supply, strength) =
        (known.seen.supply.saturating_sub(ordered.iter().sum()), known.seen.standing().count() + ordered.len());
    let state = format!(
        " ${supply} to spend; {strength} of {} soldiers. They arrive at your base.",
        known.seen.mission.squad_limit
    );
    Choice::new("Reinforcements", entries.collect())
        .with_preface(vec![known.theme.line(state, Ink::Key), Default::default()])
}
