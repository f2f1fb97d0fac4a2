//! A running brain as rows of an outline, whatever its forms, with what stands in the way of each part.

use strum::IntoEnumIterator;

use crate::ai::brain::NodeId;
use crate::sim::rules::GearKind;

/// Actions that nobody asks the reason for.
const SMALL_TALK: [&str; 9] =
    ["say", "wait", "idle", "finish", "give_up", "start_timer", "stop_timer", "pass_waypoint", "next_patrol_point"];

/// What a row stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Part {
    /// A state of a machine.
    State,
    /// A transition out of one.
    Way,
    /// A fuzzy state.
    Degree,
    /// A composite of a behaviour tree, or a rule script, or a utility choice.
    Composite,
    /// A condition, or a `set`.
    Check,
    /// An action.
    Action,
    /// A question of a decision tree.
    Question,
    /// A motive or an option of a utility choice.
    Option,
    /// A rule.
    Rule,
    /// A fact that rules work from.
    Fact,
    /// Only a heading for other rows.
    #[default]
    Heading,
}

/// How a part stood at the last think.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standing {
    /// It is running.
    Active,
    /// It held, fired or finished.
    Succeeded,
    /// It was tried, and failed.
    Failed,
    /// It was not reached.
    #[default]
    Idle,
}

/// Something that keeps a part from running.
#[derive(Clone, Debug, PartialEq)]
pub struct Obstacle {
    /// What, with the values that decide it.
    pub text: String,
    /// Where that is written, as `file:line`.
    pub at: String,
    /// Whether it rules the part out, where otherwise something else is only preferred.
    pub is_firm: bool,
}

/// One line of an outline.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// What tells it from every other row of the same brain, from one tick to the next.
    pub key: (NodeId, usize),
    /// The index of the row that it lies within.
    pub parent: Option<usize>,
    /// How many rows it lies within.
    pub depth: usize,
    /// What it is.
    pub part: Part,
    /// How it stands.
    pub standing: Standing,
    /// What it is called.
    pub label: String,
    /// Its guards, its values or its bindings.
    pub note: String,
    /// Its score, degree or chance.
    pub measure: Option<f32>,
    /// Its full name, if it is something that a breakpoint can wait for.
    pub name: Option<String>,
    /// Where it is written, as `file:line`.
    pub at: String,
    /// What a decision for it would say was chosen.
    pub choices: Vec<String>,
    /// What speaks for it just now.
    pub grounds: Vec<String>,
    /// What is in its own way, apart from what is in the way of the rows that it lies within.
    pub obstacles: Vec<Obstacle>,
}

/// A decider's whole brain. Each row comes before those within it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    /// The rows.
    pub rows: Vec<Row>,
}

impl Outline {
    /// A row, and then each that it lies within.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = &Row> {
        std::iter::successors(self.rows.get(index), |row| self.rows.get(row.parent?))
    }

    /// The actions that are running.
    pub fn doing(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.rows.len()).filter(|index| (self.rows[*index].part, self.rows[*index].standing) == (Part::Action, Standing::Active))
    }

    /// All that keeps a row from running: what rules it out before what only beats it, and each from the outside in.
    pub fn why_not(&self, index: usize) -> Vec<&Obstacle> {
        let rows: Vec<&Row> = self.lineage(index).collect();
        let mut obstacles: Vec<&Obstacle> = rows.into_iter().rev().flat_map(|row| &row.obstacles).collect();
        obstacles.sort_by_key(|obstacle| !obstacle.is_firm);
        obstacles
    }

    /// The actions that are not being taken, each once: those that spend gear first, and then the nearest misses.
    pub fn untaken(&self) -> Vec<usize> {
        let is_of_note = |index: &usize| {
            let row = &self.rows[*index];
            let is_done = matches!(row.standing, Standing::Active | Standing::Succeeded);
            row.part == Part::Action && !is_done && !SMALL_TALK.iter().any(|name| row.label.split('(').next() == Some(name))
        };
        let mut untaken: Vec<usize> = (0..self.rows.len()).filter(is_of_note).collect();
        untaken.sort_by_cached_key(|index| {
            let gear = GearKind::iter().position(|gear| self.rows[*index].label.contains(<&str>::from(gear)));
            (gear.unwrap_or(usize::MAX), self.why_not(*index).len())
        });
        let mut told: std::collections::BTreeSet<&str> = self.doing().map(|index| &*self.rows[index].label).collect();
        untaken.retain(|index| told.insert(&self.rows[*index].label));
        untaken
    }
}
