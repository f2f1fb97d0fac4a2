//! An induced decision tree, and its form as TOML.

use std::fmt::Write;

/// A question about the attribute of an index.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    /// Whether it is less than this.
    Below(usize, f32),
    /// Whether it has the name of this index.
    Is(usize, usize),
}

impl Question {
    /// Whether it holds of a case.
    pub fn holds(self, values: &[f32]) -> bool {
        match self {
            Self::Below(attribute, threshold) => values[attribute] < threshold,
            Self::Is(attribute, name) => values[attribute] == name as f32,
        }
    }
}

/// Questions that lead to a label.
#[derive(Clone, Debug, PartialEq)]
pub enum Tree {
    /// The answer.
    Leaf(usize),
    /// The first branch if the question holds, and else the second.
    Ask(Question, Box<[Self; 2]>),
}

/// The questions on the way to a leaf, each with its answer.
pub type Path = Vec<(Question, bool)>;

impl Tree {
    /// Its label for a case.
    pub fn answer(&self, values: &[f32]) -> usize {
        match self {
            Self::Leaf(label) => *label,
            Self::Ask(question, branches) => branches[usize::from(!question.holds(values))].answer(values),
        }
    }

    /// The way to a case's leaf.
    pub fn way_for(&self, values: &[f32]) -> Path {
        let (mut path, mut tree) = (Path::new(), self);
        while let Self::Ask(question, branches) = tree {
            path.push((*question, question.holds(values)));
            tree = &branches[usize::from(!question.holds(values))];
        }
        path
    }

    /// Every leaf's label, and the way to it.
    pub fn leaves(&self) -> Vec<(Path, usize)> {
        match self {
            Self::Leaf(label) => vec![(Vec::new(), *label)],
            Self::Ask(question, branches) => {
                let mut leaves = Vec::new();
                for (branch, holds) in branches.iter().zip([true, false]) {
                    let below = branch.leaves().into_iter();
                    leaves.extend(below.map(|(path, label)| ([vec![(*question, holds)], path].concat(), label)));
                }
                leaves
            }
        }
    }

    /// The same tree, with each leaf labelled afresh from the way to it and its label.
    pub fn relabelled(&self, path: &mut Path, label: &impl Fn(&Path, usize) -> usize) -> Self {
        let (question, branches) = match self {
            Self::Leaf(old) => return Self::Leaf(label(path, *old)),
            Self::Ask(question, branches) => (*question, branches),
        };
        let branches = [true, false].map(|holds| {
            path.push((question, holds));
            let branch = branches[usize::from(!holds)].relabelled(path, label);
            path.pop();
            branch
        });
        Self::Ask(question, Box::new(branches))
    }

    /// It as `[decision.NAME]`, just as one is written by hand. `ask` words a question as an expression, and `act` a
    /// label as an action.
    pub fn to_toml(&self, name: &str, ask: &impl Fn(Question) -> String, act: &impl Fn(usize) -> String) -> String {
        let quoted = |text: String| toml::Value::String(text).to_string();
        let mut text = format!("[decision.{name}]\n");
        let _ = match self {
            Self::Leaf(label) => writeln!(text, "do = {}", quoted(act(*label))),
            Self::Ask(question, _) => writeln!(text, "if = {}", quoted(ask(*question))),
        };
        let Self::Ask(_, branches) = self else { return text };
        let mut nested = String::new();
        for (key, branch) in ["then", "else"].into_iter().zip(&**branches) {
            let _ = match branch {
                Self::Leaf(label) => writeln!(text, "{key} = {}", quoted(act(*label))),
                Self::Ask(..) => write!(nested, "\n{}", branch.to_toml(&format!("{name}.{key}"), ask, act)),
            };
        }
        text + &nested
    }
}
