//! A mission that is about to be fought, and who can go on it.

use std::sync::Arc;

use super::Sketch;
use crate::ai::Player;
use crate::content::{Diagnostics, normalise};
use crate::levels::campaign::Campaign;
use crate::levels::operation::{Offer, PLACES};
use crate::levels::{Level, Recruit};
use crate::saves::progress::{Challenge, Operation, Purpose, Service, Tour};
use crate::sim::Side;
use crate::tui::field::fresh_seed;
use crate::tui::screen::Context;

/// Someone who can go.
pub struct Candidate {
    pub recruit: Recruit,
    pub about: String,
    pub service: Service,
}

impl Candidate {
    fn new(name: &str, class: &str, about: &str, service: Service) -> Self {
        let recruit = Recruit { name: name.to_owned(), class: class.to_owned(), health: service.health() };
        Self { recruit, about: about.to_owned(), service }
    }
}

pub struct Sortie {
    pub level: Arc<Level>,
    pub purpose: Purpose,
    pub seed: u64,
    pub candidates: Vec<Candidate>,
    /// For each of the level's places, an index into `candidates`.
    pub squad: Vec<usize>,
    /// In a campaign, how hard the player wants it.
    pub challenge: Option<Challenge>,
    /// In an operation, the mission that has been chosen.
    pub chosen: Option<Chosen>,
}

/// One of the two missions that an operation has on offer.
pub struct Chosen {
    /// The operation, as it stood then.
    pub operation: Operation,
    pub index: usize,
    enemy: Player,
}

impl Sortie {
    /// Wounds belong to the story, so a mission that has been won before is fought without them.
    pub fn of_mission(campaign: &Campaign, index: usize, tour: &Tour) -> Self {
        let level = campaign.missions[index].level.clone();
        let candidate = |name: &str, class: &str, about: &str| {
            let mut candidate =
                Candidate::new(name, class, about, tour.soldiers.get(name).copied().unwrap_or_default());
            if tour.won.contains(&level.file.name) {
                candidate.recruit.health = 100;
            }
            candidate
        };
        let joined = campaign.soldiers.iter().filter(|soldier| soldier.joins <= index);
        let mut candidates: Vec<Candidate> = joined.map(|own| candidate(&own.name, &own.class, &own.about)).collect();
        let mut squad = Vec::new();
        for recruit in level.lineup(Side::Blue) {
            let is_theirs = |at: &usize| {
                !squad.contains(at) && normalise(&candidates[*at].recruit.name) == normalise(&recruit.name)
            };
            let at = (0..candidates.len()).find(is_theirs).unwrap_or(candidates.len());
            if at == candidates.len() {
                let mut guest = candidate(&recruit.name, &recruit.class, "");
                guest.recruit.health = guest.recruit.health.min(recruit.health);
                candidates.push(guest);
            }
            squad.push(at);
        }
        let purpose = Purpose::Mission { campaign: campaign.name.clone(), level: level.file.name.clone() };
        Self { level, purpose, seed: fresh_seed(), candidates, squad, challenge: Some(tour.challenge), chosen: None }
    }

    /// The fittest are chosen to begin with.
    pub fn of_offer(operation: &Operation, (index, offer): (usize, &Offer), level: Arc<Level>) -> Self {
        let candidates: Vec<Candidate> =
            operation.living().map(|own| Candidate::new(&own.name, &own.class, "", own.service)).collect();
        let mut squad: Vec<usize> = (0..candidates.len()).collect();
        squad.sort_by_key(|at| candidates[*at].recruit.health < 75);
        squad.truncate(PLACES);
        squad.sort_unstable();
        let chosen = Some(Chosen { operation: operation.clone(), index, enemy: offer.enemy.clone() });
        Self { level, purpose: Purpose::Operation, seed: offer.recipe.seed, candidates, squad, challenge: None, chosen }
    }

    /// The indices of those who stay behind.
    pub fn reserve(&self) -> impl Iterator<Item = usize> {
        (0..self.candidates.len()).filter(|at| !self.squad.contains(at))
    }

    /// The battle with the squad as it is chosen.
    pub(super) fn sketch(&self, context: &Context) -> Result<Sketch, Diagnostics> {
        let squad: Vec<Recruit> = self.squad.iter().map(|at| self.candidates[*at].recruit.clone()).collect();
        let mut level = self.level.recast(Side::Blue, &squad, &context.library)?;
        if self.purpose != Purpose::Operation {
            level = level.evacuating(Side::Blue, &context.library)?;
        }
        let mut sketch = Sketch::of(&level.file, self.chosen.as_ref().map(|chosen| &chosen.enemy), context)?;
        let skill = self.challenge.unwrap_or_default().applied_to(sketch.scenario.doctrines[Side::Red].skill);
        sketch.scenario.set_skill(Side::Red, skill);
        Ok(sketch)
    }
}
