//! What a spectator's screen shows round the map.

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length, Max};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;

use super::Watch;
use crate::battle::live::View;
use crate::battle::story::Entry;
use crate::content::plain;
use crate::sim::{Side, TICKS_PER_SECOND, Tick};
use crate::tui::control::describe;
use crate::tui::field::{Aside, Camera, Mark, Scene};
use crate::tui::screen::Context;
use crate::tui::spectate::{Chart, Inspector, Stage, Subject, balance_graph, commentary, remark, scrubber};
use crate::tui::theme::{Ink, Wash};
use crate::tui::widgets::print;
use crate::tui::{Theme, is_army, words};

const TALLEST_GRAPH: u16 = 8;

/// What is shown of the story, taken while the recording was at hand.
#[derive(Default)]
pub(super) struct Digest {
    /// The first and the last tick that there are.
    pub span: (Tick, Tick),
    pub moments: Vec<Entry>,
    said: Vec<Entry>,
    shares: Vec<f32>,
}

impl Digest {
    pub fn of(stage: &mut Stage, now: Tick, view: View) -> Self {
        let recording = stage.recording();
        let mut shares = recording.story().balance();
        shares.truncate(now.div_ceil(TICKS_PER_SECOND) as usize + 1);
        Self {
            span: (recording.first_tick(), recording.last_tick()),
            moments: recording.story().timeline(),
            said: commentary(recording, now, view),
            shares,
        }
    }
}

/// Who plays, and under which seed. It comes from a summary, which hashes the whole battle: too much for every tick.
pub(super) struct Billing {
    players: [String; 2],
    seed: u64,
}

impl Billing {
    pub fn of(stage: &mut Stage) -> Self {
        let (summary, human) = stage.summary();
        let mut players = [summary.sides.blue.player, summary.sides.red.player].map(|player| plain(&player));
        human.into_iter().for_each(|side| players[side as usize] = "you".into());
        Self { players, seed: summary.seed }
    }
}

impl Watch {
    fn state(&self, theme: Theme) -> Line<'static> {
        let view = match self.field.frame.view {
            View::Whole => theme.span("whole view", Ink::Text),
            View::Side(side) => theme.span(format!("{side}'s view"), Ink::Team(side)),
        };
        let is_past = self.stage.is_replay() || self.now() < self.digest.span.1;
        let flags =
            [(is_past, " REPLAY ", Ink::Chosen), (self.is_paused && !self.is_at_end(), " PAUSED ", Ink::Banner)];
        let flags = flags.into_iter().filter(|(holds, ..)| *holds);
        [view]
            .into_iter()
            .chain(flags.flat_map(|(_, flag, ink)| [theme.span(" ", Ink::Text), theme.span(flag, ink)]))
            .collect()
    }

    fn scene(&self, chart: Option<&Chart<'_>>, width: u16, theme: Theme) -> Scene {
        let (frame, digest) = (&self.field.frame, &self.digest);
        let players = Side::FIGHTING.map(|side| {
            let standing = || frame.figures.iter().filter(|figure| figure.side == side && figure.is_standing()).count();
            // The roster cannot show how many an army has left.
            let left = if is_army(frame.figures.len()) { format!("{} ", standing()) } else { String::new() };
            (format!("{left}{}", self.billing.players[side as usize]), Ink::Team(side))
        });
        let mut scene = Scene {
            state: self.state(theme),
            panel: (format!("balance, seed {}", self.billing.seed), players.into()),
            prompt: frame.outcome.map(|outcome| (words::ending(outcome), Ink::Banner)),
            strip: 1 + u16::from(chart.is_some()),
            commentary: Some(digest.said.iter().map(|entry| remark(entry, theme)).collect()),
            is_quiet: chart.is_some(),
            ..Scene::default()
        };
        if let Some((inspector, insight)) = self.inspector.as_ref().zip(self.insight.as_ref()) {
            let tile = |member| insight.side(inspector.side).1.friend(member).tile();
            scene.marks = inspector
                .members(insight)
                .into_iter()
                .map(|member| Mark::Highlight(tile(member), Wash::Selected))
                .chain(inspector.marks(theme))
                .collect();
            (scene.aside, scene.is_quiet) = (Aside::Own(Inspector::width(width)), width < 100 || scene.is_quiet);
        } else if let Subject::Soldier(handle) = self.director.subject
            && let Some(figure) = frame.figure(handle)
        {
            let status = figure.duty.as_ref().map(|duty| (words::spoken(&duty.status), Ink::Text));
            scene.panel =
                ("following".into(), [describe(figure, frame, &self.field.level)].into_iter().chain(status).collect());
            (scene.selected, scene.marks) = (vec![handle], vec![Mark::Highlight(figure.tile, Wash::Selected)]);
        }
        if let Some(chart) = chart {
            scene.panel = (chart.title(), chart.notes());
        }
        scene
    }

    pub(super) fn draw_scene(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let (theme, side, now) = (context.settings.theme, self.shown_side(), self.now());
        let chart =
            self.overlay.zip(self.insight.as_ref()).map(|(overlay, insight)| Chart { overlay, side, insight, theme });
        let scene = self.scene(chart.as_ref(), area.width, theme);
        let marks = |camera: &Camera| chart.as_ref().map_or(Vec::new(), |chart| chart.marks(camera));
        let places = self.field.draw(&scene, &marks, area, buffer, context);
        match self.inspector.as_mut().zip(self.insight.as_ref()) {
            Some((inspector, insight)) => inspector.draw(insight, &self.breakpoints, places.aside, buffer, theme),
            None if chart.is_none() => {
                let [graph, _] = Layout::vertical([Max(TALLEST_GRAPH), Fill(1)]).areas(places.aside);
                balance_graph(&self.digest.shares, graph, buffer, theme);
            }
            None => {}
        }
        let [legend, timeline] = Layout::vertical([Fill(1), Length(1)]).areas(places.strip);
        print(chart.map(|chart| chart.legend()), legend, buffer);
        let [_, track, end] = Layout::horizontal([Length(1), Fill(1), Length(7)]).areas(timeline);
        scrubber(&self.digest.moments, (now, self.digest.span), track, buffer, theme);
        print([theme.line(format!("{} ", words::clock(self.digest.span.1)), Ink::Faint).right_aligned()], end, buffer);
        self.scrubber = track;
    }
}
