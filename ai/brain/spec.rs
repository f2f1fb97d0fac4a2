//! A brain file, as written. The doc comments here are also the JSON Schema's descriptions.

use schemars::JsonSchema;
use serde::Deserialize;

pub use super::shape::{Formula, Formulas, Shape};
use crate::content::{Lines, Located, Named, Text};

/// Something to run: an action, a reference such as `tree.NAME`, a list in order, or a table.
pub type Step = Located<Shape<NodeSpec>>;

/// A brain.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct BrainSpec {
    /// A brain to inherit from. States, rules and the like are merged key by key; trees are replaced whole.
    pub extends: Option<Text>,
    /// Inherited definitions to remove, such as `"rule.retreat"`.
    pub drop: Vec<Text>,
    /// A line about it.
    pub description: String,
    /// Who runs it: `unit` (the default), `group`, `master` or `director`.
    pub tier: Option<Text>,
    /// Seconds between thinks when nothing wakes it.
    pub thinks_every: Option<Located<f64>>,
    /// What runs in every state. The items of a list run side by side, as does whatever is called `main`.
    pub run: Option<Step>,
    /// The state that it begins in.
    pub start: Option<Text>,
    /// Transitions from any state.
    pub go: Vec<TransitionSpec>,
    /// New words: verbs for tasks and missions, and names for timers.
    pub words: Vec<Text>,
    /// Named numbers, which a profile may override.
    pub numbers: Named<Located<Shape<TunableSpec>>>,
    /// Variables of its own, each with its type.
    #[schemars(with = "Named<Text>")]
    pub memory: Named<Formula>,
    /// Variables on the group's blackboard, each with its type.
    #[schemars(with = "Named<Text>")]
    pub shared: Named<Formula>,
    /// Facts: `true` or `false` for a plain one, a list of its fields' types, or a table of nested facts.
    pub facts: FactSpecs,
    /// How many of a group may hold each semaphore at once.
    pub semaphores: Named<u32>,
    /// Named expressions.
    pub define: Named<Formula>,
    /// Fuzzy states, each with a degree from 0 to 1.
    pub fuzzy: Named<FuzzySpec>,
    /// Searches for the best of some candidates.
    pub query: Named<QuerySpec>,
    /// The states of state machines.
    pub state: Named<StateSpec>,
    /// Behaviour trees.
    pub tree: Named<Located<NodeSpec>>,
    /// Decision trees.
    pub decision: Named<Located<NodeSpec>>,
    /// Utility choices.
    pub utility: Named<UtilitySpec>,
    /// The settings of rule scripts. The script `main` needs no entry.
    pub rules: Named<ScriptSpec>,
    /// Rules.
    pub rule: Named<RuleSpec>,
    /// Acts that it can learn when to do, the one that matters most first. Each name must be among its `words`.
    pub lesson: Named<LessonSpec>,
}

/// An act that a companion can learn when to do.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LessonSpec {
    /// The act in words, to follow "I should".
    pub doing: String,
    /// The number in `[memory]` that `recall_lessons` sets, from -1 to 1.
    pub opinion: Text,
    /// The query that picks what it is done to. For an order or a squadmate's act, it stands for what they picked.
    pub about: Option<Text>,
    /// What it is judged by: each expression, with the words for it. A flag has a second wording, for when it is false.
    pub by: Named<Lines>,
}

/// Facts by name.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct FactSpecs(pub Named<Located<Shape<FactSpecs>>>);

/// A number that training may tune.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TunableSpec {
    /// The number.
    pub value: Located<f32>,
    /// The least that it may be.
    pub min: f32,
    /// The most that it may be.
    pub max: f32,
}

/// A fuzzy state.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FuzzySpec {
    /// How far it holds, from membership curves joined by `and`, `or`, `not`, `very` and `somewhat`.
    pub degree: Formula,
    /// The most that the degree changes in a second. Without it, it changes at once.
    pub rate: Option<Located<f32>>,
}

/// A search for the best of some candidates, each of which is `it` in turn.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct QuerySpec {
    /// The set to search, such as `enemies`, `cover` or `tiles`.
    pub among: Text,
    /// The middle of the search. The default is whoever asks.
    pub around: Option<Formula>,
    /// How far to search.
    pub radius: Option<Formula>,
    /// Weighs only so many candidates: those nearest to the middle.
    pub nearest: Option<Formula>,
    /// How much danger counts in `travel`, the time to walk to a tile.
    pub caution: Option<Formula>,
    /// Seconds for which a decider keeps its own answer, as long as that still meets `where`.
    pub keep: Option<crate::sim::rules::Seconds>,
    /// What a candidate must meet.
    #[serde(rename = "where")]
    pub filter: Option<Formula>,
    /// What makes one better. The terms of a list are added.
    #[serde(default)]
    pub score: Formulas,
}

/// A state.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct StateSpec {
    /// The state that it is nested in.
    #[serde(rename = "in")]
    pub parent: Option<Text>,
    /// The nested state that it begins in.
    pub start: Option<Text>,
    /// What is done on entering.
    pub enter: Option<Step>,
    /// What runs while it is active, and again whenever it ends. The items of a list run side by side.
    pub run: Option<Step>,
    /// What is done on leaving.
    pub exit: Option<Step>,
    /// Transitions from it and from any state nested in it. The first that holds is taken.
    pub go: Vec<TransitionSpec>,
    /// The mark drawn beside the soldier.
    pub pose: Option<Located<char>>,
    /// What the squad list says. The default is the state's name.
    pub status: Option<String>,
    /// `success` or `failure`: entering ends the machine with that result.
    pub result: Option<Text>,
}

/// A change of state.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TransitionSpec {
    /// A state, or `previous`.
    pub to: Text,
    /// Its condition. Without one it is always taken.
    pub when: Option<Formula>,
    /// Its chance each second, such as a fuzzy degree.
    pub chance: Option<Formula>,
    /// The reason, in words.
    pub why: Option<String>,
}

/// A node of a tree: at most one body, and any decorators.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct NodeSpec {
    /// Body: an action, a reference, or a list in order.
    #[serde(rename = "do")]
    pub action: Option<Step>,
    /// Body: each in turn, until one fails.
    pub sequence: Option<Located<Vec<Step>>>,
    /// Body: the first that does not fail. An earlier one interrupts a later one.
    pub selector: Option<Located<Vec<Step>>>,
    /// Body: a sequence in random order.
    pub random_sequence: Option<Located<Vec<Step>>>,
    /// Body: tried in random order, by `weight`, until one does not fail.
    pub random_selector: Option<Located<Vec<Step>>>,
    /// Body: all at once, until all succeed or one fails.
    pub parallel: Option<Located<Vec<Step>>>,
    /// Body: all at once, until one ends.
    pub race: Option<Located<Vec<Step>>>,
    /// Body: the branch taken while `if` holds.
    pub then: Option<Step>,
    /// The branch taken while `if` does not hold, or when no `case` matches.
    #[serde(rename = "else")]
    pub otherwise: Option<Step>,
    /// Body: a value to branch on.
    #[serde(rename = "match")]
    pub subject: Option<Formula>,
    /// The branch for each value of `match`.
    pub case: Named<Step>,
    /// On its own, a condition. With a body, what must hold for it to start.
    #[serde(rename = "if")]
    pub condition: Option<Formula>,
    /// What must keep holding, or the body is halted and fails.
    #[serde(rename = "while")]
    pub lasting: Option<Formula>,
    /// Once this holds, the body is halted and succeeds.
    pub until: Option<Formula>,
    /// Variables that the body can read, worked out as it starts. It fails if one is none.
    pub with: Named<Formula>,
    /// A semaphore to hold while the body runs. It fails if there is none free.
    pub semaphore: Option<Text>,
    /// Seconds after which the body is halted and fails.
    pub timeout: Option<Formula>,
    /// How many times the body must succeed.
    pub repeat: Option<Formula>,
    /// Whether the body runs again and again, and its failure is a success.
    pub until_fail: bool,
    /// Seconds for which it fails after it has run.
    pub cooldown: Option<Formula>,
    /// Seconds for which it is not tried again after a failure.
    pub retry: Option<Formula>,
    /// Whether success and failure are swapped.
    pub invert: bool,
    /// Whether a failure counts as a success.
    pub optional: bool,
    /// Facts added when the body succeeds.
    pub add: Lines,
    /// Facts removed when the body succeeds.
    pub remove: Lines,
    /// Its share of a random choice. In a list where every item has one, one item is chosen.
    pub weight: Option<Formula>,
    /// The reason, in words.
    pub why: Option<String>,
}

/// A choice by score.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct UtilitySpec {
    /// The share by which the present choice's score is raised.
    pub commitment: Option<Formula>,
    /// The score of each motive. With motives, one is chosen first, and then an option that serves it.
    pub motive: Named<Formulas>,
    /// The options.
    pub option: Named<OptionSpec>,
}

/// One option of a utility choice.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OptionSpec {
    /// Its motive.
    pub serves: Option<Text>,
    /// How good it is. The factors of a list are multiplied, and zero rules it out.
    pub score: Formulas,
    /// What it does.
    pub run: Step,
    /// The reason, in words.
    pub why: Option<String>,
}

/// The settings of a rule script.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ScriptSpec {
    /// The order of matching rules: `first` (the default), `priority`, `specific`, `least_recent` or `random`.
    pub arbiter: Option<Text>,
    /// The most rules that fire in one think. The default is all that match.
    pub fires: Option<Located<u32>>,
    /// A goal to chain backward from whenever no rule has set another.
    pub goal: Option<Text>,
}

/// A rule.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct RuleSpec {
    /// The script that it belongs to. The default is `main`.
    #[serde(rename = "in")]
    pub script: Option<Text>,
    /// Its pattern: clauses joined by `and`, with `?variables`.
    pub when: Option<Formula>,
    /// Of several matches, the one that scores highest here fires.
    pub best: Option<Formula>,
    /// Whether it fires for every match, and not only one.
    pub each: bool,
    /// What it does.
    pub then: Option<Step>,
    /// Facts added when `then` succeeds.
    pub add: Lines,
    /// Facts removed when `then` succeeds.
    pub remove: Lines,
    /// A goal that it sets when `then` succeeds.
    pub goal: Option<Text>,
    /// The goal that it brings about. Such a rule fires only in pursuit of that goal.
    pub achieves: Option<Text>,
    /// Goals that must hold first, and that are pursued if they do not.
    pub needs: Lines,
    /// Its rank under the `priority` arbiter: highest first.
    pub priority: Option<Located<i32>>,
    /// Seconds before it may fire again.
    pub cooldown: Option<Formula>,
    /// Whether it disables itself once it has succeeded.
    pub once: bool,
    /// The reason, in words.
    pub why: Option<String>,
}

impl RuleSpec {
    /// A rule that takes one action, the first time that a condition holds.
    pub fn once(when: Text, action: &str) -> Self {
        let then = Located { value: Shape::Line(action.to_owned()), span: when.span };
        Self { when: Some(Formula(when)), then: Some(then), once: true, ..Self::default() }
    }
}
