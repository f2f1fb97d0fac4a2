//! What `adaptive` has made of this player, kept between battles.

use std::path::{Path, PathBuf};

use super::Bout;
use crate::ai::{Adaptation, Player, Skill};
use crate::battle::Scenario;
use crate::battle::bots::Entrant;
use crate::battle::live::Recipe;
use crate::content::Diagnostics;
use crate::saves::{Envelope, Fault};
use crate::sim::Side;

const ENVELOPE: Envelope = Envelope { tag: *b"ADPT", noun: "record of adaptive skill" };
/// The note of a battle that is to count, and the note that then says what came of it.
pub const ADAPTING: &str = "adapting";
pub const ADAPTED: &str = "adapted";

pub fn path(home: &Path) -> PathBuf {
    home.join("adaptive.progress")
}

fn read(path: &Path) -> Result<Adaptation, Fault> {
    if path.exists() { Ok(ENVELOPE.read::<(), _>(path)?.1) } else { Ok(Adaptation::default()) }
}

/// If red's skill is plain `adaptive`, puts it where the last battle left it, and returns true.
pub fn recall(recipe: &mut Recipe, scenario: &mut Scenario, home: &Path) -> Result<bool, Diagnostics> {
    let enemy = &scenario.doctrines[Side::Red];
    if enemy.skill != Skill::ADAPTIVE {
        return Ok(false);
    }
    let profile = enemy.files[0].path.as_ref().map_or(enemy.name.clone(), |path| path.to_string_lossy().into());
    recipe.players[Side::Red as usize] = Some(Entrant::Ai(Player { profile, skill: Some(read(&path(home))?.skill()) }));
    *scenario = recipe.load()?;
    Ok(true)
}

impl Bout {
    /// Lets `adaptive` learn from a battle that has just ended. One that was wound back has been counted already.
    pub(super) fn adapt(&mut self) -> Result<(), Fault> {
        let counts = self.notes.remove(ADAPTING).is_some() && !self.is_rewound();
        let Some(path) = self.adaptation.as_deref().filter(|_| counts) else { return Ok(()) };
        let winner = self.battle.sim().outcome().and_then(|outcome| outcome.winner);
        let next = read(path)?.after(winner.map_or(0.5, |winner| f32::from(winner == Side::Red)));
        let skill = self.battle.team(Side::Red).skill();
        let (began, ended) = (skill.began_at().unwrap_or_default(), skill.level());
        let easing = if ended < began { format!(" and eased off to {ended}") } else { String::new() };
        let note = format!("Adaptive began at skill {began}{easing}. Next time it begins at {}.", next.skill().level());
        self.notes.insert(ADAPTED.into(), note);
        // A folder that cannot be made is reported by the write.
        let _ = path.parent().map(std::fs::create_dir_all);
        ENVELOPE.write(path, &ENVELOPE.seal(&(), &next))
    }
}
