//! How one campaign stands.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Fate, Medal, Report};
use crate::ai::Skill;
use crate::levels::campaign::Campaign;
use crate::sim::{Condition, Tick};

/// The health that comes back between two missions to someone who goes on both, in percent.
const MENDING: u32 = 35;
/// A wound no larger than this is forgotten.
const SCRATCH: u32 = 10;
/// The health with which someone who was left down begins the next.
const CARRIED_OUT: u32 = 40;

/// A soldier's record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Service {
    /// The health that they lack, in percent.
    wound: u32,
    /// How many missions they have been on.
    pub missions: u32,
    /// How many of the enemy they have brought down.
    pub felled: u32,
}

impl Service {
    /// The health with which they would set out, in percent.
    pub fn health(self) -> u32 {
        100 - self.wound.min(100 - CARRIED_OUT)
    }

    /// Their record after a mission. Whoever sat it out has healed.
    pub(super) fn after(self, fate: Option<&Fate>) -> Self {
        let Some(fate) = fate else { return Self { wound: 0, ..self } };
        let health = if fate.condition == Condition::Standing { fate.health + MENDING } else { CARRIED_OUT };
        Self {
            wound: Some(100_u32.saturating_sub(health)).filter(|wound| *wound > SCRATCH).unwrap_or(0),
            missions: self.missions.saturating_add(1),
            felled: self.felled.saturating_add(fate.felled),
        }
    }
}

/// The best win of a mission: against the highest skill, and of those the quickest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Best {
    /// The enemy's skill.
    pub skill: Skill,
    /// How long it took.
    pub ticks: Tick,
}

/// What all the wins of a mission have come to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Honours {
    /// Every medal from any of them.
    pub medals: BTreeSet<Medal>,
    /// The best that was not wound back.
    pub best: Option<Best>,
}

/// How the enemy's skill compares with what each mission was made for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::EnumIter, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Challenge {
    /// One named skill lower.
    Easier,
    /// The same.
    #[default]
    Usual,
    /// One higher.
    Harder,
}

impl Challenge {
    /// What it makes of a skill.
    pub fn applied_to(self, skill: Skill) -> Skill {
        const STEP: u8 = 25;
        match self {
            Self::Easier => Skill::new(skill.level().saturating_sub(STEP)),
            Self::Usual => skill,
            Self::Harder => Skill::new(skill.level() + STEP),
        }
    }
}

/// How one campaign stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tour {
    /// The names of the levels that have been won since it was last begun.
    pub won: BTreeSet<String>,
    /// By the level's name. Beginning again keeps these.
    pub honours: BTreeMap<String, Honours>,
    /// By the soldier's name.
    pub soldiers: BTreeMap<String, Service>,
    /// How hard the player wants it.
    pub challenge: Challenge,
}

impl Tour {
    /// The index of the first mission that has yet to be won.
    pub fn next(&self, campaign: &Campaign) -> Option<usize> {
        campaign.missions.iter().position(|mission| !self.won.contains(&mission.level.file.name))
    }

    /// Goes back to the first mission, with fresh soldiers.
    pub fn begin_again(&mut self) {
        (self.won, self.soldiers) = Default::default();
    }

    /// Only the first win of a mission is part of the story, and leaves its mark on the soldiers.
    pub(super) fn win(&mut self, level: &str, report: &Report) {
        if self.won.insert(level.to_owned()) {
            for fate in &report.fates {
                self.soldiers.entry(fate.name.clone()).or_default();
            }
            for (name, service) in &mut self.soldiers {
                *service = service.after(report.fates.iter().find(|fate| fate.name == *name));
            }
        }
        let honours = self.honours.entry(level.to_owned()).or_default();
        honours.medals.extend(&report.medals);
        let result =
            report.medals.contains(&Medal::Victory).then_some(Best { skill: report.skill, ticks: report.ticks });
        honours.best =
            honours.best.into_iter().chain(result).max_by_key(|best| (best.skill.level(), Reverse(best.ticks)));
    }
}
