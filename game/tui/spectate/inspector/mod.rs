//! The inspector: one decider's mind, a page at a time.

mod brain;
mod plans;
mod study;
mod why;

use crossterm::event::{MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::text::Line;
use ratatui::widgets::Widget;
use strum::IntoEnumIterator;

use self::brain::Tree;
use self::study::Study;
use super::{Breakpoints, Insight};
use crate::ai::adu::Adu;
use crate::ai::inspect::Outline;
use crate::grid::Direction;
use crate::sim::{Member, Side};
use crate::tui::Theme;
use crate::tui::control::cycle;
use crate::tui::field::Mark;
use crate::tui::keys::Action;
use crate::tui::screen::{Command, Shown};
use crate::tui::theme::Ink;
use crate::tui::widgets::{Scroll, Tabs, bordered, fit, is_click};

#[derive(Clone, Copy, Default, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
enum Page {
    #[default]
    Why,
    #[strum(serialize = "Why not")]
    WhyNot,
    Brain,
    Queries,
    Memory,
    Plans,
}

pub struct Inspector {
    pub side: Side,
    pub adu: Adu,
    /// The soldier to come back down to.
    last_unit: Option<Member>,
    page: Page,
    tabs: Tabs,
    scroll: Scroll,
    tree: Tree,
    outline: Option<Outline>,
    query_tree: Tree,
    /// Worked out only while their page is open.
    queries: Option<Outline>,
    area: Rect,
}

impl Inspector {
    pub fn new(side: Side, adu: Adu) -> Self {
        let (page, tabs, scroll, tree, query_tree, area) = Default::default();
        Self { side, adu, last_unit: None, page, tabs, scroll, tree, outline: None, query_tree, queries: None, area }
    }

    /// The columns that it takes of a screen.
    pub fn width(screen: u16) -> u16 {
        if screen < 64 { screen } else { (screen / 2).clamp(50, 96) }
    }

    /// Turns to another decider, on the same page.
    pub fn turn_to(&mut self, side: Side, adu: Adu) {
        let last_unit = if let Adu::Unit(member) = self.adu { Some(member) } else { self.last_unit };
        *self = Self { page: self.page, last_unit: last_unit.filter(|_| side == self.side), ..Self::new(side, adu) };
    }

    /// Opens the brain at the part of a full name. A blunder is no part of it, and is told on the first page.
    pub fn point_out(&mut self, name: &str) {
        (self.page, self.tree) = (if name.starts_with("blunder.") { Page::Why } else { Page::Brain }, Tree::at(name));
    }

    /// Looks again. In a moment before its decider existed, it turns to the master.
    pub fn refresh(&mut self, insight: &Insight) {
        let (team, seen) = insight.side(self.side);
        let exists = match self.adu {
            Adu::Unit(member) => member.index() < seen.squad.len(),
            Adu::Group(id) => team.chain_of_command().units.iter().any(|unit| unit.group == id),
            Adu::Master | Adu::Referee => true,
        };
        if !exists {
            self.turn_to(self.side, Adu::Master);
        }
        self.outline = team.outline(self.adu, seen);
        let has_fallen = matches!(self.adu, Adu::Unit(member) if !seen.friend(member).is_standing());
        self.queries = (self.page == Page::Queries && !has_fallen).then(|| team.queries(self.adu, seen)).flatten();
    }

    fn open(&mut self, page: Page, insight: &Insight) {
        (self.page, self.scroll) = (page, Scroll::default());
        self.refresh(insight);
    }

    /// The tree of this page, if it has one.
    fn tree(&mut self) -> Option<(&mut Tree, &Outline)> {
        match self.page {
            Page::Brain => Some((&mut self.tree, self.outline.as_ref()?)),
            _ => Some((&mut self.query_tree, self.queries.as_ref()?)),
        }
    }

    /// The candidates of the query under the cursor, on the map.
    pub fn marks(&self, theme: Theme) -> Vec<Mark> {
        self.queries.as_ref().map_or(Vec::new(), |queries| self.query_tree.marks(queries, theme))
    }

    /// The soldiers whom it is about.
    pub fn members(&self, insight: &Insight) -> Vec<Member> {
        let (team, seen) = insight.side(self.side);
        match self.adu {
            Adu::Unit(member) => vec![member],
            Adu::Group(id) => team.chain_of_command().group(id).members.clone(),
            Adu::Master | Adu::Referee => seen.standing().map(|soldier| soldier.identity.member).collect(),
        }
    }

    /// The full name of the part under the cursor, if a breakpoint can wait for it.
    pub fn breakable(&self) -> Option<&str> {
        self.tree.breakable(self.outline.as_ref().filter(|_| self.page == Page::Brain)?)
    }

    pub fn commands(&self) -> Vec<Command> {
        let has_tree = matches!(self.page, Page::Brain | Page::Queries);
        let chain = if has_tree { Shown::Help } else { Shown::Bar };
        let mut commands = vec![
            Command::family([Direction::West, Direction::East].map(Action::Toward), "page", "", Shown::Bar),
            Command::family(
                [Action::Superior, Action::Subordinate],
                "chain",
                "up and down the chain of command",
                chain,
            ),
            Command::new(Action::Next, "next", "the next soldier or group", Shown::Bar),
            Command::new(Action::Previous, "previous", "the soldier or group before", Shown::Help),
            Command::family([Direction::North, Direction::South].map(Action::Toward), "scroll", "", Shown::Help),
            Command::new(Action::Superior, "superior", "the soldier's group, or the group's master", Shown::Menu),
            Command::new(
                Action::Subordinate,
                "subordinate",
                "one of the master's groups, or of its soldiers",
                Shown::Menu,
            ),
        ];
        if has_tree {
            commands
                .insert(0, Command::new(Action::Confirm, "fold", "open or shut what is under the cursor", Shown::Bar));
            let leaps = [Direction::North, Direction::South].map(Action::Leap);
            commands.push(Command::family(leaps, "read on", "scroll the text under the tree", Shown::Help));
        }
        if self.breakable().is_some() {
            commands.insert(
                1,
                Command::new(
                    Action::Breakpoint,
                    "break",
                    "pause when anyone of this side comes to it",
                    Shown::MenuAndBar,
                ),
            );
        }
        commands
    }

    /// Carries out an action, if it is one of its own.
    pub fn act(&mut self, action: Action, insight: &Insight) -> bool {
        let page = self.page;
        match (action, self.tree()) {
            (Action::Toward(way @ (Direction::West | Direction::East)), _) => {
                let pages: Vec<Page> = Page::iter().collect();
                self.open(cycle(&pages, Some(page), way == Direction::East).unwrap_or(page), insight);
            }
            (Action::Toward(_) | Action::Leap(_) | Action::Confirm, Some((tree, outline))) => tree.act(action, outline),
            (Action::Toward(_), _) => self.scroll.act(action),
            (Action::Superior | Action::Subordinate | Action::Next | Action::Previous | Action::OtherSide, _) => {
                self.relative(action, insight).into_iter().for_each(|(side, adu)| self.turn_to(side, adu));
                self.refresh(insight);
            }
            _ => return false,
        }
        true
    }

    fn relative(&self, action: Action, insight: &Insight) -> Option<(Side, Adu)> {
        let chain = insight.side(self.side).0.chain_of_command();
        let peers = |side: Side| -> Vec<(Side, Adu)> {
            let (team, seen) = insight.side(side);
            match self.adu {
                Adu::Unit(_) => seen.standing().map(|soldier| (side, Adu::Unit(soldier.identity.member))).collect(),
                Adu::Group(_) => {
                    team.chain_of_command().active_groups().map(|(id, _)| (side, Adu::Group(id))).collect()
                }
                Adu::Master | Adu::Referee => vec![(side, Adu::Master)],
            }
        };
        let last_unit = self.last_unit.filter(|member| member.index() < chain.units.len());
        let adu = match (action, self.adu) {
            (Action::Superior, Adu::Unit(member)) => Adu::Group(chain.unit(member).group),
            (Action::Superior, _) => Adu::Master,
            (Action::Subordinate, Adu::Master) => {
                Adu::Group(chain.unit(last_unit.or(self.members(insight).first().copied())?).group)
            }
            (Action::Subordinate, Adu::Group(id)) => {
                let group = chain.group(id);
                Adu::Unit(last_unit.filter(|member| group.members.contains(member)).or(group.members.first().copied())?)
            }
            (Action::OtherSide, _) => {
                let other = self.side.enemy()?;
                return Some(peers(other).first().copied().unwrap_or((other, Adu::Master)));
            }
            (Action::Next | Action::Previous, _) => {
                return cycle(&Side::FIGHTING.map(peers).concat(), Some((self.side, self.adu)), action == Action::Next);
            }
            _ => return None,
        };
        Some((self.side, adu))
    }

    /// Takes the mouse, if it is over the inspector.
    pub fn point(&mut self, mouse: MouseEvent, insight: &Insight) -> bool {
        let at = Position::new(mouse.column, mouse.row);
        let (is_inside, tab) = (self.area.contains(at), self.tabs.at(at).and_then(|index| Page::iter().nth(index)));
        match (mouse.kind, tab, self.tree()) {
            _ if !is_inside => return false,
            (_, Some(page), _) if is_click(mouse) => self.open(page, insight),
            (.., Some((tree, outline))) => tree.point(mouse, outline),
            (MouseEventKind::ScrollUp, ..) => self.scroll.act(Action::Toward(Direction::North)),
            (MouseEventKind::ScrollDown, ..) => self.scroll.act(Action::Toward(Direction::South)),
            _ => {}
        }
        true
    }

    pub fn draw(
        &mut self,
        insight: &Insight,
        breakpoints: &Breakpoints,
        area: Rect,
        buffer: &mut Buffer,
        theme: Theme,
    ) {
        let inside = bordered(theme).inner(area);
        let [tabs, body] = Layout::vertical([Length(1), Fill(1)]).areas(inside);
        let study =
            Study { insight, side: self.side, adu: self.adu, outline: self.outline.as_ref(), width: body.width, theme };
        let title = fit(&format!(" {} ", study.chain()), usize::from(body.width), theme);
        let title = theme.span(format!("{} ", title.trim_end()), Ink::Soldier(self.side));
        bordered(theme)
            .title(title)
            .title_bottom(theme.line(study.freshness(), Ink::Faint).right_aligned())
            .render(area, buffer);
        self.tabs.draw(Page::iter().map(Into::into), self.page as usize, tabs, buffer, theme);
        self.area = area;
        let lines: Vec<Line<'static>> = match (self.page, study.outline) {
            (Page::Why, _) => study.why(),
            (Page::Plans, _) => study.plans(),
            (_, None) => study.mindless(),
            (Page::WhyNot | Page::Queries, _) if let Some(excuse) = study.excuse() => study.remark(&excuse),
            (Page::Queries, _) => match self.queries.as_ref().filter(|queries| !queries.rows.is_empty()) {
                Some(queries) => return self.query_tree.draw(&study, queries, breakpoints, body, buffer),
                None => study.remark("This brain has no queries"),
            },
            (Page::WhyNot, Some(outline)) => study.why_not(outline),
            (Page::Memory, Some(_)) => study.memory(),
            (Page::Brain, Some(outline)) => return self.tree.draw(&study, outline, breakpoints, body, buffer),
        };
        self.scroll.draw(lines, body, buffer, theme);
    }
}
