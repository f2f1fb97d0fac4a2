//! How a battle ended, and what next.

use ratatui::text::{Line, Span};

use super::choice::{Choice, Entry};
use super::headquarters::medal_line;
use crate::battle::Battle;
use crate::battle::live::{Figure, Frame, View};
use crate::levels::Level;
use crate::levels::campaign::Campaign;
use crate::saves::progress::Purpose;
use crate::sim::{Condition, Props, Side, TICKS_PER_SECOND, Tick};
use crate::tui::field::{Field, health_gauge, with_keys};
use crate::tui::keys::Action;
use crate::tui::screen::Context;
use crate::tui::session::Bout;
use crate::tui::theme::Ink;
use crate::tui::widgets::{fit, prose};
use crate::tui::{Theme, words};

const MOST_LISTED: usize = 8;
const COLUMN: usize = 26;

/// How far back a beaten player is offered to go, in seconds.
const SECOND_CHANCES: [Tick; 2] = [10, 30];

/// Who won and how, and who is left standing.
fn summary(level: &Level, battle: &Battle, to: Option<Side>, theme: Theme) -> Option<Vec<Line<'static>>> {
    let (frame, outcome) = (&Frame::of(battle, View::Whole), battle.sim().outcome()?);
    let (verdict, ink) = match (outcome.winner, to) {
        (None, _) => ("DRAW".into(), Ink::Banner),
        (Some(winner), None) => (format!("{winner} wins").to_uppercase(), Ink::Speech(winner)),
        (winner, own) if winner == own => ("VICTORY".into(), Ink::Banner),
        _ => ("DEFEAT".into(), Ink::Alarm),
    };
    let score = (frame.mission.mode.props() == Props::Points)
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
            _ if level.evacuates[figure.side] => vec![theme.span("hurt   ", Ink::Faint)],
            Condition::Dead | Condition::Gone => vec![theme.span("dead   ", Ink::Faint)],
        };
        [vec![name], fate, vec![Span::raw("     ")]].concat()
    };
    let rows = sides.iter().map(Vec::len).max().unwrap_or(0).min(MOST_LISTED);
    lines.extend((0..rows).map(|row| sides.iter().flat_map(|figures| entry(figures.get(row))).collect()));
    lines.push(Line::default());
    Some(lines)
}

/// The result of a battle that has ended, as told to a side or to a spectator.
pub fn result(field: &Field, battle: &Battle, to: Option<Side>, theme: Theme) -> Option<Choice> {
    // These come first so that one Enter too many loses nothing.
    let mut entries = Vec::from(looking_back());
    entries.extend(second_chances(battle, to, ""));
    entries.extend(again_or_leave(if to.is_some() { "restart afresh" } else { "next match" }, ""));
    Some(Choice::new(&field.level.title, entries).with_preface(summary(&field.level, battle, to, theme)?))
}

/// The same, for a battle that counts towards something.
pub fn result_of_duty(field: &Field, bout: &Bout, purpose: &Purpose, context: &Context) -> Option<Choice> {
    let (theme, level, report, to) = (context.settings.theme, &field.level, bout.report()?, Some(Side::Blue));
    let mut lines = summary(level, &bout.battle, to, theme)?;
    let (onward, again) = (Entry::new(Action::Onward, "go on", ""), Entry::new(Action::Reseed, "play it again", ""));
    let entries = match purpose {
        Purpose::Operation => [onward].into_iter().chain(looking_back()).collect(),
        Purpose::Lesson { campaign, .. } if report.is_won => {
            let (next, moral) = sequel(campaign, level, context).unwrap_or_default();
            lines = vec![theme.line("   LESSON LEARNED   ", Ink::Banner).centered()];
            lines.extend(with_keys(&format!("\n{moral}\n"), 2 * COLUMN as u16, Ink::Text, context));
            let [_, debrief] = looking_back();
            vec![Entry { about: next, ..onward }, again, debrief, Entry::new(Action::Leave, "leave", "")]
        }
        Purpose::Lesson { .. } => {
            [again].into_iter().chain(looking_back()).chain([Entry::new(Action::Leave, "leave", "")]).collect()
        }
        Purpose::Mission { .. } if report.is_won => {
            let medals = match bout.is_rewound() {
                true => theme.line("A battle that was wound back earns no medal.", Ink::Warning),
                false => medal_line(level, &report.medals, theme),
            };
            lines.insert(3, medals.centered());
            [onward].into_iter().chain(looking_back()).chain([again]).collect()
        }
        Purpose::Mission { .. } => {
            let chances = second_chances(&bout.battle, to, ", for no medal");
            looking_back().into_iter().chain(chances).chain([again, Entry::new(Action::Leave, "leave", "")]).collect()
        }
    };
    Some(Choice::new(&level.title, entries).with_preface(lines))
}

/// What comes after a lesson, and what the lesson was.
fn sequel(course: &str, level: &Level, context: &Context) -> Option<(String, String)> {
    let course = Campaign::named(course, &context.library).ok()?;
    let (index, count) = (course.position(&level.file.name)?, course.missions.len());
    let next = course.missions.get(index + 1).map(|next| format!("{} of {count}: {}", index + 2, next.level.title));
    Some((next.unwrap_or("to the campaign".into()), course.missions[index].after.clone()))
}

fn looking_back() -> [Entry; 2] {
    [Entry::new(None, "look at the map", ""), Entry::new(Action::Debrief, "debrief", "what happened, and why")]
}

fn second_chances(battle: &Battle, to: Option<Side>, cost: &str) -> Vec<Entry> {
    let winner = battle.sim().outcome().and_then(|outcome| outcome.winner);
    let Some(side) = to.filter(|side| winner == side.enemy()) else { return Vec::new() };
    let chance = |seconds| {
        let tick = battle.sim().tick().saturating_sub(seconds * TICKS_PER_SECOND);
        let about = format!("play on from {}{cost}", words::clock(tick));
        Entry::new(Action::PlayFrom(side, tick), format!("go back {seconds} s"), about)
    };
    SECOND_CHANCES.map(chance).into()
}

/// Asks before a battle under way is left.
pub fn leaving(may_restart: bool) -> Choice {
    let mut entries = again_or_leave("restart afresh", "it is saved, for Continue");
    entries.retain(|entry| may_restart || entry.action == Some(Action::Leave));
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
