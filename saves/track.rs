//! The viewing track: what changes in each view from one tick to the next. Showing it runs no rule of the game.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::ai::Task;
use crate::battle::Battle;
use crate::battle::live::{Cue, Figure, Frame, Ghost, Handle, Payload, View};
use crate::grid::{Angle, BitGrid, MAX_RADIUS, Tile};
use crate::levels::Level;
use crate::sim::rules::Rules;
use crate::sim::{Awareness, Beacon, Lob, Map, MapPatch, Mission, Outcome, PerSide, Side, Tick};

/// The views that are recorded. A side's own soldiers are only in the first.
const VIEWS: [View; 3] = [View::Whole, View::Side(Side::Blue), View::Side(Side::Red)];

/// What happens to one view.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Change {
    Map(Box<MapPatch>),
    /// A figure is put in at this place in the list.
    Enter(u16, Box<Figure>),
    Leave(u16),
    // What changes most in the figure at a place. For anything else it leaves, and enters again.
    At(u16, Tile),
    Faces(u16, Angle),
    Aims(u16, Option<Tile>),
    Health(u16, u8),
    Pinned(u16, bool),
    Ducked(u16, bool),
    Reloading(u16, bool),
    Awareness(u16, Awareness),
    Ghost(u16, Option<Ghost>),
    Task(u16, Task),
    Status(u16, String, Option<char>),
    Rounds(u16, u32),
    Lobs(Vec<Lob>),
    Beacons(Vec<(Side, Beacon)>),
    Mission(Box<Mission>),
    Payload(Option<Payload>),
    Supply(PerSide<Option<u32>>),
    Outcome(Option<Outcome>),
    Cue(Cue),
}

/// Each view as it stands, and the rules that name what is in it.
#[derive(Clone, Debug)]
pub(super) struct Stage {
    frames: [Frame; 3],
    rules: Arc<Rules>,
}

impl Stage {
    /// The level's bare ground. The first changes of every reel start from it.
    pub fn bare(level: &Level) -> Self {
        let map = Arc::new(Map::new(level.setup.terrain.clone(), &level.rules));
        let frame = |view| Frame {
            view,
            tick: 0,
            map: map.clone(),
            lit: None,
            figures: Vec::new(),
            lobs: Vec::new(),
            beacons: Vec::new(),
            mission: Mission::default(),
            payload: None,
            supply: PerSide::default(),
            cues: Vec::new(),
            outcome: None,
            knowledge: None,
        };
        Self { frames: VIEWS.map(frame), rules: level.rules.clone() }
    }

    /// Catches up with a battle, and says what has changed in each view.
    pub fn follow(&mut self, battle: &Battle) -> [Vec<Change>; 3] {
        self.frames.each_mut().map(|old| {
            let new = Frame::for_track(battle, old.view);
            let mut changes = differences(old, &new, &self.rules);
            changes.extend(Frame::cues_of(battle, old.view).into_iter().map(|(_, cue)| Change::Cue(cue)));
            *old = new;
            changes
        })
    }

    /// Moves on by one tick. Returns `None` if a change does not fit.
    pub fn apply(&mut self, tick: Tick, changes: &[Vec<Change>; 3]) -> Option<()> {
        self.frames.iter_mut().zip(changes).try_for_each(|(frame, changes)| {
            frame.tick = tick;
            frame.cues.clear();
            changes.iter().try_for_each(|change| change.apply(frame, &self.rules))
        })
    }

    /// Whether all that it shows is on the map, and none of it is from the future.
    pub fn is_possible(&self) -> bool {
        self.frames.iter().all(|frame| {
            let lobs = frame.lobs.iter().map(|lob| (lob.to, lob.radius));
            let beacons = frame.beacons.iter().map(|(_, beacon)| (beacon.tile, beacon.radius));
            let goals = frame.mission.objectives.iter().map(|goal| (goal.tile, goal.radius));
            let mut discs = lobs.chain(beacons).chain(goals).chain(frame.payload.map(|payload| (payload.tile, 0)));
            discs.all(|(centre, radius)| frame.map.size().contains(centre) && radius <= MAX_RADIUS)
                && frame.lobs.iter().all(|lob| lob.thrown_at <= lob.lands_at)
                && frame.figures.iter().filter_map(|figure| figure.ghost).all(|ghost| ghost.since <= frame.tick)
        })
    }

    /// One view, in full. The civilians' is not recorded, and they are given the whole.
    pub fn frame(&self, view: View) -> Frame {
        let mut frame = self.frames.iter().find(|frame| frame.view == view).unwrap_or(&self.frames[0]).clone();
        if let View::Side(side) = frame.view {
            let own = || self.frames[0].figures.iter().filter(|figure| figure.side == side);
            let mut lit = BitGrid::new(frame.map.size());
            own().filter_map(|figure| figure.eyes(&self.rules)).for_each(|eyes| lit.add(&eyes.view(&frame.map)));
            frame.figures.splice(..0, own().cloned());
            frame.lit = Some(lit);
        }
        frame
    }
}

fn differences(old: &mut Frame, new: &Frame, rules: &Rules) -> Vec<Change> {
    let mut changes: Vec<Change> = [
        (old.map.version() != new.map.version()).then(|| Change::Map(Box::new(new.map.patch_from(&old.map)))),
        (old.lobs != new.lobs).then(|| Change::Lobs(new.lobs.clone())),
        (old.beacons != new.beacons).then(|| Change::Beacons(new.beacons.clone())),
        (old.mission != new.mission).then(|| Change::Mission(Box::new(new.mission.clone()))),
        (old.payload != new.payload).then_some(Change::Payload(new.payload)),
        (old.supply != new.supply).then_some(Change::Supply(new.supply)),
        (old.outcome != new.outcome).then_some(Change::Outcome(new.outcome)),
    ]
    .into_iter()
    .flatten()
    .collect();
    let mut make = |old: &mut Frame, change: Change| {
        change.apply(old, rules);
        changes.push(change);
    };
    let stays = |handle: Handle, from: usize| new.figures[from..].iter().any(|figure| figure.handle == handle);
    for (index, figure) in new.figures.iter().enumerate() {
        let at = index as u16;
        while old.figures.get(index).is_some_and(|there| !stays(there.handle, index)) {
            make(old, Change::Leave(at));
        }
        if let Some(there) = old.figures.get(index).filter(|there| there.handle == figure.handle && *there != figure) {
            details(at, there, figure).into_iter().for_each(|change| make(old, change));
            if old.figures[index] != *figure {
                make(old, Change::Leave(at));
            }
        }
        if old.figures.get(index).is_none_or(|there| there.handle != figure.handle) {
            make(old, Change::Enter(at, Box::new(figure.clone())));
        }
    }
    (new.figures.len()..old.figures.len()).rev().for_each(|index| make(old, Change::Leave(index as u16)));
    changes
}

fn details(at: u16, old: &Figure, new: &Figure) -> Vec<Change> {
    let of_body = [
        (old.tile != new.tile).then_some(Change::At(at, new.tile)),
        (old.facing != new.facing).then_some(Change::Faces(at, new.facing)),
        (old.aim != new.aim).then_some(Change::Aims(at, new.aim)),
        (old.health != new.health).then_some(Change::Health(at, new.health)),
        (old.pinned != new.pinned).then_some(Change::Pinned(at, new.pinned)),
        (old.ducked != new.ducked).then_some(Change::Ducked(at, new.ducked)),
        (old.reloading != new.reloading).then_some(Change::Reloading(at, new.reloading)),
        (old.awareness != new.awareness).then_some(Change::Awareness(at, new.awareness)),
        (old.ghost != new.ghost).then_some(Change::Ghost(at, new.ghost)),
    ];
    let of_duty = old.duty.iter().zip(&new.duty).flat_map(|(old, new)| {
        [
            (old.task != new.task).then(|| Change::Task(at, new.task.clone())),
            (old.status != new.status || old.pose != new.pose)
                .then(|| Change::Status(at, new.status.clone(), new.pose)),
            (old.rounds != new.rounds).then_some(Change::Rounds(at, new.rounds)),
        ]
    });
    of_body.into_iter().chain(of_duty).flatten().collect()
}

impl Change {
    fn apply(&self, frame: &mut Frame, rules: &Rules) -> Option<()> {
        let (size, count) = (frame.map.size(), frame.figures.len());
        let on_map = |tile: Tile| size.contains(tile).then_some(tile);
        fn figure(frame: &mut Frame, at: u16) -> Option<&mut Figure> {
            frame.figures.get_mut(usize::from(at))
        }
        match *self {
            Self::Map(ref patch) => Arc::make_mut(&mut frame.map).apply(patch, rules)?,
            Self::Enter(at, ref new) if usize::from(at) <= count && size.contains(new.tile) => {
                frame.figures.insert(at.into(), (**new).clone());
            }
            Self::Leave(at) if usize::from(at) < count => drop(frame.figures.remove(at.into())),
            Self::Enter(..) | Self::Leave(_) => return None,
            Self::At(at, tile) => figure(frame, at)?.tile = on_map(tile)?,
            Self::Faces(at, facing) => figure(frame, at)?.facing = facing,
            Self::Aims(at, aim) => figure(frame, at)?.aim = aim,
            Self::Health(at, health) => figure(frame, at)?.health = health.min(100),
            Self::Pinned(at, pinned) => figure(frame, at)?.pinned = pinned,
            Self::Ducked(at, ducked) => figure(frame, at)?.ducked = ducked,
            Self::Reloading(at, reloading) => figure(frame, at)?.reloading = reloading,
            Self::Awareness(at, awareness) => figure(frame, at)?.awareness = awareness,
            Self::Ghost(at, ghost) => figure(frame, at)?.ghost = ghost,
            Self::Task(at, ref task) => figure(frame, at)?.duty.as_mut()?.task.clone_from(task),
            Self::Status(at, ref status, pose) => {
                let duty = figure(frame, at)?.duty.as_mut()?;
                (duty.status, duty.pose) = (status.clone(), pose);
            }
            Self::Rounds(at, rounds) => figure(frame, at)?.duty.as_mut()?.rounds = rounds,
            Self::Lobs(ref lobs) => frame.lobs.clone_from(lobs),
            Self::Beacons(ref beacons) => frame.beacons.clone_from(beacons),
            Self::Mission(ref mission) => frame.mission.clone_from(mission),
            Self::Payload(payload) => frame.payload = payload,
            Self::Supply(supply) => frame.supply = supply,
            Self::Outcome(outcome) => frame.outcome = outcome,
            Self::Cue(ref cue) => frame.cues.push((frame.tick, cue.clone())),
        }
        Some(())
    }
}
