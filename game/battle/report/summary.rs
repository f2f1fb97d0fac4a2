//! How a battle stands, in a few figures.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::battle::Battle;
use crate::sim::{Mode, Props, Side, TICKS_PER_SECOND, Tick};

/// The result of a battle. It serialises as the output of `match --json`, and holds no wall-clock time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    /// Who won; nobody in a draw, or if the battle has not ended.
    pub winner: Option<Side>,
    /// Why it ended, or `stopped` if it has not.
    pub reason: String,
    /// The seed.
    pub seed: u64,
    /// How long it lasted.
    pub ticks: Tick,
    /// The standing soldiers, summed over all ticks.
    pub unit_ticks: u64,
    /// A digest of the world at the end, in hexadecimal.
    pub state_hash: String,
    /// How each side fared.
    pub sides: Sides,
    /// The kind of mission.
    pub mode: Mode,
    /// The names of the mods in force.
    pub mods: Vec<String>,
}

/// The two sides that fight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sides {
    /// Blue.
    pub blue: SideSummary,
    /// Red.
    pub red: SideSummary,
}

/// How one side fared.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SideSummary {
    /// Its soldiers still on their feet.
    pub standing: u32,
    /// The blunders that its skill made it commit.
    pub blunders: u32,
    /// Its score, in `control`.
    pub score: u32,
    /// Who played it, as `PROFILE:SKILL`.
    pub player: String,
    /// What its bot did to forfeit, if it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<String>,
}

impl Summary {
    const UNFINISHED: &str = "stopped";

    /// The battle as it stands.
    pub fn of(battle: &Battle) -> Self {
        let sim = battle.sim();
        let side = |side| {
            let team = battle.team(side);
            SideSummary {
                standing: sim.standing(side),
                blunders: team.blunders().count(),
                score: sim.mission().score[side],
                player: battle
                    .outsider(side)
                    .map_or(format!("{}:{}", team.doctrine().name, team.doctrine().skill), String::from),
                forfeit: battle.forfeit(side).map(String::from),
            }
        };
        Self {
            winner: sim.outcome().and_then(|outcome| outcome.winner),
            reason: sim.outcome().map_or(Self::UNFINISHED.to_owned(), |outcome| outcome.reason.to_string()),
            seed: battle.seed(),
            ticks: sim.tick(),
            unit_ticks: battle.unit_ticks(),
            state_hash: format!("{:016x}", sim.state_hash()),
            sides: Sides { blue: side(Side::Blue), red: side(Side::Red) },
            mode: sim.mission().mode,
            mods: battle.scenario().level.mods.clone(),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = self.reason.replace('_', " ");
        match self.winner {
            Some(winner) => write!(f, "{winner} wins ({reason})")?,
            None if reason == Self::UNFINISHED => write!(f, "{reason}")?,
            None => write!(f, "a draw ({reason})")?,
        }
        writeln!(f, " after {:.1} s", f64::from(self.ticks) / f64::from(TICKS_PER_SECOND))?;
        let width = self.sides.blue.player.len().max(self.sides.red.player.len());
        for (name, side) in [("blue", &self.sides.blue), ("red", &self.sides.red)] {
            write!(f, "  {name:4}  {:width$}  {} standing", side.player, side.standing)?;
            if self.mode.props() == Props::Points {
                write!(f, ", score {}", side.score)?;
            }
            writeln!(f, ", blunders {}", side.blunders)?;
            side.forfeit.iter().try_for_each(|cause| writeln!(f, "        forfeits: {cause}"))?;
        }
        write!(f, "seed {}, {} ticks, state {}", self.seed, self.ticks, self.state_hash)?;
        if !self.mods.is_empty() {
            write!(f, "\nmods: {}", self.mods.join(", "))?;
        }
        Ok(())
    }
}
