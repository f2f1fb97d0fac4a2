//! A running brain as rows of an outline, whatever its forms, with what stands in the way of each part.

use strum::IntoEnumIterator;

use crate::ai::brain::NodeId;
use crate::grid::Tile;
use crate::sim::rules::GearKind;

/// Actions that nobody asks the reason for.
const SMALL_TALK: [&str; 11] = [
    "say",
    "wait",
    "idle",
    "finish",
    "give_up",
    "start_timer",
    "stop_timer",
    "pass_waypoint",
    "next_patrol_point",
    "consider",
    "consider_use",
];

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
    /// A query.
    Query,
    /// Something that a query weighs.
    Candidate,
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
    /// Its guards, or how long it has run.
    pub note: String,
    /// What a running action's arguments, or the variables of a rule that fired, are worth.
    pub values: String,
    /// Its score, degree or chance.
    pub measure: Option<f32>,
    /// Where it is on the map, if it is a candidate or a query's answer.
    pub tile: Option<Tile>,
    /// Its full name, if it is something that a breakpoint can wait for.
    pub name: Option<String>,
    /// Where it is written, as `file:line`.
    pub at: String,
    /// What a decision for it would say was chosen.
    pub choices: Vec<String>,
    /// In a selector, why the one before it does not apply.
    pub instead_of: Option<String>,
    /// What speaks for it just now.
    pub grounds: Vec<String>,
    /// What is in its own way, apart from what is in the way of the rows that it lies within.
    pub obstacles: Vec<Obstacle>,
}

impl Row {
    /// Its label, without the answer or the `enter` that leads to it.
    pub fn own_label(&self) -> &str {
        self.label.split_once(": ").filter(|(prefix, _)| !prefix.contains('(')).map_or(&self.label, |(_, own)| own)
    }

    fn is_small_talk(&self) -> bool {
        self.own_label().split('(').next().is_some_and(|name| SMALL_TALK.contains(&name))
    }

    /// Whether it is a state that its machine is in.
    pub fn is_active_state(&self) -> bool {
        (self.part, self.standing) == (Part::State, Standing::Active)
    }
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

    /// The actions that are running: those of note first, and of those, the innermost.
    pub fn doing(&self) -> Vec<usize> {
        let is_running = |row: &Row| (row.part, row.standing) == (Part::Action, Standing::Active);
        let mut doing: Vec<usize> = (0..self.rows.len()).rev().filter(|index| is_running(&self.rows[*index])).collect();
        doing.sort_by_key(|index| self.rows[*index].is_small_talk());
        doing
    }

    /// All that keeps a row from running: what rules it out before what only beats it, and each from the outside in.
    pub fn why_not(&self, index: usize) -> Vec<&Obstacle> {
        let rows: Vec<&Row> = self.lineage(index).collect();
        let outermost_state =
            rows.iter().rfind(|row| row.part == Part::State && !row.obstacles.is_empty()).map(|row| row.key);
        let mut all: Vec<_> =
            rows.iter().rev().flat_map(|row| row.obstacles.iter().map(move |obstacle| (*row, obstacle))).collect();
        // That it is not in the states within one that it is not in goes without saying.
        all.sort_by_key(|(row, obstacle)| {
            (row.part == Part::State && Some(row.key) != outermost_state, !obstacle.is_firm)
        });
        let mut obstacles: Vec<&Obstacle> = all.into_iter().map(|(_, obstacle)| obstacle).collect();
        obstacles.dedup_by(|a, b| a.text == b.text);
        obstacles
    }

    /// The actions that are not being taken, each once: those that spend gear first, and then the nearest misses.
    pub fn untaken(&self) -> Vec<usize> {
        let is_of_note = |index: &usize| {
            let row = &self.rows[*index];
            let is_done = matches!(row.standing, Standing::Active | Standing::Succeeded);
            row.part == Part::Action && !is_done && !row.is_small_talk()
        };
        let mut untaken: Vec<usize> = (0..self.rows.len()).filter(is_of_note).collect();
        untaken.sort_by_cached_key(|index| {
            let gear = GearKind::iter().position(|gear| self.rows[*index].label.contains(<&str>::from(gear)));
            let is_spent =
                ["use(", "order_use("].iter().any(|action| self.rows[*index].own_label().starts_with(action));
            (gear.filter(|_| is_spent).unwrap_or(usize::MAX), self.why_not(*index).len())
        });
        let mut told: std::collections::BTreeSet<&str> =
            self.doing().into_iter().map(|index| self.rows[index].own_label()).collect();
        untaken.retain(|index| told.insert(self.rows[*index].own_label()));
        untaken
    }
}
