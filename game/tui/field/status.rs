//! How the mission stands, in one line.

use ratatui::text::{Line, Span};

use crate::battle::live::{Frame, View};
use crate::levels::Level;
use crate::sim::{Charge, ObjectiveKind, Props, Side, TICKS_PER_SECOND};
use crate::tui::theme::Ink;
use crate::tui::{Theme, words};

/// The time left, and whom it favours.
pub(super) fn deadline(frame: &Frame, theme: Theme) -> Line<'static> {
    let left = frame.mission.time_limit.saturating_sub(frame.tick);
    let ink = if left < 30 * TICKS_PER_SECOND { Ink::Danger } else { Ink::Text };
    Line::from(vec![
        theme.span(format!(" {} left", words::clock(left + TICKS_PER_SECOND - 1)), ink),
        theme.span(", then ", Ink::Faint),
        theme.span(words::on_time(&frame.mission) + " ", frame.mission.favours().map_or(Ink::Faint, Ink::Team)),
    ])
}

pub(super) fn objectives(frame: &Frame, level: &Level, theme: Theme) -> Line<'static> {
    let mission = &frame.mission;
    let (text, ink) = match (mission.mode.props(), frame.payload.map(|payload| payload.charge)) {
        (Props::Points, _) => return points(frame, level, theme),
        _ if let Some(goal) = level.goal.clone().filter(|_| frame.view != View::Side(Side::Red)) => (goal, Ink::Text),
        (Props::None, _) => ((mission.mode.terms().goal)(mission).trim_end_matches('.').into(), Ink::Faint),
        (Props::Waves, _) if mission.waves_left == 0 => ("The last wave".into(), Ink::Warning),
        (Props::Waves, _) => (format!("Waves to come: {}", mission.waves_left), Ink::Text),
        (Props::Charge, None) => ("Guard the sites".into(), Ink::Text),
        (Props::Charge, Some(Charge::Carried(by))) => {
            (format!("{} has the charge: set it at a site", level.name(Side::Blue, by)), Ink::Text)
        }
        (Props::Charge, Some(Charge::Dropped(_))) => ("The charge is on the ground".into(), Ink::Warning),
        (Props::Charge, Some(Charge::Set(_, at))) => {
            (format!("The charge blows in {}", words::seconds(at.saturating_sub(frame.tick))), Ink::Danger)
        }
        (Props::Captive, _) if frame.view == View::Side(Side::Red) => {
            ("Keep the captive from the exits".into(), Ink::Text)
        }
        (Props::Captive, _) => match frame.figures.iter().find(|figure| figure.is_freed) {
            Some(captive) => (format!("Walk {} to an exit", words::name(captive, level)), Ink::Good),
            None => ("Reach the captive and talk to them".into(), Ink::Text),
        },
    };
    theme.line(format!(" {text} "), ink)
}

fn points(frame: &Frame, level: &Level, theme: Theme) -> Line<'static> {
    let mission = &frame.mission;
    let mut spans: Vec<Span<'static>> = vec![
        theme.span(format!(" {}", mission.score[Side::Blue]), Ink::Soldier(Side::Blue)),
        theme.span(":", Ink::Faint),
        theme.span(mission.score[Side::Red].to_string(), Ink::Soldier(Side::Red)),
        theme.span(format!(" of {} ", mission.score_limit), Ink::Faint),
    ];
    let supplies = Side::FIGHTING.into_iter().filter_map(|side| Some((side, frame.supply[side]?)));
    spans.extend(supplies.map(|(side, supply)| theme.span(format!(" ${supply} "), Ink::Team(side))));
    let named =
        mission.objectives.iter().zip(&level.objective_names).filter(|(point, _)| point.kind == ObjectiveKind::Point);
    spans.extend(named.map(|(point, name)| {
        let initial: String = name.chars().take(1).collect();
        theme.span(
            format!(" {initial} {} ", point.holder.map_or("-", Side::into)),
            point.holder.map_or(Ink::Faint, Ink::Team),
        )
    }));
    Line::from(spans)
}
