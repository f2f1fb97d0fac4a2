//! Queries: the best of some candidates, by a score written in TOML. Position queries are those over tiles.
//!
//! A query generates its candidates (`domain`), drops those that fail `where`, and adds up the terms of `score` for the
//! rest. The highest wins, and of equals the first. What is the same for every candidate is worked out once.
//!
//! An answer is reused until the think ends, or until an instant action, a `set` or a change of facts may have altered
//! it. With `keep`, a decider's own answer also outlasts the think, for as long as it still meets `where`.

use super::domain::Area;
use super::program::{Query, Register, Summary};
use super::{Context, Value};

/// What a query found.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Answer {
    best: Option<(Value, f32)>,
    count: u32,
    total: f32,
}

impl Answer {
    pub fn summary(self, wanted: Summary) -> Value {
        match wanted {
            Summary::Best => self.best.map_or(Value::None, |(best, _)| best),
            Summary::Score => self.best.map_or(Value::None, |(_, score)| Value::number(score)),
            Summary::Count => Value::Number(self.count as f32),
            Summary::Total => Value::number(self.total),
        }
    }
}

/// The most answers that are kept for reuse. They are searched one by one.
const MOST_KEPT: usize = 32;

/// The registers of a query that has `keep`: best, score, count, total, when it lapses, and the news that it knew.
pub(crate) const KEEP_REGISTERS: usize = 6;

impl Context<'_> {
    /// Answers a query for `me`. Of equal candidates the first wins, which among tiles is the nearest.
    #[inline]
    pub(super) fn answer(&mut self, index: usize, wanted: Summary) -> Value {
        match self.scratch.answers.iter().rev().find(|(query, asker, _)| *query == index && *asker == self.me) {
            Some((.., answer)) => answer.summary(wanted),
            None if self.fuel == 0 => Value::None,
            None => self.answer_afresh(index).summary(wanted),
        }
    }

    #[inline(never)]
    fn answer_afresh(&mut self, index: usize) -> Answer {
        // What a query reads of each candidate is not a reason for the caller's decision.
        let (outer, readings) = (self.it, self.readings.len());
        let query = &self.brain.program.queries[index];
        let keep = query.keep.filter(|_| self.me == self.adu.itself());
        let answer = keep.and_then(|(_, first)| self.recall(query, first)).unwrap_or_else(|| {
            let answer = self.search(query);
            keep.into_iter().for_each(|(ticks, first)| self.memorise(answer, self.now() + ticks, first));
            answer
        });
        self.it = outer;
        self.readings.truncate(readings);
        if self.scratch.answers.len() == MOST_KEPT {
            self.scratch.answers.drain(..MOST_KEPT / 2);
        }
        self.scratch.answers.push((index, self.me, answer));
        answer
    }

    /// Takes a query to have this answer for `me`, until answers are next forgotten.
    pub(super) fn suppose(&mut self, index: usize, best: Value) {
        self.forget_answers();
        self.scratch.answers.push((index, self.me, Answer { best: Some((best, 0.0)), count: 1, total: 0.0 }));
    }

    /// Where a query looks. None if it is to look round something that is nowhere.
    pub(crate) fn area_of(&mut self, query: &Query) -> Option<Area> {
        let around = self.eval(query.around);
        let area = Area {
            centre: self.place_of(around),
            radius: query.radius.map(|radius| self.number(radius)),
            nearest: query.nearest.map(|nearest| self.number(nearest) as usize),
            caution: query.caution.map_or(0.0, |caution| self.number(caution)),
        };
        (area.centre.is_some() || area.radius.is_none()).then_some(area)
    }

    fn search(&mut self, query: &Query) -> Answer {
        let mut answer = Answer::default();
        let Some(area) = self.area_of(query) else { return answer };
        let start = self.gather(query.among, area);
        let (for_filter, for_score) = query.hoisted.split_at(query.hoisted_for_filter);
        for candidate in start..self.scratch.candidates.len() {
            self.it = self.scratch.candidates[candidate];
            self.spend(1);
            if self.fuel == 0 {
                self.outbox.blame(query.span, "query", &query.name);
                break;
            }
            if candidate == start {
                self.work_out(for_filter);
            }
            if query.filter.is_none_or(|filter| self.holds(filter)) {
                if answer.count == 0 {
                    self.work_out(for_score);
                }
                let score = self.number(query.sum);
                (answer.count, answer.total) = (answer.count + 1, answer.total + score);
                if answer.best.is_none_or(|(_, best)| score > best) {
                    answer.best = Some((self.it.0, score));
                }
            }
        }
        self.scratch.candidates.truncate(start);
        answer
    }

    fn work_out(&mut self, hoisted: &[(Register, super::program::OpId)]) {
        hoisted.iter().for_each(|(register, op)| self.mind[*register] = self.eval(*op));
    }

    fn memorise(&mut self, answer: Answer, until: u32, first: Register) {
        let summaries =
            [Summary::Best, Summary::Score, Summary::Count, Summary::Total].map(|wanted| answer.summary(wanted));
        let values =
            summaries.into_iter().chain([until, self.knowledge.news()].map(|stamp| Value::Number(stamp as f32)));
        values.zip(first.0..).for_each(|(value, register)| self.mind[Register(register)] = value);
    }

    /// A kept answer stands until it lapses or its best stops qualifying. One that found nothing stands until there is
    /// news.
    fn recall(&mut self, query: &Query, first: Register) -> Option<Answer> {
        let [best, score, count, total, until, news]: [Value; KEEP_REGISTERS] =
            std::array::from_fn(|index| self.mind[Register(first.0 + index as u32)]);
        if until.as_number()? <= self.now() as f32 {
            return None;
        }
        if best == Value::None {
            return (news.as_number()? == self.knowledge.news() as f32).then(Answer::default);
        }
        self.it = (best, 0.0);
        self.work_out(&query.hoisted[..query.hoisted_for_filter]);
        let stands = self.is_still_in(query.among, best) && query.filter.is_none_or(|filter| self.holds(filter));
        stands.then_some(Answer {
            best: Some((best, score.as_number()?)),
            count: count.as_number()? as u32,
            total: total.as_number()?,
        })
    }
}
