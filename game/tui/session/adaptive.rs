//! What `adaptive` has made of this player, kept between battles.

use super::Bout;
use crate::ai::{Player, Skill};
use crate::battle::Scenario;
use crate::battle::bots::Entrant;
use crate::battle::live::Recipe;
use crate::content::Diagnostics;
use crate::saves::{Fault, Store};
use crate::sim::Side;

/// The note of a battle that is to count, and the note that then says what came of it.
pub const ADAPTING: &str = "adapting";
pub const ADAPTED: &str = "adapted";

/// If red's skill is plain `adaptive`, puts it where the last battle left it, and returns true.
pub fn recall(recipe: &mut Recipe, scenario: &mut Scenario, store: &Store) -> Result<bool, Diagnostics> {
    let enemy = &scenario.doctrines[Side::Red];
    if enemy.skill != Skill::ADAPTIVE {
        return Ok(false);
    }
    let profile = enemy.files[0].path.as_ref().map_or(enemy.name.clone(), |path| path.to_string_lossy().into());
    recipe.players[Side::Red as usize] =
        Some(Entrant::Ai(Player { profile, skill: Some(store.adaptation()?.skill()) }));
    *scenario = recipe.load()?;
    Ok(true)
}

impl Bout {
    /// Lets `adaptive` learn from a battle that has just ended. One that was wound back has been counted already.
    pub(super) fn adapt(&mut self) -> Result<(), Fault> {
        let counts = self.notes.remove(ADAPTING).is_some() && !self.is_rewound();
        if !counts || self.human != Some(Side::Blue) {
            return Ok(());
        }
        let winner = self.battle.sim().outcome().and_then(|outcome| outcome.winner);
        let score = winner.map_or(0.5, |winner| f32::from(winner == Side::Red));
        let next = self.store.change_adaptation(|adaptation| *adaptation = adaptation.after(score))?;
        let skill = self.battle.team(Side::Red).skill();
        let (began, ended) = (skill.began_at().unwrap_or_default(), skill.level());
        let easing = if ended < began { format!(" and eased off to {ended}") } else { String::new() };
        let note = format!("Adaptive began at skill {began}{easing}. Next time it begins at {}.", next.skill().level());
        self.notes.insert(ADAPTED.into(), note);
        Ok(())
    }
}
