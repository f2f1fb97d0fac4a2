//! A level file, as written.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::ai::brain::spec::{FactSpecs, QuerySpec, RuleSpec};
use crate::content::{Located, Named, Pair, Text};
use crate::sim::rules::Seconds;

/// `[x, y]`: column then row, from `[0, 0]` at the top left.
pub type At = Located<Pair<i64>>;

/// A level.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LevelSpec {
    /// The title. The default is the file's name.
    pub name: Option<String>,
    /// `elimination` (the default), `control`, `demolition`, `rescue` or `survival`.
    pub mode: Option<Text>,
    /// Seconds of game time. The default is 300.
    pub time_limit: Option<Located<Seconds>>,
    /// What the player is told beforehand.
    #[serde(default)]
    pub briefing: String,
    /// What blue must do, in a few words, where triggers make that other than the mode's own goal.
    pub goal: Option<String>,
    /// An optional objective for blue.
    pub bonus: Option<BonusSpec>,
    /// `blue` or `red`: the side that loses on time in `elimination`, or on a tie in `control`.
    pub attacker: Option<Text>,
    /// The terrain, a row to a line.
    pub map: Text,
    /// The player's side.
    pub blue: SideSpec,
    /// The enemy.
    pub red: SideSpec,
    /// Civilians.
    pub neutral: Option<SideSpec>,
    /// The points to hold, in `control`.
    #[serde(default)]
    pub points: Vec<PlaceSpec>,
    /// The score that wins `control`. The default is 100 for each point.
    pub score_limit: Option<Located<u32>>,
    /// In `control`, soldiers can be bought while fewer than this many stand. The default is 8.
    pub squad_limit: Option<Located<u32>>,
    /// Where the charge may be set, in `demolition`.
    #[serde(default)]
    pub sites: Vec<PlaceSpec>,
    /// Seconds from setting the charge to the blast. The default is 25.
    pub fuse: Option<Located<Seconds>>,
    /// Where the captive must be brought, in `rescue`.
    #[serde(default)]
    pub exits: Vec<PlaceSpec>,
    /// Red's waves, in `survival`.
    #[serde(default)]
    pub waves: Vec<WaveSpec>,
    /// Triggers: rules that are tried at every tick, against the real world.
    #[serde(default)]
    pub trigger: Named<RuleSpec>,
    /// The triggers' facts.
    #[serde(default)]
    pub facts: FactSpecs,
    /// The triggers' variables, each with its type.
    #[serde(default)]
    pub memory: Named<Text>,
    /// The triggers' queries.
    #[serde(default)]
    pub query: Named<QuerySpec>,
    /// The names of the triggers' timers.
    #[serde(default)]
    pub words: Vec<Text>,
}

/// An optional objective. It counts only in a win.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BonusSpec {
    /// What it is, in a few words.
    pub goal: Text,
    /// The condition that earns it, written as a trigger's `when`. Without one, it is earned by not being lost.
    pub earned: Option<Text>,
    /// The condition that loses it, unless it has been earned.
    pub lost: Option<Text>,
}

/// One side.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SideSpec {
    /// Where it starts from and is reinforced. Both sides know it; without it the enemy has to search.
    pub base: Option<At>,
    /// `PROFILE[:SKILL]`. The command line overrides it.
    pub ai: Option<Text>,
    /// Supply at the start, in `control`.
    #[serde(default)]
    pub supply: u32,
    /// Whether its soldiers begin as guards who suspect nothing. The default is true only for red in `rescue`.
    pub unaware: Option<bool>,
    /// Names for those who have none, such as soldiers who are bought.
    #[serde(default)]
    pub call_signs: Vec<String>,
    /// Whether those who bleed out are said to be carried off the field, and not to die. It changes only the words.
    #[serde(default)]
    pub evacuates: bool,
    /// Its soldiers.
    pub units: Located<Vec<UnitSpec>>,
}

/// One soldier.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct UnitSpec {
    /// A class from the rules, such as `rifleman`.
    pub class: Text,
    /// Where they stand.
    pub at: At,
    /// A compass point, such as `north` or `southeast`. The default is towards the middle of the map.
    pub facing: Option<Text>,
    /// What they are called.
    pub name: Option<String>,
    /// Health at the start, in percent.
    pub health: Option<Located<u32>>,
    /// A loop that they walk until there is trouble.
    #[serde(default)]
    pub patrol: Vec<At>,
    /// A brain of their own, in place of their profile's.
    pub brain: Option<Text>,
    /// Whether they carry the charge, in `demolition`. The default is blue's first soldier.
    pub charge: Option<Located<bool>>,
    /// Whether they are the civilian to rescue. The default is the first civilian.
    pub captive: Option<Located<bool>>,
}

/// A point, a site or an exit.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PlaceSpec {
    /// Its middle.
    pub at: At,
    /// How far from the middle still counts. The default is 2 for a point, and 1 otherwise.
    pub radius: Option<Located<u32>>,
    /// What it is called. The default is a letter.
    pub name: Option<String>,
    /// `blue` or `red`: who holds a point at the start.
    pub holder: Option<Text>,
}

/// One wave.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WaveSpec {
    /// The class of each soldier.
    pub units: Located<Vec<Text>>,
    /// Where they come in, shared out in turn.
    pub from: Located<Vec<At>>,
    /// The longest that it waits after the wave before, in seconds. The default is 45.
    pub within: Option<Seconds>,
}
