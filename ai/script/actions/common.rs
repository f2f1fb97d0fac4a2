//! Waiting, timers, speech and reporting back.

use std::sync::Arc;

use crate::ai::TaskReport;
use crate::ai::adu::Adu;
use crate::ai::script::argument::Line;
use crate::ai::script::registry::declare_actions;
use crate::ai::script::{Context, Status, Word, tick_after};
use crate::sim::{Command, Member, Order, TICKS_PER_SECOND, Tick};

/// How long a soldier keeps quiet after speaking, and how long a side goes before saying the same thing again.
const BREATH: Tick = 2 * TICKS_PER_SECOND;
const ECHO: Tick = 6 * TICKS_PER_SECOND;

impl Context<'_> {
    /// One of a line's wordings. The clock picks it, so that text never touches the dice.
    pub(super) fn wording(&self, line: Line) -> Option<Arc<str>> {
        let wordings = self.brain.program.texts.get(usize::from(line.0))?;
        wordings.get(self.now() as usize % wordings.len()).cloned()
    }

    fn end_assignment(&mut self, failure: Option<Arc<str>>) -> Option<Status> {
        let now = self.now();
        let assignment = match self.adu {
            Adu::Unit(member) => &mut self.command.unit_mut(member).assignment,
            Adu::Group(id) => &mut self.command.group_mut(id).assignment,
            Adu::Master | Adu::Referee => return None,
        };
        let had_one = assignment.task.verb != crate::ai::Task::NONE;
        if had_one {
            assignment.end(failure.is_some(), now);
        }
        if let (Adu::Unit(member), true) = (self.adu, had_one) {
            self.outbox.reports.push(TaskReport { member, failure });
        }
        Some(Status::Success)
    }
}

declare_actions! { ANYONE for ANYONE:
    /// Does nothing for so many seconds.
    Committed fn wait(cx, seconds: f32) {
        let ends = tick_after(cx.began.unwrap_or(cx.now()), seconds);
        if cx.now() >= ends {
            return Some(Status::Success);
        }
        cx.outbox.wake_at(ends);
        Status::Running
    }

    /// Does nothing until it is halted.
    Endless fn idle(cx) { Status::Running }

    /// Starts a timer, or starts it again. See `expired` and `ticking`.
    Instant fn start_timer(cx, timer: Word, seconds: f32) {
        let ends = tick_after(cx.now(), seconds);
        cx.mind.timers.retain(|(name, _)| *name != timer);
        cx.mind.timers.push((timer, ends));
        Status::Success
    }

    /// Stops a timer, so that it is neither expired nor ticking.
    Instant fn stop_timer(cx, timer: Word) {
        cx.mind.timers.retain(|(name, _)| *name != timer);
        Status::Success
    }
}

declare_actions! { SPEECH for A_SIDE:
    /// Says a line, or one of several separated by `|`. A commander speaks through the group's leader and a master
    /// through the first soldier, unless someone is named. A line just said is not repeated. It always succeeds.
    Instant fn say(cx, line: Line, who: Option<Member>) {
        let first = || cx.seen.standing().next().map(|soldier| soldier.identity.member);
        let speaker = who.or(cx.member_of(cx.me)).or_else(first).filter(|member| cx.seen.friend(*member).is_standing());
        let (now, wordings) = (cx.now(), cx.brain.program.texts.get(usize::from(line.0))?);
        let key = Word::of(&wordings[0]);
        cx.command.recent_lines.retain(|(_, until)| *until > now);
        let is_fresh = !cx.command.recent_lines.iter().any(|(said, _)| *said == key);
        if let Some(speaker) = speaker.filter(|speaker| is_fresh && cx.command.unit(*speaker).silent_until <= now) {
            cx.command.unit_mut(speaker).silent_until = now + BREATH;
            cx.command.recent_lines.push((key, now + ECHO));
            cx.outbox.commands.push(Command::Order(speaker, Order::Say(cx.wording(line)?)));
        }
        Status::Success
    }
}

declare_actions! { REPORTS for IN_A_GROUP:
    /// Reports one's task or mission as done, which ends it.
    Instant fn finish(cx) { cx.end_assignment(None)? }

    /// Reports one's task or mission as failed, which ends it. With no reason given, it is why the last action failed.
    Instant fn give_up(cx, reason: Option<Line>) {
        let refusal = cx.unit().and_then(|unit| unit.last_refusal.take());
        let reason = reason
            .and_then(|line| cx.wording(line))
            .unwrap_or_else(|| refusal.map_or("it cannot be done".into(), |why| why.to_string().into()));
        cx.end_assignment(Some(reason))?
    }
}
