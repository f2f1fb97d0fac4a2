//! A level and its players, loaded once and played under any number of seeds.

use std::sync::Arc;

use crate::ai::{Doctrine, Player, Skill};
use crate::content::{Diagnostics, File, Kind, Library};
use crate::levels::Level;
use crate::sim::{PerSide, Side};

/// Everything that decides a battle, but for the seed.
#[derive(Clone, Debug)]
pub struct Scenario {
    /// Where it is fought.
    pub level: Arc<Level>,
    /// How each side plays.
    pub doctrines: PerSide<Arc<Doctrine>>,
}

impl Scenario {
    /// Loads a level and its players. A side with no player given gets the level's, or else `balanced`.
    /// For a human, give [`Player::human`].
    pub fn load(level: &File, [blue, red]: [Option<&Player>; 2], library: &Library) -> Result<Self, Diagnostics> {
        let mut library = library.for_level(level);
        let level = Arc::new(Level::load(level, &library)?);
        let mut compiled = Vec::new();
        let mut load = |side: Side, given: Option<&Player>, default: Player| {
            let (player, profile) = match (given, &level.players[side]) {
                (None, Some((player, profile))) => (player, profile.clone()),
                (given, _) => {
                    let player = given.unwrap_or(&default);
                    (player, library.open(Kind::Profile, &player.profile)?)
                }
            };
            let skill = player.skill.unwrap_or_default();
            let doctrine = Doctrine::load_sharing(&compiled, &profile, skill, &library, &level.rules)?;
            compiled.extend(doctrine.brains().cloned());
            Ok::<_, Diagnostics>(Arc::new(doctrine))
        };
        let doctrines = PerSide([
            load(Side::Blue, blue, Player::default())?,
            load(Side::Red, red, Player::default())?,
            load(Side::Neutral, None, Player::named("civilians"))?,
        ]);
        Ok(Self { level, doctrines })
    }

    /// Has the profile that plays a side do so at another skill.
    pub fn set_skill(&mut self, side: Side, skill: Skill) {
        self.doctrines[side] = Arc::new(self.doctrines[side].at_skill(skill));
    }
}
