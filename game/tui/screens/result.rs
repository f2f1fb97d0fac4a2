//! How a battle ended, and what next.

use ratatui::text::{Line, Span};

use super::choice::{Choice, Entry};
use crate::battle::Battle;
use crate::battle::live::{Figure, Frame, View};
use crate::sim::{Condition, Mode, Side, TICKS_PER_SECOND, Tick};
use crate::tui::field::{Field, health_gauge};
use crate::tui::keys::Action;
use crate::tui::theme::Ink;
use crate::tui::widgets::{fit, prose};
use crate::tui::{Theme, words};

const MOST_LISTED: usize = 8;
const COLUMN: usize = 26;

/// How far back a beaten player is offered to go, in seconds.
const SECOND_CHANCES: [Tick; 2] = [10, 30];

/// The result of a battle that has ended, as told to a side or to a spectator.
pub fn result(field: &Field, battle: &Battle, to: Option<Side>, theme: Theme) -> Option<Choice> {
    let (frame, level, outcome) = (&Frame::of(battle, View::Whole), &*field.level, battle.sim().outcome()?);
    let (verdict, ink) = match (outcome.winner, to) {
        (None, _) => ("DRAW".into(), Ink::Banner),
        (Some(winner), None) => (format!("{winner} wins").to_uppercase(), Ink::Speech(winner)),
        (winner, own) if winner == own => ("VICTORY".into(), Ink::Banner),
        _ => ("DEFEAT".into(), Ink::Alarm),
    };
    let score = (frame.mission.mode == Mode::Control)
        .then(|| format!("Score {}:{}. ", frame.mission.score[Side::Blue], frame.mission.score[Side::Red]));
    let facts = format!("{}Time {}. Seed {}.", score.unwrap_or_default(), words::clock(frame.tick), battle.seed());
    let mut lines = vec![
        theme.line(format!("   {verdict}   "), ink).centered(),
        theme.line(words::ending(outcome), Ink::Text).centered(),
        theme.line(facts, Ink::Faint).centered(),
        Line::default(),
    ];
    let forfeits = Side::FIGHTING.into_iter().filter_map(|side| battle.forfeit(side));
    lines.splice(2..2, forfeits.flat_map(|cause| prose(cause, 2 * COLUMN as u16, Ink::Warning, theme)));
    let sides =
        Side::FIGHTING.map(|side| frame.figures.iter().filter(|figure| figure.side == side).collect::<Vec<_>>());
    let tally = Side::FIGHTING.into_iter().zip(&sides).map(|(side, figures)| {
        let standing = figures.iter().filter(|figure| figure.is_standing()).count();
        theme
            .span(fit(&format!(" {side}: {standing} of {} standing", figures.len()), COLUMN, theme), Ink::Soldier(side))
    });
    lines.push(tally.collect());
    let entry = |figure: Option<&&Figure>| {
        let Some(figure) = figure else { return vec![Span::raw(" ".repeat(COLUMN))] };
        let letter = figure.class.map_or(' ', |class| words::letter(level.rules.class(class), figure.side));
        let name = theme.span(
            fit(&format!(" {letter} {}", words::name(figure, level)), COLUMN - 12, theme),
            Ink::Team(figure.side),
        );
        let fate = match figure.condition {
            Condition::Standing => health_gauge(figure, 7, theme).to_vec(),
            Condition::Downed => vec![theme.span("down   ", Ink::Faint)],
            Condition::Dead | Condition::Gone => vec![theme.span("dead   ", Ink::Faint)],
        };
        [vec![name], fate, vec![Span::raw("     ")]].concat()
    };
    let rows = sides.iter().map(Vec::len).max().unwrap_or(0).min(MOST_LISTED);
    lines.extend((0..rows).map(|row| sides.iter().flat_map(|figures| entry(figures.get(row))).collect()));
    lines.push(Line::default());
    // This comes first so that one Enter too many loses nothing.
    let mut entries =
        vec![Entry::new(None, "look at the map", ""), Entry::new(Action::Debrief, "debrief", "what happened, and why")];
    if let Some(side) = to.filter(|side| outcome.winner == side.enemy()) {
        entries.extend(SECOND_CHANCES.map(|seconds| {
            let tick = frame.tick.saturating_sub(seconds * TICKS_PER_SECOND);
            Entry::new(
                Action::PlayFrom(side, tick),
                format!("go back {seconds} s"),
                format!("play on from {}", words::clock(tick)),
            )
        }));
    }
    entries.extend(again_or_leave(if to.is_some() { "restart afresh" } else { "next match" }, ""));
    Some(Choice::new(&level.title, entries).with_preface(lines))
}

/// Asks before a battle under way is left.
pub fn leaving() -> Choice {
    let mut entries = again_or_leave("restart afresh", "it is saved, for Continue");
    entries.insert(0, Entry::new(None, "go on", ""));
    Choice::new("Leave this battle?", entries)
}

fn again_or_leave(another: &str, on_leaving: &str) -> Vec<Entry> {
    vec![
        Entry::new(Action::Restart, "restart", "with the same seed"),
        Entry::new(Action::Reseed, another, "with a new seed"),
        Entry::new(Action::Leave, "leave", on_leaving),
    ]
}
