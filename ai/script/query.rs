//! Queries: the best of some candidates, by a score written in TOML. Position queries are those over tiles.

use super::domain::Area;
use super::program::Summary;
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

/// Answers are kept until something changes. More than this many would take longer to search than to work out.
const MOST_KEPT: usize = 32;

impl Context<'_> {
    /// Answers a query for `me`. Of equal candidates the first wins, which among tiles is the nearest.
    pub(super) fn answer(&mut self, index: usize) -> Answer {
        if let Some((.., answer)) =
            self.scratch.answers.iter().rev().find(|(query, asker, _)| (*query, *asker) == (index, self.me))
        {
            return *answer;
        }
        // What a query reads of each candidate is not a reason for the caller's decision.
        let (outer, readings) = (self.it, self.readings.len());
        let query = &self.brain.program.queries[index];
        let around = self.eval(query.around);
        let area = Area {
            centre: self.place_of(around),
            radius: query.radius.map(|radius| self.number(radius)),
            caution: query.caution.map_or(0.0, |caution| self.number(caution)),
        };
        let mut answer = Answer::default();
        if area.centre.is_some() || area.radius.is_none() {
            let start = self.gather(query.among, area);
            for candidate in start..self.scratch.candidates.len() {
                self.it = self.scratch.candidates[candidate];
                self.spend(1);
                if self.fuel == 0 {
                    self.outbox.blame(query.span, "query", &query.name);
                    break;
                }
                if query.filter.is_none_or(|filter| self.eval(filter).holds()) {
                    let score: f32 = query.score.iter().map(|term| self.number(*term)).sum();
                    (answer.count, answer.total) = (answer.count + 1, answer.total + score);
                    if answer.best.is_none_or(|(_, best)| score > best) {
                        answer.best = Some((self.it.0, score));
                    }
                }
            }
            self.scratch.candidates.truncate(start);
        }
        self.it = outer;
        self.readings.truncate(readings);
        if self.scratch.answers.len() == MOST_KEPT {
            self.scratch.answers.drain(..MOST_KEPT / 2);
        }
        self.scratch.answers.push((index, self.me, answer));
        answer
    }
}
