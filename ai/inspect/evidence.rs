//! Takes an expression apart to find what decides it.

use super::Obstacle;
use crate::ai::script::program::{Op, OpId, Query, Summary};
use crate::ai::script::{Area, Context, Value};

/// The most values that are quoted for one expression.
const MOST_VALUES: usize = 5;

impl Context<'_> {
    pub(crate) fn text_of(&self, op: OpId) -> String {
        self.brain.quote(self.brain.program.span(op))
    }

    pub(crate) fn value_of(&mut self, op: OpId) -> String {
        let value = self.eval(op);
        self.brain.show(value, self.brain.program.kind(op), self.rules)
    }

    /// An expression and what it reads, such as `health < 50% (health = 80%)`.
    pub(crate) fn with_values(&mut self, op: OpId) -> String {
        self.text_of(op) + &self.values_in(op)
    }

    /// Why an expression is false, none or zero.
    pub(crate) fn obstacle(&mut self, op: OpId) -> Obstacle {
        let (text, culprit) = self.against(op);
        let text = if self.fuel == 0 { "that is too costly to work out".to_owned() } else { text };
        Obstacle { text, at: self.brain.place_of_op(culprit), is_firm: true }
    }

    /// The same, if it is any of those.
    pub(crate) fn unless(&mut self, op: OpId) -> Option<Obstacle> {
        (!self.eval(op).holds()).then(|| self.obstacle(op))
    }

    fn against(&mut self, op: OpId) -> (String, OpId) {
        let brain = self.brain;
        match brain.program[op] {
            Op::Noted(inner) => return self.against(inner),
            Op::All(first, second) => {
                let culprit = if self.eval(first).holds() { second } else { first };
                return self.against(culprit);
            }
            Op::Either(first, second) => {
                let ((first, at), (second, _)) = (self.against(first), self.against(second));
                // In `task == a or task == b`, the value need be given only once.
                let shared = second.rfind(" (").map_or("", |start| &second[start..]);
                return (format!("{}, and {second}", first.strip_suffix(shared).unwrap_or(&first)), at);
            }
            Op::Not(inner) => return (self.verdict(inner), op),
            Op::Query(index, Summary::Best) => {
                let query = &brain.program.queries[index];
                return (format!("there is no {}: {}", query.name, self.rejections(query)), query.filter.unwrap_or(op));
            }
            Op::As(subject, inner) => {
                let who = self.eval(subject);
                if who == Value::None {
                    return self.against(subject);
                }
                let asker = std::mem::replace(&mut self.me, who);
                let (text, at) = self.against(inner);
                self.me = asker;
                return (format!("for {}, {text}", self.value_of(subject)), at);
            }
            Op::Sense(_, ref arguments) => {
                let is_missing = |argument: &&OpId| self.is_sought(**argument) && self.eval(**argument) == Value::None;
                if let Some(missing) = arguments.iter().find(is_missing) {
                    return self.against(*missing);
                }
            }
            _ => {}
        }
        (self.verdict(op), op)
    }

    /// Whether an expression is the best of a query.
    fn is_sought(&self, op: OpId) -> bool {
        match self.brain.program[op] {
            Op::Noted(inner) | Op::As(_, inner) => self.is_sought(inner),
            ref other => matches!(other, Op::Query(_, Summary::Best)),
        }
    }

    /// `health < 50% is false (health = 80%)`.
    pub(crate) fn verdict(&mut self, op: OpId) -> String {
        format!("{} is {}{}", self.text_of(op), self.value_of(op), self.values_in(op))
    }

    /// What an expression's parts are worth, in brackets; nothing if it has no parts.
    fn values_in(&mut self, op: OpId) -> String {
        let mut read = Vec::new();
        self.parts_of(op).into_iter().for_each(|part| self.read(part, &mut read));
        if read.is_empty() { String::new() } else { format!(" ({})", read.join(", ")) }
    }

    fn read(&mut self, op: OpId, read: &mut Vec<String>) {
        match self.brain.program[op] {
            _ if read.len() >= MOST_VALUES => {}
            Op::Constant(_) | Op::Me | Op::It => {}
            Op::Noted(inner) => self.read(inner, read),
            Op::All(..)
            | Op::Either(..)
            | Op::Not(_)
            | Op::Infix(..)
            | Op::Prefix(..)
            | Op::Within(..)
            | Op::If(..) => {
                self.parts_of(op).into_iter().for_each(|part| self.read(part, read));
            }
            _ => {
                let (text, value) = (self.text_of(op), self.value_of(op));
                let reading = format!("{text} = {value}");
                read.extend((text != value && !read.contains(&reading)).then_some(reading));
            }
        }
    }

    fn parts_of(&self, op: OpId) -> Vec<OpId> {
        match self.brain.program[op] {
            Op::Noted(inner) => self.parts_of(inner),
            Op::All(a, b) | Op::Either(a, b) | Op::Infix(_, a, b) => vec![a, b],
            Op::Not(a) | Op::Prefix(_, a) => vec![a],
            Op::Within(a, b, c) | Op::If(a, b, c) => vec![a, b, c],
            Op::Blend(ref outputs) => outputs.iter().map(|(degree, _)| *degree).collect(),
            Op::Sense(_, ref arguments) => arguments.to_vec(),
            _ => Vec::new(),
        }
    }

    /// A query's candidates in an area, with all made ready to filter and score them.
    pub(crate) fn candidates_of(&mut self, query: &Query, area: Area) -> Vec<(Value, f32)> {
        let start = self.gather(query.among, area);
        let candidates = self.scratch.candidates.split_off(start);
        for (register, op) in &query.hoisted {
            self.mind[*register] = self.eval(*op);
        }
        candidates
    }

    /// What became of the candidates of a query that found none.
    pub(crate) fn rejections(&mut self, query: &Query) -> String {
        let Some(area) = self.area_of(query) else { return self.against(query.around).0 };
        if let Some(radius) = query.radius.filter(|radius| self.eval(*radius) == Value::None) {
            return format!("its radius, {}, is none", self.text_of(radius));
        }
        let (outer, among, candidates) = (self.it, <&str>::from(query.among), self.candidates_of(query, area));
        // Each clause that turned a candidate away, how many, and what it read of the first.
        let mut tally: Vec<(OpId, usize, String)> = Vec::new();
        for candidate in &candidates {
            self.it = *candidate;
            let Some(clause) = query.filter.and_then(|filter| self.first_false(filter)) else { continue };
            match tally.iter().position(|(known, ..)| *known == clause) {
                Some(known) => tally[known].1 += 1,
                None => tally.push((clause, 1, self.with_values(clause))),
            }
        }
        self.it = outer;
        tally.sort_by_key(|(_, count, _)| std::cmp::Reverse(*count));
        let fail = |(_, count, clause): &(OpId, usize, String)| {
            format!("{count} {} this: {clause}", if *count == 1 { "fails" } else { "fail" })
        };
        let within = area.radius.map_or(String::new(), |radius| format!(" within {radius:.0} tiles"));
        match tally.iter().take(3).map(fail).collect::<Vec<_>>().join("; ") {
            _ if candidates.is_empty() => format!("it knows of no {among}{within}"),
            none if none.is_empty() => "it found none when it last looked".to_owned(),
            failures => format!("of the {among}{within}, {failures}"),
        }
    }

    /// The first of some conditions joined by `and` that does not hold.
    pub(crate) fn first_false(&mut self, op: OpId) -> Option<OpId> {
        match self.brain.program[op] {
            Op::All(first, second) => self.first_false(first).or_else(|| self.first_false(second)),
            _ => (!self.eval(op).holds()).then_some(op),
        }
    }
}
