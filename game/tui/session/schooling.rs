//! The companion's lessons, carried into a battle and out of it again.

use std::sync::Arc;

use super::Bout;
use crate::battle::Input;
use crate::saves::{Fault, Store};

impl Bout {
    /// Gives the player's companion what it has learned so far. If that cannot be read, it is never written over.
    pub fn recall_lessons(&mut self, store: &Store) -> Result<(), Fault> {
        if !self.is_over() {
            self.school = None;
            let lessons = Arc::new(store.lessons()?);
            self.instruct(vec![Input::Lessons(lessons.clone())]);
            self.school = Some((store.clone(), lessons));
        }
        Ok(())
    }

    /// Writes them, if it has learned anything since.
    pub fn keep_lessons(&mut self) -> Result<(), Fault> {
        let Some(((store, kept), side)) = self.school.as_mut().zip(self.human) else { return Ok(()) };
        let lessons = &self.battle.team(side).pupil().lessons;
        if !Arc::ptr_eq(kept, lessons) {
            store.keep_lessons(lessons)?;
            *kept = lessons.clone();
        }
        Ok(())
    }
}
