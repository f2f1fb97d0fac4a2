//! Where games are played, with everything loaded that they can share.

use std::sync::Arc;

use crate::ai::{Doctrine, Player};
use crate::battle::Scenario;
use crate::content::link::Linked;
use crate::content::{Diagnostics, File, Library};
use crate::levels::Level;
use crate::levels::generate::Recipe;
use crate::sim::Side;

/// A level, or a kind of generated level, and each player compiled against its rules.
pub struct Venue {
    site: Site,
    template: Scenario,
    doctrines: Vec<Arc<Doctrine>>,
}

#[derive(Clone)]
enum Site {
    /// A level, by the name that opens it.
    Fixed(String),
    /// A new level for each pair of games.
    Generated(Recipe, Library),
}

impl Venue {
    /// One level, which `name` opens.
    pub fn fixed(name: &str, level: &File, players: &[Player], library: &Library) -> Result<Self, Diagnostics> {
        Self::load(Site::Fixed(name.to_owned()), level, players, library)
    }

    /// Levels made from a recipe, each with the seed of its games.
    pub fn generated(recipe: Recipe, players: &[Player], library: &Library) -> Result<Self, Diagnostics> {
        let sample = recipe.file()?;
        Self::load(Site::Generated(recipe, library.clone()), &sample, players, library)
    }

    fn load(site: Site, level: &File, players: &[Player], library: &Library) -> Result<Self, Diagnostics> {
        let doctrine = |player| Ok(Scenario::load(level, [Some(player); 2], library)?.doctrines[Side::Blue].clone());
        let doctrines = players.iter().map(doctrine).collect::<Result<_, Diagnostics>>()?;
        Ok(Self { site, template: Scenario::load(level, [players.first(); 2], library)?, doctrines })
    }

    /// The names of the mods in force.
    pub fn mods(&self) -> &[String] {
        &self.template.level.mods
    }

    /// The name that opens the level played with a seed.
    pub fn level_name(&self, seed: u64) -> String {
        match &self.site {
            Site::Fixed(name) => name.clone(),
            Site::Generated(recipe, _) => Recipe { seed, ..recipe.clone() }.to_string(),
        }
    }

    /// The level, or one of the kind.
    pub fn sample(&self) -> &Level {
        &self.template.level
    }

    /// How many players there are.
    pub fn players(&self) -> usize {
        self.doctrines.len()
    }

    /// One of them.
    pub fn doctrine(&self, player: usize) -> &Arc<Doctrine> {
        &self.doctrines[player]
    }

    /// The same place, for a newcomer against the first of its players.
    pub(super) fn challenged_by(&self, newcomer: Arc<Doctrine>) -> Self {
        Self {
            site: self.site.clone(),
            template: self.template.clone(),
            doctrines: vec![newcomer, self.doctrines[0].clone()],
        }
    }

    /// Whether two of the players have the same brains, numbers and skill.
    pub fn are_twins(&self, players: [usize; 2]) -> bool {
        self.doctrines[players[0]].link_name() == self.doctrines[players[1]].link_name()
    }

    /// The level played with a seed.
    pub(super) fn level(&self, seed: u64) -> Result<Arc<Level>, Diagnostics> {
        match &self.site {
            Site::Fixed(_) => Ok(self.template.level.clone()),
            Site::Generated(recipe, library) => {
                let file = Recipe { seed, ..recipe.clone() }.file()?;
                Level::load_with(&file, library, self.template.level.rules.clone()).map(Arc::new)
            }
        }
    }

    /// A level between any two who are compiled against its rules, blue first.
    pub(super) fn between(&self, level: Arc<Level>, players: [&Arc<Doctrine>; 2]) -> Scenario {
        let mut scenario = self.template.clone();
        scenario.level = level;
        for (side, player) in Side::FIGHTING.into_iter().zip(players) {
            scenario.doctrines[side] = player.clone();
        }
        scenario
    }
}
