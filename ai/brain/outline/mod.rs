//! Draws up the [`Outline`] of a running brain. Each form says here why a child of it is not the one that runs.
//!
//! It binds variables and asks questions as a think would, so it is only ever run on a copy.

mod choices;
mod machines;
mod memory;
mod queries;
mod scripts;
mod trees;

use super::definition::Kind;
use super::{Brain, Mind, NodeId};
use crate::ai::inspect::{Obstacle, Outline, Part, Row, Standing};
use crate::ai::script::{Context, Status, WORK_BUDGET};
use crate::sim::Tick;

/// A whole outline may cost as much as this many thinks.
const BUDGETS: u32 = 10;

/// How the walk arrives at a node.
#[derive(Clone, Default)]
struct Approach {
    parent: Option<usize>,
    /// Whether its parent came to it at the last think, so that its status is not stale.
    is_reached: bool,
    /// Whether variables that it may read could not be bound, so that nothing in it can be worked out.
    is_blind: bool,
    /// What its parent calls it, such as `yes`.
    prefix: Option<String>,
    measure: Option<f32>,
    grounds: Vec<String>,
    obstacles: Vec<Obstacle>,
}

impl Approach {
    fn reached(&self, is_reached: bool) -> Self {
        Self { is_reached: self.is_reached && is_reached, ..self.clone() }
    }

    fn barred(mut self, obstacle: Option<Obstacle>) -> Self {
        self.obstacles.extend(obstacle);
        self
    }
}

struct Walk<'a, 'c> {
    cx: &'a mut Context<'c>,
    brain: &'c Brain,
    rows: Vec<Row>,
}

impl Context<'_> {
    pub(crate) fn outline(&mut self) -> Outline {
        self.fuel = BUDGETS * WORK_BUDGET;
        let mut walk = Walk { brain: self.brain, cx: self, rows: Vec::new() };
        walk.degrees();
        walk.node(Brain::ROOT, Approach { is_reached: true, ..Approach::default() });
        Outline { rows: walk.rows }
    }

    pub(crate) fn queries(&mut self) -> Outline {
        let mut walk = Walk { brain: self.brain, cx: self, rows: Vec::new() };
        for index in 0..walk.brain.program.queries.len() {
            walk.cx.fuel = WORK_BUDGET;
            walk.query(index);
        }
        Outline { rows: walk.rows }
    }
}

impl Walk<'_, '_> {
    /// Adds a row, and returns the approach to what lies within it.
    fn add(&mut self, row: Row, way: Approach) -> Approach {
        let Approach { parent, is_blind, prefix, measure, mut grounds, mut obstacles, .. } = way;
        grounds.extend(row.grounds);
        obstacles.extend(row.obstacles);
        if row.standing == Standing::Active {
            obstacles.clear();
        }
        let within = Approach {
            parent: Some(self.rows.len()),
            is_reached: row.standing != Standing::Idle,
            is_blind,
            ..Approach::default()
        };
        self.rows.push(Row {
            parent,
            depth: parent.map_or(0, |parent| self.rows[parent].depth + 1),
            label: prefix.map_or(String::new(), |prefix| prefix + ": ") + &row.label,
            measure: measure.or(row.measure),
            grounds,
            obstacles,
            ..row
        });
        within
    }

    /// The plain row of a node.
    fn row(&self, id: NodeId, part: Part, way: &Approach) -> Row {
        let name = &self.brain.node(id).name;
        let standing = match self.cx.mind[id].status {
            Some(Status::Running) => Standing::Active,
            Some(Status::Success) if way.is_reached => Standing::Succeeded,
            Some(Status::Failure) if way.is_reached => Standing::Failed,
            _ => Standing::Idle,
        };
        Row {
            key: (id, 0),
            part,
            standing,
            label: name.split_once('.').map_or("", |(_, own)| own).to_owned(),
            name: (!name.is_empty() && !name.starts_with("rules.") && !name.starts_with("utility."))
                .then(|| name.clone()),
            at: self.brain.place(id),
            choices: (standing != Standing::Idle || !name.is_empty())
                .then(|| self.brain.choice(id))
                .into_iter()
                .collect(),
            ..Row::default()
        }
    }

    fn obstacle(&self, id: NodeId, is_firm: bool, text: String) -> Obstacle {
        Obstacle { text, at: self.brain.place(id), is_firm }
    }

    /// What to call a node in a sentence about another.
    fn brief(&self, id: NodeId) -> String {
        let mut down = std::iter::successors(Some(id), |id| self.brain.node(*id).children.last().copied());
        let named = down.find(|id| !self.brain.node(*id).name.is_empty() || self.brain.node(*id).children.is_empty());
        self.brain.label(named.unwrap_or(id))
    }
}

impl Brain {
    /// Whether a mind entered the state, or fired the rule, of this full name at a tick.
    pub(crate) fn has_begun(&self, name: &str, mind: &Mind, thought: Tick) -> bool {
        let mut named = self.nodes.iter().zip(&mind.slots).filter(|(node, _)| node.name == name);
        mind.thought_at == Some(thought)
            && named.any(|(node, slot)| match node.kind {
                Kind::State(_) => slot.index != 0 && slot.since == thought,
                Kind::Rule(_) => slot.memo == thought + 1 && slot.is_going_well(),
                _ => false,
            })
    }

    /// Whether choosing a node is choosing the option, or something in the tree, of this full name.
    pub(crate) fn is_choice_of(&self, name: &str, chosen: NodeId) -> bool {
        let mut named = self.ancestors(chosen).map(|id| self.node(id)).filter(|node| !node.name.is_empty());
        let is_container = |node: &&super::definition::Node| matches!(node.kind, Kind::State(_) | Kind::Rule(_));
        named.next().filter(|node| !is_container(node)).is_some_and(|node| node.name == name)
    }
}
