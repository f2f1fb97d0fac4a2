//! Choosing a map, the squads and the players, to play or to watch.

mod lineup;
mod terms;

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::widgets::Widget;
use strum::IntoEnumIterator;

use self::lineup::Lineup;
use self::terms::{Loaded, Map, SIZES, Terms, offered_maps, offered_profiles};
use super::dials::{Seed, dial, left_right, turn};
use super::{Briefing, Reader, Watch};
use crate::ai::{Doctrine, Skill};
use crate::content::{Diagnostics, plain};
use crate::grid::Direction;
use crate::levels::Level;
use crate::sim::{Mode, Side};
use crate::tui::control::cycle;
use crate::tui::field::draw_still;
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Screen, Shown};
use crate::tui::theme::Ink;
use crate::tui::widgets::{Picker, bordered, print, prose};
use crate::tui::{Clock, Theme, words};

const ROWS_WIDTH: u16 = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Play,
    Watch,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Map,
    Mode,
    Size,
    Squad(Side),
    Profile(Side),
    Skill(Side),
    Clock,
    Seed,
}

pub struct Setup {
    terms: Terms,
    maps: Vec<Map>,
    profiles: Vec<String>,
    picker: Picker,
    /// The squad that is being chosen, in place of the other rows.
    lineup: Option<Lineup>,
    loaded: Result<Loaded, Diagnostics>,
}

impl Setup {
    pub fn new(role: Role, context: &Context) -> Self {
        let (maps, profiles) = (offered_maps(&context.library), offered_profiles(&context.library));
        let terms = Terms::new(role, maps[0].clone());
        Self { loaded: terms.load(&context.library), terms, maps, profiles, picker: Picker::default(), lineup: None }
    }

    fn rows(&self) -> Vec<Row> {
        use Side::{Blue, Red};
        let rest: &[Row] = match self.terms.role {
            Role::Play => {
                &[Row::Profile(Red), Row::Skill(Red), Row::Squad(Red), Row::Squad(Blue), Row::Clock, Row::Seed]
            }
            Role::Watch => &[Row::Profile(Blue), Row::Skill(Blue), Row::Profile(Red), Row::Skill(Red), Row::Seed],
        };
        [&[Row::Map, Row::Mode, Row::Size], rest].concat()
    }

    fn row(&self) -> Row {
        self.rows()[self.picker.chosen]
    }

    fn level(&self) -> Option<&Level> {
        self.loaded.as_ref().ok().map(|loaded| &*loaded.scenario.level)
    }

    fn doctrine(&self, side: Side) -> Option<&Doctrine> {
        self.loaded.as_ref().ok().map(|loaded| &*loaded.scenario.doctrines[side])
    }

    /// A side's soldiers, unless they all come in waves.
    fn squad(&self, side: Side) -> Option<Lineup> {
        self.level().map(|level| Lineup::of(side, level)).filter(|lineup| !lineup.classes.is_empty())
    }

    fn profile(&self, side: Side) -> Option<String> {
        self.terms.profiles[side as usize].clone().or_else(|| Some(self.doctrine(side)?.name.clone()))
    }

    fn skill(&self, side: Side) -> Skill {
        self.terms.skills[side as usize].or_else(|| Some(self.doctrine(side)?.skill)).unwrap_or_default()
    }

    fn change(&mut self, action: Action, forwards: bool) {
        let Map { name, mode } = self.terms.map.clone();
        match self.row() {
            Row::Map => {
                let next = cycle(&Vec::from_iter(&self.maps), Some(&self.terms.map), forwards).cloned();
                self.terms.map = next.unwrap_or(Map { name, mode });
            }
            Row::Mode => {
                let mode = cycle(&Vec::from_iter(Mode::iter()), Some(mode), forwards).unwrap_or(mode);
                let alike = self.maps.iter().find(|map| map.mode == mode && map.name.is_some() == name.is_some());
                self.terms.map = alike.cloned().unwrap_or(Map { name: None, mode });
            }
            Row::Size if name.is_some() => self.terms.map.name = None,
            Row::Size => {
                self.terms.size = cycle(&Vec::from_iter(0..SIZES.len()), Some(self.terms.size), forwards).unwrap_or(0)
            }
            Row::Squad(side) => {
                let changed = self.squad(side).and_then(|mut lineup| lineup.act(action).then_some(lineup.classes));
                changed.into_iter().for_each(|classes| self.terms.squads[side as usize] = Some(classes));
            }
            Row::Profile(side) => {
                let next = cycle(&Vec::from_iter(&self.profiles), self.profile(side).as_ref(), forwards).cloned();
                self.terms.profiles[side as usize] = next;
            }
            Row::Skill(side) => {
                let adaptive = (self.terms.role == Role::Play).then_some(Skill::ADAPTIVE);
                let skills: Vec<Skill> = Skill::NAMED.map(|(_, skill)| skill).into_iter().chain(adaptive).collect();
                self.terms.skills[side as usize] = cycle(&skills, Some(self.skill(side)), forwards);
            }
            Row::Clock => self.terms.clock = self.terms.clock.other(),
            Row::Seed => self.terms.seed.act(action),
        }
        // A squad stays from one map to the next, but the enemy belongs to its map.
        if matches!(self.row(), Row::Map | Row::Mode) {
            self.terms.squads[Side::Red as usize] = None;
        }
    }

    /// A row's label and value, and what to say of it.
    fn describe(&self, row: Row) -> (String, String, String) {
        let (Terms { role, map, .. }, level) = (&self.terms, self.level());
        let goal = level.map_or(String::new(), words::goal);
        let (label, value, about) = match row {
            Row::Map => match &map.name {
                Some(name) => ("Map", level.map_or(name.clone(), |level| level.title.clone()), goal),
                None => ("Map", format!("new {}", map.mode), format!("{goal}\n\nEach seed draws another map.")),
            },
            Row::Mode => ("Mode", map.mode.to_string(), goal),
            Row::Size if map.name.is_some() => ("Size", "as drawn".into(), "Change it for a new map.".into()),
            Row::Size => ("Size", SIZES[self.terms.size].0.into(), "A small map fits the smallest screen.".into()),
            Row::Squad(side) => {
                let (label, squad) = (if side == Side::Blue { "You" } else { "  squad" }, self.squad(side));
                let about = "Left and Right change how many. Enter chooses each one.";
                squad.map_or((label, "in waves".into(), String::new()), |own| (label, own.summary(), about.into()))
            }
            Row::Profile(side) => {
                let label = if *role == Role::Play { "Enemy" } else { ["Blue", "Red"][side as usize] };
                let about = self.doctrine(side).map(|doctrine| plain(&doctrine.description));
                (label, self.profile(side).unwrap_or_default(), about.unwrap_or_default())
            }
            Row::Skill(side) => {
                let about = match self.skill(side).began_at() {
                    Some(_) => {
                        "Moves towards an even fight from one battle to the next. Within one, it only ever eases off."
                    }
                    None => "How well they play. No skill changes a rule, or sees through the fog.",
                };
                ("  skill", self.skill(side).to_string(), about.into())
            }
            Row::Clock => match self.terms.clock {
                Clock::Turns => ("Clock", "turns".into(), "Give orders, then watch up to 3 s play out.".into()),
                Clock::Realtime => ("Clock", "real time".into(), "Time runs until you pause it.".into()),
            },
            Row::Seed => (
                "Seed",
                self.terms.seed.value.to_string(),
                "Decides the dice, and a new map. Type digits to set it.".into(),
            ),
        };
        (label.into(), value, about)
    }

    fn begin(&self, context: &Context) -> Flow {
        let Terms { role, clock, seed, .. } = &self.terms;
        let opened = self.loaded.as_ref().map_err(Clone::clone).and_then(|Loaded { recipe, .. }| match role {
            Role::Play => Briefing::new(recipe.clone(), *clock, seed.value, context).map(Flow::open),
            Role::Watch => Watch::new(recipe.clone(), seed.value, context).map(Flow::open),
        });
        opened.unwrap_or_else(|faults| Flow::open(Reader::of_faults(&faults)))
    }

    /// Returns whether the squad has changed.
    fn act_on_lineup(&mut self, mut lineup: Lineup, action: Action) -> bool {
        let (squad, is_changed) = (&mut self.terms.squads[lineup.side as usize], lineup.act(action));
        match action {
            Action::Delete => return squad.take().is_some(),
            Action::Confirm | Action::Back => return false,
            _ if is_changed => *squad = Some(lineup.classes.clone()),
            _ => {}
        }
        self.lineup = Some(lineup);
        is_changed
    }

    /// Returns the room that is left under them.
    fn draw_rows(&mut self, area: Rect, buffer: &mut Buffer, theme: Theme) -> Rect {
        let line = |row| {
            let (label, value, _) = self.describe(row);
            dial((&label, &value), (8, 16), theme)
        };
        let (title, lines, about) = match &self.lineup {
            Some(own) => ([" Your squad ", " Their squad "][own.side as usize], own.rows(theme), own.about()),
            None => {
                let title = if self.terms.role == Role::Play { " Skirmish " } else { " Watch " };
                (title, self.rows().into_iter().map(line).collect(), self.describe(self.row()).2)
            }
        };
        let block = bordered(theme).title(theme.span(title, Ink::Title));
        let rows = [Length(0), Length(lines.len() as u16), Fill(1)];
        let [_, list, foot] = Layout::vertical(rows).spacing(1).areas(block.inner(area));
        block.render(area, buffer);
        self.lineup.as_mut().map_or(&mut self.picker, |lineup| &mut lineup.picker).draw(lines, list, buffer, theme);
        let foot = foot.inner(Margin::new(1, 0));
        let about = prose(&about, foot.width, Ink::Faint, theme);
        let [_, spare] = Layout::vertical([Length(about.len().min(1000) as u16), Fill(1)]).areas(foot);
        print(about, foot, buffer);
        spare
    }

    fn draw_preview(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        let block = bordered(theme);
        let inside = block.inner(area);
        match &self.loaded {
            Ok(Loaded { scenario, frame, .. }) => {
                let (size, time) = (frame.map.size(), words::clock(frame.mission.time_limit));
                let facts = theme.line(format!(" {}x{}, {time} ", size.width, size.height), Ink::Faint).right_aligned();
                block
                    .title(theme.span(format!(" {} ", scenario.level.title), Ink::Title))
                    .title(facts)
                    .render(area, buffer);
                draw_still(frame, &scenario.level, inside, buffer, theme);
            }
            Err(faults) => {
                block.title(theme.span(" This does not load ", Ink::Danger)).render(area, buffer);
                let lines = faults.errors().flat_map(|fault| prose(&fault.summary(), inside.width, Ink::Text, theme));
                print(lines, inside, buffer);
            }
        }
    }
}

impl Screen for Setup {
    fn commands(&self, _context: &Context) -> Vec<Command> {
        if self.lineup.is_some() {
            return Lineup::commands();
        }
        let mut commands = vec![
            Command::new(
                Action::Confirm,
                if let Row::Squad(_) = self.row() { "pick" } else { "start" },
                "",
                Shown::Bar,
            ),
            Command::up_down("choose"),
            left_right("change"),
            Command::back("back"),
            Command::new(Action::Reseed, "new seed", "", Shown::Bar),
            Command::family([Action::Next, Action::Previous], "choose", "", Shown::Help),
        ];
        commands.extend(Seed::typing().into_iter().filter(|_| self.row() == Row::Seed));
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        let mut is_changed = true;
        match (self.lineup.take(), action, turn(action)) {
            (Some(lineup), ..) => is_changed = self.act_on_lineup(lineup, action),
            (_, Action::Confirm, _) if let Row::Squad(side) = self.row() => {
                // A squad that the map has no room for goes back to being the map's own.
                self.terms.squads[side as usize].take_if(|_| self.loaded.is_err());
                self.lineup = self.squad(side);
            }
            (_, Action::Confirm, _) => return self.begin(context),
            (_, Action::Back, _) => return Flow::Close,
            (_, _, Some(forwards)) => self.change(action, forwards),
            (_, Action::Reseed | Action::Erase | Action::Number(_), _) => self.terms.seed.act(action),
            _ => {
                self.terms.seed.act(action);
                self.picker.act(action, self.rows().len());
                is_changed = false;
            }
        }
        if is_changed {
            self.loaded = self.terms.load(&context.library);
        }
        Flow::Stay
    }

    fn point(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        match self.lineup.as_mut().map_or(&mut self.picker, |lineup| &mut lineup.picker).point(mouse) {
            true if self.lineup.is_none() && matches!(self.row(), Row::Squad(_)) => self.act(Action::Confirm, context),
            true => self.act(Action::Toward(Direction::East), context),
            false => Flow::Stay,
        }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = context.settings.theme;
        let command =
            self.loaded.as_ref().map_or(String::new(), |loaded| format!("To share: {}", self.terms.command(loaded)));
        // In one line it is easier to copy, but on a small screen the map needs every row.
        let is_roomy = area.height > 26;
        let command =
            prose(&command, if is_roomy { area.width } else { ROWS_WIDTH - 2 }.saturating_sub(2), Ink::Faint, theme);
        let height = command.len().min(9) as u16;
        let [top, foot] = Layout::vertical([Fill(1), Length(if is_roomy { height } else { 0 })]).areas(area);
        let [left, right] = Layout::horizontal([Length(ROWS_WIDTH), Fill(1)]).areas(top);
        let spare = self.draw_rows(left, buffer, theme);
        self.draw_preview(right, buffer, theme);
        let [_, under] = Layout::vertical([Fill(1), Length(height)]).areas(spare);
        print(command, if is_roomy { foot.inner(Margin::new(1, 0)) } else { under }, buffer);
    }
}
