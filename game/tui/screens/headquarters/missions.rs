//! A campaign's missions or a tutorial's lessons, and how far the player has come in them.

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Padding, Widget};

use super::muster::Muster;
use super::sortie::Sortie;
use super::{Sketch, boxed, go, honours, lesson, page};
use crate::content::{Diagnostics, Kind};
use crate::levels::campaign::{Campaign, Chapter, outlines};
use crate::saves::progress::{Medal, Tour};
use crate::tui::control::cycle;
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Screen, Shown};
use crate::tui::screens::dials::{left_right, turn};
use crate::tui::screens::{Reader, files};
use crate::tui::theme::Ink;
use crate::tui::widgets::{Picker, bordered, fit, heading, print, prose};
use crate::tui::{Theme, words};

pub struct Missions {
    campaign: Campaign,
    /// The names of all the campaigns of its kind, and the index of the one last turned to.
    shelf: (Vec<String>, usize),
    tour: Tour,
    picker: Picker,
    /// The chosen mission, with its index.
    sketch: Option<(usize, Result<Sketch, Diagnostics>)>,
    /// What the player has yet to be told.
    news: Option<Reader>,
}

impl Missions {
    pub fn new(name: &str, context: &Context) -> Result<Self, Diagnostics> {
        let (campaign, tour) = (Campaign::named(name, &context.library)?, context.store.progress()?.tour(name));
        // One that cannot be read is offered too, so that turning to it shows why.
        let (outlines, mut names) = (outlines(&context.library), context.library.names(Kind::Campaign));
        names.retain(|name| campaign.is_tutorial == outlines.iter().any(|own| own.name == *name && own.is_tutorial));
        let (at, mut picker) = (names.iter().position(|own| own == name).unwrap_or(0), Picker::default());
        picker.chosen = tour.next(&campaign).unwrap_or(0);
        Ok(Self { campaign, shelf: (names, at), tour, picker, sketch: None, news: None })
    }

    /// As the player finds it on coming back from a mission.
    pub fn back_from(mut self, level: &str, is_won: bool) -> Self {
        let Some(index) = self.campaign.position(level) else { return self };
        let (mission, is_latest) = (&self.campaign.missions[index], self.tour.next(&self.campaign) == Some(index + 1));
        if !(is_won && is_latest) {
            self.picker.chosen = index;
        }
        let mut paragraphs = vec![(mission.after.clone(), Ink::Text)];
        if is_latest {
            let joiners = self.campaign.soldiers.iter().filter(|soldier| soldier.joins == index + 1);
            paragraphs.extend(
                joiners.map(|own| (format!("{} joins, as {}.", own.name, words::spoken(&own.class)), Ink::Good)),
            );
            let hurt = self.tour.soldiers.iter().filter(|(_, service)| service.health() < 100);
            paragraphs.extend(
                hurt.map(|(name, own)| (format!("{name} is wounded, and at {}% health.", own.health()), Ink::Warning)),
            );
        }
        if paragraphs.len() > 1 {
            paragraphs[0].0.push('\n');
        }
        let is_told = is_won && paragraphs.iter().any(|(text, _)| !text.is_empty());
        self.news = is_told.then(|| Reader::of_news(&format!("After {}", mission.level.title), paragraphs));
        self
    }

    fn is_won(&self, mission: &Chapter) -> bool {
        self.tour.won.contains(&mission.level.file.name)
    }

    fn is_open(&self, index: usize) -> bool {
        self.campaign.is_tutorial || self.tour.next(&self.campaign).is_none_or(|next| index <= next)
    }

    fn medals(&self, mission: &Chapter) -> std::collections::BTreeSet<Medal> {
        self.tour.honours.get(&mission.level.file.name).map(|own| own.medals.clone()).unwrap_or_default()
    }

    fn begin(&self, context: &Context) -> Flow {
        match self.picker.chosen {
            index if self.campaign.is_tutorial => go(lesson(&self.campaign, index, context), Flow::Begin),
            index if self.is_open(index) => {
                go(Muster::new(Sortie::of_mission(&self.campaign, index, &self.tour), context).map(boxed), Flow::Open)
            }
            _ => Flow::Stay,
        }
    }

    fn row(&self, index: usize, theme: Theme) -> Line<'static> {
        let (mission, glyphs, is_open) = (&self.campaign.missions[index], theme.glyphs(), self.is_open(index));
        let is_next = self.tour.next(&self.campaign) == Some(index);
        let mut line = Line::from(vec![
            theme.span(if is_next { glyphs.pointer } else { ' ' }.to_string(), Ink::Key),
            theme.span(format!("{:>2} ", index + 1), if is_open { Ink::Key } else { Ink::Border }),
            theme.span(fit(&mission.level.title, 19, theme), if is_open { Ink::Title } else { Ink::Border }),
            " ".into(),
        ]);
        match self.campaign.is_tutorial {
            true => line.extend(self.is_won(mission).then(|| theme.span(glyphs.standings[1].to_string(), Ink::Good))),
            false => line.extend(honours::medal_signs(&mission.level, &self.medals(mission), theme)),
        }
        line
    }

    /// What goes under the list: the story, until it has begun, and then the soldiers.
    fn footnote(&self, width: u16, theme: Theme) -> Vec<Line<'static>> {
        let (campaign, reached) = (&self.campaign, self.tour.next(&self.campaign).unwrap_or(usize::MAX));
        if reached == 0 || campaign.soldiers.is_empty() {
            return prose(&format!("\n{}", campaign.description), width, Ink::Faint, theme);
        }
        let soldiers = campaign.soldiers.iter().filter(|soldier| soldier.joins <= reached).map(|soldier| {
            let (service, rules) =
                (self.tour.soldiers.get(&soldier.name).copied().unwrap_or_default(), &campaign.missions[0].level.rules);
            let mut line = Line::from(honours::soldier(&soldier.name, &soldier.class, service.health(), rules, theme));
            line.extend((service.felled > 0).then(|| theme.span(format!(" {} felled", service.felled), Ink::Faint)));
            line
        });
        [heading("The squad", width, theme)].into_iter().chain(soldiers).collect()
    }

    fn draw_list(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let (missions, [before, after]) = (&self.campaign.missions, theme.glyphs().spinner);
        let title = &self.campaign.title;
        let title = if self.shelf.0.len() > 1 { format!(" {before} {title} {after} ") } else { format!(" {title} ") };
        let mut block = bordered(theme).title(theme.span(title, Ink::Title));
        if !self.campaign.is_tutorial {
            let held: usize = missions.iter().map(|mission| self.medals(mission).len()).sum();
            let all: usize = missions.iter().map(|mission| Medal::on_offer(&mission.level).count()).sum();
            block = block.title_bottom(theme.line(format!(" {held} of {all} medals "), Ink::Faint).right_aligned());
        }
        let [list, foot] = Layout::vertical([Length(missions.len() as u16), Fill(1)]).areas(block.inner(area));
        block.render(area, buffer);
        let foot = foot.inner(Margin::new(1, u16::from(area.height > 30)));
        print(self.footnote(foot.width, theme), foot, buffer);
        let rows = (0..missions.len()).map(|index| self.row(index, theme)).collect();
        self.picker.draw(rows, list, buffer, theme);
    }

    fn draw_chosen(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let (theme, index) = (context.settings.theme, self.picker.chosen);
        let (mission, is_open) = (&self.campaign.missions[index], self.is_open(index));
        let mut block = bordered(theme).title(theme.span(format!(" {} ", mission.level.title), Ink::Title));
        if !self.campaign.is_tutorial {
            block =
                block.title(theme.line(format!(" {} ", mission.level.setup.mission.mode), Ink::Faint).right_aligned());
        }
        let block = block.padding(Padding::horizontal(1));
        let inside = block.inner(area);
        block.render(area, buffer);
        if !is_open {
            let note = theme.line("Win the missions before this one.", Ink::Faint).centered();
            return print([note], inside.centered_vertically(Length(1)), buffer);
        }
        let mut lines = prose(&mission.about, inside.width, Ink::Text, theme);
        if !self.campaign.is_tutorial {
            lines.push(honours::medal_line(&mission.level, &self.medals(mission), theme));
            let best = self.tour.honours.get(&mission.level.file.name).and_then(|honours| honours.best);
            let best = best.map(|best| format!("Best: {} against {}.", words::clock(best.ticks), best.skill));
            lines.extend(best.map(|best| theme.line(best, Ink::Faint)));
        }
        let [map, text] = Layout::vertical([Fill(1), Length(lines.len().min(1000) as u16)]).areas(inside);
        print(lines.into_iter().map(Line::centered), text, buffer);
        self.sketch.take_if(|(drawn, _)| *drawn != index);
        match self.sketch.get_or_insert_with(|| (index, Sketch::of(&mission.level.file, None, context))) {
            (_, Ok(sketch)) => sketch.draw(map, buffer, theme),
            (_, Err(faults)) => print(
                faults.errors().flat_map(|fault| prose(&fault.summary(), map.width, Ink::Danger, theme)),
                map,
                buffer,
            ),
        }
    }
}

impl Screen for Missions {
    fn commands(&self, _context: &Context) -> Vec<Command> {
        let mut commands = Vec::new();
        let label = if self.campaign.is_tutorial { "begin" } else { "briefing" };
        commands.extend(self.is_open(self.picker.chosen).then(|| Command::new(Action::Confirm, label, "", Shown::Bar)));
        commands.push(Command::up_down("choose"));
        commands.extend((self.shelf.0.len() > 1).then(|| left_right("campaign")));
        commands.extend([
            Command::back("back"),
            Command::family([Action::Next, Action::Previous], "choose", "", Shown::Help),
        ]);
        commands.push(Command::family(
            (0..self.campaign.missions.len().min(9)).map(Action::Number),
            "choose",
            "",
            Shown::Help,
        ));
        if !self.campaign.is_tutorial && !self.tour.won.is_empty() {
            commands.push(Command::new(Action::Delete, "begin again", "after asking; medals are kept", Shown::Menu));
        }
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        match (action, turn(action)) {
            (Action::Confirm, _) => return self.begin(context),
            (Action::Back, _) => return Flow::Close,
            (Action::Number(index), _) => self.picker.chosen = index,
            (Action::Delete, _) => {
                let text =
                    "the story goes back to its first mission, with fresh soldiers. Medals and best results are kept";
                return Flow::open(
                    files::asking("Begin again?", &text, "begin again", Action::Yes, context).starting_at(1),
                );
            }
            (Action::Yes, _) => {
                let name = &self.campaign.name;
                let begun = context.store.change_progress(|progress| progress.tour_mut(name).begin_again());
                return go(begun.map_err(Into::into).and_then(|_| Self::new(name, context)).map(boxed), Flow::Replace);
            }
            (_, Some(forwards)) => {
                let (names, at) = &mut self.shelf;
                *at = cycle(&Vec::from_iter(0..names.len()), Some(*at), forwards).unwrap_or(0);
                return go(Self::new(&names[*at], context).map(boxed), Flow::Replace);
            }
            (_, None) => self.picker.act(action, self.campaign.missions.len()),
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        if self.picker.point(mouse) { self.begin(context) } else { Flow::Stay }
    }

    fn update(&mut self, _context: &mut Context) -> Flow {
        self.news.take().map_or(Flow::Stay, Flow::open)
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let [left, right] =
            Layout::horizontal([Length(if area.width < 110 { 31 } else { 36 }), Fill(1)]).areas(page(area));
        self.draw_list(left, buffer, context.settings.theme);
        self.draw_chosen(right, buffer, context);
    }
}
