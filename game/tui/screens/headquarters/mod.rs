//! Between battles: the tutorial, campaigns and operations, and the ways from one to the next.

mod honours;
mod missions;
mod muster;
mod operation;
mod sortie;

use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::Length;
use ratatui::layout::Rect;

pub use self::honours::medal_line;
use self::missions::Missions;
use self::operation::Operations;
use super::{Play, Reader};
use crate::ai::Player;
use crate::battle::live::{Frame, View};
use crate::battle::{Battle, Scenario};
use crate::content::{Diagnostics, File};
use crate::levels::campaign::Campaign;
use crate::saves::progress::{Assignment, Purpose};
use crate::sim::Side;
use crate::tui::field::draw_still;
use crate::tui::screen::{Context, Flow, Screen};
use crate::tui::session::Bout;
use crate::tui::{Clock, Theme};

/// The shipped tutorial and campaign, which come first in their lists.
pub const TUTORIAL: &str = "tutorial";
pub const CAMPAIGN: &str = "high_water";

/// A lesson goes the same way for everyone who does as it says.
const LESSON_SEED: u64 = 1;

type Opened = Result<Box<dyn Screen>, Diagnostics>;

fn go(opened: Opened, flow: fn(Box<dyn Screen>) -> Flow) -> Flow {
    opened.map_or_else(|faults| Flow::open(Reader::of_faults(&faults)), flow)
}

fn boxed(screen: impl Screen + 'static) -> Box<dyn Screen> {
    Box::new(screen)
}

/// A newcomer goes straight into the first lesson, and anyone else to the list of them.
pub fn tutorial(context: &Context) -> Flow {
    let is_new = context.store.progress().unwrap_or_default().tour(TUTORIAL).won.is_empty();
    let first = || lesson(&Campaign::named(TUTORIAL, &context.library)?, 0, context);
    go(if is_new { first() } else { Missions::new(TUTORIAL, context).map(boxed) }, Flow::Open)
}

pub fn campaign(context: &Context) -> Flow {
    go(Missions::new(CAMPAIGN, context).map(boxed), Flow::Open)
}

pub fn operations(context: &Context) -> Flow {
    go(Operations::new(context).map(boxed), Flow::Open)
}

/// Where a battle leads once it is left. What it was fought for may have gone with its mod, and then that is the menu.
pub fn after(purpose: &Purpose, is_won: bool, is_onward: bool, context: &Context) -> Flow {
    let opened = match purpose {
        Purpose::Lesson { campaign, level } if is_won && is_onward => next_lesson(campaign, level, context),
        Purpose::Lesson { campaign, .. } => Missions::new(campaign, context).map(boxed),
        Purpose::Mission { campaign, level } => {
            Missions::new(campaign, context).map(|missions| boxed(missions.back_from(level, is_won)))
        }
        Purpose::Operation => Operations::new(context).map(boxed),
    };
    opened.map_or(Flow::Close, Flow::Begin)
}

fn next_lesson(course: &str, level: &str, context: &Context) -> Opened {
    let course = Campaign::named(course, &context.library)?;
    match course.position(level).map(|index| index + 1).filter(|next| *next < course.missions.len()) {
        Some(next) => lesson(&course, next, context),
        None => Missions::new(CAMPAIGN, context).map(boxed),
    }
}

fn lesson(course: &Campaign, index: usize, context: &Context) -> Opened {
    let file = &course.missions[index].level.file;
    let purpose = Purpose::Lesson { campaign: course.name.clone(), level: file.name.clone() };
    Ok(battle(Sketch::of(file, None, context)?.scenario, LESSON_SEED, &Assignment::new(purpose, None), context))
}

/// Its files are not watched: saving one would begin the battle again with the level's own soldiers.
fn battle(scenario: Scenario, seed: u64, assignment: &Assignment, context: &Context) -> Box<dyn Screen> {
    let mut bout = Bout::new(scenario, seed, [None, None], Some(Side::Blue), &context.store);
    Assignment::note(Some(assignment), &mut bout.notes);
    boxed(Play::new(bout, None, Clock::Turns, context))
}

/// As much of a large screen as a page can fill.
fn page(area: Rect) -> Rect {
    area.centered(Length(124), Length(34))
}

/// A battle that has yet to begin, as the player would see it.
struct Sketch {
    scenario: Scenario,
    frame: Frame,
}

impl Sketch {
    fn of(level: &File, enemy: Option<&Player>, context: &Context) -> Result<Self, Diagnostics> {
        let scenario = Scenario::load(level, [Some(&Player::human()), enemy], &context.library)?;
        Ok(Self { frame: Frame::of(&Battle::new(scenario.clone(), 0), View::Side(Side::Blue)), scenario })
    }

    fn draw(&self, area: Rect, buffer: &mut Buffer, theme: Theme) {
        draw_still(&self.frame, &self.scenario.level, area, buffer, theme);
    }
}
