//! A story in few cells: the balance of forces, the timeline and the commentary.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::battle::live::View;
use crate::battle::story::{Entry, Topic};
use crate::content::plain;
use crate::saves::Recording;
use crate::sim::{Side, Tick};
use crate::tui::theme::Ink;
use crate::tui::{Theme, is_army, words};

/// The most lines of commentary that any screen has room for.
const MOST_SAID: usize = 6;

/// Blue's share of the strength over time, about an even line: up where blue leads, and down where red does.
pub fn balance_graph(shares: &[f32], area: Rect, buffer: &mut Buffer, theme: Theme) {
    let (glyphs, halves) = (theme.glyphs(), i32::from(area.height));
    for cell in area.positions() {
        let second = usize::from(cell.x - area.x) * shares.len().max(area.width.into()) / usize::from(area.width);
        // A lead of three to one fills the graph.
        let lead =
            shares.get(second).map(|share| (((share - 0.5) * 4.0).clamp(-1.0, 1.0) * halves as f32).round() as i32);
        let upper = halves - 2 * i32::from(cell.y - area.y);
        let is_filled = |level: i32| lead.is_some_and(|lead| if level > 0 { lead >= level } else { lead < level });
        let (glyph, ink) = match (usize::from(is_filled(upper)) + 2 * usize::from(is_filled(upper - 1)), lead) {
            (0, _) if (1..=2).contains(&upper) => (if upper == 1 { glyphs.strokes[0] } else { '_' }, Ink::Border),
            (filled, _) => (glyphs.halves[filled], Ink::Team(if lead > Some(0) { Side::Blue } else { Side::Red })),
        };
        buffer[cell].set_char(glyph).set_style(theme.style(ink));
    }
}

fn entry_ink(entry: &Entry) -> Ink {
    match (entry.topic, entry.side) {
        (Topic::Blunder, _) => Ink::Warning,
        (_, Some(side)) => Ink::Team(side),
        (_, None) => Ink::Key,
    }
}

/// The timeline on one row: its key moments, and where `now` is in the `span` of ticks.
pub fn scrubber(moments: &[Entry], (now, span): (Tick, (Tick, Tick)), area: Rect, buffer: &mut Buffer, theme: Theme) {
    let (glyphs, (first, last)) = (theme.glyphs(), span);
    let column = |tick: Tick| {
        let along = u64::from(tick.max(first).min(last) - first) * u64::from(area.width.saturating_sub(1));
        area.positions().nth((along / u64::from((last - first).max(1))) as usize)
    };
    for cell in area.positions() {
        let ink = if Some(cell.x) <= column(now).map(|head| head.x) { Ink::Faint } else { Ink::Border };
        buffer[cell].set_char(glyphs.strokes[0]).set_style(theme.style(ink));
    }
    let sign = |entry: &Entry| match entry.topic {
        Topic::Casualty => glyphs.dead,
        Topic::Punishment => '!',
        Topic::Turn => glyphs.waypoint,
        _ => glyphs.goal,
    };
    let marks = moments.iter().map(|entry| (entry.tick, sign(entry), entry_ink(entry)));
    for (tick, glyph, ink) in marks.chain([(now, glyphs.halves[3], Ink::Title)]) {
        column(tick).into_iter().for_each(|cell| _ = buffer[cell].set_char(glyph).set_style(theme.style(ink)));
    }
}

/// The last things that were worth saying by a tick, oldest first. A side's view is told only of that side's mind.
/// Of armies, only what their masters do is told.
pub fn commentary(recording: &Recording, now: Tick, view: View) -> Vec<Entry> {
    let (story, is_of_armies) = (recording.story(), is_army(recording.level().setup.soldiers.len()));
    let past = &story.entries()[..story.entries().partition_point(|entry| entry.tick <= now)];
    let is_told = |entry: &&Entry| match entry.topic {
        Topic::Sighting => false,
        Topic::Casualty | Topic::Tactic | Topic::Act | Topic::Blunder | Topic::Punishment if is_of_armies => false,
        Topic::Mission | Topic::Casualty => true,
        _ => view == View::Whole || entry.side.map(View::Side) == Some(view),
    };
    let mut said: Vec<Entry> = past.iter().rev().filter(is_told).take(MOST_SAID).cloned().collect();
    said.reverse();
    said
}

/// An entry on one line, with its reason if it is a decision.
pub fn remark(entry: &Entry, theme: Theme) -> Line<'static> {
    let is_reasoned = !matches!(entry.topic, Topic::Mission | Topic::Casualty | Topic::Turn) && !entry.why.is_empty();
    // A blunder's reason goes on to the condition and the opening, which there is no room for.
    let why =
        if entry.topic == Topic::Blunder { entry.why.split([':', '.']).next().unwrap_or_default() } else { &entry.why };
    Line::from(vec![
        theme.span(format!(" {} ", words::clock(entry.tick)), Ink::Faint),
        theme.span(plain(&entry.text), entry_ink(entry)),
        theme.span(if is_reasoned { format!(", because {}", plain(why)) } else { String::new() }, Ink::Text),
    ])
}
