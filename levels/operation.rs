//! What a seed makes of an operation: its name, its soldiers, and the two missions on offer at each stage.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::Recruit;
use super::generate::Recipe;
use crate::ai::{Player, Skill};
use crate::grid::Size;
use crate::sim::Mode;

/// How many missions there are.
pub const STAGES: usize = 5;
/// The most soldiers who go on one.
pub const PLACES: usize = 5;

/// At each stage: the enemy's skill in the safer mission, and the soldiers a side that its map is made for.
const RISE: [(u8, u32); STAGES] = [(0, 4), (15, 4), (30, 4), (45, 5), (60, 5)];
/// How much more skilled the enemy is in the bolder one.
const BOLDNESS: u8 = 15;
const SIZE: Size = Size::new(37, 21);
const PERSONALITIES: [&str; 4] = ["balanced", "raider", "turtle", "hunter"];
const CORE: [&str; 4] = ["rifleman", "gunner", "medic", "rifleman"];
const SPECIALISTS: [&str; 4] = ["scout", "sniper", "grenadier", "engineer"];
const SURNAMES: [&str; 24] = [
    "Abara", "Bell", "Castro", "Dahl", "Eze", "Farrow", "Gallo", "Hale", "Ito", "Joshi", "Kerr", "Lund", "Mbeki",
    "Nagy", "Ortiz", "Pike", "Quinn", "Rahimi", "Sato", "Toure", "Ulrich", "Vega", "Wren", "Yilmaz",
];
const CODE_WORDS: [[&str; 12]; 2] = [
    ["Amber", "Bitter", "Cold", "Distant", "Hollow", "Iron", "Long", "Pale", "Quiet", "Silver", "Thin", "Winter"],
    [
        "Anvil", "Bell", "Candle", "Compass", "Harvest", "Ladder", "Lantern", "Meadow", "Needle", "River", "Sparrow",
        "Tide",
    ],
];

/// What winning a mission brings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reward {
    /// Every wound heals.
    Rest,
    /// Another soldier joins.
    Soldier(Recruit),
}

/// A mission that can be chosen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Offer {
    /// Its map, which also has the seed of its dice.
    pub recipe: Recipe,
    /// Who plays red.
    pub enemy: Player,
    /// What winning it brings; nothing, at the last stage.
    pub reward: Option<Reward>,
}

/// All that an operation's seed decides.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// What it is called.
    pub title: String,
    /// Those whom it begins with.
    pub soldiers: Vec<Recruit>,
    /// For each stage, a safer mission and a bolder one, in different modes.
    pub stages: [[Offer; 2]; STAGES],
}

impl Plan {
    /// The operation of a seed.
    pub fn of(seed: u64) -> Self {
        let dice = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let title = CODE_WORDS.map(|words| *words.choose(dice).expect("there are words")).join(" ");
        let (mut names, mut specialists, mut modes) = (SURNAMES, SPECIALISTS, Vec::from_iter(Mode::iter()));
        names.shuffle(dice);
        specialists.shuffle(dice);
        modes.shuffle(dice);
        let classes = CORE.into_iter().chain(specialists).chain(CORE).zip(names);
        let mut recruits = classes.map(|(class, name)| Recruit { name: name.to_owned(), ..Recruit::of_class(class) });
        let soldiers = recruits.by_ref().take(PLACES + 2).collect();
        let stages = std::array::from_fn(|stage| {
            let (skill, units) = RISE[stage];
            let rewards = [Some(Reward::Rest), recruits.next().map(Reward::Soldier)];
            [0, 1].map(|choice| Offer {
                // Each mode is on offer twice, once as the safer mission and once as the bolder.
                recipe: Recipe {
                    mode: modes[(stage + 2 * choice) % modes.len()],
                    seed: dice.random_range(0..100_000),
                    size: Some(SIZE),
                    units: Some(units),
                    squad: Vec::new(),
                },
                enemy: Player {
                    skill: Some(Skill::new(skill + BOLDNESS * choice as u8)),
                    ..Player::named(PERSONALITIES.choose(dice).expect("there are personalities"))
                },
                reward: rewards[choice].clone().filter(|_| stage + 1 < STAGES),
            })
        });
        Self { title, soldiers, stages }
    }
}
