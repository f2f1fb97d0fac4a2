//! How each soldier stands, as far as sight goes. While neither of two has stirred and the map is as it was, whether
//! one sees the other cannot have changed, and is not asked again. Forgetting all this changes no answer.

use super::Step;
use super::sight::SWEEP_INTERVAL;
use crate::grid::{Angle, Tile};
use crate::sim::rules::WeaponKind;
use crate::sim::{Awareness, Condition, Eyes, SoldierId, Tick};

/// All that sight depends on in one soldier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Pose {
    tile: Tile,
    facing: Angle,
    condition: Condition,
    is_alert: bool,
    flashes: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stance {
    pose: Pose,
    /// Their point of view, whether or not they stand.
    pub eyes: Eyes,
    /// When their eyes last changed, and when the way that they show to others did.
    turned_at: Tick,
    shifted_at: Tick,
}

impl Stance {
    pub fn is_standing(&self) -> bool {
        self.pose.condition == Condition::Standing
    }

    /// Whether they have just fired, and so are seen from further.
    pub fn flashes(&self) -> bool {
        self.pose.flashes
    }

    /// Whether their view may differ from that at the last sweep.
    pub fn has_turned(&self, now: Tick) -> bool {
        self.turned_at + SWEEP_INTERVAL > now
    }

    /// Whether they may show where they did not at the last sweep, or the other way round.
    pub fn has_shifted(&self, now: Tick) -> bool {
        self.shifted_at + SWEEP_INTERVAL > now
    }
}

/// Every soldier's stance.
#[derive(Debug, Default)]
pub(super) struct Stances {
    all: Vec<Stance>,
    map_version: u32,
    /// How far the longest sight among them reaches.
    pub furthest: u32,
}

impl Stances {
    pub fn forget(&mut self) {
        self.all.clear();
    }
}

impl std::ops::Index<SoldierId> for Stances {
    type Output = Stance;
    fn index(&self, id: SoldierId) -> &Stance {
        &self.all[id.index()]
    }
}

impl Step<'_> {
    pub(super) fn take_stances(&mut self) {
        let (rules, now, soldiers, stances) = (self.rules, self.now, &self.soldiers, &mut self.scratch.stances);
        if std::mem::replace(&mut stances.map_version, self.state.map.version()) != self.state.map.version() {
            stances.forget();
        }
        for row in soldiers.ids().map(SoldierId::index) {
            let (body, awareness) = (&soldiers.body[row], soldiers.awareness[row]);
            let class = || rules.class(soldiers.identity[row].class);
            let flashes = soldiers.arms[row].fired_within(rules.sight.flash_time.ticks(), now)
                && class().weapon.as_ref().is_some_and(|weapon| weapon.kind != WeaponKind::Melee);
            let (condition, is_alert) = (soldiers.health[row].condition, awareness == Awareness::Alert);
            let pose = Pose { tile: body.tile, facing: body.facing, condition, is_alert, flashes };
            let old = stances.all.get(row);
            if old.is_some_and(|old| old.pose == pose) {
                continue;
            }
            let eyes = Eyes::new(body.tile, body.facing, class(), awareness, rules);
            let kept = |is_same: fn(Pose, Pose) -> bool| old.filter(|old| is_same(old.pose, pose));
            let turned_at =
                kept(|old, new| Pose { flashes: new.flashes, ..old } == new).map_or(now, |old| old.turned_at);
            let shifted_at =
                kept(|old, new| Pose { facing: new.facing, ..old } == new).map_or(now, |old| old.shifted_at);
            let stance = Stance { pose, eyes, turned_at, shifted_at };
            stances.furthest = stances.furthest.max(eyes.range.into());
            if row < stances.all.len() { stances.all[row] = stance } else { stances.all.push(stance) }
        }
    }
}
