//! Queries: every candidate, with the terms of its score or the clause that turned it away.

use super::{Approach, Walk};
use crate::ai::brain::Brain;
use crate::ai::inspect::{Obstacle, Part, Row, Standing};
use crate::ai::script::program::{Op, OpId, Query, Summary};
use crate::ai::script::{Area, Type, Value};

/// The most that are listed of those that pass a query's filter, and of those that do not.
const MOST_LISTED: usize = 150;

/// A candidate, and the seconds of travel to it.
type Candidate = (Value, f32);

/// How a query sorts out its candidates.
#[derive(Default)]
struct Sifting {
    /// Best first, with their scores.
    passed: Vec<(Candidate, f32)>,
    /// With the clause that each fails.
    failed: Vec<(Candidate, OpId)>,
    /// Those that only the radius keeps out.
    distant: Vec<Candidate>,
}

impl Walk<'_, '_> {
    pub(super) fn query(&mut self, index: usize) {
        let query = &self.brain.program.queries[index];
        let area = self.cx.area_of(query);
        let Sifting { passed, failed, distant } = area.map(|area| self.sift(query, area)).unwrap_or_default();
        let answer = self.kept_answer(index).or(passed.first().map(|((best, _), _)| *best));
        let at = self.brain.place_of(query.span);
        let excuse = answer.is_none().then(|| self.cx.rejections(query));
        let row = Row {
            part: Part::Query,
            standing: if answer.is_some() { Standing::Succeeded } else { Standing::Failed },
            label: query.name.clone(),
            values: answer.map_or(String::new(), |answer| self.candidate_name(query, answer)),
            note: format!("{} of {} pass", passed.len(), passed.len() + failed.len()),
            tile: answer.and_then(|answer| self.cx.place_of(answer)),
            grounds: self.definition(query, answer != passed.first().map(|((best, _), _)| *best)),
            obstacles: excuse.map(|text| Obstacle { text, at: at.clone(), is_firm: true }).into_iter().collect(),
            at,
            ..Row::default()
        };
        let first = self.rows.len();
        let within = self.add(row, Approach::default());

        let scores = passed.first().zip(passed.last()).map_or((0.0, 0.0), |(best, worst)| (best.1, worst.1));
        for (candidate, score) in passed.into_iter().take(MOST_LISTED) {
            let mut row = self.candidate(query, candidate);
            row.standing = if Some(candidate.0) == answer { Standing::Active } else { Standing::Succeeded };
            row.values = format!("{score:.2}");
            row.measure = Some((score - scores.1 + 0.01) / (scores.0 - scores.1 + 0.01));
            row.grounds = query.score.iter().map(|term| self.term(*term)).collect();
            row.grounds.extend(query.filter.map(|filter| format!("it passes {}", self.cx.with_values(filter))));
            self.add(row, within.clone());
        }
        for (candidate, clause) in failed.into_iter().take(MOST_LISTED) {
            let row = self.candidate(query, candidate);
            let note = format!("fails {}", self.cx.text_of(clause));
            let obstacle = self.cx.obstacle(clause);
            self.add(Row { note, ..row }, within.clone().barred(Some(obstacle)));
        }
        for candidate in distant.into_iter().take(MOST_LISTED) {
            let row = Row { note: "too far".into(), ..self.candidate(query, candidate) };
            let beyond = area.and_then(|area| area.radius).map(|radius| format!("within {radius:.0} tiles"));
            let outranked = area.and_then(|area| area.nearest).map(|nearest| format!("among the nearest {nearest}"));
            let text = format!("it is not {}", beyond.into_iter().chain(outranked).collect::<Vec<_>>().join(" and "));
            let obstacle = Obstacle { text, at: row.at.clone(), is_firm: true };
            self.add(row, within.clone().barred(Some(obstacle)));
        }
        // By rank, so that the cursor keeps its place as candidates come and go.
        let queries = self.brain.program.queries.len();
        for (rank, row) in self.rows[first..].iter_mut().enumerate() {
            row.key = (Brain::ROOT, rank * queries + index);
        }
    }

    fn sift(&mut self, query: &Query, area: Area) -> Sifting {
        let (mut sifting, near) = (Sifting::default(), self.cx.candidates_of(query, area));
        for &candidate in &near {
            self.cx.it = candidate;
            match query.filter.and_then(|filter| self.cx.first_false(filter)) {
                Some(clause) => sifting.failed.push((candidate, clause)),
                None => sifting.passed.push((candidate, self.cx.number(query.sum))),
            }
        }
        sifting.passed.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        if (area.radius.is_some() || area.nearest.is_some()) && query.among.kind() != Type::Place {
            sifting.distant = self.cx.candidates_of(query, Area { radius: None, nearest: None, ..area });
            sifting.distant.retain(|candidate| !near.contains(candidate));
        }
        sifting
    }

    /// The answer that the brain goes by, where it keeps one that may no longer be the best.
    fn kept_answer(&mut self, index: usize) -> Option<Value> {
        let program = &self.brain.program;
        program.queries[index].keep?;
        let asks = |op: &Op| matches!(op, Op::Query(asked, Summary::Best) if *asked == index);
        Some(self.cx.eval(OpId(program.ops.iter().position(asks)? as u32))).filter(|kept| *kept != Value::None)
    }

    fn definition(&mut self, query: &Query, is_kept: bool) -> Vec<String> {
        let mut among = format!("among the {}", <&str>::from(query.among));
        among.extend(query.radius.map(|radius| match (self.cx.text_of(radius), self.cx.value_of(radius)) {
            (text, value) if text == value => format!(" within {value} tiles"),
            (text, value) => format!(" within a radius of {text}, which is {value}"),
        }));
        if !matches!(self.brain.program[query.around], Op::Me) {
            among += &format!(", around {}", self.cx.text_of(query.around));
        }
        let filter = query.filter.map(|filter| format!("where {}", self.cx.text_of(filter)));
        let terms: Vec<String> = query.score.iter().map(|term| self.cx.text_of(*term)).collect();
        let score = if terms.is_empty() { "the first wins".into() } else { format!("score {}", terms.join("; ")) };
        let kept = is_kept.then(|| "it keeps an earlier answer, which is no longer the best".to_owned());
        kept.into_iter().chain([among]).chain(filter).chain([score]).collect()
    }

    /// A candidate's row, as if it had failed. It is left as `it`.
    fn candidate(&mut self, query: &Query, candidate: Candidate) -> Row {
        self.cx.it = candidate;
        Row {
            part: Part::Candidate,
            standing: Standing::Failed,
            label: self.candidate_name(query, candidate.0),
            tile: self.cx.place_of(candidate.0),
            at: self.brain.place_of(query.span),
            ..Row::default()
        }
    }

    fn candidate_name(&self, query: &Query, candidate: Value) -> String {
        self.brain.show(candidate, query.among.kind(), self.cx.rules)
    }

    /// `+1.50  3 * health (health = 50%)`.
    fn term(&mut self, term: OpId) -> String {
        format!("{:+.2}  {}", self.cx.number(term) + 0.0, self.cx.with_values(term))
    }
}
