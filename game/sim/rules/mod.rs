//! The numbers of the simulation, read from `rules.toml` and from the mods laid over it.

mod arms;
mod class;
mod numbers;
mod terrain;
mod tuning;

use schemars::JsonSchema;
use serde::Deserialize;

pub use arms::{Gear, GearKind, Weapon, WeaponKind};
pub use class::{Class, ClassId};
pub use numbers::{Seconds, between};
pub use terrain::{Terrain, TerrainId};
pub use tuning::{Combat, Morale, Movement, Noise, Objectives, Sight, Stealth, Suppression};

use super::Pace;
use crate::content::link::Linked;
use crate::content::{Diagnostics, Kind, Library, Named, Report, Sources, Text, normalise};

/// The most terrains, or classes, that the rules may define.
const MOST_KINDS: usize = 200;

/// Every number of the simulation.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// How soldiers see.
    pub sight: Sight,
    /// How far sounds carry.
    pub noise: Noise,
    /// How soldiers move.
    pub movement: Movement,
    /// How shots are resolved.
    pub combat: Combat,
    /// How fire pins soldiers.
    pub suppression: Suppression,
    /// What wears soldiers down.
    pub morale: Morale,
    /// How a side behaves before the alarm.
    pub stealth: Stealth,
    /// Capturing, supply, planting and defusing.
    pub objectives: Objectives,
    /// The kinds of tile, by name.
    terrain: Named<Terrain>,
    /// The weapons, by name.
    weapon: Named<Weapon>,
    /// What can be thrown, built or used, by name.
    gear: Named<Gear>,
    /// The kinds of soldier, by name.
    class: Named<Class>,
    #[serde(skip)]
    sources: Sources,
}

impl Linked for Rules {
    fn link_name(&self) -> String {
        Self::LINK.to_owned()
    }
}

impl Rules {
    /// What saved state calls the rules, of which a battle has one set.
    pub(super) const LINK: &str = "rules";

    /// The shipped rules under the library's enabled mods.
    pub fn load(library: &Library) -> Result<Self, Diagnostics> {
        let (mut rules, mut report) = library.layered(Kind::Rules)?.read::<Self>();
        if let Some(rules) = &mut rules {
            rules.link(&mut report);
            rules.sources = report.sources.clone();
        }
        Ok(report.finish(rules)?.0)
    }

    /// Whether there is no class of a name only because a mod has dropped it.
    pub fn has_dropped_class(&self, name: &str) -> bool {
        let (name, entry) = (normalise(name), format!("class.{}", normalise(name)));
        let drops = |text: &str| {
            let table = text.parse::<toml::Table>().ok()?;
            table
                .get("drop")?
                .as_array()?
                .iter()
                .find(|item| item.as_str().map(normalise).as_ref() == Some(&entry))
                .map(drop)
        };
        self.class_named(&name).is_none() && self.sources.files().skip(1).any(|file| drops(&file.text).is_some())
    }

    /// The files that the rules' spans refer to.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// One terrain.
    pub fn terrain(&self, id: TerrainId) -> &Terrain {
        &self.terrain[usize::from(id.0)]
    }

    /// Every terrain.
    pub fn terrains(&self) -> impl Iterator<Item = (TerrainId, &Terrain)> {
        (0..).map(TerrainId).zip(self.terrain.values())
    }

    /// One class.
    pub fn class(&self, id: ClassId) -> &Class {
        &self.class[usize::from(id.0)]
    }

    /// Every class.
    pub fn classes(&self) -> impl Iterator<Item = (ClassId, &Class)> {
        (0..).map(ClassId).zip(self.class.values())
    }

    /// The class of a name, in any letter case.
    pub fn class_named(&self, name: &str) -> Option<ClassId> {
        let name = normalise(name);
        self.classes().find(|(_, class)| class.name == name).map(|(id, _)| id)
    }

    /// What it costs a class to open a door on the way, in the units of a step's cost.
    pub fn delay_at(&self, terrain: &Terrain, class: &Class) -> u32 {
        terrain.opened.map_or(0, |_| self.movement.door_time.ticks() * class.stride)
    }

    /// How far a step onto some terrain is heard.
    pub fn noise_at(&self, terrain: &Terrain, pace: Pace) -> u32 {
        let haste = if pace == Pace::Walk { 0 } else { self.noise.sprint };
        terrain.noise.max(haste).max(terrain.opened.map_or(0, |_| self.noise.door))
    }

    /// Resolves the names by which one part refers to another, and checks what a single number cannot show.
    fn link(&mut self, report: &mut Report) {
        for crowded in [self.terrain.keys().nth(MOST_KINDS), self.class.keys().nth(MOST_KINDS)].into_iter().flatten() {
            report.error(crowded.span, format!("this is past the limit of {MOST_KINDS} kinds"), "remove some");
        }
        if report.faults.has_errors() {
            return;
        }
        terrain::link(&mut self.terrain, report);
        self.weapon.iter_mut().for_each(|(name, weapon)| weapon.link(name, report));
        self.gear.iter_mut().for_each(|(name, gear)| gear.link(name, &self.terrain, report));
        self.class.iter_mut().for_each(|(name, class)| class.link(name, &self.weapon, &self.gear, report));
    }
}

/// The definition that `name` refers to, with its place in the table.
fn look_up<'a, T>(name: &Text, kind: &str, table: &'a Named<T>, report: &mut Report) -> Option<(usize, &'a T)> {
    report.choose(name, kind, table.keys().map(|key| normalise(key)).zip(table.values().enumerate()))
}
