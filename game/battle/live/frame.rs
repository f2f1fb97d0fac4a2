//! One moment of a battle as somebody sees it. Whatever shows a battle draws these and nothing else.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::ai::{Discipline, Task, Team};
use crate::battle::Battle;
use crate::grid::{Angle, BitGrid, Point, Tile};
use crate::sim::rules::{ClassId, GearKind, Rules, WeaponKind};
use crate::sim::{
    Awareness, Beacon, Charge, Condition, ContactId, Eyes, Hands, Lob, Map, Member, Mission, News, Observation,
    Outcome, PerSide, Sense, Side, Soldier, Tick, Who,
};

/// Whose eyes a frame is seen through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum View {
    /// What one side knows.
    Side(Side),
    /// The truth.
    Whole,
}

/// How a view names someone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Handle {
    /// Someone known by name.
    Member(Side, Member),
    /// A stranger.
    Contact(ContactId),
}

/// How someone out of sight was last perceived.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ghost {
    /// By what means.
    pub sense: Sense,
    /// When.
    pub since: Tick,
}

/// What only a soldier's own side knows of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Duty {
    /// Their orders.
    pub task: Task,
    /// When they fire unbidden.
    pub discipline: Discipline,
    /// What their brain says that they are doing.
    pub status: String,
    /// The mark that their brain draws beside them.
    pub pose: Option<char>,
    /// Rounds in the magazine.
    pub rounds: u32,
    /// When they die, if they are down.
    pub dies_at: Tick,
}

/// How a blunder shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tell {
    /// The mark beside the soldier.
    pub mark: char,
    /// A word or two.
    pub label: String,
}

impl Tell {
    fn of(member: Member, team: &Team) -> Option<Self> {
        team.blunder(member).map(|kind| Self { mark: kind.mark, label: kind.tell.clone() })
    }
}

/// Someone on the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// Who.
    pub handle: Handle,
    /// Their side.
    pub side: Side,
    /// Their class, if it is known.
    pub class: Option<ClassId>,
    /// Where.
    pub tile: Tile,
    /// The way they face.
    pub facing: Angle,
    /// Whether they are in the fight.
    pub condition: Condition,
    /// Their health, in percent.
    pub health: u8,
    /// Whether they are pinned.
    pub pinned: bool,
    /// Whether their head is down.
    pub ducked: bool,
    /// Whether they are reloading.
    pub reloading: bool,
    /// How near they are to raising the alarm.
    pub awareness: Awareness,
    /// Where their weapon points.
    pub aim: Option<Tile>,
    /// Set if all this is only remembered.
    pub ghost: Option<Ghost>,
    /// What gives away a blunder that they are making in plain sight.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tell: Option<Tell>,
    /// Whether they are known to be the captive, and to have been freed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_freed: bool,
    /// Set if the view knows their mind.
    pub duty: Option<Duty>,
}

impl Figure {
    /// A soldier as their own side knows them.
    pub(super) fn of_own(soldier: &Soldier, seen: &Observation, team: &Team, rules: &Rules) -> Self {
        let Soldier { identity, body, health, nerve, arms, .. } = soldier;
        let member = identity.member;
        let aim = match arms.hands {
            Hands::Attack(target) => Some(seen.contact(target).tile),
            Hands::Suppress(at) => Some(at),
            _ => None,
        };
        Self {
            handle: Handle::Member(identity.side, member),
            side: identity.side,
            class: Some(identity.class),
            tile: body.tile,
            facing: body.facing,
            condition: health.condition,
            health: (100 * health.points).div_ceil(rules.class(identity.class).health) as u8,
            pinned: nerve.pinned,
            ducked: nerve.ducked,
            reloading: arms.reloading > 0,
            awareness: soldier.awareness,
            aim: aim.filter(|_| soldier.is_standing() && !nerve.ducked),
            ghost: None,
            tell: Tell::of(member, team).filter(|_| soldier.is_standing()),
            is_freed: seen.freed == Some(member),
            duty: Some(Duty {
                task: team.task(member).clone(),
                discipline: team.discipline(member),
                status: team.status(member).to_owned(),
                pose: team.pose(member),
                rounds: arms.rounds,
                dies_at: health.dies_at,
            }),
        }
    }

    /// Whether they are in the fight, or were when last perceived.
    pub fn is_standing(&self) -> bool {
        self.condition == Condition::Standing
    }

    /// Their point of view, if they stand in plain sight.
    pub fn eyes(&self, rules: &Rules) -> Option<Eyes> {
        let class = self.class.filter(|_| self.is_standing() && self.ghost.is_none())?;
        Some(Eyes::new(self.tile, self.facing, rules.class(class), self.awareness, rules))
    }
}

/// Where the demolition charge is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Payload {
    /// The tile that it lies on, or its carrier's.
    pub tile: Tile,
    /// Its state.
    pub charge: Charge,
}

impl Payload {
    pub(super) fn of(charge: Charge, carrier_tile: impl Fn(Member) -> Tile) -> Self {
        let tile = match charge {
            Charge::Carried(member) => carrier_tile(member),
            Charge::Dropped(tile) | Charge::Set(tile, _) => tile,
        };
        Self { tile, charge }
    }
}

/// Something that happened, as the view perceived it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cue {
    /// A round leaves.
    Shot {
        /// The shooter.
        by: Handle,
        /// Where from.
        from: Point,
        /// Where to.
        to: Point,
        /// What kind of round.
        kind: WeaponKind,
        /// Ticks until it arrives.
        flight: Tick,
    },
    /// A contact is gained, after being lost for so long; none if it is new.
    Spotted(Handle, Option<Tick>),
    /// The second begins to aim at the first.
    AimedAt(Handle, Handle),
    /// Someone loses this much health.
    Hurt(Handle, u32),
    /// Someone falls.
    Down(Handle),
    /// Someone bleeds out.
    Died(Handle),
    /// Someone is healed or revived.
    Healed(Handle),
    /// Someone joins the battle.
    Joined(Handle),
    /// Something is thrown at a tile.
    Lobbed(GearKind, Tile),
    /// Something explodes here, with this radius.
    Blast(Tile, u32),
    /// Someone speaks, perhaps unseen.
    Said(Option<Handle>, Arc<str>),
    /// An order comes to nothing, for this reason.
    Failed(Option<Handle>, Arc<str>),
    /// An announcement.
    News(News),
}

/// One moment of a battle, through one [`View`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// Whose view this is.
    pub view: View,
    /// The time.
    pub tick: Tick,
    /// Terrain and smoke.
    pub map: Arc<Map>,
    /// The tiles in sight; none where there is no fog.
    pub lit: Option<BitGrid>,
    /// Everyone, those known by name first.
    pub figures: Vec<Figure>,
    /// What has been thrown and has yet to go off.
    pub lobs: Vec<Lob>,
    /// Sensor beacons, and whose they are.
    pub beacons: Vec<(Side, Beacon)>,
    /// The terms of the battle.
    pub mission: Mission,
    /// The demolition charge.
    pub payload: Option<Payload>,
    /// The supply of each side that the view knows.
    pub supply: PerSide<Option<u32>>,
    /// What happened since the frame before, and when.
    pub cues: Vec<(Tick, Cue)>,
    /// How the battle ended, if it has.
    pub outcome: Option<Outcome>,
    /// In a side's view, all that it knows, for trying orders out on.
    pub knowledge: Option<Observation>,
}

impl Frame {
    /// A battle as it stands, with no cues.
    pub fn of(battle: &Battle, view: View) -> Self {
        let sim = battle.sim();
        match view {
            View::Side(side) => {
                super::known::frame(sim.observation(side), battle.team(side), sim.rules(), sim.outcome())
                    .with_tells(side, battle)
            }
            View::Whole => super::truth::frame(battle),
        }
    }

    /// As [`Self::of`], but a side's view lacks what a recording can get from the whole: its soldiers and their light.
    pub fn for_track(battle: &Battle, view: View) -> Self {
        match view {
            View::Side(side) => super::known::surroundings(battle.sim().observation(side), battle.sim().outcome())
                .with_tells(side, battle),
            View::Whole => super::truth::frame(battle),
        }
    }

    /// A blunder is how a stranger behaves, so a side that has them in sight sees it.
    fn with_tells(mut self, side: Side, battle: &Battle) -> Self {
        for figure in self.figures.iter_mut().filter(|figure| figure.is_standing() && figure.ghost.is_none()) {
            if let Handle::Contact(contact) = figure.handle {
                let identity = battle.sim().soldier(battle.sim().id_of(side, Who::Contact(contact))).identity;
                figure.tell = Tell::of(identity.member, battle.team(identity.side));
            }
        }
        self
    }

    /// What happened in a battle's last tick.
    pub fn cues_of(battle: &Battle, view: View) -> Vec<(Tick, Cue)> {
        let sim = battle.sim();
        let cues = match view {
            View::Side(side) => super::known::cues(sim.observation(side), battle.team(side)),
            View::Whole => super::truth::cues(sim),
        };
        cues.into_iter().map(|cue| (sim.tick(), cue)).collect()
    }

    /// One figure.
    pub fn figure(&self, handle: Handle) -> Option<&Figure> {
        self.figures.iter().find(|figure| figure.handle == handle)
    }

    /// Whoever is most worth showing on a tile: the standing before the fallen, and the seen before the remembered.
    pub fn figure_at(&self, tile: Tile) -> Option<&Figure> {
        let there = self.figures.iter().filter(|figure| figure.tile == tile);
        there.min_by_key(|figure| (!figure.is_standing(), figure.ghost.is_some()))
    }

    /// Whether a tile is in sight.
    pub fn is_lit(&self, tile: Tile) -> bool {
        self.lit.as_ref().is_none_or(|lit| lit.contains(tile))
    }
}
