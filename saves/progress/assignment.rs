//! What a battle counts towards, and what came of it.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, RandomState};

use serde::{Deserialize, Serialize};

use crate::ai::Skill;
use crate::battle::story::Story;
use crate::battle::{Audit, Battle};
use crate::levels::Level;
use crate::sim::{Condition, Member, Side, Tick};

const NOTE: &str = "assignment";

/// What a battle is fought for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the fields are names")]
pub enum Purpose {
    /// One of a tutorial's levels.
    Lesson { campaign: String, level: String },
    /// One of a campaign's.
    Mission { campaign: String, level: String },
    /// The sortie that an operation has under way.
    Operation,
}

impl Purpose {
    /// The name of the campaign or the tutorial.
    pub fn campaign(&self) -> Option<&str> {
        match self {
            Self::Lesson { campaign, .. } | Self::Mission { campaign, .. } => Some(campaign),
            Self::Operation => None,
        }
    }
}

/// Ties a battle to the player's progress. It travels in the notes of the battle's saves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assignment {
    /// What it is fought for.
    pub purpose: Purpose,
    /// A number that only the saves of this try share.
    pub attempt: u64,
    /// Who keeps the player company.
    #[serde(default)]
    pub companion: Option<Member>,
}

impl Assignment {
    /// A new try.
    pub fn new(purpose: Purpose, companion: Option<Member>) -> Self {
        Self { purpose, attempt: RandomState::new().hash_one(0), companion }
    }

    /// The one in a save's notes.
    pub fn noted_in(notes: &BTreeMap<String, String>) -> Option<Self> {
        serde_json::from_str(notes.get(NOTE)?).ok().filter(|found: &Self| Audit::TEXT.check(found).is_ok())
    }

    /// Writes one in a save's notes, or takes it out.
    pub fn note(assignment: Option<&Self>, notes: &mut BTreeMap<String, String>) {
        notes.remove(NOTE);
        notes.extend(assignment.map(|own| (NOTE.into(), serde_json::to_string(own).expect("it is plain data"))));
    }
}

/// Something to be proud of. None is given for a battle that was wound back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Medal {
    /// For winning.
    Victory,
    /// For winning with the optional objective.
    Bonus,
    /// For winning with all who set out on their feet.
    AllHome,
}

impl Medal {
    /// Those that can be had on a level.
    pub fn on_offer(level: &Level) -> impl Iterator<Item = Self> {
        [Self::Victory, Self::Bonus, Self::AllHome]
            .into_iter()
            .filter(|medal| *medal != Self::Bonus || level.bonus.is_some())
    }
}

/// How one of those who set out came back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fate {
    /// Their name.
    pub name: String,
    /// Whether they were standing at the end.
    pub condition: Condition,
    /// Their health then, in percent.
    pub health: u32,
    /// How many of the enemy they brought down.
    pub felled: u32,
}

/// How a battle went for blue.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report {
    /// The level's title.
    pub title: String,
    /// Whether blue won.
    pub is_won: bool,
    /// What that earned.
    pub medals: BTreeSet<Medal>,
    /// How long it took.
    pub ticks: Tick,
    /// How well red played.
    pub skill: Skill,
    /// What became of each who set out.
    pub fates: Vec<Fate>,
}

impl Report {
    /// The report on a battle, if it has ended.
    pub fn of(battle: &Battle, story: &Story, is_rewound: bool) -> Option<Self> {
        let (sim, level) = (battle.sim(), &battle.scenario().level);
        let is_won = sim.outcome()?.winner == Some(Side::Blue);
        let set_out = level.lineup(Side::Blue).into_iter().zip(&sim.observation(Side::Blue).squad).zip(story.records());
        let fates = set_out.map(|((recruit, soldier), record)| Fate {
            name: recruit.name,
            condition: soldier.health.condition,
            health: 100 * soldier.health.points / level.rules.class(soldier.identity.class).health,
            felled: record.felled,
        });
        let fates: Vec<Fate> = fates.collect();
        let is_earned = |medal: &Medal| match medal {
            Medal::Victory => true,
            Medal::Bonus => level.bonus.as_ref().is_some_and(|bonus| battle.guidance().bonus.unwrap_or(bonus.is_kept)),
            Medal::AllHome => fates.iter().all(|fate| fate.condition == Condition::Standing),
        };
        let medals = Medal::on_offer(level).filter(|medal| is_won && !is_rewound && is_earned(medal)).collect();
        let skill = battle.scenario().doctrines[Side::Red].skill;
        Some(Self { title: level.title.clone(), is_won, medals, ticks: sim.tick(), skill, fates })
    }
}
