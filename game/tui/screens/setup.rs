//! Choosing a map and the players, to play or to watch.

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;
use strum::IntoEnumIterator;

use super::{Briefing, Reader, Watch};
use crate::ai::{Doctrine, Player, Skill};
use crate::battle::bots::Entrant;
use crate::battle::live::{Frame, Recipe, View};
use crate::battle::{Battle, Scenario};
use crate::content::{Diagnostics, Kind, Library};
use crate::grid::Direction;
use crate::levels::generate;
use crate::sim::rules::Rules;
use crate::sim::{Mode, Side};
use crate::tui::control::cycle;
use crate::tui::field::{draw_still, fresh_seed};
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Context, Flow, Screen, Shown};
use crate::tui::theme::Ink;
use crate::tui::widgets::{Picker, bordered, fit, print, prose};
use crate::tui::{Clock, words};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Play,
    Watch,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Map,
    Profile(Side),
    Skill(Side),
    Clock,
    Seed,
}

enum Map {
    Installed(String),
    Generated(Mode),
}

pub struct Setup {
    role: Role,
    maps: Vec<Map>,
    map: usize,
    profiles: Vec<String>,
    /// For blue and red: an index into `profiles`, or none for the level's own choice.
    profile: [Option<usize>; 2],
    skill: [Option<Skill>; 2],
    clock: Clock,
    seed: u64,
    /// Whether the next digit continues the seed, rather than beginning another.
    is_typing: bool,
    picker: Picker,
    loaded: Result<(Recipe, Scenario, Frame), Diagnostics>,
}

impl Setup {
    pub fn new(role: Role, context: &Context) -> Self {
        let library = &context.library;
        let installed = library.names(Kind::Level).into_iter().map(Map::Installed);
        let mut setup = Self {
            role,
            maps: installed.chain(Mode::iter().map(Map::Generated)).collect(),
            map: 0,
            profiles: offered_profiles(library),
            profile: [None; 2],
            skill: [None; 2],
            clock: Clock::default(),
            seed: fresh_seed(),
            is_typing: false,
            picker: Picker::default(),
            loaded: Err(Diagnostics::default()),
        };
        setup.loaded = setup.load(library);
        setup
    }

    fn rows(&self) -> &'static [Row] {
        use Side::{Blue, Red};
        match self.role {
            Role::Play => &[Row::Map, Row::Profile(Red), Row::Skill(Red), Row::Clock, Row::Seed],
            Role::Watch => {
                &[Row::Map, Row::Profile(Blue), Row::Skill(Blue), Row::Profile(Red), Row::Skill(Red), Row::Seed]
            }
        }
    }

    fn row(&self) -> Row {
        self.rows()[self.picker.chosen]
    }

    fn load(&self, library: &Library) -> Result<(Recipe, Scenario, Frame), Diagnostics> {
        let level = match &self.maps[self.map] {
            Map::Installed(name) => library.named(Kind::Level, name, None),
            Map::Generated(mode) => generate::Recipe { mode: *mode, seed: self.seed, ..Default::default() }.file(),
        }?;
        let own = crate::levels::Level::load(&level, library)?.players;
        let mut players = Side::FIGHTING.map(|side| {
            let (profile, skill) = (self.profile[side as usize], self.skill[side as usize]);
            let usual = own[side].as_ref().map_or_else(Player::default, |(player, _)| player.clone());
            (profile.is_some() || skill.is_some()).then(|| Player {
                profile: profile.map_or(usual.profile, |index| self.profiles[index].clone()),
                skill: skill.or(usual.skill),
            })
        });
        // A player's preview gives away no more than the briefing would.
        let mut view = View::Whole;
        if self.role == Role::Play {
            (players[0], view) = (Some(Player::human()), View::Side(Side::Blue));
        }
        let recipe = Recipe { level, players: players.map(|player| player.map(Entrant::Ai)), library: library.clone() };
        let scenario = recipe.load()?;
        let frame = Frame::of(&Battle::new(scenario.clone(), self.seed), view);
        Ok((recipe, scenario, frame))
    }

    fn doctrine(&self, side: Side) -> Option<&Doctrine> {
        self.loaded.as_ref().ok().map(|(_, scenario, _)| &*scenario.doctrines[side])
    }

    fn change(&mut self, forwards: bool) {
        let turn = |count: usize, at: Option<usize>| cycle(&Vec::from_iter(0..count), at, forwards);
        match self.row() {
            Row::Map => self.map = turn(self.maps.len(), Some(self.map)).unwrap_or(0),
            Row::Profile(side) => {
                let shown = self
                    .doctrine(side)
                    .and_then(|doctrine| self.profiles.iter().position(|name| *name == doctrine.name));
                self.profile[side as usize] = turn(self.profiles.len(), self.profile[side as usize].or(shown));
            }
            Row::Skill(side) => {
                let shown = self.skill[side as usize].or(self.doctrine(side).map(|doctrine| doctrine.skill));
                let adaptive = (self.role == Role::Play).then_some(Skill::ADAPTIVE);
                let skills: Vec<Skill> = Skill::NAMED.map(|(_, skill)| skill).into_iter().chain(adaptive).collect();
                self.skill[side as usize] = cycle(&skills, shown, forwards);
            }
            Row::Clock => self.clock = self.clock.other(),
            Row::Seed => self.seed = if forwards { self.seed.saturating_add(1) } else { self.seed.saturating_sub(1) },
        }
    }

    /// A row's label and value, and what to say of it.
    fn describe(&self, row: Row) -> (String, String, String) {
        let level = self.loaded.as_ref().ok().map(|(_, scenario, _)| &scenario.level);
        let who = |side: Side| if self.role == Role::Play { "Enemy".into() } else { words::capitalised(side.into()) };
        match row {
            Row::Map => {
                let name = match &self.maps[self.map] {
                    Map::Installed(name) => level.map_or(name.clone(), |level| level.title.clone()),
                    Map::Generated(mode) => format!("new {mode}"),
                };
                ("Map".into(), name, level.map_or(String::new(), |level| words::goal(&level.setup.mission)))
            }
            Row::Profile(side) => {
                let chosen = self.profile[side as usize].map(|index| self.profiles[index].clone());
                let (name, about) = self
                    .doctrine(side)
                    .map(|doctrine| (doctrine.name.clone(), crate::content::plain(&doctrine.description)))
                    .unzip();
                (who(side), name.or(chosen).unwrap_or_default(), about.unwrap_or_default())
            }
            Row::Skill(side) => {
                let skill = self
                    .doctrine(side)
                    .map(|doctrine| doctrine.skill)
                    .or(self.skill[side as usize])
                    .unwrap_or_default();
                (
                    "  skill".into(),
                    skill.to_string(),
                    match skill.began_at() {
                        Some(_) => "Moves towards an even fight from one battle to the next. Within one, it only ever eases off.".into(),
                        None => "How well they play. No skill changes a rule, or sees through the fog.".into(),
                    },
                )
            }
            Row::Clock => match self.clock {
                Clock::Turns => ("Clock".into(), "turns".into(), "Give orders, then watch up to 3 s play out.".into()),
                Clock::Realtime => ("Clock".into(), "real time".into(), "Time runs until you pause it.".into()),
            },
            Row::Seed => {
                ("Seed".into(), self.seed.to_string(), "Decides the dice, and a new map. Type digits to set it.".into())
            }
        }
    }

    fn begin(&self, context: &Context) -> Flow {
        let opened = self.loaded.as_ref().map_err(Clone::clone).and_then(|(recipe, ..)| match self.role {
            Role::Play => Briefing::new(recipe.clone(), self.clock, self.seed, context).map(Flow::open),
            Role::Watch => Watch::new(recipe.clone(), self.seed, context).map(Flow::open),
        });
        opened.unwrap_or_else(|faults| Flow::open(Reader::of_faults(&faults)))
    }
}

/// A profile that does not load is offered too, so that choosing it shows why.
fn offered_profiles(library: &Library) -> Vec<String> {
    let rules = Rules::load(library).ok();
    let is_hidden = |name: &String| {
        let file = library.named(Kind::Profile, name, None).ok()?;
        Some(Doctrine::load(&file, Skill::default(), library, rules.as_ref()?).ok()?.hidden)
    };
    library.names(Kind::Profile).into_iter().filter(|name| is_hidden(name) != Some(true)).collect()
}

impl Screen for Setup {
    fn commands(&self, _context: &Context) -> Vec<Command> {
        let mut commands = vec![
            Command::new(Action::Confirm, "start", "", Shown::Bar),
            Command::up_down("choose"),
            Command::family([Direction::West, Direction::East].map(Action::Toward), "change", "", Shown::Bar),
            Command::back("back"),
            Command::new(Action::Reseed, "new seed", "", Shown::Bar),
            Command::family([Action::Next, Action::Previous], "choose", "", Shown::Help),
        ];
        if self.row() == Row::Seed {
            commands.push(Command::family((0..10).map(Action::Number), "type a seed", "", Shown::Help));
            commands.push(Command::new(Action::Erase, "erase", "", Shown::Help));
        }
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        let was_typing = std::mem::replace(&mut self.is_typing, matches!(action, Action::Number(_) | Action::Erase));
        match action {
            Action::Confirm => return self.begin(context),
            Action::Back => return Flow::Close,
            Action::Toward(way @ (Direction::West | Direction::East)) => self.change(way == Direction::East),
            Action::Reseed => self.seed = fresh_seed(),
            Action::Erase => self.seed /= 10,
            Action::Number(index) => {
                let tens = if was_typing { self.seed.checked_mul(10) } else { Some(0) };
                self.seed = tens.and_then(|tens| tens.checked_add((index as u64 + 1) % 10)).unwrap_or(self.seed);
            }
            _ => {
                self.picker.act(action, self.rows().len());
                return Flow::Stay;
            }
        }
        self.loaded = self.load(&context.library);
        Flow::Stay
    }

    fn point(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        if self.picker.point(mouse) { self.act(Action::Toward(Direction::East), context) } else { Flow::Stay }
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let (theme, [before, after]) = (context.settings.theme, context.settings.theme.glyphs().spinner);
        let [left, right] = Layout::horizontal([Length(32), Fill(1)]).areas(area);
        let title = if self.role == Role::Play { " Skirmish " } else { " Watch " };
        let block = bordered(theme).title(theme.span(title, Ink::Title));
        let rows = [Length(0), Length(self.rows().len() as u16), Fill(1)];
        let [_, list, about] = Layout::vertical(rows).spacing(1).areas(block.inner(left));
        block.render(left, buffer);
        let line = |row: &Row| {
            let (label, value, _) = self.describe(*row);
            let value = [
                (format!("{before} "), Ink::Key),
                (fit(&value, 16, theme), Ink::Title),
                (format!(" {after}"), Ink::Key),
            ];
            [(format!(" {label:<8}"), Ink::Text)]
                .into_iter()
                .chain(value)
                .map(|(text, ink)| theme.span(text, ink))
                .collect::<Line<'_>>()
        };
        let lines = self.rows().iter().map(line).collect();
        self.picker.draw(lines, list, buffer, theme);
        let about = about.inner(ratatui::layout::Margin::new(1, 0));
        print(prose(&self.describe(self.row()).2, about.width, Ink::Faint, theme), about, buffer);

        let block = bordered(theme);
        let inside = block.inner(right);
        match &self.loaded {
            Ok((_, scenario, frame)) => {
                let (size, mission) = (frame.map.size(), &frame.mission);
                let facts =
                    format!(" {}, {}x{}, {} ", mission.mode, size.width, size.height, words::clock(mission.time_limit));
                block.title(theme.span(facts, Ink::Faint)).render(right, buffer);
                draw_still(frame, &scenario.level, inside, buffer, theme);
            }
            Err(faults) => {
                block.title(theme.span(" This does not load ", Ink::Danger)).render(right, buffer);
                print(
                    faults.errors().flat_map(|fault| prose(&fault.summary(), inside.width, Ink::Text, theme)),
                    inside,
                    buffer,
                );
            }
        }
    }
}
