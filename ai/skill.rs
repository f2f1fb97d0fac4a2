//! What skill means: curves from a skill of 0 to 100 to traits such as reaction time.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Skill;
use super::script::names::check_name;
use crate::content::{Diagnostics, Kind, Library, Located, Named, normalise};

/// A skills file.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SkillsSpec {
    /// Each trait as `[skill, value]` points, lowest skill first, joined by straight lines.
    traits: Named<Located<Vec<[f32; 2]>>>,
}

/// The curve of each trait.
#[derive(Debug)]
pub(crate) struct Curves(Vec<(String, Vec<[f32; 2]>)>);

impl Curves {
    pub fn load(library: &Library) -> Result<Self, Diagnostics> {
        let (spec, mut report) = library.layered(Kind::Skills)?.read::<SkillsSpec>();
        for (name, points) in spec.iter().flat_map(|spec| &spec.traits) {
            check_name(&normalise(name), name.span, &mut report);
            if points.is_empty()
                || !points.is_sorted_by(|low, high| low[0] < high[0])
                || !points.as_flattened().iter().all(|number| number.is_finite())
            {
                report.error(
                    points.span,
                    "this is not a curve",
                    "list [skill, value] points with skills rising, as in [[0, 0.9], [100, 0.1]]",
                );
            }
        }
        let curves = spec
            .map(|spec| Self(spec.traits.into_iter().map(|(name, points)| (normalise(&name), points.value)).collect()));
        Ok(report.finish(curves)?.0)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(name, _)| name.as_str())
    }

    /// Each trait's value at a skill.
    pub fn at(&self, skill: Skill) -> impl Iterator<Item = (String, f32)> {
        let level = f32::from(skill.level());
        self.0.iter().map(move |(name, points)| {
            let next = points.partition_point(|point| point[0] < level).min(points.len() - 1);
            let ([low, at_low], [high, at_high]) = (points[next.saturating_sub(1)], points[next]);
            let share = if high > low { ((level - low) / (high - low)).clamp(0.0, 1.0) } else { 1.0 };
            (name.clone(), at_low + share * (at_high - at_low))
        })
    }
}
