//! The kinds of mission. Levels, the generator, the editor and the screen know a mode only by its [`Terms`].

use serde::{Deserialize, Serialize};

use super::Step;
use crate::sim::{Charge, Condition, Ending, Mission, ObjectiveKind, Props, Side};

/// A kind of mission.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumIter,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    /// Be the last side standing.
    #[default]
    Elimination,
    /// Hold points, which give score and supply.
    Control,
    /// Blue carries a charge to a site and sets it off.
    Demolition,
    /// Blue reaches a civilian and walks them to an exit.
    Rescue,
    /// Blue outlasts the waves.
    Survival,
}

/// What makes a mode.
pub struct Terms {
    /// What its levels have besides soldiers.
    pub props: Props,
    /// Who loses on time, unless that is for the level to say.
    pub attacker: Option<Side>,
    /// What blue must do.
    pub goal: fn(&Mission) -> String,
    /// What a generated level tells the player.
    pub briefing: &'static str,
    /// Its own rules, run at every tick. In any mode, the battle also ends when time or a side runs out.
    pub(super) judge: fn(&mut Step<'_>),
}

impl Mode {
    /// What makes this mode.
    pub fn terms(self) -> &'static Terms {
        match self {
            Self::Elimination => &Terms {
                props: Props::None,
                attacker: None,
                goal: |_| "Be the last side standing.".into(),
                briefing: "A squad just like yours is coming from the east. Be the last side standing.",
                judge: |step| step.break_lull(),
            },
            Self::Control => &Terms {
                props: Props::Points,
                attacker: None,
                goal: |mission| {
                    format!("Hold the points: first to {} wins. Points pay for soldiers.", mission.score_limit)
                },
                briefing: "Take the points and hold them. They give score, and the supply that buys soldiers.",
                judge: control,
            },
            Self::Demolition => &Terms {
                props: Props::Charge,
                attacker: Some(Side::Blue),
                goal: |_| "Carry the charge to a site, set it, and guard it until it blows.".into(),
                briefing: "Carry the charge to either site, set it, and guard it until it goes off.",
                judge: demolition,
            },
            Self::Rescue => &Terms {
                props: Props::Captive,
                attacker: Some(Side::Blue),
                goal: |_| "Reach the captive, talk to them, and walk them to an exit.".into(),
                briefing: "Find the captive and walk them back to your camp. The guards suspect nothing, yet.",
                judge: rescue,
            },
            Self::Survival => &Terms {
                props: Props::Waves,
                attacker: Some(Side::Red),
                goal: |_| "Outlast the waves.".into(),
                briefing: "Hold out. They will come from every side, and each wave is larger than the last.",
                judge: |step| step.break_lull(),
            },
        }
    }

    /// What its levels have besides soldiers.
    pub fn props(self) -> Props {
        self.terms().props
    }
}

fn control(step: &mut Step<'_>) {
    step.hold_points();
    let mission = &step.state.mission;
    if mission.score.0.iter().any(|score| *score >= mission.score_limit) {
        step.end(mission.favours(), Ending::Score);
    }
}

fn demolition(step: &mut Step<'_>) {
    if matches!(step.state.charge, Some(Charge::Set(_, goes_off)) if goes_off <= step.now) {
        step.end(Some(Side::Blue), Ending::Demolition);
    }
}

fn rescue(step: &mut Step<'_>) {
    let Some(captive) = step.state.captive.map(|id| step.soldiers.get(id).soldier()) else { return };
    let mut exits = step.state.mission.objectives.iter().filter(|place| place.kind == ObjectiveKind::Exit);
    let is_out = captive.identity.side == Side::Blue && exits.any(|exit| exit.covers(captive.tile()));
    match captive.health.condition {
        Condition::Standing if is_out => step.end(Some(Side::Blue), Ending::Rescue),
        Condition::Dead => step.end(Some(Side::Red), Ending::CaptiveLost),
        _ => {}
    }
}
