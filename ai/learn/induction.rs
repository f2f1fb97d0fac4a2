//! Decision trees from examples, after Quinlan's C4.5: grown by information gain, and pruned by pessimistic error.
//!
//! At each node the cases are split in two by the question that says most about their labels: whether a quantity is
//! below a threshold, or whether an attribute has one name. On the way back up, a split is undone unless its branches
//! together are feared to make fewer errors on new cases than one leaf would.

use super::tree::{Question, Tree};

/// The most questions on the way to a leaf.
const DEEPEST: usize = 12;
/// How far into the tail of a leaf's error rate pruning looks, in standard deviations. C4.5's 25% is 0.69.
const PESSIMISM: f32 = 1.0;
/// The errors that a leaf must save to be worth having.
const LEAF_PRICE: f32 = 0.7;

/// What an attribute holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// A quantity, to be split at a threshold.
    Numeric,
    /// One of some names, given by its index, to be told apart from the rest.
    Named,
}

/// One case to learn from.
#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    /// Each attribute's value. One that is unknown is infinite: no question about it holds, as with `none` in a brain.
    pub values: Vec<f32>,
    /// The right answer, from 0.
    pub label: usize,
    /// How many cases it counts for.
    pub weight: f32,
}

/// Induces a tree. Of questions that gain alike, the one about the earlier attribute is asked.
///
/// ```
/// # use fireteam::ai::learn::{Example, Scale, induce};
/// let example = |range: f32| Example { values: vec![range], label: usize::from(range > 4.0), weight: 1.0 };
/// let tree = induce(&[Scale::Numeric], &[1.0, 2.0, 3.0, 6.0, 8.0].map(example));
/// assert_eq!((tree.answer(&[4.0]), tree.answer(&[5.0])), (0, 1));
/// ```
pub fn induce(scales: &[Scale], examples: &[Example]) -> Tree {
    let sorted_by = |attribute: usize| {
        let cases = examples.iter().zip(0..).filter(|(example, _)| example.weight > 0.0);
        let case = |(example, index): (&Example, u32)| Case {
            value: example.values.get(attribute).copied().unwrap_or(f32::INFINITY),
            weight: example.weight,
            label: example.label as u32,
            index,
        };
        let mut column: Vec<Case> = cases.map(case).collect();
        column.sort_unstable_by(|a, b| a.value.total_cmp(&b.value).then(a.index.cmp(&b.index)));
        column
    };
    let labels = examples.iter().map(|example| example.label + 1).max().unwrap_or(1);
    let mut grower = Grower {
        scales,
        examples,
        labels,
        columns: (0..scales.len().max(1)).map(sorted_by).collect(),
        spare: Vec::new(),
    };
    grower.grow(0..grower.columns[0].len(), 0).0
}

#[derive(Clone, Copy)]
struct Case {
    value: f32,
    weight: f32,
    label: u32,
    index: u32,
}

struct Grower<'a> {
    scales: &'a [Scale],
    examples: &'a [Example],
    labels: usize,
    /// The cases in order of each attribute. A node's cases are one range, the same in all of them.
    columns: Vec<Vec<Case>>,
    spare: Vec<Case>,
}

/// The bits that it takes to name the labels of cases with these weights.
fn information(weights: impl Iterator<Item = f32>) -> f32 {
    let spread = |weight: f32| if weight > 1e-6 { weight * libm::log2f(weight) } else { 0.0 };
    let (total, parts) = weights.fold((0.0, 0.0), |(total, parts), weight| (total + weight, parts + spread(weight)));
    spread(total) - parts
}

/// The errors to be feared of a leaf: the top of the Wilson interval of its error rate.
fn feared_errors(errors: f32, total: f32) -> f32 {
    let z2 = PESSIMISM * PESSIMISM;
    let reach = PESSIMISM * (errors.max(0.0) * (1.0 - errors / total) + z2 / 4.0).sqrt();
    if total > 0.0 { total * (errors + z2 / 2.0 + reach) / (total + z2) } else { 0.0 }
}

impl Grower<'_> {
    /// The pruned tree of some cases, and the errors to be feared of it.
    fn grow(&mut self, cases: std::ops::Range<usize>, depth: usize) -> (Tree, f32) {
        let mut weights = vec![0.0; self.labels];
        self.columns[0][cases.clone()].iter().for_each(|case| weights[case.label as usize] += case.weight);
        let commonest = (0..self.labels).rev().max_by(|a, b| weights[*a].total_cmp(&weights[*b])).unwrap_or(0);
        let total: f32 = weights.iter().sum();
        let leaf = (Tree::Leaf(commonest), LEAF_PRICE + feared_errors(total - weights[commonest], total));
        let is_open = depth < DEEPEST && weights[commonest] < total;
        let Some(question) = is_open.then(|| self.best_question(cases.clone(), &weights)).flatten() else {
            return leaf;
        };

        let mut middle = cases.start;
        for column in &mut self.columns {
            middle = cases.start;
            self.spare.clear();
            for at in cases.clone() {
                let case = column[at];
                if question.holds(&self.examples[case.index as usize].values) {
                    column[middle] = case;
                    middle += 1;
                } else {
                    self.spare.push(case);
                }
            }
            column[middle..cases.end].copy_from_slice(&self.spare);
        }
        let ((yes, on_yes), (no, on_no)) =
            (self.grow(cases.start..middle, depth + 1), self.grow(middle..cases.end, depth + 1));
        if leaf.1 <= on_yes + on_no || yes == no {
            leaf
        } else {
            (Tree::Ask(question, Box::new([yes, no])), on_yes + on_no)
        }
    }

    fn best_question(&self, cases: std::ops::Range<usize>, weights: &[f32]) -> Option<Question> {
        let (before, mut best) = (information(weights.iter().copied()), None::<(f32, Question)>);
        let mut yes = vec![0.0; self.labels];
        for (attribute, scale) in self.scales.iter().enumerate() {
            let column = &self.columns[attribute][cases.clone()];
            // Among many thresholds one gains by luck, so each pays for being singled out.
            let choices = column.chunk_by(|a, b| a.value == b.value).count().saturating_sub(1).max(1);
            let price = libm::log2f(choices as f32);
            let mut consider = |yes: &[f32], question: Question| {
                let no = weights.iter().zip(yes).map(|(all, yes)| all - yes);
                let gain = before - information(yes.iter().copied()) - information(no);
                if gain > 1e-3 && best.is_none_or(|(most, _)| gain - price > most + 1e-3) {
                    best = Some((gain - price, question));
                }
            };
            yes.fill(0.0);
            let mut runs = column.chunk_by(|a, b| a.value == b.value).peekable();
            while let Some(run) = runs.next_if(|run| run[0].value.is_finite()) {
                if *scale == Scale::Named {
                    yes.fill(0.0);
                }
                run.iter().for_each(|case| yes[case.label as usize] += case.weight);
                match (scale, runs.peek()) {
                    (Scale::Named, _) => consider(&yes, Question::Is(attribute, run[0].value as usize)),
                    // The best threshold never lies between cases of one label.
                    (Scale::Numeric, Some(next)) if run.iter().chain(*next).any(|case| case.label != run[0].label) => {
                        consider(&yes, Question::Below(attribute, between(run[0].value, next[0].value)));
                    }
                    _ => {}
                }
            }
        }
        best.map(|(_, question)| question)
    }
}

/// A threshold above `low` and not above `high`, near their middle, with as few digits as will do.
fn between(low: f32, high: f32) -> f32 {
    let middle = if high.is_finite() { low.midpoint(high) } else { low + low.abs().max(1.0) };
    let rounded = [2.0, 10.0, 100.0, 1000.0].map(|steps: f32| (middle * steps).round() / steps);
    let is_near = |threshold: &f32| (threshold - middle).abs() <= (middle - low) / 2.0 && low < *threshold;
    rounded.into_iter().chain([middle]).find(is_near).unwrap_or(high)
}
