//! Announcing acts, and learning when to do them.

use crate::ai::brain::Syllabus;
use crate::ai::learn::{Intention, Lesson, Reading, Situation, Source};
use crate::ai::script::argument::Spot;
use crate::ai::script::registry::declare_actions;
use crate::ai::script::{Context, Status, Type, Value, Word};
use crate::sim::Member;

impl<'a> Context<'a> {
    fn syllabus(&self, act: Word) -> Option<(usize, &'a Syllabus)> {
        self.brain.lessons.iter().enumerate().find(|(_, syllabus)| syllabus.word == act)
    }

    /// An act's beliefs as they stand for `me`. With `about`, its query is taken to have chosen that.
    fn situation(&mut self, syllabus: &Syllabus, about: Option<Spot>) -> Situation {
        let (mut situation, readings) = (Situation::new(), self.readings.len());
        for (&(op, kind), (belief, _)) in syllabus.beliefs.iter().zip(&syllabus.act.beliefs) {
            if let Some((query, spot)) = syllabus.about.zip(about) {
                self.suppose(query, spot.who.map_or(Value::Place(spot.tile), Value::from));
            }
            let reading = match (self.eval(op), kind) {
                (value, _) if kind == Type::Flag || kind.has_place() => Reading::Flag(value.holds()),
                (Value::None, _) => continue,
                (Value::Number(share), Type::Share) => Reading::Share(share),
                (Value::Number(number), _) => Reading::Number(number),
                (value, _) => Reading::Name(self.brain.show(value, kind, self.rules)),
            };
            situation.insert(belief.clone(), reading);
        }
        self.readings.truncate(readings);
        situation
    }

    fn announce(&mut self, act: Word, goes_ahead: bool) -> Option<Status> {
        let (rank, syllabus) = self.syllabus(act)?;
        let (situation, since, act) = (self.situation(syllabus, None), self.now(), syllabus.act.clone());
        let pupil = &mut self.command.pupil;
        if goes_ahead {
            pupil.attempts.insert(act.name.clone(), situation.clone());
        }
        let rank = (self.brain.name.clone(), rank);
        Some(Status::of(pupil.announce(Intention { act, goes_ahead, since, verdict: None, situation, rank })))
    }

    /// Takes it that an act is right where a soldier stands.
    fn take_example(&mut self, act: Word, source: Source, who: Value, about: Option<Spot>) -> Option<Status> {
        let (_, syllabus) = self.syllabus(act)?;
        let me = std::mem::replace(&mut self.me, who);
        let situation = self.situation(syllabus, about);
        self.me = me;
        self.command.pupil.learn(&self.brain.name, &syllabus.act, Lesson::new(source, true, situation));
        Some(Status::Success)
    }
}

declare_actions! { ACTIONS for UNITS:
    /// Sets the `opinion` of each `[lesson]` from what has been learned: 1 or -1 if the player has taught it, half that
    /// if it was only picked up, and 0 with no lessons.
    Instant fn recall_lessons(cx) {
        let lessons = cx.command.pupil.lessons.clone();
        for syllabus in &cx.brain.lessons {
            let opinion = lessons.of(&syllabus.act.name).map(|subject| subject.opinion(&cx.situation(syllabus, None)));
            cx.mind[syllabus.opinion] = Value::Number(opinion.unwrap_or(0.0));
        }
        Status::Success
    }

    /// Announces an act, which the player can then praise or scold. Fails if an earlier `[lesson]` has just been
    /// announced.
    Instant fn intend(cx, act: Word) { cx.announce(act, true)? }

    /// The same, for holding back from it.
    Instant fn forbear(cx, act: Word) { cx.announce(act, false)? }

    /// Learns that an act is right here, because the player has ordered it.
    Instant fn learn_from_order(cx, act: Word, about: Option<Spot>) {
        cx.take_example(act, Source::Order, cx.me, about)?
    }

    /// Learns that an act is right where a friend stands, because they are doing it.
    Instant fn learn_from_watching(cx, act: Word, who: Member, about: Option<Spot>) {
        cx.take_example(act, Source::Watching, Value::Friend(who), about)?
    }

    /// Learns whether an act was right where it was last intended. Fails if it has not been since the last time.
    Instant fn learn_from_outcome(cx, act: Word, went_well: bool) {
        let (_, syllabus) = cx.syllabus(act)?;
        let situation = cx.command.pupil.attempts.remove(&syllabus.act.name)?;
        cx.command.pupil.learn(&cx.brain.name, &syllabus.act, Lesson::new(Source::Outcome, went_well, situation));
        Status::Success
    }
}
