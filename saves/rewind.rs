//! Stepping into a recording: the rules are run again from the last snapshot, and checked by hash at every tick.

use std::sync::Arc;

use super::reel::{Moment, Still};
use super::{Cause, Recording};
use crate::battle::Battle;
use crate::sim::Tick;

/// A recorded battle, being played again from one snapshot towards the next.
pub struct Rerun {
    battle: Battle,
    first: Tick,
    moments: Arc<Vec<Moment>>,
}

impl Rerun {
    /// The battle as it stands.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// Runs the next tick with the inputs that it had. Returns false at the end of this snapshot's stretch.
    pub fn step(&mut self) -> Result<bool, Cause> {
        let Some(moment) = self.moments.get((self.battle.sim().tick() + 1 - self.first) as usize) else {
            return Ok(false);
        };
        for (side, input) in moment.inputs.iter().skip(self.battle.waiting_inputs()) {
            self.battle.input(*side, input.clone());
        }
        self.battle.step();
        let is_alike = self.battle.sim().state_hash() as u32 == moment.hash;
        if is_alike { Ok(true) } else { Err(Cause::Diverged { snapshot: self.first }) }
    }
}

impl Recording {
    /// The battle at the last snapshot that is not after a tick.
    pub fn rerun(&self, tick: Tick) -> Result<Rerun, Cause> {
        let (index, moments) = self.until(tick);
        let start = &self.archive.reels[index].start;
        Ok(Rerun { battle: self.restore(start)?, first: start.tick, moments })
    }

    /// The battle as it stood at a tick. If that fails as [`Cause::Diverged`], the snapshot's own tick will not.
    pub fn battle_at(&self, tick: Tick) -> Result<Battle, Cause> {
        let mut rerun = self.rerun(tick)?;
        while rerun.battle.sim().tick() < tick && rerun.battle.sim().outcome().is_none() && rerun.step()? {}
        Ok(rerun.battle)
    }

    /// The battle at a tick, and the recording up to there, to play on with.
    pub fn rewind(&self, tick: Tick) -> Result<(Battle, Self), Cause> {
        let (battle, mut recording) = (self.battle_at(tick)?, self.clone());
        recording.cut(battle.sim().tick());
        Ok((battle, recording))
    }

    pub(super) fn restore(&self, still: &Still) -> Result<Battle, Cause> {
        let content = self.archive.contents.get(still.content).ok_or("its content is missing".to_owned())?;
        let battle = still.snapshot.snapshot()?.restore(&content.open()?.unpack()?)?;
        battle.audit()?;
        let fits = battle.sim().tick() == still.tick && battle.sim().map().size() == self.level().setup.terrain.size();
        fits.then_some(battle).ok_or("a snapshot is not of its battle".to_owned().into())
    }
}
