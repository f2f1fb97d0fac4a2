//! The companion's lessons, carried into a battle and out of it again.

use std::sync::Arc;

use super::Bout;
use crate::ai::learn::Lessons;
use crate::battle::Input;
use crate::saves::Fault;

impl Bout {
    /// Gives the player's companion what it has learned so far. If that cannot be read, it is never written over.
    pub fn recall_lessons(&mut self) -> Result<(), Fault> {
        if !self.is_over() {
            self.kept_lessons = None;
            let lessons = self.store.lessons()?;
            self.take_up(lessons);
        }
        Ok(())
    }

    /// Writes what it has learned since. If another game has changed the lessons meanwhile, it adds to those.
    pub fn keep_lessons(&mut self) -> Result<(), Fault> {
        let Some((kept, side)) = self.kept_lessons.as_deref().zip(self.human) else { return Ok(()) };
        let own = self.battle.team(side).pupil().lessons.clone();
        if std::ptr::eq(kept, &*own) {
            return Ok(());
        }
        let stored = self.store.change_lessons(|stored| {
            if *stored == *kept {
                *stored = Lessons::clone(&own);
            } else {
                stored.catch_up(kept, &own);
            }
        })?;
        if stored == *own {
            self.kept_lessons = Some(own);
        } else {
            self.take_up(stored);
        }
        Ok(())
    }

    fn take_up(&mut self, lessons: Lessons) {
        let lessons = Arc::new(lessons);
        self.instruct(vec![Input::Lessons(lessons.clone())]);
        self.kept_lessons = Some(lessons);
    }
}
