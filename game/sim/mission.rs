//! What the battle is about, and how it ends.

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::{Member, Mode, PerSide, Side, Tick};
use crate::grid::Tile;

/// What a level has besides soldiers. That decides its keys, how it is generated, and what the screen shows of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub enum Props {
    /// Nothing.
    None,
    /// Points that give score and supply to whoever holds them.
    Points,
    /// A charge that blue carries, and sites to set it at.
    Charge,
    /// A civilian who joins blue when spoken to, and exits.
    Captive,
    /// Red's waves.
    Waves,
}

impl Props {
    /// The kind of objective that a level lists for them, and the key of that list.
    pub fn places(self) -> Option<(ObjectiveKind, &'static str)> {
        match self {
            Self::Points => Some((ObjectiveKind::Point, "points")),
            Self::Charge => Some((ObjectiveKind::Site, "sites")),
            Self::Captive => Some((ObjectiveKind::Exit, "exits")),
            Self::None | Self::Waves => None,
        }
    }

    /// The first mode that has them.
    pub fn mode(self) -> Mode {
        Mode::iter().find(|mode| mode.props() == self).unwrap_or_default()
    }
}

/// What an objective is for.
#[derive(
    Clone,
    Copy,
    Debug,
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
pub enum ObjectiveKind {
    /// To hold, in `control`.
    Point,
    /// To set the charge at, in `demolition`.
    Site,
    /// Where the civilian is held, in `rescue`.
    Captive,
    /// To bring them to.
    Exit,
}

impl ObjectiveKind {
    /// The radius of one whose level gives none.
    pub fn usual_radius(self) -> u32 {
        if self == Self::Point { 2 } else { 1 }
    }
}

/// A place that matters. Both sides know all of this, at all times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Objective {
    /// What it is for.
    pub kind: ObjectiveKind,
    /// Its middle.
    pub tile: Tile,
    /// How far from the middle still counts.
    pub radius: u32,
    /// Who holds a point.
    pub holder: Option<Side>,
}

impl Objective {
    /// Whether a tile counts as being there.
    pub fn covers(&self, tile: Tile) -> bool {
        self.tile.within(tile, self.radius)
    }
}

/// The terms of the battle and its public state: what both sides know.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mission {
    /// The kind of mission.
    pub mode: Mode,
    /// When it ends.
    pub time_limit: Tick,
    /// Who loses on time.
    pub attacker: Option<Side>,
    /// Where each side starts, if the level says.
    pub bases: PerSide<Option<Tile>>,
    /// The places that matter.
    pub objectives: Vec<Objective>,
    /// A point for each second of each point held, in `control`.
    pub score: PerSide<u32>,
    /// The score that wins.
    pub score_limit: u32,
    /// Soldiers can be bought while fewer than this many stand. Zero where there is no buying.
    pub squad_limit: u32,
    /// How long the charge takes to go off once it is set.
    pub fuse: Tick,
    /// Waves still to come, in `survival`.
    pub waves_left: u32,
}

impl Mission {
    /// Who would win if time ran out now.
    pub fn favours(&self) -> Option<Side> {
        match self.score[Side::Blue].cmp(&self.score[Side::Red]) {
            std::cmp::Ordering::Greater => Some(Side::Blue),
            std::cmp::Ordering::Less => Some(Side::Red),
            std::cmp::Ordering::Equal => self.attacker.and_then(Side::enemy),
        }
    }

    /// Whether a tile must stay free of barricades.
    pub fn is_reserved(&self, tile: Tile) -> bool {
        self.objectives.iter().any(|objective| objective.tile == tile) || self.bases.0.contains(&Some(tile))
    }
}

/// Where the demolition charge is. Red learns of it only once it is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Charge {
    /// With one of blue's soldiers.
    Carried(Member),
    /// Where its carrier fell.
    Dropped(Tile),
    /// Set, and going off at this tick.
    Set(Tile, Tick),
}

/// Why a battle ended. Each comment is also what the player is told, unless the screen has more to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display, strum::EnumMessage)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Ending {
    /// The loser has nobody standing.
    Elimination,
    /// The loser gave up.
    Surrender,
    /// Time ran out.
    Time,
    /// The winner reached the score limit.
    Score,
    /// The charge went off.
    Demolition,
    /// The charge was defused.
    Defused,
    /// The captive is safe.
    Rescue,
    /// The captive died.
    CaptiveLost,
    /// Blue outlasted the waves.
    Survival,
    /// The mission is over.
    Trigger,
    /// The loser's controller broke down.
    Forfeit,
}

/// How a battle ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Outcome {
    /// Who won; nobody in a draw.
    pub winner: Option<Side>,
    /// Why.
    pub reason: Ending,
}
