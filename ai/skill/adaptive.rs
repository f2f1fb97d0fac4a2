//! `adaptive`: between missions it moves towards an even fight. Within one it may ease off, and never hardens, so that
//! a good plan keeps its reward.

use serde::{Deserialize, Serialize};

use super::Skill;

/// The first step after a mission, and the smallest. Steps shrink as the player becomes known.
const FIRST_STEP: f32 = 22.0;
const LEAST_STEP: f32 = 6.0;
/// The estimate may run this far off the scale, so that one lucky mission does not lift it off either end.
const OVERRUN: f32 = 12.0;
/// It begins to ease off when its lead in the share of its soldiers still standing is this large.
const COMFORTABLE_LEAD: f32 = 0.35;
/// The most levels by which it eases off in a mission, and by how many at a time.
const MOST_EASING: u8 = 20;
const EASING_STEP: u8 = 10;

/// What `adaptive` has made of one player so far.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Adaptation {
    estimate: f32,
    missions: u32,
}

impl Default for Adaptation {
    fn default() -> Self {
        Self::from(Skill::ADAPTIVE)
    }
}

impl From<Skill> for Adaptation {
    fn from(skill: Skill) -> Self {
        Self { estimate: skill.level().into(), missions: 0 }
    }
}

impl Adaptation {
    /// The skill for the next mission.
    pub fn skill(self) -> Skill {
        Skill::adaptive(self.estimate.round() as u8)
    }

    /// Takes in a mission that the AI scored 1 in for a win, a half for a draw and 0 for a loss.
    ///
    /// ```
    /// # use fireteam::ai::Adaptation;
    /// let start = Adaptation::default();
    /// assert!(start.after(0.0).skill().level() > start.skill().level());
    /// assert!(start.after(1.0).skill().level() < start.skill().level());
    /// ```
    #[must_use]
    pub fn after(self, score: f32) -> Self {
        let step = (FIRST_STEP / (1.0 + self.missions as f32 / 4.0)).max(LEAST_STEP);
        let estimate = (self.estimate + step * (1.0 - 2.0 * score)).clamp(-OVERRUN, 100.0 + OVERRUN);
        Self { estimate, missions: self.missions.saturating_add(1) }
    }
}

impl Skill {
    /// The skill to go on with in mid-mission. `lead` is the share of its soldiers that stand, less the player's.
    #[must_use]
    pub fn eased(self, lead: f32) -> Self {
        match self.began_at() {
            Some(start) if lead >= COMFORTABLE_LEAD => {
                self.lowered_to(self.level().saturating_sub(EASING_STEP).max(start.saturating_sub(MOST_EASING)))
            }
            _ => self,
        }
    }
}
