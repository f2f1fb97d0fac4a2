//! What happened in a battle, and why. Each entry leads into the replay.

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;
use strum::IntoEnumIterator;

use super::Watch;
use super::dials::left_right;
use super::watch::RUN_UP;
use crate::battle::story::{Band, Entry, Record, Story, Topic};
use crate::content::plain;
use crate::grid::{Direction, Tile};
use crate::saves::Save;
use crate::sim::{Side, Tick};
use crate::tui::control::cycle;
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Screen, Shown};
use crate::tui::session::adaptive::ADAPTED;
use crate::tui::spectate::{balance_graph, remark, scrubber};
use crate::tui::theme::Ink;
use crate::tui::widgets::{Picker, Tabs, bordered, fit, gauge, heading, is_click, print, prose};
use crate::tui::{Theme, words};

#[derive(Clone, Copy, Default, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
enum Page {
    #[default]
    Timeline,
    Soldiers,
    Odds,
    Plan,
    Spotting,
    Blunders,
}

/// A row of a page.
struct Item {
    line: Line<'static>,
    /// All of it, for under the list.
    detail: String,
    /// When it happened, and where.
    moment: (Tick, Option<Tile>),
}

pub struct Debrief {
    save: Save,
    /// The side whose plan, sightings and blunders are shown.
    side: Side,
    /// Whether the screen below shows this battle, and can go to a moment itself.
    is_over_replay: bool,
    page: Page,
    tabs: Tabs,
    picker: Picker,
}

impl Debrief {
    /// For a player it opens on their enemy.
    pub fn new(save: Save, player: Option<Side>, is_over_replay: bool) -> Self {
        let (side, (page, tabs, picker)) = (player.and_then(Side::enemy).unwrap_or(Side::Red), Default::default());
        Self { save, side, is_over_replay, page, tabs, picker }
    }

    fn story(&self) -> &Story {
        self.save.recording.story()
    }

    /// A line over the list, and the list.
    fn items(&self, theme: Theme) -> (String, Vec<Item>) {
        let (story, side) = (self.story(), self.side);
        let of_topics = |topics: &[Topic]| {
            let own = story.entries().iter().filter(|entry| entry.side == Some(side) && topics.contains(&entry.topic));
            own.map(|entry| of_entry(entry, theme)).collect()
        };
        match self.page {
            Page::Timeline => (String::new(), story.timeline().iter().map(|entry| of_entry(entry, theme)).collect()),
            Page::Soldiers => {
                let columns = format!(" {:<25}shots  hits  dealt  took  felled  fate", "");
                (columns, story.records().iter().map(|record| of_record(record, theme)).collect())
            }
            Page::Odds => {
                let items = Side::FIGHTING.into_iter().flat_map(|side| {
                    let bands = story.odds(side).into_iter().enumerate().filter(|(_, band)| band.shots > 0);
                    bands.map(move |(fifth, band)| of_band(side, fifth, band, theme))
                });
                (format!(" {:<15}shots  odds shown       hits got", "odds"), items.collect())
            }
            Page::Plan => {
                let adaptive = self.save.label.notes.get(ADAPTED).filter(|_| side == Side::Red);
                let head = adaptive.map_or(format!(" What {side} set out to do"), |note| format!(" {}", plain(note)));
                (head, of_topics(&[Topic::Plan, Topic::Purchase, Topic::Tactic]))
            }
            Page::Spotting => (format!(" Whom {side} spotted, and how"), of_topics(&[Topic::Sighting])),
            Page::Blunders => {
                let blunders = story.blunders(side);
                let punished = blunders.iter().filter(|(_, punishment)| punishment.is_some()).count();
                let head = format!(" What {side} got wrong: {} in all, {punished} of them punished", blunders.len());
                (
                    head,
                    blunders.into_iter().map(|(blunder, punishment)| of_blunder(blunder, punishment, theme)).collect(),
                )
            }
        }
    }

    fn turn_to(&mut self, page: Page) {
        (self.page, self.picker) = (page, Picker::default());
    }

    fn jump(&self, (tick, tile): (Tick, Option<Tile>), context: &Context) -> Flow {
        let tick = tick.saturating_sub(RUN_UP);
        if self.is_over_replay {
            return Flow::Answer(Action::Seek(tick, tile));
        }
        let mut replay = Watch::of_replay(self.save.clone(), context);
        replay.seek(tick, tile);
        Flow::open(replay)
    }

    fn title(&self) -> String {
        let (label, summary) = (&self.save.label, &self.save.label.summary);
        let verdict = match summary.winner {
            Some(winner) => format!("{winner} won"),
            None if label.is_over => "a draw".to_owned(),
            None => "undecided".to_owned(),
        };
        format!(" Debrief: {}, {verdict} after {} ", plain(&label.title), words::clock(summary.ticks))
    }
}

fn of_entry(entry: &Entry, theme: Theme) -> Item {
    let why = if entry.why.is_empty() { String::new() } else { format!(" {}.", words::capitalised(&entry.why)) };
    let detail = plain(&format!("{}.{why}", entry.text.trim_end_matches(['.', '!'])));
    Item { line: remark(entry, theme), detail, moment: (entry.tick, entry.tile) }
}

fn of_blunder(blunder: &Entry, punishment: Option<&Entry>, theme: Theme) -> Item {
    let mut item = of_entry(blunder, theme);
    let verdict =
        if punishment.is_some() { theme.span("punished ", Ink::Good) } else { theme.span("missed   ", Ink::Faint) };
    item.line.spans.insert(1, verdict);
    item.detail.extend(
        punishment.map(|punishment| format!(" {} at {}.", plain(&punishment.text), words::clock(punishment.tick))),
    );
    item
}

fn of_record(record: &Record, theme: Theme) -> Item {
    let Record { shooting, dealt, taken, felled, revived, .. } = record;
    let fate = record.fell_at.map_or("standing".to_owned(), |tick| format!("fell at {}", words::clock(tick)));
    let line = Line::from(vec![
        theme.span(fit(&format!(" {}", plain(&record.name)), 14, theme), Ink::Team(record.side)),
        theme.span(fit(&format!(" {}", words::spoken(&record.class)), 12, theme), Ink::Faint),
        theme.span(format!("{:>5}{:>6}{dealt:>7}{taken:>6}{felled:>8}  ", shooting.shots, shooting.hits), Ink::Text),
        theme.span(fate, if record.fell_at.is_some() { Ink::Faint } else { Ink::Good }),
    ]);
    let revivals = if *revived > 0 { format!(" Got {revived} back on their feet.") } else { String::new() };
    let detail = format!("{}: {}{revivals}", plain(&record.name), luck(*shooting));
    Item { line, detail, moment: (record.fell_at.unwrap_or(record.first_at), None) }
}

fn of_band(side: Side, fifth: usize, band: Band, theme: Theme) -> Item {
    let range = format!(" {side} {}-{}%", 20 * fifth, 20 * fifth + 20);
    let mut line = Line::from(vec![
        theme.span(fit(&range, 16, theme), Ink::Team(side)),
        theme.span(format!("{:>5}  ", band.shots), Ink::Text),
    ]);
    for (count, ink) in [(band.expected, Ink::Faint), (band.hits as f32, Ink::Team(side))] {
        let percent = (100.0 * count / band.shots as f32).round() as u32;
        line.extend(gauge(percent, 10, ink, theme));
        line.push_span(theme.span(format!("{percent:>4}%  "), Ink::Text));
    }
    let detail = format!(
        "{} A good roll still misses someone who has dodged, ducked or fallen.",
        words::capitalised(&luck(band))
    );
    Item { line, detail, moment: (band.first_at.unwrap_or(0), None) }
}

fn luck(band: Band) -> String {
    match band.shots {
        0 => "no aimed shots.".to_owned(),
        shots => {
            format!("the odds shown came to {:.1} hits in {shots} shots, and {} struck.", band.expected, band.hits)
        }
    }
}

impl Screen for Debrief {
    fn commands(&self, _context: &Context) -> Vec<Command> {
        let mut commands = vec![
            Command::new(Action::Confirm, "watch", "the replay, from just before this", Shown::Bar),
            left_right("page"),
            Command::back("back"),
            Command::up_down("move"),
            Command::paging(Shown::Help),
            Command::family((0..Page::iter().len()).map(Action::Number), "page", "", Shown::Help),
        ];
        if matches!(self.page, Page::Plan | Page::Spotting | Page::Blunders) {
            commands.insert(2, Command::new(Action::Next, "other side", "", Shown::Bar));
        }
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        let (_, items) = self.items(context.settings.theme);
        match action {
            Action::Back => return Flow::Close,
            Action::Confirm => {
                return self.jump(items.get(self.picker.chosen).map_or((0, None), |item| item.moment), context);
            }
            Action::Number(index) => self.turn_to(Page::iter().nth(index).unwrap_or_default()),
            Action::Toward(way @ (Direction::West | Direction::East)) => {
                self.turn_to(
                    cycle(&Vec::from_iter(Page::iter()), Some(self.page), way == Direction::East).unwrap_or_default(),
                );
            }
            Action::Next => (self.side, self.picker) = (self.side.enemy().unwrap_or(self.side), Picker::default()),
            _ => self.picker.act(action, items.len()),
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        match self.tabs.at(Position::new(mouse.column, mouse.row)).filter(|_| is_click(mouse)) {
            Some(index) => self.act(Action::Number(index), context),
            None if self.picker.point(mouse) => self.act(Action::Confirm, context),
            None => Flow::Stay,
        }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let (theme, (columns, items)) = (context.settings.theme, self.items(context.settings.theme));
        let block = bordered(theme).title(theme.span(self.title(), Ink::Title));
        let graph_rows = if self.page == Page::Timeline { (area.height / 5).min(8) } else { 0 };
        let rows = [Length(1), Length(graph_rows), Length(1), Fill(1), Length((area.height / 5).min(4))];
        let [tabs, graph, head, list, foot] = Layout::vertical(rows).areas(block.inner(area));
        block.render(area, buffer);
        self.tabs.draw(Page::iter().map(Into::into), self.page as usize, tabs, buffer, theme);
        let chosen = items.get(self.picker.chosen);
        if self.page == Page::Timeline {
            let [[names, graph], [_, track]] =
                [graph, head].map(|row| Layout::horizontal([Length(6), Fill(1)]).areas(row));
            let (shares, recording) = (self.story().balance(), &self.save.recording);
            let stretched =
                (0..usize::from(graph.width)).filter_map(|x| shares.get(x * shares.len() / usize::from(graph.width)));
            balance_graph(&stretched.copied().collect::<Vec<_>>(), graph, buffer, theme);
            for (side, row) in Side::FIGHTING.into_iter().zip([names.rows().next(), names.rows().next_back()]) {
                print([theme.line(format!(" {side}"), Ink::Team(side))], row.unwrap_or_default(), buffer);
            }
            let now = (chosen.map_or(0, |item| item.moment.0), (0, recording.last_tick()));
            scrubber(&self.story().timeline(), now, track, buffer, theme);
        }
        print([theme.line(columns, Ink::Faint)], head, buffer);
        let detail = chosen.map_or("There is nothing to tell.", |item| &item.detail);
        let rule = heading(
            &chosen.map_or(String::new(), |item| format!(" {}", words::clock(item.moment.0))),
            foot.width,
            theme,
        );
        let detail = prose(detail, foot.width.saturating_sub(2), Ink::Text, theme).into_iter().map(|mut line| {
            line.spans.insert(0, " ".into());
            line
        });
        print([rule].into_iter().chain(detail), foot, buffer);
        self.picker.draw(items.into_iter().map(|item| item.line).collect(), list, buffer, theme);
    }
}
