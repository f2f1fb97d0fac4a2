//! What skill means: curves from a skill of 0 to 100 to traits such as reaction time, and to the chance of each
//! blunder.

use schemars::JsonSchema;
use serde::Deserialize;
use unicode_width::UnicodeWidthChar;

use super::{BlunderKind, Skill};
use crate::ai::script::Word;
use crate::ai::script::names::check_name;
use crate::content::{Diagnostics, Kind, Library, Located, Named, Report, Text, normalise, plain};

/// `[skill, value]` points, lowest skill first, joined by straight lines.
type Points = Vec<[f32; 2]>;

/// A skills file.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SkillsSpec {
    /// Each trait as `[skill, value]` points, lowest skill first, joined by straight lines.
    traits: Named<Located<Points>>,
    /// The named blunders.
    #[serde(default)]
    blunder: Named<BlunderSpec>,
}

/// A named blunder.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct BlunderSpec {
    /// The chance each second of making it, given its cause, as `[skill, chance]` points.
    chance: Located<Points>,
    /// The label that gives it away on the map.
    tell: String,
    /// The mark beside the soldier.
    mark: Located<char>,
    /// How to punish it.
    opening: String,
}

/// The curve of each trait and each blunder.
#[derive(Clone, Debug, Default)]
pub(crate) struct Curves {
    traits: Vec<(String, Points)>,
    blunders: Vec<(BlunderKind, Points)>,
}

impl Curves {
    pub fn load(library: &Library) -> Result<Self, Diagnostics> {
        let (spec, mut report) = library.layered(Kind::Skills)?.read::<SkillsSpec>();
        let curves = spec.map(|spec| Self {
            traits: spec.traits.into_iter().map(|(name, points)| named_curve(&name, points, &mut report)).collect(),
            blunders: spec.blunder.into_iter().map(|(name, spec)| spec.read(&name, &mut report)).collect(),
        });
        Ok(report.finish(curves)?.0)
    }

    pub fn trait_names(&self) -> impl Iterator<Item = &str> {
        self.traits.iter().map(|(name, _)| name.as_str())
    }

    pub fn blunders(&self) -> impl Iterator<Item = &BlunderKind> {
        self.blunders.iter().map(|(kind, _)| kind)
    }

    /// Each trait's value at a skill.
    pub fn traits_at(&self, skill: Skill) -> impl Iterator<Item = (String, f32)> {
        self.traits.iter().map(move |(name, points)| (name.clone(), value_at(points, skill)))
    }

    /// Each blunder's chance at a skill.
    pub fn temptations_at(&self, skill: Skill) -> impl Iterator<Item = (Word, f32)> {
        self.blunders.iter().map(move |(kind, points)| (Word::of(&kind.name), value_at(points, skill)))
    }
}

impl BlunderSpec {
    fn read(self, name: &Text, report: &mut Report) -> (BlunderKind, Points) {
        let (name, points) = named_curve(name, self.chance, report);
        if self.mark.width() != Some(1) {
            report.error(self.mark.span, "a mark must be one column wide", "use a letter or a sign such as `?`");
        }
        let (tell, opening) = (plain(&self.tell), plain(&self.opening));
        (BlunderKind { name, tell, mark: *self.mark, opening }, points)
    }
}

fn named_curve(name: &Text, points: Located<Points>, report: &mut Report) -> (String, Points) {
    check_name(&normalise(name), name.span, report);
    let is_finite = points.as_flattened().iter().all(|number| number.is_finite());
    if points.is_empty() || !points.is_sorted_by(|low, high| low[0] < high[0]) || !is_finite {
        let help = "list [skill, value] points with skills rising, as in [[0, 0.9], [100, 0.1]]";
        report.error(points.span, "this is not a curve", help);
    }
    (normalise(name), points.value)
}

fn value_at(points: &[[f32; 2]], skill: Skill) -> f32 {
    let level = f32::from(skill.level());
    let next = points.partition_point(|point| point[0] < level).min(points.len() - 1);
    let ([low, at_low], [high, at_high]) = (points[next.saturating_sub(1)], points[next]);
    let share = if high > low { ((level - low) / (high - low)).clamp(0.0, 1.0) } else { 1.0 };
    at_low + share * (at_high - at_low)
}
