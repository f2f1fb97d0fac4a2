//! One match after another, each worth watching: another map, and unlike players of a high and equal skill.

use std::sync::Arc;

use crate::ai::{Player, Skill};
use crate::battle::bots::Entrant;
use crate::battle::live::Recipe;
use crate::content::{Diagnostics, Kind, Library};
use crate::levels::Level;
use crate::levels::campaign::skirmish_levels;
use crate::sim::Side;
use crate::sim::rules::Rules;
use crate::tui::is_army;

const PERSONALITIES: [&str; 4] = ["balanced", "raider", "turtle", "hunter"];
/// The one that waits, and so makes a dull attacker.
const PATIENT: &str = "turtle";
/// Good enough to manoeuvre, and still able to blunder.
const SKILLS: [Skill; 2] = [Skill::new(50), Skill::new(75)];
/// A level with fewer soldiers than this on a side makes a dull match.
const FEWEST: usize = 3;

#[derive(Clone)]
pub struct Series {
    /// The players who were asked for.
    players: [Option<Entrant>; 2],
    /// The seed of the match that is on.
    pub seed: u64,
}

impl Series {
    pub fn new(players: [Option<Entrant>; 2], seed: u64) -> Self {
        Self { players, seed }
    }

    pub fn next(&self) -> Self {
        Self { seed: self.seed.wrapping_add(1), ..self.clone() }
    }

    pub fn recipe(&self, library: &Library) -> Result<Recipe, Diagnostics> {
        let (shipped, turn) = (Library::default(), (self.seed % (1 << 24)) as usize);
        let rules = Arc::new(Rules::load(&shipped)?);
        let load = |name: &String| {
            Level::load_with(&shipped.named(Kind::Level, name, None).ok()?, &shipped, rules.clone()).ok()
        };
        let is_a_match = |level: &Level| {
            let strength = |side| level.setup.soldiers.iter().filter(|soldier| soldier.side == side).count();
            !is_army(level.setup.soldiers.len())
                && strength(Side::Blue) >= FEWEST
                && (strength(Side::Red) >= FEWEST || !level.waves.is_empty())
        };
        let levels: Vec<Level> = skirmish_levels(&shipped).iter().filter_map(load).filter(is_a_match).collect();
        let level = &levels[turn % levels.len()];
        let mut profiles = shipped.names(Kind::Profile);
        profiles.retain(|name| PERSONALITIES.contains(&name.as_str()));
        // Red's personality is always some way on from blue's, by a gap that changes more slowly.
        let gap = 1 + turn / profiles.len() % (profiles.len() - 1).max(1);
        let mut pair = [0, 1].map(|side| &profiles[(turn + side * gap) % profiles.len()]);
        if level.setup.mission.attacker.is_some_and(|attacker| pair[attacker as usize] == PATIENT) {
            pair.reverse();
        }
        let player = |side: usize| {
            let usual = Player { skill: Some(SKILLS[turn / 3 % 2]), ..Player::named(pair[side]) };
            self.players[side].clone().or(Some(Entrant::Ai(usual)))
        };
        let level = library.named(Kind::Level, &level.file.name, None)?;
        Ok(Recipe { level, players: [0, 1].map(player), library: library.clone() })
    }
}
